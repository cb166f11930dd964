//! Finding a hex or a box on the sheet, by a point or by typed words.

use super::Project;
use kurbo::Point;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Kind, SheetPlace};

impl Project {
    /// The middle of a hex or box on the sheet.
    pub fn point_of(&self, place: &SheetPlace) -> Option<Point> {
        match place {
            SheetPlace::Hex(hex) => Some(self.ground().layout.centre(*hex)),
            SheetPlace::Box(id) => Some(self.sheet.boxes.get(id)?.rect.center()),
        }
    }

    /// The hex or box at a point of the sheet.
    pub fn place_at(&self, point: Point) -> Option<SheetPlace> {
        if let Some((id, _)) = self.sheet.box_at(point) {
            return Some(SheetPlace::Box(id.clone()));
        }
        let hex = self.ground().layout.hex_at(point);
        if self.ground().contains(hex) {
            Some(SheetPlace::Hex(hex))
        } else {
            None
        }
    }

    /// The hex with this label, or else the one with the shortest place name that has these words.
    pub fn hex_called(&self, typed: &str) -> Option<Hex> {
        if let Some(hex) = self.ground().hex(&typed.to_uppercase()) {
            return Some(hex);
        }
        if typed.is_empty() {
            return None;
        }
        let sought = typed.to_lowercase();
        let place_names = &self.game().map.as_ref()?.labels;
        let (label, _) = place_names
            .iter()
            .filter(|(_, name)| name.text().to_lowercase().contains(&sought))
            .min_by_key(|(_, name)| name.text().len())?;
        self.ground().hex(label.as_str())
    }

    /// A box by its whole name or its id, or else a hex.
    pub fn place_called(&self, typed: &str) -> Option<SheetPlace> {
        let sought = typed.to_lowercase();
        for id in self.sheet.boxes.keys() {
            let name = self.game().name_of(Kind::Box, id);
            if id.as_str() == sought || name.to_lowercase() == sought {
                return Some(SheetPlace::Box(id.clone()));
            }
        }
        self.hex_called(typed).map(SheetPlace::Hex)
    }
}
