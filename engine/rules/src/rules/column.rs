//! The column of the table on which an attack or a shot is settled (C2).

use super::{
    Attack, Cause, CombatKind, Effect, Factor, Modifier, Odds, Part, Refusal, Share, Situation,
};
use crate::board::{Points, Table, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{BelowFirstColumn, Matchup, TableKind};
use smallvec::SmallVec;
use std::sync::Arc;

/// What the rule of melee and the rule of fire both say.
struct CombatRule<'a> {
    table: &'a Arc<Table>,
    below_first_column: BelowFirstColumn,
    matchups: &'a [Matchup],
}

impl Situation<'_> {
    /// An attack or a shot by units in file order, whether or not they have made one already.
    pub fn odds(
        &self,
        combat_kind: CombatKind,
        units: &[UnitIx],
        targets: &[Hex],
        is_never_too_weak: bool,
    ) -> Result<Odds, Refusal> {
        let mut attackers = SmallVec::<[_; 8]>::new();
        let mut origins = SmallVec::<[_; 8]>::new();
        let mut supporters = Vec::new();
        for &unit in units {
            let from = self.is_armed(unit, combat_kind)?;
            let is_melee = combat_kind == CombatKind::Melee;
            if is_melee && self.part_in_melee(unit, from, targets)? == Part::Supporter {
                supporters.push(unit);
            } else {
                attackers.push(unit);
                origins.push(from);
            }
        }
        // K2: supporters by themselves attack only one hex.
        if attackers.is_empty() && !supporters.is_empty() && targets.len() > 1 {
            return Err(Refusal::BombardsOneHex);
        }
        self.odds_of(Attack {
            combat_kind,
            supporters: &supporters,
            is_never_too_weak,
            ..Attack::by(&attackers, &origins, targets)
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
            origins: attack.origins.into(),
            supporters: attack.supporters.to_vec(),
            defending_supporters: attack.defending_supporters.to_vec(),
            defenders: Vec::new(),
            targets: attack.targets.into(),
            table: rule.table.clone(),
            attack: Points::ZERO,
            defense: Points::ZERO,
            shares: SmallVec::new(),
            unshifted: None,
            modifiers: Vec::new(),
            lowered_to: None,
        };
        let first = odds.strikers().next().ok_or(Refusal::NoUnits)?;
        self.add_attack(&mut odds, attack);
        for &hex in attack.targets {
            self.add_defense(&mut odds, first, hex);
        }
        odds.defenders.sort();
        // K3: the defender's guns are added after terrain has multiplied the defence.
        for &unit in attack.defending_supporters {
            let points = self.strength(&mut odds, unit, self.supporting_factor(unit));
            odds.defense = odds.defense.plus(points);
            odds.shares.push((Share::DefendingSupporter(unit), points));
        }
        let if_too_weak = match rule.below_first_column {
            BelowFirstColumn::Refused if attack.is_never_too_weak => BelowFirstColumn::FirstColumn,
            as_written => as_written,
        };
        odds.unshifted = unshifted_column(&odds, if_too_weak)?;
        if let [hex] = *attack.targets {
            self.add_modifiers(&mut odds.modifiers, attack, hex, rule.matchups);
            return Ok(odds);
        }
        let mut by_hex = Vec::new();
        for &hex in attack.targets {
            let mut modifiers = Vec::new();
            self.add_modifiers(&mut modifiers, attack, hex, rule.matchups);
            by_hex.push(modifiers);
        }
        odds.modifiers.extend(best_for_defender(by_hex));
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
        let factor = match attack.combat_kind {
            CombatKind::Melee => Factor::Attack,
            CombatKind::Fire => Factor::Fire,
        };
        for &unit in attack.attackers {
            odds.attack = odds.attack.plus(self.strength(odds, unit, factor));
        }
        if !attack.attackers.is_empty() {
            odds.shares.push((Share::Attackers, odds.attack));
        }
        for &unit in attack.supporters {
            let points = self.strength(odds, unit, self.supporting_factor(unit));
            odds.attack = odds.attack.plus(points);
            odds.shares.push((Share::Supporter(unit), points));
        }
    }

    /// A unit's factor. If it is not as printed, the reasons go into the odds.
    fn strength(&self, odds: &mut Odds, unit: UnitIx, factor: Factor) -> Points {
        odds.modifiers.extend(self.handicaps(unit, factor));
        self.factor(unit, factor)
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
            && let Some((times, cause)) = self.defense_multiplier(&odds.origins, hex)
            && times != Points::ONE
        {
            defense = defense.times(times);
            odds.modifiers.push(Modifier {
                cause,
                effect: Effect::Times(None, times),
            });
        }
        odds.defense = odds.defense.plus(defense);
        odds.shares.push((Share::Hex(hex), defense));
    }

    /// C2: the shifts and die modifiers of one hex, as if it were attacked alone.
    fn add_modifiers(
        &self,
        modifiers: &mut Vec<Modifier>,
        attack: Attack,
        hex: Hex,
        matchups: &[Matchup],
    ) {
        self.add_terrain(modifiers, hex);
        // K2: supporters cross and climb nothing.
        if attack.combat_kind == CombatKind::Melee && !attack.origins.is_empty() {
            self.add_hexsides(modifiers, attack.origins, hex);
            self.add_slope(modifiers, attack.origins, hex);
        }
        for matchup in matchups {
            self.add_matchup(modifiers, matchup, attack, hex);
        }
    }

    /// C2: the highest `defense_times` of a hex's terrain. K10: that of a hexside, if it is greater.
    fn defense_multiplier(&self, origins: &[Hex], hex: Hex) -> Option<(Points, Cause)> {
        let (by_terrain, terrain) = self
            .covers(hex)
            .map(|(terrain, cover)| (cover.defense_times.unwrap_or(Points::ONE), terrain))
            .max()?;
        match self.hexside_multiplier(origins, hex) {
            Some((times, hexside)) if times > by_terrain => Some((times, Cause::Hexside(hexside))),
            _ => Some((by_terrain, Cause::Terrain(terrain))),
        }
    }

    /// K10: each attacker counts the highest multiplier that it crosses, and the lowest of those is
    /// used.
    fn hexside_multiplier(&self, origins: &[Hex], hex: Hex) -> Option<(Points, usize)> {
        let covers = &self.chart.hexside_cover;
        if covers.iter().all(|cover| cover.defense_times.is_none()) {
            return None;
        }
        let highest_crossed = |&from: &Hex| {
            let kinds = self
                .chart
                .crossed(self.board.ground(), from, hex)
                .into_iter();
            kinds
                .filter_map(|kind| Some((covers[kind].defense_times?, kind)))
                .max()
        };
        origins.iter().map(highest_crossed).min()?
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
    fn add_matchup(
        &self,
        modifiers: &mut Vec<Modifier>,
        matchup: &Matchup,
        attack: Attack,
        hex: Hex,
    ) {
        let type_of = |unit| self.board.counter(unit).unit_type.as_ref();
        let mut strikers = attack.attackers.iter().chain(attack.supporters).copied();
        if let Some(attacker) = &matchup.attacker
            && let Some(defender) = &matchup.defender
            && let Some(striker) = strikers.find(|&unit| type_of(unit) == Some(attacker))
            && self
                .enemies(striker, hex)
                .any(|unit| type_of(unit) == Some(defender))
        {
            let cause = Cause::Matchup(attacker.clone(), defender.clone());
            modifiers.extend(Modifier::of(cause, matchup.shift, matchup.die_modifier));
        }
    }
}

/// K1: of several hexes, the defender gets the shifts of one and the die modifiers of one: each time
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
