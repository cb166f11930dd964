//! A ruled grid of cells, as in a spreadsheet.

use super::Lettering;
use crate::theme::{RADIUS, colors};
use egui::{Rect, Response, Sense, StrokeKind, Ui, vec2};

/// The height of the first row, and the usual one of the rest.
pub const ROW_HEIGHT: f32 = 32.0;

/// The columns of a grid whose rows are being laid out.
pub struct Grid {
    widths: Vec<f32>,
}

impl Grid {
    /// Each column is given by its least width and its share of any room to spare. A grid that is
    /// too wide scrolls sideways.
    pub fn show(
        ui: &mut Ui,
        salt: impl egui::AsIdSalt,
        columns: &[(f32, f32)],
        rows: impl FnOnce(&mut Ui, &Self),
    ) {
        let least: f32 = columns.iter().map(|(least, _)| least).sum();
        let shares: f32 = columns.iter().map(|(_, share)| share).sum();
        let spare = (ui.available_width() - least).max(0.0) / f32::max(shares, 0.001);
        let grid = Self {
            widths: columns
                .iter()
                .map(|(least, share)| (least + share * spare).floor())
                .collect(),
        };
        ui.scope(|ui| {
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            egui::ScrollArea::horizontal()
                .id_salt(salt)
                .auto_shrink([false, true])
                .show(ui, |ui| grid.framed(ui, rows));
        });
    }

    fn framed(&self, ui: &mut Ui, rows: impl FnOnce(&mut Ui, &Self)) {
        let colors = colors(ui);
        let frame = egui::Frame::new().fill(colors.panel).corner_radius(RADIUS);
        let shown = frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            rows(ui, self)
        });
        let edge = (1.0, colors.line);
        ui.painter()
            .rect_stroke(shown.response.rect, RADIUS, edge, StrokeKind::Inside);
    }

    /// The cells of the first row.
    pub fn head(&self, ui: &mut Ui) -> Vec<Rect> {
        let rect = Rect::from_min_size(ui.cursor().min, vec2(self.widths.iter().sum(), ROW_HEIGHT));
        ui.painter().rect_filled(
            rect,
            egui::CornerRadius {
                nw: RADIUS,
                ne: RADIUS,
                sw: 0,
                se: 0,
            },
            colors(ui).field,
        );
        self.cells(ui, ROW_HEIGHT).1
    }

    /// The cells of the next row.
    pub fn row(&self, ui: &mut Ui, height: f32) -> Vec<Rect> {
        let (rect, cells) = self.cells(ui, height);
        ui.painter()
            .hline(rect.x_range(), rect.top() + 0.5, (1.0, colors(ui).line));
        cells
    }

    fn cells(&self, ui: &mut Ui, height: f32) -> (Rect, Vec<Rect>) {
        let (_, rect) = ui.allocate_space(vec2(self.widths.iter().sum(), height));
        let mut left = rect.left();
        let mut cells = Vec::new();
        for width in &self.widths {
            if left > rect.left() {
                ui.painter()
                    .vline(left + 0.5, rect.y_range(), (1.0, colors(ui).line));
            }
            left += width;
            cells.push(Rect::from_x_y_ranges(left - width..=left, rect.y_range()));
        }
        (rect, cells)
    }
}

/// A cell that names its column or row.
pub fn heading(ui: &Ui, cell: Rect, text: &str) -> Response {
    let lettering = Lettering::bold(12.0, colors(ui).second);
    lettering.centred(ui, cell.center(), text, cell.width() - 4.0);
    let salt = (text, cell.left() as i32, cell.top() as i32);
    let response = ui.interact(cell, ui.scope_id().with(salt), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
    response
}

/// A `Ui` for the one control of a cell.
pub fn inside(ui: &mut Ui, salt: impl egui::AsIdSalt, cell: Rect) -> Ui {
    super::within(ui, salt, cell.shrink2(vec2(3.0, 0.0)))
}

/// A `Ui` for a control of this width, in the middle of a cell.
pub fn centred(ui: &mut Ui, salt: impl egui::AsIdSalt, cell: Rect, width: f32) -> Ui {
    super::within(
        ui,
        salt,
        Rect::from_center_size(cell.center(), vec2(width, cell.height())),
    )
}
