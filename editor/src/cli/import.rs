//! `sandtable import`: brings other files into a game.

use super::{Failure, cannot_read, print};
use crate::words::count;
use clap::{Args, Subcommand};
use sandtable_engine::ReadError;
use sandtable_exchange::disk::read_game;
use sandtable_exchange::disk::{read_text, write_atomically};
use sandtable_exchange::import::sheet::{Sheet, read_day};
use sandtable_exchange::import::{NewAddenda, Standing};
use sandtable_format::edit::{History, Target};
use sandtable_format::model::{Day, Reading};
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};

#[derive(Subcommand)]
pub enum Import {
    /// Add the entries of an errata sheet that the game does not have yet
    Addenda(AddendaArguments),
    /// Add and update units from a spreadsheet, as CSV, XLSX or ODS
    Units(super::units::ImportUnits),
    /// Make a game of a hexagonal map from Tiled
    Map(super::import_map::MapArguments),
}

#[derive(Args)]
pub struct AddendaArguments {
    /// The sheet, as plain text or Markdown, or - for standard input
    file: PathBuf,
    /// The game file to add them to
    #[arg(long, value_name = "GAME")]
    into: PathBuf,
    /// The date of the entries, such as 2025-10-04 [default: the sheet's own]
    #[arg(long, value_parser = read_day)]
    date: Option<Day>,
    /// Report what would be added, and leave the game as it is
    #[arg(long)]
    dry_run: bool,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

impl Import {
    pub(super) fn run(&self) -> Result<(), Failure> {
        match self {
            Self::Addenda(arguments) => arguments.run(),
            Self::Units(arguments) => arguments.run(),
            Self::Map(arguments) => arguments.run(),
        }
    }
}

impl AddendaArguments {
    fn run(&self) -> Result<(), Failure> {
        let sheet = self.read_sheet()?;
        let source = read_game(&self.into)
            .map_err(|error| Failure::Unusable(cannot_read(&self.into, &error)))?;
        let printed = Reading::of(source.document().clone());
        let intake = NewAddenda::new(sheet, &printed.game);
        let unusable =
            |cause: String| Failure::Unusable(format!("{}: {cause}", self.into.display()));
        let mut history = History::new(source.document().clone());
        history
            .edit("Import addenda", None, Target::Printed, &printed, |edit| {
                intake.add_to(edit)
            })
            .map_err(|error| unusable(error.to_string()))?;
        if !self.dry_run && intake.new_count() > 0 {
            let saved = source
                .render(history.document())
                .and_then(|text| write_atomically(&self.into, &text));
            saved.map_err(|error| unusable(error.to_string()))?;
        }
        print::line(&if self.json {
            format!("{:#}", self.as_json(&intake))
        } else {
            self.in_words(&intake)
        });
        Ok(())
    }

    /// A sheet that has entries, each with its date.
    fn read_sheet(&self) -> Result<Sheet, Failure> {
        let (name, text) = match self.file.to_str() {
            Some("-") => (Path::new("standard input"), read_text(std::io::stdin())),
            _ => (
                &*self.file,
                std::fs::File::open(&self.file)
                    .map_err(ReadError::from)
                    .and_then(read_text),
            ),
        };
        let unusable = |cause: String| Failure::Unusable(format!("{}: {cause}", name.display()));
        let text = text.map_err(|error| Failure::Unusable(cannot_read(name, &error)))?;
        let sheet = Sheet::read(&text, self.date).map_err(|error| unusable(error.to_string()))?;
        match &sheet.date_problem {
            Some(problem) => Err(unusable(format!(
                "{problem}. Give the date with --date, as in --date 2025-10-04."
            ))),
            None if text.trim().is_empty() => Err(unusable("the sheet is empty".into())),
            None if sheet.entries.is_empty() => Err(unusable(
                "no entry was found. One begins like this: 3.2 Stacking (correction): …".into(),
            )),
            None => Ok(sheet),
        }
    }

    fn as_json(&self, intake: &NewAddenda) -> Json {
        let entries = intake.entries().map(|(entry, standing)| {
            json!({
                "id": standing.id().as_str(),
                "new": standing.is_new(),
                "line": entry.lines.start(),
                "date": entry.date.map(|day| day.to_string()),
                "kind": entry.kind.word(),
                "sections": entry.sections,
                "name": entry.name,
                "text": entry.text,
                "notes": entry.notes,
            })
        });
        let leftovers = intake.sheet.leftovers.iter();
        let leftovers =
            leftovers.map(|it| json!({ "line": it.line, "role": it.role.name(), "text": it.text }));
        json!({
            "added": intake.new_count(),
            "already_there": intake.sheet.entries.len() - intake.new_count(),
            "dry_run": self.dry_run,
            "entries": Json::from_iter(entries),
            "left_over": Json::from_iter(leftovers),
            "notes": intake.sheet.notes,
        })
    }

    fn in_words(&self, intake: &NewAddenda) -> String {
        let mut lines = Vec::new();
        let sheet = &intake.sheet;
        for (entry, standing) in intake.entries() {
            let state = match standing {
                Standing::New(_) => "new",
                Standing::AlreadyThere(_) => "already there",
                Standing::Repeated(_) => "repeated",
            };
            let date = entry.date.map(|day| day.to_string()).unwrap_or_default();
            let line = entry.lines.start();
            let kind = entry.kind.word();
            lines.push(format!(
                "line {line:<4} {state:<13}  {date}  {kind:<13}  {}",
                entry.heading()
            ));
            let text = entry
                .text
                .lines()
                .filter(|line| standing.is_new() && !line.is_empty());
            lines.extend(text.map(|line| format!("{:10}{line}", "")));
            lines.extend(
                entry
                    .particular_notes()
                    .map(|note| format!("{:10}Note: {note}", "")),
            );
        }
        if !sheet.leftovers.is_empty() {
            lines.push("\nNot part of any entry:".into());
        }
        lines.extend(
            sheet
                .leftovers
                .iter()
                .map(|it| format!("line {:<4} {:<13}  {}", it.line, it.role.name(), it.text)),
        );
        lines.push(String::new());
        lines.extend(
            sheet
                .general_notes()
                .iter()
                .map(|note| format!("Note: {note}")),
        );
        lines.push(format!(
            "{}: {} {}, {} already there.",
            self.into.display(),
            count(intake.new_count(), "entry"),
            if self.dry_run {
                "would be added"
            } else {
                "added"
            },
            sheet.entries.len() - intake.new_count()
        ));
        lines.join("\n")
    }
}
