//! A move, step by step (part M). [`Situation::step`] is the one judge of a step: orders, the
//! list of reachable places and the end-of-phase check all go through it.

use super::{Factor, Halt, March, Refusal, Situation};
use crate::board::{Place, Points, UnitIx};
use sandtable_format::hex::Hex;
use smallvec::SmallVec;

impl Situation<'_> {
    /// A unit's movement points.
    pub fn allowance(&self, unit: UnitIx) -> Points {
        self.factor(unit, Factor::Move)
    }

    /// The least that any unit of a move has left.
    pub fn points_left(&self, march: &March) -> Points {
        let movers = march.movers.iter();
        let left = movers.map(|&(unit, spent)| self.allowance(unit).minus(spent));
        left.min().unwrap_or_default()
    }

    /// M2: the start of a move by these pieces, which are in file order.
    pub fn begin(&self, pieces: &[UnitIx]) -> Result<March, Refusal> {
        for &piece in pieces {
            if !self.position.is_on_table(piece) {
                return Err(Refusal::NotInPlay(piece));
            }
        }
        let first = *pieces.first().ok_or(Refusal::NoUnits)?;
        let at = self.position[first].at;
        if pieces.iter().any(|&piece| self.position[piece].at != at) {
            return Err(Refusal::NotTogether);
        }
        if let Place::Hex(hex) = at {
            // M4: under `lock`, a unit that starts in an enemy zone of control cannot move.
            if self.chart.rules.zoc.lock && self.in_enemy_zone(first, hex) {
                return Err(Refusal::Locked);
            }
            self.check_routed_moves_alone(pieces)?;
        }
        // T11: each marker moves by itself, with its force's speed and costs.
        if pieces.len() > 1 && pieces.iter().any(|&piece| self.board.is_marker(piece)) {
            return Err(Refusal::MarkerMovesAlone);
        }
        if !self.board.is_marker(first) {
            return Ok(self.fresh_march(pieces, at));
        }
        let mut march = self.fresh_march(&self.position.troops(self.board, first), at);
        march.marker = Some(first);
        Ok(march)
    }

    fn fresh_march(&self, troops: &[UnitIx], at: Place) -> March {
        let mut march = March::new(troops, at);
        if let Place::Box(index) = at {
            march.boxes_allowed = self.track_speed(troops, index);
        }
        march
    }

    /// The move after one more step. A delay roll, if one is due, comes after this.
    pub fn step(&self, march: &March, to: Place) -> Result<March, Refusal> {
        let next = self.step_in_passing(march, to)?;
        // R7: units may step where they cannot stay only if they can go on to a hex where they can.
        if to == Place::Off && march.has_entered_a_hex && !self.can_stay(march) {
            return Err(Refusal::MustMoveOn);
        }
        if let Place::Hex(hex) = to
            && !self.can_stay(&next)
            && !self.has_way_on(&next)
        {
            return Err(Refusal::NoWayOn(hex));
        }
        Ok(next)
    }

    /// A step, whether or not the units could stay where it leads or move on from there.
    pub(super) fn step_in_passing(&self, march: &March, to: Place) -> Result<March, Refusal> {
        if let Some(halt) = march.halt {
            return Err(Refusal::Halted(halt));
        }
        match (march.at, to) {
            (Place::Box(from), _) => self.step_from_box(march, from, to),
            (Place::Hex(from), Place::Hex(to)) => self.step_on_map(march, from, to),
            (Place::Hex(from), Place::Off) => self.step_off_map(march, from),
            (Place::Hex(_), Place::Box(_)) => Err(Refusal::NoWayBack),
            (Place::Off, _) => {
                let first = march.units().next().ok_or(Refusal::NoUnits)?;
                Err(Refusal::NotInPlay(first))
            }
        }
    }

    fn step_on_map(&self, march: &March, from: Hex, to: Hex) -> Result<March, Refusal> {
        if !self.is_neighbour(from, to) {
            return Err(Refusal::NotNext(march.at, Place::Hex(to)));
        }
        // R5: a routed unit goes only toward safety, and a leader who moves with it is none.
        if let Some(routed) = march.units().find(|&unit| self.is_routed(unit))
            && !self.is_toward_home(routed, from, to)
        {
            let mut leaders = self.leaders_approached(routed, from, to);
            if leaders.all(|leader| march.includes(leader)) {
                return Err(Refusal::NotTowardSafety(to));
            }
        }
        self.enter(march, Some(from), to)
    }

    /// M5: stepping off is free, from any edge hex or from home. R5: routed, only from home.
    fn step_off_map(&self, march: &March, from: Hex) -> Result<March, Refusal> {
        if march.marker.is_some() {
            return Err(Refusal::RevealFirst);
        }
        if !march.units().all(|unit| self.is_home(unit, from)) {
            if march.units().any(|unit| self.is_routed(unit)) {
                return Err(Refusal::NotHome(from));
            }
            if !self.board.ground().is_edge(from) {
                return Err(Refusal::NotAnEdge(from));
            }
        }
        let mut gone = march.clone();
        gone.at = Place::Off;
        Ok(gone)
    }

    /// M1: enters a hex from a neighbour or, with none, from off the map.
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
        let zones = self.zones_on_step(first, from, hex);
        let is_minimum_move = self.chart.rules.movement.minimum_move && !march.has_entered_a_hex;
        let mut next = march.clone();
        next.at = Place::Hex(hex);
        next.has_entered_a_hex = true;
        for (unit, spent) in &mut next.movers {
            let cost = self.cost(*unit, from, hex)?.plus(zones.extra_cost);
            let allowance = self.allowance(*unit);
            let may_overspend = is_minimum_move && allowance > Points::ZERO;
            if spent.plus(cost) > allowance && !may_overspend {
                return Err(Refusal::TooDear {
                    unit: march.marker.unwrap_or(*unit),
                    hex,
                    cost,
                    left: allowance.minus(*spent),
                });
            }
            *spent = spent.plus(cost);
        }
        // M3, R6: the limit may bind in passing, but not where a routed unit and others meet.
        if self.limit_binds_in_passing() && self.can_stay(&next) {
            self.check_room(march, next.at)?;
        }
        if zones.stops {
            next.halt = Some(Halt::ZoneOfControl);
        }
        Ok(next)
    }

    /// M1: what terrain, hexside or road charge for a hex, if they let the unit in at all.
    pub fn cost(&self, unit: UnitIx, from: Option<Hex>, hex: Hex) -> Result<Points, Refusal> {
        let ground = self.board.ground();
        let class = self.board[unit].class;
        let cost = match from {
            Some(from) => self.chart.step_cost(ground, class, from, hex),
            None => self.chart.terrain_cost(ground, class, hex),
        };
        if let Some(cost) = cost {
            return Ok(cost);
        }
        // T11: a refusal names the marker, and not what is under it.
        let named = self.position[unit].hidden_in.unwrap_or(unit);
        let is_open_terrain = self.chart.terrain_cost(ground, class, hex).is_some();
        match from {
            Some(from) if is_open_terrain => Err(Refusal::ClosedHexside(named, from, hex)),
            _ => Err(Refusal::ClosedTerrain(named, hex)),
        }
    }

    /// Whether `to` is a hex of the map that is next to `from`.
    pub(super) fn is_neighbour(&self, from: Hex, to: Hex) -> bool {
        let ground = self.board.ground();
        ground.layout.distance(from, to) == 1 && ground.contains(to)
    }

    pub(crate) fn is_home(&self, unit: UnitIx, hex: Hex) -> bool {
        let side = self.board[unit].side;
        side.is_some_and(|side| self.board[side].home.contains(&hex))
    }

    /// The places to which a step from here could conceivably lead.
    pub fn next_to(&self, place: Place) -> SmallVec<[Place; 7]> {
        let mut places = SmallVec::new();
        match place {
            Place::Hex(hex) => {
                places.extend(self.board.ground().neighbours(hex).map(Place::Hex));
                places.push(Place::Off);
            }
            Place::Box(index) => {
                places.extend(self.board[index].links.iter().copied().map(Place::Box));
                places.extend(self.board[index].hexes.iter().copied().map(Place::Hex));
            }
            Place::Off => {}
        }
        places
    }
}
