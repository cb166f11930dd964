//! An edit of something that a later addendum changes too. The designer may mean either.

use super::{Gesture, Target};
use crate::document::{Change, Path, Value, Verb};
use crate::layers::{
    Applier, Edition, Layer, Scope, addenda_in_order, conflicts_of_addenda, difference, value_at,
};
use crate::model::{AddendumId, Reading};
use std::collections::HashSet;
use std::sync::Arc;

/// What the designer is asked about when an addendum overrides an edit.
#[derive(Clone, Debug)]
pub struct OverriddenEdit {
    /// The last addendum that changes what the edit did.
    pub entry: AddendumId,
    /// The game as that addendum left it before the edit.
    pub amended: Arc<Reading>,
    /// Where the two meet.
    pub path: Path,
    /// What the edit meant, to be carried out in the addendum instead.
    pub meant: Vec<Change>,
    /// Whether the addendum can no longer be applied, with the edit where it is.
    pub is_in_conflict: bool,
    /// Whether the target had all of it already, so that the edit has changed nothing.
    pub is_idle: bool,
}

/// An edit, as far as it has got.
#[derive(Debug)]
pub(super) struct Attempt {
    pub gesture: Option<Gesture>,
    pub target: Target,
    /// The file before it.
    pub file: Value,
    /// The game that the designer saw before it.
    pub seen: Value,
    pub writes: Vec<Change>,
}

impl Attempt {
    /// Whether an edit with this gesture is more of the same.
    pub(super) fn goes_on_with(&self, gesture: Option<Gesture>) -> bool {
        gesture.is_some() && self.gesture == gesture
    }

    /// The last addendum that overrides it, if one does. `file` is as the edit has left it.
    pub(super) fn overridden_in(&self, file: &Value) -> Option<OverriddenEdit> {
        let mut later = self.addenda_over_target(file);
        if later.is_empty() || self.reaches_the_addenda(file) {
            return None;
        }
        let intent = self.intent(&self.target_in(&self.file), &self.target_in(file));
        later.retain(|entry| intent.overlaps(&changes_of(entry, file)));
        if later.is_empty() {
            return None;
        }
        let were_in_conflict = conflicts_of_addenda(&self.file);
        let are_in_conflict = conflicts_of_addenda(file);
        for entry in later.into_iter().rev() {
            if were_in_conflict.contains(&entry) {
                continue;
            }
            let is_in_conflict = are_in_conflict.contains(&entry);
            let theirs = changes_of(&entry, file);
            let Some(ours) = intent.first_overridden_by(&theirs, is_in_conflict) else {
                continue;
            };
            let layer = Layer::Addendum(entry.clone());
            let (amended, _) = layer.laid_on(layer.beneath(&self.file, &Edition::default()));
            return Some(OverriddenEdit {
                entry,
                amended: Arc::new(Reading::of(amended)),
                path: ours.path.clone(),
                meant: intent.changes().cloned().collect(),
                is_in_conflict,
                is_idle: intent.made.is_empty(),
            });
        }
        None
    }

    /// The addenda that are laid on after the target, in their order.
    fn addenda_over_target(&self, file: &Value) -> Vec<AddendumId> {
        let all = addenda_in_order(file).into_iter().map(|(_, id)| id);
        match &self.target {
            Target::Printed => all.collect(),
            Target::Layer(Layer::Addendum(own), _) => {
                all.skip_while(|id| id != own).skip(1).collect()
            }
            Target::Layer(..) => Vec::new(),
        }
    }

    /// A change of id reaches every addendum, and an edit of the entries themselves is not in doubt.
    fn reaches_the_addenda(&self, file: &Value) -> bool {
        let have_changed = || self.file.child("addenda") != file.child("addenda");
        self.writes.iter().any(is_of_addenda) || (self.target == Target::Printed && have_changed())
    }

    /// The game as the target has it in a file.
    fn target_in(&self, file: &Value) -> Value {
        match &self.target {
            Target::Printed => file.clone(),
            Target::Layer(layer, edition) => layer.laid_on(layer.beneath(file, edition)).0,
        }
    }

    /// `before` and `after` are the target on either side of the edit.
    fn intent(&self, before: &Value, after: &Value) -> Intent {
        let applier = Applier::new(before);
        let mut made = difference(before, after, &applier.frame);
        made.retain(|change| !is_of_addenda(change));
        let mut settled: HashSet<_> = made.iter().map(|change| change.path.clone()).collect();
        let mut so_already = Vec::new();
        // Only the last write to a path counts, but a list may have one for each member.
        for write in self.writes.iter().rev() {
            if !matches!(write.verb, Verb::Insert(_) | Verb::Delete(_)) {
                let is_last = settled.insert(write.path.clone());
                if !is_last {
                    continue;
                }
            }
            let seen = value_at(&self.seen, &applier.frame, &write.path);
            let target = value_at(after, &applier.frame, &write.path);
            let is_whole = matches!(target, Some(Value::Table(_) | Value::Grid(_)));
            if seen == target || is_whole || overlaps_any(write, &made) {
                continue;
            }
            let would_show = applier.apply(&mut self.seen.clone(), write, Scope::Anything);
            if would_show.is_ok() {
                so_already.push(write.clone());
            }
        }
        Intent { made, so_already }
    }
}

/// What an edit was meant to do.
struct Intent {
    made: Vec<Change>,
    /// The changes that the target had already, though the designer saw otherwise.
    so_already: Vec<Change>,
}

impl Intent {
    fn changes(&self) -> impl Iterator<Item = &Change> {
        self.made.iter().chain(&self.so_already)
    }

    fn overlaps(&self, theirs: &[Change]) -> bool {
        self.changes().any(|ours| overlaps_any(ours, theirs))
    }

    /// The first of its changes that an addendum hides, or comes into conflict with.
    fn first_overridden_by(&self, theirs: &[Change], is_in_conflict: bool) -> Option<&Change> {
        // An addendum that adds to a list or rewords a phrase leaves the rest to the game beneath.
        let hides = |it: &&Change| {
            is_in_conflict || matches!(it.verb, Verb::To(_) | Verb::Add(_) | Verb::Remove)
        };
        let hiding: Vec<_> = theirs.iter().filter(hides).cloned().collect();
        let hidden = self.made.iter().find(|ours| overlaps_any(ours, &hiding));
        hidden.or_else(|| {
            self.so_already
                .iter()
                .find(|ours| overlaps_any(ours, theirs))
        })
    }
}

/// Those of an addendum's changes that can be read.
fn changes_of(entry: &AddendumId, file: &Value) -> Vec<Change> {
    let changes = Layer::Addendum(entry.clone()).changes(file);
    changes.into_iter().flatten().collect()
}

fn overlaps_any(change: &Change, others: &[Change]) -> bool {
    others.iter().any(|other| other.path.overlaps(&change.path))
}

fn is_of_addenda(change: &Change) -> bool {
    change.path.words().first() == Some(&"addenda")
}
