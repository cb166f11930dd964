//! Keys that the format does not know or cannot do without, and values of the wrong kind.

use crate::machinery::path_in_words::describe_path;
use crate::machinery::spelling::{Guess, nearest};
use crate::machinery::{Chapter, Check, Code, Finding, Fix, Report, Run, Severity};
use sandtable_format::document::{Path, Value, Verb};
use sandtable_format::layers::InForce;
use sandtable_format::model::{FORMAT, Flaw, Game, Problem, Reading, Shape, TextKind};
use std::collections::HashSet;

pub(crate) const CHECK: Check =
    Check::new(Run::Game(run), &[&UNKNOWN_KEY, &MISSING_KEY, &BAD_VALUE]).also_under_conditions();

pub(crate) const UNKNOWN_KEY: Code = Code {
    name: "unknown-key",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "The file has a setting that the format does not have.",
    matters: "It is usually a misspelling, and the game would be played without the setting that \
        was meant.",
    cure: "Correct the spelling, or remove the setting.",
    rests_on: &[],
};

pub(crate) const MISSING_KEY: Code = Code {
    name: "missing-key",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "Something lacks a setting that it cannot do without, such as a unit's type.",
    matters: "Sandtable would have to guess it.",
    cure: "Give it the setting that the message names.",
    rests_on: &[],
};

pub(crate) const BAD_VALUE: Code = Code {
    name: "bad-value",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "A value is of the wrong kind or out of range, such as a negative factor or cost, or \
        the file is of a newer format.",
    matters: "The value cannot be used, so the game is not what the file says.",
    cure: "Write a value of the kind that the message asks for.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let reading = &*in_force.reading;
    // A misspelt key is reported as unknown, and not also as missing.
    let mut misspelt = HashSet::new();
    for problem in &reading.problems {
        if problem.flaw == Flaw::UnknownKey {
            let finding = report_unknown_key(reading, &problem.path, report);
            misspelt.extend(finding.lost.iter().cloned());
        }
    }
    for Problem { path, flaw } in &reading.problems {
        let finding = match flaw {
            Flaw::UnknownKey => continue,
            Flaw::MissingKey if misspelt.contains(path) => continue,
            Flaw::MissingKey => report_missing_key(&reading.game, path, report),
            Flaw::WrongValue { found, wanted } => {
                report_wrong_value(&reading.game, path, found, wanted, report)
            }
            Flaw::Unreadable(cause) => {
                let headline = format!("The game cannot be read: {cause}.");
                report.error(&BAD_VALUE, path.clone(), headline, "Correct that value.")
            }
        };
        finding.lost.push(path.clone());
    }
}

fn report_unknown_key<'r>(
    reading: &Reading,
    path: &Path,
    report: &'r mut Report,
) -> &'r mut Finding {
    let document = &reading.document;
    let key = path.last();
    let owner = describe_path(&reading.game, &path.parent());
    let guess = meant_key(document, path);
    let headline = format!("{owner} has a setting “{key}” that Sandtable does not know.");
    let advice = guess.map_or("Remove it.".into(), Guess::question);
    let finding = report.error(&UNKNOWN_KEY, path.clone(), headline, advice);
    if let Some(guess) = guess
        && let Some(value) = document.get(path)
    {
        let mut additions = Vec::new();
        let fits = gather_additions(
            document,
            path.parent().key(guess.word),
            value,
            &mut additions,
        );
        finding
            .lost
            .extend(additions.iter().map(|(place, _)| place.clone()));
        if fits {
            let changes = [(path.clone(), Verb::Remove)].into_iter().chain(additions);
            let title = format!("Change “{key}” to “{}”", guess.word);
            finding.propose(Fix::new(title, changes).plain_if(guess.is_sure));
        }
    }
    finding.propose(Fix::remove(format!("Remove “{key}”"), path.clone()))
}

fn report_missing_key<'r>(game: &Game, path: &Path, report: &'r mut Report) -> &'r mut Finding {
    let owner = describe_path(game, &path.parent());
    if let ["scenarios", _, "reinforcements", _, "enter"] = path.words()[..] {
        let headline = format!("{owner} has nowhere to enter.");
        let advice = "Pick a box, a zone or hexes for it.";
        return report.error(&MISSING_KEY, path.clone(), headline, advice);
    }
    let help = Shape::field_at(path).map_or("", |field| &field.help);
    let headline = format!("{owner} has no “{}”.", path.last());
    let advice = format!("Give it one. {help}");
    report.error(&MISSING_KEY, path.clone(), headline, advice)
}

fn report_wrong_value<'r>(
    game: &Game,
    path: &Path,
    found: &Value,
    wanted: &str,
    report: &'r mut Report,
) -> &'r mut Finding {
    let is_newer_format = path.words() == ["format"]
        && found
            .as_number()
            .is_some_and(|format| format > FORMAT.into());
    let finding = if is_newer_format {
        let headline =
            format!("This file is of format {found}, and this Sandtable reads format {FORMAT}.");
        let advice = "Open it with a newer Sandtable.";
        report.error(&BAD_VALUE, path.clone(), headline, advice)
    } else {
        let headline = format!("{} cannot be {found}.", describe_path(game, path));
        let advice = format!("Make it {wanted}.");
        report.error(&BAD_VALUE, path.clone(), headline, advice)
    };
    if let Some(MeantValue { value, is_sure }) = meant_value(path, found) {
        let title = format!("Make it {value}");
        finding.propose(Fix::set(title, path.clone(), value).plain_if(is_sure));
    }
    finding
}

/// Gathers the changes that put a value at a place, and says whether all of it fits beside what is
/// there. A table is split in two when its key is misspelt in one of several headers.
fn gather_additions(
    document: &Value,
    place: Path,
    value: &Value,
    additions: &mut Vec<(Path, Verb)>,
) -> bool {
    match (document.get(&place), value) {
        (None, _) => {
            additions.push((place, Verb::Add(value.clone())));
            true
        }
        (Some(Value::Table(_)), Value::Table(table)) => table
            .iter()
            .all(|(key, value)| gather_additions(document, place.key(key), value, additions)),
        _ => false,
    }
}

/// The key that an unknown one was meant to be. One that the table still lacks is the likelier.
fn meant_key(document: &Value, path: &Path) -> Option<Guess<'static>> {
    let table = path.parent();
    let mut known: Vec<&str> = Vec::new();
    for shape in Shape::at(&table)?.choices() {
        if let Shape::Record(fields) = shape {
            known.extend(fields.keys().map(|key| &**key));
        }
    }
    let absent = known
        .iter()
        .copied()
        .filter(|key| document.get(&table.key(key)).is_none());
    nearest(path.last(), absent).or_else(|| nearest(path.last(), known))
}

/// What a wrong value would be if it were written as the format wants.
struct MeantValue {
    value: Value,
    /// Whether that is beyond doubt.
    is_sure: bool,
}

fn meant_value(path: &Path, found: &Value) -> Option<MeantValue> {
    let shape = Shape::at(path)?;
    shape
        .choices()
        .iter()
        .filter_map(|choice| read_as(choice, found))
        .find(|meant| shape.admits(&meant.value).is_ok())
}

/// A value rewritten in a shape.
fn read_as(shape: &Shape, found: &Value) -> Option<MeantValue> {
    let surely = |value: Value| {
        Some(MeantValue {
            value,
            is_sure: true,
        })
    };
    let perhaps = |value: Value| {
        Some(MeantValue {
            value,
            is_sure: false,
        })
    };
    match (shape, found) {
        (Shape::Word(words), Value::Text(text)) => {
            let guess = nearest(text, words.iter().map(String::as_str))?;
            Some(MeantValue {
                value: guess.word.into(),
                is_sure: guess.is_sure,
            })
        }
        (Shape::Number { .. }, Value::Text(text)) => {
            surely(Value::number(text.trim().parse().ok()?))
        }
        (Shape::Number { .. }, _) => perhaps(Value::number(found.as_number()?.abs())),
        (Shape::Bool, Value::Text(text)) => match &*text.to_lowercase() {
            "true" | "yes" => surely(true.into()),
            "false" | "no" => surely(false.into()),
            _ => None,
        },
        (Shape::Text(TextKind::Span), Value::Text(text)) => {
            let (high, low) = text.split_once('-')?;
            perhaps(format!("{}-{}", low.trim(), high.trim()).into())
        }
        (Shape::Text(TextKind::Die), Value::Integer(faces)) => surely(format!("d{faces}").into()),
        (Shape::Text(TextKind::Color), Value::Text(text)) => surely(format!("#{text}").into()),
        (Shape::Text(TextKind::Plain | TextKind::Id(_)), Value::Integer(number)) => {
            surely(number.to_string().into())
        }
        (Shape::List { .. }, Value::Text(_)) => surely(Value::list([found.clone()])),
        _ => None,
    }
}
