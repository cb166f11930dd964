//! A playtest in progress: the game so far, the dice, and what the player has selected.

use super::Pile;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use sandtable_engine::board::{Board, Place, Status, UnitIx};
use sandtable_engine::check::Playable;
use sandtable_engine::model::PhaseKind;
use sandtable_engine::play::{Event, Input, Pending, State};
use sandtable_engine::rules::{Reach, Refusal};
use sandtable_engine::scene::Sheet;
use std::hash::{BuildHasher, RandomState};

/// One input of the player's, with the forced ones that followed it.
struct Step {
    state: State,
    events: Vec<Event>,
    /// What was selected when the input was given.
    selected: Vec<UnitIx>,
}

pub struct Playtest {
    /// The first is the start of the game; those after `now` have been undone.
    steps: Vec<Step>,
    now: usize,
    dice: rand_pcg::Pcg32,
    sheet: Sheet,
    pub piles: Vec<Pile>,
    /// In file order, and all in one place or all waiting.
    selected: Vec<UnitIx>,
    /// Where the selected units can go, if they are in play.
    pub reach: Result<Reach, Refusal>,
    /// Where they can arrive, if they are waiting, and which of them there is room for.
    pub landings: Vec<(Place, Vec<UnitIx>)>,
    /// Why the last order was not carried out.
    pub refusal: Option<String>,
}

impl Playtest {
    pub fn start(playable: &Playable) -> Self {
        let state = playable.start();
        let mut playtest = Self {
            steps: Vec::new(),
            now: 0,
            dice: rand_pcg::Pcg32::seed_from_u64(RandomState::new().hash_one(0)),
            sheet: Sheet::new(state.board().reading().clone()),
            piles: Vec::new(),
            selected: Vec::new(),
            reach: Err(Refusal::NoUnits),
            landings: Vec::new(),
            refusal: None,
        };
        playtest.arrive_at(state);
        playtest
    }

    pub fn state(&self) -> &State {
        &self.steps[self.now].state
    }

    pub fn board(&self) -> &Board {
        self.state().board()
    }

    pub fn selected(&self) -> &[UnitIx] {
        &self.selected
    }

    /// What panels other than the one that changed it must be redrawn for.
    pub fn outline(&self) -> impl PartialEq + use<> {
        (self.now, self.selected.clone(), self.refusal.clone())
    }

    pub fn log(&self) -> impl Iterator<Item = &Event> {
        self.steps[..=self.now].iter().flat_map(|step| &step.events)
    }

    pub fn play(&mut self, input: &Input) {
        match self.state().after(input) {
            Ok(state) => self.arrive_at(state),
            Err(refusal) => self.refuse(refusal),
        }
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.refusal = Some(refusal.explain(self.board()));
    }

    pub fn roll(&mut self) {
        if let Some(die) = self.state().pending().and_then(Pending::die) {
            let total = (0..die.count).map(|_| self.dice.random_range(die.faces.low..=die.faces.high)).sum();
            self.play(&Input::Roll(total));
        }
    }

    /// Sends the selected units to a place, by arriving there or by the best path.
    pub fn go_to(&mut self, place: Place) {
        let landing = self.landings.iter().find(|(there, _)| *there == place);
        let input = match &self.reach {
            _ if self.is_arriving() => {
                Ok(Input::Arrive(landing.map_or(&self.selected, |(_, units)| units).clone(), place))
            }
            Ok(reach) => reach
                .path(place)
                .map(|path| Input::Move(self.selected.clone(), path))
                .ok_or_else(|| self.state().situation().why_not(reach, place)),
            Err(refusal) => Err(*refusal),
        };
        match input {
            Ok(input) => self.play(&input),
            Err(refusal) => self.refuse(refusal),
        }
    }

    pub fn is_arriving(&self) -> bool {
        self.selected.first().is_some_and(|&unit| self.state().position()[unit].status == Status::Waiting)
    }

    fn arrive_at(&mut self, mut state: State) {
        let mut events = state.events().to_vec();
        while let Some(next) = self.forced(&state).and_then(|input| state.after(&input).ok()) {
            events.extend_from_slice(next.events());
            state = next;
        }
        let is_new_phase = events.iter().any(|event| matches!(event, Event::PhaseBegan { .. }));
        let was_arriving = !self.steps.is_empty() && self.is_arriving();
        self.steps.truncate(self.now + 1);
        self.steps.push(Step { state, events, selected: self.selected.clone() });
        self.now = self.steps.len() - 1;
        let position = self.state().position();
        let mut kept: Vec<_> =
            self.selected.iter().copied().filter(|&unit| !is_new_phase && position[unit].at != Place::Off).collect();
        // Units that have come into a box are done, so the next that are due take their place.
        if was_arriving && kept.first().is_some_and(|&unit| matches!(position[unit].at, Place::Box(_))) {
            kept.clear();
        }
        self.show(kept);
    }

    /// The input that the player has no choice about.
    fn forced(&mut self, state: &State) -> Option<Input> {
        let board = state.board();
        match state.pending() {
            _ if state.verdict().is_some() => None,
            Some(&Pending::Draw(pool)) => state.due(pool).choose(&mut self.dice).copied().map(Input::Draw),
            Some(_) => None,
            None => {
                let can_move = |unit| {
                    state.phase().kind == PhaseKind::Move
                        && board.acts_in(unit, state.phase())
                        && state.position()[unit].at != Place::Off
                };
                let has_choice =
                    board.units().any(can_move) || board.arrivals().any(|arrival| !state.due(arrival).is_empty());
                (!has_choice).then_some(Input::End)
            }
        }
    }

    /// Takes in a new state. With nothing selected, whatever must be placed is offered.
    fn show(&mut self, selected: Vec<UnitIx>) {
        let state = self.state();
        let offered = match state.pending() {
            Some(&Pending::PlaceDrawn(_, unit)) => vec![unit],
            None if selected.is_empty() => {
                let due = state.board().arrivals().map(|arrival| state.due(arrival));
                state.must_arrive().and_then(|unit| due.into_iter().find(|due| due.contains(&unit))).unwrap_or_default()
            }
            _ => selected,
        };
        self.piles = Pile::in_play(state, &self.sheet);
        self.select(offered);
    }

    pub fn select(&mut self, mut units: Vec<UnitIx>) {
        units.sort();
        (self.selected, self.refusal) = (units, None);
        self.reach = self.state().march_of(&self.selected).map(|march| self.state().situation().reach(march));
        self.landings = if self.is_arriving() { self.find_landings() } else { Vec::new() };
    }

    fn find_landings(&self) -> Vec<(Place, Vec<UnitIx>)> {
        let (state, board) = (self.state(), self.board());
        let arrival = board.arrivals().find(|&arrival| board[arrival].units.contains(&self.selected[0]));
        let landing = |&place: &Place| {
            let mut fitting = Vec::new();
            for &unit in &self.selected {
                fitting.push(unit);
                if state.after(&Input::Arrive(fitting.clone(), place)).is_err() {
                    fitting.pop();
                }
            }
            (!fitting.is_empty()).then_some((place, fitting))
        };
        arrival.into_iter().flat_map(|arrival| &board[arrival].places).filter_map(landing).collect()
    }

    /// Selects the most of a pile that can move together: on a track, one group.
    pub fn select_among(&mut self, pile: &[UnitIx]) {
        let (state, board) = (self.state(), self.board());
        let ready: Vec<_> = pile.iter().copied().filter(|&unit| state.march_of(&[unit]).is_ok()).collect();
        let units = if ready.is_empty() { pile.to_vec() } else { ready };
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

    pub fn can_undo(&self) -> bool {
        self.now > 0
    }

    pub fn can_redo(&self) -> bool {
        self.now + 1 < self.steps.len()
    }

    pub fn undo(&mut self) {
        if self.can_undo() {
            self.now -= 1;
            self.show(self.steps[self.now + 1].selected.clone());
        }
    }

    pub fn redo(&mut self) {
        if self.can_redo() {
            self.now += 1;
            self.show(Vec::new());
        }
    }
}
