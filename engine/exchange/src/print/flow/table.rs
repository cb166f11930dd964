//! Tables, whose heading row is repeated on each page.

use super::lines::wrap;
use super::{Flow, HAIRLINE, PLAIN, STRONG, Span, Strip, Style};
use kurbo::{Point, Rect, Size};
use sandtable_scene::render::{Placed, fitting};
use sandtable_scene::{Drawing, ink};
use std::sync::Arc;

const PADDING: Size = Size::new(4.5, 2.4);
const SWATCH: Size = Size::new(25.0, 19.0);
/// A longer table may be parted between columns.
const MOST_ROWS_KEPT_TOGETHER: usize = 14;

/// How a table is ruled.
#[derive(Clone, Copy, PartialEq)]
enum Borders {
    /// With a line under each row.
    UnderRows,
    /// With a frame round each cell. The words are centred, and the first column is shaded.
    Grid,
}

#[derive(Clone, Copy, PartialEq)]
enum RowKind {
    Headings,
    Body,
}

pub(crate) enum Cell {
    Words(Vec<Span>),
    Centred(Vec<Span>),
    /// A drawing, and the part of it that is shown.
    Swatch(Drawing, Rect),
}

pub(crate) type Row = Vec<Cell>;

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::styled(text, PLAIN)
    }
}

impl Cell {
    pub(crate) fn styled(text: impl Into<String>, style: Style) -> Self {
        Self::Words(vec![Span::new(text, style)])
    }

    pub(crate) fn strong(text: impl Into<String>) -> Self {
        Self::styled(text, STRONG)
    }

    pub(crate) fn centred(self) -> Self {
        match self {
            Self::Words(spans) => Self::Centred(spans),
            other => other,
        }
    }

    fn spans(&self) -> &[Span] {
        match self {
            Self::Words(spans) | Self::Centred(spans) => spans,
            Self::Swatch(..) => &[],
        }
    }

    /// That in which it takes one line.
    fn width(&self) -> f64 {
        let words = self
            .spans()
            .iter()
            .map(|span| span.style.width_of(&span.text));
        let inner = match self {
            Self::Swatch(..) => SWATCH.width,
            _ => words.sum::<f64>() + 1.0,
        };
        inner + 2.0 * PADDING.width
    }

    /// That in which none of its words is cut.
    fn least_width(&self) -> f64 {
        let mut widest: f64 = 0.0;
        for span in self.spans() {
            for word in span.text.split_whitespace() {
                widest = widest.max(span.style.width_of(word));
            }
        }
        widest + 2.0 * PADDING.width
    }
}

impl Flow {
    /// The last column takes the room that is left over.
    pub(crate) fn table<T: AsRef<str>>(&mut self, headings: &[T], rows: Vec<Row>) {
        let headings = headings.iter().map(|it| Cell::strong(it.as_ref()));
        self.table_of_cells(headings.collect(), rows);
    }

    /// One that a column is too narrow for runs across the page.
    pub(crate) fn table_of_cells(&mut self, headings: Row, rows: Vec<Row>) {
        let least = widths_of(&headings, &rows, Cell::least_width);
        let wanted = widths_of(&headings, &rows, Cell::width);
        let is_cramped = least.iter().sum::<f64>() > self.width;
        let write = |flow: &mut Self| {
            let widths = shared(wanted, flow.width);
            flow.lay_out(headings, rows, &widths, Borders::UnderRows);
        };
        if is_cramped {
            self.wide(write)
        } else {
            write(self)
        }
    }

    /// Whether a column is wide enough for a grid.
    pub(crate) fn has_room_for(&self, headings: &Row, rows: &[Row]) -> bool {
        let widths = widths_of(headings, rows, Cell::least_width);
        let widest = widths.iter().copied().fold(0.0, f64::max) - PADDING.width;
        widest * widths.len() as f64 <= self.width
    }

    /// Its cells are equally wide and centred, as in a combat table.
    pub(crate) fn grid(&mut self, headings: Row, rows: Vec<Row>) {
        let widths = vec![self.width / headings.len() as f64; headings.len()];
        self.lay_out(headings, rows, &widths, Borders::Grid);
    }

    fn lay_out(&mut self, headings: Row, rows: Vec<Row>, widths: &[f64], borders: Borders) {
        if rows.is_empty() {
            return;
        }
        let header = Arc::new(Strip {
            keeps_next: true,
            ..strip(headings, widths, borders, RowKind::Headings)
        });
        self.add((*header).clone());
        let count = rows.len();
        let is_short = count <= MOST_ROWS_KEPT_TOGETHER;
        for (index, row) in rows.into_iter().enumerate() {
            self.add(Strip {
                header: Some(header.clone()),
                keeps_next: is_short && index + 1 < count,
                ..strip(row, widths, borders, RowKind::Body)
            });
        }
        self.gap(6.0);
    }
}

/// Each column's, by its widest cell.
fn widths_of(headings: &Row, rows: &[Row], measure: fn(&Cell) -> f64) -> Vec<f64> {
    let mut widths = Vec::from_iter(headings.iter().map(measure));
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = width.max(measure(cell));
        }
    }
    widths
}

/// Narrow columns get what they want, and wide ones share the rest.
fn shared(mut widths: Vec<f64>, mut room: f64) -> Vec<f64> {
    let mut order = Vec::from_iter(0..widths.len());
    order.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
    for (place, &column) in order.iter().enumerate() {
        widths[column] = widths[column].min(room / (order.len() - place) as f64);
        room -= widths[column];
    }
    if let Some(last) = widths.last_mut() {
        *last += room;
    }
    widths
}

fn strip(row: Row, widths: &[f64], borders: Borders, kind: RowKind) -> Strip {
    let is_grid = borders == Borders::Grid;
    let padding = if is_grid { 1.0 } else { PADDING.width };
    let lines = |(cell, &width): (&Cell, &f64)| wrap(cell.spans(), width - 2.0 * padding);
    let texts: Vec<_> = row.iter().zip(widths).map(lines).collect();
    let heights: Vec<f64> = texts
        .iter()
        .map(|lines| lines.iter().map(|line| line.height()).sum())
        .collect();
    let least = if row.iter().any(|cell| matches!(cell, Cell::Swatch(..))) {
        SWATCH.height
    } else {
        10.0
    };
    let height = heights.iter().copied().fold(least, f64::max) + 2.0 * PADDING.height;
    let mut drawing = Drawing::default();
    let mut swatches = Vec::new();
    let mut marks = Vec::new();
    let mut left = 0.0;
    for (column, (cell, width)) in row.into_iter().zip(widths).enumerate() {
        let frame = Rect::new(left, 0.0, left + width, height);
        if kind == RowKind::Headings || (is_grid && column == 0) {
            drawing.fill(Drawing::square(frame.inflate(0.1, 0.0)), ink::CARD);
        }
        if is_grid {
            drawing.outline(Drawing::square(frame), HAIRLINE);
        }
        let mut top = (height - heights[column]) / 2.0;
        for line in &texts[column] {
            let is_centred = is_grid || matches!(cell, Cell::Centred(_));
            let inset = if is_centred {
                (width - line.width) / 2.0
            } else {
                PADDING.width
            };
            let corner = Point::new(left + inset, top);
            line.draw(&mut drawing, corner);
            marks.extend(line.links(corner));
            top += line.height();
        }
        if let Cell::Swatch(swatch, shown) = cell {
            let place = fitting(shown, Rect::from_center_size(frame.center(), SWATCH));
            swatches.push(Placed::from(swatch).clipped(shown).then(place));
        }
        left += width;
    }
    drawing.line(
        [
            Point::new(0.0, height),
            Point::new(widths.iter().sum(), height),
        ],
        HAIRLINE,
    );
    Strip {
        height,
        art: [drawing.into()].into_iter().chain(swatches).collect(),
        marks,
        ..Strip::default()
    }
}
