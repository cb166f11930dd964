//! One finding as a line of a list.

use super::offers::{self, Labels};
use crate::state::{Action, Project, Scope};
use crate::theme::{self, colors};
use crate::widgets::{self, Control, Lettering, icons};
use crate::words;
use egui::{Rect, Response, Sense, Ui, pos2, vec2};
use sandtable_check::Finding;
use sandtable_format::model::Kind;

/// Every line is this high, so that a long list lays out only those in view.
pub const ROW_HEIGHT: f32 = 37.0;
/// Where the words begin, after the severity.
const INDENT: f32 = 102.0;

/// A finding's line. A click goes to what it is about.
pub fn row(ui: &mut Ui, scope: &mut Scope, finding: &Finding) {
    let colors = colors(ui);
    let project = scope.project;
    let (rect, response) = line(ui, format!("{}: {}", finding.code, finding.message()));
    let is_current = scope.desk.spotlight.is_on(&finding.path);
    if is_current || response.contains_pointer() || response.has_focus() {
        light(ui, rect);
    }
    if is_current {
        let edge = (2.0, colors.severity(finding.severity));
        ui.painter().vline(rect.left() + 1.0, rect.y_range(), edge);
    }
    paint_severity(ui, rect, finding);
    let arrow = rect.right_center() - vec2(20.0, 0.0);
    icons::RIGHT.paint(ui.painter(), arrow, colors.second);

    let labels = if rect.width() > 820.0 {
        Labels::Worded
    } else {
        Labels::Icons
    };
    let mut right = rect.right() - 32.0;
    if let Some(link) = link(project, finding, labels) {
        let widest = (rect.width() * 0.2).min(170.0);
        let at = pos2(right, rect.center().y);
        let written = Lettering::body(12.5, colors.second).right(ui, at, &link, widest);
        right = written.left() - 10.0;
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
    let room = rect.with_min_x(rect.left() + INDENT).with_max_x(right);
    sentence(ui, room, &finding.headline, &finding.advice);
    if response.on_hover_text(finding.message()).clicked() {
        scope
            .actions
            .push(Action::Reveal(Box::new(finding.clone())));
    }
}

/// The words before a line's arrow: where a click leads, if that is to another scenario.
fn link(project: &Project, finding: &Finding, labels: Labels) -> Option<String> {
    if !project.is_here(finding)
        && let Some(scenario) = finding.scenarios.first()
    {
        let name = project.game().name_of(Kind::Scenario, scenario);
        return Some(format!("In {name}"));
    }
    match labels {
        Labels::Worded => Some("Show".into()),
        Labels::Icons => None,
    }
}

fn paint_severity(ui: &Ui, line: Rect, finding: &Finding) {
    let colors = colors(ui);
    let severity = finding.severity;
    let icon = line.left_center() + vec2(22.0, 0.0);
    icons::severity(ui.painter(), icon, 15.0, severity, colors);
    let word = line.left_center() + vec2(38.0, 0.0);
    let lettering = Lettering::body(12.5, colors.severity(severity));
    lettering.left(ui, word, words::severity(severity), 60.0);
}

/// Lights a line, but for the rule under it.
fn light(ui: &Ui, line: Rect) {
    let ground = line.with_max_y(line.bottom() - 1.0);
    ui.painter().rect_filled(ground, 0, colors(ui).field);
}

/// The line that stands for the rest of a run of like findings. A click lists them.
pub(super) fn more_like(ui: &mut Ui, scope: &mut Scope, finding: &Finding, count: usize) {
    let words = format!("Show {count} more like that");
    let (rect, response) = line(ui, words.clone());
    if response.contains_pointer() || response.has_focus() {
        light(ui, rect);
    }
    let at = rect.left_center() + vec2(INDENT, 0.0);
    Lettering::body(13.0, colors(ui).accent).left(ui, at, &words, rect.width());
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
    let lettering = Lettering::body(13.0, colors.text);
    let width = lettering.width_of(ui, text);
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
    let written = lettering.left(ui, room.left_center(), text, width + 1.0);
    let rest = room.with_min_x(written.right() + 5.0);
    if rest.width() > 40.0 {
        Lettering::body(13.0, colors.faint).left(ui, rest.left_center(), remark, rest.width());
    }
}
