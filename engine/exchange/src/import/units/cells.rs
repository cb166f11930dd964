//! One cell's text as a value of a unit, and back.

use super::table::{Cell, Flaw};
use super::{Attribute, dates, size_marks};
use sandtable_format::document::Value;
use sandtable_format::model::Shape;
use sandtable_format::pattern;
use sandtable_format::wording::spreadsheet::unguarded;

/// A cell's text, or what is wrong with it.
pub(super) fn text(cell: &Cell) -> Result<&str, String> {
    cell.flaw.map_or(Ok(unguarded(&cell.text)), |flaw| {
        Err(flawed(&cell.text, flaw))
    })
}

fn flawed(text: &str, flaw: Flaw) -> String {
    format!("{} {flaw}.", quoted(text))
}

/// What a cell gives an attribute that is no name, or what is wrong with it.
pub(super) fn values(
    attribute: Attribute,
    cell: &Cell,
    thousands: Option<char>,
) -> Result<Vec<Value>, String> {
    let text = text(cell)?;
    // After an apostrophe a spreadsheet makes no date of anything.
    let is_guarded = text != cell.text;
    if !is_guarded && dates::is_date(text) {
        return Err(flawed(text, Flaw::Date));
    }
    read(attribute, text, thousands).map_err(|problem| {
        if text.starts_with('=') {
            flawed(text, Flaw::NotWorkedOut)
        } else if dates::is_day_number(text) {
            format!("{problem} It may be the number of a date, which a spreadsheet makes of such text as 4/2.")
        } else {
            problem
        }
    })
}

/// What the designer should know of a cell that can be read.
pub(super) fn remark(attribute: Attribute, cell: &Cell) -> Option<String> {
    let text = &cell.text;
    if let Some(remark) = &cell.remark {
        Some(remark.to_string())
    } else if attribute == Attribute::Name && dates::is_date_for_name(text) {
        Some(format!(
            "The name {} may be a date, which a spreadsheet makes of such a name as 2/7.",
            quoted(text)
        ))
    } else if attribute.has_steps() && text.len() > 4 && pattern!(r"[.,]\d{{4}}").is_match(text) {
        Some(format!(
            "{text} is a fraction that a sheet may show rounded. It is read with all its decimals."
        ))
    } else {
        None
    }
}

pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// A unit's value, if it has one that the format allows.
pub(super) fn value_of(unit: Option<&Value>, attribute: Attribute) -> Option<&Value> {
    let value = unit?.child(attribute.key())?;
    attribute.shape()?.admits(value).ok().map(|()| value)
}

/// A value for each step, as the file writes it.
pub(super) fn of_steps(mut steps: Vec<Value>) -> Option<Value> {
    if steps.len() > 1 {
        Some(Value::list(steps))
    } else {
        steps.pop()
    }
}

/// Steps are split by a slash, as in 4/2.
pub(super) fn plain(value: &Value) -> String {
    match value {
        Value::Text(text) => text.to_string(),
        Value::List(steps) => steps.iter().map(plain).collect::<Vec<_>>().join("/"),
        other => other.to_string(),
    }
}

/// The number, the steps or the word in a cell. A dash is none.
pub(super) fn read(
    attribute: Attribute,
    text: &str,
    thousands: Option<char>,
) -> Result<Vec<Value>, String> {
    let Some(shape) = attribute.shape().and_then(|shape| shape.choices().first()) else {
        return Ok(Vec::new());
    };
    if text.chars().all(|sign| "-–—−".contains(sign)) || text.eq_ignore_ascii_case("n/a") {
        return Ok(Vec::new());
    }
    let wanted = || match shape {
        _ if attribute.has_steps() => {
            format!(
                "{} is not {}, or one for each step such as 4/2.",
                quoted(text),
                shape.wanted()
            )
        }
        _ => format!("{} is not {}.", quoted(text), shape.wanted()),
    };
    if attribute == Attribute::Size {
        let wanted = || {
            format!(
                "{} is not a size mark from • to XXXX, or a word such as battalion.",
                quoted(text)
            )
        };
        return size_marks::size_in(text)
            .map(|size| vec![size.into()])
            .ok_or_else(wanted);
    }
    if let Shape::Word(words) = shape {
        let word = words
            .iter()
            .find(|word| word.eq_ignore_ascii_case(&text.replace(' ', "-")));
        return word
            .map(|word| vec![word.as_str().into()])
            .ok_or_else(wanted);
    }
    let step = |text: &str| {
        let text = text.trim().replace(['−', '–'], "-");
        if let Some(sign) = thousands
            .filter(|&sign| text.contains(sign) && pattern!(r"^[1-9][.,]\d{{3}}$").is_match(&text))
        {
            let whole = text.replace(sign, "");
            let decimal = text.replace(sign, if sign == ',' { "." } else { "," });
            return Err(format!(
                "“{text}” could be read in two ways. Write {whole} or {decimal}."
            ));
        }
        let number = text
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite());
        number
            .map(Value::number)
            .filter(|number| shape.admits(number).is_ok())
            .ok_or_else(wanted)
    };
    if attribute.has_steps() {
        text.split('/').map(step).collect()
    } else {
        Ok(vec![step(text)?])
    }
}
