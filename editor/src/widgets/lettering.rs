//! Lines of text that a control paints for itself.

use crate::theme;
use egui::{Align2, Color32, FontId, Pos2, Rect, Ui};

/// A font and a colour. Each line that is painted in it is cut short with an ellipsis at `width`,
/// and gives back the room that it takes.
pub struct Lettering {
    pub font: FontId,
    pub color: Color32,
}

impl Lettering {
    /// In the font of ordinary text.
    pub fn body(size: f32, color: Color32) -> Self {
        let font = theme::body(size);
        Self { font, color }
    }

    /// In the font of titles and figures.
    pub fn bold(size: f32, color: Color32) -> Self {
        let font = theme::bold(size);
        Self { font, color }
    }

    /// Paints a line with the middle of its left end at a point.
    pub fn left(&self, ui: &Ui, at: Pos2, text: &str, width: f32) -> Rect {
        self.paint(ui, at, Align2::LEFT_CENTER, text, width)
    }

    /// Paints a line with its middle at a point.
    pub fn centred(&self, ui: &Ui, at: Pos2, text: &str, width: f32) -> Rect {
        self.paint(ui, at, Align2::CENTER_CENTER, text, width)
    }

    /// Paints a line with the middle of its right end at a point.
    pub fn right(&self, ui: &Ui, at: Pos2, text: &str, width: f32) -> Rect {
        self.paint(ui, at, Align2::RIGHT_CENTER, text, width)
    }

    /// Paints a line with any of its corners or sides at a point.
    pub fn paint(&self, ui: &Ui, at: Pos2, anchor: Align2, text: &str, width: f32) -> Rect {
        line_of_text(ui, at, anchor, text, self.font.clone(), self.color, width)
    }

    /// How wide a line is if it is not cut short.
    pub fn width_of(&self, ui: &Ui, text: &str) -> f32 {
        let font = self.font.clone();
        let galley = ui.painter().layout_no_wrap(text.into(), font, self.color);
        galley.size().x
    }
}

/// Paints one line, cut short with an ellipsis at `width`.
pub fn line_of_text(
    ui: &Ui,
    at: Pos2,
    anchor: Align2,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> Rect {
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(8.0));
    let galley = ui.painter().layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    ui.painter().galley(rect.min, galley, color);
    rect
}
