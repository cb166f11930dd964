//! Sharing units out among the hexes that they must attack. A weak unit or a gun takes on one hex
//! at poor odds, so that the rest get good odds on another.

use super::atlas::Atlas;
use super::combat::best_column;
use sandtable_format::hex::Hex;
use sandtable_rules::board::UnitIx;
use sandtable_rules::play::{AttackOrder, State};
use sandtable_rules::rules::CombatKind;

/// Two attacks that are further apart than this have no unit to trade.
const NEAR: i32 = 6;
/// A change must gain this much, or rounding could send the search round in circles.
const WORTH_CHANGING: f32 = 0.001;

/// One attack of the plan. With no hexes, it is the guns that are not used.
#[derive(Clone, Default)]
struct Fight {
    units: Vec<UnitIx>,
    hexes: Vec<Hex>,
    gain: f32,
}

impl Fight {
    /// The same fight with a unit taken out if it is in, and put in if it is not.
    fn toggle_unit(mut self, unit: UnitIx) -> Self {
        match self.units.binary_search(&unit) {
            Ok(index) => _ = self.units.remove(index),
            Err(index) => self.units.insert(index, unit),
        }
        self
    }

    fn toggle_hex(mut self, hex: Hex) -> Self {
        match self.hexes.iter().position(|&other| other == hex) {
            Some(index) => _ = self.hexes.remove(index),
            None => self.hexes.push(hex),
        }
        self
    }
}

/// Attacks that end every contact, in an order in which they can be made. It reads nothing that is
/// secret, since no hidden force is next to an enemy.
pub fn pair_off(atlas: &Atlas, state: &State) -> Vec<AttackOrder> {
    let planner = Planner { atlas, state };
    let mut fights = Vec::new();
    for (units, hexes) in state.pair_off_contacts() {
        let gain = 0.0;
        fights.extend(planner.weigh(Fight { units, hexes, gain }));
    }
    if fights.is_empty() {
        return Vec::new();
    }
    fights.push(planner.free_guns());
    while planner.improve(&mut fights) {}
    fights.retain(|fight| !fight.hexes.is_empty());
    // A hex that only guns attack must be dealt with before its neighbours have all attacked.
    let has_contact = |fight: &Fight| fight.units.iter().any(|&unit| planner.is_in_contact(unit));
    fights.sort_by(|a, b| {
        let by_contact = has_contact(a).cmp(&has_contact(b));
        by_contact.then(b.gain.total_cmp(&a.gain))
    });
    fights
        .into_iter()
        .map(|fight| planner.order(fight))
        .collect()
}

struct Planner<'a> {
    atlas: &'a Atlas,
    state: &'a State,
}

impl Planner<'_> {
    fn is_in_contact(&self, unit: UnitIx) -> bool {
        self.state.contacts().iter().any(|it| it.unit == unit)
    }

    fn free_guns(&self) -> Fight {
        let mut guns = Fight::default();
        for unit in self.state.board().units() {
            if self.state.situation().gives_support(unit)
                && self.state.may_attack(unit, CombatKind::Melee).is_ok()
                && !self.is_in_contact(unit)
            {
                guns.units.push(unit);
            }
        }
        guns
    }

    /// The best column of a fight with its gain, if the rules allow the fight.
    fn best_column(&self, fight: &Fight) -> Option<(Option<String>, f32)> {
        let situation = self.state.situation();
        let is_never_too_weak = true;
        let odds = situation.odds(
            CombatKind::Melee,
            &fight.units,
            &fight.hexes,
            is_never_too_weak,
        );
        Some(best_column(self.atlas, self.state, odds.ok()?))
    }

    /// The fight with its gain worked out, unless it is not allowed or leaves a contact standing.
    fn weigh(&self, mut fight: Fight) -> Option<Fight> {
        if !fight.hexes.is_empty() {
            (_, fight.gain) = self.best_column(&fight)?;
            return Some(fight);
        }
        if fight.units.iter().any(|&unit| self.is_in_contact(unit)) {
            return None;
        }
        fight.gain = 0.0;
        Some(fight)
    }

    fn order(&self, fight: Fight) -> AttackOrder {
        AttackOrder {
            heading: self.best_column(&fight).and_then(|(heading, _)| heading),
            units: fight.units,
            hexes: fight.hexes,
        }
    }

    /// Goes once through all pairs of fights. Returns whether any was changed.
    fn improve(&self, fights: &mut Vec<Fight>) -> bool {
        let mut has_changed = false;
        for one in 0..fights.len() {
            for other in 0..fights.len() {
                if one == other || !self.are_near(&fights[one], &fights[other]) {
                    continue;
                }
                if let Some([new_one, new_other, split]) = self.trade(&fights[one], &fights[other])
                {
                    fights[one] = new_one;
                    fights[other] = new_other;
                    fights.push(split);
                    has_changed = true;
                }
            }
        }
        fights.retain(|fight| !fight.units.is_empty());
        has_changed
    }

    fn are_near(&self, one: &Fight, other: &Fight) -> bool {
        let layout = self.state.board().ground().layout;
        match (one.hexes.first(), other.hexes.first()) {
            (Some(&here), Some(&there)) => layout.distance(here, there) <= NEAR,
            _ => true,
        }
    }

    /// The best way to share out two fights anew, if it beats them. It may split off a third.
    fn trade(&self, one: &Fight, other: &Fight) -> Option<[Fight; 3]> {
        let mut best = None;
        let mut most = one.gain + other.gain + WORTH_CHANGING;
        for fights in trades(one, other) {
            let [new_one, new_other, split] = fights;
            if let Some(split) = self.weigh(split)
                && let Some(new_other) = self.weigh(new_other)
                && let Some(new_one) = self.weigh(new_one)
                && new_one.gain + new_other.gain + split.gain > most
            {
                most = new_one.gain + new_other.gain + split.gain;
                best = Some([new_one, new_other, split]);
            }
        }
        best
    }
}

/// Every small change to two fights, allowed or not.
fn trades(one: &Fight, other: &Fight) -> Vec<[Fight; 3]> {
    let mut trades = Vec::new();
    for &unit in &one.units {
        let without = one.clone().toggle_unit(unit);
        let with = other.clone().toggle_unit(unit);
        for &swapped in &other.units {
            let one = without.clone().toggle_unit(swapped);
            trades.push([one, with.clone().toggle_unit(swapped), Fight::default()]);
        }
        for &hex in &other.hexes {
            let split = Fight::default().toggle_unit(unit).toggle_hex(hex);
            trades.push([without.clone(), other.clone().toggle_hex(hex), split]);
        }
        trades.push([without, with, Fight::default()]);
    }
    for &hex in &one.hexes {
        let without = one.clone().toggle_hex(hex);
        let with = other.clone().toggle_hex(hex);
        let mut merged = with.clone();
        for &unit in &one.units {
            merged = merged.toggle_unit(unit);
        }
        if without.hexes.is_empty() {
            trades.push([Fight::default(), merged, Fight::default()]);
        }
        trades.push([without, with, Fight::default()]);
    }
    trades
}
