//! An edit of something that a later addendum changes too. The designer may mean either.

use super::{Gesture, Target};
use crate::document::{Change, Path, Value, Verb};
use crate::layers::{
    Applier, Edition, Layer, Scope, addenda_in_order, conflicts_of_addenda, difference, value_at,
};
use crate::model::{AddendumId, Reading};
use std::sync::Arc;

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
    /// `file` is as the edit has left it.
    pub(super) fn doubt(&self, file: &Value) -> Option<OverriddenEdit> {
        let mut later: Vec<_> = addenda_in_order(file)
            .into_iter()
            .map(|(_, id)| id)
            .collect();
        let [before, after] = match &self.target {
            _ if later.is_empty() => return None,
            Target::Printed => [self.file.clone(), file.clone()],
            Target::Layer(layer @ Layer::Addendum(id), edition) => {
                later.drain(..=later.iter().position(|other| other == id)?);
                [&self.file, file].map(|file| layer.laid_on(layer.beneath(file, edition)).0)
            }
            Target::Layer(..) => return None,
        };
        // A change of id reaches every addendum, and an edit of the entries themselves is not in doubt.
        if later.is_empty()
            || self
                .writes
                .iter()
                .any(|write| write.path.words().first() == Some(&"addenda"))
            || (self.target == Target::Printed
                && self.file.child("addenda") != file.child("addenda"))
        {
            return None;
        }
        let (meant, made) = self.meant(&before, &after);
        let changes_of = |entry: &AddendumId| {
            Layer::Addendum(entry.clone())
                .changes(file)
                .into_iter()
                .flatten()
        };
        later.retain(|entry| {
            changes_of(entry)
                .any(|theirs| meant.iter().any(|ours| ours.path.overlaps(&theirs.path)))
        });
        if later.is_empty() {
            return None;
        }
        let [were_in_conflict, are_in_conflict] = [&self.file, file].map(conflicts_of_addenda);
        later
            .into_iter()
            .rev()
            .filter(|id| !were_in_conflict.contains(id))
            .find_map(|entry| {
                let is_in_conflict = are_in_conflict.contains(&entry);
                let theirs: Vec<_> = changes_of(&entry).collect();
                let meets = |index: usize, ours: &Change, theirs: &Change| {
                    // An addendum that adds to a list or rewords a phrase leaves the rest to the game beneath.
                    let hides = index >= made
                        || matches!(theirs.verb, Verb::To(_) | Verb::Add(_) | Verb::Remove);
                    ours.path.overlaps(&theirs.path) && (hides || is_in_conflict)
                };
                let (_, ours) = meant.iter().enumerate().find(|(index, ours)| {
                    theirs.iter().any(|theirs| meets(*index, ours, theirs))
                })?;
                let layer = Layer::Addendum(entry.clone());
                let amended = Arc::new(Reading::of(
                    layer
                        .laid_on(layer.beneath(&self.file, &Edition::default()))
                        .0,
                ));
                Some(OverriddenEdit {
                    entry,
                    amended,
                    path: ours.path.clone(),
                    meant: meant.clone(),
                    is_in_conflict,
                    is_idle: made == 0,
                })
            })
    }

    /// The changes that the edit made, with their number, then those that the target had already
    /// though the designer saw otherwise.
    fn meant(&self, before: &Value, after: &Value) -> (Vec<Change>, usize) {
        let applier = Applier::new(before);
        let mut meant = difference(before, after, &applier.frame);
        meant.retain(|change| change.path.words().first() != Some(&"addenda"));
        let made = meant.len();
        let mut settled: std::collections::HashSet<_> =
            meant.iter().map(|change| change.path.clone()).collect();
        for write in self.writes.iter().rev() {
            let is_member = matches!(write.verb, Verb::Insert(_) | Verb::Delete(_));
            if !(is_member || settled.insert(write.path.clone())) {
                continue;
            }
            let is_made = |change: &Change| change.path.overlaps(&write.path);
            let [seen, target] =
                [&self.seen, after].map(|game| value_at(game, &applier.frame, &write.path));
            let is_whole = matches!(target, Some(Value::Table(_) | Value::Grid(_)));
            let would_show = || {
                applier
                    .apply(&mut self.seen.clone(), write, Scope::Anything)
                    .is_ok()
            };
            if seen != target && !is_whole && !meant[..made].iter().any(is_made) && would_show() {
                meant.push(write.clone());
            }
        }
        (meant, made)
    }
}
