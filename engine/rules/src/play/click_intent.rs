//! What a player who points at counters most likely means.

use super::{Harm, Input, Pending, State};
use crate::board::{Place, Status, UnitIx};

impl State {
    /// The result that the owner must give to a unit, and those that can take it.
    pub fn pick(&self) -> Option<(Harm, Vec<UnitIx>)> {
        match self.pending()? {
            Pending::Pick(harm, among) => Some((*harm, among.clone())),
            Pending::LoseExcess => Some((Harm::Step, self.excess())),
            _ => None,
        }
    }

    /// Those of the units, first come first served, for which an input is not refused.
    pub fn as_many_as_fit(
        &self,
        units: &[UnitIx],
        input: impl Fn(Vec<UnitIx>) -> Input,
    ) -> Vec<UnitIx> {
        let mut fitting = Vec::new();
        for &unit in units {
            fitting.push(unit);
            if !self.allows(&input(fitting.clone())) {
                fitting.pop();
            }
        }
        fitting
    }

    /// An arrival is judged without a copy of the game, since a whole edge of the map may be asked about.
    fn allows(&self, input: &Input) -> bool {
        match input {
            Input::Arrive(units, place) if self.pending.is_none() && self.verdict.is_none() => {
                let units = super::sorted(units);
                self.must_move_on().is_empty()
                    && self.may_arrive(&units, *place).is_ok()
                    && self.arrival_march(&units, *place).is_ok()
            }
            _ => self.after(input).is_ok(),
        }
    }

    /// The input that puts units from off the map in a place.
    pub fn landing(&self, units: Vec<UnitIx>, place: Place, hidden: bool) -> Input {
        match (&units[..], place) {
            (&[unit], Place::Hex(hex)) if self.position[unit].status == Status::Eliminated => {
                Input::Replace(unit, Some(hex))
            }
            _ if hidden && self.pending.is_none() => Input::Hide(units, Some(place)),
            _ => Input::Arrive(units, place),
        }
    }

    /// Where units that are off the map can be put, each with the input that puts as many there as fit.
    pub fn landings(&self, units: &[UnitIx], hidden: bool) -> Vec<(Place, Input)> {
        let board = &self.board;
        let Some(&first) = units
            .first()
            .filter(|&&unit| self.position[unit].at == Place::Off)
        else {
            return Vec::new();
        };
        let places: Vec<_> = match self.position[first].status {
            Status::Eliminated => board[first]
                .side
                .into_iter()
                .flat_map(|side| &board[side].home)
                .map(|&hex| Place::Hex(hex))
                .collect(),
            _ => {
                let arrivals = board
                    .arrivals()
                    .filter(|&it| board[it].units.contains(&first));
                arrivals.flat_map(|it| &board[it].places).copied().collect()
            }
        };
        let landing = |place: Place| {
            let fitting = self.as_many_as_fit(units, |units| self.landing(units, place, hidden));
            (!fitting.is_empty()).then(|| (place, self.landing(fitting, place, hidden)))
        };
        places.into_iter().filter_map(landing).collect()
    }

    /// The most of a pile that can move together: on a track, one group.
    pub fn largest_group(&self, pile: &[UnitIx]) -> Vec<UnitIx> {
        let board = &self.board;
        let situation = self.situation();
        let ready: Vec<_> = pile
            .iter()
            .copied()
            .filter(|&unit| self.march_of(&[unit]).is_ok())
            .collect();
        let units = if ready.is_empty() {
            pile.to_vec()
        } else {
            ready
        };
        // Markers and routed units move by themselves.
        let is_loner = |&unit: &UnitIx| board[unit].marker.is_some() || situation.is_routed(unit);
        if let Some(&first) = units.first().filter(|_| units.iter().any(is_loner)) {
            return if is_loner(&first) {
                vec![first]
            } else {
                units.into_iter().filter(|unit| !is_loner(unit)).collect()
            };
        }
        let is_on_track = units
            .first()
            .is_some_and(|&unit| matches!(self.position[unit].at, Place::Box(_)));
        let lead = units
            .iter()
            .copied()
            .find(|&unit| board.is_combat(unit))
            .or(units.first().copied());
        let is_comrade = |&unit: &UnitIx| {
            lead.is_some_and(|lead| board[unit].chain_of_command == board[lead].chain_of_command)
        };
        let together = !is_on_track
            || (situation.is_group(units.iter().copied())
                && units
                    .iter()
                    .filter(|&&unit| board.is_combat(unit))
                    .all(is_comrade));
        if together {
            units
        } else {
            units.into_iter().filter(is_comrade).collect()
        }
    }
}
