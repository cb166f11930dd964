//! Undo and redo. Each step is a snapshot, so no edit needs an inverse.

use super::overridden_edit::Attempt;
use super::{Edit, EditError, Outcome, OverriddenEdit, Target};
use crate::document::Value;
use crate::file::{Source, within_limits};
use crate::model::Reading;
use std::collections::VecDeque;
use std::sync::Arc;

/// Once the steps hold more than this, the oldest go.
const MAX_BYTES: usize = 256 << 20;

/// Edits with the same gesture, such as those of one drag, make one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

#[derive(Debug)]
struct UndoStep {
    name: String,
    /// The document on the other side of the step.
    document: Value,
    /// And the text that was last taken whole there.
    source: Option<Arc<Source>>,
    /// The bytes that only this step holds.
    weight: usize,
}

/// A gesture that can still add to the last step, or take it back.
#[derive(Debug)]
struct OpenGesture {
    gesture: Gesture,
    /// The redo steps that it pushed aside.
    undone: Vec<UndoStep>,
}

/// A document, with the steps that undo and redo its edits.
#[derive(Debug)]
pub struct History {
    document: Value,
    /// The text that was last taken whole.
    source: Option<Arc<Source>>,
    done: VecDeque<UndoStep>,
    undone: Vec<UndoStep>,
    open: Option<OpenGesture>,
    /// The last edit, or all edits of the last gesture.
    last: Option<Attempt>,
}

impl History {
    /// A history with no steps yet.
    pub fn new(document: Value) -> Self {
        Self {
            document,
            source: None,
            done: VecDeque::new(),
            undone: Vec::new(),
            open: None,
            last: None,
        }
    }

    /// The document as it now stands.
    pub fn document(&self) -> &Value {
        &self.document
    }

    /// The text, with its comments, that [`Self::replace`] has put in place of the one that was opened.
    pub fn replacing_source(&self) -> Option<&Arc<Source>> {
        self.source.as_ref()
    }

    /// Runs a transaction, wholly or not at all. One that changes nothing leaves no step.
    pub fn edit<T>(
        &mut self,
        name: &str,
        gesture: Option<Gesture>,
        target: Target,
        seen: &Reading,
        work: impl FnOnce(&mut Edit) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut edit = Edit::begin(&self.document, target.clone(), seen);
        let result = work(&mut edit)?;
        // A name is typed letter by letter, and only the one that it began as is in other names.
        let first_seen = match &self.last {
            Some(last) if last.goes_on_with(gesture) => &last.seen,
            _ => &seen.document,
        };
        edit.follow_names_of_sides(first_seen)?;
        within_limits(&edit.document)
            .map_err(|limit| EditError::Refused(format!("After this edit {limit}.")))?;
        let writes = std::mem::take(&mut edit.writes);
        let document = edit.finish()?;
        let mut attempt = match self.last.take() {
            Some(last) if last.goes_on_with(gesture) => last,
            _ => Attempt {
                gesture,
                target,
                file: self.document.clone(),
                seen: seen.document.clone(),
                writes: Vec::new(),
            },
        };
        attempt.writes.extend(writes);
        self.last = Some(attempt);
        if let Some(gesture) = gesture {
            self.take_back(gesture);
        }
        if !document.is_just_like(&self.document) {
            self.step(name, gesture, document, self.source.clone());
        }
        Ok(result)
    }

    /// Takes another text whole. It is a step even if only its comments differ.
    pub fn replace(&mut self, name: &str, source: Arc<Source>) {
        self.last = None;
        self.step(name, None, source.document().clone(), Some(source));
    }

    fn step(
        &mut self,
        name: &str,
        gesture: Option<Gesture>,
        document: Value,
        source: Option<Arc<Source>>,
    ) {
        let before = std::mem::replace(&mut self.document, document);
        self.done.push_back(UndoStep {
            name: name.into(),
            weight: before.weight_beside(Some(&self.document)),
            document: before,
            source: std::mem::replace(&mut self.source, source),
        });
        let undone = std::mem::take(&mut self.undone);
        self.open = gesture.map(|gesture| OpenGesture { gesture, undone });
        let mut weight: usize = self.done.iter().map(|step| step.weight).sum();
        while weight > MAX_BYTES && self.done.len() > 1 {
            weight -= self.done.pop_front().map_or(0, |oldest| oldest.weight);
        }
    }

    /// Makes a change that the designer does not see, such as to ids, part of the last step.
    pub fn amend<T>(&mut self, seen: &Reading, work: impl FnOnce(&mut Edit) -> T) -> T {
        let mut edit = Edit::begin(&self.document, Target::Printed, seen);
        let result = work(&mut edit);
        self.document = edit.as_stated();
        self.open = None;
        self.last = None;
        result
    }

    /// Whether the last edit changed something that a later addendum changes too.
    pub fn overridden_edit(&self) -> Option<OverriddenEdit> {
        self.last.as_ref()?.overridden_in(&self.document)
    }

    /// Takes back what a gesture has done so far, and leaves no trace of it.
    pub fn abandon(&mut self, gesture: Gesture) {
        self.last.take_if(|last| last.gesture == Some(gesture));
        self.take_back(gesture);
    }

    /// Whether the last step is this gesture's, and can still be taken back or added to.
    pub fn is_open_to(&self, gesture: Gesture) -> bool {
        self.open
            .as_ref()
            .is_some_and(|open| open.gesture == gesture)
    }

    fn take_back(&mut self, gesture: Gesture) {
        if let Some(open) = self.open.take_if(|open| open.gesture == gesture)
            && let Some(step) = self.done.pop_back()
        {
            self.document = step.document;
            self.undone = open.undone;
        }
    }

    /// The name of the step that would be undone.
    pub fn undo_name(&self) -> Option<&str> {
        self.done.back().map(|step| &*step.name)
    }

    /// The name of the step that would be redone.
    pub fn redo_name(&self) -> Option<&str> {
        self.undone.last().map(|step| &*step.name)
    }

    /// Returns the name of the step, if there was one.
    pub fn undo(&mut self) -> Option<&str> {
        let step = self.done.pop_back()?;
        let step = self.cross(step);
        self.undone.push(step);
        self.redo_name()
    }

    /// Returns the name of the step, if there was one.
    pub fn redo(&mut self) -> Option<&str> {
        let step = self.undone.pop()?;
        let step = self.cross(step);
        self.done.push_back(step);
        self.undo_name()
    }

    /// Goes to the other side of a step. Returns the step that leads back.
    fn cross(&mut self, mut step: UndoStep) -> UndoStep {
        self.open = None;
        self.last = None;
        std::mem::swap(&mut self.document, &mut step.document);
        std::mem::swap(&mut self.source, &mut step.source);
        step
    }
}
