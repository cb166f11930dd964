//! Rules that call for another rule, a marker or a value that the game does not have.

use crate::machinery::spelling::nearest;
use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use sandtable_format::document::Verb;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Effects, Game, Kind, Marker, PhaseKind, Role, paths};
use sandtable_format::wording::agreeing;

pub(crate) const CHECK: Check = Check::new(
    Run::Game(run),
    &[&MISSING_RULE, &MISSING_MARKER, &MISSING_COUNTER_VALUE],
);

pub(crate) const MISSING_RULE: Code = Code {
    name: "missing-rule",
    chapter: Chapter::Rules,
    severities: &[Severity::Warning],
    means: "A phase, a result or a hidden set-up calls for a rule that is switched off.",
    matters: "The phase or result does nothing.",
    cure: "Switch the rule on in Rules, or take out what calls for it.",
    rests_on: &[Part::Rules],
};

pub(crate) const MISSING_MARKER: Code = Code {
    name: "missing-marker",
    chapter: Chapter::Rules,
    severities: &[Severity::Warning],
    means: "The rules use Fired, Disrupted or Routed markers, and the list of markers lacks them.",
    matters: "The printed game would come without counters that its rules ask for.",
    cure: "Add the marker, or switch off the rule that uses it.",
    rests_on: &[Part::Rules],
};

pub(crate) const MISSING_COUNTER_VALUE: Code = Code {
    name: "missing-counter-value",
    chapter: Chapter::Rules,
    severities: &[Severity::Warning, Severity::Hint],
    means: "A rule reads a value that is not on the counters. It is a hint for a single unit with \
        no morale.",
    matters: "Players look for a number that is not there.",
    cure: "Give the units the value, or switch that part of the rule off.",
    rests_on: &[Part::Forces, Part::Rules],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    check_rules(game, report);
    check_markers(game, report);
    check_morale_values(game, report);
}

/// Whether a kind of phase is played, be it as a step of an activation.
fn is_played(game: &Game, kind: PhaseKind) -> bool {
    let rules = &game.rules;
    let mut phases = rules.sequence.iter().filter_map(|id| rules.phases.get(id));
    phases.any(|phase| {
        phase.kind == Some(kind)
            || phase
                .steps
                .iter()
                .any(|step| step.kind(rules) == Some(kind))
    })
}

/// Names the first result in any table or event that does a certain thing to either side.
fn result_that(game: &Game, does_it: impl Fn(Effects) -> bool) -> Option<String> {
    let code = game.result_that(does_it)?;
    Some(format!("The result “{}”", game.name_of(Kind::Result, code)))
}

fn check_rules(game: &Game, report: &mut Report) {
    let rules = &game.rules;
    let has_combat_table = rules
        .combat
        .as_ref()
        .is_some_and(|rule| rule.table.is_some());
    if !has_combat_table && is_played(game, PhaseKind::Combat) {
        report_rule("The combat phase", "a combat table", "combat", report);
    }

    let has_fire_table = rules.fire.as_ref().is_some_and(|rule| rule.table.is_some());
    let has_fire_phase =
        is_played(game, PhaseKind::Fire) || is_played(game, PhaseKind::DefensiveFire);
    if !has_fire_table && has_fire_phase {
        report_rule("The fire phase", "a fire table", "fire", report);
    }

    if rules.morale.is_none() {
        if let Some(result) = result_that(game, |effects| effects.check) {
            report_rule(&result, "a morale rule", "morale", report);
        } else if is_played(game, PhaseKind::Rally) {
            report_rule("The rally phase", "a morale rule", "morale", report);
        }
    }

    if rules.rout.is_none()
        && let Some(result) = result_that(game, |effects| effects.rout > 0)
    {
        report_rule(&result, "a rout rule", "rout", report);
    }

    let hides_forces = game
        .scenarios
        .values()
        .any(|scenario| scenario.hides_forces());
    if rules.hidden.is_none() && hides_forces {
        let caller = "A scenario's hidden set-up";
        report_rule(caller, "a rule for hidden movement", "hidden", report);
    }
}

/// Tells that something calls for a rule, which would be at `key` among the rules.
fn report_rule(caller: &str, rule: &str, key: &str, report: &mut Report) {
    let headline = format!("{caller} calls for {rule}, and the game has none, so it does nothing.");
    let advice = "Switch the rule on in Rules, or take out what calls for it.";
    report.warning(&MISSING_RULE, paths::rules().key(key), headline, advice);
}

fn check_markers(game: &Game, report: &mut Report) {
    for (marker, is_needed) in game.markers_of_rules() {
        if is_needed {
            require_marker(game, marker, report);
        }
    }
}

fn require_marker(game: &Game, marker: &str, report: &mut Report) {
    let markers = &game.rules.markers;
    if markers.iter().any(|it| it.serves_as(marker)) {
        return;
    }
    let list = paths::rules().key("markers");
    let fix = if let Some(guess) = nearest(marker, markers.iter().map(Marker::name))
        && guess.is_sure
        && let Some(index) = markers.iter().position(|it| it.name() == guess.word)
    {
        let title = format!("Change “{}” to “{marker}”", guess.word);
        match markers[index] {
            Marker::Named(_) => Fix::set(title, list.member(index), marker),
            Marker::Designed(_) => Fix::set(title, list.member(index).key("name"), marker),
        }
    } else {
        let title = format!("Add {marker} markers to the box");
        Fix::new(title, [(list.clone(), Verb::Insert(marker.into()))])
    };
    let headline = format!("The rules call for {marker} markers, and the box has none.");
    let advice = "Add the marker, or switch off the rule that uses it.";
    report
        .warning(&MISSING_MARKER, list, headline, advice)
        .about(marker)
        .propose(fix.plain());
}

fn check_morale_values(game: &Game, report: &mut Report) {
    let Some(morale) = &game.rules.morale else {
        return;
    };
    let combat_units: Vec<_> = game
        .units
        .iter()
        .filter(|(_, unit)| game.role_of(unit) == Role::Combat)
        .collect();
    let has_modifiers = combat_units
        .iter()
        .any(|(_, unit)| unit.morale_modifier.is_some());
    if morale.counter_modifier && !has_modifiers {
        let path = paths::rules().key("morale").key("counter_modifier");
        let headline = "A morale check adds the modifier on the counter, and no counter has one.";
        let advice = "Give the units a morale modifier, or switch that part of the rule off.";
        report
            .warning(
                &MISSING_COUNTER_VALUE,
                path.clone(),
                headline.into(),
                advice,
            )
            .propose(Fix::set("Switch that part of the rule off", path, false));
    }
    for (id, unit) in combat_units {
        if unit.morale.is_empty() {
            let name = game.name_of(Kind::Unit, id);
            let path = paths::unit(id).key("morale");
            let headline = agreeing(&name, "has no morale, so it passes every check.");
            let advice = "Enter a morale rating in Forces.";
            report.hint(&MISSING_COUNTER_VALUE, path, headline, advice);
        }
    }
}
