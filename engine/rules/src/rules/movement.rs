//! A move, step by step (part M). [`Situation::step`] is the one judge of a step: orders, the
//! list of reachable places and the end-of-phase check all go through it.

use super::march::Mover;
use super::step_cost::Standing;
use super::{Factor, Halt, March, Refusal, Situation, Subject, Toll};
use crate::board::{Place, Points, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Banned, How};
use smallvec::SmallVec;

impl Situation<'_> {
    /// The least that any unit of a move has left.
    pub fn points_left(&self, march: &March) -> Points {
        let movers = march.movers.iter();
        let left = movers.map(|mover| self.allowance_of(mover).minus(mover.spent));
        left.min().unwrap_or_default()
    }

    fn allowance_of(&self, mover: &Mover) -> Points {
        match mover.fixed_allowance {
            Some((allowance, _)) => allowance,
            None => self.factor(mover.unit, Factor::Move),
        }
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
            return Ok(self.fresh_march(pieces, None, at));
        }
        let force = self.position.troops(self.board, first);
        Ok(self.fresh_march(&force, Some(first), at))
    }

    fn fresh_march(&self, troops: &[UnitIx], marker: Option<UnitIx>, at: Place) -> March {
        let mut march = March::new(troops, at);
        march.marker = marker;
        self.fix_allowances(&mut march, How::Move);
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
        self.enter(march, Some(from), to, How::Move)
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
        self.check_bans_of_march(march, Some(from), None, How::Exit)?;
        let mut gone = march.clone();
        gone.at = Place::Off;
        Ok(gone)
    }

    /// B: whether every unit of a move may take a step that costs nothing.
    pub(super) fn check_bans_of_march(
        &self,
        march: &March,
        from: Option<Hex>,
        to: Option<Hex>,
        how: How,
    ) -> Result<(), Refusal> {
        if !self.chart.special.forbids(Banned::Step) {
            return Ok(());
        }
        let standing = self.standing_of(march, how);
        for unit in march.troops() {
            let step = step_of_march(unit, from, to, how, &standing);
            self.check_step_ban(&step)
                .map_err(|it| it.naming(march.marker))?;
        }
        Ok(())
    }

    /// M1: enters a hex from a neighbour or, with none, from off the map.
    pub(super) fn enter(
        &self,
        march: &March,
        from: Option<Hex>,
        hex: Hex,
        how: How,
    ) -> Result<March, Refusal> {
        let first = march.units().next().ok_or(Refusal::NoUnits)?;
        if self.holds_enemy(first, hex) {
            return Err(Refusal::Enemy(hex));
        }
        let is_minimum_move = self.chart.rules.movement.minimum_move && !march.has_entered_a_hex;
        let mut next = march.clone();
        next.at = Place::Hex(hex);
        next.has_entered_a_hex = true;
        for mover in &mut next.movers {
            let toll = self.toll_in_march(march, mover.unit, from, hex, how)?;
            let allowance = self.allowance_of(mover);
            let may_overspend = is_minimum_move && allowance > Points::ZERO;
            if mover.spent.plus(toll.cost) > allowance && !may_overspend {
                return Err(Refusal::TooDear {
                    unit: march.marker.unwrap_or(mover.unit),
                    hex,
                    cost: toll.cost,
                    left: allowance.minus(mover.spent),
                    rule: toll
                        .modified_by
                        .or(mover.fixed_allowance.map(|(_, rule)| rule)),
                });
            }
            mover.spent = mover.spent.plus(toll.cost);
            next.halt = next.halt.or(toll.halted_by.map(Halt::Banned));
        }
        // M3, R6: the limit may bind in passing, but not where a routed unit and others meet.
        if self.limit_binds_in_passing() && self.can_stay(&next) {
            self.check_room(march, next.at)?;
        }
        // M4: an enemy that enters a zone of control halts.
        if self.chart.rules.zoc.stop && self.in_enemy_zone(first, hex) {
            next.halt = Some(Halt::ZoneOfControl);
        }
        Ok(next)
    }

    /// What a step of a move comes to for one of its units.
    #[inline]
    fn toll_in_march(
        &self,
        march: &March,
        unit: UnitIx,
        from: Option<Hex>,
        to: Hex,
        how: How,
    ) -> Result<Toll, Refusal> {
        if !self.asks_about_steps() {
            return Ok(Toll::of(self.cost(unit, from, to)?));
        }
        let standing = self.standing_of(march, how);
        let step = step_of_march(unit, from, Some(to), how, &standing);
        let toll = self.toll(unit, to, &step);
        toll.map_err(|refusal| refusal.naming(march.marker))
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

/// One unit's share of a step that a move takes between two hexes.
fn step_of_march(
    unit: UnitIx,
    from: Option<Hex>,
    to: Option<Hex>,
    how: How,
    standing: &Standing,
) -> Subject<'_> {
    Subject {
        ends_move: true,
        ..Subject::step(unit, from, to, how).with(standing)
    }
}
