//! Naming a place in the file as a designer would.

use sandtable_format::document::Path;
use sandtable_format::model::{Game, Kind, Shape, TextKind};
use sandtable_format::wording::sentence::Sentence;

/// A path in a designer's words: the last thing with a name on it, then the keys below that.
pub fn describe_path(game: &Game, path: &Path) -> String {
    // A designer knows the parts of a special rule by its sentence, and not by their keys.
    let rule = Sentence::thing_at(path);
    let path = rule.as_ref().unwrap_or(path);
    let mut thing = None;
    let mut below = Vec::new();
    for (depth, key) in path.keys().iter().enumerate() {
        let holder = Shape::at(&path.prefix(depth));
        if let Some(&Shape::Map {
            key: TextKind::Id(kind),
            defines,
            ..
        }) = holder
            && (defines || kind == Kind::Unit)
        {
            thing = Some(if defines {
                describe_thing(game, path, kind, key)
            } else {
                format!("the set-up of {}", game.name_of(kind, key))
            });
            below.clear();
            continue;
        }
        let is_index =
            key.parse::<usize>().is_ok() && holder.is_some_and(|list| !list.is_ordered());
        if !is_index {
            below.push(key.replace('_', " "));
        }
    }
    let below = below.join(" › ");
    match (thing, below.as_str()) {
        (None, "") => "the game".into(),
        (None, _) => format!("the game's “{below}”"),
        (Some(thing), "") => thing,
        (Some(thing), _) => format!("the “{below}” of {thing}"),
    }
}

fn describe_thing(game: &Game, path: &Path, kind: Kind, key: &str) -> String {
    let name = game.name_of(kind, key);
    match kind {
        Kind::Unit | Kind::Formation | Kind::Box | Kind::Track => name,
        Kind::Section => format!("section {key}"),
        Kind::Reinforcement => {
            let scenario = game.scenarios.get(path.prefix(2).last());
            let entry = scenario.and_then(|scenario| scenario.reinforcements.get(key));
            let name = entry.map_or(name, |entry| game.name_of_reinforcement(entry));
            format!("the reinforcement “{name}”")
        }
        _ => format!("the {} “{name}”", kind.noun()),
    }
}
