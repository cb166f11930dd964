//! How large a game may be.

use crate::document::Value;
use crate::model::{MAX_MAP_SIDE, MAX_UNITS, paths};
use toml_parser::lexer::TokenKind;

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

pub fn file_too_large() -> String {
    format!(
        "the file is larger than {} MB, the most that Sandtable reads",
        MAX_FILE_BYTES >> 20
    )
}

pub(crate) fn within_limits(document: &Value) -> Result<(), String> {
    let stated = ["columns", "rows"].map(|key| {
        document
            .get(&paths::map().key(key))
            .and_then(Value::as_number)
            .unwrap_or(0.0)
    });
    let grids = [paths::terrain_grid(), paths::elevation_grid()]
        .map(|path| document.get(&path).and_then(Value::as_grid));
    let seen = grids
        .into_iter()
        .flatten()
        .map(|grid| grid.widest_row().max(grid.row_count()))
        .max()
        .unwrap_or(0) as f64;
    if seen.max(stated[0]).max(stated[1]) > f64::from(MAX_MAP_SIDE) {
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
