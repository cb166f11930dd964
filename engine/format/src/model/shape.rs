//! What the format allows at each path, compiled from the JSON Schema of the model's types.

use super::{Color, Day, Die, Kind, NO_HEX, PicturePath, RulePage, Span, Turns};
use crate::document::{Key, Ordered, Path, Value};
use serde::Deserialize;
use std::sync::{LazyLock, OnceLock};

/// What the format allows at one path.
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
    /// A type that holds itself, such as a test. `choices` and `child` see through it.
    Recurring(Recurring),
}

#[derive(Clone, Copy)]
pub struct Recurring(pub(super) &'static OnceLock<Shape>);

impl std::fmt::Debug for Recurring {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("…")
    }
}

/// What becomes of a field when the thing that it names is deleted. The field says so itself, with
/// `#[schemars(extend("x-on-delete" = …))]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OnDelete {
    #[default]
    Unset,
    /// It becomes an empty list.
    Empty,
    /// Its table means nothing without it, and goes too.
    Holder,
    /// It stays for the validator to report, since without it a rule would apply more widely.
    Keep,
}

/// A key that the format defines.
#[derive(Clone, Debug)]
pub struct Field {
    pub shape: Shape,
    pub required: bool,
    /// What holds where the key is absent.
    pub default: Option<Value>,
    pub help: String,
    pub shown: Shown,
    pub on_delete: OnDelete,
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

/// What a text of the file stands for, and so how it must be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Plain,
    Id(Kind),
    /// Ids or labels split by spaces.
    Chain(Kind),
    Hexside,
    Die,
    Span,
    Turns,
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
    pub(super) fn from_format(format: &str) -> Self {
        match format {
            "hex-chain" => Self::Chain(Kind::Hex),
            "box-chain" => Self::Chain(Kind::Box),
            "cell" => Self::Chain(Kind::Result),
            "hexside" => Self::Hexside,
            "die" => Self::Die,
            "span" => Self::Span,
            "turns" => Self::Turns,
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
            Self::Turns => text.parse::<Turns>().map(drop),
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

impl Shape {
    /// That of a whole file.
    pub fn of_game() -> &'static Shape {
        static GAME: LazyLock<Shape> = LazyLock::new(super::schema::shape_of_game);
        &GAME
    }

    /// The shape that a recurring one stands for. Any other stands for itself.
    fn resolved(&self) -> &Shape {
        match self {
            Self::Recurring(Recurring(slot)) => slot.get().unwrap_or(self),
            _ => self,
        }
    }

    /// The alternatives of an `Either`; any other shape is its only choice.
    pub fn choices(&self) -> &[Shape] {
        match self.resolved() {
            Self::Either(choices) => choices,
            only => std::slice::from_ref(only),
        }
    }

    /// The choice that is for this type of value. Where a text may be a fixed word or an id, any
    /// other than those words is an id.
    pub fn choice_for(&self, value: &Value) -> Option<&Shape> {
        let choices = self.choices();
        if let [Self::Word(words), id @ Self::Text(_), ..] = choices
            && let Value::Text(text) = value
            && !words.iter().any(|word| **word == **text)
        {
            return Some(id);
        }
        choices.iter().find(|shape| {
            matches!(
                (shape, value),
                (Self::Any, _)
                    | (Self::Bool, Value::Bool(_))
                    | (Self::Number { .. }, Value::Integer(_) | Value::Float(_))
                    | (Self::Text(_) | Self::Word(_), Value::Text(_))
                    | (Self::Text(TextKind::Date), Value::Date(_))
                    | (
                        Self::Text(TextKind::Span | TextKind::Turns),
                        Value::Integer(_)
                    )
                    | (Self::Text(TextKind::Grid), Value::Grid(_))
                    | (Self::List { .. }, Value::List(_))
                    | (Self::Map { .. } | Self::Record(_), Value::Table(_))
            )
        })
    }

    /// The field of a record that has this key.
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.choices().iter().find_map(|shape| {
            if let Self::Record(fields) = shape {
                fields.get(key)
            } else {
                None
            }
        })
    }

    /// The shape of what lies under a key, or of a list's members.
    pub fn child(&self, key: &str) -> Option<&Shape> {
        let child = self.choices().iter().find_map(|shape| match shape {
            Self::Record(fields) => Some(&fields.get(key)?.shape),
            Self::Map { value, .. } => Some(&**value),
            Self::List { member, .. } => Some(&**member),
            _ => None,
        });
        child.map(Self::resolved)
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
            Self::Map { .. } | Self::Record(_) | Self::Recurring(_) => "a table".into(),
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
