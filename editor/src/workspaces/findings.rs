//! The validator's findings, listed under every workspace that edits.

use crate::state::{Action, Notice, Scope};
use crate::theme::{self, RADIUS, colors};
use crate::widgets::{self, Button, icons, line_of_text, note};
use crate::words;
use egui::{Align2, FontId, Panel, RichText, Sense, Ui, pos2, vec2};
use sandtable_engine::{
    Severity,
    check::{Finding, Fix},
    document::Path,
    model::Kind,
};

pub const ROW_HEIGHT: f32 = 37.0;

pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let (project, colors) = (scope.project, colors(ui));
    let listed: Vec<_> =
        project.findings.iter().filter(|finding| scope.desk.lists_all_scenarios || project.is_here(finding)).collect();
    let tallest = (ui.available_height() * if ui.available_height() < 640.0 { 0.2 } else { 0.6 }).max(80.0);
    Panel::bottom("findings")
        .resizable(true)
        .default_size(154.0)
        .size_range(41.0..=tallest)
        .frame(widgets::panel_frame(ui))
        .show(ui, |ui| {
            widgets::bar(ui, Panel::top("findings head"), 40.0, colors.panel, |ui| {
                ui.label(RichText::new("Findings").font(theme::bold(13.0)));
                for severity in [Severity::Error, Severity::Warning, Severity::Hint] {
                    let count = listed.iter().filter(|finding| finding.severity == severity).count();
                    if count > 0 {
                        ui.add_space(6.0);
                        widgets::severity_icon(ui, severity);
                        ui.label(RichText::new(words::findings(count, severity)).size(12.0).color(colors.second));
                    }
                }
                widgets::at_right(ui, |ui| {
                    if project.game().scenarios.len() > 1 && ui.available_width() > 220.0 {
                        let all = &mut scope.desk.lists_all_scenarios;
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
            egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
                ui,
                ROW_HEIGHT,
                listed.len().max(1),
                |ui, rows| {
                    if listed.is_empty() {
                        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
                        icons::TICK.paint(ui.painter(), rect.left_center() + vec2(22.0, 0.0), colors.good);
                        widgets::within(ui, "clean", rect.with_min_x(rect.left() + 38.0))
                            .colored_label(colors.second, "Nothing is wrong with this game.");
                    }
                    listed.iter().take(rows.end).skip(rows.start).for_each(|finding| row(ui, scope, finding));
                },
            );
        });
}

/// A finding's line. A click goes to what it is about.
pub fn row(ui: &mut Ui, scope: &mut Scope, finding: &Finding) {
    let (colors, ink) = (colors(ui), colors(ui).severity(finding.severity));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{}: {}", finding.code, finding.message()))
    });
    let is_current = scope.desk.revealed.as_ref() == Some(&finding.path);
    if is_current || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 0, colors.field);
    }
    if is_current {
        ui.painter().vline(rect.left() + 1.0, rect.y_range(), (2.0, ink));
    }
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, colors.line));
    let at = |x: f32| pos2(x, rect.center().y);
    icons::severity(ui.painter(), at(rect.left() + 22.0), 15.0, finding.severity, colors);
    line_of_text(
        ui,
        at(rect.left() + 38.0),
        Align2::LEFT_CENTER,
        words::severity(finding.severity),
        theme::body(12.5),
        ink,
        60.0,
    );
    icons::RIGHT.paint(ui.painter(), at(rect.right() - 20.0), colors.second);
    let elsewhere = finding
        .scenarios
        .first()
        .filter(|_| !scope.project.is_here(finding))
        .map(|id| format!("In {}", scope.game().name_of(Kind::Scenario, id)));
    let mut right = line_of_text(
        ui,
        at(rect.right() - 32.0),
        Align2::RIGHT_CENTER,
        elsewhere.as_deref().unwrap_or("Show"),
        theme::body(12.5),
        colors.second,
        170.0,
    )
    .left()
        - 16.0;
    if !finding.fixes.is_empty() {
        let room = egui::Rect::from_x_y_ranges(right - 96.0..=right, rect.y_range());
        right -= 108.0;
        repair_button(&mut widgets::within(ui, (finding.code, &finding.path), room), scope, finding);
    }
    if rect.width() > 1000.0 {
        right = line_of_text(
            ui,
            at(right),
            Align2::RIGHT_CENTER,
            finding.code,
            FontId::monospace(11.5),
            colors.faint,
            170.0,
        )
        .left()
            - 16.0;
    }
    let left = rect.left() + 102.0;
    let left = line_of_text(
        ui,
        at(left),
        Align2::LEFT_CENTER,
        &finding.headline,
        theme::body(13.0),
        colors.text,
        right - left,
    )
    .right()
        + 5.0;
    if right - left > 40.0 {
        line_of_text(ui, at(left), Align2::LEFT_CENTER, &finding.advice, theme::body(13.0), colors.faint, right - left);
    }
    if response.on_hover_text(finding.message()).clicked() {
        scope.actions.push(Action::Reveal(finding.clone()));
    }
}

/// Opens the ways to cure a finding.
pub fn repair_button(ui: &mut Ui, scope: &mut Scope, finding: &Finding) {
    let opener = Button::new("Repair…").icon(icons::BOLT).selected(true).height(26.0).show(ui);
    widgets::menu(&opener, 440.0, |ui| {
        finding.fixes.iter().filter(|fix| widgets::option(ui, &fix.title, false)).for_each(|fix| apply(scope, fix))
    });
}

pub fn apply(scope: &mut Scope, fix: &Fix) {
    let Fix { title, changes } = fix.clone();
    scope.edit_file(title.clone(), move |edit, desk| {
        desk.notice = Some(Notice::done(format!("Done: {title}. Undo takes it back.")));
        edit.carry_out(&changes)
    });
}

/// A finding in full, beside the thing at fault.
pub fn callout(ui: &mut Ui, finding: &Finding) {
    let ink = colors(ui).severity(finding.severity);
    egui::Frame::new().fill(ink.gamma_multiply(0.12)).corner_radius(RADIUS).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            widgets::severity_icon(ui, finding.severity);
            ui.add(egui::Label::new(RichText::new(finding.message()).size(12.0)).wrap());
        });
    });
}

/// The first findings that are about a thing, as a part of its inspector.
pub fn about(ui: &mut Ui, scope: &Scope, is_about: impl Fn(&Finding) -> bool) {
    let findings: Vec<_> = scope.project.findings_here().filter(|finding| is_about(finding)).take(3).collect();
    if !findings.is_empty() {
        widgets::block(ui, 16, |ui| findings.into_iter().for_each(|finding| callout(ui, finding)));
    }
}

pub fn at(ui: &mut Ui, scope: &Scope, path: &Path) {
    about(ui, scope, |finding| finding.path.starts_with(path));
}
