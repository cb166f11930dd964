//! Gaps in the terrain effects chart.

use super::{Report, Severity};
use crate::layers::InForce;
use crate::model::{Kind, MoveCost, paths};

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let terrain = game.terrain.iter().map(|(id, kind)| (Kind::Terrain, paths::terrain(id), kind.cost.as_ref()));
    let roads = game.roads.iter().map(|(id, kind)| (Kind::Road, paths::road_kind(id), kind.cost.as_ref()));
    // A hexside with no cost at all is free to cross.
    let hexsides = game
        .hexsides
        .iter()
        .filter(|(_, kind)| kind.cost.is_some())
        .map(|(id, kind)| (Kind::Hexside, paths::hexside_kind(id), kind.cost.as_ref()));
    let mut costs_differ_by_class = false;
    for (kind, path, cost) in terrain.chain(hexsides).chain(roads) {
        let (name, path) = (game.name_of(kind, path.last()), path.key("move"));
        match cost {
            None => {
                report.error(
                    "missing-move-cost",
                    path,
                    format!("{name} has no movement cost."),
                    "Give it a cost, or “no” if nothing may pass.",
                );
            }
            Some(MoveCost::ByClass(costs)) => {
                costs_differ_by_class = true;
                for class in game.move_classes().into_iter().filter(|&class| !costs.contains_key(class)) {
                    let is_used = game
                        .units
                        .values()
                        .any(|unit| game.type_of(unit).is_some_and(|spec| spec.moves_as.as_ref() == Some(class)));
                    let severity = if is_used { Severity::Error } else { Severity::Warning };
                    let headline = format!("{name} has no movement cost for units that move as “{class}”.");
                    report.add(
                        severity,
                        "missing-move-cost",
                        path.key(class),
                        headline,
                        "Give it a cost, or “no” if they may not pass.",
                    );
                }
            }
            Some(MoveCost::Same(_)) => {}
        }
    }
    for (id, _) in game.unit_types.iter().filter(|(_, spec)| costs_differ_by_class && spec.moves_as.is_none()) {
        let severity = if game.units.values().any(|unit| unit.unit_type.as_ref() == Some(id)) {
            Severity::Error
        } else {
            Severity::Warning
        };
        let headline = format!(
            "{} does not say how it moves, and some terrain costs depend on that.",
            game.name_of(Kind::UnitType, id)
        );
        report.add(
            severity,
            "missing-move-cost",
            paths::unit_type(id).key("moves_as"),
            headline,
            "Choose a way of moving for it.",
        );
    }
}
