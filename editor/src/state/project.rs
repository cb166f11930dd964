//! The open game: its file, its history, and all that is derived from it for showing.

use super::amendments::Amendments;
use super::{Desk, Notice, Pile, Placement, Work};
use crate::jobs::Revision;
use crate::safekeeping::Digest;
use indexmap::IndexMap;
use kurbo::Point;
use sandtable_check::{Consequences, Finding};
use sandtable_engine::Severity;
use sandtable_exchange::pictures::Album;
use sandtable_format::document::{Key, Ordered, Path, Value};
use sandtable_format::edit::{Gesture, History, Parts, Target};
use sandtable_format::file::Source;
use sandtable_format::layers::{Chapter, Edition, InForce, Layer, chronicle};
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{
    AddendumId, Game, Ground, Kind, MissingPictures, UnitId, definitions, references,
};
use sandtable_scene::{Scenery, Sheet};
use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Project {
    pub file: Option<PathBuf>,
    pub album: Album,
    /// The text as it was opened, reloaded or restored. Every save patches this, so undoing gives back the same bytes.
    pub source: Arc<Source>,
    /// The text as it was opened, which Undo may come back to.
    pub(super) opened_source: Arc<Source>,
    /// The text that the file was last read as or saved from.
    pub(super) saved_source: Arc<Source>,
    /// Of the file as it was last opened or saved.
    pub on_disk: Option<Digest>,
    /// No file holds the game as it was opened.
    pub(super) is_astray: bool,
    /// Another program has left the file unreadable, and may yet mend it.
    pub is_file_broken: bool,
    pub(super) history: History,
    /// The document as it was last opened or saved.
    pub(super) saved: Value,
    pub is_changed: bool,
    /// The layer that edits go to, while there is no playtest.
    pub(super) target: Option<Layer>,
    pub(super) is_playing: bool,
    pub edition: Edition,
    pub revision: Revision,
    pub in_force: InForce,
    pub sheet: Sheet,
    pub scenery: Arc<Scenery>,
    /// What of the map the scenery has.
    drawn: Parts,
    pub piles: Arc<[Pile]>,
    /// Those that start apart from their real markers. They are drawn, but cannot be picked up.
    pub decoys: Vec<Pile>,
    pub placements: Ordered<UnitId, Placement>,
    /// The units that have no placement, in file order.
    pub unplaced: Vec<UnitId>,
    /// Of every scenario. While `is_checked` is false they are of an earlier revision.
    pub findings: Vec<Finding>,
    pub dismissed: Vec<Finding>,
    pub missing_pictures: MissingPictures,
    /// Changes with the revision, and also when a picture's file comes or goes.
    pub(super) revision_to_check: Revision,
    pub is_checked: bool,
    /// Findings come first, and get their fixes once those have been tried.
    pub are_fixes_known: bool,
    /// While `are_consequences_known` is false they are of an earlier revision.
    pub consequences: IndexMap<AddendumId, Consequences>,
    pub are_consequences_known: bool,
    /// The old and new ids of what has been renamed, until the playtests have been told.
    pub renamed: Vec<(Key, Key)>,
    chapters: OnceCell<Vec<Chapter>>,
    amendments: OnceCell<Amendments>,
}

impl Project {
    /// A game that has no file yet.
    pub fn new(source: Source) -> Self {
        let document = source.document().clone();
        let in_force = InForce::resolve(&document, &Edition::default(), None);
        let sheet = Sheet::new(in_force.reading.clone());
        let source = Arc::new(source);
        let mut project = Self {
            file: None,
            album: Album::default(),
            opened_source: source.clone(),
            saved_source: source.clone(),
            source,
            on_disk: None,
            is_astray: false,
            is_file_broken: false,
            history: History::new(document.clone()),
            saved: document,
            is_changed: false,
            target: None,
            is_playing: false,
            edition: Edition::default(),
            revision: Revision::next(),
            scenery: Scenery::new(in_force.reading.clone()).into(),
            drawn: Parts::ALL,
            piles: Arc::default(),
            decoys: Vec::new(),
            placements: Ordered::default(),
            unplaced: Vec::new(),
            sheet,
            in_force,
            findings: Vec::new(),
            dismissed: Vec::new(),
            missing_pictures: MissingPictures::new(),
            revision_to_check: Revision::next(),
            is_checked: false,
            are_fixes_known: false,
            consequences: IndexMap::new(),
            are_consequences_known: false,
            renamed: Vec::new(),
            chapters: OnceCell::new(),
            amendments: OnceCell::new(),
        };
        project.place_forces();
        project
    }

    fn place_forces(&mut self) {
        self.piles = Pile::at_start(&self.in_force, &self.sheet).into();
        self.decoys = Pile::decoys_at_start(&self.in_force, &self.sheet);
        self.placements = Placement::all(&self.in_force);
        self.unplaced = self
            .game()
            .units
            .keys()
            .filter(|id| !self.placements.contains_key(*id))
            .cloned()
            .collect();
    }

    pub(super) fn refresh(&mut self) {
        self.prune_target();
        let document = self.history.document();
        let earlier = Some(&self.in_force);
        let in_force = match self.editing() {
            Some(layer) => InForce::with_layer(document, &self.edition, layer, earlier),
            None => InForce::resolve(document, &self.edition, earlier),
        };
        self.take_up(in_force);
    }

    fn take_up(&mut self, in_force: InForce) {
        let earlier = std::mem::replace(&mut self.in_force, in_force);
        self.edition
            .variants
            .retain(|id| self.in_force.reading.game.variants.contains_key(id));
        self.sheet = Sheet::new(self.in_force.reading.clone());
        self.scenery = Scenery::new(
            self.drawn
                .of(&self.in_force.reading, self.scenery.reading()),
        )
        .into();
        if earlier.scenario_id != self.in_force.scenario_id
            || !self.in_force.reading.has_forces_of(&earlier.reading)
        {
            self.place_forces();
        }
        self.note_changes();
        (self.chapters, self.amendments) = Default::default();
        self.revision = Revision::next();
        self.is_checked = false;
        self.are_consequences_known = false;
        self.revision_to_check = self.revision;
    }

    pub fn draw_only(&mut self, parts: Parts) {
        if std::mem::replace(&mut self.drawn, parts) != parts {
            self.refresh();
        }
    }

    fn refresh_if_edited(&mut self) {
        if self.in_force.printed != *self.history.document() {
            // An edit may also have chosen another scenario.
            let is_alike = self.editing().is_none()
                && self
                    .edition
                    .scenario
                    .iter()
                    .all(|id| self.in_force.scenario_id.as_ref() == Some(id));
            match is_alike
                .then(|| self.in_force.with_map_of(self.history.document()))
                .flatten()
            {
                Some(in_force) => self.take_up(in_force),
                None => self.refresh(),
            }
        }
    }

    pub fn game(&self) -> &Game {
        self.in_force.game()
    }

    pub fn ground(&self) -> &Ground {
        &self.in_force.reading.ground
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The document as it was last opened or saved.
    pub fn saved(&self) -> &Value {
        &self.saved
    }

    /// Every dated addendum, in the order in which they apply.
    pub fn chapters(&self) -> &[Chapter] {
        self.chapters
            .get_or_init(|| chronicle(self.history.document()))
    }

    pub fn amendments(&self) -> &Amendments {
        self.amendments
            .get_or_init(|| Amendments::of(&self.in_force))
    }

    /// The value in force at a path.
    pub fn value(&self, path: &Path) -> Option<&Value> {
        self.in_force.reading.document.get(path)
    }

    pub fn point_of(&self, mark: &SheetPlace) -> Option<Point> {
        match mark {
            SheetPlace::Hex(hex) => Some(self.ground().layout.centre(*hex)),
            SheetPlace::Box(id) => Some(self.sheet.boxes.get(id)?.rect.center()),
        }
    }

    /// The hex or box at a point of the sheet.
    pub fn place_at(&self, point: Point) -> Option<SheetPlace> {
        let hex =
            Some(self.ground().layout.hex_at(point)).filter(|&hex| self.ground().contains(hex));
        self.sheet
            .box_at(point)
            .map(|(id, _)| SheetPlace::Box(id.clone()))
            .or(hex.map(SheetPlace::Hex))
    }

    /// Without a layer, the edit goes to the printed game.
    pub fn edit(
        &mut self,
        name: &str,
        gesture: Gesture,
        layer: Option<Layer>,
        work: Work,
        desk: &mut Desk,
    ) {
        if self.lock().is_some() {
            return desk.notice = Some(Notice::problem(
                "This game is read-only here, since a later Sandtable saved it.",
            ));
        }
        let seen = self.in_force.reading.clone();
        let revision = self.revision;
        let skipped = self.in_force.skipped.len();
        let target = layer.map_or(Target::Printed, |layer| {
            Target::Layer(layer, self.edition.clone())
        });
        let outcome = self
            .history
            .edit(name, Some(gesture), target, &seen, |edit| {
                work(edit, desk).inspect(|()| desk.note_painted(&seen.game, edit.painted()))
            });
        if let Some((thing, new)) = desk.renamed.take() {
            self.follow(&thing, &new);
        }
        self.edition.scenario = desk.new_scenario.take().or(self.edition.scenario.take());
        self.refresh_if_edited();
        if let Some(layer) = desk.new_target.take().filter(|_| outcome.is_ok()) {
            self.choose_target(Some(layer));
        } else if let Err(error) = outcome {
            desk.notice = Some(Notice::problem(error.to_string()));
        } else if let Some(broken) = self
            .in_force
            .skipped
            .last()
            .filter(|_| self.in_force.skipped.len() > skipped)
        {
            let layer = broken.layer.describe(self.game());
            self.warn(desk, format!(
                "The {layer} no longer fits the printed game. To change what it sets, undo and choose it under “Editing”."
            ));
        } else if self.revision != revision
            && skipped == self.in_force.skipped.len()
            && !self.in_force.applied.is_empty()
            && seen.document == self.in_force.reading.document
        {
            self.warn(desk,
                "That is changed, but a later change overrides it. To change what is in force, choose that under “Editing”.",
            );
        }
    }

    /// Where an addendum is the cause, the designer is asked about it once the edit is complete.
    fn warn(&self, desk: &mut Desk, text: impl Into<String>) {
        if self.history.overridden_edit().is_none() {
            desk.notice = Some(Notice::problem(text));
        }
    }

    pub fn abandon(&mut self, gesture: Gesture) {
        self.history.abandon(gesture);
        self.refresh_if_edited();
    }

    /// Returns the name of the step.
    pub fn undo(&mut self) -> Option<String> {
        let name = self.history.undo().map(String::from);
        self.follow_source();
        self.refresh_if_edited();
        name
    }

    pub fn redo(&mut self) -> Option<String> {
        let name = self.history.redo().map(String::from);
        self.follow_source();
        self.refresh_if_edited();
        name
    }

    /// A thing is made before it is named, so it takes its id from its name when first saved.
    /// After that the id stays, since records outside the file may use it.
    pub fn settle_new_ids(&mut self, desk: &mut Desk) {
        let mut old = HashSet::new();
        let mut new = Vec::new();
        // What a restored save brings back has had its id for long.
        for known in [&self.saved, self.source.document()] {
            references(known, |it| {
                old.extend(it.defines.then(|| (it.kind, it.name.to_owned())))
            });
        }
        definitions(self.history.document(), |reference| {
            let is_named_here = matches!(
                reference.kind,
                Kind::Unit
                    | Kind::Formation
                    | Kind::Box
                    | Kind::Track
                    | Kind::Zone
                    | Kind::Scenario
            );
            if is_named_here
                && !desk.chosen_ids.contains(reference.name)
                && !old.contains(&(reference.kind, reference.name.to_owned()))
            {
                new.push((reference.kind, reference.path.clone()));
            }
        });
        // Boxes before their track, whose id is part of their paths.
        new.sort_by_key(|(_, path)| std::cmp::Reverse(path.depth()));
        for (kind, path) in new {
            let id = self.history.amend(&self.in_force.reading, |edit| {
                edit.match_id_to_name(kind, &path)
            });
            desk.follow(kind, path.last(), &id);
            self.follow(&path, &id);
        }
        self.refresh_if_edited();
    }

    /// The findings of the scenario on show.
    pub fn findings_here(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| self.is_here(finding))
    }

    pub fn is_here(&self, finding: &Finding) -> bool {
        self.in_force
            .scenario_id
            .as_ref()
            .is_none_or(|id| finding.scenarios.contains(id))
    }

    /// The gravest finding at or below a path.
    pub fn finding_at(&self, path: &Path) -> Option<&Finding> {
        self.findings_here()
            .find(|finding| finding.path.starts_with(path))
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
    }
}
