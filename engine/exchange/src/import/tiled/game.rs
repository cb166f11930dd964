//! A Tiled map as a new game, or as the map of a game that there is.

use super::{Tile, TiledMap};
use indexmap::IndexSet;
use sandtable_format::document::{Grid, Value};
use sandtable_format::edit::{
    ChartPart, Edit, EditError, History, Outcome, ReadyMade, Target, new_game,
};
use sandtable_format::file::Source;
use sandtable_format::hex::{Orientation, Shifted};
use sandtable_format::model::{Game, Kind, NO_HEX, Reading, TerrainId, TerrainLook, paths};
use std::collections::HashMap;
use std::sync::Arc;

/// What is made of a tile.
#[derive(Clone, Debug, PartialEq)]
pub enum Becomes {
    /// A new terrain in the tile's colour. Tiles that are given one name become one terrain.
    Named(String),
    /// A terrain that the game has.
    Known(TerrainId),
    ReadyMade(&'static ReadyMade),
    Nothing,
}

impl TiledMap {
    /// Each tile becomes the game's terrain of its name, or else the one of its look if neither has a
    /// rival, or else a new one.
    pub fn proposal(&self, game: Option<&Game>) -> Vec<Becomes> {
        let known = |tile: &Tile| {
            let game = game?;
            let name = tile.name.to_lowercase();
            let is_meant = |id: &&TerrainId| {
                id.as_str().to_lowercase() == name
                    || game.name_of(Kind::Terrain, id).to_lowercase() == name
            };
            let alike = game
                .terrain
                .iter()
                .filter(|(id, it)| it.look_as(id) == Some(tile.look));
            let is_telling = tile.look != TerrainLook::Flat
                && self.tiles.iter().filter(|it| it.look == tile.look).count() == 1;
            let alike = Some(Vec::from_iter(alike))
                .filter(|alike| is_telling && alike.len() == 1)
                .map(|alike| alike[0].0);
            game.terrain.keys().find(is_meant).or(alike).cloned()
        };
        let propose = |tile: &Tile| {
            known(tile).map_or_else(|| Becomes::Named(tile.name.clone()), Becomes::Known)
        };
        self.tiles.iter().map(propose).collect()
    }

    /// A new game that has this map, and no terrain but that of its tiles.
    pub fn as_game(&self, fates: &[Becomes]) -> Result<Source, Box<dyn std::error::Error>> {
        let blank = new_game(&self.title, 1, 1, self.layout.orientation)?;
        let mut document = blank.document().clone();
        document.put(ChartPart::Terrain.path().keys(), Value::empty_table());
        let bare = Reading::of(document.clone());
        let mut history = History::new(document);
        history.edit("Import", None, Target::Printed, &bare, |edit| {
            self.replace_map(edit, fates)
        })?;
        // Written in two steps, so that no new terrain is taken for an old one that was renamed.
        let bare = Source::parse(&blank.render(&bare.document)?)?;
        Ok(Source::parse(&bare.render(history.document())?)?)
    }

    /// Gives a game this size, layout and terrain. `fates` has one for each tile.
    pub fn replace_map(&self, edit: &mut Edit, fates: &[Becomes]) -> Outcome {
        let symbols = self.symbols(edit, fates)?;
        let word = |(pile, _)| {
            let symbols: IndexSet<_> = self
                .cells
                .tiles_of(pile)
                .filter_map(|tile| symbols.get(tile)?.as_deref())
                .collect();
            (!symbols.is_empty()).then(|| (pile, Vec::from_iter(symbols).join("+")))
        };
        let words: HashMap<_, _> = self.cells.stacks().filter_map(word).collect();
        if words.is_empty() {
            return Err(EditError::Refused(
                "Every tile is left out, so the map would have no hexes.".into(),
            ));
        }
        let word_at = |hex| {
            words
                .get(&self.cells.pile_at(hex))
                .map_or(NO_HEX, String::as_str)
        };
        let entries = [
            (
                "hexes",
                if self.layout.orientation == Orientation::Flat {
                    "flat"
                } else {
                    "pointy"
                }
                .into(),
            ),
            (
                "shifted",
                if self.layout.shifted == Shifted::Even {
                    "even"
                } else {
                    "odd"
                }
                .into(),
            ),
            ("columns", self.columns().into()),
            ("rows", self.rows().into()),
            (
                "terrain",
                Value::Grid(Arc::new(Grid::from_fn(
                    self.columns(),
                    self.rows(),
                    word_at,
                ))),
            ),
        ];
        entries
            .into_iter()
            .try_for_each(|(key, value)| edit.set(&paths::map().key(key), value))?;
        edit.fit_grids()
    }

    /// Adds the terrains that are new, and returns each tile's sign in the grid.
    fn symbols(&self, edit: &mut Edit, fates: &[Becomes]) -> Outcome<Vec<Option<String>>> {
        let mut added = HashMap::new();
        let mut symbols = Vec::new();
        for (tile, fate) in self.tiles.iter().zip(fates) {
            let key = match fate {
                Becomes::Named(name) => Some((false, name.trim().to_lowercase())),
                Becomes::ReadyMade(kind) => Some((true, kind.name.clone())),
                Becomes::Known(_) | Becomes::Nothing => None,
            };
            let row = match (fate, key.as_ref().and_then(|key| added.get(key)).cloned()) {
                (Becomes::Nothing, _) => {
                    symbols.push(None);
                    continue;
                }
                (Becomes::Known(id), _) => paths::terrain(id),
                (_, Some(row)) => row,
                (Becomes::ReadyMade(kind), None) => edit.add_ready_made(kind)?,
                (Becomes::Named(name), None) => {
                    let row = edit.add_to_chart(ChartPart::Terrain, name)?;
                    edit.set(&row.key("look"), tile.look_as(name).word())?;
                    edit.write(
                        &row.key("color"),
                        tile.color.map(|color| color.to_string().into()),
                    )?;
                    row
                }
            };
            let lacking = || {
                EditError::Refused(format!(
                    "The printed game has no symbol for “{}”.",
                    row.last()
                ))
            };
            symbols.push(Some(
                edit.get(&row.key("symbol"))
                    .and_then(Value::as_text)
                    .ok_or_else(lacking)?
                    .into(),
            ));
            added.extend(key.map(|key| (key, row)));
        }
        Ok(symbols)
    }
}

impl Tile {
    /// A name that the designer gives it says more than its own.
    pub fn look_as(&self, name: &str) -> TerrainLook {
        match TerrainLook::suggested_by(name) {
            Some(look) if name != self.name => look,
            _ => self.look,
        }
    }
}
