//! Gaps in the terrain effects chart.

use super::spelling::{Guess, nearest};
use super::{Chapter, Check, Code, Fix, Report, Run, Severity};
use indexmap::IndexMap;
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::InForce;
use sandtable_format::model::{Cost, Kind, MoveClass, MoveCost, paths};

pub(super) const CHECK: Check =
    Check::new(Run::Game(run), &[&MISSING_MOVE_COST]).also_under_conditions();

pub(super) const MISSING_MOVE_COST: Code = Code {
    name: "missing-move-cost",
    chapter: Chapter::Map,
    severities: &[Severity::Error, Severity::Warning],
    means: "The terrain chart lacks a cost, or a unit type does not say how it moves. It is a warning while no \
        unit is affected.",
    matters: "A move into that terrain cannot be paid for.",
    cure: "Give the cost, or “no” where units may not pass.",
    rests_on: &[],
};

/// A row of the chart whose costs depend on the way of moving.
struct Row<'a> {
    name: String,
    path: Path,
    costs: &'a IndexMap<MoveClass, Cost>,
}

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let terrain = game
        .terrain
        .iter()
        .map(|(id, kind)| (Kind::Terrain, paths::terrain(id), kind.cost.as_ref()));
    let roads = game
        .roads
        .iter()
        .map(|(id, kind)| (Kind::Road, paths::road_kind(id), kind.cost.as_ref()));
    // A hexside with no cost at all is free to cross.
    let hexsides = game
        .hexsides
        .iter()
        .filter(|(_, kind)| kind.cost.is_some())
        .map(|(id, kind)| (Kind::Hexside, paths::hexside_kind(id), kind.cost.as_ref()));
    let mut rows = Vec::new();
    for (kind, path, cost) in terrain.chain(hexsides).chain(roads) {
        let name = game.name_of(kind, path.last());
        let path = path.key("move");
        match cost {
            None => {
                report.error(
                    &MISSING_MOVE_COST,
                    path,
                    format!("{name} has no movement cost."),
                    "Give it a cost, or “no” if nothing may pass.",
                );
            }
            Some(MoveCost::ByClass(costs)) => rows.push(Row { name, path, costs }),
            Some(MoveCost::Same(_)) => {}
        }
    }
    for class in game.move_classes() {
        gaps(in_force, class, &rows, report);
    }
    for (id, _) in game
        .unit_types
        .iter()
        .filter(|(_, spec)| !rows.is_empty() && spec.moves_as.is_none())
    {
        let severity = if game
            .units
            .values()
            .any(|unit| unit.unit_type.as_ref() == Some(id))
        {
            Severity::Error
        } else {
            Severity::Warning
        };
        let headline = format!(
            "{} does not say how it moves, and some terrain costs depend on that.",
            game.name_of(Kind::UnitType, id)
        );
        report
            .add(
                severity,
                &MISSING_MOVE_COST,
                paths::unit_type(id).key("moves_as"),
                headline,
                "Choose a way of moving for it.",
            )
            .fix(game.move_classes().into_iter().take(4).map(|class| {
                Fix::set(
                    format!("Make it move as “{class}”"),
                    paths::unit_type(id).key("moves_as"),
                    class,
                )
            }));
    }
}

fn gaps(in_force: &InForce, class: &MoveClass, rows: &[Row], report: &mut Report) {
    let game = in_force.game();
    let document = &in_force.reading.document;
    let lacking: Vec<_> = rows
        .iter()
        .filter(|row| !row.costs.contains_key(class))
        .collect();
    let types: Vec<_> = game
        .unit_types
        .iter()
        .filter(|(_, spec)| spec.moves_as.as_ref() == Some(class))
        .map(|(id, _)| id)
        .collect();
    let is_used = game.units.values().any(|unit| {
        unit.unit_type
            .as_ref()
            .is_some_and(|id| types.contains(&id))
    });
    let severity = if is_used {
        Severity::Error
    } else {
        Severity::Warning
    };
    if let ([first, ..], [_, _, ..]) = (&types[..], &lacking[..])
        && lacking.len() == rows.len()
    {
        let guess = nearest(
            class.as_str(),
            rows.iter()
                .flat_map(|row| row.costs.keys())
                .map(MoveClass::as_str),
        );
        let name = game.name_of(Kind::UnitType, first);
        let path = paths::unit_type(first).key("moves_as");
        let headline =
            format!("{name} moves as “{class}”, for which the terrain chart has no costs.");
        let advice = guess.map_or("Fill in that column of the chart.".into(), Guess::question);
        let respell = |it: Guess| {
            Fix::set(
                format!("Change “{class}” to “{}”", it.word),
                path.clone(),
                it.word,
            )
            .plain_if(it.is_sure)
        };
        report
            .add(severity, &MISSING_MOVE_COST, path.clone(), headline, advice)
            .fix(guess.map(respell));
        return;
    }
    for Row { name, path, costs } in lacking {
        let strangers = costs
            .keys()
            .filter(|key| !game.move_classes().contains(key));
        let slip = nearest(class.as_str(), strangers.map(MoveClass::as_str));
        let headline = format!("{name} has no movement cost for units that move as “{class}”.");
        let advice = slip.map_or(
            "Give it a cost, or “no” if they may not pass.".into(),
            |it| format!("Is “{}” meant to be that?", it.word),
        );
        let copy = |other: &MoveClass| {
            let cost = document.get(&path.key(other))?;
            Some(Fix::set(
                format!("Make it {cost}, as for “{other}”"),
                path.key(class),
                cost.clone(),
            ))
        };
        let is_closed = costs
            .values()
            .any(|cost| matches!(cost, Cost::Forbidden(_)));
        report
            .add(
                severity,
                &MISSING_MOVE_COST,
                path.key(class),
                headline,
                advice,
            )
            .fix(slip.and_then(|it| {
                Some(Fix::rekey(document, &path.key(it.word), class.as_str())?.plain_if(it.is_sure))
            }))
            .fix(costs.keys().take(3).filter_map(copy))
            .fix(
                (!is_closed)
                    .then(|| Fix::set("Close it to them", path.key(class), Value::from("no"))),
            );
    }
}
