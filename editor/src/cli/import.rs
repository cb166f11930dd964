//! `sandtable import`: brings other files into a game.

use super::{Failure, print, read_input};
use crate::words::count;
use clap::{Args, Subcommand};
use sandtable_exchange::disk::{read_game, write_atomically};
use sandtable_exchange::import::sheet::{Leftover, Sheet, read_day};
use sandtable_exchange::import::{NewAddenda, Standing};
use sandtable_format::edit::{History, Target};
use sandtable_format::file::Source;
use sandtable_format::model::{Day, Reading};
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};

#[derive(Subcommand)]
pub enum Import {
    /// Add the entries of an errata sheet that the game does not have yet
    Addenda(AddendaArguments),
    /// Add and update units from a spreadsheet, as CSV, XLSX or ODS
    Units(super::import_units::ImportUnits),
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

/// Writes an edited game over the file that its source was read from.
pub(super) fn save(file: &Path, source: &Source, edited: &History) -> Result<(), Failure> {
    source
        .render(edited.document())
        .and_then(|text| write_atomically(file, &text))
        .map_err(|error| Failure::in_file(file, error))
}

impl AddendaArguments {
    fn run(&self) -> Result<(), Failure> {
        let sheet = self.read_sheet()?;
        let source =
            read_game(&self.into).map_err(|error| Failure::unreadable(&self.into, &error))?;
        let printed = Reading::of(source.document().clone());
        let intake = NewAddenda::new(sheet, &printed.game);
        let mut history = History::new(source.document().clone());
        history
            .edit("Import addenda", None, Target::Printed, &printed, |edit| {
                intake.add_to(edit)
            })
            .map_err(|error| Failure::in_file(&self.into, error))?;
        if !self.dry_run && intake.new_count() > 0 {
            save(&self.into, &source, &history)?;
        }
        if self.json {
            print::json(&self.as_json(&intake));
        } else {
            print::line(&self.in_words(&intake));
        }
        Ok(())
    }

    /// A sheet that has entries, each with its date.
    fn read_sheet(&self) -> Result<Sheet, Failure> {
        let (name, text) = read_input(&self.file)?;
        let sheet = Sheet::read(&text, self.date).map_err(|error| Failure::in_file(name, error))?;
        let cause = if let Some(problem) = &sheet.date_problem {
            &format!("{problem}. Give the date with --date, as in --date 2025-10-04.")
        } else if text.trim().is_empty() {
            "the sheet is empty"
        } else if sheet.entries.is_empty() {
            "no entry was found. One begins like this: 3.2 Stacking (correction): …"
        } else {
            return Ok(sheet);
        };
        Err(Failure::in_file(name, cause))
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
            if standing.is_new() {
                for line in entry.text.lines().filter(|line| !line.is_empty()) {
                    lines.push(format!("{:10}{line}", ""));
                }
            }
            for note in entry.particular_notes() {
                lines.push(format!("{:10}Note: {note}", ""));
            }
        }
        if !sheet.leftovers.is_empty() {
            lines.push("\nNot part of any entry:".into());
        }
        for Leftover { line, role, text } in &sheet.leftovers {
            lines.push(format!("line {line:<4} {:<13}  {text}", role.name()));
        }
        lines.push(String::new());
        for note in sheet.general_notes() {
            lines.push(format!("Note: {note}"));
        }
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
