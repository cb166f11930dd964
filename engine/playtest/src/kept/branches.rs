//! Every line of play that has been tried in a scenario, as a tree of record lines.
//!
//! It holds no states. They are played afresh from the text, which is why play outlasts an edit.

use super::{Author, MapFrame, Note, Renames};
use sandtable_format::layers::Edition;
use sandtable_format::model::{Game, Kind};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The place of a step in its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct StepIx(usize);

impl StepIx {
    /// The start of the game, which has no text but may have notes.
    pub const START: Self = Self(0);
}

/// One line of a record.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Step {
    after: StepIx,
    pub text: Arc<str>,
    /// Whether it played itself, and so is no place to rewind to.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_forced: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stranded: Option<Box<Stranded>>,
}

/// A line that names ground which the map has lost, as it last made sense. Undoing the crop brings it back.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Stranded {
    text: Arc<str>,
    frame: MapFrame,
}

impl Step {
    fn new(after: StepIx, text: &str) -> Self {
        Self {
            after,
            text: text.into(),
            is_forced: false,
            notes: Vec::new(),
            stranded: None,
        }
    }

    /// Whether it names a hex that has been cut from the map.
    pub fn is_stranded(&self) -> bool {
        self.stranded.is_some()
    }
}

/// One game, from the start to as far as it was played.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Branch {
    pub name: String,
    pub end: StepIx,
    /// The date and the variants with which it was last played.
    pub edition: Edition,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Branches {
    /// That of the labels in the steps.
    frame: MapFrame,
    /// There is always one.
    branches: Vec<Branch>,
    /// Each comes later in the list than the one that it follows.
    steps: Vec<Step>,
}

const FIRST_NAME: &str = "The first line of play";

impl Branches {
    /// One branch, in which nothing has been played.
    pub fn new(frame: MapFrame, edition: Edition) -> Self {
        let first = Branch {
            name: FIRST_NAME.into(),
            end: StepIx::START,
            edition,
        };
        Self {
            frame,
            branches: vec![first],
            steps: vec![Step::new(StepIx::START, "")],
        }
    }

    /// Whether its indices and frames hold together. One that comes from a file may be anything.
    pub(super) fn is_sound(&self) -> bool {
        let is_in_order = |(index, step): (usize, &Step)| step.after.0 < index.max(1);
        let mut stranded = self.steps.iter().filter_map(|step| step.stranded.as_ref());
        !self.branches.is_empty()
            && self
                .branches
                .iter()
                .all(|branch| branch.end.0 < self.steps.len())
            && self.steps.iter().enumerate().all(is_in_order)
            && self.frame.is_sound()
            && stranded.all(|line| line.frame.is_sound())
    }

    /// Whether nobody has given an input, a note or a name, so that there is nothing to keep.
    pub fn is_untouched(&self) -> bool {
        matches!(&self.branches[..], [only] if only.name == FIRST_NAME)
            && self.steps.iter().skip(1).all(|step| step.is_forced)
            && self.steps.iter().all(|step| step.notes.is_empty())
    }

    /// In the order in which they were begun.
    pub fn all(&self) -> &[Branch] {
        &self.branches
    }

    /// To name it, or to lengthen it.
    pub fn branch_mut(&mut self, branch: usize) -> &mut Branch {
        &mut self.branches[branch]
    }

    /// The steps from the start to a branch's end.
    pub fn line(&self, branch: usize) -> Vec<StepIx> {
        let mut step = self.branches[branch].end;
        let mut line = vec![step];
        while step != StepIx::START {
            step = self[step].after;
            line.push(step);
        }
        line.reverse();
        line
    }

    /// The step with this text that follows another. It is added if there is none, and must then be given a branch.
    pub fn step_after(&mut self, earlier: StepIx, text: &str) -> StepIx {
        for (index, step) in self.steps.iter().enumerate().skip(earlier.0 + 1) {
            if step.after == earlier && *step.text == *text {
                return StepIx(index);
            }
        }
        self.steps.push(Step::new(earlier, text));
        StepIx(self.steps.len() - 1)
    }

    /// The first branch that has a step.
    pub fn branch_with(&self, step: StepIx) -> Option<usize> {
        (0..self.branches.len()).find(|&branch| self.line(branch).contains(&step))
    }

    /// Adds a branch, unless the same game is there already. Returns its place in the list.
    pub fn add(&mut self, new: Branch) -> usize {
        if let Some(known) = self
            .branches
            .iter()
            .position(|it| it.end == new.end && it.edition == new.edition)
        {
            return known;
        }
        self.branches.push(new);
        self.branches.len() - 1
    }

    /// Takes a branch out, with the steps that no other has. In place of the last comes one with no play.
    pub fn delete(&mut self, branch: usize) {
        let deleted = self.branches.remove(branch);
        if self.branches.is_empty() {
            *self = Self::new(self.frame, deleted.edition);
            return;
        }
        let mut is_used = vec![false; self.steps.len()];
        for branch in 0..self.branches.len() {
            for step in self.line(branch) {
                is_used[step.0] = true;
            }
        }
        let mut new_places = vec![StepIx::START; self.steps.len()];
        for (index, step) in std::mem::take(&mut self.steps).into_iter().enumerate() {
            if is_used[index] {
                new_places[index] = StepIx(self.steps.len());
                self.steps.push(Step {
                    after: new_places[step.after.0],
                    ..step
                });
            }
        }
        for branch in &mut self.branches {
            branch.end = new_places[branch.end.0];
        }
    }

    /// Adds all the play and notes of another tree of the same scenario.
    pub(super) fn absorb(&mut self, other: &Self) {
        let mut other = other.clone();
        other.follow_map(self.frame);
        let mut own_places = vec![StepIx::START];
        for step in other.steps.iter().skip(1) {
            let count = self.steps.len();
            let own = self.step_after(own_places[step.after.0], &step.text);
            if own.0 == count {
                self[own].is_forced = step.is_forced;
                self[own].stranded = step.stranded.clone();
            }
            own_places.push(own);
        }
        for (step, &own) in other.steps.into_iter().zip(&own_places) {
            for note in step.notes {
                note.add_to(&mut self[own].notes);
            }
        }
        for branch in other.branches {
            let end = own_places[branch.end.0];
            if self.branch_with(end).is_none() {
                self.branches.push(Branch { end, ..branch });
            }
        }
    }

    /// Relabels every hex, so that play stays on its ground when the map is resized or numbered anew.
    pub(super) fn follow_map(&mut self, new: MapFrame) {
        if new == self.frame {
            return;
        }
        for step in &mut self.steps {
            let as_written = Stranded {
                text: step.text.clone(),
                frame: self.frame,
            };
            let old = step.stranded.take().unwrap_or(Box::new(as_written));
            let line = old.frame.relabel(&old.text, &new);
            step.text = line.text.into();
            if line.is_stranded {
                step.stranded = Some(old);
            }
        }
        self.frame = new;
    }

    /// Gives everything the id that it has in this game.
    pub(super) fn follow_renames(&mut self, game: &Game, renames: &Renames) {
        if renames.is_empty() {
            return;
        }
        for step in &mut self.steps {
            step.text = renames.follow_in_line(game, &step.text).into();
            for note in &mut step.notes {
                if let Author::Side(side) = &mut note.author {
                    renames.follow(game, Kind::Side, side);
                }
            }
        }
        for variant in self
            .branches
            .iter_mut()
            .flat_map(|branch| &mut branch.edition.variants)
        {
            renames.follow(game, Kind::Variant, variant);
        }
    }
}

impl std::ops::Index<StepIx> for Branches {
    type Output = Step;

    fn index(&self, step: StepIx) -> &Step {
        &self.steps[step.0]
    }
}

impl std::ops::IndexMut<StepIx> for Branches {
    fn index_mut(&mut self, step: StepIx) -> &mut Step {
        &mut self.steps[step.0]
    }
}
