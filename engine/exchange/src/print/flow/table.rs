//! Tables, whose heading row is repeated on each page.

use super::lines::wrap;
use super::{Flow, HAIRLINE, PLAIN, STRONG, Span, Strip, Style};
use kurbo::{Point, Rect, Size};
use sandtable_scene::render::{Placed, fitting};
use sandtable_scene::{Drawing, ink};
use std::sync::Arc;

const PADDING: Size = Size::new(6.0, 3.5);
const SWATCH: Size = Size::new(34.0, 25.0);

pub(crate) enum Cell {
    Words(Span),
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
        Self::Words(Span::new(text, style))
    }

    pub(crate) fn strong(text: impl Into<String>) -> Self {
        Self::styled(text, STRONG)
    }

    fn width(&self) -> f64 {
        2.0 * PADDING.width
            + match self {
                Self::Words(span) => span.style.width_of(&span.text) + 1.0,
                Self::Swatch(..) => SWATCH.width,
            }
    }
}

impl Flow {
    /// The last column takes the room that is left over.
    pub(crate) fn table<T: AsRef<str>>(&mut self, headings: &[T], rows: Vec<Row>) {
        self.lay_out(headings, rows, false);
    }

    /// Its cells are equally wide and centred, as in a combat table.
    pub(crate) fn grid<T: AsRef<str>>(&mut self, headings: &[T], rows: Vec<Row>) {
        self.lay_out(headings, rows, true);
    }

    fn lay_out<T: AsRef<str>>(&mut self, headings: &[T], rows: Vec<Row>, is_grid: bool) {
        if rows.is_empty() {
            return;
        }
        let headings: Row = headings
            .iter()
            .map(|heading| Cell::strong(heading.as_ref()))
            .collect();
        let widest = |column| {
            rows.iter()
                .chain([&headings])
                .filter_map(|row| row.get(column))
                .map(Cell::width)
                .fold(0.0, f64::max)
        };
        let wanted =
            (0..headings.len()).map(|column| if is_grid { self.width } else { widest(column) });
        let widths = shared(wanted.collect(), self.width);
        let header = Arc::new(Strip {
            keeps_next: true,
            ..strip(headings, &widths, is_grid, true)
        });
        self.strips.push((*header).clone());
        // A short table is not parted.
        let count = rows.len();
        let is_short = rows.len() <= 14;
        for (index, row) in rows.into_iter().enumerate() {
            let keeps_next = is_short && index + 1 < count;
            self.strips.push(Strip {
                header: Some(header.clone()),
                keeps_next,
                ..strip(row, &widths, is_grid, false)
            });
        }
        self.gap(8.0);
    }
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

fn strip(row: Row, widths: &[f64], is_grid: bool, is_header: bool) -> Strip {
    let lines = |(cell, &width): (&Cell, &f64)| match cell {
        Cell::Words(span) => wrap(
            std::slice::from_ref(span),
            width - if is_grid { 2.0 } else { 2.0 * PADDING.width },
        ),
        Cell::Swatch(..) => Vec::new(),
    };
    let texts: Vec<_> = row.iter().zip(widths).map(lines).collect();
    let heights: Vec<f64> = texts
        .iter()
        .map(|lines| lines.iter().map(|line| line.height()).sum())
        .collect();
    let least = if row.iter().any(|cell| matches!(cell, Cell::Swatch(..))) {
        SWATCH.height
    } else {
        11.0
    };
    let height = heights.iter().copied().fold(least, f64::max) + 2.0 * PADDING.height;
    let mut drawing = Drawing::default();
    let mut swatches = Vec::new();
    let mut left = 0.0;
    for (column, (cell, width)) in row.into_iter().zip(widths).enumerate() {
        let frame = Rect::new(left, 0.0, left + width, height);
        if is_header || (is_grid && column == 0) {
            drawing.fill(Drawing::square(frame.inflate(0.1, 0.0)), ink::CARD);
        }
        if is_grid {
            drawing.outline(Drawing::square(frame), HAIRLINE);
        }
        let mut top = (height - heights[column]) / 2.0;
        for line in &texts[column] {
            line.draw(
                &mut drawing,
                Point::new(
                    left + if is_grid {
                        (width - line.width) / 2.0
                    } else {
                        PADDING.width
                    },
                    top,
                ),
            );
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
        ..Strip::default()
    }
}
