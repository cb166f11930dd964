//! Where edits are written, and which edition is on show because of it.

use super::Project;
use sandtable_format::document::Path;
use sandtable_format::layers::{Applied, AsOf, Edition, Layer, addenda_in_order};
use sandtable_format::model::ScenarioId;

impl Project {
    /// The layer that edits go to; without one they go to the printed game.
    pub fn editing(&self) -> Option<&Layer> {
        self.target.as_ref().filter(|_| !self.is_playing)
    }

    /// The layer that sets a value over whatever an edit would now make of it.
    pub fn overrider_of(&self, path: &Path) -> Option<&Layer> {
        let Applied { layer, source, .. } = self.in_force.set_by(path)?;
        let is_above = match self.editing() {
            None => true,
            // Only an addendum is ever shown with other layers over it.
            Some(target @ Layer::Addendum(_)) => {
                let mut later = self
                    .in_force
                    .applied
                    .iter()
                    .skip_while(|applied| applied.layer != *target);
                layer != target
                    && (layer.kind() != target.kind()
                        || later.any(|applied| applied.source == *source))
            }
            Some(_) => false,
        };
        is_above.then_some(layer)
    }

    /// What the workspaces show, which has no variant on but the one that is being edited.
    pub(super) fn shown_edition(&self) -> Edition {
        self.editing().map_or(self.edition.clone(), |layer| {
            layer.edition(self.history().document(), &self.edition)
        })
    }

    /// The layer is also put in force, so that a playtest tries what has just been edited.
    pub fn choose_target(&mut self, target: Option<Layer>) {
        if let Some(layer) = &target {
            let Edition {
                scenario,
                mut variants,
                ..
            } = layer.edition(self.history().document(), &self.edition);
            variants.retain(|id| !self.edition.variants.contains(id));
            self.edition.variants.extend(variants);
            self.edition.scenario = scenario;
        }
        self.target = target;
        self.refresh();
    }

    /// A playtest is of the whole edition. The target waits until editing goes on.
    pub fn set_playing(&mut self, is_playing: bool) {
        if std::mem::replace(&mut self.is_playing, is_playing) != is_playing
            && self.target.is_some()
        {
            self.refresh();
        }
    }

    pub fn show(&mut self, edition: Edition) {
        if edition != self.edition {
            let has_new_date = edition.as_of != self.edition.as_of;
            self.target
                .take_if(|layer| has_new_date && matches!(layer, Layer::Addendum(_)));
            self.edition = edition;
            self.refresh();
        }
    }

    /// Lets go of a target that is gone, or that belongs to a scenario not on show. The date on show
    /// is that of an addendum for as long as it is the target.
    pub(super) fn prune_target(&mut self) {
        let document = self.history().document().clone();
        let shown = self.edition.scenario.clone();
        self.target.take_if(|layer| {
            document.get(&layer.path()).is_none()
                || matches!(layer, Layer::Scenario(id) | Layer::Condition(id, _) if shown.as_ref() != Some(id))
        });
        let addenda = addenda_in_order(&document);
        if let Some(&(day, _)) = addenda
            .iter()
            .find(|(_, id)| self.target == Some(Layer::Addendum(id.clone())))
        {
            let is_latest = addenda.last().is_some_and(|&(last, _)| last == day);
            self.edition.as_of = if is_latest {
                AsOf::Latest
            } else {
                AsOf::Day(day)
            };
        }
    }

    /// Keeps hold of a layer whose id has changed.
    pub(super) fn follow(&mut self, thing: &Path, new: &str) {
        self.renamed.push((thing.last().into(), new.into()));
        let follow_scenario = |id: &mut ScenarioId| {
            if thing.words() == ["scenarios", id.as_str()] {
                *id = new.into();
            }
        };
        if let Some(id) = &mut self.edition.scenario {
            follow_scenario(id);
        }
        for id in self
            .edition
            .variants
            .iter_mut()
            .filter(|id| thing.words() == ["variants", id.as_str()])
        {
            *id = new.into();
        }
        let is_target = self
            .target
            .as_ref()
            .is_some_and(|layer| layer.path() == *thing);
        match &mut self.target {
            Some(Layer::Addendum(id)) if is_target => *id = new.into(),
            Some(Layer::Variant(id)) if is_target => *id = new.into(),
            Some(Layer::Condition(_, id)) if is_target => *id = new.into(),
            Some(Layer::Scenario(id) | Layer::Condition(id, _)) => follow_scenario(id),
            _ => {}
        }
    }
}
