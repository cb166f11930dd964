use super::{Grid, Path};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize, Serializer};
use std::sync::Arc;

pub use toml::value::Date;
/// A key of a table. Copies share it.
pub type Key = Arc<str>;
/// A map that keeps the order of the file.
pub type Ordered<K, V> = IndexMap<K, V, rustc_hash::FxBuildHasher>;
/// A set that keeps the order in which its members were added.
pub type OrderedSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
/// A table's entries, in the order of the file.
pub type Table = Ordered<Key, Value>;

/// A document, or any part of one.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(Arc<str>),
    List(Arc<Vec<Value>>),
    Table(Arc<Table>),
    #[serde(skip)]
    Date(toml::value::Datetime),
    /// The map's terrain or elevation, which the file holds as text.
    #[serde(skip)]
    Grid(Arc<Grid>),
}

impl Value {
    pub fn list<T: Into<Value>>(members: impl IntoIterator<Item = T>) -> Self {
        Self::List(Arc::new(members.into_iter().map(Into::into).collect()))
    }

    pub fn table<K: Into<Key>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Table(Arc::new(
            entries
                .into_iter()
                .map(|(key, value)| (key.into(), value))
                .collect(),
        ))
    }

    pub fn empty_table() -> Self {
        Self::Table(Arc::default())
    }

    /// A whole number is written without a decimal point.
    pub fn number(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 1e15 {
            Self::Integer(number as i64)
        } else {
            Self::Float(number)
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(list) = self {
            Some(list)
        } else {
            None
        }
    }

    pub fn as_table(&self) -> Option<&Table> {
        if let Self::Table(table) = self {
            Some(table)
        } else {
            None
        }
    }

    pub fn as_grid(&self) -> Option<&Arc<Grid>> {
        if let Self::Grid(grid) = self {
            Some(grid)
        } else {
            None
        }
    }

    /// A list's members; any other value is a list of one.
    pub fn members(&self) -> &[Value] {
        self.as_list().unwrap_or(std::slice::from_ref(self))
    }

    /// The [`Self::members`] of the value at a path. There are none if it is absent.
    pub(crate) fn members_at(&self, path: &Path) -> &[Value] {
        self.get(path).map_or(&[], Value::members)
    }

    /// A table's keys with their values. Any other value has none.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&Key, &Value)> {
        self.as_table().into_iter().flat_map(Table::iter)
    }

    /// The [`Self::entries`] of the value under a key. There are none if it is absent.
    pub(crate) fn entries_under<'a>(
        &'a self,
        key: &str,
    ) -> impl Iterator<Item = (&'a Key, &'a Value)> + use<'a> {
        self.child(key).into_iter().flat_map(Value::entries)
    }

    /// A table's entry, or a list's member by its number from 1.
    pub fn child(&self, key: &str) -> Option<&Value> {
        match self {
            Self::Table(table) => table.get(key),
            Self::List(list) => list.get(member_index(key)?),
            _ => None,
        }
    }

    /// The value at a path within this one.
    pub fn get(&self, path: &Path) -> Option<&Value> {
        path.keys()
            .iter()
            .try_fold(self, |value, key| value.child(key))
    }

    pub(crate) fn get_mut(&mut self, keys: &[Key]) -> Option<&mut Value> {
        keys.iter().try_fold(self, |value, key| match value {
            Self::Table(table) => Arc::make_mut(table).get_mut(key),
            Self::List(list) => Arc::make_mut(list).get_mut(member_index(key)?),
            _ => None,
        })
    }

    /// Sets a value, making the tables on the way. `None` if something else is in the way.
    pub fn put(&mut self, keys: &[Key], value: Value) -> Option<()> {
        let Some((key, rest)) = keys.split_first() else {
            *self = value;
            return Some(());
        };
        let child = match self {
            Self::Table(table) => Arc::make_mut(table)
                .entry(key.clone())
                .or_insert_with(Self::empty_table),
            Self::List(list) => Arc::make_mut(list).get_mut(member_index(key)?)?,
            _ => return None,
        };
        child.put(rest, value)
    }

    /// Takes a value out of its table or list, if it is there.
    pub fn take(&mut self, keys: &[Key]) -> Option<Value> {
        let (key, parent) = keys.split_last()?;
        match self.get_mut(parent)? {
            Self::Table(table) => Arc::make_mut(table).shift_remove(key),
            Self::List(list) => {
                let index = member_index(key).filter(|&index| index < list.len())?;
                Some(Arc::make_mut(list).remove(index))
            }
            _ => None,
        }
    }

    /// Whether both are the very same branch, which is quick to tell.
    pub fn is_shared_with(&self, other: &Value) -> bool {
        match (self, other) {
            (Self::Table(a), Self::Table(b)) => Arc::ptr_eq(a, b),
            (Self::List(a), Self::List(b)) => Arc::ptr_eq(a, b),
            (Self::Grid(a), Self::Grid(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// Whether both are equal with their keys in the same order. It costs only what they do not share.
    pub fn is_just_like(&self, other: &Value) -> bool {
        self.is_shared_with(other)
            || match (self, other) {
                (Self::Table(a), Self::Table(b)) => {
                    let is_alike =
                        |((key, a), (other_key, b)): ((&Key, &Value), (&Key, &Value))| {
                            (Arc::ptr_eq(key, other_key) || key == other_key) && a.is_just_like(b)
                        };
                    a.len() == b.len() && a.iter().zip(b.iter()).all(is_alike)
                }
                (Self::List(a), Self::List(b)) => {
                    a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.is_just_like(b))
                }
                _ => self == other,
            }
    }

    /// About how many bytes this holds that `other` does not share.
    pub(crate) fn weight_beside(&self, other: Option<&Value>) -> usize {
        let slot = size_of::<Value>();
        match (self, other) {
            (_, Some(other)) if self.is_shared_with(other) => 0,
            (Self::Text(a), Some(Self::Text(b))) if Arc::ptr_eq(a, b) => 0,
            (Self::Text(text), _) => slot + text.len(),
            (Self::Table(table), _) => {
                let entry = |(key, value): (&Key, &Value)| {
                    3 * slot + value.weight_beside(other.and_then(|it| it.child(key)))
                };
                4 * slot + table.iter().map(entry).sum::<usize>()
            }
            (Self::List(list), _) => {
                let others = other.and_then(Value::as_list).unwrap_or_default();
                let member = |(index, member): (usize, &Value)| {
                    slot + member.weight_beside(others.get(index))
                };
                2 * slot + list.iter().enumerate().map(member).sum::<usize>()
            }
            (Self::Grid(grid), _) => {
                grid.weight_beside(other.and_then(Value::as_grid).map(|grid| &**grid))
            }
            _ => 0,
        }
    }
}

fn member_index(key: &str) -> Option<usize> {
    key.parse::<usize>().ok()?.checked_sub(1)
}

/// Equal in meaning: 1 is 1.0, and the order of a table's keys does not count.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.is_shared_with(other)
            || match (self, other) {
                (Self::Bool(a), Self::Bool(b)) => a == b,
                (Self::Integer(a), Self::Integer(b)) => a == b,
                (Self::Text(a), Self::Text(b)) => a == b,
                (Self::Date(a), Self::Date(b)) => a == b,
                (Self::List(a), Self::List(b)) => a == b,
                (Self::Table(a), Self::Table(b)) => a == b,
                (Self::Grid(a), Self::Grid(b)) => a == b,
                (Self::Grid(grid), Self::Text(text)) | (Self::Text(text), Self::Grid(grid)) => {
                    **grid == Grid::parse(text)
                }
                _ => match (self.as_number(), other.as_number()) {
                    (Some(a), Some(b)) => a == b || (a.is_nan() && b.is_nan()),
                    _ => false,
                },
            }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => value.serialize(serializer),
            Self::Integer(value) => value.serialize(serializer),
            Self::Float(value) => value.serialize(serializer),
            Self::Text(value) => value.serialize(serializer),
            Self::List(value) => value.serialize(serializer),
            Self::Table(value) => value.serialize(serializer),
            Self::Date(value) => serializer.collect_str(value),
            Self::Grid(value) => serializer.collect_str(value),
        }
    }
}

/// The value as a message quotes it.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Integer(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value}"),
            Self::Date(value) => write!(f, "{value}"),
            Self::Text(text) if text.chars().count() > 60 => {
                write!(f, "“{}…”", text.chars().take(57).collect::<String>())
            }
            Self::Text(text) => write!(f, "“{text}”"),
            Self::List(list) if (1..=6).contains(&list.len()) => {
                let members: Vec<_> = list.iter().map(Value::to_string).collect();
                write!(f, "[{}]", members.join(", "))
            }
            Self::List(list) => write!(f, "a list of {}", list.len()),
            Self::Table(_) => write!(f, "a table"),
            Self::Grid(_) => write!(f, "a grid"),
        }
    }
}

impl From<toml::Value> for Value {
    fn from(value: toml::Value) -> Self {
        match value {
            toml::Value::Boolean(value) => Self::Bool(value),
            toml::Value::Integer(value) => Self::Integer(value),
            toml::Value::Float(value) => Self::Float(value),
            toml::Value::String(value) => value.into(),
            toml::Value::Datetime(value) => Self::Date(value),
            toml::Value::Array(members) => Self::list(members),
            toml::Value::Table(table) => {
                Self::table(table.into_iter().map(|(key, value)| (key, value.into())))
            }
        }
    }
}

impl From<&str> for Value {
    /// Line ends belong to the file, so that a text means the same whichever the file has.
    fn from(text: &str) -> Self {
        Self::Text(if text.contains('\r') {
            text.replace("\r\n", "\n").into()
        } else {
            text.into()
        })
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Self {
        Self::Integer(value.into())
    }
}

impl From<u32> for Value {
    fn from(value: u32) -> Self {
        Self::Integer(value.into())
    }
}
