//! Values as a designer types them in a field.

use sandtable_format::document::Value;
use sandtable_format::model::{Shape, TextKind};

/// Steps are split by a slash, as in 4/2; ids and hexes by spaces.
pub fn text_of(value: &Value, shape: &Shape) -> String {
    match (value, shape) {
        (Value::Text(text), _) => text.to_string(),
        (Value::List(_) | Value::Table(_), Shape::Any) => {
            toml::Value::try_from(value).map_or(String::new(), |value| value.to_string())
        }
        (Value::List(list), _) => {
            let separator = if list.iter().all(|member| member.as_number().is_some()) {
                "/"
            } else {
                " "
            };
            list.iter()
                .map(|member| text_of(member, shape))
                .collect::<Vec<_>>()
                .join(separator)
        }
        _ => value.to_string(),
    }
}

/// The value that a text stands for; if there is none, what should have been typed.
pub fn parse(text: &str, shape: &Shape) -> Result<Value, String> {
    let text = text.trim();
    let words =
        |separators: &'static [char]| text.split(separators).filter(|word| !word.is_empty());
    let value = shape.choices().iter().find_map(|choice| match choice {
        // A hex such as 1003 is text, though it looks like a number.
        Shape::Any if text.len() >= 4 && text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Some(text.into())
        }
        Shape::Any => Some(
            text.parse::<toml::Value>()
                .map_or_else(|_| text.into(), Value::from),
        ),
        Shape::Number { .. } => text.replace('−', "-").parse().ok().map(Value::number),
        Shape::Word(known) => known
            .iter()
            .find(|word| word.eq_ignore_ascii_case(text))
            .map(|word| word.as_str().into()),
        Shape::Text(TextKind::Date) => text.parse().ok().map(Value::Date),
        Shape::Text(TextKind::Id(_)) if words(&[' ', ',']).count() > 1 => None,
        Shape::Text(_) => Some(text.into()),
        Shape::List { member, .. } => {
            let separators: &[_] = if matches!(**member, Shape::Number { .. }) {
                &['/', ' ']
            } else {
                &[',', ' ']
            };
            words(separators)
                .map(|word| parse(word, member).ok())
                .collect::<Option<Vec<_>>>()
                .map(Value::list)
        }
        _ => None,
    });
    let wanted = || match shape.choices() {
        [number @ Shape::Number { .. }, Shape::List { .. }] => {
            format!("{}, or one for each step such as 4/2", number.wanted())
        }
        _ => shape.wanted().replace(", in quotes", ""),
    };
    let value = value.ok_or_else(wanted)?;
    shape.admits(&value).map(|()| value)
}
