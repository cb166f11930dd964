//! The validator's findings, listed under every workspace that edits.

mod callout;
mod dismissing;
mod explaining;
mod offers;
mod repairing;
mod row;

pub use callout::{about, at, callout};
pub use dismissing::ask_to_dismiss;
pub use explaining::explain;
pub use offers::repair_button;
pub use repairing::ask_to_repair;
pub use row::{ROW_HEIGHT, row};

use crate::state::Scope;
use crate::theme::{self, colors};
use crate::widgets::{self, Button, icons, note};
use crate::words;
use egui::{Panel, RichText, Sense, Ui, vec2};
use sandtable_engine::Severity;

pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let project = scope.project;
    let colors = colors(ui);
    let listed: Vec<_> = project
        .findings
        .iter()
        .filter(|finding| scope.desk.findings.lists_all_scenarios || project.is_here(finding))
        .collect();
    let dismissed = &project.game().dismissed;
    scope.desk.findings.lists_dismissed &= !dismissed.is_empty();
    let tallest = (ui.available_height()
        * if ui.available_height() < 640.0 {
            0.2
        } else {
            0.6
        })
    .max(80.0);
    Panel::bottom("findings")
        .resizable(true)
        .default_size(154.0)
        .size_range(41.0..=tallest)
        .frame(widgets::panel_frame(ui))
        .show(ui, |ui| {
            widgets::bar(ui, Panel::top("findings head"), 40.0, colors.panel, |ui| {
                let is_narrow = ui.available_width() < 600.0;
                ui.label(RichText::new("Findings").font(theme::bold(13.0)));
                for severity in [Severity::Error, Severity::Warning, Severity::Hint] {
                    let count = listed
                        .iter()
                        .filter(|finding| finding.severity == severity)
                        .count();
                    if count > 0 {
                        ui.add_space(6.0);
                        widgets::severity_icon(ui, severity);
                        let text = if is_narrow {
                            count.to_string()
                        } else {
                            words::findings(count, severity)
                        };
                        ui.label(RichText::new(text).size(12.0).color(colors.second));
                    }
                }
                if !dismissed.is_empty() {
                    let button = Button::new(format!("{} dismissed", dismissed.len()))
                        .tip("Show or hide the findings that you have dismissed, with your reasons")
                        .quiet()
                        .height(26.0);
                    let button = button
                        .selected(scope.desk.findings.lists_dismissed)
                        .tip("List the dismissed findings, or the others again");
                    scope.desk.findings.lists_dismissed ^= button.clicked(ui);
                }
                widgets::at_right(ui, |ui| {
                    if project.game().scenarios.len() > 1 && ui.available_width() > 220.0 {
                        let all = &mut scope.desk.findings.lists_all_scenarios;
                        *all = widgets::segmented(
                            ui,
                            210.0,
                            &[(false, "This scenario"), (true, "All scenarios")],
                            Some(*all),
                        )
                        .unwrap_or(*all);
                    }
                    if ui.available_width() > 130.0 {
                        note(ui, "Checked as you edit");
                    }
                });
            });
            ui.spacing_mut().item_spacing.y = 0.0;
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .show_rows(
                    ui,
                    ROW_HEIGHT,
                    if scope.desk.findings.lists_dismissed {
                        dismissed.len()
                    } else {
                        listed.len().max(1)
                    },
                    |ui, rows| {
                        if scope.desk.findings.lists_dismissed {
                            for entry in dismissed.iter().take(rows.end).skip(rows.start) {
                                dismissing::row(ui, scope, entry);
                            }
                            return;
                        }
                        if listed.is_empty() {
                            let (rect, _) = ui.allocate_exact_size(
                                vec2(ui.available_width(), ROW_HEIGHT),
                                Sense::hover(),
                            );
                            icons::TICK.paint(
                                ui.painter(),
                                rect.left_center() + vec2(22.0, 0.0),
                                colors.good,
                            );
                            widgets::within(ui, "clean", rect.with_min_x(rect.left() + 38.0))
                                .colored_label(colors.second, "Nothing is wrong with this game.");
                        }
                        for finding in listed.iter().take(rows.end).skip(rows.start) {
                            row(ui, scope, finding);
                        }
                    },
                );
        });
}
