//! A playtest in progress: the game so far, and the ways to go on with it or back through it.

use crate::forced_inputs::{Dice, forced_input};
use crate::kept::{Branches, KeptPlaytest, MapFrame};
use crate::players::Correspondence;
use crate::seats::Seats;
use crate::secrets::Occupant;
use crate::selection::Hand;
use crate::timeline::{LogLine, Timeline};
use rand::{Rng, SeedableRng};
use sandtable_analysis::bots::chance;
use sandtable_format::layers::Edition;
use sandtable_format::model::SideId;
use sandtable_rules::board::{Board, MarkerOrder, Place, RuleIx, SideIx, UnitIx};
use sandtable_rules::play::{Input, Line, State};
use sandtable_rules::rules::Refusal;

/// Who is at the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// The designer, trying the game as it stands.
    #[default]
    Designing,
    /// A playtester, with a pack.
    Playing,
    /// The designer, with a playtester's game. Nothing is hidden from him.
    Replaying,
}

/// What a playtest begins with, beside its scenario.
#[derive(Default)]
pub struct Setup {
    /// The date and the variants of the game that is played.
    pub edition: Edition,
    /// Of its dice, its bots and the order of its markers.
    pub seed: u64,
    pub dice: Dice,
    pub mode: Mode,
    /// Its player's end of a game by file.
    pub correspondence: Option<Correspondence>,
    /// Earlier play of the scenario, which is played again on the game as it now is.
    pub kept: Option<KeptPlaytest>,
    /// Who sat at the screen when an edit interrupted the last playtest of this scenario.
    pub occupant: Occupant,
}

/// One scenario in play, with every branch that has been tried.
pub struct Playtest {
    pub(crate) timeline: Timeline,
    pub(crate) generator: rand_pcg::Pcg32,
    pub(crate) seats: Seats,
    pub(crate) hand: Hand,
    /// The side whose secrets may be shown.
    pub(crate) seated: Option<SideIx>,
    marker_order: MarkerOrder,
    /// Who rolls and draws.
    pub dice: Dice,
    pub(crate) mode: Mode,
    pub(crate) correspondence: Option<Correspondence>,
    pub(crate) conceded_by: Option<SideId>,
    /// Why the last order was not carried out.
    pub(crate) refusal: Option<Refused>,
    pub(crate) changes: u64,
    views: u64,
}

pub(crate) struct Refused {
    words: String,
    /// The special rule that is the cause.
    pub rule: Option<RuleIx>,
}

impl Playtest {
    /// Takes up a scenario from its start, or where it was left.
    pub fn new(start: State, setup: Setup) -> Self {
        let bots = setup.kept.as_ref().map(|kept| kept.bots.clone());
        let timeline = match setup.kept {
            Some(kept) if !kept.tree.is_untouched() => {
                let mut timeline =
                    Timeline::new(start, setup.edition, kept.tree, kept.branch_on_show);
                timeline.go_to(kept.moment_on_show);
                timeline
            }
            // What has only played itself need not fit the changed game.
            _ => {
                let tree =
                    Branches::new(MapFrame::of(start.board().reading()), setup.edition.clone());
                Timeline::new(start, setup.edition, tree, 0)
            }
        };
        let mut generator = rand_pcg::Pcg32::seed_from_u64(setup.seed);
        let mut playtest = Self {
            timeline,
            marker_order: MarkerOrder(generator.random()),
            generator,
            seats: Seats::with_bots(bots.unwrap_or_default()),
            hand: Hand::default(),
            seated: None,
            dice: setup.dice,
            mode: setup.mode,
            correspondence: setup.correspondence,
            conceded_by: None,
            refusal: None,
            changes: 0,
            views: 0,
        };
        playtest.seat_again(&setup.occupant);
        playtest.resume();
        playtest
    }

    fn resume(&mut self) {
        if self.timeline.tree().is_untouched() {
            return self.restart();
        }
        // A bot would otherwise start a branch from the moment that is being looked at.
        self.seats.is_paused = self.timeline.is_looking_back() || self.timeline.misfit().is_some();
        self.show_moment(Vec::new());
    }

    /// All of it that lasts from one day to the next.
    pub fn kept(&self) -> Option<KeptPlaytest> {
        Some(KeptPlaytest {
            scenario: self.board().scenario_id.clone()?,
            bots: self.seats.bots.clone(),
            branch_on_show: self.timeline.branch(),
            moment_on_show: self.timeline.wanted(),
            tree: self.timeline.tree().clone(),
        })
    }

    /// The game at the moment on show.
    pub fn state(&self) -> &State {
        self.timeline.state()
    }

    /// Who is at the screen.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The scenario that is being played.
    pub fn board(&self) -> &Board {
        self.state().board()
    }

    /// The branch on show.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Which marker of each pair lies on top.
    pub fn marker_order(&self) -> MarkerOrder {
        self.marker_order
    }

    /// Why the last order was not carried out.
    pub fn refusal(&self) -> Option<&str> {
        Some(&self.refusal.as_ref()?.words)
    }

    /// Counts every change, so that panels that were drawn before one are drawn again.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Counts the changes after which the counters may lie, or be seen, another way.
    pub fn views(&self) -> u64 {
        self.views
    }

    /// What has happened, the latest first.
    pub fn history(&self) -> impl Iterator<Item = &LogLine> {
        let moments = self.timeline.so_far().iter().rev();
        moments.flat_map(|moment| moment.log.iter().rev())
    }

    /// Gives a person's input, and then every input that leaves no choice. If it is refused,
    /// [`Self::refusal`] says why.
    pub fn play(&mut self, input: &Input) {
        if self.bot_to_act().is_some() {
            return self.say(
                "The bot is playing this side. Click “Take over” to play it yourself.".into(),
            );
        }
        if let Some(objection) = self.objection_to(input) {
            return self.say(objection.into());
        }
        if let Some(side) = self.seat_to_take() {
            return self.say(format!(
                "Take the {} seat first.",
                self.board().side_name(side)
            ));
        }
        let next = match self.state().after(input) {
            Ok(next) => next,
            Err(refusal) => return self.refuse(refusal),
        };
        self.seats.last_deeds.clear();
        self.seats.is_paused = false;
        self.seats.is_watching = false;
        let before = self.timeline.shared_state();
        self.timeline.push(input, next, &self.hand.selected);
        self.follow_seat(&before);
        if matches!(input, Input::Hide(..)) {
            self.marker_order = MarkerOrder(self.generator.random());
        }
        self.play_forced_inputs();
        let mut selected = self.hand.selected.clone();
        selected.retain(|&unit| self.stays_selected(unit, &before));
        self.show_moment(selected);
    }

    /// Units that have come into a box, or have struck, are done with.
    fn stays_selected(&self, unit: UnitIx, before: &State) -> bool {
        let now = self.state();
        let place = now.position()[unit].at;
        if place == Place::Off {
            return false;
        }
        if self.hand.is_umpire {
            return true;
        }
        let has_arrived_in_box =
            matches!(place, Place::Box(_)) && before.position()[unit].at == Place::Off;
        let is_same_phase =
            before.shown_turn() == now.shown_turn() && before.phase_index() == now.phase_index();
        !has_arrived_in_box && is_same_phase && now.combat_kind().is_none()
    }

    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        self.refusal = Some(Refused {
            words: refusal.explain(self.board()),
            rule: refusal.rule(),
        });
        self.changes += 1;
    }

    pub(crate) fn say(&mut self, words: String) {
        self.refusal = Some(Refused { words, rule: None });
        self.changes += 1;
    }

    /// Rolls or draws at random.
    pub fn leave_to_chance(&mut self) {
        if let Some(input) = chance(self.timeline.state(), &mut self.generator) {
            self.play(&input);
        }
    }

    fn next_forced_input(&mut self) -> Option<Input> {
        let state = self.timeline.state();
        match self.dice_by_file() {
            Some(mut dice) => forced_input(state, Dice::Automatic, &mut dice)
                .or_else(|| self.choice_left_to_bot()),
            None => forced_input(state, self.dice, &mut self.generator),
        }
    }

    pub(crate) fn play_forced_inputs(&mut self) {
        while let Some(input) = self.next_forced_input() {
            // The umpire may want to arrange a phase in which the rules give nothing to do.
            if input == Input::End && self.hand.is_umpire && self.state().pending().is_none() {
                return;
            }
            let Ok(next) = self.state().after(&input) else {
                return;
            };
            self.timeline.push_forced(&input, next);
        }
    }

    /// Takes in a new moment, or a new viewer.
    pub(crate) fn show_moment(&mut self, selected: Vec<UnitIx>) {
        self.views += 1;
        self.select_for_new_moment(selected);
    }

    /// Goes back to the start. What was played stays on the timeline.
    pub fn restart(&mut self) {
        self.timeline.go_to(0);
        self.hand.suggestions.clear();
        self.seats.forget_plans();
        self.seats.is_paused = false;
        self.play_forced_inputs();
        self.show_moment(Vec::new());
    }

    /// Adds a record as a branch with this name, and goes to its end.
    pub fn load(&mut self, name: &str, lines: &[Line]) {
        self.timeline.load(name, lines);
        self.seats.forget_plans();
        self.seats.is_paused = true;
        self.show_moment(Vec::new());
    }

    /// The last place before this one at which the player had the say.
    pub fn earlier(&self) -> Option<usize> {
        self.timeline
            .stops()
            .rfind(|&stop| stop < self.timeline.now())
    }

    /// The next place at which the player had the say.
    pub fn later(&self) -> Option<usize> {
        self.timeline
            .stops()
            .find(|&stop| stop > self.timeline.now())
    }

    /// Goes to a place on the timeline, with what was then selected.
    pub fn rewind(&mut self, place: usize) {
        self.timeline.go_to(place);
        self.seats.forget_plans();
        self.hand.suggestions.clear();
        // A bot would otherwise play on at once from the moment that is being looked at.
        self.seats.is_paused = self.bot_to_act().is_some();
        let next = self.timeline.moments().get(self.timeline.now() + 1);
        let selected = next.map(|moment| moment.selected.clone());
        self.show_moment(selected.unwrap_or_default());
    }

    /// Goes to the end of a branch.
    pub fn show_branch(&mut self, branch: usize) {
        self.timeline.show_branch(branch);
        self.rewind(usize::MAX);
    }

    /// Names the branch on show.
    pub fn name_branch(&mut self, name: String) {
        self.timeline.name_branch(name);
        self.changes += 1;
    }

    /// Forgets the moves that were taken back.
    pub(crate) fn keep_only_branch_on_show(&mut self) {
        for branch in (0..self.timeline.tree().all().len()).rev() {
            if branch != self.timeline.branch() {
                self.timeline.delete_branch(branch);
            }
        }
    }

    /// Deletes a branch, with the play and the notes that no other shares.
    pub fn delete_branch(&mut self, branch: usize) {
        let was_on_show = branch == self.timeline.branch();
        let place = if was_on_show {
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
