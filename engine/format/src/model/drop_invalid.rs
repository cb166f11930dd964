//! Takes out of a document whatever the format does not allow, so that one wrong value costs
//! only its own entry.

use super::{Shape, TextKind};
use crate::document::{Key, Path, Table, Value};
use std::borrow::Cow;

/// Something in a document that could not be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub path: Path,
    pub flaw: Flaw,
}

/// What is wrong at the path of a [`Problem`].
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    UnknownKey,
    MissingKey,
    WrongValue {
        found: Value,
        wanted: String,
    },
    /// The sifted document still did not fit the model's types.
    Unreadable(String),
}

/// What is sound of a value; `None` if nothing is. What is wholly sound is not copied.
pub(super) fn sift<'a>(
    shape: &Shape,
    value: &'a Value,
    problems: &mut Vec<Problem>,
) -> Option<Cow<'a, Value>> {
    Sieve { problems }.sift(shape, value)
}

impl Shape {
    /// Whether the format allows this value here; if not, what it wants.
    pub fn admits(&self, value: &Value) -> Result<(), String> {
        let mut problems = Vec::new();
        sift(self, value, &mut problems);
        for problem in problems {
            if let Flaw::WrongValue { wanted, .. } = problem.flaw {
                return Err(wanted);
            }
        }
        Ok(())
    }
}

struct Sieve<'a> {
    /// Their paths are put together on the way back out, so that a sound value costs none.
    problems: &'a mut Vec<Problem>,
}

impl Sieve<'_> {
    fn report(&mut self, key: &str, flaw: Flaw) {
        self.problems.push(Problem {
            path: Path::of([key]),
            flaw,
        });
    }

    fn child<'a>(
        &mut self,
        key: impl Fn() -> Key,
        shape: &Shape,
        value: &'a Value,
    ) -> Option<Cow<'a, Value>> {
        let known = self.problems.len();
        let sound = self.sift(shape, value);
        for problem in &mut self.problems[known..] {
            problem.path.push_front(key());
        }
        sound
    }

    /// The table without its unsound entries, unless it is sound as it is.
    fn entries<'s>(
        &mut self,
        table: &Table,
        shape_of: impl Fn(&str) -> Option<&'s Shape>,
    ) -> Option<Value> {
        let mut mended: Option<Table> = None;
        for (index, (key, value)) in table.iter().enumerate() {
            let sound = match shape_of(key) {
                Some(shape) => self.child(|| key.clone(), shape, value),
                None => {
                    self.report(key, Flaw::UnknownKey);
                    None
                }
            };
            if mended.is_some() || !matches!(sound, Some(Cow::Borrowed(_))) {
                let so_far = || {
                    table
                        .iter()
                        .take(index)
                        .map(|(key, value)| (key.clone(), value.clone()))
                        .collect()
                };
                mended
                    .get_or_insert_with(so_far)
                    .extend(sound.map(|sound| (key.clone(), sound.into_owned())));
            }
        }
        mended.map(|table| Value::Table(table.into()))
    }

    /// As [`Self::entries`], for a list.
    fn members(&mut self, list: &[Value], shape: &Shape) -> Option<Vec<Value>> {
        let mut mended: Option<Vec<Value>> = None;
        for (index, value) in list.iter().enumerate() {
            let sound = self.child(|| (index + 1).to_string().into(), shape, value);
            if mended.is_some() || !matches!(sound, Some(Cow::Borrowed(_))) {
                mended
                    .get_or_insert_with(|| list[..index].to_vec())
                    .extend(sound.map(Cow::into_owned));
            }
        }
        mended
    }

    fn sift<'a>(&mut self, shape: &Shape, value: &'a Value) -> Option<Cow<'a, Value>> {
        let or_same = |mended: Option<Value>| mended.map_or(Cow::Borrowed(value), Cow::Owned);
        let sound = match (shape.choice_for(value), value) {
            (Some(Shape::Record(fields)), Value::Table(table)) => {
                for (key, field) in fields {
                    if field.required && !table.contains_key(key) {
                        self.report(key, Flaw::MissingKey);
                    }
                }
                Some(or_same(
                    self.entries(table, |key| Some(&fields.get(key)?.shape)),
                ))
            }
            (Some(Shape::Map { value: shape, .. }), Value::Table(table)) => {
                Some(or_same(self.entries(table, |_| Some(shape))))
            }
            (Some(Shape::List { member, length }), Value::List(list)) => {
                let mended = self.members(list, member);
                match *length {
                    Some(length) if length != list.len() => None,
                    // Half of a pair means nothing, and the wrong member has been reported.
                    Some(length) if mended.as_ref().is_some_and(|sound| sound.len() != length) => {
                        return None;
                    }
                    _ => Some(or_same(mended.map(Value::list))),
                }
            }
            (Some(&Shape::Number { whole, min, max }), _) => {
                let allowed = |number: &f64| {
                    (min..=max).contains(number) && (!whole || number.fract() == 0.0)
                };
                let is_float = matches!(value, Value::Float(_));
                value
                    .as_number()
                    .filter(allowed)
                    .map(|number| or_same(is_float.then(|| Value::number(number))))
            }
            (Some(Shape::Word(words)), Value::Text(text)) => {
                if words.iter().any(|word| **word == **text) {
                    Some(Cow::Borrowed(value))
                } else {
                    None
                }
            }
            (Some(Shape::Text(kind)), Value::Text(text)) => {
                if kind.admits(text).is_ok() {
                    Some(Cow::Borrowed(value))
                } else {
                    None
                }
            }
            (Some(Shape::Text(kind @ (TextKind::Span | TextKind::Turns | TextKind::Date))), _) => {
                Some(value.to_string())
                    .filter(|text| kind.admits(text).is_ok())
                    .map(|text| Cow::Owned(text.into()))
            }
            (Some(_), _) => Some(Cow::Borrowed(value)),
            (None, _) => None,
        };
        if sound.is_none() {
            let flaw = Flaw::WrongValue {
                found: value.clone(),
                wanted: shape.wanted(),
            };
            self.problems.push(Problem {
                path: Path::default(),
                flaw,
            });
        }
        sound
    }
}

/// Reads one part of a document, without its wrong values.
pub fn read_part<T: serde::de::DeserializeOwned>(document: &Value, path: &Path) -> Option<T> {
    let sound = sift(Shape::at(path)?, document.get(path)?, &mut Vec::new())?;
    T::deserialize(&*sound).ok()
}
