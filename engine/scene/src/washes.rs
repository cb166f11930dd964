//! The washes of colour that show height, one to each band of levels.

use sandtable_format::model::Color;

/// Past 12 a band holds twice as many levels as the last, so that levels may be metres.
pub(super) fn band(level: i32) -> i32 {
    if level > 12 {
        (12 + (level / 6).ilog2() as i32).min(22)
    } else {
        level.max(-5)
    }
}

/// The bands between level 0 and a band.
pub(super) fn bands_to(last: i32) -> impl Iterator<Item = i32> {
    (1..=last.abs()).map(move |step| step * last.signum())
}

pub(super) fn wash(band: i32) -> (Color, f64) {
    match band {
        ..=0 => (Color::hex(0x6f9a7c), 0.075),
        1..=3 => (Color::hex(0xa6720a), 0.087),
        4..=8 => (Color::hex(0x8f4a22), 0.065),
        _ => (Color::hex(0xe9e4ea), 0.085),
    }
}

/// A colour under one coat of the washes of a level.
pub(super) fn tinted(color: Color, level: i32) -> Color {
    bands_to(band(level))
        .map(wash)
        .fold(color, |color, (wash, share)| color.mixed(wash, share))
}
