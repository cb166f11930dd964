//! What a filter says of a unit or of a hex, as predicates (F1, F2).

use super::BlankKind;
use super::nouns::{Number, type_as_predicate};
use super::parts::{KeyPart, Part, is_one_condition, parts_of};
use super::vocabulary::{counted, range_in_words};
use super::writer::{Verb, Voice, Writer};
use crate::document::{Path, Value};
use crate::model::{Kind, Tested};

/// Whether a hex filter is said of the hex itself, or of a unit that stands in it.
#[derive(Clone, Copy, PartialEq)]
enum Told {
    OfHex,
    OfUnit,
}

impl Writer<'_> {
    /// "is marked Tired and has moved this turn", without the keys that a noun has told.
    pub(super) fn unit_is(&mut self, path: &Path, filter: &Value, voice: &Voice, skipped: &[&str]) {
        let mut parts = parts_of(Tested::Unit, path, filter);
        parts.retain(|part| match part {
            Part::Key(part) => part.table != *path || !skipped.contains(&part.key),
            _ => true,
        });
        if parts.is_empty() {
            self.verb(Verb::Be, (path, &path.parent()), voice);
            self.say("there");
        }
        self.predicates(Tested::Unit, parts, voice, Told::OfUnit);
    }

    /// "is woods and is at level 2".
    pub(super) fn hex_is(&mut self, path: &Path, filter: &Value, voice: &Voice) {
        self.place_is(path, filter, voice, Told::OfHex);
    }

    fn place_is(&mut self, path: &Path, filter: &Value, voice: &Voice, told: Told) {
        let parts = parts_of(Tested::Hex, path, filter);
        if parts.is_empty() {
            self.verb(Verb::Be, (path, &path.parent()), voice);
            self.say("on the map");
        }
        self.predicates(Tested::Hex, parts, voice, told);
    }

    fn predicates(&mut self, kind: Tested, parts: Vec<Part>, voice: &Voice, told: Told) {
        let tell = |writer: &mut Self, path: &Path, filter: &Value| match kind {
            Tested::Unit => writer.unit_is(path, filter, voice, &[]),
            _ => writer.place_is(path, filter, voice, told),
        };
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                self.say("and");
            }
            match part {
                Part::Key(part) if kind == Tested::Unit => {
                    self.unit_predicate(&part, &voice.under(part.not.as_ref()));
                }
                Part::Key(part) => self.hex_predicate(&part, &voice.under(part.not.as_ref()), told),
                Part::Not(path, inner)
                    if let [Part::Any(list, members @ [_, _, ..])] =
                        &parts_of(kind, &path, inner)[..]
                        && members.iter().all(|member| is_one_condition(kind, member)) =>
                {
                    self.blank("neither", &path, BlankKind::Optional);
                    for (index, member) in members.iter().enumerate() {
                        self.say(if index > 0 { "nor" } else { "" });
                        tell(self, &list.member(index), member);
                    }
                }
                Part::Not(path, inner) => {
                    let words = if voice.is_plural {
                        "are not among those that"
                    } else {
                        "is not one that"
                    };
                    self.blank(words, &path, BlankKind::Optional);
                    self.say("(");
                    tell(self, &path, inner);
                    self.say(")");
                }
                Part::Any(path, members) => self.alternatives(kind, &path, members, tell),
            }
        }
    }

    fn unit_predicate(&mut self, part: &KeyPart, voice: &Voice) {
        let KeyPart {
            key, path, value, ..
        } = part;
        let game = self.game;
        let names_units = || {
            value
                .members()
                .iter()
                .all(|id| game.units.contains_key(text_of(id)))
        };
        let (verb, lead) = match *key {
            "at" => return self.place_is(path, value, voice, Told::OfUnit),
            "is" if names_units() => (Verb::Be, ""),
            "is" | "side" => (Verb::Plain("belong"), "to"),
            "type" | "status" | "reduced" | "supplied" => (Verb::Be, ""),
            "tag" => (Verb::Be, "tagged"),
            "state" => (Verb::Be, "marked"),
            "did" | "did_this_phase" => (Verb::Have, ""),
            "commands_it" => (Verb::Plain("lead"), ""),
            "traces" => (Verb::Can, "trace"),
            _ => return self.unknown_key(path),
        };
        let mut voice = voice.clone();
        voice.subject_negates ^= *key == "commands_it" && **value == Value::Bool(false);
        self.verb(verb, part.place(), &voice);
        self.say(lead);
        match *key {
            "commands_it" => self.say("the unit"),
            "traces" => self.line(path, value),
            "type" => self.any_of(path, Some(value), "type", |id| {
                type_as_predicate(&game.name_of(Kind::UnitType, text_of(id)), voice.is_plural)
            }),
            "state" => self.choices(path, Some(value), "marker"),
            "is" => self.choices(path, Some(value), "units"),
            "did" | "did_this_phase" => {
                self.choices(path, Some(value), "deed");
                self.say(if *key == "did" {
                    "this turn"
                } else {
                    "this phase"
                });
            }
            _ => self.choices(path, Some(value), key),
        }
    }

    fn line(&mut self, path: &Path, line: &Value) {
        let mut words = "a line".to_owned();
        if let Some(length) = line.child("length").and_then(Value::as_number) {
            words += &format!(" of at most {}", counted(length, "hex", "hexes"));
        }
        if line.child("cut_by_zoc") == Some(&Value::Bool(true)) {
            words += " clear of enemy zones of control";
        }
        let form = BlankKind::Form {
            keys: &["length", "cut_by_zoc"],
            is_optional: false,
        };
        self.blank(words, path, form);
        self.say("to");
        self.choices(&path.key("to"), line.child("to"), "hexes");
    }

    fn hex_predicate(&mut self, part: &KeyPart, voice: &Voice, told: Told) {
        let KeyPart {
            key, path, value, ..
        } = part;
        let zones = self.game.ids(Kind::Zone);
        let names_zone = value
            .members()
            .iter()
            .any(|id| zones.contains(&text_of(id)));
        let lead = match (*key, told) {
            ("terrain", Told::OfHex) | ("near", _) => "",
            ("in", Told::OfHex) if !names_zone => "",
            ("terrain" | "in", _) => "in",
            ("level", _) => "at level",
            ("state", Told::OfHex) => "marked",
            ("state", Told::OfUnit) => "in a hex marked",
            ("held_by", Told::OfHex) => "held by",
            ("held_by", Told::OfUnit) => "in a hex held by",
            ("zoc_of", _) => "in the zone of control of",
            _ => return self.unknown_key(path),
        };
        self.verb(Verb::Be, part.place(), voice);
        self.say(lead);
        match *key {
            "level" => self.any_of(path, Some(value), "level", range_in_words),
            "zoc_of" => self.units(path, Some(value), Number::Singular),
            "near" => self.nearness(path, value, told == Told::OfUnit),
            "in" => self.choices(path, Some(value), "hexes"),
            "state" => self.choices(path, Some(value), "marker"),
            "held_by" => self.choices(path, Some(value), "side"),
            _ => self.choices(path, Some(value), key),
        }
    }
}

pub(super) fn text_of(value: &Value) -> &str {
    value.as_text().unwrap_or_default()
}
