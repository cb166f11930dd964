//! What is in the designer's hand: workspace, tool, selection and view. None of it is saved in
//! the game or undone.

use super::addenda::AddendaDesk;
use super::drafting::{Hexes, MapDesk};
use super::{AskingDesk, Camera, Layer, Question, RulesDesk, Tool, TracingDesk};
use sandtable_format::document::Path;
use sandtable_format::edit::Gesture;
use sandtable_format::hex::Hex;
use sandtable_format::model::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub enum Workspace {
    #[default]
    Map,
    Forces,
    Schedule,
    Rules,
    Addenda,
    Playtest,
    Balance,
}

impl Workspace {
    pub const ALL: [Self; 7] = [
        Self::Map,
        Self::Forces,
        Self::Schedule,
        Self::Rules,
        Self::Addenda,
        Self::Playtest,
        Self::Balance,
    ];

    /// Whether it plays the whole edition on show, and so has no edit target.
    pub fn is_for_play(self) -> bool {
        matches!(self, Self::Playtest | Self::Balance)
    }

    pub fn has_canvas(self) -> bool {
        matches!(self, Self::Map | Self::Playtest)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "Map",
            Self::Forces => "Forces",
            Self::Schedule => "Schedule",
            Self::Rules => "Rules",
            Self::Addenda => "Addenda",
            Self::Playtest => "Playtest",
            Self::Balance => "Balance",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Map => "Paint the map, lay out approach tracks and set up the units",
            Self::Forces => "Make the units and their formations",
            Self::Schedule => "Scenarios: their length, reinforcements and victory conditions",
            Self::Rules => "The sequence of play, the charts and the rulebook",
            Self::Addenda => "Dated errata, and what they change",
            Self::Playtest => "Play the scenario as it stands",
            Self::Balance => "Have bots play it many times, to see who wins",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    Hex(Hex),
    /// Never empty.
    Hexes(Hexes),
    Box(BoxId),
    Track(TrackId),
    Zone(ZoneId),
    /// Never empty.
    Units(Vec<UnitId>),
    Formation(FormationId),
    Reinforcement(ReinforcementId),
}

/// A list of hexes that clicks on the map are filling in.
#[derive(Clone, Debug, PartialEq)]
pub struct Picking {
    pub list: Path,
    pub prompt: String,
    /// Whether a box may be clicked in place of hexes.
    pub takes_box: bool,
    pub then: Workspace,
}

/// A line for the status bar about what has just happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
}

impl Notice {
    pub fn done(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_problem: false,
        }
    }

    pub fn problem(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_problem: true,
        }
    }
}

#[derive(Debug, Default)]
pub struct Desk {
    pub workspace: Workspace,
    /// Where leaving the playtest returns to.
    pub before_playtest: Workspace,
    pub tool: Tool,
    pub terrain: Option<TerrainId>,
    pub hexside: Option<HexsideId>,
    pub road: Option<RoadId>,
    pub level: i32,
    pub box_kind: Option<BoxKind>,
    pub brush_radius: i32,
    pub picking: Option<Picking>,
    pub selection: Selection,
    /// The formation whose units the table lists; without one, all.
    pub listed_formation: Option<FormationId>,
    /// What was last asked of the Export dialog.
    pub exported: sandtable_exchange::print::Choices,
    /// The file that units were last imported from.
    pub spreadsheet: Option<std::path::PathBuf>,
    pub unit_table: super::units::UnitTable,
    pub camera: Camera,
    pub map: MapDesk,
    pub hides_minimap: bool,
    pub tracing: TracingDesk,
    pub asking: AskingDesk,
    pub rules: RulesDesk,
    pub addenda: AddendaDesk,
    pub question: Option<Question>,
    /// The thing that an edit has given a new id, for the project to follow.
    pub renamed: Option<(Path, String)>,
    /// The field that is to take the keyboard when it is next drawn.
    pub focus: Option<Path>,
    /// The value that a picture is to be chosen for.
    pub picture_for: Option<Path>,
    /// The path of the finding that was last gone to.
    pub revealed: Option<Path>,
    /// The table of the game that is open in the general form.
    pub form: Option<Path>,
    /// What the form is to open on, unless the next frame has a field for what was revealed.
    pub form_unless_shown: Option<Path>,
    /// Whether the table has yet to scroll to the selected unit.
    pub scroll_to_selection: bool,
    /// Whether the form has yet to scroll to what was revealed.
    pub scroll_to_finding: bool,
    pub lists_all_scenarios: bool,
    pub lists_dismissed: bool,
    pub notice: Option<Notice>,
    /// What the pointer is over, for the status bar.
    pub pointed_at: String,
    /// The hex that has been gone to by name, where the keyboard's cursor is to start.
    pub sought_hex: Option<Hex>,
    /// The scenario that an edit has made, and that is now to be shown.
    pub new_scenario: Option<ScenarioId>,
    /// A layer that an edit has just made, and that further edits are to go to.
    pub new_target: Option<sandtable_format::layers::Layer>,
    /// Ids that the designer has typed, which are therefore not made to match names.
    pub chosen_ids: std::collections::HashSet<String>,
    /// Those that differ from how they start.
    pub(super) toggled: Vec<Layer>,
    gestures: u64,
}

impl Desk {
    pub fn new() -> Self {
        Self {
            level: 1,
            lists_all_scenarios: true,
            ..Self::default()
        }
    }

    pub fn new_gesture(&mut self) -> Gesture {
        self.gestures += 1;
        Gesture(self.gestures)
    }

    pub fn shows(&self, layer: Layer) -> bool {
        self.toggled.contains(&layer) == (layer == Layer::Zones)
    }

    pub fn toggle(&mut self, layer: Layer) {
        match self.toggled.iter().position(|&other| other == layer) {
            Some(index) => drop(self.toggled.remove(index)),
            None => self.toggled.push(layer),
        }
    }

    /// What panels other than the one that changed it must be redrawn for.
    pub fn outline(&self) -> impl PartialEq + use<> {
        (
            self.workspace,
            self.tool,
            self.selection.clone(),
            self.notice.clone(),
            (
                self.picking.is_some(),
                self.form.clone(),
                self.form_unless_shown.clone(),
            ),
            self.pointed_at.clone(),
            (
                self.camera,
                self.tracing.is_open,
                self.tracing.proofing,
                self.tracing.aligning.is_some(),
            ),
            (
                self.rules.page,
                self.rules.table.clone(),
                self.rules.opened.clone(),
                self.rules.pasted.clone(),
            ),
            (
                self.addenda.subject.clone(),
                self.addenda.filter,
                self.addenda.markup,
                self.addenda.compared.clone(),
            ),
            (
                self.question.is_some(),
                self.map.draft.clone(),
                self.asking.is_open,
            ),
        )
    }

    pub fn go_to(&mut self, workspace: Workspace) {
        if self.workspace != Workspace::Playtest {
            self.before_playtest = self.workspace;
        }
        self.workspace = workspace;
        self.picking = None;
        self.form = None;
    }

    pub fn take_up(&mut self, tool: Tool) {
        self.tool = tool;
        self.workspace = Workspace::Map;
        self.picking = None;
        self.map.draft = None;
    }

    /// Goes to the map to fill in a list of hexes, and comes back here afterwards.
    pub fn pick_hexes(&mut self, list: Path, prompt: String, takes_box: bool) {
        self.map.draft = None;
        self.picking = Some(Picking {
            list,
            prompt,
            takes_box,
            then: self.workspace,
        });
        self.workspace = Workspace::Map;
    }

    pub fn stop_picking(&mut self) {
        self.workspace = self
            .picking
            .take()
            .map_or(self.workspace, |picking| picking.then);
    }

    pub fn selected_units(&self) -> &[UnitId] {
        if let Selection::Units(units) = &self.selection {
            units
        } else {
            &[]
        }
    }

    /// Selects a unit alone or, `adding`, puts it in or out of the selection.
    pub fn select_unit(&mut self, unit: &UnitId, adding: bool) {
        let mut units = if adding {
            self.selected_units().to_vec()
        } else {
            Vec::new()
        };
        match units.iter().position(|other| other == unit) {
            Some(index) => drop(units.remove(index)),
            None => units.push(unit.clone()),
        }
        self.selection = if units.is_empty() {
            Selection::Nothing
        } else {
            Selection::Units(units)
        };
    }
}
