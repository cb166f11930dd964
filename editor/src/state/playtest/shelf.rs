//! The playtests of all a game's scenarios. One is in play, and the rest lie on a shelf as text.

use super::{Dice, Pace, Playtest};
use crate::jobs::Revision;
use crate::state::Project;
use sandtable_check::{Finding, Playable};
use sandtable_format::layers::Edition;
use sandtable_format::model::ScenarioId;
use sandtable_playtest::KeptPlay;

/// How the designer likes to play, which goes from one playtest to the next.
#[derive(Clone, Copy, Default)]
struct Habits {
    dice: Dice,
    pace: Pace,
}

#[derive(Default)]
pub struct Playtests {
    /// The playtest of a revision, or the errors that bar one.
    in_play: Option<(Revision, Result<Playtest, Vec<Finding>>)>,
    shelf: KeptPlay,
    habits: Habits,
    /// Counts the changes of the shelf, and those of playtests that have gone back to it.
    changes: u64,
}

impl Playtests {
    pub fn current(&self) -> Option<&Playtest> {
        self.in_play.as_ref()?.1.as_ref().ok()
    }

    pub fn current_mut(&mut self) -> Option<&mut Playtest> {
        self.in_play.as_mut()?.1.as_mut().ok()
    }

    /// The playtest that was last taken up, or the errors that barred it.
    pub fn current_or_errors(&mut self) -> Option<&mut Result<Playtest, Vec<Finding>>> {
        self.in_play.as_mut().map(|(_, playtest)| playtest)
    }

    /// Whether the current playtest is of the game as it stands.
    pub fn is_up_to_date(&self, project: &Project) -> bool {
        self.in_play
            .as_ref()
            .is_some_and(|(revision, _)| *revision == project.revision)
    }

    /// Takes up the playtest of the scenario on show, replayed on the game as it stands, or starts one.
    pub fn take_up(&mut self, project: &Project) {
        let last = self.put_away();
        let playable = Playable::after(
            project.history().document(),
            &project.edition,
            Some(&project.in_force),
        );
        let playtest = playable.map(|playable| {
            let scenario = project.in_force.scenario_id.as_ref();
            let kept = scenario.and_then(|id| self.shelf.take(id, &project.in_force.reading));
            let edition = Edition {
                scenario: None,
                ..project.edition.pinned(project.game())
            };
            let mut playtest = Playtest::new(&playable, edition, kept);
            playtest.dice = self.habits.dice;
            playtest.seats.pace = self.habits.pace;
            if let Some(last) = last.filter(|last| last.board().scenario_id.as_ref() == scenario) {
                playtest.is_new = last.is_new;
                playtest.hand.is_umpire = last.hand.is_umpire;
            }
            playtest.begin();
            playtest
        });
        self.in_play = Some((project.revision, playtest));
    }

    /// Puts the current playtest on the shelf, and returns it.
    fn put_away(&mut self) -> Option<Playtest> {
        let playtest = self.in_play.take()?.1.ok()?;
        self.habits = Habits {
            dice: playtest.dice,
            pace: playtest.seats.pace,
        };
        self.changes += playtest.changes + 1;
        if let Some(kept) = playtest.kept() {
            self.shelf.put(kept);
        }
        Some(playtest)
    }

    /// Adds play that was kept from another day.
    pub fn bring_back(&mut self, play: KeptPlay) {
        self.put_away();
        self.shelf.absorb(play);
        self.changes += 1;
    }

    /// Play that names the old id will follow it to the new.
    pub fn note_rename(&mut self, old: &str, new: &str) {
        if self.has_play() {
            self.shelf.renames.add(old, new);
            self.changes += 1;
        }
    }

    /// Whether any scenario has an input or a note of a player's.
    pub fn has_play(&self) -> bool {
        !self.shelf.is_untouched()
            || self
                .current()
                .is_some_and(|playtest| !playtest.timeline.tree().is_untouched())
    }

    pub fn has_play_of(&self, scenario: &ScenarioId) -> bool {
        match self.current() {
            Some(playtest) if playtest.board().scenario_id.as_ref() == Some(scenario) => {
                !playtest.timeline.tree().is_untouched()
            }
            _ => self.shelf.has_play_of(scenario),
        }
    }

    /// Grows whenever there may be something new to keep.
    pub fn changes(&self) -> u64 {
        self.changes + self.current().map_or(0, |playtest| playtest.changes)
    }

    /// Every branch and note of every scenario.
    pub fn kept(&self) -> KeptPlay {
        let mut all = self.shelf.clone();
        if let Some(current) = self.current().and_then(Playtest::kept) {
            all.put(current);
        }
        all
    }
}
