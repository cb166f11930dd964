//! Every line of play that has been tried, as a tree of record lines with the states that they give.

use sandtable_engine::board::{Board, SideIx, Topic, UnitIx};
use sandtable_engine::model::SectionId;
use sandtable_engine::play::{Event, Input, Line, State};
use std::sync::Arc;

/// On average, so that a long playtest of a large game takes no more memory than one of a small game.
const PIECES_KEPT_PER_STEP: usize = 200;

/// An event as the log shows it.
pub struct LogLine {
    pub event: Event,
    pub text: String,
    pub side: Option<SideIx>,
    pub topic: Option<Topic>,
    pub section: Option<SectionId>,
}

pub struct Moment {
    /// In a large game only some are kept, and the rest are played again from those.
    state: Option<Arc<State>>,
    pub turn: u32,
    /// Whose phase it is.
    pub side: Option<SideIx>,
    pub log: Vec<LogLine>,
}

impl Moment {
    fn of(state: &Arc<State>, step: usize) -> Self {
        let board = state.board();
        let line = |event: &Event| LogLine {
            text: event.in_words(board),
            side: event.side(board),
            topic: event.topic(),
            section: event.topic().and_then(|topic| board.cite(topic)).cloned(),
            event: event.clone(),
        };
        let is_kept = step.is_multiple_of(1 + board.pieces().count() / PIECES_KEPT_PER_STEP);
        let log = state.events().iter().map(line).collect();
        Self { state: is_kept.then(|| state.clone()), turn: state.turn(), side: state.phase().side, log }
    }
}

pub struct Step {
    parent: usize,
    branch: usize,
    /// As a record has it. The text is what lasts when the game is edited.
    pub text: String,
    input: Option<Input>,
    pub note: String,
    /// Whether it played itself, and so is no place to rewind to.
    pub is_forced: bool,
    /// Whether it is in a saved record, with its note as it stands.
    is_saved: bool,
    /// What was selected when it was given.
    pub selected: Vec<UnitIx>,
    /// Or why it does not fit the game as it now is.
    pub moment: Result<Moment, String>,
}

pub struct Timeline {
    /// The first is the start of the game. Each comes after its parent.
    steps: Vec<Step>,
    /// The steps of the branch on show, from the start to its end.
    line: Vec<usize>,
    /// The place in `line` that the player has asked for, whether or not play gets that far.
    wanted: usize,
    /// The last place in `line` that fits the game.
    last_fitting: usize,
    /// The state that was last worked out, with its step. Between calls it is the one on show.
    latest: (usize, Arc<State>),
}

impl Timeline {
    pub fn new(start: State) -> Self {
        let start = Arc::new(start);
        let mut timeline =
            Self { steps: Vec::new(), line: vec![0], wanted: 0, last_fitting: 0, latest: (0, start.clone()) };
        timeline.add(0, String::new(), Ok(Moment::of(&start, 0)));
        timeline
    }

    fn add(&mut self, parent: usize, text: String, moment: Result<Moment, String>) -> usize {
        let is_fork = self.steps.iter().skip(parent + 1).any(|step| step.parent == parent);
        let branch = if is_fork { self.branch_count() } else { self.steps.get(parent).map_or(0, |step| step.branch) };
        let (note, selected) = Default::default();
        self.steps.push(Step {
            parent,
            branch,
            text,
            input: None,
            note,
            is_forced: false,
            is_saved: false,
            selected,
            moment,
        });
        self.steps.len() - 1
    }

    pub fn state(&self) -> &State {
        &self.latest.1
    }

    /// For a panel that goes on reading it while it changes the playtest.
    pub fn shared_state(&self) -> Arc<State> {
        self.latest.1.clone()
    }

    /// The state at a place of this branch, if play gets that far.
    pub fn state_at(&self, place: usize) -> Option<Arc<State>> {
        self.state_after(*self.line.get(place)?)
    }

    fn state_after(&self, mut step: usize) -> Option<Arc<State>> {
        let mut inputs = Vec::new();
        let mut state = loop {
            match &self.steps[step].moment.as_ref().ok()?.state {
                Some(state) => break state.clone(),
                None if step == self.latest.0 => break self.latest.1.clone(),
                None => inputs.extend(&self.steps[step].input),
            }
            step = self.steps[step].parent;
        };
        inputs.into_iter().rev().try_for_each(|input| Arc::make_mut(&mut state).play(input)).ok()?;
        Some(state)
    }

    pub fn now(&self) -> usize {
        self.wanted.min(self.last_fitting)
    }

    /// The branch on show, as far as it fits and beyond.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &Step> + ExactSizeIterator {
        self.line.iter().map(|&step| &self.steps[step])
    }

    pub fn so_far(&self) -> impl DoubleEndedIterator<Item = &Step> + ExactSizeIterator {
        self.steps().take(self.now() + 1)
    }

    pub fn note(&self) -> &str {
        &self.steps[self.line[self.now()]].note
    }

    pub fn set_note(&mut self, note: String) {
        let step = self.line[self.now()];
        (self.steps[step].note, self.steps[step].is_saved) = (note, false);
    }

    pub fn mark_saved(&mut self) {
        self.line.iter().for_each(|&step| self.steps[step].is_saved = true);
    }

    /// A branch that it would hurt to lose: one with an unsaved note, or much unsaved play. The one on show comes first.
    pub fn unsaved_branch(&self) -> Option<usize> {
        const MUCH: usize = 20;
        let is_dear = |steps: &mut dyn Iterator<Item = &Step>| {
            let worth = |step: &Step| if step.note.is_empty() { usize::from(!step.is_forced) } else { MUCH };
            steps.filter(|step| !step.is_saved).map(worth).sum::<usize>() >= MUCH
        };
        let other = |&branch: &usize| is_dear(&mut self.steps.iter().filter(|step| step.branch == branch));
        if is_dear(&mut self.steps()) { Some(self.branch()) } else { (0..self.branch_count()).find(other) }
    }

    /// Whether this branch has anything of a player's that no file has.
    pub fn has_unsaved_step(&self) -> bool {
        self.steps()
            .enumerate()
            .any(|(place, step)| !step.is_saved && ((place > 0 && !step.is_forced) || !step.note.is_empty()))
    }

    pub fn mark_unsaved(&mut self) {
        self.steps.iter_mut().for_each(|step| step.is_saved = false);
    }

    /// The first step of this branch that the game no longer allows: its place, and why.
    pub fn misfit(&self) -> Option<(usize, &str)> {
        let step = &self.steps[*self.line.get(self.last_fitting + 1)?];
        Some((self.last_fitting + 1, step.moment.as_ref().err()?))
    }

    /// Goes on from the present moment. Anything else that came after it stays, as another branch.
    pub fn push(&mut self, input: &Input, next: State, is_forced: bool, selected: &[UnitIx]) {
        let (now, text) = (self.now(), input.line(next.board()));
        let parent = self.line[now];
        let known =
            (parent + 1..self.steps.len()).find(|&it| self.steps[it].parent == parent && self.steps[it].text == text);
        let next = Arc::new(next);
        let step = known.unwrap_or_else(|| self.add(parent, text, Ok(Moment::of(&next, self.steps.len()))));
        self.latest = (step, next);
        (self.steps[step].input, self.steps[step].is_forced) = (Some(input.clone()), is_forced);
        self.steps[step].selected = selected.to_vec();
        self.wanted = now + 1;
        if self.line.get(now + 1) != Some(&step) {
            self.show_branch(self.steps[step].branch);
        }
        self.go_to(now + 1);
    }

    /// Adds a record as a branch of its own, and goes to its end.
    pub fn graft(&mut self, lines: &[Line]) {
        let mut last = 0;
        for line in lines {
            if !line.text.is_empty() {
                last = self.add(last, line.text.into(), Err(String::new()));
                self.play(last, false);
                self.steps[last].is_forced = self.steps[last].input.is_none();
            }
            let note = &mut self.steps[last].note;
            if !note.contains(line.note) {
                *note = format!("{note} {}", line.note).trim().into();
            }
        }
        self.show_branch(self.steps[last].branch);
        self.go_to(if last == 0 { 0 } else { usize::MAX });
        self.line.iter().skip(1).for_each(|&step| self.steps[step].is_saved = true);
        // Its first note is the only one that may have been joined to a note from elsewhere.
        self.steps[0].is_saved |= lines.iter().any(|line| line.note == self.steps[0].note);
    }

    /// Plays every branch again, on a game that has changed.
    pub fn replay(&mut self, start: State) {
        let counts = |board: &Board| (board.pieces().count(), board.boxes().count(), board.arrivals().count());
        let is_alike = counts(start.board()) == counts(self.state().board());
        self.latest = (0, Arc::new(start));
        self.steps[0].moment = Ok(Moment::of(&self.latest.1, 0));
        for step in 1..self.steps.len() {
            self.steps[step].selected.clear();
            self.play(step, is_alike);
        }
        self.measure();
    }

    /// Where nothing was added or deleted, an id that has gone was renamed, and the line follows it.
    fn play(&mut self, index: usize, follows_renames: bool) {
        let (before, step) = (self.state_after(self.steps[index].parent), &mut self.steps[index]);
        let known = step.input.take().filter(|_| follows_renames);
        let Some(state) = &before else { return step.moment = Err(String::new()) };
        if let Some(input) = known.filter(|_| Input::parse(&step.text, state.board()).is_err()) {
            step.text = input.line(state.board());
        }
        step.moment = Line { number: index, text: &step.text, note: "" }.play(state).map(|played| match played {
            Some((input, next)) => {
                step.input = Some(input);
                self.latest = (index, Arc::new(next));
                Moment::of(&self.latest.1, index)
            }
            None => Moment { log: Vec::new(), ..Moment::of(state, index) },
        });
    }

    fn measure(&mut self) {
        self.last_fitting = self.steps().take_while(|step| step.moment.is_ok()).count() - 1;
        self.go_to(self.wanted);
    }

    pub fn go_to(&mut self, place: usize) {
        self.wanted = place.min(self.line.len() - 1);
        let step = self.line[self.now()];
        if let Some(state) = self.state_after(step) {
            self.latest = (step, state);
        }
    }

    /// The places of this branch at which the player had the say.
    pub fn stops(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..=self.last_fitting)
            .filter(|&place| place == self.last_fitting || !self.steps[self.line[place + 1]].is_forced)
    }

    pub fn branch(&self) -> usize {
        self.line.last().map_or(0, |&end| self.steps[end].branch)
    }

    pub fn branch_count(&self) -> usize {
        self.steps.iter().map(|step| step.branch + 1).max().unwrap_or(0)
    }

    /// The turn in which a branch sets out and the first thing that happens in it, if it still fits the game.
    pub fn opening_of(&self, branch: usize) -> Option<(u32, &str)> {
        let own =
            self.steps.iter().skip(1).filter(|step| step.branch == branch).filter_map(|step| step.moment.as_ref().ok());
        own.flat_map(|moment| moment.log.iter().map(|line| (moment.turn, &*line.text))).next()
    }

    pub fn show_branch(&mut self, branch: usize) {
        let end = self.steps.iter().rposition(|step| step.branch == branch);
        self.line = std::iter::successors(end, |&step| (step > 0).then(|| self.steps[step].parent)).collect();
        self.line.reverse();
        self.measure();
    }
}
