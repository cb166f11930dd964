//! The verbs of a change.

use super::grid_cell::GridCell;
use super::inner_paths;
use crate::document::{Change, Path, Rewording, Value, Verb};
use crate::file::unpack_grids;
use crate::model::{Game, Ground, Map, Shape, paths, read_part};
use crate::wording::tell_conflict;

/// The parts of the file that are about the game, and no part of it.
pub(crate) const BESIDE_THE_GAME: [&str; 5] =
    ["addenda", "examples", "playtesting", "dismissed", "notes"];

/// Why a change cannot be applied. With no game at hand, its words call things by their ids.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", tell_conflict(&Game::default(), self))]
pub enum Conflict {
    Malformed,
    Fixed(Path),
    BeyondCondition(Path),
    Missing(Path),
    AlreadyThere(Path),
    Stale {
        path: Path,
        expected: Value,
        found: Value,
    },
    Unfit {
        path: Path,
        value: Value,
        wanted: &'static str,
    },
    NotAList(Path),
    AlreadyMember(Path, Value),
    NotMember(Path, Value),
    NotOnce {
        path: Path,
        old: String,
        count: usize,
    },
}

/// How far a change may reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The designer editing the file itself.
    Anything,
    Layer,
    Condition,
}

impl Scope {
    fn admits(self, path: &Path) -> Result<(), Conflict> {
        if self == Self::Anything {
            return Ok(());
        }
        let words = path.words();
        if is_fixed(&words) {
            return Err(Conflict::Fixed(path.clone()));
        }
        if self == Self::Condition && !is_open_to_conditions(&words) {
            return Err(Conflict::BeyondCondition(path.clone()));
        }
        Ok(())
    }
}

/// Whether no layer may change what is at a path.
fn is_fixed(path: &[&str]) -> bool {
    match path {
        ["map"] => true,
        ["map", key, ..] => matches!(*key, "columns" | "rows" | "hexes" | "shifted" | "numbering"),
        [key, ..] => *key == "format" || BESIDE_THE_GAME.contains(key),
        [] => false,
    }
}

/// Whether a turn condition may change what is at a path.
fn is_open_to_conditions(path: &[&str]) -> bool {
    match path {
        ["terrain" | "hexsides" | "roads" | "tables", ..] => true,
        ["rules", rule, ..] => !matches!(*rule, "sequence" | "phases" | "states" | "tallies"),
        _ => false,
    }
}

/// Applies changes to one game. It holds the map's size and numbering, which no layer changes.
pub struct Applier {
    pub frame: Ground,
}

impl Applier {
    /// For changes to this game.
    pub fn new(document: &Value) -> Self {
        let keys = ["hexes", "shifted", "columns", "rows", "numbering", "zones"].into_iter();
        let frame = Value::table(
            keys.filter_map(|key| Some((key, document.child("map")?.child(key)?.clone()))),
        );
        let map =
            read_part::<Map>(&Value::table([("map", frame)]), &paths::map()).unwrap_or_default();
        Self {
            frame: Ground::frame(document, &map),
        }
    }

    /// After a conflict the document may be half changed; callers work on a copy.
    pub fn apply(
        &self,
        document: &mut Value,
        change: &Change,
        scope: Scope,
    ) -> Result<(), Conflict> {
        let stated = &change.path;
        scope.admits(stated)?;
        if let Some(cell) = GridCell::at(stated, &self.frame) {
            return cell?.apply(document, change, &self.frame);
        }
        // A copy that is kept makes the change copy every table on its way.
        let before = inner_paths::long_form(document, stated).map(|_| document.clone());
        let path = inner_paths::spell_out(document, stated);
        let current = document.get(&path).cloned();
        let missing = || Conflict::Missing(stated.clone());
        check_guard(document, change, &path)?;
        let can_add_to = |parent: &Path| {
            scope == Scope::Anything || inner_paths::is_there_or_defined(document, parent)
        };
        let value = match (&change.verb, current) {
            (Verb::To(value), _) if inner_paths::is_there_or_defined(document, &path) => {
                value.clone()
            }
            (Verb::Add(_), Some(_)) => return Err(Conflict::AlreadyThere(stated.clone())),
            (Verb::Add(value), None) if can_add_to(&path.parent()) => {
                match document.get(&path.parent()).and_then(Value::as_list) {
                    Some(list) if path == path.parent().member(list.len()) => {
                        let longer = Value::list(list.iter().chain([value]).cloned());
                        return document
                            .put(path.parent().keys(), longer)
                            .ok_or_else(missing);
                    }
                    _ => value.clone(),
                }
            }
            (Verb::Remove, Some(_)) => {
                return document.take(path.keys()).map(drop).ok_or_else(missing);
            }
            (Verb::Insert(member), current) if current.is_some() || can_add_to(&path.parent()) => {
                let mut members = members_of(&path, current)?;
                if members
                    .iter()
                    .any(inner_paths::is_like(document, &path, member))
                {
                    return Err(Conflict::AlreadyMember(stated.clone(), member.clone()));
                }
                members.push(member.clone());
                Value::list(members)
            }
            (Verb::Delete(member), current @ Some(_)) => {
                let mut members = members_of(&path, current)?;
                let is_meant = inner_paths::is_like(document, &path, member);
                let Some(index) = members.iter().position(is_meant) else {
                    return Err(Conflict::NotMember(stated.clone(), member.clone()));
                };
                members.remove(index);
                Value::list(members)
            }
            (Verb::Replace(rewording), Some(current)) => reword(stated, &current, rewording)?,
            _ => return Err(missing()),
        };
        if before.as_ref().unwrap_or(document).get(&path) == Some(&value) {
            if let Some(before) = before {
                *document = before;
            }
            return Ok(());
        }
        document.put(path.keys(), value).ok_or_else(missing)?;
        unpack_grids(document);
        if scope != Scope::Anything && path == paths::terrain_grid() {
            self.check_size(document)?;
        }
        Ok(())
    }

    /// Where the file does not state the map's size, the grid gives it, so a new grid may change it.
    fn check_size(&self, document: &Value) -> Result<(), Conflict> {
        let now = Self::new(document).frame;
        if (now.columns, now.rows) == (self.frame.columns, self.frame.rows) {
            return Ok(());
        }
        Err(Conflict::Unfit {
            path: paths::terrain_grid(),
            value: Value::Grid(Default::default()),
            wanted: "a grid of the map's size",
        })
    }
}

/// A change with a `from` must find that value. `path` is its path as the tree has it.
fn check_guard(document: &Value, change: &Change, path: &Path) -> Result<(), Conflict> {
    let Some(expected) = &change.from else {
        return Ok(());
    };
    let Some(found) = inner_paths::stated_or_implied(document, path) else {
        return Err(Conflict::Missing(change.path.clone()));
    };
    if found == *expected || found.members() == expected.members() {
        return Ok(());
    }
    Err(Conflict::Stale {
        path: change.path.clone(),
        expected: expected.clone(),
        found,
    })
}

/// Where the format allows one value or a list, one value is a list of one.
fn members_of(path: &Path, current: Option<Value>) -> Result<Vec<Value>, Conflict> {
    let takes_list = Shape::at(path)
        .is_some_and(|shape| shape.choice_for(&Value::List(Default::default())).is_some());
    match current {
        Some(Value::List(list)) => Ok(list.to_vec()),
        current if takes_list => Ok(current.into_iter().collect()),
        _ => Err(Conflict::NotAList(path.clone())),
    }
}

fn reword(path: &Path, current: &Value, rewording: &Rewording) -> Result<Value, Conflict> {
    let (Some(old), Some(new)) = (&rewording.old, &rewording.new) else {
        return Err(Conflict::Malformed);
    };
    let text = current.as_text().unwrap_or_default();
    // Overlapping occurrences count too: either could be the one that is meant.
    let starts = text.char_indices().map(|(at, _)| at);
    match starts.filter(|&at| text[at..].starts_with(old)).count() {
        1 => Ok(text.replacen(old, new, 1).into()),
        count => Err(Conflict::NotOnce {
            path: path.clone(),
            old: old.clone(),
            count,
        }),
    }
}
