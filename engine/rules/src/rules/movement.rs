//! A move, step by step (part M). [`Situation::step`] is the one test of a step: orders, the
//! list of reachable places and the end-of-phase check all go through it.

use super::{Factor, Refusal, Situation};
use crate::board::{BoxIx, Place, Points, Status, UnitIx};
use sandtable_format::hex::Hex;
use smallvec::SmallVec;

/// A move in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct March {
    /// In file order, each with the movement points that it has spent.
    movers: SmallVec<[(UnitIx, Points); 2]>,
    /// The marker that moves in their place, if they are hidden.
    marker: Option<UnitIx>,
    has_entered_a_hex: bool,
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
        let movers = units
            .iter()
            .map(|&unit| (unit, Points::default()))
            .collect();
        Self {
            movers,
            marker: None,
            has_entered_a_hex: false,
            at,
            halt: None,
            boxes_moved: 0,
            boxes_allowed,
            came_from: None,
            skips_delay: false,
            escorts: Vec::new(),
        }
    }

    /// The pieces that move.
    pub fn units(&self) -> impl Iterator<Item = UnitIx> + Clone {
        self.marker
            .into_iter()
            .chain(self.troops().filter(|_| self.marker.is_none()))
    }

    /// The units whose speed and costs it goes by.
    pub fn troops(&self) -> impl Iterator<Item = UnitIx> + Clone {
        self.movers.iter().map(|&(unit, _)| unit)
    }

    pub fn includes(&self, unit: UnitIx) -> bool {
        self.marker.map_or_else(
            || {
                self.movers
                    .binary_search_by_key(&unit, |&(unit, _)| unit)
                    .is_ok()
            },
            |it| it == unit,
        )
    }

    /// Takes out a piece whose move has been ended for it.
    pub(crate) fn drop_out(&mut self, unit: UnitIx) {
        let is_marker = self.marker.take_if(|marker| *marker == unit).is_some();
        self.movers
            .retain(|&mut (mover, _)| !is_marker && mover != unit);
        self.escorts.retain(|&escort| escort != unit);
    }

    pub fn spent(&self) -> impl Iterator<Item = Points> {
        self.movers.iter().map(|&(_, spent)| spent)
    }

    /// The same move with some of its units dropped (M2).
    pub fn only(&self, units: &[UnitIx]) -> Result<Self, Refusal> {
        if let Some(halt) = self.halt {
            return Err(Refusal::Halted(halt));
        }
        if let Some(&commander) = self
            .escorts
            .iter()
            .find(|commander| !units.contains(commander))
        {
            return Err(Refusal::CommanderMustStay(commander));
        }
        Ok(Self {
            movers: self
                .movers
                .iter()
                .copied()
                .filter(|(unit, _)| self.marker.is_some() || units.contains(unit))
                .collect(),
            ..self.clone()
        })
    }
}

impl Situation<'_> {
    pub fn allowance(&self, unit: UnitIx) -> Points {
        self.factor(unit, Factor::Move)
    }

    /// The least that any unit of a move has left.
    pub fn points_left(&self, march: &March) -> Points {
        march
            .movers
            .iter()
            .map(|&(unit, spent)| self.allowance(unit).minus(spent))
            .min()
            .unwrap_or_default()
    }

    /// The start of a move by these units, which are in file order.
    pub fn begin(&self, units: &[UnitIx]) -> Result<March, Refusal> {
        if let Some(&absent) = units
            .iter()
            .find(|&&unit| self.position[unit].at == Place::Off)
        {
            return Err(Refusal::NotInPlay(absent));
        }
        let first = *units.first().ok_or(Refusal::NoUnits)?;
        let at = self.position[first].at;
        let fighters = units
            .iter()
            .filter(|&&unit| self.board.is_combat(unit))
            .count();
        match at {
            _ if units.iter().any(|&unit| self.position[unit].at != at) => {
                return Err(Refusal::NotTogether);
            }
            Place::Hex(hex) if self.chart.rules.zoc.lock && self.in_enemy_zone(first, hex) => {
                return Err(Refusal::Locked);
            }
            Place::Hex(_) if fighters > 1 && units.iter().any(|&unit| self.is_routed(unit)) => {
                return Err(Refusal::RoutedMovesAlone);
            }
            _ => {}
        }
        let marker = units
            .iter()
            .copied()
            .find(|&unit| self.board[unit].marker.is_some());
        let troops = marker.map_or(units.into(), |marker| {
            self.position.troops(self.board, marker)
        });
        let boxes = if let Place::Box(index) = at {
            self.track_speed(&troops, index)
        } else {
            0
        };
        match marker {
            Some(_) if units.len() > 1 => Err(Refusal::MarkerMovesAlone),
            _ => Ok(March {
                marker,
                ..March::new(&troops, at, boxes)
            }),
        }
    }

    /// The move after one more step. A delay roll, if one is due, comes after this test.
    pub fn step(&self, march: &March, to: Place) -> Result<March, Refusal> {
        let next = self.step_regardless(march, to)?;
        match to {
            Place::Off if !self.can_stay(march) && march.has_entered_a_hex => {
                Err(Refusal::MustMoveOn)
            }
            Place::Hex(hex) if !self.can_stay(&next) && !self.has_way_on(&next) => {
                Err(Refusal::NoWayOn(hex))
            }
            _ => Ok(next),
        }
    }

    /// A step, whether or not the units could stay where it leads or move on from there.
    pub(super) fn step_regardless(&self, march: &March, to: Place) -> Result<March, Refusal> {
        if let Some(halt) = march.halt {
            return Err(Refusal::Halted(halt));
        }
        let ground = self.board.ground();
        let routed = march.units().find(|&unit| self.is_routed(unit));
        match (march.at, to) {
            (Place::Box(from), _) => self.step_from_box(march, from, to),
            (Place::Hex(from), Place::Hex(hex))
                if ground.layout.distance(from, hex) == 1 && ground.contains(hex) =>
            {
                match routed {
                    Some(unit)
                        if !self.is_toward_safety(unit, from, hex, |leader| {
                            !march.includes(leader)
                        }) =>
                    {
                        Err(Refusal::NotTowardSafety(hex))
                    }
                    _ => self.enter(march, Some(from), hex),
                }
            }
            (Place::Hex(_), Place::Hex(_)) => Err(Refusal::NotNext(march.at, to)),
            (Place::Hex(_), Place::Box(_)) => Err(Refusal::NoWayBack),
            (Place::Hex(_), Place::Off) if march.marker.is_some() => Err(Refusal::RevealFirst),
            (Place::Hex(from), Place::Off) => match routed {
                _ if march.units().all(|unit| self.is_home(unit, from)) => Ok(March {
                    at: to,
                    ..march.clone()
                }),
                Some(_) => Err(Refusal::NotHome(from)),
                None if ground.is_edge(from) => Ok(March {
                    at: to,
                    ..march.clone()
                }),
                None => Err(Refusal::NotAnEdge(from)),
            },
            (Place::Off, _) => Err(march
                .units()
                .next()
                .map_or(Refusal::NoUnits, Refusal::NotInPlay)),
        }
    }

    pub(crate) fn is_home(&self, unit: UnitIx, hex: Hex) -> bool {
        self.board[unit]
            .side
            .is_some_and(|side| self.board[side].home.contains(&hex))
    }

    /// The places to which a step from here could conceivably lead.
    pub fn next_to(&self, place: Place) -> SmallVec<[Place; 7]> {
        match place {
            Place::Hex(hex) => self
                .board
                .ground()
                .neighbours(hex)
                .map(Place::Hex)
                .chain([Place::Off])
                .collect(),
            Place::Box(index) => {
                let spec = &self.board[index];
                spec.links
                    .iter()
                    .copied()
                    .map(Place::Box)
                    .chain(spec.hexes.iter().copied().map(Place::Hex))
                    .collect()
            }
            Place::Off => SmallVec::new(),
        }
    }

    /// Enters a hex from a neighbour or, with none, from off the map.
    pub(super) fn enter(
        &self,
        march: &March,
        from: Option<Hex>,
        hex: Hex,
    ) -> Result<March, Refusal> {
        let first = march.units().next().ok_or(Refusal::NoUnits)?;
        if self.holds_enemy(first, hex) {
            return Err(Refusal::Enemy(hex));
        }
        let zones = self.chart.rules.zoc;
        let is_controlled =
            (zones.stop || zones.enter_cost > 0.0) && self.in_enemy_zone(first, hex);
        let leaves_zone =
            zones.leave_cost > 0.0 && from.is_some_and(|from| self.in_enemy_zone(first, from));
        let tolls = [
            (is_controlled && zones.enter_cost > 0.0, zones.enter_cost),
            (leaves_zone, zones.leave_cost),
        ];
        let toll: Points = tolls
            .into_iter()
            .filter(|&(is_due, _)| is_due)
            .map(|(_, cost)| Points::of(cost))
            .sum();
        let is_minimum = self.chart.rules.movement.minimum_move && !march.has_entered_a_hex;
        let mut next = March {
            at: Place::Hex(hex),
            has_entered_a_hex: true,
            ..march.clone()
        };
        for (unit, spent) in &mut next.movers {
            let cost = self.cost(*unit, from, hex)?.plus(toll);
            let allowance = self.allowance(*unit);
            if spent.plus(cost) > allowance && !(is_minimum && allowance > Points::ZERO) {
                let unit = march.marker.unwrap_or(*unit);
                return Err(Refusal::TooDear {
                    unit,
                    hex,
                    cost,
                    left: allowance.minus(*spent),
                });
            }
            *spent = spent.plus(cost);
        }
        if self.limit_binds_in_passing() && self.can_stay(&next) {
            self.room(march, next.at)?;
        }
        if zones.stop && is_controlled {
            next.halt = Some(Halt::ZoneOfControl);
        }
        Ok(next)
    }

    /// What terrain, hexside or road charge for a hex, if they let the unit in at all.
    pub fn cost(&self, unit: UnitIx, from: Option<Hex>, hex: Hex) -> Result<Points, Refusal> {
        let ground = self.board.ground();
        let class = self.board[unit].class;
        let named = self.position[unit].hidden_in.unwrap_or(unit);
        let terrain = self
            .chart
            .terrain_cost(ground, class, hex)
            .ok_or(Refusal::ClosedTerrain(named, hex));
        match from {
            Some(from) => self
                .chart
                .step_cost(ground, class, from, hex)
                .ok_or_else(|| {
                    terrain
                        .err()
                        .unwrap_or(Refusal::ClosedHexside(named, from, hex))
                }),
            None => terrain,
        }
    }

    /// The move of waiting units as they arrive, if there is room for them (M6, T1). In a move
    /// phase they pay for a hex and may go on.
    pub fn arrive(&self, units: &[UnitIx], place: Place, pays: bool) -> Result<March, Refusal> {
        self.arrive_under(None, units, place, pays)
    }

    /// The same, for units that may be hidden under a marker.
    pub(crate) fn arrive_under(
        &self,
        marker: Option<UnitIx>,
        units: &[UnitIx],
        place: Place,
        pays: bool,
    ) -> Result<March, Refusal> {
        let march = March {
            marker,
            ..March::new(units, place, 0)
        };
        match place {
            Place::Box(_) => {
                self.room(&march, place)?;
                Ok(March {
                    halt: Some(Halt::Arrived),
                    ..march
                })
            }
            Place::Hex(hex) => {
                if units.iter().any(|&unit| self.holds_enemy(unit, hex)) {
                    return Err(Refusal::Enemy(hex));
                }
                if self
                    .combat_units(place)
                    .any(|unit| self.position[unit].status == Status::Routed)
                {
                    return Err(Refusal::RoutedThere(hex));
                }
                units
                    .iter()
                    .try_for_each(|&unit| self.cost(unit, None, hex).map(drop))?;
                self.room(&march, place)?;
                if pays {
                    self.enter(&march, None, hex)
                } else {
                    Ok(march)
                }
            }
            Place::Off => Err(Refusal::NoUnits),
        }
    }

    /// The combat units of other sides in a hex.
    pub fn enemies(&self, of: UnitIx, hex: Hex) -> impl Iterator<Item = UnitIx> {
        self.combat_units(Place::Hex(hex))
            .filter(move |&other| self.board[other].side != self.board[of].side)
    }

    /// Whether the enemy bars a hex. A marker does, real or not, or entering would tell which it is.
    pub fn holds_enemy(&self, of: UnitIx, hex: Hex) -> bool {
        self.position.stack(Place::Hex(hex)).iter().any(|&other| {
            self.board[other].side != self.board[of].side
                && (self.board.is_combat(other) || self.board[other].marker.is_some())
        })
    }

    /// M4.
    pub fn in_enemy_zone(&self, of: UnitIx, hex: Hex) -> bool {
        self.controllers(hex)
            .any(|other| self.board[other].side != self.board[of].side)
    }

    /// The units whose zones of control take in a hex.
    pub fn controllers(&self, hex: Hex) -> impl Iterator<Item = UnitIx> {
        let around = self.board.ground().layout.neighbours(hex);
        around
            .into_iter()
            .flat_map(|hex| self.combat_units(Place::Hex(hex)))
            .filter(|&unit| self.has_zone(unit))
    }

    pub(super) fn has_zone(&self, unit: UnitIx) -> bool {
        match self.position[unit].status {
            Status::Routed => false,
            Status::Disrupted => !self.chart.rules.disrupted.is_some_and(|rule| rule.no_zoc),
            _ => true,
        }
    }
}
