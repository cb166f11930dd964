//! Gives each side of each battle something that can only help it, and reports where the standard
//! bot then wins less. `cargo bench -p sandtable-analysis --features threads --bench
//! more_is_never_worse -- GAMES FIRST LAST` plays so many games, of the samples and of the generated
//! battles with the seeds from `FIRST` to `LAST`.

mod battles {
    pub mod base_game;
    pub mod battle;
    pub mod generated;
    pub mod samples;
    pub mod series;
}

use battles::battle::Battle;
use battles::generated::generated;
use battles::samples::samples;
use battles::series::{numbers_given, play_series};
use sandtable_analysis::statistics::Estimate;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::paths;
use sandtable_rules::board::{Board, SideIx};
use sandtable_rules::rules::Verdict;

#[derive(Clone, Copy, Debug)]
enum Gift {
    Movement,
    Strength,
    Earlier,
    CommandPoints,
}

const GIFTS: [Gift; 4] = [
    Gift::Movement,
    Gift::Strength,
    Gift::Earlier,
    Gift::CommandPoints,
];

fn main() {
    let numbers = numbers_given();
    let games = numbers.first().copied().unwrap_or(400);
    let seeds = numbers.get(1).copied().unwrap_or(1)..=numbers.get(2).copied().unwrap_or(24);
    let mut battles = samples();
    battles.extend(seeds.map(|seed| generated(seed.into())));
    let mut trials = 0;
    let mut failures = 0;
    for battle in battles {
        let start = battle.start();
        let board = start.board();
        let before = verdicts(&battle, games);
        for side in board.sides() {
            let name = format!("{}, {}", battle.name, board[side].id);
            print!("{name:<40} {:>3.0}%", wins(&before, side));
            for gift in GIFTS {
                let helped = with_gift(&battle, board, side, gift);
                if helped.document == battle.document {
                    continue;
                }
                let after = verdicts(&helped, games);
                let is_worse = gain(&before, &after, side).high < 0.0;
                trials += 1;
                failures += u32::from(is_worse);
                let mark = if is_worse { " WORSE" } else { "" };
                print!("  {gift:?} {:>3.0}%{mark}", wins(&after, side));
            }
            println!();
        }
    }
    println!("{failures} of {trials} trials are worse beyond their 95% interval.");
}

/// How each game ends, with the standard bot on every side.
fn verdicts(battle: &Battle, games: u32) -> Vec<Option<Verdict>> {
    play_series(battle, Vec::new(), games, |batch, number| {
        batch.play(number, |_, _| {}).verdict()
    })
}

/// The share of the games that a side has won, in hundredths.
fn wins(games: &[Option<Verdict>], side: SideIx) -> f64 {
    let won = games.iter().filter(|&&it| it == Some(Verdict::Won(side)));
    100.0 * won.count() as f64 / games.len() as f64
}

fn gain(before: &[Option<Verdict>], after: &[Option<Verdict>], side: SideIx) -> Estimate {
    let is_won = |verdict: &Option<Verdict>| *verdict == Some(Verdict::Won(side));
    Estimate::paired_difference(before.iter().map(is_won).zip(after.iter().map(is_won)))
}

fn with_gift(battle: &Battle, board: &Board, side: SideIx, gift: Gift) -> Battle {
    let mut helped = battle.clone();
    let mut change = |path: Path, change: fn(f64) -> f64| {
        if let Some(value) = helped.document.get(&path) {
            let changed = each_number(value, change);
            helped.document.put(path.keys(), changed);
        }
    };
    let scenario = board.scenario_id.as_ref().unwrap();
    let units = board.units().filter(|&unit| board[unit].side == Some(side));
    match gift {
        Gift::Movement => {
            for unit in units {
                change(paths::unit(&board[unit].id).key("move"), |it| 2.0 * it);
            }
        }
        Gift::Strength => {
            for unit in units {
                for factor in ["combat", "attack", "defense", "fire"] {
                    change(paths::unit(&board[unit].id).key(factor), |it| 2.0 * it);
                }
            }
        }
        Gift::Earlier => {
            for arrival in board.arrivals().map(|arrival| &board[arrival]) {
                // Turn 0 is the free set-up, which is another thing altogether.
                if arrival.turn > 1 && board[arrival.units[0]].side == Some(side) {
                    let turn = paths::reinforcement(scenario, &arrival.id).key("turn");
                    change(turn, |turn| f64::max(turn - 2.0, 1.0));
                }
            }
        }
        Gift::CommandPoints => {
            for key in ["start", "per_turn", "max"] {
                let points = paths::command_points(scenario, &board[side].id).key(key);
                change(points, |it| it + 2.0);
            }
        }
    }
    helped
}

fn each_number(value: &Value, change: fn(f64) -> f64) -> Value {
    match (value.as_list(), value.as_number()) {
        (Some(steps), _) => Value::list(steps.iter().map(|step| each_number(step, change))),
        (_, Some(number)) => Value::number(change(number)),
        _ => value.clone(),
    }
}
