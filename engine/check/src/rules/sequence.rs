//! What there must be for a game to be played at all: a scenario and a sequence of phases.

use crate::forces::formations;
use crate::machinery::{Chapter, Check, Code, Report, Run, Severity};
use sandtable_format::document::Path;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Game, Kind, Phase, PhaseId, PhaseKind, Step, paths};

pub(crate) const CHECK: Check = Check::new(
    Run::Game(run),
    &[
        &NO_SCENARIO,
        &NO_SEQUENCE,
        &EMPTY_ACTIVATION,
        &NESTED_ACTIVATION,
    ],
);

pub(crate) const NO_SCENARIO: Code = Code {
    name: "no-scenario",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "The game has no scenario.",
    matters: "There is nothing to set up and play.",
    cure: "Add one in the Schedule.",
    rests_on: &[],
};

pub(crate) const NO_SEQUENCE: Code = Code {
    name: "no-sequence",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "The sequence of play has no phases.",
    matters: "A turn has nothing in it.",
    cure: "Add at least one phase in Rules.",
    rests_on: &[],
};

pub(crate) const EMPTY_ACTIVATION: Code = Code {
    name: "empty-activation",
    chapter: Chapter::Rules,
    severities: &[Severity::Warning],
    means: "An activation has no steps.",
    matters: "No chit is drawn, so its formations never act.",
    cure: "Give it the steps that each formation runs.",
    rests_on: &[],
};

pub(crate) const NESTED_ACTIVATION: Code = Code {
    name: "nested-activation",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "A step of an activation is itself an activation.",
    matters: "Chits cannot be drawn within a chit's own turn.",
    cure: "Choose another kind of step.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let rules = &game.rules;
    if in_force.scenario_id.is_none() {
        let headline = "The game has no scenario to play.".into();
        let advice = "Add one in the Schedule.";
        report.error(&NO_SCENARIO, Path::of(["scenarios"]), headline, advice);
    }
    if rules.sequence.is_empty() {
        let path = paths::rules().key("sequence");
        let headline = "The game has no sequence of play.".into();
        report.error(&NO_SEQUENCE, path, headline, "Give it at least one phase.");
    }
    for (id, phase) in rules.phases.iter() {
        if rules.sequence.contains(id) && phase.kind != Some(PhaseKind::Activate) {
            check_side(game, id, phase, report);
        }
    }
    for (id, phase) in rules.phases.iter() {
        if phase.kind == Some(PhaseKind::Activate) {
            check_activation(game, id, phase, report);
        }
    }
}

fn check_side(game: &Game, id: &PhaseId, phase: &Phase, report: &mut Report) {
    let has_side = match phase.side.as_ref().map(|side| side.as_str()) {
        None => phase.kind == Some(PhaseKind::Free),
        // These mean something only within an activation, unless a side is called so.
        Some(side @ ("active" | "enemy")) => game.sides.contains_key(side),
        Some(_) => true,
    };
    if !has_side {
        let name = game.name_of(Kind::Phase, id);
        let path = paths::phase(id);
        let headline = format!("The phase “{name}” belongs to no side.");
        let advice = "Choose whose phase it is.";
        report
            .error(&formations::NO_SIDE, path.key("side"), headline, advice)
            .propose_all(formations::side_choices(game, &path));
    }
}

fn check_activation(game: &Game, id: &PhaseId, phase: &Phase, report: &mut Report) {
    let name = game.name_of(Kind::Phase, id);
    let steps = paths::phase(id).key("steps");
    if phase.steps.is_empty() {
        let headline = format!("The activation “{name}” has no steps, so no chit is drawn.");
        let advice = "Give it the steps that each formation runs.";
        report.warning(&EMPTY_ACTIVATION, steps.clone(), headline, advice);
    }
    let is_activation = |step: &Step| step.kind(&game.rules) == Some(PhaseKind::Activate);
    if let Some(index) = phase.steps.iter().position(is_activation) {
        let headline = format!("A step of the activation “{name}” is itself an activation.");
        let advice = "Choose another kind of step.";
        report.error(&NESTED_ACTIVATION, steps.member(index), headline, advice);
    }
}
