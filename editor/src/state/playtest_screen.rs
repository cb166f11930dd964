//! What the window adds to a playtest: its piles of counters, and the pace of its bots.

use super::PilesInPlay;
use sandtable_format::hex::Hex;
use sandtable_playtest::{BotAnswer, Playtest};
use sandtable_scene::Sheet;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// The longest that bots may play before the window is drawn again.
const MOST_OF_A_FRAME: Duration = Duration::from_millis(6);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    Slow,
    #[default]
    Steady,
    Quick,
    AtOnce,
}

impl Pace {
    pub const ALL: [Self; 4] = [Self::Slow, Self::Steady, Self::Quick, Self::AtOnce];

    pub fn name(self) -> &'static str {
        match self {
            Self::Slow => "Slow",
            Self::Steady => "Steady",
            Self::Quick => "Quick",
            Self::AtOnce => "At once",
        }
    }

    /// How long each move or attack stays on show.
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
pub struct PlaytestScreen {
    pub pace: Pace,
    /// When a bot's next input is due, on the window's clock.
    due: f64,
    /// Where the answer will come of a bot that is thinking.
    thinking: Option<Receiver<BotAnswer>>,
    /// Whether the camera has been put on the fighting.
    pub is_framed: bool,
    /// Whether the next click on the map chooses the hex of a note.
    pub is_picking_hex: bool,
    pub picked_hex: Option<Hex>,
    /// The hex of the note that is being read.
    pub marked_hex: Option<Hex>,
    piles: PilesInPlay,
    /// The playtest's count of views when those were laid out.
    piles_are_of: Option<u64>,
}

impl PlaytestScreen {
    /// For when another playtest takes the place of the last.
    pub fn forget_playtest(&mut self) {
        self.piles_are_of = None;
        self.thinking = None;
    }

    /// The same, for one whose counters are laid out already.
    pub fn begin(&mut self, playtest: &Playtest, piles: PilesInPlay) {
        self.forget_playtest();
        self.piles = piles;
        self.piles_are_of = Some(playtest.views());
    }

    /// The counters as the viewer sees them. They are laid out afresh only if play has gone on.
    pub fn piles(&mut self, playtest: &Playtest, sheet: &Sheet) -> &PilesInPlay {
        if self.piles_are_of != Some(playtest.views()) {
            self.piles_are_of = Some(playtest.views());
            self.piles = PilesInPlay::of(playtest, sheet);
        }
        &self.piles
    }

    /// Plays what is due by the window's clock. Returns how long it is until more is.
    pub fn tick(&mut self, playtest: &mut Playtest, now: f64) -> Option<Duration> {
        let began = Instant::now();
        while playtest.is_running() && now >= self.due && began.elapsed() < MOST_OF_A_FRAME {
            if self.step(playtest, MOST_OF_A_FRAME.saturating_sub(began.elapsed())) {
                self.due = now + self.pace.seconds();
            }
        }
        if !playtest.is_running() {
            return None;
        }
        Some(Duration::from_secs_f64((self.due - now).max(0.01)))
    }

    /// Plays one input, if it comes in time. A bot thinks on a thread of its own, so that the window
    /// goes on meanwhile. Returns whether the input is worth a pause.
    fn step(&mut self, playtest: &mut Playtest, patience: Duration) -> bool {
        let inbox = match self.thinking.take() {
            Some(inbox) => inbox,
            None => {
                let Some(question) = playtest.ask_bot() else {
                    return playtest.step();
                };
                let (outbox, inbox) = channel();
                std::thread::spawn(move || {
                    let _ = outbox.send(question.think());
                });
                inbox
            }
        };
        match inbox.recv_timeout(patience) {
            Ok(answer) => return playtest.hear_bot(answer),
            Err(RecvTimeoutError::Timeout) => self.thinking = Some(inbox),
            Err(RecvTimeoutError::Disconnected) => playtest.set_paused(true),
        }
        false
    }
}
