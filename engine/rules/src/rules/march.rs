//! A move in progress: who is in it, where it has got to and what it has spent.

use super::Refusal;
use crate::board::{BoxIx, Place, Points, RuleIx, UnitIx};
use smallvec::SmallVec;

/// A move in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct March {
    /// The units, in file order.
    pub(super) movers: SmallVec<[Mover; 2]>,
    /// T11: the marker that moves in their place, if they are hidden.
    pub(super) marker: Option<UnitIx>,
    pub(super) has_entered_a_hex: bool,
    pub at: Place,
    pub halt: Option<Halt>,
    pub boxes_moved: u32,
    /// T4, T6: its speed when it began, plus any box that it has paid for.
    pub boxes_allowed: u32,
    /// T5: the box that it has just left.
    pub(super) came_from: Option<BoxIx>,
    /// T7, T8: whether it has passed, or paid off, the roll to leave its box.
    pub skips_delay: bool,
    /// T9: the commanders who paid for it, and so must stay with it.
    pub escorts: Vec<UnitIx>,
}

/// One unit of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mover {
    pub unit: UnitIx,
    pub spent: Points,
    /// G: its movement points if a modifier has fixed them, with the first that had a say.
    pub fixed_allowance: Option<(Points, RuleIx)>,
}

/// What has ended a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// M4: it has entered an enemy zone of control.
    ZoneOfControl,
    /// T7: it has failed a delay roll.
    Delayed,
    /// T5: it has turned around.
    Turned,
    /// T1: it has arrived in a box.
    Arrived,
    /// B: a ban forbids going on.
    Banned(RuleIx),
}

impl March {
    /// A move that has gone nowhere and spent nothing, and is allowed no box.
    pub(super) fn new(units: &[UnitIx], at: Place) -> Self {
        let fresh = |&unit| Mover {
            unit,
            spent: Points::ZERO,
            fixed_allowance: None,
        };
        Self {
            movers: units.iter().map(fresh).collect(),
            marker: None,
            has_entered_a_hex: false,
            at,
            halt: None,
            boxes_moved: 0,
            boxes_allowed: 0,
            came_from: None,
            skips_delay: false,
            escorts: Vec::new(),
        }
    }

    /// The pieces that move: the marker if there is one, or else the units.
    pub fn units(&self) -> impl Iterator<Item = UnitIx> + Clone {
        let count = match self.marker {
            Some(_) => 1,
            None => self.movers.len(),
        };
        (0..count).map(|index| self.marker.unwrap_or_else(|| self.movers[index].unit))
    }

    /// The units whose speed and costs it goes by.
    pub fn troops(&self) -> impl Iterator<Item = UnitIx> + Clone {
        self.movers.iter().map(|mover| mover.unit)
    }

    /// Whether a piece is one of those that move.
    pub fn includes(&self, piece: UnitIx) -> bool {
        if let Some(marker) = self.marker {
            return marker == piece;
        }
        let found = self.movers.binary_search_by_key(&piece, |mover| mover.unit);
        found.is_ok()
    }

    /// The movement points that each of its troops has spent.
    pub fn spent(&self) -> impl Iterator<Item = Points> {
        self.movers.iter().map(|mover| mover.spent)
    }

    /// Takes out a piece whose move has been ended for it.
    pub(crate) fn drop_out(&mut self, piece: UnitIx) {
        if self.marker == Some(piece) {
            self.marker = None;
            self.movers.clear();
        }
        self.movers.retain(|mover| mover.unit != piece);
        self.escorts.retain(|&escort| escort != piece);
    }

    /// M2: the same move, going on with only some of its units.
    pub fn only(&self, units: &[UnitIx]) -> Result<Self, Refusal> {
        if let Some(halt) = self.halt {
            return Err(Refusal::Halted(halt));
        }
        for &commander in &self.escorts {
            if !units.contains(&commander) {
                return Err(Refusal::CommanderMustStay(commander));
            }
        }
        let mut rest = self.clone();
        if self.marker.is_none() {
            rest.movers.retain(|mover| units.contains(&mover.unit));
        }
        Ok(rest)
    }
}
