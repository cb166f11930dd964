//! Deleting things, and finding first where they are used.

use super::mentions::citing;
use super::names_and_ids::refers_to;
use super::{Edit, Outcome, refuse};
use crate::document::{Path, Value};
use crate::model::{Fate, Game, Kind, kind_at, paths, references, rewrite_references};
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
        let mut each = ids.iter().copied();
        match things.first().and_then(kind_at) {
            Some(Kind::Terrain) => each.try_for_each(|id| self.delete_terrain(&id.into())),
            Some(Kind::Formation) => each.try_for_each(|id| self.delete_formation(&id.into())),
            Some(Kind::Track) => each.try_for_each(|id| self.delete_track(&id.into())),
            Some(Kind::UnitType) => each.try_for_each(|id| self.delete_unit_type(id)),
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

    /// Removes values that are given in the order of the file. The last goes first, as the members of a list move up.
    fn unset_all(&mut self, mut paths: Vec<Path>) -> Outcome {
        paths.dedup();
        for path in paths.iter().rev() {
            self.unset(path)?;
        }
        Ok(())
    }

    /// Half of a matchup means nothing.
    fn delete_unit_type(&mut self, id: &str) -> Outcome {
        let matchups = uses(&self.document, &[paths::unit_type(&id.into())])
            .into_iter()
            .filter(|path| matches!(path.words()[..], ["rules", _, "matchups", _, _]))
            .map(|path| path.parent())
            .collect();
        self.unset_all(matchups)?;
        self.delete(Kind::UnitType, &[id])
    }

    /// Deletes things, with every mention of them in the game itself and the notes, dismissals
    /// and citations about them. Changes, rulebook text and examples are the designer's to reword, and stay.
    pub fn delete(&mut self, kind: Kind, ids: &[&str]) -> Outcome {
        let before = self.reading().game;
        if let Some(id) = ids.iter().find(|id| !before.ids(kind).contains(id)) {
            let name = self.seen.game.name_of(kind, id);
            return refuse(format!(
                "{name} is not in the printed game, so it cannot be deleted there."
            ));
        }
        let mut remarks = Vec::new();
        let is_for_good = self.recording.is_none();
        self.document = rewrite_references(&self.document, |reference| {
            if !ids.iter().any(|id| refers_to(reference, kind, id)) {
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
        // Left behind, they would attach to the next thing with that id.
        self.unset_all(remarks)?;
        self.delete_emptied_reinforcements(&before)
    }

    /// A reinforcement goes with its last unit.
    fn delete_emptied_reinforcements(&mut self, before: &Game) -> Outcome {
        for (scenario_id, scenario) in self.reading().game.scenarios.iter() {
            let old = before.scenarios.get(scenario_id);
            for (id, reinforcement) in scenario.reinforcements.iter() {
                let was = old.and_then(|old| old.reinforcements.get(id));
                let had_units = was.is_some_and(|was| !was.units().is_empty());
                if had_units && reinforcement.units().is_empty() {
                    self.unset(&paths::reinforcement(scenario_id, id))?;
                }
            }
        }
        Ok(())
    }
}
