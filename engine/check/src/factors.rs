//! Numbers that are missing from a counter, or are zero where that is seldom meant.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use sandtable_format::layers::InForce;
use sandtable_format::model::{Cost, Game, Kind, MoveCost, Role, Unit, UnitId, paths};

pub(super) const CHECK: Check =
    Check::new(Run::Game(run), &[&ZERO_COST, &MISSING_FACTOR, &ZERO_FACTOR]);

pub(super) const ZERO_COST: Code = Code {
    name: "zero-cost",
    chapter: Chapter::Map,
    severities: &[Severity::Hint],
    means: "A terrain or a road costs no movement points.",
    matters: "Units cross any distance of it in one move.",
    cure: "Give it a cost. For ground that cannot be entered, write “no”.",
    rests_on: &[],
};

pub(super) const MISSING_FACTOR: Code = Code {
    name: "missing-factor",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning, Severity::Hint],
    means: "A counter lacks its strength, its movement, the fire that goes with its range, or a factor's later \
        steps. It is a warning for a combat unit with neither strength nor fire.",
    matters: "A missing factor counts as 0, and a short list repeats its last number.",
    cure: "Write the factor.",
    rests_on: &[Part::Forces],
};

pub(super) const ZERO_FACTOR: Code = Code {
    name: "zero-factor",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning, Severity::Hint],
    means: "A unit's defence, movement or range, or a terrain's multiplier, is 0. It is a warning for the range \
        of a unit that can fire.",
    matters: "The unit is helpless, rooted to its hex, or can never shoot.",
    cure: "Raise it. Dismiss it for a fort or a baggage train.",
    rests_on: &[Part::Forces],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for (id, unit) in game.units.iter() {
        counter(game, id, unit, report);
    }
    let terrain = game
        .terrain
        .iter()
        .map(|(id, kind)| (Kind::Terrain, paths::terrain(id), &kind.cost));
    let roads = game
        .roads
        .iter()
        .map(|(id, kind)| (Kind::Road, paths::road_kind(id), &kind.cost));
    for (kind, path, cost) in terrain.chain(roads) {
        let is_free = match cost {
            Some(MoveCost::Same(cost)) => *cost == Cost::Points(0.0),
            Some(MoveCost::ByClass(costs)) => costs.values().any(|cost| *cost == Cost::Points(0.0)),
            None => false,
        };
        if is_free {
            let headline = format!(
                "{} costs nothing, so a move over it has no end.",
                game.name_of(kind, path.last())
            );
            report.hint(
                &ZERO_COST,
                path.key("move"),
                headline,
                "Give it a cost, or “no” if nothing may pass.",
            );
        }
    }
    for (id, _) in game
        .terrain
        .iter()
        .filter(|(_, terrain)| terrain.defense_times == Some(0.0))
    {
        let name = game.name_of(Kind::Terrain, id);
        let path = paths::terrain(id).key("defense_times");
        let headline = format!("{name} multiplies a defender's strength by 0.");
        report
            .hint(
                &ZERO_FACTOR,
                path.clone(),
                headline,
                "For no effect it is 1.",
            )
            .fix([Fix::set("Make it 1", path, 1)]);
    }
}

fn counter(game: &Game, id: &UnitId, unit: &Unit, report: &mut Report) {
    let name = game.name_of(Kind::Unit, id);
    let path = paths::unit(id);
    let [attack, defense] =
        [&unit.attack, &unit.defense].map(|own| own.at(1).or(unit.combat.at(1)));
    let shoots = unit.fire.at(1).is_some_and(|fire| fire > 0.0);
    if game.role_of(unit) == Role::Combat && game.rules.combat.is_some() {
        match (attack, defense) {
            (None, None) if !shoots => {
                let headline = format!("{name} is a combat unit with no strength.");
                report.warning(
                    &MISSING_FACTOR,
                    path.key("combat"),
                    headline,
                    "Give it one, be it only 0.",
                );
            }
            (_, None) => {
                let headline = format!(
                    "{name} has no strength in defence, so any attack on it has the best odds."
                );
                report.hint(
                    &MISSING_FACTOR,
                    path.key("defense"),
                    headline,
                    "Give it one.",
                );
            }
            (_, Some(0.0)) => {
                let headline = format!(
                    "{name} defends with a strength of 0, so any attack on it has the best odds."
                );
                let key = if unit.defense.is_empty() {
                    "combat"
                } else {
                    "defense"
                };
                report.hint(
                    &ZERO_FACTOR,
                    path.key(key),
                    headline,
                    "Raise it, unless it is meant to be helpless.",
                );
            }
            _ => {}
        }
    }
    match unit.movement.at(1) {
        None => {
            let headline = format!("{name} has no movement points, so it cannot move on the map.");
            report.hint(
                &MISSING_FACTOR,
                path.key("move"),
                headline,
                "Give it some, unless it is meant to stand.",
            );
        }
        Some(0.0) => {
            let headline = format!("{name} has 0 movement points, so it cannot move on the map.");
            report.hint(
                &ZERO_FACTOR,
                path.key("move"),
                headline,
                "Give it some, unless it is meant to stand.",
            );
        }
        Some(_) => {}
    }
    if shoots && unit.range.at(1).is_some_and(|range| range < 1.0) {
        let headline =
            format!("{name} has a fire factor, but its range does not reach the next hex.");
        let finding = report.warning(
            &ZERO_FACTOR,
            path.key("range"),
            headline,
            "Give it a range of 1 or more.",
        );
        finding.fix([Fix::set("Give it a range of 1", path.key("range"), 1)]);
    } else if unit.fire.is_empty() && unit.range.at(1).is_some_and(|range| range > 0.0) {
        let headline = format!("{name} has a range, but no fire factor.");
        let finding = report.hint(
            &MISSING_FACTOR,
            path.key("fire"),
            headline,
            "Give it one, or take the range away.",
        );
        finding.fix([Fix::remove("Take the range away", path.key("range"))]);
    }
    let is_short = |length: usize| length > 1 && length < unit.steps() as usize;
    if let Some((key, factor)) = unit
        .factors()
        .into_iter()
        .find(|(_, factor)| is_short(factor.len()))
    {
        let headline = format!(
            "{name} has {} steps, but its {key} is given for {}.",
            unit.steps(),
            factor.len()
        );
        report.hint(
            &MISSING_FACTOR,
            path.key(key),
            headline,
            "The last holds for the rest; write them out to be sure.",
        );
    }
}
