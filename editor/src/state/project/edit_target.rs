//! Where edits are written, and which edition is on show because of it.

use super::Project;
use sandtable_check::Finding;
use sandtable_format::document::{Key, Path};
use sandtable_format::layers::{Applied, AsOf, Edition, Layer, addenda_in_order};
use sandtable_format::model::{Day, ScenarioId};

impl Project {
    /// The layer that edits go to; without one they go to the printed game.
    pub fn editing(&self) -> Option<&Layer> {
        if self.is_playing {
            None
        } else {
            self.target.as_ref()
        }
    }

    /// The layer that sets a value over whatever an edit would now make of it.
    pub fn overrider_of(&self, path: &Path) -> Option<&Layer> {
        let setter = self.in_force.set_by(path)?;
        if self.is_above_target(setter) {
            Some(&setter.layer)
        } else {
            None
        }
    }

    fn is_above_target(&self, change: &Applied) -> bool {
        let Some(target) = self.editing() else {
            return true;
        };
        // Only an addendum is ever shown with other layers over it.
        if !matches!(target, Layer::Addendum(_)) || change.layer == *target {
            return false;
        }
        if change.layer.kind() != target.kind() {
            return true;
        }
        let in_order = self.in_force.applied.iter();
        let mut from_target = in_order.skip_while(|applied| applied.layer != *target);
        from_target.any(|applied| applied.source == change.source)
    }

    /// What the workspaces show, which has no variant on but the one that is being edited.
    pub(in crate::state) fn shown_edition(&self) -> Edition {
        match self.editing() {
            Some(layer) => layer.edition(self.history.document(), &self.edition),
            None => self.edition.clone(),
        }
    }

    /// The edition on show, moved to a day, or as printed without one. The last day of all is
    /// “latest”, which takes in entries yet to be written.
    pub fn edition_on(&self, day: Option<Day>) -> Edition {
        let as_of = match day {
            None => AsOf::Printed,
            Some(day) if self.game().addenda_dates().last() == Some(&day) => AsOf::Latest,
            Some(day) => AsOf::Day(day),
        };
        Edition {
            as_of,
            ..self.edition.clone()
        }
    }

    /// Sends edits to a layer. It is also put in force, so that a playtest tries what has just
    /// been edited.
    pub fn choose_target(&mut self, target: Option<Layer>) {
        if let Some(layer) = &target {
            let needed = layer.edition(self.history.document(), &self.edition);
            for variant in needed.variants {
                if !self.edition.variants.contains(&variant) {
                    self.edition.variants.push(variant);
                }
            }
            self.edition.scenario = needed.scenario;
        }
        self.target = target;
        self.refresh();
    }

    /// A playtest is of the whole edition. The target waits until editing goes on.
    pub fn set_playing(&mut self, is_playing: bool) {
        if self.is_playing == is_playing {
            return;
        }
        self.is_playing = is_playing;
        if self.target.is_some() {
            self.refresh();
        }
    }

    /// Puts an edition on show. Another date ends the editing of an addendum.
    pub fn show(&mut self, edition: Edition) {
        if edition == self.edition {
            return;
        }
        if edition.as_of != self.edition.as_of && matches!(self.target, Some(Layer::Addendum(_))) {
            self.target = None;
        }
        self.edition = edition;
        self.refresh();
    }

    /// Turns to a scenario in which a finding holds, unless it holds in the one on show.
    pub fn show_scenario_of(&mut self, finding: &Finding) {
        if !self.is_here(finding)
            && let Some(first) = finding.scenarios.first()
        {
            self.show(Edition {
                scenario: Some(first.clone()),
                ..self.edition.clone()
            });
        }
    }

    /// Lets go of a target that is gone, or that belongs to a scenario not on show. The date on
    /// show is that of an addendum for as long as it is the target.
    pub(super) fn prune_target(&mut self) {
        let Some(target) = &self.target else { return };
        let document = self.history.document();
        let is_of_other_scenario = match target {
            Layer::Scenario(id) | Layer::Condition(id, _) => {
                self.edition.scenario.as_ref() != Some(id)
            }
            _ => false,
        };
        if is_of_other_scenario || document.get(&target.path()).is_none() {
            self.target = None;
            return;
        }
        let Layer::Addendum(entry) = target else {
            return;
        };
        let addenda = addenda_in_order(document);
        if let Some(&(day, _)) = addenda.iter().find(|(_, id)| id == entry) {
            let is_latest = addenda.last().is_some_and(|&(last, _)| last == day);
            self.edition.as_of = if is_latest {
                AsOf::Latest
            } else {
                AsOf::Day(day)
            };
        }
    }

    /// Keeps hold of the scenario, variants and target when the id of a thing changes.
    pub(in crate::state) fn follow_rename(&mut self, thing: &Path, new: &str) {
        self.renames.push((thing.last().into(), new.into()));
        if let Some(id) = &mut self.edition.scenario {
            follow_scenario(id, thing, new);
        }
        for id in &mut self.edition.variants {
            if thing.words() == ["variants", id.as_str()] {
                *id = new.into();
            }
        }
        let Some(target) = &mut self.target else {
            return;
        };
        let is_target = target.path() == *thing;
        match target {
            Layer::Addendum(id) if is_target => *id = new.into(),
            Layer::Variant(id) if is_target => *id = new.into(),
            Layer::Condition(_, id) if is_target => *id = new.into(),
            Layer::Scenario(id) | Layer::Condition(id, _) => follow_scenario(id, thing, new),
            _ => {}
        }
    }

    /// The old and new id of each thing that was renamed since this was last called.
    pub fn take_renames(&mut self) -> Vec<(Key, Key)> {
        std::mem::take(&mut self.renames)
    }
}

fn follow_scenario(id: &mut ScenarioId, renamed: &Path, new: &str) {
    if renamed.words() == ["scenarios", id.as_str()] {
        *id = new.into();
    }
}
