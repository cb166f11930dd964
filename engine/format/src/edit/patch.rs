//! A piece of the map that is copied, turned and laid down again, in this game or another.

use super::{ChartPart, Edit, Outcome, Parts, refuse};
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
    hexsides: Vec<Line>,
    roads: Vec<Line>,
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

/// A hexside or a step of road: its kind, and its two hexes in their order.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Line(Key, [Offset; 2]);

impl Line {
    fn new(kind: &str, ends: [Hex; 2], layout: Layout, middle: Hex) -> Self {
        Self(kind.into(), ends.map(|hex| layout.offset(middle, hex)))
    }
}

fn on_map(ground: &Ground, hexes: impl Iterator<Item = Hex>) -> IndexSet<Hex> {
    hexes.filter(|&hex| ground.contains(hex)).collect()
}

/// The hex at the middle of some, if there are any.
fn middle_of(layout: Layout, hexes: &IndexSet<Hex>) -> Option<Hex> {
    if hexes.is_empty() {
        return None;
    }
    let mut sum = kurbo::Vec2::ZERO;
    for &hex in hexes {
        sum += layout.centre(hex).to_vec2();
    }
    Some(layout.hex_at((sum / hexes.len() as f64).to_point()))
}

/// The sides of some hexes.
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
        .max_by_key(|&(level, count)| (count, std::cmp::Reverse(level)))
        .map_or(0, |(level, _)| level)
}

impl Patch {
    /// Returns the hex that it is measured from too: the one nearest to its middle.
    pub fn copy(reading: &Reading, hexes: &[Hex]) -> Option<(Self, Hex)> {
        let hexes = on_map(&reading.ground, hexes.iter().copied());
        let middle = middle_of(reading.ground.layout, &hexes)?;
        let mut patch = Self {
            cells: Vec::new(),
            hexsides: Vec::new(),
            roads: Vec::new(),
            legend: IndexMap::new(),
        };
        patch.copy_cells(reading, &hexes, middle);
        patch.copy_hexsides(reading, &hexes, middle);
        patch.copy_roads(reading, &hexes, middle);
        Some((patch, middle))
    }

    fn copy_cells(&mut self, reading: &Reading, hexes: &IndexSet<Hex>, middle: Hex) {
        let ground = &reading.ground;
        for &hex in hexes {
            let mut terrain = Vec::new();
            for &index in ground.terrain(hex) {
                if let Some((id, _)) = reading.game.terrain.get_index(index) {
                    self.add_to_legend(reading, ChartPart::Terrain, id.as_str());
                    terrain.push(id.as_str().into());
                }
            }
            let name = reading.document.get(&paths::place_name(&ground.label(hex)));
            self.cells.push(Cell {
                at: ground.layout.offset(middle, hex),
                terrain,
                level: ground.level(hex),
                name: name.cloned(),
            });
        }
    }

    fn copy_hexsides(&mut self, reading: &Reading, hexes: &IndexSet<Hex>, middle: Hex) {
        let layout = reading.ground.layout;
        for side in touching(layout, hexes) {
            let [a, b] = side.hexes();
            for &(kind, from) in reading.ground.hexside(side) {
                let Some((id, _)) = reading.game.hexsides.get_index(kind) else {
                    continue;
                };
                let ends = if from == a { [a, b] } else { [b, a] };
                self.add_to_legend(reading, ChartPart::Hexsides, id.as_str());
                self.hexsides
                    .push(Line::new(id.as_str(), ends, layout, middle));
            }
        }
    }

    /// In the order of their chains, so that they are laid as chains again.
    fn copy_roads(&mut self, reading: &Reading, hexes: &IndexSet<Hex>, middle: Hex) {
        let Ground {
            layout, numbering, ..
        } = *reading.ground;
        for (id, chains) in reading.game.map.iter().flat_map(|map| map.roads.iter()) {
            if !reading.game.roads.contains_key(id) {
                continue;
            }
            for (a, b) in chains.iter().flat_map(|it| parse_chain(numbering, it)) {
                if layout.distance(a, b) == 1 && (hexes.contains(&a) || hexes.contains(&b)) {
                    self.add_to_legend(reading, ChartPart::Roads, id.as_str());
                    self.roads
                        .push(Line::new(id.as_str(), [a, b], layout, middle));
                }
            }
        }
    }

    fn add_to_legend(&mut self, reading: &Reading, part: ChartPart, id: &str) {
        let entries = self.legend.entry(part.path().to_string()).or_default();
        if !entries.contains_key(id)
            && let Some(entry) = reading.document.get(&part.path().key(id))
        {
            entries.insert(id.into(), entry.clone());
        }
    }

    /// Turns or mirrors it about the hex that it is measured from.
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
            .flat_map(|Line(_, ends)| ends);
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

    /// `None` for any text other than a sound patch.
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
        let hexes = on_map(&reading.ground, hexes.iter().copied());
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
            return refuse("Counters, zones and objectives go along only in the printed game.");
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
            if is_placed
                && it.kind.targets().contains(&Kind::Hex)
                && let Some(hex) = ground.hex(it.name)
                && let Some(&to) = moves.get(&hex)
            {
                return Fate::Rename(ground.numbering.label(to).into());
            }
            Fate::Keep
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
        let covered = on_map(&ground, patch.hexes(layout, at));
        let inner = touching(layout, &covered)
            .into_iter()
            .filter(|side| side.hexes().iter().all(|hex| covered.contains(hex)));
        self.erase_lines(&ground, inner, parts)?;
        let terrains = if parts.terrain {
            self.adopt(patch, ChartPart::Terrain)?
        } else {
            IndexMap::new()
        };
        for cell in &patch.cells {
            let hex = layout.step(at, cell.at);
            if covered.contains(&hex) {
                self.lay_cell(cell, hex, &terrains, parts)?;
            }
        }
        if parts.hexsides {
            let kinds = self.adopt(patch, ChartPart::Hexsides)?;
            for (kind, [from, to]) in lines_at(&patch.hexsides, &kinds, layout, at) {
                self.draw_hexside(&kind.into(), from, to)?;
            }
        }
        if parts.roads {
            let kinds = self.adopt(patch, ChartPart::Roads)?;
            for (kind, [from, to]) in lines_at(&patch.roads, &kinds, layout, at) {
                self.draw_road(&kind.into(), from, to)?;
            }
        }
        Ok(())
    }

    fn lay_cell(&mut self, cell: &Cell, hex: Hex, terrains: &OwnIds, parts: Parts) -> Outcome {
        let ids = cell.terrain.iter().filter_map(|id| terrains.get(id));
        let ids: Vec<_> = ids.map(String::as_str).collect();
        if !ids.is_empty() {
            let path = paths::hex_terrain(&self.label(hex));
            self.apply(&path, Verb::To(ids.join("+").into()))?;
        }
        if parts.elevation {
            self.set_level(&[hex], cell.level)?;
        }
        if parts.names {
            self.put_name(hex, cell.name.clone())?;
        }
        Ok(())
    }

    /// This game's id for each of a patch's kinds: that of the same id, or else the same name, or else a new entry.
    fn adopt(&mut self, patch: &Patch, part: ChartPart) -> Outcome<OwnIds> {
        let mut ids = IndexMap::new();
        let legend = patch.legend.get(&part.path().to_string());
        for (id, entry) in legend.into_iter().flatten() {
            let name = name_of_entry(id, entry);
            let own = match self.find_in_chart(part, id, &name) {
                Some(own) => own,
                None => self.copy_into_chart(part, &name, entry)?,
            };
            ids.insert(id.clone(), own);
        }
        Ok(ids)
    }

    fn find_in_chart(&self, part: ChartPart, id: &str, name: &str) -> Option<String> {
        let rows = self.get(&part.path())?.as_table()?;
        if rows.contains_key(id) {
            return Some(id.into());
        }
        let name = name.to_lowercase();
        let (id, _) = rows
            .iter()
            .find(|(id, row)| name_of_entry(id, row).to_lowercase() == name)?;
        Some(id.to_string())
    }

    /// Adds a row of another game's chart, and returns its new id. Its picture is in that game's folder, and is left out.
    fn copy_into_chart(&mut self, part: ChartPart, name: &str, entry: &Value) -> Outcome<String> {
        let mut entries = Vec::new();
        if part == ChartPart::Terrain {
            entries.push(("symbol", self.unused_symbol(name).into()));
        }
        for (key, value) in entry.entries() {
            if !matches!(&**key, "name" | "symbol" | "picture") {
                entries.push((key, value.clone()));
            }
        }
        Ok(self.add_named(&part.path(), name, entries)?.last().into())
    }
}

/// A game's own id for each of a patch's kinds.
type OwnIds = IndexMap<Key, String>;

fn name_of_entry(id: &str, entry: &Value) -> String {
    name_or_id(entry.child("name").and_then(Value::as_text), id)
}

/// The kind and the ends of each line, where its patch is laid at a hex.
fn lines_at<'a>(
    lines: &[Line],
    kinds: &'a OwnIds,
    layout: Layout,
    at: Hex,
) -> Vec<(&'a str, [Hex; 2])> {
    let mut placed = Vec::new();
    for Line(kind, ends) in lines {
        let [from, to] = ends.map(|end| layout.step(at, end));
        if let Some(kind) = kinds.get(kind)
            && layout.distance(from, to) == 1
        {
            placed.push((kind.as_str(), [from, to]));
        }
    }
    placed
}
