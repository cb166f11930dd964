//! Sharing units out among the hexes that they must attack. A weak unit or a gun takes on one hex
//! at poor odds, so that the rest get good odds on another.

use super::atlas::Atlas;
use super::combat::{BestColumn, best_column};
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
    let pairer = Pairer { atlas, state };
    let mut fights = Vec::new();
    for (units, hexes) in state.pair_off_contacts() {
        let gain = 0.0;
        fights.extend(pairer.weigh(Fight { units, hexes, gain }));
    }
    if fights.is_empty() {
        return Vec::new();
    }
    fights.push(pairer.free_guns());
    while pairer.improve(&mut fights) {}
    fights.retain(|fight| !fight.hexes.is_empty());
    // A hex that only guns attack must be dealt with before its neighbours have all attacked.
    let has_contact = |fight: &Fight| fight.units.iter().any(|&unit| pairer.is_in_contact(unit));
    fights.sort_by(|a, b| {
        let by_contact = has_contact(a).cmp(&has_contact(b));
        by_contact.then(b.gain.total_cmp(&a.gain))
    });
    fights
        .into_iter()
        .map(|fight| pairer.order(fight))
        .collect()
}

struct Pairer<'a> {
    atlas: &'a Atlas,
    state: &'a State,
}

impl Pairer<'_> {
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
    fn best_column(&self, fight: &Fight) -> Option<BestColumn> {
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
            fight.gain = self.best_column(&fight)?.gain;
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
            heading: self.best_column(&fight).and_then(|column| column.heading),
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
                if let Some(trade) = self.best_trade(&fights[one], &fights[other]) {
                    fights[one] = trade.one;
                    fights[other] = trade.other;
                    fights.push(trade.split_off);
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

    /// The best way to share out two fights anew, if it beats them.
    fn best_trade(&self, one: &Fight, other: &Fight) -> Option<Trade> {
        let mut best = None;
        let mut most = one.gain + other.gain + WORTH_CHANGING;
        for trade in trades(one, other) {
            if let Some(trade) = self.weigh_trade(trade)
                && trade.gain() > most
            {
                most = trade.gain();
                best = Some(trade);
            }
        }
        best
    }

    fn weigh_trade(&self, trade: Trade) -> Option<Trade> {
        Some(Trade {
            split_off: self.weigh(trade.split_off)?,
            other: self.weigh(trade.other)?,
            one: self.weigh(trade.one)?,
        })
    }
}

/// What becomes of two fights when they are shared out anew.
struct Trade {
    one: Fight,
    other: Fight,
    /// A third fight, which is most often empty.
    split_off: Fight,
}

impl Trade {
    fn between(one: Fight, other: Fight) -> Self {
        Self {
            one,
            other,
            split_off: Fight::default(),
        }
    }

    fn gain(&self) -> f32 {
        self.one.gain + self.other.gain + self.split_off.gain
    }
}

/// Every small change to two fights, allowed or not.
fn trades(one: &Fight, other: &Fight) -> Vec<Trade> {
    let mut trades = Vec::new();
    for &unit in &one.units {
        let without = one.clone().toggle_unit(unit);
        let with = other.clone().toggle_unit(unit);
        for &swapped in &other.units {
            let one = without.clone().toggle_unit(swapped);
            trades.push(Trade::between(one, with.clone().toggle_unit(swapped)));
        }
        for &hex in &other.hexes {
            trades.push(Trade {
                one: without.clone(),
                other: other.clone().toggle_hex(hex),
                split_off: Fight::default().toggle_unit(unit).toggle_hex(hex),
            });
        }
        trades.push(Trade::between(without, with));
    }
    for &hex in &one.hexes {
        let without = one.clone().toggle_hex(hex);
        let with = other.clone().toggle_hex(hex);
        if without.hexes.is_empty() {
            let mut merged = with.clone();
            for &unit in &one.units {
                merged = merged.toggle_unit(unit);
            }
            trades.push(Trade::between(Fight::default(), merged));
        }
        trades.push(Trade::between(without, with));
    }
    trades
}
