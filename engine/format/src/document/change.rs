use super::{Path, Value};
use schemars::JsonSchema;
use serde::Deserialize;

/// One change to a game: what an addendum holds and what the editor's tools make.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub path: Path,
    /// What the value must be for the change to apply.
    pub from: Option<Value>,
    pub verb: Verb,
}

impl Change {
    /// A change that applies whatever the value was.
    pub(crate) fn new(path: Path, verb: Verb) -> Self {
        Self {
            path,
            from: None,
            verb,
        }
    }

    /// The change as the file holds it.
    pub(crate) fn written(&self) -> Value {
        let verb = match self.verb.clone() {
            Verb::To(value) => ("to", value),
            Verb::Add(value) => ("add", value),
            Verb::Remove => ("remove", true.into()),
            Verb::Insert(member) => ("insert", member),
            Verb::Delete(member) => ("delete", member),
            Verb::Replace(Rewording { old, new }) => {
                let words = [("old", old), ("new", new)]
                    .map(|(key, words)| (key, words.unwrap_or_default().into()));
                ("replace", Value::table(words))
            }
        };
        let mut entries = vec![("path", self.path.to_string().into())];
        if let Some(from) = &self.from {
            entries.push(("from", from.clone()));
        }
        entries.push(verb);
        Value::table(entries)
    }
}

impl Value {
    /// The path that a change names, where this is a change as the file holds it.
    pub(crate) fn path_of_change(&self) -> Option<Path> {
        self.child("path")?.as_text()?.parse().ok()
    }
}

/// What a change does at its path.
#[derive(Clone, Debug, PartialEq)]
pub enum Verb {
    To(Value),
    Add(Value),
    Remove,
    Insert(Value),
    Delete(Value),
    Replace(Rewording),
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Rewording {
    /// The words to take out. They must occur exactly once.
    #[schemars(required)]
    pub old: Option<String>,
    /// The words to put in their place.
    #[schemars(required)]
    pub new: Option<String>,
}
