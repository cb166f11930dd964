//! The name of a picture that lies with the game.

use crate::document::{Key, Value};
use crate::wording::markdown::pictures_in;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// The pictures that cannot be shown, each with words that read on from its name, such as “is not there”.
pub type MissingPictures = BTreeMap<PicturePath, String>;

/// A PNG, JPEG or SVG file in the game's folder or below it, with `/` between folders.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct PicturePath(Key);

impl PicturePath {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// Whether a file is named as pictures are.
    pub fn has_extension(name: &str) -> bool {
        let is_known = |extension: &str| {
            ["png", "jpg", "jpeg", "svg"]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(extension))
        };
        name.rsplit_once('.')
            .is_some_and(|(_, extension)| is_known(extension))
    }

    /// Every picture that a document names, inside changes and Markdown too.
    pub fn all_in(document: &Value) -> BTreeSet<Self> {
        let mut found = BTreeSet::new();
        let mut waiting = vec![document];
        while let Some(value) = waiting.pop() {
            match value {
                Value::Text(text) if Self::has_extension(text) => found.extend(text.parse().ok()),
                Value::Text(text) => found.extend(pictures_in(text)),
                Value::List(list) => waiting.extend(list.iter()),
                Value::Table(table) => waiting.extend(table.values()),
                _ => {}
            }
        }
        found
    }
}

impl std::str::FromStr for PicturePath {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A backslash or a colon could lead out of the folder on Windows.
        let stays_inside =
            !text.contains(['\\', ':']) && text.split('/').all(|part| !matches!(part, "" | ".."));
        if stays_inside && Self::has_extension(text) {
            Ok(Self(text.into()))
        } else {
            Err(
                "a PNG, JPEG or SVG file in the game's folder or below, such as “pictures/map.png”"
                    .into(),
            )
        }
    }
}

impl TryFrom<String> for PicturePath {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<&PicturePath> for Value {
    fn from(path: &PicturePath) -> Self {
        Value::Text(path.0.clone())
    }
}

impl std::fmt::Display for PicturePath {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl JsonSchema for PicturePath {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "PicturePath".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "picture" })
    }
}
