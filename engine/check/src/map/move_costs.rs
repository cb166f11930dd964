//! Gaps in the terrain effects chart.

use crate::machinery::spelling::{Guess, nearest};
use crate::machinery::{Chapter, Check, Code, Fix, Report, Run, Severity};
use indexmap::IndexMap;
use sandtable_format::document::Path;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Cost, Game, Kind, MoveClass, MoveCost, UnitTypeId, paths};
use sandtable_format::wording::agreeing;

pub(crate) const CHECK: Check =
    Check::new(Run::Game(run), &[&MISSING_MOVE_COST]).also_under_conditions();

pub(crate) const MISSING_MOVE_COST: Code = Code {
    name: "missing-move-cost",
    chapter: Chapter::Map,
    severities: &[Severity::Error, Severity::Warning],
    means: "The terrain chart lacks a cost, or a unit type does not say how it moves. It is a \
        warning while no unit is affected.",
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
    let mut rows = Vec::new();
    for (kind, path, cost) in chart_entries(game) {
        let name = game.name_of(kind, path.last());
        let path = path.key("move");
        match cost {
            // A hexside with no cost at all is free to cross.
            None if kind == Kind::Hexside => {}
            None => {
                let headline = agreeing(&name, "has no movement cost.");
                let advice = "Give it a cost, or “no” if nothing may pass.";
                report.error(&MISSING_MOVE_COST, path, headline, advice);
            }
            Some(MoveCost::ByClass(costs)) => rows.push(Row { name, path, costs }),
            Some(MoveCost::Same(_)) => {}
        }
    }
    for class in game.move_classes() {
        check_column(in_force, class, &rows, report);
    }
    if !rows.is_empty() {
        check_types_without_class(game, report);
    }
}

/// Each terrain, hexside and road, with its path and its cost.
pub(crate) fn chart_entries(game: &Game) -> Vec<(Kind, Path, Option<&MoveCost>)> {
    let mut entries = Vec::new();
    for (id, terrain) in game.terrain.iter() {
        entries.push((Kind::Terrain, paths::terrain(id), terrain.cost.as_ref()));
    }
    for (id, hexside) in game.hexsides.iter() {
        entries.push((
            Kind::Hexside,
            paths::hexside_kind(id),
            hexside.cost.as_ref(),
        ));
    }
    for (id, road) in game.roads.iter() {
        entries.push((Kind::Road, paths::road_kind(id), road.cost.as_ref()));
    }
    entries
}

/// A gap bars play only if some unit is of a type that it affects.
fn severity_for(game: &Game, types: &[&UnitTypeId]) -> Severity {
    let mut types_in_use = game
        .units
        .values()
        .filter_map(|unit| unit.unit_type.as_ref());
    if types_in_use.any(|id| types.contains(&id)) {
        Severity::Error
    } else {
        Severity::Warning
    }
}

fn check_types_without_class(game: &Game, report: &mut Report) {
    for (id, unit_type) in game.unit_types.iter() {
        if unit_type.moves_as.is_some() {
            continue;
        }
        let severity = severity_for(game, &[id]);
        let name = game.name_of(Kind::UnitType, id);
        let path = paths::unit_type(id).key("moves_as");
        let headline = agreeing(
            &name,
            "does not say how it moves, and some terrain costs depend on that.",
        );
        let advice = "Choose a way of moving for it.";
        let finding = report.add(severity, &MISSING_MOVE_COST, path.clone(), headline, advice);
        for class in game.move_classes().into_iter().take(4) {
            let title = format!("Make it move as “{class}”");
            finding.propose(Fix::set(title, path.clone(), class));
        }
    }
}

/// Looks for rows that have no cost for one way of moving.
fn check_column(in_force: &InForce, class: &MoveClass, rows: &[Row], report: &mut Report) {
    let game = in_force.game();
    let lacking: Vec<_> = rows
        .iter()
        .filter(|row| !row.costs.contains_key(class))
        .collect();
    let types: Vec<_> = game
        .unit_types
        .iter()
        .filter(|(_, unit_type)| unit_type.moves_as.as_ref() == Some(class))
        .map(|(id, _)| id)
        .collect();
    let severity = severity_for(game, &types);
    let is_column_empty = rows.len() > 1 && lacking.len() == rows.len();
    if is_column_empty && let Some(unit_type) = types.first() {
        report_empty_column(game, class, unit_type, rows, severity, report);
        return;
    }
    for row in lacking {
        report_empty_cell(in_force, class, row, severity, report);
    }
}

/// A whole column is one mistake, which is likely to be in the type that names it.
fn report_empty_column(
    game: &Game,
    class: &MoveClass,
    unit_type: &UnitTypeId,
    rows: &[Row],
    severity: Severity,
    report: &mut Report,
) {
    let columns = rows.iter().flat_map(|row| row.costs.keys());
    let guess = nearest(class.as_str(), columns.map(MoveClass::as_str));
    let name = game.name_of(Kind::UnitType, unit_type);
    let path = paths::unit_type(unit_type).key("moves_as");
    let headline = agreeing(
        &name,
        &format!("moves as “{class}”, for which the terrain chart has no costs."),
    );
    let advice = guess.map_or("Fill in that column of the chart.".into(), Guess::question);
    let finding = report.add(severity, &MISSING_MOVE_COST, path.clone(), headline, advice);
    if let Some(guess) = guess {
        let title = format!("Change “{class}” to “{}”", guess.word);
        finding.propose(Fix::set(title, path, guess.word).plain_if(guess.is_sure));
    }
}

fn report_empty_cell(
    in_force: &InForce,
    class: &MoveClass,
    row: &Row,
    severity: Severity,
    report: &mut Report,
) {
    let Row { name, path, costs } = row;
    let document = &in_force.reading.document;
    let classes = in_force.game().move_classes();
    let unknown_classes = costs.keys().filter(|key| !classes.contains(key));
    let misspelling = nearest(class.as_str(), unknown_classes.map(MoveClass::as_str));
    let cell = path.key(class);
    let headline = agreeing(
        name,
        &format!("has no movement cost for units that move as “{class}”."),
    );
    let advice = match misspelling {
        Some(guess) => format!("Is “{}” meant to be that?", guess.word),
        None => "Give it a cost, or “no” if they may not pass.".into(),
    };
    let finding = report.add(severity, &MISSING_MOVE_COST, cell.clone(), headline, advice);

    if let Some(guess) = misspelling
        && let Some(fix) = Fix::rekey(document, &path.key(guess.word), class.as_str())
    {
        finding.propose(fix.plain_if(guess.is_sure));
    }
    for other in costs.keys().take(3) {
        if let Some(cost) = document.get(&path.key(other)) {
            let title = format!("Make it {cost}, as for “{other}”");
            finding.propose(Fix::set(title, cell.clone(), cost.clone()));
        }
    }
    let is_forbidden = |cost: &Cost| matches!(cost, Cost::Forbidden(_));
    if !costs.values().any(is_forbidden) {
        finding.propose(Fix::set("Close it to them", cell, "no"));
    }
}
