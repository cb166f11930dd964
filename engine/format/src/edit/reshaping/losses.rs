//! What a reshaping costs, in a designer's words.

use super::carried::Carried;
use crate::document::{Path, Value};
use crate::model::{Game, Goal, Kind, Reading, ZoneId, name_or_id};
use crate::wording::{listed, of_path, title_of};
use indexmap::{IndexMap, IndexSet};

/// The losses, and then what else is worth knowing.
pub(super) fn describe(old: &Value, carried: &Carried) -> (Vec<String>, Vec<String>) {
    let before = Reading::of(old.clone());
    let game = &before.game;
    let mut remarks = Vec::new();
    let zones = |ids: &[ZoneId]| {
        let quoted = |id| format!("“{}”", game.name_of(Kind::Zone, id));
        listed(&Vec::from_iter(ids.iter().map(quoted)))
    };
    if !carried.pinned.is_empty() {
        remarks.push(format!(
            "Staying on the same hexes, though the edge changes: {}.",
            zones(&carried.pinned)
        ));
    }
    if !carried.following.is_empty() {
        remarks.push(format!(
            "Going with the edge: {}.",
            zones(&carried.following)
        ));
    }
    if !carried.fallen.is_empty() {
        let after = Reading::of(carried.document.clone());
        for name in victories_left_with_no_hexes(game, &after.game) {
            remarks.push(format!(
                "“{name}” is left with no hexes, and so counts anywhere."
            ));
        }
    }
    if !carried.doubtful.is_empty() {
        let texts = grouped(&carried.doubtful, |path| of_path(game, &path.parent()));
        remarks.push(format!(
            "Read these texts afterwards, in case a number in them is an old label: {}.",
            texts.join("; ")
        ));
    }
    // What holds the game up comes before the scenery.
    let mut fallen = carried.fallen.clone();
    fallen.sort_by_key(|(path, _)| {
        matches!(
            path.words()[..],
            ["map", "roads" | "hexsides" | "labels", ..]
        )
    });
    (grouped(&fallen, |path| owner(game, old, path)), remarks)
}

/// The names of the victory conditions that counted only in hexes that are now gone.
fn victories_left_with_no_hexes(before: &Game, after: &Game) -> Vec<String> {
    let mut names = Vec::new();
    for (scenario_id, scenario) in after.scenarios.iter() {
        let old = before.scenarios.get(scenario_id);
        for (id, victory) in scenario.victory.iter() {
            let was = old.and_then(|old| old.victory.get(id));
            let had_hexes = was.is_some_and(|was| !was.areas.is_empty());
            if had_hexes && victory.areas.is_empty() && victory.goal != Some(Goal::Hexes) {
                names.push(name_or_id(victory.name.as_deref(), id));
            }
        }
    }
    names
}

/// A line for each thing, with its labels.
fn grouped(mentions: &[(Path, String)], thing: impl Fn(&Path) -> String) -> Vec<String> {
    const MOST: usize = 4;
    let mut things = IndexMap::<String, IndexSet<&str>>::new();
    for (path, label) in mentions {
        things.entry(thing(path)).or_default().insert(label);
    }
    let line = |(thing, labels): (String, IndexSet<&str>)| {
        let more = if labels.len() > MOST {
            format!(" and {} more", labels.len() - MOST)
        } else {
            String::new()
        };
        format!(
            "{thing} ({}{more})",
            labels.into_iter().take(MOST).collect::<Vec<_>>().join(", ")
        )
    };
    things.into_iter().map(line).collect()
}

/// What a designer calls the thing that names a hex at a path.
fn owner(game: &Game, file: &Value, path: &Path) -> String {
    let named = |kind: Kind, id: &str| format!("{} “{}”", kind.noun(), game.name_of(kind, id));
    let of_scenario = |id| {
        if game.scenarios.len() > 1 {
            format!(" in “{}”", game.name_of(Kind::Scenario, id))
        } else {
            String::new()
        }
    };
    match path.words()[..] {
        ["addenda", id, ..] => format!("A change of the {}", named(Kind::Addendum, id)),
        ["variants", id, ..] => format!("A change of the {}", named(Kind::Variant, id)),
        ["scenarios", id, "changes" | "conditions", ..] => {
            format!("A change of the {}", named(Kind::Scenario, id))
        }
        ["scenarios", _, "setup", ..] => title_of(game, &path.prefix(4)),
        ["scenarios", of, "hidden_forces", ..] => {
            format!("The place of a decoy{}", of_scenario(of))
        }
        ["scenarios", of, "out_of_play", id, ..] => {
            format!(
                "The last hex of {}{}",
                game.name_of(Kind::Unit, id),
                of_scenario(of)
            )
        }
        ["scenarios", of, "held", side, ..] => {
            format!(
                "Hexes that {} holds at the start{}",
                game.name_of(Kind::Side, side),
                of_scenario(of)
            )
        }
        [
            "scenarios",
            of,
            part @ ("victory" | "reinforcements"),
            id,
            ..,
        ] => {
            let name = file
                .get(&path.prefix(4).key("name"))
                .and_then(Value::as_text);
            let what = if part == "victory" {
                "Objective"
            } else {
                "Entry of"
            };
            format!("{what} “{}”{}", name_or_id(name, id), of_scenario(of))
        }
        ["examples", id, ..] => format!("The {} will stop short", named(Kind::Example, id)),
        ["tracks", _, "boxes", id, ..] => format!("Entry hexes of {}", game.name_of(Kind::Box, id)),
        ["map", "zones", id, ..] => format!("Hexes of the {}", named(Kind::Zone, id)),
        ["map", "roads", id, ..] => game.name_of(Kind::Road, id),
        ["map", "hexsides", id, ..] => game.name_of(Kind::Hexside, id),
        ["map", "labels", _] => {
            let name = file
                .get(path)
                .and_then(|name| name.child("text").unwrap_or(name).as_text());
            format!("The name “{}”", name.unwrap_or_default())
        }
        ["notes", ..] => "What a note is about".into(),
        ["dismissed", ..] => "What a dismissed finding is about".into(),
        _ if file
            .get(&path.parent())
            .is_some_and(|list| list.as_list().is_some()) =>
        {
            of_path(game, &path.parent())
        }
        _ => of_path(game, path),
    }
}
