//! Printer's inks as the colours of a screen. Taking each ink from white would give neon: no cyan ink is that bright.

use moxcms::{ColorProfile, DataColorSpace, Layout, TransferCharacteristics, TransformOptions};
use rayon::prelude::*;

/// Solid inks on coated paper, by yellow, then magenta, then cyan.
const PRINTED: [[[[f32; 3]; 2]; 2]; 2] = [
    [
        [[255.0, 255.0, 255.0], [0.0, 174.0, 239.0]],
        [[236.0, 0.0, 140.0], [46.0, 49.0, 146.0]],
    ],
    [
        [[255.0, 242.0, 0.0], [0.0, 166.0, 81.0]],
        [[237.0, 28.0, 36.0], [54.0, 54.0, 57.0]],
    ],
];
const PRINTED_BLACK: [f32; 3] = [35.0, 31.0, 32.0];

/// Takes four bytes a pixel, with 0 for no ink, to three of sRGB. Without a usable ICC profile the inks are the usual ones.
pub(super) fn to_rgb(inks: &[u8], profile: Option<&[u8]>) -> Vec<u8> {
    profile
        .and_then(|profile| by_profile(inks, profile))
        .unwrap_or_else(|| {
            let colours: Vec<_> = inks
                .as_chunks()
                .0
                .par_iter()
                .map(|&pixel| in_usual_inks(pixel))
                .collect();
            colours.into_flattened()
        })
}

fn by_profile(inks: &[u8], profile: &[u8]) -> Option<Vec<u8>> {
    let profile = ColorProfile::new_from_slice(profile)
        .ok()
        .filter(|it| it.color_space == DataColorSpace::Cmyk)?;
    let screen = ColorProfile::new_srgb();
    // Four inks are laid out as RGBA is.
    let transform = profile.create_transform_8bit(
        Layout::Rgba,
        &screen,
        Layout::Rgb,
        TransformOptions::default(),
    );
    let transform = transform.ok()?;
    let mut colours = vec![0; inks.len() / 4 * 3];
    transform.transform(inks, &mut colours).ok()?;
    let mut darkest = [0; 3];
    transform.transform(&[u8::MAX; 4], &mut darkest).ok()?;
    let deepened = black_point_compensation(darkest.into_iter().min()?);
    for value in &mut colours {
        *value = deepened[usize::from(*value)];
    }
    Some(colours)
}

/// For each level, the one that it becomes when the darkest that the press can print is shown as black.
fn black_point_compensation(darkest: u8) -> [u8; 256] {
    let curve = TransferCharacteristics::Srgb;
    let black = curve.linearize(f64::from(darkest) / 255.0);
    std::array::from_fn(|level| {
        let light = (curve.linearize(level as f64 / 255.0) - black) / (1.0 - black);
        (255.0 * curve.gamma(light.max(0.0))).round() as u8
    })
}

/// A tint is dots of solid ink, so its colour lies between those of the solids.
fn in_usual_inks(inks: [u8; 4]) -> [u8; 3] {
    let [cyan, magenta, yellow, black] = inks.map(|ink| f32::from(ink) / 255.0);
    let mix = |[without, with]: [f32; 2], share: f32| without + (with - without) * share;
    std::array::from_fn(|channel| {
        let with_cyan = |pair: [[f32; 3]; 2]| mix(pair.map(|colour| colour[channel]), cyan);
        let colour = mix(
            PRINTED.map(|pairs| mix(pairs.map(with_cyan), magenta)),
            yellow,
        );
        (colour * mix([1.0, PRINTED_BLACK[channel] / 255.0], black)).round() as u8
    })
}
