//! The tools that select hexes: by rectangle, by lasso and by terrain.

use super::{Hint, Hold, Keys, Kit, PAN, Stroke, patch};
use crate::state::{Desk, Hexes, Scope, Selection, Tool};
use kurbo::{BezPath, Point, Rect, Shape};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Game, Ground};
use std::collections::BTreeSet;
use std::sync::Arc;

pub const RECTANGLE: Kit = kit(Tool::RECTANGLE, |desk, _| {
    hint(desk, "Drag a rectangle round the hexes to select.")
});
pub const LASSO: Kit = kit(Tool::LASSO, |desk, _| {
    hint(desk, "Draw a line round the hexes to select.")
});
pub const WAND: Kit = kit(Tool::WAND, |desk, _| {
    hint(
        desk,
        "Click a hex to select it with all like hexes that join it.",
    )
});

const fn kit(tool: Tool, hint: fn(&Desk, &Game) -> Hint) -> Kit {
    Kit {
        drag,
        release,
        ..Kit::new(tool, press, hint)
    }
}

/// While hexes are selected, it tells what can be done with them instead.
pub(super) fn hint(desk: &Desk, text: &str) -> Hint {
    match desk.selection {
        Selection::Hexes(_) => (
            "Drag the selected hexes to move them.".into(),
            &[
                (", .", "rotate"),
                ("F", "mirror"),
                ("Shift", "add"),
                ("Ctrl", "take out"),
                ("Esc", "deselect"),
            ],
        ),
        _ => (text.into(), &[("Shift", "add"), ("Ctrl", "take out"), PAN]),
    }
}

/// Takes hold of the selected hexes, if the press is on one of them and is not meant to change the selection.
pub(super) fn grab(scope: &mut Scope, point: Point, keys: Keys) -> Option<Hold> {
    let layout = scope.project.ground().layout;
    let hex = layout.hex_at(point);
    let is_on_them =
        matches!(&scope.desk.selection, Selection::Hexes(hexes) if hexes.contains(&hex));
    if !is_on_them || keys.shift || keys.command {
        return None;
    }
    let floating = patch::lift(scope)?;
    Some(Hold::Patch(
        layout.offset(hex, floating.at),
        Box::new(floating),
    ))
}

fn press(scope: &mut Scope, stroke: &mut Stroke) {
    stroke.hold = grab(scope, stroke.origin, stroke.keys).unwrap_or_else(|| Hold::Marquee {
        before: scope.desk.selected_hexes(),
        trail: vec![stroke.origin],
    });
}

/// The line that a marquee has drawn.
pub fn outline(tool: Tool, trail: &[Point]) -> Vec<Point> {
    match (tool, trail) {
        (Tool::RECTANGLE, &[first, .., last]) => vec![
            first,
            (last.x, first.y).into(),
            last,
            (first.x, last.y).into(),
        ],
        (Tool::LASSO, _) => trail.to_vec(),
        _ => Vec::new(),
    }
}

/// The places whose centres are inside an outline.
fn enclosed(ground: &Ground, outline: &[Point]) -> Vec<Hex> {
    let mut path = BezPath::new();
    let Some((&first, rest)) = outline.split_first() else {
        return Vec::new();
    };
    path.move_to(first);
    for &point in rest {
        path.line_to(point);
    }
    path.close_path();
    let Rect { x0, y0, x1, y1 } = path.bounding_box().inflate(2.0, 2.0);
    let [from, to] = [(x0, y0), (x1, y1)].map(|corner| ground.layout.hex_at(corner.into()));
    let rows = from.row.max(0)..=to.row.min(ground.rows - 1);
    let near = (from.column.max(0)..=to.column.min(ground.columns - 1))
        .flat_map(|column| rows.clone().map(move |row| Hex::new(column, row)));
    near.filter(|&hex| path.contains(ground.layout.centre(hex)))
        .collect()
}

fn select(scope: &mut Scope, before: &Hexes, hexes: Vec<Hex>, keys: Keys) {
    let hexes: BTreeSet<_> = hexes
        .into_iter()
        .filter(|&hex| scope.project.ground().in_frame(hex))
        .collect();
    scope.desk.select_hexes(Arc::new(match keys {
        Keys { command: true, .. } => &**before - &hexes,
        Keys { shift: true, .. } => &**before | &hexes,
        _ => hexes,
    }));
}

pub(super) fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    let ground = scope.project.ground();
    let tool = scope.desk.map.tool;
    match &mut stroke.hold {
        Hold::Marquee { before, trail } if tool != Tool::WAND => {
            if tool == Tool::RECTANGLE {
                trail.truncate(1);
            }
            trail.push(point);
            let hexes = enclosed(ground, &outline(tool, trail));
            select(scope, before, hexes, stroke.keys);
        }
        Hold::Patch(offset, floating) => {
            let at = ground.layout.step(ground.layout.hex_at(point), *offset);
            if floating.at != at {
                floating.at = at;
                patch::lay(scope, (**floating).clone());
            }
        }
        _ => {}
    }
}

fn release(scope: &mut Scope, stroke: &Stroke, point: Point) {
    let ground = scope.project.ground();
    let hex = ground.layout.hex_at(point);
    let Hold::Marquee { before, .. } = &stroke.hold else {
        return;
    };
    if scope.desk.map.tool == Tool::WAND {
        select(scope, before, ground.patch(hex), stroke.keys);
    } else if !stroke.has_moved {
        select(scope, before, vec![hex], stroke.keys);
    }
}
