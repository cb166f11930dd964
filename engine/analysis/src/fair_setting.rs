//! Which numbers of a scenario are worth trying, with what values, and which value makes it even.

use crate::statistics::Estimate;
use crate::totals::Totals;
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::{InForce, value_at};
use sandtable_format::model::{Shape, Span, TextKind, paths};
use sandtable_rules::board::SideIx;

/// How many of the strongest units have their strength among the main numbers.
const MOST_UNITS: usize = 4;
/// A batch that leans more than this is not even, however few its games are.
const MOST_LEAN: f64 = 0.1;

/// The parts of a game whose numbers bear on how it plays.
const PARTS_OF_PLAY: [&str; 8] = [
    "terrain",
    "hexsides",
    "roads",
    "units",
    "tracks",
    "results",
    "rules",
    "scenarios",
];

fn bears_on_play(path: &Path) -> bool {
    let words = path.words();
    words.first().is_some_and(|it| PARTS_OF_PLAY.contains(it))
        && !matches!(path.last(), "quantity" | "width")
        && !words.contains(&"at")
}

/// The number or span at a path, if that is what is there. Of a factor with several steps, it is the first.
pub fn number_at(in_force: &InForce, path: &Path) -> Option<(Path, Value)> {
    let reading = &in_force.reading;
    if !bears_on_play(path) {
        return None;
    }
    let is_span = |shape: &Shape| matches!(shape, Shape::Text(TextKind::Span));
    match value_at(&reading.document, &reading.ground, path)? {
        Value::List(_) if path.words()[0] == "units" => number_at(in_force, &path.member(0)),
        value if value.as_number().is_some() => Some((path.clone(), value)),
        value if Shape::at(path)?.choices().iter().any(is_span) => Some((path.clone(), value)),
        _ => None,
    }
}

/// The number at a path or, if a table is there, those that are directly in it.
pub fn numbers_in(in_force: &InForce, path: &Path) -> Vec<Path> {
    if let Some((path, _)) = number_at(in_force, path) {
        return vec![path];
    }
    let table = in_force
        .reading
        .document
        .get(path)
        .and_then(Value::as_table);
    let keys = table.into_iter().flat_map(|table| table.keys());
    let numbers = keys.filter_map(|key| number_at(in_force, &path.key(key)));
    numbers.map(|(path, _)| path).collect()
}

/// A value so many steps from another, if the format allows it. A step is 1, or about a fifth of a large number.
pub fn stepped(path: &Path, value: &Value, steps: i32) -> Option<Value> {
    let shape = Shape::at(path)?;
    for choice in shape.choices() {
        match (choice, value.as_number()) {
            (&Shape::Number { min, max, .. }, Some(number)) => {
                return stepped_number(path, number, steps, min, max);
            }
            (Shape::Text(TextKind::Span), _) => return stepped_span(value, steps),
            _ => {}
        }
    }
    None
}

fn stepped_number(path: &Path, number: f64, steps: i32, min: f64, max: f64) -> Option<Value> {
    let is_turn = matches!(path.last(), "turn" | "turns" | "from_turn");
    let step = if is_turn {
        1.0
    } else {
        (number.abs() / 5.0).round().max(1.0)
    };
    // Turn 0 is the free set-up, which is another thing altogether.
    let least = if is_turn { min.max(1.0) } else { min };
    let other = number + step * f64::from(steps);
    if !(least..=max).contains(&other) {
        return None;
    }
    Some(Value::number(other))
}

/// A span is stepped at its upper end.
fn stepped_span(value: &Value, steps: i32) -> Option<Value> {
    let text = value.as_text().map_or(value.to_string(), String::from);
    let Span { low, high } = text.parse().ok()?;
    let high = high.checked_add(steps)?;
    if high < low {
        return None;
    }
    if steps == 0 {
        return Some(value.clone());
    }
    Some(format!("{low}-{high}").into())
}

/// A value with a few on each side of it, in order.
pub fn values_around(path: &Path, value: &Value) -> Vec<Value> {
    let mut values =
        Vec::from_iter((-4..=4).filter_map(|steps| Some((steps, stepped(path, value, steps)?))));
    values.sort_by_key(|(steps, _)| i32::abs(*steps));
    values.truncate(7);
    values.sort_by_key(|(steps, _)| *steps);
    values.into_iter().map(|(_, value)| value).collect()
}

/// The numbers that a developer would reach for first: length, arrivals, points, delays and the strongest units.
pub fn main_numbers(in_force: &InForce) -> Vec<(Path, Value)> {
    let paths = paths_of_main_numbers(in_force);
    let mut numbers = Vec::from_iter(paths.iter().filter_map(|path| number_at(in_force, path)));
    numbers.extend(strengths(in_force).into_iter().take(MOST_UNITS));
    numbers
}

/// Where the main numbers other than strengths would be, whether or not the game has them.
fn paths_of_main_numbers(in_force: &InForce) -> Vec<Path> {
    let Some((id, scenario)) = in_force.scenario() else {
        return Vec::new();
    };
    let mut all = vec![paths::scenario(id).key("turns")];
    for (arrival, entry) in scenario.reinforcements.iter() {
        let path = paths::reinforcement(id, arrival);
        if entry.turn != Some(0) {
            all.extend([
                path.key("turn"),
                path.key("draw"),
                path.key("chance").key("on"),
            ]);
        }
    }
    for victory in scenario.victory.keys() {
        all.extend(["points", "wins_at"].map(|key| paths::victory(id, victory).key(key)));
    }
    for side in scenario.command_points.keys() {
        all.extend(["start", "per_turn"].map(|key| paths::command_points(id, side).key(key)));
    }
    for side in scenario.replacements.keys() {
        let replacements = paths::scenario(id).key("replacements").key(side);
        all.push(replacements.key("per_turn"));
    }
    for (track_id, track) in in_force.game().tracks.iter() {
        for box_id in track.boxes.keys() {
            all.push(paths::track_box(track_id, box_id).key("delay"));
        }
    }
    all
}

/// The strength of each unit in the scenario, the strongest first.
fn strengths(in_force: &InForce) -> Vec<(Path, Value)> {
    let Some((_, scenario)) = in_force.scenario() else {
        return Vec::new();
    };
    let game = in_force.game();
    let arriving = scenario
        .reinforcements
        .values()
        .flat_map(|entry| game.units_in(entry));
    let units = scenario.setup.keys().chain(arriving);
    let mut strengths = Vec::from_iter(
        units.filter_map(|unit| number_at(in_force, &paths::unit(unit).key("combat"))),
    );
    let strength = |(_, value): &(Path, Value)| value.as_number().unwrap_or(0.0);
    strengths.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    strengths
}

/// Every number in the special rules.
pub fn numbers_of_special_rules(in_force: &InForce) -> Vec<Path> {
    let mut numbers = Vec::new();
    for table in ["modifiers", "bans", "events"] {
        gather_numbers(in_force, Path::of(["rules", table]), &mut numbers);
    }
    numbers
}

fn gather_numbers(in_force: &InForce, path: Path, numbers: &mut Vec<Path>) {
    match in_force.reading.document.get(&path) {
        Some(Value::Table(entries)) => {
            for key in entries.keys() {
                gather_numbers(in_force, path.key(key), numbers);
            }
        }
        Some(Value::List(members)) => {
            for place in 0..members.len() {
                gather_numbers(in_force, path.member(place), numbers);
            }
        }
        Some(value) if value.as_number().is_some() => {
            numbers.extend(number_at(in_force, &path).map(|(path, _)| path));
        }
        _ => {}
    }
}

/// How much larger a share of the games the side that wins most wins than the next, with its interval.
pub fn lean(totals: &Totals, sides: impl Iterator<Item = SideIx>) -> Estimate {
    let mut sides = Vec::from_iter(sides);
    sides.sort_by_key(|&side| std::cmp::Reverse(totals.wins(side)));
    let [first, second, ..] = sides[..] else {
        return Estimate::default();
    };
    totals.margin(first, second)
}

/// The place of the batch that leans least, and whether it is even: within noise, and by little.
pub fn most_even(leans: &[Estimate]) -> Option<(usize, bool)> {
    let (place, lean) = leans
        .iter()
        .enumerate()
        .min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    Some((place, !lean.is_more_than_noise() && lean.value <= MOST_LEAN))
}
