//! A move, step by step (part M). [`Situation::step`] is the one test of a step: orders, the
//! list of reachable places and the end-of-phase check all go through it.

use super::{Refusal, Situation};
use crate::board::{BoxIx, Place, Points, Status, UnitIx};
use crate::hex::Hex;

/// A move in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct March {
    /// In file order, each with the movement points that it has spent.
    movers: Vec<(UnitIx, Points)>,
    pub at: Place,
    pub halt: Option<Halt>,
    pub boxes_moved: u32,
    /// Its speed when it began, plus any box that it has paid for.
    pub boxes_allowed: u32,
    pub(super) came_from: Option<BoxIx>,
    pub skips_delay: bool,
    /// Commanders who paid for it, and so must stay with it (T9).
    pub escorts: Vec<UnitIx>,
}

/// What has ended a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    ZoneOfControl,
    Delayed,
    Turned,
    Arrived,
}

impl March {
    pub(super) fn new(units: &[UnitIx], at: Place, boxes_allowed: u32) -> Self {
        let movers = units.iter().map(|&unit| (unit, Points::default())).collect();
        Self {
            movers,
            at,
            halt: None,
            boxes_moved: 0,
            boxes_allowed,
            came_from: None,
            skips_delay: false,
            escorts: Vec::new(),
        }
    }

    pub fn units(&self) -> impl Iterator<Item = UnitIx> + Clone {
        self.movers.iter().map(|&(unit, _)| unit)
    }

    pub fn includes(&self, unit: UnitIx) -> bool {
        self.movers.binary_search_by_key(&unit, |&(unit, _)| unit).is_ok()
    }

    pub fn spent(&self) -> impl Iterator<Item = Points> {
        self.movers.iter().map(|&(_, spent)| spent)
    }

    /// The same move with some of its units dropped (M2).
    pub fn only(&self, units: &[UnitIx]) -> Result<Self, Refusal> {
        if let Some(halt) = self.halt {
            return Err(Refusal::Halted(halt));
        }
        if let Some(&commander) = self.escorts.iter().find(|commander| !units.contains(commander)) {
            return Err(Refusal::CommanderMustStay(commander));
        }
        Ok(Self {
            movers: self.movers.iter().copied().filter(|(unit, _)| units.contains(unit)).collect(),
            ..self.clone()
        })
    }
}

impl Situation<'_> {
    pub fn allowance(&self, unit: UnitIx) -> Points {
        Points::of(self.board.counter(unit).movement.at(self.position[unit].step).unwrap_or(0.0))
    }

    /// The least that any unit of a move has left.
    pub fn points_left(&self, march: &March) -> Points {
        march.movers.iter().map(|&(unit, spent)| self.allowance(unit).minus(spent)).min().unwrap_or_default()
    }

    /// The start of a move by these units, which are in file order.
    pub fn begin(&self, units: &[UnitIx]) -> Result<March, Refusal> {
        if let Some(&absent) = units.iter().find(|&&unit| self.position[unit].at == Place::Off) {
            return Err(Refusal::NotInPlay(absent));
        }
        let first = *units.first().ok_or(Refusal::NoUnits)?;
        match self.position[first].at {
            at if units.iter().any(|&unit| self.position[unit].at != at) => Err(Refusal::NotTogether),
            Place::Hex(hex) if self.chart.rules.zoc.lock && self.in_enemy_zone(first, hex) => Err(Refusal::Locked),
            at @ Place::Box(index) => Ok(March::new(units, at, self.track_speed(units, index))),
            at => Ok(March::new(units, at, 0)),
        }
    }

    /// The move after one more step. A delay roll, if one is due, comes after this test.
    pub fn step(&self, march: &March, to: Place) -> Result<March, Refusal> {
        if let Some(halt) = march.halt {
            return Err(Refusal::Halted(halt));
        }
        let ground = self.board.ground();
        match (march.at, to) {
            (Place::Box(from), _) => self.step_from_box(march, from, to),
            (Place::Hex(from), Place::Hex(hex)) if ground.layout.distance(from, hex) == 1 && ground.contains(hex) => {
                self.enter(march, Some(from), hex)
            }
            (Place::Hex(_), Place::Hex(_)) => Err(Refusal::NotNext(march.at, to)),
            (Place::Hex(_), Place::Box(_)) => Err(Refusal::NoWayBack),
            (Place::Hex(from), Place::Off) => {
                let is_home =
                    |unit: UnitIx| self.board[unit].side.is_some_and(|side| self.board[side].home.contains(&from));
                if ground.is_edge(from) || march.units().all(is_home) {
                    Ok(March { at: to, ..march.clone() })
                } else {
                    Err(Refusal::NotAnEdge(from))
                }
            }
            (Place::Off, _) => Err(march.units().next().map_or(Refusal::NoUnits, Refusal::NotInPlay)),
        }
    }

    /// The places to which a step from here could conceivably lead.
    pub fn next_to(&self, place: Place) -> Vec<Place> {
        match place {
            Place::Hex(hex) => self.board.ground().neighbours(hex).map(Place::Hex).chain([Place::Off]).collect(),
            Place::Box(index) => {
                let spec = &self.board[index];
                spec.links.iter().copied().map(Place::Box).chain(spec.hexes.iter().copied().map(Place::Hex)).collect()
            }
            Place::Off => Vec::new(),
        }
    }

    /// Enters a hex from a neighbour or, with none, from off the map.
    pub(super) fn enter(&self, march: &March, from: Option<Hex>, hex: Hex) -> Result<March, Refusal> {
        let first = march.units().next().ok_or(Refusal::NoUnits)?;
        if self.holds_enemy(first, hex) {
            return Err(Refusal::Enemy(hex));
        }
        let mut next = March { at: Place::Hex(hex), ..march.clone() };
        for (unit, spent) in &mut next.movers {
            let cost = self.cost(*unit, from, hex)?;
            let left = self.allowance(*unit).minus(*spent);
            if cost > left {
                return Err(Refusal::TooDear { unit: *unit, hex, cost, left });
            }
            *spent = spent.plus(cost);
        }
        if self.limit_binds_in_passing() {
            self.room(march, next.at)?;
        }
        if self.chart.rules.zoc.stop && self.in_enemy_zone(first, hex) {
            next.halt = Some(Halt::ZoneOfControl);
        }
        Ok(next)
    }

    fn cost(&self, unit: UnitIx, from: Option<Hex>, hex: Hex) -> Result<Points, Refusal> {
        let (ground, class) = (self.board.ground(), self.board[unit].class);
        let terrain = self.chart.terrain_cost(ground, class, hex).ok_or(Refusal::ClosedTerrain(unit, hex));
        match from {
            Some(from) => self
                .chart
                .step_cost(ground, class, from, hex)
                .ok_or_else(|| terrain.err().unwrap_or(Refusal::ClosedHexside(unit, from, hex))),
            None => terrain,
        }
    }

    /// The move of waiting units as they arrive, if there is room for them (M6, T1). In a move
    /// phase they pay for a hex and may go on.
    pub fn arrive(&self, units: &[UnitIx], place: Place, pays: bool) -> Result<March, Refusal> {
        let march = March::new(units, place, 0);
        match place {
            Place::Box(_) => {
                self.room(&march, place)?;
                Ok(March { halt: Some(Halt::Arrived), ..march })
            }
            Place::Hex(hex) => {
                if units.iter().any(|&unit| self.holds_enemy(unit, hex)) {
                    return Err(Refusal::Enemy(hex));
                }
                if self.combat_units(place).any(|unit| self.position[unit].status == Status::Routed) {
                    return Err(Refusal::RoutedThere(hex));
                }
                units.iter().try_for_each(|&unit| self.cost(unit, None, hex).map(drop))?;
                self.room(&march, place)?;
                if pays { self.enter(&march, None, hex) } else { Ok(march) }
            }
            Place::Off => Err(Refusal::NoUnits),
        }
    }

    fn enemies(&self, of: UnitIx, hex: Hex) -> impl Iterator<Item = UnitIx> {
        self.combat_units(Place::Hex(hex)).filter(move |&other| self.board[other].side != self.board[of].side)
    }

    pub fn holds_enemy(&self, of: UnitIx, hex: Hex) -> bool {
        self.enemies(of, hex).next().is_some()
    }

    /// M4.
    pub fn in_enemy_zone(&self, of: UnitIx, hex: Hex) -> bool {
        let around = self.board.ground().layout.neighbours(hex);
        around
            .into_iter()
            .flat_map(|hex| self.enemies(of, hex))
            .any(|enemy| self.position[enemy].status != Status::Routed)
    }
}
