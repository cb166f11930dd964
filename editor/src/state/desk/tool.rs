//! The tool in hand, as the panels know it. What it does is its kit, in `tools`.

use crate::icons::{self, Icon};
use egui::Key;

/// A tool of the map, with its key and its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tool {
    pub name: &'static str,
    pub key: Key,
    pub icon: Icon,
    pub family: Family,
}

/// What a tool has in common with others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// It selects hexes.
    Marquee,
    /// It paints the terrain in hand, and stays in hand when another is chosen.
    Terrain,
    /// It paints the terrain or the level, whichever was chosen last.
    Shape,
    Other,
}

/// The constants are the tools that panels take up or ask after. Any other needs a name only in
/// its own file.
impl Tool {
    pub const SELECT: Self = Self::new("Select", Key::V, icons::SELECT, Family::Other);
    pub const RECTANGLE: Self = Self::new(
        "Select a rectangle",
        Key::M,
        icons::RECTANGLE,
        Family::Marquee,
    );
    pub const LASSO: Self = Self::new("Lasso", Key::L, icons::LASSO, Family::Marquee);
    pub const WAND: Self = Self::new("Select by terrain", Key::W, icons::WAND, Family::Marquee);
    pub const BRUSH: Self = Self::new("Brush", Key::B, icons::BRUSH, Family::Terrain);
    pub const LINE: Self = Self::new("Line", Key::N, icons::LINE, Family::Shape);
    pub const RING: Self = Self::new("Ring", Key::O, icons::RING, Family::Shape);
    pub const FILL: Self = Self::new("Fill", Key::G, icons::FILL, Family::Terrain);
    pub const PICK: Self = Self::new("Pick", Key::I, icons::PICK, Family::Other);
    pub const HEXSIDE: Self = Self::new("Hexside", Key::S, icons::HEXSIDE, Family::Other);
    pub const ROAD: Self = Self::new("Road", Key::R, icons::ROAD, Family::Other);
    pub const LEVEL: Self = Self::new("Elevation", Key::H, icons::LEVEL, Family::Other);
    pub const ERASE: Self = Self::new("Erase", Key::E, icons::ERASE, Family::Other);
    pub const NAME: Self = Self::new("Place name", Key::T, icons::NAME, Family::Other);
    pub const ZONE: Self = Self::new("Zone", Key::Z, icons::ZONE, Family::Other);
    pub const BOX: Self = Self::new("Track box", Key::X, icons::TRACK, Family::Other);

    /// Describes a tool.
    pub const fn new(name: &'static str, key: Key, icon: Icon, family: Family) -> Self {
        Self {
            name,
            key,
            icon,
            family,
        }
    }

    /// Whether it is the rectangle, the lasso or their like.
    pub fn selects_hexes(self) -> bool {
        self.family == Family::Marquee
    }

    /// Whether it draws a line or a ring, of terrain or of elevation.
    pub fn is_shape(self) -> bool {
        self.family == Family::Shape
    }

    /// Whether it can paint the terrain in hand.
    pub fn paints_terrain(self) -> bool {
        matches!(self.family, Family::Terrain | Family::Shape)
    }
}
