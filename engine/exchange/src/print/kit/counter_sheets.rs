//! Sheets of counters and markers. A back is its front's place mirrored in the page's upright middle
//! line, which is where it must be both on the other side of the paper and across a fold.

use super::{MARGIN, Page};
use crate::print::cards::counter_at;
use crate::print::flow::{Align, Mark, SMALL, STRONG, write_at};
use crate::print::pieces::{self, Piece};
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

/// Where the fronts of the counters lie on a page.
struct CounterGrid {
    page: Size,
    backs: Backs,
    side: f64,
    pitch: f64,
    columns: usize,
    left: f64,
}

impl CounterGrid {
    fn new(page: Size, side: f64, backs: Backs) -> Self {
        let pitch = side + 2.0 * BLEED;
        let edge = MARGIN + CUT_MARK + 2.0;
        let room = if backs == Backs::Fold {
            (page.width - FOLD_GAP) / 2.0 - edge
        } else {
            page.width - 2.0 * edge
        };
        let columns = (room / pitch).max(1.0) as usize;
        let right = match backs {
            Backs::Fold => (page.width - FOLD_GAP) / 2.0,
            Backs::Duplex => (page.width + columns as f64 * pitch) / 2.0,
        };
        Self {
            page,
            backs,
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

    fn fronts(&self, rows: &[Vec<Piece>]) -> Vec<Placed> {
        let front =
            |(centre, piece): (Point, &Piece)| counter_at(&piece.front, centre, self.side, BLEED);
        self.places(rows).map(front).collect()
    }

    fn backs(&self, rows: &[Vec<Piece>]) -> Vec<Placed> {
        let back = |(centre, piece): (Point, &Piece)| {
            let mirrored = Point::new(self.page.width - centre.x, centre.y);
            counter_at(&piece.back, mirrored, self.side, BLEED)
        };
        self.places(rows).map(back).collect()
    }

    /// Each piece, with the centre of its front.
    fn places<'a>(&self, rows: &'a [Vec<Piece>]) -> impl Iterator<Item = (Point, &'a Piece)> {
        rows.iter().enumerate().flat_map(move |(row, pieces)| {
            let pieces = pieces.iter().enumerate();
            pieces.map(move |(column, piece)| (self.centre(column, row), piece))
        })
    }

    /// Ticks in each counter's bleed, for when the marks at the ends of a cut have been cut off.
    fn draw_ticks(&self, drawing: &mut Drawing, rows: &[Vec<Piece>]) {
        for (centre, piece) in self.places(rows) {
            let pen = Pen::new(piece.front.lettering().faded(0.55), 0.3);
            for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                let corner = centre + (x * self.side / 2.0, y * self.side / 2.0);
                for out in [Vec2::new(x, 0.0), Vec2::new(0.0, y)] {
                    drawing.line([corner + out * 1.2, corner + out * BLEED], pen);
                }
            }
        }
    }

    /// A mark at both ends of each cut.
    fn draw_cut_marks(&self, drawing: &mut Drawing, rows: &[Vec<Piece>]) {
        let pen = Pen::new(ink::INK, 0.35);
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let left = self.left - 2.0;
        let right = self.left + columns as f64 * self.pitch + 2.0;
        let top = TOP - 2.0;
        let bottom = TOP + rows.len() as f64 * self.pitch + 2.0;
        // Beside a fold there is no room for a whole mark.
        let at_right = if self.backs == Backs::Fold {
            4.0
        } else {
            CUT_MARK
        };
        for edge in [-self.side / 2.0, self.side / 2.0] {
            for column in 0..columns {
                let x = self.centre(column, 0).x + edge;
                for ends in [[top, top - CUT_MARK], [bottom, bottom + CUT_MARK]] {
                    drawing.line(ends.map(|y| Point::new(x, y)), pen);
                }
            }
            for row in 0..rows.len() {
                let y = self.centre(0, row).y + edge;
                for ends in [[left, left - CUT_MARK], [right, right + at_right]] {
                    drawing.line(ends.map(|x| Point::new(x, y)), pen);
                }
            }
        }
    }

    fn draw_fold(&self, drawing: &mut Drawing, rows: &[Vec<Piece>]) {
        let top = TOP - 2.0 * CUT_MARK;
        let bottom = TOP + rows.len() as f64 * self.pitch + 2.0 * CUT_MARK;
        let ends = [top, bottom].map(|y| Point::new(self.page.width / 2.0, y));
        drawing.line(ends, Pen::new(ink::INK, 0.5).dashed(5.0));
    }

    /// The page that is folded, or the two that are printed back to back.
    fn sheet(&self, rows: &[Vec<Piece>], name: String, counter: Length) -> Vec<Page> {
        let fronts = self.fronts(rows);
        let backs = self.backs(rows);
        let mut marks = Drawing::default();
        self.draw_ticks(&mut marks, rows);
        self.draw_cut_marks(&mut marks, rows);
        if self.backs == Backs::Fold {
            self.draw_fold(&mut marks, rows);
            let advice = format!(
                "Fold on the dashed line, glue, and cut by the marks into counters of {counter}."
            );
            return vec![self.page(name, &advice, [fronts, backs].concat(), marks)];
        }
        let cutting = format!("Cut by the marks into counters of {counter}.");
        let printing = "Print this on the back of the page before, turned on the long edge.";
        vec![
            self.page(format!("{name}, fronts"), &cutting, fronts, marks),
            self.page(
                format!("{name}, backs"),
                printing,
                backs,
                Drawing::default(),
            ),
        ]
    }

    fn page(&self, caption: String, advice: &str, faces: Vec<Placed>, mut marks: Drawing) -> Page {
        let left = Point::new(MARGIN, MARGIN + 6.0);
        let right = Point::new(self.page.width - MARGIN, left.y);
        write_at(&mut marks, &caption, STRONG, left, Align::Left);
        write_at(&mut marks, advice, SMALL, right, Align::Right);
        Page {
            marks: vec![Mark::of_part(Part::Counters.name())],
            caption,
            size: self.page,
            window: None,
            art: faces.into_iter().chain([marks.into()]).collect(),
        }
    }
}

/// With an earlier edition, they hold only the counters that it lacks.
pub(super) fn pages(subject: &Subject, earlier: Option<&Subject>) -> Vec<Page> {
    let choices = &subject.choices.kit;
    if !choices.parts.contains(&Part::Counters) {
        return Vec::new();
    }
    let counter = subject.choices.counter;
    let grid = CounterGrid::new(choices.paper.size(), counter.points(), choices.backs);
    let all = rows(subject, earlier, grid.columns);
    let mut pages = Vec::new();
    for (rows, number) in all.chunks(grid.rows().max(1)).zip(1..) {
        pages.extend(grid.sheet(rows, format!("Counter sheet {number}"), counter));
    }
    pages
}
