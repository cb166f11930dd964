//! The one way to change a game: a transaction made of the changes that an addendum holds.

mod forces;
mod history;
mod map;
mod naming;
mod new_game;
mod scenarios;
mod tracks;

pub use history::{Gesture, History};
pub use new_game::new_game;

use crate::document::{Change, Path, Value, Verb};
use crate::layers::{Applier, Conflict, Scope};
use crate::model::Reading;

/// Where edits are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Printed,
}

impl Target {
    pub fn name(self) -> &'static str {
        match self {
            Self::Printed => "As printed",
        }
    }
}

/// Why an edit was not made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    #[error("The printed game cannot take this edit: {0}.")]
    Conflict(#[from] Conflict),
    #[error("{0}")]
    Refused(String),
}

pub type Outcome<T = ()> = Result<T, EditError>;

/// A transaction in progress. [`History::edit`] keeps all of it or none.
pub struct Edit<'a> {
    document: Value,
    target: Target,
    applier: Applier,
    /// The game that the designer is looking at.
    seen: &'a Reading,
}

impl Edit<'_> {
    pub fn apply(&mut self, path: &Path, verb: Verb) -> Outcome {
        let change = Change { path: path.clone(), from: None, verb };
        match self.target {
            Target::Printed => self.applier.apply(&mut self.document, &change, Scope::Anything)?,
        }
        // The rest of the transaction goes by the map's new size and numbering.
        if matches!(path.words()[..], ["map"] | ["map", "columns" | "rows" | "terrain"] | ["map", "numbering", ..]) {
            self.applier = Applier::new(&self.document);
        }
        Ok(())
    }

    pub fn get(&self, path: &Path) -> Option<&Value> {
        self.document.get(path)
    }

    /// Sets a value, whether or not its key is there.
    pub fn set(&mut self, path: &Path, value: impl Into<Value>) -> Outcome {
        self.must_be_in_target(&path.parent())?;
        let value = value.into();
        self.apply(path, Verb::To(value.clone())).or_else(|_| self.apply(path, Verb::Add(value)))
    }

    /// Removes a key, if it is there.
    pub fn unset(&mut self, path: &Path) -> Outcome {
        self.must_be_in_target(path)?;
        if self.get(path).is_some() { self.apply(path, Verb::Remove) } else { Ok(()) }
    }

    /// Puts a member in a list or takes it out, whichever it takes.
    pub fn set_member(&mut self, list: &Path, member: Value, present: bool) -> Outcome {
        self.must_be_in_target(&list.parent())?;
        match self.apply(list, if present { Verb::Insert(member) } else { Verb::Delete(member) }) {
            Err(EditError::Conflict(Conflict::AlreadyMember(..) | Conflict::NotMember(..))) => Ok(()),
            Err(EditError::Conflict(Conflict::Missing(_))) if !present => Ok(()),
            outcome => outcome,
        }
    }

    /// A thing that only a later layer adds would come into conflict if the target had it too.
    fn must_be_in_target(&self, path: &Path) -> Outcome {
        if self.get(path).is_none() && self.seen.document.get(path).is_some_and(|value| value.as_table().is_some()) {
            return Err(EditError::Refused(
                "An addendum or the scenario adds this, so the printed game does not have it to edit.".into(),
            ));
        }
        Ok(())
    }

    /// The target as it now stands.
    fn reading(&self) -> Reading {
        Reading::after(self.document.clone(), Some(self.seen))
    }
}
