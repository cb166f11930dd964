//! Sides that a bot plays, and records that play themselves, one input at a time.

use crate::Playtest;
use rand::Rng;
use sandtable_analysis::bots::{Atlas, Bot, Player, chance};
use sandtable_format::model::SideId;
use sandtable_rules::board::{PhaseIx, SideIx};
use sandtable_rules::play::{Input, LogEntry, State};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// A phase that the standard bot plays for a person.
#[derive(Clone, Copy, PartialEq)]
struct LentPhase {
    turn: u32,
    phase: PhaseIx,
    side: SideIx,
}

impl LentPhase {
    fn of(state: &State) -> Option<Self> {
        Some(Self {
            turn: state.shown_turn(),
            phase: state.phase_index(),
            side: state.side_to_act()?,
        })
    }
}

/// Who plays each side, with the plans of those that are bots.
#[derive(Default)]
pub(crate) struct Seats {
    /// A side that is not here is played by a person.
    pub bots: BTreeMap<SideId, Bot>,
    lent: Option<LentPhase>,
    pub is_paused: bool,
    /// Whether the timeline is being played forward.
    pub is_watching: bool,
    /// What the last move or attack that no person gave brought about.
    pub last_deeds: Vec<LogEntry>,
    players: HashMap<SideIx, Player>,
    atlas: Option<Arc<Atlas>>,
    /// How often the plans have been forgotten.
    fresh_starts: u64,
}

/// A bot with all that it needs to give its next order, so that it can think on another thread.
pub struct BotQuestion {
    player: Player,
    side: SideIx,
    state: State,
    /// How often the plans had been forgotten when it was asked.
    fresh_starts: u64,
    /// The place on the timeline at which it was asked.
    place: usize,
}

/// A bot's order, if it has found one, with the game after it.
pub struct BotAnswer {
    question: BotQuestion,
    input: Option<Input>,
}

impl BotQuestion {
    /// It may take the strong bot a second or two.
    pub fn think(mut self) -> BotAnswer {
        let input = self.player.act(&mut self.state);
        BotAnswer {
            input,
            question: self,
        }
    }
}

impl Seats {
    pub fn with_bots(bots: BTreeMap<SideId, Bot>) -> Self {
        Self {
            bots,
            ..Self::default()
        }
    }

    /// For when play goes on from another moment than the one that the bots have planned for.
    pub fn forget_plans(&mut self) {
        self.players.clear();
        self.fresh_starts += 1;
        self.last_deeds.clear();
        self.lent = None;
        self.atlas = None;
        self.is_watching = false;
    }
}

impl Playtest {
    /// The bot that plays a side, unless a person does.
    pub fn bot_of(&self, side: SideIx) -> Option<Bot> {
        self.seats.bots.get(&self.board()[side].id).copied()
    }

    /// Gives a side to a bot or, with none, to a person.
    pub fn seat(&mut self, side: SideIx, bot: Option<Bot>) {
        let id = self.board()[side].id.clone();
        match bot {
            Some(bot) => self.seats.bots.insert(id, bot),
            None => self.seats.bots.remove(&id),
        };
        if bot.is_some() && self.seated == Some(side) {
            self.seated = None;
        }
        self.seats.forget_plans();
        self.seats.is_paused = false;
        self.show_moment(Vec::new());
    }

    /// Gives what is left of this phase to the standard bot.
    pub fn lend_phase(&mut self) {
        self.seats.forget_plans();
        self.hand.suggestions.clear();
        self.seats.lent = LentPhase::of(self.state());
        self.seats.is_paused = false;
        self.show_moment(Vec::new());
    }

    /// Takes the side that is to act back from the bot.
    pub fn take_over(&mut self) {
        if let Some(side) = self.state().side_to_act() {
            self.seat(side, None);
        }
    }

    /// The sides that people play.
    pub(crate) fn people(&self) -> Vec<SideIx> {
        self.board()
            .sides()
            .filter(|&side| self.bot_of(side).is_none())
            .collect()
    }

    /// The bot whose input the game is waiting for. A chit is drawn by a person, if one is playing.
    pub fn bot_to_act(&self) -> Option<Bot> {
        let state = self.state();
        if state.verdict().is_some() || self.hand.is_umpire || self.seats.is_watching {
            return None;
        }
        if self.halt().is_some() {
            return None;
        }
        if self.seats.lent.is_some() && self.seats.lent == LentPhase::of(state) {
            return Some(Bot::Standard);
        }
        match state.side_to_act() {
            Some(side) => self.bot_of(side),
            None if self.people().is_empty() => Some(Bot::Standard),
            None => None,
        }
    }

    /// Whether [`Self::step`] has anything to play.
    pub fn is_running(&self) -> bool {
        self.seats.is_watching || (self.bot_to_act().is_some() && !self.seats.is_paused)
    }

    /// Whether the bots are being held.
    pub fn is_paused(&self) -> bool {
        self.seats.is_paused
    }

    /// Holds the bots, or lets them go on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.seats.is_paused = is_paused;
        self.changes += 1;
    }

    /// Whether the timeline is being played forward.
    pub fn is_watching(&self) -> bool {
        self.seats.is_watching
    }

    /// Plays the timeline forward from here, until the player rewinds or plays.
    pub fn watch(&mut self) {
        self.seats.is_watching = self.later().is_some();
        self.changes += 1;
    }

    /// What a bot, or a record that is being watched, has last done on the map.
    pub fn last_deeds(&self) -> &[LogEntry] {
        &self.seats.last_deeds
    }

    /// Plays one input of a bot, or of the record that is being watched. Returns whether it moved or
    /// attacked, and so is worth a pause.
    pub fn step(&mut self) -> bool {
        let events = if self.seats.is_watching {
            self.step_forward()
        } else {
            self.step_bot()
        };
        self.show_deeds(events)
    }

    /// Hands the bot over for its next order, unless what comes next needs no thought. Then
    /// [`Self::step`] plays it.
    pub fn ask_bot(&mut self) -> Option<BotQuestion> {
        let bot = self.bot_to_act()?;
        if self.state().pending().is_some() && self.state().setting_up().is_none() {
            return None;
        }
        let side = self.state().side_to_act()?;
        Some(BotQuestion {
            player: self.take_player(bot, side),
            side,
            state: self.state().clone(),
            fresh_starts: self.seats.fresh_starts,
            place: self.timeline.now(),
        })
    }

    /// Plays a bot's answer as [`Self::step`] would, unless the game has changed since it was asked.
    pub fn hear_bot(&mut self, BotAnswer { question, input }: BotAnswer) -> bool {
        let is_current = question.fresh_starts == self.seats.fresh_starts
            && question.place == self.timeline.now()
            && Arc::ptr_eq(question.state.board(), self.state().board());
        if !is_current || self.bot_to_act().is_none() {
            return false;
        }
        self.seats.players.insert(question.side, question.player);
        let events = self.keep_bot_input(input, question.state);
        self.show_deeds(events)
    }

    fn show_deeds(&mut self, events: Vec<LogEntry>) -> bool {
        let is_worth_a_pause = events.iter().any(is_seen_on_the_map);
        if is_worth_a_pause {
            self.seats.last_deeds = events;
        }
        self.show_moment(Vec::new());
        is_worth_a_pause
    }

    fn step_forward(&mut self) -> Vec<LogEntry> {
        self.timeline.go_to(self.timeline.now() + 1);
        self.seats.is_watching = self.later().is_some();
        self.state().log().to_vec()
    }

    fn step_bot(&mut self) -> Vec<LogEntry> {
        let Some(bot) = self.bot_to_act() else {
            return Vec::new();
        };
        let mut next = self.state().clone();
        let input = self.play_for_bot(bot, &mut next);
        self.keep_bot_input(input, next)
    }

    fn keep_bot_input(&mut self, input: Option<Input>, next: State) -> Vec<LogEntry> {
        let Some(input) = input else {
            self.seats.is_paused = true;
            self.say("The bot finds nothing that it may do. Take over, or use the umpire.".into());
            return Vec::new();
        };
        let events = next.log().to_vec();
        // Undo goes back to a person's last choice, and lending a phase is one.
        let begins_lent_phase = self.seats.lent.is_some() && self.seats.last_deeds.is_empty();
        if self.people().is_empty() || begins_lent_phase {
            self.timeline.push(&input, next, &[]);
        } else {
            self.timeline.push_forced(&input, next);
        }
        self.play_forced_inputs();
        events
    }

    /// What the standard bot knows of the scenario, worked out when it is first needed.
    pub(crate) fn atlas(&mut self) -> Arc<Atlas> {
        let board = self.timeline.state().board();
        let atlas = self
            .seats
            .atlas
            .get_or_insert_with(|| Atlas::new(board.clone()));
        atlas.clone()
    }

    /// Plays a roll, a draw or the bot's choice on a state, and returns it.
    pub(crate) fn play_for_bot(&mut self, bot: Bot, state: &mut State) -> Option<Input> {
        if let Some(input) = chance(state, &mut self.generator) {
            state.play(&input).ok()?;
            return Some(input);
        }
        let side = state.side_to_act()?;
        let mut player = self.take_player(bot, side);
        let input = player.act(state);
        self.seats.players.insert(side, player);
        input
    }

    fn take_player(&mut self, bot: Bot, side: SideIx) -> Player {
        match self.seats.players.remove(&side) {
            Some(player) => player,
            None => Player::new(bot, &self.atlas(), self.generator.random()),
        }
    }
}

fn is_seen_on_the_map(event: &LogEntry) -> bool {
    matches!(
        event,
        LogEntry::Moved { .. }
            | LogEntry::Fought(..)
            | LogEntry::Retreated { .. }
            | LogEntry::SetUp(..)
            | LogEntry::Arrived(..)
            | LogEntry::Advanced { .. }
    )
}
