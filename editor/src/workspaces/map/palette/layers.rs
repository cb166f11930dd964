//! The layers of the map, each to be hidden or locked.

use crate::state::{MapLayer, Scope};
use crate::theme::colors;
use crate::widgets::{self, Button, Row, icons};
use egui::{Rect, Ui};

/// A row for each layer.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    for layer in MapLayer::ALL {
        row(ui, scope, layer);
    }
}

fn row(ui: &mut Ui, scope: &mut Scope, layer: MapLayer) {
    let colors = colors(ui);
    let is_shown = scope.desk.shows(layer);
    let (icon, ink) = if is_shown {
        (icons::EYE, colors.second)
    } else {
        (icons::EYE_SHUT, colors.faint)
    };
    let state = if !is_shown {
        "hidden"
    } else if scope.desk.map.locked.contains(&layer) {
        "locked"
    } else {
        ""
    };
    let row = Row {
        lead: 16.0,
        height: 26.0,
        trail: if layer.can_be_locked() { 20.0 } else { 0.0 },
        ..Row::new(layer.name(), state, false)
    };
    let tip = if is_shown {
        "Click to hide"
    } else {
        "Click to show"
    };
    let row = row
        .show(ui, |painter, rect| icon.paint(painter, rect.center(), ink))
        .on_hover_text(tip);
    if row.clicked() {
        scope.desk.canvas.toggle(layer);
    }
    if layer.can_be_locked() {
        lock(ui, scope, layer, row.rect);
    }
}

/// The padlock at the right end of a layer's row.
fn lock(ui: &mut Ui, scope: &mut Scope, layer: MapLayer, row: Rect) {
    let locked = &mut scope.desk.map.locked;
    let is_locked = locked.contains(&layer);
    let (icon, verb) = if is_locked {
        (icons::LOCKED, "Unlock")
    } else {
        (icons::UNLOCKED, "Lock")
    };
    let name = format!("{verb} {}", layer.name().to_lowercase());
    let button = Button::icon_only(icon, name)
        .height(24.0)
        .selected(is_locked);
    let end = &mut widgets::within(ui, layer.name(), row.with_min_x(row.right() - 25.0));
    if button.clicked(end) {
        if is_locked {
            locked.remove(&layer);
        } else {
            locked.insert(layer);
        }
    }
}
