//! Finding a game's formations, unit types and sides by what a cell calls them.

use super::cells::quoted;
use super::table::tidied;
use indexmap::IndexMap;
use sandtable_check::nearest_word;
use sandtable_format::model::{Game, Kind, SideId};

/// A name as it is compared: without case, or the difference between straight and curled signs.
pub(super) fn folded(name: &str) -> String {
    tidied(name)
        .to_lowercase()
        .replace(['’', '‘'], "'")
        .replace(['“', '”'], "\"")
        .replace(['–', '—'], "-")
}

/// Why a text names no one thing.
pub(super) enum Miss {
    Unknown,
    Several(Vec<String>),
}

/// The things of one kind.
pub(super) struct Roster<'a> {
    game: &'a Game,
    kind: Kind,
    /// The ids of those that have each folded id or name.
    known: IndexMap<String, Vec<&'a str>>,
}

impl<'a> Roster<'a> {
    pub(super) fn of(game: &'a Game, kind: Kind) -> Self {
        let mut known = IndexMap::<_, Vec<_>>::new();
        for id in game.ids(kind) {
            for text in [folded(id), folded(&game.name_of(kind, id))] {
                let ids = known.entry(text).or_default();
                if ids.last() != Some(&id) {
                    ids.push(id);
                }
            }
        }
        Self { game, kind, known }
    }

    /// An id as it is spelt goes before a name. Formations of one name are told apart by their side.
    pub(super) fn find(&self, text: &str, side: Option<&SideId>) -> Result<&'a str, Miss> {
        let mut ids = self.known.get(&folded(text)).cloned().unwrap_or_default();
        ids.retain(|&id| side.is_none_or(|side| self.game.side_of(Some(&id.into())) == Some(side)));
        match (ids.iter().find(|&&id| id == text), &ids[..]) {
            (Some(id), _) | (_, [id]) => Ok(id),
            (_, []) => Err(Miss::Unknown),
            _ => Err(Miss::Several(ids.into_iter().map(String::from).collect())),
        }
    }

    /// Whether a text is the id or the name of this one, whatever others it may also name.
    pub(crate) fn may_mean(&self, text: &str, id: &str) -> bool {
        text == id
            || (self.find(text, None).ok() != Some(text)
                && self
                    .known
                    .get(&folded(text))
                    .is_some_and(|ids| ids.contains(&id)))
    }

    /// Its name, or its id if the name would not lead back to it.
    pub(super) fn call(&self, id: &str) -> String {
        let name = self.game.name_of(self.kind, id);
        if self.find(&name, None).ok() == Some(id) {
            name
        } else {
            id.into()
        }
    }

    pub(super) fn explain(&self, text: &str, side: Option<&SideId>, miss: Miss) -> String {
        let noun = self.kind.noun();
        match (miss, side) {
            (Miss::Several(ids), _) => {
                format!(
                    "{} is the name of more than one {noun}. Write its id: {}.",
                    quoted(text),
                    ids.join(" or ")
                )
            }
            (Miss::Unknown, Some(side)) if self.known.contains_key(&folded(text)) => {
                format!(
                    "The side {} has no {noun} {}.",
                    self.game.name_of(Kind::Side, side),
                    quoted(text)
                )
            }
            (Miss::Unknown, _) => {
                let like = nearest_word(text, self.known.keys().map(String::as_str))
                    .map(|like| self.call(self.known[like][0]));
                let question = like
                    .map(|like| format!(" Did you mean “{like}”?"))
                    .unwrap_or_default();
                format!("The game has no {noun} {}.{question}", quoted(text))
            }
        }
    }
}
