//! A game with one value of it changed, for bots to try.

use super::{Edition, InForce, value_at};
use crate::document::{Path, Value};
use crate::model::{Shape, TextKind, VariantId};
use crate::wording::title_of;

/// A file and an edition of it that give the game in force, but for one value.
#[derive(Clone)]
pub struct TriedValue {
    pub file: Value,
    pub edition: Edition,
}

impl TriedValue {
    /// The value is laid on as a last variant, so that no addendum or scenario overrides it.
    /// Fails with a sentence.
    pub fn new(
        printed: &Value,
        edition: &Edition,
        path: &Path,
        value: &Value,
    ) -> Result<Self, String> {
        must_suit(path, value)?;
        let mut id = String::from("tried-value");
        while printed.get(&Path::of(["variants", &id])).is_some() {
            id.push('x');
        }
        let change = Value::table([("path", path.to_string().into()), ("to", value.clone())]);
        let variant = Value::table([("changes", Value::list([change]))]);
        let mut file = printed.clone();
        file.put(Path::of(["variants", &id]).keys(), variant);
        let mut edition = edition.clone();
        edition.variants.push(VariantId::from(id.as_str()));
        let in_force = InForce::resolve(&file, &edition, None);
        let reading = &in_force.reading;
        if value_at(&reading.document, &reading.ground, path).as_ref() != Some(value) {
            let title = title_of(&reading.game, path);
            return Err(format!("The game has no “{title}” that can be set."));
        }
        Ok(Self { file, edition })
    }

    /// Reads “3, 4, 5” or “1-2; 1-3”. Fails with a sentence.
    pub fn read_list(text: &str) -> Result<Vec<Value>, String> {
        let mut values = Vec::new();
        for word in text
            .split([',', ';'])
            .map(str::trim)
            .filter(|it| !it.is_empty())
        {
            let word = word.replace(['−', '–'], "-");
            let value = match (word.parse::<f64>(), word.to_lowercase().parse::<bool>()) {
                (Ok(number), _) if number.is_finite() => Value::number(number),
                (_, Ok(switch)) => switch.into(),
                _ => word.into(),
            };
            if !values.contains(&value) {
                values.push(value);
            }
        }
        match values.len() {
            0 => Err("Give some values, with commas between them.".into()),
            1..=MOST_VALUES => Ok(values),
            _ => Err(format!(
                "At most {MOST_VALUES} values can be tried at once."
            )),
        }
    }
}

const MOST_VALUES: usize = 25;

/// A value of the wrong sort would only be dropped, and the game played without it.
fn must_suit(path: &Path, value: &Value) -> Result<(), String> {
    let Some(shape) = Shape::at(path) else {
        return Err(format!("A game has no “{path}”."));
    };
    let mut wanted = "one number, span or switch".to_owned();
    for choice in shape.choices() {
        match (choice, value.as_number()) {
            (&Shape::Number { whole, min, max }, number) => {
                if number
                    .is_some_and(|it| (min..=max).contains(&it) && !(whole && it.fract() != 0.0))
                {
                    return Ok(());
                }
                wanted = format!(
                    "a {}number from {min} to {max}",
                    if whole { "whole " } else { "" }
                );
            }
            (Shape::Text(TextKind::Span), Some(_)) => return Ok(()),
            (Shape::Text(_) | Shape::Word(_), None) if value.as_text().is_some() => return Ok(()),
            (Shape::Bool, _) if matches!(value, Value::Bool(_)) => return Ok(()),
            _ => {}
        }
    }
    Err(format!("{value} will not do: it takes {wanted}."))
}
