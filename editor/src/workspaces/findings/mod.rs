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
use crate::widgets::{self, Button, folding, icons, note};
use crate::words;
use egui::{Panel, RichText, Ui, vec2};
use sandtable_check::Finding;
use sandtable_engine::Severity;
use std::collections::HashSet;

const NAME: &str = "the findings";
const HEAD_HEIGHT: f32 = 30.0;
/// Of more warnings or hints of one code than this, only the first is listed until the rest are asked for.
const MOST_ALIKE: usize = 4;

enum Line<'a> {
    Finding(&'a Finding),
    /// So many more that are like this one.
    More(&'a Finding, usize),
}

fn lines_of<'a>(listed: &[&'a Finding], in_full: &HashSet<&str>) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for alike in listed.chunk_by(|a, b| (a.code, a.severity) == (b.code, b.severity)) {
        let first = alike[0];
        if alike.len() <= MOST_ALIKE
            || first.severity == Severity::Error
            || in_full.contains(first.code)
        {
            lines.extend(alike.iter().copied().map(Line::Finding));
        } else {
            lines.extend([Line::Finding(first), Line::More(first, alike.len() - 1)]);
        }
    }
    lines
}

/// It is one line while it has nothing to say, or is folded.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    if folding::is_map_only(ui.ctx()) {
        return;
    }
    let project = scope.project;
    let listed: Vec<_> = project
        .findings
        .iter()
        .filter(|finding| scope.desk.findings.lists_all_scenarios || project.is_here(finding))
        .collect();
    let dismissed = &project.game().dismissed;
    scope.desk.findings.lists_dismissed &= !dismissed.is_empty();
    let lines = lines_of(&listed, &scope.desk.findings.listed_in_full);
    let rows = if scope.desk.findings.lists_dismissed {
        dismissed.len()
    } else {
        lines.len()
    };
    let fill = colors(ui).panel;
    if rows == 0 || is_folded(ui, &listed) {
        let line = Panel::bottom("findings in a line");
        widgets::bar(ui, line, HEAD_HEIGHT, fill, |ui| {
            head(ui, scope, &listed, rows)
        });
        return;
    }
    let share = if ui.available_height() < 640.0 {
        0.2
    } else {
        0.6
    };
    let tallest = f32::max(ui.available_height() * share, 80.0);
    // It is never taller than its rows, so each number of the first few has a height of its own.
    let needed = HEAD_HEIGHT + ROW_HEIGHT * rows as f32 + 2.0;
    Panel::bottom(egui::Id::unique(("findings", rows.min(4))))
        .resizable(true)
        .default_size(needed.min(154.0))
        .size_range(HEAD_HEIGHT + 10.0..=tallest.min(needed))
        .frame(widgets::panel_frame(ui))
        .show(ui, |ui| {
            let bar = Panel::top("findings head");
            widgets::bar(ui, bar, HEAD_HEIGHT, fill, |ui| {
                head(ui, scope, &listed, rows)
            });
            list(ui, scope, &lines, rows);
        });
}

/// The findings, or else the dismissals. Only the rows in view are laid out.
fn list(ui: &mut Ui, scope: &mut Scope, lines: &[Line], rows: usize) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = egui::ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    area.show_rows(ui, ROW_HEIGHT, rows, |ui, shown| {
        if scope.desk.findings.lists_dismissed {
            let dismissed = &scope.game().dismissed;
            for entry in dismissed.iter().take(shown.end).skip(shown.start) {
                dismissing::row(ui, scope, entry);
            }
            return;
        }
        for line in lines.iter().take(shown.end).skip(shown.start) {
            match *line {
                Line::Finding(finding) => row(ui, scope, finding),
                Line::More(first, count) => row::more_like(ui, scope, first, count),
            }
        }
    });
}

/// Until the designer has chosen, a low window gives up its room only to errors.
fn is_folded(ui: &Ui, listed: &[&Finding]) -> bool {
    let has_errors = listed.iter().any(|it| it.severity == Severity::Error);
    folding::is_folded(ui.ctx(), NAME).unwrap_or(widgets::is_low_window(ui) && !has_errors)
}

fn head(ui: &mut Ui, scope: &mut Scope, listed: &[&Finding], rows: usize) {
    let is_narrow = ui.available_width() < 600.0;
    ui.label(RichText::new("Findings").font(theme::bold(13.0)));
    counts(ui, listed, is_narrow);
    dismissed_button(ui, scope);
    let is_folded = is_folded(ui, listed);
    widgets::at_right(ui, |ui| {
        if rows > 0 {
            fold_button(ui, is_folded);
        }
        if scope.game().scenarios.len() > 1 && ui.available_width() > 220.0 {
            let all = &mut scope.desk.findings.lists_all_scenarios;
            let choices = [(false, "This scenario"), (true, "All scenarios")];
            widgets::choose(ui, 210.0, &choices, all);
        }
        if is_folded && let Some(first) = listed.first() {
            headline(ui, first);
        } else if ui.available_width() > 130.0 {
            note(ui, "Checked as you edit");
        }
    });
}

/// How many there are of each severity. A narrow bar has the numbers alone.
fn counts(ui: &mut Ui, listed: &[&Finding], is_narrow: bool) {
    let colors = colors(ui);
    if listed.is_empty() {
        let (_, icon) = ui.allocate_space(vec2(18.0, 16.0));
        icons::TICK.paint(ui.painter(), icon.center(), colors.good);
        ui.colored_label(colors.second, "Nothing is wrong with this game.");
    }
    for severity in [Severity::Error, Severity::Warning, Severity::Hint] {
        let count = listed.iter().filter(|it| it.severity == severity).count();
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
}

fn dismissed_button(ui: &mut Ui, scope: &mut Scope) {
    let dismissed = scope.game().dismissed.len();
    if dismissed > 0 {
        let button = Button::new(format!("{dismissed} dismissed"))
            .quiet()
            .height(24.0)
            .selected(scope.desk.findings.lists_dismissed)
            .tip("List the dismissed findings, with your reasons, or the others again");
        if button.clicked(ui) {
            scope.desk.findings.lists_dismissed ^= true;
            folding::set_folded(ui.ctx(), NAME, false);
        }
    }
}

/// What a folded panel shows of its first finding. A click unfolds it.
fn headline(ui: &mut Ui, finding: &Finding) {
    let text = RichText::new(&finding.headline)
        .size(12.0)
        .color(colors(ui).second);
    let label = egui::Label::new(text).truncate().selectable(false);
    let label = ui.add(label.sense(egui::Sense::click()));
    if label
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .clicked()
    {
        folding::set_folded(ui.ctx(), NAME, false);
    }
}

fn fold_button(ui: &mut Ui, is_folded: bool) {
    let (icon, name) = if is_folded {
        (icons::UP, "Unfold the findings")
    } else {
        (icons::DOWN, "Fold the findings")
    };
    if Button::icon_only(icon, name)
        .height(24.0)
        .tip(name)
        .clicked(ui)
    {
        folding::set_folded(ui.ctx(), NAME, !is_folded);
    }
}
