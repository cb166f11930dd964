//! The playtests of all a game's scenarios. One is in play, and the rest lie on a shelf as text.

use super::{PlaytestScreen, Project};
use crate::jobs::Revision;
use sandtable_check::{Finding, Playable};
use sandtable_format::layers::Edition;
use sandtable_format::model::ScenarioId;
use sandtable_playtest::{Dice, KeptPlay, Playtest, Setup};

#[derive(Default)]
pub struct Playtests {
    /// The playtest of a revision, or the errors that bar one.
    in_play: Option<(Revision, Result<Playtest, Vec<Finding>>)>,
    shelf: KeptPlay,
    pub screen: PlaytestScreen,
    /// As the last playtest had them.
    dice: Dice,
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

    /// The current playtest, with what the window adds to it.
    pub fn on_screen(&mut self) -> Option<(&mut Playtest, &mut PlaytestScreen)> {
        let playtest = self.in_play.as_mut()?.1.as_mut().ok()?;
        Some((playtest, &mut self.screen))
    }

    /// What barred the playtest that was last taken up.
    pub fn errors(&self) -> Option<&[Finding]> {
        Some(self.in_play.as_ref()?.1.as_ref().err()?)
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
        let scenario = project.in_force.scenario_id.as_ref();
        let interrupted = last
            .as_ref()
            .filter(|last| last.board().scenario_id.as_ref() == scenario);
        if interrupted.is_none() {
            self.screen.is_framed = false;
        }
        self.screen.forget_playtest();
        let playtest = playable.map(|playable| {
            let setup = Setup {
                edition: Edition {
                    scenario: None,
                    ..project.edition.pinned(project.game())
                },
                seed: super::by_lot(),
                dice: self.dice,
                kept: scenario.and_then(|id| self.shelf.take(id, &project.in_force.reading)),
                interrupted,
                ..Setup::default()
            };
            Playtest::new(playable.start(), setup)
        });
        self.in_play = Some((project.revision, playtest));
    }

    /// Puts the current playtest on the shelf, and returns it.
    fn put_away(&mut self) -> Option<Playtest> {
        let playtest = self.in_play.take()?.1.ok()?;
        self.dice = playtest.dice;
        self.changes += playtest.changes() + 1;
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
                .is_some_and(|playtest| !playtest.timeline().tree().is_untouched())
    }

    pub fn has_play_of(&self, scenario: &ScenarioId) -> bool {
        match self.current() {
            Some(playtest) if playtest.board().scenario_id.as_ref() == Some(scenario) => {
                !playtest.timeline().tree().is_untouched()
            }
            _ => self.shelf.has_play_of(scenario),
        }
    }

    /// Grows whenever there may be something new to keep.
    pub fn changes(&self) -> u64 {
        self.changes + self.current().map_or(0, |playtest| playtest.changes())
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
