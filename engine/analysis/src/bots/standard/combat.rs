//! Which attack or shot to make, on which column, and which guns to add to a defence.

use super::atlas::Atlas;
use super::outlook::Standing;
use super::style::Style;
use super::valuation::Stakes;
use sandtable_format::hex::Hex;
use sandtable_format::model::Crowded;
use sandtable_rules::board::{Place, SideIx, UnitIx};
use sandtable_rules::play::{AttackOrder, Input, State, View};
use sandtable_rules::rules::{CombatKind, Factor, Odds, Retreat, Situation};
use std::collections::BTreeMap;

/// The share of a hex's worth that is gained by emptying it, with an advance and without.
const PRIZE: f32 = 0.74;
const PRIZE_WITHOUT_ADVANCE: f32 = 0.21;
/// What an attack must promise: the first, and the second times the side's caution.
const LEAST_GAIN: f32 = -0.057;
const LEAST_GAIN_BY_CAUTION: f32 = 0.068;
/// What it must gain to leave a unit out of an attack, if it has another target and if it has none.
const SPARING_FOR_OTHER_WORK: f32 = -0.01;
const SPARING_FOR_NOTHING: f32 = 0.02;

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

/// The column on which an attack is best settled.
pub(super) struct BestColumn {
    /// Its heading, if it is lower than the one that the attack reaches.
    pub heading: Option<String>,
    /// What the attack can expect there.
    pub gain: f32,
}

pub(super) fn best_column(atlas: &Atlas, state: &State, mut odds: Odds) -> BestColumn {
    let situation = state.situation();
    let stakes = stakes(atlas, &situation, &odds);
    let mut most = atlas.worth.of_strike(&situation, &odds, stakes);
    let mut heading = None;
    if odds.combat_kind == CombatKind::Melee && state.allows_lower_odds() {
        for column in (0..odds.column_reached().unwrap_or(0)).rev() {
            odds.lowered_to = Some(column);
            let gain = atlas.worth.of_strike(&situation, &odds, stakes);
            if gain > most + 0.01 {
                most = gain;
                heading = Some(odds.heading(column).into());
            }
        }
    }
    BestColumn {
        heading,
        gain: most,
    }
}

/// The attack or shot that promises most, if it promises enough.
pub(super) fn best_strike(
    atlas: &Atlas,
    view: &View,
    combat_kind: CombatKind,
    side: SideIx,
    style: Style,
) -> Option<Input> {
    let strikes = PossibleStrikes {
        atlas,
        view,
        combat_kind,
        targets: view.targets(),
    };
    let Strike { units, hex, gain } = strikes.without_spare_units(strikes.most_promising()?);
    if combat_kind == CombatKind::Fire {
        return if gain > 0.0 {
            Some(Input::Fire(units, hex))
        } else {
            None
        };
    }
    let caution = Standing::of(view, side).caution;
    let does_nothing = gain.abs() < f32::EPSILON;
    if does_nothing || gain <= LEAST_GAIN + LEAST_GAIN_BY_CAUTION * caution * style.patience {
        return None;
    }
    let heading = strikes.best_column(&units, hex)?.heading;
    Some(Input::Attack(AttackOrder {
        units,
        hexes: vec![hex],
        heading,
    }))
}

/// An attack or a shot at one hex, with what it can expect.
struct Strike {
    units: Vec<UnitIx>,
    hex: Hex,
    gain: f32,
}

/// The attacks or the shots that are open to the side whose phase it is.
struct PossibleStrikes<'a> {
    atlas: &'a Atlas,
    view: &'a View<'a>,
    combat_kind: CombatKind,
    /// Each hex, with all the units that could strike at it.
    targets: BTreeMap<Hex, Vec<UnitIx>>,
}

impl PossibleStrikes<'_> {
    fn best_column(&self, units: &[UnitIx], hex: Hex) -> Option<BestColumn> {
        let situation = self.view.situation();
        let is_never_too_weak = false;
        let odds = situation.odds(self.combat_kind, units, &[hex], is_never_too_weak);
        Some(best_column(self.atlas, self.view, odds.ok()?))
    }

    /// The best of the strikes in which every unit that can takes part.
    fn most_promising(&self) -> Option<Strike> {
        let targets = self.targets.iter();
        let gains =
            targets.filter_map(|(&hex, units)| Some((self.best_column(units, hex)?.gain, hex)));
        let (gain, hex) = gains.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let units = self.targets[&hex].clone();
        Some(Strike { units, hex, gain })
    }

    /// Leaves out, the weakest first, the units that do harm, or that add nothing and have other work.
    fn without_spare_units(&self, mut strike: Strike) -> Strike {
        let situation = self.view.situation();
        let factor = match self.combat_kind {
            CombatKind::Melee => Factor::Attack,
            CombatKind::Fire => Factor::Fire,
        };
        let mut weakest_first = strike.units.clone();
        weakest_first.sort_by_key(|&unit| situation.factor(unit, factor));
        for unit in weakest_first {
            let margin = if self.has_other_target(unit, strike.hex) {
                SPARING_FOR_OTHER_WORK
            } else {
                SPARING_FOR_NOTHING
            };
            let mut fewer = strike.units.clone();
            fewer.retain(|&other| other != unit);
            if let Some(column) = self.best_column(&fewer, strike.hex)
                && column.gain > strike.gain + margin
            {
                strike.gain = column.gain;
                strike.units = fewer;
            }
        }
        strike
    }

    fn has_other_target(&self, unit: UnitIx, hex: Hex) -> bool {
        let mut targets = self.targets.iter();
        targets.any(|(&other, units)| other != hex && units.contains(&unit))
    }
}

/// The fewest guns that spoil the attack as much as all of them would. Each fires only once a phase.
pub(super) fn support(atlas: &Atlas, view: &View, declared: &Odds, guns: &[UnitIx]) -> Input {
    let situation = view.situation();
    let stakes = stakes(atlas, &situation, declared);
    let mut least = atlas.worth.of_strike(&situation, declared, stakes);
    let mut answer = Input::End;
    for count in 1..=guns.len() {
        if let Ok(odds) = view.odds_with_support(declared, &guns[..count]) {
            let gain = atlas.worth.of_strike(&situation, &odds, stakes);
            if gain < least - 0.02 {
                least = gain;
                answer = Input::Support(guns[..count].to_vec());
            }
        }
    }
    answer
}
