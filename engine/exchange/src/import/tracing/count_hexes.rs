//! Counts the hexes between three corners by trying which lattice lies on the picture's printed grid.

use super::{Corners, Lattice, reduced, to_pixels};
use image::{GrayImage, RgbaImage, imageops};
use kurbo::{Affine, Point, Vec2};
use sandtable_format::hex::{HEX_WIDTH, Hex, Layout, Orientation, Shifted};
use sandtable_format::model::MAX_MAP_SIDE;

/// Printed hexes are often a little stretched, and so is a photograph.
const MOST_DISTORTION: f64 = 0.15;
/// No grid can be made out with fewer pixels from a hex's centre to its corner.
const LEAST_RADIUS: f64 = 5.0;
/// How many standard errors above chance a grid must stand. Thousands of lattices are tried.
const LEAST_EVIDENCE: f64 = 6.0;

/// How closely a hexside is looked at.
#[derive(Clone, Copy)]
struct Lens {
    /// From the line to the ground on either side of it, in map units.
    reach: f64,
    hexes: usize,
}

/// Wide enough to see a line from a lattice that was clicked in a hurry.
const GLANCE: Lens = Lens {
    reach: 0.25,
    hexes: 24,
};
const WIDE: Lens = Lens {
    reach: 0.25,
    hexes: 100,
};
const CLOSE: Lens = Lens {
    reach: 0.1,
    hexes: 200,
};

/// The lattice of the printed grid, with the corners moved onto it. Where the picture leaves open
/// which lines are shifted, they are as `usual`.
pub fn find_lattice(picture: &RgbaImage, corners: Corners, usual: Shifted) -> Option<Lattice> {
    let pyramid = Pyramid::of(picture);
    let mut lattices = candidates(corners, pyramid.0[0].width().max(pyramid.0[0].height()));
    for (lens, kept) in [(GLANCE, 400), (WIDE, 12)] {
        lattices.sort_by_cached_key(|lattice| (-1e3 * pyramid.evidence(lattice, lens)) as i64);
        lattices.truncate(kept);
    }
    let snapped = lattices
        .into_iter()
        .map(|lattice| pyramid.snapped(pyramid.snapped(lattice, WIDE), CLOSE));
    let weighed = snapped.map(|lattice| (pyramid.votes(&lattice, CLOSE), lattice));
    let grids = weighed.filter(|(votes, _)| votes.is_of_a_grid());
    let (_, best) = grids.max_by(|a, b| a.0.evidence().total_cmp(&b.0.evidence()))?;
    Some(pyramid.with_likelier_shift(best, usual))
}

/// For each of the three directions of a hexside, the votes that it is darker than the ground beside it.
#[derive(Default)]
struct Votes {
    sums: [f64; 3],
    squares: [f64; 3],
}

impl Votes {
    /// By how many standard errors the hexsides are darker, or lighter.
    fn evidence(&self) -> f64 {
        self.sums.iter().sum::<f64>().abs()
            / self.squares.iter().sum::<f64>().sqrt().max(f64::EPSILON)
    }

    /// A halftone screen or rows of trees can fall into step with a lattice, but not in all three directions.
    fn is_of_a_grid(&self) -> bool {
        let total: f64 = self.sums.iter().sum();
        self.evidence() >= LEAST_EVIDENCE && self.sums.iter().all(|sum| sum / total > 0.2)
    }
}

/// Every size and layout that gives fairly regular hexes.
fn candidates(corners: Corners, pixels: u32) -> Vec<Lattice> {
    let [origin, right, bottom] = corners.0;
    let proportion = origin.distance(bottom) / origin.distance(right);
    let mut all = Vec::new();
    let most_columns = origin.distance(right) * f64::from(pixels) / (1.5 * LEAST_RADIUS) + 1.0;
    for (orientation, steps) in [
        (Orientation::Flat, 1.5 / HEX_WIDTH),
        (Orientation::Pointy, HEX_WIDTH / 1.5),
    ] {
        for columns in 2..=most_columns.min(MAX_MAP_SIDE.into()) as i32 {
            let rows = f64::from(columns - 1) * proportion * steps + 1.0;
            // The bound on the count keeps the search short on a very large map.
            let slack = (rows * MOST_DISTORTION).clamp(1.0, 8.0);
            let fewest = ((rows - slack) as i32).max(2);
            let most = ((rows + slack) as i32).min(MAX_MAP_SIDE as i32);
            for rows in fewest..=most {
                let layouts = [Shifted::Even, Shifted::Odd].map(|shifted| Layout {
                    orientation,
                    shifted,
                });
                all.extend(layouts.map(|layout| Lattice {
                    corners,
                    layout,
                    columns,
                    rows,
                }));
            }
        }
    }
    all.retain(|lattice| lattice.distortion() <= MOST_DISTORTION);
    all
}

/// The picture in grey, then again and again at two thirds of the size.
struct Pyramid(Vec<GrayImage>);

impl Pyramid {
    fn of(picture: &RgbaImage) -> Self {
        let smaller = |grey: &GrayImage| {
            let width = grey.width() * 2 / 3;
            let height = grey.height() * 2 / 3;
            if width.min(height) < 8 {
                return None;
            }
            Some(imageops::resize(grey, width, height, imageops::Triangle))
        };
        let largest = imageops::grayscale(&reduced(picture, 3000));
        Self(std::iter::successors(Some(largest), smaller).collect())
    }

    fn evidence(&self, lattice: &Lattice, lens: Lens) -> f64 {
        self.votes(lattice, lens).evidence()
    }

    fn votes(&self, lattice: &Lattice, lens: Lens) -> Votes {
        let area = (lattice.columns * lattice.rows) as usize;
        let count = area.min(lens.hexes);
        // The golden ratio spreads the hexes evenly without falling into step with the columns.
        let spread = |index: usize| {
            if count == area {
                Hex::new(
                    index as i32 % lattice.columns,
                    index as i32 / lattice.columns,
                )
            } else {
                Hex::new(
                    ((index as f64 * 0.618_034).fract() * f64::from(lattice.columns)) as i32,
                    (index * lattice.rows as usize / count) as i32,
                )
            }
        };
        self.votes_of((0..count).map(spread), lattice, lens)
    }

    fn votes_of(&self, hexes: impl Iterator<Item = Hex>, lattice: &Lattice, lens: Lens) -> Votes {
        // In the smallest copy that parts a line from the ground beside it, the line is blurred enough to be hit.
        let reach = lattice.radius() * lens.reach;
        let is_sharp =
            |grey: &&GrayImage| reach * f64::from(grey.width().max(grey.height())) >= 1.4;
        let grey = self.0.iter().rev().find(is_sharp).unwrap_or(&self.0[0]);
        let whole = self.0[0].dimensions();
        let shrink = Affine::scale_non_uniform(
            f64::from(grey.width()) / f64::from(whole.0),
            f64::from(grey.height()) / f64::from(whole.1),
        );
        let to_grey = shrink * to_pixels(whole) * lattice.to_picture();
        let first = lattice.layout.centre(Hex::new(0, 0));
        let outline = lattice.layout.outline(Hex::new(0, 0));
        let mut votes = Votes::default();
        for centre in hexes.map(|hex| lattice.layout.centre(hex)) {
            for side in 0..6 {
                let from = outline[side] - first;
                let to = outline[(side + 1) % 6] - first;
                let out = (from + to) / HEX_WIDTH * lens.reach;
                let shade = |off: Vec2| -> Option<f64> {
                    let at =
                        |along| shade_at(grey, to_grey * (centre + from.lerp(to, along) + off));
                    Some((at(0.3)? + at(0.7)?) / 2.0)
                };
                let Some(((line, inside), outside)) =
                    shade(Vec2::ZERO).zip(shade(-out)).zip(shade(out))
                else {
                    continue;
                };
                // A faint line counts almost as much as a river bank.
                let ridge = (inside + outside) / 2.0 - line;
                let vote = ridge / (ridge.abs() + 4.0);
                votes.sums[side % 3] += vote;
                votes.squares[side % 3] += vote * vote + 0.05;
            }
        }
        votes
    }

    /// Moves the corners, by ever smaller steps, for as long as that fits the grid better.
    fn snapped(&self, mut lattice: Lattice, lens: Lens) -> Lattice {
        let mut best = self.evidence(&lattice, lens);
        for step in [0.5, 0.5, 0.25, 0.25, 0.12].map(|share| share * lens.reach * lattice.radius())
        {
            for moved in [0..3, 0..1, 1..2, 2..3] {
                for way in [(step, 0.0), (-step, 0.0), (0.0, step), (0.0, -step)] {
                    let mut trial = lattice;
                    for corner in &mut trial.corners.0[moved.clone()] {
                        *corner += Vec2::from(way);
                    }
                    let evidence = self.evidence(&trial, lens);
                    if evidence > best {
                        best = evidence;
                        lattice = trial;
                    }
                }
            }
        }
        lattice
    }

    /// With an odd number of lines, both shifts give one lattice. They differ in where the even lines end.
    fn with_likelier_shift(&self, lattice: Lattice, usual: Shifted) -> Lattice {
        let is_flat = lattice.layout.orientation == Orientation::Flat;
        let (lines, length) = if is_flat {
            (lattice.columns, lattice.rows)
        } else {
            (lattice.rows, lattice.columns)
        };
        if lines % 2 == 0 {
            return lattice;
        }
        let shifted_as = |shifted| {
            let layout = Layout {
                shifted,
                ..lattice.layout
            };
            Lattice { layout, ..lattice }
        };
        let evidence_for = |shifted| {
            let end = if shifted == Shifted::Even {
                length - 1
            } else {
                0
            };
            let end_of = |line| {
                if is_flat {
                    Hex::new(line, end)
                } else {
                    Hex::new(end, line)
                }
            };
            let ends = (1..lines).step_by(2).map(end_of);
            let favour = if shifted == usual { 1.15 } else { 1.0 };
            self.votes_of(ends, &shifted_as(shifted), CLOSE).evidence() * favour
        };
        if evidence_for(Shifted::Even) >= evidence_for(Shifted::Odd) {
            shifted_as(Shifted::Even)
        } else {
            shifted_as(Shifted::Odd)
        }
    }
}

/// Between the four nearest pixels.
fn shade_at(grey: &GrayImage, point: Point) -> Option<f64> {
    let x = point.x - 0.5;
    let y = point.y - 0.5;
    let width = grey.width() as usize;
    if !(x >= 0.0
        && y >= 0.0
        && x < f64::from(grey.width()) - 1.0
        && y < f64::from(grey.height()) - 1.0)
    {
        return None;
    }
    let left = x as usize;
    let top = y as usize;
    let pixels = grey.as_raw();
    let right_share = x - left as f64;
    let lower_share = y - top as f64;
    let row = |at: usize| {
        f64::from(pixels[at]) * (1.0 - right_share) + f64::from(pixels[at + 1]) * right_share
    };
    Some(
        row(top * width + left) * (1.0 - lower_share) + row((top + 1) * width + left) * lower_share,
    )
}
