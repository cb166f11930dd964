//! The rulebook, addenda, variants, examples and dismissals.

use super::*;
use crate::document::{Change, Path, Rewording, Value, Verb};
use schemars::JsonSchema;
use serde::Deserialize;
use std::ops::Range;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Section {
    /// The section's heading.
    pub title: Option<String>,
    /// Its text. `{path}` shows that value, and `{{` is a brace.
    #[schemars(extend("format" = "template"))]
    pub text: Option<String>,
    /// The paths of the values that it rules on, so that refusals and the log can cite it.
    #[serde(default)]
    pub governs: Vec<Path>,
}

/// Where the `{path}` placeholders of a rulebook text are, without their braces.
pub fn placeholders(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(open) = text[from..].find('{').map(|at| from + at + 1) {
        if text[open..].starts_with('{') {
            from = open + 1;
        } else if let Some(length) = text[open..].find('}') {
            found.push(open..open + length);
            from = open + length;
        } else {
            break;
        }
    }
    found
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Variant {
    /// What the optional rule is called.
    pub name: Option<String>,
    /// What players read about it.
    pub text: Option<String>,
    /// Its changes to the game.
    #[serde(default)]
    pub changes: Vec<WrittenChange>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Addendum {
    /// A short heading.
    pub name: Option<String>,
    /// The day from which it is in force.
    #[schemars(required)]
    pub date: Option<Day>,
    /// What sort of entry it is.
    #[schemars(required)]
    pub kind: Option<AddendumKind>,
    /// The numbers of the rulebook sections that it concerns.
    #[serde(default)]
    pub sections: Vec<String>,
    /// What players read.
    #[schemars(required)]
    pub text: Option<String>,
    /// The changes to the game that the text means.
    #[serde(default)]
    pub changes: Vec<WrittenChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AddendumKind {
    Correction,
    Clarification,
    Rewrite,
    Change,
    Addition,
    Tip,
}

impl AddendumKind {
    pub const ALL: [Self; 6] = [
        Self::Correction,
        Self::Clarification,
        Self::Rewrite,
        Self::Change,
        Self::Addition,
        Self::Tip,
    ];

    /// As the file writes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Correction => "correction",
            Self::Clarification => "clarification",
            Self::Rewrite => "rewrite",
            Self::Change => "change",
            Self::Addition => "addition",
            Self::Tip => "tip",
        }
    }
}

impl Addendum {
    /// Its name, or else the one that its id suggests, unless that would only repeat how its text begins.
    pub fn heading(&self, id: &AddendumId) -> Option<String> {
        let name = self
            .name
            .as_deref()
            .map(str::trim)
            .filter(|name| !name.is_empty());
        let opening = id_for(
            self.text.as_deref().unwrap_or_default(),
            Kind::Addendum,
            |_| false,
        );
        let repeats = opening.starts_with(
            id.as_str()
                .trim_end_matches(|it: char| it.is_ascii_digit() || it == '-'),
        );
        (name.is_some() || !repeats).then(|| name_or_id(name, id))
    }

    /// Whether its text says that the game changes, and no data says how.
    pub fn is_unencoded(&self) -> bool {
        use AddendumKind::*;
        let has_text = self
            .text
            .as_deref()
            .is_some_and(|text| !text.trim().is_empty());
        matches!(self.kind, Some(Correction | Rewrite | Change))
            && has_text
            && self.changes.is_empty()
    }
}

impl Game {
    /// By their numbers, so that 6.10 follows 6.9.
    pub fn sections_in_order(&self) -> Vec<(&SectionId, &Section)> {
        let mut sections: Vec<_> = self.rulebook.iter().collect();
        sections.sort_by_cached_key(|&(id, _)| id.rank());
        sections
    }
}

impl SectionId {
    /// What sections are ordered by.
    pub fn rank(&self) -> Vec<(u32, &str)> {
        self.as_str()
            .split('.')
            .map(|part| (part.parse().unwrap_or(u32::MAX), part))
            .collect()
    }

    /// Whether this is the section with a number, or a part of it.
    pub fn is_within(&self, number: &str) -> bool {
        // Many rulebooks call the whole of chapter 6 “6.0”.
        let within = |number| {
            self.as_str()
                .strip_prefix(number)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        within(number) || number.strip_suffix(".0").is_some_and(within)
    }
}

/// A change: a path and exactly one verb.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(rename = "Change")]
pub struct WrittenChange {
    /// A dotted key into the game, such as rules.rout.retreat or map.terrain.0702.
    #[schemars(required)]
    path: Option<Path>,
    /// The value that must be in force for the change to apply.
    #[schemars(with = "Option<serde_json::Value>")]
    from: Option<Value>,
    /// Sets the value.
    #[schemars(with = "Option<serde_json::Value>")]
    to: Option<Value>,
    /// Adds something under a key that is not there yet.
    #[schemars(with = "Option<serde_json::Value>")]
    add: Option<Value>,
    /// Removes the key.
    #[serde(default)]
    remove: bool,
    /// Adds a member to the end of a list.
    #[schemars(with = "Option<serde_json::Value>")]
    insert: Option<Value>,
    /// Takes a member out of a list.
    #[schemars(with = "Option<serde_json::Value>")]
    delete: Option<Value>,
    /// Rewords part of a text.
    replace: Option<Rewording>,
}

impl WrittenChange {
    /// The change, if it has a path and exactly one verb.
    pub fn change(&self) -> Option<Change> {
        let verbs = [
            self.to.clone().map(Verb::To),
            self.add.clone().map(Verb::Add),
            self.remove.then_some(Verb::Remove),
            self.insert.clone().map(Verb::Insert),
            self.delete.clone().map(Verb::Delete),
            self.replace.clone().map(Verb::Replace),
        ];
        let mut verbs = verbs.into_iter().flatten();
        let verb = verbs.next().filter(|_| verbs.next().is_none())?;
        Some(Change {
            path: self.path.clone()?,
            from: self.from.clone(),
            verb,
        })
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Example {
    /// What the example shows.
    pub name: Option<String>,
    /// A game record, which may hold `expect` and `refuse` lines.
    #[schemars(required, extend("format" = "record"))]
    pub record: Option<String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Dismissal {
    /// The code of the finding.
    #[schemars(required)]
    pub code: Option<String>,
    /// The path of the finding.
    #[schemars(required)]
    pub path: Option<Path>,
    /// Why it is accepted.
    pub reason: Option<String>,
}
