//! Where a track's boxes lie on its card, what they lie on, and where there is room for one.
//!
//! A place is a box's `at`: its centre, in hex widths from the card's corner. Outlines are in map units.

use super::{BoxId, BoxKind, Track};
use crate::hex::HEX_WIDTH;
use kurbo::{Line, Point, Rect, Size, Vec2};
use std::collections::{HashMap, HashSet};

/// No box is put nearer than this to the map, or to the card's title.
pub const FIRST_BOX_PLACE: Point = Point::new(1.6, 2.0);
/// Boxes and links may graze a box by this much, in map units, since most boxes have no corners.
const GRAZE: f64 = 0.15;
/// The room that is left round a box that is put in a free place, in map units.
const ELBOW_ROOM: f64 = 0.3;
/// A free place is sought in steps of so many hex widths, and for so many steps each way.
const SEARCH_STEP: f64 = 0.5;
const SEARCH_STEPS: i32 = 20;

/// In map units.
pub fn box_size(kind: BoxKind) -> Size {
    match kind {
        BoxKind::Town => Size::new(4.4, 3.1),
        BoxKind::Travel => Size::new(3.9, 1.9),
        BoxKind::Delay => Size::new(4.2, 2.7),
        BoxKind::Entry => Size::new(4.3, 2.1),
    }
}

/// What a box lies on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overlap<'a> {
    Box(&'a BoxId),
    /// The link between these two.
    Link([&'a BoxId; 2]),
}

/// The boxes and links of one track. Boxes go by their index in the track's table.
pub struct TrackLayout<'a> {
    track: &'a Track,
    ids: Vec<&'a BoxId>,
    places: Vec<Point>,
    outlines: Vec<Rect>,
    links: Vec<[usize; 2]>,
}

impl<'a> TrackLayout<'a> {
    /// A box with no `at` is laid out automatically.
    pub fn of(track: &'a Track) -> Self {
        let automatic = automatic_places(track);
        let mut layout = Self {
            track,
            ids: Vec::new(),
            places: Vec::new(),
            outlines: Vec::new(),
            links: Vec::new(),
        };
        for (id, spec) in track.boxes.iter() {
            let place = match spec.at.as_deref() {
                Some(&[x, y]) => Point::new(x, y),
                _ => automatic[id],
            };
            layout.ids.push(id);
            layout.places.push(place);
            layout.outlines.push(outline(spec.kind(), place));
        }
        for (a, b) in track.linked_pairs() {
            if let (Some(a), Some(b)) = (track.boxes.get_index_of(a), track.boxes.get_index_of(b)) {
                layout.links.push([a, b]);
            }
        }
        layout
    }

    /// The place of each box, in the order of the track's table.
    pub fn places(&self) -> &[Point] {
        &self.places
    }

    fn line(&self, [a, b]: [usize; 2]) -> Line {
        Line::new(self.outlines[a].center(), self.outlines[b].center())
    }

    /// Each box that lies on an earlier one or else on a link of two others, with the first thing that it lies on.
    pub fn overlaps(&self) -> Vec<(&'a BoxId, Overlap<'a>)> {
        // In order across the card, so that each box and link is tried against its own strip alone.
        let mut across: Vec<_> = (0..self.ids.len()).collect();
        across.sort_by(|&a, &b| self.places[a].x.total_cmp(&self.places[b].x));
        let reach = box_size(BoxKind::Town).width / 2.0;
        let strip = |bounds: Rect| {
            let first = across
                .partition_point(|&index| self.outlines[index].center().x < bounds.x0 - reach);
            let last = across
                .partition_point(|&index| self.outlines[index].center().x <= bounds.x1 + reach);
            across[first..last].iter().copied()
        };
        let body = |index: usize| self.outlines[index].inflate(-GRAZE, -GRAZE);

        let mut found = vec![None; self.ids.len()];
        let mut is_piled = vec![false; self.ids.len()];
        for upper in 0..self.ids.len() {
            if let Some(lower) =
                strip(body(upper)).find(|&it| it < upper && body(it).overlaps(self.outlines[upper]))
            {
                found[upper] = Some(Overlap::Box(self.ids[lower]));
                is_piled[upper] = true;
                is_piled[lower] = true;
            }
        }
        // Boxes that lie on each other lie on each other's links too, which is the same mistake.
        for &link in self
            .links
            .iter()
            .filter(|link| !link.iter().any(|&end| is_piled[end]))
        {
            let line = self.line(link);
            for index in strip(Rect::from_points(line.p0, line.p1)) {
                if found[index].is_none()
                    && !is_piled[index]
                    && !link.contains(&index)
                    && crosses(line, body(index))
                {
                    found[index] = Some(Overlap::Link(link.map(|end| self.ids[end])));
                }
            }
        }
        self.ids
            .iter()
            .zip(found)
            .filter_map(|(&id, overlap)| Some((id, overlap?)))
            .collect()
    }

    /// The free place nearest to where a box is, which may be that very place.
    pub fn free_place_for(&self, id: &BoxId) -> Option<Point> {
        let index = self.track.boxes.get_index_of(id)?;
        let own_links = self.links.iter().filter(|link| link.contains(&index));
        let linked: Vec<_> = own_links
            .flatten()
            .copied()
            .filter(|&end| end != index)
            .collect();
        self.free_place(
            self.track.boxes[id].kind(),
            self.places[index],
            Some(index),
            &linked,
        )
    }

    /// The free place nearest to `wanted` for a box that is yet to be added, and linked to `last`.
    pub fn free_place_for_new(
        &self,
        kind: BoxKind,
        wanted: Point,
        last: Option<&BoxId>,
    ) -> Option<Point> {
        let linked = last.and_then(|id| self.track.boxes.get_index_of(id));
        self.free_place(kind, wanted, None, linked.as_slice())
    }

    /// A place is free if the box lies on nothing there. One where its own links run behind no box is preferred.
    fn free_place(
        &self,
        kind: BoxKind,
        wanted: Point,
        own: Option<usize>,
        linked: &[usize],
    ) -> Option<Point> {
        let others = || (0..self.ids.len()).filter(move |&index| Some(index) != own);
        let reach = 2.0 * f64::from(SEARCH_STEPS) * SEARCH_STEP;
        let searched = outline(kind, wanted).inflate(reach, reach);
        let boxes: Vec<_> = others()
            .map(|index| self.outlines[index])
            .filter(|it| it.overlaps(searched))
            .collect();
        let foreign_links = self
            .links
            .iter()
            .filter(|link| own.is_none_or(|own| !link.contains(&own)));
        let lines: Vec<_> = foreign_links
            .map(|&link| self.line(link))
            .filter(|&it| crosses(it, searched))
            .collect();

        let has_room = |place: &Point| {
            let room = outline(kind, *place).inflate(ELBOW_ROOM, ELBOW_ROOM);
            !boxes.iter().any(|other| other.overlaps(room))
                && !lines.iter().any(|&line| crosses(line, room))
        };
        let has_clear_links = |place: &Point| {
            linked.iter().all(|&end| {
                let line = Line::new(outline(kind, *place).center(), self.outlines[end].center());
                !others().any(|index| index != end && crosses(line, self.outlines[index]))
            })
        };
        let candidates = places_around(wanted);
        let mut free = candidates.iter().copied().filter(has_room);
        free.clone().find(has_clear_links).or_else(|| free.next())
    }
}

fn outline(kind: BoxKind, place: Point) -> Rect {
    Rect::from_center_size((place.to_vec2() * HEX_WIDTH).to_point(), box_size(kind))
}

/// The nearest first.
fn places_around(wanted: Point) -> Vec<Point> {
    let steps = || {
        (-SEARCH_STEPS..=SEARCH_STEPS)
            .rev()
            .map(|step| f64::from(step) * SEARCH_STEP)
    };
    let mut offsets: Vec<_> = steps()
        .flat_map(|x| steps().map(move |y| Vec2::new(x, y)))
        .collect();
    offsets.sort_by(|a, b| a.hypot2().total_cmp(&b.hypot2()));
    let tidy = |length: f64| (length * 100.0).round() / 100.0;
    let places = offsets
        .into_iter()
        .map(|offset| Point::new(tidy(wanted.x + offset.x), tidy(wanted.y + offset.y)));
    places
        .filter(|place| place.x >= FIRST_BOX_PLACE.x && place.y >= FIRST_BOX_PLACE.y)
        .collect()
}

/// A line crosses a rectangle that it reaches, unless all four corners are on one side of it.
fn crosses(line: Line, rect: Rect) -> bool {
    let along = line.p1 - line.p0;
    let half_breadth = (along.x.abs() * rect.height() + along.y.abs() * rect.width()) / 2.0;
    Rect::from_points(line.p0, line.p1).overlaps(rect)
        && along.cross(rect.center() - line.p0).abs() <= half_breadth
}

/// Places for a track's boxes, whatever `at` they have: each chain runs down a column, from the
/// row of the box at which it forks.
fn automatic_places(track: &Track) -> HashMap<&BoxId, Point> {
    const FIRST_ROW: f64 = 2.4;
    const ROW_SPACING: f64 = 2.4;
    const FIRST_COLUMN: f64 = 1.8;
    /// A single column stands in the middle of its card.
    const ONLY_COLUMN: f64 = 3.3;
    const COLUMN_SPACING: f64 = 3.1;
    let cells = automatic_cells(track);
    let is_one_column = cells.values().all(|cell| cell.column == 0);
    let left = if is_one_column {
        ONLY_COLUMN
    } else {
        FIRST_COLUMN
    };
    let place = |cell: Cell| {
        Point::new(
            left + COLUMN_SPACING * f64::from(cell.column),
            FIRST_ROW + ROW_SPACING * f64::from(cell.row),
        )
    };
    cells
        .into_iter()
        .map(|(id, cell)| (id, place(cell)))
        .collect()
}

/// A box's column and row on a card that is laid out automatically.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Cell {
    column: u32,
    row: u32,
}

/// Each box goes below the one that it is linked to or, if that cell is taken, farther right.
fn automatic_cells(track: &Track) -> HashMap<&BoxId, Cell> {
    let mut cells = HashMap::<&BoxId, Cell>::new();
    let mut taken = HashSet::new();
    let unlinked = track.boxes.keys().map(|id| (id, id));
    for (from, to) in track.linked_pairs().into_iter().chain(unlinked) {
        for (id, anchor) in [(from, to), (to, from)] {
            if cells.contains_key(id) {
                continue;
            }
            let mut cell = match cells.get(anchor) {
                Some(&above) => Cell {
                    row: above.row + 1,
                    ..above
                },
                None => Cell::default(),
            };
            while taken.contains(&cell) {
                cell.column += 1;
            }
            taken.insert(cell);
            cells.insert(id, cell);
        }
    }
    cells
}
