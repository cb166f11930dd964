//! Who sits at the screen while forces are hidden, and so what may be shown.
//!
//! A seat changes only by a click on it, or by giving a side's orders. Moving along the timeline never changes it.

use crate::{Mode, Playtest};
use sandtable_format::model::SideId;
use sandtable_rules::board::{SideIx, UnitIx};
use sandtable_rules::play::{Line, State};

/// Who is at the screen, in terms that outlast an edit of the game.
#[derive(Clone, Debug, Default)]
pub struct Occupant {
    side: Option<SideId>,
    is_umpire: bool,
}

/// The first step of a branch that the game does not allow.
pub struct Misfit<'a> {
    /// Its place on the timeline.
    pub place: usize,
    /// Its line of the record, unless that is a secret.
    pub line: Option<&'a str>,
    /// A sentence.
    pub why: &'a str,
}

impl Playtest {
    /// The side whose seat must be taken before orders are given. A roll or a loss is given in the open.
    pub fn seat_to_take(&self) -> Option<SideIx> {
        if self.correspondence.is_some() || self.has_no_secrets_left() {
            return None;
        }
        let state = self.state();
        let is_hot_seat =
            self.people().len() > 1 && self.bot_to_act().is_none() && !self.seats.is_watching;
        let has_orders = state.pending().is_none() && state.verdict().is_none();
        let has_secrets =
            state.has_secrets() || (self.seated.is_some() && self.timeline.has_secrets_ahead());
        if !(is_hot_seat && has_orders && has_secrets) || self.seated == state.side_to_act() {
            return None;
        }
        state.side_to_act()
    }

    /// The side for which the hand-over screen covers the game. One who only looks back keeps his own view.
    pub fn awaited_at_screen(&self) -> Option<SideIx> {
        if self.timeline.is_looking_back() {
            None
        } else {
            self.seat_to_take()
        }
    }

    /// Who is at the screen now.
    pub fn occupant(&self) -> Occupant {
        Occupant {
            side: self.seated.map(|side| self.board()[side].id.clone()),
            is_umpire: self.hand.is_umpire,
        }
    }

    /// Whoever sat at the screen before an edit is still there after it.
    pub(crate) fn seat_again(&mut self, occupant: &Occupant) {
        self.hand.is_umpire = occupant.is_umpire;
        if let Some(id) = &occupant.side {
            self.seated = self.board().side(id.as_str());
        }
    }

    /// Seats the side that is to act, and so shows its secrets.
    pub fn take_seat(&mut self) {
        self.seated = self.state().side_to_act();
        self.show_moment(Vec::new());
    }

    /// After a person's input. Whoever gives a side's orders in the open is that side when it hides.
    pub(crate) fn follow_seat(&mut self, before: &State) {
        if !self.timeline.has_secrets_ahead() {
            self.seated = None;
        } else if !before.has_secrets() && before.pending().is_none() {
            self.seated = before.side_to_act();
        }
    }

    /// Whether each side's secrets are shown in its own phases, with no hand-over.
    pub(crate) fn has_no_secrets_left(&self) -> bool {
        let is_for_good = self.correspondence.is_some() || self.conceded_by.is_some();
        self.mode == Mode::Replaying || (is_for_good && self.is_over())
    }

    /// The side through whose eyes the game is shown. With none, no secret is.
    pub fn viewer(&self) -> Option<SideIx> {
        if self.has_no_secrets_left() {
            return self.state().phasing_side().or(self.own_side());
        }
        if let Some(own) = self.own_side() {
            return Some(own);
        }
        if let [only] = self.people()[..] {
            return Some(only);
        }
        // Otherwise the other player is leaning over, to roll or to take a loss.
        let has_screen_to_himself =
            self.timeline.is_looking_back() || self.seated == self.state().side_to_act();
        if has_screen_to_himself {
            self.seated
        } else {
            None
        }
    }

    /// Whether the viewer may pick a piece out. Another side's marker would show what it is.
    pub fn may_select(&self, piece: UnitIx) -> bool {
        let spec = &self.board()[piece];
        spec.marker.is_none() || spec.side == self.viewer()
    }

    /// Where the branch on show stops fitting the game, told so as to give no secret away.
    pub fn misfit(&self) -> Option<Misfit<'_>> {
        let (place, why) = self.timeline.misfit()?;
        let text = &*self.timeline.step(place).text;
        let is_test = Line {
            number: place,
            text,
            note: "",
        }
        .is_test();
        let is_at_a_secret = self
            .timeline
            .state_at(place - 1)
            .is_some_and(|state| state.has_secrets());
        // A marker's id says whether it is the decoy, and a test may say where the real one is.
        if why.contains('?') || (is_test && is_at_a_secret) {
            return Some(Misfit {
                place,
                line: None,
                why: "It has to do with a hidden force.",
            });
        }
        let line = if text.contains('?') { None } else { Some(text) };
        Some(Misfit { place, line, why })
    }
}
