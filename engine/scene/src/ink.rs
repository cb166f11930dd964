//! The colours of the paper, which are the same in both themes.

use super::washes::tinted;
use sandtable_format::model::Color;

/// The paper round the map.
pub const SHEET: Color = Color::hex(0xf4ecd6);
/// The ground of a panel or a track.
pub const CARD: Color = Color::hex(0xefe5c9);
/// Lettering and strong lines.
pub const INK: Color = Color::hex(0x33291c);
/// Lettering of less weight.
pub const SOFT_INK: Color = Color::hex(0x76674b);
/// Thin lines on a card.
pub const RULE: Color = Color::hex(0xc9b98f);
/// Halos, and lettering on dark colours.
pub const WHITE: Color = Color::hex(0xffffff);
/// Cells and spaces on a card.
pub const PALE: Color = Color::hex(0xfbf7ea);
/// Open ground, from level 0 upward.
pub const LEVELS: [Color; 4] = [
    Color::hex(0xece3c3),
    Color::hex(0xe2d2a4),
    Color::hex(0xd6bf8a),
    Color::hex(0xc7a970),
];
pub(crate) const HACHURE: Color = Color::hex(0x8a6a3a);
pub(crate) const WOODS: Color = Color::hex(0xa9bf86);
pub(crate) const WATER: Color = Color::hex(0xa3cbdf);
pub(crate) const BANK: Color = Color::hex(0x5b8fb0);
/// The tiles of a house.
pub const ROOF: Color = Color::hex(0xa5533c);
/// The middle of a road.
pub const ROAD: Color = Color::hex(0xf6d9a0);
/// The edges of a road.
pub const ROAD_CASING: Color = Color::hex(0x6e5233);
/// A village, a town box, and the headings of a table.
pub const TOWN: Color = Color::hex(0xe2cda4);
/// A delay box.
pub const DELAY: Color = Color::hex(0xf3dca6);
/// An entry box, and a turn that has a condition.
pub const LILAC: Color = Color::hex(0xe6dcf0);
/// Entry hexes, and the lines that lead to them.
pub const ENTRY: Color = Color::hex(0x6a3d9a);
/// The edge of what is selected or may be chosen.
pub const ACCENT: Color = Color::hex(0x006b62);
/// The fill of what may be chosen.
pub const ACCENT_TINT: Color = Color::hex(0x52cbbb);
/// A remark on a counter, and a place that may be chosen at a price.
pub const AMBER: Color = Color::hex(0xf2c14e);
/// An error, a target or a rout.
pub const ERROR: Color = Color::hex(0xb92c1a);
/// A warning.
pub const WARNING: Color = Color::hex(0x8a5a00);
/// A hint.
pub const HINT: Color = Color::hex(0x2b62c4);
/// The sides take these in turn, unless they have colours of their own.
pub const SIDES: [Color; 4] = [
    Color::hex(0x2f5c9e),
    Color::hex(0xe2a63d),
    Color::hex(0x3b3e42),
    Color::hex(0xc2543a),
];

/// White or dark, whichever can be read on a ground.
pub fn legible_on(ground: Color) -> Color {
    if ground.is_dark() { WHITE } else { INK }
}

/// Open ground at a level.
pub fn level(level: i32) -> Color {
    tinted(tinted(LEVELS[0], level), level)
}

/// A deeper tone of a ground's colour, to draw on it with. On a very dark ground it is a paler one.
pub(super) fn tone(ground: Color, depth: f64) -> Color {
    let Color([red, green, blue, _]) = ground;
    if red.max(green).max(blue) < 96 {
        return ground.mixed(PALE, (0.22 * depth).min(0.8));
    }
    let deepened = |part: u8| (255.0 * (f64::from(part) / 255.0).powf(1.0 + 0.8 * depth)) as u8;
    Color([deepened(red), deepened(green), deepened(blue), 255]).mixed(INK, (0.14 * depth).min(0.8))
}
