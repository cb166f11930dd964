//! How a kind of thing is drawn where the game does not say: by the words in its id.

use super::ink;
use crate::model::{Color, Game, Role, SideId, UnitLook, UnitTypeId};

fn guess<T: Copy>(id: &str, clues: &[(T, &[&str])]) -> Option<T> {
    let id = id.to_lowercase();
    clues.iter().find(|(_, words)| words.iter().any(|word| id.contains(word))).map(|(look, _)| *look)
}

pub fn unit_look(game: &Game, id: Option<&UnitTypeId>) -> UnitLook {
    use UnitLook::*;
    let Some((id, spec)) = id.and_then(|id| game.unit_types.get_key_value(id)) else { return Infantry };
    let clues: [(_, &[_]); 3] = [
        (Artillery, &["artiller", "gun", "batter"]),
        (Archers, &["archer", "bow"]),
        (Armor, &["armor", "armour", "tank"]),
    ];
    spec.look.unwrap_or(match (spec.role, guess(id.as_str(), &clues), spec.mounted) {
        (Role::Leader, ..) => Leader,
        (Role::Hq, ..) => Hq,
        (_, Some(Artillery), true) => HorseArtillery,
        (_, Some(look), _) => look,
        (_, None, true) => Cavalry,
        (_, None, false) => Infantry,
    })
}

pub fn side_color(game: &Game, side: Option<&SideId>) -> Color {
    let side = side.and_then(|id| game.sides.get_full(id));
    side.map_or(ink::SOFT_INK, |(index, _, side)| side.color.unwrap_or(ink::SIDES[index % ink::SIDES.len()]))
}
