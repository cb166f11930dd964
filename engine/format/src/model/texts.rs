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
    /// Its text, in Markdown. It can show values of the game, each in braces. {{ is a plain brace.
    #[schemars(extend("format" = "template"))]
    pub text: Option<String>,
    /// Whether a section with no number stands before the numbered ones, and not after them.
    #[serde(default)]
    #[schemars(title = "Before the numbered rules")]
    pub front: bool,
    /// The values that it rules on, so that refusals and the log can cite it.
    #[serde(default)]
    pub governs: Vec<Path>,
    /// Which draft the text began as. Sandtable writes it, to tell when the rule has changed since.
    #[schemars(title = "Mark of the draft")]
    pub drafted: Option<String>,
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
        let name = self.name.as_deref().unwrap_or_default().trim();
        if !name.is_empty() {
            return Some(name.into());
        }
        let text = self.text.as_deref().unwrap_or_default();
        let opening = id_for(text, Kind::Addendum, |_| false);
        let stem = id
            .as_str()
            .trim_end_matches(|it: char| it.is_ascii_digit() || it == '-');
        if opening.starts_with(stem) {
            return None;
        }
        Some(name_or_id(None, id))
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
    /// By their numbers, so that 6.10 follows 6.9. Those with none keep the order of the file.
    pub fn sections_in_order(&self) -> Vec<(&SectionId, &Section)> {
        let mut sections: Vec<_> = self.rulebook.iter().collect();
        sections.sort_by_cached_key(|&(id, _)| self.place_of_section(id));
        sections
    }

    /// Where a section stands in the rulebook.
    pub fn place_of_section<'a>(&self, id: &'a SectionId) -> SectionPlace<'a> {
        match id.number() {
            Some(number) => {
                let parts = number.split('.');
                let ranked = |part: &'a str| (part.parse().unwrap_or(u32::MAX), part);
                SectionPlace::Numbered(parts.map(ranked).collect())
            }
            None if self.rulebook.get(id).is_some_and(|it| it.front) => SectionPlace::Front,
            None => SectionPlace::Back,
        }
    }

    /// The section that a citation such as “see 6” leads to.
    pub fn section_cited_as(&self, number: &str) -> Option<SectionId> {
        let mut ids = self.section_numbers();
        if ids.iter().any(|id| id.as_str() == number) {
            return Some(number.into());
        }
        ids.retain(|id| id.is_within(number));
        ids.into_iter()
            .min_by(|a, b| self.place_of_section(a).cmp(&self.place_of_section(b)))
    }

    /// “6.2 Rout”.
    pub fn heading_of_section(&self, id: &SectionId) -> String {
        let title = self.rulebook.get(id).and_then(|it| it.title.as_deref());
        match id.number() {
            Some(number) => format!("{number} {}", title.unwrap_or_default())
                .trim_end()
                .into(),
            None => name_or_id(title, id),
        }
    }

    /// What a section is cited by: its number or, with none, its title.
    pub fn citation_of(&self, id: &SectionId) -> String {
        match id.number() {
            Some(number) => number.into(),
            None => name_or_id(self.rulebook.get(id).and_then(|it| it.title.as_deref()), id),
        }
    }
}

/// What the parts of a rulebook are ordered by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SectionPlace<'a> {
    Front,
    Numbered(Vec<(u32, &'a str)>),
    /// The special rules that have no number.
    Special,
    Back,
}

impl SectionId {
    /// A key that begins with a word, such as `designers-notes`, is no number.
    pub fn number(&self) -> Option<&str> {
        let is_word =
            pattern!(r"^(\p{{L}}\p{{Ll}}{{2}}|\p{{Ll}}+-\p{{Ll}})").is_match(self.as_str());
        let is_roman = pattern!(r"^[ivx]+(\.|$)").is_match(self.as_str());
        if is_word && !is_roman {
            return None;
        }
        Some(self.as_str())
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
    /// The value of the game that it changes.
    #[schemars(required, title = "What it changes")]
    path: Option<Path>,
    /// The value that must be in force for the change to apply.
    #[schemars(with = "Option<serde_json::Value>", title = "Old value")]
    from: Option<Value>,
    /// Sets the value.
    #[schemars(with = "Option<serde_json::Value>", title = "New value")]
    to: Option<Value>,
    /// Adds something that is not there yet.
    #[schemars(with = "Option<serde_json::Value>")]
    add: Option<Value>,
    /// Removes the value.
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
        let remove = if self.remove {
            Some(Verb::Remove)
        } else {
            None
        };
        let verbs = [
            self.to.clone().map(Verb::To),
            self.add.clone().map(Verb::Add),
            remove,
            self.insert.clone().map(Verb::Insert),
            self.delete.clone().map(Verb::Delete),
            self.replace.clone().map(Verb::Replace),
        ];
        let mut verbs = verbs.into_iter().flatten();
        let verb = verbs.next()?;
        if verbs.next().is_some() {
            return None;
        }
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
    /// A game record, which may also say what to expect and what is refused.
    #[schemars(required, extend("format" = "record"))]
    pub record: Option<String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Dismissal {
    /// The code of the finding.
    #[schemars(required)]
    pub code: Option<String>,
    /// The value that the finding is about.
    #[schemars(required, title = "About")]
    pub path: Option<Path>,
    /// Why it is accepted.
    pub reason: Option<String>,
}

impl Reading {
    /// The examples of play that the rulebook, a special rule or a briefing shows.
    pub fn examples_in_print(&self) -> Vec<&ExampleId> {
        let holders = ["rulebook", "rules", "scenarios", "credits"];
        let mut waiting = Vec::from_iter(holders.iter().filter_map(|key| self.document.child(key)));
        let mut shown = Vec::<Path>::new();
        while !self.game.examples.is_empty()
            && let Some(value) = waiting.pop()
        {
            match value {
                Value::Text(text) => shown.extend(
                    placeholders(text)
                        .into_iter()
                        .filter_map(|it| text[it].parse().ok()),
                ),
                Value::Table(table) => waiting.extend(table.values()),
                _ => {}
            }
        }
        let all = self.game.examples.keys();
        all.filter(|id| shown.contains(&paths::example(id)))
            .collect()
    }
}
