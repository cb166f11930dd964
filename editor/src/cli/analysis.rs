//! `sandtable arrivals` and `sandtable simulate`.

use super::{Failure, GameArguments, print, special_rules};
use crate::words::{count, percent};
use clap::Args;
use sandtable_analysis::arrivals::{Approach, Force};
use sandtable_analysis::batch::{Batch, for_each_game};
use sandtable_analysis::bots::Bot;
use sandtable_analysis::statistics::Estimate;
use sandtable_analysis::totals::{Totals, as_csv};
use sandtable_exchange::disk::{Guard, Output, with_checksum};
use sandtable_format::layers::Edition;
use sandtable_rules::board::{ArrivalIx, Board, Place};
use sandtable_rules::play::{Record, State};
use sandtable_rules::rules::Verdict;
use serde_json::{Map, Value as Json, json};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    game: GameArguments,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Who plays a side; may be repeated [default: standard]
    #[arg(long = "bot", value_name = "SIDE=random|standard")]
    bots: Vec<String>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Write each game's record into this folder
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// Write a table with one row for each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

fn cannot_write(file: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::Unusable(format!("{}: {error}", file.display()))
}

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

impl Simulate {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let (start, edition) = self.game.start()?;
        let board = &*start.board().clone();
        let bots = self.bots(board).map_err(Failure::Unusable)?;
        let batch = Batch::new(start, bots.clone(), self.seed);
        let totals = Mutex::new(Totals::default());
        let guard = Guard::of_file(&self.game.game);
        self.check_outputs(&guard)?;
        if let Some(folder) = &self.records {
            std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;
        }
        let header = Record::pinned_header(board, &edition);
        for_each_game(self.games, self.threads.map(usize::from), |number| {
            let game = Totals::of_game(&batch, number);
            totals
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .absorb(game);
            let Some(folder) = &self.records else {
                return Ok(());
            };
            let file = self.record_file(folder, number);
            let head = format!("# Bot game {} of seed {}\n{header}", number + 1, self.seed);
            let record = with_checksum(&(head + &batch.record(number)));
            guard
                .write(&file, Output::BotRecord, &record)
                .map_err(|error| cannot_write(&file, error))
        })?;
        let totals = totals.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = &self.csv {
            let table = as_csv(&[(board.game().title(), board, &totals)])
                .map_err(|error| cannot_write(file, error))?;
            guard
                .write(file, Output::Export, &table)
                .map_err(|error| cannot_write(file, error))?;
        }
        self.print(board, &bots, &totals);
        Ok(())
    }

    fn record_file(&self, folder: &Path, number: u32) -> PathBuf {
        folder.join(format!(
            "game-{:0width$}.txt",
            number + 1,
            width = self.games.to_string().len()
        ))
    }

    /// Refuses before any game is played or any file is written.
    fn check_outputs(&self, guard: &Guard) -> Result<(), Failure> {
        if let Some(file) = &self.csv {
            guard
                .check(file, Output::Export)
                .map_err(|error| cannot_write(file, error))?;
        }
        if let Some(folder) = self.records.as_ref().filter(|folder| folder.exists()) {
            for number in 0..self.games {
                let file = self.record_file(folder, number);
                guard
                    .check(&file, Output::BotRecord)
                    .map_err(|error| cannot_write(&file, error))?;
            }
        }
        Ok(())
    }

    fn bots(&self, board: &Board) -> Result<Vec<Bot>, String> {
        let mut bots = vec![Bot::Standard; board.sides().count()];
        for choice in &self.bots {
            let (id, bot) = choice.split_once('=').ok_or(format!(
                "write --bot {choice} as SIDE=random or SIDE=standard"
            ))?;
            let ids = || board.sides().map(|side| board[side].id.as_str());
            let side = ids()
                .position(|other| other == id)
                .or(ids().position(|other| other.eq_ignore_ascii_case(id.trim())));
            let side = side.ok_or_else(|| {
                format!(
                    "the game has no side “{id}”; it has {}",
                    ids().collect::<Vec<_>>().join(", ")
                )
            })?;
            bots[side] = bot.parse()?;
        }
        Ok(bots)
    }

    fn print(&self, board: &Board, bots: &[Bot], totals: &Totals) {
        let wins = |side| totals.count(Some(Verdict::Won(side)));
        let unfinished = totals.count(None);
        let games = totals.games.len();
        let draws = totals.count(Some(Verdict::Draw)) + unfinished;
        let mean_score = |side: usize| {
            totals
                .games
                .values()
                .map(|outcome| outcome.scores[side])
                .sum::<i64>() as f64
                / games as f64
        };
        if self.game.json {
            let by_side = |value: &dyn Fn(_) -> Json| {
                board
                    .sides()
                    .map(|side| (board[side].id.to_string(), value(side)))
                    .collect::<Map<_, _>>()
            };
            let mut all = json!({
                "games": games,
                "wins": by_side(&|side| wins(side).into()),
                "draws": draws,
                "unfinished": unfinished,
                "inputs": totals.inputs(),
                "mean_score": by_side(&|side| mean_score(side.index()).into()),
            });
            special_rules::add_to_json(&mut all, board, totals);
            return print::line(&format!("{all:#}"));
        }
        print::line(&format!(
            "{} with seed {}. Bots do not play as people do.",
            count(games, "bot game"),
            self.seed
        ));
        for side in board.sides() {
            let share = Estimate::share(wins(side), games);
            let [value, low, high] = [share.value, share.low, share.high].map(percent);
            let name = board.side_name(side);
            let bot = bots[side.index()].word();
            let score = mean_score(side.index());
            print::line(&format!(
                "{name} ({bot}): {}, {value} (95% sure: {low} to {high}); mean score {score:.1}",
                count(wins(side), "win")
            ));
        }
        let given_up = if unfinished > 0 {
            format!(", of which {unfinished} were given up unfinished")
        } else {
            String::new()
        };
        print::line(&format!(
            "{}{given_up}; {}",
            count(draws, "draw"),
            count(totals.inputs() as usize, "input")
        ));
        special_rules::print(board, totals);
    }
}
