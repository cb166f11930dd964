//! What an event does, in words (E3).

use super::filters::text_of;
use super::vocabulary::{counted, figure};
use super::writer::Writer;
use super::{BlankKind, Role};
use crate::document::{Path, Value};
use crate::model::{EFFECT_VERBS, Kind};

impl Writer<'_> {
    pub(super) fn effects(&mut self, list: &Path, effects: Option<&Value>) {
        let effects = effects.and_then(Value::as_list).unwrap_or_default();
        if effects.is_empty() {
            self.push("(do what?)".into(), list, BlankKind::Then, Role::Missing);
            return;
        }
        for (index, effect) in effects.iter().enumerate() {
            self.say(if index > 0 { ", then" } else { "" });
            self.effect(&list.member(index), effect);
        }
        self.prompt("+ then", list, BlankKind::Then);
    }

    fn effect(&mut self, path: &Path, effect: &Value) {
        let mut verbs = EFFECT_VERBS.into_iter().map(|(verb, _)| verb);
        let chosen =
            |writer: &mut Self, key, what| writer.choices(&path.key(key), effect.child(key), what);
        match verbs.find(|verb| effect.child(verb).is_some()) {
            Some("set") => {
                self.blank("mark", path, BlankKind::Effect);
                self.bearer(path, effect);
                chosen(self, "set", "marker");
            }
            Some("clear") => {
                self.blank("take", path, BlankKind::Effect);
                self.say("the");
                chosen(self, "clear", "marker");
                self.say("marker off");
                self.bearer(path, effect);
            }
            Some("tally") => self.tally(path, effect),
            Some("score") => {
                let points = effect
                    .child("add")
                    .and_then(Value::as_number)
                    .unwrap_or(0.0);
                self.blank("give", path, BlankKind::Effect);
                chosen(self, "score", "side");
                let points = counted(points, "victory point", "victory points");
                self.blank(points, &path.key("add"), BlankKind::Value);
                self.for_each(path, effect);
            }
            Some("suffer") => {
                self.say("the unit");
                self.blank("suffers", path, BlankKind::Effect);
                chosen(self, "suffer", "result");
            }
            Some(_) => self.withdrawal(path, effect),
            None => self.push("(do what?)".into(), path, BlankKind::Effect, Role::Missing),
        }
    }

    fn bearer(&mut self, path: &Path, effect: &Value) {
        let Some(hexes) = effect.child("hex") else {
            self.say("the unit");
            return;
        };
        let game = self.game;
        let subjects = self.subjects;
        let zones = game.ids(Kind::Zone);
        let names: Vec<_> = hexes
            .members()
            .iter()
            .map(|hex| match text_of(hex) {
                key @ ("to" | "target") => subjects.name_of(key).into(),
                zone if zones.contains(&zone) => {
                    format!("every hex of {}", game.name_of(Kind::Zone, zone))
                }
                label => format!("hex {label}"),
            })
            .collect();
        if names.is_empty() {
            self.missing("hex", &path.key("hex"), BlankKind::Value);
        } else {
            self.blank(
                crate::wording::listed(&names),
                &path.key("hex"),
                BlankKind::Value,
            );
        }
    }

    fn tally(&mut self, path: &Path, effect: &Value) {
        let tally =
            |writer: &mut Self| writer.choices(&path.key("tally"), effect.child("tally"), "tally");
        if let Some(amount) = effect.child("add") {
            let amount = amount.as_number().unwrap_or(0.0);
            let (verb, preposition) = if amount < 0.0 {
                ("take", "from")
            } else {
                ("add", "to")
            };
            self.blank(verb, path, BlankKind::Effect);
            self.blank(amount.abs().to_string(), &path.key("add"), BlankKind::Value);
            self.say(preposition);
            tally(self);
            self.for_each(path, effect);
            return;
        }
        self.blank("set", path, BlankKind::Effect);
        tally(self);
        let key = if effect.child("roll").is_some() {
            self.say("to a roll of");
            "roll"
        } else {
            self.say("to");
            "to"
        };
        self.any_of(&path.key(key), effect.child(key), "number", figure);
    }

    fn withdrawal(&mut self, path: &Path, effect: &Value) {
        let form = BlankKind::Form {
            keys: &["return_in"],
            is_optional: false,
        };
        self.blank("withdraw", path, BlankKind::Effect);
        self.say("the unit");
        let Some(turns) = effect.child("return_in").and_then(Value::as_number) else {
            self.blank("for good", path, form);
            return;
        };
        self.blank(
            format!("for {}", counted(turns, "turn", "turns")),
            path,
            form,
        );
        self.say(", to return at");
        self.choices(&path.key("enter"), effect.child("enter"), "place");
    }
}
