//! Proposes terrain for blank hexes: each takes that of the painted hex that looks most like it in the picture.

use super::{reduced, to_pixels};
use kurbo::{Affine, Vec2};
use rayon::prelude::*;
use sandtable_format::hex::Hex;
use sandtable_format::model::Ground;
use std::collections::BTreeMap;

/// The picture is first reduced to this many pixels to a map unit, which evens out grain and the dots of print.
const PIXELS_TO_A_UNIT: f64 = 14.0;
/// How far from a hex's centre it is looked at. The grid lies at 0.87, and rivers run along that.
const REACH: f64 = 0.7;
const SAMPLES: usize = 150;
/// A hex is described by these shares of its lightness and two hues. A printed hex number is too small to move any of them.
const QUANTILES: [f64; 5] = [0.1, 0.25, 0.5, 0.75, 0.9];
/// Uneven light changes lightness far more than hue.
const LIGHTNESS_WEIGHT: f32 = 0.5;
/// More examples of one terrain add time and no knowledge.
const MOST_EXAMPLES: usize = 150;
/// How many tints of open ground are found with no example of them.
const MOST_GUESSED_LOOKS: usize = 8;
/// Hexes that differ by less than this look the same.
const GRAIN: f32 = 12.0;
/// A guess is doubtful if another terrain is less than this many times as far.
const SURE: f32 = 1.3;

type Look = [f32; 3 * QUANTILES.len()];

/// How the hexes of each terrain look.
type Examples<'a> = BTreeMap<&'a [usize], Vec<&'a Look>>;

/// The terrain that is proposed for a hex.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    /// As in [`Ground::terrain`].
    pub terrain: Vec<usize>,
    pub is_doubtful: bool,
}

/// How each hex looks in the picture. Those that it does not cover are left out.
pub struct Swatches(BTreeMap<Hex, Look>);

impl Swatches {
    /// The terrain of a hex that nobody has painted.
    pub const BLANK: &[usize] = &[0];

    /// `placement` takes the picture to the sheet.
    pub fn take(picture: &image::RgbaImage, placement: Affine, ground: &Ground) -> Self {
        let picture = reduced(
            picture,
            (placement.determinant().abs().sqrt() * PIXELS_TO_A_UNIT) as u32,
        );
        let to_pixels = to_pixels(picture.dimensions()) * placement.inverse();
        // Like the seeds of a sunflower, which cover a disc evenly.
        let seed = |index: usize| {
            Vec2::from_angle(index as f64 * 2.399_963)
                * REACH
                * ((index as f64 + 0.5) / SAMPLES as f64).sqrt()
        };
        let seeds: Vec<_> = (0..SAMPLES).map(seed).collect();
        let look = |hex: Hex| {
            let centre = ground.layout.centre(hex);
            let points = seeds
                .iter()
                .map(|&seed| to_pixels * (centre + seed))
                .filter(|at| at.x >= 0.0 && at.y >= 0.0);
            let colors =
                points.filter_map(|at| picture.get_pixel_checked(at.x as u32, at.y as u32));
            Some((hex, look_of(colors.map(|color| color.0))?))
        };
        Self(
            ground
                .hexes()
                .collect::<Vec<_>>()
                .into_par_iter()
                .filter_map(look)
                .collect(),
        )
    }

    /// A guess for each hex that `is_open`, learnt from all the others.
    pub fn propose(&self, ground: &Ground, is_open: impl Fn(Hex) -> bool) -> BTreeMap<Hex, Guess> {
        let (open, painted): (Vec<_>, Vec<_>) = self.0.iter().partition(|&(&hex, _)| is_open(hex));
        let mut examples = Examples::new();
        for (&hex, look) in painted
            .into_iter()
            .filter(|&(&hex, _)| !ground.terrain(hex).is_empty())
        {
            examples.entry(ground.terrain(hex)).or_default().push(look);
        }
        for looks in examples.values_mut() {
            *looks = thinned(looks.iter().copied(), MOST_EXAMPLES);
        }
        if examples.keys().all(|&terrain| terrain == Self::BLANK) {
            return BTreeMap::new();
        }
        let sample = thinned(open.iter().map(|&(_, look)| look), 400);
        for _ in 0..MOST_GUESSED_LOOKS {
            let Some(look) = unpainted_look(&sample, &examples) else {
                break;
            };
            examples.entry(Self::BLANK).or_default().push(look);
        }
        let guess = |(&hex, look): (&Hex, &Look)| (hex, guess_by(look, &examples));
        open.into_par_iter().map(guess).collect()
    }
}

/// The terrain of the nearest example. There is at least one.
fn guess_by(look: &Look, examples: &Examples) -> Guess {
    let mut ranked: Vec<_> = examples
        .iter()
        .map(|(&terrain, looks)| (nearest(look, looks), terrain))
        .collect();
    ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let (least, terrain) = ranked[0];
    Guess {
        terrain: terrain.into(),
        is_doubtful: ranked
            .get(1)
            .is_some_and(|&(second, _)| second < SURE * least),
    }
}

fn look_of(colors: impl Iterator<Item = [u8; 3]>) -> Option<Look> {
    let mut channels = [(); 3].map(|()| Vec::with_capacity(SAMPLES));
    for [red, green, blue] in colors.map(|color| color.map(f32::from)) {
        let lightness = (0.3 * red + 0.59 * green + 0.11 * blue) * LIGHTNESS_WEIGHT;
        let parts = [lightness, red - green, (red + green) / 2.0 - blue];
        for (channel, part) in channels.iter_mut().zip(parts) {
            channel.push(part);
        }
    }
    for channel in &mut channels {
        channel.sort_unstable_by(f32::total_cmp);
    }
    let seen = channels[0].len();
    if seen < SAMPLES / 3 {
        return None;
    }
    let quantile = |at: usize| {
        channels[at / QUANTILES.len()][(QUANTILES[at % QUANTILES.len()] * seen as f64) as usize]
    };
    Some(std::array::from_fn(quantile))
}

fn distance(a: &Look, b: &Look) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum()
}

fn nearest(look: &Look, others: &[&Look]) -> f32 {
    others
        .iter()
        .map(|other| distance(look, other))
        .fold(f32::INFINITY, f32::min)
}

fn thinned<'a>(looks: impl ExactSizeIterator<Item = &'a Look>, most: usize) -> Vec<&'a Look> {
    let stride = looks.len().div_ceil(most).max(1);
    looks.step_by(stride).collect()
}

/// Open ground is blank already, so few think of painting it, let alone each tint of it. This is the
/// look that best accounts for what the examples do not, if it can be taken for open ground.
fn unpainted_look<'a>(open: &[&'a Look], examples: &Examples) -> Option<&'a Look> {
    let known: Vec<_> = examples.values().flatten().copied().collect();
    let gaps: Vec<_> = open.iter().map(|look| nearest(look, &known)).collect();
    let gain = |(&look, &gap): (&&'a Look, &f32)| {
        let mut distances: Vec<_> = open.iter().map(|other| distance(look, other)).collect();
        let gain: f32 = distances
            .iter()
            .zip(&gaps)
            .map(|(distance, gap)| (gap - distance).max(0.0))
            .sum();
        // A twentieth of the hexes must be far more like it than any example is, and it not unlike open ground.
        let (_, spread, _) = distances
            .select_nth_unstable_by((open.len() / 20).max(2).min(open.len() - 1), f32::total_cmp);
        let is_new_tint =
            |blank: &Vec<_>| gap > 4.0 * spread.max(GRAIN) && nearest(look, blank) < 2.0 * gap;
        if examples.get(Swatches::BLANK).is_none_or(is_new_tint) {
            Some((gain, look))
        } else {
            None
        }
    };
    open.iter()
        .zip(&gaps)
        .filter_map(gain)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, look)| look)
}
