//! Putting an attack or a shot together by clicks: its hexes, its units and its column.

use crate::{Click, Playtest};
use sandtable_analysis::bots::pair_off;
use sandtable_format::hex::Hex;
use sandtable_rules::board::UnitIx;
use sandtable_rules::play::{AttackOrder, Input, Pending, State};
use sandtable_rules::rules::{CombatKind, Odds, Part, Refusal};

/// The attack or shot that is being put together.
pub struct Aim {
    /// There is at least one.
    pub hexes: Vec<Hex>,
    /// The heading of the lower column that is chosen.
    heading: Option<String>,
    /// What the selected units would make of it.
    pub odds: Result<Odds, Refusal>,
}

impl Aim {
    pub(crate) fn at(hexes: Vec<Hex>) -> Self {
        Self {
            hexes,
            heading: None,
            odds: Err(Refusal::NoUnits),
        }
    }

    fn attack_by(&self, units: &[UnitIx]) -> AttackOrder {
        AttackOrder {
            units: units.to_vec(),
            hexes: self.hexes.clone(),
            heading: self.heading.clone(),
        }
    }

    /// Asks the rules what these units would make of it.
    pub(crate) fn work_out_odds(&mut self, state: &State, units: &[UnitIx]) {
        self.odds = match (state.pending(), state.combat_kind()) {
            (Some(Pending::Support(declared, _)), _) if units.is_empty() => {
                Ok((**declared).clone())
            }
            (Some(Pending::Support(declared, _)), _) => state.odds_with_support(declared, units),
            (_, Some(CombatKind::Fire)) => state.odds_of_fire(units, self.hexes[0]),
            _ => state.odds_of_attack(&self.attack_by(units)),
        };
        // Fewer units may no longer reach the column that was chosen.
        if self.odds == Err(Refusal::ColumnNotReached) {
            self.heading = None;
            self.odds = state.odds_of_attack(&self.attack_by(units));
        }
    }
}

impl Playtest {
    /// The order for the attack or shot that is being put together.
    pub fn aimed_order(&self) -> Option<Input> {
        let aim = self.hand.aim.as_ref()?;
        Some(match self.state().combat_kind()? {
            CombatKind::Fire => Input::Fire(self.selected().to_vec(), aim.hexes[0]),
            CombatKind::Melee => Input::Attack(aim.attack_by(self.selected())),
        })
    }

    /// The units that could take part in it, in file order.
    pub fn able_to_join(&self) -> Vec<UnitIx> {
        match &self.hand.aim {
            Some(aim) => self.able_to_attack(&aim.hexes),
            None => Vec::new(),
        }
    }

    fn able_to_attack(&self, hexes: &[Hex]) -> Vec<UnitIx> {
        let each = hexes.iter().filter_map(|hex| self.hand.targets.get(hex));
        let mut units: Vec<_> = each.flatten().copied().collect();
        units.sort();
        units.dedup();
        if hexes.len() > 1 {
            units.retain(|&unit| self.part_of(unit, hexes).is_some());
        }
        units
    }

    fn part_of(&self, unit: UnitIx, hexes: &[Hex]) -> Option<Part> {
        let from = self.state().position().hex_of(unit)?;
        self.state()
            .situation()
            .part_in_melee(unit, from, hexes)
            .ok()
    }

    pub(crate) fn point_in_combat(
        &mut self,
        kind: CombatKind,
        hex: Hex,
        pile: &[UnitIx],
        click: Click,
    ) {
        let state = self.timeline.shared_state();
        if pile.is_empty() && click == Click::Plain {
            return self.deselect();
        }
        let is_enemy = pile
            .iter()
            .any(|&unit| state.board()[unit].side != state.phase().side);
        if is_enemy || pile.is_empty() {
            let is_same_attack = self.add_or_drop_hex(kind, hex);
            if !is_same_attack {
                self.aim_at(kind, hex);
            }
            return;
        }
        let able = self.able_to_join();
        if pile.iter().any(|unit| able.contains(unit)) {
            return self.toggle_all(pile, &able);
        }
        self.hand.aim = None;
        self.pick_up(pile);
    }

    /// Where one attack may take on several hexes, a click adds a hex to it or takes one out.
    /// Returns whether it did.
    fn add_or_drop_hex(&mut self, kind: CombatKind, hex: Hex) -> bool {
        let Some(aim) = &self.hand.aim else {
            return false;
        };
        if kind != CombatKind::Melee || !self.state().allows_several_hexes() {
            return false;
        }
        let mut hexes = aim.hexes.clone();
        if hexes.contains(&hex) {
            hexes.retain(|&other| other != hex);
        } else if self.hand.targets.contains_key(&hex) {
            hexes.push(hex);
        } else {
            return false;
        }
        if hexes.is_empty() {
            return false;
        }
        let able = self.able_to_attack(&hexes);
        let mut kept = able.clone();
        kept.retain(|unit| self.selected().contains(unit));
        let is_attacker = |&unit: &UnitIx| self.part_of(unit, &hexes) == Some(Part::Attacker);
        let Some(units) = [kept, able]
            .into_iter()
            .find(|units| units.iter().any(is_attacker))
        else {
            return false;
        };
        self.hand.aim = Some(Aim::at(hexes));
        self.select(units);
        true
    }

    /// Aims with the units that the player has chosen or, if he has chosen none, with all that can
    /// strike there. Units that were aiming at another hex do not count as chosen.
    fn aim_at(&mut self, kind: CombatKind, hex: Hex) {
        let state = self.state();
        let mut chosen = Vec::new();
        if self.hand.aim.is_none() {
            chosen.extend(self.selected().iter().filter(|&&unit| state.acts(unit)));
        }
        let mut attackers = self.able_to_attack(&[hex]);
        if !chosen.is_empty() {
            attackers.retain(|unit| chosen.contains(unit));
        }
        if attackers.is_empty() {
            let unit = chosen
                .first()
                .copied()
                .or_else(|| self.nearest_armed_unit(kind, hex));
            let why = unit.and_then(|unit| state.may_strike(unit, kind, hex).err());
            return self.refuse(why.unwrap_or(Refusal::NoUnits));
        }
        self.hand.aim = Some(Aim::at(vec![hex]));
        self.select(attackers);
    }

    fn nearest_armed_unit(&self, kind: CombatKind, hex: Hex) -> Option<UnitIx> {
        let state = self.state();
        let layout = state.board().ground().layout;
        let is_armed =
            |&unit: &UnitIx| state.acts(unit) && state.situation().is_armed(unit, kind).is_ok();
        let distance = |&unit: &UnitIx| {
            state
                .position()
                .hex_of(unit)
                .map(|at| layout.distance(at, hex))
        };
        state.board().units().filter(is_armed).min_by_key(distance)
    }

    /// The rightmost column on which the attack that is being put together may be settled, where
    /// the rules allow lower odds.
    pub fn last_column_to_choose(&self) -> Option<usize> {
        let state = self.state();
        let odds = self.hand.aim.as_ref()?.odds.as_ref().ok()?;
        let is_melee = odds.combat_kind == CombatKind::Melee;
        if !is_melee || !state.allows_lower_odds() || state.pending().is_some() {
            return None;
        }
        odds.column_reached()
    }

    /// Has the attack settled on a column of the table.
    pub fn choose_column(&mut self, column: usize) {
        let Some(reached) = self.last_column_to_choose() else {
            return;
        };
        if column > reached {
            return self.refuse(Refusal::ColumnNotReached);
        }
        if let Some(aim) = &mut self.hand.aim
            && let Ok(odds) = &aim.odds
        {
            aim.heading = if column < reached {
                Some(odds.heading(column).into())
            } else {
                None
            };
        }
        self.select(self.hand.selected.clone());
    }

    /// Pairs off the contacts that are left as the standard bot would, and aims the first attack.
    /// The next is aimed after each combat, until the player lets go.
    pub fn suggest_attacks(&mut self) {
        let atlas = self.atlas();
        self.hand.suggestions = pair_off(&atlas, self.state());
        if let Some(first) = self.hand.suggestions.first().cloned() {
            self.hand.aim = Some(Aim {
                heading: first.heading,
                ..Aim::at(first.hexes)
            });
            self.select(first.units);
        }
    }
}
