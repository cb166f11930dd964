//! A row of a list, with its picture, its name and a remark.

use super::{Control, line_of_text};
use crate::theme::{self, RADIUS, colors};
use egui::{Align2, Rect, Response, Sense, Ui, WidgetInfo, pos2, vec2};

/// A row of a list that can be chosen: a picture `lead` wide, a name and a remark at the right.
pub struct Row<'a> {
    pub name: &'a str,
    pub remark: &'a str,
    pub selected: bool,
    pub height: f32,
    pub lead: f32,
    /// Room that is kept free at the right end.
    pub trail: f32,
    /// Whether it has a ground and an edge of its own.
    pub is_card: bool,
    pub sense: Sense,
}

impl<'a> Row<'a> {
    pub fn new(name: &'a str, remark: &'a str, selected: bool) -> Self {
        Self {
            name,
            remark,
            selected,
            height: 28.0,
            lead: 0.0,
            trail: 0.0,
            is_card: false,
            sense: Sense::click(),
        }
    }

    pub fn show(self, ui: &mut Ui, picture: impl FnOnce(&egui::Painter, Rect)) -> Response {
        let colors = colors(ui);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), self.height), self.sense);
        response
            .describe(|| WidgetInfo::selected(egui::Role::Button, true, self.selected, self.name));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        if self.is_card {
            ui.painter().rect(
                rect,
                RADIUS,
                colors.panel,
                (1.0, colors.line),
                egui::StrokeKind::Inside,
            );
        }
        if self.selected || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(
                rect,
                RADIUS,
                if self.selected {
                    colors.tint
                } else {
                    colors.hover
                },
            );
        }
        picture(
            ui.painter(),
            Rect::from_min_size(
                rect.min + vec2(6.0, 2.0),
                vec2(self.lead, self.height - 4.0),
            ),
        );
        let left = rect.left()
            + if self.lead > 0.0 {
                self.lead + 14.0
            } else {
                8.0
            };
        let remark = line_of_text(
            ui,
            rect.right_center() - vec2(8.0 + self.trail, 0.0),
            Align2::RIGHT_CENTER,
            self.remark,
            theme::body(12.0),
            colors.faint,
            rect.width() * if self.is_card { 0.55 } else { 0.45 },
        );
        // Names that differ only in a last number stay apart when they are cut short.
        let (name, number) = match self.name.rsplit_once(' ') {
            Some((name, number)) if number.parse::<u16>().is_ok() => (name, format!(" {number}")),
            _ => (self.name, String::new()),
        };
        let room = remark.left() - left - 4.0 - 7.5 * number.len() as f32;
        let write = |x, text, room| {
            line_of_text(
                ui,
                pos2(x, rect.center().y),
                Align2::LEFT_CENTER,
                text,
                theme::body(13.0),
                colors.text,
                room,
            )
        };
        write(write(left, name, room).right(), &number, f32::INFINITY);
        response
    }
}
