//! The colours of the paper, which are the same in both themes.

use super::washes::tinted;
use sandtable_format::model::Color;

pub const SHEET: Color = Color::hex(0xf4ecd6);
pub const CARD: Color = Color::hex(0xefe5c9);
pub const INK: Color = Color::hex(0x33291c);
pub const SOFT_INK: Color = Color::hex(0x76674b);
pub const RULE: Color = Color::hex(0xc9b98f);
pub const WHITE: Color = Color::hex(0xffffff);
pub const PALE: Color = Color::hex(0xfbf7ea);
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
pub const ROOF: Color = Color::hex(0xa5533c);
pub const ROAD: Color = Color::hex(0xf6d9a0);
pub const ROAD_CASING: Color = Color::hex(0x6e5233);
pub const TOWN: Color = Color::hex(0xe2cda4);
pub const DELAY: Color = Color::hex(0xf3dca6);
pub const LILAC: Color = Color::hex(0xe6dcf0);
pub const ENTRY: Color = Color::hex(0x6a3d9a);
pub const ACCENT: Color = Color::hex(0x006b62);
pub const ACCENT_TINT: Color = Color::hex(0x52cbbb);
pub const AMBER: Color = Color::hex(0xf2c14e);
pub const ERROR: Color = Color::hex(0xb92c1a);
pub const WARNING: Color = Color::hex(0x8a5a00);
pub const HINT: Color = Color::hex(0x2b62c4);
pub const SIDES: [Color; 4] = [
    Color::hex(0x2f5c9e),
    Color::hex(0xe2a63d),
    Color::hex(0x3b3e42),
    Color::hex(0xc2543a),
];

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
