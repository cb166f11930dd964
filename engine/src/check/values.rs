//! Keys that the format does not know or cannot do without, and values of the wrong kind.

use super::Report;
use crate::document::Path;
use crate::layers::InForce;
use crate::model::{FORMAT, Flaw, Game, Kind, Problem, Shape, TextKind};

pub const CODES: [&str; 3] = ["unknown-key", "missing-key", "bad-value"];

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for Problem { path, flaw } in &in_force.reading.problems {
        let (key, owner) = (path.last(), describe_path(game, &path.parent()));
        let (code, headline, advice) = match (flaw, &path.words()[..]) {
            (Flaw::UnknownKey, _) => {
                let known =
                    Shape::at(&path.parent()).into_iter().flat_map(Shape::choices).flat_map(|shape| match shape {
                        Shape::Record(fields) => fields.keys().map(|key| &**key).collect(),
                        _ => Vec::new(),
                    });
                (
                    CODES[0],
                    format!("{owner} has a setting “{key}” that Sandtable does not know."),
                    did_you_mean(key, known).unwrap_or("Remove it.".into()),
                )
            }
            (Flaw::MissingKey, ["scenarios", _, "reinforcements", _, "enter"]) => {
                (CODES[1], format!("{owner} has nowhere to enter."), "Pick a box, a zone or hexes for it.".into())
            }
            (Flaw::MissingKey, _) => {
                let help = Shape::field_at(path).map_or("", |field| &field.help);
                (CODES[1], format!("{owner} has no “{key}”."), format!("Give it one. {help}"))
            }
            (Flaw::WrongValue { found, .. }, ["format"])
                if found.as_number().is_some_and(|format| format > FORMAT.into()) =>
            {
                (
                    CODES[2],
                    format!("This file is of format {found}, and this Sandtable reads format {FORMAT}."),
                    "Open it with a newer Sandtable.".into(),
                )
            }
            (Flaw::WrongValue { found, wanted }, _) => {
                (CODES[2], format!("{} cannot be {found}.", describe_path(game, path)), format!("Make it {wanted}."))
            }
            (Flaw::Unreadable(cause), _) => {
                (CODES[2], format!("The game cannot be read: {cause}."), "Correct that value.".into())
            }
        };
        report.error(code, path.clone(), headline, advice);
    }
}

/// A question that offers the nearest word, if one is near.
pub(super) fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let likeness = known
        .into_iter()
        .map(|other| (strsim::normalized_damerau_levenshtein(&word.to_lowercase(), &other.to_lowercase()), other));
    likeness
        .filter(|(likeness, _)| *likeness >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, other)| format!("Did you mean “{other}”?"))
}

/// A path in a designer's words: the last thing with a name on it, then the keys below that.
pub fn describe_path(game: &Game, path: &Path) -> String {
    let (mut thing, mut below) = (None, Vec::new());
    for (depth, key) in path.keys().iter().enumerate() {
        match Shape::at(&path.prefix(depth)) {
            Some(&Shape::Map { key: TextKind::Id(kind), defines, .. }) if defines || kind == Kind::Unit => {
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
                        format!("the reinforcement “{}”", entry.map_or(name, |entry| game.name_of_reinforcement(entry)))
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
