//! The branch on show, with the states and the log that its lines give.

use crate::kept::{Author, Branch, Branches, Note, Step, StepIx};
use sandtable_format::layers::Edition;
use sandtable_format::model::{SectionId, Topic};
use sandtable_rules::board::{SideIx, UnitIx};
use sandtable_rules::play::{Input, Line, LogEntry, State};
use std::sync::Arc;

/// On average, so that a long playtest of a large game takes no more memory than one of a small game.
const PIECES_KEPT_PER_STEP: usize = 200;

/// An event as the log shows it.
pub struct LogLine {
    pub event: LogEntry,
    pub text: String,
    pub side: Option<SideIx>,
    pub topic: Option<Topic>,
    pub section: Option<SectionId>,
}

/// The game after a step that fits it.
pub struct Moment {
    /// In a large game only some are kept, and the rest are played again from those.
    state: Option<Arc<State>>,
    /// What led to it. The start and a test have none.
    input: Option<Input>,
    /// What was selected when that was given.
    pub selected: Vec<UnitIx>,
    pub turn: u32,
    /// Whose phase it is.
    pub side: Option<SideIx>,
    side_to_act: Option<SideIx>,
    has_secrets: bool,
    is_over: bool,
    pub log: Vec<LogLine>,
}

impl Moment {
    fn of(state: &Arc<State>, input: Option<Input>, place: usize) -> Self {
        let board = state.board();
        let line = |event: &LogEntry| LogLine {
            text: event.in_words(board),
            side: event.side(board),
            topic: event.topic(),
            section: event.topic().and_then(|topic| board.cite(topic)).cloned(),
            event: event.clone(),
        };
        let is_test = input.is_none() && place > 0;
        let is_kept = place.is_multiple_of(1 + board.pieces().count() / PIECES_KEPT_PER_STEP);
        Self {
            state: if is_kept { Some(state.clone()) } else { None },
            input,
            selected: Vec::new(),
            turn: state.turn(),
            side: state.phasing_side(),
            side_to_act: state.side_to_act(),
            has_secrets: state.has_secrets(),
            is_over: state.verdict().is_some(),
            log: if is_test {
                Vec::new()
            } else {
                state.log().iter().map(line).collect()
            },
        }
    }

    fn came_by_chance(&self) -> bool {
        matches!(
            self.input,
            Some(Input::Roll(_) | Input::Draw(_) | Input::DrawChit(_))
        )
    }
}

/// A place is a number of steps along the branch on show: 0 is the start of the game.
pub struct Timeline {
    tree: Branches,
    /// The date and the variants of the game that is being played on.
    edition: Edition,
    branch: usize,
    /// The steps of that branch, from the start to its end.
    line: Vec<StepIx>,
    /// One for each of those, as far as they fit the game. The start always does.
    moments: Vec<Moment>,
    /// Why the next step does not fit.
    misfit: Option<String>,
    /// The place that the player has asked for, whether or not play gets that far.
    wanted: usize,
    /// The state at the present moment.
    state: Arc<State>,
}

impl Timeline {
    /// At the start of a branch.
    pub(crate) fn new(start: State, edition: Edition, tree: Branches, branch: usize) -> Self {
        let state = Arc::new(start);
        let moments = vec![Moment::of(&state, None, 0)];
        let line = vec![StepIx::START];
        let mut timeline = Self {
            tree,
            edition,
            branch,
            line,
            moments,
            misfit: None,
            wanted: 0,
            state,
        };
        timeline.show_branch(branch);
        timeline
    }

    /// Every branch, as text.
    pub fn tree(&self) -> &Branches {
        &self.tree
    }

    /// The date and the variants of the game that is being played on.
    pub fn edition(&self) -> &Edition {
        &self.edition
    }

    /// The game at the present moment.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// For a panel that goes on reading it while it changes the playtest.
    pub fn shared_state(&self) -> Arc<State> {
        self.state.clone()
    }

    /// The state at a place of this branch, if play gets that far.
    pub fn state_at(&self, place: usize) -> Option<Arc<State>> {
        let moments = self.moments.get(..=place)?;
        let last_kept = moments.iter().rposition(|moment| moment.state.is_some())?;
        let mut state = moments[last_kept].state.clone()?;
        for input in moments[last_kept + 1..]
            .iter()
            .filter_map(|moment| moment.input.as_ref())
        {
            Arc::make_mut(&mut state).play(input).ok()?;
        }
        Some(state)
    }

    /// The place of the present moment.
    pub fn now(&self) -> usize {
        self.wanted.min(self.last_fitting())
    }

    /// Where the player is, or will be once the game is changed to fit.
    pub(crate) fn wanted(&self) -> usize {
        self.wanted
    }

    fn last_fitting(&self) -> usize {
        self.moments.len() - 1
    }

    /// Whether more has been played than is on show.
    pub fn is_looking_back(&self) -> bool {
        self.now() < self.last_fitting()
    }

    /// The branch on show, as far as it fits and beyond.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &Step> + ExactSizeIterator {
        self.line.iter().map(|&step| &self.tree[step])
    }

    /// The step that leads to a place of this branch.
    pub fn step(&self, place: usize) -> &Step {
        &self.tree[self.line[place]]
    }

    /// Of the branch on show, by place, as far as it fits.
    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// The moments from the start to the present one.
    pub fn so_far(&self) -> &[Moment] {
        &self.moments[..=self.now()]
    }

    /// Whether a force is hidden now, or at any later moment that the player can step to.
    pub(crate) fn has_secrets_ahead(&self) -> bool {
        self.moments[self.now()..]
            .iter()
            .any(|moment| moment.has_secrets)
    }

    /// Whether the branch on show goes to the end of the game.
    pub(crate) fn is_played_out(&self) -> bool {
        self.moments[self.last_fitting()].is_over
    }

    /// The turn that the branch on show has got to.
    pub(crate) fn last_turn(&self) -> u32 {
        self.moments[self.last_fitting()].turn
    }

    /// How many rolls and draws have led to the present moment.
    pub(crate) fn chances_so_far(&self) -> usize {
        self.so_far()
            .iter()
            .filter(|it| it.came_by_chance())
            .count()
    }

    /// The last place of this branch at which the players learned something: a roll, a draw, or what a marker was.
    pub(crate) fn last_settled(&self) -> usize {
        let is_disclosure = |line: &LogLine| matches!(line.event, LogEntry::Revealed { .. });
        let settles =
            |moment: &Moment| moment.came_by_chance() || moment.log.iter().any(is_disclosure);
        self.moments.iter().rposition(settles).unwrap_or(0)
    }

    /// The notes on the present moment.
    pub(crate) fn notes_mut(&mut self) -> &mut Vec<Note> {
        let step = self.line[self.now()];
        &mut self.tree[step].notes
    }

    /// The first step of this branch that the game no longer allows: its place, and why.
    pub fn misfit(&self) -> Option<(usize, &str)> {
        Some((self.moments.len(), self.misfit.as_deref()?))
    }

    /// Goes on from the present moment, by a player's choice. Anything else that came after it stays,
    /// as another branch.
    pub(crate) fn push(&mut self, input: &Input, next: State, selected: &[UnitIx]) {
        let step = self.advance(input, next);
        self.tree[step].is_forced = false;
        self.moments[self.wanted].selected = selected.to_vec();
    }

    /// As [`Self::push`], for an input that played itself.
    pub(crate) fn push_forced(&mut self, input: &Input, next: State) {
        let step = self.advance(input, next);
        self.tree[step].is_forced = true;
        self.moments[self.wanted].selected.clear();
    }

    /// Goes on by one input: at the end of the branch, along it, or on another branch. Returns its step.
    fn advance(&mut self, input: &Input, next: State) -> StepIx {
        let place = self.now() + 1;
        let step = self
            .tree
            .step_after(self.line[place - 1], &input.line(next.board()));
        if place == self.line.len() {
            let branch = self.tree.branch_mut(self.branch);
            branch.end = step;
            branch.edition = self.edition.clone();
            self.line.push(step);
        } else if self.line[place] != step {
            self.branch = match self.tree.branch_with(step) {
                Some(branch) => branch,
                None => self.begin_branch(step),
            };
            self.line = self.tree.line(self.branch);
            self.moments.truncate(place);
        }
        self.state = Arc::new(next);
        if place == self.moments.len() {
            self.moments
                .push(Moment::of(&self.state, Some(input.clone()), place));
            self.play_the_rest(self.state.clone());
        }
        self.wanted = place;
        step
    }

    fn begin_branch(&mut self, end: StepIx) -> usize {
        let phase = self.state.board().phase_name(self.state.phase_index());
        let name = format!("From turn {}, {phase}", self.state.turn());
        self.tree.add(Branch {
            name,
            end,
            edition: self.edition.clone(),
        })
    }

    /// Adds a record as a branch of its own, and goes to its end.
    pub(crate) fn load(&mut self, name: &str, lines: &[Line]) {
        let replaces_first = self.tree.is_untouched();
        let mut end = StepIx::START;
        for line in lines.iter().filter(|line| !line.text.is_empty()) {
            end = self.tree.step_after(end, line.text);
            self.tree[end].is_forced |= line.is_test();
        }
        let loaded = Branch {
            name: name.into(),
            end,
            edition: self.edition.clone(),
        };
        let branch = self.tree.add(loaded.clone());
        self.show_branch(branch);
        if replaces_first && branch > 0 {
            self.delete_branch(0);
        } else if replaces_first {
            *self.tree.branch_mut(branch) = loaded;
        }
        self.add_notes(lines);
        self.go_to(usize::MAX);
    }

    /// A comment beside an input is by the side that gave it. One on a line of its own is by the side that is to act.
    fn add_notes(&mut self, lines: &[Line]) {
        let board = self.state.board().clone();
        let mut place = 0;
        for line in lines {
            let author = match self.moments.get(place) {
                _ if board.markers().next().is_none() => Author::Anyone,
                Some(moment) => moment
                    .side_to_act
                    .map_or(Author::Anyone, |side| Author::Side(board[side].id.clone())),
                None => Author::Unknown,
            };
            if !line.text.is_empty() {
                place += 1;
            }
            if !line.note.is_empty() {
                Note::from_comment(line.note, board.game(), author)
                    .add_to(&mut self.tree[self.line[place]].notes);
            }
        }
    }

    /// Plays the steps that have no moment yet, from the state of the last that has.
    fn play_the_rest(&mut self, mut state: Arc<State>) {
        self.misfit = None;
        for place in self.moments.len()..self.line.len() {
            let step = &self.tree[self.line[place]];
            if step.is_stranded() {
                self.misfit = Some("It names a hex that has been cut from the map.".into());
                return;
            }
            let line = Line {
                number: place,
                text: &step.text,
                note: "",
            };
            match line.play(&state) {
                Ok(Some((input, next))) => {
                    state = Arc::new(next);
                    self.moments.push(Moment::of(&state, Some(input), place));
                }
                Ok(None) => self.moments.push(Moment::of(&state, None, place)),
                Err(why) => {
                    self.misfit = Some(why);
                    return;
                }
            }
        }
    }

    /// Makes a place the present moment or, if play does not get that far, the last that it reaches.
    pub(crate) fn go_to(&mut self, place: usize) {
        self.wanted = place.min(self.line.len() - 1);
        if let Some(state) = self.state_at(self.now()) {
            self.state = state;
        }
    }

    /// The places of this branch at which the player had the say.
    pub fn stops(&self) -> impl DoubleEndedIterator<Item = usize> {
        let last = self.last_fitting();
        (0..=last).filter(move |&place| place == last || !self.step(place + 1).is_forced)
    }

    /// The place of the branch on show among all the branches.
    pub fn branch(&self) -> usize {
        self.branch
    }

    /// Only the part that the last branch did not share is played.
    pub(crate) fn show_branch(&mut self, branch: usize) {
        let line = self.tree.line(branch);
        let shared = line
            .iter()
            .zip(&self.line)
            .take_while(|(new, old)| new == old)
            .count();
        self.branch = branch;
        self.line = line;
        self.moments.truncate(shared);
        if let Some(state) = self.state_at(self.last_fitting()) {
            self.play_the_rest(state);
        }
        self.go_to(self.wanted);
    }

    pub(crate) fn name_branch(&mut self, name: String) {
        self.tree.branch_mut(self.branch).name = name;
    }

    /// If it is the one on show, the one before it takes its place.
    pub(crate) fn delete_branch(&mut self, branch: usize) {
        let was_on_show = branch == self.branch;
        self.tree.delete(branch);
        if branch <= self.branch {
            self.branch = self.branch.saturating_sub(1);
        }
        // The steps that are left have new indices.
        self.line = self.tree.line(self.branch);
        if was_on_show {
            self.moments.truncate(1);
            self.show_branch(self.branch);
        }
    }
}
