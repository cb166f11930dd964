//! The playtests of all a game's scenarios. One is in play, and the rest lie on a shelf as text.

use super::{PilesInPlay, PlaytestScreen, Project};
use crate::jobs::{Errand, Revision};
use sandtable_check::{Finding, Playable};
use sandtable_format::layers::Edition;
use sandtable_format::model::ScenarioId;
use sandtable_playtest::{Dice, KeptPlay, Occupant, Playtest, Setup};

/// A game with no more hexes and units than these is set up within a frame.
const MOST_HEXES_SET_UP_AT_ONCE: usize = 10_000;
const MOST_UNITS_SET_UP_AT_ONCE: usize = 500;

/// A playtest that is ready to be shown, or the errors that bar play.
type Start = Result<Ready, Vec<Finding>>;

struct Ready {
    playtest: Playtest,
    piles: PilesInPlay,
    /// What is left on the shelf without it.
    shelf: KeptPlay,
}

#[derive(Default)]
pub struct Playtests {
    /// The playtest of a revision, or the errors that bar one.
    in_play: Option<(Revision, Result<Playtest, Vec<Finding>>)>,
    /// The revision of a large game that a thread is setting up.
    awaited: Option<Revision>,
    setting_up: Errand<Start>,
    /// The scenario of the playtest that the next takes the place of, and who sat at it.
    interrupted: Option<(ScenarioId, Occupant)>,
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
        self.interrupt();
        let set_up = self.setting_up_of(project);
        self.begin(project, set_up());
    }

    /// The same, but a large game is set up on a thread. Until it is ready, no playtest is current.
    pub fn take_up_soon(&mut self, project: &Project, window: &egui::Context) {
        if project.ground().area() <= MOST_HEXES_SET_UP_AT_ONCE
            && project.game().units.len() <= MOST_UNITS_SET_UP_AT_ONCE
        {
            return self.take_up(project);
        }
        if self.awaited != Some(project.revision) {
            let last = self.interrupt();
            self.awaited = Some(project.revision);
            let set_up = self.setting_up_of(project);
            self.setting_up.start(window, |_| {
                // To let go of a long playtest takes more than a frame.
                drop(last);
                set_up()
            });
        }
        match self.setting_up.collect() {
            Some(Ok(start)) => self.begin(project, start),
            // The thread has failed, so there are no errors to list.
            Some(Err(_)) => self.begin(project, Err(Vec::new())),
            None => {}
        }
    }

    pub fn is_setting_up(&self) -> bool {
        self.awaited.is_some()
    }

    /// Puts the current playtest on the shelf, notes who sat at it, and returns it.
    fn interrupt(&mut self) -> Option<Playtest> {
        let last = self.put_away()?;
        if let Some(scenario) = &last.board().scenario_id {
            self.interrupted = Some((scenario.clone(), last.occupant()));
        }
        Some(last)
    }

    /// Who sat at the last playtest, if that was of the scenario on show.
    fn last_occupant(&self, project: &Project) -> Option<&Occupant> {
        let (scenario, occupant) = self.interrupted.as_ref()?;
        if project.in_force.scenario_id.as_ref() != Some(scenario) {
            return None;
        }
        Some(occupant)
    }

    /// The work of checking the scenario on show, setting it up and replaying what is kept of it.
    /// It is done on a copy of the shelf, so no play is lost if it is cancelled.
    fn setting_up_of(&self, project: &Project) -> impl FnOnce() -> Start + Send + use<> {
        let file = project.history().document().clone();
        let edition = project.edition.clone();
        let in_force = project.in_force.clone();
        let sheet = project.sheet.clone();
        let mut shelf = self.shelf.clone();
        let mut setup = Setup {
            edition: Edition {
                scenario: None,
                ..edition.pinned(project.game())
            },
            seed: super::by_lot(),
            dice: self.dice,
            occupant: self.last_occupant(project).cloned().unwrap_or_default(),
            ..Setup::default()
        };
        move || {
            let start = Playable::after(&file, &edition, Some(&in_force))?.start();
            if let Some(scenario) = &in_force.scenario_id {
                setup.kept = shelf.take(scenario, &in_force.reading);
            }
            let playtest = Playtest::new(start, setup);
            Ok(Ready {
                piles: PilesInPlay::of(&playtest, &sheet),
                playtest,
                shelf,
            })
        }
    }

    fn begin(&mut self, project: &Project, start: Start) {
        self.stop_setting_up();
        if self.last_occupant(project).is_none() {
            self.screen.is_framed = false;
        }
        self.interrupted = None;
        let playtest = match start {
            Ok(ready) => {
                self.shelf = ready.shelf;
                self.screen.begin(&ready.playtest, ready.piles);
                Ok(ready.playtest)
            }
            Err(errors) => Err(errors),
        };
        self.in_play = Some((project.revision, playtest));
    }

    /// Whatever changes the shelf calls this, since a thread may be at work on an older copy.
    fn stop_setting_up(&mut self) {
        self.awaited = None;
        self.setting_up.cancel();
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
        self.stop_setting_up();
        self.put_away();
        self.shelf.absorb(play);
        self.changes += 1;
    }

    /// Play that names the old id will follow it to the new.
    pub fn note_rename(&mut self, old: &str, new: &str) {
        if self.has_play() {
            self.stop_setting_up();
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
