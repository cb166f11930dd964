//! A piece of the map that is copied, turned and laid down again, in this game or another.

use super::{ChartPart, Edit, EditError, Outcome, Parts};
use crate::document::{Key, Table, Value, Verb};
use crate::hex::{Hex, Hexside, Layout, Offset, Orientation, Turn};
use crate::model::{
    Fate, Ground, Kind, Reading, name_or_id, parse_chain, paths, rewrite_references,
};
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// Hexes, with every hexside and road that touches one of them.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Patch {
    /// Its key tells a patch from other text on the clipboard.
    #[serde(rename = "sandtable_hexes")]
    cells: Vec<Cell>,
    hexsides: Vec<Link>,
    roads: Vec<Link>,
    /// The chart's entries for what it shows, by part and id, for a game that lacks them.
    legend: IndexMap<String, Table>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Cell {
    at: Offset,
    terrain: Vec<Key>,
    level: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<Value>,
}

/// A kind, and two neighbours in their order.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Link(Key, [Offset; 2]);

fn touching(layout: Layout, hexes: &IndexSet<Hex>) -> IndexSet<Hexside> {
    hexes
        .iter()
        .flat_map(|&hex| {
            layout
                .neighbours(hex)
                .map(|other| Hexside::between(hex, other))
        })
        .collect()
}

/// The commonest level of the hexes that border these.
fn level_around(ground: &Ground, hexes: &IndexSet<Hex>) -> i32 {
    let mut counts = IndexMap::<i32, usize>::new();
    let border = hexes
        .iter()
        .flat_map(|&hex| ground.neighbours(hex))
        .filter(|hex| !hexes.contains(hex));
    for hex in border {
        *counts.entry(ground.level(hex)).or_default() += 1;
    }
    counts
        .into_iter()
        .max_by_key(|&(level, count)| (count, -level))
        .map_or(0, |(level, _)| level)
}

impl Patch {
    /// Returns the hex that it is measured from too: the one nearest to its middle.
    pub fn copy(
        Reading {
            document,
            game,
            ground,
            ..
        }: &Reading,
        hexes: &[Hex],
    ) -> Option<(Self, Hex)> {
        let layout = ground.layout;
        let mut legend = IndexMap::<String, Table>::new();
        let hexes: IndexSet<_> = hexes
            .iter()
            .copied()
            .filter(|&hex| ground.contains(hex))
            .collect();
        let sum = hexes.iter().fold(kurbo::Vec2::ZERO, |sum, &hex| {
            sum + layout.centre(hex).to_vec2()
        });
        let middle = layout.hex_at((sum / hexes.first().map(|_| hexes.len())? as f64).to_point());
        let mut noted = |part: ChartPart, id: &str| {
            let entries = legend.entry(part.path().to_string()).or_default();
            if !entries.contains_key(id) {
                entries.extend(
                    document
                        .get(&part.path().key(id))
                        .map(|entry| (id.into(), entry.clone())),
                );
            }
            Key::from(id)
        };
        let link = |kind, ends: [Hex; 2]| Link(kind, ends.map(|hex| layout.offset(middle, hex)));
        let mut cell = |&hex: &Hex| {
            let terrain = ground
                .terrain(hex)
                .iter()
                .filter_map(|&index| game.terrain.get_index(index));
            Cell {
                at: layout.offset(middle, hex),
                terrain: terrain
                    .map(|(id, _)| noted(ChartPart::Terrain, id.as_str()))
                    .collect(),
                level: ground.level(hex),
                name: document
                    .get(&paths::place_name(&ground.label(hex)))
                    .cloned(),
            }
        };
        let cells = hexes.iter().map(&mut cell).collect();
        let mut hexsides = Vec::new();
        let mut roads = Vec::new();
        for side in touching(layout, &hexes) {
            for &(kind, from) in ground.hexside(side) {
                let Some((id, _)) = game.hexsides.get_index(kind) else {
                    continue;
                };
                let [a, b] = side.hexes();
                hexsides.push(link(
                    noted(ChartPart::Hexsides, id.as_str()),
                    if from == a { [a, b] } else { [b, a] },
                ));
            }
        }
        // In the order of their chains, so that they are laid as chains again.
        for (id, chains) in game
            .map
            .iter()
            .flat_map(|map| map.roads.iter())
            .filter(|(id, _)| game.roads.contains_key(*id))
        {
            for (a, b) in chains
                .iter()
                .flat_map(|chain| parse_chain(ground.numbering, chain))
            {
                if layout.distance(a, b) == 1 && (hexes.contains(&a) || hexes.contains(&b)) {
                    roads.push(link(noted(ChartPart::Roads, id.as_str()), [a, b]));
                }
            }
        }
        Some((
            Self {
                cells,
                hexsides,
                roads,
                legend,
            },
            middle,
        ))
    }

    pub fn turn(&mut self, turn: Turn, orientation: Orientation) {
        for offset in self.offsets() {
            *offset = offset.turned(turn, orientation);
        }
    }

    fn offsets(&mut self) -> impl Iterator<Item = &mut Offset> {
        let ends = self
            .hexsides
            .iter_mut()
            .chain(&mut self.roads)
            .flat_map(|link| &mut link.1);
        self.cells.iter_mut().map(|cell| &mut cell.at).chain(ends)
    }

    /// The places that it covers when it is laid at a hex, on the map or off it.
    pub fn hexes(&self, layout: Layout, at: Hex) -> impl Iterator<Item = Hex> {
        self.cells.iter().map(move |cell| layout.step(at, cell.at))
    }

    /// For the clipboard.
    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn from_text(text: &str) -> Option<Self> {
        let mut patch: Self = serde_json::from_str(text).ok()?;
        let is_sound =
            !patch.cells.is_empty() && patch.offsets().all(|offset| offset.is_within_reach());
        if is_sound { Some(patch) } else { None }
    }
}

impl Edit<'_> {
    /// Leaves hexes plain and as high as the ground around them, with no name, and no hexside or road that touches them.
    pub fn clear_hexes(&mut self, hexes: &[Hex], parts: Parts) -> Outcome {
        let reading = self.reading();
        let hexes: IndexSet<_> = hexes
            .iter()
            .copied()
            .filter(|&hex| reading.ground.contains(hex))
            .collect();
        self.erase_lines(
            &reading.ground,
            touching(reading.ground.layout, &hexes),
            parts,
        )?;
        let level = level_around(&reading.ground, &hexes);
        let hexes = Vec::from_iter(hexes);
        if let Some(plain) = reading.game.terrain.keys().next()
            && parts.terrain
        {
            self.paint(&hexes, plain)?;
        }
        if parts.elevation {
            self.set_level(&hexes, level)?;
        }
        if parts.names {
            for &hex in &hexes {
                self.put_name(hex, None)?;
            }
        }
        Ok(())
    }

    /// Has the set-ups, arrivals, objectives and zones that name one hex of each pair name the other.
    /// The target must be the printed game.
    pub fn move_mentions(&mut self, moves: impl IntoIterator<Item = (Hex, Hex)>) -> Outcome {
        if self.recording.is_some() {
            return Err(EditError::Refused(
                "Counters, zones and objectives go along only in the printed game.".into(),
            ));
        }
        let ground = self.reading().ground;
        let moves: HashMap<_, _> = moves
            .into_iter()
            .filter(|&(_, to)| ground.contains(to))
            .collect();
        self.document = rewrite_references(&self.document, |it| {
            let is_placed = !it.quoted
                && matches!(
                    it.path.words()[..],
                    ["scenarios", ..] | ["map", "zones", ..]
                );
            let hex = if is_placed && it.kind.targets().contains(&Kind::Hex) {
                ground.hex(it.name)
            } else {
                None
            };
            hex.and_then(|hex| moves.get(&hex))
                .map_or(Fate::Keep, |&to| {
                    Fate::Rename(ground.numbering.label(to).into())
                })
        });
        Ok(())
    }

    fn erase_lines(
        &mut self,
        ground: &Ground,
        sides: impl IntoIterator<Item = Hexside>,
        parts: Parts,
    ) -> Outcome {
        for side in sides {
            if parts.hexsides && !ground.hexside(side).is_empty() {
                self.erase_hexside(side)?;
            }
            if parts.roads && !ground.roads(side).is_empty() {
                self.erase_road(side)?;
            }
        }
        Ok(())
    }

    fn put_name(&mut self, hex: Hex, name: Option<Value>) -> Outcome {
        let path = paths::place_name(&self.label(hex));
        if name.is_none() && self.get(&path).is_none() {
            Ok(())
        } else {
            self.write(&path, name)
        }
    }

    /// Lays a patch over what is there. Roads and hexsides that only lead up to it stay, and so join it.
    pub fn lay_patch(&mut self, patch: &Patch, at: Hex, parts: Parts) -> Outcome {
        let ground = self.reading().ground;
        let layout = ground.layout;
        let covered: IndexSet<_> = patch
            .hexes(layout, at)
            .filter(|&hex| ground.contains(hex))
            .collect();
        let inner = touching(layout, &covered)
            .into_iter()
            .filter(|side| side.hexes().iter().all(|hex| covered.contains(hex)));
        self.erase_lines(&ground, inner, parts)?;
        let terrains = if parts.terrain {
            self.adopt(patch, ChartPart::Terrain)?
        } else {
            IndexMap::new()
        };
        for (cell, hex) in patch
            .cells
            .iter()
            .zip(patch.hexes(layout, at))
            .filter(|(_, hex)| covered.contains(hex))
        {
            let ids: Vec<_> = cell
                .terrain
                .iter()
                .filter_map(|id| terrains.get(id))
                .map(String::as_str)
                .collect();
            if !ids.is_empty() {
                self.apply(
                    &paths::hex_terrain(&self.label(hex)),
                    Verb::To(ids.join("+").into()),
                )?;
            }
            if parts.elevation {
                self.set_level(&[hex], cell.level)?;
            }
            if parts.names {
                self.put_name(hex, cell.name.clone())?;
            }
        }
        for (part, links, is_wanted) in [
            (ChartPart::Hexsides, &patch.hexsides, parts.hexsides),
            (ChartPart::Roads, &patch.roads, parts.roads),
        ] {
            let kinds = if is_wanted {
                self.adopt(patch, part)?
            } else {
                continue;
            };
            for Link(kind, ends) in links {
                let [from, to] = ends.map(|end| layout.step(at, end));
                if let Some(kind) = kinds.get(kind).map(String::as_str)
                    && layout.distance(from, to) == 1
                {
                    if part == ChartPart::Roads {
                        self.draw_road(&kind.into(), from, to)?;
                    } else {
                        self.draw_hexside(&kind.into(), from, to)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// This game's id for each of a patch's kinds: that of the same id, or else the same name, or else a new entry.
    fn adopt(&mut self, patch: &Patch, part: ChartPart) -> Outcome<IndexMap<Key, String>> {
        let name_of =
            |id: &str, entry: &Value| name_or_id(entry.child("name").and_then(Value::as_text), id);
        let mut ids = IndexMap::new();
        for (id, entry) in patch
            .legend
            .get(&part.path().to_string())
            .into_iter()
            .flatten()
        {
            let name = name_of(id, entry);
            let own = self
                .get(&part.path())
                .and_then(Value::as_table)
                .cloned()
                .unwrap_or_default();
            let namesake = || {
                own.iter()
                    .find(|(id, entry)| name_of(id, entry).to_lowercase() == name.to_lowercase())
            };
            let found = match own.get_key_value(id).or_else(namesake) {
                Some((id, _)) => id.to_string(),
                None => {
                    let symbol = (part == ChartPart::Terrain)
                        .then(|| ("symbol", self.unused_symbol(&name).into()));
                    let rest = entry
                        .as_table()
                        .into_iter()
                        .flatten()
                        .filter(|(key, _)| !matches!(&***key, "name" | "symbol" | "picture"));
                    let entries = symbol
                        .into_iter()
                        .chain(rest.map(|(key, value)| (&**key, value.clone())))
                        .collect();
                    self.add_named(&part.path(), &name, entries)?
                        .last()
                        .to_owned()
                }
            };
            ids.insert(id.clone(), found);
        }
        Ok(ids)
    }
}
