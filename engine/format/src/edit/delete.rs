//! Deleting things, and finding first where they are used.

use super::mentions::citing;
use super::names_and_ids::names;
use super::{Edit, EditError, Outcome};
use crate::document::{Path, Value};
use crate::model::{Fate, Kind, kind_at, paths, references, rewrite_references};
use indexmap::IndexSet;

/// Every value outside some things of one kind that names any of them, changes and examples included.
pub fn uses(document: &Value, things: &[Path]) -> Vec<Path> {
    let Some(kind) = things.first().and_then(kind_at) else {
        return Vec::new();
    };
    let ids: IndexSet<_> = things.iter().map(Path::last).collect();
    let mut found = Vec::new();
    if kind == Kind::Section {
        found.extend(ids.iter().flat_map(|id| citing(document, id)));
    }
    references(document, |reference| {
        if !reference.defines
            && ids.contains(reference.name)
            && reference.kind.targets().contains(&kind)
        {
            found.push(reference.path.clone());
        }
    });
    found.retain(|path| !things.iter().any(|thing| path.starts_with(thing)));
    found
}

impl Edit<'_> {
    /// Deletes things of one kind, in the way that suits it.
    pub fn delete_things(&mut self, things: &[Path]) -> Outcome {
        let ids: Vec<_> = things.iter().map(Path::last).collect();
        match things.first().and_then(kind_at) {
            Some(Kind::Terrain) => ids
                .into_iter()
                .try_for_each(|id| self.delete_terrain(&id.into())),
            Some(Kind::Formation) => ids
                .into_iter()
                .try_for_each(|id| self.delete_formation(&id.into())),
            Some(Kind::Track) => ids
                .into_iter()
                .try_for_each(|id| self.delete_track(&id.into())),
            Some(Kind::UnitType) => ids.into_iter().try_for_each(|id| self.delete_unit_type(id)),
            Some(Kind::Scenario) => {
                self.detach_all_based_on(&ids)?;
                self.delete(Kind::Scenario, &ids)
            }
            // Another scenario may have one of its own with this id.
            None | Some(Kind::Condition | Kind::Victory | Kind::Reinforcement | Kind::Outcome) => {
                things.iter().try_for_each(|thing| self.unset(thing))
            }
            Some(kind) => self.delete(kind, &ids),
        }
    }

    /// Half of a matchup means nothing.
    fn delete_unit_type(&mut self, id: &str) -> Outcome {
        let mut matchups: Vec<_> = uses(&self.document, &[paths::unit_type(&id.into())])
            .into_iter()
            .filter(|path| matches!(path.words()[..], ["rules", _, "matchups", _, _]))
            .map(|path| path.parent())
            .collect();
        matchups.dedup();
        matchups
            .iter()
            .rev()
            .try_for_each(|matchup| self.unset(matchup))?;
        self.delete(Kind::UnitType, &[id])
    }

    /// Deletes things, with every mention of them in the game itself and the notes, dismissals
    /// and citations about them. Changes, rulebook text and examples are the designer's to reword, and stay.
    pub fn delete(&mut self, kind: Kind, ids: &[&str]) -> Outcome {
        let before = self.reading().game;
        if let Some(id) = ids.iter().find(|id| !before.ids(kind).contains(id)) {
            let name = self.seen.game.name_of(kind, id);
            return Err(EditError::Refused(format!(
                "{name} is not in the printed game, so it cannot be deleted there."
            )));
        }
        let mut remarks = Vec::new();
        let is_for_good = self.recording.is_none();
        self.document = rewrite_references(&self.document, |reference| {
            if !ids.iter().any(|id| names(reference, kind, id)) {
                return Fate::Keep;
            }
            // What only one layer takes away is still there to be remarked on.
            if is_for_good && matches!(reference.path.words()[..], ["notes" | "dismissed", _, ..]) {
                remarks.push(reference.path.prefix(2));
            }
            if let ["rulebook", _, "governs", _] = reference.path.words()[..] {
                remarks.push(reference.path.clone());
            }
            Fate::Drop
        });
        // Left behind, they would attach to the next thing with that id. Last first, as members move up.
        remarks.dedup();
        remarks
            .iter()
            .rev()
            .try_for_each(|remark| self.unset(remark))?;
        // A reinforcement goes with its last unit.
        for (scenario_id, scenario) in self.reading().game.scenarios.iter() {
            for (id, _) in scenario
                .reinforcements
                .iter()
                .filter(|(_, reinforcement)| reinforcement.units().is_empty())
            {
                let was = before
                    .scenarios
                    .get(scenario_id)
                    .and_then(|scenario| scenario.reinforcements.get(id));
                if was.is_some_and(|was| !was.units().is_empty()) {
                    self.unset(&paths::reinforcement(scenario_id, id))?;
                }
            }
        }
        Ok(())
    }
}
