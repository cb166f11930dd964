//! Dragging and resizing the panels of the sheet.

use super::{Hold, Stroke};
use crate::state::{Scope, Selection};
use kurbo::Point;
use sandtable_format::document::{Path, Value};

/// Takes hold of the panel at a point.
pub(super) fn grab(scope: &mut Scope, point: Point) -> Option<Hold> {
    let sheet = &scope.project.sheet;
    if let Selection::Panel(id) = &scope.desk.selection
        && let Some(handle) = sheet.panel(id).and_then(|site| site.handle())
        && handle.inflate(0.2, 0.2).contains(point)
    {
        return Some(Hold::PanelCorner(id.clone()));
    }
    let site = sheet.panel_at(point)?;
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

pub(super) fn resize(scope: &mut Scope, stroke: &Stroke, point: Point) {
    let sheet = &scope.project.sheet;
    let Hold::PanelCorner(id) = stroke.hold.clone() else {
        return;
    };
    let Some(site) = sheet.panel(&id) else {
        return;
    };
    let (width, height) = site.size_to_reach(point);
    // A panel that has no place of its own is fixed where it is, or its new size would move it from the pointer.
    let place = match site.panel.at {
        Some(_) => None,
        None => Some(sheet.place_for(&id, site.rect)),
    };
    scope.edit_within(
        stroke.gesture,
        format!("Resize {}", site.heading),
        move |edit, _| {
            if let Some((from, at)) = place {
                edit.move_panel(&id, from, at, None)?;
            }
            let path = Path::of(["panels", id.as_str()]);
            if let Some(height) = height {
                edit.set(&path.key("height"), Value::number(height))?;
            }
            edit.set(&path.key("width"), Value::number(width))
        },
    );
}
