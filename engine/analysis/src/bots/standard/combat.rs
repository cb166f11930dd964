//! Attacks and shots, and the choices that their results call for.

use super::atlas::Atlas;
use super::attrition::Shelter;
use super::outlook::standing;
use super::style::Style;
use super::valuation::{Stakes, number};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Crowded, Order};
use sandtable_rules::board::{Place, SideIx, UnitIx};
use sandtable_rules::play::{AdvanceOffer, AttackOrder, Harm, Input, State, View};
use sandtable_rules::rules::{CombatKind, Factor, Odds, Retreat, Situation};

/// The share of a hex's worth that is gained by emptying it, with an advance and without.
const PRIZE: f32 = 0.74;
const PRIZE_WITHOUT_ADVANCE: f32 = 0.21;
/// What an attack must promise: the first, and the second times the side's caution.
const LEAST_GAIN: f32 = -0.057;
const LEAST_GAIN_BY_CAUTION: f32 = 0.068;
/// How much cover, and each average enemy unit next to a hex, count in a retreat or an advance.
const COVER: f32 = 0.15;
const PRESSURE: f32 = 0.095;
/// What it gains to advance, where all else is equal.
const FORWARD: f32 = 0.31;
/// The share of its worth that a unit risks for each halving of the odds of an attack that it must make.
const FORCED_ATTACK: f32 = 0.2;

/// What it is worth to empty the hexes that are attacked.
pub(super) fn prize(atlas: &Atlas, situation: &Situation, odds: &Odds) -> f32 {
    let melee = situation.chart.rules.combat.as_ref();
    let advances = odds.combat_kind == CombatKind::Melee
        && !odds.attackers.is_empty()
        && melee.is_some_and(|rule| rule.advance);
    let worth = |&hex| atlas.worth.hex(situation, hex).max(0.0);
    let share = if advances {
        PRIZE
    } else {
        PRIZE_WITHOUT_ADVANCE
    };
    share * odds.targets.iter().map(worth).sum::<f32>()
}

/// What hangs on an attack by units that stand where they are.
pub(super) fn stakes(atlas: &Atlas, situation: &Situation, odds: &Odds) -> Stakes {
    let trapped = |units: &[UnitIx]| {
        let trapped = units.iter().filter(|&&unit| is_trapped(situation, unit));
        trapped.map(|&unit| atlas.worth.unit(situation, unit)).sum()
    };
    Stakes {
        prize: prize(atlas, situation, odds),
        trapped_attackers: trapped(&odds.attackers),
        trapped_defenders: trapped(&odds.defenders),
    }
}

/// Whether a unit could not take the first step of a retreat.
fn is_trapped(situation: &Situation, unit: UnitIx) -> bool {
    let Some(from) = situation.position.hex_of(unit) else {
        return false;
    };
    let mut retreat = Retreat::plain(unit, from, 1);
    if situation.chart.rules.retreat.crowded != Crowded::Eliminate {
        retreat.crowded = Crowded::RunOn;
    }
    let mut around = situation.board.ground().neighbours(from);
    around.all(|to| {
        situation
            .retreat_step(&retreat, &[], Place::Hex(to))
            .is_err()
    })
}

/// What an attack can expect on its best column, with that column's heading if it is a lower one.
pub(super) fn best_column(atlas: &Atlas, state: &State, mut odds: Odds) -> (Option<String>, f32) {
    let situation = state.situation();
    let stakes = stakes(atlas, &situation, &odds);
    let mut most = atlas.worth.of_blow(&situation, &odds, stakes);
    let mut heading = None;
    if odds.combat_kind == CombatKind::Melee && state.allows_lower_odds() {
        for column in (0..odds.column_reached().unwrap_or(0)).rev() {
            odds.lowered_to = Some(column);
            let gain = atlas.worth.of_blow(&situation, &odds, stakes);
            if gain > most + 0.01 {
                most = gain;
                heading = Some(odds.heading(column).into());
            }
        }
    }
    (heading, most)
}

/// The attack or shot that promises most, without the units that add nothing to it and have other
/// work.
pub(super) fn blow(
    atlas: &Atlas,
    view: &View,
    combat_kind: CombatKind,
    side: SideIx,
    style: Style,
) -> Option<Input> {
    let situation = view.situation();
    let targets = view.targets();
    let best = |units: &[UnitIx], hex| {
        let is_never_too_weak = false;
        let odds = situation.odds(combat_kind, units, &[hex], is_never_too_weak);
        Some(best_column(atlas, view, odds.ok()?))
    };
    let gain = |units: &[UnitIx], hex| best(units, hex).map(|(_, gain)| gain);
    let each = targets
        .iter()
        .filter_map(|(&hex, units)| Some((gain(units, hex)?, hex, units)));
    let (mut most, hex, units) = each.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let mut spare = units.clone();
    let mut units = units.clone();
    spare.sort_by_key(|&unit| {
        situation.factor(
            unit,
            if combat_kind == CombatKind::Melee {
                Factor::Attack
            } else {
                Factor::Fire
            },
        )
    });
    for unit in spare {
        let has_other_work = targets
            .iter()
            .any(|(&other, units)| other != hex && units.contains(&unit));
        let fewer: Vec<_> = units
            .iter()
            .copied()
            .filter(|&other| other != unit)
            .collect();
        if let Some(gain) = gain(&fewer, hex)
            .filter(|&gain| gain > most + if has_other_work { -0.01 } else { 0.02 })
        {
            most = gain;
            units = fewer;
        }
    }
    if combat_kind == CombatKind::Fire {
        return if most > 0.0 {
            Some(Input::Fire(units, hex))
        } else {
            None
        };
    }
    let (_, caution) = standing(view, side);
    let does_nothing = most.abs() < f32::EPSILON;
    if does_nothing || most <= LEAST_GAIN + LEAST_GAIN_BY_CAUTION * caution * style.patience {
        return None;
    }
    let (heading, _) = best(&units, hex)?;
    let hexes = vec![hex];
    Some(Input::Attack(AttackOrder {
        units,
        hexes,
        heading,
    }))
}

/// The fewest guns that spoil the attack as much as all of them would. Each fires only once a phase.
pub(super) fn support(atlas: &Atlas, view: &View, declared: &Odds, guns: &[UnitIx]) -> Input {
    let situation = view.situation();
    let stakes = stakes(atlas, &situation, declared);
    let mut least = atlas.worth.of_blow(&situation, declared, stakes);
    let mut answer = Input::End;
    for count in 1..=guns.len() {
        if let Ok(odds) = view.odds_with_support(declared, &guns[..count]) {
            let gain = atlas.worth.of_blow(&situation, &odds, stakes);
            if gain < least - 0.02 {
                least = gain;
                answer = Input::Support(guns[..count].to_vec());
            }
        }
    }
    answer
}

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
pub(super) fn refits(atlas: &Atlas, view: &View) -> Vec<Input> {
    let situation = view.situation();
    let appeal = |input: &Input| match *input {
        Input::Replace(unit, hex) => {
            let worth = atlas.worth.unit(&situation, unit);
            Some(hex.map_or(worth, |hex| {
                1.5 * worth - 0.1 * pressure(&situation, unit, hex)
            }))
        }
        _ => None,
    };
    let mut inputs: Vec<_> = view
        .candidates()
        .into_iter()
        .filter_map(|input| Some((appeal(&input)?, input)))
        .collect();
    inputs.sort_by(|a, b| a.0.total_cmp(&b.0));
    inputs.into_iter().map(|(_, input)| input).collect()
}
