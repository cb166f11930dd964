//! Edits of the map: terrain, hexsides, roads, zones and names.

use super::{Edit, Outcome, refuse, written_place};
use crate::document::{Grid, Path, Value, Verb};
use crate::hex::{HEX_WIDTH, Hex, Hexside};
use crate::layers::value_at;
use crate::model::{HexLabel, HexsideId, Kind, RoadId, TerrainId, ZoneId, parse_hexside, paths};
use std::sync::Arc;

impl Edit<'_> {
    pub(super) fn label(&self, hex: Hex) -> HexLabel {
        self.applier.frame.label(hex)
    }

    /// Hexes as the file lists them.
    pub fn labels(&self, hexes: &[Hex]) -> Value {
        Value::list(hexes.iter().map(|&hex| Value::from(&self.label(hex))))
    }

    fn on_map(&self, hex: Hex) -> bool {
        self.seen.ground.contains(hex)
    }

    fn keys_of(&self, table: &Path) -> Vec<Path> {
        self.get(table)
            .and_then(Value::as_table)
            .into_iter()
            .flat_map(|entries| entries.keys())
            .map(|key| table.key(key))
            .collect()
    }

    /// Gives hexes a terrain. A place with no hex becomes one.
    pub fn paint(&mut self, hexes: &[Hex], terrain: &TerrainId) -> Outcome {
        for &hex in hexes {
            if self.applier.frame.in_frame(hex) {
                self.apply(
                    &paths::hex_terrain(&self.label(hex)),
                    Verb::To(terrain.into()),
                )?;
            }
        }
        Ok(())
    }

    /// Gives hexes a second terrain, in place of any second that they had, or takes that one out of them.
    pub fn paint_second(&mut self, hexes: &[Hex], terrain: &TerrainId, present: bool) -> Outcome {
        let plain = self
            .seen
            .game
            .terrain
            .keys()
            .next()
            .map_or("", TerrainId::as_str);
        for &hex in hexes.iter().filter(|&&hex| self.seen.ground.contains(hex)) {
            let path = paths::hex_terrain(&self.label(hex));
            let now = value_at(&self.document, &self.applier.frame, &path);
            let mut ids: Vec<_> = now
                .iter()
                .filter_map(Value::as_text)
                .flat_map(|ids| ids.split('+'))
                .collect();
            if ids.contains(&terrain.as_str()) == present {
                continue;
            }
            // Plain ground is the want of any other terrain, so it is never half of a hex.
            ids.retain(|&id| {
                id != terrain.as_str() && id != plain && self.seen.game.terrain.contains_key(id)
            });
            if present {
                ids.truncate(1);
                if terrain.as_str() != plain {
                    ids.push(terrain.as_str());
                }
            }
            if ids.is_empty() {
                ids.push(plain);
            }
            self.apply(&path, Verb::To(ids.join("+").into()))?;
        }
        Ok(())
    }

    /// Gives hexes a level. A flat map gains no grid of levels for a 0.
    pub fn set_level(&mut self, hexes: &[Hex], level: i32) -> Outcome {
        let is_flat = level == 0 && self.get(&paths::elevation_grid()).is_none();
        for &hex in hexes {
            if self.on_map(hex) && !is_flat {
                self.apply(
                    &paths::elevation_grid().key(self.label(hex)),
                    Verb::To(level.into()),
                )?;
            }
        }
        Ok(())
    }

    /// Pads or crops both grids to the map's stated size.
    pub fn fit_grids(&mut self) -> Outcome {
        let columns = self.applier.frame.columns.max(1);
        let rows = self.applier.frame.rows.max(1);
        let plain = self.seen.game.plain_symbol();
        for (path, filler) in [
            (paths::terrain_grid(), plain),
            (paths::elevation_grid(), "0"),
        ] {
            let old = self.get(&path).and_then(Value::as_grid).cloned();
            if old.is_some() || path == paths::terrain_grid() {
                let old = old.unwrap_or_default();
                let grid = Grid::from_fn(columns, rows, |hex| old.word(hex).unwrap_or(filler));
                self.set(&path, Value::Grid(Arc::new(grid)))?;
            }
        }
        Ok(())
    }

    /// Draws a hexside; a one-way kind counts from `from` into `to`.
    pub fn draw_hexside(&mut self, kind: &HexsideId, from: Hex, to: Hex) -> Outcome {
        if !(self.on_map(from) && self.on_map(to)) {
            return Ok(());
        }
        let list = paths::map_hexsides(kind);
        let from = self.label(from);
        let to = self.label(to);
        let spec = self.seen.game.hexsides.get(kind);
        if spec.is_some_and(|spec| spec.one_way) {
            self.take_from_list(&list, format!("{to}/{from}").into())?;
        }
        self.put_in_list(&list, format!("{from}/{to}").into())
    }

    /// Takes out the hexsides of every kind between two hexes.
    pub fn erase_hexside(&mut self, side: Hexside) -> Outcome {
        let numbering = self.applier.frame.numbering;
        let lies_there = |pair: &str| {
            parse_hexside(numbering, pair).is_some_and(|(a, b)| Hexside::between(a, b) == side)
        };
        for list in self.keys_of(&paths::map().key("hexsides")) {
            for pair in self.texts(&list) {
                if lies_there(&pair) {
                    self.take_from_list(&list, pair.into())?;
                }
            }
        }
        Ok(())
    }

    /// Draws one step of a road, unless it would leave the map.
    pub fn draw_road(&mut self, kind: &RoadId, from: Hex, to: Hex) -> Outcome {
        if !(self.on_map(from) && self.on_map(to)) {
            return Ok(());
        }
        self.join(
            &paths::map_roads(kind),
            self.label(from).as_str(),
            self.label(to).as_str(),
        )
    }

    /// Takes out the roads of every kind between two hexes.
    pub fn erase_road(&mut self, side: Hexside) -> Outcome {
        let [a, b] = side.hexes().map(|hex| self.label(hex));
        for list in self.keys_of(&paths::map().key("roads")) {
            self.cut(&list, a.as_str(), b.as_str())?;
        }
        Ok(())
    }

    /// An empty name takes the place name away.
    pub fn name_place(&mut self, hex: Hex, name: &str) -> Outcome {
        let path = paths::place_name(&self.label(hex));
        match self.get(&path) {
            _ if name.trim().is_empty() => self.unset(&path),
            Some(Value::Table(_)) => self.set(&path.key("text"), name.trim()),
            _ => self.set(&path, name.trim()),
        }
    }

    /// Sets a place name's `angle`, `bend`, `size` or `offset`. A name with none of them is written as plain text.
    pub fn letter_place(&mut self, hex: Hex, key: &str, value: Option<Value>) -> Outcome {
        let path = paths::place_name(&self.label(hex));
        if self.get(&path).is_none() {
            return refuse("What is being edited has no place name in that hex.");
        }
        self.write(&path.key(key), value)?;
        if let Some(Value::Table(name)) = self.get(&path)
            && name.len() == 1
            && let Some(text) = name.get("text").cloned()
        {
            self.set(&path, text)?;
        }
        Ok(())
    }

    /// Puts the middle of a place name at a point of the sheet or, with none, back where it goes by itself.
    pub fn move_place_name(&mut self, hex: Hex, to: Option<kurbo::Point>) -> Outcome {
        let centre = self.applier.frame.layout.centre(hex);
        let offset = to.map(|to| {
            kurbo::Vec2::new((to.x - centre.x) / HEX_WIDTH, (to.y - centre.y) / HEX_WIDTH)
        });
        self.letter_place(hex, "offset", offset.map(written_place))
    }

    /// Adds a zone with no hexes.
    pub fn add_zone(&mut self) -> Outcome<ZoneId> {
        let name = self.unused_name(Kind::Zone, "Zone");
        let id: ZoneId = self.unused_id(Kind::Zone, &name);
        self.set(&paths::zone(&id), Value::table([("name", name.into())]))?;
        Ok(id)
    }

    /// Puts hexes in a list of hexes, such as a zone's, or takes them out.
    pub fn set_hexes(&mut self, list: &Path, hexes: &[Hex], present: bool) -> Outcome {
        for &hex in hexes {
            if self.on_map(hex) {
                self.set_member(list, (&self.label(hex)).into(), present)?;
            }
        }
        Ok(())
    }

    fn texts(&self, list: &Path) -> Vec<String> {
        self.document
            .members_at(list)
            .iter()
            .filter_map(Value::as_text)
            .map(String::from)
            .collect()
    }
}
