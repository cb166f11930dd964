//! Small corrections to where the scan lies.

use crate::state::Scope;
use crate::widgets::{Button, icons, note};
use egui::Ui;
use kurbo::Affine;
use sandtable_format::model::Scan;

/// How far one click moves the scan at the map's corners, in map units.
const STEP: f64 = 0.04;

/// A row of buttons, each of which changes the alignment a little.
pub fn show(ui: &mut Ui, scope: &mut Scope, alignment: Affine) {
    let goes_further = ui.input(|input| input.modifiers.shift);
    let step = if goes_further { 10.0 * STEP } else { STEP };
    let frame = scope.project.sheet.frame;
    let middle = frame.center() - Scan::origin(scope.project.ground().layout);
    let share = step / frame.center().distance(frame.origin()).max(1.0);
    let nudges = [
        (icons::LEFT, "Nudge left", Affine::translate((-step, 0.0))),
        (icons::UP, "Nudge up", Affine::translate((0.0, -step))),
        (icons::DOWN, "Nudge down", Affine::translate((0.0, step))),
        (icons::RIGHT, "Nudge right", Affine::translate((step, 0.0))),
        (
            icons::UNDO,
            "Turn the scan left",
            Affine::rotate_about(-share, middle),
        ),
        (
            icons::REDO,
            "Turn the scan right",
            Affine::rotate_about(share, middle),
        ),
        (
            icons::MINUS,
            "Shrink the scan",
            Affine::scale_about(1.0 / (1.0 + share), middle),
        ),
        (
            icons::PLUS,
            "Enlarge the scan",
            Affine::scale_about(1.0 + share, middle),
        ),
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (icon, name, nudge) in nudges {
            if Button::icon_only(icon, name).plain().clicked(ui) {
                scope.edit_file("Nudge the scan", move |edit, _| {
                    edit.align_scan(nudge * alignment)
                });
            }
        }
    });
    note(ui, "Nudge, turn or scale it. Shift goes further.");
}
