//! The paths of retreats: plain (C4) and routed (R4 to R6).

use super::{Refusal, Situation};
use crate::board::{Place, UnitIx};
use indexmap::IndexMap;
use sandtable_format::hex::Hex;
use std::collections::BTreeSet;

/// A retreat that a unit owes.
#[derive(Clone, Debug, PartialEq)]
pub struct Retreat {
    pub unit: UnitIx,
    pub from: Hex,
    pub hexes: u32,
    /// Hexes that it has left in routed retreats earlier in the same chain.
    pub left: BTreeSet<Hex>,
}

impl Retreat {
    fn head(&self, path: &[Place]) -> Place {
        path.last().copied().unwrap_or(Place::Hex(self.from))
    }
}

impl Situation<'_> {
    /// Whether a retreat is over once it has come this far.
    pub fn retreat_ends(&self, retreat: &Retreat, path: &[Place]) -> bool {
        let at = retreat.head(path);
        at == Place::Off
            || (path.len() >= retreat.hexes as usize && self.may_rest(retreat.unit, at).is_ok())
    }

    fn may_rest(&self, unit: UnitIx, place: Place) -> Result<(), Refusal> {
        let is_routed = self.is_routed(unit);
        match self
            .combat_units(place)
            .find(|&other| other != unit && (is_routed || self.is_routed(other)))
        {
            Some(_) => Err(Refusal::EndsAmongOthers(place)),
            None if is_routed => Ok(()),
            None => self.room_for(&[unit], place),
        }
    }

    /// Whether a path may go on to a place, be there a way on from it or not.
    pub fn retreat_step(
        &self,
        retreat: &Retreat,
        path: &[Place],
        to: Place,
    ) -> Result<(), Refusal> {
        let unit = retreat.unit;
        let ground = self.board.ground();
        let is_routed = self.is_routed(retreat.unit);
        let runs_on = is_routed
            && self
                .chart
                .rules
                .rout
                .as_ref()
                .is_some_and(|rule| rule.run_on);
        let from = match retreat.head(path) {
            Place::Hex(hex) if !self.retreat_ends(retreat, path) => hex,
            _ => return Err(Refusal::RetreatLength(retreat.hexes)),
        };
        let hex = match to {
            Place::Off if !is_routed => return Err(Refusal::RetreatLeavesMap),
            Place::Off if self.is_home(unit, from) => return Ok(()),
            Place::Off => return Err(Refusal::NotHome(from)),
            Place::Hex(hex) if ground.layout.distance(from, hex) == 1 && ground.contains(hex) => {
                hex
            }
            _ => return Err(Refusal::NotNext(Place::Hex(from), to)),
        };
        if self.holds_enemy(unit, hex) {
            return Err(Refusal::Enemy(hex));
        }
        self.cost(unit, Some(from), hex)?;
        if ground.layout.distance(retreat.from, hex) <= ground.layout.distance(retreat.from, from) {
            Err(Refusal::NotFarther(hex))
        } else if is_routed && !self.is_toward_safety(unit, from, hex, |_| true) {
            Err(Refusal::NotTowardSafety(hex))
        } else if is_routed && retreat.left.contains(&hex) {
            Err(Refusal::LeftBefore(hex))
        } else if !is_routed && self.chart.rules.zoc.blocks_retreat && self.in_enemy_zone(unit, hex)
        {
            Err(Refusal::RetreatIntoZone(hex))
        } else if path.len() + 1 >= retreat.hexes as usize && !runs_on {
            self.may_rest(unit, to)
        } else {
            Ok(())
        }
    }

    /// The one test of a whole path.
    pub(crate) fn test_retreat(&self, retreat: &Retreat, path: &[Place]) -> Result<(), Refusal> {
        (0..path.len())
            .try_for_each(|taken| self.retreat_step(retreat, &path[..taken], path[taken]))?;
        match path.len() {
            _ if self.retreat_ends(retreat, path) => Ok(()),
            length if length < retreat.hexes as usize => Err(Refusal::RetreatLength(retreat.hexes)),
            _ => Err(Refusal::EndsAmongOthers(retreat.head(path))),
        }
    }

    /// For each place where a retreat that began so can end, the whole path with fewest morale checks.
    pub fn retreat_ways(&self, retreat: &Retreat, begun: &[Place]) -> IndexMap<Place, Vec<Place>> {
        let mut ends = IndexMap::new();
        // Each hex is farther out than the last, so one ring of hexes leads only to the next.
        let mut ring = IndexMap::from([(retreat.head(begun), (0, begun.to_vec()))]);
        while !ring.is_empty() {
            for (at, (checks, path)) in std::mem::take(&mut ring) {
                if self.retreat_ends(retreat, &path) {
                    ends.entry(at).or_insert(path);
                    continue;
                }
                for to in self
                    .next_to(at)
                    .into_iter()
                    .filter(|&to| self.retreat_step(retreat, &path, to).is_ok())
                {
                    let checks = checks + self.checks_in(&[retreat.unit], to).len();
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
        let leads_on = |&to: &Place| {
            self.retreat_step(retreat, path, to).is_ok()
                && !self
                    .retreat_ways(retreat, &[path, &[to]].concat())
                    .is_empty()
        };
        self.next_to(retreat.head(path))
            .into_iter()
            .filter(leads_on)
            .collect()
    }
}
