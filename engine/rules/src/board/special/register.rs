//! The list of a board's special rules, by which odds, refusals and the log name them.

use crate::board::{Board, RuleIx};
use indexmap::IndexMap;
use sandtable_format::document::{Path, Value, Verb};
use sandtable_format::model::{Reading, Scenario, name_or_id, paths};

/// The three kinds of special rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    Modifier,
    Ban,
    Event,
}

/// A special rule of the game, or one that a turn condition adds.
#[derive(Debug)]
pub struct RuleSpec {
    pub path: Path,
    pub kind: RuleKind,
    pub name: String,
    /// The number under which the rulebook prints it.
    pub section: Option<String>,
}

const TABLES: [(&str, RuleKind); 3] = [
    ("modifiers", RuleKind::Modifier),
    ("bans", RuleKind::Ban),
    ("events", RuleKind::Event),
];

/// Every rule that can be in force under any of a scenario's turn conditions.
pub(in crate::board) fn register(reading: &Reading, scenario: &Scenario) -> Vec<RuleSpec> {
    let mut specs = IndexMap::new();
    add_rules_of(&reading.document, &mut specs);
    for condition in scenario.conditions.values() {
        for change in condition.changes.iter().filter_map(|it| it.change()) {
            if let Verb::To(value) | Verb::Add(value) = change.verb {
                let mut added = Value::empty_table();
                added.put(change.path.keys(), value);
                add_rules_of(&added, &mut specs);
            }
        }
    }
    specs.into_values().collect()
}

fn add_rules_of(document: &Value, specs: &mut IndexMap<Path, RuleSpec>) {
    for (key, kind) in TABLES {
        let table = paths::rules().key(key);
        let rules = document.get(&table).and_then(Value::as_table);
        for (id, rule) in rules.into_iter().flatten() {
            let text = |key| rule.child(key).and_then(Value::as_text);
            let path = table.key(id);
            specs.entry(path.clone()).or_insert_with(|| RuleSpec {
                path,
                kind,
                name: name_or_id(text("name"), id),
                section: text("section").map(String::from),
            });
        }
    }
}

/// Whether a test within a value, or a change that reaches into one, may have a key that begins so.
pub(in crate::board) fn speaks_of(value: &Value, key: &str) -> bool {
    match value {
        Value::List(members) => members.iter().any(|member| speaks_of(member, key)),
        Value::Table(entries) => entries.iter().any(|(own, value)| match value.as_text() {
            Some(path) if &**own == "path" => path.contains(key),
            _ => own.starts_with(key) || speaks_of(value, key),
        }),
        _ => false,
    }
}

impl Board {
    /// The special rule at a path of the game.
    pub fn rule_at(&self, path: &Path) -> Option<RuleIx> {
        self.rules().find(|&rule| self[rule].path == *path)
    }

    /// A rule's name as it stands in a sentence, with its section if it has one.
    pub fn rule_name(&self, rule: RuleIx) -> String {
        let RuleSpec { name, section, .. } = &self[rule];
        let governing = || Some(self.section_governing(&self[rule].path)?.as_str());
        match section.as_deref().or_else(governing) {
            Some(section) => format!("“{name}” ({section})"),
            None => format!("“{name}”"),
        }
    }
}
