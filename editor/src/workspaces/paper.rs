//! The rulebook as players will read it, with each value drawn from the game.

use super::page::remembered;
use crate::state::{Project, Scope};
use crate::theme::{self, ON_PAPER, color32, colors};
use crate::widgets::Control;
use crate::widgets::icons;
use crate::workspaces::changes::markup;
use egui::text::{LayoutJob, TextFormat};
use egui::{Frame, Margin, Panel, RichText, Sense, Ui};
use sandtable_format::model::{Color, Game, Section, SectionId, paths};
use sandtable_format::wording::prose;
use sandtable_scene::ink;

/// The section whose form is open: the chosen one, or else the first.
pub fn open_section<'a>(scope: &Scope<'a>) -> Option<(&'a SectionId, &'a Section)> {
    let chosen = scope
        .desk
        .rules
        .opened
        .as_ref()
        .and_then(|path| scope.game().rulebook.get_key_value(path.last()));
    chosen.or_else(|| scope.game().sections_in_order().first().copied())
}

pub fn panel(ui: &mut Ui, scope: &mut Scope) {
    let project = scope.project;
    let open = open_section(scope).map(|(id, _)| id);
    let width = (ui.available_width() * 0.45).min(600.0).round();
    let texts = remembered(ui, "rulebook", project, || {
        project
            .game()
            .sections_in_order()
            .into_iter()
            .map(|(id, section)| (id.clone(), set_in_type(project, id, section)))
            .collect::<Vec<_>>()
    });
    let desk = Frame::new().fill(colors(ui).desk);
    Panel::right("rulebook")
        .exact_size(width)
        .resizable(false)
        .frame(desk)
        .show(ui, |ui| {
            let height = ui.available_height();
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| {
                    let sheet = Frame::new()
                        .fill(color32(ink::SHEET))
                        .corner_radius(3)
                        .outer_margin(16);
                    sheet
                        .inner_margin(Margin::symmetric(if width < 420.0 { 12 } else { 32 }, 22))
                        .show(ui, |ui| {
                            ui.set_min_size(egui::vec2(
                                ui.available_width(),
                                (height - 78.0).max(0.0),
                            ));
                            running_head(ui, project.game());
                            for (id, text) in texts.iter() {
                                section(ui, scope, id, text, Some(id) == open);
                            }
                        });
                });
        });
}

pub fn running_head(ui: &mut Ui, game: &Game) {
    let head = RichText::new(format!("{} · Rules of play", game.title()).to_uppercase());
    let head = head
        .font(theme::serif(12.0, false))
        .extra_letter_spacing(1.2)
        .color(color32(ink::SOFT_INK));
    ui.add(egui::Label::new(head).truncate());
    ui.painter().hline(
        ui.max_rect().x_range(),
        ui.cursor().top() - 2.0,
        (1.0, color32(ink::RULE)),
    );
    ui.add_space(4.0);
}

fn section(ui: &mut Ui, scope: &mut Scope, id: &SectionId, text: &LayoutJob, is_open: bool) {
    let path = paths::section(id);
    let ground = ui.painter().add(egui::Shape::Noop);
    let rect = Frame::new().inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(egui::Label::new(text.clone()).wrap())
    });
    let response = ui.interact(rect.response.rect, ui.scope_id().with(id), Sense::click());
    response.describe(|| {
        egui::WidgetInfo::selected(egui::Role::Button, true, is_open, format!("Section {id}"))
    });
    if is_open || response.hovered() || response.has_focus() {
        ui.painter().set(
            ground,
            egui::Shape::rect_filled(response.rect, 4, color32(ink::PALE)),
        );
    }
    if is_open {
        ui.painter().vline(
            response.rect.left(),
            response.rect.y_range(),
            (2.5, ON_PAPER.accent),
        );
        super::page::scroll_to_when_opened(ui, &response, &path);
    }
    if let Some(finding) = scope.project.finding_at(&path) {
        icons::severity(
            ui.painter(),
            response.rect.right_top() + egui::vec2(-12.0, 18.0),
            15.0,
            finding.severity,
            ON_PAPER,
        );
    }
    if response.clicked() {
        scope.desk.rules.opened = Some(path);
    }
}

pub fn set_in_type(project: &Project, id: &SectionId, section: &Section) -> LayoutJob {
    let mut job = heading(id, section);
    job.append("\n", 0.0, in_serif(22.0, 30.0, ink::INK));
    let text = prose::filled(
        section.text.as_deref().unwrap_or_default(),
        &project.in_force.reading,
    );
    markup::append(&mut job, &text, &body(), ON_PAPER);
    job
}

fn in_serif(size: f32, line: f32, color: Color) -> TextFormat {
    TextFormat {
        line_height: Some(line),
        ..TextFormat::simple(theme::serif(size, false), color32(color))
    }
}

pub fn body() -> TextFormat {
    in_serif(17.5, 24.0, ink::INK)
}

pub fn heading(id: &SectionId, section: &Section) -> LayoutJob {
    let mut job = LayoutJob::single_section(id.to_string(), in_serif(22.0, 30.0, ink::ROOF));
    job.append(
        &format!("  {}", section.title.as_deref().unwrap_or_default()),
        0.0,
        in_serif(22.0, 30.0, ink::INK),
    );
    job
}
