//! The tool that names places, and the dragging of a name.

use super::{Hint, Hold, Kit, PAN, Stroke, may_change};
use crate::state::{Desk, MapLayer, Scope, Selection, Tool};
use kurbo::Point;
use sandtable_format::model::{Game, paths};
use sandtable_scene::{Detail, PlacedName};

pub const NAME: Kit = Kit {
    drag,
    release,
    ..Kit::new(Tool::NAME, press, hint)
};

fn hint(_: &Desk, _: &Game) -> Hint {
    (
        "Click a hex, then type its name. Drag a name to move it.".into(),
        &[PAN],
    )
}

/// The name that a drag from a point would move.
pub fn movable_name<'a>(scope: &Scope<'a>, point: Point) -> Option<PlacedName<'a>> {
    if !scope.desk.can_change(MapLayer::Names) {
        return None;
    }
    let project = scope.project;
    let detail = Detail::at(scope.desk.camera.scale);
    project.scenery.name_at(point, &project.piles, detail)
}

/// Takes hold of the name at a point.
pub(super) fn grab(scope: &Scope, point: Point) -> Option<Hold> {
    let name = movable_name(scope, point)?;
    Some(Hold::Name {
        hex: name.hex,
        text: name.text().into(),
        to_middle: name.centre - point,
    })
}

fn press(scope: &mut Scope, stroke: &mut Stroke) {
    stroke.hold = grab(scope, stroke.origin).unwrap_or(Hold::Nothing);
}

pub(super) fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    let Hold::Name {
        hex,
        ref text,
        to_middle,
    } = stroke.hold
    else {
        return;
    };
    let frame = scope.project.sheet.frame;
    let wanted = point + to_middle;
    let middle = Point::new(
        wanted.x.clamp(frame.x0, frame.x1),
        wanted.y.clamp(frame.y0, frame.y1),
    );
    // The ring shows which hex the name belongs to, and the inspector has the way back.
    scope.desk.selection = Selection::Hex(hex);
    scope.edit_within(
        stroke.gesture,
        format!("Move the name {text}"),
        move |edit, _| edit.move_place_name(hex, Some(middle)),
    );
}

/// The name's field is given the keyboard only at the release, since the click would take it away again.
fn release(scope: &mut Scope, stroke: &Stroke, point: Point) {
    if stroke.has_moved && matches!(stroke.hold, Hold::Name { .. }) {
        return;
    }
    let ground = scope.project.ground();
    let hex = ground.layout.hex_at(point);
    if may_change(scope, MapLayer::Names) && ground.contains(hex) {
        scope.desk.selection = Selection::Hex(hex);
        scope
            .desk
            .spotlight
            .give_keyboard_to(paths::place_name(&ground.label(hex)));
    }
}
