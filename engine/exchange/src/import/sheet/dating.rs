//! Gives each entry its day, from the dates that the sheet states and the one that the designer gives.

use super::dates::{DateOrder, Meaning, Mention};
use super::{Entry, Sheet};
use sandtable_format::model::Day;

/// A date that the sheet gives to some of its entries.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stated {
    pub line: usize,
    pub mention: Mention,
}

/// Why an entry could not be dated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateProblem {
    #[error("the sheet has no date")]
    Missing,
    #[error("the entry on line {line} comes before the sheet's first date")]
    MissingAbove { line: usize },
    #[error(
        "the date “{written}” on line {line} is ambiguous: it may be {} or {}",
        day_first.in_words(),
        month_first.in_words()
    )]
    Ambiguous {
        line: usize,
        written: String,
        day_first: Day,
        month_first: Day,
    },
    #[error("the date “{written}” on line {line} is not a day of the calendar")]
    NoSuchDay { line: usize, written: String },
    #[error("the date “{written}” on line {line} has no year")]
    NoYear { line: usize, written: String },
}

/// Dates the entries, and adds them to the sheet.
pub(super) fn add_dated(
    sheet: &mut Sheet,
    entries: Vec<(Entry, Option<Stated>)>,
    given: Option<Day>,
) {
    let stated: Vec<_> = entries.iter().map(|(_, stated)| stated.as_ref()).collect();
    let has_parts = stated
        .windows(2)
        .any(|pair| pair[0].map(|it| it.mention.meaning) != pair[1].map(|it| it.mention.meaning));
    let order = order_of_figures(
        stated.iter().flatten().map(|stated| stated.mention.meaning),
        given,
    );
    for (mut entry, stated) in entries {
        let own = match &stated {
            Some(stated) => stated.day(order),
            None if has_parts => Err(DateProblem::MissingAbove {
                line: *entry.lines.start(),
            }),
            None => Err(DateProblem::Missing),
        };
        entry.date = if has_parts {
            own.clone().ok().or(given)
        } else {
            given.or(own.clone().ok())
        };
        if entry.date.is_none() && sheet.date_problem.is_none() {
            sheet.date_problem = own.err();
        }
        if let Some(day) = entry.date
            && let Some(note) = stated.and_then(|stated| stated.note_on_taking_as(day))
            && !sheet.notes.contains(&note)
        {
            sheet.notes.push(note);
        }
        sheet.entries.push(entry);
    }
    if given.is_some_and(|day| sheet.entries.iter().all(|entry| entry.date != Some(day)))
        && has_parts
    {
        sheet.notes.push(
            "Every part of the sheet has a date of its own, so the date given is not used.".into(),
        );
    }
}

/// Whether the sheet puts the day or the month first, if its other dates or the given one agree on that.
fn order_of_figures(
    meanings: impl Iterator<Item = Meaning>,
    given: Option<Day>,
) -> Option<DateOrder> {
    let mut orders = meanings.filter_map(|meaning| match meaning {
        Meaning::Figures(_, order) => Some(order),
        Meaning::Either { day_first, .. } if given == Some(day_first) => Some(DateOrder::DayFirst),
        Meaning::Either { month_first, .. } if given == Some(month_first) => {
            Some(DateOrder::MonthFirst)
        }
        _ => None,
    });
    let first = orders.next()?;
    if orders.all(|order| order == first) {
        Some(first)
    } else {
        None
    }
}

impl Stated {
    /// What the designer is told, unless it plainly says that day.
    fn note_on_taking_as(&self, day: Day) -> Option<String> {
        let Self { line, mention } = self;
        if matches!(mention.meaning, Meaning::Day(it) | Meaning::Figures(it, _) if it == day) {
            return None;
        }
        Some(format!(
            "“{}” on line {line} is taken as {}.",
            mention.written,
            day.in_words()
        ))
    }

    fn day(&self, order: Option<DateOrder>) -> Result<Day, DateProblem> {
        let line = self.line;
        let written = self.mention.written.clone();
        match self.mention.meaning {
            Meaning::Day(day)
            | Meaning::Figures(day, _)
            | Meaning::Month(day)
            | Meaning::YearAssumed(day) => Ok(day),
            Meaning::NoYear { .. } => Err(DateProblem::NoYear { line, written }),
            Meaning::Either {
                day_first,
                month_first,
            } => match order {
                Some(DateOrder::DayFirst) => Ok(day_first),
                Some(DateOrder::MonthFirst) => Ok(month_first),
                None => Err(DateProblem::Ambiguous {
                    line,
                    written,
                    day_first,
                    month_first,
                }),
            },
            Meaning::NoSuchDay => Err(DateProblem::NoSuchDay { line, written }),
        }
    }
}
