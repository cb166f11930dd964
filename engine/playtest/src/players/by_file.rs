//! A game between two computers: who has the move, what can no longer be taken back, and whose
//! choices need not wait for a file.

use crate::Playtest;
use rand_pcg::Pcg32;
use sandtable_analysis::bots::Bot;
use sandtable_format::model::{PhaseKind, SideId};
use sandtable_rules::board::{Board, SideIx};
use sandtable_rules::play::{Input, Pending, Ruling};
use serde::{Deserialize, Serialize};

/// Who takes a player's losses and retreats in the other player's phases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Losses {
    /// The standard bot does, on the other player's computer.
    #[default]
    Bot,
    /// The bot still decides on support and advances, which are not harm to be shared out.
    Opponent,
    /// Each choice costs an exchange of files.
    Myself,
}

impl Losses {
    /// In the order in which they are offered.
    pub const ALL: [Self; 3] = [Self::Bot, Self::Opponent, Self::Myself];
}

/// One player's end of a game by file.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Correspondence {
    pub side: SideId,
    pub opponent: SideId,
    pub own_losses: Losses,
    pub opponents_losses: Losses,
    /// The number of the last file that was sent or read. The first is 1.
    pub last_file: u32,
    /// Whether the next file is this player's to send.
    pub has_move: bool,
    /// How many inputs both players have.
    pub(super) exchanged: usize,
    pub(super) dice_seed: u64,
}

/// Why the player at the screen can give no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The moment on show is before a die, a disclosure or a file.
    Settled,
    /// The other player must be sent a file.
    ToSend,
    /// The other player has the move.
    AwaitingReply,
    /// It was played out or conceded, and no file is owed.
    Over,
}

impl Halt {
    /// What to do about it, in whole sentences.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Settled => {
                "This cannot be changed: a die, a revealed marker or a sent file came after it. Go forward to play on."
            }
            Self::ToSend => "Click “Send my turn”, and mail the file to the other player.",
            Self::AwaitingReply => "Open the other player's file when it comes.",
            Self::Over => "Answer the designer's questions under Report, and send that back.",
        }
    }
}

pub(super) fn side_with_id(board: &Board, id: &SideId) -> Option<SideIx> {
    board.sides().find(|&side| board[side].id == *id)
}

impl Playtest {
    /// Its player's end of the game, if it is played by file.
    pub fn correspondence(&self) -> Option<&Correspondence> {
        self.correspondence.as_ref()
    }

    /// It holds from the next file that the other player reads.
    pub fn leave_losses_to(&mut self, losses: Losses) {
        if let Some(correspondence) = &mut self.correspondence {
            correspondence.own_losses = losses;
            self.changes += 1;
        }
    }

    /// The side of the player at this computer, in a game by file.
    pub(crate) fn own_side(&self) -> Option<SideIx> {
        side_with_id(self.board(), &self.correspondence.as_ref()?.side)
    }

    /// The side that has given the game up.
    pub fn conceded_by(&self) -> Option<SideIx> {
        side_with_id(self.board(), self.conceded_by.as_ref()?)
    }

    /// Why the game cannot be conceded now.
    pub fn obstacle_to_conceding(&self) -> Option<&'static str> {
        if self.is_over() {
            return Some("The game is over.");
        }
        // Two files would otherwise cross in the post.
        let is_waiting = self.correspondence.as_ref().is_some_and(|it| !it.has_move);
        if is_waiting {
            Some("Concede when the other player's file has come.")
        } else {
            None
        }
    }

    /// Ends the game where it stands.
    pub fn concede(&mut self, side: SideIx) {
        if self.obstacle_to_conceding().is_none() {
            self.conceded_by = Some(self.board()[side].id.clone());
            self.rewind(usize::MAX);
        }
    }

    /// Whether the branch on show has been played out or conceded.
    pub fn is_over(&self) -> bool {
        self.conceded_by.is_some() || self.timeline.is_played_out()
    }

    /// Why the player at the screen can give no order, if a file or the end of the game is why.
    pub fn halt(&self) -> Option<Halt> {
        let Some(correspondence) = &self.correspondence else {
            return if self.conceded_by.is_some() {
                Some(Halt::Over)
            } else {
                None
            };
        };
        let settled = correspondence.exchanged.max(self.timeline.last_settled());
        let is_closed = self.is_over() || !correspondence.has_move;
        if self.timeline.is_looking_back() && (is_closed || self.timeline.now() < settled) {
            return Some(Halt::Settled);
        }
        if correspondence.has_move {
            if self.is_over() || !self.is_own_choice() {
                Some(Halt::ToSend)
            } else {
                None
            }
        } else if self.is_over() {
            Some(Halt::Over)
        } else {
            Some(Halt::AwaitingReply)
        }
    }

    fn is_own_choice(&self) -> bool {
        let side = self.state().side_to_act();
        side.is_none() || side == self.own_side() || self.stand_in() == Some(Losses::Opponent)
    }

    /// Who makes the choice that the other player owes in a phase that is not his.
    fn stand_in(&self) -> Option<Losses> {
        let correspondence = self.correspondence.as_ref()?;
        let opponent = side_with_id(self.board(), &correspondence.opponent);
        let state = self.state();
        if state.side_to_act() != opponent || state.phasing_side() == opponent {
            return None;
        }
        match (state.pending()?, correspondence.opponents_losses) {
            (Pending::Pick(..) | Pending::Retreat(_) | Pending::LoseExcess, losses) => Some(losses),
            (Pending::Support(..) | Pending::Advance(_), Losses::Myself) => Some(Losses::Myself),
            (Pending::Support(..) | Pending::Advance(_), _) => Some(Losses::Bot),
            _ => None,
        }
    }

    /// The other player's choice, if he has left it to the bot.
    pub(crate) fn choice_left_to_bot(&mut self) -> Option<Input> {
        if self.stand_in() != Some(Losses::Bot) {
            return None;
        }
        self.play_for_bot(Bot::Standard, &mut self.state().clone())
    }

    /// The dice for the next roll or draw. They depend only on how many came before it, so that
    /// no way of going back, not even a copy of the saved game, gives another number.
    pub(crate) fn dice_by_file(&self) -> Option<Pcg32> {
        let seed = self.correspondence.as_ref()?.dice_seed;
        let chances = self.timeline.chances_so_far() as u64;
        Some(rand::SeedableRng::seed_from_u64(seed.wrapping_add(chances)))
    }

    /// By file there is an umpire only in a phase that is played by hand.
    pub fn may_umpire(&self) -> bool {
        let is_by_hand = self.state().phase().kind == PhaseKind::Free && self.halt().is_none();
        self.correspondence.is_none() || is_by_hand
    }

    /// Why an input that the rules might allow is not for this player to give.
    pub(crate) fn objection_to(&self, input: &Input) -> Option<&'static str> {
        if let Some(halt) = self.halt() {
            return Some(halt.advice());
        }
        let is_barred = match input {
            Input::Umpire(Ruling::SkipTo(_)) => self.correspondence.is_some(),
            Input::Umpire(_) => !self.may_umpire(),
            _ => false,
        };
        if is_barred {
            Some("A game by file has no umpire.")
        } else {
            None
        }
    }
}
