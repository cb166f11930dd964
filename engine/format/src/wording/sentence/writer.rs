//! Putting a sentence together, phrase by phrase.

use super::{Blank, BlankKind, ConditionAt, Phrase, Role, Sentence};
use crate::document::{Path, Value};
use crate::model::{Game, Subjects, Tested};
use crate::wording::{capitalised, one_of};

pub(super) struct Writer<'a> {
    pub game: &'a Game,
    pub subjects: Subjects,
    phrases: Vec<Phrase>,
}

/// How the conditions of one test or filter are being told.
#[derive(Clone)]
pub(super) struct Voice {
    pub is_plural: bool,
    pub is_negated: bool,
    /// Whether the subject says "no", as in "no attacker is", so that the verb does not.
    pub subject_negates: bool,
    pub negated_by: Option<Path>,
    pub holder: Path,
    pub holder_kind: Tested,
}

impl Voice {
    pub fn plain(holder: &Path, holder_kind: Tested) -> Self {
        Self {
            is_plural: false,
            is_negated: false,
            subject_negates: false,
            negated_by: None,
            holder: holder.clone(),
            holder_kind,
        }
    }

    /// Within a `not` that has only one condition.
    pub fn under(&self, not: Option<&Path>) -> Self {
        let Some(not) = not else {
            return self.clone();
        };
        Self {
            is_negated: !self.is_negated,
            negated_by: Some(not.clone()),
            ..self.clone()
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Verb {
    Be,
    Have,
    Can,
    /// A regular one, such as "belong".
    Plain(&'static str),
}

impl Verb {
    fn in_voice(self, voice: &Voice) -> String {
        let is_negated = voice.is_negated != voice.subject_negates;
        let not = if is_negated { " not" } else { "" };
        match (self, voice.is_plural) {
            (Self::Be, false) => format!("is{not}"),
            (Self::Be, true) => format!("are{not}"),
            (Self::Have, false) => format!("has{not}"),
            (Self::Have, true) => format!("have{not}"),
            (Self::Can, _) if is_negated => "cannot".into(),
            (Self::Can, _) => "can".into(),
            (Self::Plain(verb), false) if is_negated => format!("does not {verb}"),
            (Self::Plain(verb), true) if is_negated => format!("do not {verb}"),
            (Self::Plain(verb), false) if verb.ends_with('s') => format!("{verb}es"),
            (Self::Plain(verb), false) => format!("{verb}s"),
            (Self::Plain(verb), true) => verb.into(),
        }
    }
}

impl<'a> Writer<'a> {
    pub fn new(game: &'a Game, subjects: Subjects) -> Self {
        Self {
            game,
            subjects,
            phrases: Vec::new(),
        }
    }

    /// As a whole sentence, with a capital.
    pub fn finish(mut self) -> Sentence {
        if let Some(first) = self.phrases.first_mut() {
            first.text = capitalised(&first.text);
        }
        self.fragment()
    }

    /// As it would stand within another sentence.
    pub fn fragment(self) -> Sentence {
        Sentence {
            phrases: self.phrases,
        }
    }

    /// Adds words that no menu changes. An empty text adds nothing.
    pub fn say(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.phrases.push(Phrase {
                text,
                blank: None,
                role: Role::Words,
            });
        }
    }

    /// Adds words that a menu can change.
    pub fn blank(&mut self, text: impl Into<String>, path: &Path, kind: BlankKind) {
        self.push(text.into(), path, kind, Role::Words);
    }

    /// Adds a question in place of something that has yet to be chosen.
    pub fn missing(&mut self, what: &str, path: &Path, kind: BlankKind) {
        self.push(format!("(which {what}?)"), path, kind, Role::Missing);
    }

    /// Adds an offer to add to the rule, which is not printed.
    pub fn prompt(&mut self, text: &str, path: &Path, kind: BlankKind) {
        self.push(text.into(), path, kind, Role::Prompt);
    }

    pub fn push(&mut self, text: String, path: &Path, kind: BlankKind, role: Role) {
        let blank = Some(Blank {
            path: path.clone(),
            kind,
            subjects: self.subjects,
        });
        self.phrases.push(Phrase { text, blank, role });
    }

    /// The members of a value, of which any will do. `what` is what they are, should there be none.
    pub fn any_of(
        &mut self,
        path: &Path,
        value: Option<&Value>,
        what: &str,
        in_words: impl Fn(&Value) -> String,
    ) {
        let members = value.map_or(&[][..], Value::members);
        let names: Vec<_> = members
            .iter()
            .filter(|it| it.as_text() != Some(""))
            .map(in_words)
            .collect();
        if names.is_empty() {
            self.missing(what, path, BlankKind::Value);
        } else {
            self.blank(one_of(&names), path, BlankKind::Value);
        }
    }

    /// The verb of the condition at `path`, which the filter or test at `table` has.
    pub fn verb(&mut self, verb: Verb, (path, table): (&Path, &Path), voice: &Voice) {
        let condition = ConditionAt {
            table: table.clone(),
            negated_by: voice.negated_by.clone(),
            is_negated: voice.is_negated,
            holder: voice.holder.clone(),
            holder_kind: voice.holder_kind,
        };
        self.blank(verb.in_voice(voice), path, BlankKind::Condition(condition));
    }
}
