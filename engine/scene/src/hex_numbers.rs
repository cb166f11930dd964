//! The number that is printed in each hex.

use super::{Detail, Drawing, Face, PlacedName, Scenery, Shape, TerrainStyle, ink};
use kurbo::Rect;
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::Stamp;

/// How far above its hex's centre the middle of a number usually is.
pub(super) const NUMBER_RISE: f64 = 0.66;
pub(super) const NUMBER_HALF_WIDTH: f64 = 0.42;
pub(super) const NUMBER_HALF_HEIGHT: f64 = 0.09;

/// Whether a number needs a halo to be read over it.
fn is_busy(style: &TerrainStyle) -> bool {
    use Stamp::*;
    style.color().is_dark()
        || style.picture.is_some()
        || matches!(
            style.stamp,
            Trees | Firs | Palms | Roofs | Blocks | Runways | Bastions | Vines | FruitTrees
        )
}

impl Scenery {
    /// A number is left out where `is_covered`. One that a place name would lie on goes to the foot of its hex, or
    /// else to the middle.
    pub fn draw_numbers(
        &self,
        drawing: &mut Drawing,
        rect: Rect,
        is_covered: impl Fn(Hex) -> bool,
    ) {
        let ground = self.ground();
        let names = self.names_near_numbers(rect);
        let first = drawing.shapes.len();
        for hex in self.places_in(rect.inflate(1.0, 1.0)) {
            if ground.contains(hex) && !is_covered(hex) {
                self.draw_number(drawing, hex, &names);
            }
        }
        // Numbers of one style go together, so that an SVG need state it only once.
        drawing.shapes[first..].sort_by_key(|shape| match shape {
            Shape::Text(text) => Some((text.color.0, text.halo.map(|halo| halo.0))),
            _ => None,
        });
    }

    fn draw_number(&self, drawing: &mut Drawing, hex: Hex, names: &[PlacedName]) {
        let ground = self.ground();
        let is_busy = self.styles(hex).any(is_busy);
        let under = self.color(hex);
        let ink = if under.is_dark() {
            ink::PALE
        } else if is_busy {
            ink::INK
        } else {
            ink::SOFT_INK.mixed(ink::tone(under, 3.0), 0.3)
        };
        let has_road = ground
            .neighbours(hex)
            .any(|other| !ground.roads(Hexside::between(hex, other)).is_empty());
        let sites =
            [-NUMBER_RISE, NUMBER_RISE, 0.0].map(|drop| ground.layout.centre(hex) + (0.0, drop));
        let clear = sites
            .into_iter()
            .find(|&site| !names.iter().any(|name| name.covers_number_at(site)));
        let site = clear.unwrap_or(sites[0]);
        let text = drawing.text(ground.numbering.label(hex), site, Face::Sans, 0.25, ink);
        if is_busy || has_road || clear.is_none() {
            text.halo = Some(under);
        }
    }

    /// The names that may move a number that shows in a rectangle.
    pub(super) fn names_near_numbers(&self, rect: Rect) -> Vec<PlacedName<'_>> {
        self.names_in(rect.inflate(2.0, 2.0), Detail::Full)
    }
}
