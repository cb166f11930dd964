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
