//! The procedures of melee that a game has switched on,
//! and those of an approach track.

use super::{counted, listed, names};
use crate::model::*;

/// Each procedure's name, and what players do.
pub fn of_melee(game: &Game) -> Vec<(&'static str, String)> {
    let mut procedures = Vec::new();
    let Some(melee) = &game.rules.combat else {
        return procedures;
    };
    if melee.compulsory {
        let text = "Each unit that begins the phase in an enemy zone of control must attack, and \
            each hex that holds it there must be attacked. No such attack is refused as too weak.";
        procedures.push(("Compulsory attacks", text.into()));
    }
    if melee.allows_several_hexes() {
        let text = "One attack may take on several hexes, if every attacker is next to them all. \
            Add their defences. The best shift and the best modifier of any one hex count.";
        procedures.push(("Several hexes", text.into()));
    }
    if let Some(support) = &melee.support {
        procedures.push(("Support", support_in_words(game, support)));
    }
    if melee.lower_odds {
        let text = "The attacker may choose any column to the left of the one reached.";
        procedures.push(("Lower odds", text.into()));
    }
    procedures.extend(retreat_in_words(game).map(|text| ("Retreats", text)));
    procedures.extend(advance_in_words(game, melee).map(|text| ("Advance", text)));
    procedures
}

fn support_in_words(game: &Game, support: &Support) -> String {
    let sight = if support.needs_sight() {
        " and sight"
    } else {
        ""
    };
    let mut text = format!(
        "{} outside enemy zones of control may join an attack on a hex within range{sight}, or \
         attack one alone. It adds its fire or, with none, its attack. It takes no result and \
         does not advance.",
        names(game, Kind::UnitType, &support.types)
    );
    if support.defender {
        text += " The defender may then add his own, each unit once a phase, after terrain has \
            multiplied the defence.";
    }
    text
}

fn retreat_in_words(game: &Game) -> Option<String> {
    let options = game.rules.retreat;
    let chooser = match options.by {
        RetreatChooser::Owner if options.crowded == Crowded::Eliminate => return None,
        RetreatChooser::Owner => "The owner chooses the path.",
        RetreatChooser::Enemy => "The enemy chooses the path.",
    };
    let crowded = match options.crowded {
        Crowded::Eliminate => "is eliminated",
        Crowded::RunOn => "goes on to the first hex that has room",
        Crowded::Displace => {
            "displaces a friend that is not in the fight, which retreats one hex in turn. No unit \
             is displaced twice, and none may be lost by it"
        }
    };
    Some(format!(
        "{chooser} A unit whose every path ends in a full hex {crowded}."
    ))
}

fn advance_in_words(game: &Game, melee: &Combat) -> Option<String> {
    let options = game.rules.advance;
    if !melee.advance || (options.limit.is_none() && !options.defender && !options.compulsory) {
        return None;
    }
    let mut text = String::from("Attackers that stood fast may enter an emptied hex.");
    if options.defender {
        text += " A defender who holds every hex may enter those that the attackers have left.";
    }
    if let Some(limit) = options.limit {
        text += &format!(
            " At most {} may advance after one combat.",
            counted(limit, "unit")
        );
    }
    if options.compulsory {
        text += " One unit must, if any can.";
    }
    Some(text)
}

/// The rules of the march that a track gives cause for, each with its name.
pub fn of_track(game: &Game, track: &Track) -> Vec<(&'static str, String)> {
    let boxes = || track.boxes.values();
    let groups = "Units of one formation, or units with a leader over them all, may move as a \
        group. A group makes one move, and rolls and pays once.";
    let facing = "A unit faces the way that it is going. To go back it must first turn round, \
        which takes its whole move. In a town, or before its first step, it has no facing.";
    let mut procedures = vec![
        ("Speed", speed_in_words(game, track)),
        ("Groups", groups.into()),
        ("Facing", facing.into()),
    ];
    if boxes().any(|spec| track.capacity_of(spec).is_some()) {
        procedures.push(("Room", room_in_words(game)));
    }
    if has_delays(track) {
        let die = track.die.unwrap_or_default();
        let text = format!(
            "To leave a box that shows numbers, roll {die} for the unit or group. On one of those \
             numbers it stays, and its move ends. Leaders alone do not roll."
        );
        procedures.push(("Delay", text));
    }
    if has_command_points(game, track) {
        procedures.push(("Command points", command_points_in_words(game, track)));
    }
    if boxes().any(|spec| spec.kind() == BoxKind::Entry) {
        let text = "A unit that begins its move in an entry box may step onto a hex with that \
            box's letter. It pays for the hex, and moves on. There is no way back.";
        procedures.push(("Onto the map", text.into()));
    }
    procedures
}

fn speed_in_words(game: &Game, track: &Track) -> String {
    let speed = track.speed;
    let on_foot = counted(speed.normal(), "box");
    let mut speeds = vec![format!("a unit or group may move {on_foot}")];
    if speed.mounted() != speed.normal() {
        speeds.push(format!("{} if all of it is mounted", speed.mounted()));
    }
    if speed.leader() != speed.normal() || speed.leader() != speed.mounted() {
        speeds.push(format!("{} if it is leaders alone", speed.leader()));
    }
    let whose = match &track.side {
        Some(side) => format!("the {}", game.name_of(Kind::Side, side)),
        None => "its side's".into(),
    };
    format!(
        "In {whose} move phase {}. Units that have just arrived in a box have used their move.",
        listed(&speeds)
    )
}

fn room_in_words(game: &Game) -> String {
    let mut text = String::from(
        "A box holds as many combat units as its track's chart says, at every step, so a full box \
         blocks the road. Leaders and HQs take no room.",
    );
    if game.rules.track.group_counts_as_one {
        text += " A group takes the room of one unit.";
    }
    text
}

fn has_delays(track: &Track) -> bool {
    track.boxes.values().any(|spec| spec.span().is_some())
}

/// Whether any scenario gives the track's side a pool, or any commander has points of his own.
fn has_command_points(game: &Game, track: &Track) -> bool {
    let mut pools = game
        .scenarios
        .values()
        .flat_map(|it| it.command_points.keys());
    let marches_here = |side: &SideId| track.side.as_ref().is_none_or(|own| own == side);
    let makes_points = |unit: &Unit| unit.points.is_some_and(|points| points > 0);
    pools.any(marches_here) || game.units.values().any(makes_points)
}

fn command_points_in_words(game: &Game, track: &Track) -> String {
    let mut text = String::from(
        "One point buys one more box, once a turn for each unit or group, but not as it arrives, \
         turns or is delayed.",
    );
    if has_delays(track) {
        text += " One point, paid before a delay roll, avoids that roll.";
    }
    text += if game.rules.track.pool_needs_commander {
        " Points from the pool can be spent only on a group with a commander."
    } else {
        " A point comes from the side's pool, or from a commander who stays with the group."
    };
    text
}
