//! Dragging the rows of a list into another order.

use crate::theme::colors;
use egui::{CursorIcon, Rect, Response, Ui};
use sandtable_format::document::Path;

struct Dragged {
    list: Path,
    from: usize,
}

/// Makes a control the handle by which a row is dragged.
pub fn handle(ui: &Ui, response: &Response, list: &Path, index: usize) {
    response.dnd_set_drag_payload(Dragged {
        list: list.clone(),
        from: index,
    });
    if response.dragged() {
        ui.set_cursor_icon(CursorIcon::Grabbing);
    }
}

/// Shows where the dragged row would go among these. When it is let go, returns its index before and after.
pub fn dropped(ui: &Ui, list: &Path, rows: &[Rect]) -> Option<(usize, usize)> {
    let dragged = egui::DragAndDrop::payload::<Dragged>(ui.ctx())?;
    if dragged.list != *list {
        return None;
    }
    let from = dragged.from;
    let pointer = ui.ctx().pointer_latest_pos()?;
    let own = rows.get(from)?;
    let gap = rows.iter().filter(|row| row.center().y < pointer.y).count();
    let y = rows
        .get(gap)
        .map_or(rows.last()?.bottom() + 2.0, |row| row.top() - 2.0);
    ui.painter().rect_filled(
        *own,
        crate::theme::RADIUS,
        colors(ui).bar.gamma_multiply(0.6),
    );
    ui.painter()
        .hline(own.x_range(), y, (2.5, colors(ui).accent));
    // A long list scrolls under a row that is held at its edge.
    let beyond = pointer.y - ui.clip_rect().y_range().shrink(24.0).clamp(pointer.y);
    if beyond != 0.0 {
        ui.scroll_with_delta_animation(
            egui::vec2(0.0, -beyond * 0.3),
            egui::style::ScrollAnimation::none(),
        );
    }
    if ui.input(|input| input.pointer.any_released()) {
        Some((from, gap - usize::from(gap > from)))
    } else {
        None
    }
}
