//! Using the map without a mouse: the arrows move a cursor from hex to hex.

use super::{Stage, marks};
use crate::state::Camera;
use egui::{EventFilter, Key, Modifiers};
use sandtable_engine::hex::Hex;
use sandtable_engine::model::Ground;

const ARROWS: [(Key, i32, i32); 4] =
    [(Key::ArrowLeft, -1, 0), (Key::ArrowRight, 1, 0), (Key::ArrowUp, 0, -1), (Key::ArrowDown, 0, 1)];

/// With where it was when Shift began a drag.
#[derive(Clone, Copy)]
struct Cursor(Hex, Option<Hex>);

impl Stage {
    /// Draws the cursor. When Enter is pressed, gives the ends of the drag, which for a click are one hex.
    pub fn take_keyboard(&self, ground: &Ground, camera: &mut Camera) -> Option<[Hex; 2]> {
        let (ctx, id, layout) = (self.painter.ctx(), self.response.id.with("cursor"), ground.layout);
        let is_keyboard_free =
            ctx.memory(|it| it.focused().is_none() && it.top_modal_layer().is_none()) && !egui::Popup::is_any_open(ctx);
        if is_keyboard_free && ARROWS.iter().any(|&(key, ..)| ctx.input(|input| input.key_pressed(key))) {
            self.response.request_focus();
            // Or egui would pass the focus on in the arrow's direction.
            ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            if let Some(point) = self.pointer() {
                ctx.data_mut(|data| data.insert_temp(id, Cursor(layout.hex_at(point), None)));
            }
            ctx.request_repaint();
        }
        if !self.response.has_focus() {
            return None;
        }
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ctx.memory_mut(|memory| memory.set_focus_lock_filter(self.response.id, arrows));
        let in_view = |cursor: &Cursor| self.camera.visible().inflate(2.0, 2.0).contains(layout.centre(cursor.0));
        let middle = Cursor(layout.hex_at(self.camera.visible().center()), None);
        let Cursor(mut hex, mut from) = ctx.data(|data| data.get_temp(id)).filter(in_view).unwrap_or(middle);
        let within =
            |column: i32, row: i32| Hex::new(column.min(ground.columns - 1).max(0), row.min(ground.rows - 1).max(0));
        hex = within(hex.column, hex.row);
        for (key, across, down) in ARROWS {
            let is_dragged = ctx.input_mut(|input| input.consume_key(Modifiers::SHIFT, key));
            if is_dragged || ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                from = is_dragged.then(|| from.unwrap_or(hex));
                hex = within(hex.column + across, hex.row + down);
                camera.reveal(layout.centre(hex));
            }
        }
        self.draw(|drawing| {
            marks::edge(drawing, layout.outline(hex).into(), false);
            marks::arrow(drawing, &[from.unwrap_or(hex), hex].map(|end| layout.centre(end)), self.camera.scale);
        });
        let is_entered = ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        ctx.data_mut(|data| data.insert_temp(id, Cursor(hex, from.filter(|_| !is_entered))));
        is_entered.then(|| [from.unwrap_or(hex), hex])
    }
}
