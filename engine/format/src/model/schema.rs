//! The JSON Schema of the model's types, and the [`Shape`] that is compiled from it.

use super::shape::Recurring;
use super::{Field, Game, Shape, Shown, TextKind};
use crate::document::Value;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use serde::Deserialize;
use serde_json::Value as Json;
use std::collections::HashMap;
use std::sync::OnceLock;

/// The JSON Schema of the game file.
pub fn json_schema() -> Json {
    let mut schema = generate();
    RecursiveTransform(fit_to_editors).transform(&mut schema);
    schema.to_value()
}

/// Says in plain JSON Schema what [`Shape`] knows from a `format`. TOML editors take a string with
/// the format `date` to mean a native date, so dates need nothing.
fn fit_to_editors(schema: &mut schemars::Schema) {
    match schema.get("format").and_then(Json::as_str) {
        Some("span" | "turns") => {
            _ = schema.insert("type".into(), serde_json::json!(["string", "integer"]))
        }
        // These say how Rust holds a number, and strict validators refuse them.
        Some("uint32" | "int32" | "double") => _ = schema.remove("format"),
        _ => {}
    }
}

fn generate() -> schemars::Schema {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings
            .transforms
            .insert(0, Box::new(RecursiveTransform(fit_to_toml)));
    });
    settings.into_generator().into_root_schema_for::<Game>()
}

/// TOML has no null, and a key that the format does not know is an error.
fn fit_to_toml(schema: &mut schemars::Schema) {
    let Some(schema) = schema.as_object_mut() else {
        return;
    };
    if schema.contains_key("properties") {
        schema.insert("additionalProperties".into(), false.into());
    }
    if schema.get("default") == Some(&Json::Null) {
        schema.shift_remove("default");
    }
    for key in ["type", "enum", "anyOf"] {
        let Some(Json::Array(choices)) = schema.get_mut(key) else {
            continue;
        };
        choices
            .retain(|choice| !(choice.is_null() || choice == "null" || choice["type"] == "null"));
        match (key, &choices.clone()[..]) {
            ("type", [only]) => schema[key] = only.clone(),
            ("anyOf", [Json::Object(only)]) => {
                schema.shift_remove(key);
                for (key, value) in only {
                    schema.entry(key).or_insert(value.clone());
                }
            }
            _ => {}
        }
    }
}

pub(super) fn shape_of_game() -> Shape {
    let schema = generate().to_value();
    let mut compiler = Compiler {
        definitions: &schema["definitions"],
        under_way: Vec::new(),
        recurring: HashMap::new(),
    };
    compiler.compile(&schema)
}

struct Compiler<'a> {
    definitions: &'a Json,
    /// The definitions that are being compiled, outermost first.
    under_way: Vec<&'a str>,
    /// Those that hold themselves. Each is compiled once, and shared.
    recurring: HashMap<&'a str, &'static OnceLock<Shape>>,
}

/// The definition that a schema refers to. With keys of its own, it does so within an `allOf`.
fn referred_to(schema: &Json) -> Option<&str> {
    let reference = schema["$ref"].as_str();
    let reference = reference.or(schema["allOf"][0]["$ref"].as_str())?;
    reference.strip_prefix("#/definitions/")
}

impl<'a> Compiler<'a> {
    /// Nothing is checked where this gives `Any`, so a test allows it only for the values of changes.
    fn compile(&mut self, schema: &'a Json) -> Shape {
        if let Some(name) = referred_to(schema) {
            return self.definition(name);
        }
        if let Some(choices) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
            return self.either(choices);
        }
        if let Some(word) = schema["const"].as_str() {
            return Shape::Word(vec![word.into()]);
        }
        if let Some(words) = schema["enum"].as_array() {
            let words = words.iter().filter_map(Json::as_str);
            return Shape::Word(words.map(Into::into).collect());
        }
        let bound = |key: &str, otherwise: i32| schema[key].as_f64().unwrap_or(otherwise.into());
        match (schema["type"].as_str(), schema["properties"].as_object()) {
            (Some("boolean"), _) => Shape::Bool,
            (Some(kind @ ("integer" | "number")), _) => Shape::Number {
                whole: kind == "integer",
                min: bound("minimum", i32::MIN),
                max: bound("maximum", i32::MAX),
            },
            (Some("string"), _) => Shape::Text(text_kind(schema)),
            (Some("array"), _) => Shape::List {
                member: Box::new(self.compile(&schema["items"])),
                length: schema["maxItems"].as_u64().map(|length| length as usize),
            },
            (Some("object"), Some(properties)) => self.record(properties, &schema["required"]),
            (Some("object"), None) => Shape::Map {
                key: text_kind(&schema["propertyNames"]),
                defines: schema["x-defines"] == true,
                value: Box::new(self.compile(&schema["additionalProperties"])),
            },
            _ => Shape::Any,
        }
    }

    fn definition(&mut self, name: &'a str) -> Shape {
        if self.under_way.contains(&name) || self.recurring.contains_key(name) {
            let slot = self.recurring.entry(name);
            return Shape::Recurring(Recurring(slot.or_insert_with(|| Box::leak(Box::default()))));
        }
        self.under_way.push(name);
        let shape = self.compile(&self.definitions[name]);
        self.under_way.pop();
        let Some(&slot) = self.recurring.get(name) else {
            return shape;
        };
        slot.get_or_init(|| shape);
        Shape::Recurring(Recurring(slot))
    }

    /// The words of all the choices make one `Word`: an enum has a choice for each variant that has a doc comment.
    fn either(&mut self, schemas: &'a [Json]) -> Shape {
        let mut choices = Vec::new();
        for schema in schemas {
            for choice in self.compile(schema).choices() {
                match (choices.last_mut(), choice) {
                    (Some(Shape::Word(words)), Shape::Word(more)) => words.extend_from_slice(more),
                    _ => choices.push(choice.clone()),
                }
            }
        }
        if choices.len() == 1 {
            return choices.remove(0);
        }
        Shape::Either(choices)
    }

    fn record(&mut self, properties: &'a serde_json::Map<String, Json>, required: &Json) -> Shape {
        let required = required.as_array().map_or(&[][..], Vec::as_slice);
        let mut fields = Vec::new();
        for (key, property) in properties {
            let field = Field {
                shape: self.compile(property),
                required: required.iter().any(|name| name == key),
                default: Value::deserialize(&property["default"]).ok(),
                help: property["description"].as_str().unwrap_or_default().into(),
                shown: Shown::deserialize(property).unwrap_or_default(),
                on_delete: Deserialize::deserialize(&property["x-on-delete"]).unwrap_or_default(),
            };
            fields.push((key.as_str().into(), field));
        }
        Shape::Record(fields.into_iter().collect())
    }
}

fn text_kind(schema: &Json) -> TextKind {
    TextKind::from_format(schema["format"].as_str().unwrap_or_default())
}
