//! The state machine. It holds no dice: it waits for an order, a choice or a roll, and a refused
//! input changes nothing.

mod agenda;
mod arrivals;
mod battle;
mod choices;
mod click_intent;
mod command_points;
mod event;
mod hiding;
mod input;
mod log_text;
mod morale;
mod movement;
mod pinning;
mod record;
mod replacements;
mod results;
mod retreats;
mod sequence;
mod snapshot;
mod start;
mod summary;
mod umpire;
mod view;

pub use agenda::{Harm, Occasion, Pending};
pub use event::{EliminationCause, Event};
pub use input::{Input, Purchase, Ruling};
pub use pinning::GameChanged;
pub use record::{Line, Record, RecordError};
pub use view::{Seen, View};

use crate::board::{ArrivalIx, Board, PhaseIx, PhaseSpec, Position, SideIx, Status, UnitIx};
use crate::rules::{CombatKind, March, Refusal, Situation, victory::Verdict};
use agenda::Task;
use sandtable_format::hex::Hex;
use sandtable_format::model::PhaseKind;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Asked at every step, and never gone through in order.
type UnitSet = rustc_hash::FxHashSet<UnitIx>;

/// What is forgotten when a turn ends.
#[derive(Clone, Debug, Default, PartialEq)]
struct ThisTurn {
    arrived_in_box: UnitSet,
    no_extra_box: UnitSet,
    own_points_spent: BTreeMap<UnitIx, u32>,
    draws: BTreeMap<ArrivalIx, u32>,
    chances_tried: BTreeSet<ArrivalIx>,
    have_moved: UnitSet,
    have_fired: BTreeSet<UnitIx>,
}

/// What is forgotten when a phase ends.
#[derive(Clone, Debug, Default, PartialEq)]
struct ThisPhase {
    /// Whether anything has been played but an umpire's rulings and the rolls for reinforcements.
    is_under_way: bool,
    /// The one move that may still go on.
    march: Option<March>,
    have_moved: UnitSet,
    /// Whether anything has moved, as against merely arrived.
    moving_has_begun: bool,
    /// The moves of markers that have arrived, either of which may go on first.
    arrived_hidden: Vec<March>,
    /// Each attack or shot, by unit and hex.
    blows: Vec<(UnitIx, Hex)>,
    have_routed: BTreeSet<UnitIx>,
}

#[derive(Clone, Debug)]
pub struct State {
    board: Arc<Board>,
    position: Position,
    turn: u32,
    phase: PhaseIx,
    /// The chits that are still to be drawn in this activation phase.
    cup: Vec<usize>,
    pools: Vec<u32>,
    replacements: Vec<u32>,
    /// Chance arrivals whose roll has succeeded.
    released: BTreeSet<ArrivalIx>,
    this_turn: ThisTurn,
    this_phase: ThisPhase,
    /// The state as this phase began, which is what a scenario can be made of.
    phase_start: Option<Arc<State>>,
    battle: Option<battle::Battle>,
    /// The hexes that each unit has left in routed retreats of the present chain (R5).
    chain: BTreeSet<(UnitIx, Hex)>,
    pending: Option<Pending>,
    /// What is to be done once nothing is pending. The last comes first.
    agenda: Vec<Task>,
    verdict: Option<Verdict>,
    /// What has happened since the last input began.
    events: Vec<Event>,
}

impl State {
    /// The state after an input.
    pub fn after(&self, input: &Input) -> Result<Self, Refusal> {
        let mut next = self.clone();
        next.take(input)?;
        Ok(next)
    }

    /// As [`Self::after`], but in place, which spares most inputs a copy.
    pub fn play(&mut self, input: &Input) -> Result<(), Refusal> {
        let may_be_refused_midway = match input {
            Input::Move(_, steps) => steps.len() > 1,
            Input::Turn(_)
            | Input::Spend { .. }
            | Input::Replace(..)
            | Input::Hide(..)
            | Input::Umpire(_) => true,
            Input::Arrive(..)
            | Input::Call(_)
            | Input::Attack(..)
            | Input::Fire(..)
            | Input::Reveal(_)
            | Input::End
            | Input::Roll(_)
            | Input::Draw(_)
            | Input::DrawChit(_)
            | Input::Pick(..)
            | Input::Retreat(..)
            | Input::Advance(_) => false,
        };
        if may_be_refused_midway {
            return self.after(input).map(|next| *self = next);
        }
        let before = (
            self.pending.clone(),
            std::mem::take(&mut self.events),
            self.this_phase.moving_has_begun,
        );
        self.take(input)
            .inspect_err(|_| (self.pending, self.events, self.this_phase.moving_has_begun) = before)
    }

    /// After a refusal the state may be half changed.
    fn take(&mut self, input: &Input) -> Result<(), Refusal> {
        if self.verdict.is_some() {
            return Err(Refusal::GameOver);
        }
        self.events.clear();
        let is_preliminary = matches!(input, Input::Umpire(_))
            || matches!(self.pending, Some(Pending::ChanceRoll { .. }));
        match (self.pending.take(), input) {
            (pending, Input::Umpire(ruling)) => self.rule(ruling, pending),
            (Some(pending), _) => self.answer(pending, input),
            (None, _) => self.obey(input),
        }?;
        if !is_preliminary {
            self.this_phase.is_under_way = true;
        } else if !self.this_phase.is_under_way {
            self.note_phase_start();
        }
        self.work();
        Ok(())
    }

    fn answer(&mut self, pending: Pending, input: &Input) -> Result<(), Refusal> {
        match (pending, input) {
            (pending, Input::Roll(roll))
                if let Some(die) = pending.die().filter(|die| !die.totals().contains(roll)) =>
            {
                return Err(Refusal::ImpossibleRoll(die, *roll));
            }
            (
                Pending::DelayRoll {
                    span, march, steps, ..
                },
                &Input::Roll(roll),
            ) => self.settle_delay(span, march, &steps, roll),
            (Pending::ChanceRoll { span, arrival, .. }, &Input::Roll(roll)) => {
                self.settle_chance(span, arrival, roll)
            }
            (Pending::CombatRoll(odds), &Input::Roll(roll)) => self.settle_battle(odds, roll),
            (Pending::MoraleRoll(check, occasion), &Input::Roll(roll)) => {
                self.settle_check(check, occasion, roll)
            }
            (Pending::Draw(pool), &Input::Draw(unit)) => self.draw(pool, unit)?,
            (Pending::DrawChit, Input::DrawChit(formation)) => self.draw_chit(formation)?,
            (Pending::PlaceDrawn(pool, unit), Input::Arrive(units, place))
                if units[..] == [unit] =>
            {
                self.place_drawn(pool, unit, *place)?
            }
            (Pending::LoseExcess, &Input::Pick(Harm::Step, unit)) => self.lose_excess(unit)?,
            (Pending::Pick(harm, among), &Input::Pick(picked, unit)) if harm == picked => {
                self.suffer(harm, &among, unit)?
            }
            (Pending::Retreat(owed), Input::Retreat(unit, path)) => {
                self.retreat(&owed, *unit, path)?
            }
            (Pending::Advance(hex, among), Input::Advance(units)) => {
                self.advance(hex, &among, &sorted(units))?
            }
            (Pending::Advance(..), Input::End) => {}
            (pending, _) => return Err(Refusal::Awaiting(pending.in_words())),
        }
        Ok(())
    }

    fn obey(&mut self, input: &Input) -> Result<(), Refusal> {
        if !matches!(input, Input::Move(..)) && !self.must_move_on().is_empty() {
            return Err(Refusal::MustMoveOn);
        }
        match input {
            Input::Arrive(units, place) => self.arrive(&sorted(units), *place),
            &Input::Call(pool) => self.call(pool),
            Input::Move(units, steps) => self.march(&sorted(units), steps),
            Input::Turn(units) => self.turn_around(&sorted(units)),
            Input::Spend { units, on, by } => self.spend(&sorted(units), *on, *by),
            Input::Attack(units, hex) => self.engage(CombatKind::Melee, &sorted(units), *hex),
            Input::Fire(units, hex) => self.engage(CombatKind::Fire, &sorted(units), *hex),
            &Input::Replace(unit, hex) => self.replace(unit, hex),
            Input::Hide(units, None) => self.hide(&sorted(units)),
            Input::Hide(units, Some(place)) => self.arrive_hidden(&sorted(units), *place),
            &Input::Reveal(marker) => self.reveal_at_will(marker),
            Input::End => self.end_phase(),
            Input::Roll(_) => Err(Refusal::NotAwaited("a roll")),
            Input::Draw(_) | Input::DrawChit(_) => Err(Refusal::NotAwaited("a draw")),
            Input::Pick(..) => Err(Refusal::NotAwaited("a unit to be picked")),
            Input::Retreat(..) => Err(Refusal::NotAwaited("a retreat")),
            Input::Advance(_) => Err(Refusal::NotAwaited("an advance")),
            Input::Umpire(ruling) => self.rule(ruling, None),
        }
    }

    /// Whether orders are being taken, in a phase of one of these kinds, for all of these pieces.
    fn takes_orders(
        &self,
        kinds: &[PhaseKind],
        rule: &'static str,
        units: &[UnitIx],
    ) -> Result<(), Refusal> {
        match &self.pending {
            _ if self.verdict.is_some() => Err(Refusal::GameOver),
            Some(pending) => Err(Refusal::Awaiting(pending.in_words())),
            None if !kinds.contains(&self.phase().kind) => Err(Refusal::WrongPhase(rule)),
            None => units
                .iter()
                .find(|&&unit| !self.acts(unit))
                .map_or(Ok(()), |&unit| Err(Refusal::NotItsPhase(unit))),
        }
    }

    /// Whether this is a piece's phase. A marker acts when its whole force would.
    pub fn acts(&self, piece: UnitIx) -> bool {
        let board = &*self.board;
        let phase = self.phase();
        match board[piece].marker {
            None => board.acts_in(piece, phase),
            Some(_) => {
                board[piece].side == phase.side
                    && self
                        .position
                        .troops(board, piece)
                        .into_iter()
                        .all(|unit| board.acts_in(unit, phase))
            }
        }
    }

    fn eliminate(&mut self, unit: UnitIx, cause: EliminationCause) {
        self.position.remove(&self.board, unit, Status::Eliminated);
        self.drop_from_march(unit);
        self.events.push(Event::Eliminated(unit, cause));
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn situation(&self) -> Situation<'_> {
        Situation::new(&self.board, &self.position, self.turn)
    }

    pub fn turn(&self) -> u32 {
        self.turn
    }

    pub fn phase_index(&self) -> PhaseIx {
        self.phase
    }

    pub fn phase(&self) -> &PhaseSpec {
        &self.board[self.phase]
    }

    /// The side that must give the next input, or roll for it.
    pub fn side_to_act(&self) -> Option<SideIx> {
        let unit = match &self.pending {
            Some(Pending::Pick(_, among)) => among.first().copied(),
            Some(Pending::Retreat(owed)) => owed.first().map(|retreat| retreat.unit),
            Some(Pending::MoraleRoll(check, _)) => Some(check.unit),
            Some(Pending::LoseExcess) => self.excess().first().copied(),
            _ => None,
        };
        unit.map_or(self.phase().side, |unit| self.board[unit].side)
    }

    pub fn pool(&self, side: SideIx) -> u32 {
        self.pools[side.0]
    }

    pub fn pending(&self) -> Option<&Pending> {
        self.pending.as_ref()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// What the last input, or the start of the game, brought about.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

fn sorted(units: &[UnitIx]) -> Cow<'_, [UnitIx]> {
    if units.is_sorted_by(|a, b| a < b) {
        return units.into();
    }
    let mut units = units.to_vec();
    units.sort_unstable();
    units.dedup();
    units.into()
}
