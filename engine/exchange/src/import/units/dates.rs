//! The dates that a spreadsheet makes of such text as 4/2, and gives back in a CSV file or on the clipboard.

use sandtable_format::pattern;

/// The first letters of the months in English, German, French, Spanish, Italian and Dutch.
const MONTHS: &str = "jan|ene|gen|feb|fév|mar|mär|mrz|mrt|apr|avr|abr|ma[yig]|mei|jun|jui|giu|jul|lug|aug|aoû|ago\
    |se[pt]|o[ckt]t|nov|de[cz]|déc|dic";

/// A spreadsheet gives a typed day and month the present year, and no unit has so high a third step after one
/// that could be a month.
const EARLIEST_SHORT_YEAR: u32 = 20;

/// Whether a text that should be a number, or one for each step, is a date.
pub(super) fn is_date(text: &str) -> bool {
    // Most cells are whole numbers, which need no closer look.
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let named = pattern!(r"(?i)^(\d{{1,4}}[-./ ]*)?({MONTHS})\p{{L}}*[-./, ]*(\d[-\d/, ]*)?$");
    if named.is_match(text) {
        return text.contains(|sign: char| sign.is_ascii_digit());
    }
    let figures = pattern!(
        r"^([0-9]{{1,4}})([-./]) ?([0-9]{{1,4}})(?:([-./]) ?([0-9]{{1,4}}))?\.?([ T][0-9]+:.*)?$"
    );
    let Some(found) = figures.captures(text) else {
        return false;
    };
    // 2.5/1 is two steps.
    if found
        .get(4)
        .is_some_and(|second| second.as_str() != &found[2])
    {
        return false;
    }
    let parts: Vec<_> = [1, 3, 5]
        .into_iter()
        .filter_map(|group| Some(found.get(group)?.as_str()))
        .collect();
    let numbers: Vec<u32> = parts.iter().filter_map(|part| part.parse().ok()).collect();
    let is_padded = |part: &&str| part.len() == 2 && part.starts_with('0');
    let is_year = |number| (1900..2200).contains(&number);
    let has_padding = parts.iter().any(is_padded);
    match numbers[..] {
        // 2.05 is a number, and 02.05 is none.
        [first, second] if &found[2] == "." => {
            is_padded(&parts[0]) && is_day_and_month(first, second)
        }
        [month, year] if is_year(year) => (1..=12).contains(&month),
        [first, second] => has_padding && is_day_and_month(first, second),
        [year, month, day] if is_year(year) => is_day_and_month(day, month),
        [first, second, year] => {
            let ends_in_year = is_year(year) || (EARLIEST_SHORT_YEAR..100).contains(&year);
            // 6/4/2 is three steps, and 4-2-6 three factors.
            let is_spelt_as_on_counters = &found[2] != "." && !has_padding;
            if is_spelt_as_on_counters {
                ends_in_year && is_day_and_month(first, second)
            } else {
                is_day_and_month(first, second) || is_day_and_month(second, year)
            }
        }
        _ => false,
    }
}

/// Whether a name is spelt exactly as spreadsheets spell dates. A name such as 1/2/26 or 2 Mar may be meant.
pub(super) fn is_date_for_name(text: &str) -> bool {
    let typed_so = pattern!(r"^[1-9]\d?(/[1-9]\d{{0,2}})+$");
    text.contains(['-', '.', '/']) && !typed_so.is_match(text) && is_date(text)
}

/// Whether a number is a day of this century as a spreadsheet counts them, which it shows once the format is cleared.
pub(super) fn is_day_number(text: &str) -> bool {
    text.parse::<u32>()
        .is_ok_and(|days| (36_526..73_051).contains(&days))
}

/// In either order.
fn is_day_and_month(first: u32, second: u32) -> bool {
    (1..=12).contains(&first.min(second)) && first.max(second) <= 31
}
