//! `sandtable arrivals`.

use super::{Failure, GameArguments, print};
use crate::words::percent;
use sandtable_analysis::arrivals::{Approach, Force};
use sandtable_format::layers::Edition;
use sandtable_rules::board::{ArrivalIx, Board, Place};
use sandtable_rules::play::State;
use serde_json::{Map, Value as Json};

impl GameArguments {
    /// The scenario at its start, and the edition that it is of.
    pub(super) fn start(&self) -> Result<(State, Edition), Failure> {
        let (game, options) = self.read()?;
        game.start(&options)
            .map_err(|error| self.unplayable(&game, error))
    }

    pub(super) fn arrivals(&self) -> Result<(), Failure> {
        let board = &*self.start()?.0.board().clone();
        let each = board.arrivals().map(|arrival| {
            (
                arrival,
                Force::arriving(board, arrival).approaches(board, 0),
            )
        });
        if self.json {
            let by_turn = |approach: &Approach| {
                let turns = (1..=board.turns).filter(|&turn| approach.chances.on(turn) > 0.0);
                turns
                    .map(|turn| (turn.to_string(), approach.chances.on(turn).into()))
                    .collect::<Map<_, _>>()
            };
            let by_entry = |(arrival, approaches): (ArrivalIx, Vec<Approach>)| {
                let entries = approaches
                    .iter()
                    .map(|approach| (entry_id(board, arrival, approach), by_turn(approach).into()));
                let odds = match Force::arriving(board, arrival).beyond_odds(board) {
                    Some(_) => Json::Null,
                    None => entries.collect::<Map<_, _>>().into(),
                };
                (board[arrival].id.to_string(), odds)
            };
            print::line(&format!(
                "{:#}",
                Json::from(each.map(by_entry).collect::<Map<_, _>>())
            ));
        } else if board.arrivals().next().is_none() {
            print::line("The scenario has no reinforcements.");
        } else {
            for (arrival, approaches) in each {
                print_approaches(board, arrival, &approaches);
            }
        }
        Ok(())
    }
}

/// The entry box or, for units that arrive on the map itself, the first zone or hex that is named for them.
fn entry_id(board: &Board, arrival: ArrivalIx, approach: &Approach) -> String {
    let named = board.scenario.reinforcements[arrival.index()]
        .enter()
        .iter()
        .map(|name| name.as_str());
    let on_the_map = named
        .into_iter()
        .find(|name| board.track_box(name).is_none());
    approach
        .route
        .last()
        .map(|&entry| board[entry].id.as_str())
        .or(on_the_map)
        .unwrap_or_default()
        .into()
}

fn print_approaches(board: &Board, arrival: ArrivalIx, approaches: &[Approach]) {
    let force = Force::arriving(board, arrival);
    let remark = match force.beyond_odds(board) {
        Some(why) => format!(". {why}"),
        None if approaches.is_empty() => ": it has no way onto the map".into(),
        None => String::new(),
    };
    print::line(&format!("{}{remark}", force.name_in_odds(board)));
    for Approach { route, chances } in approaches {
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
