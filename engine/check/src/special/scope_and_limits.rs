//! Conditions on something that a rule is not about, and rules past the stated limits.

use super::things_with_tests;
use crate::machinery::path_in_words::describe_path;
use crate::machinery::{Chapter, Check, Code, Fix, Report, Run, Severity};
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::InForce;
use sandtable_format::model::{
    Game, MAX_SPECIAL_RULES, MAX_TEST_DEPTH, out_of_scope, paths, tested_keys,
};

pub(crate) const CHECK: Check =
    Check::new(Run::Game(run), &[&OUT_OF_SCOPE, &PAST_LIMIT]).also_under_conditions();

pub(crate) const OUT_OF_SCOPE: Code = Code {
    name: "out-of-scope",
    chapter: Chapter::Special,
    severities: &[Severity::Error],
    means: "A rule speaks of something that it is not about, such as the target in a rule about \
        movement points, or of the very thing that it decides.",
    matters: "Nothing could say whether that condition holds.",
    cure: "Take the condition out, or make it another kind of rule.",
    rests_on: &[],
};

pub(crate) const PAST_LIMIT: Code = Code {
    name: "past-limit",
    chapter: Chapter::Special,
    severities: &[Severity::Error],
    means: "The game has more than 500 special rules, or a test has “not”, “any” and “all” more \
        than 8 deep.",
    matters: "Sandtable does not play it.",
    cure: "Join rules that differ only in a type or a terrain, or split the test over two rules.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let count = game.rules.special_rules().len();
    if count > MAX_SPECIAL_RULES {
        let headline =
            format!("The game has {count} special rules, and may have {MAX_SPECIAL_RULES}.");
        let advice = "Join rules that differ only in a type or a terrain.";
        report.error(&PAST_LIMIT, paths::rules(), headline, advice);
    }
    for (path, rule) in things_with_tests(&in_force.reading) {
        for key in out_of_scope(&path, rule) {
            report_out_of_scope(game, &path, rule, key, report);
        }
        let mut keys = tested_keys(&path, rule).into_iter();
        if let Some(key) = keys.find(|key| key.depth > MAX_TEST_DEPTH) {
            let name = describe_path(game, &path);
            let headline = format!(
                "{name} has conditions more than {MAX_TEST_DEPTH} deep within one another."
            );
            report.error(&PAST_LIMIT, key.path, headline, "Split it into two rules.");
        }
    }
}

fn report_out_of_scope(game: &Game, path: &Path, rule: &Value, key: Path, report: &mut Report) {
    let name = describe_path(game, path);
    let is_effect = key.parent().parent() == path.key("do");
    let decides_zones = rule.child("forbids") == Some(&"zone".into());
    let is_of_points = rule.child("affects") == Some(&"points".into());
    let (what, why) = match key.last() {
        "hex" => (
            "marks the hex that is entered or attacked",
            "it has no such hex",
        ),
        _ if is_effect => ("does something to a unit", "it is about no unit"),
        "each" => (
            "runs for a party to a combat",
            "it does not follow a combat",
        ),
        "zoc_of" | "traces" if decides_zones => {
            ("asks about zones of control", "it decides where they are")
        }
        "zoc_of" | "traces" | "score" | "lead" if is_of_points => (
            "asks about scores, zones of control or lines",
            "a rule about points may not",
        ),
        "traces" => (
            "traces a line",
            "a line is made of the steps that it is about",
        ),
        "unit" | "commands_it" => ("asks about the unit", "it is about no one unit"),
        "within" => (
            "counts units within a distance",
            "it has no unit or target to measure from",
        ),
        "from" => ("asks about the hex that is left", "no hex is left in it"),
        "to" => (
            "asks about the hex that is entered",
            "no hex is entered in it",
        ),
        "how" | "along" | "across" => (
            "asks how a unit goes from hex to hex",
            "it is not about that",
        ),
        "range" => (
            "asks for a range",
            "it is not about one unit's aim at a hex",
        ),
        "result" => ("asks for a combat's result", "it does not follow a combat"),
        _ => ("asks about a combat", "it is not about a whole combat"),
    };
    let headline = format!("{name} {what}, but {why}.");
    let advice = "Take that part out, or make it another kind of rule.";
    let part = if is_effect { key.parent() } else { key.clone() };
    report
        .error(&OUT_OF_SCOPE, key, headline, advice)
        .propose(Fix::remove("Take that part out", part));
}
