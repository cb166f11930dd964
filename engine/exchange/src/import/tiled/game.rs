//! A Tiled map as a new game, or as the map of a game that there is.

use super::{Tile, TiledMap};
use indexmap::IndexSet;
use sandtable_format::document::{Grid, Path, Value};
use sandtable_format::edit::{
    ChartPart, Edit, EditError, History, Outcome, ReadyMade, Target, new_game,
};
use sandtable_format::file::Source;
use sandtable_format::hex::{Orientation, Shifted};
use sandtable_format::model::{Game, Kind, NO_HEX, Reading, TerrainId, TerrainLook, paths};
use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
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
        let propose = |tile: &Tile| match game.and_then(|game| self.known_terrain(tile, game)) {
            Some(id) => Becomes::Known(id.clone()),
            None => Becomes::Named(tile.name.clone()),
        };
        self.tiles.iter().map(propose).collect()
    }

    fn known_terrain<'a>(&self, tile: &Tile, game: &'a Game) -> Option<&'a TerrainId> {
        let name = tile.name.to_lowercase();
        let has_its_name = |id: &&TerrainId| {
            id.as_str().to_lowercase() == name
                || game.name_of(Kind::Terrain, id).to_lowercase() == name
        };
        if let Some(id) = game.terrain.keys().find(has_its_name) {
            return Some(id);
        }
        let tiles_alike = self.tiles.iter().filter(|it| it.look == tile.look).count();
        if tile.look == TerrainLook::Flat || tiles_alike != 1 {
            return None;
        }
        let terrains = game.terrain.iter();
        let alike: Vec<_> = terrains
            .filter(|(id, it)| it.look_as(id) == Some(tile.look))
            .collect();
        match alike[..] {
            [(only, _)] => Some(only),
            _ => None,
        }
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
        let mut words = HashMap::new();
        for (pile, _) in self.cells.piles_in_use() {
            let symbol_of = |tile: usize| symbols.get(tile)?.as_deref();
            let in_pile: IndexSet<_> = self.cells.tiles_of(pile).filter_map(symbol_of).collect();
            if !in_pile.is_empty() {
                words.insert(pile, Vec::from_iter(in_pile).join("+"));
            }
        }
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
        let grid = Grid::from_fn(self.columns(), self.rows(), word_at);
        let hexes = match self.layout.orientation {
            Orientation::Flat => "flat",
            Orientation::Pointy => "pointy",
        };
        let shifted = match self.layout.shifted {
            Shifted::Even => "even",
            Shifted::Odd => "odd",
        };
        let map = paths::map();
        edit.set(&map.key("hexes"), hexes)?;
        edit.set(&map.key("shifted"), shifted)?;
        edit.set(&map.key("columns"), self.columns())?;
        edit.set(&map.key("rows"), self.rows())?;
        edit.set(&map.key("terrain"), Value::Grid(Arc::new(grid)))?;
        edit.fit_grids()
    }

    /// Adds the terrains that are new, and returns each tile's sign in the grid.
    fn symbols(&self, edit: &mut Edit, fates: &[Becomes]) -> Outcome<Vec<Option<String>>> {
        let mut named = HashMap::new();
        let mut ready_made = HashMap::new();
        let mut symbols = Vec::new();
        for (tile, fate) in self.tiles.iter().zip(fates) {
            let terrain = match fate {
                Becomes::Nothing => {
                    symbols.push(None);
                    continue;
                }
                Becomes::Known(id) => &paths::terrain(id),
                Becomes::ReadyMade(kind) => match ready_made.entry(&kind.name) {
                    Occupied(added) => added.into_mut(),
                    Vacant(new) => new.insert(edit.add_ready_made(kind)?),
                },
                Becomes::Named(name) => match named.entry(name.trim().to_lowercase()) {
                    Occupied(added) => added.into_mut(),
                    Vacant(new) => new.insert(add_terrain(edit, tile, name)?),
                },
            };
            symbols.push(Some(symbol_of(edit, terrain)?));
        }
        Ok(symbols)
    }
}

/// Adds a terrain in a tile's colour, and returns its path.
fn add_terrain(edit: &mut Edit, tile: &Tile, name: &str) -> Outcome<Path> {
    let terrain = edit.add_to_chart(ChartPart::Terrain, name)?;
    let color = tile.color.map(|color| color.to_string().into());
    edit.set(&terrain.key("look"), tile.look_as(name).word())?;
    edit.write(&terrain.key("color"), color)?;
    Ok(terrain)
}

fn symbol_of(edit: &Edit, terrain: &Path) -> Outcome<String> {
    match edit.get(&terrain.key("symbol")).and_then(Value::as_text) {
        Some(symbol) => Ok(symbol.into()),
        None => Err(EditError::Refused(format!(
            "The printed game has no symbol for “{}”.",
            terrain.last()
        ))),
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
