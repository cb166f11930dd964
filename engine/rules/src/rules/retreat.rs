//! The paths of retreats: plain (C4, K7) and routed (R4 to R6).

use super::{Odds, Refusal, Situation, Subject};
use crate::board::{Place, RuleIx, SideIx, UnitIx};
use indexmap::IndexMap;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Affected, Crowded, How};
use std::collections::BTreeSet;

/// A retreat that a unit owes.
#[derive(Clone, Debug, PartialEq)]
pub struct Retreat {
    pub unit: UnitIx,
    pub from: Hex,
    pub hexes: u32,
    /// R5: the hexes that it has run out of earlier in the same chain.
    pub left: BTreeSet<Hex>,
    /// K6: the side that chooses the path, if that is not the unit's own.
    pub chooser: Option<SideIx>,
    /// K7: what it does at a full last hex. While any path ends with room, it must take that.
    pub crowded: Crowded,
    /// K7: the parties to the combat, and the units that have been displaced in it.
    pub not_to_displace: BTreeSet<UnitIx>,
    /// K7: the unit that it makes room for.
    pub displaced_by: Option<UnitIx>,
}

impl Retreat {
    /// A retreat by its owner's path, which must end where there is room.
    pub fn plain(unit: UnitIx, from: Hex, hexes: u32) -> Self {
        Self {
            unit,
            from,
            hexes,
            left: BTreeSet::new(),
            chooser: None,
            crowded: Crowded::Eliminate,
            not_to_displace: BTreeSet::new(),
            displaced_by: None,
        }
    }

    /// Where the unit is once it has taken these steps.
    fn end_of(&self, path: &[Place]) -> Place {
        path.last().copied().unwrap_or(Place::Hex(self.from))
    }
}

impl Situation<'_> {
    /// G: how far a unit goes for a combat's retreat of so many hexes, and the modifiers that have
    /// a say in it.
    pub fn length_of_retreat(&self, unit: UnitIx, hexes: u32, odds: &Odds) -> (u32, Vec<RuleIx>) {
        let modifiers = self.modifiers_of(Affected::Retreat, &Subject::combat(odds).for_unit(unit));
        let length = modifiers.applied_to(hexes.into()).whole();
        (length, modifiers.rules().collect())
    }

    /// Whether a retreat is over once it has come this far.
    pub fn retreat_ends(&self, retreat: &Retreat, path: &[Place]) -> bool {
        let at = retreat.end_of(path);
        if at == Place::Off {
            return true;
        }
        path.len() >= retreat.hexes as usize && self.check_last_hex(retreat, at).is_ok()
    }

    /// C4: the last hex has room and holds no routed unit. R6: a routed unit ends alone.
    fn check_last_hex(&self, retreat: &Retreat, place: Place) -> Result<(), Refusal> {
        let unit = retreat.unit;
        let is_routed = self.is_routed(unit);
        for other in self.combat_units(place) {
            if other != unit && (is_routed || self.is_routed(other)) {
                return Err(Refusal::EndsAmongOthers(place));
            }
        }
        if is_routed {
            return Ok(());
        }
        let room = self.room_for(&[unit], place);
        if room.is_err()
            && retreat.crowded == Crowded::Displace
            && let Place::Hex(hex) = place
        {
            return match self.displacement_chain(retreat, hex) {
                Some(_) => Ok(()),
                None => Err(Refusal::NobodyGivesWay(hex)),
            };
        }
        room
    }

    /// Whether a path may go on to a place, be there a way on from it or not.
    pub fn retreat_step(
        &self,
        retreat: &Retreat,
        path: &[Place],
        to: Place,
    ) -> Result<(), Refusal> {
        let Place::Hex(from) = retreat.end_of(path) else {
            return Err(Refusal::RetreatLength(retreat.hexes));
        };
        if self.retreat_ends(retreat, path) {
            return Err(Refusal::RetreatLength(retreat.hexes));
        }
        if to == Place::Off {
            return self.check_retreat_off_map(retreat.unit, from);
        }
        let Some(hex) = to.hex().filter(|&hex| self.is_neighbour(from, hex)) else {
            return Err(Refusal::NotNext(Place::Hex(from), to));
        };
        self.check_retreat_hex(retreat, from, hex)?;
        let is_last_hex = path.len() + 1 >= retreat.hexes as usize;
        if !is_last_hex || self.may_run_on(retreat.unit) {
            return Ok(());
        }
        match self.check_last_hex(retreat, to) {
            // K7: it goes on through full hexes, to the first that has room.
            Err(Refusal::Full { .. }) if retreat.crowded == Crowded::RunOn => Ok(()),
            outcome => outcome,
        }
    }

    /// C4: a plain retreat never leaves the map. R5: a routed unit may, from home.
    fn check_retreat_off_map(&self, unit: UnitIx, from: Hex) -> Result<(), Refusal> {
        if !self.is_routed(unit) {
            return Err(Refusal::RetreatLeavesMap);
        }
        if !self.is_home(unit, from) {
            return Err(Refusal::NotHome(from));
        }
        self.check_lone_step(unit, from, None, How::Exit)
    }

    /// C4: each hex is free of the enemy, open to the unit, and farther from the start.
    pub(super) fn check_retreat_hex(
        &self,
        retreat: &Retreat,
        from: Hex,
        hex: Hex,
    ) -> Result<(), Refusal> {
        let unit = retreat.unit;
        if self.holds_enemy(unit, hex) {
            return Err(Refusal::Enemy(hex));
        }
        self.cost(unit, Some(from), hex)?;
        self.check_lone_step(unit, from, Some(hex), How::Retreat)?;
        let layout = self.board.ground().layout;
        if layout.distance(retreat.from, hex) <= layout.distance(retreat.from, from) {
            return Err(Refusal::NotFarther(hex));
        }
        if self.is_routed(unit) {
            return self.check_run_hex(retreat, from, hex);
        }
        if self.chart.rules.zoc.blocks_retreat && self.in_enemy_zone(unit, hex) {
            return Err(Refusal::RetreatIntoZone(hex));
        }
        Ok(())
    }

    /// R5: a run goes toward safety, and not back to a hex that it has left. Zones do not bar it.
    fn check_run_hex(&self, retreat: &Retreat, from: Hex, hex: Hex) -> Result<(), Refusal> {
        let mut leaders = self.leaders_approached(retreat.unit, from, hex);
        if !self.is_toward_home(retreat.unit, from, hex) && leaders.next().is_none() {
            return Err(Refusal::NotTowardSafety(hex));
        }
        if retreat.left.contains(&hex) {
            return Err(Refusal::LeftBefore(hex));
        }
        Ok(())
    }

    /// R6: under `run_on`, a routed unit may go on past its length, to the first clear hex.
    fn may_run_on(&self, unit: UnitIx) -> bool {
        let rule = self.chart.rules.rout.as_ref();
        self.is_routed(unit) && rule.is_some_and(|rule| rule.run_on)
    }

    /// Whether a whole path fulfils a retreat.
    pub(crate) fn check_retreat_path(
        &self,
        retreat: &Retreat,
        path: &[Place],
    ) -> Result<(), Refusal> {
        for (taken, &to) in path.iter().enumerate() {
            self.retreat_step(retreat, &path[..taken], to)?;
        }
        if self.retreat_ends(retreat, path) {
            return Ok(());
        }
        if path.len() < retreat.hexes as usize {
            return Err(Refusal::RetreatLength(retreat.hexes));
        }
        self.check_last_hex(retreat, retreat.end_of(path))
    }

    /// For each place where a retreat that has begun so can end, the whole path with the fewest
    /// morale checks.
    pub fn retreat_ways(&self, retreat: &Retreat, begun: &[Place]) -> IndexMap<Place, Vec<Place>> {
        let mut ends = IndexMap::new();
        // Each hex is farther out than the last, so one ring of hexes leads only to the next.
        let mut ring = IndexMap::from([(retreat.end_of(begun), (0, begun.to_vec()))]);
        while !ring.is_empty() {
            for (at, (checks_so_far, path)) in std::mem::take(&mut ring) {
                if self.retreat_ends(retreat, &path) {
                    ends.entry(at).or_insert(path);
                    continue;
                }
                for to in self.next_to(at) {
                    if self.retreat_step(retreat, &path, to).is_err() {
                        continue;
                    }
                    let checks = checks_so_far + self.checks_in(&[retreat.unit], to).len();
                    if ring.get(&to).is_none_or(|&(fewest, _)| checks < fewest) {
                        ring.insert(to, (checks, [&path[..], &[to]].concat()));
                    }
                }
            }
        }
        ends
    }

    /// The next places of a path from which the retreat can still be finished.
    pub fn retreat_options(&self, retreat: &Retreat, path: &[Place]) -> Vec<Place> {
        let mut options = Vec::new();
        for to in self.next_to(retreat.end_of(path)) {
            if self.retreat_step(retreat, path, to).is_err() {
                continue;
            }
            let longer = [path, &[to]].concat();
            if !self.retreat_ways(retreat, &longer).is_empty() {
                options.push(to);
            }
        }
        options
    }
}
