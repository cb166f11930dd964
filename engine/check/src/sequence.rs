//! What there must be for a game to be played at all: a scenario and a sequence of phases.

use super::{Chapter, Check, Code, Report, Run, Severity, formations};
use sandtable_format::document::Path;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Kind, PhaseKind, Step, paths};

pub(super) const CHECK: Check = Check::new(
    Run::Game(run),
    &[
        &NO_SCENARIO,
        &NO_SEQUENCE,
        &EMPTY_ACTIVATION,
        &NESTED_ACTIVATION,
    ],
);

pub(super) const NO_SCENARIO: Code = Code {
    name: "no-scenario",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "The game has no scenario.",
    matters: "There is nothing to set up and play.",
    cure: "Add one in the Schedule.",
    rests_on: &[],
};

pub(super) const NO_SEQUENCE: Code = Code {
    name: "no-sequence",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "The sequence of play has no phases.",
    matters: "A turn has nothing in it.",
    cure: "Add at least one phase in Rules.",
    rests_on: &[],
};

pub(super) const EMPTY_ACTIVATION: Code = Code {
    name: "empty-activation",
    chapter: Chapter::Rules,
    severities: &[Severity::Warning],
    means: "An activation has no steps.",
    matters: "No chit is drawn, so its formations never act.",
    cure: "Give it the steps that each formation runs.",
    rests_on: &[],
};

pub(super) const NESTED_ACTIVATION: Code = Code {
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
    if in_force.scenario_id.is_none() {
        report.error(
            &NO_SCENARIO,
            Path::of(["scenarios"]),
            "The game has no scenario to play.".into(),
            "Add one in the Schedule.",
        );
    }
    if game.rules.sequence.is_empty() {
        report.error(
            &NO_SEQUENCE,
            paths::rules().key("sequence"),
            "The game has no sequence of play.".into(),
            "Give it at least one phase.",
        );
    }
    for (id, phase) in game.rules.phases.iter().filter(|(id, phase)| {
        game.rules.sequence.contains(id) && phase.kind != Some(PhaseKind::Activate)
    }) {
        if phase.side.as_ref().is_none_or(|side| {
            matches!(side.as_str(), "active" | "enemy") && !game.sides.contains_key(side.as_str())
        }) {
            let headline = format!(
                "The phase “{}” belongs to no side.",
                game.name_of(Kind::Phase, id)
            );
            report
                .error(
                    &formations::NO_SIDE,
                    paths::phase(id).key("side"),
                    headline,
                    "Choose whose phase it is.",
                )
                .fix(super::formations::side_choices(game, &paths::phase(id)));
        }
    }
    for (id, phase) in game
        .rules
        .phases
        .iter()
        .filter(|(_, phase)| phase.kind == Some(PhaseKind::Activate))
    {
        let name = game.name_of(Kind::Phase, id);
        let steps = paths::phase(id).key("steps");
        if phase.steps.is_empty() {
            let headline = format!("The activation “{name}” has no steps, so no chit is drawn.");
            report.warning(
                &EMPTY_ACTIVATION,
                steps.clone(),
                headline,
                "Give it the steps that each formation runs.",
            );
        }
        let is_activation = |step: &Step| step.kind(&game.rules) == Some(PhaseKind::Activate);
        if let Some(index) = phase.steps.iter().position(is_activation) {
            let headline = format!("A step of the activation “{name}” is itself an activation.");
            report.error(
                &NESTED_ACTIVATION,
                steps.member(index),
                headline,
                "Choose another kind of step.",
            );
        }
    }
}
