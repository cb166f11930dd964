//! The editor's own controls, so that every workspace looks and behaves alike.

mod annotate;
mod button;
pub mod charts;
mod control;
pub mod fields;
pub mod folding;
pub mod form;
pub mod grid;
pub mod looks;
mod members;
mod menus;
mod notation;
mod panes;
mod picture;
pub mod pieces;
pub mod reorder;
pub mod slider;
mod stepper;
pub mod symbols;
mod text;
mod toggles;
pub mod worded_values;

pub(crate) use crate::icons;
pub use button::{Button, answers, chip, dropdown, dropdown_button, option, segmented};
pub use control::{Control, finish_controls, point_out};
pub use members::id_list;
pub use menus::{add_named, ask_name, menu, menu_heading, prompt, search_menu, stay_on_top};
pub use panes::begin_pane;
pub use picture::picture_row;
pub use stepper::stepper;
pub use toggles::{SWITCH_WIDTH, switch};

use crate::theme::{self, RADIUS, colors};
use egui::{
    Align, Align2, Color32, FontId, Frame, Layout, Margin, Pos2, Rect, Response, RichText, Sense,
    Ui, WidgetInfo, pos2, vec2,
};
use sandtable_format::model::{Game, SideId};
use sandtable_scene::side_color;

pub fn panel_frame(ui: &Ui) -> Frame {
    Frame::new().fill(colors(ui).panel)
}

/// A panel's contents, scrolling if they must.
pub fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            contents(ui);
        });
}

/// A padded part of a panel, with a line under it.
pub fn block(ui: &mut Ui, padding: i8, contents: impl FnOnce(&mut Ui)) {
    let shown = Frame::new()
        .inner_margin(Margin::symmetric(padding, 12))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 8.0;
            contents(ui);
        });
    ui.painter().hline(
        shown.response.rect.x_range(),
        shown.response.rect.bottom() - 0.5,
        (1.0, colors(ui).line),
    );
}

/// A section's head, with `extra` at its right.
pub fn heading(ui: &mut Ui, title: &str, extra: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 18.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.label(
                RichText::new(title.to_uppercase())
                    .font(theme::bold(10.5))
                    .extra_letter_spacing(0.7)
                    .color(colors(ui).faint),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), extra);
        },
    );
}

pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    block(ui, 16, |ui| {
        heading(ui, title, |_| {});
        contents(ui);
    });
}

pub fn title(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(egui::Label::new(RichText::new(text).font(theme::bold(15.5))).truncate())
}

/// A title with a cross at its right; true when that is clicked.
pub fn closable_title(ui: &mut Ui, text: &str, cross: &str) -> bool {
    let cross = |ui: &mut Ui| {
        Button::icon_only(icons::CROSS, cross)
            .height(22.0)
            .clicked(ui)
    };
    egui::Sides::new()
        .height(22.0)
        .show(ui, |ui| title(ui, text), cross)
        .1
}

/// Secondary text.
pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).size(12.0).color(colors(ui).faint))
}

/// Secondary text after a control, on a level with it.
pub fn beside(ui: &mut Ui, text: &str) {
    ui.allocate_ui_with_layout(
        vec2(0.0, theme::CONTROL_HEIGHT),
        Layout::left_to_right(Align::Center),
        |ui| note(ui, text),
    );
}

/// The top of an inspector: a picture, a name and what the thing is.
pub fn nameplate(ui: &mut Ui, name: &str, what: &str, picture: impl FnOnce(&egui::Painter, Rect)) {
    block(ui, 16, |ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 38.0), Sense::hover());
        picture(
            ui.painter(),
            Rect::from_min_size(rect.min, vec2(40.0, 38.0)),
        );
        let width = rect.width() - 52.0;
        line_of_text(
            ui,
            pos2(rect.left() + 52.0, rect.top() + 9.0),
            Align2::LEFT_CENTER,
            name,
            theme::bold(15.5),
            colors(ui).text,
            width,
        );
        line_of_text(
            ui,
            pos2(rect.left() + 52.0, rect.top() + 29.0),
            Align2::LEFT_CENTER,
            what,
            theme::body(12.0),
            colors(ui).faint,
            width,
        );
    });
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

/// A label in a column of its own, then a control.
pub fn labelled(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(76.0, theme::CONTROL_HEIGHT), Sense::hover());
        line_of_text(
            ui,
            rect.left_center(),
            Align2::LEFT_CENTER,
            label,
            theme::body(13.0),
            colors(ui).second,
            82.0,
        );
        control(ui);
    });
}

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

/// A figure on a card, with what it means under it.
pub fn figure(ui: &mut Ui, width: f32, value: &str, caption: &str) {
    let colors = colors(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, 52.0), Sense::hover());
    response
        .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{value} {caption}")));
    ui.painter().rect_filled(rect, RADIUS, colors.field);
    line_of_text(
        ui,
        rect.min + vec2(10.0, 17.0),
        Align2::LEFT_CENTER,
        value,
        theme::bold(16.0),
        colors.text,
        width - 16.0,
    );
    line_of_text(
        ui,
        rect.min + vec2(10.0, 37.0),
        Align2::LEFT_CENTER,
        caption,
        theme::body(12.0),
        colors.faint,
        width - 16.0,
    );
}

/// A few words on a ground tinted in their own colour. Returns the room that it takes.
pub fn paint_tag(
    ui: &Ui,
    left: Pos2,
    icon: Option<icons::Icon>,
    text: &str,
    ink: Color32,
    widest: f32,
) -> Rect {
    let ground = ui.painter().add(egui::Shape::Noop);
    let lead = if icon.is_some() { 24.0 } else { 7.0 };
    let words = line_of_text(
        ui,
        left + vec2(lead, 0.0),
        Align2::LEFT_CENTER,
        text,
        theme::body(12.0),
        ink,
        widest - lead - 7.0,
    );
    let rect = Rect::from_x_y_ranges(left.x..=words.right() + 7.0, left.y - 10.0..=left.y + 10.0);
    ui.painter().set(
        ground,
        egui::Shape::rect_filled(rect, 4, ink.gamma_multiply(0.14)),
    );
    if let Some(icon) = icon {
        icon.paint(ui.painter(), left + vec2(12.0, 0.0), ink);
    }
    rect
}

/// A key's name on a little cap.
pub fn keycap(ui: &mut Ui, key: &str) {
    let galley = ui.painter().layout_no_wrap(
        crate::words::keys(key),
        theme::body(11.0),
        colors(ui).second,
    );
    let (rect, _) = ui.allocate_exact_size(vec2(galley.size().x + 12.0, 18.0), Sense::hover());
    ui.painter().rect(
        rect,
        4,
        colors(ui).field,
        (1.0, colors(ui).line),
        egui::StrokeKind::Inside,
    );
    ui.painter().galley(
        rect.center() - galley.size() / 2.0,
        galley,
        colors(ui).second,
    );
}

pub fn divider(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(5.0, 18.0), Sense::hover());
    ui.painter()
        .vline(rect.center().x, rect.y_range(), (1.0, colors(ui).line));
}

pub fn severity_icon(ui: &mut Ui, severity: sandtable_engine::Severity) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(15.0, 15.0), Sense::hover());
    icons::severity(ui.painter(), rect.center(), 14.0, severity, colors(ui));
    response
}

pub fn paint_side(
    painter: &egui::Painter,
    centre: Pos2,
    game: &Game,
    side: Option<&SideId>,
    colors: &theme::Colors,
) {
    let index = side.and_then(|id| game.sides.get_index_of(id)).unwrap_or(0);
    icons::side(
        painter,
        centre,
        index,
        theme::color32(side_color(game, side)),
        colors,
    );
}

pub fn side_icon(ui: &mut Ui, game: &Game, side: Option<&SideId>) {
    let (rect, _) = ui.allocate_exact_size(vec2(13.0, 16.0), Sense::hover());
    paint_side(ui.painter(), rect.center(), game, side, colors(ui));
}

/// The program's sign.
pub fn logo(ui: &mut Ui, size: f32) {
    let id = egui::Id::unique("logo");
    let texture = ui
        .ctx()
        .data(|data| data.get_temp::<egui::TextureHandle>(id))
        .unwrap_or_else(|| {
            let smooth =
                egui::TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
            let texture =
                ui.ctx()
                    .load_texture("logo", egui::ColorImage::from(&theme::icon()), smooth);
            ui.ctx()
                .data_mut(|data| data.insert_temp(id, texture.clone()));
            texture
        });
    let (rect, _) = ui.allocate_exact_size(vec2(size, size), Sense::hover());
    ui.painter().image(
        texture.id(),
        rect,
        Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0),
        Color32::WHITE,
    );
}

/// A strip across the top or bottom of what room is left.
pub fn bar(
    ui: &mut Ui,
    panel: egui::Panel,
    height: f32,
    fill: Color32,
    contents: impl FnOnce(&mut Ui),
) {
    let frame = Frame::new()
        .fill(fill)
        .inner_margin(Margin::symmetric(12, 0));
    begin_pane(ui);
    panel
        .exact_size(height)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| ui.horizontal_centered(contents));
}

/// Fills the rest of a line from its right end.
pub fn at_right(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), contents);
}

/// A `Ui` in a rectangle that is already taken, laid out along one line.
pub fn within(ui: &mut Ui, salt: impl egui::AsIdSalt, rect: Rect) -> Ui {
    ui.new_child(
        egui::UiBuilder::new()
            .id_salt(salt)
            .max_rect(rect)
            .layout(Layout::left_to_right(Align::Center)),
    )
}

/// Whether a key is pressed that no field, menu or dialog has a claim to.
pub fn is_pressed(ui: &Ui, key: egui::Key) -> bool {
    !is_keyboard_claimed(ui) && ui.input(|input| input.key_pressed(key))
}

/// Whether Enter is pressed in a dialog while no control has the keyboard, which is for its filled button.
pub fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Enter))
        && ui.memory(|memory| memory.focused().is_none())
}

pub fn is_keyboard_claimed(ui: &Ui) -> bool {
    ui.ctx()
        .data(|data| data.get_temp(egui::Id::unique("keyboard is claimed")))
        .unwrap_or(false)
}

/// To be called as a frame ends. By the time that panels see Escape or Enter, egui may have taken
/// the keyboard from the field that it was meant for.
pub fn note_claims_to_keyboard(ctx: &egui::Context, has_dialog: bool) {
    let is_claimed = has_dialog || ctx.text_edit_focused() || egui::Popup::is_any_open(ctx);
    ctx.data_mut(|data| data.insert_temp(egui::Id::unique("keyboard is claimed"), is_claimed));
}

/// Whether the window is as low as a small laptop's.
pub fn is_low_window(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() < 800.0
}
