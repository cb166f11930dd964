//! The notes that the viewer reads and writes. While forces are hidden, they are his side's own.
//! In a game by file they are what he says to the other player.

use crate::Playtest;
use crate::kept::{Author, Note};

impl Playtest {
    /// Whose notes the viewer writes.
    fn author(&self) -> Author {
        if let Some(correspondence) = &self.correspondence {
            return Author::Side(correspondence.side.clone());
        }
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
        let are_shared = self.correspondence.is_some() || self.has_no_secrets_left();
        let has_secrets = self.timeline.has_secrets_ahead() && !are_shared;
        let own = self.author();
        move |note| !has_secrets || note.author == Author::Anyone || note.author == own
    }

    /// Which of the notes on the present moment the viewer edits. With nothing to hide, he may edit anyone's.
    fn own_note(&self) -> Option<usize> {
        let notes = &self.timeline.step(self.timeline.now()).notes;
        let author = self.author();
        match notes.iter().position(|note| note.author == author) {
            None if self.correspondence.is_some() => None,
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

    /// With no text, it takes the note away.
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
