//! Counters that are left out, or look like slips.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::document::{Value, Verb};
use sandtable_format::layers::InForce;
use sandtable_format::model::{Kind, paths};

pub(super) const CHECK: Check = Check::new(
    Run::Game(run),
    &[&DUPLICATE_NAME, &STRONGER_WHEN_REDUCED, &NEVER_PLACED],
);

pub(super) const DUPLICATE_NAME: Code = Code {
    name: "duplicate-name",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning, Severity::Hint],
    means: "Two units have the same name. It is a warning within one formation.",
    matters: "Players and the log cannot tell them apart.",
    cure: "Rename one.",
    rests_on: &[Part::Forces],
};

pub(super) const STRONGER_WHEN_REDUCED: Code = Code {
    name: "stronger-when-reduced",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning],
    means: "A unit's strength rises as it loses a step.",
    matters: "Losses would reward it. Usually the steps are written backward.",
    cure: "Put the full strength first.",
    rests_on: &[],
};

pub(super) const NEVER_PLACED: Code = Code {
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
    let mut placed = FxHashSet::default();
    for scenario in game.scenarios.values() {
        placed.extend(scenario.setup.keys());
        placed.extend(scenario.out_of_play.keys());
        placed.extend(
            scenario
                .reinforcements
                .values()
                .flat_map(|reinforcement| game.units_in(reinforcement)),
        );
    }
    // A set-up or reinforcement with a mistake in it, in whichever scenario, may be just the one that places a unit.
    let faults = || {
        report
            .lost()
            .chain(report.findings.iter().flat_map(|finding| &finding.places))
    };
    let is_sure = !game.scenarios.is_empty()
        && !faults().any(|path| {
            matches!(
                path.words()[..],
                ["scenarios", _] | ["scenarios", _, "setup" | "reinforcements", ..]
            )
        });
    let mut names = FxHashMap::default();
    for (id, unit) in game.units.iter() {
        let name = game.name_of(Kind::Unit, id);
        let path = || paths::unit(id);
        if is_sure && !placed.contains(id) {
            report.warning(
                &NEVER_PLACED,
                path(),
                format!("{name} is in no scenario."),
                "Set it up on the map, or schedule it as a reinforcement.",
            );
        }
        if let Some(other) = names.insert(name.clone(), unit) {
            let severity = if other.formation == unit.formation {
                Severity::Warning
            } else {
                Severity::Hint
            };
            report.add(
                severity,
                &DUPLICATE_NAME,
                path().key("name"),
                format!("Two units are called {name}."),
                "Rename one, so that players can tell them apart.",
            );
        }
        for (key, factor) in unit
            .factors()
            .into_iter()
            .filter(|(key, _)| matches!(*key, "combat" | "attack" | "defense" | "fire"))
        {
            if let Some(step) = factor.windows(2).position(|pair| pair[1].0 > pair[0].0) {
                let headline = format!(
                    "{name} gets stronger when reduced: its {key} goes from {} to {}.",
                    factor[step].0,
                    factor[step + 1].0
                );
                let reversed =
                    Value::list(factor.iter().rev().map(|rating| Value::number(rating.0)));
                let steps = reversed.members().iter().enumerate();
                let changes = steps.map(|(index, rating)| {
                    (path().key(key).member(index), Verb::To(rating.clone()))
                });
                let fix = Fix::new(format!("Reverse its steps to {reversed}"), changes);
                report
                    .warning(
                        &STRONGER_WHEN_REDUCED,
                        path().key(key).member(step + 1),
                        headline,
                        "Put the full strength first.",
                    )
                    .fix([fix.plain_if(true)]);
            }
        }
    }
}
