//! The tool that names places.

use super::{Kit, PAN, Stroke, may_change};
use crate::state::{Layer, Scope, Selection, Tool};
use kurbo::Point;
use sandtable_engine::model::paths;

pub const NAME: Kit =
    Kit { release, ..Kit::new(Tool::NAME, |_, _| {}, |_, _| ("Click a hex, then type its name.".into(), &[PAN])) };

/// Any sooner, and the click would take the keyboard from the name's field again.
fn release(scope: &mut Scope, _: &Stroke, point: Point) {
    let ground = scope.project.ground();
    let hex = ground.layout.hex_at(point);
    if may_change(scope, Layer::Names) && ground.contains(hex) {
        scope.desk.selection = Selection::Hex(hex);
        scope.desk.focus = Some(paths::place_name(&ground.label(hex)));
    }
}
