//! The terrain key and a combat table, as panels.

use super::{Contents, HEAD, Measured, PADDING};
use crate::{
    Drawing, Face, Pen, hexside_look, hexside_swatch, ink, road_look, road_swatch, terrain_look,
    terrain_swatch,
};
use kurbo::{Point, Rect, Size};
use sandtable_format::model::{
    Cost, Game, Kind, MoveCost, Reading, ResultsTable, TableId, codes_in,
};

const ENTRY: Size = Size::new(4.8, 1.2);
const CELL: Size = Size::new(1.3, 0.68);
const LINE_OF_LEGEND: f64 = 0.46;

/// The terrains, hexsides and roads that are on the map, each by its place in its table.
pub(super) struct TerrainKey {
    entries: Vec<(Kind, usize)>,
    columns: usize,
}

impl TerrainKey {
    pub(super) fn measure(reading: &Reading, width: f64) -> Option<Measured> {
        let mut entries = Vec::new();
        for kind in [Kind::Terrain, Kind::Hexside, Kind::Road] {
            entries.extend(
                reading
                    .kinds_on_map(kind)
                    .into_iter()
                    .map(|index| (kind, index)),
            );
        }
        if entries.is_empty() {
            return None;
        }
        let room = width - 2.0 * PADDING;
        let rows = entries
            .len()
            .div_ceil(((room / ENTRY.width + 0.02) as usize).max(1));
        let columns = entries.len().div_ceil(rows);
        let least = columns as f64 * ENTRY.width;
        let size = (
            room.clamp(least, 2.1 * least) + 2.0 * PADDING,
            HEAD + rows as f64 * ENTRY.height + PADDING,
        );
        Some(Measured::new(
            size,
            Contents::TerrainKey(Self { entries, columns }),
        ))
    }

    pub(super) fn draw(&self, drawing: &mut Drawing, game: &Game, inner: Rect) {
        let across = inner.width() / self.columns as f64;
        let rows = self.entries.len().div_ceil(self.columns);
        for (place, &(kind, index)) in self.entries.iter().enumerate() {
            let x = inner.x0 + across * (place / rows) as f64;
            let y = inner.y0 + ENTRY.height * ((place % rows) as f64 + 0.5);
            let (swatch, cost, sign) = match kind {
                Kind::Terrain => (
                    terrain_swatch(terrain_look(game, index)),
                    &game.terrain[index].cost,
                    "",
                ),
                Kind::Hexside => (
                    hexside_swatch(hexside_look(game, index)),
                    &game.hexsides[index].cost,
                    "+",
                ),
                _ => (
                    road_swatch(road_look(game, index)),
                    &game.roads[index].cost,
                    "",
                ),
            };
            drawing.add(swatch, Point::new(x + 0.62, y), 0.6);
            let name = game.name_of(kind, game.ids(kind)[index]);
            let widest = across - 1.55;
            drawing.text_from(
                &name,
                Point::new(x + 1.42, y - 0.2),
                (Face::Serif, 0.5, ink::INK),
                widest,
            );
            let cost = cost.as_ref().map(|cost| cost_in_words(game, cost, sign));
            let small = (Face::Sans, 0.29, ink::SOFT_INK);
            drawing.text_from(
                &cost.unwrap_or_default(),
                Point::new(x + 1.42, y + 0.28),
                small,
                widest,
            );
        }
    }
}

/// “Costs 1”, or “Foot 2 · horse 3”.
fn cost_in_words(game: &Game, cost: &MoveCost, sign: &str) -> String {
    let words = |cost: Cost| match cost {
        Cost::Points(points) => format!("{sign}{points}"),
        Cost::Forbidden(_) => "closed".into(),
    };
    match cost {
        MoveCost::Same(Cost::Forbidden(_)) => "Closed".into(),
        MoveCost::Same(cost) => format!("Costs {}", words(*cost)),
        MoveCost::ByClass(costs) => {
            let each = costs.iter().map(|(class, &cost)| {
                format!("{} {}", game.name_of(Kind::MoveClass, class), words(cost))
            });
            Vec::from_iter(each).join(" · ")
        }
    }
}

/// A table's cells with their headings, and what its codes mean.
pub(super) struct TablePanel {
    rows: Vec<Vec<String>>,
    legend: Vec<(String, String)>,
    legend_columns: usize,
}

impl TablePanel {
    pub(super) fn measure(
        game: &Game,
        id: &TableId,
        width: Option<f64>,
        room: f64,
    ) -> Option<Measured> {
        let table = game.tables.get(id)?;
        let rows = printed_rows(table);
        let legend = legend(game, table);
        let width = width.unwrap_or(room.max(CELL.width * rows[0].len() as f64 + 2.0 * PADDING));
        let legend_columns = (((width - 2.0 * PADDING) / 4.6) as usize).max(1);
        let legend_height = match legend.len().div_ceil(legend_columns) {
            0 => 0.0,
            lines => 0.2 + LINE_OF_LEGEND * lines as f64,
        };
        let height = HEAD + CELL.height * rows.len() as f64 + legend_height + PADDING;
        Some(Measured::new(
            (width, height),
            Contents::Table(Self {
                rows,
                legend,
                legend_columns,
            }),
        ))
    }

    pub(super) fn draw(&self, drawing: &mut Drawing, inner: Rect) {
        let size = Size::new(inner.width() / self.rows[0].len() as f64, CELL.height);
        for (row, cells) in self.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let origin =
                    inner.origin() + (size.width * column as f64, size.height * row as f64);
                let rect = Rect::from_origin_size(origin, size);
                let is_heading = row == 0 || column == 0;
                let (ground, face) = if is_heading {
                    (ink::TOWN, Face::SansBold)
                } else {
                    (ink::PALE, Face::Sans)
                };
                drawing.plate(Drawing::square(rect), ground, Pen::pixels(ink::RULE, 0.75));
                drawing
                    .text(cell, rect.center(), face, 0.36, ink::INK)
                    .widest = size.width - 0.12;
            }
        }
        let top = inner.y0 + size.height * self.rows.len() as f64 + 0.2;
        let across = inner.width() / self.legend_columns as f64;
        let lines = self.legend.len().div_ceil(self.legend_columns);
        for (place, (code, name)) in self.legend.iter().enumerate() {
            let x = inner.x0 + across * (place / lines) as f64;
            let y = top + LINE_OF_LEGEND * ((place % lines) as f64 + 0.5);
            drawing.text_from(code, Point::new(x, y), (Face::SansBold, 0.3, ink::INK), 0.7);
            drawing.text_from(
                name,
                Point::new(x + 0.8, y),
                (Face::Sans, 0.3, ink::INK),
                across - 0.9,
            );
        }
    }
}

/// The row of headings, and then each roll with one cell for each column.
fn printed_rows(table: &ResultsTable) -> Vec<Vec<String>> {
    let mut headings = vec![table.die.unwrap_or_default().to_string()];
    headings.extend(table.columns.iter().cloned());
    let mut rows = vec![headings];
    for (roll, cells) in table.rows_by_roll() {
        let mut row = vec![roll.to_string()];
        for column in 0..table.columns.len() {
            row.push(match cells.get(column).map(|cell| cell.trim()) {
                None | Some("-" | "") => "–".into(),
                Some(cell) => cell.to_owned(),
            });
        }
        rows.push(row);
    }
    rows
}

/// Those of a table's codes that have names, with the names.
fn legend(game: &Game, table: &ResultsTable) -> Vec<(String, String)> {
    let mut legend = Vec::new();
    for (code, result) in game.results.iter() {
        let cells = table.rows.values().flatten();
        let mut codes = cells.flat_map(|cell| codes_in(cell));
        if let Some(name) = &result.name
            && codes.any(|it| it == code.as_str())
        {
            legend.push((code.to_string(), name.clone()));
        }
    }
    legend
}
