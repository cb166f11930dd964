//! The tools that draw hexsides and roads.

use super::{Hold, Kit, Stroke, UNDRAW, may_change, name_in_hand};
use crate::state::{MapLayer, Notice, Scope, Tool};
use kurbo::Point;
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::Kind;

pub const HEXSIDE: Kit = Kit {
    drag,
    release,
    ..Kit::new(Tool::HEXSIDE, press_hexside, |desk, game| {
        (
            format!(
                "Drag along hexsides to draw a {}.",
                name_in_hand(game, Kind::Hexside, desk.map.hexside.as_ref())
            ),
            UNDRAW,
        )
    })
};

pub const ROAD: Kit = Kit {
    drag,
    release,
    ..Kit::new(Tool::ROAD, press_road, |desk, game| {
        (
            format!(
                "Drag from hex to hex to draw a {}.",
                name_in_hand(game, Kind::Road, desk.map.road.as_ref())
            ),
            UNDRAW,
        )
    })
};

pub(super) fn press_hexside(scope: &mut Scope, stroke: &mut Stroke) {
    if may_change(scope, MapLayer::Hexsides) {
        stroke.hold = Hold::Corner(scope.project.ground().layout.corner_near(stroke.origin));
    }
}

pub(super) fn press_road(scope: &mut Scope, stroke: &mut Stroke) {
    if may_change(scope, MapLayer::Roads) {
        stroke.hold = Hold::Road(scope.project.ground().layout.hex_at(stroke.origin));
    }
}

pub(super) fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    let layout = scope.project.ground().layout;
    let hex = layout.hex_at(point);
    let corner = layout.corner_near(point);
    let distance = |corner| layout.corner_point(corner).distance(point);
    match stroke.hold {
        // A corner counts once the pointer is near it, so that a wavering hand leaves no spurs.
        Hold::Corner(last) if distance(corner) < 0.4 || distance(last) > 1.6 => {
            draw_hexsides(scope, stroke, layout.border(last, corner));
            stroke.hold = Hold::Corner(corner);
        }
        Hold::Road(last)
            if hex != last
                && (layout.centre(hex).distance(point) < 0.7 || layout.distance(last, hex) > 1) =>
        {
            draw_road(scope, stroke, last, hex);
            stroke.hold = Hold::Road(hex);
        }
        _ => {}
    }
}

pub(super) fn release(scope: &mut Scope, stroke: &Stroke, point: Point) {
    let layout = scope.project.ground().layout;
    let hex = layout.hex_at(point);
    match stroke.hold {
        Hold::Corner(last) if stroke.has_moved => draw_hexsides(
            scope,
            stroke,
            layout.border(last, layout.corner_near(point)),
        ),
        Hold::Corner(_) => draw_hexsides(scope, stroke, vec![layout.hexside_near(point)]),
        Hold::Road(last) if stroke.has_moved => draw_road(scope, stroke, last, hex),
        Hold::Road(_) if stroke.erases() => {
            for other in layout.neighbours(hex) {
                draw_road(scope, stroke, hex, other);
            }
        }
        Hold::Road(_) => {
            scope.desk.notice = Some(Notice::problem(
                "A road runs from hex to hex: hold the button down and drag.",
            ))
        }
        _ => {}
    }
}

fn draw_hexsides(scope: &mut Scope, stroke: &Stroke, sides: Vec<Hexside>) {
    if stroke.erases() {
        return scope.edit_within(stroke.gesture, "Erase hexsides", move |edit, _| {
            for side in sides {
                edit.erase_hexside(side)?;
            }
            Ok(())
        });
    }
    let Some(kind) = scope.desk.map.hexside.clone() else {
        scope.desk.notice = Some(Notice::problem("The game has no kind of hexside to draw."));
        return;
    };
    let layout = scope.project.ground().layout;
    let pointer = stroke.last;
    let distance = move |hex| layout.centre(hex).distance(pointer);
    let name = scope.game().name_of(Kind::Hexside, &kind).to_lowercase();
    scope.edit_within(stroke.gesture, format!("Draw {name}"), move |edit, _| {
        for side in sides {
            // A one-way kind counts from the side that the pointer is on.
            let mut hexes = side.hexes();
            hexes.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            let [near, far] = hexes;
            edit.draw_hexside(&kind, near, far)?;
        }
        Ok(())
    });
}

fn draw_road(scope: &mut Scope, stroke: &Stroke, from: Hex, to: Hex) {
    let line = scope.project.ground().layout.line(from, to);
    if stroke.erases() {
        return scope.edit_within(stroke.gesture, "Erase roads", move |edit, _| {
            for step in line.windows(2) {
                edit.erase_road(Hexside::between(step[0], step[1]))?;
            }
            Ok(())
        });
    }
    let Some(kind) = scope.desk.map.road.clone() else {
        scope.desk.notice = Some(Notice::problem("The game has no kind of road to draw."));
        return;
    };
    let name = scope.game().name_of(Kind::Road, &kind).to_lowercase();
    scope.edit_within(stroke.gesture, format!("Draw {name}"), move |edit, _| {
        for step in line.windows(2) {
            edit.draw_road(&kind, step[0], step[1])?;
        }
        Ok(())
    });
}
