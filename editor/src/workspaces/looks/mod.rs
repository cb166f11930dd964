//! Choosing, by picture, how terrains, hexsides and roads are drawn.

mod color;
mod gallery;
mod picker;

pub use gallery::{add_button, gallery};
pub use picker::{look_name, picker, pickers_on_right_click};

use crate::widgets::looks::TILE_SIZE;

/// Of a popup that has seven pictures in a row.
const WIDTH: f32 = 7.0 * TILE_SIZE.x + 1.0;

fn frame(ctx: &egui::Context) -> egui::Frame {
    egui::Frame::popup(&ctx.global_style()).inner_margin(12)
}
