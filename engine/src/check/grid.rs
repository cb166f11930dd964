//! The map's grids of terrain and elevation.

use super::{Mark, Report};
use crate::document::{Grid, Path, Value};
use crate::hex::Hex;
use crate::layers::InForce;
use crate::model::{Ground, Kind, NO_HEX, Reading, paths};
use std::collections::HashMap;

/// So that a map full of one wrong sign does not drown in marks.
const MOST_MARKS: usize = 50;

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let Reading { document, game, ground, problems } = &*in_force.reading;
    let mut symbols = HashMap::new();
    for (id, symbol) in game.terrain.iter().filter_map(|(id, terrain)| Some((id, terrain.symbol.as_deref()?))) {
        if let Some(other) = symbols.insert(symbol, id) {
            let headline = format!(
                "{} and {} both have the symbol “{symbol}”.",
                game.name_of(Kind::Terrain, other),
                game.name_of(Kind::Terrain, id)
            );
            report.error(
                "duplicate-symbol",
                paths::terrain(id).key("symbol"),
                headline,
                "Give one of them another symbol.",
            );
        }
    }
    let grid = |path: &Path| document.get(path).and_then(Value::as_grid);
    if let Some(terrain) = grid(&paths::terrain_grid()) {
        ragged(ground, terrain, paths::terrain_grid(), report);
        let has_lost_symbol = problems
            .iter()
            .any(|problem| matches!(problem.path.words()[..], ["terrain"] | ["terrain", _] | ["terrain", _, "symbol"]));
        let is_known = |word: &str| {
            has_lost_symbol || word == NO_HEX || word.split('+').all(|symbol| symbols.contains_key(symbol))
        };
        for (word, hexes) in uses(ground, terrain, is_known) {
            let headline = format!("{} the symbol “{word}”, which no terrain has.", hexes_have(ground, &hexes));
            report
                .error(
                    "unknown-terrain",
                    paths::hex_terrain(&ground.label(hexes[0])),
                    headline,
                    "Paint over it, or give a terrain that symbol.",
                )
                .mark(hexes.into_iter().take(MOST_MARKS).map(Mark::Hex));
        }
    }
    if let Some(elevation) = grid(&paths::elevation_grid()) {
        ragged(ground, elevation, paths::elevation_grid(), report);
        for (word, hexes) in uses(ground, elevation, |word| word == NO_HEX || word.parse::<i32>().is_ok()) {
            let headline =
                format!("{} the elevation “{word}”, which is not a whole number.", hexes_have(ground, &hexes));
            report
                .error(
                    "bad-elevation",
                    paths::elevation_grid().key(ground.label(hexes[0])),
                    headline,
                    "Paint a level over it.",
                )
                .mark(hexes.into_iter().take(MOST_MARKS).map(Mark::Hex));
        }
    }
    if ground.area() > 0 && !ground.numbering.can_label(Hex::new(ground.columns - 1, ground.rows - 1)) {
        let headline = format!(
            "The map's last hexes cannot be numbered with {} digits for column and row.",
            ground.numbering.digits
        );
        report.error("bad-numbering", paths::map().key("numbering").key("digits"), headline, "Allow more digits.");
    }
}

fn ragged(ground: &Ground, grid: &Grid, path: Path, report: &mut Report) {
    let what = path.last().to_owned();
    let advice = "Correct the map's size, or fit the grid to it.";
    if grid.row_count() != ground.rows as usize || ground.area() == 0 {
        report.error(
            "ragged-map",
            path,
            format!("The map should have {} rows, but its {what} has {}.", ground.rows.max(1), grid.row_count()),
            advice,
        );
    } else if let Some(row) = (0..grid.row_count()).find(|&row| grid.row(row).len() != ground.columns as usize) {
        let headline = format!(
            "Row {} of the {what} has {} hexes, but the map has {} columns.",
            row + 1,
            grid.row(row).len(),
            ground.columns
        );
        let last = Hex::new(ground.columns - 1, row as i32);
        report.error("ragged-map", path.key(ground.label(last)), headline, advice).mark([Mark::Hex(last)]);
    }
}

/// Each word that is not known, with the hexes that have it.
fn uses<'a>(ground: &Ground, grid: &'a Grid, is_known: impl Fn(&str) -> bool) -> indexmap::IndexMap<&'a str, Vec<Hex>> {
    let unknown: Vec<_> = grid.words().map(|word| (!is_known(word)).then_some(word)).collect();
    let mut uses = indexmap::IndexMap::<_, Vec<_>>::new();
    if unknown.iter().any(Option::is_some) {
        for (hex, word) in ground.hexes().filter_map(|hex| Some((hex, unknown[grid.word_index(hex)?]?))) {
            uses.entry(word).or_default().push(hex);
        }
    }
    uses
}

fn hexes_have(ground: &Ground, hexes: &[Hex]) -> String {
    match hexes.len() {
        1 => format!("Hex {} has", ground.label(hexes[0])),
        count => format!("Hex {} and {} more have", ground.label(hexes[0]), count - 1),
    }
}
