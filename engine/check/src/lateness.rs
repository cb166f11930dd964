//! Forces that will probably miss the battle.

use super::{
    Chapter, Check, Code, Fix, Part, Report, Run, Severity, Subject, schedule, track_routes,
};
use sandtable_analysis::arrivals::{Approach, Force};
use sandtable_format::document::Path;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::paths;
use sandtable_rules::board::Place;

pub(super) const CHECK: Check = Check::new(Run::Scenario(run), &[&ARRIVES_TOO_LATE]);

pub(super) const ARRIVES_TOO_LATE: Code = Code {
    name: "arrives-too-late",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A force has less than an even chance of entering the map by the last turn. The chance is exact, for \
        one group on its best route, with no command points and no traffic.",
    matters: "In most games it misses the battle, so the balance is not what the order of battle suggests.",
    cure: "Start it earlier, narrow a delay on its way, or lengthen the scenario. Dismiss it if the race is the \
        point.",
    rests_on: &[Part::Tracks, Part::Forces, Part::Placing, Part::Rules],
};

/// An even chance, less what sums of fractions lose.
const EVEN: f64 = 0.5 - 1e-9;

fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    for force in Force::all(board) {
        let Some(&first) = force.units.first() else {
            continue;
        };
        let spec = force.arrival.map(|arrival| &board[arrival]);
        let entry = spec.map_or(paths::setup(subject.id, &board[first].id), |it| {
            paths::reinforcement(subject.id, &it.id)
        });
        let is_direct = force
            .starts
            .iter()
            .any(|start| matches!(start, Place::Hex(_)));
        let is_told = |code| {
            report
                .findings
                .iter()
                .any(|it| it.code == code && it.path.starts_with(&entry))
        };
        if (is_direct && spec.is_some_and(|spec| spec.chance.is_none()))
            || [
                schedule::ARRIVES_AFTER_END.name,
                schedule::NEVER_ARRIVES.name,
            ]
            .into_iter()
            .any(is_told)
        {
            continue;
        }
        let path = if spec.is_some() {
            entry.key("turn")
        } else {
            entry
        };
        match force.best_approach(board, 0) {
            Some(approach) if approach.chances.by(board.turns) < EVEN => {
                late(subject, &force, &approach, path, report)
            }
            Some(_) => {}
            None if report.has(&track_routes::NO_ROUTE_TO_MAP) => {}
            None => standing(subject, &force, path, report),
        }
    }
}

fn late(subject: &Subject, force: &Force, approach: &Approach, path: Path, report: &mut Report) {
    let board = subject.board;
    let chances = &approach.chances;
    let chance = match chances.by(board.turns) * 100.0 {
        ..=0.0 => "no chance".into(),
        ..1.0 => "a chance of under 1%".into(),
        percent => format!("a chance of only {:.0}%", percent.min(49.0)),
    };
    let mean = chances
        .mean()
        .map(|mean| format!(" On average it enters on turn {mean:.1}."))
        .unwrap_or_default();
    let headline = format!(
        "{} has {chance} of entering the map by turn {}, the last.{mean}",
        force.name(board),
        board.turns
    );
    let advice = "Start it earlier, ease its way, or lengthen the scenario.";
    let delays = approach
        .route
        .iter()
        .filter(|&&index| board[index].delay.is_some());
    let finding = report.warning(&ARRIVES_TOO_LATE, path.clone(), headline, advice);
    finding.mark(delays.map(|&index| SheetPlace::Box(board[index].id.clone())));
    let Some(needed) = chances.turn_with(0.5) else {
        return;
    };
    let earlier = force
        .arrival
        .and_then(|arrival| (board[arrival].turn + board.turns).checked_sub(needed));
    finding.fix(
        earlier
            .filter(|&turn| turn > 0)
            .map(|turn| Fix::set(format!("Start it on turn {turn}"), path, turn)),
    );
    finding.fix([schedule::lengthen(subject, needed)]);
}

/// A force that has a route and still no approach does not move.
fn standing(subject: &Subject, force: &Force, path: Path, report: &mut Report) {
    let board = subject.board;
    let Some(&Place::Box(start)) = force.starts.first() else {
        return;
    };
    if subject.start.track_speed(&force.units, start) == 0 {
        let headline = format!(
            "{} never reaches the map, because its speed on the track is 0.",
            force.name(board)
        );
        report.warning(
            &schedule::NEVER_ARRIVES,
            path,
            headline,
            "Raise the track's speed.",
        );
    }
}
