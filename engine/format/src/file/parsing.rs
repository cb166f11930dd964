//! TOML text as a document, straight from the parser's own tree, which spares a large game a second copy.

use super::{ReadError, line_and_column};
use crate::document::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) fn document(text: &str) -> Result<Value, ReadError> {
    let fault = |at: usize, message: &str| {
        let (line, column) = line_and_column(text, at);
        let mut message = match message.trim() {
            // The commonest slip, which the parser names in TOML's own terms.
            "invalid basic string, expected `\"`" | "invalid literal string, expected `'`" => {
                "a closing quotation mark is missing".into()
            }
            other => other.replace('\n', "; "),
        };
        message.extend(text.lines().nth(line - 1).and_then(look_alike));
        ReadError::Syntax {
            line,
            column,
            message,
        }
    };
    let root = DeTable::parse(text)
        .map_err(|error| fault(error.span().map_or(0, |span| span.start), error.message()))?;
    table(root.into_inner()).map_err(|at| fault(at, "this number is too large"))
}

/// Text pasted from a word processor or a web page can look right and still be refused, so the message names the cause.
fn look_alike(line: &str) -> Option<&'static str> {
    // Inside plain quotes these characters are only text.
    line.split(['"', '\''])
        .next()?
        .chars()
        .find_map(|character| match character {
            '\u{a0}' | '\u{202f}' => {
                Some("; this line has a no-break space, so type a plain one in its place")
            }
            '“' | '”' | '„' | '‘' | '’' => {
                Some("; this line has curly quotes, so type straight ones in their place")
            }
            _ => None,
        })
}

/// Fails with the place of a number that is out of range.
fn table(table: DeTable) -> Result<Value, usize> {
    let mut entries =
        crate::document::Table::with_capacity_and_hasher(table.len(), Default::default());
    for (key, entry) in table {
        entries.insert((**key.get_ref()).into(), value(entry)?);
    }
    Ok(Value::Table(entries.into()))
}

fn value(parsed: Spanned<DeValue>) -> Result<Value, usize> {
    let at = parsed.span().start;
    Ok(match parsed.into_inner() {
        DeValue::String(text) => (*text).into(),
        DeValue::Integer(whole) => {
            Value::Integer(i64::from_str_radix(whole.as_str(), whole.radix()).map_err(|_| at)?)
        }
        DeValue::Float(number) => {
            let is_meant = |read: &f64| !read.is_infinite() || number.as_str().contains("inf");
            Value::Float(number.as_str().parse().ok().filter(is_meant).ok_or(at)?)
        }
        DeValue::Boolean(value) => Value::Bool(value),
        DeValue::Datetime(date) => Value::Date(date),
        DeValue::Array(members) => Value::List(
            members
                .into_iter()
                .map(value)
                .collect::<Result<Vec<_>, _>>()?
                .into(),
        ),
        DeValue::Table(entries) => table(entries)?,
    })
}
