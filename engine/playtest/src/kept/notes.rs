//! A player's note on a moment of play.

use sandtable_format::model::{Game, SideId};
use serde::{Deserialize, Serialize};

/// Whose note it is. While forces are hidden, a side reads only its own notes and those that are anyone's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Author {
    #[default]
    Anyone,
    Side(SideId),
    /// It came in a part of a record that could not be played, so it may be any side's.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Note {
    pub author: Author,
    pub text: String,
}

impl Note {
    /// Reads what follows `#` in a record. Unless that begins with a side, as in `[french]`, it is `unsigned`'s.
    pub fn from_comment(comment: &str, game: &Game, unsigned: Author) -> Self {
        if let Some((side, text)) = comment
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'))
            && game.sides.contains_key(side)
        {
            return Self {
                author: Author::Side(side.into()),
                text: text.trim().into(),
            };
        }
        Self {
            author: unsigned,
            text: comment.into(),
        }
    }

    /// As a record writes it after `#`.
    pub fn as_comment(&self) -> String {
        let text = self.text.trim().replace(['\r', '\n'], " ");
        match &self.author {
            Author::Side(side) => format!("[{side}] {text}"),
            Author::Anyone | Author::Unknown => text,
        }
    }

    /// Joins it to its author's note on the same moment, unless that says it already.
    pub fn add_to(self, notes: &mut Vec<Note>) {
        if notes.iter().any(|note| note.text.contains(&self.text)) {
            return;
        }
        match notes.iter_mut().find(|note| note.author == self.author) {
            Some(note) if self.text.contains(&note.text) => *note = self,
            Some(note) => note.text = format!("{} {}", note.text, self.text),
            None => notes.push(self),
        }
    }
}
