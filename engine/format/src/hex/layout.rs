//! Neighbours, distances, lines and positions in each of the four layouts.
//!
//! A pointy map is a flat one with its axes swapped, so everything is worked out for flat hexes.
//! Positions are in map units: 1 is the distance from a hex's centre to its corner.

use super::{Hex, Hexside};
use kurbo::{Point, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// From one hex's centre to its neighbour's, in map units.
pub const HEX_WIDTH: f64 = 1.732_050_807_568_877_2;

/// Axial steps to the six neighbours. Side `i` of a hex runs from corner `i` to corner `i + 1`.
const DIRECTIONS: [(i32, i32); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Orientation {
    #[default]
    Flat,
    Pointy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Shifted {
    #[default]
    Even,
    Odd,
}

impl Orientation {
    /// As the file writes it.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Flat => "flat",
            Self::Pointy => "pointy",
        }
    }
}

impl Shifted {
    /// As the file writes it.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Even => "even",
            Self::Odd => "odd",
        }
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
        }
    }
}

/// How a map's hexes lie beside one another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    pub orientation: Orientation,
    pub shifted: Shifted,
}

/// The point where three hexes meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Corner([Hex; 3]);

impl Corner {
    fn of(mut hexes: [Hex; 3]) -> Self {
        hexes.sort();
        Self(hexes)
    }

    pub fn hexes(self) -> [Hex; 3] {
        self.0
    }
}

/// How a straight line passes a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    Through(Hex),
    Along(Hexside),
}

impl Layout {
    /// A pair of coordinates as a flat map has them. It takes them back again too.
    pub(super) fn flat<T>(self, a: T, b: T) -> (T, T) {
        match self.orientation {
            Orientation::Flat => (a, b),
            Orientation::Pointy => (b, a),
        }
    }

    /// How many half hexes the line with this index (from 0) is shifted.
    #[inline]
    fn shift(self, line: i32) -> i32 {
        match self.shifted {
            Shifted::Even => line & 1,
            Shifted::Odd => 1 - (line & 1),
        }
    }

    /// By how many hexes a zigzag row has parted from a straight one, at the line with this index.
    #[inline]
    pub(super) fn slant(self, line: i32) -> i32 {
        (line - self.shift(line) + self.shift(0)) / 2
    }

    /// A hex's coordinates along two straight axes, in which each direction is one fixed step.
    #[inline]
    pub(super) fn axial(self, hex: Hex) -> (i32, i32) {
        let (line, along) = self.flat(hex.column, hex.row);
        (line, along - self.slant(line))
    }

    /// The hex with these [`Self::axial`] coordinates.
    #[inline]
    pub(super) fn hex(self, q: i32, r: i32) -> Hex {
        let (column, row) = self.flat(q, r + self.slant(q));
        Hex { column, row }
    }

    /// The neighbour across side `side`, which wraps around at 6.
    #[inline]
    pub fn neighbour(self, hex: Hex, side: usize) -> Hex {
        let (q, r) = self.axial(hex);
        let (dq, dr) = DIRECTIONS[side % 6];
        self.hex(q + dq, r + dr)
    }

    /// The six hexes round one, in the order of its sides.
    #[inline]
    pub fn neighbours(self, hex: Hex) -> [Hex; 6] {
        let (q, r) = self.axial(hex);
        let mut neighbours = [hex; 6];
        for (neighbour, (dq, dr)) in neighbours.iter_mut().zip(DIRECTIONS) {
            *neighbour = self.hex(q + dq, r + dr);
        }
        neighbours
    }

    /// How many steps it is from one hex to another.
    #[inline]
    pub fn distance(self, a: Hex, b: Hex) -> i32 {
        let (aq, ar) = self.axial(a);
        let (bq, br) = self.axial(b);
        let dq = bq - aq;
        let dr = br - ar;
        dq.abs().max(dr.abs()).max((dq + dr).abs())
    }

    /// Every hex within `radius` steps of `centre`.
    pub fn disc(self, centre: Hex, radius: i32) -> Vec<Hex> {
        let (q, r) = self.axial(centre);
        (-radius..=radius)
            .flat_map(|dq| {
                ((-radius).max(-dq - radius)..=radius.min(radius - dq))
                    .map(move |dr| self.hex(q + dq, r + dr))
            })
            .collect()
    }

    /// The hexes that are just `radius` steps from `centre`.
    pub fn ring(self, centre: Hex, radius: i32) -> Vec<Hex> {
        let (q, r) = self.axial(centre);
        let side = |side: usize| {
            let out = DIRECTIONS[side];
            let along = DIRECTIONS[(side + 2) % 6];
            (0..radius).map(move |step| {
                self.hex(
                    q + radius * out.0 + step * along.0,
                    r + radius * out.1 + step * along.1,
                )
            })
        };
        if radius == 0 {
            vec![centre]
        } else {
            (0..6).flat_map(side).collect()
        }
    }

    /// A chain of neighbours from `from` to `to` that keeps closest to the straight line.
    pub fn line(self, from: Hex, to: Hex) -> Vec<Hex> {
        let (aq, ar) = self.axial(from);
        let (bq, br) = self.axial(to);
        let off_line = |hex: &Hex| {
            let (q, r) = self.axial(*hex);
            (i64::from(q - aq) * i64::from(br - ar) - i64::from(r - ar) * i64::from(bq - aq)).abs()
        };
        let next = |&at: &Hex| {
            let left = self.distance(at, to);
            let nearer = self
                .neighbours(at)
                .into_iter()
                .filter(|&hex| self.distance(hex, to) < left);
            nearer.min_by_key(off_line)
        };
        std::iter::successors(Some(from), next).collect()
    }

    /// What the straight line between two centres passes on its way. Touching a corner is not passing.
    pub fn crossings(self, from: Hex, to: Hex) -> Vec<Crossing> {
        let (aq, ar) = self.axial(from);
        let (bq, br) = self.axial(to);
        let length = self.distance(from, to);
        // Corners lie on thirds of a step, so three times their coordinates are whole.
        let side_of_line = |hex: Hex, corner: usize| {
            let (q, r) = self.axial(hex);
            let before = DIRECTIONS[(corner + 5) % 6];
            let after = DIRECTIONS[corner % 6];
            let dq = 3 * (q - aq) + before.0 + after.0;
            let dr = 3 * (r - ar) + before.1 + after.1;
            (i64::from(dq) * i64::from(br - ar) - i64::from(dr) * i64::from(bq - aq)).signum()
        };
        let near = self
            .line(from, to)
            .into_iter()
            .flat_map(|hex| self.neighbours(hex));
        let mut crossings = Vec::new();
        for hex in near.filter(|&hex| self.distance(from, hex).max(self.distance(hex, to)) < length)
        {
            let sides: [i64; 7] = std::array::from_fn(|corner| side_of_line(hex, corner));
            let crossing = match sides.windows(2).position(|ends| ends == [0, 0]) {
                Some(side) => Crossing::Along(Hexside::between(hex, self.neighbour(hex, side))),
                None if sides.contains(&1) && sides.contains(&-1) => Crossing::Through(hex),
                None => continue,
            };
            if !crossings.contains(&crossing) {
                crossings.push(crossing);
            }
        }
        crossings
    }

    pub fn centre(self, hex: Hex) -> Point {
        let (line, along) = self.flat(hex.column, hex.row);
        let across = HEX_WIDTH * (f64::from(along) + f64::from(self.shift(line)) / 2.0);
        self.flat(1.5 * f64::from(line), across).into()
    }

    /// The hex that a point lies in.
    pub fn hex_at(self, point: Point) -> Hex {
        // Far beyond any map, and small enough that nothing overflows.
        const FAR: f64 = 1e6;
        let (x, y) = self.flat(point.x.clamp(-FAR, FAR), point.y.clamp(-FAR, FAR));
        let in_line = |line: i32| {
            let along = (y / HEX_WIDTH - f64::from(self.shift(line)) / 2.0).round() as i32;
            let (column, row) = self.flat(line, along);
            Hex { column, row }
        };
        let line = (x / 1.5).floor() as i32;
        let a = in_line(line);
        let b = in_line(line + 1);
        if self.centre(a).distance_squared(point) <= self.centre(b).distance_squared(point) {
            a
        } else {
            b
        }
    }

    /// The six corners of a hex.
    pub fn outline(self, hex: Hex) -> [Point; 6] {
        let centre = self.centre(hex);
        const HALF: f64 = HEX_WIDTH / 2.0;
        let rays = [
            (1.0, 0.0),
            (0.5, HALF),
            (-0.5, HALF),
            (-1.0, 0.0),
            (-0.5, -HALF),
            (0.5, -HALF),
        ];
        rays.map(|(x, y)| centre + Vec2::from(self.flat(x, y)))
    }

    /// Corner `index` of a hex, in the order of [`Self::outline`].
    pub fn corner(self, hex: Hex, index: usize) -> Corner {
        Corner::of([
            hex,
            self.neighbour(hex, index + 5),
            self.neighbour(hex, index),
        ])
    }

    /// Where a corner is.
    pub fn corner_point(self, corner: Corner) -> Point {
        let sum = corner
            .0
            .iter()
            .fold(Vec2::ZERO, |sum, &hex| sum + self.centre(hex).to_vec2());
        (sum / 3.0).to_point()
    }

    /// The corner that is nearest to a point.
    pub fn corner_near(self, point: Point) -> Corner {
        let hex = self.hex_at(point);
        self.corner(hex, nearest(self.outline(hex), point))
    }

    /// The hexside that is nearest to a point.
    pub fn hexside_near(self, point: Point) -> Hexside {
        let hex = self.hex_at(point);
        let neighbours = self.neighbours(hex);
        Hexside::between(
            hex,
            neighbours[nearest(neighbours.map(|n| self.centre(n)), point)],
        )
    }

    /// The two ends of a hexside, if its hexes are neighbours.
    pub fn ends(self, side: Hexside) -> Option<[Corner; 2]> {
        let [a, b] = side.hexes();
        let index = self.neighbours(a).iter().position(|&n| n == b)?;
        Some([self.corner(a, index), self.corner(a, index + 1)])
    }

    /// The three hexsides that meet at a corner.
    pub fn spokes(self, Corner([a, b, c]): Corner) -> [Hexside; 3] {
        [
            Hexside::between(a, b),
            Hexside::between(b, c),
            Hexside::between(a, c),
        ]
    }

    /// Hexsides that lead from one corner to another.
    pub fn border(self, from: Corner, to: Corner) -> Vec<Hexside> {
        let goal = self.corner_point(to);
        let mut at = from;
        let mut sides = Vec::new();
        while at != to {
            let spokes = self.spokes(at);
            let far_ends = spokes.map(|side| {
                self.ends(side)
                    .into_iter()
                    .flatten()
                    .find(|&end| end != at)
                    .unwrap_or(to)
            });
            let best = nearest(far_ends.map(|end| self.corner_point(end)), goal);
            sides.push(spokes[best]);
            at = far_ends[best];
        }
        sides
    }
}

fn nearest<const N: usize>(points: [Point; N], to: Point) -> usize {
    (0..N)
        .min_by(|&a, &b| points[a].distance(to).total_cmp(&points[b].distance(to)))
        .unwrap_or(0)
}
