//! Counters that are left out, or look like slips.

use crate::machinery::{Aspect, Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::document::{Value, Verb};
use sandtable_format::layers::InForce;
use sandtable_format::model::{Game, Kind, Unit, UnitId, paths};
use sandtable_format::wording::agreeing;

pub(crate) const CHECK: Check = Check::new(
    Run::Game(run),
    &[&DUPLICATE_NAME, &STRONGER_WHEN_REDUCED, &NEVER_PLACED],
)
.blind_to(&[
    Aspect::Terrain,
    Aspect::WetHexes,
    Aspect::TerrainsInUse,
    Aspect::Lines,
    Aspect::PlaceNames,
    Aspect::StartHexes,
]);

pub(crate) const DUPLICATE_NAME: Code = Code {
    name: "duplicate-name",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning, Severity::Hint],
    means: "Two units have the same name. It is a warning within one formation.",
    matters: "Players and the log cannot tell them apart.",
    cure: "Rename one.",
    rests_on: &[Part::Forces],
};

pub(crate) const STRONGER_WHEN_REDUCED: Code = Code {
    name: "stronger-when-reduced",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning],
    means: "A unit's strength rises as it loses a step.",
    matters: "Losses would reward it. Usually the steps are written backward.",
    cure: "Put the full strength first.",
    rests_on: &[],
};

pub(crate) const NEVER_PLACED: Code = Code {
    name: "never-placed",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning],
    means: "A unit is neither set up nor scheduled in any scenario.",
    matters: "Its counter is printed and never played.",
    cure: "Set it up, schedule it, or delete it.",
    rests_on: &[Part::Forces, Part::Placing],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let placed = placed_units(game);
    let is_placing_known = !game.scenarios.is_empty() && !has_faulty_placing(report);
    let mut units_by_name = FxHashMap::default();
    for (id, unit) in game.units.iter() {
        let name = game.name_of(Kind::Unit, id);
        if is_placing_known && !placed.contains(id) {
            let headline = agreeing(&name, "is in no scenario.");
            let advice = "Set the unit up on the map, or schedule it as a reinforcement.";
            report.warning(&NEVER_PLACED, paths::unit(id), headline, advice);
        }
        if let Some(namesake) = units_by_name.insert(name.clone(), unit) {
            let severity = if namesake.formation == unit.formation {
                Severity::Warning
            } else {
                Severity::Hint
            };
            let path = paths::unit(id).key("name");
            let headline = format!("Two units are called {name}.");
            let advice = "Rename one, so that players can tell them apart.";
            report.add(severity, &DUPLICATE_NAME, path, headline, advice);
        }
        check_order_of_steps(id, unit, &name, report);
    }
}

/// The units that any scenario sets up, schedules or has out of play.
fn placed_units(game: &Game) -> FxHashSet<&UnitId> {
    let mut placed = FxHashSet::default();
    for scenario in game.scenarios.values() {
        placed.extend(scenario.setup.keys());
        placed.extend(scenario.out_of_play.keys());
        for reinforcement in scenario.reinforcements.values() {
            placed.extend(game.units_in(reinforcement));
        }
    }
    placed
}

/// A set-up or reinforcement with a mistake in it, in whichever scenario, may be just the one that
/// places a unit.
fn has_faulty_placing(report: &Report) -> bool {
    let mentions = report.findings.iter().flat_map(|finding| &finding.places);
    report.lost().chain(mentions).any(|path| {
        matches!(
            path.words()[..],
            ["scenarios", _] | ["scenarios", _, "setup" | "reinforcements", ..]
        )
    })
}

fn check_order_of_steps(id: &UnitId, unit: &Unit, name: &str, report: &mut Report) {
    for (key, factor) in unit.factors() {
        if !matches!(key, "combat" | "attack" | "defense" | "fire") {
            continue;
        }
        let Some(step) = factor.windows(2).position(|pair| pair[1].0 > pair[0].0) else {
            continue;
        };
        let path = paths::unit(id).key(key);
        let reversed = Value::list(factor.iter().rev().map(|rating| Value::number(rating.0)));
        let changes = reversed
            .members()
            .iter()
            .enumerate()
            .map(|(index, rating)| (path.member(index), Verb::To(rating.clone())));
        let fix = Fix::new(format!("Reverse its steps to {reversed}"), changes);
        let headline = format!(
            "{name} gets stronger when reduced: its {key} goes from {} to {}.",
            factor[step].0,
            factor[step + 1].0
        );
        let advice = "Put the full strength first.";
        report
            .warning(
                &STRONGER_WHEN_REDUCED,
                path.member(step + 1),
                headline,
                advice,
            )
            .propose(fix.plain());
    }
}
