//! The column of the table on which an attack or a shot is settled (C2).

use super::{Cause, CombatKind, Effect, Factor, Modifier, Odds, Refusal, Situation};
use crate::board::{Points, Table, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{BelowFirstColumn, Matchup, TableKind, UnitTypeId};
use std::sync::Arc;

/// What the rule of melee and the rule of fire both say.
struct CombatRule<'a> {
    table: &'a Arc<Table>,
    below_first_column: BelowFirstColumn,
    matchups: &'a [Matchup],
}

impl Situation<'_> {
    /// An attack or shot by units in file order, whether or not they have made one already.
    pub fn odds(
        &self,
        combat_kind: CombatKind,
        attackers: &[UnitIx],
        hex: Hex,
    ) -> Result<Odds, Refusal> {
        let mut origins = Vec::with_capacity(attackers.len());
        for &unit in attackers {
            origins.push(self.check_target(unit, combat_kind, hex)?);
        }
        self.odds_from(combat_kind, attackers, &origins, hex)
    }

    /// As [`Self::odds`], were the units in these hexes.
    pub fn odds_from(
        &self,
        combat_kind: CombatKind,
        attackers: &[UnitIx],
        origins: &[Hex],
        hex: Hex,
    ) -> Result<Odds, Refusal> {
        let Some(rule) = self.combat_rule(combat_kind) else {
            return Err(Refusal::NoTable(combat_kind));
        };
        let first = *attackers.first().ok_or(Refusal::NoUnits)?;
        let mut odds = Odds {
            combat_kind,
            attackers: attackers.to_vec(),
            defenders: self.enemies(first, hex).collect(),
            hex,
            table: rule.table.clone(),
            attack: Points::ZERO,
            defense: Points::ZERO,
            unshifted: None,
            modifiers: Vec::new(),
        };
        self.add_attack(&mut odds);
        self.add_defense(&mut odds);
        odds.unshifted = unshifted_column(&odds, rule.below_first_column)?;
        self.add_terrain(&mut odds.modifiers, hex);
        if combat_kind == CombatKind::Melee {
            self.add_hexsides(&mut odds.modifiers, origins, hex);
            self.add_slope(&mut odds.modifiers, origins, hex);
        }
        self.add_matchups(&mut odds, rule.matchups);
        Ok(odds)
    }

    fn combat_rule(&self, combat_kind: CombatKind) -> Option<CombatRule<'_>> {
        match combat_kind {
            CombatKind::Melee => {
                let rule = self.chart.rules.combat.as_ref()?;
                Some(CombatRule {
                    table: self.chart.melee_table.as_ref()?,
                    below_first_column: rule.below_first_column,
                    matchups: &rule.matchups,
                })
            }
            CombatKind::Fire => {
                let rule = self.chart.rules.fire.as_ref()?;
                Some(CombatRule {
                    table: self.chart.fire_table.as_ref()?,
                    below_first_column: rule.below_first_column,
                    matchups: &rule.matchups,
                })
            }
        }
    }

    /// C1, C6: the attackers add their factors together.
    fn add_attack(&self, odds: &mut Odds) {
        let factor = match odds.combat_kind {
            CombatKind::Melee => Factor::Attack,
            CombatKind::Fire => Factor::Fire,
        };
        for &unit in &odds.attackers {
            odds.attack = odds.attack.plus(self.factor(unit, factor));
            odds.modifiers.extend(self.handicaps(unit, factor));
        }
    }

    /// C1: every combat unit in the hex defends. C2: in melee, the terrain multiplies them all.
    fn add_defense(&self, odds: &mut Odds) {
        for &unit in &odds.defenders {
            odds.defense = odds.defense.plus(self.factor(unit, Factor::Defense));
        }
        // A table of strengths never reads the defence, so nothing about it needs explaining.
        if odds.table.kind == TableKind::Strength {
            return;
        }
        for &unit in &odds.defenders {
            odds.modifiers.extend(self.handicaps(unit, Factor::Defense));
        }
        if odds.combat_kind == CombatKind::Melee
            && let Some((times, terrain)) = self.defense_multiplier(odds.hex)
            && times != Points::ONE
        {
            odds.defense = odds.defense.times(times);
            odds.modifiers.push(Modifier {
                cause: Cause::Terrain(terrain),
                effect: Effect::Times(None, times),
            });
        }
    }

    /// C2: the highest `defense_times` of a hex, with the terrain that has it.
    fn defense_multiplier(&self, hex: Hex) -> Option<(Points, usize)> {
        self.covers(hex)
            .map(|(terrain, cover)| (cover.defense_times.unwrap_or(Points::ONE), terrain))
            .max()
    }

    /// C2: of several terrains, the defender gets the lowest shift and the lowest die modifier.
    fn add_terrain(&self, modifiers: &mut Vec<Modifier>, hex: Hex) {
        let shifts = self.covers(hex).map(|(kind, cover)| (cover.shift, kind));
        if let Some((shift, terrain)) = shifts.min() {
            modifiers.extend(Modifier::of(Cause::Terrain(terrain), shift, 0));
        }
        let covers = self.covers(hex);
        let die_modifiers = covers.map(|(kind, cover)| (cover.die_modifier, kind));
        if let Some((on_die, terrain)) = die_modifiers.min() {
            modifiers.extend(Modifier::of(Cause::Terrain(terrain), 0, on_die));
        }
    }

    /// C2: a kind of hexside counts if every attacker crosses it, bridged or not.
    fn add_hexsides(&self, modifiers: &mut Vec<Modifier>, origins: &[Hex], hex: Hex) {
        let ground = self.board.ground();
        for (kind, cover) in self.chart.hexside_cover.iter().enumerate() {
            let crosses = |&from: &Hex| self.chart.crossed(ground, from, hex).contains(&kind);
            if origins.iter().all(crosses) {
                let cause = Cause::Hexside(kind);
                modifiers.extend(Modifier::of(cause, cover.shift, cover.die_modifier));
            }
        }
    }

    /// C2: height counts if every attacker is lower, or every one higher.
    fn add_slope(&self, modifiers: &mut Vec<Modifier>, origins: &[Hex], hex: Hex) {
        let ground = self.board.ground();
        let rule = self.chart.rules.elevation.unwrap_or_default();
        let level = ground.level(hex);
        if origins.iter().all(|&from| ground.level(from) < level) {
            modifiers.extend(Modifier::of(Cause::Uphill, rule.uphill_shift, 0));
        } else if origins.iter().all(|&from| ground.level(from) > level) {
            modifiers.extend(Modifier::of(Cause::Downhill, rule.downhill_shift, 0));
        }
    }

    /// C2: a matchup counts if any attacker is of the one type and any defender of the other.
    fn add_matchups(&self, odds: &mut Odds, matchups: &[Matchup]) {
        for matchup in matchups {
            if let Some(attacker) = &matchup.attacker
                && let Some(defender) = &matchup.defender
                && self.any_of_type(&odds.attackers, attacker)
                && self.any_of_type(&odds.defenders, defender)
            {
                let cause = Cause::Matchup(attacker.clone(), defender.clone());
                let modifiers = Modifier::of(cause, matchup.shift, matchup.die_modifier);
                odds.modifiers.extend(modifiers);
            }
        }
    }

    fn any_of_type(&self, units: &[UnitIx], wanted: &UnitTypeId) -> bool {
        let type_of = |unit| self.board.counter(unit).unit_type.as_ref();
        units.iter().any(|&unit| type_of(unit) == Some(wanted))
    }
}

/// C2: the last column whose heading is reached. With none, `below_first_column` decides.
fn unshifted_column(odds: &Odds, rule: BelowFirstColumn) -> Result<Option<usize>, Refusal> {
    let table = &odds.table;
    let attack = odds.attack.scaled();
    let defense = odds.defense.scaled();
    let (numerator, denominator) = match table.kind {
        // No strength at all reaches no odds, even against none.
        TableKind::Odds if attack == 0 => (0, 1),
        TableKind::Odds => (attack, defense),
        TableKind::Difference => (attack - defense, Points::ONE.scaled()),
        TableKind::Strength => (attack, Points::ONE.scaled()),
    };
    let mut headings = table.headings.iter();
    let reached = headings.rposition(|heading| heading.is_reached_by(numerator, denominator));
    if reached.is_some() {
        return Ok(reached);
    }
    if table.is_open_below {
        return Ok(Some(0));
    }
    match rule {
        BelowFirstColumn::FirstColumn => Ok(Some(0)),
        BelowFirstColumn::NoEffect => Ok(None),
        BelowFirstColumn::Refused => {
            let against = match table.kind {
                TableKind::Strength => None,
                _ => Some(odds.defense),
            };
            Err(Refusal::TooWeak(odds.combat_kind, odds.attack, against))
        }
    }
}
