//! How the sentence of each kind of rule is laid out (G, B, E, O).

use super::filters::text_of;
use super::nouns::Number;
use super::vocabulary::{ban_in_words, counted, figure};
use super::writer::{Voice, Writer};
use super::{BlankKind, Role};
use crate::document::{Path, Value};
use crate::model::{Affected, Kind, Moment, Subjects, Tested, codes_in, word_of};
use crate::wording::listed;

impl Writer<'_> {
    /// “The attack of cavalry is halved when the target is woods or town.”
    pub(super) fn modifier(&mut self, path: &Path, rule: &Value) {
        let affected = word_of(rule, "affects");
        let mut told = Vec::new();
        self.say("The");
        self.choices(&path.key("affects"), rule.child("affects"), "number");
        self.say(match affected {
            Some(Affected::Cost) => "for",
            Some(Affected::Room) => "taken by",
            _ => "of",
        });
        if self.subjects.unit {
            told = self.unit_of_rule(path, rule, Number::Mass);
        } else {
            self.say("a combat");
        }
        self.say("is");
        if affected == Some(Affected::Result) {
            self.readings(path, rule);
        } else {
            self.changes(path, rule, affected);
        }
        self.conditions(path, rule, "when", &told);
        self.say(".");
        if let Some(group) = rule.child("group").and_then(Value::as_text) {
            self.say(format!(
                "Of the “{group}” rules, only the first that applies counts."
            ));
        }
    }

    /// Who a rule is about, as far as a noun can say it.
    fn unit_of_rule(&mut self, path: &Path, rule: &Value, number: Number) -> Vec<Path> {
        let filter = Path::of(["when", "unit"]);
        let has_clauses = false;
        self.noun(&path.join(&filter), rule.get(&filter), number, has_clauses)
    }

    /// G1: set, added to, multiplied and limited, in that order.
    fn changes(&mut self, path: &Path, rule: &Value, affected: Option<Affected>) {
        let mut is_first = true;
        for key in ["to", "add", "times", "max"] {
            let Some(number) = rule.child(key).and_then(Value::as_number) else {
                continue;
            };
            self.say(if is_first { "" } else { "and then" });
            self.blank(
                change_in_words(key, number, affected),
                path,
                BlankKind::Amount,
            );
            if key == "add" {
                self.for_each(path, rule);
            }
            is_first = false;
        }
        if is_first {
            self.push(
                "(changed how?)".into(),
                path,
                BlankKind::Amount,
                Role::Missing,
            );
        }
    }

    fn readings(&mut self, path: &Path, rule: &Value) {
        let name = |code: &str| format!("“{}”", self.game.name_of(Kind::Result, code));
        let mut readings = Vec::new();
        for (code, instead) in rule.entries_under("read") {
            let instead: Vec<_> = codes_in(text_of(instead)).map(name).collect();
            readings.push(match instead[..] {
                [] => format!("{} is ignored", name(code)),
                _ => format!("{} counts as {}", name(code), listed(&instead)),
            });
        }
        self.say("read so that");
        if readings.is_empty() {
            self.missing(
                "result counts as which",
                &path.key("read"),
                BlankKind::Readings,
            );
        } else {
            self.blank(listed(&readings), &path.key("read"), BlankKind::Readings);
        }
    }

    /// “Artillery may not attack when the unit has moved this turn.”
    pub(super) fn ban(&mut self, path: &Path, rule: &Value) {
        let mut told = self.unit_of_rule(path, rule, Number::Mass);
        let how = Path::of(["when", "how"]);
        let forbids = rule.child("forbids").map(text_of).unwrap_or_default();
        let ways = rule
            .get(&how)
            .filter(|ways| forbids == "step" && !ways.members().is_empty());
        if ways.is_some() {
            told.push(path.join(&how));
        }
        match ban_in_words(forbids, ways) {
            Some(words) => self.blank(words, path, BlankKind::Forbids),
            None => self.push(
                "(may not do what?)".into(),
                path,
                BlankKind::Forbids,
                Role::Missing,
            ),
        }
        self.conditions(path, rule, "when", &told);
        self.say(".");
    }

    /// “After each combat, for each attacker, if the unit is cavalry: mark the unit Tired.”
    pub(super) fn event(&mut self, path: &Path, rule: &Value) {
        let told = self.occasion(path, rule);
        self.conditions(path, rule, ", if", &told);
        if let Some(chance) = rule.child("chance") {
            let die = chance.child("die").map_or("d6".into(), figure);
            let rolls = chance
                .child("on")
                .map_or("?".into(), figure)
                .replace('-', " to ");
            let form = BlankKind::Form {
                keys: &["on", "die"],
                is_optional: true,
            };
            self.say(", on a roll of");
            self.blank(format!("{rolls} with {die}"), &path.key("chance"), form);
        }
        self.say(":");
        self.effects(&path.key("do"), rule.child("do"));
        self.say(".");
        if rule.child("once") == Some(&Value::Bool(true)) {
            self.blank(
                "This happens only once.",
                &path.key("once"),
                BlankKind::Optional,
            );
        }
        self.prompt("+ more", path, BlankKind::More);
    }

    /// When an event happens and for whom. It returns the keys of its test that this has told.
    fn occasion(&mut self, path: &Path, rule: &Value) -> Vec<Path> {
        let moment = word_of(rule, "on");
        let mut told = Vec::new();
        match moment {
            Some(Moment::Order) if rule.child("side").is_some() => {
                self.choices(&path.key("side"), rule.child("side"), "side");
            }
            Some(Moment::Order) => self.blank("either side", &path.key("side"), BlankKind::Value),
            Some(Moment::Entered | Moment::Eliminated) if rule.child("each").is_some() => {
                self.say("Whenever a unit");
            }
            Some(Moment::Entered | Moment::Eliminated) => {
                self.say("Whenever");
                told = self.unit_of_rule(path, rule, Number::Singular);
            }
            _ => {}
        }
        self.choices(&path.key("on"), rule.child("on"), "moment");
        if let Some(each) = rule.child("each") {
            let own = std::mem::replace(
                &mut self.subjects,
                Subjects::before_each(rule).unwrap_or_default(),
            );
            self.each(&path.key("each"), each, moment == Some(Moment::Order));
            self.subjects = own;
        }
        if let Some(filter) = rule.child("hex") {
            let path = path.key("hex");
            self.say(", choosing");
            self.blank("a hex", &path, BlankKind::Hexes);
            if filter.as_table().is_some_and(|keys| !keys.is_empty()) {
                self.say("that");
                self.hex_is(&path, filter, &Voice::plain(&path, Tested::Hex));
            }
        }
        told
    }

    fn each(&mut self, path: &Path, each: &Value, is_order: bool) {
        if is_order {
            self.blank("to", path, BlankKind::Optional);
            self.units(path, Some(each), Number::Singular);
            return;
        }
        self.say(",");
        self.blank("for each", path, BlankKind::Optional);
        match each {
            Value::Text(_) => self.choices(path, Some(each), "party"),
            _ => self.units(path, Some(each), Number::Counted(1)),
        }
    }

    /// “Victory for Red comes at once if Blue has lost at least 8 strength points.”
    pub(super) fn outcome(&mut self, path: &Path, rule: &Value) {
        self.choices(&path.key("winner"), rule.child("winner"), "side");
        let is_sudden = rule.child("sudden").cloned().unwrap_or(false.into());
        self.choices(&path.key("sudden"), Some(&is_sudden), "moment");
        self.conditions(path, rule, "if", &[]);
        self.say(".");
    }

    /// The test of a reinforcement or a turn condition.
    pub(super) fn reinforcement_or_condition(
        &mut self,
        path: &Path,
        thing: &Value,
        head: &str,
        word: &str,
    ) {
        self.say(head);
        if thing.child("when").is_none() {
            self.say("by the turn alone");
        }
        self.conditions(path, thing, word, &[]);
        self.say(".");
    }
}

fn change_in_words(key: &str, number: f64, affected: Option<Affected>) -> String {
    let size = number.abs();
    let is_up = number >= 0.0;
    match (key, affected) {
        ("to", _) => format!("set to {number}"),
        ("add", Some(Affected::Shift)) => {
            format!(
                "shifted {size} to the {}",
                if is_up { "right" } else { "left" }
            )
        }
        ("add", Some(Affected::Retreat)) => {
            let verb = if is_up { "lengthened" } else { "shortened" };
            format!("{verb} by {}", counted(size, "hex", "hexes"))
        }
        ("add", _) => format!("{} by {size}", if is_up { "raised" } else { "lowered" }),
        ("times", _) => match number {
            0.25 => "quartered".into(),
            0.5 => "halved".into(),
            2.0 => "doubled".into(),
            3.0 => "tripled".into(),
            _ => format!("multiplied by {number}"),
        },
        _ => format!("limited to {number}"),
    }
}
