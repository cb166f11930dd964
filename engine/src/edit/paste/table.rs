//! A pasted combat table: headings across the top, and rolls down the left.

use super::{Row, is_blank, joined, refuse, split, trimmed};
use crate::document::{Path, Value};
use crate::edit::tables::NO_EFFECT;
use crate::edit::{Edit, Outcome};
use crate::model::{Die, Heading, Kind, ResultsTable, TableKind};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const MAX_COLUMNS: usize = 100;
const MAX_ROLL: i32 = 1100;
const KINDS: [(TableKind, &str); 3] =
    [(TableKind::Odds, "odds"), (TableKind::Strength, "strength"), (TableKind::Difference, "difference")];

/// The table as a spreadsheet takes it.
pub fn table_as_text(table: &ResultsTable) -> String {
    let row = |first: String, cells: &[String]| [first].into_iter().chain(cells.iter().cloned()).collect();
    let rows = table.rows_by_roll().into_iter().map(|(roll, cells)| row(roll.to_string(), cells));
    joined([row(table.die.unwrap_or_default().to_string(), &table.columns)].into_iter().chain(rows))
}

impl Edit<'_> {
    /// Cells with headings and rolls replace the table. Bare cells go in from the one `at` a roll
    /// and a column. Returns what was done, in words.
    pub fn paste_table(&mut self, table: &Path, text: &str, at: Option<(i32, usize)>) -> Outcome<String> {
        let (old, block) = (self.table(table)?, split(text)?);
        let mut codes = Codes(self.seen.game.ids(Kind::Result).into_iter().map(String::from).collect());
        let mut rows = trimmed(&block);
        // A table copied from a page has only spaces between its cells.
        let is_spaced = at.is_none() && rows.iter().all(|row| row.cells.len() == 1);
        if is_spaced {
            rows.iter_mut().for_each(|row| row.cells = row.cell(0).split(' ').map(String::from).collect());
        }
        let top = match (find_headings(&mut rows), at) {
            (Ok(top), _) => top,
            (Err(_), Some(at)) if !rows.iter().any(|row| row.filled().any(|(_, cell)| cell.contains(':'))) => {
                return self.paste_cells(table, &old, &block, at, &mut codes);
            }
            (Err(refusal), _) => return Err(refusal),
        };
        let (head, body) = (&rows[top], &rows[top + 1..]);
        let (places, headings): (Vec<_>, Vec<_>) = head
            .filled()
            .filter(|&(at, cell)| at > 0 && !is_aside(cell))
            .map(|(at, cell)| (at, heading_in(cell)))
            .unzip();
        if headings.len() > MAX_COLUMNS {
            return refuse(format!("That is {} columns, and a table may have {MAX_COLUMNS}.", headings.len()));
        }
        let kind = kind_of(&headings, old.kind, head.line)?;
        let mut cells = BTreeMap::new();
        for row in body.iter().filter(|row| row.cells != head.cells) {
            let Some(rolls) = rolls_in(row.cell(0)) else {
                // A remark on a line of its own is no part of the table.
                if row.filled().count() == 1 || (is_spaced && row.cells.len() != head.cells.len()) {
                    continue;
                }
                return refuse(format!("Line {} starts with “{}”, which is not a die roll.", row.line, row.cell(0)));
            };
            if let Some((_, stray)) = row.filled().find(|(at, _)| *at > 0 && head.cell(*at).is_empty()) {
                return refuse(format!("Line {} has “{stray}” in a column with no heading.", row.line));
            }
            if places.last().is_some_and(|&last| row.cells.len() <= last) {
                let (line, width) = (row.line, places.len());
                return refuse(format!("Line {line} has fewer than {width} results. Put a dash where there is none."));
            }
            let results = Value::list(places.iter().map(|&at| codes.cell(row.cell(at))));
            if let Some(roll) = rolls.into_iter().find(|&roll| cells.insert(roll, results.clone()).is_some()) {
                return refuse(format!("Line {} is a second row for a roll of {roll}.", row.line));
            }
        }
        let die = die_of(head.cell(0), &cells, old.die.unwrap_or_default());
        let summary = format!("Pasted {} columns by {kind} and {} rows for {die}.", headings.len(), cells.len());
        self.set(&table.key("kind"), kind)?;
        if die != old.die.unwrap_or_default() {
            self.set(&table.key("die"), die.to_string())?;
        }
        self.set(&table.key("columns"), Value::list(headings))?;
        self.set(&table.key("rows"), Value::table(cells.into_iter().map(|(roll, row)| (roll.to_string(), row))))?;
        Ok(summary)
    }

    fn paste_cells(
        &mut self,
        table: &Path,
        old: &ResultsTable,
        block: &[Row],
        (first_roll, first_column): (i32, usize),
        codes: &mut Codes,
    ) -> Outcome<String> {
        let mut rolls: Vec<_> = old.rows.keys().filter_map(|key| Some((key.trim().parse().ok()?, key))).collect();
        rolls.retain(|&(roll, _): &(i32, _)| roll >= first_roll);
        rolls.sort();
        let width = block.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        if block.len() > rolls.len() || first_column + width > old.columns.len() {
            return refuse(format!(
                "{} rows of {width} cells do not fit there. To replace the table, copy its headings and rolls too.",
                block.len()
            ));
        }
        for (row, (_, roll)) in block.iter().zip(rolls) {
            for (column, cell) in (first_column..).zip(&row.cells) {
                self.set_cell(table, roll, column, &codes.cell(cell))?;
            }
        }
        Ok(format!("Pasted {} cells.", block.iter().map(|row| row.cells.len()).sum::<usize>()))
    }
}

/// The index of the row of headings, which is given a corner cell if it has none.
fn find_headings(rows: &mut [Row]) -> Outcome<usize> {
    let is_heading = |cell: &str| KINDS.iter().any(|(kind, _)| Heading::parse(&heading_in(cell), *kind).is_some());
    for top in 0..rows.len().saturating_sub(1) {
        let (head, next) = (&rows[top], &rows[top + 1]);
        let headings = || head.filled().filter(|&(at, cell)| at > 0 && !is_aside(cell)).map(|(_, cell)| cell);
        let is_full = head.cells.len() >= next.cells.len() && headings().count() > 1 && headings().all(is_heading);
        if is_full && rolls_in(head.cell(0)).is_none() {
            return Ok(top);
        }
        if rolls_in(next.cell(0)).is_none() || next.cells.len() < 2 {
            continue;
        }
        if head.cells.len() + 1 == next.cells.len() && head.cells.iter().all(|cell| is_heading(cell)) {
            rows[top].cells.insert(0, String::new());
            return Ok(top);
        }
        if rolls_in(head.cell(0)).is_some() {
            break;
        }
        match headings().find(|cell| !is_heading(cell)) {
            Some(cell) => {
                return refuse(format!(
                    "“{cell}” in line {} is no heading: those are odds such as 3:1, or numbers. If the spreadsheet \
                     made a date of it, format the cells as text.",
                    head.line
                ));
            }
            None if headings().next().is_some() => return Ok(top),
            None => {}
        }
    }
    refuse(if rows.iter().any(|row| rolls_in(row.cell(0)).is_some()) {
        "The row of headings, such as 1:2 and 1:1, is missing above the rolls. Copy it too."
    } else {
        "No column of die rolls was found. Copy the table with its rolls down the left and its headings on top."
    })
}

/// Heads a column of remarks, or the rolls once more at the right.
fn is_aside(heading: &str) -> bool {
    let words = ["note", "remark", "comment", "die", "dice", "roll"];
    words.iter().any(|word| heading.to_lowercase().starts_with(word))
}

/// A spreadsheet takes odds of 1:2 for a time of day, and gives back 1:02 or 01:02:00 AM.
fn heading_in(cell: &str) -> String {
    let parts: Option<Vec<u32>> =
        cell.trim_end_matches(" AM").split(':').map(|part| part.trim().parse().ok()).collect();
    match parts.as_deref() {
        Some([above, below] | [above, below, 0]) => format!("{above}:{below}"),
        _ => cell.into(),
    }
}

/// `3`, `2-4`, or an end of the table such as `≤0`, `7+` and `1 or less`.
fn rolls_in(cell: &str) -> Option<RangeInclusive<i32>> {
    let text = cell.to_lowercase().replace(['−', '–', '—'], "-");
    let text = text.split(" or ").next()?.trim_matches(|sign: char| " ≤≥=+".contains(sign));
    let number = |text: &str| {
        let number = text.trim().replace(',', ".").parse::<f64>().ok()?;
        (number.fract() == 0.0 && number.abs() <= MAX_ROLL.into()).then_some(number as i32)
    };
    let alone = match (text.strip_prefix('<'), text.strip_prefix('>')) {
        (Some(rest), _) => rest.strip_prefix('=').map_or_else(|| Some(number(rest)? - 1), number),
        (_, Some(rest)) => rest.strip_prefix('=').map_or_else(|| Some(number(rest)? + 1), number),
        _ => number(text),
    };
    let span = || text.rsplit_once('-').and_then(|(low, high)| Some(number(low)?..=number(high)?));
    alone.map(|roll| roll..=roll).or_else(span).filter(|rolls| !rolls.is_empty())
}

/// The file's word for the table's kind, which stays as it was if the headings allow.
fn kind_of(headings: &[String], old: Option<TableKind>, line: u64) -> Outcome<&'static str> {
    let rises = |kind: TableKind| {
        let values: Option<Vec<_>> = headings.iter().map(|heading| Heading::parse(heading, kind)).collect();
        values.is_some_and(|values| values.windows(2).all(|pair| !pair[1].is_reached_by(pair[0].above, pair[0].below)))
    };
    let is_signed =
        headings.iter().any(|heading| heading.trim_start_matches(['≤', '<', '=']).starts_with(['-', '−', '–', '+']));
    let likeliest = if is_signed { Some(TableKind::Difference) } else { old };
    let mut kinds = KINDS.iter().filter(|(kind, _)| Some(*kind) == likeliest).chain(&KINDS);
    match kinds.find(|(kind, _)| rises(*kind)) {
        Some((_, word)) => Ok(word),
        None => {
            refuse(format!("The headings in line {line} must be all odds or all numbers, and rise from left to right."))
        }
    }
}

/// The die that the corner names; or else the old one, unless the rows are plainly those of another.
fn die_of(corner: &str, rows: &BTreeMap<i32, Value>, old: Die) -> Die {
    let named =
        corner.split([' ', '(', ')']).filter(|word| word.contains(['d', 'D'])).find_map(|word| word.parse().ok());
    let fits = |die: &Die| rows.keys().copied().eq(die.totals());
    let usual = ["d6", "2d6", "3d6", "d10", "0-9", "d20"].into_iter().filter_map(|die| die.parse().ok());
    named.or_else(|| [old].into_iter().chain(usual).find(fits)).unwrap_or(old)
}

/// The game's result codes, then the new ones as they were first spelled.
struct Codes(Vec<String>);

impl Codes {
    fn find(&self, word: &str) -> Option<String> {
        let alike = || self.0.iter().find(|code| code.to_lowercase() == word.to_lowercase());
        self.0.iter().find(|code| *code == word).or_else(alike).cloned()
    }

    fn cell(&mut self, text: &str) -> String {
        let mut found = Vec::new();
        for word in text.split(' ').map(|word| word.trim_end_matches(',')).filter(|word| !is_blank(word)) {
            let parts = || word.split(['/', '+', ',']).map(|part| self.find(part)).collect::<Option<Vec<_>>>();
            match self.find(word).map(|code| vec![code]).or_else(parts) {
                Some(codes) => found.extend(codes),
                None => {
                    self.0.push(word.into());
                    found.push(word.into());
                }
            }
        }
        if found.is_empty() { NO_EFFECT.into() } else { found.join(" ") }
    }
}
