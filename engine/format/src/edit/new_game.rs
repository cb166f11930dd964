//! A new game: a blank map, with the rules of a system or of another game.

use super::{History, Target};
use crate::document::{Grid, Path, Value};
use crate::file::{Source, within_limits};
use crate::hex::Orientation;
use crate::layers::{Edition, InForce, value_at};
use crate::model::{
    Fate, Game, Kind, Reading, Shape, TerrainLook, TextKind, WrittenChange, paths, placeholders,
    rewrite_references,
};
use crate::wording::in_words;
use std::error::Error;
use std::sync::Arc;

/// The systems that a new game can start from. Each is a game file: its title and subtitle describe
/// it, and its few hexes and units are its picture.
pub const SYSTEMS: [&str; 5] = [
    include_str!("../../systems/plain.toml"),
    include_str!("../../systems/horse-and-musket.toml"),
    include_str!("../../systems/modern.toml"),
    include_str!("../../systems/ancient.toml"),
    include_str!("../../systems/operational.toml"),
];

/// The parts of a game that tell of its own battle, and not of how it is played.
const OF_THE_BATTLE: [&str; 13] = [
    "subtitle",
    "credits",
    "cover",
    "panels",
    "map",
    "units",
    "tracks",
    "scenarios",
    "addenda",
    "examples",
    "playtesting",
    "dismissed",
    "notes",
];

/// The size and the hexes of a new map.
#[derive(Clone, Copy, Debug)]
pub struct BlankMap {
    pub columns: u32,
    pub rows: u32,
    pub orientation: Orientation,
}

/// Another game as it stands after its addenda, ready for [`new_game_with`]. Its comments are left
/// behind, since they speak of its own battle.
pub fn rules_of(game: &Source) -> Result<Source, Box<dyn Error>> {
    let mut printed = game.document().clone();
    // A scenario's own changes are no part of the game's rules.
    for id in Reading::of(printed.clone()).game.scenarios.keys() {
        printed.take(paths::scenario(id).key("changes").keys());
    }
    let in_force = InForce::resolve(&printed, &Edition::default(), None);
    if in_force.game().terrain.is_empty() {
        return Err("it has no terrain chart, so there is nothing to fill a map with".into());
    }
    let blank = Source::parse("format = 1\n")?;
    Ok(Source::parse(&blank.render(&in_force.reading.document)?)?)
}

/// A game in the plain system.
pub fn new_game(
    title: &str,
    columns: u32,
    rows: u32,
    orientation: Orientation,
) -> Result<Source, Box<dyn Error>> {
    let map = BlankMap {
        columns,
        rows,
        orientation,
    };
    new_game_with(&Source::parse(SYSTEMS[0])?, title, map)
}

/// A game with all of `rules` but its map, units and scenarios.
pub fn new_game_with(rules: &Source, title: &str, map: BlankMap) -> Result<Source, Box<dyn Error>> {
    let old = Reading::of(rules.document().clone());
    let mut document = old.document.clone();
    for key in OF_THE_BATTLE {
        document.take(&[key.into()]);
    }
    document.put(&["title".into()], title.into());
    add_map(&mut document, map, &old)?;
    add_scenario(&mut document, &old);
    document.take(Path::of(["counters", "scenario"]).keys());
    drop_variants_of_the_battle(&mut document, &old.game);
    detach_rulebook(&mut document, &old);
    drop_pictures(&mut document, &Path::default());
    let document = in_order_of(&old.document, &without_loose_references(&document));
    Ok(Source::parse(&rules.render(&document)?)?)
}

/// A new game with its length, and other names for its first sides. An empty name changes nothing.
pub fn with_sides_and_turns(
    game: &Source,
    names: &[String],
    turns: u32,
) -> Result<Source, Box<dyn Error>> {
    let mut history = History::new(game.document().clone());
    let seen = Reading::of(game.document().clone());
    let mut named = Vec::new();
    for (side, name) in seen.game.sides.keys().zip(names) {
        if !name.trim().is_empty() {
            named.push((paths::side(side), name.trim()));
        }
    }
    history.edit("", None, Target::Printed, &seen, |edit| {
        for (side, name) in &named {
            edit.set(&side.key("name"), *name)?;
        }
        edit.set(&paths::scenario(&"main".into()).key("turns"), turns)
    })?;
    // The names of phases and formations have followed by now.
    history.edit("", None, Target::Printed, &seen, |edit| {
        for (side, _) in &named {
            for (kind, thing) in edit.things_of_side(side.last()) {
                edit.match_id_to_name(kind, &thing);
            }
            edit.match_id_to_name(Kind::Side, side);
        }
        Ok(())
    })?;
    Ok(Source::parse(&game.render(history.document())?)?)
}

/// Zones that are whole edges fit any map, so homes and sources of supply can go on using them.
fn add_map(document: &mut Value, map: BlankMap, old: &Reading) -> Result<(), Box<dyn Error>> {
    let columns = map.columns.max(1);
    let rows = map.rows.max(1);
    let settings = Value::table([
        ("hexes", map.orientation.word().into()),
        ("shifted", "even".into()),
        ("columns", columns.into()),
        ("rows", rows.into()),
    ]);
    document.put(paths::map().keys(), settings);
    within_limits(document)?;
    let symbol = open_ground(&old.game);
    let blank = Grid::from_fn(columns as i32, rows as i32, |_| symbol);
    document.put(paths::terrain_grid().keys(), Value::Grid(Arc::new(blank)));
    for (id, zone) in old.game.map.iter().flat_map(|map| map.zones.iter()) {
        let path = paths::map().key("zones").key(id);
        if zone.edge.is_some()
            && zone.hexes.is_empty()
            && let Some(written) = old.document.get(&path)
        {
            document.put(path.keys(), written.clone());
        }
    }
    Ok(())
}

/// The sign of the terrain that looks clear or, failing that, of the first.
fn open_ground(game: &Game) -> &str {
    let mut terrains = game.terrain.iter();
    let clear = terrains.find(|(id, terrain)| terrain.look_as(id) == Some(TerrainLook::Clear));
    let chosen = clear.or(game.terrain.first());
    chosen
        .and_then(|(_, terrain)| terrain.symbol.as_deref())
        .unwrap_or(".")
}

/// The rules of replacements and command points do nothing without a scenario's numbers.
fn add_scenario(document: &mut Value, old: &Reading) {
    let scenario = paths::scenario(&"main".into());
    document.put(scenario.key("name").keys(), "First scenario".into());
    document.put(scenario.key("turns").keys(), 10.into());
    if let Some(first) = old.game.scenarios.keys().next() {
        for key in ["command_points", "replacements"] {
            if let Some(numbers) = old.document.get(&paths::scenario(first).key(key)) {
                document.put(scenario.key(key).keys(), numbers.clone());
            }
        }
    }
    let losses = Value::table([("for", "eliminated".into()), ("points", 1.into())]);
    document.put(scenario.key("victory").key("losses").keys(), losses);
}

fn is_of_the_battle(path: &Path) -> bool {
    path.words()
        .first()
        .is_some_and(|key| OF_THE_BATTLE.contains(key))
}

fn drop_variants_of_the_battle(document: &mut Value, old: &Game) {
    for (id, variant) in old.variants.iter() {
        let mut changes = variant.changes.iter().filter_map(WrittenChange::change);
        if changes.any(|change| is_of_the_battle(&change.path)) {
            document.take(Path::of(["variants", id.as_str()]).keys());
        }
    }
}

/// A value that the rulebook quotes from the old map or scenarios is written out.
fn detach_rulebook(document: &mut Value, old: &Reading) {
    for (id, section) in old.game.rulebook.iter() {
        let entry = Path::of(["rulebook", id.as_str()]);
        if let Some(written) = &section.text {
            let text = with_battle_written_out(written, old);
            let text = pattern!(r"!\[[^\]]*\]\([^)]*\)").replace_all(&text, "");
            document.put(entry.key("text").keys(), (&*text).into());
        }
        if section.governs.iter().any(is_of_the_battle) {
            let kept = section
                .governs
                .iter()
                .filter(|path| !is_of_the_battle(path));
            let kept = Value::list(kept.map(|path| path.to_string()));
            document.put(entry.key("governs").keys(), kept);
        }
    }
}

fn with_battle_written_out(written: &str, old: &Reading) -> String {
    let mut text = written.to_owned();
    for span in placeholders(written).into_iter().rev() {
        let Ok(path) = written[span.clone()].parse::<Path>() else {
            continue;
        };
        // `{scenarios}` lists whichever scenarios a game has.
        if !is_of_the_battle(&path) || path.words() == ["scenarios"] {
            continue;
        }
        let value = match path.words()[0] {
            "examples" => None,
            _ => value_at(&old.document, &old.ground, &path),
        };
        let words = value.as_ref().map(in_words).unwrap_or_default();
        let with_braces = span.start - 1..span.end + 1;
        text.replace_range(with_braces, &words.replace('{', "{{"));
    }
    text
}

/// The other game's pictures are in its own folder, where the new game cannot reach them.
fn drop_pictures(document: &mut Value, path: &Path) {
    if matches!(Shape::at(path), Some(Shape::Text(TextKind::Picture))) {
        document.take(path.keys());
        return;
    }
    let parts: Vec<_> = match document.get(path) {
        Some(Value::Table(table)) => table.keys().map(|key| path.key(key)).collect(),
        Some(Value::List(list)) => (0..list.len()).map(|index| path.member(index)).collect(),
        _ => Vec::new(),
    };
    for part in parts {
        drop_pictures(document, &part);
    }
}

/// Takes the old map's hexes and zones, and the old units, out of homes, sources of supply and
/// special rules.
fn without_loose_references(document: &Value) -> Value {
    let zones = document.get(&paths::map().key("zones"));
    let formations = document.child("formations");
    rewrite_references(document, |reference| {
        let is_place = reference.kind.targets().contains(&Kind::Hex);
        let is_kept_zone = zones.is_some_and(|zones| zones.child(reference.name).is_some());
        let is_unit = reference.kind.targets().contains(&Kind::Unit);
        let is_kept_formation = formations.is_some_and(|all| all.child(reference.name).is_some());
        if (is_place && !is_kept_zone) || (is_unit && !is_kept_formation) {
            Fate::Drop
        } else {
            Fate::Keep
        }
    })
}

/// The new document, with its parts where the old one had them.
fn in_order_of(old: &Value, new: &Value) -> Value {
    let keys = [old, new]
        .into_iter()
        .filter_map(Value::as_table)
        .flat_map(|table| table.keys());
    Value::table(keys.filter_map(|key| Some((&**key, new.child(key)?.clone()))))
}
