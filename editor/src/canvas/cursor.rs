//! Using the map without a mouse: the arrows move a cursor from hex to hex, and the page keys from box to box.

use super::{Stage, describe, marks};
use crate::state::{Desk, Project};
use egui::{Context, EventFilter, Id, Key, Modifiers};
use sandtable_format::hex::Hex;
use sandtable_format::model::{BoxId, SheetPlace};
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

    /// Where its drag began, and where it is. With no drag, they are one place.
    fn ends(&self) -> [SheetPlace; 2] {
        [self.from.clone().unwrap_or(self.place()), self.place()]
    }

    /// Moves it by the keys of this frame, and has the camera follow.
    fn follow_keys(&mut self, ctx: &Context, project: &Project, desk: &mut Desk) {
        for key in KEYS {
            let with_shift = ctx.input_mut(|input| input.consume_key(Modifiers::SHIFT, key));
            if with_shift {
                let [from, _] = self.ends();
                self.from = Some(from);
            } else {
                let is_pressed = ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
                if !is_pressed {
                    continue;
                }
                self.from = None;
            }
            self.step(key, project);
            self.moved_at = ctx.input(|input| input.time);
            if let Some(point) = project.point_of(&self.place()) {
                desk.camera.reveal(point);
            }
        }
    }

    fn draw(&self, drawing: &mut Drawing, project: &Project, scale: f64) {
        let boxes = &project.sheet.boxes;
        let outline = match self.in_box.as_ref().and_then(|id| boxes.get(id)) {
            Some(site) => Drawing::square(site.rect.inflate(0.12, 0.12)).to_vec(),
            None => project.ground().layout.outline(self.hex).to_vec(),
        };
        marks::cursor(drawing, outline);
        let ends = self.ends();
        let points = Vec::from_iter(ends.iter().filter_map(|end| project.point_of(end)));
        marks::arrow(drawing, &points, scale);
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
            // An arrow takes it from a box back to its hex.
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
        self.focus_on_first_key(project);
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

        let mut cursor = self.cursor(project, desk);
        cursor.follow_keys(ctx, project, desk);
        self.draw(|drawing| cursor.draw(drawing, project, self.camera.scale));
        let since_key = (ctx.input(|input| input.time) - cursor.moved_at) as f32;
        let since_pointer = ctx.input(|input| input.pointer.time_since_last_movement());
        if self.pointer().is_none() || since_pointer > since_key {
            desk.canvas.pointed_at = describe(project, &cursor.place());
        }

        let is_entered = ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let mut entered = None;
        if is_entered {
            entered = Some(cursor.ends());
            cursor.from = None;
        }
        ctx.data_mut(|data| data.insert_temp(self.cursor_id(), cursor));
        entered
    }

    /// What the cursor is kept under between frames.
    fn cursor_id(&self) -> Id {
        self.response.id.with("cursor")
    }

    /// While nothing has the keyboard, a cursor key gives it to the map. The cursor then starts under the pointer.
    fn focus_on_first_key(&self, project: &Project) {
        let ctx = self.painter.ctx();
        let is_keyboard_free = ctx
            .memory(|it| it.focused().is_none() && it.top_modal_layer().is_none())
            && !egui::Popup::is_any_open(ctx);
        let is_key_pressed = ctx.input(|input| KEYS.iter().any(|&key| input.key_pressed(key)));
        if !is_keyboard_free || !is_key_pressed {
            return;
        }
        self.response.request_focus();
        // Or egui would pass the focus on in the arrow's direction.
        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        if let Some(point) = self.pointer() {
            let cursor = Cursor::at(project.ground().layout.hex_at(point));
            ctx.data_mut(|data| data.insert_temp(self.cursor_id(), cursor));
        }
        ctx.request_repaint();
    }

    /// The cursor where it has been sent, or else where it was. If that is out of view, it is in the middle.
    fn cursor(&self, project: &Project, desk: &mut Desk) -> Cursor {
        let view = self.camera.visible();
        let last = match desk.canvas.cursor_start.take() {
            Some(hex) => Some(Cursor::at(hex)),
            None => self
                .painter
                .ctx()
                .data(|data| data.get_temp(self.cursor_id())),
        };
        let mut cursor = Cursor::at(project.ground().layout.hex_at(view.center()));
        if let Some(last) = last
            && let Some(point) = project.point_of(&last.place())
            && view.inflate(2.0, 2.0).contains(point)
        {
            cursor = last;
        }
        cursor.keep_on_map(project);
        cursor
    }
}
