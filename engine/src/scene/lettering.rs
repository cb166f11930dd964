//! Hex numbers and place names.

use super::{Detail, Drawing, Face, Scenery, TerrainStyle, ink};
use crate::hex::{Hex, Hexside};
use crate::model::{Stamp, TerrainLook};
use kurbo::{Rect, Vec2};

/// Whether a number needs a halo to be read over it.
fn is_busy(style: &TerrainStyle) -> bool {
    use Stamp::*;
    style.color().is_dark()
        || style.picture.is_some()
        || matches!(style.stamp, Trees | Firs | Palms | Roofs | Blocks | Runways | Bastions | Vines | FruitTrees)
}

impl Scenery {
    /// A number is left out where `is_covered`.
    pub fn draw_numbers(&self, drawing: &mut Drawing, rect: Rect, is_covered: impl Fn(Hex) -> bool) {
        let ground = self.ground();
        for hex in self.places_in(rect.inflate(1.0, 1.0)).filter(|&hex| ground.contains(hex) && !is_covered(hex)) {
            let (is_busy, under) = (self.styles(hex).any(is_busy), self.color(hex));
            let ink = match (under.is_dark(), is_busy) {
                (true, _) => ink::PALE,
                (_, true) => ink::INK,
                _ => ink::SOFT_INK.mixed(ink::tone(under, 3.0), 0.3),
            };
            let has_road = ground.neighbours(hex).any(|other| !ground.roads(Hexside::between(hex, other)).is_empty());
            drawing
                .text(ground.numbering.label(hex), ground.layout.centre(hex) - (0.0, 0.66), Face::Sans, 0.25, ink)
                .halo = (is_busy || has_road).then_some(under);
        }
    }

    pub fn draw_names(&self, drawing: &mut Drawing, rect: Rect, detail: Detail) {
        let ground = self.ground();
        let names = self.reading.game.map.iter().flat_map(|map| map.labels.values()).filter(|_| detail >= Detail::Far);
        // No name that makes sense reaches further.
        let near = rect.inflate(60.0, 60.0);
        let names = ground.named().iter().zip(names).filter_map(|(hex, name)| Some(((*hex)?, name)));
        for (hex, name) in names.filter(|&(hex, _)| near.contains(ground.layout.centre(hex)) && ground.contains(hex)) {
            let (centre, is_town) = (ground.layout.centre(hex), self.styles(hex).any(TerrainStyle::is_built_up));
            let size = name.size() * if is_town { 0.74 } else { 0.64 };
            let reach = 6.0_f64.max(size * name.text().len() as f64 / 2.0);
            let is_main = is_town || name.size() >= 1.5;
            if !rect.inflate(reach, reach).contains(centre)
                || detail < if is_main { Detail::Far } else { Detail::Plain }
            {
                continue;
            }
            let is_wet = self.styles(hex).any(|style| style.look.is_water() || style.look == TerrainLook::Marsh);
            let color = if is_wet { ink::BANK.mixed(ink::INK, 0.45) } else { ink::INK };
            // A town's name stands clear of its roofs, whichever way it is turned.
            let (angle, drop) = (name.angle().to_radians(), if is_town { 0.8 + size / 2.0 } else { 0.0 });
            let text = drawing.text(
                name.text(),
                centre + Vec2::from_angle(angle).turn_90() * drop,
                Face::SerifItalic,
                size,
                color,
            );
            (text.halo, text.least_pixels) =
                (Some(self.color(hex).mixed(ink::PALE, 0.45)), 12.5 * name.size().min(1.0));
            (text.angle, text.bend) = (angle, name.bend().to_radians());
        }
    }
}
