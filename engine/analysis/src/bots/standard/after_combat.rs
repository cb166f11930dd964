//! The choices that follow from a combat: losses, retreats and advances and, later, replacements.

use super::atlas::Atlas;
use super::attrition::Shelter;
use super::valuation::number;
use sandtable_format::hex::Hex;
use sandtable_format::model::Order;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{AdvanceOffer, Harm, Input, View};
use sandtable_rules::rules::{Factor, Retreat, Situation};

/// How much cover, and each average enemy unit next to a hex, count in a retreat or an advance.
const COVER: f32 = 0.15;
const PRESSURE: f32 = 0.095;
/// What it gains to advance, where all else is equal.
const FORWARD: f32 = 0.31;
/// The share of its worth that a unit risks for each halving of the odds of an attack that it must make.
const FORCED_ATTACK: f32 = 0.2;

/// The unit that can best be spared.
pub(super) fn pick(atlas: &Atlas, view: &View, harm: Harm, among: &[UnitIx]) -> Option<Input> {
    let situation = view.situation();
    let cost = |&unit: &UnitIx| {
        let piece = &view.position()[unit];
        let worth = atlas.worth.unit(&situation, unit);
        match harm {
            Harm::Step if piece.step < view.board().counter(unit).steps() => 0.4 * worth,
            Harm::Rout if piece.order != Order::Good => 0.5 * worth,
            _ => worth,
        }
    };
    among
        .iter()
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        .map(|&unit| Input::Pick(harm, unit))
}

/// The attack strength of the enemy beside a hex, and at a hex's remove counted at a third.
fn pressure(situation: &Situation, unit: UnitIx, hex: Hex) -> f32 {
    let layout = situation.board.ground().layout;
    let mut pressure = 0.0;
    for (distance, share) in [(1, 1.0), (2, 0.33)] {
        for near in layout.ring(hex, distance) {
            for foe in situation.enemies(unit, near) {
                pressure += share * number(situation.factor(foe, Factor::Attack));
            }
        }
    }
    pressure
}

/// How good a hex is for a unit to end a fight in.
fn footing(atlas: &Atlas, situation: &Situation, unit: UnitIx, hex: Hex) -> f32 {
    let foes = pressure(situation, unit, hex) / atlas.worth.average_strength;
    atlas.worth.hex(situation, hex) + COVER * Shelter::of(situation, hex).worth() - PRESSURE * foes
}

/// Where attacks are compulsory, what it costs a unit to be caught in a hex at poor odds.
fn forced_attack(atlas: &Atlas, situation: &Situation, unit: UnitIx, hex: Hex) -> f32 {
    let melee = situation.chart.rules.combat.as_ref();
    if !melee.is_some_and(|rule| rule.compulsory) {
        return 0.0;
    }
    let mut defense = 0.0;
    for next in situation.board.ground().neighbours(hex) {
        let times = 1.0 + Shelter::of(situation, next).worth();
        for foe in situation.enemies(unit, next) {
            defense += times * number(situation.factor(foe, Factor::Defense));
        }
    }
    let odds_against = defense / number(situation.factor(unit, Factor::Attack)).max(0.1);
    FORCED_ATTACK * atlas.worth.unit(situation, unit) * odds_against.max(1.0).log2()
}

/// Away from the enemy, through as few friends as may be, into cover, and off the map only if it
/// must. An enemy unit is sent the worst way.
pub(super) fn retreat(atlas: &Atlas, view: &View, retreat: &Retreat) -> Option<Input> {
    let situation = view.situation();
    let unit = retreat.unit;
    let appeal = |path: &Vec<Place>| {
        let Some(&Place::Hex(hex)) = path.last() else {
            return -100.0;
        };
        let checks: usize = path
            .iter()
            .map(|&place| situation.checks_in(&[unit], place).len())
            .sum();
        footing(atlas, &situation, unit, hex) - 0.4 * checks as f32
    };
    let goodwill = if retreat.chooser.is_some() { -1.0 } else { 1.0 };
    let ways = situation
        .retreat_ways(retreat, &[])
        .into_values()
        .map(|path| (goodwill * appeal(&path), path));
    ways.max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, path)| Input::Retreat(unit, path))
}

/// The strongest go in, if a hex is a prize or no worse than where they stand.
pub(super) fn advance(atlas: &Atlas, view: &View, offer: &AdvanceOffer) -> Input {
    let situation = view.situation();
    let appeal = |unit, hex| {
        footing(atlas, &situation, unit, hex) - forced_attack(atlas, &situation, unit, hex)
    };
    for (hex, able) in &offer.ways {
        let is_willing = |&unit: &UnitIx| {
            let from = view.position().hex_of(unit);
            from.is_some_and(|from| appeal(unit, *hex) + FORWARD > appeal(unit, from))
        };
        let mut willing: Vec<_> = able.iter().copied().filter(is_willing).collect();
        willing.sort_by_key(|&unit| std::cmp::Reverse(situation.factor(unit, Factor::Defense)));
        for count in (1..=willing.len()).rev() {
            let mut units = willing[..count].to_vec();
            units.sort_unstable();
            let order = offer.order(units, *hex);
            if view.check(&order).is_ok() {
                return order;
            }
        }
    }
    if offer.is_compulsory
        && let Some((hex, able)) = offer.ways.first()
        && let Some(&unit) = able
            .iter()
            .max_by_key(|&&unit| situation.factor(unit, Factor::Defense))
    {
        return offer.order(vec![unit], *hex);
    }
    Input::End
}

/// Every way to spend a replacement step, the best last: on the dearest units, and as far from
/// danger as may be.
pub(super) fn replacements(atlas: &Atlas, view: &View) -> Vec<Input> {
    let situation = view.situation();
    let mut inputs = Vec::new();
    for input in view.candidates() {
        let Input::Replace(unit, rebuilt_in) = input else {
            continue;
        };
        let worth = atlas.worth.unit(&situation, unit);
        let appeal = match rebuilt_in {
            Some(hex) => 1.5 * worth - 0.1 * pressure(&situation, unit, hex),
            None => worth,
        };
        inputs.push((appeal, input));
    }
    inputs.sort_by(|a, b| a.0.total_cmp(&b.0));
    inputs.into_iter().map(|(_, input)| input).collect()
}
