//! Carrying out an edit, and what follows from it for the project and the desk.

use super::{AfterEdit, Desk, Notice, Project};
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Edit, Gesture, Outcome, Target};
use sandtable_format::layers::Layer;
use sandtable_format::model::{Kind, Reading, definitions, references_within};
use std::cmp::Reverse;
use std::collections::HashSet;

/// A transaction. It may also change the desk, to select what it has made.
pub type Work = Box<dyn FnOnce(&mut Edit, &mut Desk) -> Outcome>;

/// The kinds of thing that are made first and named afterwards.
const NAMED_LATER: [Kind; 9] = [
    Kind::Modifier,
    Kind::Ban,
    Kind::Event,
    Kind::Unit,
    Kind::Formation,
    Kind::Box,
    Kind::Track,
    Kind::Zone,
    Kind::Scenario,
];

impl Project {
    /// Makes one undo step, or adds to the step of the same gesture. Without a layer, the edit
    /// goes to the printed game.
    pub fn edit(
        &mut self,
        name: &str,
        gesture: Gesture,
        layer: Option<Layer>,
        work: Work,
        desk: &mut Desk,
    ) {
        if self.lock().is_some() {
            let text = "This game is read-only here, since a later Sandtable saved it.";
            desk.notice = Some(Notice::problem(text));
            return;
        }
        let before = self.in_force.reading.clone();
        let revision = self.revision;
        let skipped = self.in_force.skipped.len();
        let target = match layer {
            Some(layer) => Target::Layer(layer, self.edition.clone()),
            None => Target::Printed,
        };
        let outcome = self
            .history
            .edit(name, Some(gesture), target, &before, |edit| {
                work(edit, desk)?;
                desk.map.note_painted(&before.game, edit.painted());
                Ok(())
            });
        let requests = desk.take_requests();
        if let Err(error) = outcome {
            desk.notice = Some(Notice::problem(error.to_string()));
            return;
        }

        // These come before the refresh, which would let go of a target whose id has changed.
        let mut new_target = None;
        for request in requests {
            match request {
                AfterEdit::FollowRename { thing, new_id } => self.follow_rename(&thing, &new_id),
                AfterEdit::ShowScenario(id) => self.edition.scenario = Some(id),
                AfterEdit::ChooseTarget(layer) => new_target = Some(layer),
            }
        }
        self.refresh_if_edited();
        if new_target.is_some() {
            self.choose_target(new_target);
            return;
        }

        // Where an addendum is the cause, the designer is asked about it once the edit is complete.
        if self.revision != revision
            && let Some(warning) = self.warning_about_layers(&before, skipped)
            && self.history.overridden_edit().is_none()
        {
            desk.notice = Some(Notice::problem(warning));
        }
    }

    /// What to say if an edit has broken a layer, or is hidden by one.
    fn warning_about_layers(&self, before: &Reading, skipped_before: usize) -> Option<String> {
        let skipped = &self.in_force.skipped;
        if skipped.len() > skipped_before {
            let layer = skipped.last()?.layer.describe(self.game());
            return Some(format!(
                "The {layer} no longer fits the printed game. To change what it sets, undo and \
                 choose it under “Editing”."
            ));
        }
        let is_hidden = skipped.len() == skipped_before
            && !self.in_force.applied.is_empty()
            && before.document == self.in_force.reading.document;
        if is_hidden {
            let text = "That is changed, but a later change overrides it. To change what is in \
                        force, choose that under “Editing”.";
            return Some(text.into());
        }
        None
    }

    /// A thing is made before it is named, so it takes its id from its name when first saved.
    /// After that the id stays, since records outside the file may use it.
    pub fn settle_new_ids(&mut self, desk: &mut Desk) {
        for (kind, path) in self.things_with_unsettled_ids(&desk.chosen_ids) {
            let id = self.history.amend(&self.in_force.reading, |edit| {
                edit.match_id_to_name(kind, &path)
            });
            desk.follow_id(kind, path.last(), &id);
            self.follow_rename(&path, &id);
        }
        self.refresh_if_edited();
    }

    /// The file without those of its top tables that are as they were saved.
    fn edited_parts(&self) -> Value {
        let mut edited = Vec::new();
        for (key, part) in self.history.document().as_table().into_iter().flatten() {
            let saved = self.saved.child(key);
            if !saved.is_some_and(|saved| saved.is_just_like(part)) {
                edited.push((key.clone(), part.clone()));
            }
        }
        Value::table(edited)
    }

    fn things_with_unsettled_ids(&self, chosen_ids: &HashSet<String>) -> Vec<(Kind, Path)> {
        // What a restored save brings back has had its id for long.
        let earlier = [&self.saved, self.source.document()];
        let mut unsettled = Vec::new();
        definitions(&self.edited_parts(), |reference| {
            if NAMED_LATER.contains(&reference.kind)
                && !chosen_ids.contains(reference.name)
                && earlier.iter().all(|it| it.get(reference.path).is_none())
            {
                unsettled.push((reference.kind, reference.path.clone()));
            }
        });
        if unsettled.is_empty() {
            return unsettled;
        }
        // A thing may have moved, as a box does when its track is renamed.
        let mut settled = HashSet::new();
        for document in earlier {
            references_within(
                document,
                |shape| !shape.is_of_links(),
                |reference| {
                    if reference.defines {
                        settled.insert((reference.kind, reference.name.to_owned()));
                    }
                },
            );
        }
        unsettled.retain(|(kind, path)| !settled.contains(&(*kind, path.last().to_owned())));
        // Boxes come before their track, whose id is part of their paths.
        unsettled.sort_by_key(|(_, path)| Reverse(path.depth()));
        unsettled
    }
}
