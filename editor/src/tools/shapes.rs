//! The line and ring tools. Each move of the pointer takes the shape back and paints it afresh.

use super::{Hold, Stroke, brush, paint};
use crate::state::{Action, Scope, Tool};
use kurbo::Point;

pub(super) fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    let (ground, layout) = (scope.project.ground(), scope.project.ground().layout);
    let (from, to) = (layout.hex_at(stroke.origin), layout.hex_at(point));
    if !matches!(stroke.hold, Hold::Shape(end) if end != Some(to)) {
        return;
    }
    stroke.hold = Hold::Shape(Some(to));
    let spine = if scope.desk.tool == Tool::Ring {
        layout.ring(from, layout.distance(from, to))
    } else {
        layout.line(from, to)
    };
    let hexes = spine.into_iter().flat_map(|hex| brush(scope.desk, ground, hex)).collect();
    scope.actions.push(Action::Abandon(stroke.gesture));
    paint::colour(scope, stroke, hexes);
}
