//! Cutting a flow into columns and pages.

use super::{Flow, GUTTER, Mark, Strip};
use kurbo::{Affine, Vec2};
use sandtable_scene::render::Placed;

/// What is on one page, measured from the top left corner of its text.
#[derive(Clone, Default)]
pub(crate) struct Leaf {
    pub art: Vec<Placed>,
    pub marks: Vec<Mark>,
}

impl Leaf {
    fn add(&mut self, column: &Column, corner: Vec2) {
        let mut place = corner;
        for strip in &column.strips {
            let moved = Affine::translate(place);
            self.art
                .extend(strip.art.iter().map(|it| it.clone().then(moved)));
            self.marks
                .extend(strip.marks.iter().map(|it| it.clone().then(moved)));
            place.y += strip.height;
        }
    }
}

/// As much of some strips as goes into one column.
#[derive(Default)]
struct Column<'a> {
    strips: Vec<&'a Strip>,
    /// How many of the flow's strips it has used up.
    taken: usize,
    height: f64,
}

/// The room that a column has.
#[derive(Clone, Copy)]
struct Room {
    height: f64,
    /// That of an empty page.
    page: f64,
    /// Whether it begins at the top of its page.
    is_at_top: bool,
    /// Whether a gap at its top stays, to part it from what is above.
    keeps_gap: bool,
    /// How much must fit beneath its last strip, if that keeps to the next.
    following: f64,
}

impl<'a> Column<'a> {
    fn fill(strips: &'a [Strip], room: Room) -> Self {
        let mut column = Self::default();
        let mut left = strips.len();
        for group in strips.chunk_by(|above, _| above.keeps_next) {
            left -= group.len();
            let mut whole: f64 = group.iter().map(|strip| strip.height).sum();
            if left == 0 && group.last().is_some_and(|it| it.keeps_next) {
                whole += room.following;
            }
            for (index, strip) in group.iter().enumerate() {
                let is_first = column.strips.is_empty();
                if is_first && strip.is_gap() && !room.keeps_gap {
                    column.taken += 1;
                    continue;
                }
                let header = if is_first {
                    strip.header.as_deref()
                } else {
                    None
                };
                let keeps_group = (index == 0 || is_first) && whole <= room.page;
                let needed = if keeps_group { whole } else { strip.height };
                let needed = needed + header.map_or(0.0, |it| it.height);
                let is_forced = is_first && room.is_at_top && room.height >= room.page;
                let fits = column.height + needed <= room.height + 0.01;
                let may_overhang = strip.is_gap() && group.len() == 1;
                if !(fits || is_forced || may_overhang) {
                    return column;
                }
                for strip in header.into_iter().chain([strip]) {
                    column.strips.push(strip);
                    column.height += strip.height;
                }
                column.taken += 1;
            }
        }
        column
    }

    fn pair(strips: &'a [Strip], room: Room) -> [Self; 2] {
        let left = Self::fill(strips, room);
        let right = Self::fill(&strips[left.taken..], room);
        [left, right]
    }

    /// Two columns. If they hold all of the strips, they are as even as they can be.
    fn balanced(strips: &'a [Strip], room: Room) -> [Self; 2] {
        let holds_all = |pair: &[Self; 2]| pair[0].taken + pair[1].taken == strips.len();
        let mut best = Self::pair(strips, room);
        if !holds_all(&best) {
            return best;
        }
        let mut too_low = 0.0;
        let mut enough = room.height.min(strips.iter().map(|it| it.height).sum());
        while enough - too_low > 1.0 {
            let height = (too_low + enough) / 2.0;
            let pair = Self::pair(strips, Room { height, ..room });
            if holds_all(&pair) {
                best = pair;
                enough = height;
            } else {
                too_low = height;
            }
        }
        best
    }
}

impl Flow {
    /// Cuts it into pages whose text is of a height.
    pub(crate) fn pages(&self, height: f64) -> Vec<Leaf> {
        let mut pages = vec![Leaf::default()];
        let mut top = 0.0;
        let mut bands = self
            .strips
            .chunk_by(|a, b| a.is_wide == b.is_wide)
            .peekable();
        while let Some(mut band) = bands.next() {
            let opening = bands
                .peek()
                .and_then(|next| next.chunk_by(|it, _| it.keeps_next || it.is_gap()).next());
            let following = opening.into_iter().flatten().map(|it| it.height).sum();
            while !band.is_empty() {
                let is_wide = band[0].is_wide;
                let room = Room {
                    height: height - top,
                    page: height,
                    is_at_top: top == 0.0,
                    keeps_gap: is_wide && top > 0.0,
                    following: if is_wide { following } else { 0.0 },
                };
                let columns = if is_wide {
                    vec![Column::fill(band, room)]
                } else {
                    Column::balanced(band, room).into()
                };
                let last = pages.len() - 1;
                let mut corner = Vec2::new(0.0, top);
                for column in &columns {
                    pages[last].add(column, corner);
                    band = &band[column.taken..];
                    top = top.max(corner.y + column.height);
                    corner.x += (self.full_width + GUTTER) / 2.0;
                }
                if !band.is_empty() {
                    pages.push(Leaf::default());
                    top = 0.0;
                }
            }
        }
        pages.retain(|page| !page.art.is_empty());
        pages
    }
}
