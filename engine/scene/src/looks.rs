//! A unit type's symbol and a side's colour, with a guess where the game does not say.

use super::ink;
use sandtable_format::model::{Color, Game, Role, SideId, UnitLook, UnitTypeId};

/// The words in a type's id that suggest each symbol. The first that fits is taken.
const CLUES: &[(UnitLook, &[&str])] = {
    use UnitLook::*;
    &[
        (AntiTank, &["anti-tank", "antitank"]),
        (AntiAir, &["anti-air", "flak"]),
        (MachineGuns, &["machine"]),
        (Artillery, &["artiller", "gun", "batter"]),
        (Archers, &["archer", "bow"]),
        (Mechanized, &["mechani"]),
        (Armor, &["armor", "armour", "tank"]),
        (Spears, &["spear", "hoplite"]),
        (Swords, &["sword", "legion"]),
        (Pikes, &["pike", "phalan"]),
        (Slingers, &["sling"]),
        (Knights, &["knight"]),
        (Chariots, &["chariot"]),
        (Elephants, &["elephant"]),
        (Catapults, &["catapult", "siege"]),
        (Galleys, &["galley", "trireme"]),
        (HeavyCavalry, &["heavy-cav", "cuirassier"]),
        (Skirmishers, &["skirmish"]),
        (Engineers, &["engineer", "sapper", "pioneer"]),
        (Supply, &["supply", "baggage"]),
        (Ships, &["ship"]),
        (Motorized, &["motori"]),
        (Recon, &["recon"]),
        (Rockets, &["rocket"]),
        (Airborne, &["airborne", "parachut", "paratroop"]),
        (Mountain, &["mountain"]),
        (Marines, &["marine"]),
        (Aircraft, &["aircraft", "bomber"]),
        (Helicopters, &["helicopter"]),
    ]
};

fn guess(id: &str) -> Option<UnitLook> {
    let id = id.to_lowercase();
    // It is asked for each counter on the screen, and `contains` takes longer to prepare than ids take to search.
    let has = |word: &&str| {
        id.as_bytes()
            .windows(word.len())
            .any(|part| part[0] == word.as_bytes()[0] && part == word.as_bytes())
    };
    CLUES
        .iter()
        .find(|(_, words)| words.iter().any(has))
        .map(|(look, _)| *look)
}

pub(crate) fn unit_look(game: &Game, id: Option<&UnitTypeId>) -> UnitLook {
    use UnitLook::*;
    let Some((id, spec)) = id.and_then(|id| game.unit_types.get_key_value(id)) else {
        return Infantry;
    };
    if let Some(look) = spec.look {
        return look;
    }
    match (spec.role, guess(id.as_str())) {
        (Role::Leader, _) => Leader,
        (Role::Hq, _) => Hq,
        (_, Some(Artillery)) if spec.mounted => HorseArtillery,
        (_, Some(Archers)) if spec.mounted => HorseArchers,
        (_, Some(look)) => look,
        (_, None) if spec.mounted => Cavalry,
        (_, None) => Infantry,
    }
}

/// A side's own colour, or else the usual one for its place among the sides.
pub fn side_color(game: &Game, side: Option<&SideId>) -> Color {
    let side = side.and_then(|id| game.sides.get_full(id));
    side.map_or(ink::SOFT_INK, |(index, _, side)| {
        side.color.unwrap_or(ink::SIDES[index % ink::SIDES.len()])
    })
}
