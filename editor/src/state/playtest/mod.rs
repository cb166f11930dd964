//! A playtest in progress: the game so far, the dice, and who sits at the screen.

mod bots;
mod hand;
mod pointing;
mod records;
mod timeline;

pub use bots::Pace;
pub use timeline::LogLine;

use super::Pile;
use hand::Hand;
use rand::SeedableRng;
use sandtable_engine::analysis::bots::chance;
use sandtable_engine::board::{Board, Place, SideIx, UnitIx};
use sandtable_engine::check::Playable;
use sandtable_engine::play::{Event, Input, Line, Pending, State};
use sandtable_engine::rules::{Refusal, Retreat};
use sandtable_engine::scene::Sheet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use timeline::{Step, Timeline};

/// Who settles what is left to chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dice {
    /// Each roll and chit waits for a click, or for the player's own. Pools are drawn from at random.
    Asked,
    /// The player also says which unit comes out of a pool.
    ByHand,
    Automatic,
}

pub struct Playtest {
    timeline: Timeline,
    generator: rand_pcg::Pcg32,
    sheet: Sheet,
    /// The side whose secrets may be shown.
    seated: Option<SideIx>,
    pub dice: Dice,
    pub seats: bots::Seats,
    pub piles: Arc<[Pile]>,
    pub hand: Hand,
    /// Why the last order was not carried out.
    pub refusal: Option<String>,
    /// Counts every change, so that panels drawn before one are drawn again.
    pub changes: u64,
    /// Until it has been drawn once.
    pub is_new: bool,
}

impl Playtest {
    pub fn start(playable: &Playable) -> Self {
        let state = playable.start();
        let mut playtest = Self {
            generator: rand_pcg::Pcg32::seed_from_u64(RandomState::new().hash_one(0)),
            sheet: Sheet::new(state.board().reading().clone()),
            timeline: Timeline::new(state),
            seated: None,
            dice: Dice::Asked,
            seats: Default::default(),
            piles: Arc::default(),
            hand: Hand::default(),
            refusal: None,
            changes: 0,
            is_new: true,
        };
        playtest.restart();
        playtest
    }

    /// Goes back to the start. What was played stays on the timeline.
    pub fn restart(&mut self) {
        self.timeline.go_to(0);
        self.seats.forget_plans();
        self.seats.is_paused = false;
        self.play_forced();
        self.show(Vec::new());
    }

    /// Plays what has been played again, on the game as it now is.
    pub fn replay(&mut self, playable: &Playable) {
        let start = playable.start();
        self.seats.forget_plans();
        (self.sheet, self.seated) = (Sheet::new(start.board().reading().clone()), None);
        // What has only played itself need not fit the changed game.
        let is_untouched = |(place, step): (usize, &Step)| (place == 0 || step.is_forced) && step.note.is_empty();
        if self.timeline.branch_count() == 1 && self.timeline.steps().enumerate().all(is_untouched) {
            self.timeline = Timeline::new(start);
            return self.restart();
        }
        self.timeline.replay(start);
        self.show(Vec::new());
    }

    pub fn load(&mut self, lines: &[Line]) {
        self.timeline.graft(lines);
        self.seats.forget_plans();
        self.seats.is_paused = true;
        self.show(Vec::new());
    }

    pub fn state(&self) -> &State {
        self.timeline.state()
    }

    pub fn board(&self) -> &Board {
        self.state().board()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Sets the note on the present moment.
    pub fn set_note(&mut self, note: String) {
        self.timeline.set_note(note);
    }

    pub fn mark_unsaved(&mut self) {
        self.timeline.mark_unsaved();
    }

    /// Notes that the branch on show is in a file.
    pub fn mark_saved(&mut self) {
        self.timeline.mark_saved();
    }

    /// What has happened, the latest first.
    pub fn history(&self) -> impl Iterator<Item = &LogLine> {
        self.timeline
            .so_far()
            .rev()
            .filter_map(|step| step.moment.as_ref().ok())
            .flat_map(|moment| moment.log.iter().rev())
    }

    /// The side that must take the screen before play goes on. A roll or a loss is given in the open.
    pub fn awaited_at_screen(&self) -> Option<SideIx> {
        let state = self.state();
        let is_hot_seat = self.people().len() > 1 && self.bot_to_act().is_none() && !self.seats.is_watching;
        let has_orders = is_hot_seat && state.pending().is_none() && state.verdict().is_none();
        state.side_to_act().filter(|&side| has_orders && state.has_secrets() && self.seated != Some(side))
    }

    pub fn take_seat(&mut self) {
        self.seated = self.state().side_to_act();
        self.show(Vec::new());
    }

    /// The side through whose eyes the game is shown.
    pub fn viewer(&self) -> Option<SideIx> {
        match self.people()[..] {
            [only] => Some(only),
            _ => self.seated.filter(|_| self.seated == self.state().side_to_act()),
        }
    }

    pub fn play(&mut self, input: &Input) {
        let next = match self.state().after(input) {
            _ if self.bot_to_act().is_some() => {
                return self.say("The bot is playing this side. Click “Take over” to play it yourself.".into());
            }
            Ok(next) => next,
            Err(refusal) => return self.refuse(refusal),
        };
        self.seats.shown.clear();
        (self.seats.is_paused, self.seats.is_watching) = (false, false);
        let (before, was_arriving) = (self.timeline.shared_state(), self.is_arriving());
        self.timeline.push(input, next, false, &self.hand.selected);
        self.play_forced();
        let (state, position) = (self.state(), self.state().position());
        let is_same_phase = (before.turn(), before.phase_index()) == (state.turn(), state.phase_index());
        // Units that have come into a box, or have struck, are done with.
        let goes_on = |&unit: &UnitIx| match position[unit].at {
            Place::Off => false,
            _ if self.hand.is_umpire => true,
            Place::Box(_) if was_arriving => false,
            _ => is_same_phase && state.arm().is_none(),
        };
        self.show(self.hand.selected.iter().copied().filter(goes_on).collect());
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.say(refusal.explain(self.board()));
    }

    fn say(&mut self, text: String) {
        self.refusal = Some(text);
        self.changes += 1;
    }

    /// Rolls or draws at random.
    pub fn leave_to_chance(&mut self) {
        self.chance().into_iter().for_each(|input| self.play(&input));
    }

    fn chance(&mut self) -> Option<Input> {
        chance(self.timeline.state(), &mut self.generator)
    }

    fn play_forced(&mut self) {
        while let Some((input, next)) =
            self.forced().and_then(|input| Some((input.clone(), self.state().after(&input).ok()?)))
        {
            self.timeline.push(&input, next, true, &[]);
        }
    }

    /// The input that the player has no choice about. A phase in which he has acted is his to end.
    fn forced(&mut self) -> Option<Input> {
        let state = self.state();
        match (state.pending(), self.dice) {
            (None, _) => {
                let is_fresh =
                    state.events().iter().any(|it| matches!(it, Event::PhaseBegan { .. } | Event::ChanceRolled { .. }));
                (is_fresh && !self.hand.is_umpire && state.is_idle()).then_some(Input::End)
            }
            (Some(Pending::Draw(_)), Dice::Asked) | (Some(Pending::Draw(_) | Pending::DrawChit), Dice::Automatic) => {
                self.chance()
            }
            (Some(pending), Dice::Automatic) if pending.die().is_some() => self.chance(),
            (Some(Pending::Retreat(owed)), _) => {
                if let [retreat] = &owed[..] {
                    only_path(state, retreat)
                } else {
                    None
                }
            }
            (Some(_), _) => {
                let mut legal = state.candidates().into_iter().filter(|input| state.after(input).is_ok());
                legal.next().filter(|_| legal.next().is_none())
            }
        }
    }

    /// Takes in a new moment.
    fn show(&mut self, selected: Vec<UnitIx>) {
        if !self.state().has_secrets() {
            self.seated = self.state().side_to_act();
        }
        self.piles = Pile::in_play(self.state(), self.viewer(), &self.sheet).into();
        self.take_up(selected);
    }

    pub fn earlier(&self) -> Option<usize> {
        self.timeline.stops().rfind(|&stop| stop < self.timeline.now())
    }

    pub fn later(&self) -> Option<usize> {
        self.timeline.stops().find(|&stop| stop > self.timeline.now())
    }

    /// Goes to a place on the timeline, with what was then selected.
    pub fn rewind(&mut self, place: usize) {
        self.timeline.go_to(place);
        self.seats.forget_plans();
        // A bot would otherwise play on at once from the moment that is being looked at.
        self.seats.is_paused = self.bot_to_act().is_some();
        let next = self.timeline.steps().nth(self.timeline.now() + 1);
        self.show(next.map(|step| step.selected.clone()).unwrap_or_default());
    }

    pub fn show_branch(&mut self, branch: usize) {
        self.timeline.show_branch(branch);
        self.rewind(usize::MAX);
    }
}

fn only_path(state: &State, retreat: &Retreat) -> Option<Input> {
    let mut path = Vec::new();
    while !state.situation().retreat_ends(retreat, &path) {
        let [next] = state.situation().retreat_options(retreat, &path)[..] else { return None };
        path.push(next);
    }
    Some(Input::Retreat(retreat.unit, path))
}
