//! Whether a test holds, and whether a unit or a hex passes a filter (F1, F2, F4).

use super::{Subject, Tracing};
use crate::board::special::{HexKey, TestKey, UnitKey, Whose};
use crate::board::{Bearer, Deeds, HexFilter, Place, Presence, SideIx, Test, UnitFilter, UnitIx};
use crate::rules::Situation;
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::{Deed, How, Order, Party, Status, codes_in};
use std::cmp::Ordering;

impl Situation<'_> {
    /// F4: whether a test holds.
    pub fn holds(&self, test: &Test, subject: &Subject) -> bool {
        test.0.holds(&|key| self.key_holds(key, subject))
    }

    /// F1: whether a unit passes a filter.
    pub fn unit_passes(&self, filter: &UnitFilter, unit: UnitIx, subject: &Subject) -> bool {
        filter.0.holds(&|key| self.unit_has(key, unit, subject))
    }

    /// F2: whether a hex passes a filter.
    pub fn hex_passes(&self, filter: &HexFilter, hex: Hex, subject: &Subject) -> bool {
        filter.0.holds(&|key| self.hex_has(key, hex, subject))
    }

    fn key_holds(&self, key: &TestKey, subject: &Subject) -> bool {
        let hex_passes = |filter, hex| self.hex_passes(filter, hex, subject);
        let unit_passes = |filter, unit| self.unit_passes(filter, unit, subject);
        match key {
            TestKey::Turns(spans) => spans.iter().any(|turns| turns.contains(self.turn)),
            TestKey::Phase(ids) => {
                let id = self.phase.and_then(|phase| phase.own_id.as_ref());
                id.is_some_and(|id| ids.contains(id))
            }
            TestKey::Tally(tally, ranges) => {
                tally.is_some_and(|it| ranges.contain(self.position.ledger.tally(it).into()))
            }
            TestKey::Score(side, ranges) => side.is_some_and(|it| ranges.contain(self.score(it))),
            TestKey::Lead(side, ranges) => side.is_some_and(|it| ranges.contain(self.lead(it))),
            TestKey::Count(count) => self.is_met(count, subject),
            TestKey::Unit(filter) => subject.unit.is_some_and(|unit| unit_passes(filter, unit)),
            TestKey::From(filter) => subject.from.is_some_and(|hex| hex_passes(filter, hex)),
            TestKey::To(filter) => subject.to.is_some_and(|hex| hex_passes(filter, hex)),
            TestKey::Target(filter) => subject.targets.iter().any(|&hex| hex_passes(filter, hex)),
            TestKey::How(kinds) => subject.how.is_some_and(|how| kinds.contains(&how)),
            TestKey::Across(kinds) => self.is_across(kinds, subject),
            TestKey::Along(kinds) => self.is_along(kinds, subject),
            TestKey::Range(ranges) => self.range_of(subject).is_some_and(|it| ranges.contain(it)),
            TestKey::SomeOf(party, filter) => {
                subject.party(*party).any(|it| unit_passes(filter, it))
            }
            TestKey::AllOf(party, filter) => {
                subject.party(*party).all(|it| unit_passes(filter, it))
            }
            TestKey::Kind(kinds) => subject.kind.is_some_and(|kind| kinds.contains(&kind)),
            TestKey::Result(codes) => {
                codes_in(subject.cell).any(|code| codes.iter().any(|it| it.as_str() == code))
            }
            TestKey::Height(height) => self.attacks_from(*height, subject),
        }
    }

    fn unit_has(&self, key: &UnitKey, unit: UnitIx, subject: &Subject) -> bool {
        let piece = &self.position[unit];
        let ledger = &self.position.ledger;
        match key {
            UnitKey::Among(units) => units.get(unit.0) == Some(&true),
            UnitKey::Side(sides) => self.is_of(sides, self.board[unit].side, subject),
            UnitKey::State(states) => states.iter().any(|&it| ledger.has(Bearer::Unit(unit), it)),
            UnitKey::Status(statuses) => statuses.contains(&self.status(unit)),
            UnitKey::Reduced(is_so) => (piece.step > 1) == *is_so,
            UnitKey::Supplied(is_so) => piece.is_supplied == *is_so,
            UnitKey::Did(wanted) => {
                wanted.share_any(self.deeds(unit, ledger.doings(unit).this_turn, subject))
            }
            UnitKey::DidThisPhase(wanted) => {
                wanted.share_any(self.deeds(unit, ledger.doings(unit).this_phase, subject))
            }
            UnitKey::CommandsIt(is_so) => {
                subject.unit.is_some_and(|it| self.commands(unit, it)) == *is_so
            }
            UnitKey::At(filter) => {
                let hex = self.hex_of(unit, subject);
                hex.is_some_and(|hex| self.hex_passes(filter, hex, subject))
            }
            UnitKey::Traces(line) => {
                let hex = self.hex_of(unit, subject);
                hex.is_some_and(|hex| self.traces(unit, hex, line, Tracing::AsForMove))
            }
        }
    }

    fn hex_has(&self, key: &HexKey, hex: Hex, subject: &Subject) -> bool {
        let ground = self.board.ground();
        let ledger = &self.position.ledger;
        match key {
            HexKey::Terrain(kinds) => ground.terrain(hex).iter().any(|it| kinds.contains(it)),
            HexKey::In(hexes) => hexes.contains(&hex),
            HexKey::Level(ranges) => ranges.contain(ground.level(hex).into()),
            HexKey::State(states) => states.iter().any(|&it| ledger.has(Bearer::Hex(hex), it)),
            HexKey::HeldBy(sides) => self.is_of(sides, self.last_in(hex, subject), subject),
            HexKey::ZoneOf(filter) => self.is_in_zone_of(filter, hex, subject),
            HexKey::Near(count) => self.is_met_near(count, hex, subject),
        }
    }

    /// F5: a rule's side is its unit's; with no unit, the attacker's; otherwise that of the phase.
    pub(crate) fn side_of_rule(&self, subject: &Subject) -> Option<SideIx> {
        match subject
            .unit
            .or_else(|| subject.party(Party::Attackers).next())
        {
            Some(unit) => self.board[unit].side,
            None => self.phase?.side,
        }
    }

    pub(crate) fn is_of(&self, wanted: &[Whose], side: Option<SideIx>, subject: &Subject) -> bool {
        let Some(side) = side else {
            return false;
        };
        wanted.iter().any(|whose| match *whose {
            Whose::Side(named) => named == side,
            Whose::Friend => self.side_of_rule(subject) == Some(side),
            Whose::Enemy => self.side_of_rule(subject).is_some_and(|own| own != side),
        })
    }

    /// A unit's hex. One that is hidden, or on a track, has none.
    pub(super) fn hex_of(&self, unit: UnitIx, subject: &Subject) -> Option<Hex> {
        let place = subject.place_taken_by(unit);
        place.unwrap_or(self.position[unit].at).hex()
    }

    fn status(&self, unit: UnitIx) -> Status {
        let piece = &self.position[unit];
        match (piece.presence, piece.order) {
            (Presence::Waiting, _) => Status::Waiting,
            (Presence::Eliminated, _) => Status::Eliminated,
            (Presence::Exited, _) => Status::Exited,
            (Presence::InPlay, Order::Good) => Status::Good,
            (Presence::InPlay, Order::Disrupted) => Status::Disrupted,
            (Presence::InPlay, Order::Routed) => Status::Routed,
        }
    }

    /// F1: a move counts already for the line that ends it, and an arrival for its own step.
    fn deeds(&self, unit: UnitIx, noted: Deeds, subject: &Subject) -> Deeds {
        let takes_part = subject.place_taken_by(unit).is_some();
        if takes_part && subject.how == Some(How::Arrive) {
            return noted.and(Deed::Arrived);
        }
        if !takes_part && subject.ends_move && self.position.ledger.doings(unit).is_moving {
            return noted.and(Deed::Moved);
        }
        noted
    }

    /// F1: whether one unit is a leader or an HQ whose formation includes another.
    fn commands(&self, commander: UnitIx, unit: UnitIx) -> bool {
        let his = self.board[commander].chain_of_command.first();
        !self.board.is_combat(commander)
            && his.is_some_and(|formation| self.board[unit].chain_of_command.contains(formation))
    }

    /// F2: the side that holds a hex, as in S4.
    fn last_in(&self, hex: Hex, subject: &Subject) -> Option<SideIx> {
        for &(unit, place) in subject.elsewhere {
            if place == Place::Hex(hex) && self.board.is_combat(unit) {
                return self.board[unit].side;
            }
        }
        self.holder(hex)
    }

    fn is_in_zone_of(&self, filter: &UnitFilter, hex: Hex, subject: &Subject) -> bool {
        let layout = self.board.ground().layout;
        let controls = |unit, from| {
            self.board.is_combat(unit)
                && self.unit_passes(filter, unit, subject)
                && self.controls(unit, from, hex)
        };
        for from in layout.neighbours(hex) {
            if self
                .units_in(from, subject)
                .any(|unit| controls(unit, from))
            {
                return true;
            }
        }
        false
    }

    /// The units in a hex, without the markers.
    pub(super) fn units_in(&self, hex: Hex, subject: &Subject) -> impl Iterator<Item = UnitIx> {
        let place = Place::Hex(hex);
        let stack = self.position.stack(place).iter().copied();
        let staying = stack
            .filter(|&unit| !self.board.is_marker(unit) && subject.place_taken_by(unit).is_none());
        let coming = subject.elsewhere.iter().filter(move |(_, at)| *at == place);
        staying.chain(coming.map(|&(unit, _)| unit))
    }

    fn is_across(&self, kinds: &[usize], subject: &Subject) -> bool {
        let ground = self.board.ground();
        let crosses = |from, to| {
            let crossed = self.chart.crossed(ground, from, to);
            crossed.iter().any(|kind| kinds.contains(kind))
        };
        if let (Some(from), Some(to)) = (subject.from, subject.to) {
            return crosses(from, to);
        }
        let Some(from) = subject.unit.and_then(|unit| self.hex_of(unit, subject)) else {
            return false;
        };
        subject.targets.iter().any(|&target| crosses(from, target))
    }

    fn is_along(&self, kinds: &[usize], subject: &Subject) -> bool {
        let (Some(from), Some(to)) = (subject.from, subject.to) else {
            return false;
        };
        let roads = self.board.ground().roads(Hexside::between(from, to));
        roads.iter().any(|kind| kinds.contains(kind))
    }

    /// F4: from the unit to the nearest attacked hex, or to the hex of an order.
    fn range_of(&self, subject: &Subject) -> Option<i64> {
        let from = self.hex_of(subject.unit?, subject)?;
        let aims = subject.targets.iter().copied().chain(subject.to);
        let layout = self.board.ground().layout;
        aims.map(|hex| layout.distance(from, hex).into()).min()
    }

    /// K2: supporters climb nothing, so by themselves they are neither lower nor higher.
    fn attacks_from(&self, height: Ordering, subject: &Subject) -> bool {
        let (Some(odds), &[target]) = (subject.combat, subject.targets) else {
            return false;
        };
        let level = |hex| self.board.ground().level(hex);
        let is_so = |&from: &Hex| level(from).cmp(&level(target)) == height;
        !odds.origins.is_empty() && odds.origins.iter().all(is_so)
    }
}
