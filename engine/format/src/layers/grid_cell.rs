//! One hex of the terrain or elevation grid, as a change names it.

use super::Conflict;
use crate::document::{Change, Grid, Path, Value, Verb};
use crate::hex::Hex;
use crate::model::{Ground, NO_HEX};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Which of the map's two grids is meant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GridKind {
    Terrain,
    Elevation,
}

impl GridKind {
    /// The word of a hex that the grid leaves out.
    fn blank(self) -> &'static str {
        match self {
            Self::Terrain => NO_HEX,
            Self::Elevation => "0",
        }
    }

    /// What a change must give as the value of a hex.
    fn wanted(self) -> &'static str {
        match self {
            Self::Terrain => "the id of one of the game's terrains",
            Self::Elevation => "a whole number",
        }
    }

    /// What a word of the grid stands for: terrain ids joined by `+`, or a level.
    pub(super) fn meaning_of(self, document: &Value, word: &str) -> Value {
        if self == Self::Elevation {
            return word.parse().map_or_else(|_| word.into(), Value::Integer);
        }
        let mut ids = Vec::new();
        for symbol in word.split('+') {
            let mut terrains = document.entries_under("terrain");
            let known = terrains.find(|(_, terrain)| symbol_of(terrain) == Some(symbol));
            ids.push(known.map_or(symbol, |(id, _)| id));
        }
        ids.join("+").into()
    }

    /// The grid's word for terrain ids joined by `+`, or for a level.
    fn word_for(self, document: &Value, value: &Value) -> Option<String> {
        match (self, value) {
            (Self::Terrain, Value::Text(ids)) => terrain_word(document, ids),
            (Self::Elevation, Value::Integer(level)) => Some(level.to_string()),
            _ => None,
        }
    }
}

fn symbol_of(terrain: &Value) -> Option<&str> {
    terrain.child("symbol")?.as_text()
}

fn terrain_word(document: &Value, ids: &str) -> Option<String> {
    if ids == NO_HEX {
        return Some(NO_HEX.into());
    }
    let mut symbols = Vec::new();
    for id in ids.split('+') {
        symbols.push(symbol_of(document.child("terrain")?.child(id.trim())?)?);
    }
    let word = symbols.join("+");
    if word.is_empty() || word.contains(char::is_whitespace) {
        return None;
    }
    Some(word)
}

/// `w+t` is the same as `t+w`.
fn is_same_mix(a: &str, b: &str) -> bool {
    BTreeSet::from_iter(a.split('+')) == BTreeSet::from_iter(b.split('+'))
}

/// One hex of a grid.
pub(super) struct GridCell {
    hex: Hex,
    kind: GridKind,
}

impl GridCell {
    /// `None` if the path leads elsewhere.
    pub(super) fn at(path: &Path, frame: &Ground) -> Option<Result<Self, Conflict>> {
        let (kind, label) = match path.words()[..] {
            ["map", "terrain", label] => (GridKind::Terrain, label),
            ["map", "elevation", label] => (GridKind::Elevation, label),
            _ => return None,
        };
        Some(match frame.numbering.hex(label) {
            Some(hex) if frame.in_frame(hex) => Ok(Self { hex, kind }),
            _ => Err(Conflict::Missing(path.clone())),
        })
    }

    /// Its word in the grid at a path.
    fn word<'a>(&self, document: &'a Value, grid: &Path) -> &'a str {
        let grid = document.get(grid).and_then(Value::as_grid);
        grid.and_then(|grid| grid.word(self.hex))
            .unwrap_or(self.kind.blank())
    }

    /// What it stands for in the grid at a path.
    pub(super) fn value(&self, document: &Value, grid: &Path) -> Value {
        self.kind.meaning_of(document, self.word(document, grid))
    }

    pub(super) fn apply(
        &self,
        document: &mut Value,
        change: &Change,
        frame: &Ground,
    ) -> Result<(), Conflict> {
        let grid_path = change.path.parent();
        let word = self.word_after(document, change, self.word(document, &grid_path))?;
        let blank = self.kind.blank();
        if document.get(&grid_path).is_none() {
            let grid = Grid::from_fn(frame.columns, frame.rows, |_| blank);
            document.put(grid_path.keys(), Value::Grid(Arc::new(grid)));
        }
        let Some(Value::Grid(grid)) = document.get_mut(grid_path.keys()) else {
            return Err(Conflict::Missing(change.path.clone()));
        };
        let filler = match self.kind {
            GridKind::Terrain => &word,
            GridKind::Elevation => blank,
        };
        Arc::make_mut(grid).set(self.hex, &word, filler);
        Ok(())
    }

    /// The word that a change puts in place of the current one.
    fn word_after(
        &self,
        document: &Value,
        change: &Change,
        current: &str,
    ) -> Result<String, Conflict> {
        let path = &change.path;
        if let Some(expected) = &change.from {
            let word = self.kind.word_for(document, expected);
            if word.is_none_or(|word| !is_same_mix(&word, current)) {
                return Err(Conflict::Stale {
                    path: path.clone(),
                    expected: expected.clone(),
                    found: self.kind.meaning_of(document, current),
                });
            }
        }
        let is_hole = self.kind == GridKind::Terrain && current == NO_HEX;
        match &change.verb {
            Verb::Add(_) if !is_hole => Err(Conflict::AlreadyThere(path.clone())),
            Verb::To(value) | Verb::Add(value) => {
                let word = self.kind.word_for(document, value);
                word.ok_or_else(|| Conflict::Unfit {
                    path: path.clone(),
                    value: value.clone(),
                    wanted: self.kind.wanted(),
                })
            }
            Verb::Remove if is_hole => Err(Conflict::Missing(path.clone())),
            Verb::Remove => Ok(self.kind.blank().into()),
            _ => Err(Conflict::NotAList(path.clone())),
        }
    }
}
