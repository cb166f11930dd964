//! What `sandtable simulate` says of a game's outcomes, special rules and tallies.

use super::print;
use crate::words::{count, percent};
use sandtable_analysis::totals::Totals;
use sandtable_format::wording::listed;
use sandtable_rules::board::{Board, TallyIx};
use serde_json::{Value as Json, json};

fn means_by_turn(totals: &Totals, tally: TallyIx) -> Vec<f64> {
    let games = totals.games.len() as f64;
    totals
        .tallies
        .iter()
        .map(|sums| sums[tally.index()] as f64 / games)
        .collect()
}

/// A key is there only if the game has such things.
pub fn add_to_json(all: &mut Json, board: &Board, totals: &Totals) {
    for outcome in board.outcomes() {
        all["outcomes"][board[outcome].id.as_str()] = totals.count_ended_by(Some(outcome)).into();
    }
    for rule in board.rules() {
        let path = &board[rule].path;
        all["rules"][path.parent().last()][path.last()] = json!({
            "games": totals.games_with_rule[rule.index()],
            "times": totals.rule_uses[rule.index()],
        });
    }
    for tally in board.tallies() {
        all["mean_tallies"][board[tally].id.as_str()] = means_by_turn(totals, tally).into();
    }
}

/// A line for each outcome, rule and tally.
pub fn print(board: &Board, totals: &Totals) {
    let games = totals.games.len() as f64;
    for outcome in board.outcomes() {
        let ended = totals.count_ended_by(Some(outcome));
        let share = percent(ended as f64 / games);
        print::line(&format!(
            "Outcome “{}”: {}, {share}",
            board[outcome].name,
            count(ended, "game")
        ));
    }
    let mut idle = Vec::new();
    for rule in board.rules() {
        let times = totals.rule_uses[rule.index()];
        if times == 0 {
            idle.push(board.rule_name(rule));
            continue;
        }
        let share = percent(f64::from(totals.games_with_rule[rule.index()]) / games);
        let mean = times as f64 / games;
        print::line(&format!(
            "Rule {}: applied in {share} of games, {mean:.1} times a game",
            board.rule_name(rule)
        ));
    }
    if !idle.is_empty() {
        print::line(&format!("Never applied: {}", listed(&idle)));
    }
    for tally in board.tallies() {
        let means: Vec<_> = means_by_turn(totals, tally)
            .iter()
            .map(|mean| format!("{mean:.1}"))
            .collect();
        print::line(&format!(
            "Tally “{}”, mean by turn: {}",
            board[tally].name,
            means.join(" ")
        ));
    }
}
