//! All that there is to know about a game in play.

use super::agenda::Task;
use super::combat::{Combat, Contact};
use super::special::{Comeback, EventsUnderWay};
use super::{EliminationCause, LogEntry, Pending};
use crate::board::{
    ArrivalIx, Board, Chart, PhaseIx, PhaseSpec, Position, Presence, RuleIx, SideIx, UnitIx,
};
use crate::rules::{Ending, March, Refusal, Situation, Verdict};
use sandtable_format::hex::Hex;
use sandtable_format::model::{ConditionId, PhaseKind, Rules, paths};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A set that is quick to ask at every step, and is never gone through in order.
pub(super) type UnitSet = rustc_hash::FxHashSet<UnitIx>;

/// A game in play.
#[derive(Clone, Debug)]
pub struct State {
    pub(super) board: Arc<Board>,
    pub(super) position: Position,
    /// The costs and rules that are in force now.
    pub(super) chart: Arc<Chart>,
    /// K9: whether the set-up is over.
    pub(super) has_begun: bool,
    pub(super) turn: u32,
    pub(super) phase: PhaseIx,
    /// S2: the chits that are still to be drawn, by their places in the activation phase.
    pub(super) chits_in_cup: Vec<usize>,
    /// S3: the command points in each side's pool.
    pub(super) command_pools: Vec<u32>,
    /// S5: the steps that each side has to spend.
    pub(super) replacement_steps: Vec<u32>,
    /// M6: the reinforcements whose `chance` roll has succeeded.
    pub(super) released_arrivals: BTreeSet<ArrivalIx>,
    /// O1: the reinforcements whose test has held.
    pub(super) triggered_arrivals: BTreeSet<ArrivalIx>,
    /// O2: the turn conditions whose test held when it was last made.
    pub(super) conditions_met: Vec<ConditionId>,
    /// E2: the events that happen only once, and have.
    pub(super) spent_events: BTreeSet<RuleIx>,
    /// E3: the units that have been withdrawn, and so are no longer of their reinforcements.
    pub(super) withdrawn: BTreeMap<UnitIx, Option<Comeback>>,
    pub(super) events: EventsUnderWay,
    pub(super) this_turn: ThisTurn,
    pub(super) this_phase: ThisPhase,
    /// The state as this phase began, which is what a scenario can be made of.
    pub(super) phase_start: Option<Arc<State>>,
    pub(super) notes_phase_starts: bool,
    /// The combat whose result is being carried out.
    pub(super) combat: Option<Combat>,
    /// R5: the hexes that each routed unit has run out of in the present chain.
    pub(super) hexes_run_from: BTreeSet<(UnitIx, Hex)>,
    /// E3: the units that have routed or run again since they were last made to suffer a result.
    pub(super) last_to_run: Vec<UnitIx>,
    pub(super) pending: Option<Pending>,
    /// What is to be done once nothing is pending. The last comes first.
    pub(super) agenda: Vec<Task>,
    pub(super) ending: Option<Ending>,
    /// What has happened since the last input began. Only [`Self::announce`] adds to it.
    log: Vec<LogEntry>,
}

/// What is forgotten when a turn ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ThisTurn {
    /// T1: the pieces that have arrived in a box, and so do nothing more.
    pub arrived_in_box: UnitSet,
    /// T6: the pieces that have had an extra box, turned or been delayed.
    pub no_extra_box: UnitSet,
    /// S3: what each commander has spent of his own points.
    pub own_points_spent: BTreeMap<UnitIx, u32>,
    /// M7: how many units have been called from each pool.
    pub pool_draws: BTreeMap<ArrivalIx, u32>,
    /// M6: the reinforcements whose `chance` has been rolled.
    pub chances_tried: BTreeSet<ArrivalIx>,
    pub have_moved: UnitSet,
    pub have_fired: BTreeSet<UnitIx>,
}

/// How far a phase has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    /// No phase is being played: it is the set-up, or a chit is to be drawn.
    #[default]
    Between,
    /// The events of its start are being carried out.
    Opening,
    Open,
}

/// What is forgotten when a phase ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ThisPhase {
    pub stage: Stage,
    /// Whether anything has been played but an umpire's rulings and the rolls for reinforcements.
    pub is_under_way: bool,
    /// M1: the one move that may still go on.
    pub current_move: Option<March>,
    pub have_moved: UnitSet,
    /// M7: whether anything has moved, as against merely arrived.
    pub moving_has_begun: bool,
    /// T11: the moves of markers that have arrived, either of which may go on first.
    pub moves_of_arrived_markers: Vec<March>,
    /// Each attack or shot, by the unit that made it and the hex that it was aimed at.
    pub attacks: Vec<(UnitIx, Hex)>,
    /// K3: the defender's guns that have given support.
    pub have_supported: BTreeSet<UnitIx>,
    /// K4: the contacts that still stand.
    pub contacts: Vec<Contact>,
    /// R10: the units that have routed, and so do not rally.
    pub have_routed: BTreeSet<UnitIx>,
    /// E1: each of the designer's orders that has been given, with its unit.
    pub orders_given: BTreeSet<(RuleIx, Option<UnitIx>)>,
}

impl State {
    /// The scenario's position and moment, before anything has happened.
    pub(super) fn set_up(board: Arc<Board>, this_turn: ThisTurn) -> Self {
        let first_pool = |side: SideIx| board[side].command_points.start;
        let start = &board.scenario.start;
        let spent = start.spent_events.iter();
        Self {
            position: board.start().clone(),
            chart: board.chart_while(board.first_turn(), &start.conditions_met),
            has_begun: false,
            turn: board.first_turn(),
            phase: board.first_phase(),
            chits_in_cup: Vec::new(),
            command_pools: board.sides().map(first_pool).collect(),
            replacement_steps: vec![0; board.sides().count()],
            released_arrivals: BTreeSet::new(),
            triggered_arrivals: BTreeSet::new(),
            conditions_met: start.conditions_met.clone(),
            spent_events: spent
                .filter_map(|id| board.rule_at(&paths::event(id)))
                .collect(),
            withdrawn: BTreeMap::new(),
            events: EventsUnderWay::default(),
            this_turn,
            this_phase: ThisPhase::default(),
            phase_start: None,
            notes_phase_starts: true,
            combat: None,
            hexes_run_from: BTreeSet::new(),
            last_to_run: Vec::new(),
            pending: None,
            agenda: vec![Task::BeginPlay],
            ending: None,
            log: Vec::new(),
            board,
        }
    }

    /// The scenario that is being played.
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// Where every piece is.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position under this turn's chart, to put questions to.
    #[inline]
    pub fn situation(&self) -> Situation<'_> {
        Situation {
            board: &self.board,
            chart: &self.chart,
            position: &self.position,
            turn: self.shown_turn(),
            phase: self.has_begun.then(|| self.phase()),
        }
    }

    /// The rules in force on this turn.
    pub(super) fn rules(&self) -> &Rules {
        &self.chart.rules
    }

    /// The turn, counted from 1.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// Where the present phase is in the sequence.
    pub fn phase_index(&self) -> PhaseIx {
        self.phase
    }

    /// The present phase, or step of an activation.
    pub fn phase(&self) -> &PhaseSpec {
        &self.board[self.phase]
    }

    /// What the game waits for, if that is not an order.
    pub fn pending(&self) -> Option<&Pending> {
        self.pending.as_ref()
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Who has won, if the game is over.
    pub fn verdict(&self) -> Option<Verdict> {
        Some(self.ending?.verdict)
    }

    /// O2: whether a turn condition is in force now.
    pub fn is_under(&self, id: &ConditionId) -> bool {
        let condition = self.board.scenario.conditions.get(id);
        condition.is_some_and(|it| {
            it.allows_turn(self.turn) && (it.when.is_none() || self.conditions_met.contains(id))
        })
    }

    /// What the last input, or the start of the game, brought about.
    pub fn log(&self) -> &[LogEntry] {
        &self.log
    }

    /// The side that must give the next input, or roll for it.
    pub fn side_to_act(&self) -> Option<SideIx> {
        let unit_concerned = match &self.pending {
            Some(Pending::Pick(_, among)) => among.first().copied(),
            Some(Pending::Support(_, among)) => among.first().copied(),
            Some(Pending::Advance(offer)) => offer.units().first().copied(),
            Some(Pending::SetUp(entry)) => self.units_to_set_up(*entry).first().copied(),
            Some(Pending::Retreat(owed)) => {
                let retreat = owed.first()?;
                return retreat.chooser.or(self.board[retreat.unit].side);
            }
            Some(Pending::MoraleRoll(check, _)) => Some(check.unit),
            Some(Pending::EventRoll { run, .. }) => run.unit(),
            Some(Pending::LoseExcess) => self.excess().first().copied(),
            _ => None,
        };
        match unit_concerned {
            Some(unit) => self.board[unit].side,
            None => self.phase().side,
        }
    }

    /// S1: whether this is a piece's phase. A marker acts when its whole force would.
    pub fn acts(&self, piece: UnitIx) -> bool {
        let board = &*self.board;
        let phase = self.phase();
        if board[piece].marker.is_none() {
            return board.acts_in(piece, phase);
        }
        if board[piece].side != phase.side {
            return false;
        }
        let force = self.position.troops(board, piece);
        force.iter().all(|&unit| board.acts_in(unit, phase))
    }

    /// S1: whether orders are being taken, in a phase of one of these kinds, for all of these
    /// pieces. `rule` is what a player is told in a phase of another kind.
    pub(super) fn check_takes_orders(
        &self,
        kinds: &[PhaseKind],
        rule: &'static str,
        pieces: &[UnitIx],
    ) -> Result<(), Refusal> {
        if self.ending.is_some() {
            return Err(Refusal::GameOver);
        }
        if let Some(pending) = &self.pending {
            return Err(pending.refusal());
        }
        if !kinds.contains(&self.phase().kind) {
            return Err(Refusal::WrongPhase(rule));
        }
        for &piece in pieces {
            if !self.acts(piece) {
                return Err(Refusal::NotItsPhase(piece));
            }
        }
        Ok(())
    }

    /// Everything that happens in a game goes through here, each step of a move by itself. So it is
    /// here that deeds are noted and events are set off.
    pub(super) fn announce(&mut self, entry: LogEntry) {
        self.react_to(&entry);
        // The log tells the steps of one move in one line.
        if let LogEntry::Moved { units, path } = &entry
            && let Some(LogEntry::Moved {
                units: last_movers,
                path: path_so_far,
            }) = self.log.last_mut()
            && units == last_movers
        {
            path_so_far.extend(&path[1..]);
            return;
        }
        self.log.push(entry);
    }

    pub(super) fn clear_log(&mut self) {
        self.log.clear();
    }

    /// A copy to be played only for its result. It is quicker, since it does not copy itself as each
    /// phase begins, so none of its positions may be saved as a scenario.
    pub fn for_result_only(&self) -> Self {
        Self {
            phase_start: None,
            notes_phase_starts: false,
            ..self.clone()
        }
    }

    /// Remembers the present state as the one that [`Self::as_scenario`] writes.
    pub(super) fn note_phase_start(&mut self) {
        self.phase_start = None;
        if !self.notes_phase_starts {
            return;
        }
        let log = std::mem::take(&mut self.log);
        self.phase_start = Some(Arc::new(self.clone()));
        self.log = log;
    }

    /// What outlasts a phase, as the present phase began. `State` is taken apart without `..`, so
    /// a new field does not compile until it is saved or is said to need no saving.
    pub(super) fn lasting_state(&self) -> LastingState<'_> {
        let Self {
            board,
            position,
            turn,
            phase,
            chits_in_cup,
            command_pools,
            replacement_steps,
            released_arrivals,
            triggered_arrivals,
            conditions_met,
            spent_events,
            withdrawn,
            this_turn,
            this_phase,
            has_begun,
            // These last no longer than a phase, and the rules make them afresh as it begins.
            chart: _,
            events: _,
            last_to_run: _,
            pending: _,
            phase_start: _,
            notes_phase_starts: _,
            combat: _,
            hexes_run_from: _,
            agenda: _,
            ending: _,
            log: _,
        } = self.phase_start.as_deref().unwrap_or(self);
        LastingState {
            board,
            position,
            turn: *turn,
            phase: *phase,
            chits_in_cup,
            command_pools,
            replacement_steps,
            released_arrivals,
            triggered_arrivals,
            conditions_met,
            spent_events,
            withdrawn,
            this_turn,
            is_setting_up: !has_begun,
            stage: this_phase.stage,
        }
    }

    pub(super) fn eliminate(&mut self, unit: UnitIx, cause: EliminationCause) {
        self.position
            .remove(&self.board, unit, Presence::Eliminated);
        self.drop_from_current_move(unit);
        self.announce(LogEntry::Eliminated(unit, cause));
    }
}

/// The fields of [`State`] that `sequence/snapshot.rs` writes into a scenario.
pub(super) struct LastingState<'a> {
    pub board: &'a Board,
    pub position: &'a Position,
    pub turn: u32,
    pub phase: PhaseIx,
    pub chits_in_cup: &'a [usize],
    pub command_pools: &'a [u32],
    pub replacement_steps: &'a [u32],
    pub released_arrivals: &'a BTreeSet<ArrivalIx>,
    pub triggered_arrivals: &'a BTreeSet<ArrivalIx>,
    pub conditions_met: &'a [ConditionId],
    pub spent_events: &'a BTreeSet<RuleIx>,
    pub withdrawn: &'a BTreeMap<UnitIx, Option<Comeback>>,
    pub this_turn: &'a ThisTurn,
    pub is_setting_up: bool,
    pub stage: Stage,
}
