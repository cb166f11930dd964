//! What an umpire may do outside the rules, to set up a position quickly.

use crate::board::{ArrivalIx, Bearer, PhaseIx, Place, UnitIx};
use crate::play::agenda::Task;
use crate::play::{EliminationCause, LogEntry, Pending, Ruling, State};
use crate::rules::Refusal;
use sandtable_format::model::Die;

impl State {
    pub(crate) fn check_ruling(&self, ruling: &Ruling) -> Result<(), Refusal> {
        if let Some(pending) = &self.pending {
            // Skipping drops whatever is awaited, but cannot leave a drawn unit in the hand.
            let is_dropped =
                matches!(ruling, Ruling::SkipTo(_)) && !matches!(pending, Pending::PlaceDrawn(..));
            if !is_dropped && !pending.admits_umpire() {
                return Err(pending.refusal());
            }
        }
        match *ruling {
            Ruling::Move(ref pieces, place) => {
                for (index, &piece) in pieces.iter().enumerate() {
                    self.check_putting_down(piece, place, &pieces[..index])?;
                }
            }
            Ruling::Flip(unit) => {
                self.check_in_the_open(unit)?;
                if self.board.counter(unit).steps() == 1 {
                    return Err(Refusal::HasOneStep(unit));
                }
            }
            Ruling::Mark(unit, _) => {
                if !self.board.is_combat(unit) {
                    return Err(Refusal::NotACombatUnit(unit));
                }
                self.check_in_the_open(unit)?;
            }
            Ruling::Remove(unit) => self.check_in_the_open(unit)?,
            Ruling::SkipTo(turn) => {
                if turn <= self.shown_turn() || turn < self.turn || turn > self.board.turns {
                    return Err(Refusal::NoSuchTurn(turn));
                }
            }
            Ruling::Set(_, Bearer::Unit(unit)) | Ruling::Clear(_, Bearer::Unit(unit))
                if self.board.is_marker(unit) =>
            {
                return Err(Refusal::RevealFirst);
            }
            Ruling::Set(..)
            | Ruling::Clear(..)
            | Ruling::Tally(..)
            | Ruling::Score(..)
            | Ruling::Roll(_) => {}
        }
        Ok(())
    }

    fn check_in_the_open(&self, unit: UnitIx) -> Result<(), Refusal> {
        if self.board.is_marker(unit) || self.position[unit].hidden_in.is_some() {
            return Err(Refusal::RevealFirst);
        }
        if !self.position.is_on_table(unit) {
            return Err(Refusal::NotInPlay(unit));
        }
        Ok(())
    }

    /// Only the enemy keeps a counter out of a hex, be he there already or among those that the
    /// same ruling puts down `earlier`. An umpire heeds neither terrain nor stacking.
    fn check_putting_down(
        &self,
        piece: UnitIx,
        place: Place,
        earlier: &[UnitIx],
    ) -> Result<(), Refusal> {
        if place == Place::Off {
            return Err(Refusal::NoUnits);
        }
        if self.position[piece].hidden_in.is_some() {
            return Err(Refusal::RevealFirst);
        }
        if let Place::Hex(hex) = place {
            let situation = self.situation();
            let is_barred = earlier.iter().any(|&other| situation.bars(other, piece));
            if is_barred || situation.holds_enemy(piece, hex) {
                return Err(Refusal::Enemy(hex));
            }
        }
        if self.board.is_marker(piece) && !self.position.is_on_table(piece) {
            return Err(Refusal::NotAMarker(piece));
        }
        Ok(())
    }

    /// Any ruling ends the move that is under way.
    pub(crate) fn apply_ruling(&mut self, ruling: &Ruling) {
        self.announce(LogEntry::Umpired(ruling.clone()));
        self.end_current_move();
        // H2: a ruling sets off no events, but those that were waiting go on waiting.
        let events_before = self.events.clone();
        self.this_phase.moves_of_arrived_markers.clear();
        match *ruling {
            Ruling::Move(ref pieces, place) => {
                for &piece in pieces {
                    self.put_down(piece, place);
                }
            }
            Ruling::Flip(unit) => {
                let steps = self.board.counter(unit).steps();
                self.position[unit].step = self.position[unit].step % steps + 1;
            }
            Ruling::Mark(unit, order) => self.position[unit].order = order,
            Ruling::Remove(unit) => self.eliminate(unit, EliminationCause::Umpire),
            Ruling::SkipTo(turn) => self.skip_to(turn),
            Ruling::Set(state, bearer) => _ = self.position.ledger.mark(bearer, state, true),
            Ruling::Clear(state, bearer) => _ = self.position.ledger.mark(bearer, state, false),
            Ruling::Tally(tally, value) => {
                self.position
                    .ledger
                    .set_tally(&self.board, tally, value.into())
            }
            Ruling::Score(side, points) => self.position.ledger.add_points(side, points),
            Ruling::Roll(_) => {}
        }
        self.reveal_contacts();
        self.events = match ruling {
            Ruling::SkipTo(_) => Default::default(),
            _ => events_before,
        };
        match self.setting_up() {
            // The ruling may have taken the last room, or placed the last unit.
            Some(entry) => {
                self.pending = None;
                self.do_next([Task::SetUp(entry)]);
            }
            None => self.trace_supply(),
        }
        if let Ruling::Roll(die) = *ruling {
            self.call_for_umpires_roll(die);
        }
    }

    /// H2: whatever was awaited is awaited again after the roll.
    fn call_for_umpires_roll(&mut self, die: Die) {
        let awaited = self.pending.replace(Pending::UmpireRoll(die));
        self.do_next(awaited.map(Task::WaitFor));
    }

    fn put_down(&mut self, piece: UnitIx, place: Place) {
        if self.position.is_on_table(piece) {
            self.position.put(&self.board, piece, place);
        } else {
            self.position.bring_on(&self.board, piece, place, piece);
        }
        self.position[piece].facing = None;
        self.position[piece].party = piece;
        self.overrun(&[piece], place);
    }

    /// Begins a later turn. Reinforcements of the turns between come on at or near their entries.
    fn skip_to(&mut self, turn: u32) {
        if self.setting_up().is_some() {
            for entry in self.board.arrivals() {
                if self.board[entry].turn == 0 {
                    self.rush_on(entry);
                }
            }
        }
        self.pending = None;
        self.has_begun = true;
        while self.turn < turn {
            for arrival in self.board.arrivals() {
                self.rush_on(arrival);
            }
            self.begin_next_turn();
        }
        self.phase = PhaseIx::default();
        self.combat = None;
        self.agenda = vec![Task::BeginPhase];
    }

    /// Brings on this turn's share of a reinforcement, with no roll and no draw.
    fn rush_on(&mut self, arrival: ArrivalIx) {
        let spec = &self.board[arrival];
        if spec.turn > self.turn || (self.has_begun && !self.is_triggered(arrival)) {
            return;
        }
        let most = spec.draw.map_or(usize::MAX, |draws| draws as usize);
        let units = spec.units.iter().copied();
        let waiting = units.filter(|&unit| self.awaits_arrival(unit));
        let share: Vec<_> = waiting.take(most).collect();
        for unit in share {
            if let Some(place) = self.room_at_or_near_entry(arrival, unit) {
                self.position.bring_on(&self.board, unit, place, unit);
                self.announce(LogEntry::Arrived(vec![unit], place));
                self.overrun(&[unit], place);
            }
        }
    }

    fn room_at_or_near_entry(&self, arrival: ArrivalIx, unit: UnitIx) -> Option<Place> {
        let situation = self.situation();
        let entries = &self.board[arrival].places;
        for &place in entries.iter() {
            if situation.check_room_to_arrive(&[unit], place).is_ok() {
                return Some(place);
            }
        }
        let hexes = entries.iter().filter_map(|place| place.hex());
        situation.nearest_room(unit, hexes).map(Place::Hex)
    }
}
