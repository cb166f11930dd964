//! Where the designer has got to in tracing a scan.

use crate::state::project::Project;
use kurbo::Point;
use sandtable_exchange::import::tracing::{Guess, Lattice, Swatches};
use sandtable_format::hex::{Hex, Layout};
use sandtable_format::model::Ground;
use std::collections::{BTreeMap, HashSet};

/// Whether the Map workspace shows the scan, the map or both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TracingView {
    Scan,
    #[default]
    Both,
    Map,
}

/// The stages of laying the grid over the scan.
#[derive(Clone, Debug, PartialEq)]
pub enum Aligning {
    /// The centres so far, as points of the picture, and what was wrong with the last three.
    Clicking(Vec<Point>, Option<&'static str>),
    /// The printed grid is being looked for, with this to fall back on.
    Counting(Lattice),
    Checking {
        lattice: Lattice,
        is_counted: bool,
    },
}

impl Aligning {
    /// No hex has been clicked yet.
    pub const START: Self = Self::Clicking(Vec::new(), None);
}

/// The tracing panel's part of the desk.
#[derive(Debug, Default)]
pub struct TracingDesk {
    pub is_open: bool,
    pub view: TracingView,
    pub aligning: Option<Aligning>,
    /// Hexes that were brushed with the terrain of a blank one, which the game cannot tell from
    /// the rest.
    pub kept_blank: HashSet<Hex>,
    /// What has been proposed, and neither accepted nor painted over.
    pub proposed: BTreeMap<Hex, Guess>,
    /// The edit in progress is the proposal's, and not the designer's own painting.
    pub is_proposing: bool,
    /// The columns, rows and layout of the map whose hexes those are.
    frame: (i32, i32, Layout),
}

impl TracingDesk {
    /// Switches between the scan alone and the map alone.
    pub fn blink(&mut self) {
        self.view = if self.view == TracingView::Scan {
            TracingView::Map
        } else {
            TracingView::Scan
        };
    }

    /// Once a proposal is undone, the hexes that it left blank are all that stands of it.
    pub fn is_pending(&self, ground: &Ground) -> bool {
        self.standing(ground)
            .any(|(_, guess)| guess.terrain != Swatches::BLANK)
    }

    /// The proposed hexes that the map still has as proposed, which after an undo it does not.
    pub fn standing<'a>(&'a self, ground: &'a Ground) -> impl Iterator<Item = (Hex, &'a Guess)> {
        self.proposed
            .iter()
            .map(|(&hex, guess)| (hex, guess))
            .filter(|(hex, guess)| ground.terrain(*hex) == guess.terrain)
    }

    /// Whether a hex is left to the proposal.
    pub fn is_open_to_proposal(&self, ground: &Ground, hex: Hex) -> bool {
        let terrain = ground.terrain(hex);
        terrain.is_empty()
            || (terrain == Swatches::BLANK && !self.kept_blank.contains(&hex))
            || self
                .proposed
                .get(&hex)
                .is_some_and(|guess| guess.terrain == terrain)
    }

    pub(super) fn prune(&mut self, project: &Project) {
        let ground = project.ground();
        let frame = (ground.columns, ground.rows, ground.layout);
        let has_scan = project.scan().is_some();
        if self.frame != frame || !has_scan {
            self.frame = frame;
            self.kept_blank.clear();
            self.proposed.clear();
        }
        if !has_scan {
            self.aligning = None;
            self.view = TracingView::default();
        }
        self.kept_blank
            .retain(|&hex| ground.terrain(hex) == Swatches::BLANK);
    }
}
