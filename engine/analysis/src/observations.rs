//! What a developer of games would want to be told of a batch: when it is decided, and what of it is idle.

use crate::totals::Totals;
use sandtable_format::document::Path;
use sandtable_format::model::{Goal, Kind, Role, paths};
use sandtable_format::wording::listed;
use sandtable_rules::board::{Board, Place, Presence};

/// Fewer games than this say nothing of what never happens.
const FEWEST_GAMES: usize = 20;
const MOST_NAMED: usize = 5;

/// A sentence, and where the thing that it is about is edited.
pub struct Observation {
    /// What was seen.
    pub sentence: String,
    /// The part of the game to change, if the designer does not like it.
    pub place: Path,
}

/// All that there is to remark on in a batch. A small one shows nothing.
pub fn observations(board: &Board, totals: &Totals) -> Vec<Observation> {
    if totals.games.len() < FEWEST_GAMES {
        return Vec::new();
    }
    let mut all = Vec::from_iter(turn_of_decision(board, totals));
    all.extend(idle_units(board, totals));
    all.extend(quiet_objectives(board, totals));
    all.extend(unused_columns(board, totals));
    all
}

/// “A, B and 4 more”.
fn a_few(mut names: Vec<String>) -> String {
    if names.len() > MOST_NAMED + 1 {
        let more = names.split_off(MOST_NAMED).len();
        names.push(format!("{more} more"));
    }
    listed(&names)
}

fn turn_of_decision(board: &Board, totals: &Totals) -> Option<Observation> {
    let mut turns = Vec::from_iter(totals.games.values().filter_map(|game| game.settled_on));
    turns.sort_unstable();
    let three_in_four = (turns.len() * 3).div_ceil(4);
    let turn = *turns[..three_in_four].last()?;
    let sentence = if turn >= board.turns {
        "More than one game in four is still open in its last turn.".into()
    } else {
        format!(
            "In three games of four, the winner leads for good by the end of turn {turn} of {}.",
            board.turns
        )
    };
    Some(Observation {
        sentence,
        place: paths::scenario(board.scenario_id.as_ref()?).key("turns"),
    })
}

fn idle_units(board: &Board, totals: &Totals) -> Vec<Observation> {
    let game = board.game();
    let mut all = Vec::new();
    for side in board.sides() {
        let mut idle = Vec::new();
        for unit in board.units().filter(|&unit| board[unit].side == Some(side)) {
            let fights = game
                .units
                .get(&board[unit].id)
                .is_some_and(|it| game.role_of(it) == Role::Combat);
            let is_set_up = board.start()[unit].presence == Presence::InPlay;
            let is_due = board
                .arrivals()
                .any(|arrival| board[arrival].units.contains(&unit));
            if fights && (is_set_up || is_due) && !totals.fighters.contains(&unit) {
                idle.push(unit);
            }
        }
        if let Some(&first) = idle.first() {
            let names = a_few(idle.iter().map(|&unit| board.unit_name(unit)).collect());
            all.push(Observation {
                sentence: format!(
                    "{} never fought, of the {} units.",
                    names,
                    board.side_name(side)
                ),
                place: paths::unit(&board[first].id),
            });
        }
    }
    all
}

fn quiet_objectives(board: &Board, totals: &Totals) -> Vec<Observation> {
    let mut all = Vec::new();
    let Some(scenario) = &board.scenario_id else {
        return all;
    };
    for objective in board.objectives.iter().filter(|it| it.goal == Goal::Hexes) {
        let quiet = objective
            .hexes
            .iter()
            .filter(|hex| !totals.contested.contains(hex));
        let labels = Vec::from_iter(quiet.map(|&hex| board.place_name(Place::Hex(hex))));
        let name = board
            .scenario
            .victory
            .get(&objective.id)
            .and_then(|it| it.name.as_deref());
        let name = sandtable_format::model::name_or_id(name, &objective.id);
        let sentence = match labels.len() {
            0 => continue,
            count if count == objective.hexes.len() => format!("“{name}” never changed hands."),
            _ => format!("Of “{name}”, {} never changed hands.", a_few(labels)),
        };
        let place = paths::victory(scenario, &objective.id);
        all.push(Observation { sentence, place });
    }
    all
}

fn unused_columns(board: &Board, totals: &Totals) -> Vec<Observation> {
    let mut all = Vec::new();
    for (id, used) in &totals.columns {
        let Some(table) = board.game().tables.get(id) else {
            continue;
        };
        let unused = table
            .columns
            .iter()
            .enumerate()
            .filter(|(column, _)| !used.contains(column));
        let headings = Vec::from_iter(unused.map(|(_, heading)| heading.to_string()));
        if !headings.is_empty() {
            let name = board.game().name_of(Kind::Table, id);
            let columns = if headings.len() == 1 {
                "column"
            } else {
                "columns"
            };
            all.push(Observation {
                sentence: format!(
                    "Nobody rolled on {columns} {} of “{name}”.",
                    a_few(headings)
                ),
                place: Path::of(["tables", id.as_str(), "columns"]),
            });
        }
    }
    all
}
