//! `sandtable sweep`: the same bot games on several values of one number.

use super::simulate::BatchArguments;
use super::{Failure, print, progress};
use crate::words::{count, percent, plain_value};
use clap::Args;
use sandtable_analysis::fair_setting::{lean, most_even};
use sandtable_analysis::statistics::Estimate;
use sandtable_analysis::totals::Totals;
use sandtable_check::Playable;
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::{Edition, TriedValue};
use sandtable_rules::board::Board;
use sandtable_rules::play::State;
use sandtable_rules::rules::Verdict;
use serde_json::{Map, Value as Json, json};
use std::path::PathBuf;

/// A value as it was typed, the game with it, and the results of its batch.
type Row<'a> = (&'a str, &'a Board, &'a Totals);

#[derive(Args)]
pub struct Sweep {
    #[command(flatten)]
    batch: BatchArguments,
    /// The value to change, such as scenarios.main.reinforcements.levy.turn
    #[arg(long, value_name = "PATH")]
    path: Path,
    /// What to try there, such as 3,4,5
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    values: String,
}

impl Sweep {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let values = TriedValue::read_list(&self.values).map_err(Failure::Unusable)?;
        let (starts, edition) = self.starts(&values)?;
        let names = Vec::from_iter(values.iter().map(plain_value));
        let folders = Vec::from_iter(names.iter().map(|name| self.records_folder(name)));
        for folder in &folders {
            self.batch.check_outputs(folder.as_deref())?;
        }
        let bar = progress::bar(u64::from(self.batch.games) * starts.len() as u64);
        let mut all_totals = Vec::new();
        for (start, folder) in starts.iter().zip(&folders) {
            all_totals.push(self.batch.play(start, &edition, folder.as_deref(), &bar)?);
        }
        drop(bar);
        let mut rows = Vec::new();
        for ((name, start), totals) in names.iter().zip(&starts).zip(&all_totals) {
            rows.push((name.as_str(), &**start.board(), totals));
        }
        self.batch.write_table(&rows)?;
        if self.batch.game.json {
            print_json(&values, &rows);
        } else {
            self.print(&rows);
        }
        Ok(())
    }

    /// Where the records of one value's games go, if records are asked for.
    fn records_folder(&self, value: &str) -> Option<PathBuf> {
        let is_unsafe = |sign: char| !sign.is_alphanumeric() && !"-.".contains(sign);
        let name = format!("value-{}", value.replace(is_unsafe, "_"));
        Some(self.batch.records.as_ref()?.join(name))
    }

    /// The scenario with each value, and the edition that was asked for.
    fn starts(&self, values: &[Value]) -> Result<(Vec<State>, Edition), Failure> {
        let arguments = &self.batch.game;
        let (_, edition) = arguments.start()?;
        let (stored, _) = arguments.stored()?;
        let file = arguments.game.display();
        let mut starts = Vec::new();
        for value in values {
            let tried = TriedValue::new(stored.source.document(), &edition, &self.path, value)
                .map_err(|why| Failure::in_file(&arguments.game, why))?;
            let playable = Playable::new(&tried.file, &tried.edition).map_err(|errors| {
                let first = errors.first().map_or("", |first| &first.headline);
                Failure::Found(format!(
                    "{file}: with {value} it has errors, so it cannot be played. {first}"
                ))
            })?;
            starts.push(playable.start());
        }
        Ok((starts, edition))
    }

    fn print(&self, rows: &[Row]) {
        let games = count(self.batch.games as usize, "bot game");
        print::line(&format!(
            "{games} for each value of {}, on the same seeds. Bots do not play as people do.",
            self.path
        ));
        for (name, board, totals) in rows {
            let share_of = |side| {
                let share =
                    Estimate::share(totals.count(Some(Verdict::Won(side))), totals.games.len());
                let [value, low, high] = [share.value, share.low, share.high].map(percent);
                format!("{} {value} ({low} to {high})", board.side_name(side))
            };
            print::line(&format!(
                "{name:>6}  {}",
                Vec::from_iter(board.sides().map(share_of)).join(", ")
            ));
        }
        let leans = Vec::from_iter(
            rows.iter()
                .map(|(_, board, totals)| lean(totals, board.sides())),
        );
        if let Some((place, is_even)) = most_even(&leans) {
            print::line(&crate::words::evenness(rows[place].0, is_even));
        }
    }
}

fn print_json(values: &[Value], rows: &[Row]) {
    let mut each = Vec::new();
    for (value, (_, board, totals)) in values.iter().zip(rows) {
        let mut entry = Map::from_iter([("value".to_owned(), json!(value))]);
        if let Json::Object(figures) = super::simulate::as_json(board, totals) {
            entry.extend(figures);
        }
        each.push(entry);
    }
    print::line(&format!("{:#}", json!({ "values": each })));
}
