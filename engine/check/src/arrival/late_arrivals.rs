//! Forces that will probably miss the battle.

use super::reinforcements;
use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use crate::tracks::routes;
use sandtable_analysis::arrivals::{Approach, Force, KnownMarches};
use sandtable_format::document::Path;
use sandtable_format::model::SheetPlace;
use sandtable_format::wording::{agreeing, is_plural};
use sandtable_rules::board::{Board, Place};

pub(crate) const CHECK: Check = Check::new(Run::Scenario(run), &[&ARRIVES_TOO_LATE]);

pub(crate) const ARRIVES_TOO_LATE: Code = Code {
    name: "arrives-too-late",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A force has less than an even chance of entering the map by the last turn. The chance \
        is exact, for one group on its best route, with no command points and no traffic. \
        Nothing is said of a force whose entry depends on a test or a special rule.",
    matters: "In most games it misses the battle, so the balance is not what the order of battle \
        suggests.",
    cure: "Start it earlier, narrow a delay on its way, or lengthen the scenario. Dismiss it if \
        the race is the point.",
    rests_on: &[Part::Tracks, Part::Forces, Part::Placing, Part::Rules],
};

/// An even chance, less what sums of fractions lose.
const EVEN: f64 = 0.5 - 1e-9;

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    let mut known = KnownMarches::default();
    for force in Force::all(scenario.board) {
        check_force(scenario, &force, &mut known, report);
    }
}

fn check_force(
    scenario: &ScenarioAtStart,
    force: &Force,
    known: &mut KnownMarches,
    report: &mut Report,
) {
    let board = scenario.board;
    let Some(&first) = force.units.first() else {
        return;
    };
    let entry = match force.arrival {
        Some(arrival) => scenario.arrival_path(arrival),
        None => scenario.setup_path(first),
    };
    if is_sure_to_enter(board, force)
        || force.beyond_odds(board).is_some()
        || is_told_absent(&entry, report)
    {
        return;
    }
    let path = match force.arrival {
        Some(_) => entry.key("turn"),
        None => entry,
    };
    let command_points = 0;
    if let Some(approach) = force.best_approach_knowing(board, command_points, known) {
        if approach.chances.by(board.turns) < EVEN {
            report_late(scenario, force, &approach, path, report);
        }
    } else if !report.has(&routes::NO_ROUTE_TO_MAP) {
        check_speed(scenario, force, path, report);
    }
}

/// A reinforcement that comes straight onto the map, with no roll, is never late.
fn is_sure_to_enter(board: &Board, force: &Force) -> bool {
    let is_direct = force
        .starts
        .iter()
        .any(|start| matches!(start, Place::Hex(_)));
    is_direct
        && force
            .arrival
            .is_some_and(|arrival| board[arrival].chance.is_none())
}

/// Whether an earlier check has said that the force at a path never takes part.
fn is_told_absent(entry: &Path, report: &Report) -> bool {
    let codes = [
        reinforcements::ARRIVES_AFTER_END.name,
        reinforcements::NEVER_ARRIVES.name,
    ];
    report
        .findings
        .iter()
        .any(|finding| codes.contains(&finding.code) && finding.path.starts_with(entry))
}

fn report_late(
    scenario: &ScenarioAtStart,
    force: &Force,
    approach: &Approach,
    path: Path,
    report: &mut Report,
) {
    let board = scenario.board;
    let chances = &approach.chances;
    let chance = match chances.by(board.turns) * 100.0 {
        ..=0.0 => "no chance".into(),
        ..1.0 => "a chance of under 1%".into(),
        percent => format!("a chance of only {:.0}%", percent.min(49.0)),
    };
    let name = force.name(board);
    let last = board.turns;
    let mut headline = agreeing(
        &name,
        &format!("has {chance} of entering the map by turn {last}, the last."),
    );
    if let Some(mean) = chances.mean() {
        let it_enters = if is_plural(&name) {
            "they enter"
        } else {
            "it enters"
        };
        headline += &format!(" On average {it_enters} on turn {mean:.1}.");
    }
    let advice = "Start it earlier, ease its way, or lengthen the scenario.";
    let finding = report.warning(&ARRIVES_TOO_LATE, path.clone(), headline, advice);
    let delays = approach
        .route
        .iter()
        .filter(|&&index| board[index].delay.is_some());
    finding.mark(delays.map(|&index| SheetPlace::Box(board[index].id.clone())));

    let Some(turns_needed) = chances.turn_with(0.5) else {
        return;
    };
    if let Some(arrival) = force.arrival {
        let turn = (board[arrival].turn + board.turns).saturating_sub(turns_needed);
        if turn > 0 {
            finding.propose(Fix::set(format!("Start it on turn {turn}"), path, turn));
        }
    }
    finding.propose(reinforcements::lengthen(scenario, turns_needed));
}

/// A force that has a route and still no approach does not move.
fn check_speed(scenario: &ScenarioAtStart, force: &Force, path: Path, report: &mut Report) {
    if let Some(&Place::Box(start)) = force.starts.first()
        && scenario.start.track_speed(&force.units, start) == 0
    {
        let name = force.name(scenario.board);
        let headline =
            format!("{name} never reaches the map, because its speed on the track is 0.");
        let advice = "Raise the track's speed.";
        report.warning(&reinforcements::NEVER_ARRIVES, path, headline, advice);
    }
}
