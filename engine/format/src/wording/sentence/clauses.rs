//! The conditions of a test, as clauses (F4).

use super::BlankKind;
use super::nouns::{NOUN_KEYS, Number};
use super::parts::{KeyPart, Part, is_one_condition, parts_of};
use super::vocabulary::{range_in_words, turns_in_words};
use super::writer::{Verb, Voice, Writer};
use crate::document::{Path, Value};
use crate::model::{Kind, Subjects, Tested};

impl Subjects {
    /// What a rule with these subjects calls the unit, the hex or the party of a key.
    pub(super) fn name_of(self, key: &str) -> &'static str {
        match key {
            "unit" => "the unit",
            "from" if self.decides_zones => "its own hex",
            "from" if self.step => "the hex left",
            "from" => "the hex where it fell",
            "to" if self.decides_zones => "the hex next to it",
            "to" if self.step => "the hex entered",
            "to" if self.is_order => "the chosen hex",
            "to" => "its hex",
            "target" => "the target",
            "attackers" => "some attacker",
            "defenders" => "some defender",
            "all_attackers" => "every attacker",
            "all_defenders" => "every defender",
            _ if self.decides_zones => "the zone",
            _ if self.step => "the step",
            _ => "the attack",
        }
    }
}

impl Writer<'_> {
    /// All that follows the head of a rule: "when", "unless" or the like, its conditions, and the
    /// offer of another. `told` are the keys that the head has said already.
    pub(super) fn conditions(&mut self, path: &Path, rule: &Value, word: &str, told: &[Path]) {
        let path = path.key("when");
        let nothing = Value::empty_table();
        let test = rule.child("when").unwrap_or(&nothing);
        let left = self.untold_parts(&path, test, told);
        if left.is_empty() {
            self.prompt(
                &format!("+ {}", word.trim_start_matches(", ")),
                &path,
                BlankKind::And,
            );
            return;
        }
        let word = match word.strip_prefix(", ") {
            Some(word) => {
                self.say(",");
                word
            }
            None => word,
        };
        let not = path.key("not");
        let is_unless = matches!(word, "when" | "if")
            && match &left[..] {
                [Part::Not(only, _)] => *only == not,
                [Part::Key(only)] => only.not.as_ref() == Some(&not),
                _ => false,
            };
        let connective = BlankKind::Connective {
            is_unless,
            told: told.to_vec(),
        };
        match test.child("not") {
            Some(inner) if is_unless => {
                self.blank("unless", &path, connective);
                self.test(&not, inner, &[]);
                self.prompt("+ and", &not, BlankKind::And);
            }
            _ => {
                if matches!(word, "when" | "if") {
                    self.blank(word, &path, connective);
                } else {
                    self.say(word);
                }
                self.test(&path, test, told);
                self.prompt("+ and", &path, BlankKind::And);
            }
        }
    }

    fn untold_parts<'v>(&self, path: &Path, test: &'v Value, told: &[Path]) -> Vec<Part<'v>> {
        let is_told = |part: &Part| {
            let Part::Key(part) = part else {
                return false;
            };
            let mut inner = part.value.entries();
            let is_whole_noun = part.path == path.key("unit")
                && inner.all(|(key, _)| told.contains(&part.path.key(key)));
            told.contains(&part.path) || (is_whole_noun && !told.is_empty())
        };
        let mut parts = parts_of(Tested::Game, path, test);
        parts.retain(|part| !is_told(part));
        parts
    }

    pub(super) fn test(&mut self, path: &Path, test: &Value, told: &[Path]) {
        let parts = self.untold_parts(path, test, told);
        if parts.is_empty() {
            self.say("anything holds");
        }
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                self.say("and");
            }
            match part {
                Part::Key(part) => {
                    let voice = Voice::plain(path, Tested::Game).under(part.not.as_ref());
                    self.clause(&part, &voice, told);
                }
                Part::Not(path, inner) => {
                    self.blank("it is not so that", &path, BlankKind::Optional);
                    self.say("(");
                    self.test(&path, inner, &[]);
                    self.say(")");
                }
                Part::Any(path, members) => {
                    self.alternatives(Tested::Game, &path, members, |writer, path, member| {
                        writer.test(path, member, &[]);
                    });
                }
            }
        }
    }

    /// "either … or …", with brackets round an alternative that has several conditions.
    pub(super) fn alternatives(
        &mut self,
        kind: Tested,
        path: &Path,
        members: &[Value],
        mut tell: impl FnMut(&mut Self, &Path, &Value),
    ) {
        if members.is_empty() {
            self.missing("alternatives", path, BlankKind::Optional);
        }
        for (index, member) in members.iter().enumerate() {
            match (index, members.len()) {
                (0, 1) => {}
                (0, _) => self.say("either"),
                _ => self.say("or"),
            }
            let is_bracketed = !is_one_condition(kind, member);
            self.say(if is_bracketed { "(" } else { "" });
            tell(self, &path.member(index), member);
            self.say(if is_bracketed { ")" } else { "" });
        }
    }

    fn clause(&mut self, part: &KeyPart, voice: &Voice, told: &[Path]) {
        let KeyPart {
            key, path, value, ..
        } = part;
        let (subject, verb) = match *key {
            "unit" | "attackers" | "defenders" | "all_attackers" | "all_defenders" => {
                return self.clause_on_units(part, voice, told);
            }
            "from" | "to" | "target" => {
                self.say(self.subjects.name_of(key));
                return self.hex_is(path, value, voice);
            }
            "count" => return self.clause_on_count(part, voice),
            "tally" | "score" | "lead" => return self.clause_on_number(part, voice),
            "turns" => ("the turn", Verb::Be),
            "phase" => ("the phase", Verb::Be),
            "how" => ("the step", Verb::Be),
            "across" => (self.subjects.name_of(key), Verb::Plain("cross")),
            "along" => (self.subjects.name_of(key), Verb::Plain("follow")),
            "range" => ("the range", Verb::Be),
            "kind" => ("the combat", Verb::Be),
            "result" => ("the result", Verb::Plain("include")),
            _ => return self.unknown_key(path),
        };
        self.say(subject);
        self.verb(verb, part.place(), voice);
        match *key {
            "turns" => self.any_of(path, Some(value), "turns", turns_in_words),
            "range" => self.any_of(path, Some(value), "range", range_in_words),
            "how" => self.choices(path, Some(value), "kind of step"),
            "across" => self.choices(path, Some(value), "hexside"),
            "along" => self.choices(path, Some(value), "road"),
            _ => self.choices(path, Some(value), key),
        }
    }

    /// A misspelt key is never passed over.
    pub(super) fn unknown_key(&mut self, path: &Path) {
        let text = format!("(“{}” means nothing)", path.last());
        self.push(text, path, BlankKind::Optional, super::Role::Missing);
    }

    /// "Every attacker is not" and "it is not so that some attacker is" both come out as "no attacker is".
    fn clause_on_units(&mut self, part: &KeyPart, voice: &Voice, told: &[Path]) {
        let mut voice = voice.clone();
        let mut subject = self.subjects.name_of(part.key).to_owned();
        if let Some((quantifier, noun)) = subject.clone().split_once(' ')
            && part.key != "unit"
        {
            let inner = parts_of(Tested::Unit, &part.path, part.value);
            let denies_of_each = matches!(&inner[..], [Part::Key(only)] if only.not.is_some());
            let word = match (quantifier, voice.is_negated) {
                ("some", true) => "no",
                (_, true) => "not every",
                ("every", false) if denies_of_each => "no",
                _ => quantifier,
            };
            voice.subject_negates = word != quantifier;
            subject = format!("{word} {noun}");
        }
        self.say(subject);
        let noun_keys = NOUN_KEYS.into_iter();
        let skipped: Vec<_> = noun_keys
            .filter(|key| told.contains(&part.path.key(key)))
            .collect();
        self.unit_is(&part.path, part.value, &voice, &skipped);
    }

    fn clause_on_number(&mut self, part: &KeyPart, voice: &Voice) {
        let kind = match part.key {
            "tally" => Kind::Tally,
            _ => {
                self.say(format!("the {} of", part.key));
                Kind::Side
            }
        };
        let name = self.game.name_of(kind, part.path.last());
        self.blank(name, &part.path, BlankKind::Key(kind));
        self.verb(Verb::Be, part.place(), voice);
        self.any_of(&part.path, Some(part.value), "range", range_in_words);
    }

    fn clause_on_count(&mut self, part: &KeyPart, voice: &Voice) {
        let count = part.value;
        let units = part.path.key("units");
        if let Some(side) = side_that_lost(count) {
            let game = self.game;
            let has_unit = self.subjects.unit;
            self.any_of(&units.key("side"), Some(side), "side", |side| {
                match side.as_text() {
                    Some("friend") if has_unit => "the unit's side".into(),
                    Some("friend") => "the side in play".into(),
                    Some("enemy") => "the enemy".into(),
                    id => game.name_of(Kind::Side, id.unwrap_or_default()),
                }
            });
            self.verb(Verb::Have, part.place(), voice);
            self.say("lost");
            self.losses(&part.path, count);
            return;
        }
        let number = Self::number_of(count);
        let voice = Voice {
            is_plural: number != Number::Counted(1),
            ..voice.clone()
        };
        self.say("there");
        self.verb(Verb::Be, part.place(), &voice);
        self.amount_of_count(&part.path, count);
        self.units(&units, count.child("units"), number);
        self.distance_of_count(&part.path, count);
    }
}

/// The side of a count that asks for nothing but its eliminated units.
fn side_that_lost(count: &Value) -> Option<&Value> {
    let units = count.child("units")?;
    let is_of_losses = units.as_table()?.len() == 2
        && units.child("status")?.members() == ["eliminated".into()]
        && count.child("within").is_none();
    if !is_of_losses {
        return None;
    }
    units.child("side")
}
