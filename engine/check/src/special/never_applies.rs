//! Rules and outcomes whose tests can never hold, or never when they would count.

use super::claim::Claim;
use super::claim_of_rule::Claims;
use super::states_and_tallies::IDLE_TALLY;
use super::things_with_tests;
use crate::machinery::path_in_words::describe_path;
use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use sandtable_format::document::{Path, Value, Verb};
use sandtable_format::model::{Kind, kind_at, paths};
use sandtable_format::wording::sentence::{Sentence, conditions_of};

pub(crate) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[&NEVER_APPLIES, &HIDDEN_MODIFIER, &UNREACHABLE_OUTCOME],
);

pub(crate) const NEVER_APPLIES: Code = Code {
    name: "never-applies",
    chapter: Chapter::Special,
    severities: &[Severity::Warning],
    means: "The test of a special rule, a reinforcement or a turn condition can never hold. It \
        may ask for a unit, hex, turn or number that the game lacks, or \
        contradict itself.",
    matters: "The rulebook prints a rule that does nothing.",
    cure: "Change the condition that the message names. Two conditions joined by “and” must hold \
        at once: for either of two types or terrains, choose both in one condition.",
    rests_on: Part::ALL,
};

pub(crate) const HIDDEN_MODIFIER: Code = Code {
    name: "hidden-modifier",
    chapter: Chapter::Special,
    severities: &[Severity::Warning],
    means: "Whenever a modifier holds, so does an earlier one of its group.",
    matters: "Only the first of a group counts, so it never does.",
    cure: "Move it above the other, or take it out of the group.",
    rests_on: Part::ALL,
};

pub(crate) const UNREACHABLE_OUTCOME: Code = Code {
    name: "unreachable-outcome",
    chapter: Chapter::Special,
    severities: &[Severity::Warning],
    means: "An outcome's test can never hold, or holds only when an earlier outcome's does.",
    matters: "No game ends that way.",
    cure: "Put the hardest outcome first, and ask for no more points than there are.",
    rests_on: Part::ALL,
};

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    // A game with no units is only unfinished.
    if scenario.board.units().next().is_none() {
        return;
    }
    let things = things_in_force(scenario);
    for (index, (path, rule)) in things.iter().enumerate() {
        // A blank has been told as unfinished.
        let sentence = Sentence::of(scenario.board.game(), path, rule).unwrap_or_default();
        if sentence.open_question().is_some() {
            continue;
        }
        if let Some(why) = why_never(scenario, path, rule) {
            report_never(scenario, path, rule, &why, report);
            continue;
        }
        let mut earlier = things[..index].iter();
        let hider = earlier
            .find(|(other, it)| other.parent() == path.parent() && hides(scenario, it, path, rule));
        if let Some((other, _)) = hider {
            report_hidden(scenario, path, other, report);
        }
    }
}

/// The special rules, and those of the scenario's own things that have a test.
fn things_in_force<'a>(scenario: &'a ScenarioAtStart) -> Vec<(Path, &'a Value)> {
    let own = paths::scenario(scenario.id);
    let rules = paths::rules();
    let mut things = Vec::new();
    for (path, thing) in things_with_tests(&scenario.in_force.reading) {
        if path.starts_with(&own) || path.starts_with(&rules) {
            things.push((path, thing));
        }
    }
    things
}

/// Whether some parts of a rule, which may be all of it, can hold together.
fn can_hold(scenario: &ScenarioAtStart, path: &Path, rule: &Value, parts: &Value) -> bool {
    let mut claims = Claims::new(scenario, path, rule);
    let claim = claims.of_rule(parts);
    claims.allow(claim)
}

fn why_never(scenario: &ScenarioAtStart, path: &Path, rule: &Value) -> Option<String> {
    if can_hold(scenario, path, rule, rule) {
        return None;
    }
    let fails_alone =
        |key, part: &Value| !can_hold(scenario, path, rule, &Value::table([(key, part.clone())]));
    if rule.child("each").is_some_and(|it| fails_alone("each", it)) {
        return Some("no unit of the game is one of those that it is for".into());
    }
    if rule.child("hex").is_some_and(|it| fails_alone("hex", it)) {
        return Some("no hex of the map is one that can be chosen for it".into());
    }
    let conditions = conditions_of(scenario.board.game(), path, rule);
    if let Some((words, _)) = conditions.iter().find(|(_, it)| fails_alone("when", it)) {
        return Some(format!("it is never so that {words}"));
    }
    for (index, (first_words, first)) in conditions.iter().enumerate() {
        for (second_words, second) in &conditions[index + 1..] {
            let both = Value::table([("all", Value::list([first.clone(), second.clone()]))]);
            if fails_alone("when", &both) {
                return Some(format!(
                    "it is never so at once that {first_words} and that {second_words}"
                ));
            }
        }
    }
    Some("its conditions never hold all at once".into())
}

fn report_never(
    scenario: &ScenarioAtStart,
    path: &Path,
    rule: &Value,
    why: &str,
    report: &mut Report,
) {
    // A tally that never moves has been told, and is the likelier cause.
    let tests_tally = |finding: &crate::Finding| {
        finding.code == IDLE_TALLY.name && finding.places.iter().any(|it| it.starts_with(path))
    };
    if report.findings.iter().any(tests_tally) {
        return;
    }
    let (code, verb) = match kind_at(path) {
        Some(Kind::Outcome) => (&UNREACHABLE_OUTCOME, "cannot be reached"),
        Some(Kind::Reinforcement) => (&NEVER_APPLIES, "is never due"),
        _ => (&NEVER_APPLIES, "never applies"),
    };
    let name = describe_path(scenario.board.game(), path);
    let headline = format!("{name} {verb}: {why}.");
    let place = if rule.child("when").is_some() {
        path.key("when")
    } else {
        path.clone()
    };
    report.warning(code, place, headline, "Change that part of its sentence.");
}

/// Whether an earlier rule of the same kind counts instead of this one, whenever this one would.
fn hides(scenario: &ScenarioAtStart, earlier: &Value, path: &Path, rule: &Value) -> bool {
    let is_same = |key| rule.child(key) == earlier.child(key);
    let is_sudden = |outcome: &Value| outcome.child("sudden") == Some(&true.into());
    let are_rivals = match kind_at(path) {
        Some(Kind::Modifier) => {
            rule.child("group").is_some() && is_same("group") && is_same("affects")
        }
        Some(Kind::Outcome) => is_sudden(earlier) || !is_sudden(rule),
        _ => false,
    };
    if !are_rivals {
        return false;
    }
    let mut claims = Claims::new(scenario, path, rule);
    let alone = Claim::All(vec![claims.of_rule(rule), claims.of_rule(earlier).not()]);
    !claims.allow(alone)
}

fn report_hidden(scenario: &ScenarioAtStart, path: &Path, earlier: &Path, report: &mut Report) {
    let game = scenario.board.game();
    let (code, verb) = match kind_at(path) {
        Some(Kind::Outcome) => (&UNREACHABLE_OUTCOME, "cannot be reached"),
        _ => (&HIDDEN_MODIFIER, "never counts"),
    };
    let headline = format!(
        "{} {verb}: {} comes before it, and holds whenever it does.",
        describe_path(game, path),
        describe_path(game, earlier)
    );
    let finding = report.warning(code, path.clone(), headline, "Move it above that one.");
    if let Some(fix) = move_above(&scenario.in_force.reading.document, path, earlier) {
        finding.propose(fix);
    }
    if code.name == HIDDEN_MODIFIER.name {
        finding.propose(Fix::remove("Take it out of the group", path.key("group")));
    }
}

/// The fix that puts an entry just before an earlier one of its table.
fn move_above(document: &Value, path: &Path, earlier: &Path) -> Option<Fix> {
    let holder = path.parent();
    let table = document.get(&holder)?.as_table()?;
    let from = table.get_index_of(path.last())?;
    let to = table.get_index_of(earlier.last())?;
    // An entry that is taken out and added again goes to the end.
    let mut entries: Vec<_> = table.iter().skip(to).collect();
    entries[..=from - to].rotate_right(1);
    let mut changes = Vec::new();
    for (id, rule) in entries {
        changes.push((holder.key(id), Verb::Remove));
        changes.push((holder.key(id), Verb::Add(rule.clone())));
    }
    Some(Fix::new("Move it up", changes))
}
