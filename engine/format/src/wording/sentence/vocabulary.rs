//! The words for the values of special rules. A sentence and its menus use the same.

use super::filters::text_of;
use super::writer::Writer;
use crate::document::{Path, Value};
use crate::model::{Game, Kind, Shape, TextKind, name_or_id};
use crate::wording::one_of;

/// What a fixed word of the format says under a key.
fn meaning(key: &str, word: &str) -> Option<&'static str> {
    let words = match (key, word) {
        ("affects", "defense") => "defence",
        ("affects", "shift") => "column",
        ("affects", "roll") => "die roll",
        ("affects", "move") => "movement",
        ("affects", "cost") => "cost to enter a hex",
        ("affects", "morale") => "morale roll",
        ("affects", "room") => "stacking room",
        ("affects", "points") => "victory value",
        ("on", "turn-start") => "at the start of each turn",
        ("on", "phase-start") => "at the start of each phase",
        ("on", "phase-end") => "at the end of each phase",
        ("on", "entered") => "enters a hex",
        ("on", "combat") => "after each combat",
        ("on", "eliminated") => "is eliminated",
        ("on", "order") => "may give an order",
        ("each", "attackers") => "attacker",
        ("each", "defenders") => "defender",
        (_, "friend") => "its own side",
        (_, "enemy") => "the enemy",
        ("hex", "to") => "the hex entered or chosen",
        ("hex", "target") => "the target",
        ("status", "good") => "in good order",
        ("status", "exited") => "gone off the map",
        ("status", "waiting") => "waiting to arrive",
        ("did" | "did_this_phase", "replaced") => "taken a replacement",
        ("how", "move") => "a move",
        ("how", "retreat") => "a retreat",
        ("how", "advance") => "an advance",
        ("how", "arrive") => "an arrival",
        ("how", "exit") => "an exit from the map",
        ("per", "unit") => "units",
        ("per", "step") => "steps",
        ("per", "strength") => "strength points",
        ("per", "command") => "points of command",
        ("winner", "draw") => "the game is drawn",
        ("reduced", "true") => "reduced",
        ("reduced", "false") => "at full strength",
        ("supplied", "true") => "in supply",
        ("supplied", "false") => "out of supply",
        ("sudden", "true") => "at the end of any phase",
        ("sudden", "false") => "after the last turn",
        _ => return None,
    };
    Some(words)
}

/// What a sentence calls the thing with an id, under a key.
fn name_of(game: &Game, key: &str, kind: Kind, id: &str) -> String {
    let name = game.name_of(kind, id);
    match kind {
        Kind::Terrain => in_lower_case(&name),
        Kind::Hexside | Kind::Road => with_article(&in_lower_case(&name)),
        Kind::Tag => format!("“{id}”"),
        Kind::Result => format!("“{name}”"),
        Kind::Side if key == "winner" => format!("{name} wins"),
        _ if kind.targets().contains(&Kind::Hex) && !game.ids(kind).contains(&id) => {
            format!("hex {id}")
        }
        _ => name,
    }
}

/// The shapes that one member of the value at a path can have.
fn shapes_at(path: &Path) -> impl Iterator<Item = &'static Shape> {
    Shape::at(path).into_iter().flat_map(Shape::choices)
}

/// One word, id or switch of the value at a path, as a sentence says it.
fn choice_in_words(game: &Game, path: &Path, choice: &Value) -> String {
    let key = path.last();
    let word = figure(choice);
    for shape in shapes_at(path) {
        match shape {
            Shape::Word(words) if words.contains(&word) => break,
            Shape::Text(TextKind::Id(kind)) => return name_of(game, key, *kind, &word),
            _ => {}
        }
    }
    meaning(key, &word).map_or(word, String::from)
}

/// All that can be chosen at a path, each with its words. Hexes are not listed: the map has them.
pub fn choices_at(game: &Game, path: &Path) -> Vec<(Value, String)> {
    let mut choices: Vec<Value> = Vec::new();
    for shape in shapes_at(path) {
        match shape {
            Shape::Bool => choices.extend([Value::Bool(true), Value::Bool(false)]),
            Shape::Word(words) => choices.extend(words.iter().map(|word| word.as_str().into())),
            Shape::Text(TextKind::Id(kind)) => {
                choices.extend(game.ids(*kind).into_iter().map(Value::from))
            }
            _ => {}
        }
    }
    let with_words = |choice: Value| {
        let words = match (path.last(), text_of(&choice)) {
            ("on", "entered" | "eliminated") => "whenever a unit ",
            ("on", "order") => "a player ",
            _ => "",
        };
        let words = format!("{words}{}", choice_in_words(game, path, &choice));
        (choice, words)
    };
    choices.into_iter().map(with_words).collect()
}

impl Writer<'_> {
    /// The words, ids or switch at a path.
    pub(super) fn choices(&mut self, path: &Path, value: Option<&Value>, what: &str) {
        let game = self.game;
        self.any_of(path, value, what, |choice| {
            choice_in_words(game, path, choice)
        });
    }
}

/// “may not retreat or advance”. `ways` are the kinds of step, if it forbids only some.
pub(super) fn ban_in_words(forbids: &str, ways: Option<&Value>) -> Option<String> {
    let verb = |way: &Value| match text_of(way) {
        "exit" => "leave the map".to_owned(),
        verb => verb.to_owned(),
    };
    let words = match (forbids, ways) {
        ("step", Some(ways)) => {
            let verbs: Vec<_> = ways.members().iter().map(verb).collect();
            return Some(format!("may not {}", one_of(&verbs)));
        }
        ("step", None) => "may not move, retreat or advance",
        ("going-on", _) => "must stop on entering a hex",
        ("attack", _) => "may not attack",
        ("fire", _) => "may not shoot",
        ("zone", _) => "may not exert a zone of control",
        ("replacement", _) => "may not take replacements",
        _ => return None,
    };
    Some(words.into())
}

/// What a ban can be, for its menu: its words, what it `forbids`, and its one kind of step if it has one.
pub fn kinds_of_ban() -> Vec<(String, &'static str, Option<&'static str>)> {
    let steps = ["move", "retreat", "advance", "arrive", "exit"].map(|way| ("step", Some(way)));
    let others = ["step", "going-on", "attack", "fire", "zone", "replacement"].map(|it| (it, None));
    let mut kinds = Vec::new();
    for (forbids, way) in steps.into_iter().chain(others) {
        let words = ban_in_words(forbids, way.map(Value::from).as_ref());
        kinds.push((words.unwrap_or_default(), forbids, way));
    }
    kinds
}

/// “3”, “2 to 4”, “5 or more”.
pub fn range_in_words(range: &Value) -> String {
    match (range.child("min"), range.child("max")) {
        _ if range.as_table().is_none() => figure(range),
        (Some(min), Some(max)) if min == max => figure(min),
        (Some(min), Some(max)) => format!("{} to {}", figure(min), figure(max)),
        (Some(min), None) => format!("{} or more", figure(min)),
        (None, Some(max)) => format!("{} or less", figure(max)),
        (None, None) => "anything".into(),
    }
}

/// “3 or 6 to 7”.
pub(super) fn turns_in_words(turns: &Value) -> String {
    let text = figure(turns);
    let spans = text
        .split([',', ';'])
        .map(|span| span.trim().replace(['-', '–', '—'], " to "));
    one_of(&spans.collect::<Vec<_>>())
}

/// A value without its quotes, and with a true minus sign.
pub(super) fn figure(value: &Value) -> String {
    match value {
        Value::Text(text) => text.to_string(),
        other => other.to_string().replace('-', "−"),
    }
}

pub(super) fn counted(number: f64, one: &str, several: &str) -> String {
    let noun = if number.abs() == 1.0 { one } else { several };
    format!("{} {noun}", figure(&Value::number(number)))
}

/// A name as it stands in mid-sentence. One with capitals of its own, such as HQ, keeps them.
pub(super) fn in_lower_case(name: &str) -> String {
    let lower = name.to_lowercase();
    if name_or_id(None, &lower) == name.replace(['-', '_'], " ") {
        return lower;
    }
    name.into()
}

pub(super) fn with_article(noun: &str) -> String {
    let lower = noun.to_lowercase();
    let has_vowel = lower.starts_with(['a', 'e', 'i', 'o', 'u']) && !lower.starts_with("uni");
    let article = if has_vowel || noun.starts_with("HQ") {
        "an"
    } else {
        "a"
    };
    format!("{article} {noun}")
}
