//! One finding as a line of a list.

use super::offers::{self, Labels};
use crate::state::{Action, Scope};
use crate::theme::{self, colors};
use crate::widgets::Control;
use crate::widgets::{self, icons, line_of_text};
use crate::words;
use egui::{Align2, Rect, Response, Sense, Ui, pos2, vec2};
use sandtable_check::Finding;
use sandtable_format::model::Kind;

pub const ROW_HEIGHT: f32 = 37.0;

/// A finding's line. A click goes to what it is about.
pub fn row(ui: &mut Ui, scope: &mut Scope, finding: &Finding) {
    let colors = colors(ui);
    let ink = colors.severity(finding.severity);
    let project = scope.project;
    let (rect, response) = line(ui, format!("{}: {}", finding.code, finding.message()));
    let is_current = scope.desk.spotlight.is_on(&finding.path);
    if is_current || response.contains_pointer() || response.has_focus() {
        ui.painter()
            .rect_filled(rect.with_max_y(rect.bottom() - 1.0), 0, colors.field);
    }
    if is_current {
        ui.painter()
            .vline(rect.left() + 1.0, rect.y_range(), (2.0, ink));
    }
    let at = |x: f32| pos2(x, rect.center().y);
    let small = theme::body(12.5);
    icons::severity(
        ui.painter(),
        at(rect.left() + 22.0),
        15.0,
        finding.severity,
        colors,
    );
    let severity = words::severity(finding.severity);
    line_of_text(
        ui,
        at(rect.left() + 38.0),
        Align2::LEFT_CENTER,
        severity,
        small.clone(),
        ink,
        60.0,
    );
    icons::RIGHT.paint(ui.painter(), at(rect.right() - 20.0), colors.second);

    let labels = if rect.width() > 820.0 {
        Labels::Worded
    } else {
        Labels::Icons
    };
    let mut right = rect.right() - 32.0;
    let elsewhere = if !project.is_here(finding) {
        finding.scenarios.first()
    } else {
        None
    };
    let elsewhere = elsewhere.map(|id| format!("In {}", scope.game().name_of(Kind::Scenario, id)));
    let link = match elsewhere.as_deref() {
        None if labels == Labels::Worded => Some("Show"),
        link => link,
    };
    if let Some(link) = link {
        let widest = (rect.width() * 0.2).min(170.0);
        right = line_of_text(
            ui,
            at(right),
            Align2::RIGHT_CENTER,
            link,
            small,
            colors.second,
            widest,
        )
        .left()
            - 10.0;
    }
    // The errors that bar a playtest are found apart, and come without their fixes.
    let is_same =
        |other: &&Finding| other.headline == finding.headline && other.path == finding.path;
    let listed = project.findings.iter().find(is_same).unwrap_or(finding);
    let room = &mut widgets::within(
        ui,
        (finding.code, &finding.path, &finding.headline),
        rect.with_max_x(right),
    );
    widgets::at_right(room, |ui| {
        offers::buttons(ui, scope, listed, labels);
        right = ui.min_rect().left() - 10.0;
    });
    sentence(
        ui,
        rect.with_min_x(rect.left() + 102.0).with_max_x(right),
        &finding.headline,
        &finding.advice,
    );
    if response.on_hover_text(finding.message()).clicked() {
        scope
            .actions
            .push(Action::Reveal(Box::new(finding.clone())));
    }
}

/// The line that stands for the rest of a run of like findings. A click lists them.
pub(super) fn more_like(ui: &mut Ui, scope: &mut Scope, finding: &Finding, count: usize) {
    let words = format!("Show {count} more like that");
    let (rect, response) = line(ui, words.clone());
    let colors = colors(ui);
    if response.contains_pointer() || response.has_focus() {
        ui.painter()
            .rect_filled(rect.with_max_y(rect.bottom() - 1.0), 0, colors.field);
    }
    let at = rect.left_center() + vec2(102.0, 0.0);
    let font = theme::body(13.0);
    line_of_text(
        ui,
        at,
        Align2::LEFT_CENTER,
        &words,
        font,
        colors.accent,
        rect.width(),
    );
    if response.clicked() {
        scope.desk.findings.listed_in_full.insert(finding.code);
    }
}

/// The room for a line, with a rule under it.
pub(super) fn line(ui: &mut Ui, name: String) -> (Rect, Response) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.describe(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    ui.painter()
        .hline(rect.x_range(), rect.bottom() - 0.5, (1.0, colors(ui).line));
    (rect, response)
}

/// A text with a remark after it, if there is room for that. A text too long for one line takes two.
pub(super) fn sentence(ui: &Ui, room: Rect, text: &str, remark: &str) {
    let colors = colors(ui);
    let font = theme::body(13.0);
    let width = ui
        .painter()
        .layout_no_wrap(text.into(), font.clone(), colors.text)
        .size()
        .x;
    if width > room.width() {
        let mut job = egui::text::LayoutJob::simple(
            text.into(),
            theme::body(12.0),
            colors.text,
            room.width().max(8.0),
        );
        job.wrap.max_rows = 2;
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(
            room.left_center() - vec2(0.0, galley.size().y / 2.0),
            galley,
            colors.text,
        );
        return;
    }
    let end = line_of_text(
        ui,
        room.left_center(),
        Align2::LEFT_CENTER,
        text,
        font.clone(),
        colors.text,
        width + 1.0,
    )
    .right()
        + 5.0;
    if room.right() - end > 40.0 {
        line_of_text(
            ui,
            pos2(end, room.center().y),
            Align2::LEFT_CENTER,
            remark,
            font,
            colors.faint,
            room.right() - end,
        );
    }
}
