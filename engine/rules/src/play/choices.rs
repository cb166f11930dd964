//! What can be done next, in small inputs: one step, one loss, one path to each end of a retreat.

use super::{Harm, Input, Pending, Purchase, State};
use crate::board::{Place, Status, UnitIx};
use crate::rules::CombatKind;
use sandtable_format::hex::Hex;
use sandtable_format::model::PhaseKind;
use std::collections::BTreeMap;

/// Each unit by itself and, if there are several, all together.
fn singly_and_together(units: &[UnitIx]) -> impl Iterator<Item = Vec<UnitIx>> {
    units
        .iter()
        .map(|&unit| vec![unit])
        .chain((units.len() > 1).then(|| units.to_vec()))
}

impl State {
    /// Inputs worth trying, an umpire's apart. Some will be refused, but while the game goes on at
    /// least one is not.
    pub fn candidates(&self) -> Vec<Input> {
        let Some(pending) = &self.pending else {
            return if self.verdict.is_some() {
                Vec::new()
            } else {
                self.orders().chain([Input::End]).collect()
            };
        };
        match pending {
            Pending::DelayRoll { .. }
            | Pending::ChanceRoll { .. }
            | Pending::CombatRoll(_)
            | Pending::MoraleRoll(..) => pending
                .die()
                .into_iter()
                .flat_map(|die| die.totals())
                .map(Input::Roll)
                .collect(),
            &Pending::Draw(pool) => self.due(pool).into_iter().map(Input::Draw).collect(),
            Pending::DrawChit => self
                .cup()
                .map(|chit| Input::DrawChit(chit.formation.clone()))
                .collect(),
            &Pending::PlaceDrawn(pool, unit) => self.board[pool]
                .places
                .iter()
                .map(|&place| Input::Arrive(vec![unit], place))
                .collect(),
            Pending::LoseExcess => self
                .excess()
                .into_iter()
                .map(|unit| Input::Pick(Harm::Step, unit))
                .collect(),
            Pending::Pick(harm, among) => {
                among.iter().map(|&unit| Input::Pick(*harm, unit)).collect()
            }
            Pending::Retreat(owed) => {
                let ways = |retreat| self.situation().retreat_ways(retreat, &[]).into_values();
                owed.iter()
                    .flat_map(|retreat| {
                        ways(retreat).map(|path| Input::Retreat(retreat.unit, path))
                    })
                    .collect()
            }
            Pending::Advance(_, among) => singly_and_together(among)
                .map(Input::Advance)
                .chain([Input::End])
                .collect(),
        }
    }

    /// Whether ending the phase is the only thing that its side can do, showing a hidden force apart.
    pub fn is_idle(&self) -> bool {
        let is_possible =
            |input: Input| !matches!(input, Input::Reveal(_)) && self.after(&input).is_ok();
        self.pending.is_none() && self.verdict.is_none() && !self.orders().any(is_possible)
    }

    /// Each hex that can be attacked or shot at now, with all the units that could take part.
    pub fn targets(&self) -> BTreeMap<Hex, Vec<UnitIx>> {
        let (mut targets, Some(combat_kind)) = (BTreeMap::<_, Vec<_>>::new(), self.combat_kind())
        else {
            return BTreeMap::new();
        };
        let side = self.phase().side;
        let situation = self.situation();
        let armed = self
            .position
            .in_play()
            .iter()
            .filter(|&&unit| self.acts(unit));
        let mut armed: Vec<_> = armed
            .filter_map(|&unit| Some((unit, situation.is_armed(unit, combat_kind).ok()?)))
            .collect();
        armed.sort_unstable();
        let foes = self
            .position
            .in_play()
            .iter()
            .filter(|&&unit| self.board[unit].side != side);
        let mut held: Vec<_> = foes
            .filter_map(|&unit| self.position.hex_of(unit))
            .collect();
        held.dedup();
        let layout = self.board.ground().layout;
        for (unit, from) in armed {
            let reach = if combat_kind == CombatKind::Melee {
                1
            } else {
                situation.range(unit)
            };
            // Columns and rows are quicker to compare than distances, and rule most hexes out.
            let is_near = |hex: Hex| {
                (hex.row - from.row).abs() <= reach && layout.distance(from, hex) <= reach
            };
            let columns = held
                [held.partition_point(|hex| hex.column < from.column.saturating_sub(reach))..]
                .iter();
            for &hex in columns
                .take_while(|hex| hex.column - from.column <= reach)
                .filter(|&&hex| is_near(hex) && self.may_strike(unit, combat_kind, hex).is_ok())
            {
                targets.entry(hex).or_default().push(unit);
            }
        }
        targets
    }

    fn orders(&self) -> impl Iterator<Item = Input> {
        let is_melee = self.combat_kind() == Some(CombatKind::Melee);
        let blows = self.targets().into_iter().flat_map(move |(hex, units)| {
            let blow = |units| {
                if is_melee {
                    Input::Attack(units, hex)
                } else {
                    Input::Fire(units, hex)
                }
            };
            singly_and_together(&units).map(blow).collect::<Vec<_>>()
        });
        let own = |&marker: &UnitIx| {
            self.position[marker].at != Place::Off && self.board[marker].side == self.phase().side
        };
        let reveals = self.board.markers().filter(own).map(Input::Reveal);
        let moves = self
            .groups()
            .into_iter()
            .flat_map(|units| self.moves(units));
        self.arrivals()
            .chain(moves)
            .chain(blows)
            .chain(self.refits())
            .chain(reveals)
    }

    fn arrivals(&self) -> impl Iterator<Item = Input> {
        let is_time = matches!(self.phase().kind, PhaseKind::Move | PhaseKind::Reinforce);
        self.board
            .arrivals()
            .filter(move |_| is_time)
            .flat_map(|arrival| {
                let spec = &self.board[arrival];
                let due = self.due(arrival);
                let groups: Vec<_> = singly_and_together(&due)
                    .filter(|_| spec.draw.is_none())
                    .collect();
                let ways = groups
                    .into_iter()
                    .flat_map(|units| spec.places.iter().map(move |&place| (units.clone(), place)));
                let inputs = ways.flat_map(|(units, place)| {
                    let hidden = self
                        .board
                        .markers()
                        .next()
                        .map(|_| Input::Hide(units.clone(), Some(place)));
                    hidden.into_iter().chain([Input::Arrive(units, place)])
                });
                inputs
                    .chain((spec.draw.is_some() && !due.is_empty()).then_some(Input::Call(arrival)))
            })
    }

    /// The sets of pieces that might be ordered to move or hide together.
    fn groups(&self) -> Vec<Vec<UnitIx>> {
        if !matches!(self.phase().kind, PhaseKind::Move | PhaseKind::Reinforce) {
            return Vec::new();
        }
        let mut groups = Vec::new();
        for (_, stack) in self.position.stacks() {
            let own: Vec<_> = stack
                .iter()
                .copied()
                .filter(|&piece| self.acts(piece))
                .collect();
            groups.extend(singly_and_together(&own));
        }
        if let Some(march) = &self.this_phase.march {
            let escorted = |units: Vec<UnitIx>| {
                super::sorted(&[&units[..], &march.escorts].concat()).into_owned()
            };
            let going_on = singly_and_together(&march.units().collect::<Vec<_>>())
                .chain([self.must_move_on()])
                .map(escorted)
                .collect::<Vec<_>>();
            for units in going_on {
                if !units.is_empty() && !groups.contains(&units) {
                    groups.push(units);
                }
            }
        }
        groups
    }

    fn moves(&self, units: Vec<UnitIx>) -> Vec<Input> {
        let mut inputs = Vec::from_iter(
            self.board
                .markers()
                .next()
                .map(|_| Input::Hide(units.clone(), None)),
        );
        let Ok(march) = self.march_of(&units) else {
            return inputs;
        };
        inputs.extend(
            self.situation()
                .next_to(march.at)
                .into_iter()
                .map(|to| Input::Move(units.clone(), vec![to])),
        );
        if let Place::Box(_) = march.at {
            inputs.push(Input::Turn(units.clone()));
            for by in units
                .iter()
                .copied()
                .filter(|&unit| self.board[unit].points > 0)
                .map(Some)
                .chain([None])
            {
                inputs.extend(
                    [Purchase::ExtraBox, Purchase::SkipDelay].map(|on| Input::Spend {
                        units: units.clone(),
                        on,
                        by,
                    }),
                );
            }
        }
        inputs
    }

    fn refits(&self) -> Vec<Input> {
        let Some(side) = self
            .phase()
            .side
            .filter(|_| self.phase().kind == PhaseKind::Replace)
        else {
            return Vec::new();
        };
        let refit = |unit| match self.position[unit].status {
            Status::Eliminated => self.board[side]
                .home
                .iter()
                .map(|&hex| Input::Replace(unit, Some(hex)))
                .collect(),
            _ => {
                Vec::from_iter((self.position[unit].step > 1).then_some(Input::Replace(unit, None)))
            }
        };
        self.board
            .units()
            .filter(|&unit| self.acts(unit))
            .flat_map(refit)
            .collect()
    }
}
