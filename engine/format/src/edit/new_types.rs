//! What a new unit type starts with, going by its name.

use crate::document::Value;
use crate::model::{Game, Kind, Role, UnitTypeId};

/// The role that its name tells, and the way of moving of its [`kindred_type`] or else the game's first.
pub fn new_unit_type(game: &Game, name: &str) -> Vec<(&'static str, Value)> {
    let mut values = Vec::new();
    match role_named(name) {
        Role::Hq => values.push(("role", "hq".into())),
        Role::Leader => values.push(("role", "leader".into())),
        Role::Combat => {}
    }
    let kindred = kindred_type(game, name).and_then(|id| game.unit_types.get(id));
    let class = kindred.and_then(|it| it.moves_as.as_ref());
    if let Some(class) = class.or(game.move_classes().first().copied()) {
        values.push(("moves_as", class.into()));
    }
    if kindred.is_some_and(|it| it.mounted) {
        values.push(("mounted", true.into()));
    }
    values
}

/// The game's type that one of this name is a kind of, as “Heavy cavalry” and “Hussars” are of Cavalry.
pub fn kindred_type<'a>(game: &'a Game, name: &str) -> Option<&'a UnitTypeId> {
    let role = role_named(name);
    let words = words_of(name);
    let mut endings = Vec::new();
    for (id, unit_type) in game.unit_types.iter() {
        let ending = words_of(&game.name_of(Kind::UnitType, id));
        if unit_type.role == role && !ending.is_empty() && words.ends_with(&ending) {
            endings.push((ending.len(), id));
        }
    }
    let longest = endings.into_iter().max_by_key(|&(length, _)| length);
    let horsemen = pattern!(
        r"^(cavalry|cav|horse|horsemen|mounted|(hussar|lancer|dragoon|cuirassier|uhlan|cossack|knight)s?)$"
    );
    let is_on_foot = words
        .iter()
        .any(|word| word == "foot" || word == "dismounted");
    let rides = !is_on_foot && words.iter().any(|word| horsemen.is_match(word));
    let is_mounted = |id: &&UnitTypeId| {
        let unit_type = &game.unit_types[*id];
        unit_type.role == role && unit_type.mounted
    };
    let by_ending = longest.map(|(_, id)| id);
    if rides {
        // “Horse archers” keep up with the cavalry, and not with the archers.
        let first_mounted = game.unit_types.keys().find(is_mounted);
        return by_ending.filter(is_mounted).or(first_mounted).or(by_ending);
    }
    by_ending.filter(|id| !(is_on_foot && is_mounted(id)))
}

/// The last word says what it is: a “Corps HQ” is an HQ, and an “HQ guard” is not.
fn role_named(name: &str) -> Role {
    let name = without_remark(name);
    if pattern!(r"(?i)(^|[\W_])(h\.?q\.?s?|head[- ]?quarters?)( units?)?$").is_match(name) {
        Role::Hq
    } else if pattern!(r"(?i)(^|[\W_])(leader|ldr\.?|commander|general|officer)s?( units?)?$")
        .is_match(name)
    {
        Role::Leader
    } else {
        Role::Combat
    }
}

fn words_of(name: &str) -> Vec<String> {
    let words = without_remark(name).split(|sign: char| !sign.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

fn without_remark(name: &str) -> &str {
    name.split('(').next().unwrap_or(name).trim()
}
