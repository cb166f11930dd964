//! What the canvas shows, in whichever workspace it is drawn.

use super::map_layer::MapLayer;
use sandtable_format::hex::Hex;

/// The canvas's part of the desk.
#[derive(Debug, Default)]
pub struct CanvasDesk {
    /// The layers that are not shown or hidden as they are at first.
    pub(in crate::state) toggled: Vec<MapLayer>,
    pub hides_minimap: bool,
    /// What the pointer is over, for the status bar.
    pub pointed_at: String,
    /// The hex that has been gone to by name, where the keyboard's cursor is to start.
    pub cursor_start: Option<Hex>,
}

impl CanvasDesk {
    pub(super) fn shows(&self, layer: MapLayer) -> bool {
        layer.is_shown_at_first() != self.toggled.contains(&layer)
    }

    /// Shows a layer that is hidden, or hides one that is shown.
    pub fn toggle(&mut self, layer: MapLayer) {
        if let Some(index) = self.toggled.iter().position(|&other| other == layer) {
            self.toggled.remove(index);
        } else {
            self.toggled.push(layer);
        }
    }
}
