//! The map's grids of terrain and elevation.

use super::{Chapter, Check, Code, Fix, Report, Run, Severity};
use sandtable_format::document::{Grid, Path, Value, Verb};
use sandtable_format::hex::{Hex, NumberingFlaw};
use sandtable_format::layers::InForce;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{Ground, Kind, NO_HEX, Reading, paths};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) const CHECK: Check = Check::new(
    Run::Game(run),
    &[
        &RAGGED_MAP,
        &UNKNOWN_TERRAIN,
        &DUPLICATE_SYMBOL,
        &BAD_ELEVATION,
        &BAD_NUMBERING,
    ],
);

pub(super) const RAGGED_MAP: Code = Code {
    name: "ragged-map",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "The grid of terrain or elevation is not of the map's size.",
    matters: "Some hexes have no terrain, or the rest of a row has slipped sideways.",
    cure: "Correct the size, or add or remove hexes in the grid.",
    rests_on: &[],
};

pub(super) const UNKNOWN_TERRAIN: Code = Code {
    name: "unknown-terrain",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "A symbol on the map belongs to no terrain.",
    matters: "Those hexes have no cost and no effect on combat.",
    cure: "Paint over them, or give a terrain that symbol.",
    rests_on: &[],
};

pub(super) const DUPLICATE_SYMBOL: Code = Code {
    name: "duplicate-symbol",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "Two terrains have the same symbol.",
    matters: "The map cannot say which of them a hex has.",
    cure: "Give one of them another symbol.",
    rests_on: &[],
};

pub(super) const BAD_ELEVATION: Code = Code {
    name: "bad-elevation",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "A hex's level is not a whole number.",
    matters: "Slopes and lines of sight cannot be worked out.",
    cure: "Paint a level over it.",
    rests_on: &[],
};

pub(super) const BAD_NUMBERING: Code = Code {
    name: "bad-numbering",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "Hex numbers have too few digits for the map's last column or row, or letters would start before A.",
    matters: "Those hexes cannot be named.",
    cure: "Allow more digits, or start counting elsewhere.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let Reading {
        document,
        game,
        ground,
        ..
    } = &*in_force.reading;
    let mut symbols = HashMap::new();
    for (id, symbol) in game
        .terrain
        .iter()
        .filter_map(|(id, terrain)| Some((id, terrain.symbol.as_deref()?)))
    {
        if let Some(other) = symbols.insert(symbol, id) {
            let headline = format!(
                "{} and {} both have the symbol “{symbol}”.",
                game.name_of(Kind::Terrain, other),
                game.name_of(Kind::Terrain, id)
            );
            report.error(
                &DUPLICATE_SYMBOL,
                paths::terrain(id).key("symbol"),
                headline,
                "Give one of them another symbol.",
            );
        }
    }
    let grid = |path: &Path| document.get(path).and_then(Value::as_grid);
    if let Some(terrain) = grid(&paths::terrain_grid()) {
        let plain = game
            .terrain
            .values()
            .find_map(|terrain| terrain.symbol.as_deref())
            .unwrap_or(NO_HEX);
        ragged(in_force, terrain, paths::terrain_grid(), plain, report);
        let is_symbol = |lost: &Path| {
            matches!(
                lost.words()[..],
                ["terrain"] | ["terrain", _] | ["terrain", _, "symbol"]
            )
        };
        if !report.has(&DUPLICATE_SYMBOL) && !report.lost().any(is_symbol) {
            unknown_symbols(&in_force.reading, terrain, report);
        }
    }
    if let Some(elevation) = grid(&paths::elevation_grid()) {
        // If both grids are of one size, it is the stated size that is wrong, and that has been said.
        let size = |grid: &Grid| (grid.row_count(), grid.widest_row());
        if !(report.has(&RAGGED_MAP)
            && grid(&paths::terrain_grid()).is_some_and(|it| size(it) == size(elevation)))
        {
            ragged(in_force, elevation, paths::elevation_grid(), "0", report);
        }
        for (word, hexes) in uses(ground, elevation, |word| {
            word == NO_HEX || word.parse::<i32>().is_ok()
        }) {
            let headline = format!(
                "{} the elevation “{word}”, which is not a whole number.",
                hexes_have(ground, &hexes)
            );
            report
                .error(
                    &BAD_ELEVATION,
                    paths::elevation_grid().key(ground.label(hexes[0])),
                    headline,
                    "Paint a level over it.",
                )
                .fix([paint(
                    "Put them at level 0".into(),
                    &paths::elevation_grid(),
                    ground,
                    &hexes,
                    0.into(),
                )])
                .mark(hexes.into_iter().map(SheetPlace::Hex));
        }
    }
    if let Some(flaw) = ground.numbering.flaw().filter(|_| ground.area() > 0) {
        let (key, advice) = match flaw {
            NumberingFlaw::TooFewDigits(_) => ("digits", "Allow more digits."),
            _ => ("letters", "Letters count from 1, which is A."),
        };
        report.error(
            &BAD_NUMBERING,
            paths::map().key("numbering").key(key),
            flaw.to_string(),
            advice,
        );
    }
}

fn unknown_symbols(Reading { game, ground, .. }: &Reading, grid: &Grid, report: &mut Report) {
    let is_known = |symbol: &str| {
        game.terrain
            .values()
            .any(|terrain| terrain.symbol.as_deref() == Some(symbol))
    };
    let mut unknown = indexmap::IndexMap::<_, Vec<_>>::new();
    for (word, hexes) in uses(ground, grid, |word| {
        word == NO_HEX || word.split('+').all(is_known)
    }) {
        unknown
            .entry(
                word.split('+')
                    .find(|symbol| !is_known(symbol))
                    .unwrap_or(word),
            )
            .or_default()
            .extend(hexes);
    }
    let is_drawn = |symbol: &str| {
        grid.words()
            .any(|word| word.split('+').any(|part| part == symbol))
    };
    for (symbol, hexes) in unknown {
        let is_alike = |other: &str| other.to_lowercase() == symbol.to_lowercase();
        let by_symbol = || {
            game.terrain
                .iter()
                .filter_map(|(id, terrain)| Some((id, terrain.symbol.as_deref()?)))
        };
        let alike = by_symbol().find(|(_, other)| is_alike(other));
        let name = |id| game.name_of(Kind::Terrain, id);
        let advice = alike.map_or(
            "Paint over it, or give a terrain that symbol.".into(),
            |(_, it)| format!("Did you mean “{it}”?"),
        );
        let headline = format!(
            "{} the symbol “{symbol}”, which no terrain has.",
            hexes_have(ground, &hexes)
        );
        let is_unmixed = hexes.iter().all(|&hex| grid.word(hex) == Some(symbol));
        let repaint = alike.or(by_symbol().next()).map(|(id, _)| {
            paint(
                format!("Paint {} over it", name(id)),
                &paths::terrain_grid(),
                ground,
                &hexes,
                id.into(),
            )
            .plain_if(alike.is_some() && is_unmixed)
        });
        let adopt = by_symbol()
            .filter(|(_, own)| !is_drawn(own))
            .take(3)
            .map(|(id, _)| {
                Fix::set(
                    format!("Make “{symbol}” the symbol of {}", name(id)),
                    paths::terrain(id).key("symbol"),
                    symbol,
                )
            });
        report
            .error(
                &UNKNOWN_TERRAIN,
                paths::hex_terrain(&ground.label(hexes[0])),
                headline,
                advice,
            )
            .fix(repaint.into_iter().chain(adopt))
            .mark(hexes.into_iter().map(SheetPlace::Hex));
    }
}

fn paint(title: String, grid: &Path, ground: &Ground, hexes: &[Hex], value: Value) -> Fix {
    Fix::new(
        title,
        hexes
            .iter()
            .map(|&hex| (grid.key(ground.label(hex)), Verb::To(value.clone()))),
    )
}

fn ragged(in_force: &InForce, grid: &Grid, path: Path, filler: &str, report: &mut Report) {
    let ground = &in_force.reading.ground;
    let what = path.last().to_owned();
    let rows = grid.row_count();
    let advice = "Correct the map's size, or fit the grid to it.";
    let finding = if rows != ground.rows as usize || ground.area() == 0 {
        let headline = format!(
            "The map should have {} rows, but its {what} has {rows}.",
            ground.rows.max(1)
        );
        report.error(&RAGGED_MAP, path.clone(), headline, advice)
    } else if let Some(row) = (0..rows).find(|&row| grid.row(row).len() != ground.columns as usize)
    {
        let number = row + 1;
        let length = grid.row(row).len();
        let headline = format!(
            "Row {number} of the {what} has {length} hexes, but the map has {} columns.",
            ground.columns
        );
        let last = Hex::new(ground.columns - 1, row as i32);
        report
            .error(&RAGGED_MAP, path.key(ground.label(last)), headline, advice)
            .mark([SheetPlace::Hex(last)])
    } else {
        return;
    };
    let columns = grid.widest_row();
    if path == paths::terrain_grid()
        && rows > 0
        && (0..rows).all(|row| grid.row(row).len() == columns)
    {
        let sizes = [
            ("columns", columns as i32, ground.columns),
            ("rows", rows as i32, ground.rows),
        ];
        let wrong = sizes
            .into_iter()
            .filter(|(_, drawn, stated)| drawn != stated);
        let changes = wrong.map(|(key, drawn, _)| (paths::map().key(key), Verb::To(drawn.into())));
        finding.fix([Fix::new(
            format!("Make the map {columns} × {rows}, as it is drawn"),
            changes,
        )
        .plain_if(true)]);
    }
    let Some(grid) = in_force.printed.get(&path).and_then(Value::as_grid) else {
        return;
    };
    let fitted = Grid::from_fn(ground.columns.max(1), ground.rows.max(1), |hex| {
        grid.word(hex).unwrap_or(filler)
    });
    finding.fix([Fix::set(
        "Pad or crop the grid to the map's size",
        path,
        Value::Grid(Arc::new(fitted)),
    )]);
}

/// Each word that is not known, with the hexes that have it.
fn uses<'a>(
    ground: &Ground,
    grid: &'a Grid,
    is_known: impl Fn(&str) -> bool,
) -> indexmap::IndexMap<&'a str, Vec<Hex>> {
    let unknown: Vec<_> = grid
        .words()
        .map(|word| (!is_known(word)).then_some(word))
        .collect();
    let mut uses = indexmap::IndexMap::<_, Vec<_>>::new();
    if unknown.iter().any(Option::is_some) {
        for (hex, word) in ground
            .hexes()
            .filter_map(|hex| Some((hex, unknown[grid.word_index(hex)?]?)))
        {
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
