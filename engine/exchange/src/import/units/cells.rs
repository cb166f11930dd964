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
    if attribute == Attribute::Size {
        let Some(size) = size_marks::size_in(text) else {
            return Err(format!(
                "{} is not a size mark from • to XXXX, or a word such as battalion.",
                quoted(text)
            ));
        };
        return Ok(vec![size.into()]);
    }
    let wanted = || {
        let or_steps = if attribute.has_steps() {
            ", or one for each step such as 4/2"
        } else {
            ""
        };
        format!("{} is not {}{or_steps}.", quoted(text), shape.wanted())
    };
    if let Shape::Word(words) = shape {
        let typed = text.replace(' ', "-");
        let word = words.iter().find(|word| word.eq_ignore_ascii_case(&typed));
        return Ok(vec![word.ok_or_else(wanted)?.as_str().into()]);
    }
    let step = |text: &str| {
        number_in(text, thousands)?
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

/// The number that a text is, if any, with a point or a comma. It fails if that sign could also mark thousands.
fn number_in(text: &str, thousands: Option<char>) -> Result<Option<f64>, String> {
    let text = text.trim().replace(['−', '–'], "-");
    if let Some(sign) = thousands
        && text.contains(sign)
        && pattern!(r"^[1-9][.,]\d{{3}}$").is_match(&text)
    {
        let whole = text.replace(sign, "");
        let decimal = text.replace(sign, if sign == ',' { "." } else { "," });
        return Err(format!(
            "“{text}” could be read in two ways. Write {whole} or {decimal}."
        ));
    }
    let number = text.replace(',', ".").parse::<f64>().ok();
    Ok(number.filter(|number| number.is_finite()))
}
