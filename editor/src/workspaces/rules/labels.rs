//! What the rules and their values are called, and the line of help under each.

use sandtable_engine::check::describe_path;
use sandtable_engine::document::Path;
use sandtable_engine::edit::kind_at;
use sandtable_engine::model::{Game, Kind, Shape, TextKind, name_or_id};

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
        [.., "shift"] => "Column shift",
        _ => return name_or_id(None, path.last()),
    }
    .into()
}

/// The format's own description of a value, but for a few that it words for the file.
pub fn help(path: &Path) -> &'static str {
    match path.words()[..] {
        ["results", _, _, "lose"] => "Its owner picks the unit that loses each step.",
        ["results", _, _, "disrupt"] => "Its owner picks that many units in good order.",
        ["results", _, _, "rout"] => "Its owner picks that many units, and each runs by the rule for rout.",
        ["results", _, _, "retreat"] => "All its units that have not routed fall back this far.",
        ["unit_types", _, "moves_as"] => "Which column of costs it pays in the terrain chart. + makes a new column.",
        ["unit_types", _, "look"] => "The symbol on its counters.",
        ["rules", "morale", "die"] => "The die of a morale check, such as d6, 2d6 or 0-9.",
        ["rules", "morale", "leader_range"] => "The best leader within this many hexes takes his rating off the roll.",
        _ => Shape::field_at(path).map_or("", |field| &field.help),
    }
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
    let steps = (1..=path.depth()).map(|depth| path.prefix(depth)).filter_map(|step| {
        Some(match (&step.words()[..], Shape::at(&step.parent())) {
            (["rules"], _) if path.depth() > 1 => return None,
            (["tables", _, "rows"], _) if path.depth() > 3 => return None,
            (["tables", _, "rows", roll], _) => format!("Roll {roll}"),
            (["tables", _, "rows", _, heading], _) => (*heading).into(),
            (_, Some(&Shape::Map { key: TextKind::Id(kind), .. })) => game.name_of(kind, step.last()),
            _ if step.depth() < path.depth() && kind_at(&path.prefix(step.depth() + 1)).is_some() => return None,
            _ => of_key(&step),
        })
    });
    steps.collect::<Vec<_>>().join(" › ")
}

/// Where something is used, as nearly as a designer needs to know.
pub fn of_use(game: &Game, path: &Path) -> String {
    let words = match path.words()[..] {
        ["rules", "phases", ..] => describe_path(game, &path.prefix(3)),
        ["rules", ..] => return of_path(game, &path.prefix(if path.words()[1] == "sequence" { 2 } else { 3 })),
        ["map", "hexsides" | "roads", ..] => "the map".into(),
        ["scenarios", id, "setup", ..] => format!("the set-up of “{}”", game.name_of(Kind::Scenario, id)),
        ["scenarios", _, "conditions", ..] => describe_path(game, &path.prefix(4)),
        ["scenarios", id, "changes", ..] => format!("the changes of “{}”", game.name_of(Kind::Scenario, id)),
        ["units", id, ..] => format!("the unit “{}”", game.name_of(Kind::Unit, id)),
        ["tables" | "variants" | "addenda" | "rulebook" | "examples", ..] => describe_path(game, &path.prefix(2)),
        ["notes" | "dismissed", ..] => "your notes and dismissed findings".into(),
        _ => describe_path(game, path),
    };
    crate::words::capitalised(&words)
}
