//! Takes out of a document whatever the format does not allow, so that one wrong value costs
//! only its own entry.

use super::{Shape, TextKind};
use crate::document::{Key, Path, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub path: Path,
    pub flaw: Flaw,
}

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

/// What is sound of a value; `None` if nothing is.
pub(super) fn sift(shape: &Shape, value: &Value, problems: &mut Vec<Problem>) -> Option<Value> {
    Sieve { path: Path::default(), problems }.sift(shape, value)
}

impl Shape {
    /// Whether the format allows this value here; if not, what it wants.
    pub fn admits(&self, value: &Value) -> Result<(), String> {
        let mut problems = Vec::new();
        sift(self, value, &mut problems);
        let wanted =
            |problem: Problem| if let Flaw::WrongValue { wanted, .. } = problem.flaw { Some(wanted) } else { None };
        problems.into_iter().find_map(wanted).map_or(Ok(()), Err)
    }
}

struct Sieve<'a> {
    path: Path,
    problems: &'a mut Vec<Problem>,
}

impl Sieve<'_> {
    fn report(&mut self, key: &str, flaw: Flaw) {
        self.problems.push(Problem { path: self.path.key(key), flaw });
    }

    fn child(&mut self, key: &Key, shape: &Shape, value: &Value) -> Option<Value> {
        self.path.push(key.clone());
        let sound = self.sift(shape, value);
        self.path.pop();
        sound
    }

    fn sift(&mut self, shape: &Shape, value: &Value) -> Option<Value> {
        let sound = match (shape.choice_for(value), value) {
            (Some(Shape::Record(fields)), Value::Table(table)) => {
                for (key, _) in fields.iter().filter(|(key, field)| field.required && !table.contains_key(*key)) {
                    self.report(key, Flaw::MissingKey);
                }
                Some(Value::table(table.iter().filter_map(|(key, value)| {
                    let Some(field) = fields.get(key) else {
                        self.report(key, Flaw::UnknownKey);
                        return None;
                    };
                    Some((key.clone(), self.child(key, &field.shape, value)?))
                })))
            }
            (Some(Shape::Map { value: shape, .. }), Value::Table(table)) => Some(Value::table(
                table.iter().filter_map(|(key, value)| Some((key.clone(), self.child(key, shape, value)?))),
            )),
            (Some(Shape::List { member, length }), Value::List(list)) => {
                let numbered = list.iter().zip(1..);
                let sound: Vec<_> = numbered
                    .filter_map(|(value, number)| self.child(&number.to_string().into(), member, value))
                    .collect();
                match *length {
                    Some(length) if length != list.len() => None,
                    // Half of a pair means nothing, and the wrong member has been reported.
                    Some(length) if length != sound.len() => return None,
                    _ => Some(Value::list(sound)),
                }
            }
            (Some(&Shape::Number { whole, min, max }), _) => {
                let allowed = |number: &f64| (min..=max).contains(number) && (!whole || number.fract() == 0.0);
                value.as_number().filter(allowed).map(Value::number)
            }
            (Some(Shape::Word(words)), Value::Text(text)) => {
                words.iter().any(|word| **word == **text).then(|| value.clone())
            }
            (Some(Shape::Text(kind)), Value::Text(text)) => kind.admits(text).is_ok().then(|| value.clone()),
            (Some(Shape::Text(kind @ (TextKind::Span | TextKind::Date))), _) => {
                Some(value.to_string()).filter(|text| kind.admits(text).is_ok()).map(Value::from)
            }
            (Some(_), _) => Some(value.clone()),
            (None, _) => None,
        };
        if sound.is_none() {
            let flaw = Flaw::WrongValue { found: value.clone(), wanted: shape.wanted() };
            self.problems.push(Problem { path: self.path.clone(), flaw });
        }
        sound
    }
}

/// Reads one part of a document, without its wrong values.
pub(crate) fn read_part<T: serde::de::DeserializeOwned>(document: &Value, path: &Path) -> Option<T> {
    T::deserialize(&sift(Shape::at(path)?, document.get(path)?, &mut Vec::new())?).ok()
}
