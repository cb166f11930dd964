//! Who sits at the screen while forces are hidden, and so what may be shown.
//!
//! A seat changes only by a click on it, or by giving a side's orders. Moving along the timeline never changes it.

use super::Playtest;
use sandtable_playtest::{Author, Note};
use sandtable_rules::board::{SideIx, UnitIx};
use sandtable_rules::play::{Line, State};

impl Playtest {
    /// The side whose seat must be taken before orders are given. A roll or a loss is given in the open.
    pub fn seat_to_take(&self) -> Option<SideIx> {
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

    pub fn take_seat(&mut self) {
        self.seated = self.state().side_to_act();
        self.show(Vec::new());
    }

    /// After a person's input. Whoever gives a side's orders in the open is that side when it hides.
    pub(super) fn follow_seat(&mut self, before: &State) {
        if !self.timeline.has_secrets_ahead() {
            self.seated = None;
        } else if !before.has_secrets() && before.pending().is_none() {
            self.seated = before.side_to_act();
        }
    }

    /// The side through whose eyes the game is shown. With none, no secret is.
    pub fn viewer(&self) -> Option<SideIx> {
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

    /// Where the branch stops fitting the game: the place, and as much of the line and the reason as may be told.
    pub fn misfit(&self) -> Option<(usize, Option<&str>, &str)> {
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
            return Some((place, None, "It has to do with a hidden force."));
        }
        Some((place, Some(text).filter(|text| !text.contains('?')), why))
    }

    /// Whose notes the viewer writes.
    fn author(&self) -> Author {
        let board = self.board();
        let in_the_open = if self.timeline.has_secrets_ahead() {
            None
        } else {
            self.state().side_to_act()
        };
        match self.viewer().or(in_the_open) {
            Some(side) if board.markers().next().is_some() => Author::Side(board[side].id.clone()),
            _ => Author::Anyone,
        }
    }

    /// Tells which notes the viewer may read: while a force is hidden, not another side's.
    pub fn note_filter(&self) -> impl Fn(&Note) -> bool + use<> {
        let has_secrets = self.timeline.has_secrets_ahead();
        let own = self.author();
        move |note| !has_secrets || note.author == Author::Anyone || note.author == own
    }

    /// Which of the notes on the present moment the viewer edits. With nothing to hide, he may edit anyone's.
    fn own_note(&self) -> Option<usize> {
        let notes = &self.timeline.step(self.timeline.now()).notes;
        let author = self.author();
        match notes.iter().position(|note| note.author == author) {
            None if !notes.is_empty() && !self.timeline.has_secrets_ahead() => Some(0),
            own => own,
        }
    }

    /// The viewer's note on the present moment.
    pub fn note(&self) -> &str {
        self.own_note().map_or("", |own| {
            &self.timeline.step(self.timeline.now()).notes[own].text
        })
    }

    pub fn set_note(&mut self, text: String) {
        let own = self.own_note();
        let author = self.author();
        let notes = self.timeline.notes_mut();
        match own {
            Some(own) => notes[own].text = text,
            None => notes.push(Note { author, text }),
        }
        notes.retain(|note| !note.text.is_empty());
        self.changes += 1;
    }
}
