//! Sides that a bot plays, and records that play themselves, at a pace that can be followed.

use super::Playtest;
use rand::Rng;
use sandtable_analysis::bots::{Atlas, Bot, Player, chance};
use sandtable_format::model::SideId;
use sandtable_rules::board::{PhaseIx, SideIx};
use sandtable_rules::play::Event;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    Slow,
    #[default]
    Steady,
    Quick,
    AtOnce,
}

impl Pace {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Slow, "Slow"),
        (Self::Steady, "Steady"),
        (Self::Quick, "Quick"),
        (Self::AtOnce, "At once"),
    ];

    /// How long each move or blow stays on show.
    fn seconds(self) -> f64 {
        match self {
            Self::Slow => 1.6,
            Self::Steady => 0.7,
            Self::Quick => 0.2,
            Self::AtOnce => 0.0,
        }
    }
}

#[derive(Default)]
pub struct Seats {
    pub(super) bots: BTreeMap<SideId, Bot>,
    /// A phase that the standard bot plays for a person.
    lent: Option<(u32, PhaseIx, SideIx)>,
    pub pace: Pace,
    pub is_paused: bool,
    /// Whether the timeline is being played forward.
    pub is_watching: bool,
    /// The moves and blows of the last input that no person gave, to be drawn on the map.
    pub shown: Vec<Event>,
    players: HashMap<SideIx, Player>,
    atlas: Option<Arc<Atlas>>,
    /// When the next input is due, on the window's clock.
    due: f64,
}

impl Seats {
    /// For when play goes on from another moment than the one that the bots have planned for.
    pub(super) fn forget_plans(&mut self) {
        self.players.clear();
        self.shown.clear();
        self.lent = None;
        self.atlas = None;
        self.is_watching = false;
    }
}

impl Playtest {
    pub fn bot_of(&self, side: SideIx) -> Option<Bot> {
        self.seats.bots.get(&self.board()[side].id).copied()
    }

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
        self.show(Vec::new());
    }

    /// Gives what is left of this phase to the standard bot.
    pub fn lend_phase(&mut self) {
        self.seats.forget_plans();
        let state = self.state();
        self.seats.lent = state
            .side_to_act()
            .map(|side| (state.turn(), state.phase_index(), side));
        self.seats.is_paused = false;
        self.show(Vec::new());
    }

    /// Takes the side that is to act back from the bot.
    pub fn take_over(&mut self) {
        if let Some(side) = self.state().side_to_act() {
            self.seat(side, None);
        }
    }

    /// The sides that people play.
    pub(super) fn people(&self) -> Vec<SideIx> {
        self.board()
            .sides()
            .filter(|&side| self.bot_of(side).is_none())
            .collect()
    }

    /// The bot whose input the game is waiting for. A chit is drawn by a person, if one is playing.
    pub fn bot_to_act(&self) -> Option<Bot> {
        let state = self.state();
        match state.side_to_act() {
            _ if state.verdict().is_some() || self.hand.is_umpire || self.seats.is_watching => None,
            Some(side) if self.seats.lent == Some((state.turn(), state.phase_index(), side)) => {
                Some(Bot::Standard)
            }
            Some(side) => self.bot_of(side),
            None => self.people().is_empty().then_some(Bot::Standard),
        }
    }

    pub fn is_running(&self) -> bool {
        self.seats.is_watching || (self.bot_to_act().is_some() && !self.seats.is_paused)
    }

    /// Plays the timeline forward from here.
    pub fn watch(&mut self) {
        self.seats.is_watching = self.later().is_some();
        self.changes += 1;
    }

    /// Plays what is due by the window's clock. Returns how long it is until more is.
    pub fn tick(&mut self, now: f64) -> Option<Duration> {
        const MOST_OF_A_FRAME: Duration = Duration::from_millis(100);
        let began = Instant::now();
        while self.is_running() && now >= self.seats.due && began.elapsed() < MOST_OF_A_FRAME {
            let events = if self.seats.is_watching {
                self.step_forward()
            } else {
                self.step_bot()
            };
            let is_to_be_seen = |event: &Event| {
                matches!(
                    event,
                    Event::Moved { .. }
                        | Event::Fought(..)
                        | Event::Retreated { .. }
                        | Event::Arrived(..)
                        | Event::Advanced(..)
                )
            };
            if events.iter().any(is_to_be_seen) {
                (self.seats.shown, self.seats.due) = (events, now + self.seats.pace.seconds());
            }
            self.show(Vec::new());
        }
        self.is_running()
            .then(|| Duration::from_secs_f64((self.seats.due - now).max(0.02)))
    }

    fn step_forward(&mut self) -> Vec<Event> {
        self.timeline.go_to(self.timeline.now() + 1);
        self.seats.is_watching = self.later().is_some();
        self.state().events().to_vec()
    }

    fn step_bot(&mut self) -> Vec<Event> {
        let Some(bot) = self.bot_to_act() else {
            return Vec::new();
        };
        let mut next = self.state().clone();
        let input = match (chance(&next, &mut self.generator), next.side_to_act()) {
            (Some(input), _) => next.play(&input).ok().map(|()| input),
            (None, side) => side.and_then(|side| {
                let atlas = self
                    .seats
                    .atlas
                    .get_or_insert_with(|| Atlas::new(next.board().clone()));
                self.seats
                    .players
                    .entry(side)
                    .or_insert_with(|| Player::new(bot, atlas, self.generator.random()))
                    .act(&mut next)
            }),
        };
        let Some(input) = input else {
            self.seats.is_paused = true;
            self.say("The bot finds nothing that it may do. Take over, or use the umpire.".into());
            return Vec::new();
        };
        // Undo goes back to a person's last choice, and lending a phase is one.
        let begins_loan = self.seats.lent.is_some() && self.seats.shown.is_empty();
        let is_forced = !(self.people().is_empty() || begins_loan);
        let events = next.events().to_vec();
        self.timeline.push(&input, next, is_forced, &[]);
        self.play_forced();
        events
    }
}
