//! What the rules and their values are called.

use crate::document::Path;
use crate::model::{Game, Kind, Scenario, Shape, TextKind, kind_at, name_or_id};

/// The label of a value among its neighbours.
pub fn of_key(path: &Path) -> String {
    let label = Shape::shown_at(path).and_then(|shown| shown.label.clone());
    label.unwrap_or_else(|| name_or_id(None, path.last()))
}

/// The same, for any entry: a thing goes by its name, and a member of a list by its place.
pub fn label_of(game: &Game, path: &Path) -> String {
    let key = path.last();
    match (&path.words()[..], Shape::at(&path.parent())) {
        (["tables", _, "rows", _], _) => format!("Roll {key}"),
        ([.., "changes", _], _) => format!("Change {key}"),
        (["scenarios", of, "reinforcements", id], _) => arriving(game, of, id),
        (["scenarios", of, "victory", id], _) => {
            let victory = game.scenarios.get(*of).and_then(|it| it.victory.get(*id));
            name_or_id(victory.and_then(|it| it.name.as_deref()), id)
        }
        (
            _,
            Some(&Shape::Map {
                key: TextKind::Id(kind),
                ..
            }),
        ) => game.name_of(kind, key),
        _ => of_key(path),
    }
}

/// What an empty field means, where the format has no usual value for it.
pub fn when_absent(path: &Path) -> Option<&'static str> {
    Shape::shown_at(path)?.when_absent.as_deref()
}

/// A path in full: “Rout › Hexes that it runs”.
pub fn of_path(game: &Game, path: &Path) -> String {
    let mut labels = Vec::new();
    for depth in 1..=path.depth() {
        labels.extend(of_step(game, path, depth));
    }
    labels.join(" › ")
}

/// The label of one step of a path, unless the steps after it say enough.
fn of_step(game: &Game, path: &Path, depth: usize) -> Option<String> {
    let step = path.prefix(depth);
    let is_last = depth == path.depth();
    let is_said_by_next = match step.words()[..] {
        ["rules"] | ["tables", _, "rows"] | [.., "changes"] => true,
        ["tables", _, "rows", _, heading] => return Some(heading.into()),
        _ => !is_last && kind_at(&path.prefix(depth + 1)).is_some(),
    };
    if is_said_by_next && !is_last {
        return None;
    }
    Some(label_of(game, &step))
}

/// What a value is called where it stands alone, as in a list of changes: “Rout distance”.
pub fn title_of(game: &Game, path: &Path) -> String {
    let name = |kind, id: &str| game.name_of(kind, id);
    let in_scenario = |id: &str| {
        let is_heir = |other: &Scenario| {
            other
                .based_on
                .as_ref()
                .is_some_and(|base| base.as_str() == id)
        };
        match game.scenarios.len() {
            ..2 => String::new(),
            _ if game.scenarios.values().any(is_heir) => {
                format!(
                    " in “{}” and the scenarios based on it",
                    name(Kind::Scenario, id)
                )
            }
            _ => format!(" in “{}”", name(Kind::Scenario, id)),
        }
    };
    if let Some(name) = Shape::shown_at(path).and_then(|shown| shown.name_alone.clone()) {
        return name;
    }
    match path.words()[..] {
        ["map", "terrain", hex] => format!("Terrain of hex {hex}"),
        ["map", "elevation", hex] => format!("Level of hex {hex}"),
        ["map", "labels", hex] | ["map", "labels", hex, "text"] => format!("Name of hex {hex}"),
        ["map", "labels", hex, key] => format!("Name of hex {hex}, {key}"),
        ["map", "hexsides", kind] => format!("{} hexsides", name(Kind::Hexside, kind)),
        ["map", "roads", kind] => format!("{} on the map", name(Kind::Road, kind)),
        ["rulebook", id] => format!("Section {id}"),
        ["rulebook", id, "text"] => format!("Wording of §{id}"),
        ["rulebook", id, "title"] => format!("Title of §{id}"),
        ["rulebook", id, "drafted"] => format!("{} of §{id}", of_key(path)),
        ["rulebook", id, "governs", ..] => format!("What §{id} governs"),
        ["units", id, _, step] => format!(
            "{} of {}, step {step}",
            of_key(&path.parent()),
            name(Kind::Unit, id)
        ),
        ["tables", id, "rows", roll, heading] => {
            format!("{} table, roll {roll} at {heading}", name(Kind::Table, id))
        }
        ["scenarios", of, "setup", id] | ["scenarios", of, "setup", id, "at"] => {
            format!("Set-up of {}{}", name(Kind::Unit, id), in_scenario(of))
        }
        ["scenarios", of, "turns"] => format!("Length of “{}”", name(Kind::Scenario, of)),
        [
            "scenarios",
            of,
            table @ ("command_points" | "replacements"),
            side,
            key,
        ] => {
            let what = match table {
                "command_points" => "command points",
                _ => "replacement steps",
            };
            let when = match key {
                "start" => "at the start",
                "per_turn" => "a turn",
                "max" => "at most",
                "from_turn" => "from turn",
                _ => "saved",
            };
            format!(
                "{} {what} {when}{}",
                name(Kind::Side, side),
                in_scenario(of)
            )
        }
        ["scenarios", _, "victory", _, "points"] => {
            format!("Points for “{}”", label_of(game, &path.parent()))
        }
        ["scenarios", of, "reinforcements", id, "chance", "on"] => {
            format!(
                "Roll for the arrival of {}{}",
                arriving(game, of, id),
                in_scenario(of)
            )
        }
        ["scenarios", of, "reinforcements", id, key] => {
            let who = arriving(game, of, id);
            match key {
                "turn" => format!("Turn of arrival of {who}{}", in_scenario(of)),
                _ if is_yes_or_no(path) => format!("{who}{} › {}", in_scenario(of), of_key(path)),
                _ => format!("{} of {who}{}", of_key(path), in_scenario(of)),
            }
        }
        _ => match (kind_at(path), kind_at(&path.parent())) {
            (None, Some(kind)) if kind != Kind::Result && !is_yes_or_no(path) => {
                format!("{} of {}", of_key(path), label_of(game, &path.parent()))
            }
            (Some(kind @ (Kind::Modifier | Kind::Ban | Kind::Event)), _) => {
                format!("Special rule “{}”", name(kind, path.last()))
            }
            (Some(kind), _) => format!(
                "{} “{}”",
                name_or_id(None, kind.noun()),
                name(kind, path.last())
            ),
            _ => of_path(game, path),
        },
    }
}

/// The label of such a value is no noun, so it cannot be “of” a thing.
fn is_yes_or_no(path: &Path) -> bool {
    matches!(Shape::at(path), Some(Shape::Bool))
}

/// What the schedule calls a reinforcement.
fn arriving(game: &Game, scenario: &str, id: &str) -> String {
    let scenario = game.scenarios.get(scenario);
    match scenario.and_then(|it| it.reinforcements.get(id)) {
        Some(entry) => game.name_of_reinforcement(entry),
        None => name_or_id(None, id),
    }
}

/// What a number counts: the word for one, and for several. A member of a list counts what the list
/// does.
pub(super) fn measure(path: &Path) -> Option<&'static (String, String)> {
    let shown = Shape::shown_at(path).or(Shape::shown_at(&path.parent()))?;
    shown.counts.as_ref()
}
