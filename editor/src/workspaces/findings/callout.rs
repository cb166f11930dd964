//! A finding in full, beside the thing at fault.

use super::offers::{self, Labels};
use crate::state::Scope;
use crate::theme::{RADIUS, colors};
use crate::widgets;
use egui::{Align, Layout, RichText, Ui, vec2};
use sandtable_check::Finding;
use sandtable_format::document::Path;

/// The message with its buttons.
pub fn callout(ui: &mut Ui, scope: &mut Scope, finding: &Finding) {
    quote(ui, finding, |ui| {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 26.0),
            Layout::right_to_left(Align::Center),
            |ui| offers::buttons(ui, scope, finding, Labels::Worded),
        );
    });
}

/// The message on its severity's tint, with something more under it.
pub(super) fn quote(ui: &mut Ui, finding: &Finding, below: impl FnOnce(&mut Ui)) {
    let ink = colors(ui).severity(finding.severity);
    egui::Frame::new()
        .fill(ink.gamma_multiply(0.12))
        .corner_radius(RADIUS)
        .inner_margin(8)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.horizontal_top(|ui| {
                widgets::severity_icon(ui, finding.severity);
                ui.add(egui::Label::new(RichText::new(finding.message()).size(12.0)).wrap());
            });
            below(ui);
        });
}

/// The first findings that are about a thing, as a part of its inspector.
pub fn about(ui: &mut Ui, scope: &mut Scope, is_about: impl Fn(&Finding) -> bool) {
    let findings: Vec<_> = scope
        .project
        .findings_here()
        .filter(|finding| is_about(finding))
        .take(3)
        .collect();
    if !findings.is_empty() {
        widgets::block(ui, 16, |ui| {
            for finding in findings {
                callout(ui, scope, finding);
            }
        });
    }
}

/// As [`about`], for the findings at or below a path.
pub fn at(ui: &mut Ui, scope: &mut Scope, path: &Path) {
    about(ui, scope, |finding| finding.path.starts_with(path));
}
