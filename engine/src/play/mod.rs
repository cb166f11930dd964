//! The state machine. It holds no dice: it waits for an order, a choice or a roll, and a refused
//! input changes nothing.

mod arrivals;
mod command_points;
mod event;
mod input;
mod marching;
mod record;
mod sequence;
mod summary;

pub use event::Event;
pub use input::{Input, Purchase};
pub use record::{Record, RecordError};

use crate::board::{ArrivalIx, Board, PhaseSpec, Place, Position, SideIx, UnitIx};
use crate::model::{Die, Span};
use crate::rules::{March, Refusal, Situation, victory::Verdict};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A procedure that waits for an input.
#[derive(Clone, Debug, PartialEq)]
pub enum Pending {
    /// A move waits in a delay box with the steps that it would go on by.
    DelayRoll {
        die: Die,
        span: Span,
        march: March,
        steps: Vec<Place>,
    },
    ChanceRoll {
        die: Die,
        span: Span,
        arrival: ArrivalIx,
    },
    Draw(ArrivalIx),
    PlaceDrawn(ArrivalIx, UnitIx),
    /// The phase has ended with hexes over the stacking limit.
    LoseExcess,
}

impl Pending {
    pub fn die(&self) -> Option<Die> {
        match self {
            Self::DelayRoll { die, .. } | Self::ChanceRoll { die, .. } => Some(*die),
            _ => None,
        }
    }

    fn in_words(&self) -> &'static str {
        match self {
            Self::DelayRoll { .. } | Self::ChanceRoll { .. } => "a roll",
            Self::Draw(_) => "a draw",
            Self::PlaceDrawn(..) => "the drawn unit to be placed",
            Self::LoseExcess => "a unit over the stacking limit to be picked",
        }
    }
}

/// What is forgotten when a turn ends.
#[derive(Clone, Debug, Default, PartialEq)]
struct ThisTurn {
    arrived_in_box: BTreeSet<UnitIx>,
    no_extra_box: BTreeSet<UnitIx>,
    own_points_spent: BTreeMap<UnitIx, u32>,
    draws: BTreeMap<ArrivalIx, u32>,
    chances_tried: BTreeSet<ArrivalIx>,
}

/// What is forgotten when a phase ends.
#[derive(Clone, Debug, Default, PartialEq)]
struct ThisPhase {
    /// The one move that may still go on.
    march: Option<March>,
    have_moved: BTreeSet<UnitIx>,
    /// Whether anything has moved, as against merely arrived.
    moving_has_begun: bool,
}

#[derive(Clone, Debug)]
pub struct State {
    board: Arc<Board>,
    position: Position,
    turn: u32,
    phase: usize,
    pools: Vec<u32>,
    /// Chance arrivals whose roll has succeeded.
    released: BTreeSet<ArrivalIx>,
    this_turn: ThisTurn,
    this_phase: ThisPhase,
    /// The last is dealt with first.
    pending: Vec<Pending>,
    verdict: Option<Verdict>,
    /// What has happened since the last input began.
    events: Vec<Event>,
}

impl State {
    /// The board must have no errors, and so has at least one phase.
    pub(crate) fn start(board: Arc<Board>) -> Self {
        let mut state = Self {
            position: Position::set_up(&board),
            turn: 1,
            phase: 0,
            pools: board.sides().map(|side| board[side].command_points.start).collect(),
            released: BTreeSet::new(),
            this_turn: ThisTurn::default(),
            this_phase: ThisPhase::default(),
            pending: Vec::new(),
            verdict: None,
            events: Vec::new(),
            board,
        };
        state.begin_phase();
        state
    }

    /// The state after an input.
    pub fn after(&self, input: &Input) -> Result<Self, Refusal> {
        if self.verdict.is_some() {
            return Err(Refusal::GameOver);
        }
        let mut next = self.clone();
        next.events.clear();
        match (next.pending.pop(), input) {
            (Some(pending), Input::Roll(roll))
                if let Some(die) = pending.die().filter(|die| !die.totals().contains(roll)) =>
            {
                Err(Refusal::ImpossibleRoll(die, *roll))
            }
            (Some(Pending::DelayRoll { span, march, steps, .. }), &Input::Roll(roll)) => {
                next.settle_delay(span, march, &steps, roll)
            }
            (Some(Pending::ChanceRoll { span, arrival, .. }), &Input::Roll(roll)) => {
                next.settle_chance(span, arrival, roll)
            }
            (Some(Pending::Draw(pool)), &Input::Draw(unit)) => next.draw(pool, unit),
            (Some(Pending::PlaceDrawn(pool, unit)), Input::Arrive(units, place)) if units[..] == [unit] => {
                next.place_drawn(pool, unit, *place)
            }
            (Some(Pending::LoseExcess), &Input::Lose(unit)) => next.lose_excess(unit),
            (Some(pending), _) => Err(Refusal::Awaiting(pending.in_words())),
            (None, Input::Arrive(units, place)) => next.arrive(&sorted(units), *place),
            (None, &Input::Call(pool)) => next.call(pool),
            (None, Input::Move(units, steps)) => next.march(&sorted(units), steps),
            (None, Input::Turn(units)) => next.turn_around(&sorted(units)),
            (None, Input::Spend { units, on, by }) => next.spend(&sorted(units), *on, *by),
            (None, Input::End) => next.end_phase(),
            (None, Input::Roll(_)) => Err(Refusal::NotAwaited("a roll")),
            (None, Input::Draw(_)) => Err(Refusal::NotAwaited("a draw")),
            (None, Input::Lose(_)) => Err(Refusal::NotAwaited("a loss")),
        }?;
        Ok(next)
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

    /// The phase's place in the sequence, from 0.
    pub fn phase_index(&self) -> usize {
        self.phase
    }

    pub fn phase(&self) -> &PhaseSpec {
        &self.board.sequence[self.phase]
    }

    pub fn pool(&self, side: SideIx) -> u32 {
        self.pools[side.0]
    }

    pub fn pending(&self) -> Option<&Pending> {
        self.pending.last()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// What the last input, or the start of the game, brought about.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

fn sorted(units: &[UnitIx]) -> Vec<UnitIx> {
    units.iter().copied().collect::<BTreeSet<_>>().into_iter().collect()
}
