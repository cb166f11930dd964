//! Filters of units as nouns, and counts of them (F1, F3).

use super::filters::text_of;
use super::vocabulary::{counted, in_lower_case, with_article};
use super::writer::{Voice, Writer};
use super::{BlankKind, Role};
use crate::document::{Path, Value};
use crate::model::{Game, Kind, Tested};
use crate::wording::one_of;

/// The keys of a unit filter that a noun can tell: “Red cavalry units of the Guard”.
pub(super) const NOUN_KEYS: [&str; 4] = ["is", "side", "type", "tag"];

const COUNT_FORM: BlankKind = BlankKind::Form {
    keys: &["min", "max", "per", "within"],
    is_optional: false,
};

/// How a noun stands in its sentence.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    /// “a cavalry unit”.
    Singular,
    /// “cavalry units”.
    Plural,
    /// “cavalry”, as the subject of a whole rule.
    Mass,
    /// After a number, or "each": “cavalry unit”.
    Counted(u8),
}

/// Whether a type's name stands by itself for many units, as "cavalry" and "hoplites" do.
fn is_collective(name: &str) -> bool {
    let last = name.rsplit(' ').next().unwrap_or_default();
    (last.ends_with("ry") && last != "battery")
        || last.ends_with('s')
        || ["horse", "foot", "armour", "armor", "militia", "transport"].contains(&last)
}

/// Whether a type's name is a word for one of them, as "leader" is and "airborne" is not.
fn is_countable(name: &str) -> bool {
    let last = name.rsplit(' ').next().unwrap_or_default().to_lowercase();
    [
        "leader",
        "general",
        "commander",
        "hq",
        "engineer",
        "tank",
        "elephant",
        "chariot",
    ]
    .contains(&&*last)
}

fn units_of_types(names: &[String], number: Number) -> String {
    let is_one = matches!(number, Number::Singular | Number::Counted(1));
    let units = if is_one { "unit" } else { "units" };
    if names.is_empty() {
        return units.into();
    }
    if names.iter().all(|name| is_countable(name)) {
        let ending = if is_one { "" } else { "s" };
        let nouns: Vec<_> = names.iter().map(|name| format!("{name}{ending}")).collect();
        return one_of(&nouns);
    }
    if number == Number::Mass && names.iter().all(|name| is_collective(name)) {
        return one_of(names);
    }
    if names.iter().all(|name| name.ends_with('s')) {
        return format!("{units} of {}", one_of(names));
    }
    format!("{} {units}", one_of(names))
}

/// To follow "is" or "are": “cavalry”, “a leader”, “airborne units”.
pub(super) fn type_as_predicate(name: &str, is_plural: bool) -> String {
    let names = [in_lower_case(name)];
    if is_plural || (is_collective(&names[0]) && !name.ends_with('s')) {
        return units_of_types(&names, Number::Mass);
    }
    with_article(&units_of_types(&names, Number::Singular))
}

/// The noun for those keys of a filter that say who a unit is.
fn noun(game: &Game, filter: &Value, number: Number) -> String {
    let ids = |key| {
        filter
            .child(key)
            .map_or(&[][..], Value::members)
            .iter()
            .map(text_of)
    };
    let forces: Vec<_> = ids("is").map(|id| game.name_of(Kind::Force, id)).collect();
    let says_only_who = NOUN_KEYS[1..].iter().all(|key| filter.child(key).is_none());
    let names_units = !forces.is_empty() && ids("is").all(|id| game.units.contains_key(id));
    if names_units && says_only_who && matches!(number, Number::Mass | Number::Singular) {
        return one_of(&forces);
    }
    let side = |id| match id {
        "friend" => "friendly".into(),
        "enemy" => "enemy".into(),
        _ => game.name_of(Kind::Side, id),
    };
    let sides: Vec<_> = ids("side").map(side).collect();
    let types = ids("type").map(|id| in_lower_case(&game.name_of(Kind::UnitType, id)));
    let tags: Vec<_> = ids("tag").map(|tag| format!("“{tag}”")).collect();
    let mut types: Vec<_> = types.collect();
    if types.is_empty() && filter.child("commands_it") == Some(&Value::Bool(true)) {
        types.push("commander".into());
    }
    // The conditions go on to speak of “the unit”.
    let is_plain = number == Number::Mass && types.is_empty();
    let number = if is_plain { Number::Singular } else { number };
    let mut words = units_of_types(&types, number);
    if !sides.is_empty() {
        words = format!("{} {words}", one_of(&sides));
    }
    if !tags.is_empty() {
        words += &format!(" tagged {}", one_of(&tags));
    }
    if names_units {
        words += &format!(" named {}", one_of(&forces));
    } else if !forces.is_empty() {
        words += &format!(" of {}", one_of(&forces));
    }
    match number {
        Number::Singular => with_article(&words),
        _ => words,
    }
}

impl Writer<'_> {
    /// The noun of a filter by itself. It returns the paths of the keys that it has told.
    pub(super) fn noun(
        &mut self,
        path: &Path,
        filter: Option<&Value>,
        number: Number,
        has_clauses: bool,
    ) -> Vec<Path> {
        let everyone = Value::empty_table();
        let filter = filter.unwrap_or(&everyone);
        let kind = BlankKind::Units { has_clauses };
        let is_empty = |key: &&str| filter.child(key).is_some_and(|it| it.members().is_empty());
        if NOUN_KEYS.iter().any(is_empty) {
            self.missing("units", path, kind);
        } else {
            self.push(noun(self.game, filter, number), path, kind, Role::Words);
        }
        NOUN_KEYS.iter().map(|key| path.key(key)).collect()
    }

    /// A filter as a noun, with the rest of it in a clause: “enemy units that are marked Tired”.
    pub(super) fn units(&mut self, path: &Path, filter: Option<&Value>, number: Number) {
        let has_clauses = true;
        self.noun(path, filter, number, has_clauses);
        let mut keys = filter.and_then(Value::as_table).into_iter().flatten();
        if let Some(filter) = filter
            && keys.any(|(key, _)| !NOUN_KEYS.contains(&&**key))
        {
            let voice = Voice {
                is_plural: !matches!(number, Number::Singular | Number::Counted(1)),
                ..Voice::plain(path, Tested::Unit)
            };
            self.say("that");
            self.unit_is(path, filter, &voice, &NOUN_KEYS);
        }
    }

    /// The number of the noun that follows a count's amount.
    pub(super) fn number_of(count: &Value) -> Number {
        let last_said = match bounds(count) {
            (_, Some(max)) => max,
            (min, None) => min.unwrap_or(1.0),
        };
        if last_said == 1.0 && measure(count).is_none() {
            Number::Counted(1)
        } else {
            Number::Plural
        }
    }

    /// “at least 2”, or “at least 8 strength points of”.
    pub(super) fn amount_of_count(&mut self, path: &Path, count: &Value) {
        self.blank(amount(count, measure(count)), path, COUNT_FORM);
        self.say(if measure(count).is_some() { "of" } else { "" });
    }

    /// “at least 10 strength points”, to follow "has lost".
    pub(super) fn losses(&mut self, path: &Path, count: &Value) {
        let measure = measure(count).unwrap_or(("unit", "units"));
        self.blank(amount(count, Some(measure)), path, COUNT_FORM);
    }

    pub(super) fn distance_of_count(&mut self, path: &Path, count: &Value) {
        let Some(within) = count.child("within").and_then(Value::as_number) else {
            return;
        };
        let form = BlankKind::Form {
            keys: &["within"],
            is_optional: false,
        };
        self.blank(distance(within, "in the hex"), path, form);
        if self.subjects.has_target() {
            self.say("of the target");
        } else {
            self.say("of the unit");
        }
    }

    /// “within 2 hexes of a leader”.
    pub(super) fn nearness(&mut self, path: &Path, count: &Value, is_of_unit: bool) {
        let within = count.child("within").and_then(Value::as_number);
        let same_hex = if is_of_unit { "in the hex" } else { "the hex" };
        self.blank(distance(within.unwrap_or(0.0), same_hex), path, COUNT_FORM);
        self.say("of");
        let asks_for_one = matches!(bounds(count), (None | Some(1.0), None));
        if asks_for_one && measure(count).is_none() {
            self.units(&path.key("units"), count.child("units"), Number::Singular);
        } else {
            self.amount_of_count(path, count);
            self.units(
                &path.key("units"),
                count.child("units"),
                Self::number_of(count),
            );
        }
    }

    /// “for each enemy unit within 1 hex of the target”, if the modifier or effect has that.
    pub(super) fn for_each(&mut self, path: &Path, holder: &Value) {
        let Some(count) = holder.child("for_each") else {
            return;
        };
        let path = path.key("for_each");
        let form = BlankKind::Form {
            keys: &["per", "within"],
            is_optional: true,
        };
        let (words, number) = match measure(count) {
            Some((one, _)) => (format!("for each {one} of"), Number::Plural),
            None => ("for each".into(), Number::Counted(1)),
        };
        self.blank(words, &path, form);
        self.units(&path.key("units"), count.child("units"), number);
        self.distance_of_count(&path, count);
    }
}

fn distance(within: f64, same_hex: &str) -> String {
    if within == 0.0 {
        return same_hex.into();
    }
    format!("within {}", counted(within, "hex", "hexes"))
}

fn bounds(count: &Value) -> (Option<f64>, Option<f64>) {
    let number = |key| count.child(key).and_then(Value::as_number);
    (number("min"), number("max"))
}

/// The word for one, and for several, of what a count adds up, unless that is units.
fn measure(count: &Value) -> Option<(&'static str, &'static str)> {
    match count.child("per")?.as_text()? {
        "step" => Some(("step", "steps")),
        "strength" => Some(("strength point", "strength points")),
        "command" => Some(("point of command", "points of command")),
        _ => None,
    }
}

fn amount(count: &Value, measure: Option<(&str, &str)>) -> String {
    let (words, last) = match bounds(count) {
        (None | Some(0.0), Some(0.0)) => ("no".into(), 0.0),
        (Some(min), Some(max)) if min == max => (format!("exactly {min}"), max),
        (Some(min), Some(max)) => (format!("{min} to {max}"), max),
        (None, Some(max)) => (format!("at most {max}"), max),
        (min, None) => (
            format!("at least {}", min.unwrap_or(1.0)),
            min.unwrap_or(1.0),
        ),
    };
    match measure {
        Some((one, _)) if last == 1.0 => format!("{words} {one}"),
        Some((_, several)) => format!("{words} {several}"),
        None => words,
    }
}
