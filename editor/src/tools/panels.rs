//! Dragging the panels of the sheet.

use super::{Hold, Stroke};
use crate::state::{Scope, Selection};
use kurbo::Point;

/// Takes hold of the panel at a point.
pub(super) fn grab(scope: &mut Scope, point: Point) -> Option<Hold> {
    let site = scope.project.sheet.panel_at(point)?;
    scope.desk.selection = Selection::Panel(site.id.clone());
    Some(Hold::Panel(site.id.clone(), site.rect))
}

pub(super) fn drag(scope: &mut Scope, stroke: &Stroke, point: Point) {
    let sheet = &scope.project.sheet;
    let Hold::Panel(id, rect) = stroke.hold.clone() else {
        return;
    };
    let Some(site) = sheet.panel(&id) else {
        return;
    };
    let (from, at) = sheet.place_for(&id, rect + (point - stroke.origin));
    // One that was made to fit its room keeps that shape.
    let fitted = site.fitted_width();
    scope.edit_within(
        stroke.gesture,
        format!("Move {}", site.heading),
        move |edit, _| edit.move_panel(&id, from, at, fitted),
    );
}
