//! Edits of the map: terrain, hexsides, roads, zones and names.

use super::{Edit, Outcome};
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
                ids.extend(Some(terrain.as_str()).filter(|&id| id != plain));
            }
            self.apply(
                &path,
                Verb::To(if ids.is_empty() {
                    plain.into()
                } else {
                    ids.join("+").into()
                }),
            )?;
        }
        Ok(())
    }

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
        let plain = self
            .seen
            .game
            .terrain
            .values()
            .find_map(|terrain| terrain.symbol.as_deref())
            .unwrap_or(".");
        for (path, filler) in [
            (paths::terrain_grid(), plain),
            (paths::elevation_grid(), "0"),
        ] {
            let old = self.get(&path).and_then(Value::as_grid).cloned();
            if old.is_some() || path == paths::terrain_grid() {
                let old = old.unwrap_or_default();
                self.set(
                    &path,
                    Value::Grid(Arc::new(Grid::from_fn(columns, rows, |hex| {
                        old.word(hex).unwrap_or(filler)
                    }))),
                )?;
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
        if self
            .seen
            .game
            .hexsides
            .get(kind)
            .is_some_and(|kind| kind.one_way)
        {
            self.set_member(&list, format!("{to}/{from}").into(), false)?;
        }
        self.set_member(&list, format!("{from}/{to}").into(), true)
    }

    pub fn erase_hexside(&mut self, side: Hexside) -> Outcome {
        let numbering = self.applier.frame.numbering;
        let lies_there = |pair: &str| {
            parse_hexside(numbering, pair).is_some_and(|(a, b)| Hexside::between(a, b) == side)
        };
        for list in self.keys_of(&paths::map().key("hexsides")) {
            for pair in self
                .texts(&list)
                .into_iter()
                .filter(|pair| lies_there(pair))
            {
                self.set_member(&list, pair.into(), false)?;
            }
        }
        Ok(())
    }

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
        self.keys_of(&paths::map().key("roads"))
            .iter()
            .try_for_each(|list| self.cut(list, a.as_str(), b.as_str()))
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
            return Err(super::EditError::Refused(
                "What is being edited has no place name in that hex.".into(),
            ));
        }
        self.write(&path.key(key), value)?;
        let only_text = self
            .get(&path)
            .and_then(Value::as_table)
            .filter(|name| name.len() == 1);
        only_text
            .and_then(|name| name.get("text"))
            .cloned()
            .map_or(Ok(()), |text| self.set(&path, text))
    }

    /// Puts the middle of a place name at a point of the sheet or, with none, back where it goes by itself.
    pub fn move_place_name(&mut self, hex: Hex, to: Option<kurbo::Point>) -> Outcome {
        let centre = self.applier.frame.layout.centre(hex);
        let tidy = |length: f64| {
            Value::number(((length / HEX_WIDTH).clamp(-2000.0, 2000.0) * 100.0).round() / 100.0)
        };
        self.letter_place(
            hex,
            "offset",
            to.map(|to| Value::list([tidy(to.x - centre.x), tidy(to.y - centre.y)])),
        )
    }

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
        self.get(list)
            .map_or(&[][..], Value::members)
            .iter()
            .filter_map(Value::as_text)
            .map(String::from)
            .collect()
    }

    fn chains(&self, list: &Path) -> impl Iterator<Item = Vec<&str>> {
        let members = self.get(list).and_then(Value::as_list).unwrap_or_default();
        members.iter().map(|chain| {
            chain
                .as_text()
                .unwrap_or_default()
                .split_whitespace()
                .collect()
        })
    }

    /// Joins two words in a list of chains, lengthening a chain that ends at `from`.
    pub(super) fn join(&mut self, list: &Path, from: &str, to: &str) -> Outcome {
        if from == to
            || self.chains(list).any(|chain| {
                chain
                    .windows(2)
                    .any(|pair| pair == [from, to] || pair == [to, from])
            })
        {
            return Ok(());
        }
        let ending_there = self
            .chains(list)
            .enumerate()
            .filter(|(_, chain)| chain.last() == Some(&from))
            .last();
        match ending_there.map(|(index, chain)| (index, chain.join(" "))) {
            Some((index, chain)) => self.set(&list.member(index), format!("{chain} {to}")),
            None => self.set_member(list, format!("{from} {to}").into(), true),
        }
    }

    /// Cuts every chain where it joins two words.
    pub(super) fn cut(&mut self, list: &Path, a: &str, b: &str) -> Outcome {
        let Some(members) = self.get(list).and_then(Value::as_list) else {
            return Ok(());
        };
        let pieces = members
            .iter()
            .zip(self.chains(list))
            .flat_map(|(member, chain)| {
                let pieces: Vec<_> = chain
                    .chunk_by(|&x, &y| (x, y) != (a, b) && (x, y) != (b, a))
                    .collect();
                match pieces.len() {
                    0 | 1 => vec![member.clone()],
                    _ => pieces
                        .iter()
                        .filter(|piece| piece.len() > 1)
                        .map(|piece| piece.join(" ").into())
                        .collect(),
                }
            });
        self.set(list, Value::list(pieces.collect::<Vec<Value>>()))
    }
}
