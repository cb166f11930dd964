//! What a player who points at counters most likely means.

use crate::board::{Place, Presence, UnitIx};
use crate::play::{Harm, Input, Pending, State};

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
            if self.check(&input(fitting.clone())).is_err() {
                fitting.pop();
            }
        }
        fitting
    }

    /// The input that puts units from off the map in a place.
    pub fn landing(&self, units: Vec<UnitIx>, place: Place, hidden: bool) -> Input {
        if let [unit] = units[..]
            && self.position[unit].presence == Presence::Eliminated
            && let Place::Hex(hex) = place
        {
            return Input::Replace(unit, Some(hex));
        }
        if hidden && self.pending.is_none() {
            return Input::Hide(units, Some(place));
        }
        Input::Arrive(units, place)
    }

    /// Where units that are off the map can be put, each place with the input that puts as many
    /// there as fit.
    pub fn landings(&self, units: &[UnitIx], hidden: bool) -> Vec<(Place, Input)> {
        let mut landings = Vec::new();
        let Some(&first) = units.first() else {
            return landings;
        };
        for place in self.entries_of(first) {
            let fitting = self.as_many_as_fit(units, |units| self.landing(units, place, hidden));
            if !fitting.is_empty() {
                landings.push((place, self.landing(fitting, place, hidden)));
            }
        }
        landings
    }

    /// Where a unit might come on: at home if it is eliminated, or else with its reinforcement.
    fn entries_of(&self, unit: UnitIx) -> Vec<Place> {
        let board = &self.board;
        if self.position.is_on_table(unit) {
            return Vec::new();
        }
        if self.position[unit].presence == Presence::Eliminated {
            return board.home_of(unit).map(Place::Hex).collect();
        }
        self.entrances_of(unit)
            .into_iter()
            .flatten()
            .copied()
            .collect()
    }

    /// The most of a pile that can move together: on a track, one group.
    pub fn largest_group(&self, pile: &[UnitIx]) -> Vec<UnitIx> {
        let can_move = |&unit: &UnitIx| self.march_of(&[unit]).is_ok();
        let mut units: Vec<_> = pile.iter().copied().filter(can_move).collect();
        if units.is_empty() {
            units = pile.to_vec();
        }
        let Some(&first) = units.first() else {
            return units;
        };
        if self.moves_alone(first) {
            return vec![first];
        }
        if units.iter().any(|&unit| self.moves_alone(unit)) {
            let others = units.into_iter().filter(|&unit| !self.moves_alone(unit));
            return others.collect();
        }
        if self.position[first].at.is_box() {
            let lead = self.board.first_combat_unit(&units).unwrap_or(first);
            return self.group_on_track(lead, units);
        }
        units
    }

    fn moves_alone(&self, piece: UnitIx) -> bool {
        self.board.is_marker(piece) || self.situation().is_routed(piece)
    }

    /// The lead unit's formation, with the pile's leaders if they make one group with it.
    fn group_on_track(&self, lead: UnitIx, pile: Vec<UnitIx>) -> Vec<UnitIx> {
        let is_comrade = |&unit: &UnitIx| self.board.share_formation(unit, lead);
        let mut combat_units = pile.iter().filter(|&&unit| self.board.is_combat(unit));
        if combat_units.all(is_comrade) && self.situation().is_group(pile.iter().copied()) {
            return pile;
        }
        pile.into_iter().filter(is_comrade).collect()
    }
}
