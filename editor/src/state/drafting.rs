//! What is in hand on the map beyond the tool itself: a patch that is being placed, a reshaping that
//! is being thought over, and the layers that are locked.

use super::{Desk, Layer, Project, Selection, Tool};
use sandtable_format::edit::{Gesture, Parts, Patch, Reshaping, Resize};
use sandtable_format::hex::Hex;
use sandtable_format::hex::scheme::NumberingScheme;
use sandtable_format::model::{Ground, TerrainId};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Places within the map's frame, be there a hex or not.
pub type Hexes = Arc<BTreeSet<Hex>>;

#[derive(Debug, Default)]
pub struct MapDesk {
    /// Painting adds to a hex's terrain, and does not replace it.
    pub paints_second: bool,
    /// Lines and rings are of elevation, since a level was chosen after any terrain.
    pub shapes_level: bool,
    /// Counters, zones and objectives go along with hexes that are moved.
    pub moves_pieces: bool,
    pub locked: BTreeSet<Layer>,
    pub floating: Option<Floating>,
    pub draft: Option<Draft>,
    /// The terrain's number as typed so far, and when.
    pub typed: (usize, f64),
}

/// A patch that is on the map already, but whose step is still open: moving or turning it again
/// gives back the ground beneath.
#[derive(Clone, Debug)]
pub struct Floating {
    pub patch: Arc<Patch>,
    pub at: Hex,
    /// Without one it was pasted.
    pub home: Option<Home>,
    pub gesture: Gesture,
    /// The selection that goes with it.
    pub covered: Hexes,
}

/// A patch as it was lifted.
#[derive(Clone, Debug)]
pub struct Home {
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

#[derive(Clone, Debug, PartialEq)]
pub struct NumberingDraft {
    pub scheme: NumberingScheme,
    /// Two hexes, and their labels as typed.
    pub known: [(Hex, String); 2],
    /// The label that is to take the keyboard.
    pub focus: Option<usize>,
}

impl NumberingDraft {
    /// Moves the first marker that has no label yet to a hex, or else the nearer one.
    pub fn pin(&mut self, ground: &Ground, hex: Hex) {
        let rank = |(at, label): &(Hex, String)| {
            (!label.is_empty()).then(|| ground.layout.distance(*at, hex))
        };
        if ground.in_frame(hex) {
            let which = usize::from(rank(&self.known[1]) < rank(&self.known[0]));
            self.known[which].0 = hex;
            self.focus = Some(which);
        }
    }
}

impl Draft {
    pub fn reshaping(&self) -> Reshaping {
        match self {
            Self::Resize(resize) => Reshaping::Resize(*resize),
            Self::CutOut(hexes) => Reshaping::CutOut(hexes.iter().copied().collect()),
            Self::Numbering(draft) => Reshaping::Renumber(draft.scheme),
        }
    }
}

impl Desk {
    pub fn select_hexes(&mut self, hexes: Hexes) {
        self.selection = if hexes.is_empty() {
            Selection::Nothing
        } else {
            Selection::Hexes(hexes)
        };
    }

    /// One hex counts too.
    pub fn selected_hexes(&self) -> Hexes {
        match &self.selection {
            Selection::Hexes(hexes) => hexes.clone(),
            Selection::Hex(hex) => Arc::new([*hex].into()),
            _ => Hexes::default(),
        }
    }

    /// A tool that paints terrain stays in hand.
    pub fn take_up_terrain(&mut self, terrain: TerrainId) {
        self.terrain = Some(terrain);
        self.map.shapes_level = false;
        self.take_up(if self.tool.paints_terrain() {
            self.tool
        } else {
            Tool::BRUSH
        });
    }

    pub fn take_up_level(&mut self, level: i32) {
        self.level = level;
        self.map.shapes_level = true;
        self.take_up(if self.tool.is_shape() {
            self.tool
        } else {
            Tool::LEVEL
        });
    }

    pub fn begin_draft(&mut self, draft: Draft) {
        self.take_up(Tool::SELECT);
        self.map.draft = Some(draft);
        self.form = None;
    }

    /// What cannot be seen is not changed either.
    pub fn can_change(&self, layer: Layer) -> bool {
        self.shows(layer) && !self.map.locked.contains(&layer)
    }

    pub fn parts(has: impl Fn(Layer) -> bool) -> Parts {
        Parts {
            terrain: has(Layer::Terrain),
            elevation: has(Layer::Elevation),
            hexsides: has(Layer::Hexsides),
            roads: has(Layer::Roads),
            names: has(Layer::Names),
        }
    }

    pub fn open_parts(&self) -> Parts {
        Self::parts(|layer| self.can_change(layer))
    }

    /// Lets go of a patch whose step has closed. If the step was undone, the selection goes back too.
    pub(super) fn prune_floating(&mut self, project: &Project) {
        let Some(floating) = self
            .map
            .floating
            .take_if(|it| !project.history().is_open_to(it.gesture))
        else {
            return;
        };
        if project.history().redo_name() == Some(floating.name())
            && self.selected_hexes() == floating.covered
        {
            self.select_hexes(floating.home.map(|home| home.hexes).unwrap_or_default());
        }
    }
}

impl Floating {
    pub fn name(&self) -> &'static str {
        if self.home.is_some() {
            "Move hexes"
        } else {
            "Paste hexes"
        }
    }
}
