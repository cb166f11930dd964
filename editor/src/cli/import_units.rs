//! `sandtable import units`: adds and updates a game's units from a spreadsheet.

use super::import::save;
use super::{Failure, print};
use crate::words::count;
use clap::Args;
use sandtable_exchange::disk::read_game;
use sandtable_exchange::import::units::{
    Alteration, Attribute, Column, Fault, Mapping, Plan, Table, column_letters, read_tables,
};
use sandtable_format::edit::{History, Target};
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::{Game, Kind};
use serde_json::{Map, Value as Json, json};
use std::path::PathBuf;

#[derive(Args)]
pub struct ImportUnits {
    /// The spreadsheet, as CSV, XLSX or ODS, or - for standard input
    file: PathBuf,
    /// The game file to put them in
    #[arg(long, value_name = "GAME")]
    into: PathBuf,
    /// The sheet of a workbook [default: the first with headings for units]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What a column is, by its heading or letter, as in Stärke=combat or F=none; may be repeated
    #[arg(long = "column", value_name = "HEADING=MEANING")]
    columns: Vec<String>,
    /// Make the formations and unit types that the game lacks
    #[arg(long)]
    add_missing: bool,
    /// The side of the new formations, where no column says
    #[arg(long, value_name = "ID", requires = "add_missing")]
    side: Option<String>,
    /// Report what would be done, and leave the game as it is
    #[arg(long)]
    dry_run: bool,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

impl ImportUnits {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let in_file = |cause: String| Failure::in_file(&self.file, cause);
        let in_game = |cause: String| Failure::in_file(&self.into, cause);
        let tables = match self.file.to_str() {
            Some("-") => read_tables(std::io::stdin()),
            _ => std::fs::File::open(&self.file)
                .map_err(Into::into)
                .and_then(read_tables),
        };
        let tables = tables.map_err(|error| in_file(error.to_string()))?;
        let source =
            read_game(&self.into).map_err(|error| Failure::unreadable(&self.into, &error))?;
        let seen = InForce::resolve(source.document(), &Edition::default(), None).reading;
        if let Some(side) = self.side.as_deref()
            && !seen.game.sides.contains_key(side)
        {
            return Err(in_game(format!(
                "there is no side “{side}”, only {}",
                seen.game.ids(Kind::Side).join(", ")
            )));
        }
        let (table, notes) = self.choose_sheet(&tables).map_err(in_file)?;
        let mapping = self.mapping(table).map_err(in_file)?;

        let mut history = History::new(source.document().clone());
        let plan = history.edit("Import units", None, Target::Printed, &seen, |edit| {
            let plan = Plan::new(table, &mapping, edit);
            if plan.faults.is_empty() {
                plan.carry_out(edit)?;
            }
            Ok(plan)
        });
        let mut plan = plan.map_err(|error| in_game(error.to_string()))?;
        plan.notes.extend(notes);
        if !plan.faults.is_empty() {
            return Err(self.refuse(&plan, &mapping));
        }
        if !self.dry_run && !plan.entries.is_empty() {
            save(&self.into, &source, &history)?;
        }
        if self.json {
            print::json(&self.as_json(&plan));
        } else {
            print::line(&self.in_words(&plan, &seen.game));
        }
        Ok(())
    }

    /// With a note of each other sheet that has units, or is too large to read.
    fn choose_sheet<'a>(&self, tables: &'a [Table]) -> Result<(&'a Table, Vec<String>), String> {
        let Some(wanted) = &self.sheet else {
            let chosen = Mapping::likeliest_sheet(tables);
            return Ok((&tables[chosen], notes_on_other_sheets(tables, chosen)));
        };
        match tables
            .iter()
            .find(|table| sheet_name(table).to_lowercase() == wanted.to_lowercase())
        {
            Some(table) => Ok((table, Vec::new())),
            None if tables[0].name.is_none() => Err("only a workbook has sheets".into()),
            None => Err(format!(
                "there is no sheet “{wanted}”, only {}",
                Vec::from_iter(tables.iter().map(sheet_name)).join(", ")
            )),
        }
    }

    fn mapping(&self, table: &Table) -> Result<Mapping, String> {
        let side = self.side.as_deref().map(Into::into);
        let mut mapping = Mapping {
            adds_missing: self.add_missing,
            side,
            ..Mapping::guess(table)
        };
        for given in &self.columns {
            let (heading, meaning) = given
                .rsplit_once('=')
                .ok_or_else(|| format!("--column takes HEADING=MEANING, not “{given}”"))?;
            let index = find_column(&mapping, heading)?;
            mapping.columns[index] = read_meaning(meaning)?;
        }
        Ok(mapping)
    }

    fn refuse(&self, plan: &Plan, mapping: &Mapping) -> Failure {
        if self.json {
            let faults = plan.faults.iter().map(|fault| {
                json!({
                    "row": fault.row,
                    "column": fault.column.map(column_letters),
                    "heading": fault.column.map(|column| mapping.heading(column)),
                    "message": fault.message,
                })
            });
            print::json(&json!({ "added": 0, "changed": 0, "faults": Json::from_iter(faults) }));
        }
        let mut lines = vec![format!("{}: nothing was imported.", self.file.display())];
        lines.extend(plan.faults.iter().map(|fault| fault.message.clone()));
        if plan.fault_count > plan.faults.len() {
            lines.push(format!(
                "And {} more.",
                plan.fault_count - plan.faults.len()
            ));
        }
        let has_side =
            self.side.is_some() || mapping.columns.contains(&Some(Attribute::Side.into()));
        let lacks_formation = |fault: &Fault| fault.message.contains("formation");
        if plan.names_missing && !self.add_missing {
            lines.push(
                "To make the formations and unit types that the game lacks, add --add-missing."
                    .into(),
            );
        } else if plan.names_missing && !has_side && plan.faults.iter().any(lacks_formation) {
            lines.push(
                "A new formation has its side from a column headed Side, or from --side.".into(),
            );
        }
        let is_of_headings =
            |fault: &Fault| fault.row.is_none() || fault.row == mapping.heading_row();
        if plan.faults.iter().any(is_of_headings) {
            lines
                .push("To say what a column is, add --column, as in --column Einheit=name.".into());
        }
        Failure::Unusable(lines.join("\n"))
    }

    fn as_json(&self, plan: &Plan) -> Json {
        let units = plan.entries.iter().map(|entry| {
            let change = |it: &Alteration| {
                let values = json!({ "before": it.before, "after": it.after });
                (it.attribute.key().to_owned(), values)
            };
            json!({
                "id": entry.id.as_str(),
                "name": entry.name,
                "row": entry.row,
                "new": entry.is_new,
                "changes": Map::from_iter(entry.alterations.iter().map(change)),
            })
        });
        json!({
            "added": plan.added(),
            "changed": plan.changed(),
            "unchanged": plan.unchanged,
            "dry_run": self.dry_run,
            "units": Json::from_iter(units),
            "new_formations": Json::from_iter(plan.made(Kind::Formation)),
            "new_types": Json::from_iter(plan.made(Kind::UnitType)),
            "notes": plan.notes,
            "faults": [],
        })
    }

    fn in_words(&self, plan: &Plan, game: &Game) -> String {
        let mut lines = Vec::new();
        for entry in &plan.entries {
            let state = if entry.is_new { "new" } else { "changed" };
            lines.push(format!(
                "row {:<5} {state:<8} {} ({}): {}",
                entry.row,
                entry.name,
                entry.id,
                plan.tell(entry, game)
            ));
        }
        for kind in [Kind::Formation, Kind::UnitType] {
            lines.extend(
                plan.made(kind)
                    .map(|name| format!("New {}: {name}.", kind.noun())),
            );
        }
        lines.extend(plan.notes.iter().cloned());
        lines.push(format!(
            "{}: {} {}added, {} changed, {} unchanged.",
            self.into.display(),
            count(plan.added(), "unit"),
            if self.dry_run { "would be " } else { "" },
            plan.changed(),
            plan.unchanged
        ));
        lines.join("\n")
    }
}

fn sheet_name(table: &Table) -> &str {
    table.name.as_deref().unwrap_or_default()
}

fn notes_on_other_sheets(tables: &[Table], chosen: usize) -> Vec<String> {
    let sheets_of_units = Mapping::sheets_of_units(tables);
    let mut notes = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        if index == chosen {
            continue;
        }
        let name = sheet_name(table);
        if let Some(excess) = table.excess() {
            notes.push(format!("Left out: the sheet “{name}”, since {excess}."));
        } else if sheets_of_units.contains(&index) {
            notes.push(format!(
                "Left out: the sheet “{name}”. Import it with --sheet."
            ));
        }
    }
    notes
}

/// The place of the column that has a heading or, failing that, those letters.
fn find_column(mapping: &Mapping, heading: &str) -> Result<usize, String> {
    let sought = heading.trim().to_lowercase();
    let all = || 0..mapping.columns.len();
    all()
        .find(|&index| mapping.heading(index).to_lowercase() == sought)
        .or_else(|| all().find(|&index| column_letters(index).to_lowercase() == sought))
        .ok_or_else(|| format!("no column is headed “{heading}”"))
}

/// What a column is said to be. The word “none” leaves it out.
fn read_meaning(meaning: &str) -> Result<Option<Column>, String> {
    let column = Column::named(meaning);
    if column.is_some() || meaning.eq_ignore_ascii_case("none") {
        return Ok(column);
    }
    let known = Vec::from_iter(Column::usual().map(|column| column.heading().to_lowercase()));
    Err(format!(
        "a column cannot be “{meaning}”, only {} or none",
        known.join(", ")
    ))
}
