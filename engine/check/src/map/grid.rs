//! The map's grids of terrain and elevation.

use crate::machinery::{Chapter, Check, Code, Finding, Fix, Report, Run, Severity};
use indexmap::IndexMap;
use sandtable_format::document::{Grid, Path, Value, Verb};
use sandtable_format::hex::{Hex, NumberingFlaw};
use sandtable_format::layers::InForce;
use sandtable_format::model::{Game, Ground, Kind, NO_HEX, Reading, TerrainId, paths};
use std::collections::HashMap;
use std::sync::Arc;

pub(crate) const CHECK: Check = Check::new(
    Run::Game(run),
    &[
        &RAGGED_MAP,
        &UNKNOWN_TERRAIN,
        &DUPLICATE_SYMBOL,
        &BAD_ELEVATION,
        &BAD_NUMBERING,
    ],
);

pub(crate) const RAGGED_MAP: Code = Code {
    name: "ragged-map",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "The grid of terrain or elevation is not of the map's size.",
    matters: "Some hexes have no terrain, or the rest of a row has slipped sideways.",
    cure: "Correct the size, or add or remove hexes in the grid.",
    rests_on: &[],
};

pub(crate) const UNKNOWN_TERRAIN: Code = Code {
    name: "unknown-terrain",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "A symbol on the map belongs to no terrain.",
    matters: "Those hexes have no cost and no effect on combat.",
    cure: "Paint over them, or give a terrain that symbol.",
    rests_on: &[],
};

pub(crate) const DUPLICATE_SYMBOL: Code = Code {
    name: "duplicate-symbol",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "Two terrains have the same symbol.",
    matters: "The map cannot say which of them a hex has.",
    cure: "Give one of them another symbol.",
    rests_on: &[],
};

pub(crate) const BAD_ELEVATION: Code = Code {
    name: "bad-elevation",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "A hex's level is not a whole number.",
    matters: "Slopes and lines of sight cannot be worked out.",
    cure: "Paint a level over it.",
    rests_on: &[],
};

pub(crate) const BAD_NUMBERING: Code = Code {
    name: "bad-numbering",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "Hex numbers have too few digits for the map's last column or row, or letters would \
        start before A.",
    matters: "Those hexes cannot be named.",
    cure: "Allow more digits, or start counting elsewhere.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let reading = &*in_force.reading;
    let grid_at = |path: Path| reading.document.get(&path).and_then(Value::as_grid);
    let terrain = grid_at(paths::terrain_grid());
    let elevation = grid_at(paths::elevation_grid());
    check_symbols_differ(&reading.game, report);

    if let Some(terrain) = terrain {
        let filler = symbols(&reading.game)
            .next()
            .map_or(NO_HEX, |(_, symbol)| symbol);
        check_size(in_force, terrain, paths::terrain_grid(), filler, report);
        if !report.has(&DUPLICATE_SYMBOL) && !report.lost().any(could_hold_symbol) {
            for (symbol, hexes) in unknown_symbols(reading, terrain) {
                report_unknown_symbol(reading, terrain, symbol, &hexes, report);
            }
        }
    }

    if let Some(elevation) = elevation {
        // If both grids are of one size, it is the stated size that is wrong, and that has been
        // said.
        let size = |grid: &Grid| (grid.row_count(), grid.widest_row());
        let is_told = report.has(&RAGGED_MAP)
            && terrain.is_some_and(|terrain| size(terrain) == size(elevation));
        if !is_told {
            check_size(in_force, elevation, paths::elevation_grid(), "0", report);
        }
        check_levels(&reading.ground, elevation, report);
    }
    check_numbering(&reading.ground, report);
}

/// Each terrain that has a symbol, with that symbol.
fn symbols(game: &Game) -> impl Iterator<Item = (&TerrainId, &str)> {
    game.terrain
        .iter()
        .filter_map(|(id, terrain)| Some((id, terrain.symbol.as_deref()?)))
}

fn could_hold_symbol(path: &Path) -> bool {
    matches!(
        path.words()[..],
        ["terrain"] | ["terrain", _] | ["terrain", _, "symbol"]
    )
}

fn check_symbols_differ(game: &Game, report: &mut Report) {
    let mut owners = HashMap::new();
    for (id, symbol) in symbols(game) {
        if let Some(other) = owners.insert(symbol, id) {
            let path = paths::terrain(id).key("symbol");
            let headline = format!(
                "{} and {} both have the symbol “{symbol}”.",
                game.name_of(Kind::Terrain, other),
                game.name_of(Kind::Terrain, id)
            );
            let advice = "Give one of them another symbol.";
            report.error(&DUPLICATE_SYMBOL, path, headline, advice);
        }
    }
}

/// Each symbol of the grid that no terrain has, with the hexes that have it.
fn unknown_symbols<'a>(reading: &Reading, grid: &'a Grid) -> IndexMap<&'a str, Vec<Hex>> {
    let is_known = |symbol: &str| symbols(&reading.game).any(|(_, known)| known == symbol);
    let is_known_mix = |word: &str| word == NO_HEX || word.split('+').all(is_known);
    let mut unknown = IndexMap::<_, Vec<_>>::new();
    for (word, hexes) in unknown_words(&reading.ground, grid, is_known_mix) {
        let symbol = word.split('+').find(|symbol| !is_known(symbol));
        unknown
            .entry(symbol.unwrap_or(word))
            .or_default()
            .extend(hexes);
    }
    unknown
}

fn report_unknown_symbol(
    reading: &Reading,
    grid: &Grid,
    symbol: &str,
    hexes: &[Hex],
    report: &mut Report,
) {
    let Reading { game, ground, .. } = reading;
    let in_other_case =
        symbols(game).find(|(_, other)| other.to_lowercase() == symbol.to_lowercase());
    let path = paths::hex_terrain(&ground.label(hexes[0]));
    let headline = format!(
        "{} the symbol “{symbol}”, which no terrain has.",
        hexes_have(ground, hexes)
    );
    let advice = match in_other_case {
        Some((_, other)) => format!("Did you mean “{other}”?"),
        None => "Paint over it, or give a terrain that symbol.".into(),
    };
    let finding = report.error(&UNKNOWN_TERRAIN, path, headline, advice);
    finding.mark_hexes(hexes.iter().copied());

    if let Some((id, _)) = in_other_case.or(symbols(game).next()) {
        let is_unmixed = hexes.iter().all(|&hex| grid.word(hex) == Some(symbol));
        let title = format!("Paint {} over it", game.name_of(Kind::Terrain, id));
        let fix = paint(title, &paths::terrain_grid(), ground, hexes, id.into());
        finding.propose(fix.plain_if(in_other_case.is_some() && is_unmixed));
    }
    let is_drawn = |symbol: &str| {
        grid.words()
            .any(|word| word.split('+').any(|part| part == symbol))
    };
    for (id, _) in symbols(game).filter(|(_, own)| !is_drawn(own)).take(3) {
        let name = game.name_of(Kind::Terrain, id);
        let title = format!("Make “{symbol}” the symbol of {name}");
        finding.propose(Fix::set(title, paths::terrain(id).key("symbol"), symbol));
    }
}

fn check_levels(ground: &Ground, elevation: &Grid, report: &mut Report) {
    let grid_path = paths::elevation_grid();
    let is_level = |word: &str| word == NO_HEX || word.parse::<i32>().is_ok();
    for (word, hexes) in unknown_words(ground, elevation, is_level) {
        let path = grid_path.key(ground.label(hexes[0]));
        let headline = format!(
            "{} the elevation “{word}”, which is not a whole number.",
            hexes_have(ground, &hexes)
        );
        let title = "Put them at level 0".into();
        report
            .error(&BAD_ELEVATION, path, headline, "Paint a level over it.")
            .propose(paint(title, &grid_path, ground, &hexes, 0.into()))
            .mark_hexes(hexes);
    }
}

fn check_numbering(ground: &Ground, report: &mut Report) {
    if ground.area() > 0
        && let Some(flaw) = ground.numbering.flaw()
    {
        let (key, advice) = match flaw {
            NumberingFlaw::TooFewDigits(_) => ("digits", "Allow more digits."),
            _ => ("letters", "Letters count from 1, which is A."),
        };
        let path = paths::map().key("numbering").key(key);
        report.error(&BAD_NUMBERING, path, flaw.to_string(), advice);
    }
}

fn paint(title: String, grid: &Path, ground: &Ground, hexes: &[Hex], value: Value) -> Fix {
    let changes = hexes
        .iter()
        .map(|&hex| (grid.key(ground.label(hex)), Verb::To(value.clone())));
    Fix::new(title, changes)
}

/// Compares a grid with the map's stated size. A fix pads it with `filler`.
fn check_size(in_force: &InForce, grid: &Grid, path: Path, filler: &str, report: &mut Report) {
    let ground = &in_force.reading.ground;
    let Some(finding) = report_wrong_size(ground, grid, &path, report) else {
        return;
    };
    if path == paths::terrain_grid()
        && let Some(fix) = resize_map(ground, grid)
    {
        finding.propose(fix);
    }
    if let Some(printed) = in_force.printed.get(&path).and_then(Value::as_grid) {
        let fitted = Grid::from_fn(ground.columns.max(1), ground.rows.max(1), |hex| {
            printed.word(hex).unwrap_or(filler)
        });
        let title = "Pad or crop the grid to the map's size";
        finding.propose(Fix::set(title, path, Value::Grid(Arc::new(fitted))));
    }
}

fn report_wrong_size<'r>(
    ground: &Ground,
    grid: &Grid,
    path: &Path,
    report: &'r mut Report,
) -> Option<&'r mut Finding> {
    let what = path.last();
    let rows = grid.row_count();
    let advice = "Correct the map's size, or fit the grid to it.";
    if rows != ground.rows as usize || ground.area() == 0 {
        let headline = format!(
            "The map should have {} rows, but its {what} has {rows}.",
            ground.rows.max(1)
        );
        return Some(report.error(&RAGGED_MAP, path.clone(), headline, advice));
    }
    let row = (0..rows).find(|&row| grid.row(row).len() != ground.columns as usize)?;
    let number = row + 1;
    let length = grid.row(row).len();
    let headline = format!(
        "Row {number} of the {what} has {length} hexes, but the map has {} columns.",
        ground.columns
    );
    let last = Hex::new(ground.columns - 1, row as i32);
    let finding = report.error(&RAGGED_MAP, path.key(ground.label(last)), headline, advice);
    Some(finding.mark_hexes([last]))
}

/// Gives the map the size of its grid, if that is a whole rectangle.
fn resize_map(ground: &Ground, grid: &Grid) -> Option<Fix> {
    let rows = grid.row_count();
    let columns = grid.widest_row();
    if rows == 0 || (0..rows).any(|row| grid.row(row).len() != columns) {
        return None;
    }
    let mut changes = Vec::new();
    for (key, drawn, stated) in [
        ("columns", columns as i32, ground.columns),
        ("rows", rows as i32, ground.rows),
    ] {
        if drawn != stated {
            changes.push((paths::map().key(key), Verb::To(drawn.into())));
        }
    }
    let title = format!("Make the map {columns} × {rows}, as it is drawn");
    Some(Fix::new(title, changes).plain())
}

/// Each word of a grid that is not known, with the hexes that have it.
fn unknown_words<'a>(
    ground: &Ground,
    grid: &'a Grid,
    is_known: impl Fn(&str) -> bool,
) -> IndexMap<&'a str, Vec<Hex>> {
    let words: Vec<_> = grid.words().collect();
    let is_unknown: Vec<_> = words.iter().map(|word| !is_known(word)).collect();
    let mut unknown = IndexMap::<_, Vec<_>>::new();
    // A grid has few different words, so a sound one is passed without a look at its hexes.
    if !is_unknown.contains(&true) {
        return unknown;
    }
    for hex in ground.hexes() {
        if let Some(index) = grid.word_index(hex)
            && is_unknown[index]
        {
            unknown.entry(words[index]).or_default().push(hex);
        }
    }
    unknown
}

/// The start of a sentence about some hexes.
fn hexes_have(ground: &Ground, hexes: &[Hex]) -> String {
    match hexes.len() {
        1 => format!("Hex {} has", ground.label(hexes[0])),
        count => format!("Hex {} and {} more have", ground.label(hexes[0]), count - 1),
    }
}
