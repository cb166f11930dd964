//! Dates as people spell them.

use sandtable_format::model::Day;
use sandtable_format::pattern;
use std::ops::Range;

const MONTH: &str = r"(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const DAY: &str = r"(?<day>[0-9]{1,2})(?:st|nd|rd|th)?";
const YEAR: &str = r"(?<year>[0-9]{4}|['’]?[0-9]{2})";

/// An earlier date is that of the battle, not of the sheet.
const FIRST_YEAR_OF_ERRATA: u16 = 1960;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Day(Day),
    /// All in figures with the year last, but a day in only one order.
    Figures(Day, DateOrder),
    /// The first day of a month that is named without one.
    Month(Day),
    Either {
        day_first: Day,
        month_first: Day,
    },
    /// A day and a month alone.
    NoYear {
        month: u16,
        day: u16,
    },
    /// The same, in the year of the date above it.
    YearAssumed(Day),
    NoSuchDay,
}

impl Meaning {
    /// The day, unless that is in doubt.
    pub(super) fn day(self) -> Option<Day> {
        match self {
            Self::Day(day) | Self::Figures(day, _) | Self::Month(day) | Self::YearAssumed(day) => {
                Some(day)
            }
            Self::Either { .. } | Self::NoYear { .. } | Self::NoSuchDay => None,
        }
    }

    /// What it means under another date, from which it takes the year if it has none.
    pub(super) fn under(self, above: Self) -> Self {
        let (Self::NoYear { month, day }, Some(above)) = (self, above.day()) else {
            return self;
        };
        let in_that_year = format!("{}-{month:02}-{day:02}", &above.to_string()[..4]);
        in_that_year.parse().map_or(self, Self::YearAssumed)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mention {
    pub range: Range<usize>,
    pub written: String,
    pub meaning: Meaning,
    pub is_historical: bool,
}

/// The dates in a text, in its order.
pub(super) fn mentions(text: &str) -> Vec<Mention> {
    // The fuller spellings come first, and the words that they take are not read again.
    let spellings = [
        pattern!(
            r"\b(?<year>[0-9]{{4}})[-/.–](?<month>[0-9]{{1,2}})[-/.–](?<day>[0-9]{{1,2}})(?:T[0-9:]+Z?)?\b"
        ),
        pattern!(r"(?i)\b{MONTH}(?:\. ?|[ -])(?:the )?{DAY}(?:, ?|\.? |-)(?<year>[0-9]{{4}})\b"),
        pattern!(r"(?i)(?:^|\b){DAY}\.?(?: of |[ /-])?{MONTH}\.?,?[ /-]?{YEAR}\b"),
        pattern!(r"(?i)\b{MONTH}\.? {DAY},? {YEAR}\b"),
        pattern!(r"(?i)\b(?<year>[0-9]{{4}}),?[ -]{MONTH}\.?[ -]{DAY}\b"),
        pattern!(
            r"\b(?<first>[0-9]{{1,2}})(?:[-/]|\. ?)(?<second>[0-9]{{1,2}})(?:[-/]|\. ?)(?<year>[0-9]{{4}})\b"
        ),
        pattern!(r"\b(?<first>[0-9]{{1,2}})[-/](?<second>[0-9]{{1,2}})[-/](?<year>[0-9]{{2}})\b"),
        pattern!(r"(?i)\b{MONTH}\.?,?(?: of |[ -])(?<year>[0-9]{{4}}|['’][0-9]{{2}})\b"),
        pattern!(r"\b(?<month>[0-9]{{1,2}})/(?<year>(?:19|20)[0-9]{{2}})\b"),
        pattern!(r"\b(?<year>(?:19|20)[0-9]{{2}})-(?<month>0[1-9]|1[0-2])\b"),
    ];
    let mut found = Vec::new();
    let mut is_taken = vec![false; text.len()];
    for parts in spellings
        .iter()
        .flat_map(|spelling| spelling.captures_iter(text))
    {
        let whole = parts.get_match();
        if !is_taken[whole.range()].contains(&true) {
            is_taken[whole.range()].fill(true);
            let (meaning, year) = meaning(&parts);
            let is_historical = year < FIRST_YEAR_OF_ERRATA;
            found.push(Mention {
                range: whole.range(),
                written: whole.as_str().into(),
                meaning,
                is_historical,
            });
        }
    }
    found.sort_by_key(|mention| mention.range.start);
    found
}

/// The first “3 March” or “March 3rd” of a text.
pub(super) fn yearless_mention(text: &str) -> Option<Mention> {
    let spellings = [
        pattern!(r"(?i)\b{DAY}\.?(?: of | |-){MONTH}\b"),
        pattern!(r"(?i)\b{MONTH}\.? {DAY}\b"),
    ];
    let parts = spellings
        .iter()
        .find_map(|spelling| spelling.captures(text))?;
    let meaning = Meaning::NoYear {
        month: number(&parts, "month")?,
        day: number(&parts, "day")?,
    };
    let whole = parts.get_match();
    Some(Mention {
        range: whole.range(),
        written: whole.as_str().into(),
        meaning,
        is_historical: false,
    })
}

/// A part of a date, which is in figures or is a month's name.
fn number(parts: &regex::Captures, name: &str) -> Option<u16> {
    let text = parts
        .name(name)?
        .as_str()
        .trim_start_matches(['\'', '’'])
        .to_lowercase();
    let month = (1..)
        .zip(Day::MONTHS)
        .find(|(_, month)| month.to_lowercase().starts_with(&text));
    text.parse().ok().or(month.map(|(number, _)| number))
}

/// Also returns the year.
fn meaning(parts: &regex::Captures) -> (Meaning, u16) {
    let number = |name: &str| number(parts, name);
    let year = match number("year").unwrap_or(0) {
        year @ 0..60 => 2000 + year,
        year @ 60..100 => 1900 + year,
        year => year,
    };
    let day = |month: Option<u16>, day: Option<u16>| {
        format!("{year:04}-{:02}-{:02}", month?, day?)
            .parse::<Day>()
            .ok()
    };
    let meaning = match (number("first"), number("second"), number("day")) {
        (None, _, None) => day(number("month"), Some(1)).map(Meaning::Month),
        (None, _, of_month) => day(number("month"), of_month).map(Meaning::Day),
        (first, second, _) => match (day(second, first), day(first, second)) {
            (Some(one), Some(other)) if one == other => Some(Meaning::Day(one)),
            (Some(day_first), Some(month_first)) => Some(Meaning::Either {
                day_first,
                month_first,
            }),
            (Some(day), None) => Some(Meaning::Figures(day, DateOrder::DayFirst)),
            (None, day) => day.map(|day| Meaning::Figures(day, DateOrder::MonthFirst)),
        },
    };
    (meaning.unwrap_or(Meaning::NoSuchDay), year)
}

/// One date in any spelling that a sheet may use, as typed in a field or after a flag.
pub fn read_day(text: &str) -> Result<Day, String> {
    let text = text.trim();
    match mentions(text)
        .first()
        .filter(|mention| mention.written == text)
        .map(|mention| mention.meaning)
    {
        Some(Meaning::Day(day) | Meaning::Figures(day, _) | Meaning::Month(day)) => Ok(day),
        Some(Meaning::Either {
            day_first,
            month_first,
        }) => Err(format!(
            "“{text}” is ambiguous: write {day_first} or {month_first}"
        )),
        Some(Meaning::NoSuchDay) => Err(format!("“{text}” is not a day of the calendar")),
        _ => Err(format!(
            "“{text}” is not a date such as 2025-10-04 or 4 October 2025"
        )),
    }
}
