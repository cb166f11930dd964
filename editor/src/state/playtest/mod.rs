//! A playtest in progress: the game so far, the dice, and who sits at the screen.

mod bots;
mod hand;
mod pointing;
mod records;
mod secrets;
mod shelf;
mod timeline;

pub use bots::Pace;
pub use shelf::Playtests;
pub use timeline::LogLine;

use super::{Pile, PilesInPlay};
use hand::Hand;
use rand::{Rng, SeedableRng};
use sandtable_analysis::bots::chance;
use sandtable_check::Playable;
use sandtable_format::layers::Edition;
use sandtable_playtest::{Branches, KeptPlaytest, MapFrame};
use sandtable_rules::board::{Board, MarkerOrder, Place, SideIx, UnitIx};
use sandtable_rules::play::{Event, Input, Line, Pending, State};
use sandtable_rules::rules::{Refusal, Retreat};
use sandtable_scene::Sheet;
use std::hash::{BuildHasher, RandomState};
use timeline::Timeline;

/// Who settles what is left to chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dice {
    /// Each roll and chit waits for a click, or for the player's own. Pools are drawn from at random.
    #[default]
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
    pub marker_order: MarkerOrder,
    pub dice: Dice,
    pub seats: bots::Seats,
    pub piles: PilesInPlay,
    pub hand: Hand,
    /// Why the last order was not carried out.
    pub refusal: Option<String>,
    /// Counts every change, so that panels drawn before one are drawn again.
    pub changes: u64,
    /// Until it has been drawn once.
    pub is_new: bool,
}

impl Playtest {
    /// What was kept is played again, on the game as it now is. It shows once it has begun.
    fn new(playable: &Playable, edition: Edition, kept: Option<KeptPlaytest>) -> Self {
        let start = playable.start();
        let reading = start.board().reading().clone();
        let mut seats = bots::Seats::default();
        if let Some(kept) = &kept {
            seats.bots = kept.bots.clone();
        }
        let timeline = match kept {
            Some(kept) if !kept.tree.is_untouched() => {
                let mut timeline = Timeline::new(start, edition, kept.tree, kept.branch_on_show);
                timeline.go_to(kept.moment_on_show);
                timeline
            }
            // What has only played itself need not fit the changed game.
            _ => Timeline::new(
                start,
                edition.clone(),
                Branches::new(MapFrame::of(&reading), edition),
                0,
            ),
        };
        let mut generator = rand_pcg::Pcg32::seed_from_u64(RandomState::new().hash_one(0));
        Self {
            timeline,
            marker_order: MarkerOrder(generator.random()),
            generator,
            sheet: Sheet::new(reading),
            seated: None,
            dice: Dice::Asked,
            seats,
            piles: PilesInPlay::default(),
            hand: Hand::default(),
            refusal: None,
            changes: 0,
            is_new: true,
        }
    }

    fn begin(&mut self) {
        if self.timeline.tree().is_untouched() {
            return self.restart();
        }
        // A bot would otherwise start a branch from the moment that is being looked at.
        self.seats.is_paused = self.timeline.is_looking_back() || self.timeline.misfit().is_some();
        self.show(Vec::new());
    }

    fn kept(&self) -> Option<KeptPlaytest> {
        Some(KeptPlaytest {
            scenario: self.board().scenario_id.clone()?,
            bots: self.seats.bots.clone(),
            branch_on_show: self.timeline.branch(),
            moment_on_show: self.timeline.wanted(),
            tree: self.timeline.tree().clone(),
        })
    }

    /// Goes back to the start. What was played stays on the timeline.
    pub fn restart(&mut self) {
        self.timeline.go_to(0);
        self.seats.forget_plans();
        self.seats.is_paused = false;
        self.play_forced();
        self.show(Vec::new());
    }

    /// Adds a record as a branch with this name, and goes to its end.
    pub fn load(&mut self, name: &str, lines: &[Line]) {
        self.timeline.load(name, lines);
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

    /// What has happened, the latest first.
    pub fn history(&self) -> impl Iterator<Item = &LogLine> {
        self.timeline
            .so_far()
            .iter()
            .rev()
            .flat_map(|moment| moment.log.iter().rev())
    }

    pub fn play(&mut self, input: &Input) {
        let next = match self.state().after(input) {
            _ if self.bot_to_act().is_some() => {
                return self.say(
                    "The bot is playing this side. Click “Take over” to play it yourself.".into(),
                );
            }
            _ if let Some(side) = self.seat_to_take() => {
                return self.say(format!(
                    "Take the {} seat first.",
                    self.board().side_name(side)
                ));
            }
            Ok(next) => next,
            Err(refusal) => return self.refuse(refusal),
        };
        self.seats.shown.clear();
        self.seats.is_paused = false;
        self.seats.is_watching = false;
        let before = self.timeline.shared_state();
        let was_arriving = self.is_arriving();
        self.timeline.push(input, next, false, &self.hand.selected);
        self.follow_seat(&before);
        if matches!(input, Input::Hide(..)) {
            self.marker_order = MarkerOrder(self.generator.random());
        }
        self.play_forced();
        let state = self.state();
        let position = self.state().position();
        let is_same_phase =
            (before.turn(), before.phase_index()) == (state.turn(), state.phase_index());
        // Units that have come into a box, or have struck, are done with.
        let goes_on = |&unit: &UnitIx| match position[unit].at {
            Place::Off => false,
            _ if self.hand.is_umpire => true,
            Place::Box(_) if was_arriving => false,
            _ => is_same_phase && state.combat_kind().is_none(),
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
        if let Some(input) = self.chance() {
            self.play(&input);
        }
    }

    fn chance(&mut self) -> Option<Input> {
        chance(self.timeline.state(), &mut self.generator)
    }

    fn play_forced(&mut self) {
        while let Some((input, next)) = self
            .forced()
            .and_then(|input| Some((input.clone(), self.state().after(&input).ok()?)))
        {
            self.timeline.push(&input, next, true, &[]);
        }
    }

    /// The input that the player has no choice about. A phase in which he has acted is his to end.
    fn forced(&mut self) -> Option<Input> {
        let state = self.state();
        match (state.pending(), self.dice) {
            (None, _) => {
                let is_fresh = state
                    .events()
                    .iter()
                    .any(|it| matches!(it, Event::PhaseBegan { .. } | Event::ChanceRolled { .. }));
                (is_fresh && !self.hand.is_umpire && state.is_idle()).then_some(Input::End)
            }
            (Some(Pending::Draw(_)), Dice::Asked)
            | (Some(Pending::Draw(_) | Pending::DrawChit), Dice::Automatic) => self.chance(),
            (Some(pending), Dice::Automatic) if pending.die().is_some() => self.chance(),
            (Some(Pending::Retreat(owed)), _) => {
                if let [retreat] = &owed[..] {
                    only_path(state, retreat)
                } else {
                    None
                }
            }
            (Some(_), _) => {
                let mut legal = state
                    .candidates()
                    .into_iter()
                    .filter(|input| state.after(input).is_ok());
                legal.next().filter(|_| legal.next().is_none())
            }
        }
    }

    /// Takes in a new moment.
    fn show(&mut self, selected: Vec<UnitIx>) {
        self.piles = PilesInPlay::new(self.state(), self.viewer(), self.marker_order, &self.sheet);
        self.take_up(selected);
    }

    /// The counters as a picture shows them. It may be seen by either side, so it gives no secret away.
    pub fn public_piles(&self) -> Vec<Pile> {
        PilesInPlay::for_onlooker(self.state(), &self.sheet)
    }

    pub fn earlier(&self) -> Option<usize> {
        self.timeline
            .stops()
            .rfind(|&stop| stop < self.timeline.now())
    }

    pub fn later(&self) -> Option<usize> {
        self.timeline
            .stops()
            .find(|&stop| stop > self.timeline.now())
    }

    /// Goes to a place on the timeline, with what was then selected.
    pub fn rewind(&mut self, place: usize) {
        self.timeline.go_to(place);
        self.seats.forget_plans();
        // A bot would otherwise play on at once from the moment that is being looked at.
        self.seats.is_paused = self.bot_to_act().is_some();
        let next = self.timeline.moments().get(self.timeline.now() + 1);
        self.show(
            next.map(|moment| moment.selected.clone())
                .unwrap_or_default(),
        );
    }

    pub fn show_branch(&mut self, branch: usize) {
        self.timeline.show_branch(branch);
        self.rewind(usize::MAX);
    }

    /// Names the branch on show.
    pub fn name_branch(&mut self, name: String) {
        self.timeline.name_branch(name);
        self.changes += 1;
    }

    pub fn delete_branch(&mut self, branch: usize) {
        let place = if branch == self.timeline.branch() {
            usize::MAX
        } else {
            self.timeline.wanted()
        };
        self.timeline.delete_branch(branch);
        self.rewind(place);
        if self.timeline.tree().is_untouched() {
            self.restart();
        }
    }
}

fn only_path(state: &State, retreat: &Retreat) -> Option<Input> {
    let mut path = Vec::new();
    while !state.situation().retreat_ends(retreat, &path) {
        let [next] = state.situation().retreat_options(retreat, &path)[..] else {
            return None;
        };
        path.push(next);
    }
    Some(Input::Retreat(retreat.unit, path))
}
