//! The hex or box that typed words stand for.

use super::Project;
use sandtable_format::hex::Hex;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{BoxId, Kind};

impl Project {
    /// By its label, or a part of its place name.
    pub fn hex_called(&self, typed: &str) -> Option<Hex> {
        let ground = self.ground();
        let sought = typed.to_lowercase();
        let named = self
            .game()
            .map
            .iter()
            .flat_map(|map| map.labels.iter())
            .filter(|_| !sought.is_empty());
        let shortest = named
            .filter(|(_, name)| name.text().to_lowercase().contains(&sought))
            .min_by_key(|(_, name)| name.text().len());
        ground
            .hex(&typed.to_uppercase())
            .or_else(|| ground.hex(shortest?.0.as_str()))
    }

    /// A box by its whole name or its id, or else a hex.
    pub fn place_called(&self, typed: &str) -> Option<SheetPlace> {
        let sought = typed.to_lowercase();
        let is_meant = |id: &&BoxId| {
            id.as_str() == sought || self.game().name_of(Kind::Box, id).to_lowercase() == sought
        };
        let meant = self.sheet.boxes.keys().find(is_meant).cloned();
        meant
            .map(SheetPlace::Box)
            .or_else(|| self.hex_called(typed).map(SheetPlace::Hex))
    }
}
