//! The switches of the ordinary rules that change a number, written as modifiers (G2).

use super::{
    Cause, Count, HexFilter, HexKey, Logic, Modifier, Selection, Test, TestKey, UnitFilter,
    UnitKey, Whose,
};
use crate::board::{Board, Points, UnitIx};
use sandtable_format::model::{
    Affected, Matchup, Measure, MoraleModifiers, Multipliers, Party, Rules, Status, UnitTypeId,
};
use std::cmp::Ordering;

/// The first stage of each number that has one.
#[derive(Debug, Default)]
pub(crate) struct BuiltIn {
    /// For attack, defence, fire and movement, in the order of a unit's `ratings`. None holds for
    /// a unit that is in good order and in supply.
    pub of_factor: [Vec<Modifier>; 4],
    /// The shifts and the changes to the roll, which are asked for one attacked hex at a time.
    pub of_melee: Vec<Modifier>,
    pub of_fire: Vec<Modifier>,
    pub of_morale: Vec<Modifier>,
    pub of_cost: Vec<Modifier>,
}

const FACTORS: [Affected; 4] = [
    Affected::Attack,
    Affected::Defense,
    Affected::Fire,
    Affected::Move,
];

impl BuiltIn {
    pub(super) fn compile(board: &Board, rules: &Rules) -> Self {
        let mut built_in = Self::default();
        built_in.add_factors(rules);
        built_in.add_heights(rules);
        if let Some(melee) = &rules.combat {
            built_in.of_melee.extend(matchups(board, &melee.matchups));
        }
        if let Some(fire) = &rules.fire {
            built_in.of_fire.extend(matchups(board, &fire.matchups));
        }
        if let Some(morale) = &rules.morale {
            built_in.add_morale(board, &morale.modifiers);
        }
        built_in.add_zone_costs(rules);
        built_in
    }

    /// C2: disruption and want of supply multiply factors. R9: a routed unit's defence is fixed,
    /// whatever its supply.
    fn add_factors(&mut self, rules: &Rules) {
        let routed_defense = rules.rout.as_ref().and_then(|rule| rule.defense);
        let when_disrupted = rules.disrupted.map(|rule| rule.times);
        let when_unsupplied = rules.supply.as_ref().map(|rule| rule.times);
        for (modifiers, affects) in self.of_factor.iter_mut().zip(FACTORS) {
            let mut unsupplied = Logic::Is(UnitKey::Supplied(false));
            if let (Affected::Defense, Some(defense)) = (affects, routed_defense) {
                modifiers.push(Modifier {
                    to: Some(Points::of(defense)),
                    ..Modifier::new(Cause::Routed, affects, of_unit(is(Status::Routed)))
                });
                let is_unrouted = Logic::Not(Box::new(is(Status::Routed)));
                unsupplied = Logic::All(vec![unsupplied, is_unrouted]);
            }
            for (cause, multipliers, filter) in [
                (Cause::Disrupted, when_disrupted, is(Status::Disrupted)),
                (Cause::Unsupplied, when_unsupplied, unsupplied),
            ] {
                let times = multipliers.and_then(|all| multiplier(all, affects));
                if times.is_some_and(|times| times != Points::ONE) {
                    let modifier = Modifier::new(cause, affects, of_unit(filter));
                    modifiers.push(Modifier { times, ..modifier });
                }
            }
        }
    }

    /// C2: height counts if every attacker is lower, or every one higher.
    fn add_heights(&mut self, rules: &Rules) {
        let rule = rules.elevation.unwrap_or_default();
        for (cause, height, shift) in [
            (Cause::Uphill, Ordering::Less, rule.uphill_shift),
            (Cause::Downhill, Ordering::Greater, rule.downhill_shift),
        ] {
            let when = Test(Logic::Is(TestKey::Height(height)));
            self.of_melee
                .extend(adding(cause, Affected::Shift, shift, when));
        }
    }

    /// R1: what is added to a check for the unit's order, its terrain and the enemy beside it.
    fn add_morale(&mut self, board: &Board, written: &MoraleModifiers) {
        let mut add = |cause, amount: i32, filter| {
            self.of_morale
                .extend(adding(cause, Affected::Morale, amount, of_unit(filter)));
        };
        add(Cause::Disrupted, written.disrupted, is(Status::Disrupted));
        add(Cause::Routed, written.routed, is(Status::Routed));
        for (kind, id) in board.game().terrain.keys().enumerate() {
            if let Some(&amount) = written.terrain.get(id) {
                add(
                    Cause::Terrain(kind),
                    amount,
                    at(HexKey::Terrain(vec![kind])),
                );
            }
        }
        if written.next_to_enemy != 0 {
            let is_beside = enemy_within(board, 1, |_| true);
            add(Cause::NextToEnemy, written.next_to_enemy, at(is_beside));
        }
    }

    /// M1: an enemy zone of control may cost points to enter and to leave.
    fn add_zone_costs(&mut self, rules: &Rules) {
        let zone = || {
            let enemy = UnitFilter(Logic::Is(UnitKey::Side(vec![Whose::Enemy])));
            HexFilter(Logic::Is(HexKey::ZoneOf(Box::new(enemy))))
        };
        for (cost, key) in [
            (rules.zoc.enter_cost, TestKey::To(zone())),
            (rules.zoc.leave_cost, TestKey::From(zone())),
        ] {
            let when = Test(Logic::Is(key));
            self.of_cost
                .extend(adding(Cause::ZoneOfControl, Affected::Cost, cost, when));
        }
    }
}

/// C2: a matchup counts if any attacker is of the one type and any defender of the other.
fn matchups(board: &Board, written: &[Matchup]) -> Vec<Modifier> {
    let is_of = |unit, id: &UnitTypeId| board.counter(unit).unit_type.as_ref() == Some(id);
    let mut modifiers = Vec::new();
    for matchup in written {
        let (Some(attacker), Some(defender)) = (&matchup.attacker, &matchup.defender) else {
            continue;
        };
        for (affects, amount) in [
            (Affected::Shift, matchup.shift),
            (Affected::Roll, matchup.die_modifier),
        ] {
            let attackers = board.units().map(|unit| is_of(unit, attacker)).collect();
            let attackers = UnitFilter(Logic::Is(UnitKey::Among(attackers)));
            let is_held = enemy_within(board, 0, |unit| is_of(unit, defender));
            let when = Test(Logic::All(vec![
                Logic::Is(TestKey::SomeOf(Party::Attackers, attackers)),
                Logic::Is(TestKey::Target(HexFilter(Logic::Is(is_held)))),
            ]));
            let cause = Cause::Matchup(attacker.clone(), defender.clone());
            modifiers.extend(adding(cause, affects, amount, when));
        }
    }
    modifiers
}

/// A modifier that adds an amount, unless that is 0.
fn adding(cause: Cause, affects: Affected, amount: impl Into<f64>, when: Test) -> Option<Modifier> {
    let add = Points::scaled_with_sign(amount.into());
    if add == 0 {
        return None;
    }
    Some(Modifier {
        add,
        ..Modifier::new(cause, affects, when)
    })
}

fn multiplier(all: Multipliers, affects: Affected) -> Option<Points> {
    let times = match affects {
        Affected::Attack => all.attack,
        Affected::Defense => all.defense,
        Affected::Fire => all.fire,
        _ => all.movement,
    };
    times.map(Points::of)
}

fn of_unit(filter: Logic<UnitKey>) -> Test {
    Test(Logic::Is(TestKey::Unit(UnitFilter(filter))))
}

fn is(status: Status) -> Logic<UnitKey> {
    Logic::Is(UnitKey::Status(vec![status]))
}

fn at(key: HexKey) -> Logic<UnitKey> {
    Logic::Is(UnitKey::At(Box::new(HexFilter(Logic::Is(key)))))
}

/// A hex has an enemy combat unit of some sort within so many hexes.
fn enemy_within(board: &Board, hexes: i32, is_of_sort: impl Fn(UnitIx) -> bool) -> HexKey {
    let is_meant = |unit: &UnitIx| board.is_combat(*unit) && is_of_sort(*unit);
    HexKey::Near(Box::new(Count {
        units: Selection {
            filter: UnitFilter(Logic::Is(UnitKey::Side(vec![Whose::Enemy]))),
            candidates: board.units().filter(is_meant).collect(),
            has_status: false,
        },
        per: Measure::Unit,
        within: Some(hexes),
        wanted: 1..=i64::MAX,
    }))
}
