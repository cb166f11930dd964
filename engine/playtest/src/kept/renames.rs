//! The ids that have changed since play began, so that play follows a thing under any of its ids.

use sandtable_format::document::Key;
use sandtable_format::model::{Fate, Game, Kind, rewrite_record};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Rename {
    old: Key,
    new: Key,
}

/// The earliest first. A rename may since have been undone, or never saved, so each is followed either way.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Renames(Vec<Rename>);

impl Renames {
    /// Notes that an id has changed.
    pub fn add(&mut self, old: &str, new: &str) {
        let rename = Rename {
            old: old.into(),
            new: new.into(),
        };
        if old != new && !self.0.contains(&rename) {
            self.0.push(rename);
        }
    }

    /// Adds the renames that it lacks.
    pub fn absorb(&mut self, other: &Self) {
        for rename in &other.0 {
            self.add(&rename.old, &rename.new);
        }
    }

    /// Whether no id has changed.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The id that a game has for a thing, if that is not the one given.
    fn id_in(&self, game: &Game, kind: Kind, id: &str) -> Option<&str> {
        let mut others: Vec<&str> = Vec::new();
        let mut later = id;
        for rename in &self.0 {
            if *rename.old == *later {
                later = &rename.new;
                others.push(&rename.new);
            }
        }
        let mut earlier = id;
        for rename in self.0.iter().rev() {
            if *rename.new == *earlier {
                earlier = &rename.old;
                others.push(&rename.old);
            }
        }
        let exists = |id: &str| {
            kind.targets()
                .iter()
                .any(|&kind| game.ids(kind).contains(&id))
        };
        if others.is_empty() || exists(id) {
            return None;
        }
        others.into_iter().find(|other| exists(other))
    }

    pub(super) fn follow<Id: AsRef<str> + for<'a> From<&'a str>>(
        &self,
        game: &Game,
        kind: Kind,
        id: &mut Id,
    ) {
        if let Some(new) = self.id_in(game, kind, id.as_ref()) {
            *id = new.into();
        }
    }

    pub(super) fn follow_in_line(&self, game: &Game, line: &str) -> String {
        rewrite_record(line, |mention| {
            match self.id_in(game, mention.kind, mention.name) {
                Some(new) => Fate::Rename(new.into()),
                None => Fate::Keep,
            }
        })
    }
}
