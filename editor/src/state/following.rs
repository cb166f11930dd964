//! Keeping the desk true to a game in which things are renamed and deleted.

use super::addenda::Subject;
use super::{Desk, Project, Selection};
use sandtable_format::document::Path;
use sandtable_format::model::{Kind, kind_at, paths};

impl Desk {
    /// Takes note of an id that the designer has chosen.
    pub fn note_rename(&mut self, thing: &Path, new: &str) {
        if let Some(kind) = kind_at(thing) {
            self.follow(kind, thing.last(), new);
        }
        for held in [&mut self.rules.table, &mut self.rules.opened]
            .into_iter()
            .flatten()
            .filter(|held| *held == thing)
        {
            *held = thing.parent().key(new);
        }
        self.chosen_ids.insert(new.into());
        self.renamed = Some((thing.clone(), new.into()));
    }

    /// Keeps hold of a thing whose id has changed.
    pub fn follow(&mut self, kind: Kind, old: &str, new: &str) {
        fn follow<Id: AsRef<str> + for<'a> From<&'a str>>(id: &mut Id, old: &str, new: &str) {
            if id.as_ref() == old {
                *id = new.into();
            }
        }
        match (kind, &mut self.selection) {
            (Kind::Box, Selection::Box(id)) => follow(id, old, new),
            (Kind::Track, Selection::Track(id)) => follow(id, old, new),
            (Kind::Zone, Selection::Zone(id)) => follow(id, old, new),
            (Kind::Formation, Selection::Formation(id)) => follow(id, old, new),
            (Kind::Unit, Selection::Units(ids)) => {
                for id in ids.iter_mut() {
                    follow(id, old, new);
                }
            }
            _ => {}
        }
        if let (Kind::Addendum, Subject::Entry(id)) = (kind, &mut self.addenda.subject) {
            follow(id, old, new);
        }
        for id in self
            .listed_formation
            .iter_mut()
            .filter(|_| kind == Kind::Formation)
        {
            follow(id, old, new);
        }
    }

    /// Lets go of whatever the game no longer has, and takes up usual kinds where it holds none.
    pub fn prune(&mut self, project: &Project) {
        self.tracing.prune(project);
        let game = project.game();
        if let Selection::Units(units) = &mut self.selection {
            units.retain(|unit| game.units.contains_key(unit));
        }
        self.prune_floating(project);
        let is_there = match &self.selection {
            Selection::Nothing => true,
            Selection::Hex(hex) => project.ground().contains(*hex),
            Selection::Hexes(hexes) => hexes.iter().all(|&hex| project.ground().in_frame(hex)),
            Selection::Box(id) => project.sheet.boxes.contains_key(id),
            Selection::Track(id) => game.tracks.contains_key(id),
            Selection::Zone(id) => game
                .map
                .as_ref()
                .is_some_and(|map| map.zones.contains_key(id)),
            Selection::Units(units) => !units.is_empty(),
            Selection::Formation(id) => game.formations.contains_key(id),
            Selection::Reinforcement(id) => project
                .in_force
                .scenario()
                .is_some_and(|(_, scenario)| scenario.reinforcements.contains_key(id)),
        };
        if !is_there {
            self.selection = Selection::Nothing;
        }
        // A rule's list of hexes needs only the rule to be on.
        let owner = |list: &Path| {
            if list.starts_with(&paths::rules()) {
                list.prefix(2)
            } else {
                list.parent()
            }
        };
        self.picking
            .take_if(|picking| project.value(&owner(&picking.list)).is_none());
        if self
            .addenda
            .entry()
            .is_some_and(|id| !game.addenda.contains_key(id))
        {
            self.addenda.subject = Subject::Overview;
        }
        self.listed_formation
            .take_if(|id| !game.formations.contains_key(id));
        self.terrain = self
            .terrain
            .take()
            .filter(|id| game.terrain.contains_key(id))
            .or_else(|| game.terrain.keys().take(2).next_back().cloned());
        self.hexside = self
            .hexside
            .take()
            .filter(|id| game.hexsides.contains_key(id))
            .or_else(|| game.hexsides.keys().next().cloned());
        self.road = self
            .road
            .take()
            .filter(|id| game.roads.contains_key(id))
            .or_else(|| game.roads.keys().next().cloned());
    }
}
