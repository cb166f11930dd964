//! How large a game may be.

use crate::document::Value;
use crate::model::{MAX_MAP_SIDE, MAX_UNITS, paths};
use toml_parser::lexer::TokenKind;

/// The size of the largest file that is read or written.
pub const MAX_FILE_BYTES: u64 = 32 * 1024 * 1024;
const MAX_PARTS: usize = 2_000_000;

/// A value takes far more room once it is read than its few letters do, so they are counted first.
pub(super) fn few_enough_parts(text: &str) -> Result<(), String> {
    use TokenKind::{Comma, Dot, Equals, LeftCurlyBracket, LeftSquareBracket};
    let is_mark = |kind: &TokenKind| {
        matches!(
            kind,
            Comma | Dot | Equals | LeftCurlyBracket | LeftSquareBracket
        )
    };
    let marks = || {
        toml_parser::Source::new(text)
            .lex()
            .map(|token| token.kind())
            .filter(is_mark)
    };
    // Counting signs, those in texts too, is far quicker, and nearly always settles it.
    let signs = text
        .bytes()
        .filter(|sign| matches!(sign, b',' | b'.' | b'=' | b'{' | b'['))
        .count();
    if signs > MAX_PARTS && marks().nth(MAX_PARTS).is_some() {
        Err(
            "the file has more than 2,000,000 keys and values, the most that Sandtable reads"
                .into(),
        )
    } else {
        Ok(())
    }
}

/// What is said of a file that is past [`MAX_FILE_BYTES`].
pub fn file_too_large() -> String {
    format!(
        "the file is larger than {} MB, the most that Sandtable reads",
        MAX_FILE_BYTES >> 20
    )
}

/// Fails, in words, if the map is too large or there are too many units.
pub(crate) fn within_limits(document: &Value) -> Result<(), String> {
    if longest_side_of_map(document) > f64::from(MAX_MAP_SIDE) {
        return Err(format!(
            "the map is larger than {MAX_MAP_SIDE} × {MAX_MAP_SIDE} hexes, the most that a game may have"
        ));
    }
    match document.child("units").and_then(Value::as_table) {
        Some(units) if units.len() > MAX_UNITS => Err(format!(
            "there are {} units, and a game may have {MAX_UNITS}",
            units.len()
        )),
        _ => Ok(()),
    }
}

/// In hexes, as the map's size is stated or as its grids are drawn.
fn longest_side_of_map(document: &Value) -> f64 {
    let mut longest: f64 = 0.0;
    for path in [paths::map().key("columns"), paths::map().key("rows")] {
        if let Some(stated) = document.get(&path).and_then(Value::as_number) {
            longest = longest.max(stated);
        }
    }
    for path in [paths::terrain_grid(), paths::elevation_grid()] {
        if let Some(grid) = document.get(&path).and_then(Value::as_grid) {
            longest = longest.max(grid.widest_row().max(grid.row_count()) as f64);
        }
    }
    longest
}
