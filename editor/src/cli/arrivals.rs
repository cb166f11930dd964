//! `sandtable arrivals`.

use super::{Failure, GameArguments, print};
use crate::words::percent;
use sandtable_analysis::arrivals::{Approach, Force};
use sandtable_rules::board::{ArrivalIx, Board, Place};
use serde_json::{Map, Value as Json};

impl GameArguments {
    pub(super) fn arrivals(&self) -> Result<(), Failure> {
        let (start, _) = self.start()?;
        let board = &**start.board();
        if self.json {
            let each = board
                .arrivals()
                .map(|arrival| (board[arrival].id.to_string(), odds_as_json(board, arrival)));
            print::json(&Map::from_iter(each).into());
        } else if board.arrivals().next().is_none() {
            print::line("The scenario has no reinforcements.");
        } else {
            for arrival in board.arrivals() {
                print_approaches(board, arrival);
            }
        }
        Ok(())
    }
}

/// The chance of each turn by each way in, or null if the odds cannot be worked out.
fn odds_as_json(board: &Board, arrival: ArrivalIx) -> Json {
    let force = Force::arriving(board, arrival);
    if force.beyond_odds(board).is_some() {
        return Json::Null;
    }
    let mut by_entry = Map::new();
    for approach in force.approaches(board, 0) {
        let mut by_turn = Map::new();
        for turn in 1..=board.turns {
            let chance = approach.chances.on(turn);
            if chance > 0.0 {
                by_turn.insert(turn.to_string(), chance.into());
            }
        }
        by_entry.insert(entry_id(board, arrival, &approach), by_turn.into());
    }
    by_entry.into()
}

/// The entry box or, for units that arrive on the map itself, the first zone or hex that is named for them.
fn entry_id(board: &Board, arrival: ArrivalIx, approach: &Approach) -> String {
    if let Some(&entry) = approach.route.last() {
        return board[entry].id.to_string();
    }
    let named = board.scenario.reinforcements[arrival.index()].enter();
    let mut names = named.iter().map(|name| name.as_str());
    let on_the_map = names.find(|name| board.track_box(name).is_none());
    on_the_map.unwrap_or_default().into()
}

fn print_approaches(board: &Board, arrival: ArrivalIx) {
    let force = Force::arriving(board, arrival);
    let approaches = force.approaches(board, 0);
    let remark = match force.beyond_odds(board) {
        Some(why) => format!(". {why}"),
        None if approaches.is_empty() => ": it has no way onto the map".into(),
        None => String::new(),
    };
    print::line(&format!("{}{remark}", force.name_in_odds(board)));
    for Approach { route, chances } in &approaches {
        let way = route
            .last()
            .map_or("straight onto the map".into(), |&entry| {
                format!("by {}", board.place_name(Place::Box(entry)))
            });
        print::line(&format!(
            "  {way}: {}; {} by the last turn",
            crate::words::arrival_figures(chances),
            percent(chances.by(board.turns))
        ));
        let turns = (1..=board.turns).filter(|&turn| chances.on(turn) >= 0.0005);
        for turn in turns {
            print::line(&format!(
                "    turn {turn:>2}  {:>5.1}%",
                100.0 * chances.on(turn)
            ));
        }
    }
}
