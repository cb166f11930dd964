//! A pasted terrain effects chart: headings across the top, and names down the left.

use super::{Row, is_blank, joined, refuse, split, trimmed};
use crate::document::{Path, Value};
use crate::edit::{ChartColumn, ChartPart, Edit, Outcome};
use crate::model::{Game, Reading, Shape};

const MAX_ROWS: usize = 200;

/// The chart as a spreadsheet takes it, each part under its own headings.
pub fn chart_as_text(Reading { game, document, .. }: &Reading) -> String {
    let mut rows = Vec::new();
    for part in ChartPart::ALL {
        let columns = part.columns(game);
        rows.push([part.title().into()].into_iter().chain(columns.iter().map(ChartColumn::heading)).collect());
        for id in game.ids(part.kind()) {
            let cells = columns.iter().map(|column| match column.value(document, &part.path().key(id)) {
                Some(Value::Bool(true)) => "yes".into(),
                None | Some(Value::Bool(false)) => String::new(),
                Some(value) => value.as_text().map_or_else(|| value.to_string(), String::from),
            });
            rows.push([game.name_of(part.kind(), id)].into_iter().chain(cells).collect());
        }
    }
    joined(rows)
}

impl Edit<'_> {
    /// Rows are matched by name, and new names are added. Bare cells go in from the one whose path
    /// is `at`. Returns what was done, in words.
    pub fn paste_chart(&mut self, text: &str, at: Option<&Path>) -> Outcome<String> {
        let (game, block) = (&self.seen.game, split(text)?);
        let rows = trimmed(&block);
        if rows.len() > MAX_ROWS {
            return refuse(format!("That is {} rows, and one paste may have {MAX_ROWS}.", rows.len()));
        }
        let Some(top) = rows.iter().position(|row| columns_in(game, row).is_some()) else {
            return match at {
                Some(at) => self.paste_chart_cells(&block, at),
                None => refuse(
                    "No row of headings was found. Copy the chart with its names down the left and headings such \
                     as Cost, Column shift and Defence on top.",
                ),
            };
        };
        let mut part = rows[..top].last().and_then(|row| part_named(row.cell(0))).unwrap_or(ChartPart::Terrain);
        let (mut columns, mut done, mut added, mut ignored) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for row in &rows[top..] {
            let (name, is_alone) = (row.cell(0), row.filled().count() == 1);
            let headings = columns_in(game, row);
            if headings.is_some() || is_alone {
                part = part_named(name).unwrap_or(part);
            }
            if let Some(headings) = headings {
                ignored.extend(row.filled().filter(|&(at, _)| at > 0 && headings[at].is_none()).map(|(_, cell)| cell));
                columns = headings;
                continue;
            }
            let has_values = row.filled().any(|(_, cell)| is_value(cell));
            // A remark, a second line of the headings, or a spreadsheet's sums.
            if is_alone || (name.is_empty() && !has_values) || ["total", "totals", "sum"].contains(&&*plain(name)) {
                continue;
            }
            if name.is_empty() || is_value(name) {
                return refuse(format!("Line {} does not start with a name. Names go in the first column.", row.line));
            }
            if let Some((_, stray)) = row.filled().find(|&(at, _)| at >= columns.len()) {
                return refuse(format!("Line {} has “{stray}” in a column with no heading.", row.line));
            }
            let path = match self.row_named(name, part) {
                Some(path) if done.contains(&path) => return refuse(format!("Line {} is a second {name}.", row.line)),
                Some(path) => path,
                None => {
                    added.push(name);
                    self.add_to_chart(part, name)?
                }
            };
            for (column, cell) in columns.iter().zip(&row.cells) {
                column.iter().try_for_each(|column| self.paste_chart_cell(&path, column, cell, row.line))?;
            }
            done.push(path);
        }
        if done.is_empty() {
            return refuse("There are headings, but no rows under them.");
        }
        let mut summary = format!("Pasted {} of the chart's rows.", done.len());
        for (remark, names) in [("New", added), ("Columns left out", ignored)] {
            if !names.is_empty() {
                summary += &format!(" {remark}: {}.", names.join(", "));
            }
        }
        Ok(summary)
    }

    /// A stream or a road is found wherever in the paste it is listed.
    fn row_named(&self, name: &str, first: ChartPart) -> Option<Path> {
        let (game, name) = (self.reading().game, plain(name));
        [first].into_iter().chain(ChartPart::ALL).find_map(|part| {
            let mut ids = game.ids(part.kind()).into_iter().chain(self.seen.game.ids(part.kind()));
            let id = ids.find(|id| plain(&game.name_of(part.kind(), id)) == name || plain(id) == name)?;
            Some(part.path().key(id))
        })
    }

    fn paste_chart_cells(&mut self, block: &[Row], at: &Path) -> Outcome<String> {
        let (game, first) = (&self.seen.game, at.prefix(2));
        let part = ChartPart::ALL.into_iter().find(|part| at.starts_with(&part.path())).unwrap_or(ChartPart::Terrain);
        let columns: Vec<_> = part.columns(game).into_iter().skip_while(|column| column.cell(&first) != *at).collect();
        let ids: Vec<_> = game.ids(part.kind()).into_iter().skip_while(|&id| id != first.last()).collect();
        if block.len() > ids.len() || block.iter().any(|row| row.cells.len() > columns.len()) {
            return refuse("Those cells do not fit there. To add rows, copy their names and the headings too.");
        }
        for (row, id) in block.iter().zip(ids) {
            for (column, cell) in columns.iter().zip(&row.cells) {
                self.paste_chart_cell(&part.path().key(id), column, cell, row.line)?;
            }
        }
        Ok(format!("Pasted {} cells.", block.iter().map(|row| row.cells.len()).sum::<usize>()))
    }

    fn paste_chart_cell(&mut self, row: &Path, column: &ChartColumn, cell: &str, line: u64) -> Outcome {
        let (heading, shape) = (column.heading(), Shape::at(&column.cell(row)));
        let value = value_in(column, cell).and_then(|value| match (&value, shape) {
            (Some(value), Some(shape)) => shape.admits(value).map(|()| Some(value.clone())),
            (Some(_), None) => Err("nothing in such a row".into()),
            (None, _) => Ok(None),
        });
        match value {
            Err(wanted) => refuse(format!("Line {line} has “{cell}” under {heading}, which takes {wanted}.")),
            // A row must have a cost, so an empty cell leaves the one that it has.
            Ok(None) if shape.is_none() || matches!(column, ChartColumn::Cost(_)) => Ok(()),
            Ok(value) => self.set_chart_cell(row, column, value),
        }
    }
}

/// In small letters, with single spaces in place of signs.
fn plain(text: &str) -> String {
    let text = text.to_lowercase();
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn part_named(title: &str) -> Option<ChartPart> {
    match &*plain(title) {
        "terrain" | "terrains" => Some(ChartPart::Terrain),
        "hexside" | "hexsides" | "hex sides" => Some(ChartPart::Hexsides),
        "roads" => Some(ChartPart::Roads),
        _ => None,
    }
}

/// What each cell of a row of headings stands for; `None` if it is no such row.
fn columns_in(game: &Game, row: &Row) -> Option<Vec<Option<ChartColumn>>> {
    let mut columns: Vec<_> = row.cells.iter().map(|cell| column_named(game, cell)).collect();
    *columns.first_mut()? = None;
    // Of two columns that seem the same, such as the costs of ways of moving that the game lacks, the first counts.
    for at in 1..columns.len() {
        if columns[..at].contains(&columns[at]) {
            columns[at] = None;
        }
    }
    (columns.iter().any(Option::is_some) && !row.filled().any(|(at, cell)| at > 0 && is_value(cell))).then_some(columns)
}

fn column_named(game: &Game, heading: &str) -> Option<ChartColumn> {
    let heading = format!(" {} ", plain(heading));
    let has = |words: &[&str]| words.iter().any(|word| heading.contains(&format!(" {word} ")));
    let classes = game.move_classes().into_iter().filter(|class| has(&[&plain(class.as_str())]));
    let is_cost =
        |word: &str| ["move", "movement", "cost", "costs", "mp", "mps", "points", "to", "enter"].contains(&word);
    Some(match classes.max_by_key(|class| class.as_str().len()) {
        Some(class) => ChartColumn::Cost(Some(class.clone())),
        None if has(&["shift", "shifts"]) => ChartColumn::Shift,
        None if has(&["die", "drm", "roll"]) => ChartColumn::DieModifier,
        None if has(&["defence", "defense", "defender"]) => ChartColumn::DefenseTimes,
        None if has(&["sight", "los"]) => ChartColumn::BlocksSight,
        None if has(&["one way", "oneway"]) => ChartColumn::OneWay,
        None if heading.len() > 2 && heading.split_whitespace().all(is_cost) => ChartColumn::Cost(None),
        None => return None,
    })
}

fn is_value(cell: &str) -> bool {
    number_in(cell).is_some() || is_forbidden(cell)
}

fn is_forbidden(cell: &str) -> bool {
    ["no", "p", "prohibited", "impassable", "not allowed"].contains(&&*plain(cell))
}

/// `2`, `+1`, `−1`, `0,5`, `1/2`, `½` or `1½`. A comma before three digits may mean thousands, and is refused.
fn number_in(cell: &str) -> Option<f64> {
    let text = cell.replace(['−', '–'], "-").replace('½', ".5").replace('¼', ".25").replace(" .", ".");
    let number = |text: &str| text.trim().replace(',', ".").parse::<f64>().ok();
    let number = match (text.split_once('/'), text.split_once(',')) {
        (_, Some((_, decimals))) if decimals.len() == 3 => None,
        (Some((above, below)), _) => Some(number(above)? / number(below)?),
        _ => number(&text),
    };
    number.filter(|number| number.is_finite())
}

/// `None` where the cell has no effect. The error is what it should have held.
fn value_in(column: &ChartColumn, cell: &str) -> Result<Option<Value>, String> {
    let (lower, word) = (cell.to_lowercase(), plain(cell));
    if is_blank(cell) || ["none", "ne", "no effect"].contains(&&*word) {
        return Ok(None);
    }
    let number = |text: &str, usual: f64, wanted: &str| {
        number_in(text).map(|number| (number != usual).then(|| Value::number(number))).ok_or(wanted.to_owned())
    };
    match column {
        ChartColumn::Cost(_) if is_forbidden(cell) => Ok(Some("no".into())),
        ChartColumn::Cost(_) => number(lower.trim_end_matches("mp"), f64::NAN, "a number or “no”"),
        ChartColumn::Shift => {
            let sign = if lower.contains('l') { "-" } else { "" };
            let columns = lower.replace("left", "").replace("right", "").replace(['l', 'r', ' '], "");
            number(&format!("{sign}{columns}"), 0.0, "a number of columns such as −1 or 1L")
        }
        ChartColumn::DieModifier => number(cell, 0.0, "a number such as −1"),
        ChartColumn::DefenseTimes if word == "doubled" => Ok(Some(2.into())),
        ChartColumn::DefenseTimes if word == "tripled" => Ok(Some(3.into())),
        // +1 is an addition, which this column cannot hold.
        ChartColumn::DefenseTimes if lower.starts_with('+') => Err("a multiplier such as 2 or ×2".into()),
        ChartColumn::DefenseTimes => number(lower.trim_matches(['x', '×', '*']), 1.0, "a multiplier such as 2 or ×2"),
        ChartColumn::BlocksSight | ChartColumn::OneWay => match &*lower {
            "yes" | "y" | "true" | "x" | "1" | "✓" | "blocks" | "blocked" => Ok(Some(true.into())),
            "no" | "n" | "false" | "0" | "clear" => Ok(None),
            _ => Err("yes or no".into()),
        },
    }
}
