//! What is in hand in the Map workspace: the tool and what it paints, a patch that is being
//! placed, and a reshaping that is being thought over.

use super::ask_the_rules::AskingDesk;
use super::map_layer::MapLayer;
use super::selection::Hexes;
use super::tool::Tool;
use super::tracing::TracingDesk;
use super::workspace::Workspace;
use crate::state::project::Project;
use sandtable_format::document::{Ordered, Path};
use sandtable_format::edit::{Gesture, Patch, Reshaping, Resize};
use sandtable_format::hex::Hex;
use sandtable_format::hex::scheme::NumberingScheme;
use sandtable_format::model::{BoxKind, Game, Ground, HexsideId, RoadId, TerrainId, paths};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The Map workspace's part of the desk.
#[derive(Debug)]
pub struct MapDesk {
    pub tool: Tool,
    pub terrain: Option<TerrainId>,
    pub hexside: Option<HexsideId>,
    pub road: Option<RoadId>,
    pub level: i32,
    pub box_kind: Option<BoxKind>,
    pub brush_radius: i32,
    /// Painting adds to a hex's terrain, and does not replace it.
    pub paints_second: bool,
    /// Lines and rings are of elevation, since a level was chosen after any terrain.
    pub shapes_level: bool,
    /// Counters, zones and objectives go along with hexes that are moved.
    pub moves_pieces: bool,
    pub locked: BTreeSet<MapLayer>,
    pub typed_terrain: TypedNumber,

    pub picking: Option<Picking>,
    pub floating: Option<FloatingPatch>,
    pub draft: Option<Draft>,
    pub tracing: TracingDesk,
    pub asking: AskingDesk,
}

impl Default for MapDesk {
    fn default() -> Self {
        Self {
            tool: Tool::SELECT,
            terrain: None,
            hexside: None,
            road: None,
            level: 1,
            box_kind: None,
            brush_radius: 0,
            paints_second: false,
            shapes_level: false,
            moves_pieces: false,
            locked: BTreeSet::new(),
            typed_terrain: TypedNumber::default(),
            picking: None,
            floating: None,
            draft: None,
            tracing: TracingDesk::default(),
            asking: AskingDesk::default(),
        }
    }
}

impl MapDesk {
    /// Lets go of whatever the game no longer has, and takes up usual kinds where it holds none.
    pub(super) fn prune(&mut self, project: &Project) {
        self.tracing.prune(project);
        if let Some(picking) = &self.picking
            && project.value(&picking.owner()).is_none()
        {
            self.picking = None;
        }
        let game = project.game();
        // The first terrain is what a blank map has already.
        let usual_terrain = game.terrain.keys().take(2).next_back();
        keep_or_replace(&mut self.terrain, &game.terrain, usual_terrain);
        keep_or_replace(
            &mut self.hexside,
            &game.hexsides,
            game.hexsides.keys().next(),
        );
        keep_or_replace(&mut self.road, &game.roads, game.roads.keys().next());
    }

    /// Tells the tracing of hexes that an edit has painted. Open ground is an example for it where
    /// it is brushed, and not where a hex is filled or erased.
    pub(in crate::state) fn note_painted(&mut self, game: &Game, hexes: impl Iterator<Item = Hex>) {
        let is_proposal = std::mem::take(&mut self.tracing.is_proposing);
        let has_scan = game.map.as_ref().is_some_and(|map| map.scan.is_some());
        if is_proposal || !has_scan {
            return;
        }
        let is_brushed = self.tool == Tool::BRUSH || self.tool.is_shape();
        let is_open_ground = self.terrain.as_ref() == game.terrain.keys().next();
        for hex in hexes {
            self.tracing.proposed.remove(&hex);
            if is_brushed && is_open_ground {
                self.tracing.kept_blank.insert(hex);
            } else {
                self.tracing.kept_blank.remove(&hex);
            }
        }
    }

    pub(super) fn appearance(&self) -> impl PartialEq + use<> {
        (
            self.tool,
            self.picking.is_some(),
            self.draft.clone(),
            self.tracing.is_open,
            self.tracing.view,
            self.tracing.aligning.is_some(),
            self.asking.is_open,
        )
    }
}

fn keep_or_replace<Id: Clone + Eq + std::hash::Hash, T>(
    held: &mut Option<Id>,
    known: &Ordered<Id, T>,
    usual: Option<&Id>,
) {
    if held.as_ref().is_none_or(|id| !known.contains_key(id)) {
        *held = usual.cloned();
    }
}

/// A number that is being typed a digit at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct TypedNumber {
    pub number: usize,
    /// When the last digit was typed, in seconds.
    pub time: f64,
}

/// A list of hexes that clicks on the map are filling in.
#[derive(Clone, Debug, PartialEq)]
pub struct Picking {
    pub list: Path,
    pub prompt: String,
    /// Whether a box may be clicked in place of hexes.
    pub takes_box: bool,
    /// The workspace to go back to.
    pub then: Workspace,
}

impl Picking {
    /// What must exist for the list to be filled in. A rule's list needs only the rule to be on.
    fn owner(&self) -> Path {
        if self.list.starts_with(&paths::rules()) {
            self.list.prefix(2)
        } else {
            self.list.parent()
        }
    }
}

/// A patch that is on the map already, but whose step is still open: moving or turning it again
/// gives back the ground beneath.
#[derive(Clone, Debug)]
pub struct FloatingPatch {
    pub patch: Arc<Patch>,
    pub at: Hex,
    /// Where it came from, unless it was pasted.
    pub home: Option<LiftedPatch>,
    pub gesture: Gesture,
    /// The selection that goes with it.
    pub covered: Hexes,
}

impl FloatingPatch {
    /// The name of its undo step.
    pub fn name(&self) -> &'static str {
        if self.home.is_some() {
            "Move hexes"
        } else {
            "Paste hexes"
        }
    }
}

/// A patch as it was lifted.
#[derive(Clone, Debug)]
pub struct LiftedPatch {
    pub patch: Arc<Patch>,
    pub at: Hex,
    pub hexes: Hexes,
}

/// A reshaping that the map shows and the game does not have yet.
#[derive(Clone, Debug, PartialEq)]
pub enum Draft {
    Resize(Resize),
    CutOut(Hexes),
    Numbering(Box<NumberingDraft>),
}

impl Draft {
    /// The edit that it stands for.
    pub fn reshaping(&self) -> Reshaping {
        match self {
            Self::Resize(resize) => Reshaping::Resize(*resize),
            Self::CutOut(hexes) => Reshaping::CutOut(hexes.iter().copied().collect()),
            Self::Numbering(draft) => Reshaping::Renumber(draft.scheme),
        }
    }
}

/// A numbering of the hexes, which can be worked out from the labels of two of them.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberingDraft {
    pub scheme: NumberingScheme,
    /// The two marked hexes, and their labels as typed.
    pub known: [(Hex, String); 2],
    /// The label that is to take the keyboard.
    pub focus: Option<usize>,
}

impl NumberingDraft {
    /// Moves the first marker that has no label yet to a hex, or else the nearer one.
    pub fn pin(&mut self, ground: &Ground, hex: Hex) {
        if !ground.in_frame(hex) {
            return;
        }
        let [(first, _), (second, _)] = self.known;
        let is_second_nearer =
            ground.layout.distance(second, hex) < ground.layout.distance(first, hex);
        let unlabelled = self.known.iter().position(|(_, label)| label.is_empty());
        let marker = unlabelled.unwrap_or(usize::from(is_second_nearer));
        self.known[marker].0 = hex;
        self.focus = Some(marker);
    }
}
