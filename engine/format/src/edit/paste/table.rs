//! A pasted combat table: headings across the top, and rolls down the left.

use super::codes::{CodeMeaning, Codes, DoubtfulCode, settled};
use super::rolls::{Rolls, usual_dice};
use super::{Row, cells_pasted, joined, refuse, split, trimmed};
use crate::document::{Path, Value};
use crate::edit::{Edit, Outcome};
use crate::model::{Die, Game, Heading, ResultsTable, TableKind};
use std::collections::BTreeMap;

const MAX_COLUMNS: usize = 100;
const KINDS: [TableKind; 3] = [TableKind::Odds, TableKind::Strength, TableKind::Difference];

/// The table as a spreadsheet takes it.
pub fn table_as_text(table: &ResultsTable) -> String {
    let row = |first: String, cells: &[String]| [&[first], cells].concat();
    let mut rows = vec![row(
        table.die.unwrap_or_default().to_string(),
        &table.columns,
    )];
    for (roll, cells) in table.rows_by_roll() {
        rows.push(row(roll.to_string(), cells));
    }
    joined(rows)
}

/// A combat table that has been read from the clipboard, to be looked over and corrected before it is taken.
#[derive(Clone, Debug)]
pub struct PastedTable {
    pub headings: Vec<String>,
    /// One of [`Self::kinds`].
    pub kind: TableKind,
    /// The kinds of table that the headings can be those of.
    pub kinds: Vec<TableKind>,
    pub die: Die,
    /// The dice to choose among.
    pub dice: Vec<Die>,
    pub doubtful_codes: Vec<DoubtfulCode>,
    /// The codes that the game lacks.
    pub new_codes: Vec<String>,
    /// Whether those of them that have a usual meaning are given it.
    pub defines_usual: bool,
    named_die: Option<Die>,
    rolls: Rolls,
    rows: BTreeMap<i32, Vec<String>>,
}

impl PastedTable {
    /// Reads cells that are to replace the `old` table. `None` if they have no headings, and a cell has the keyboard
    /// for them to go in from.
    pub fn read(
        text: &str,
        game: &Game,
        old: Option<&ResultsTable>,
        has_cell_in_hand: bool,
    ) -> Outcome<Option<Self>> {
        let mut lines = trimmed(&split(text)?);
        // A table copied from a page has only spaces between its cells.
        let is_spaced = !has_cell_in_hand && lines.iter().all(|line| line.cells.len() == 1);
        if is_spaced {
            for line in &mut lines {
                line.cells = split_at_spaces(line.cell(0));
            }
        }
        let has_odds = lines
            .iter()
            .any(|line| line.filled().any(|(_, cell)| cell.contains(':')));
        let top = match find_headings(&mut lines) {
            Ok(top) => top,
            Err(_) if has_cell_in_hand && !has_odds => return Ok(None),
            Err(refusal) => return Err(refusal),
        };
        let head = &lines[top];
        let places: Vec<_> = headings_in(head).map(|(at, _)| at).collect();
        let mut headings: Vec<_> = headings_in(head)
            .map(|(_, cell)| heading_in(cell))
            .collect();
        if headings.len() > MAX_COLUMNS {
            return refuse(format!(
                "That is {} columns, and a table may have {MAX_COLUMNS}.",
                headings.len()
            ));
        }
        if old.is_none_or(|old| old.columns != headings)
            && let Some(lowest) = headings.first().and_then(|first| as_lowest(first))
        {
            headings[0] = lowest;
        }
        let kinds = kinds_of(&headings, old.and_then(|old| old.kind));
        let Some(&kind) = kinds.first() else {
            let line = head.line;
            return refuse(format!(
                "The headings in line {line} must be all odds or all numbers, and rise from left to right."
            ));
        };
        let body = Body {
            head,
            places: &places,
            is_spaced,
        };
        let mut codes = Codes::of(game);
        let (rolls, rows) = body.read(&lines[top + 1..], &mut codes)?;
        let old_die = old.and_then(|old| old.die).unwrap_or_default();
        let named_die = rolls.die_named(head.cell(0));
        let die = named_die.unwrap_or_else(|| rolls.likeliest_die(old_die));
        let dice: indexmap::IndexSet<_> = usual_dice().chain([old_die, die]).collect();
        Ok(Some(Self {
            headings,
            kind,
            kinds,
            die,
            dice: dice.into_iter().collect(),
            doubtful_codes: codes.doubtful,
            new_codes: codes.new,
            defines_usual: true,
            named_die,
            rolls,
            rows,
        }))
    }

    /// The cells for each roll. A row such as “10 or more” is repeated as far as the die goes.
    pub fn rows(&self) -> BTreeMap<i32, Vec<String>> {
        let mut rows = BTreeMap::new();
        for (&roll, cells) in &self.rows {
            let cells = cells.iter().map(|cell| settled(cell, &self.doubtful_codes));
            rows.insert(roll, Vec::from_iter(cells));
        }
        for roll in self.die.totals() {
            if self.rolls.is_open_below && roll < *self.rolls.range.start() {
                rows.insert(roll, rows[self.rolls.range.start()].clone());
            } else if self.rolls.is_open_above && roll > *self.rolls.range.end() {
                rows.insert(roll, rows[self.rolls.range.end()].clone());
            }
        }
        rows
    }

    /// What speaks against the die, where the rolls are not just its totals.
    pub fn doubt_about_die(&self) -> Option<String> {
        let (first, last) = self.rolls.range.clone().into_inner();
        let (lowest, highest) = self.die.totals().into_inner();
        let comparison = format!(
            "The rolls run from {first} to {last}, and {} gives {lowest} to {highest}.",
            self.die
        );
        if !self.rolls.cover(self.die) {
            Some(format!("{comparison} Some of its totals have no row."))
        } else if self.die.totals() == self.rolls.range || self.named_die == Some(self.die) {
            None
        } else if first < lowest || last > highest {
            Some(format!(
                "{comparison} Only a modified roll reaches the other rows. Is that the right die?"
            ))
        } else {
            Some(format!("{comparison} Is that the right die?"))
        }
    }
}

/// How the lines under the headings are read.
struct Body<'a> {
    head: &'a Row,
    /// The indices of the cells that hold results.
    places: &'a [usize],
    is_spaced: bool,
}

impl Body<'_> {
    /// A row must have a cell under each heading, and none elsewhere.
    fn check_cells(&self, row: &Row) -> Outcome {
        let line = row.line;
        for (at, cell) in row.filled() {
            if at > 0 && self.head.cell(at).is_empty() {
                return refuse(format!(
                    "Line {line} has “{cell}” in a column with no heading."
                ));
            }
        }
        if self
            .places
            .last()
            .is_some_and(|&last| row.cells.len() <= last)
        {
            let width = self.places.len();
            return refuse(format!(
                "Line {line} has fewer than {width} results. Put a dash where there is none."
            ));
        }
        Ok(())
    }

    /// The rolls of the whole table, and the results for each.
    fn read(
        &self,
        lines: &[Row],
        codes: &mut Codes,
    ) -> Outcome<(Rolls, BTreeMap<i32, Vec<String>>)> {
        let mut rows = BTreeMap::new();
        let mut all_rolls = Vec::new();
        for row in lines.iter().filter(|row| row.cells != self.head.cells) {
            let line = row.line;
            let Some(rolls) = Rolls::read(row.cell(0)) else {
                // A remark on a line of its own is no part of the table.
                if row.filled().count() == 1
                    || (self.is_spaced && row.cells.len() != self.head.cells.len())
                {
                    continue;
                }
                return refuse(format!(
                    "Line {line} starts with “{}”, which is not a die roll.",
                    row.cell(0)
                ));
            };
            self.check_cells(row)?;
            let results: Vec<_> = self
                .places
                .iter()
                .map(|&at| codes.cell(row.cell(at)))
                .collect();
            for roll in rolls.range.clone() {
                if rows.insert(roll, results.clone()).is_some() {
                    return refuse(format!("Line {line} is a second row for a roll of {roll}."));
                }
            }
            all_rolls.push(rolls);
        }
        all_rolls.sort_by_key(|rolls| *rolls.range.start());
        let (Some(lowest), Some(highest)) = (all_rolls.first(), all_rolls.last()) else {
            return refuse("There are headings, but no rolls under them.");
        };
        let range = *lowest.range.start()..=*highest.range.end();
        Ok((
            Rolls {
                range,
                is_open_below: lowest.is_open_below,
                is_open_above: highest.is_open_above,
            },
            rows,
        ))
    }
}

impl Edit<'_> {
    /// Replaces a table. Returns what was done, in words.
    pub fn paste_table(&mut self, table: &Path, pasted: &PastedTable) -> Outcome<String> {
        let old = self.table(table)?;
        let kind = pasted.kind.word();
        let rows = pasted.rows();
        let summary = format!(
            "Pasted {} columns by {kind} and {} rows for {}.",
            pasted.headings.len(),
            rows.len(),
            pasted.die
        );
        self.set(&table.key("kind"), kind)?;
        if pasted.die != old.die.unwrap_or_default() {
            self.set(&table.key("die"), pasted.die.to_string())?;
        }
        self.set(&table.key("columns"), Value::list(pasted.headings.clone()))?;
        let rows = rows
            .into_iter()
            .map(|(roll, cells)| (roll.to_string(), Value::list(cells)));
        self.set(&table.key("rows"), Value::table(rows))?;
        if pasted.defines_usual {
            for code in &pasted.new_codes {
                self.define_usual_result(code)?;
            }
        }
        for doubt in &pasted.doubtful_codes {
            if doubt.meaning == CodeMeaning::Usual {
                self.define_usual_result(&doubt.code)?;
            }
        }
        Ok(summary)
    }

    /// Cells with no headings go in from the one at a roll and a column. Returns what was done, in words.
    pub fn paste_table_cells(
        &mut self,
        table: &Path,
        text: &str,
        (first_roll, first_column): (i32, usize),
    ) -> Outcome<String> {
        let old = self.table(table)?;
        let block = split(text)?;
        let mut codes = Codes::of(&self.seen.game);
        let mut rolls: Vec<_> = old
            .rows
            .keys()
            .filter_map(|key| Some((key.trim().parse().ok()?, key)))
            .collect();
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
                let cell = codes.cell(cell);
                self.set_cell(table, roll, column, &settled(&cell, &codes.doubtful))?;
            }
        }
        Ok(cells_pasted(&block))
    }
}

/// “7 or more” and “3 to 1” are one cell each.
fn split_at_spaces(line: &str) -> Vec<String> {
    let cells = pattern!(r"(?i)\S+( to \S+)?( (or|and) \S+)?").find_iter(line);
    cells.map(|cell| cell.as_str().into()).collect()
}

/// The index of the row of headings, which is given a corner cell if it has none.
fn find_headings(rows: &mut [Row]) -> Outcome<usize> {
    for top in 0..rows.len().saturating_sub(1) {
        let head = &rows[top];
        let next = &rows[top + 1];
        let headings = || headings_in(head).map(|(_, cell)| cell);
        let is_full = head.cells.len() >= next.cells.len()
            && headings().count() > 1
            && headings().all(is_heading);
        // The corner may name a die by its faces, as in 0-9, and the first roll is then one of them.
        let is_corner = match (Rolls::read(head.cell(0)), Rolls::read(next.cell(0))) {
            (Some(corner), Some(first)) => corner.range.contains(first.range.start()) && top == 0,
            (corner, _) => corner.is_none(),
        };
        if is_full && is_corner {
            return Ok(top);
        }
        if Rolls::read(next.cell(0)).is_none() || next.cells.len() < 2 {
            continue;
        }
        if head.cells.len() + 1 == next.cells.len()
            && head.cells.iter().all(|cell| is_heading(cell))
        {
            rows[top].cells.insert(0, String::new());
            return Ok(top);
        }
        if Rolls::read(head.cell(0)).is_some() {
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
    refuse(
        if rows.iter().any(|row| Rolls::read(row.cell(0)).is_some()) {
            "The row of headings, such as 1:2 and 1:1, is missing above the rolls. Copy it too."
        } else {
            "No column of die rolls was found. Copy the table with its rolls down the left and its headings on top."
        },
    )
}

/// Whether a cell can head a column of some kind of table.
fn is_heading(cell: &str) -> bool {
    let heading = as_lowest(cell).unwrap_or_else(|| heading_in(cell));
    KINDS
        .into_iter()
        .any(|kind| Heading::parse(&heading, kind).is_some())
}

/// The cells of a row that would head columns of results, each with its index.
fn headings_in(row: &Row) -> impl Iterator<Item = (usize, &str)> {
    row.filled().filter(|&(at, cell)| at > 0 && !is_aside(cell))
}

/// Heads a column of remarks, or the rolls once more at the right.
fn is_aside(heading: &str) -> bool {
    let words = ["note", "remark", "comment", "die", "dice", "roll"];
    words
        .iter()
        .any(|word| heading.to_lowercase().starts_with(word))
}

/// A spreadsheet takes odds of 1:2 for a time of day, and gives back 1:02 or 01:02:00 AM.
fn heading_in(cell: &str) -> String {
    let parts: Option<Vec<u32>> = cell
        .trim_end_matches(" AM")
        .split(':')
        .map(|part| part.trim().parse().ok())
        .collect();
    match parts.as_deref() {
        Some([above, below] | [above, below, 0]) => format!("{above}:{below}"),
        _ => cell.into(),
    }
}

/// A first heading such as “≤-5” or “under 1:2”, as the highest value of its column and “or less”.
fn as_lowest(heading: &str) -> Option<String> {
    let text = heading.replace(['−', '–'], "-");
    let open_below = pattern!(
        r"(?i)^(≤|<=|<|less than|under|below) ?([-+]?[0-9]{{1,6}})(?:([-:])([0-9]{{1,6}}))?$"
    );
    let found = open_below.captures(&text)?;
    let above: i32 = found[2].parse().unwrap_or_default();
    let below: Option<i32> = found.get(4).and_then(|below| below.as_str().parse().ok());
    let highest = match below {
        _ if matches!(&found[1], "≤" | "<=") => text[found[1].len()..].trim().to_owned(),
        None => (above - 1).to_string(),
        Some(1) if above > 1 => format!("{}{}1", above - 1, &found[3]),
        Some(below) => format!("{above}{}{}", &found[3], below + 1),
    };
    Some(format!("{highest} or less"))
}

/// The kinds of table whose headings these can be, the likeliest first. That is the old one, if the headings allow.
fn kinds_of(headings: &[String], old: Option<TableKind>) -> Vec<TableKind> {
    let rises = |&kind: &TableKind| {
        let values: Option<Vec<_>> = headings
            .iter()
            .map(|heading| Heading::parse(heading, kind))
            .collect();
        values.is_some_and(|values| {
            values
                .windows(2)
                .all(|pair| !pair[1].is_reached_by(pair[0].above, pair[0].below))
        })
    };
    let is_signed = headings.iter().any(|heading| {
        heading
            .trim_start_matches(['≤', '<', '='])
            .starts_with(['-', '−', '–', '+'])
    });
    let likeliest = if is_signed {
        Some(TableKind::Difference)
    } else {
        old
    };
    let mut kinds: Vec<_> = KINDS.into_iter().filter(rises).collect();
    kinds.sort_by_key(|&kind| Some(kind) != likeliest);
    kinds
}
