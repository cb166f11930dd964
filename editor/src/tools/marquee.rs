//! The tools that select hexes: by rectangle, by lasso and by terrain.

use super::{Hold, Keys, Stroke, patch};
use crate::state::drafting::Hexes;
use crate::state::{Scope, Selection, Tool};
use kurbo::{BezPath, Point, Rect, Shape};
use sandtable_engine::hex::Hex;
use sandtable_engine::model::Ground;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Takes hold of the selected hexes, if the press is on one of them and is not meant to change the selection.
pub(super) fn grab(scope: &mut Scope, point: Point, keys: Keys) -> Option<Hold> {
    let layout = scope.project.ground().layout;
    let hex = layout.hex_at(point);
    let is_on_them = matches!(&scope.desk.selection, Selection::Hexes(hexes) if hexes.contains(&hex));
    let floating = (is_on_them && !keys.shift && !keys.command).then(|| patch::lift(scope))??;
    Some(Hold::Patch(layout.offset(hex, floating.at), Box::new(floating)))
}

pub(super) fn press(scope: &mut Scope, point: Point, keys: Keys) -> Hold {
    grab(scope, point, keys)
        .unwrap_or_else(|| Hold::Marquee { before: scope.desk.selected_hexes(), trail: vec![point] })
}

/// The line that a marquee has drawn.
pub fn outline(tool: Tool, trail: &[Point]) -> Vec<Point> {
    match (tool, trail) {
        (Tool::Rectangle, &[first, .., last]) => vec![first, (last.x, first.y).into(), last, (first.x, last.y).into()],
        (Tool::Lasso, _) => trail.to_vec(),
        _ => Vec::new(),
    }
}

/// The places whose centres are inside an outline.
fn enclosed(ground: &Ground, outline: &[Point]) -> Vec<Hex> {
    let (mut path, Some((&first, rest))) = (BezPath::new(), outline.split_first()) else { return Vec::new() };
    path.move_to(first);
    rest.iter().for_each(|&point| path.line_to(point));
    path.close_path();
    let Rect { x0, y0, x1, y1 } = path.bounding_box().inflate(2.0, 2.0);
    let [from, to] = [(x0, y0), (x1, y1)].map(|corner| ground.layout.hex_at(corner.into()));
    let rows = from.row.max(0)..=to.row.min(ground.rows - 1);
    let near = (from.column.max(0)..=to.column.min(ground.columns - 1))
        .flat_map(|column| rows.clone().map(move |row| Hex::new(column, row)));
    near.filter(|&hex| path.contains(ground.layout.centre(hex))).collect()
}

fn select(scope: &mut Scope, before: &Hexes, hexes: Vec<Hex>, keys: Keys) {
    let hexes: BTreeSet<_> = hexes.into_iter().filter(|&hex| scope.project.ground().in_frame(hex)).collect();
    scope.desk.select_hexes(Arc::new(match keys {
        Keys { command: true, .. } => &**before - &hexes,
        Keys { shift: true, .. } => &**before | &hexes,
        _ => hexes,
    }));
}

pub(super) fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    let (ground, tool) = (scope.project.ground(), scope.desk.tool);
    match &mut stroke.hold {
        Hold::Marquee { before, trail } if tool != Tool::Wand => {
            trail.truncate(if tool == Tool::Rectangle { 1 } else { usize::MAX });
            trail.push(point);
            select(scope, before, enclosed(ground, &outline(tool, trail)), stroke.keys);
        }
        Hold::Patch(offset, floating) => {
            let at = ground.layout.step(ground.layout.hex_at(point), *offset);
            if std::mem::replace(&mut floating.at, at) != at {
                patch::lay(scope, (**floating).clone());
            }
        }
        _ => {}
    }
}

pub(super) fn release(scope: &mut Scope, stroke: &Stroke, point: Point) {
    let (ground, tool) = (scope.project.ground(), scope.desk.tool);
    let hex = ground.layout.hex_at(point);
    if let Hold::Marquee { before, .. } = &stroke.hold
        && (tool == Tool::Wand || !stroke.has_moved)
    {
        select(scope, before, if tool == Tool::Wand { ground.patch(hex) } else { vec![hex] }, stroke.keys);
    }
}
