//! Who can strike at a hex, and on which column (C1, C2, C6).

use super::{Cause, CombatKind, Effect, Factor, Modifier, Odds, Refusal, Situation};
use crate::board::{Cover, Points, Status, UnitIx};
use sandtable_format::hex::{Crossing, Hex};
use sandtable_format::model::{BelowFirstColumn, Matchup, TableKind, UnitTypeId};

impl Situation<'_> {
    /// Whether a unit is fit to attack or to shoot, at whatever target. If so, its hex.
    pub fn is_armed(&self, unit: UnitIx, combat_kind: CombatKind) -> Result<Hex, Refusal> {
        let hex = self.position.hex_of(unit).ok_or(Refusal::NotOnMap(unit))?;
        let disrupted_cannot = self
            .chart
            .rules
            .disrupted
            .is_some_and(|rule| rule.no_attack);
        match (combat_kind, self.position[unit].status) {
            (CombatKind::Melee, _) if !self.board.is_combat(unit) => {
                Err(Refusal::NotACombatUnit(unit))
            }
            (CombatKind::Fire, _) if self.factor(unit, Factor::Fire) == Points::ZERO => {
                Err(Refusal::HasNoFire(unit))
            }
            (_, Status::Routed) => Err(Refusal::RoutedCannotFight(unit)),
            (CombatKind::Melee, Status::Disrupted) if disrupted_cannot => {
                Err(Refusal::DisruptedCannotAttack(unit))
            }
            _ => Ok(hex),
        }
    }

    /// Whether a unit can strike at a hex from where it stands. If so, where that is.
    pub(crate) fn bears_on(
        &self,
        unit: UnitIx,
        combat_kind: CombatKind,
        target: Hex,
    ) -> Result<Hex, Refusal> {
        let from = self.is_armed(unit, combat_kind)?;
        let distance = self.board.ground().layout.distance(from, target);
        match combat_kind {
            _ if self.enemies(unit, target).next().is_none() => {
                Err(Refusal::NoTarget(combat_kind, target))
            }
            CombatKind::Melee if distance != 1 => Err(Refusal::NotAdjacent(unit, target)),
            CombatKind::Fire if distance > self.range(unit) => Err(Refusal::OutOfRange {
                unit,
                hex: target,
                distance,
                range: self.range(unit),
            }),
            CombatKind::Fire if let Some(by) = self.sight_blocked(from, target) => {
                Err(Refusal::NoSight(unit, target, by))
            }
            _ => Ok(from),
        }
    }

    /// What blocks the line of sight between two hexes, if anything does.
    pub fn sight_blocked(&self, from: Hex, to: Hex) -> Option<Crossing> {
        let ground = self.board.ground();
        let ends = [ground.level(from), ground.level(to)];
        let levels_count = self
            .chart
            .rules
            .elevation
            .is_some_and(|rule| rule.blocks_sight);
        let blocks = |hex: Hex| match ground.level(hex) {
            _ if !ground.contains(hex) => false,
            level if levels_count && ends.iter().all(|&end| level > end) => true,
            level if levels_count && ends.iter().all(|&end| level < end) => false,
            _ => self.covers(hex).any(|(_, cover)| cover.blocks_sight),
        };
        ground
            .layout
            .crossings(from, to)
            .into_iter()
            .find(|crossing| match *crossing {
                Crossing::Through(hex) => blocks(hex),
                Crossing::Along(side) => side.hexes().into_iter().all(blocks),
            })
    }

    pub(super) fn covers(&self, hex: Hex) -> impl Iterator<Item = (usize, Cover)> {
        self.board
            .ground()
            .terrain(hex)
            .iter()
            .map(|&kind| (kind, self.chart.terrain_cover[kind]))
    }

    /// An attack or shot by units in file order, whether or not they have made one already.
    pub fn odds(
        &self,
        combat_kind: CombatKind,
        attackers: &[UnitIx],
        hex: Hex,
    ) -> Result<Odds, Refusal> {
        let origins = attackers
            .iter()
            .map(|&unit| self.bears_on(unit, combat_kind, hex))
            .collect::<Result<Vec<_>, _>>()?;
        self.odds_from(combat_kind, attackers, &origins, hex)
    }

    /// The same, were the units in these hexes.
    pub fn odds_from(
        &self,
        combat_kind: CombatKind,
        attackers: &[UnitIx],
        origins: &[Hex],
        hex: Hex,
    ) -> Result<Odds, Refusal> {
        let rules = &self.chart.rules;
        let (table, rule) = match combat_kind {
            CombatKind::Melee => (
                &self.chart.melee_table,
                rules
                    .combat
                    .as_ref()
                    .map(|it| (it.below_first_column, &it.matchups)),
            ),
            CombatKind::Fire => (
                &self.chart.fire_table,
                rules
                    .fire
                    .as_ref()
                    .map(|it| (it.below_first_column, &it.matchups)),
            ),
        };
        let (table, (below_first, matchups)) = table
            .clone()
            .zip(rule)
            .ok_or(Refusal::NoTable(combat_kind))?;
        let defenders: Vec<_> = self
            .enemies(*attackers.first().ok_or(Refusal::NoUnits)?, hex)
            .collect();

        let factor = if combat_kind == CombatKind::Melee {
            Factor::Attack
        } else {
            Factor::Fire
        };
        let attack: Points = attackers
            .iter()
            .map(|&unit| self.factor(unit, factor))
            .sum();
        let mut defense: Points = defenders
            .iter()
            .map(|&unit| self.factor(unit, Factor::Defense))
            .sum();
        let mut modifiers: Vec<_> = attackers
            .iter()
            .flat_map(|&unit| self.handicaps(unit, factor))
            .collect();
        if table.kind != TableKind::Strength {
            modifiers.extend(
                defenders
                    .iter()
                    .flat_map(|&unit| self.handicaps(unit, Factor::Defense)),
            );
            let best = self
                .covers(hex)
                .map(|(kind, cover)| (cover.defense_times.unwrap_or(Points::ONE), kind))
                .max();
            if let Some((times, kind)) =
                best.filter(|&(times, _)| combat_kind == CombatKind::Melee && times != Points::ONE)
            {
                defense = defense.times(times);
                modifiers.push(Modifier {
                    cause: Cause::Terrain(kind),
                    effect: Effect::Times(None, times),
                });
            }
        }
        modifiers.extend(self.terrain_modifiers(hex));
        if combat_kind == CombatKind::Melee {
            modifiers.extend(self.approach_modifiers(origins, hex));
        }
        modifiers.extend(
            matchups
                .iter()
                .filter_map(|it| self.matchup(it, attackers, &defenders))
                .flatten(),
        );

        let (above, below) = match table.kind {
            // No strength at all reaches no odds, even against none.
            TableKind::Odds if attack == Points::ZERO => (0, 1),
            TableKind::Odds => (attack.scaled(), defense.scaled()),
            TableKind::Difference => (attack.scaled() - defense.scaled(), Points::ONE.scaled()),
            TableKind::Strength => (attack.scaled(), Points::ONE.scaled()),
        };
        let unshifted = match (
            table
                .headings
                .iter()
                .rposition(|it| it.is_reached_by(above, below)),
            below_first,
        ) {
            (None, _) if table.is_open_below => Some(0),
            (None, BelowFirstColumn::Refused) => {
                return Err(Refusal::TooWeak(
                    combat_kind,
                    attack,
                    (table.kind != TableKind::Strength).then_some(defense),
                ));
            }
            (None, BelowFirstColumn::FirstColumn) => Some(0),
            (column, _) => column,
        };
        Ok(Odds {
            combat_kind,
            attackers: attackers.to_vec(),
            defenders,
            hex,
            table,
            attack,
            defense,
            unshifted,
            modifiers,
        })
    }

    /// Of several terrains, the defender gets the lowest shift and the lowest die modifier.
    fn terrain_modifiers(&self, hex: Hex) -> impl Iterator<Item = Modifier> {
        let shift = self
            .covers(hex)
            .map(|(kind, cover)| (cover.shift, kind))
            .min();
        let die = self
            .covers(hex)
            .map(|(kind, cover)| (cover.die_modifier, kind))
            .min();
        let shift = shift.map(|(shift, kind)| Modifier::of(Cause::Terrain(kind), shift, 0));
        shift
            .into_iter()
            .chain(die.map(|(die, kind)| Modifier::of(Cause::Terrain(kind), 0, die)))
            .flatten()
    }

    /// What every attacker must cross or climb.
    fn approach_modifiers(&self, origins: &[Hex], hex: Hex) -> Vec<Modifier> {
        let ground = self.board.ground();
        let mut modifiers = Vec::new();
        for (kind, cover) in self.chart.hexside_cover.iter().enumerate() {
            if origins
                .iter()
                .all(|&from| self.chart.crossed(ground, from, hex).contains(&kind))
            {
                modifiers.extend(Modifier::of(
                    Cause::Hexside(kind),
                    cover.shift,
                    cover.die_modifier,
                ));
            }
        }
        let rule = self.chart.rules.elevation.unwrap_or_default();
        if origins
            .iter()
            .all(|&from| ground.level(from) < ground.level(hex))
        {
            modifiers.extend(Modifier::of(Cause::Uphill, rule.uphill_shift, 0));
        } else if origins
            .iter()
            .all(|&from| ground.level(from) > ground.level(hex))
        {
            modifiers.extend(Modifier::of(Cause::Downhill, rule.downhill_shift, 0));
        }
        modifiers
    }

    fn matchup(
        &self,
        rule: &Matchup,
        attackers: &[UnitIx],
        defenders: &[UnitIx],
    ) -> Option<impl Iterator<Item = Modifier> + use<>> {
        let among = |units: &[UnitIx], wanted: &Option<UnitTypeId>| {
            wanted.clone().filter(|_| {
                units
                    .iter()
                    .any(|&unit| self.board.counter(unit).unit_type == *wanted)
            })
        };
        let cause = Cause::Matchup(
            among(attackers, &rule.attacker)?,
            among(defenders, &rule.defender)?,
        );
        Some(Modifier::of(cause, rule.shift, rule.die_modifier))
    }
}
