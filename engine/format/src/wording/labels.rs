//! What the rules and their values are called.

use crate::document::Path;
use crate::model::{Game, Kind, Shape, TextKind, kind_at, name_or_id};

/// The label of a value among its neighbours.
pub fn of_key(path: &Path) -> String {
    match path.words()[..] {
        ["rules", "zoc"] => "Zones of control",
        ["rules", "combat"] => "Melee",
        ["rules", "track"] => "Approach tracks",
        ["rules", "pools"] => "Reinforcement pools",
        ["rules", "disrupted"] => "Disruption",
        ["rules", "hidden"] => "Hidden movement",
        ["rules", "morale"] => "Morale checks",
        ["rules", "sequence"] => "Sequence of play",
        [.., "stacking", "limit"] => "Stacking limit",
        [.., "stacking", "checked"] => "When it is checked",
        [.., "stacking", "by"] => "What it counts",
        [.., "zoc", "stop"] => "Units must stop",
        [.., "zoc", "lock"] => "Units are locked in",
        [.., "blocks_retreat"] => "Retreats are blocked",
        [.., "enter_cost"] => "Cost to enter",
        [.., "leave_cost"] => "Cost to leave",
        [.., "minimum_move"] => "Minimum move of one hex",
        [.., "up_cost"] => "Cost to climb",
        [.., "down_cost"] => "Cost to descend",
        [.., "uphill_shift"] => "Shift when attacking uphill",
        [.., "downhill_shift"] => "Shift when attacking downhill",
        [.., "elevation", "blocks_sight"] => "High ground blocks sight",
        [.., "group_counts_as_one"] => "A group counts as one unit",
        [.., "pool_needs_commander"] => "Command points need a commander",
        [.., "all_or_none"] => "Draw all or none",
        [.., "combat", "advance"] => "Advance after combat",
        [.., "below_first_column"] => "Below the first column",
        [.., "matchups"] => "Type against type",
        [.., "defensive_shots"] => "Shots in defensive fire",
        [.., "morale", "die"] => "Morale die",
        [.., "leader_range"] => "Range of leaders",
        [.., "counter_modifier"] => "Modifier on the counter",
        [.., "morale", "modifiers"] => "Modifiers to the roll",
        [.., "modifiers", "disrupted"] => "When disrupted",
        [.., "modifiers", "routed"] => "When routed",
        [.., "next_to_enemy"] => "Next to an enemy",
        [.., "modifiers", "terrain"] => "By terrain",
        [.., "rout", "retreat"] => "Hexes that it runs",
        [.., "step_loss"] => "It loses a step",
        [.., "rout", "defense"] => "Defence while routed",
        [.., "run_on"] => "It may run on past others",
        [.., "no_attack"] => "It may not attack",
        [.., "no_zoc"] => "It has no zone of control",
        [.., "disrupted", "times"] => "Factors while disrupted",
        [.., "supply", "times"] => "Factors out of supply",
        [.., "times", "attack"] => "Attack ×",
        [.., "times", "defense"] | [.., "defense_times"] => "Defence ×",
        [.., "times", "fire"] => "Fire ×",
        [.., "times", "move"] => "Movement ×",
        [.., "supply", "sources"] => "Sources of supply",
        [.., "supply", "length"] => "Longest line",
        [.., "cut_by_zoc"] => "Zones of control cut the line",
        [.., "hidden", "sides"] => "Sides that may hide",
        [.., "hidden", "forces"] => "Hidden forces for each side",
        [.., "hidden", "cost"] => "Cost to hide later",
        ["terrain" | "hexsides" | "roads", _, "move"] => "Cost",
        ["results", _, _, "eliminate"] => "Eliminated",
        ["results", _, _, "lose"] => "Steps lost",
        ["results", _, _, "match"] => "Matches losses",
        ["results", _, _, "disrupt"] => "Units disrupted",
        ["results", _, _, "check"] => "Morale check",
        ["results", _, _, "rout"] => "Units routed",
        ["results", _, _, "retreat"] => "Hexes of retreat",
        ["units", _, "move"] => "Movement",
        ["units", _, "defense"] => "Defence",
        ["scenarios", _, "setup"] => "Set-up",
        ["scenarios", _, "held"] => "Hexes held at the start",
        ["scenarios", _, "start", "cup"] => "Chits in the cup",
        [.., "no_decoy"] => "The decoy is gone",
        [.., "chance", "tried"] => "Rolled already in the first turn",
        ["scenarios", _, "reinforcements", _, "drawn"] => "Drawn already in the first turn",
        [.., "fired_markers"] => "Fired markers",
        [.., "shift"] => "Column shift",
        _ => return name_or_id(None, path.last()),
    }
    .into()
}

/// What an empty field means, where the format has no usual value for it.
pub fn when_absent(path: &Path) -> Option<&'static str> {
    match path.words()[..] {
        [.., "defensive_shots"] | [.., "supply", "length"] => Some("no limit"),
        [.., "rout", "defense"] => Some("its own"),
        _ => None,
    }
}

/// A path in full: “Rout › Hexes that it runs”.
pub fn of_path(game: &Game, path: &Path) -> String {
    let steps = (1..=path.depth())
        .map(|depth| path.prefix(depth))
        .filter_map(|step| {
            Some(match (&step.words()[..], Shape::at(&step.parent())) {
                (["rules"], _) if path.depth() > 1 => return None,
                (["tables", _, "rows"], _) if path.depth() > 3 => return None,
                (["tables", _, "rows", roll], _) => format!("Roll {roll}"),
                (["tables", _, "rows", _, heading], _) => (*heading).into(),
                (
                    _,
                    Some(&Shape::Map {
                        key: TextKind::Id(kind),
                        ..
                    }),
                ) => game.name_of(kind, step.last()),
                _ if step.depth() < path.depth()
                    && kind_at(&path.prefix(step.depth() + 1)).is_some() =>
                {
                    return None;
                }
                _ => of_key(&step),
            })
        });
    steps.collect::<Vec<_>>().join(" › ")
}

/// What a value is called where it stands alone, as in a list of changes: “Rout distance”.
pub fn title_of(game: &Game, path: &Path) -> String {
    let name = |kind, id: &str| game.name_of(kind, id);
    let in_scenario = |id: &str| {
        if game.scenarios.len() > 1 {
            format!(" in “{}”", name(Kind::Scenario, id))
        } else {
            String::new()
        }
    };
    match path.words()[..] {
        ["rules", "rout", "retreat"] => "Rout distance".into(),
        ["rules", "rout", "step_loss"] => "A rout costs a step".into(),
        ["rules", "rout", "defense"]
        | ["rules", "stacking", "limit"]
        | ["rules", "fire", "fired_markers"]
        | ["rules", "morale", "die" | "leader_range"] => of_key(path),
        ["map", "terrain", hex] => format!("Terrain of hex {hex}"),
        ["map", "elevation", hex] => format!("Level of hex {hex}"),
        ["map", "labels", hex] | ["map", "labels", hex, "text"] => format!("Name of hex {hex}"),
        ["map", "labels", hex, key] => format!("Name of hex {hex}, {key}"),
        ["map", "hexsides", kind] => format!("{} hexsides", name(Kind::Hexside, kind)),
        ["map", "roads", kind] => format!("{} on the map", name(Kind::Road, kind)),
        ["rulebook", id] => format!("Section {id}"),
        ["rulebook", id, "text"] => format!("Wording of §{id}"),
        ["rulebook", id, "title"] => format!("Title of §{id}"),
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
        _ => match (kind_at(path), kind_at(&path.parent())) {
            (None, Some(kind)) if kind != Kind::Result => {
                format!("{} of {}", of_key(path), name(kind, path.parent().last()))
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

/// What a number counts: the word for one, and for several.
pub(super) fn measure(path: &Path) -> Option<[&'static str; 2]> {
    match path.words()[..] {
        [.., "retreat" | "leader_range"]
        | ["units", _, "range", ..]
        | ["rules", "supply", "length"] => Some(["hex", "hexes"]),
        ["scenarios", _, "turns"] => Some(["turn", "turns"]),
        ["scenarios", _, "victory", _, "points"] => Some(["point", "points"]),
        _ => None,
    }
}
