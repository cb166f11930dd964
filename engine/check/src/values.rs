//! Keys that the format does not know or cannot do without, and values of the wrong kind.

use super::spelling::{Guess, nearest};
use super::{Chapter, Check, Code, Fix, Report, Run, Severity};
use sandtable_format::document::{Path, Value, Verb};
use sandtable_format::layers::InForce;
use sandtable_format::model::{FORMAT, Flaw, Game, Kind, Problem, Reading, Shape, TextKind};
use std::collections::HashSet;

pub(super) const CHECK: Check =
    Check::new(Run::Game(run), &[&UNKNOWN_KEY, &MISSING_KEY, &BAD_VALUE]).also_under_conditions();

pub(super) const UNKNOWN_KEY: Code = Code {
    name: "unknown-key",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "The file has a setting that the format does not have.",
    matters: "It is usually a misspelling, and the game would be played without the setting that was meant.",
    cure: "Correct the spelling, or remove the setting.",
    rests_on: &[],
};

pub(super) const MISSING_KEY: Code = Code {
    name: "missing-key",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "Something lacks a setting that it cannot do without, such as a unit's type.",
    matters: "Sandtable would have to guess it.",
    cure: "Give it the setting that the message names.",
    rests_on: &[],
};

pub(super) const BAD_VALUE: Code = Code {
    name: "bad-value",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "A value is of the wrong kind or out of range, such as a negative factor or cost, or the file is of a \
        newer format.",
    matters: "The value cannot be used, so the game is not what the file says.",
    cure: "Write a value of the kind that the message asks for.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let Reading {
        document,
        game,
        problems,
        ..
    } = &*in_force.reading;
    let mut misspelt = HashSet::new();
    for Problem { path, .. } in problems
        .iter()
        .filter(|problem| problem.flaw == Flaw::UnknownKey)
    {
        let key = path.last();
        let owner = describe_path(game, &path.parent());
        let guess = meant_key(document, path);
        let headline = format!("{owner} has a setting “{key}” that Sandtable does not know.");
        let finding = report.error(
            &UNKNOWN_KEY,
            path.clone(),
            headline,
            guess.map_or("Remove it.".into(), Guess::question),
        );
        if let Some((guess, stray)) = guess.zip(document.get(path)) {
            let mut parts = Vec::new();
            let fits = unclaimed(document, path.parent().key(guess.word), stray, &mut parts);
            finding
                .lost
                .extend(parts.iter().map(|(place, _)| place.clone()));
            misspelt.extend(finding.lost.clone());
            let changes = [(path.clone(), Verb::Remove)].into_iter().chain(parts);
            let title = format!("Change “{key}” to “{}”", guess.word);
            finding.fix(fits.then(|| Fix::new(title, changes).plain_if(guess.is_sure)));
        }
        finding.fix([Fix::remove(format!("Remove “{key}”"), path.clone())]);
    }
    for Problem { path, flaw } in problems {
        let key = path.last();
        let owner = || describe_path(game, &path.parent());
        let (code, headline, advice) = match (flaw, &path.words()[..]) {
            (Flaw::UnknownKey, _) => continue,
            (Flaw::MissingKey, _) if misspelt.contains(path) => continue,
            (Flaw::MissingKey, ["scenarios", _, "reinforcements", _, "enter"]) => (
                &MISSING_KEY,
                format!("{} has nowhere to enter.", owner()),
                "Pick a box, a zone or hexes for it.".into(),
            ),
            (Flaw::MissingKey, _) => {
                let help = Shape::field_at(path).map_or("", |field| &field.help);
                (
                    &MISSING_KEY,
                    format!("{} has no “{key}”.", owner()),
                    format!("Give it one. {help}"),
                )
            }
            (Flaw::WrongValue { found, .. }, ["format"])
                if found
                    .as_number()
                    .is_some_and(|format| format > FORMAT.into()) =>
            {
                (
                    &BAD_VALUE,
                    format!(
                        "This file is of format {found}, and this Sandtable reads format {FORMAT}."
                    ),
                    "Open it with a newer Sandtable.".into(),
                )
            }
            (Flaw::WrongValue { found, wanted }, _) => (
                &BAD_VALUE,
                format!("{} cannot be {found}.", describe_path(game, path)),
                format!("Make it {wanted}."),
            ),
            (Flaw::Unreadable(cause), _) => (
                &BAD_VALUE,
                format!("The game cannot be read: {cause}."),
                "Correct that value.".into(),
            ),
        };
        let finding = report.error(code, path.clone(), headline, advice);
        finding.lost.push(path.clone());
        if let Flaw::WrongValue { found, .. } = flaw
            && let Some((value, is_sure)) = meant_value(path, found)
        {
            finding
                .fix([Fix::set(format!("Make it {value}"), path.clone(), value).plain_if(is_sure)]);
        }
    }
}

/// Gathers the parts of a value that have no rival where it belongs; false if any has one. A table
/// is split like this when its key is misspelt in one of several headers.
fn unclaimed(document: &Value, place: Path, value: &Value, parts: &mut Vec<(Path, Verb)>) -> bool {
    match (document.get(&place), value) {
        (None, _) => parts.push((place, Verb::Add(value.clone()))),
        (Some(Value::Table(_)), Value::Table(table)) => {
            return table
                .iter()
                .all(|(key, value)| unclaimed(document, place.key(key), value, parts));
        }
        _ => return false,
    }
    true
}

/// A key that the table still lacks is the likelier.
fn meant_key(document: &Value, path: &Path) -> Option<Guess<'static>> {
    let known = Shape::at(&path.parent())?
        .choices()
        .iter()
        .flat_map(|shape| match shape {
            Shape::Record(fields) => fields.keys().map(|key| &**key).collect(),
            _ => Vec::new(),
        });
    let absent = known
        .clone()
        .filter(|key| document.get(&path.parent().key(key)).is_none());
    nearest(path.last(), absent).or_else(|| nearest(path.last(), known))
}

/// What a wrong value would be if it were written as the format wants, and whether that is beyond doubt.
fn meant_value(path: &Path, found: &Value) -> Option<(Value, bool)> {
    let shape = Shape::at(path)?;
    let read_as = |choice: &Shape| match (choice, found) {
        (Shape::Word(words), Value::Text(text)) => nearest(text, words.iter().map(String::as_str))
            .map(|guess| (guess.word.into(), guess.is_sure)),
        (Shape::Number { .. }, Value::Text(text)) => {
            Some((Value::number(text.trim().parse().ok()?), true))
        }
        (Shape::Number { .. }, _) => Some((Value::number(found.as_number()?.abs()), false)),
        (Shape::Bool, Value::Text(text)) => match &*text.to_lowercase() {
            "true" | "yes" => Some((true.into(), true)),
            "false" | "no" => Some((false.into(), true)),
            _ => None,
        },
        (Shape::Text(TextKind::Span), Value::Text(text)) => text
            .split_once('-')
            .map(|(high, low)| (format!("{}-{}", low.trim(), high.trim()).into(), false)),
        (Shape::Text(TextKind::Die), Value::Integer(faces)) => {
            Some((format!("d{faces}").into(), true))
        }
        (Shape::Text(TextKind::Color), Value::Text(text)) => {
            Some((format!("#{text}").into(), true))
        }
        (Shape::Text(TextKind::Plain | TextKind::Id(_)), Value::Integer(number)) => {
            Some((number.to_string().into(), true))
        }
        (Shape::List { .. }, Value::Text(_)) => Some((Value::list([found.clone()]), true)),
        _ => None,
    };
    shape
        .choices()
        .iter()
        .filter_map(read_as)
        .find(|(value, _)| shape.admits(value).is_ok())
}

/// A path in a designer's words: the last thing with a name on it, then the keys below that.
pub fn describe_path(game: &Game, path: &Path) -> String {
    let mut thing = None;
    let mut below = Vec::new();
    for (depth, key) in path.keys().iter().enumerate() {
        match Shape::at(&path.prefix(depth)) {
            Some(&Shape::Map {
                key: TextKind::Id(kind),
                defines,
                ..
            }) if defines || kind == Kind::Unit => {
                let name = game.name_of(kind, key);
                thing = Some(match kind {
                    Kind::Unit if !defines => format!("the set-up of {name}"),
                    Kind::Unit | Kind::Formation | Kind::Box | Kind::Track => name,
                    Kind::Section => format!("section {key}"),
                    Kind::Reinforcement => {
                        let entry = game
                            .scenarios
                            .get(path.prefix(2).last())
                            .and_then(|scenario| scenario.reinforcements.get(&**key));
                        format!(
                            "the reinforcement “{}”",
                            entry.map_or(name, |entry| game.name_of_reinforcement(entry))
                        )
                    }
                    _ => format!("the {} “{name}”", kind.noun()),
                });
                below.clear();
            }
            _ if key.parse::<usize>().is_ok()
                && Shape::at(&path.prefix(depth)).is_some_and(|list| !list.is_ordered()) => {}
            _ => below.push(key.replace('_', " ")),
        }
    }
    match (thing, below.join(" › ")) {
        (None, below) if below.is_empty() => "the game".into(),
        (None, below) => format!("the game's “{below}”"),
        (Some(thing), below) if below.is_empty() => thing,
        (Some(thing), below) => format!("the “{below}” of {thing}"),
    }
}
