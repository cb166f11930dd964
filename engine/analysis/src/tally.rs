//! What is kept of a batch. All of it is whole numbers, so the order in which games come in makes no difference.

use super::batch::Batch;
use rustc_hash::FxHashMap;
use sandtable_format::hex::Hex;
use sandtable_rules::board::{Board, Place, SideIx, Status, UnitIx};
use sandtable_rules::play::{Event, State};
use sandtable_rules::rules::victory;
use sandtable_rules::rules::victory::Verdict;
use std::collections::BTreeMap;

/// How one game came out.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// `None` if it was given up.
    pub verdict: Option<Verdict>,
    /// By side, as are the steps lost.
    pub scores: Vec<i64>,
    pub steps_lost: Vec<u32>,
    pub turns: u32,
    pub inputs: u64,
}

impl Outcome {
    pub fn is_won_by(&self, side: SideIx) -> bool {
        self.verdict == Some(Verdict::Won(side))
    }

    /// A side's score less that of the best of the others.
    pub fn lead(&self, side: SideIx) -> i64 {
        let others = self
            .scores
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != side.index());
        self.scores[side.index()] - others.map(|(_, &score)| score).max().unwrap_or(0)
    }
}

/// Sums over games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// By number.
    pub games: BTreeMap<u32, Outcome>,
    /// By turn from 1, and side. Turns before the first have the opening score, and those after the end the last.
    pub scores: Vec<Vec<i64>>,
    /// By unit.
    pub steps_lost: Vec<u64>,
    /// By unit: in how many games it came onto the map on each turn.
    pub entries: Vec<BTreeMap<u32, u32>>,
    /// How often a unit entered each hex, and how often each was attacked or shot at.
    pub movement: FxHashMap<Hex, u64>,
    pub combat: FxHashMap<Hex, u64>,
}

fn steps_lost(state: &State, unit: UnitIx, start: &State) -> u32 {
    let step_in = |state: &State| {
        let piece = &state.position()[unit];
        if piece.status == Status::Eliminated {
            state.board().counter(unit).steps() + 1
        } else {
            piece.step
        }
    };
    step_in(state).saturating_sub(step_in(start))
}

/// Notes the turn on which each unit that starts off the map first stands on it.
pub(super) struct Entries {
    waiting: Vec<UnitIx>,
    pub turns: Vec<(UnitIx, u32)>,
}

impl Entries {
    pub fn new(start: &State) -> Self {
        let waiting = start
            .board()
            .units()
            .filter(|&unit| !matches!(start.position().whereabouts(unit), Place::Hex(_)));
        Self {
            waiting: waiting.collect(),
            turns: Vec::new(),
        }
    }

    pub fn watch(&mut self, state: &State) {
        let may_enter = |event: &Event| match event {
            Event::Moved { path, .. } => matches!(path[..], [Place::Box(_), ..]),
            other => matches!(other, Event::Arrived(..) | Event::Hid(..)),
        };
        if state.events().iter().any(may_enter) {
            let entered = self.waiting.extract_if(.., |unit| {
                matches!(state.position().whereabouts(*unit), Place::Hex(_))
            });
            self.turns.extend(entered.map(|unit| (unit, state.turn())));
        }
    }
}

impl Tally {
    /// Plays one game of a batch.
    pub fn of_game(batch: &Batch, number: u32) -> Self {
        let start = batch.start();
        let board = &**batch.start().board();
        let scores = |state: &State| {
            board
                .sides()
                .map(|side| victory::score(board, state.position(), side))
                .collect::<Vec<_>>()
        };
        let mut tally = Self::default();
        let mut entries = Entries::new(start);
        let mut inputs = 0;
        tally
            .scores
            .resize(start.turn() as usize - 1, scores(start));
        let end = batch.play(number, |_, state| {
            inputs += 1;
            entries.watch(state);
            for event in state.events() {
                tally.note(event);
            }
            while tally.scores.len() + 1 < state.turn() as usize {
                tally.scores.push(scores(state));
            }
        });
        tally.scores.resize(board.turns as usize, scores(&end));
        tally.steps_lost = board
            .units()
            .map(|unit| steps_lost(&end, unit, start).into())
            .collect();
        tally.entries = vec![BTreeMap::new(); tally.steps_lost.len()];
        for (unit, turn) in entries.turns {
            tally.entries[unit.index()].insert(turn, 1);
        }
        let of_side = |side| {
            board
                .units()
                .filter(|&unit| board[unit].side == Some(side))
                .map(|unit| steps_lost(&end, unit, start))
                .sum()
        };
        let outcome = Outcome {
            verdict: end.verdict(),
            scores: scores(&end),
            steps_lost: board.sides().map(of_side).collect(),
            turns: end.turn(),
            inputs,
        };
        tally.games.insert(number, outcome);
        tally
    }

    fn note(&mut self, event: &Event) {
        match event {
            Event::Moved { units, path } => {
                for place in path.iter().skip(1) {
                    if let Place::Hex(hex) = place {
                        *self.movement.entry(*hex).or_default() += units.len() as u64;
                    }
                }
            }
            Event::Fought(odds, _) => *self.combat.entry(odds.hex).or_default() += 1,
            _ => {}
        }
    }

    pub fn absorb(&mut self, other: Self) {
        if self.games.is_empty() {
            return *self = other;
        }
        self.games.extend(other.games);
        for (sum, more) in self
            .scores
            .iter_mut()
            .flatten()
            .zip(other.scores.into_iter().flatten())
        {
            *sum += more;
        }
        for (sum, more) in self.steps_lost.iter_mut().zip(other.steps_lost) {
            *sum += more;
        }
        for (ours, theirs) in self.entries.iter_mut().zip(other.entries) {
            for (turn, games) in theirs {
                *ours.entry(turn).or_default() += games;
            }
        }
        for (ours, theirs) in [
            (&mut self.movement, other.movement),
            (&mut self.combat, other.combat),
        ] {
            for (hex, times) in theirs {
                *ours.entry(hex).or_default() += times;
            }
        }
    }

    pub fn count(&self, verdict: Option<Verdict>) -> usize {
        self.games
            .values()
            .filter(|outcome| outcome.verdict == verdict)
            .count()
    }

    pub fn inputs(&self) -> u64 {
        self.games.values().map(|outcome| outcome.inputs).sum()
    }

    /// For some units together: the share of them that came onto the map on each turn, over all games.
    pub fn entry_shares(&self, units: &[UnitIx]) -> BTreeMap<u32, f64> {
        let mut shares = BTreeMap::new();
        let all = (units.len() * self.games.len()).max(1) as f64;
        for (&turn, &games) in units
            .iter()
            .filter_map(|unit| self.entries.get(unit.index()))
            .flatten()
        {
            *shares.entry(turn).or_default() += f64::from(games) / all;
        }
        shares
    }

    /// The head of a table with one row for each game.
    pub fn headings(board: &Board) -> Vec<String> {
        let by_side = |what: &str| {
            board
                .sides()
                .map(|side| format!("{what}: {}", board.side_name(side)))
                .collect::<Vec<_>>()
        };
        [
            vec!["Bot game".into(), "Winner".into()],
            by_side("Score"),
            by_side("Steps lost"),
            vec!["Turns".into(), "Inputs".into()],
        ]
        .concat()
    }

    pub fn rows(&self, board: &Board) -> impl Iterator<Item = Vec<String>> {
        self.games.iter().map(|(number, outcome)| {
            let winner = match outcome.verdict {
                Some(Verdict::Won(side)) => board.side_name(side),
                Some(Verdict::Draw) => "Draw".into(),
                None => "Unfinished".into(),
            };
            let figures = outcome
                .scores
                .iter()
                .copied()
                .chain(outcome.steps_lost.iter().map(|&steps| steps.into()));
            let figures = figures
                .chain([outcome.turns.into(), outcome.inputs as i64])
                .map(|figure| figure.to_string());
            [(number + 1).to_string(), winner]
                .into_iter()
                .chain(figures)
                .collect()
        })
    }
}

/// One row for each game of each version, as CSV. The versions must have the same sides.
pub fn as_csv(versions: &[(&str, &Board, &Tally)]) -> Result<String, csv::Error> {
    let as_text =
        |cell: String| sandtable_format::wording::spreadsheet::guarded_unless_figure(&cell);
    let mut table = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    for (index, &(name, board, tally)) in versions.iter().enumerate() {
        if index == 0 {
            table.write_record(["Version".into()].into_iter().chain(Tally::headings(board)))?;
        }
        tally.rows(board).try_for_each(|row| {
            table.write_record([name.to_owned()].into_iter().chain(row).map(as_text))
        })?;
    }
    Ok(
        String::from_utf8_lossy(&table.into_inner().map_err(|error| error.into_error())?)
            .into_owned(),
    )
}
