//! Rules that call for another rule, a marker or a value that the game does not have.

use super::spelling::nearest;
use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use sandtable_format::document::Verb;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Effects, Game, Kind, PhaseKind, Role, Step, codes_in, paths};

pub(super) const CHECK: Check = Check::new(
    Run::Game(run),
    &[&MISSING_RULE, &MISSING_MARKER, &MISSING_COUNTER_VALUE],
);

pub(super) const MISSING_RULE: Code = Code {
    name: "missing-rule",
    chapter: Chapter::Rules,
    severities: &[Severity::Warning],
    means: "A phase, a result or a hidden set-up calls for a rule that is switched off.",
    matters: "The phase or result does nothing.",
    cure: "Switch the rule on in Rules, or take out what calls for it.",
    rests_on: &[Part::Rules],
};

pub(super) const MISSING_MARKER: Code = Code {
    name: "missing-marker",
    chapter: Chapter::Rules,
    severities: &[Severity::Warning],
    means: "The rules use Fired, Disrupted or Routed markers, and the list of markers lacks them.",
    matters: "The printed game would come without counters that its rules ask for.",
    cure: "Add the marker, or switch off the rule that uses it.",
    rests_on: &[Part::Rules],
};

pub(super) const MISSING_COUNTER_VALUE: Code = Code {
    name: "missing-counter-value",
    chapter: Chapter::Rules,
    severities: &[Severity::Warning, Severity::Hint],
    means: "A rule reads a value that is not on the counters. It is a hint for a single unit with no morale.",
    matters: "Players look for a number that is not there.",
    cure: "Give the units the value, or switch that part of the rule off.",
    rests_on: &[Part::Forces, Part::Rules],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    missing_rules(game, report);
    missing_markers(game, report);
    missing_values(game, report);
}

/// The kinds of phase that are played, the steps of activations included.
fn kinds_played(game: &Game) -> Vec<PhaseKind> {
    let phases = game
        .rules
        .sequence
        .iter()
        .filter_map(|id| game.rules.phases.get(id));
    let kind_of = |step: &Step| step.kind(&game.rules);
    phases
        .flat_map(|phase| {
            phase
                .kind
                .into_iter()
                .chain(phase.steps.iter().filter_map(kind_of))
        })
        .collect()
}

/// The first result in any table that has an effect, by name.
fn result_that(game: &Game, has: impl Fn(Effects) -> bool) -> Option<String> {
    let cells = game
        .tables
        .values()
        .flat_map(|table| table.rows.values())
        .flatten();
    let mut codes = cells.flat_map(|cell| codes_in(cell));
    let code = codes.find(|&code| {
        game.results
            .get(code)
            .is_some_and(|it| has(it.attacker) || has(it.defender))
    })?;
    Some(format!("The result “{}”", game.name_of(Kind::Result, code)))
}

fn missing_rules(game: &Game, report: &mut Report) {
    let rules = &game.rules;
    let kinds = kinds_played(game);
    let phase = |wanted: &[PhaseKind], name| {
        kinds
            .iter()
            .any(|kind| wanted.contains(kind))
            .then(|| format!("The {name} phase"))
    };
    let hides = game
        .scenarios
        .values()
        .any(|scenario| scenario.hides_forces());
    let needs = [
        (
            "combat",
            "a combat table",
            rules.combat.as_ref().is_some_and(|it| it.table.is_some()),
            phase(&[PhaseKind::Combat], "combat"),
        ),
        (
            "fire",
            "a fire table",
            rules.fire.as_ref().is_some_and(|it| it.table.is_some()),
            phase(&[PhaseKind::Fire, PhaseKind::DefensiveFire], "fire"),
        ),
        (
            "morale",
            "a morale rule",
            rules.morale.is_some(),
            result_that(game, |it| it.check).or(phase(&[PhaseKind::Rally], "rally")),
        ),
        (
            "rout",
            "a rout rule",
            rules.rout.is_some(),
            result_that(game, |it| it.rout > 0),
        ),
        (
            "hidden",
            "a rule for hidden movement",
            rules.hidden.is_some(),
            hides.then(|| "A scenario's hidden set-up".into()),
        ),
    ];
    for (key, rule, is_there, user) in needs {
        if let Some(user) = user.filter(|_| !is_there) {
            let headline =
                format!("{user} calls for {rule}, and the game has none, so it does nothing.");
            report.warning(
                &MISSING_RULE,
                paths::rules().key(key),
                headline,
                "Switch the rule on in Rules, or take out what calls for it.",
            );
        }
    }
}

fn missing_markers(game: &Game, report: &mut Report) {
    let rules = &game.rules;
    let can_rout = rules.rout.is_some()
        && (rules.morale.is_some() || result_that(game, |it| it.rout > 0).is_some());
    let needs = [
        (
            "Fired",
            rules.fire.as_ref().is_some_and(|it| it.fired_markers),
        ),
        (
            "Disrupted",
            rules.morale.is_some() || result_that(game, |it| it.disrupt > 0).is_some(),
        ),
        ("Routed", can_rout),
    ];
    for (marker, _) in needs.into_iter().filter(|&(_, is_used)| is_used) {
        if !rules
            .markers
            .iter()
            .any(|name| name.trim().eq_ignore_ascii_case(marker))
        {
            let headline = format!("The rules call for {marker} markers, and the box has none.");
            let list = paths::rules().key("markers");
            let slip = nearest(marker, rules.markers.iter().map(String::as_str))
                .filter(|guess| guess.is_sure);
            let fix = match rules
                .markers
                .iter()
                .enumerate()
                .find(|(_, name)| slip.is_some_and(|it| it.word == *name))
            {
                Some((index, name)) => Fix::set(
                    format!("Change “{name}” to “{marker}”"),
                    list.member(index),
                    marker,
                ),
                None => Fix::new(
                    format!("Add {marker} markers to the box"),
                    [(list.clone(), Verb::Insert(marker.into()))],
                ),
            };
            let advice = "Add the marker, or switch off the rule that uses it.";
            report
                .warning(&MISSING_MARKER, list, headline, advice)
                .about(marker)
                .fix([fix.plain_if(true)]);
        }
    }
}

fn missing_values(game: &Game, report: &mut Report) {
    let Some(morale) = &game.rules.morale else {
        return;
    };
    let fighters = || {
        game.units
            .iter()
            .filter(|(_, unit)| game.role_of(unit) == Role::Combat)
    };
    if morale.counter_modifier && fighters().all(|(_, unit)| unit.morale_modifier.is_none()) {
        report
            .warning(
                &MISSING_COUNTER_VALUE,
                paths::rules().key("morale").key("counter_modifier"),
                "A morale check adds the modifier on the counter, and no counter has one.".into(),
                "Give the units a morale modifier, or switch that part of the rule off.",
            )
            .fix([Fix::set(
                "Switch that part of the rule off",
                paths::rules().key("morale").key("counter_modifier"),
                false,
            )]);
    }
    for (id, _) in fighters().filter(|(_, unit)| unit.morale.is_empty()) {
        let headline = format!(
            "{} has no morale, so it passes every check.",
            game.name_of(Kind::Unit, id)
        );
        report.add(
            Severity::Hint,
            &MISSING_COUNTER_VALUE,
            paths::unit(id).key("morale"),
            headline,
            "Give it a morale rating.",
        );
    }
}
