//! A number as its sheet shows it, which may not be the number that the cell holds.

use super::super::table::Cell;
use sandtable_format::pattern;

/// A formula's answer may be off in the last digits, which no spreadsheet shows.
fn without_noise(number: f64) -> f64 {
    (number * 1e9).round() / 1e9
}

/// What the designer sees is taken, as it would be from the same sheet saved as CSV.
fn cell(held: f64, shown: Option<f64>) -> Cell {
    let held = without_noise(held);
    match shown {
        Some(shown) if shown != held => {
            // Adding zero takes the sign off a negative number that is rounded to nothing.
            let shown = shown + 0.0;
            let remark = format!(
                "The cell holds {held}, which the sheet shows rounded. It is read as {shown}."
            );
            Cell::of(&shown.to_string()).with_remark(remark)
        }
        _ => Cell::of(&held.to_string()),
    }
}

/// `code` is one of Excel's formats, such as `0.0` or `#,##0 "MP"`.
pub(super) fn by_code(held: f64, code: &str) -> Cell {
    if held.fract() == 0.0 {
        return cell(held, None);
    }
    let without_words = pattern!(r#""[^"]*"|\[[^\]]*\]|[\\_*]."#).replace_all(code, "");
    let for_positive = without_words.split(';').next().unwrap_or_default();
    if for_positive.contains('/') {
        return shown_as_fraction(held);
    }
    let digits_in = |text: &str| text.matches(['0', '#', '?']).count();
    if digits_in(for_positive) == 0 || for_positive.contains(['%', 'E', 'e']) {
        return cell(held, None);
    }
    let decimals = for_positive
        .split_once('.')
        .map_or(0, |(_, decimals)| digits_in(decimals));
    let scale = 10_f64.powi(decimals.min(9) as i32);
    cell(held, Some(without_noise(held * scale).round() / scale))
}

/// `shown` is the text that LibreOffice keeps beside the number, in the designer's language.
pub(super) fn by_text(held: f64, shown: &str) -> Cell {
    if held.fract() == 0.0 {
        return cell(held, None);
    }
    if pattern!(r"\d/\d").is_match(shown) {
        return shown_as_fraction(held);
    }
    let number = pattern!(r"^[^\d.,]*(\d*[.,]?\d+)[^\d%]*$").captures(shown);
    let number = number.and_then(|number| number[1].replace(',', ".").parse::<f64>().ok());
    // One that is further off is no rounding, but has a sign for thousands or a scale.
    cell(
        held,
        number
            .map(|number| number.copysign(held))
            .filter(|number| (number - held).abs() < 1.0),
    )
}

/// Typed into a cell that is formatted for fractions, the steps 3/2 become one and a half.
fn shown_as_fraction(held: f64) -> Cell {
    let held = without_noise(held);
    cell(held, None).with_remark(format!(
        "The sheet shows a fraction, which is read as {held}. If steps are meant, format the column as text."
    ))
}
