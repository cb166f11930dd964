//! Where the designer has got to in tracing a scan.

use super::{Desk, Project, Selection, Tool, Workspace};
use kurbo::Point;
use sandtable_exchange::import::tracing::{Guess, Lattice, Swatches};
use sandtable_format::hex::{Hex, Layout};
use sandtable_format::model::{Game, Ground, PicturePath, Scan};
use std::collections::{BTreeMap, HashSet};

/// Which of the two the Map workspace shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Proofing {
    Scan,
    #[default]
    Both,
    Map,
}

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
    pub const START: Self = Self::Clicking(Vec::new(), None);
}

#[derive(Debug, Default)]
pub struct TracingDesk {
    pub is_open: bool,
    pub proofing: Proofing,
    pub aligning: Option<Aligning>,
    /// Hexes that were brushed with the terrain of a blank one, which the game cannot tell from the rest.
    pub kept_blank: HashSet<Hex>,
    /// What has been proposed, and neither accepted nor painted over.
    pub proposed: BTreeMap<Hex, Guess>,
    /// The edit in progress is the proposal's, and not the designer's own painting.
    pub is_proposing: bool,
    /// The map whose hexes those are.
    frame: (i32, i32, Layout),
}

impl TracingDesk {
    pub fn blink(&mut self) {
        self.proofing = if self.proofing == Proofing::Scan {
            Proofing::Map
        } else {
            Proofing::Scan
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
        if std::mem::replace(&mut self.frame, frame) != frame || project.scan().is_none() {
            (self.kept_blank, self.proposed) = Default::default();
        }
        if project.scan().is_none() {
            (self.aligning, self.proofing) = Default::default();
        }
        self.kept_blank
            .retain(|&hex| ground.terrain(hex) == Swatches::BLANK);
    }
}

impl Desk {
    /// Whether the tracing panel stands in for the inspector.
    pub fn shows_tracing(&self) -> bool {
        self.tracing.is_open && !self.asking.is_open && self.selection == Selection::Nothing
    }

    pub fn open_tracing(&mut self) {
        self.go_to(Workspace::Map);
        self.asking.is_open = false;
        self.tracing.is_open = true;
        self.selection = Selection::Nothing;
        self.map.draft = None;
    }

    pub fn begin_aligning(&mut self) {
        self.tracing.aligning = Some(Aligning::START);
        self.camera.fit();
    }

    /// Open ground is an example where it is brushed, and not where a hex is filled or erased.
    pub(super) fn note_painted(&mut self, game: &Game, hexes: impl Iterator<Item = Hex>) {
        if std::mem::take(&mut self.tracing.is_proposing)
            || game.map.iter().all(|map| map.scan.is_none())
        {
            return;
        }
        let is_example = (self.tool == Tool::BRUSH || self.tool.is_shape())
            && self.terrain.as_ref() == game.terrain.keys().next();
        for hex in hexes {
            self.tracing.proposed.remove(&hex);
            _ = if is_example {
                self.tracing.kept_blank.insert(hex)
            } else {
                self.tracing.kept_blank.remove(&hex)
            };
        }
    }
}

impl Project {
    pub fn scan(&self) -> Option<(&PicturePath, &Scan)> {
        let scan = self.game().map.as_ref()?.scan.as_ref()?;
        Some((scan.picture.as_ref()?, scan))
    }
}
