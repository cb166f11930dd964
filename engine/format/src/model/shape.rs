//! What the format allows at each path, compiled from the JSON Schema of the model's types.

use super::{Color, Day, Die, Game, Kind, NO_HEX, PicturePath, RulePage, Span};
use crate::document::{Key, Ordered, Path, Value};
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use serde::Deserialize;
use serde_json::Value as Json;
use std::sync::LazyLock;

#[derive(Clone, Debug)]
pub enum Shape {
    Any,
    Bool,
    Number {
        whole: bool,
        min: f64,
        max: f64,
    },
    Text(TextKind),
    /// One of a few fixed words.
    Word(Vec<String>),
    List {
        member: Box<Shape>,
        length: Option<usize>,
    },
    /// A table whose keys the designer chooses. They either define ids or refer to things.
    Map {
        key: TextKind,
        defines: bool,
        value: Box<Shape>,
    },
    /// A table whose keys the format fixes.
    Record(Ordered<Key, Field>),
    Either(Vec<Shape>),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub shape: Shape,
    pub required: bool,
    /// What holds where the key is absent.
    pub default: Option<Value>,
    pub help: String,
    pub shown: Shown,
}

/// How a field is put to a designer. The field says so itself, with `#[schemars(title = …)]` and
/// `#[schemars(extend("x-page" = …))]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Shown {
    /// Its label among its neighbours. Without one, its key is made into words.
    #[serde(rename = "title")]
    pub label: Option<String>,
    /// Its name in a list of changes. Without one, its label follows that of its block.
    #[serde(rename = "x-alone")]
    pub name_alone: Option<String>,
    /// For a block of rules, the page that has its form.
    #[serde(rename = "x-page")]
    pub page: Option<RulePage>,
    /// For a block of rules that can be switched off, what holds without it.
    #[serde(rename = "x-when-off")]
    pub when_off: Option<String>,
    /// The value that it is given when its block is switched on.
    #[serde(rename = "x-starts-as")]
    pub starts_as: Option<Value>,
    /// What an empty field means, where it has no default.
    #[serde(rename = "x-when-absent")]
    pub when_absent: Option<String>,
    /// What a number counts: the word for one, and for several.
    #[serde(rename = "x-counts")]
    pub counts: Option<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Plain,
    Id(Kind),
    /// Ids or labels split by spaces.
    Chain(Kind),
    Hexside,
    Die,
    Span,
    Color,
    Date,
    Path,
    Picture,
    Grid,
    Symbol,
    Template,
    Record,
}

impl TextKind {
    fn from_format(schema: &Json) -> Self {
        match schema["format"].as_str().unwrap_or_default() {
            "hex-chain" => Self::Chain(Kind::Hex),
            "box-chain" => Self::Chain(Kind::Box),
            "cell" => Self::Chain(Kind::Result),
            "hexside" => Self::Hexside,
            "die" => Self::Die,
            "span" => Self::Span,
            "color" => Self::Color,
            "date" => Self::Date,
            "path" => Self::Path,
            "picture" => Self::Picture,
            "grid" => Self::Grid,
            "symbol" => Self::Symbol,
            "template" => Self::Template,
            "record" => Self::Record,
            tag => Kind::from_tag(tag).map_or(Self::Plain, Self::Id),
        }
    }

    /// Whether a text is of this kind; if not, what it should have been.
    pub fn admits(self, text: &str) -> Result<(), String> {
        let demand = |met: bool, wanted: &str| if met { Ok(()) } else { Err(wanted.into()) };
        match self {
            Self::Die => text.parse::<Die>().map(drop),
            Self::Span => text.parse::<Span>().map(drop),
            Self::Color => text.parse::<Color>().map(drop),
            Self::Date => text.parse::<Day>().map(drop),
            Self::Path => text.parse::<Path>().map(drop),
            Self::Picture => text.parse::<PicturePath>().map(drop),
            Self::Hexside => demand(
                text.bytes().filter(|&byte| byte == b'/').count() == 1,
                "two neighbouring hexes, such as “0403/0503”",
            ),
            Self::Symbol => demand(
                !text.is_empty()
                    && text != NO_HEX
                    && !text.contains(|c: char| c == '+' || c.is_whitespace()),
                "a sign with no space or “+” in it, other than “-”",
            ),
            _ => Ok(()),
        }
    }
}

/// The JSON Schema of the game file.
pub fn json_schema() -> Json {
    let mut schema = generate(false);
    RecursiveTransform(fit_to_editors).transform(&mut schema);
    schema.to_value()
}

/// Says in plain JSON Schema what [`Shape`] knows from a `format`. TOML editors take a string with
/// the format `date` to mean a native date, so dates need nothing.
fn fit_to_editors(schema: &mut schemars::Schema) {
    match schema.get("format").and_then(Json::as_str) {
        Some("span") => _ = schema.insert("type".into(), serde_json::json!(["string", "integer"])),
        // These say how Rust holds a number, and strict validators refuse them.
        Some("uint32" | "int32" | "double") => _ = schema.remove("format"),
        _ => {}
    }
}

fn generate(inline: bool) -> schemars::Schema {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings.inline_subschemas = inline;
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

impl Shape {
    pub fn of_game() -> &'static Shape {
        static GAME: LazyLock<Shape> = LazyLock::new(|| Shape::compile(generate(true).as_value()));
        &GAME
    }

    /// A type that holds itself comes out as `Any` where it recurs. Nothing would then be checked
    /// there, so a test allows `Any` only for the values of changes.
    fn compile(schema: &Json) -> Self {
        if let Some(choices) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
            return Self::either(choices);
        }
        if let Some(word) = schema["const"].as_str() {
            return Self::Word(vec![word.into()]);
        }
        if let Some(words) = schema["enum"].as_array() {
            let words = words.iter().filter_map(Json::as_str);
            return Self::Word(words.map(Into::into).collect());
        }
        let bound = |key: &str, otherwise: i32| schema[key].as_f64().unwrap_or(otherwise.into());
        match (schema["type"].as_str(), schema["properties"].as_object()) {
            (Some("boolean"), _) => Self::Bool,
            (Some(kind @ ("integer" | "number")), _) => Self::Number {
                whole: kind == "integer",
                min: bound("minimum", i32::MIN),
                max: bound("maximum", i32::MAX),
            },
            (Some("string"), _) => Self::Text(TextKind::from_format(schema)),
            (Some("array"), _) => Self::List {
                member: Box::new(Self::compile(&schema["items"])),
                length: schema["maxItems"].as_u64().map(|length| length as usize),
            },
            (Some("object"), Some(properties)) => Self::record(properties, &schema["required"]),
            (Some("object"), None) => Self::Map {
                key: TextKind::from_format(&schema["propertyNames"]),
                defines: schema["x-defines"] == true,
                value: Box::new(Self::compile(&schema["additionalProperties"])),
            },
            _ => Self::Any,
        }
    }

    /// The words of all the choices make one `Word`: an enum has a choice for each variant that has a doc comment.
    fn either(schemas: &[Json]) -> Self {
        let mut choices = Vec::new();
        for schema in schemas {
            for choice in Self::compile(schema).choices() {
                match (choices.last_mut(), choice) {
                    (Some(Self::Word(words)), Self::Word(more)) => words.extend_from_slice(more),
                    _ => choices.push(choice.clone()),
                }
            }
        }
        if choices.len() == 1 {
            return choices.remove(0);
        }
        Self::Either(choices)
    }

    fn record(properties: &serde_json::Map<String, Json>, required: &Json) -> Self {
        let required = required.as_array().map_or(&[][..], Vec::as_slice);
        let mut fields = Vec::new();
        for (key, property) in properties {
            let field = Field {
                shape: Self::compile(property),
                required: required.iter().any(|name| name == key),
                default: Value::deserialize(&property["default"]).ok(),
                help: property["description"].as_str().unwrap_or_default().into(),
                shown: Shown::deserialize(property).unwrap_or_default(),
            };
            fields.push((key.as_str().into(), field));
        }
        Self::Record(fields.into_iter().collect())
    }

    /// The alternatives of an `Either`; any other shape is its only choice.
    pub fn choices(&self) -> &[Shape] {
        if let Self::Either(choices) = self {
            choices
        } else {
            std::slice::from_ref(self)
        }
    }

    /// The choice that is for this type of value.
    pub fn choice_for(&self, value: &Value) -> Option<&Shape> {
        self.choices().iter().find(|shape| {
            matches!(
                (shape, value),
                (Self::Any, _)
                    | (Self::Bool, Value::Bool(_))
                    | (Self::Number { .. }, Value::Integer(_) | Value::Float(_))
                    | (Self::Text(_) | Self::Word(_), Value::Text(_))
                    | (Self::Text(TextKind::Date), Value::Date(_))
                    | (Self::Text(TextKind::Span), Value::Integer(_))
                    | (Self::Text(TextKind::Grid), Value::Grid(_))
                    | (Self::List { .. }, Value::List(_))
                    | (Self::Map { .. } | Self::Record(_), Value::Table(_))
            )
        })
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.choices().iter().find_map(|shape| {
            if let Self::Record(fields) = shape {
                fields.get(key)
            } else {
                None
            }
        })
    }

    pub fn child(&self, key: &str) -> Option<&Shape> {
        self.choices().iter().find_map(|shape| match shape {
            Self::Record(fields) => Some(&fields.get(key)?.shape),
            Self::Map { value, .. } => Some(&**value),
            Self::List { member, .. } => Some(&**member),
            _ => None,
        })
    }

    /// The shape at a path of the game.
    pub fn at(path: &Path) -> Option<&'static Shape> {
        path.keys()
            .iter()
            .try_fold(Self::of_game(), |shape, key| shape.child(key))
    }

    /// The field that the format defines at a path of the game.
    pub fn field_at(path: &Path) -> Option<&'static Field> {
        Self::at(&path.parent())?.field(path.last())
    }

    /// How the field at a path of the game is put to a designer.
    pub fn shown_at(path: &Path) -> Option<&'static Shown> {
        Some(&Self::field_at(path)?.shown)
    }

    /// Whether any key within it defines an id.
    pub(crate) fn defines_things(&self) -> bool {
        match self {
            Self::Map { defines, value, .. } => *defines || value.defines_things(),
            Self::Record(fields) => fields.values().any(|field| field.shape.defines_things()),
            Self::Either(choices) => choices.iter().any(Self::defines_things),
            _ => false,
        }
    }

    /// Whether it holds nothing but hexsides or chains of hexes.
    pub fn is_of_links(&self) -> bool {
        match self {
            Self::List { member, .. } => member.is_of_links(),
            _ => matches!(
                self,
                Self::Text(TextKind::Hexside | TextKind::Chain(Kind::Hex))
            ),
        }
    }

    /// Whether the order of this table's keys has a meaning.
    pub fn is_ordered(&self) -> bool {
        matches!(self, Self::Map { .. })
    }

    /// What belongs here, in a designer's words.
    pub fn wanted(&self) -> String {
        match self {
            Self::Any => "any value".into(),
            Self::Bool => "true or false".into(),
            Self::Number { min, max, .. } if min == max => format!("{min}"),
            Self::Number {
                whole: true,
                min,
                max,
            } => format!("a whole number from {min} to {max}"),
            Self::Number {
                whole: false,
                min,
                max,
            } => format!("a number from {min} to {max}"),
            Self::Text(TextKind::Id(kind)) => format!("a {}, in quotes", kind.noun()),
            Self::Text(kind) => kind
                .admits("")
                .err()
                .unwrap_or_else(|| "text in quotes".into()),
            Self::Word(words) => words
                .iter()
                .map(|word| format!("“{word}”"))
                .collect::<Vec<_>>()
                .join(" or "),
            Self::List {
                length: Some(length),
                ..
            } => format!("a list of {length}"),
            Self::List { .. } => "a list".into(),
            Self::Map { .. } | Self::Record(_) => "a table".into(),
            Self::Either(choices) => choices
                .iter()
                .map(Self::wanted)
                .collect::<Vec<_>>()
                .join(", or "),
        }
    }
}

/// The kind of thing that the entry at a path defines.
pub fn kind_at(entry: &Path) -> Option<Kind> {
    match Shape::at(&entry.parent())? {
        &Shape::Map {
            key: TextKind::Id(kind),
            defines: true,
            ..
        } => Some(kind),
        _ => None,
    }
}
