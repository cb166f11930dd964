//! How something that is new to the file is written.

use crate::document::{Path, Value};
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

const LINE_WIDTH: usize = 100;

/// Whether a new table gets a header of its own, as in a file that a person would write.
pub(crate) fn wants_header(path: &Path) -> bool {
    matches!(
        path.words()[..],
        [_] | [
            "tracks" | "scenarios" | "tables" | "rulebook" | "variants" | "addenda" | "examples",
            _
        ] | ["map", "hexsides" | "roads" | "zones" | "labels" | "scan"]
            | ["rules", "phases"]
            | ["tracks", _, "boxes"]
            | ["tables", _, "rows"]
            | [
                "scenarios",
                _,
                "setup" | "out_of_play" | "reinforcements" | "victory" | "conditions"
            ]
    )
}

/// A value for a line of its own: a long list takes a line for each member.
pub(super) fn wrapped(value: &Value) -> String {
    let flat = inline(value);
    match value {
        Value::List(list) if flat.len() > LINE_WIDTH => {
            format!(
                "[\n{}]",
                list.iter()
                    .map(|member| format!("  {},\n", inline(member)))
                    .collect::<String>()
            )
        }
        _ => flat,
    }
}

pub(super) fn inline(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_toml_value(),
        Value::Integer(value) => value.to_toml_value(),
        Value::Float(value) => value.to_toml_value(),
        Value::Date(value) => value.to_string(),
        Value::Text(text) => TomlStringBuilder::new(text).as_default().to_toml_value(),
        Value::Grid(grid) => TomlStringBuilder::new(&grid.to_string())
            .as_ml_basic()
            .to_toml_value(),
        Value::List(list) => format!(
            "[{}]",
            list.iter().map(inline).collect::<Vec<_>>().join(", ")
        ),
        Value::Table(table) if table.is_empty() => "{}".into(),
        Value::Table(table) => {
            let pairs: Vec<_> = table
                .iter()
                .map(|(key, value)| format!("{} = {}", key.to_toml_key(), inline(value)))
                .collect();
            format!("{{ {} }}", pairs.join(", "))
        }
    }
}

/// The dotted key that leads from a table to a path below it.
pub(crate) fn key_within(table: &Path, path: &Path) -> String {
    Path::of(&path.keys()[table.depth()..]).to_string()
}
