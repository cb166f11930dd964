//! A row of a list, with its picture, its name and a remark.

use super::{Control, Lettering};
use crate::theme::{RADIUS, colors};
use egui::{Rect, Response, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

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
    /// A row of the usual height, with no picture.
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

    /// Draws it across the whole width. `picture` is called only if the row is in view.
    pub fn show(self, ui: &mut Ui, picture: impl FnOnce(&egui::Painter, Rect)) -> Response {
        let size = vec2(ui.available_width(), self.height);
        let (rect, response) = ui.allocate_exact_size(size, self.sense);
        response
            .describe(|| WidgetInfo::selected(egui::Role::Button, true, self.selected, self.name));
        if ui.is_rect_visible(rect) {
            self.paint_ground(ui, rect, &response);
            let size = vec2(self.lead, self.height - 4.0);
            let frame = Rect::from_min_size(rect.min + vec2(6.0, 2.0), size);
            picture(ui.painter(), frame);
            self.paint_words(ui, rect);
        }
        response
    }

    fn paint_ground(&self, ui: &Ui, rect: Rect, response: &Response) {
        let colors = colors(ui);
        let painter = ui.painter();
        if self.is_card {
            let edge = (1.0, colors.line);
            painter.rect(rect, RADIUS, colors.panel, edge, StrokeKind::Inside);
        }
        if self.selected {
            painter.rect_filled(rect, RADIUS, colors.tint);
        } else if response.hovered() || response.has_focus() {
            painter.rect_filled(rect, RADIUS, colors.hover);
        }
    }

    fn paint_words(&self, ui: &Ui, rect: Rect) {
        let colors = colors(ui);
        let right_end = rect.right_center() - vec2(8.0 + self.trail, 0.0);
        let widest = rect.width() * if self.is_card { 0.55 } else { 0.45 };
        let remark = Lettering::body(12.0, colors.faint).right(ui, right_end, self.remark, widest);

        // Names that differ only in a last number stay apart when they are cut short.
        let (name, number) = match self.name.rsplit_once(' ') {
            Some((name, number)) if number.parse::<u16>().is_ok() => (name, format!(" {number}")),
            _ => (self.name, String::new()),
        };
        let indent = if self.lead > 0.0 {
            self.lead + 14.0
        } else {
            8.0
        };
        let left = rect.left() + indent;
        let room = remark.left() - left - 4.0 - 7.5 * number.len() as f32;
        let lettering = Lettering::body(13.0, colors.text);
        let y = rect.center().y;
        let name = lettering.left(ui, pos2(left, y), name, room);
        lettering.left(ui, pos2(name.right(), y), &number, f32::INFINITY);
    }
}
