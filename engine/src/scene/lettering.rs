//! Hex numbers and place names.

use super::{Detail, Drawing, Face, Scenery, ink};
use crate::hex::Hex;
use crate::model::TerrainLook;
use kurbo::Rect;

impl Scenery {
    /// A number is left out where `is_covered`.
    pub fn draw_numbers(&self, drawing: &mut Drawing, rect: Rect, is_covered: impl Fn(Hex) -> bool) {
        let ground = self.ground();
        for hex in self.places_in(rect.inflate(1.0, 1.0)).filter(|&hex| ground.contains(hex) && !is_covered(hex)) {
            let is_busy = self.looks(hex).any(|look| matches!(look, TerrainLook::Woods | TerrainLook::Village));
            let ink = if is_busy { ink::INK } else { ink::SOFT_INK.mixed(self.color(hex), 0.1) };
            drawing
                .text(ground.numbering.label(hex), ground.layout.centre(hex) - (0.0, 0.66), Face::Sans, 0.25, ink)
                .halo = is_busy.then(|| self.color(hex));
        }
    }

    pub fn draw_names(&self, drawing: &mut Drawing, rect: Rect, detail: Detail) {
        let ground = self.ground();
        let names = self
            .reading
            .game
            .map
            .iter()
            .flat_map(|map| &map.labels)
            .filter_map(|(label, name)| Some((ground.hex(label.as_str())?, name)));
        for (hex, name) in names.filter(|&(hex, _)| rect.inflate(6.0, 2.0).contains(ground.layout.centre(hex))) {
            let is = |look| self.looks(hex).any(|other| other == look);
            let is_village = is(TerrainLook::Village);
            if detail >= Detail::Plain || (is_village && detail == Detail::Far) {
                let (drop, size) = if is_village { (1.15, 0.74) } else { (0.0, 0.64) };
                let color = if is(TerrainLook::Water) || is(TerrainLook::Marsh) {
                    ink::BANK.mixed(ink::INK, 0.45)
                } else {
                    ink::INK
                };
                let text = drawing.text(name, ground.layout.centre(hex) + (0.0, drop), Face::SerifItalic, size, color);
                (text.halo, text.least_pixels) = (Some(self.color(hex).mixed(ink::PALE, 0.45)), 12.5);
            }
        }
    }
}
