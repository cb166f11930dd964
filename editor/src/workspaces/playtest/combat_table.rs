//! The table of an attack or shot, with its column and its roll lit.

use crate::theme::{RADIUS, colors};
use crate::widgets::{Lettering, note};
use egui::{Rect, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};
use sandtable_rules::rules::Odds;
use std::ops::Range;

/// The width of the rolls at the left, and the least width of a column.
const NARROWEST: f32 = 30.0;

/// Where the parts of a table are on screen.
struct TableOnScreen<'a> {
    odds: &'a Odds,
    frame: Rect,
    cell: Vec2,
    /// Of a table that is too wide, the columns around the lit one are shown.
    columns: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum RowKind {
    Headings,
    Rolled,
    Other,
}

/// Returns the column that is clicked. Those up to `last_choice` can be.
pub fn show(
    ui: &mut Ui,
    odds: &Odds,
    roll: Option<i32>,
    last_choice: Option<usize>,
) -> Option<usize> {
    let printed = &odds.table.printed;
    let rows = printed.rows_by_roll();
    let table = TableOnScreen::allocate(ui, odds, rows.len());
    let die = odds.die().to_string();
    table.paint_row(ui, 0, RowKind::Headings, &die, &printed.columns);
    let rolled_row = roll.and_then(|roll| odds.row(roll));
    for ((&row, cells), index) in rows.iter().zip(1..) {
        let kind = if Some(row) == rolled_row {
            RowKind::Rolled
        } else {
            RowKind::Other
        };
        table.paint_row(ui, index, kind, &row.to_string(), cells);
    }
    match last_choice {
        None | Some(0) => None,
        Some(last) => table.offer_columns(ui, last),
    }
}

impl<'a> TableOnScreen<'a> {
    /// Takes the room for the headings and so many rows, and rules it.
    fn allocate(ui: &mut Ui, odds: &'a Odds, rows: usize) -> Self {
        let all = odds.table.headings.len();
        let room = ui.available_width() - NARROWEST;
        let fitting = ((room / NARROWEST) as usize).clamp(1, all);
        let lit = odds.column().unwrap_or(0);
        let first = lit.saturating_sub(fitting / 2).min(all - fitting);
        let cell = vec2(room / fitting as f32, if rows > 8 { 18.0 } else { 23.0 });
        let size = vec2(ui.available_width(), cell.y * (rows + 1) as f32);
        let (frame, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &odds.table.name));
        let line = (1.0, colors(ui).line);
        let painter = ui.painter();
        painter.rect_stroke(frame, RADIUS, line, egui::StrokeKind::Inside);
        painter.hline(frame.x_range(), frame.top() + cell.y, line);
        Self {
            odds,
            frame,
            cell,
            columns: first..first + fitting,
        }
    }

    fn left_of(&self, column: usize) -> f32 {
        self.frame.left() + NARROWEST + self.cell.x * (column - self.columns.start) as f32
    }

    fn paint_row(&self, ui: &Ui, index: usize, kind: RowKind, label: &str, cells: &[String]) {
        let colors = colors(ui);
        let top = self.frame.top() + self.cell.y * index as f32;
        let mut ink = colors.faint;
        if kind == RowKind::Rolled {
            let across = self.frame.x_range().shrink(1.0);
            let row = Rect::from_x_y_ranges(across, top..=top + self.cell.y);
            ui.painter().rect_filled(row, 0, colors.tint);
            ink = colors.accent;
        }
        let at = pos2(self.frame.left() + 16.0, top + self.cell.y / 2.0);
        Lettering::bold(11.5, ink).centred(ui, at, label, NARROWEST);
        for column in self.columns.clone() {
            if let Some(text) = cells.get(column) {
                self.paint_cell(ui, top, column, kind, text);
            }
        }
    }

    fn paint_cell(&self, ui: &Ui, top: f32, column: usize, kind: RowKind, text: &str) {
        let colors = colors(ui);
        let painter = ui.painter();
        let rect = Rect::from_min_size(pos2(self.left_of(column), top), self.cell);
        // Results of several codes would run into their neighbours.
        painter.vline(rect.left(), rect.y_range(), (1.0, colors.line));
        let is_lit = Some(column) == self.odds.column();
        if is_lit && kind == RowKind::Rolled {
            painter.rect_filled(rect, 4, colors.accent);
        } else if is_lit {
            painter.rect_filled(rect, 0, colors.tint);
        }
        let size = (1.45 * self.cell.x / text.chars().count().max(1) as f32).clamp(9.0, 11.5);
        let lettering = match kind {
            RowKind::Headings if is_lit => Lettering::bold(size, colors.accent),
            RowKind::Headings => Lettering::bold(size, colors.second),
            RowKind::Rolled if is_lit => Lettering::bold(size, colors.on_accent),
            RowKind::Other if is_lit => Lettering::body(size, colors.text),
            RowKind::Rolled | RowKind::Other => Lettering::body(size, colors.second),
        };
        let text = if text == "-" { "–" } else { text };
        lettering.centred(ui, rect.center(), text, self.cell.x);
    }

    /// Makes a button of each column up to `last`. Returns the one that is clicked.
    fn offer_columns(&self, ui: &mut Ui, last: usize) -> Option<usize> {
        let mut chosen = None;
        for column in self.columns.start..self.columns.end.min(last + 1) {
            let left = self.left_of(column);
            let rect = Rect::from_x_y_ranges(left..=left + self.cell.x, self.frame.y_range());
            if column_button(ui, rect, self.odds.heading(column)) {
                chosen = Some(column);
            }
        }
        note(ui, "Click a column further left to take lower odds.");
        chosen
    }
}

fn column_button(ui: &Ui, rect: Rect, heading: &str) -> bool {
    let name = format!("Settle it on {heading}");
    let response = ui.interact(rect, ui.scope_id().with(&name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &name));
    if response.hovered() || response.has_focus() {
        let edge = (1.0, colors(ui).accent);
        ui.painter()
            .rect_stroke(rect, 4, edge, egui::StrokeKind::Inside);
    }
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    response.on_hover_text(name).clicked()
}
