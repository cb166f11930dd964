//! `sandtable simulate`.

use super::{Failure, GameArguments, print, progress, special_rules};
use crate::words::{count, percent};
use clap::Args;
use indicatif::ProgressBar;
use sandtable_analysis::batch::{Batch, for_each_game};
use sandtable_analysis::bots::Bot;
use sandtable_analysis::observations::observations;
use sandtable_analysis::second_opinion::{self, Agreement, SecondOpinion};
use sandtable_analysis::statistics::Estimate;
use sandtable_analysis::totals::{Totals, as_csv};
use sandtable_exchange::disk::{Guard, Output, with_checksum};
use sandtable_format::layers::Edition;
use sandtable_rules::board::{Board, SideIx};
use sandtable_rules::play::{Record, State};
use sandtable_rules::rules::Verdict;
use serde_json::{Map, Value as Json, json};
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    batch: BatchArguments,
    /// Play up to 100 games of the strong bot too, and say whether it favours the same side
    #[arg(long, conflicts_with = "bots")]
    second_opinion: bool,
}

/// What `simulate` and `sweep` share.
#[derive(Args)]
pub struct BatchArguments {
    #[command(flatten)]
    pub(super) game: GameArguments,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(super) games: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Who plays a side; may be repeated [default: standard]
    #[arg(long = "bot", value_name = "SIDE=standard|strong|random")]
    bots: Vec<String>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Write each game's record into this folder
    #[arg(long, value_name = "DIR")]
    pub(super) records: Option<PathBuf>,
    /// Write a table with one row for each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

/// Plays so many games of a batch, and does something with the number of each as it ends.
pub(super) fn add_up<E: Send>(
    batch: &Batch,
    games: u32,
    threads: Option<u16>,
    after_game: impl Fn(u32) -> Result<(), E> + Sync,
) -> Result<Totals, E> {
    let totals = Mutex::new(Totals::default());
    for_each_game(games, threads.map(usize::from), |number| {
        let game = Totals::of_game(batch, number);
        totals
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .absorb(game);
        after_game(number)
    })?;
    Ok(totals.into_inner().unwrap_or_else(PoisonError::into_inner))
}

impl Simulate {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let batch = &self.batch;
        let (start, edition) = batch.game.start()?;
        let board = &**start.board();
        let folder = batch.records.as_deref();
        batch.check_outputs(folder)?;
        let totals = batch.play(&start, &edition, folder, &progress::bar(batch.games.into()))?;
        batch.write_table(&[(board.game().title(), board, &totals)])?;
        let strong = if self.second_opinion {
            Some(batch.play_strong(&start))
        } else {
            None
        };
        let opinion = strong
            .as_ref()
            .and_then(|it| SecondOpinion::of(board, &totals, it));
        if batch.game.json {
            let mut json = as_json(board, &totals);
            if let Some(strong) = &strong {
                json["second_opinion"] = as_json(board, strong);
                json["second_opinion"]["disagrees"] = opinion
                    .is_some_and(|it| it.agreement == Agreement::Disagree)
                    .into();
            }
            print::json(&json);
            return Ok(());
        }
        batch.print_wins(
            board,
            &batch.bots(board).map_err(Failure::Unusable)?,
            &totals,
        );
        special_rules::print(board, &totals);
        for observation in observations(board, &totals) {
            print::line(&observation.sentence);
        }
        if let Some(strong) = &strong {
            print::line("");
            batch.print_wins(board, &vec![Bot::Strong; board.sides().count()], strong);
        }
        if let Some(opinion) = opinion {
            print::line(&format!(
                "{} {}",
                opinion.headline(),
                opinion.explain(board)
            ));
        }
        Ok(())
    }
}

impl BatchArguments {
    fn play_strong(&self, start: &State) -> Totals {
        let batch = Batch::new(start.clone(), Vec::new(), self.seed).played_by(Bot::Strong);
        let games = self.games.min(second_opinion::GAMES);
        let bar = progress::bar(games.into());
        let Ok(totals) = add_up::<Infallible>(&batch, games, self.threads, |_| {
            bar.inc(1);
            Ok(())
        });
        totals
    }

    /// Plays the batch, and writes its records if there is a folder for them.
    pub(super) fn play(
        &self,
        start: &State,
        edition: &Edition,
        folder: Option<&Path>,
        bar: &ProgressBar,
    ) -> Result<Totals, Failure> {
        let board = start.board();
        let batch = Batch::new(
            start.clone(),
            self.bots(board).map_err(Failure::Unusable)?,
            self.seed,
        );
        let guard = Guard::of_file(&self.game.game);
        if let Some(folder) = folder {
            std::fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
        }
        let header = Record::pinned_header(board, edition);
        add_up(&batch, self.games, self.threads, |number| {
            bar.inc(1);
            let Some(folder) = folder else {
                return Ok(());
            };
            let file = self.record_file(folder, number);
            let head = format!("# Bot game {} of seed {}\n{header}", number + 1, self.seed);
            let record = with_checksum(&(head + &batch.record(number)));
            guard
                .write(&file, Output::BotRecord, &record)
                .map_err(|error| Failure::in_file(&file, error))
        })
    }

    pub(super) fn write_table(&self, batches: &[(&str, &Board, &Totals)]) -> Result<(), Failure> {
        let Some(file) = &self.csv else {
            return Ok(());
        };
        let table = as_csv(batches).map_err(|error| Failure::in_file(file, error))?;
        Guard::of_file(&self.game.game)
            .write(file, Output::Export, &table)
            .map_err(|error| Failure::in_file(file, error))
    }

    fn record_file(&self, folder: &Path, number: u32) -> PathBuf {
        folder.join(format!(
            "game-{:0width$}.txt",
            number + 1,
            width = self.games.to_string().len()
        ))
    }

    /// Refuses before any game is played or any file is written.
    pub(super) fn check_outputs(&self, records: Option<&Path>) -> Result<(), Failure> {
        let guard = Guard::of_file(&self.game.game);
        if let Some(file) = &self.csv {
            guard
                .check(file, Output::Export)
                .map_err(|error| Failure::in_file(file, error))?;
        }
        if let Some(folder) = records.filter(|folder| folder.exists()) {
            for number in 0..self.games {
                let file = self.record_file(folder, number);
                guard
                    .check(&file, Output::BotRecord)
                    .map_err(|error| Failure::in_file(&file, error))?;
            }
        }
        Ok(())
    }

    fn bots(&self, board: &Board) -> Result<Vec<Bot>, String> {
        let mut bots = vec![Bot::Standard; board.sides().count()];
        for choice in &self.bots {
            let (id, bot) = choice.split_once('=').ok_or(format!(
                "write --bot {choice} as SIDE=standard, SIDE=strong or SIDE=random"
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

    fn print_wins(&self, board: &Board, bots: &[Bot], totals: &Totals) {
        let wins = |side| totals.count(Some(Verdict::Won(side)));
        let unfinished = totals.count(None);
        let games = totals.games.len();
        let draws = totals.count(Some(Verdict::Draw)) + unfinished;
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
            let score = mean_score(totals, side);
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
    }
}

fn mean_score(totals: &Totals, side: SideIx) -> f64 {
    let sum: i64 = totals
        .games
        .values()
        .map(|game| game.scores[side.index()])
        .sum();
    sum as f64 / totals.games.len() as f64
}

pub(super) fn as_json(board: &Board, totals: &Totals) -> Json {
    let by_side = |value: &dyn Fn(SideIx) -> Json| {
        Map::from_iter(
            board
                .sides()
                .map(|side| (board[side].id.to_string(), value(side))),
        )
    };
    let unfinished = totals.count(None);
    let mut all = json!({
        "games": totals.games.len(),
        "wins": by_side(&|side| totals.count(Some(Verdict::Won(side))).into()),
        "draws": totals.count(Some(Verdict::Draw)) + unfinished,
        "unfinished": unfinished,
        "inputs": totals.inputs(),
        "mean_score": by_side(&|side| mean_score(totals, side).into()),
    });
    special_rules::add_to_json(&mut all, board, totals);
    all
}
