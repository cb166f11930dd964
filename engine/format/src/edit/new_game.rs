use crate::document::{Grid, Value};
use crate::file::{Source, within_limits};
use crate::hex::Orientation;
use crate::model::paths;
use std::sync::Arc;

/// A game with a blank map, two sides, usual terrain, unit types and a sequence of play.
pub fn new_game(
    title: &str,
    columns: u32,
    rows: u32,
    orientation: Orientation,
) -> Result<Source, Box<dyn std::error::Error>> {
    let template = Source::parse(include_str!("new_game.toml"))?;
    let mut document = template.document().clone();
    let hexes = if orientation == Orientation::Flat {
        "flat"
    } else {
        "pointy"
    };
    for (key, value) in [
        ("columns", columns.max(1).into()),
        ("rows", rows.max(1).into()),
        ("hexes", hexes.into()),
    ] {
        document.put(paths::map().key(key).keys(), value);
    }
    within_limits(&document)?;
    let blank = Grid::from_fn(columns.max(1) as i32, rows.max(1) as i32, |_| ".");
    document.put(paths::terrain_grid().keys(), Value::Grid(Arc::new(blank)));
    document.put(&["title".into()], title.into());
    Ok(Source::parse(&template.render(&document)?)?)
}
