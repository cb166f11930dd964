//! The open game: its file, its history, and all that is derived from it for showing.

mod amendments;
mod edit_target;
mod find_place;
mod on_disk;
mod placement;

pub use amendments::changed_by;
pub use on_disk::OnDisk;
pub use placement::Placement;

use crate::jobs::Revision;
use crate::safekeeping::Digest;
use amendments::Amendments;
use indexmap::IndexMap;
use sandtable_check::{Consequences, Finding};
use sandtable_engine::Severity;
use sandtable_exchange::pictures::Album;
use sandtable_format::document::{Key, Ordered, Path, Value};
use sandtable_format::edit::{Gesture, History, Parts};
use sandtable_format::file::Source;
use sandtable_format::layers::{Chapter, Edition, InForce, Layer, chronicle};
use sandtable_format::model::{
    AddendumId, Game, Ground, MissingPictures, PicturePath, Scan, UnitId,
};
use sandtable_scene::{Pile, Scenery, Sheet};
use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

/// The open game. Panels only read it.
pub struct Project {
    // The file.
    pub file: Option<PathBuf>,
    pub album: Album,
    /// The text as it was opened, reloaded or restored. Every save patches this, so undoing gives
    /// back the same bytes.
    pub source: Arc<Source>,
    /// The text as it was opened, which Undo may come back to.
    opened_source: Arc<Source>,
    /// The text that the file was last read as or saved from.
    pub(super) saved_source: Arc<Source>,
    /// The document as it was last opened or saved.
    pub(super) saved: Value,
    /// The digest of the file as it was last opened or saved.
    pub on_disk: Option<Digest>,
    /// No file holds the game as it was opened, so it would be lost with the window.
    is_in_no_file: bool,
    /// Another program has left the file unreadable, and may yet mend it.
    pub is_file_broken: bool,
    pub is_changed: bool,

    // Editing.
    pub(super) history: History,
    /// The layer that edits go to, while there is no playtest.
    target: Option<Layer>,
    is_playing: bool,
    /// The old and new ids of what has been renamed, until the playtests have been told.
    renames: Vec<(Key, Key)>,

    // What is on show.
    pub edition: Edition,
    pub revision: Revision,
    pub in_force: InForce,
    pub sheet: Arc<Sheet>,
    pub scenery: Arc<Scenery>,
    /// The parts of the map that the scenery has.
    drawn: Parts,
    pub piles: Arc<[Pile]>,
    /// Those that start apart from their real markers. They are drawn, but cannot be picked up.
    pub decoys: Vec<Pile>,
    pub placements: Ordered<UnitId, Placement>,
    /// The units that have no placement, in file order.
    pub unplaced: Vec<UnitId>,
    chapters: OnceCell<Vec<Chapter>>,
    amendments: OnceCell<Amendments>,

    // What the validator has found.
    /// The findings of every scenario. While `is_checked` is false they are of an earlier revision.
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
}

impl Project {
    /// A game that has no file yet.
    pub fn new(source: Source) -> Self {
        let document = source.document().clone();
        let in_force = InForce::resolve(&document, &Edition::default(), None);
        let source = Arc::new(source);
        let mut project = Self {
            file: None,
            album: Album::default(),
            opened_source: source.clone(),
            saved_source: source.clone(),
            source,
            saved: document.clone(),
            on_disk: None,
            is_in_no_file: false,
            is_file_broken: false,
            is_changed: false,
            history: History::new(document),
            target: None,
            is_playing: false,
            renames: Vec::new(),
            edition: Edition::default(),
            revision: Revision::next(),
            sheet: Arc::new(Sheet::new(
                in_force.reading.clone(),
                in_force.scenario_id.as_ref(),
            )),
            scenery: Scenery::new(in_force.reading.clone()).into(),
            in_force,
            drawn: Parts::ALL,
            piles: Arc::default(),
            decoys: Vec::new(),
            placements: Ordered::default(),
            unplaced: Vec::new(),
            chapters: OnceCell::new(),
            amendments: OnceCell::new(),
            findings: Vec::new(),
            dismissed: Vec::new(),
            missing_pictures: MissingPictures::new(),
            revision_to_check: Revision::next(),
            is_checked: false,
            are_fixes_known: false,
            consequences: IndexMap::new(),
            are_consequences_known: false,
        };
        project.place_forces();
        project
    }

    /// The game as it is on show, with its layers applied.
    pub fn game(&self) -> &Game {
        self.in_force.game()
    }

    /// The hexes of the map on show.
    pub fn ground(&self) -> &Ground {
        &self.in_force.reading.ground
    }

    /// The file as it has been edited, with the steps that Undo and Redo go through.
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

    /// The hexes, boxes and counters that are not as printed.
    pub fn amendments(&self) -> &Amendments {
        self.amendments
            .get_or_init(|| Amendments::of(&self.in_force))
    }

    /// The value in force at a path.
    pub fn value(&self, path: &Path) -> Option<&Value> {
        self.in_force.reading.document.get(path)
    }

    /// The map's scan, if it has one with a picture.
    pub fn scan(&self) -> Option<(&PicturePath, &Scan)> {
        let scan = self.game().map.as_ref()?.scan.as_ref()?;
        Some((scan.picture.as_ref()?, scan))
    }

    /// The findings of the scenario on show.
    pub fn findings_here(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| self.is_here(finding))
    }

    /// Whether a finding holds in the scenario on show.
    pub fn is_here(&self, finding: &Finding) -> bool {
        let shown = self.in_force.scenario_id.as_ref();
        shown.is_none_or(|id| finding.scenarios.contains(id))
    }

    /// The gravest finding at or below a path.
    pub fn finding_at(&self, path: &Path) -> Option<&Finding> {
        self.findings_here()
            .find(|finding| finding.path.starts_with(path))
    }

    /// How many findings of a severity there are, in all scenarios.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
    }

    /// Takes back the step that a gesture has made.
    pub fn abandon(&mut self, gesture: Gesture) {
        self.history.abandon(gesture);
        self.refresh_if_edited();
    }

    /// Takes back the last step, and returns its name.
    pub fn undo(&mut self) -> Option<String> {
        let name = self.history.undo().map(String::from);
        self.follow_source();
        self.refresh_if_edited();
        name
    }

    /// Makes the step again that was last undone, and returns its name.
    pub fn redo(&mut self) -> Option<String> {
        let name = self.history.redo().map(String::from);
        self.follow_source();
        self.refresh_if_edited();
        name
    }

    /// Leaves the other parts of the map out of the scenery.
    pub fn draw_only(&mut self, parts: Parts) {
        if self.drawn != parts {
            self.drawn = parts;
            self.refresh();
        }
    }

    /// “Turn 3 (13:00)”, by the scenario on show.
    pub fn turn_in_words(&self, turn: u32) -> String {
        match self.in_force.scenario() {
            Some((_, scenario)) => scenario.turn_in_words(turn),
            None => format!("Turn {turn}"),
        }
    }

    /// Works out afresh all that is on show.
    pub(super) fn refresh(&mut self) {
        self.prune_target();
        let document = self.history.document();
        let earlier = Some(&self.in_force);
        let in_force = match self.editing() {
            Some(layer) => InForce::with_layer(document, &self.edition, layer, earlier),
            None => InForce::resolve(document, &self.edition, earlier),
        };
        self.put_on_show(in_force);
    }

    /// Refreshes if the document has changed, by a short cut if only the map has.
    pub(super) fn refresh_if_edited(&mut self) {
        if self.in_force.printed.is_just_like(self.history.document()) {
            return;
        }
        // An edit may also have chosen another scenario.
        let chosen = &self.edition.scenario;
        let is_same_scenario = chosen.is_none() || *chosen == self.in_force.scenario_id;
        if self.editing().is_none()
            && is_same_scenario
            && let Some(in_force) = self.in_force.with_map_of(self.history.document())
        {
            self.put_on_show(in_force);
        } else {
            self.refresh();
        }
    }

    fn put_on_show(&mut self, in_force: InForce) {
        let earlier = std::mem::replace(&mut self.in_force, in_force);
        let reading = &self.in_force.reading;
        self.edition
            .variants
            .retain(|id| reading.game.variants.contains_key(id));
        self.sheet = Arc::new(Sheet::new(
            reading.clone(),
            self.in_force.scenario_id.as_ref(),
        ));
        self.scenery = Scenery::new(self.drawn.of(reading, self.scenery.reading())).into();
        let is_same_scenario = earlier.scenario_id == self.in_force.scenario_id;
        if !is_same_scenario || !reading.has_forces_of(&earlier.reading) {
            self.place_forces();
        }
        self.update_is_changed();
        self.chapters = OnceCell::new();
        self.amendments = OnceCell::new();
        self.revision = Revision::next();
        self.revision_to_check = self.revision;
        self.is_checked = false;
        self.are_consequences_known = false;
    }

    fn place_forces(&mut self) {
        self.piles = Pile::at_start(&self.in_force, &self.sheet).into();
        self.decoys = Pile::decoys_at_start(&self.in_force, &self.sheet);
        self.placements = Placement::all(&self.in_force);
        let units = self.game().units.keys();
        self.unplaced = units
            .filter(|id| !self.placements.contains_key(*id))
            .cloned()
            .collect();
    }
}
