//! The tick boxes that take the layers of a Tiled map in, or leave them out.

use crate::theme::CONTROL_HEIGHT;
use crate::widgets::{self, beside, fields::tick_box};
use crate::words::count;
use egui::{ScrollArea, Ui};
use sandtable_exchange::import::tiled::TileLayer;

/// More layers than this scroll.
const MOST_ROWS: f32 = 3.5;

/// The height of the list, for the dialog to leave room.
pub fn height(layers: &[TileLayer]) -> f32 {
    CONTROL_HEIGHT * (layers.len() as f32).min(MOST_ROWS)
}

/// Lists the layers as Tiled does, the uppermost first. Returns whether a tick has changed.
pub fn show(ui: &mut Ui, layers: &[TileLayer], ticks: &mut [bool]) -> bool {
    let mut has_changed = false;
    widgets::heading(ui, "Layers to take in", |_| {});
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let list = ScrollArea::vertical().id_salt("layers").auto_shrink(false);
        list.max_height(height(layers))
            .min_scrolled_height(height(layers))
            .show(ui, |ui| {
                for (index, layer) in layers.iter().enumerate().rev() {
                    let name = if layer.name.trim().is_empty() {
                        format!("Layer {}", index + 1)
                    } else {
                        layer.name.clone()
                    };
                    ui.horizontal(|ui| {
                        has_changed |= tick_box(ui, &mut ticks[index], &name).changed();
                        beside(ui, &remark(layer));
                    });
                }
            });
    });
    has_changed
}

fn remark(layer: &TileLayer) -> String {
    let mut remark = count(layer.hexes, "hex");
    if layer.is_hidden {
        remark += " · hidden in Tiled";
    }
    if let Some(doubt) = layer.doubt {
        remark += &format!(" · best left out: {doubt}");
    }
    remark
}
