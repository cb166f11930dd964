//! How to read the counters and the map, shown on the game's own.

use super::counter_at;
use super::scenario::has_objectives;
use crate::print::flow::{Align, Flow, HAIRLINE, PLAIN, SMALL, write_at};
use crate::print::pieces::steps;
use crate::print::subject::Subject;
use indexmap::IndexMap;
use kurbo::Point;
use sandtable_format::hex::{Hex, Layout};
use sandtable_format::model::{CounterFact, Game, Kind, Role, Unit};
use sandtable_scene::{Drawing, ink, name_of_fact};
use std::collections::BTreeSet;

/// That of a counter that is explained, in points.
const SIDE: f64 = 36.0;
/// Places among the faces of a unit.
const FULL: usize = 0;
const REDUCED: usize = 1;

/// What a fact is called on this unit's counter, if it has it.
fn name_on(game: &Game, unit: &Unit, fact: CounterFact) -> Option<String> {
    let name = match fact {
        CounterFact::Nothing => return None,
        CounterFact::Strength if game.role_of(unit) != Role::Combat => {
            unit.command.map(|_| "command rating")?
        }
        CounterFact::Strength if !unit.attack.is_empty() || !unit.defense.is_empty() => {
            "attack/defence"
        }
        CounterFact::Morale if unit.morale.is_empty() => return None,
        CounterFact::Movement if unit.movement.is_empty() => return None,
        CounterFact::Factors => return at_the_foot(game, unit, &[]),
        other => name_of_fact(other),
    };
    Some(name.to_lowercase())
}

/// The factors that have no corner, from the left.
fn at_the_foot(game: &Game, unit: &Unit, in_corners: &[CounterFact]) -> Option<String> {
    if in_corners.contains(&CounterFact::Factors) {
        return None;
    }
    let factors = [
        CounterFact::Strength,
        CounterFact::Morale,
        CounterFact::Movement,
    ];
    let at_foot = factors
        .into_iter()
        .filter(|fact| !in_corners.contains(fact));
    let names = Vec::from_iter(at_foot.filter_map(|fact| name_on(game, unit, fact)));
    if names.is_empty() {
        return None;
    }
    Some(names.join(" - "))
}

/// What the numbers on a unit's front are.
fn numbers_of(game: &Game, unit: &Unit) -> String {
    let corners = game.counters.corners();
    let mut sentences = Vec::new();
    sentences
        .extend(at_the_foot(game, unit, &corners).map(|names| format!("At the foot: {names}.")));
    for (place, fact) in ["Top left", "Top right", "Bottom left", "Bottom right"]
        .into_iter()
        .zip(corners)
    {
        sentences.extend(name_on(game, unit, fact).map(|name| format!("{place}: {name}.")));
    }
    sentences.join(" ")
}

/// What the numbers at its right are.
fn fire_of(game: &Game, unit: &Unit) -> Option<&'static str> {
    let corners = game.counters.corners();
    let shoots = unit.fire.at(1).is_some_and(|fire| fire > 0.0);
    let supports = !unit.range.is_empty() && game.rules.is_support(unit.unit_type.as_ref());
    let shows_fire = shoots && !corners.contains(&CounterFact::Fire);
    let shows_range = (shoots || supports) && !corners.contains(&CounterFact::Range);
    match (shows_fire, shows_range) {
        (true, true) => Some("At the right: the strength of its fire, over its range."),
        (true, false) => Some("At the right: the strength of its fire."),
        (false, true) if shoots => Some("At the right: the range of its fire."),
        (false, true) => Some("At the right: the range of its support."),
        (false, false) => None,
    }
}

/// Explains each kind of counter once, on the first unit that has it.
pub(crate) fn card(flow: &mut Flow, subject: &Subject) {
    let game = &subject.standard.game;
    let mut numbers = IndexMap::new();
    let mut others = IndexMap::new();
    for (id, unit) in game.units.iter() {
        if let Some(remark) = fire_of(game, unit) {
            others.entry(remark.to_owned()).or_insert((id, FULL));
        } else {
            numbers.entry(numbers_of(game, unit)).or_insert((id, FULL));
        }
        if unit.steps() > 1 {
            let remark = "A pale band marks a reduced unit. The solid dots are its steps.";
            others.entry(remark.to_owned()).or_insert((id, REDUCED));
        }
    }
    if let Some((id, unit)) = game.units.first()
        && numbers.is_empty()
    {
        numbers.insert(numbers_of(game, unit), (id, FULL));
    }
    numbers.shift_remove("");
    if numbers.is_empty() && others.is_empty() {
        return;
    }
    flow.together(|flow| {
        flow.heading("", "Reading the counters");
        for (remark, (id, step)) in numbers.into_iter().chain(others) {
            let middle = Point::new(SIDE / 2.0, SIDE / 2.0);
            let face = steps(game, id)
                .get(step)
                .map(|face| counter_at(face, middle, SIDE, 0.0));
            flow.beside(face, SIDE, &remark, PLAIN);
        }
        flow.text(&whose_hexes(game).unwrap_or_default(), SMALL);
    });
}

/// Among several scenarios, which one the counters tell of.
fn whose_hexes(game: &Game) -> Option<String> {
    use CounterFact::{HexOrTurn, SetUpHex, TurnOfArrival};
    let mut facts = game
        .counters
        .corners()
        .into_iter()
        .chain([game.counters.back]);
    if game.scenarios.len() < 2
        || !facts.any(|it| matches!(it, SetUpHex | TurnOfArrival | HexOrTurn))
    {
        return None;
    }
    let name = game.name_of(Kind::Scenario, game.scenario_on_counters()?.0);
    Some(format!(
        "The hexes and turns on the counters are those of “{name}”. For any other scenario, follow its card."
    ))
}

/// The heights that the map has.
pub(super) fn levels(subject: &Subject) -> BTreeSet<i32> {
    let ground = subject.ground();
    ground.hexes().map(|hex| ground.level(hex)).collect()
}

/// The tint of each level, and the sign of an objective.
pub(crate) fn map_key(flow: &mut Flow, subject: &Subject) {
    const MOST_LEVELS: usize = 18;
    let layout = Layout::default();
    let levels = levels(subject);
    let mut shown = Vec::new();
    if levels.len() > 1 {
        shown.extend(levels.iter().step_by(levels.len().div_ceil(MOST_LEVELS)));
    }
    flow.gallery(shown, (62.0, 21.0), |&level, place| {
        let mut drawing = Drawing::default();
        let centre = Point::new(place.x0 + 11.0, 9.0);
        drawing.plate(
            layout
                .outline(Hex::new(0, 0))
                .map(|corner| centre + corner.to_vec2() * 10.0),
            ink::level(level),
            HAIRLINE,
        );
        write_at(
            &mut drawing,
            &format!("Level {level}"),
            PLAIN,
            centre + (14.0, 0.0),
            Align::Left,
        );
        vec![drawing.into()]
    });
    let mut remarks = Vec::new();
    if levels.len() > 1 {
        remarks.push("Slope marks point downhill.");
    }
    if subject.scenario_on_map().is_some_and(has_objectives) {
        remarks.push("A number in a ring is the points for holding that hex.");
    }
    flow.text(&remarks.join(" "), SMALL);
}
