//! A special rule as an English sentence. The editor shows its blanks as menus; the rulebook, the
//! charts and lists of changes print the same words. The English is generated, and never parsed.

mod clauses;
mod effects;
mod filters;
mod heads;
mod in_print;
mod nouns;
mod offers;
mod parts;
mod vocabulary;
mod writer;

pub use in_print::in_print;
pub use offers::{Offer, OfferGroup, conditions_on_offer, effects_on_offer};
pub use vocabulary::{choices_at, kinds_of_ban, range_in_words};

use crate::document::{Path, Value};
use crate::model::{Game, Kind, Reading, Subjects, Tested, kind_at};
use writer::Writer;

/// A rule in words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sentence {
    pub phrases: Vec<Phrase>,
}

/// A few words of a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub text: String,
    /// What they say, if a designer can change that.
    pub blank: Option<Blank>,
    pub role: Role,
}

/// What a phrase is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Words,
    /// It stands in for something that has yet to be chosen.
    Missing,
    /// It offers to add to the rule, and is not printed.
    Prompt,
}

/// A part of a rule that a menu can change.
#[derive(Clone, Debug, PartialEq)]
pub struct Blank {
    pub path: Path,
    pub kind: BlankKind,
    /// What can be spoken of there.
    pub subjects: Subjects,
}

/// What a blank stands for, and so which menu it opens.
#[derive(Clone, Debug, PartialEq)]
pub enum BlankKind {
    /// One value, or a list: ids, words, a number, a range or a die.
    Value,
    /// The side or the tally that is the last key of the path.
    Key(Kind),
    /// The noun of a unit filter. With `has_clauses`, further conditions on it are added there.
    Units { has_clauses: bool },
    /// The noun of an order's hex filter.
    Hexes,
    /// The verb of a condition, by which it is negated or removed.
    Condition(ConditionAt),
    /// "when" or "unless". The keys that the head of the sentence has told are on neither side.
    Connective { is_unless: bool, told: Vec<Path> },
    /// A few keys of a table, such as a count's numbers. With `is_optional`, all of it can go.
    Form {
        keys: &'static [&'static str],
        is_optional: bool,
    },
    /// What a modifier does to its number.
    Amount,
    /// The codes that a modifier reads as others.
    Readings,
    /// What a ban forbids.
    Forbids,
    /// The verb of an effect.
    Effect,
    /// A key that can only be taken away again.
    Optional,
    /// Adds a condition to a test.
    And,
    /// Adds an effect to an event.
    Then,
    /// Adds a die roll, an `each` and the like to an event.
    More,
}

/// Where one condition stands in its rule.
#[derive(Clone, Debug, PartialEq)]
pub struct ConditionAt {
    /// The innermost test or filter that has it.
    pub table: Path,
    /// The `not` that has only this condition in it.
    pub negated_by: Option<Path>,
    pub is_negated: bool,
    /// The test, or the filter of a noun, to which an alternative to it is added.
    pub holder: Path,
    pub holder_kind: Tested,
}

impl Phrase {
    /// Whether it follows the one before with no space.
    pub fn clings_to(&self, before: &Phrase) -> bool {
        self.text.starts_with([',', '.', ':', ';', ')']) || before.text.ends_with('(')
    }
}

impl std::fmt::Display for Sentence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut before: Option<&Phrase> = None;
        for phrase in self.phrases.iter().filter(|it| it.role != Role::Prompt) {
            if before.is_some_and(|before| !phrase.clings_to(before)) {
                f.write_str(" ")?;
            }
            f.write_str(&phrase.text)?;
            before = Some(phrase);
        }
        Ok(())
    }
}

impl Sentence {
    /// That of the modifier, ban, event or outcome at a path, or of the test of a reinforcement or a
    /// turn condition there.
    pub fn of(game: &Game, path: &Path, rule: &Value) -> Option<Self> {
        let mut writer = Writer::new(game, Subjects::of(path, rule).unwrap_or_default());
        match kind_at(path)? {
            Kind::Modifier => writer.modifier(path, rule),
            Kind::Ban => writer.ban(path, rule),
            Kind::Event => writer.event(path, rule),
            Kind::Outcome => writer.outcome(path, rule),
            Kind::Reinforcement => {
                writer.reinforcement_or_condition(path, rule, "They are due", "once")
            }
            Kind::Condition => writer.reinforcement_or_condition(path, rule, "It holds", "while"),
            _ => return None,
        }
        Some(writer.finish())
    }

    /// As [`Self::of`], for what a game has at a path.
    pub fn at(reading: &Reading, path: &Path) -> Option<Self> {
        Self::of(&reading.game, path, reading.document.get(path)?)
    }

    /// The first question that the designer has yet to answer, such as “which terrain?”.
    pub fn open_question(&self) -> Option<&str> {
        // An order that does nothing is a declaration, so it needs no answer to “do what?”.
        let is_open = |phrase: &&Phrase| {
            let kind = phrase.blank.as_ref().map(|blank| &blank.kind);
            phrase.role == Role::Missing && kind != Some(&BlankKind::Then)
        };
        let phrase = self.phrases.iter().find(is_open)?;
        Some(phrase.text.trim_matches(['(', ')']))
    }

    /// The special rule or outcome that a path leads into.
    pub fn thing_at(path: &Path) -> Option<Path> {
        match path.words()[..] {
            ["rules", "modifiers" | "bans" | "events", _, ..] => Some(path.prefix(3)),
            ["scenarios", _, "outcomes", _, ..]
            | [
                "scenarios",
                _,
                "reinforcements" | "conditions",
                _,
                "when",
                ..,
            ] => Some(path.prefix(4)),
            _ => None,
        }
    }
}

/// Each condition of a rule's test by itself: its words, and a test that asks only that.
pub fn conditions_of(game: &Game, path: &Path, rule: &Value) -> Vec<(String, Value)> {
    let mut conditions = Vec::new();
    let Some(test) = rule.child("when") else {
        return conditions;
    };
    for piece in parts::pieces_of(Tested::Game, test) {
        let mut writer = Writer::new(game, Subjects::of(path, rule).unwrap_or_default());
        writer.test(&path.key("when"), &piece, &[]);
        conditions.push((writer.fragment().to_string(), piece));
    }
    conditions
}

/// A filter of units as a noun, with its clauses: “cavalry units that are marked Tired”.
pub fn units_in_words(game: &Game, filter: &Value) -> String {
    let mut writer = Writer::new(game, Subjects::default());
    writer.units(&Path::default(), Some(filter), nouns::Number::Plural);
    writer.fragment().to_string()
}

/// What an order asks of its hex: “the chosen hex is woods”.
pub fn hex_in_words(game: &Game, subjects: Subjects, filter: &Value) -> String {
    let mut writer = Writer::new(game, subjects);
    writer.test(
        &Path::default(),
        &Value::table([("to", filter.clone())]),
        &[],
    );
    writer.fragment().to_string()
}
