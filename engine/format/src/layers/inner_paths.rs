//! Paths that reach further than the file does: one hex of a grid, one cell, one step, and keys
//! that are only implied.

use super::Conflict;
use crate::document::{Change, Grid, Path, Value, Verb};
use crate::hex::Hex;
use crate::model::{Ground, NO_HEX, Shape, Unit, paths, read_part};
use std::sync::Arc;

/// Writes out any short form that the path goes into, and returns the path as the tree has it.
pub(crate) fn spell_out(document: &mut Value, path: &Path) -> Path {
    if let Some(long_form) = long_form(document, path) {
        document.put(path.parent().keys(), long_form);
    }
    in_tree(document, path)
}

/// The parent of a path, written out, if the file has it in a short form.
pub(super) fn long_form(document: &Value, path: &Path) -> Option<Value> {
    match (&path.words()[..], document.get(&path.parent())?) {
        (["scenarios", _, "setup", _, _], spot @ Value::Text(_)) => {
            Some(Value::table([("at", spot.clone())]))
        }
        (["map", "labels", _, _], text @ Value::Text(_)) => {
            Some(Value::table([("text", text.clone())]))
        }
        (["rules", "markers", _, _], name @ Value::Text(_)) => {
            Some(Value::table([("name", name.clone())]))
        }
        (["units", _, _, _], rating @ (Value::Integer(_) | Value::Float(_))) => {
            read_part::<Unit>(document, &path.prefix(2))
                .map(|unit| Value::list(vec![rating.clone(); unit.steps() as usize]))
        }
        _ => None,
    }
}

/// A change names a table's cell by its column's heading, and the tree by its number.
pub(crate) fn in_tree(document: &Value, path: &Path) -> Path {
    let ["tables", _, "rows", _, heading] = path.words()[..] else {
        return path.clone();
    };
    let columns = document
        .get(&path.prefix(2).key("columns"))
        .map_or(&[][..], Value::members);
    let column = columns
        .iter()
        .position(|column| column.as_text() == Some(heading));
    // Members count from 1, so that no cell is reached by a number that heads no column.
    column.map_or(path.parent().key("0"), |column| {
        path.parent().member(column)
    })
}

pub(crate) fn is_there_or_defined(document: &Value, path: &Path) -> bool {
    document.get(path).is_some()
        || (Shape::field_at(path).is_some() && is_there_or_defined(document, &path.parent()))
}

/// The value in force at a key that the file leaves out.
pub(super) fn implied(document: &Value, path: &Path) -> Option<Value> {
    match path.words()[..] {
        _ if !is_there_or_defined(document, path) => None,
        ["tracks", _, "boxes", _, "capacity"] => {
            document.get(&path.prefix(2).key("capacity")).cloned()
        }
        _ => Shape::field_at(path)?.default.clone(),
    }
}

/// Tells the members of a list that mean the same as this one. A two-way hexside matches in either order.
pub(super) fn is_like<'a>(
    document: &Value,
    list: &Path,
    member: &'a Value,
) -> impl Fn(&Value) -> bool + use<'a> {
    let (is_one_way, is_chain) = match list.words()[..] {
        ["map", "hexsides", kind] => (
            Some(
                document.get(&paths::hexside_kind(&kind.into()).key("one_way"))
                    == Some(&Value::Bool(true)),
            ),
            false,
        ),
        ["map", "roads", _] | ["tracks", _, "links"] => (None, true),
        _ => (None, false),
    };
    // A marker is known by its name, whatever else is said of it.
    let is_marker = list.words() == ["rules", "markers"];
    let ends: Vec<_> = member
        .as_text()
        .unwrap_or_default()
        .split('/')
        .map(str::trim)
        .collect();
    move |other| match (other.as_text().zip(member.as_text()), is_one_way) {
        (Some((other, _)), Some(is_one_way)) => {
            let is_begun =
                |end: Option<&str>| end.is_some_and(|end| other.trim_start().starts_with(end));
            let others = other.split('/').map(str::trim);
            let ends = ends.iter().copied();
            (is_begun(ends.clone().next()) && others.clone().eq(ends.clone()))
                || (!is_one_way && is_begun(ends.clone().next_back()) && others.eq(ends.rev()))
        }
        (Some((other, member)), None) if is_chain => {
            other.split_whitespace().eq(member.split_whitespace())
        }
        _ => other == member || (is_marker && other.child("name") == Some(member)),
    }
}

/// One hex of the terrain or elevation grid.
pub(super) struct GridCell {
    hex: Hex,
    is_terrain: bool,
}

impl GridCell {
    /// `None` if the path leads elsewhere.
    pub(super) fn at(path: &Path, frame: &Ground) -> Option<Result<Self, Conflict>> {
        let ["map", grid @ ("terrain" | "elevation"), label] = path.words()[..] else {
            return None;
        };
        let hex = frame
            .numbering
            .hex(label)
            .filter(|&hex| frame.in_frame(hex));
        Some(
            hex.map(|hex| Self {
                hex,
                is_terrain: grid == "terrain",
            })
            .ok_or_else(|| Conflict::Missing(path.clone())),
        )
    }

    pub(super) fn apply(
        &self,
        document: &mut Value,
        change: &Change,
        frame: &Ground,
    ) -> Result<(), Conflict> {
        let path = &change.path;
        let grid_path = path.parent();
        let blank = if self.is_terrain { NO_HEX } else { "0" };
        let current = document
            .get(&grid_path)
            .and_then(Value::as_grid)
            .and_then(|grid| grid.word(self.hex))
            .unwrap_or(blank)
            .to_owned();
        if let Some(expected) = &change.from {
            let sorted = |word: &str| {
                word.split('+')
                    .map(String::from)
                    .collect::<std::collections::BTreeSet<_>>()
            };
            if self
                .word_for(document, expected)
                .is_none_or(|word| sorted(&word) != sorted(&current))
            {
                return Err(Conflict::Stale {
                    path: path.clone(),
                    expected: expected.clone(),
                    found: meaning_in_grid(document, self.is_terrain, &current),
                });
            }
        }
        let is_hole = self.is_terrain && current == NO_HEX;
        let word = match &change.verb {
            Verb::Add(_) if !is_hole => return Err(Conflict::AlreadyThere(path.clone())),
            Verb::To(value) | Verb::Add(value) => {
                self.word_for(document, value)
                    .ok_or_else(|| Conflict::Unfit {
                        path: path.clone(),
                        value: value.clone(),
                        wanted: if self.is_terrain {
                            "the id of one of the game's terrains"
                        } else {
                            "a whole number"
                        },
                    })?
            }
            Verb::Remove if !is_hole => blank.into(),
            Verb::Remove => return Err(Conflict::Missing(path.clone())),
            _ => return Err(Conflict::NotAList(path.clone())),
        };
        if document.get(&grid_path).is_none() {
            document.put(
                grid_path.keys(),
                Value::Grid(Arc::new(Grid::from_fn(frame.columns, frame.rows, |_| {
                    blank
                }))),
            );
        }
        let Some(Value::Grid(grid)) = document.get_mut(grid_path.keys()) else {
            return Err(Conflict::Missing(path.clone()));
        };
        Arc::make_mut(grid).set(self.hex, &word, if self.is_terrain { &word } else { blank });
        Ok(())
    }

    /// The grid's word for terrain ids joined by `+`, or for a level.
    fn word_for(&self, document: &Value, value: &Value) -> Option<String> {
        let symbol = |id: &str| {
            document
                .child("terrain")?
                .child(id.trim())?
                .child("symbol")?
                .as_text()
        };
        match value {
            Value::Text(text) if self.is_terrain && **text == *NO_HEX => Some(NO_HEX.into()),
            Value::Text(ids) if self.is_terrain => Some(
                ids.split('+')
                    .map(symbol)
                    .collect::<Option<Vec<_>>>()?
                    .join("+"),
            )
            .filter(|word| !word.is_empty() && !word.contains(char::is_whitespace)),
            Value::Integer(level) if !self.is_terrain => Some(level.to_string()),
            _ => None,
        }
    }
}

/// What a word of a grid stands for: terrain ids joined by `+`, or a level.
pub(crate) fn meaning_in_grid(document: &Value, is_terrain: bool, word: &str) -> Value {
    if !is_terrain {
        return word.parse().map_or_else(|_| word.into(), Value::Integer);
    }
    let terrains = document.child("terrain").and_then(Value::as_table);
    let id = |symbol| {
        terrains?
            .iter()
            .find(|(_, terrain)| terrain.child("symbol").and_then(Value::as_text) == Some(symbol))
    };
    word.split('+')
        .map(|symbol| id(symbol).map_or(symbol, |(id, _)| id))
        .collect::<Vec<_>>()
        .join("+")
        .into()
}

/// The value at a path as a change or the rulebook writes it, however far that reaches.
pub fn value_at(document: &Value, frame: &Ground, path: &Path) -> Option<Value> {
    if let Some(cell) = GridCell::at(path, frame) {
        let GridCell { hex, is_terrain } = cell.ok()?;
        let word = document
            .get(&path.parent())
            .and_then(|grid| grid.as_grid()?.word(hex));
        return Some(meaning_in_grid(
            document,
            is_terrain,
            word.unwrap_or(if is_terrain { NO_HEX } else { "0" }),
        ));
    }
    let mut document = document.clone();
    let path = spell_out(&mut document, path);
    document
        .get(&path)
        .cloned()
        .or_else(|| implied(&document, &path))
}
