//! The findings that an entry cures and causes.

use crate::state::{Action, Project, Scope};
use crate::theme::{self, colors};
use crate::widgets::Control;
use crate::widgets::{self, icons, line_of_text, note, paint_tag};
use crate::words;
use crate::workspaces::findings::{ROW_HEIGHT, repair_button};
use egui::{Align2, Panel, RichText, Sense, Ui, pos2, vec2};
use sandtable_check::Finding;
use sandtable_engine::Severity;
use sandtable_format::model::{AddendumId, paths};

/// A finding that has to do with an entry.
struct Consequence<'a> {
    finding: &'a Finding,
    is_cured: bool,
}

/// What it cures, then what it causes, then the doubts about the entry itself.
fn consequences_of<'a>(project: &'a Project, id: &AddendumId) -> Vec<Consequence<'a>> {
    let cured = |finding| Consequence {
        finding,
        is_cured: true,
    };
    let standing = |finding| Consequence {
        finding,
        is_cured: false,
    };
    let mut all = Vec::new();
    if let Some(its) = project.consequences.get(id) {
        all.extend(its.cures.iter().map(cured));
        all.extend(its.causes.iter().map(standing));
    }
    let entry = paths::addendum(id);
    let is_own = |it: &&Finding| it.path.starts_with(&entry) && it.severity != Severity::Error;
    all.extend(project.findings.iter().filter(is_own).map(standing));
    all
}

/// Along the foot of the workspace, while an entry is open.
pub fn panel(ui: &mut Ui, scope: &mut Scope, id: &AddendumId) {
    let project = scope.project;
    let rows = consequences_of(project, id);
    let most = if ui.available_height() < 640.0 { 2 } else { 4 };
    let height = 41.0 + ROW_HEIGHT * rows.len().clamp(1, most) as f32;
    Panel::bottom("consequences")
        .exact_size(height)
        .resizable(false)
        .frame(widgets::panel_frame(ui))
        .show(ui, |ui| {
            let bar = Panel::top("consequences head");
            widgets::bar(ui, bar, 40.0, colors(ui).panel, head);
            ui.spacing_mut().item_spacing.y = 0.0;
            let list = egui::ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(0.0);
            list.show_rows(ui, ROW_HEIGHT, rows.len().max(1), |ui, range| {
                if rows.is_empty() {
                    say_why_empty(ui, project, id);
                }
                for consequence in rows.iter().take(range.end).skip(range.start) {
                    row(ui, scope, id, consequence);
                }
            });
        });
}

fn head(ui: &mut Ui) {
    ui.add_space(12.0);
    ui.label(RichText::new("What this entry does to the findings").font(theme::bold(13.0)));
    widgets::at_right(ui, |ui| {
        if ui.available_width() > 340.0 {
            note(
                ui,
                "The game checked just before this entry and just after it",
            );
        }
    });
}

fn say_why_empty(ui: &mut Ui, project: &Project, id: &AddendumId) {
    let ink = colors(ui).second;
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let text = match project.consequences.get(id) {
        None if !project.are_consequences_known => "Checking…",
        Some(its) if its.conflict.is_some() => "It does nothing until it is repaired.",
        _ => "It cures no finding, causes none, and breaks no example of play.",
    };
    widgets::within(ui, "nothing", rect.with_min_x(rect.left() + 24.0)).colored_label(ink, text);
}

fn row(ui: &mut Ui, scope: &mut Scope, id: &AddendumId, consequence: &Consequence) {
    let &Consequence { finding, is_cured } = consequence;
    let colors = colors(ui);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let (verb, icon, ink) = match finding.code {
        _ if is_cured => ("Cures", icons::TICK, colors.good),
        "broken-example" | "addendum-conflict" => ("Breaks", icons::CROSS, colors.warning),
        _ if finding.path.starts_with(&paths::addendum(id)) => ("Has", icons::PEN, colors.second),
        _ => ("Causes", icons::PLUS, colors.warning),
    };
    response.describe(|| {
        egui::WidgetInfo::labeled(
            egui::Role::Button,
            true,
            format!("{verb} {}: {}", finding.code, finding.headline),
        )
    });
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 0, colors.field);
    }
    ui.painter()
        .hline(rect.x_range(), rect.bottom() - 0.5, (1.0, colors.line));
    let at = |x: f32| pos2(x, rect.center().y);
    paint_tag(ui, at(rect.left() + 24.0), Some(icon), verb, ink, 80.0);
    icons::severity(
        ui.painter(),
        at(rect.left() + 118.0),
        15.0,
        finding.severity,
        colors,
    );
    let severity = words::severity(finding.severity);
    let small = theme::body(12.5);
    line_of_text(
        ui,
        at(rect.left() + 134.0),
        Align2::LEFT_CENTER,
        severity,
        small.clone(),
        colors.severity(finding.severity),
        60.0,
    );
    icons::RIGHT.paint(ui.painter(), at(rect.right() - 20.0), colors.second);
    let link = if is_cured { "See it before" } else { "Show" };
    let mut right = line_of_text(
        ui,
        at(rect.right() - 32.0),
        Align2::RIGHT_CENTER,
        link,
        small,
        colors.second,
        100.0,
    )
    .left()
        - 16.0;
    if !is_cured && !finding.fixes.is_empty() {
        let room = egui::Rect::from_x_y_ranges(right - 96.0..=right, rect.y_range());
        repair_button(
            &mut widgets::within(ui, (finding.code, &finding.path), room),
            scope,
            finding,
        );
        right -= 108.0;
    }
    let left = rect.left() + 200.0;
    line_of_text(
        ui,
        at(left),
        Align2::LEFT_CENTER,
        &finding.headline,
        theme::body(13.0),
        colors.text,
        right - left,
    );
    if response.on_hover_text(finding.message()).clicked() {
        reveal(scope, id, consequence);
    }
}

/// Shows the game at a date on which it has the finding.
fn reveal(scope: &mut Scope, id: &AddendumId, consequence: &Consequence) {
    let game = scope.game();
    let mut date = game.addenda.get(id).and_then(|entry| entry.date);
    if consequence.is_cured {
        date = game
            .addenda_dates()
            .into_iter()
            .rfind(|&day| Some(day) < date);
    }
    scope.actions.extend([
        Action::ShowEdition(scope.project.edition_on(date)),
        Action::Reveal(Box::new(consequence.finding.clone())),
    ]);
}
