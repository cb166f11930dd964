//! What is kept of a batch. All of it is whole numbers, so the order in which games come in makes
//! no difference.

mod played_game;
mod table;

pub use played_game::PlayedGame;
pub use table::as_csv;

use crate::batch::Batch;
use crate::entry_turns::EntryTurns;
use crate::rule_use::RuleUse;
use crate::statistics::Estimate;
use played_game::{scores, steps_lost};
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Goal, TableId};
use sandtable_rules::board::{OutcomeIx, Place, SideIx, UnitIx};
use sandtable_rules::play::{LogEntry, State};
use sandtable_rules::rules::Verdict;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::AddAssign;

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
    /// How often each special rule applied.
    pub rule_uses: Vec<u64>,
    /// In how many games each special rule applied at all.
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

    /// How many games a side won.
    pub(crate) fn wins(&self, side: SideIx) -> usize {
        self.count(Some(Verdict::Won(side)))
    }

    /// How much larger a share of the games one side won than another.
    pub(crate) fn margin(&self, side: SideIx, over: SideIx) -> Estimate {
        let games = self.games.values();
        Estimate::paired_difference(games.map(|game| (game.is_won_by(over), game.is_won_by(side))))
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
}

fn add_each<T: AddAssign>(sums: &mut [T], amounts: Vec<T>) {
    for (sum, amount) in sums.iter_mut().zip(amounts) {
        *sum += amount;
    }
}
