//! The column of the table on which an attack or a shot is settled (C2).

use super::{
    Adjustment, Attack, Change, CombatKind, Factor, Odds, Part, Refusal, Share, Situation, Subject,
};
use crate::board::special::Modifier;
use crate::board::{Cause, Place, Points, Table, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Affected, BelowFirstColumn, TableKind};
use smallvec::SmallVec;
use std::sync::Arc;

/// What the rule of melee and the rule of fire both say.
struct CombatRule<'a> {
    table: &'a Arc<Table>,
    below_first_column: BelowFirstColumn,
    built_in: &'a [Modifier],
}

/// The two strengths of a combat, as they are added up.
#[derive(Default)]
struct Strengths {
    attack: Points,
    defense: Points,
    shares: SmallVec<[(Share, Points); 2]>,
    adjustments: Vec<Adjustment>,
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
            adjustments: Vec::new(),
            readings: Vec::new(),
            lowered_to: None,
        };
        let first = odds.strikers().next().ok_or(Refusal::NoUnits)?;
        for &hex in attack.targets {
            odds.defenders.extend(self.enemies(first, hex));
        }
        odds.defenders.sort();

        let standing = self.standing_of_attackers(attack);
        let combat = Subject::combat(&odds).with(&standing);
        let mut strengths = Strengths::default();
        self.add_attack(&mut strengths, &odds, &combat);
        self.add_defense(&mut strengths, &odds, &combat);
        let mut adjustments = strengths.adjustments;
        self.add_shifts_and_rolls(&mut adjustments, &odds, rule.built_in, &combat);
        odds.readings = self.readings(&combat);
        odds.attack = strengths.attack;
        odds.defense = strengths.defense;
        odds.shares = strengths.shares;
        odds.adjustments = adjustments;

        let if_too_weak = match rule.below_first_column {
            BelowFirstColumn::Refused if attack.is_never_too_weak => BelowFirstColumn::FirstColumn,
            as_written => as_written,
        };
        odds.unshifted = unshifted_column(&odds, if_too_weak)?;
        Ok(odds)
    }

    /// Where special rules are to take the attackers to be. Most games have none to ask.
    fn standing_of_attackers(&self, attack: Attack) -> SmallVec<[(UnitIx, Place); 4]> {
        if !self.board.has_special_rules() {
            return SmallVec::new();
        }
        let places = attack.origins.iter().map(|&hex| Place::Hex(hex));
        attack.attackers.iter().copied().zip(places).collect()
    }

    fn combat_rule(&self, combat_kind: CombatKind) -> Option<CombatRule<'_>> {
        match combat_kind {
            CombatKind::Melee => {
                let rule = self.chart.rules.combat.as_ref()?;
                Some(CombatRule {
                    table: self.chart.melee_table.as_ref()?,
                    below_first_column: rule.below_first_column,
                    built_in: &self.chart.special.built_in.of_melee,
                })
            }
            CombatKind::Fire => {
                let rule = self.chart.rules.fire.as_ref()?;
                Some(CombatRule {
                    table: self.chart.fire_table.as_ref()?,
                    below_first_column: rule.below_first_column,
                    built_in: &self.chart.special.built_in.of_fire,
                })
            }
        }
    }

    /// C1, C6: the attackers add their factors together, and so do their supporters.
    fn add_attack(&self, sum: &mut Strengths, odds: &Odds, combat: &Subject) {
        let (factor, number) = match odds.combat_kind {
            CombatKind::Melee => (Factor::Attack, Affected::Attack),
            CombatKind::Fire => (Factor::Fire, Affected::Fire),
        };
        for &unit in &odds.attackers {
            let points = self.strength(unit, factor, number, combat, &mut sum.adjustments);
            sum.attack = sum.attack.plus(points);
        }
        if !odds.attackers.is_empty() {
            sum.shares.push((Share::Attackers, sum.attack));
        }
        for &unit in &odds.supporters {
            let points = self.support(unit, combat, &mut sum.adjustments);
            sum.attack = sum.attack.plus(points);
            sum.shares.push((Share::Supporter(unit), points));
        }
    }

    /// K2, K3: whichever factor a supporter adds, it is the modifiers of the attack that bear on it.
    fn support(&self, unit: UnitIx, combat: &Subject, adjustments: &mut Vec<Adjustment>) -> Points {
        let factor = self.supporting_factor(unit);
        self.strength(unit, factor, Affected::Attack, combat, adjustments)
    }

    /// K3: the defender's guns are added after terrain has multiplied the defence.
    fn add_defense(&self, sum: &mut Strengths, odds: &Odds, combat: &Subject) {
        let told_of_attack = sum.adjustments.len();
        for &hex in &odds.targets {
            let points = self.defense_of_hex(hex, odds, combat, &mut sum.adjustments);
            sum.defense = sum.defense.plus(points);
            sum.shares.push((Share::Hex(hex), points));
        }
        // A table of strengths never reads the defence, so nothing about it needs explaining.
        if odds.table.kind == TableKind::Strength {
            sum.adjustments.truncate(told_of_attack);
        }
        for &unit in &odds.defending_supporters {
            let points = self.support(unit, combat, &mut sum.adjustments);
            sum.defense = sum.defense.plus(points);
            sum.shares.push((Share::DefendingSupporter(unit), points));
        }
    }

    /// C1: every combat unit in a hex defends. C2: in melee, its terrain multiplies them all.
    fn defense_of_hex(
        &self,
        hex: Hex,
        odds: &Odds,
        combat: &Subject,
        adjustments: &mut Vec<Adjustment>,
    ) -> Points {
        let mut defense = Points::ZERO;
        for &unit in &odds.defenders {
            if self.position.hex_of(unit) == Some(hex) {
                let points = self.strength(
                    unit,
                    Factor::Defense,
                    Affected::Defense,
                    combat,
                    adjustments,
                );
                defense = defense.plus(points);
            }
        }
        if odds.table.kind != TableKind::Strength
            && odds.combat_kind == CombatKind::Melee
            && let Some((times, cause)) = self.defense_multiplier(&odds.origins, hex)
            && times != Points::ONE
        {
            defense = defense.times(times);
            let change = Change::Times(None, times);
            adjustments.push(Adjustment { cause, change });
        }
        defense
    }

    /// C2, K1: the ground and the built-in modifiers count hex by hex. G: the designer's then count
    /// once, for the whole combat.
    fn add_shifts_and_rolls(
        &self,
        adjustments: &mut Vec<Adjustment>,
        odds: &Odds,
        built_in: &[Modifier],
        combat: &Subject,
    ) {
        if let [hex] = odds.targets[..] {
            self.add_as_if_alone(adjustments, odds, hex, built_in, combat);
        } else {
            let mut by_hex = Vec::new();
            for &hex in &odds.targets {
                let mut of_hex = Vec::new();
                self.add_as_if_alone(&mut of_hex, odds, hex, built_in, combat);
                by_hex.push(of_hex);
            }
            adjustments.extend(best_for_defender(by_hex));
        }
        for number in [Affected::Shift, Affected::Roll] {
            if self.chart.special.modifies(number) {
                adjustments.extend(self.modifiers_of(number, combat).as_adjustments());
            }
        }
    }

    /// C2: the shifts and die modifiers of one hex, as if it were attacked alone.
    fn add_as_if_alone(
        &self,
        adjustments: &mut Vec<Adjustment>,
        odds: &Odds,
        hex: Hex,
        built_in: &[Modifier],
        combat: &Subject,
    ) {
        self.add_terrain(adjustments, hex);
        // K2: supporters cross nothing.
        if odds.combat_kind == CombatKind::Melee && !odds.origins.is_empty() {
            self.add_hexsides(adjustments, &odds.origins, hex);
        }
        let alone = Subject {
            targets: &[hex],
            ..*combat
        };
        adjustments.extend(self.holding(built_in, &alone).as_adjustments());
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
    fn add_terrain(&self, adjustments: &mut Vec<Adjustment>, hex: Hex) {
        let shifts = self.covers(hex).map(|(kind, cover)| (cover.shift, kind));
        if let Some((shift, terrain)) = shifts.min() {
            adjustments.extend(Adjustment::of(Cause::Terrain(terrain), shift, 0));
        }
        let covers = self.covers(hex);
        let die_modifiers = covers.map(|(kind, cover)| (cover.die_modifier, kind));
        if let Some((on_die, terrain)) = die_modifiers.min() {
            adjustments.extend(Adjustment::of(Cause::Terrain(terrain), 0, on_die));
        }
    }

    /// C2: a kind of hexside counts if every attacker crosses it, bridged or not.
    fn add_hexsides(&self, adjustments: &mut Vec<Adjustment>, origins: &[Hex], hex: Hex) {
        let ground = self.board.ground();
        for (kind, cover) in self.chart.hexside_cover.iter().enumerate() {
            let crosses = |&from: &Hex| self.chart.crossed(ground, from, hex).contains(&kind);
            if origins.iter().all(crosses) {
                let cause = Cause::Hexside(kind);
                adjustments.extend(Adjustment::of(cause, cover.shift, cover.die_modifier));
            }
        }
    }
}

/// K1: of several hexes, the defender gets the shifts of one and the die modifiers of one: each time
/// the hex where they add up to least.
fn best_for_defender(by_hex: Vec<Vec<Adjustment>>) -> Vec<Adjustment> {
    let best_shifts = by_hex.iter().min_by_key(|all| Adjustment::on_column(all));
    let best_on_die = by_hex.iter().min_by_key(|all| Adjustment::on_die(all));
    let is_shift = |it: &&Adjustment| matches!(it.change, Change::Shift(_));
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
