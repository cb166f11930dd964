//! The line and ring tools. Each move of the pointer takes the shape back and paints it afresh.

use super::paint::{self, brush, paint_in_hand};
use super::{Hold, Kit, Stroke, UNDRAW};
use crate::state::{Action, Scope, Tool};
use kurbo::Point;

pub const LINE: Kit = Kit {
    drag,
    ..Kit::new(Tool::LINE, press, |desk, game| {
        (
            format!(
                "Drag from end to end to paint a line of {}.",
                paint_in_hand(desk, game)
            ),
            UNDRAW,
        )
    })
};

pub const RING: Kit = Kit {
    drag,
    ..Kit::new(Tool::RING, press, |desk, game| {
        (
            format!(
                "Drag outward from the middle to paint a ring of {}.",
                paint_in_hand(desk, game)
            ),
            UNDRAW,
        )
    })
};

fn press(scope: &mut Scope, stroke: &mut Stroke) {
    if paint::may_paint(scope) {
        stroke.hold = Hold::Shape(None);
        drag(scope, stroke, stroke.origin);
    }
}

fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    let ground = scope.project.ground();
    let layout = scope.project.ground().layout;
    let from = layout.hex_at(stroke.origin);
    let to = layout.hex_at(point);
    if !matches!(stroke.hold, Hold::Shape(end) if end != Some(to)) {
        return;
    }
    stroke.hold = Hold::Shape(Some(to));
    let spine = if scope.desk.map.tool == Tool::RING {
        layout.ring(from, layout.distance(from, to))
    } else {
        layout.line(from, to)
    };
    let hexes = spine
        .into_iter()
        .flat_map(|hex| brush(scope.desk, ground, hex))
        .collect();
    scope.actions.push(Action::Abandon(stroke.gesture));
    paint::colour(scope, stroke, hexes);
}
