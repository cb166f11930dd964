//! The one way to change a game: a transaction made of the changes that an addendum holds.

mod chains;
mod chart;
mod delete;
mod draft_rulebook;
mod forces;
mod history;
mod lists;
mod map;
mod mentions;
mod name_series;
mod names_and_ids;
mod new_game;
mod new_types;
mod overridden_edit;
mod panels;
mod parts;
mod paste;
mod patch;
mod ready_made;
mod recipe;
mod record_changes;
mod reshaping;
mod saved_position;
mod scan;
mod scenarios;
mod second_printing;
mod side_names;
mod special_rules;
mod starts;
mod tables;
mod tracks;
mod usual_results;

pub use chart::{ChartColumn, ChartPart};
pub use delete::uses;
pub use draft_rulebook::{DraftSection, has_own_rulebook};
pub use forces::{UnitValues, names_after};
pub use history::{Gesture, History};
pub use mentions::citations;
pub use names_and_ids::FreshIds;
pub use new_game::{BlankMap, SYSTEMS, new_game, new_game_with, rules_of, with_sides_and_turns};
pub use new_types::{kindred_type, new_unit_type};
pub use overridden_edit::OverriddenEdit;
pub use parts::Parts;
pub use paste::{
    ChartSection, CodeMeaning, ColumnChoice, ColumnReading, DoubtfulCode, PastedChart,
    PastedColumn, PastedRow, PastedTable, chart_as_text, table_as_text,
};
pub use patch::Patch;
pub use ready_made::ReadyMade;
pub use recipe::{Answers, Recipe, RecipeBlank};
pub use reshaping::{Reshaped, Reshaping, Resize};
pub use second_printing::Folding;
pub use special_rules::{NewRule, takes_several, toggled};
pub use starts::Start;
pub use usual_results::UsualResult;

use crate::document::{Change, Path, Value, Verb};
use crate::layers::{
    Applier, Conflict, Edition, Layer, Scope, has_inheritance, restated, with_whole_scenarios,
};
use crate::model::Reading;
use record_changes::Recording;

/// Where edits are written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Printed,
    /// The changes of a layer, which lies on what comes before it in an edition.
    Layer(Layer, Edition),
}

/// Why an edit was not made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    #[error("The printed game cannot take this edit: {0}.")]
    Conflict(#[from] Conflict),
    #[error("{0}")]
    Refused(String),
}

/// What an edit gives, or why it was not made.
pub type Outcome<T = ()> = Result<T, EditError>;

/// Refuses an edit, with a sentence for the designer.
fn refuse<T>(reason: impl Into<String>) -> Outcome<T> {
    Err(EditError::Refused(reason.into()))
}

/// Why something that is on show cannot be edited in the target.
const ADDED_BY_A_LAYER: &str =
    "An addendum, a variant or the scenario adds this. Choose that under “Editing” to change it.";

/// A place on the sheet as the file has it: in hex widths, to the hundredth, and within the format's limits.
fn written_place(hex_widths: kurbo::Vec2) -> Value {
    let rounded = |length: f64| (length.clamp(-2000.0, 2000.0) * 100.0).round() / 100.0;
    Value::list([hex_widths.x, hex_widths.y].map(|length| Value::number(rounded(length))))
}

/// A transaction in progress. [`History::edit`] keeps all of it or none.
pub struct Edit<'a> {
    /// The game as the target has it, with every scenario whole.
    document: Value,
    /// What the target stated before this transaction, if a scenario in it is based on another.
    stated: Option<Value>,
    /// That game before this transaction.
    start: Value,
    /// Where the target is a layer.
    recording: Option<Recording>,
    applier: Applier,
    /// The game that the designer is looking at.
    seen: &'a Reading,
    /// All that was asked for, even where the target had it already.
    writes: Vec<Change>,
}

impl<'a> Edit<'a> {
    fn begin(file: &Value, target: Target, seen: &'a Reading) -> Self {
        let recording = match target {
            Target::Printed => None,
            Target::Layer(layer, edition) => Some(Recording::begin(file, layer, edition)),
        };
        let stated = recording
            .as_ref()
            .map_or(file, |recording| &recording.before);
        let document = with_whole_scenarios(stated);
        Self {
            stated: has_inheritance(stated).then(|| stated.clone()),
            applier: Applier::new(&document),
            start: document.clone(),
            document,
            recording,
            seen,
            writes: Vec::new(),
        }
    }

    /// The whole file as the transaction leaves it.
    fn finish(self) -> Outcome<Value> {
        let stated = self.as_stated();
        match self.recording {
            Some(recording) => recording.finish(with_whole_scenarios(&stated)),
            None => Ok(stated),
        }
    }

    /// The target as a file would have it, where a scenario says only how it differs from its base.
    fn as_stated(&self) -> Value {
        let Some(stated) = &self.stated else {
            return self.document.clone();
        };
        let mut file = restated(stated, &self.document);
        // A value that the base has only until an addendum changes it must be stated, to stay.
        for Change { path, verb, .. } in &self.writes {
            if let Verb::To(value) = verb
                && file.get(path).is_none()
                && self.start.get(path) == Some(value)
                && self.document.get(path) == Some(value)
                && self.seen.document.get(path) != Some(value)
            {
                file.put(path.keys(), value.clone());
            }
        }
        file
    }

    /// Puts a whole new file in the target's place.
    fn replace_file(&mut self, file: Value) {
        self.document = with_whole_scenarios(&file);
        self.stated = if has_inheritance(&file) {
            Some(file)
        } else {
            None
        };
    }

    /// All that a change of id must be made in, so that it is not taken for a layer's own change.
    fn documents(&mut self) -> impl Iterator<Item = &mut Value> {
        let recorded = self
            .recording
            .iter_mut()
            .flat_map(|recording| [&mut recording.file, &mut recording.before]);
        recorded.chain(&mut self.stated).chain([&mut self.document])
    }

    /// Makes one change just as it is put. A conflict is an error.
    pub fn apply(&mut self, path: &Path, verb: Verb) -> Outcome {
        let change = Change::new(path.clone(), verb);
        self.applier
            .apply(&mut self.document, &change, Scope::Anything)?;
        self.writes.push(change);
        // The rest of the transaction goes by the map's new size and numbering.
        if matches!(
            path.words()[..],
            ["map"] | ["map", "columns" | "rows" | "terrain"] | ["map", "numbering", ..]
        ) {
            self.applier = Applier::new(&self.document);
        }
        Ok(())
    }

    /// The game that the designer is looking at.
    pub fn seen(&self) -> &Reading {
        self.seen
    }

    /// The value that the target now has at a path.
    pub fn get(&self, path: &Path) -> Option<&Value> {
        self.document.get(path)
    }

    /// Sets a value, whether or not its key is there.
    pub fn set(&mut self, path: &Path, value: impl Into<Value>) -> Outcome {
        if let ["panels", id, _, ..] = path.words()[..] {
            self.claim_panel(&id.into())?;
        }
        self.must_be_in_target(&path.parent())?;
        let value = value.into();
        self.apply(path, Verb::To(value.clone()))
            .or_else(|_| self.apply(path, Verb::Add(value)))
    }

    /// Removes a key, if it is there.
    pub fn unset(&mut self, path: &Path) -> Outcome {
        self.must_be_in_target(path)?;
        if self.get(path).is_some() {
            self.apply(path, Verb::Remove)
        } else {
            self.leave_as_it_is(path, Verb::Remove)
        }
    }

    /// Sets a value or, with none, removes its key.
    pub fn write(&mut self, path: &Path, value: Option<Value>) -> Outcome {
        match value {
            Some(value) => self.set(path, value),
            None => self.unset(path),
        }
    }

    /// Puts a member in a list or takes it out, whichever it takes.
    pub fn set_member(&mut self, list: &Path, member: Value, present: bool) -> Outcome {
        if present {
            self.put_in_list(list, member)
        } else {
            self.take_from_list(list, member)
        }
    }

    /// Adds a member to a list, unless it is there.
    fn put_in_list(&mut self, list: &Path, member: Value) -> Outcome {
        self.must_be_in_target(&list.parent())?;
        let verb = Verb::Insert(member);
        match self.apply(list, verb.clone()) {
            Err(EditError::Conflict(Conflict::AlreadyMember(..))) => {
                self.leave_as_it_is(list, verb)
            }
            outcome => outcome,
        }
    }

    /// Takes a member out of a list, if it is there.
    fn take_from_list(&mut self, list: &Path, member: Value) -> Outcome {
        self.must_be_in_target(&list.parent())?;
        let verb = Verb::Delete(member);
        match self.apply(list, verb.clone()) {
            Err(EditError::Conflict(Conflict::NotMember(..) | Conflict::Missing(_))) => {
                self.leave_as_it_is(list, verb)
            }
            outcome => outcome,
        }
    }

    /// Notes a change that was asked for, and that the target has already.
    fn leave_as_it_is(&mut self, path: &Path, verb: Verb) -> Outcome {
        self.writes.push(Change::new(path.clone(), verb));
        Ok(())
    }

    /// Brings about what some changes mean, in a game that may have part of it already.
    pub fn carry_out(&mut self, changes: &[Change]) -> Outcome {
        for Change { path, verb, .. } in changes {
            match verb.clone() {
                Verb::To(value) | Verb::Add(value) => self.set(path, value)?,
                Verb::Remove => self.unset(path)?,
                Verb::Insert(member) => self.put_in_list(path, member)?,
                Verb::Delete(member) => self.take_from_list(path, member)?,
                rewording @ Verb::Replace(_) => self.apply(path, rewording)?,
            }
        }
        Ok(())
    }

    /// A thing that only a later layer adds would come into conflict if the target had it too.
    fn must_be_in_target(&self, path: &Path) -> Outcome {
        if self.get(path).is_none() && matches!(self.seen.document.get(path), Some(Value::Table(_)))
        {
            return refuse(ADDED_BY_A_LAYER);
        }
        Ok(())
    }

    /// The target as it now stands.
    fn reading(&self) -> Reading {
        Reading::of_whole(self.document.clone(), Some(self.seen))
    }
}
