//! What can be done next, in small inputs: one step, one loss, one path to each end of a retreat.

use crate::board::{Presence, UnitIx};
use crate::play::input::in_file_order;
use crate::play::{Harm, Input, Pending, Purchase, State};
use crate::rules::CombatKind;
use sandtable_format::hex::Hex;
use sandtable_format::model::PhaseKind;
use std::collections::BTreeMap;

/// Each unit by itself and, if there are several, all together.
fn singly_and_together(units: &[UnitIx]) -> Vec<Vec<UnitIx>> {
    let mut groups: Vec<_> = units.iter().map(|&unit| vec![unit]).collect();
    if units.len() > 1 {
        groups.push(units.to_vec());
    }
    groups
}

impl State {
    /// Inputs worth trying, an umpire's apart. Some will be refused, but while the game goes on at
    /// least one is not.
    pub fn candidates(&self) -> Vec<Input> {
        if let Some(pending) = &self.pending {
            return self.candidate_answers(pending);
        }
        if self.ending.is_some() {
            return Vec::new();
        }
        self.candidate_orders().chain([Input::End]).collect()
    }

    /// Whether ending the phase is all that its side can do, showing a hidden force apart.
    pub fn is_idle(&self) -> bool {
        // H1: in a free phase there is always something to do by hand.
        if self.pending.is_some() || self.ending.is_some() || self.phase().kind == PhaseKind::Free {
            return false;
        }
        self.candidate_orders()
            .all(|input| matches!(input, Input::Reveal(_)) || self.check(&input).is_err())
    }

    fn candidate_answers(&self, pending: &Pending) -> Vec<Input> {
        let mut inputs = Vec::new();
        match pending {
            Pending::DelayRoll { .. }
            | Pending::ChanceRoll { .. }
            | Pending::EventRoll { .. }
            | Pending::TallyRoll { .. }
            | Pending::UmpireRoll(_)
            | Pending::CombatRoll(_)
            | Pending::MoraleRoll(..) => {
                if let Some(die) = pending.die() {
                    inputs.extend(die.totals().map(Input::Roll));
                }
            }
            Pending::Draw(pool) => inputs.extend(self.due(*pool).into_iter().map(Input::Draw)),
            Pending::DrawChit => {
                for chit in self.cup() {
                    inputs.push(Input::DrawChit(chit.formation.clone()));
                }
            }
            Pending::PlaceDrawn(pool, unit) => {
                for &place in self.board[*pool].places.iter() {
                    inputs.push(Input::Arrive(vec![*unit], place));
                }
            }
            Pending::LoseExcess => {
                for unit in self.excess() {
                    inputs.push(Input::Pick(Harm::Step, unit));
                }
            }
            Pending::Pick(harm, among) => {
                for &unit in among {
                    inputs.push(Input::Pick(*harm, unit));
                }
            }
            Pending::Retreat(owed) => {
                for retreat in owed {
                    for path in self.situation().retreat_ways(retreat, &[]).into_values() {
                        inputs.push(Input::Retreat(retreat.unit, path));
                    }
                }
            }
            Pending::SetUp(entry) => {
                for unit in self.units_to_set_up(*entry) {
                    for &place in self.board[*entry].places.iter() {
                        inputs.push(Input::Arrive(vec![unit], place));
                    }
                }
            }
            Pending::Support(_, among) => {
                inputs.extend(singly_and_together(among).into_iter().map(Input::Support));
                inputs.push(Input::End);
            }
            Pending::Advance(offer) => {
                for (hex, able) in &offer.ways {
                    for units in singly_and_together(able) {
                        inputs.push(offer.order(units, *hex));
                    }
                }
                inputs.push(Input::End);
            }
        }
        inputs
    }

    /// The moves are made as they are asked for, since `is_idle` mostly stops at the first.
    fn candidate_orders(&self) -> impl Iterator<Item = Input> {
        let groups = self.groups_that_might_move().into_iter();
        self.candidate_arrivals()
            .into_iter()
            .chain(groups.flat_map(|units| self.candidate_moves(units)))
            .chain(self.candidate_attacks())
            .chain(self.candidate_replacements())
            .chain(self.candidate_reveals())
            .chain(self.possible_orders().into_iter().map(Input::Order))
    }

    fn is_phase_for_arriving_or_moving(&self) -> bool {
        matches!(self.phase().kind, PhaseKind::Move | PhaseKind::Reinforce)
    }

    fn has_hidden_movement(&self) -> bool {
        self.board.markers().next().is_some()
    }

    fn candidate_arrivals(&self) -> Vec<Input> {
        let mut inputs = Vec::new();
        if !self.is_phase_for_arriving_or_moving() {
            return inputs;
        }
        for arrival in self.board.arrivals() {
            let due = self.due(arrival);
            if due.is_empty() {
                continue;
            }
            if self.board[arrival].draw.is_some() {
                inputs.push(Input::Call(arrival));
                continue;
            }
            for units in singly_and_together(&due) {
                for &place in self.board[arrival].places.iter() {
                    if self.has_hidden_movement() {
                        inputs.push(Input::Hide(units.clone(), Some(place)));
                    }
                    inputs.push(Input::Arrive(units.clone(), place));
                }
            }
        }
        for unit in self.due_to_return() {
            for &place in self.entrances_of(unit).into_iter().flatten() {
                inputs.push(Input::Arrive(vec![unit], place));
            }
        }
        inputs
    }

    /// The sets of pieces that might be ordered to move or hide together.
    fn groups_that_might_move(&self) -> Vec<Vec<UnitIx>> {
        let mut groups = Vec::new();
        if !self.is_phase_for_arriving_or_moving() {
            return groups;
        }
        for (_, stack) in self.position.stacks() {
            let own = stack.iter().copied().filter(|&piece| self.acts(piece));
            groups.extend(singly_and_together(&own.collect::<Vec<_>>()));
        }
        if let Some(march) = &self.this_phase.current_move {
            let mut going_on = singly_and_together(&march.units().collect::<Vec<_>>());
            going_on.push(self.must_move_on());
            for mut units in going_on {
                units.extend(&march.escorts);
                let escorted = in_file_order(&units).into_owned();
                if !escorted.is_empty() && !groups.contains(&escorted) {
                    groups.push(escorted);
                }
            }
        }
        groups
    }

    fn candidate_moves(&self, units: Vec<UnitIx>) -> Vec<Input> {
        let mut inputs = Vec::new();
        if self.has_hidden_movement() {
            inputs.push(Input::Hide(units.clone(), None));
        }
        let Ok(march) = self.march_of(&units) else {
            return inputs;
        };
        for to in self.situation().next_to(march.at) {
            inputs.push(Input::Move(units.clone(), vec![to]));
        }
        if !march.at.is_box() {
            return inputs;
        }
        inputs.push(Input::Turn(units.clone()));
        let commanders = units.iter().filter(|&&unit| self.board[unit].points > 0);
        let the_pool = None;
        for by in commanders.copied().map(Some).chain([the_pool]) {
            for on in [Purchase::ExtraBox, Purchase::SkipDelay] {
                let units = units.clone();
                inputs.push(Input::Spend { units, on, by });
            }
        }
        inputs
    }

    fn candidate_attacks(&self) -> Vec<Input> {
        let mut inputs = Vec::new();
        let Some(combat_kind) = self.combat_kind() else {
            return inputs;
        };
        for (hex, attackers) in self.targets() {
            for units in singly_and_together(&attackers) {
                inputs.push(match combat_kind {
                    CombatKind::Melee => Input::attack(units, vec![hex]),
                    CombatKind::Fire => Input::Fire(units, hex),
                });
            }
        }
        for (units, hexes) in self.pair_off_contacts() {
            inputs.push(Input::attack(units, hexes));
        }
        inputs
    }

    fn candidate_replacements(&self) -> Vec<Input> {
        let mut inputs = Vec::new();
        if self.phase().kind != PhaseKind::Replace {
            return inputs;
        }
        for unit in self.board.units().filter(|&unit| self.acts(unit)) {
            if self.position[unit].presence == Presence::Eliminated {
                for hex in self.board.home_of(unit) {
                    inputs.push(Input::Replace(unit, Some(hex)));
                }
            } else if self.position[unit].step > 1 {
                inputs.push(Input::Replace(unit, None));
            }
        }
        inputs
    }

    fn candidate_reveals(&self) -> impl Iterator<Item = Input> {
        self.board
            .markers()
            .filter(|&marker| self.position.is_on_table(marker))
            .filter(|&marker| self.board[marker].side == self.phase().side)
            .map(Input::Reveal)
    }

    /// Each hex that can be attacked or shot at now, with all the units that could take part.
    pub fn targets(&self) -> BTreeMap<Hex, Vec<UnitIx>> {
        let mut targets = BTreeMap::<Hex, Vec<UnitIx>>::new();
        let Some(combat_kind) = self.combat_kind() else {
            return targets;
        };
        let enemy_hexes = self.enemy_hexes();
        for (unit, from) in self.armed_units(combat_kind) {
            let range = match combat_kind {
                CombatKind::Melee if !self.situation().gives_support(unit) => 1,
                CombatKind::Melee => self.situation().range(unit).max(1),
                CombatKind::Fire => self.situation().range(unit),
            };
            for hex in self.hexes_in_range(&enemy_hexes, from, range) {
                if self.may_strike(unit, combat_kind, hex).is_ok() {
                    targets.entry(hex).or_default().push(unit);
                }
            }
        }
        targets
    }

    /// The phase's units that are fit to fight, in file order, each with its hex.
    pub(crate) fn armed_units(&self, combat_kind: CombatKind) -> Vec<(UnitIx, Hex)> {
        let situation = self.situation();
        let mut armed = Vec::new();
        for &unit in self.position.on_table() {
            if self.acts(unit)
                && let Ok(hex) = situation.is_armed(unit, combat_kind)
            {
                armed.push((unit, hex));
            }
        }
        armed.sort_unstable();
        armed
    }

    /// The hexes with a piece that is not of the phase's side, column by column.
    fn enemy_hexes(&self) -> Vec<Hex> {
        let side = self.phase().side;
        let pieces = self.position.on_table().iter();
        let mut hexes: Vec<_> = pieces
            .filter(|&&piece| self.board[piece].side != side)
            .filter_map(|&piece| self.position.hex_of(piece))
            .collect();
        hexes.dedup();
        hexes
    }

    /// Columns and rows are quicker to compare than distances, and rule most hexes out.
    fn hexes_in_range(
        &self,
        by_column: &[Hex],
        from: Hex,
        range: i32,
    ) -> impl Iterator<Item = Hex> {
        let layout = self.board.ground().layout;
        let first_column = from.column.saturating_sub(range);
        let first = by_column.partition_point(|hex| hex.column < first_column);
        by_column[first..]
            .iter()
            .copied()
            .take_while(move |hex| hex.column - from.column <= range)
            .filter(move |hex| (hex.row - from.row).abs() <= range)
            .filter(move |&hex| layout.distance(from, hex) <= range)
    }
}
