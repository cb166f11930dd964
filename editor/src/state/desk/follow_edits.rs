//! Keeping the desk true to a game in which things are imported, renamed and deleted.

use super::addenda::Subject;
use super::notice::Notice;
use super::selection::Selection;
use super::{AfterEdit, Desk};
use crate::state::project::Project;
use crate::words::count;
use sandtable_exchange::import::units::Plan;
use sandtable_format::document::Path;
use sandtable_format::model::{Kind, kind_at};

impl Desk {
    /// Takes note, within an edit, of an id that the designer has chosen.
    pub fn note_rename(&mut self, thing: &Path, new: &str) {
        if let Some(kind) = kind_at(thing) {
            self.follow_id(kind, thing.last(), new);
        }
        for held in [&mut self.rules.table, &mut self.rules.opened] {
            if held.as_ref() == Some(thing) {
                *held = Some(thing.parent().key(new));
            }
        }
        self.chosen_ids.insert(new.into());
        self.after_edit(AfterEdit::FollowRename {
            thing: thing.clone(),
            new_id: new.into(),
        });
    }

    /// Says what an import did, and shows all that it added.
    /// Its ids are kept as they are, since the next import goes by them.
    pub fn note_import(&mut self, plan: &Plan) {
        for entry in &plan.entries {
            if entry.is_new {
                self.chosen_ids.insert(entry.id.to_string());
            }
        }
        let listed = self.forces.listed_formation.as_ref();
        if listed.is_some_and(|id| plan.adds_outside(id)) {
            self.forces.listed_formation = None;
        }
        let text = match (plan.added(), plan.changed()) {
            (0, 0) => "The game has all of this already.".into(),
            (0, changed) => format!("Changed {}.", count(changed, "unit")),
            (added, 0) => format!("Added {}.", count(added, "unit")),
            (added, changed) => format!("Added {} and changed {changed}.", count(added, "unit")),
        };
        self.notice = Some(Notice::done(text));
    }

    /// Keeps hold of a thing whose id has changed.
    pub(in crate::state) fn follow_id(&mut self, kind: Kind, old: &str, new: &str) {
        match (kind, &mut self.selection) {
            (Kind::Box, Selection::Box(id)) => replace_id(id, old, new),
            (Kind::Track, Selection::Track(id)) => replace_id(id, old, new),
            (Kind::Zone, Selection::Zone(id)) => replace_id(id, old, new),
            (Kind::Formation, Selection::Formation(id)) => replace_id(id, old, new),
            (Kind::Unit, Selection::Units(ids)) => {
                for id in ids {
                    replace_id(id, old, new);
                }
            }
            _ => {}
        }
        if let Some(opened) = &mut self.rules.opened
            && kind_at(opened) == Some(kind)
            && opened.last() == old
        {
            *opened = opened.parent().key(new);
        }
        if kind == Kind::Addendum
            && let Subject::Entry(id) = &mut self.addenda.subject
        {
            replace_id(id, old, new);
        }
        if kind == Kind::Formation
            && let Some(id) = &mut self.forces.listed_formation
        {
            replace_id(id, old, new);
        }
    }

    /// Lets go of whatever the game no longer has.
    pub fn prune(&mut self, project: &Project) {
        let game = project.game();
        self.map.prune(project);
        self.prune_floating_patch(project);
        if let Selection::Units(units) = &mut self.selection {
            units.retain(|unit| game.units.contains_key(unit));
        }
        if !exists(&self.selection, project) {
            self.selection = Selection::Nothing;
        }
        if let Some(id) = self.addenda.entry()
            && !game.addenda.contains_key(id)
        {
            self.addenda.subject = Subject::Overview;
        }
        if let Some(id) = &self.forces.listed_formation
            && !game.formations.contains_key(id)
        {
            self.forces.listed_formation = None;
        }
    }

    /// Lets go of a patch whose step has closed. If it was undone, the selection goes back too.
    fn prune_floating_patch(&mut self, project: &Project) {
        let Some(floating) = &self.map.floating else {
            return;
        };
        if project.history().is_open_to(floating.gesture) {
            return;
        }
        let is_undone = project.history().redo_name() == Some(floating.name());
        if is_undone && self.selected_hexes() == floating.covered {
            let lifted = floating.home.as_ref().map(|home| home.hexes.clone());
            self.select_hexes(lifted.unwrap_or_default());
        }
        self.map.floating = None;
    }
}

fn replace_id<Id: AsRef<str> + for<'a> From<&'a str>>(id: &mut Id, old: &str, new: &str) {
    if id.as_ref() == old {
        *id = new.into();
    }
}

fn exists(selection: &Selection, project: &Project) -> bool {
    let game = project.game();
    match selection {
        Selection::Nothing => true,
        Selection::Hex(hex) => project.ground().contains(*hex),
        Selection::Hexes(hexes) => hexes.iter().all(|&hex| project.ground().in_frame(hex)),
        Selection::Box(id) => project.sheet.boxes.contains_key(id),
        Selection::Panel(id) => project.sheet.panel(id).is_some(),
        Selection::Track(id) => game.tracks.contains_key(id),
        Selection::Zone(id) => game
            .map
            .as_ref()
            .is_some_and(|map| map.zones.contains_key(id)),
        Selection::Units(units) => !units.is_empty(),
        Selection::Formation(id) => game.formations.contains_key(id),
        Selection::Reinforcement(id) => {
            let shown = project.in_force.scenario();
            shown.is_some_and(|(_, scenario)| scenario.reinforcements.contains_key(id))
        }
    }
}
