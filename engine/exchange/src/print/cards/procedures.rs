//! The procedures of melee that a game has switched on, as they are printed under its table.

use super::{counted, names};
use sandtable_format::model::{Combat, Crowded, Game, Kind, RetreatChooser, Support};

/// Each procedure's name, and what players do.
pub(super) fn of_melee(game: &Game) -> Vec<(&'static str, String)> {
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
