//! A start that is legal, but may not be what was meant.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity, Subject};
use sandtable_format::model::SheetPlace;
use sandtable_format::model::paths;
use sandtable_rules::board::UnitIx;

pub(super) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[
        &NO_HOME,
        &STARTS_IN_ENEMY_ZONE,
        &STARTS_OUT_OF_SUPPLY,
        &ODD_COMMAND_POINTS,
    ],
);

pub(super) const NO_HOME: Code = Code {
    name: "no-home",
    chapter: Chapter::Forces,
    severities: &[Severity::Hint],
    means: "A side has no home, though its units can rout or be replaced.",
    matters: "Routed units can run only toward a leader, and eliminated ones cannot return.",
    cure: "Give the side an edge of the map, or a zone.",
    rests_on: &[Part::Ground, Part::Forces],
};

pub(super) const STARTS_IN_ENEMY_ZONE: Code = Code {
    name: "starts-in-enemy-zone",
    chapter: Chapter::Forces,
    severities: &[Severity::Hint],
    means: "Combat units start in enemy zones of control, in a game where those hinder movement.",
    matters: "They can be attacked at once, and may not be free to move.",
    cure: "Set them up farther apart. Dismiss it for a battle that has begun.",
    rests_on: &[Part::Forces, Part::Placing],
};

pub(super) const STARTS_OUT_OF_SUPPLY: Code = Code {
    name: "starts-out-of-supply",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning, Severity::Hint],
    means: "Combat units can trace no line of supply at the start. It is a warning where that is a whole side.",
    matters: "They fight at a loss from the first phase.",
    cure: "Add a source, lengthen the line, or move them. Dismiss it for a pocket.",
    rests_on: &[Part::Ground, Part::Forces, Part::Placing, Part::Rules],
};

pub(super) const ODD_COMMAND_POINTS: Code = Code {
    name: "odd-command-points",
    chapter: Chapter::Forces,
    severities: &[Severity::Hint],
    means: "A side starts with more command points than its limit.",
    matters: "The two numbers may have changed places.",
    cure: "Raise the limit, or start with fewer.",
    rests_on: &[],
};

fn run(subject: &Subject, report: &mut Report) {
    let Subject { board, start, .. } = subject;
    let setup = paths::scenario(subject.id).key("setup");
    let zones = start.chart.rules.zoc;
    let on_map = || {
        board
            .units()
            .filter(|&unit| board.is_combat(unit))
            .filter_map(|it| Some((it, start.position.hex_of(it)?)))
    };
    let marks = |units: &[UnitIx]| {
        units
            .iter()
            .filter_map(|&unit| start.position.hex_of(unit))
            .map(SheetPlace::Hex)
            .collect::<Vec<_>>()
    };
    let starts = |units: &[UnitIx]| {
        format!(
            "{} start{}",
            board.group_name(units),
            if units.len() == 1 { "s" } else { "" }
        )
    };

    let engaged: Vec<_> = on_map()
        .filter(|&(unit, hex)| start.in_enemy_zone(unit, hex))
        .map(|(unit, _)| unit)
        .collect();
    if !engaged.is_empty() && (zones.stop || zones.lock || zones.leave_cost > 0.0) {
        let effect = if zones.lock { ", and may not move" } else { "" };
        let headline = format!("{} in an enemy zone of control{effect}.", starts(&engaged));
        let advice = "Set them up farther apart, unless the fighting has begun.";
        report
            .hint(&STARTS_IN_ENEMY_ZONE, setup.clone(), headline, advice)
            .mark(marks(&engaged));
    }

    let unsupplied = start.unsupplied();
    for side in board.sides() {
        let id = &board[side].id;
        let is_own = |unit: &UnitIx| board[*unit].side == Some(side);
        let cut_off: Vec<_> = unsupplied.iter().copied().filter(is_own).collect();
        if !cut_off.is_empty() {
            let is_everyone = cut_off.len() > 1
                && cut_off.len() == on_map().filter(|(unit, _)| is_own(unit)).count();
            let severity = if is_everyone {
                Severity::Warning
            } else {
                Severity::Hint
            };
            let headline = format!("{} out of supply.", starts(&cut_off));
            let advice = "Add a source or lengthen the line, unless they are meant to be cut off.";
            report
                .add(
                    severity,
                    &STARTS_OUT_OF_SUPPLY,
                    setup.clone(),
                    headline,
                    advice,
                )
                .about(id)
                .mark(marks(&cut_off));
        }
        let has_steps = board
            .scenario
            .replacements
            .get(id)
            .is_some_and(|rule| rule.per_turn > 0);
        if board[side].home.is_empty()
            && (start.chart.rules.rout.is_some() || has_steps)
            && subject
                .forces()
                .any(|unit| is_own(&unit) && board.is_combat(unit))
        {
            let headline = format!(
                "{} has no home for its units to run to, or return at.",
                board.side_name(side)
            );
            report.hint(
                &NO_HOME,
                paths::side(id).key("home"),
                headline,
                "Give it an edge of the map, or a zone.",
            );
        }
        let pool = board[side].command_points;
        if let Some(max) = pool.max.filter(|&max| max < pool.start) {
            let name = board.side_name(side);
            let path = paths::command_points(subject.id, id);
            let headline = format!(
                "{name} starts with {} command points, but its limit is {max}.",
                pool.start
            );
            report
                .hint(
                    &ODD_COMMAND_POINTS,
                    path.key("max"),
                    headline,
                    "Raise the limit, or start with fewer.",
                )
                .fix([
                    Fix::set(
                        format!("Raise the limit to {}", pool.start),
                        path.key("max"),
                        pool.start,
                    ),
                    Fix::set(format!("Start with {max}"), path.key("start"), max),
                ]);
        }
    }
}
