//! A special rule for players at a table, who have no program to tell them what it leaves unsaid.

use super::Sentence;
use crate::document::{Path, Value};
use crate::model::{Game, Kind, Moment, Reading, word_of};
use crate::wording::listed;

/// The sentence of the rule at a path, then when an order may be given, and which units have its tags.
pub fn in_print(reading: &Reading, path: &Path) -> Option<String> {
    let rule = reading.document.get(path)?;
    let mut sentences = vec![Sentence::of(&reading.game, path, rule)?.to_string()];
    if word_of(rule, "on") == Some(Moment::Order) {
        let how_often = if rule.child("each").is_some() {
            "once a phase to each unit"
        } else {
            "once a phase"
        };
        sentences.push(format!(
            "A side gives it in its own phases, at most {how_often}."
        ));
    }
    sentences.extend(keys_to_tags(&reading.game, rule));
    Some(sentences.join(" "))
}

/// No counter shows its tags.
fn keys_to_tags(game: &Game, rule: &Value) -> Vec<String> {
    let mut keys = Vec::new();
    for tag in game.tags() {
        if !asks_for_tag(rule, &tag.into()) {
            continue;
        }
        let mut bearers = Vec::new();
        for (id, unit_type) in game.unit_types.iter() {
            if unit_type.tags.contains(tag) {
                bearers.push(format!("all {} units", game.name_of(Kind::UnitType, id)));
            }
        }
        for (id, unit) in game.units.iter() {
            if unit.tags.contains(tag) {
                bearers.push(game.name_of(Kind::Unit, id));
            }
        }
        keys.push(format!("Tagged “{tag}”: {}.", listed(&bearers)));
    }
    keys
}

fn asks_for_tag(part: &Value, tag: &Value) -> bool {
    for (key, value) in part.entries() {
        for member in value.members() {
            if (&**key == "tag" && member == tag) || asks_for_tag(member, tag) {
                return true;
            }
        }
    }
    false
}
