//! Small painted things: tags, keycaps, the icons of sides and findings, and the logo.

use super::{Lettering, icons};
use crate::theme::{self, colors};
use egui::{Color32, Pos2, Rect, Response, Sense, Ui, vec2};
use sandtable_format::model::{Game, SideId};
use sandtable_scene::side_color;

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
    let start = left + vec2(lead, 0.0);
    let words = Lettering::body(12.0, ink).left(ui, start, text, widest - lead - 7.0);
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

/// The shape of an error, a warning or a hint, in a line of controls.
pub fn severity_icon(ui: &mut Ui, severity: sandtable_engine::Severity) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(15.0, 15.0), Sense::hover());
    icons::severity(ui.painter(), rect.center(), 14.0, severity, colors(ui));
    response
}

/// Paints a side's shape in its colour.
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

/// A side's shape, in a line of controls.
pub fn side_icon(ui: &mut Ui, game: &Game, side: Option<&SideId>) {
    let (rect, _) = ui.allocate_exact_size(vec2(13.0, 16.0), Sense::hover());
    paint_side(ui.painter(), rect.center(), game, side, colors(ui));
}

/// The program's sign.
pub fn logo(ui: &mut Ui, size: f32) {
    let texture = logo_texture(ui.ctx());
    let (rect, _) = ui.allocate_exact_size(vec2(size, size), Sense::hover());
    let all_of_it = Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0);
    ui.painter()
        .image(texture.id(), rect, all_of_it, Color32::WHITE);
}

/// It is loaded when it is first asked for.
fn logo_texture(ctx: &egui::Context) -> egui::TextureHandle {
    let id = egui::Id::unique("logo");
    if let Some(texture) = ctx.data(|data| data.get_temp(id)) {
        return texture;
    }
    let smooth = egui::TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
    let texture = ctx.load_texture("logo", egui::ColorImage::from(&theme::icon()), smooth);
    ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
    texture
}
