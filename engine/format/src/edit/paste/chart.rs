//! A pasted terrain effects chart: headings across the top, and names down the left.

use super::chart_column::{is_no_effect, is_value, yes_or_no};
use super::{
    ColumnChoice, ColumnReading, Row, cells_pasted, joined, plain, refuse, split, trimmed,
};
use crate::document::{Path, Value};
use crate::edit::{ChartColumn, ChartPart, Edit, Outcome};
use crate::model::{Game, Reading};

const MAX_ROWS: usize = 200;
const MAX_COLUMNS: usize = 100;

/// The chart as a spreadsheet takes it, each part under its own headings.
pub fn chart_as_text(Reading { game, document, .. }: &Reading) -> String {
    let mut rows = Vec::new();
    for part in ChartPart::ALL {
        let columns = part.columns(game);
        let mut headings = vec![part.title().into()];
        headings.extend(columns.iter().map(ChartColumn::heading));
        rows.push(headings);
        for id in game.ids(part.kind()) {
            let path = part.path().key(id);
            let mut row = vec![game.name_of(part.kind(), id)];
            row.extend(
                columns
                    .iter()
                    .map(|it| cell_as_text(it.value(document, &path))),
            );
            rows.push(row);
        }
    }
    joined(rows)
}

fn cell_as_text(value: Option<&Value>) -> String {
    match value {
        Some(Value::Bool(true)) => "yes".into(),
        None | Some(Value::Bool(false)) => String::new(),
        Some(Value::Text(text)) => text.to_string(),
        Some(value) => value.to_string(),
    }
}

/// A chart that has been read from the clipboard, to be looked over and corrected before it is taken.
#[derive(Clone, Debug)]
pub struct PastedChart {
    pub sections: Vec<ChartSection>,
}

/// A row of headings, and the rows under it.
#[derive(Clone, Debug)]
pub struct ChartSection {
    pub columns: Vec<PastedColumn>,
    pub rows: Vec<PastedRow>,
}

/// A heading other than that of the names.
#[derive(Clone, Debug)]
pub struct PastedColumn {
    pub heading: String,
    pub choice: ColumnChoice,
    /// Its index among the cells of a line.
    place: usize,
    /// Whether some cell says no. Where none does, a blank does.
    has_a_no: bool,
}

/// A terrain, a hexside or a road.
#[derive(Clone, Debug)]
pub struct PastedRow {
    pub part: ChartPart,
    /// Whether the game lacks it.
    pub is_new: bool,
    line: Row,
}

impl PastedChart {
    /// `None` if the text has no row of headings.
    pub fn read(text: &str, game: &Game) -> Outcome<Option<Self>> {
        let lines = trimmed(&split(text)?);
        if lines.len() > MAX_ROWS {
            return refuse(format!(
                "That is {} rows, and one paste may have {MAX_ROWS}.",
                lines.len()
            ));
        }
        if let Some(line) = lines
            .iter()
            .find(|line| line.filled().count() > MAX_COLUMNS)
        {
            return refuse(format!(
                "Line {} has more than {MAX_COLUMNS} columns.",
                line.line
            ));
        }
        let known_headings = lines.iter().position(|line| has_known_headings(game, line));
        let Some(top) = known_headings.or_else(|| lines.windows(2).position(has_unknown_headings))
        else {
            return Ok(None);
        };
        let title = lines[..top]
            .last()
            .and_then(|line| part_named(line.cell(0)));
        let part = title.unwrap_or(ChartPart::Terrain);
        let mut sections = read_sections(&lines[top], &lines[top + 1..], part, game)?;
        sections.retain(|section| !section.rows.is_empty());
        if sections.is_empty() {
            return refuse("There are headings, but no rows under them.");
        }
        for section in &mut sections {
            section.guess_columns(game);
        }
        Ok(Some(Self { sections }))
    }

    /// Why it cannot be taken as its columns are now read.
    pub fn obstacle(&self) -> Option<String> {
        for section in &self.sections {
            for column in &section.columns {
                if matches!(column.choice, ColumnChoice::Unsettled(_)) {
                    return Some(format!("Say what the column “{}” means.", column.heading));
                }
                if let Some(problem) = section.rows.iter().find_map(|row| column.value(row).err()) {
                    return Some(problem);
                }
            }
        }
        if self
            .sections
            .iter()
            .flat_map(|section| &section.columns)
            .all(|column| column.choice.column().is_none())
        {
            return Some("Every column is left out. Choose what each one holds.".into());
        }
        None
    }
}

/// Sorts the lines under the first headings into sections. They are of `part` until one names another.
fn read_sections(
    headings: &Row,
    lines: &[Row],
    part: ChartPart,
    game: &Game,
) -> Outcome<Vec<ChartSection>> {
    let mut part = part_named(headings.cell(0)).unwrap_or(part);
    let mut sections = vec![ChartSection::headed(headings)];
    for line in lines {
        if has_known_headings(game, line) {
            part = part_named(line.cell(0)).unwrap_or(part);
            sections.push(ChartSection::headed(line));
        } else if line.filled().count() == 1 {
            part = part_named(line.cell(0)).unwrap_or(part);
        } else if !is_remark(line) {
            let row = PastedRow::read(line, part, game)?;
            let mut earlier = sections.iter().flat_map(|section| &section.rows);
            if earlier.any(|other| other.is_same_as(&row, game)) {
                return refuse(format!("Line {} is a second {}.", line.line, row.name()));
            }
            if let Some(section) = sections.last_mut() {
                section.add(row)?;
            }
        }
    }
    Ok(sections)
}

impl ChartSection {
    fn headed(line: &Row) -> Self {
        let column = |(place, heading): (usize, &str)| PastedColumn {
            heading: heading.into(),
            choice: ColumnChoice::LeftOut,
            place,
            has_a_no: false,
        };
        Self {
            columns: line
                .filled()
                .filter(|&(place, _)| place > 0)
                .map(column)
                .collect(),
            rows: Vec::new(),
        }
    }

    fn add(&mut self, row: PastedRow) -> Outcome {
        let is_headed =
            |place: usize| place == 0 || self.columns.iter().any(|column| column.place == place);
        if let Some((_, stray)) = row.line.filled().find(|&(place, _)| !is_headed(place)) {
            return refuse(format!(
                "Line {} has “{stray}” in a column with no heading.",
                row.line.line
            ));
        }
        self.rows.push(row);
        Ok(())
    }

    fn guess_columns(&mut self, game: &Game) {
        let mut filled = Vec::new();
        for column in &mut self.columns {
            let cells: Vec<_> = self
                .rows
                .iter()
                .map(|row| row.line.cell(column.place))
                .collect();
            column.has_a_no = cells.iter().any(|cell| yes_or_no(cell) == Some(false));
            column.choice = ColumnChoice::guess(game, &column.heading, &cells);
            // Of two columns that seem the same, the first counts.
            match column.choice.column().cloned() {
                Some(same) if filled.contains(&same) => column.choice = ColumnChoice::LeftOut,
                other => filled.extend(other),
            }
        }
    }

    /// Says what a column is. Another that filled the same column of the chart is left out.
    pub fn choose(&mut self, index: usize, choice: ColumnChoice) {
        for other in &mut self.columns {
            if choice.column().is_some() && other.choice.column() == choice.column() {
                other.choice = ColumnChoice::LeftOut;
            }
        }
        self.columns[index].choice = choice;
    }
}

impl PastedColumn {
    /// A row's cell as it was pasted.
    pub fn text<'a>(&self, row: &'a PastedRow) -> &'a str {
        row.line.cell(self.place)
    }

    /// What the chart gets from a row's cell: `None` for no effect. The error names the cell.
    pub fn value(&self, row: &PastedRow) -> Result<Option<Value>, String> {
        let ColumnChoice::Read(reading) = &self.choice else {
            return Ok(None);
        };
        let text = self.text(row);
        let ticks_clear_sight = reading.column == ChartColumn::BlocksSight && reading.is_reversed;
        if ticks_clear_sight && row.part != ChartPart::Terrain && yes_or_no(text) != Some(false) {
            return Ok(None);
        }
        let is_unticked = ticks_clear_sight && !self.has_a_no && is_no_effect(text);
        cell_value(
            reading,
            row.part,
            if is_unticked { "no" } else { text },
            row.line.line,
        )
    }
}

impl PastedRow {
    fn read(line: &Row, part: ChartPart, game: &Game) -> Outcome<Self> {
        let name = line.cell(0);
        if name.is_empty() || is_value(name) {
            return refuse(format!(
                "Line {} does not start with a name. Names go in the first column.",
                line.line
            ));
        }
        let known = row_named(game, name, part);
        Ok(Self {
            is_new: known.is_none(),
            part: known.map_or(part, |(part, _)| part),
            line: line.clone(),
        })
    }

    /// As it was pasted.
    pub fn name(&self) -> &str {
        self.line.cell(0)
    }

    fn is_same_as(&self, other: &Self, game: &Game) -> bool {
        if self.is_new || other.is_new {
            return plain(self.name()) == plain(other.name());
        }
        row_named(game, self.name(), self.part) == row_named(game, other.name(), other.part)
    }
}

impl Edit<'_> {
    /// Rows are matched by name, and new names are added. Returns what was done, in words.
    pub fn paste_chart(&mut self, chart: &PastedChart) -> Outcome<String> {
        if let Some(obstacle) = chart.obstacle() {
            return refuse(obstacle);
        }
        let target = self.reading().game;
        let mut added = Vec::new();
        let mut left_out = Vec::new();
        for section in &chart.sections {
            for row in &section.rows {
                let known = row_named(&target, row.name(), row.part)
                    .or_else(|| row_named(&self.seen.game, row.name(), row.part));
                let path = match known {
                    Some((_, path)) => path,
                    None => {
                        added.push(row.name());
                        self.add_to_chart(row.part, row.name())?
                    }
                };
                self.paste_chart_row(&path, row, &section.columns)?;
            }
            let unread = section
                .columns
                .iter()
                .filter(|column| column.choice == ColumnChoice::LeftOut);
            left_out.extend(unread.map(|column| &*column.heading));
        }
        let rows: usize = chart
            .sections
            .iter()
            .map(|section| section.rows.len())
            .sum();
        let mut summary = format!("Pasted {rows} of the chart's rows.");
        for (remark, names) in [("New", added), ("Columns left out", left_out)] {
            if !names.is_empty() {
                summary += &format!(" {remark}: {}.", names.join(", "));
            }
        }
        Ok(summary)
    }

    fn paste_chart_row(
        &mut self,
        path: &Path,
        row: &PastedRow,
        columns: &[PastedColumn],
    ) -> Outcome {
        for column in columns {
            // A line that stops short says nothing of the last columns.
            if column.place < row.line.cells.len()
                && let ColumnChoice::Read(reading) = &column.choice
            {
                self.paste_chart_cell(path, row.part, reading, column.value(row))?;
            }
        }
        Ok(())
    }

    /// Cells with no headings go in from the one whose path is `at`. Returns what was done, in words.
    pub fn paste_chart_cells(&mut self, text: &str, at: Option<&Path>) -> Outcome<String> {
        let Some(at) = at else {
            return refuse(
                "No row of headings was found. Copy the chart with its names down the left and headings such as \
                 Cost, Column shift and Defence on top, or click the cost or effect where the cells are to begin.",
            );
        };
        let block = split(text)?;
        let game = &self.seen.game;
        let first = at.prefix(2);
        let part = ChartPart::ALL
            .into_iter()
            .find(|part| at.starts_with(&part.path()))
            .unwrap_or(ChartPart::Terrain);
        let columns = part
            .columns(game)
            .into_iter()
            .skip_while(|column| column.cell(&first) != *at);
        let readings: Vec<_> = columns.map(ColumnReading::from).collect();
        let ids: Vec<_> = game
            .ids(part.kind())
            .into_iter()
            .skip_while(|&id| id != first.last())
            .collect();
        if block.len() > ids.len() || block.iter().any(|row| row.cells.len() > readings.len()) {
            return refuse(
                "Those cells do not fit there. To add rows, copy their names and the headings too.",
            );
        }
        for (row, id) in block.iter().zip(ids) {
            for (reading, cell) in readings.iter().zip(&row.cells) {
                self.paste_chart_cell(
                    &part.path().key(id),
                    part,
                    reading,
                    cell_value(reading, part, cell, row.line),
                )?;
            }
        }
        Ok(cells_pasted(&block))
    }

    fn paste_chart_cell(
        &mut self,
        row: &Path,
        part: ChartPart,
        reading: &ColumnReading,
        value: Result<Option<Value>, String>,
    ) -> Outcome {
        match value {
            Err(problem) => refuse(problem),
            // A row must have a cost, so an empty cell leaves the one that it has.
            Ok(None)
                if reading.shape_in(part).is_none()
                    || matches!(reading.column, ChartColumn::Cost(_)) =>
            {
                Ok(())
            }
            Ok(value) => self.set_chart_cell(row, &reading.column, value),
        }
    }
}

fn cell_value(
    reading: &ColumnReading,
    part: ChartPart,
    cell: &str,
    line: u64,
) -> Result<Option<Value>, String> {
    let heading = reading.column.heading();
    reading.value(part, cell).map_err(|wanted| {
        format!("Line {line} has “{cell}” under {heading}, which takes {wanted}.")
    })
}

/// A stream or a road is found wherever in the paste it is listed.
fn row_named(game: &Game, name: &str, likeliest: ChartPart) -> Option<(ChartPart, Path)> {
    let name = plain(name);
    [likeliest]
        .into_iter()
        .chain(ChartPart::ALL)
        .find_map(|part| {
            let mut ids = game.ids(part.kind()).into_iter();
            let id =
                ids.find(|id| plain(&game.name_of(part.kind(), id)) == name || plain(id) == name)?;
            Some((part, part.path().key(id)))
        })
}

fn part_named(title: &str) -> Option<ChartPart> {
    match &*plain(title) {
        "terrain" | "terrains" => Some(ChartPart::Terrain),
        "hexside" | "hexsides" | "hex sides" => Some(ChartPart::Hexsides),
        "roads" => Some(ChartPart::Roads),
        _ => None,
    }
}

fn has_values(line: &Row) -> bool {
    line.filled()
        .any(|(place, cell)| place > 0 && is_value(cell))
}

/// A line that starts with a terrain is none, though it may say “Defender doubled”.
fn has_known_headings(game: &Game, line: &Row) -> bool {
    let is_known =
        |(place, cell)| place > 0 && ColumnChoice::guess(game, cell, &[]) != ColumnChoice::LeftOut;
    let is_of_terrain = matches!(
        row_named(game, line.cell(0), ChartPart::Terrain),
        Some((ChartPart::Terrain, _))
    );
    !has_values(line) && !is_of_terrain && line.filled().any(is_known)
}

/// Whether a line of words is followed by a name with values, as in a chart in another language.
fn has_unknown_headings(pair: &[Row]) -> bool {
    let [line, next] = pair else { return false };
    let is_named =
        !next.cell(0).is_empty() && !is_value(next.cell(0)) && !is_no_effect(next.cell(0));
    line.filled().count() > 1 && !has_values(line) && is_named && has_values(next)
}

/// A second line of the headings, or a spreadsheet's sums.
fn is_remark(line: &Row) -> bool {
    let name = line.cell(0);
    (name.is_empty() && !has_values(line)) || ["total", "totals", "sum"].contains(&&*plain(name))
}
