//! The column of the table on which an attack or a shot is settled (C2).

use super::{Attack, Cause, CombatKind, Effect, Factor, Modifier, Odds, Refusal, Situation};
use crate::board::{Points, Table, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{BelowFirstColumn, Matchup, TableKind};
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
        self.odds_of(Attack {
            combat_kind,
            attackers,
            origins: &origins,
            supporters: &[],
            targets: &[hex],
        })
    }

    /// C2: the column of an attack, and its reasons. It does not ask who may take part.
    pub fn odds_of(&self, attack: Attack) -> Result<Odds, Refusal> {
        let Some(rule) = self.combat_rule(attack.combat_kind) else {
            return Err(Refusal::NoTable(attack.combat_kind));
        };
        let mut odds = Odds {
            combat_kind: attack.combat_kind,
            attackers: attack.attackers.to_vec(),
            supporters: attack.supporters.to_vec(),
            defenders: Vec::new(),
            targets: attack.targets.into(),
            table: rule.table.clone(),
            attack: Points::ZERO,
            defense: Points::ZERO,
            unshifted: None,
            modifiers: Vec::new(),
        };
        let first = odds.strikers().next().ok_or(Refusal::NoUnits)?;
        self.add_attack(&mut odds, attack);
        for &hex in attack.targets {
            self.add_defense(&mut odds, first, hex);
        }
        odds.defenders.sort();
        odds.unshifted = unshifted_column(&odds, rule.below_first_column)?;
        let against = |&hex: &Hex| self.modifiers_against(attack, first, hex, rule.matchups);
        let modifiers = match attack.targets {
            [only] => against(only),
            several => best_for_defender(several.iter().map(against).collect()),
        };
        odds.modifiers.extend(modifiers);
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

    /// C1, C6: the attackers add their factors together, and so do their supporters.
    fn add_attack(&self, odds: &mut Odds, attack: Attack) {
        let mut add = |unit, factor| {
            odds.attack = odds.attack.plus(self.factor(unit, factor));
            odds.modifiers.extend(self.handicaps(unit, factor));
        };
        for &unit in attack.attackers {
            match attack.combat_kind {
                CombatKind::Melee => add(unit, Factor::Attack),
                CombatKind::Fire => add(unit, Factor::Fire),
            }
        }
        for &unit in attack.supporters {
            add(unit, self.supporting_factor(unit));
        }
    }

    /// A supporter adds its fire or, with none, its attack.
    fn supporting_factor(&self, unit: UnitIx) -> Factor {
        if self.printed(unit, Factor::Fire) == Points::ZERO {
            Factor::Attack
        } else {
            Factor::Fire
        }
    }

    /// C1: every combat unit in a hex defends. C2: in melee, its terrain multiplies them all.
    fn add_defense(&self, odds: &mut Odds, attacker: UnitIx, hex: Hex) {
        // A table of strengths never reads the defence, so nothing about it needs explaining.
        let is_read = odds.table.kind != TableKind::Strength;
        let mut defense = Points::ZERO;
        for unit in self.enemies(attacker, hex) {
            odds.defenders.push(unit);
            defense = defense.plus(self.factor(unit, Factor::Defense));
            if is_read {
                odds.modifiers.extend(self.handicaps(unit, Factor::Defense));
            }
        }
        if is_read
            && odds.combat_kind == CombatKind::Melee
            && let Some((times, terrain)) = self.defense_multiplier(hex)
            && times != Points::ONE
        {
            defense = defense.times(times);
            odds.modifiers.push(Modifier {
                cause: Cause::Terrain(terrain),
                effect: Effect::Times(None, times),
            });
        }
        odds.defense = odds.defense.plus(defense);
    }

    /// C2: the shifts and die modifiers of one hex, as if it were attacked alone.
    fn modifiers_against(
        &self,
        attack: Attack,
        attacker: UnitIx,
        hex: Hex,
        matchups: &[Matchup],
    ) -> Vec<Modifier> {
        let mut modifiers = Vec::new();
        self.add_terrain(&mut modifiers, hex);
        if attack.combat_kind == CombatKind::Melee && !attack.origins.is_empty() {
            self.add_hexsides(&mut modifiers, attack.origins, hex);
            self.add_slope(&mut modifiers, attack.origins, hex);
        }
        for matchup in matchups {
            let strikers = attack.attackers.iter().chain(attack.supporters).copied();
            modifiers.extend(self.matchup(matchup, strikers, self.enemies(attacker, hex)));
        }
        modifiers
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
    fn matchup(
        &self,
        matchup: &Matchup,
        mut attackers: impl Iterator<Item = UnitIx>,
        mut defenders: impl Iterator<Item = UnitIx>,
    ) -> Vec<Modifier> {
        let type_of = |unit| self.board.counter(unit).unit_type.as_ref();
        if let Some(attacker) = &matchup.attacker
            && let Some(defender) = &matchup.defender
            && attackers.any(|unit| type_of(unit) == Some(attacker))
            && defenders.any(|unit| type_of(unit) == Some(defender))
        {
            let cause = Cause::Matchup(attacker.clone(), defender.clone());
            return Modifier::of(cause, matchup.shift, matchup.die_modifier).collect();
        }
        Vec::new()
    }
}

/// Of several hexes, the defender gets the shifts of one and the die modifiers of one: each time
/// the hex where they add up to least.
fn best_for_defender(by_hex: Vec<Vec<Modifier>>) -> Vec<Modifier> {
    let best_shifts = by_hex.iter().min_by_key(|all| Modifier::on_column(all));
    let best_on_die = by_hex.iter().min_by_key(|all| Modifier::on_die(all));
    let is_shift = |modifier: &&Modifier| matches!(modifier.effect, Effect::Shift(_));
    let shifts = best_shifts.into_iter().flatten().filter(is_shift);
    let on_die = best_on_die.into_iter().flatten().filter(|it| !is_shift(it));
    shifts.chain(on_die).cloned().collect()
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
