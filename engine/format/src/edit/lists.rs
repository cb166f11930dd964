//! Edits of lists whose members go by their place.

use super::{Edit, EditError, Outcome};
use crate::document::{Path, Value};

impl Edit<'_> {
    /// A place in the list on show must be the same place in the target's.
    pub(super) fn own_list(&self, list: &Path) -> Outcome<Vec<Value>> {
        let own = self.get(list);
        let seen = self.seen.document.get(list);
        if own != seen && self.start.get(list) != seen {
            return Err(EditError::Refused(
                "A later change alters this list. Edit that change, or show the game without it."
                    .into(),
            ));
        }
        Ok(own.map_or(&[][..], Value::members).to_vec())
    }

    /// Adds to the end of a list, even what is in it already. Returns the new member's path.
    pub fn push_member(&mut self, list: &Path, member: Value) -> Outcome<Path> {
        let members = self.get(list).map_or(&[][..], Value::members).to_vec();
        let path = list.member(members.len());
        self.set(list, Value::list(members.into_iter().chain([member])))?;
        Ok(path)
    }

    pub fn remove_member(&mut self, list: &Path, index: usize) -> Outcome {
        let members = self
            .own_list(list)?
            .into_iter()
            .enumerate()
            .filter(|(at, _)| *at != index);
        self.set(list, Value::list(members.map(|(_, member)| member)))
    }

    /// `to` is the member's index afterwards.
    pub fn move_member(&mut self, list: &Path, from: usize, to: usize) -> Outcome {
        let mut members = self.own_list(list)?;
        if from < members.len() && to < members.len() {
            let member = members.remove(from);
            members.insert(to, member);
        }
        self.set(list, Value::list(members))
    }
}
