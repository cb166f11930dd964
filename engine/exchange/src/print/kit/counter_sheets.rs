//! Sheets of counters and markers. A back is its front's place mirrored in the page's upright middle
//! line, which is where it must be both on the other side of the paper and across a fold.

use super::{MARGIN, Page};
use crate::print::cards::counter_at;
use crate::print::flow::{Mark, SMALL, STRONG, write_at};
use crate::print::pieces;
use crate::print::pieces::Piece;
use crate::print::subject::Subject;
use crate::print::{Backs, Length, Part};
use indexmap::IndexMap;
use kurbo::{Point, Size, Vec2};
use sandtable_format::model::{SideId, UnitId};
use sandtable_scene::render::Placed;
use sandtable_scene::{Drawing, Pen, ink};

/// How far a counter's colour runs past its cut. Printers put a back up to this far out.
const BLEED: f64 = Length::millimetres(1.25).points();
const CUT_MARK: f64 = 9.0;
/// Above the counters, for the caption and the marks.
const TOP: f64 = MARGIN + 34.0;
const FOLD_GAP: f64 = 16.0;

/// The pieces of each side, and then the markers. Each has as many copies as any scenario needs.
fn groups(subject: &Subject) -> IndexMap<Option<SideId>, Vec<(Piece, usize)>> {
    let mut units = IndexMap::<_, IndexMap<&UnitId, Vec<Piece>>>::new();
    let mut markers = Vec::<(Piece, usize)>::new();
    for own in subject.each_scenario() {
        let game = own.game();
        for id in pieces::units_in_order(game) {
            let known = units
                .entry(game.side_of_unit(id).cloned())
                .or_default()
                .entry(id)
                .or_default();
            let mut new = pieces::of_unit(game, id);
            new.retain(|piece| !known.contains(piece));
            known.extend(new);
        }
        let single = [pieces::track_markers(own), pieces::chits(own)].concat();
        for (piece, copies) in single
            .into_iter()
            .map(|it| (it, 1))
            .chain(pieces::markers(own))
        {
            match markers.iter_mut().find(|(known, _)| *known == piece) {
                Some((_, most)) => *most = copies.max(*most),
                None => markers.push((piece, copies)),
            }
        }
    }
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for (side, pieces) in units {
        groups.insert(
            side,
            pieces.into_values().flatten().map(|it| (it, 1)).collect(),
        );
    }
    groups.entry(None).or_default().extend(markers);
    groups
}

/// In rows, without those that an earlier edition has. Each side begins a new row, and so do the markers.
fn rows(subject: &Subject, earlier: Option<&Subject>, length: usize) -> Vec<Vec<Piece>> {
    let old = earlier.map(groups).unwrap_or_default();
    let mut rows = Vec::new();
    for (side, group) in groups(subject) {
        let mut pieces = Vec::new();
        for (piece, copies) in group {
            let had = old
                .get(&side)
                .and_then(|all| all.iter().find(|(known, _)| *known == piece));
            let lacking = copies.saturating_sub(had.map_or(0, |&(_, copies)| copies));
            pieces.extend(std::iter::repeat_n(piece, lacking));
        }
        rows.extend(pieces.chunks(length).map(<[_]>::to_vec));
    }
    rows
}

struct Grid {
    page: Size,
    side: f64,
    pitch: f64,
    columns: usize,
    left: f64,
}

impl Grid {
    fn new(page: Size, side: f64, backs: Backs) -> Self {
        let pitch = side + 2.0 * BLEED;
        let edge = MARGIN + CUT_MARK + 2.0;
        let room = if backs == Backs::Fold {
            (page.width - FOLD_GAP) / 2.0 - edge
        } else {
            page.width - 2.0 * edge
        };
        let columns = (room / pitch).max(1.0) as usize;
        let right = (page.width
            + if backs == Backs::Fold {
                -FOLD_GAP
            } else {
                columns as f64 * pitch
            })
            / 2.0;
        Self {
            page,
            side,
            pitch,
            columns,
            left: right - columns as f64 * pitch,
        }
    }

    fn rows(&self) -> usize {
        ((self.page.height - TOP - MARGIN - CUT_MARK - 6.0) / self.pitch) as usize
    }

    fn centre(&self, column: usize, row: usize) -> Point {
        Point::new(
            self.left + (column as f64 + 0.5) * self.pitch,
            TOP + (row as f64 + 0.5) * self.pitch,
        )
    }

    fn faces(&self, rows: &[Vec<Piece>], is_back: bool) -> Vec<Placed> {
        let places = rows.iter().enumerate().flat_map(|(row, pieces)| {
            pieces
                .iter()
                .enumerate()
                .map(move |(column, piece)| (column, row, piece))
        });
        let face = |(column, row, piece): (_, _, &Piece)| match self.centre(column, row) {
            Point { x, y } if is_back => counter_at(
                &piece.back,
                Point::new(self.page.width - x, y),
                self.side,
                BLEED,
            ),
            centre => counter_at(&piece.front, centre, self.side, BLEED),
        };
        places.map(face).collect()
    }

    /// Each cut has a mark at both ends, and ticks in the bleed for when those have been cut off.
    fn cut_marks(&self, drawing: &mut Drawing, rows: &[Vec<Piece>], is_folded: bool) {
        let pen = Pen::new(ink::INK, 0.35);
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let right = self.left + columns as f64 * self.pitch;
        let bottom = TOP + rows.len() as f64 * self.pitch;
        for (row, column) in rows
            .iter()
            .enumerate()
            .flat_map(|(row, pieces)| (0..pieces.len()).map(move |column| (row, column)))
        {
            let tick = Pen::new(rows[row][column].front.lettering().faded(0.55), 0.3);
            for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                let corner = self.centre(column, row) + (x * self.side / 2.0, y * self.side / 2.0);
                for out in [Vec2::new(x, 0.0), Vec2::new(0.0, y)] {
                    drawing.line([corner + out * 1.2, corner + out * BLEED], tick);
                }
            }
        }
        let last = if is_folded { 4.0 } else { CUT_MARK };
        for edge in [-self.side / 2.0, self.side / 2.0] {
            for x in (0..columns).map(|column| self.centre(column, 0).x + edge) {
                drawing.line(
                    [
                        Point::new(x, TOP - 2.0),
                        Point::new(x, TOP - 2.0 - CUT_MARK),
                    ],
                    pen,
                );
                drawing.line(
                    [
                        Point::new(x, bottom + 2.0),
                        Point::new(x, bottom + 2.0 + CUT_MARK),
                    ],
                    pen,
                );
            }
            for y in (0..rows.len()).map(|row| self.centre(0, row).y + edge) {
                drawing.line(
                    [
                        Point::new(self.left - 2.0, y),
                        Point::new(self.left - 2.0 - CUT_MARK, y),
                    ],
                    pen,
                );
                drawing.line(
                    [
                        Point::new(right + 2.0, y),
                        Point::new(right + 2.0 + last, y),
                    ],
                    pen,
                );
            }
        }
    }
}

pub(super) fn pages(subject: &Subject, earlier: Option<&Subject>) -> Vec<Page> {
    let choices = &subject.choices.kit;
    if !choices.parts.contains(&Part::Counters) {
        return Vec::new();
    }
    let counter = subject.choices.counter;
    let grid = Grid::new(choices.paper.size(), counter.points(), choices.backs);
    let all = rows(subject, earlier, grid.columns);
    let mut pages = Vec::new();
    for (rows, number) in all.chunks(grid.rows().max(1)).zip(1..) {
        let mut add = |what: &str, advice: &str, mut marks: Drawing, faces: Vec<Placed>| {
            let caption = format!("Counter sheet {number}{what}");
            write_at(
                &mut marks,
                &caption,
                STRONG,
                Point::new(MARGIN, MARGIN + 6.0),
                0.0,
            );
            write_at(
                &mut marks,
                advice,
                SMALL,
                Point::new(grid.page.width - MARGIN, MARGIN + 6.0),
                1.0,
            );
            let art = faces.into_iter().chain([marks.into()]).collect();
            pages.push(Page {
                marks: vec![Mark::of_part(Part::Counters.name())],
                caption,
                size: grid.page,
                window: None,
                art,
            });
        };
        let mut marks = Drawing::default();
        let [fronts, backs] = [false, true].map(|is_back| grid.faces(rows, is_back));
        grid.cut_marks(&mut marks, rows, choices.backs == Backs::Fold);
        if choices.backs == Backs::Fold {
            let middle = grid.page.width / 2.0;
            let bottom = TOP + rows.len() as f64 * grid.pitch + 2.0 * CUT_MARK;
            marks.line(
                [
                    Point::new(middle, TOP - 2.0 * CUT_MARK),
                    Point::new(middle, bottom),
                ],
                Pen::new(ink::INK, 0.5).dashed(5.0),
            );
            add(
                "",
                &format!(
                    "Fold on the dashed line, glue, and cut by the marks into counters of {counter}."
                ),
                marks,
                [fronts, backs].concat(),
            );
        } else {
            add(
                ", fronts",
                &format!("Cut by the marks into counters of {counter}."),
                marks,
                fronts,
            );
            add(
                ", backs",
                "Print this on the back of the page before, turned on the long edge.",
                Drawing::default(),
                backs,
            );
        }
    }
    pages
}
