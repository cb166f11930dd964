//! Using the map without a mouse: the arrows move a cursor from hex to hex, and the page keys from box to box.

use super::{Stage, describe, marks};
use crate::state::{Desk, Project};
use egui::{EventFilter, Key, Modifiers};
use sandtable_format::hex::Hex;
use sandtable_format::model::BoxId;
use sandtable_format::model::SheetPlace;
use sandtable_scene::Drawing;

const KEYS: [Key; 6] = [
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::PageUp,
    Key::PageDown,
];

#[derive(Clone)]
struct Cursor {
    /// Where it is or, from a box, where an arrow takes it back to.
    hex: Hex,
    in_box: Option<BoxId>,
    /// Where it was when Shift began a drag.
    from: Option<SheetPlace>,
    /// The status bar names the place of the cursor or of the pointer, whichever moved last.
    moved_at: f64,
}

impl Cursor {
    fn at(hex: Hex) -> Self {
        Self {
            hex,
            in_box: None,
            from: None,
            moved_at: 0.0,
        }
    }

    fn place(&self) -> SheetPlace {
        self.in_box
            .clone()
            .map_or(SheetPlace::Hex(self.hex), SheetPlace::Box)
    }

    fn step(&mut self, key: Key, project: &Project) {
        let boxes = &project.sheet.boxes;
        let index = self.in_box.take().and_then(|id| boxes.get_index_of(&id));
        let box_at = |index: usize| {
            boxes
                .get_index(index.checked_rem(boxes.len())?)
                .map(|(id, _)| id.clone())
        };
        match key {
            Key::PageDown => self.in_box = box_at(index.map_or(0, |index| index + 1)),
            Key::PageUp => {
                self.in_box = box_at((index.unwrap_or(0) + boxes.len()).saturating_sub(1))
            }
            _ if index.is_some() => {}
            Key::ArrowLeft => self.hex.column -= 1,
            Key::ArrowRight => self.hex.column += 1,
            Key::ArrowUp => self.hex.row -= 1,
            _ => self.hex.row += 1,
        }
        self.keep_on_map(project);
    }

    fn keep_on_map(&mut self, project: &Project) {
        let Hex { column, row } = self.hex;
        let ground = project.ground();
        self.hex = Hex::new(
            column.min(ground.columns - 1).max(0),
            row.min(ground.rows - 1).max(0),
        );
    }
}

impl Stage {
    /// Draws the cursor. When Enter is pressed, gives the ends of the drag, which for a click are one place.
    pub fn take_keyboard(&self, project: &Project, desk: &mut Desk) -> Option<[SheetPlace; 2]> {
        let ctx = self.painter.ctx();
        let id = self.response.id.with("cursor");
        let layout = project.ground().layout;
        let is_keyboard_free = ctx
            .memory(|it| it.focused().is_none() && it.top_modal_layer().is_none())
            && !egui::Popup::is_any_open(ctx);
        if is_keyboard_free
            && KEYS
                .iter()
                .any(|&key| ctx.input(|input| input.key_pressed(key)))
        {
            self.response.request_focus();
            // Or egui would pass the focus on in the arrow's direction.
            ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            if let Some(point) = self.pointer() {
                ctx.data_mut(|data| data.insert_temp(id, Cursor::at(layout.hex_at(point))));
            }
            ctx.request_repaint();
        }
        if desk.canvas.cursor_start.is_some() && ctx.input(|input| input.pointer.any_pressed()) {
            desk.canvas.cursor_start = None;
        }
        if !self.response.has_focus() {
            return None;
        }
        let arrows = EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            ..Default::default()
        };
        ctx.memory_mut(|memory| memory.set_focus_lock_filter(self.response.id, arrows));
        let view = self.camera.visible();
        let in_view = |it: &Cursor| {
            project
                .point_of(&it.place())
                .is_some_and(|at| view.inflate(2.0, 2.0).contains(at))
        };
        let last = desk
            .canvas
            .cursor_start
            .take()
            .map(Cursor::at)
            .or_else(|| ctx.data(|data| data.get_temp(id)));
        let mut cursor = last
            .filter(in_view)
            .unwrap_or(Cursor::at(layout.hex_at(view.center())));
        cursor.keep_on_map(project);
        let now = ctx.input(|input| input.time);
        for key in KEYS {
            let is_dragged = ctx.input_mut(|input| input.consume_key(Modifiers::SHIFT, key));
            if is_dragged || ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                cursor.from = is_dragged.then(|| cursor.from.clone().unwrap_or(cursor.place()));
                cursor.step(key, project);
                cursor.moved_at = now;
                if let Some(point) = project.point_of(&cursor.place()) {
                    desk.camera.reveal(point);
                }
            }
        }
        let since_key = (now - cursor.moved_at) as f32;
        let ends = [
            cursor.from.clone().unwrap_or(cursor.place()),
            cursor.place(),
        ];
        self.draw(|drawing| {
            let site = cursor
                .in_box
                .as_ref()
                .and_then(|id| project.sheet.boxes.get(id));
            let around_box =
                site.map(|site| Drawing::square(site.rect.inflate(0.12, 0.12)).to_vec());
            marks::cursor(
                drawing,
                around_box.unwrap_or_else(|| layout.outline(cursor.hex).into()),
            );
            let points: Vec<_> = ends
                .iter()
                .filter_map(|end| project.point_of(end))
                .collect();
            marks::arrow(drawing, &points, self.camera.scale);
        });
        if self.pointer().is_none()
            || ctx.input(|input| input.pointer.time_since_last_movement() > since_key)
        {
            desk.canvas.pointed_at = describe(project, &cursor.place());
        }
        let is_entered = ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        if is_entered {
            cursor.from = None;
        }
        ctx.data_mut(|data| data.insert_temp(id, cursor));
        if is_entered { Some(ends) } else { None }
    }
}
