//! What is kept of a batch. All of it is whole numbers, so the order in which games come in makes
//! no difference.

use crate::batch::Batch;
use crate::entry_turns::EntryTurns;
use crate::rule_use::RuleUse;
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Goal, TableId};
use sandtable_format::wording::spreadsheet::guarded_unless_figure;
use sandtable_rules::board::{Board, OutcomeIx, Place, Presence, SideIx, UnitIx};
use sandtable_rules::play::{LogEntry, State};
use sandtable_rules::rules::Verdict;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::AddAssign;

/// How one game came out.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    /// Who won, or `None` if the game was given up.
    pub verdict: Option<Verdict>,
    /// The outcome that decided it, if one did.
    pub outcome: Option<OutcomeIx>,
    /// The final score of each side.
    pub scores: Vec<i64>,
    /// How many steps each side lost.
    pub steps_lost: Vec<u32>,
    /// The turn on which it ended.
    pub turns: u32,
    /// The turn from whose end the winner was ahead at the end of every turn. A game that nobody won has none.
    pub settled_on: Option<u32>,
    /// How many orders, choices and rolls it took.
    pub inputs: u64,
}

impl PlayedGame {
    /// Whether this side won it.
    pub fn is_won_by(&self, side: SideIx) -> bool {
        self.verdict == Some(Verdict::Won(side))
    }

    fn of(start: &State, end: &State, inputs: u64, scores_by_turn: &[Vec<i64>]) -> Self {
        let board = start.board();
        let steps_lost_by = |side| {
            board
                .units()
                .filter(|&unit| board[unit].side == Some(side))
                .map(|unit| steps_lost(start, end, unit))
                .sum()
        };
        Self {
            verdict: end.verdict(),
            outcome: end.ending().and_then(|ending| ending.outcome),
            scores: scores(end),
            steps_lost: board.sides().map(steps_lost_by).collect(),
            turns: end.turn(),
            settled_on: settled_on(end, scores_by_turn),
            inputs,
        }
    }

    /// Its cells in the table of games, after the game's number.
    fn cells(&self, board: &Board) -> Vec<String> {
        let winner = match self.verdict {
            Some(Verdict::Won(side)) => board.side_name(side),
            Some(Verdict::Draw) => "Draw".into(),
            None => "Unfinished".into(),
        };
        let mut cells = vec![winner];
        cells.extend(self.scores.iter().map(i64::to_string));
        cells.extend(self.steps_lost.iter().map(u32::to_string));
        cells.push(self.turns.to_string());
        cells.push(self.inputs.to_string());
        cells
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

/// The figures of some games of a batch, added up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    /// Each game, by its number.
    pub games: BTreeMap<u32, PlayedGame>,
    /// The scores, by turn from 1 and by side. Turns before the first have the opening score, and
    /// those after the end the last.
    pub scores: Vec<Vec<i64>>,
    /// The tallies, by turn in the same way.
    pub tallies: Vec<Vec<i64>>,
    /// How often each special rule applied, and in how many games it did at all.
    pub rule_uses: Vec<u64>,
    pub games_with_rule: Vec<u32>,
    /// How many steps each unit lost.
    pub steps_lost: Vec<u64>,
    /// For each unit, in how many games it came onto the map on each turn.
    pub entries: Vec<BTreeMap<u32, u32>>,
    /// How often a unit entered each hex.
    pub movement: FxHashMap<Hex, u64>,
    /// How often each hex was attacked or shot at.
    pub combat: FxHashMap<Hex, u64>,
    /// The units that have attacked, defended or given support.
    pub fighters: FxHashSet<UnitIx>,
    /// The hexes of objectives that one side has taken from another.
    pub contested: FxHashSet<Hex>,
    /// The columns that have been rolled on, of each table that has.
    pub columns: BTreeMap<TableId, BTreeSet<usize>>,
}

fn settled_on(end: &State, scores_by_turn: &[Vec<i64>]) -> Option<u32> {
    let Verdict::Won(winner) = end.verdict()? else {
        return None;
    };
    let is_open = |scores: &Vec<i64>| {
        let own = scores[winner.index()];
        scores.iter().filter(|&&score| score >= own).count() > 1
    };
    let last_open = scores_by_turn
        .iter()
        .rposition(is_open)
        .map_or(0, |index| index as u32 + 1);
    Some((last_open + 1).clamp(end.board().first_turn().min(end.turn()), end.turn()))
}

/// Who holds each hex of the objectives.
struct Holders(Vec<(Hex, Option<SideIx>)>);

impl Holders {
    fn at_start(start: &State) -> Self {
        let objectives = start
            .board()
            .objectives
            .iter()
            .filter(|it| it.goal == Goal::Hexes);
        let hexes = objectives.flat_map(|objective| objective.hexes.iter());
        Self(
            hexes
                .map(|&hex| (hex, start.situation().holder(hex)))
                .collect(),
        )
    }

    /// It is asked as each phase begins, since no side takes a hex and loses it in one phase.
    fn note_changes(&mut self, state: &State, contested: &mut FxHashSet<Hex>) {
        for (hex, holder) in &mut self.0 {
            let now = state.position().holder(*hex).or(*holder);
            if holder.is_some() && now != *holder {
                contested.insert(*hex);
            }
            *holder = now;
        }
    }
}

fn steps_lost(start: &State, end: &State, unit: UnitIx) -> u32 {
    step_of(end, unit).saturating_sub(step_of(start, unit))
}

/// A unit that is eliminated counts as on the step after its last.
fn step_of(state: &State, unit: UnitIx) -> u32 {
    let piece = &state.position()[unit];
    if piece.presence == Presence::Eliminated {
        state.board().counter(unit).steps() + 1
    } else {
        piece.step
    }
}

/// The score of each side.
fn scores(state: &State) -> Vec<i64> {
    let board = state.board();
    board
        .sides()
        .map(|side| state.situation().score(side))
        .collect()
}

fn tallies(state: &State) -> Vec<i64> {
    let ledger = &state.position().ledger;
    let all = state.board().tallies();
    all.map(|tally| ledger.tally(tally).into()).collect()
}

impl Totals {
    /// Plays one game of a batch.
    pub fn of_game(batch: &Batch, number: u32) -> Self {
        let start = batch.start();
        let board = start.board();
        let mut totals = Self {
            scores: vec![scores(start); start.turn() as usize - 1],
            tallies: vec![tallies(start); start.turn() as usize - 1],
            ..Self::default()
        };
        let mut entries = EntryTurns::new(start);
        let mut rule_use = RuleUse::new(start);
        let mut last_tallies = tallies(start);
        let mut holders = Holders::at_start(start);
        let mut inputs = 0;
        let end = batch.play_from(batch.start().for_result_only(), number, |_, state| {
            inputs += 1;
            entries.watch(state);
            rule_use.watch(state);
            for entry in state.log() {
                totals.note(entry);
                if matches!(entry, LogEntry::PhaseBegan { .. } | LogEntry::GameOver(_)) {
                    holders.note_changes(state, &mut totals.contested);
                }
            }
            // A turn's score is taken as soon as the next has begun.
            while totals.scores.len() + 1 < state.turn() as usize {
                totals.scores.push(scores(state));
                // The next turn's events may have changed them already.
                totals.tallies.push(last_tallies.clone());
            }
            last_tallies = tallies(state);
        });

        totals.scores.resize(board.turns as usize, scores(&end));
        totals.tallies.resize(board.turns as usize, last_tallies);
        totals.games_with_rule = rule_use.times.iter().map(|&it| u32::from(it > 0)).collect();
        totals.rule_uses = rule_use.times;
        for unit in board.units() {
            totals.steps_lost.push(steps_lost(start, &end, unit).into());
            totals.entries.push(BTreeMap::new());
        }
        for (unit, turn) in entries.turns {
            totals.entries[unit.index()].insert(turn, 1);
        }
        let game = PlayedGame::of(start, &end, inputs, &totals.scores);
        totals.games.insert(number, game);
        totals
    }

    fn note(&mut self, entry: &LogEntry) {
        match entry {
            LogEntry::Moved { units, path } => {
                for place in path.iter().skip(1) {
                    if let Place::Hex(hex) = place {
                        *self.movement.entry(*hex).or_default() += units.len() as u64;
                    }
                }
            }
            LogEntry::Fought(odds, _) => {
                for &hex in &odds.targets {
                    *self.combat.entry(hex).or_default() += 1;
                }
                self.fighters.extend(odds.strikers());
                self.fighters
                    .extend(odds.defenders.iter().chain(&odds.defending_supporters));
                self.columns
                    .entry(odds.table.id.clone())
                    .or_default()
                    .extend(odds.column());
            }
            _ => {}
        }
    }

    /// Adds other games of the same batch.
    pub fn absorb(&mut self, other: Self) {
        if self.games.is_empty() {
            *self = other;
            return;
        }
        self.games.extend(other.games);
        for (ours, theirs) in self.scores.iter_mut().zip(other.scores) {
            add_each(ours, theirs);
        }
        for (ours, theirs) in self.tallies.iter_mut().zip(other.tallies) {
            add_each(ours, theirs);
        }
        add_each(&mut self.rule_uses, other.rule_uses);
        add_each(&mut self.games_with_rule, other.games_with_rule);
        add_each(&mut self.steps_lost, other.steps_lost);
        for (ours, theirs) in self.entries.iter_mut().zip(other.entries) {
            for (turn, games) in theirs {
                *ours.entry(turn).or_default() += games;
            }
        }
        self.fighters.extend(other.fighters);
        self.contested.extend(other.contested);
        for (table, columns) in other.columns {
            self.columns.entry(table).or_default().extend(columns);
        }
        for (hex, times) in other.movement {
            *self.movement.entry(hex).or_default() += times;
        }
        for (hex, times) in other.combat {
            *self.combat.entry(hex).or_default() += times;
        }
    }

    /// How many games had this verdict. `None` counts those that were given up.
    pub fn count(&self, verdict: Option<Verdict>) -> usize {
        self.games
            .values()
            .filter(|game| game.verdict == verdict)
            .count()
    }

    /// How many games an outcome decided. `None` counts those that the score did.
    pub fn count_ended_by(&self, outcome: Option<OutcomeIx>) -> usize {
        let finished = self.games.values().filter(|game| game.verdict.is_some());
        finished.filter(|game| game.outcome == outcome).count()
    }

    /// How many inputs all the games took together.
    pub fn inputs(&self) -> u64 {
        self.games.values().map(|game| game.inputs).sum()
    }

    /// For some units together: the share of them that came onto the map on each turn, over all
    /// games.
    pub fn entry_shares(&self, units: &[UnitIx]) -> BTreeMap<u32, f64> {
        let mut shares = BTreeMap::new();
        let all = (units.len() * self.games.len()).max(1) as f64;
        for unit in units {
            let Some(entries) = self.entries.get(unit.index()) else {
                continue;
            };
            for (&turn, &games) in entries {
                *shares.entry(turn).or_default() += f64::from(games) / all;
            }
        }
        shares
    }

    /// The head of a table with one row for each game.
    pub fn headings(board: &Board) -> Vec<String> {
        let mut headings = vec!["Bot game".into(), "Winner".into()];
        for figure in ["Score", "Steps lost"] {
            for side in board.sides() {
                headings.push(format!("{figure}: {}", board.side_name(side)));
            }
        }
        headings.extend(["Turns".into(), "Inputs".into()]);
        headings
    }

    /// One row for each game, to go under [`Self::headings`]. Games are numbered from 1 here.
    pub fn rows(&self, board: &Board) -> impl Iterator<Item = Vec<String>> {
        self.games.iter().map(|(number, game)| {
            let mut row = vec![(number + 1).to_string()];
            row.extend(game.cells(board));
            row
        })
    }
}

/// One row for each game of each version, as CSV. The versions must have the same sides.
pub fn as_csv(versions: &[(&str, &Board, &Totals)]) -> Result<String, csv::Error> {
    let mut table = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    if let Some((_, board, _)) = versions.first() {
        let mut headings = Totals::headings(board);
        headings.insert(0, "Version".into());
        table.write_record(headings)?;
    }
    for &(name, board, totals) in versions {
        for mut row in totals.rows(board) {
            row.insert(0, name.into());
            table.write_record(row.iter().map(|cell| guarded_unless_figure(cell)))?;
        }
    }
    let bytes = table.into_inner().map_err(|error| error.into_error())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn add_each<T: AddAssign>(sums: &mut [T], amounts: Vec<T>) {
    for (sum, amount) in sums.iter_mut().zip(amounts) {
        *sum += amount;
    }
}
