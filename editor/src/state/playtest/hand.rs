//! What the player has in hand: the selected units, and what can be done with them.

use super::Playtest;
use sandtable_engine::board::{Place, Status, UnitIx};
use sandtable_engine::hex::Hex;
use sandtable_engine::play::{Input, Pending};
use sandtable_engine::rules::{Odds, Reach, Refusal, Retreat};
use std::collections::BTreeMap;

pub struct Hand {
    /// In file order.
    pub selected: Vec<UnitIx>,
    pub is_umpire: bool,
    pub arrives_hidden: bool,
    /// Where the selected units can go, if they are in play.
    pub reach: Result<Reach, Refusal>,
    /// Where they can be put, if they are off the map, and the input that puts as many there as fit.
    pub landings: Vec<(Place, Input)>,
    /// What can be attacked or shot at, and by whom.
    pub targets: BTreeMap<Hex, Vec<UnitIx>>,
    /// The target that is chosen, and what the selected units would make of it.
    pub aim: Option<(Hex, Result<Odds, Refusal>)>,
    /// The hexes of a retreat that are picked so far, and those that may come next.
    pub path: Vec<Place>,
    pub ways_on: Vec<Place>,
}

impl Default for Hand {
    fn default() -> Self {
        Self {
            selected: Vec::new(),
            is_umpire: false,
            arrives_hidden: false,
            reach: Err(Refusal::NoUnits),
            landings: Vec::new(),
            targets: BTreeMap::new(),
            aim: None,
            path: Vec::new(),
            ways_on: Vec::new(),
        }
    }
}

impl Playtest {
    pub fn selected(&self) -> &[UnitIx] {
        &self.hand.selected
    }

    /// Whether the selected units are still to be put on the map or a track.
    pub fn is_arriving(&self) -> bool {
        self.selected().first().is_some_and(|&unit| self.state().position()[unit].at == Place::Off)
    }

    /// The retreat of the selected unit.
    pub fn retreat(&self) -> Option<&Retreat> {
        let Some(Pending::Retreat(owed)) = self.state().pending() else { return None };
        owed.iter().find(|retreat| self.selected() == [retreat.unit])
    }

    /// Begins a new moment with these units selected, unless the game calls for others.
    pub(super) fn take_up(&mut self, kept: Vec<UnitIx>) {
        let (state, bound) = (self.state(), self.state().must_move_on());
        let units = match state.pending() {
            Some(&Pending::PlaceDrawn(_, unit)) => vec![unit],
            Some(Pending::Retreat(owed)) => owed.iter().map(|retreat| retreat.unit).take(1).collect(),
            Some(Pending::MoraleRoll(check, _)) if kept.is_empty() => vec![check.unit],
            Some(Pending::CombatRoll(odds)) => odds.attackers.clone(),
            Some(Pending::Advance(_, among)) => self.as_many_as_fit(among, Input::Advance),
            _ if self.awaited_at_screen().is_some() => Vec::new(),
            None if bound.iter().any(|unit| !kept.contains(unit)) => bound,
            None if kept.is_empty() && !self.hand.is_umpire => {
                let mut due = state.board().arrivals().map(|arrival| state.due(arrival));
                state.must_arrive().and_then(|unit| due.find(|due| due.contains(&unit))).unwrap_or_default()
            }
            _ => kept,
        };
        (self.hand.targets, self.hand.aim) = (state.targets(), None);
        self.select(units);
    }

    pub fn select(&mut self, mut units: Vec<UnitIx>) {
        units.sort();
        units.dedup();
        (self.hand.selected, self.refusal) = (units, None);
        let (state, hand) = (self.timeline.state(), &mut self.hand);
        let march = state
            .march_of(&hand.selected)
            .and_then(|march| if hand.is_umpire { Err(Refusal::NoUnits) } else { Ok(march) });
        hand.reach = march.map(|march| state.situation().reach(march));
        hand.aim = hand.aim.take().zip(state.arm()).map(|((hex, _), arm)| (hex, state.odds(arm, &hand.selected, hex)));
        self.hand.landings = if self.is_arriving() && !self.hand.is_umpire { self.find_landings() } else { Vec::new() };
        self.trace(Vec::new());
    }

    pub fn deselect(&mut self) {
        self.take_up(Vec::new());
    }

    /// Takes a unit into the selection or out of it.
    pub fn toggle(&mut self, unit: UnitIx, among: &[UnitIx]) {
        self.select(
            among.iter().copied().filter(|other| self.selected().contains(other) != (*other == unit)).collect(),
        );
    }

    /// Whether clicks are the umpire's. A result that is being carried out comes first.
    pub fn is_umpiring(&self) -> bool {
        self.hand.is_umpire && self.state().pending().is_none_or(Pending::admits_umpire)
    }

    pub fn set_umpire(&mut self, is_umpire: bool) {
        self.hand.is_umpire = is_umpire;
        self.deselect();
    }

    /// Sets the hexes of the retreat so far.
    pub fn trace(&mut self, path: Vec<Place>) {
        let options = self.retreat().map(|retreat| self.state().situation().retreat_options(retreat, &path));
        (self.hand.path, self.hand.ways_on, self.refusal) = (path, options.unwrap_or_default(), None);
        self.changes += 1;
    }

    pub(super) fn as_many_as_fit(&self, units: &[UnitIx], input: impl Fn(Vec<UnitIx>) -> Input) -> Vec<UnitIx> {
        let mut fitting = Vec::new();
        for &unit in units {
            fitting.push(unit);
            if self.state().after(&input(fitting.clone())).is_err() {
                fitting.pop();
            }
        }
        fitting
    }

    /// The input that puts units from off the map in a place.
    pub(super) fn landing(&self, units: Vec<UnitIx>, place: Place) -> Input {
        match (&units[..], place) {
            (&[unit], Place::Hex(hex)) if self.state().position()[unit].status == Status::Eliminated => {
                Input::Replace(unit, Some(hex))
            }
            _ if self.hand.arrives_hidden && self.state().pending().is_none() => Input::Hide(units, Some(place)),
            _ => Input::Arrive(units, place),
        }
    }

    fn find_landings(&self) -> Vec<(Place, Input)> {
        let (board, first) = (self.board(), self.selected()[0]);
        let places: Vec<_> = match self.state().position()[first].status {
            Status::Eliminated => {
                board[first].side.into_iter().flat_map(|side| &board[side].home).map(|&hex| Place::Hex(hex)).collect()
            }
            _ => board
                .arrivals()
                .filter(|&it| board[it].units.contains(&first))
                .flat_map(|it| &board[it].places)
                .copied()
                .collect(),
        };
        let landing = |place: Place| {
            let fitting = self.as_many_as_fit(self.selected(), |units| self.landing(units, place));
            (!fitting.is_empty()).then(|| (place, self.landing(fitting, place)))
        };
        places.into_iter().filter_map(landing).collect()
    }

    /// Selects the most of a pile that can move together: on a track, one group.
    pub fn select_among(&mut self, pile: &[UnitIx]) {
        let (state, board) = (self.state(), self.board());
        let ready: Vec<_> = pile.iter().copied().filter(|&unit| state.march_of(&[unit]).is_ok()).collect();
        let units = if ready.is_empty() { pile.to_vec() } else { ready };
        // Markers and routed units move by themselves.
        let is_loner = |&unit: &UnitIx| board[unit].marker.is_some() || state.situation().is_routed(unit);
        if let Some(&first) = units.first().filter(|_| units.iter().any(is_loner)) {
            let others: Vec<_> = units.iter().copied().filter(|unit| !is_loner(unit)).collect();
            return self.select(if is_loner(&first) { vec![first] } else { others });
        }
        let is_on_track = units.first().is_some_and(|&unit| matches!(state.position()[unit].at, Place::Box(_)));
        let lead = units.iter().copied().find(|&unit| board.is_combat(unit)).or(units.first().copied());
        let is_comrade =
            |&unit: &UnitIx| lead.is_some_and(|lead| board[unit].chain_of_command == board[lead].chain_of_command);
        let together = !is_on_track
            || (state.situation().is_group(units.iter().copied())
                && units.iter().filter(|&&unit| board.is_combat(unit)).all(is_comrade));
        let units = if together { units } else { units.into_iter().filter(is_comrade).collect() };
        self.select(units);
    }
}
