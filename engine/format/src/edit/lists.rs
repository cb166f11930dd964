//! Edits of lists whose members go by their place.

use super::{Edit, Outcome, refuse};
use crate::document::{Path, Value};

impl Edit<'_> {
    /// A place in the list on show must be the same place in the target's.
    pub(super) fn own_list(&self, list: &Path) -> Outcome<Vec<Value>> {
        let own = self.get(list);
        let seen = self.seen.document.get(list);
        if own != seen && self.start.get(list) != seen {
            return refuse(
                "A later change alters this list. Edit that change, or show the game without it.",
            );
        }
        Ok(own.map_or(&[][..], Value::members).to_vec())
    }

    /// Adds to the end of a list, even what is in it already. Returns the new member's path.
    pub fn push_member(&mut self, list: &Path, member: Value) -> Outcome<Path> {
        let mut members = self.document.members_at(list).to_vec();
        let path = list.member(members.len());
        members.push(member);
        self.set(list, Value::list(members))?;
        Ok(path)
    }

    /// Takes out the member with an index, counted from 0.
    pub fn remove_member(&mut self, list: &Path, index: usize) -> Outcome {
        let mut members = self.own_list(list)?;
        if index < members.len() {
            members.remove(index);
        }
        self.set(list, Value::list(members))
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
