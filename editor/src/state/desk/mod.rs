//! What is in the designer's hand: workspace, tool, selection and view. None of it is saved in
//! the game or undone.

pub mod addenda;
pub mod ask_the_rules;
pub mod camera;
mod canvas;
mod follow_edits;
pub mod forces;
pub mod map;
pub mod map_layer;
mod navigation;
pub mod notice;
pub mod question;
mod reveal;
pub mod rules;
mod select_cells;
pub mod selection;
mod spotlight;
pub mod testers;
pub mod tool;
pub mod tracing;
pub mod unit_listing;
pub mod workspace;

use addenda::AddendaDesk;
use camera::Camera;
use canvas::CanvasDesk;
use forces::ForcesDesk;
use map::MapDesk;
use map_layer::MapLayer;
use notice::Notice;
use question::Question;
use rules::RulesDesk;
use sandtable_format::document::Path;
use sandtable_format::edit::{Gesture, Parts};
use sandtable_format::layers::Layer;
use sandtable_format::model::{ScenarioId, UnitId};
use selection::{Hexes, Selection};
use spotlight::Spotlight;
use std::collections::HashSet;
use workspace::Workspace;

/// What all workspaces share, and a part for each workspace or panel that keeps more.
#[derive(Debug, Default)]
pub struct Desk {
    pub workspace: Workspace,
    pub selection: Selection,
    pub camera: Camera,
    pub notice: Option<Notice>,
    pub question: Option<Question>,
    /// The table of the game that is open in the general form.
    pub form: Option<Path>,
    pub spotlight: Spotlight,

    pub canvas: CanvasDesk,
    pub findings: FindingsDesk,
    pub map: MapDesk,
    pub forces: ForcesDesk,
    pub rules: RulesDesk,
    pub addenda: AddendaDesk,
    pub testers: testers::TestersDesk,

    /// Ids that the designer has typed, which are therefore not made to match names.
    pub chosen_ids: HashSet<String>,
    /// Where leaving the playtest returns to.
    before_playtest: Workspace,
    /// What the edit in progress has asked for.
    requests: Vec<AfterEdit>,
    gestures: u64,
}

/// Which findings the Findings panel lists.
#[derive(Debug)]
pub struct FindingsDesk {
    pub lists_all_scenarios: bool,
    pub lists_dismissed: bool,
    /// The codes whose findings are all listed, however many they are.
    pub listed_in_full: HashSet<&'static str>,
}

impl Default for FindingsDesk {
    fn default() -> Self {
        Self {
            lists_all_scenarios: true,
            lists_dismissed: false,
            listed_in_full: HashSet::new(),
        }
    }
}

/// What an edit asks of the project. It is done as soon as the edit has succeeded.
#[derive(Debug)]
pub enum AfterEdit {
    FollowRename {
        thing: Path,
        new_id: String,
    },
    ShowScenario(ScenarioId),
    /// Send further edits to a layer that this one has made.
    ChooseTarget(Layer),
}

impl Desk {
    /// A mark for the edits of one drag or entry, which together make one undo step.
    pub fn new_gesture(&mut self) -> Gesture {
        self.gestures += 1;
        Gesture(self.gestures)
    }

    /// Queues a request from within an edit.
    pub fn after_edit(&mut self, request: AfterEdit) {
        self.requests.push(request);
    }

    pub(super) fn take_requests(&mut self) -> Vec<AfterEdit> {
        std::mem::take(&mut self.requests)
    }

    /// The selected units, if units are selected.
    pub fn selected_units(&self) -> &[UnitId] {
        match &self.selection {
            Selection::Units(units) => units,
            _ => &[],
        }
    }

    /// Selects a unit alone or, `adding`, puts it in or out of the selection.
    pub fn select_unit(&mut self, unit: &UnitId, adding: bool) {
        let mut units = if adding {
            self.selected_units().to_vec()
        } else {
            Vec::new()
        };
        if let Some(index) = units.iter().position(|other| other == unit) {
            units.remove(index);
        } else {
            units.push(unit.clone());
        }
        self.selection = if units.is_empty() {
            Selection::Nothing
        } else {
            Selection::Units(units)
        };
    }

    /// The selected hexes, be they one or many.
    pub fn selected_hexes(&self) -> Hexes {
        match &self.selection {
            Selection::Hexes(hexes) => hexes.clone(),
            Selection::Hex(hex) => Hexes::new([*hex].into()),
            _ => Hexes::default(),
        }
    }

    /// Selects these hexes, or nothing if there are none.
    pub fn select_hexes(&mut self, hexes: Hexes) {
        self.selection = if hexes.is_empty() {
            Selection::Nothing
        } else {
            Selection::Hexes(hexes)
        };
    }

    /// Whether a layer of the map is on show.
    pub fn shows(&self, layer: MapLayer) -> bool {
        self.canvas.shows(layer)
    }

    /// Whether the tools may change a layer. What cannot be seen is not changed either.
    pub fn can_change(&self, layer: MapLayer) -> bool {
        self.shows(layer) && !self.map.locked.contains(&layer)
    }

    /// The parts of the map that the tools may change.
    pub fn open_parts(&self) -> Parts {
        MapLayer::parts_where(|layer| self.can_change(layer))
    }

    /// All that one panel may change and another show. If it differs after a frame, the panels
    /// that were drawn first need another.
    pub fn appearance(&self) -> impl PartialEq + use<> {
        (
            self.workspace,
            self.selection.clone(),
            self.camera,
            self.notice.clone(),
            self.question.is_some(),
            self.form.clone(),
            self.spotlight.has_fallback_form(),
            self.canvas.pointed_at.clone(),
            self.map.appearance(),
            self.rules.appearance(),
            self.addenda.appearance(),
            self.testers.page,
        )
    }
}
