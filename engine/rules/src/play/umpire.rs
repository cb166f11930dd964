//! What an umpire may do outside the rules, to set up a position quickly.

use super::{EliminationCause, Event, Pending, Ruling, State, Task};
use crate::board::{ArrivalIx, PhaseIx, Place, Status, UnitIx};
use crate::rules::Refusal;

impl State {
    pub(super) fn rule(
        &mut self,
        ruling: &Ruling,
        pending: Option<Pending>,
    ) -> Result<(), Refusal> {
        match pending {
            _ if matches!(ruling, Ruling::SkipTo(_))
                && !matches!(pending, Some(Pending::PlaceDrawn(..))) => {}
            Some(pending) if !pending.admits_umpire() => {
                return Err(Refusal::Awaiting(pending.in_words()));
            }
            _ => self.pending = pending,
        }
        self.events.push(Event::Umpired(ruling.clone()));
        self.this_phase.march = None;
        self.this_phase.arrived_hidden.clear();
        match *ruling {
            Ruling::Move(ref units, place) => units
                .iter()
                .try_for_each(|&unit| self.put_down(unit, place))?,
            Ruling::Flip(unit) => {
                let steps = self.board.counter(self.in_the_open(unit)?).steps();
                if steps == 1 {
                    return Err(Refusal::HasOneStep(unit));
                }
                self.position[unit].step = self.position[unit].step % steps + 1;
            }
            Ruling::Mark(unit, _) if !self.board.is_combat(unit) => {
                return Err(Refusal::NotACombatUnit(unit));
            }
            Ruling::Mark(unit, order) => {
                self.in_the_open(unit)?;
                self.position[unit].status = order.into();
            }
            Ruling::Remove(unit) => {
                self.eliminate(self.in_the_open(unit)?, EliminationCause::Umpire)
            }
            Ruling::SkipTo(turn) => self.skip_to(turn)?,
        }
        self.reveal_contacts();
        self.trace_supply();
        Ok(())
    }

    fn in_the_open(&self, unit: UnitIx) -> Result<UnitIx, Refusal> {
        match self.position[unit].at {
            _ if self.board[unit].marker.is_some() || self.position[unit].hidden_in.is_some() => {
                Err(Refusal::RevealFirst)
            }
            Place::Off => Err(Refusal::NotInPlay(unit)),
            _ => Ok(unit),
        }
    }

    /// Only the enemy keeps a counter out of a hex: an umpire heeds neither terrain nor stacking.
    fn put_down(&mut self, unit: UnitIx, place: Place) -> Result<(), Refusal> {
        let piece = &self.position[unit];
        match (piece.at, place) {
            (_, Place::Off) => return Err(Refusal::NoUnits),
            _ if piece.hidden_in.is_some() => return Err(Refusal::RevealFirst),
            (_, Place::Hex(hex)) if self.situation().holds_enemy(unit, hex) => {
                return Err(Refusal::Enemy(hex));
            }
            (Place::Off, _) if self.board[unit].marker.is_some() => {
                return Err(Refusal::NotAMarker(unit));
            }
            (Place::Off, _) => self.position.bring_on(&self.board, unit, place, unit),
            _ => self.position.put(&self.board, unit, place),
        }
        (self.position[unit].facing, self.position[unit].party) = (None, unit);
        self.overrun(&[unit], place);
        Ok(())
    }

    /// Begins a later turn. Reinforcements of the turns in between come on at or near their entries.
    fn skip_to(&mut self, turn: u32) -> Result<(), Refusal> {
        if turn <= self.turn || turn > self.board.turns {
            return Err(Refusal::NoSuchTurn(turn));
        }
        while self.turn < turn {
            for arrival in self.board.arrivals() {
                self.rush_on(arrival);
            }
            self.begin_turn();
        }
        self.phase = PhaseIx::default();
        self.battle = None;
        self.agenda = vec![Task::BeginPhase];
        Ok(())
    }

    /// Brings on this turn's share of a reinforcement, with no roll and no draw.
    fn rush_on(&mut self, arrival: ArrivalIx) {
        let board = self.board.clone();
        let spec = &board[arrival];
        let mut waiting = spec.units.clone();
        waiting.retain(|&unit| {
            spec.turn <= self.turn && self.position[unit].status == Status::Waiting
        });
        waiting.truncate(spec.draw.map_or(usize::MAX, |most| most as usize));
        for unit in waiting {
            let situation = self.situation();
            let hexes = spec.places.iter().filter_map(|&place| {
                if let Place::Hex(hex) = place {
                    Some(hex)
                } else {
                    None
                }
            });
            let entry = spec
                .places
                .iter()
                .copied()
                .find(|&place| situation.arrive(&[unit], place, false).is_ok());
            if let Some(place) =
                entry.or_else(|| situation.nearest_room(unit, hexes).map(Place::Hex))
            {
                self.position.bring_on(&board, unit, place, unit);
                self.events.push(Event::Arrived(vec![unit], place));
                self.overrun(&[unit], place);
            }
        }
    }
}
