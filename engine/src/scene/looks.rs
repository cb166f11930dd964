//! How a kind of thing is drawn where the game does not say: by the words in its id.

use super::ink;
use crate::model::{Color, Game, HexsideLook, RoadLook, Role, SideId, TerrainLook, UnitLook, UnitTypeId};

fn guess<T: Copy>(id: &str, clues: &[(T, &[&str])]) -> Option<T> {
    let id = id.to_lowercase();
    clues.iter().find(|(_, words)| words.iter().any(|word| id.contains(word))).map(|(look, _)| *look)
}

/// By the terrain's place in the game's table. The first is taken to be open ground.
pub fn terrain_look(game: &Game, index: usize) -> TerrainLook {
    use TerrainLook::*;
    let clues: [(_, &[_]); 7] = [
        (Woods, &["wood", "forest", "jungle"]),
        (Village, &["town", "village", "city", "farm", "urban"]),
        (Orchard, &["orchard", "grove", "vine"]),
        (Marsh, &["marsh", "swamp", "bog", "fen"]),
        (Water, &["lake", "sea", "water", "ocean", "pond", "river"]),
        (Beach, &["beach", "sand", "desert"]),
        (Clear, &["clear", "open", "plain", "grass", "field"]),
    ];
    let stated =
        game.terrain.get_index(index).and_then(|(id, terrain)| terrain.look.or_else(|| guess(id.as_str(), &clues)));
    stated.unwrap_or(if index == 0 { Clear } else { Rough })
}

pub fn hexside_look(game: &Game, index: usize) -> HexsideLook {
    use HexsideLook::*;
    let clues: [(_, &[_]); 3] = [
        (River, &["river", "canal"]),
        (Stream, &["stream", "brook", "creek"]),
        (Slope, &["slope", "cliff", "crest", "ridge"]),
    ];
    game.hexsides
        .get_index(index)
        .and_then(|(id, kind)| kind.look.or_else(|| guess(id.as_str(), &clues)))
        .unwrap_or(Wall)
}

pub fn road_look(game: &Game, index: usize) -> RoadLook {
    let clues: [(_, &[_]); 1] = [(RoadLook::Lane, &["lane", "trail", "track", "path"])];
    game.roads
        .get_index(index)
        .and_then(|(id, kind)| kind.look.or_else(|| guess(id.as_str(), &clues)))
        .unwrap_or(RoadLook::Road)
}

pub fn unit_look(game: &Game, id: Option<&UnitTypeId>) -> UnitLook {
    use UnitLook::*;
    let Some((id, spec)) = id.and_then(|id| game.unit_types.get_key_value(id)) else { return Infantry };
    let clues: &[(_, &[_])] = &[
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
    ];
    spec.look.unwrap_or(match (spec.role, guess(id.as_str(), clues), spec.mounted) {
        (Role::Leader, ..) => Leader,
        (Role::Hq, ..) => Hq,
        (_, Some(Artillery), true) => HorseArtillery,
        (_, Some(Archers), true) => HorseArchers,
        (_, Some(look), _) => look,
        (_, None, true) => Cavalry,
        (_, None, false) => Infantry,
    })
}

pub fn side_color(game: &Game, side: Option<&SideId>) -> Color {
    let side = side.and_then(|id| game.sides.get_full(id));
    side.map_or(ink::SOFT_INK, |(index, _, side)| side.color.unwrap_or(ink::SIDES[index % ink::SIDES.len()]))
}

impl TerrainLook {
    pub fn color(self) -> Color {
        match self {
            Self::Clear => ink::LEVELS[0],
            Self::Beach => Color::hex(0xf7e5ae),
            Self::Rough => Color::hex(0xd3c3a0),
            Self::Marsh => Color::hex(0xc9d9c0),
            Self::Orchard => Color::hex(0xd5d8a4),
            Self::Water => ink::WATER,
            Self::Village => ink::TOWN,
            Self::Woods => ink::WOODS,
        }
    }
}
