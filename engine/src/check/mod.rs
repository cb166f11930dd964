//! The validator. It asks `rules` and never restates them.
//!
//! A finding is an error only where play could not go on or the file does not say what its author
//! meant. Doubtful design is a warning or a hint. To add a check, write a file with a `run`
//! function and name it in one of the two lists below.

mod addenda;
mod changes;
mod conditions;
mod consequences;
mod costs;
mod entries;
mod examples;
mod fighting;
mod finding;
mod forces;
mod grid;
mod ids;
mod links;
mod objectives;
mod references;
mod rulebook;
mod schedule;
mod sequence;
mod setup;
mod tables;
mod track_boxes;
mod track_routes;
mod values;

pub use consequences::{Consequences, consequences};
pub use finding::{Finding, Fix, Mark, Severity};
pub use values::describe_path;

use crate::board::{Board, Position};
use crate::document::{Path, Value};
use crate::layers::{Edition, InForce};
use crate::model::{Kind, ScenarioId, paths};
use crate::play::State;
use crate::rules::Situation;
use finding::Report;
use std::sync::Arc;

/// Past this many findings of one code, the rest are only counted.
const MAX_OF_ONE_CODE: usize = 1000;

/// Checks of the game, whichever scenario is played.
const GAME_CHECKS: &[fn(&InForce, &mut Report)] = &[
    values::run,
    ids::run,
    references::run,
    grid::run,
    links::run,
    costs::run,
    forces::run,
    sequence::run,
    tables::run,
    fighting::run,
    track_boxes::run,
    rulebook::run,
    addenda::run,
];

/// Checks of one scenario on its compiled board.
const SCENARIO_CHECKS: &[fn(&Subject, &mut Report)] =
    &[setup::run, schedule::run, entries::run, track_routes::run, objectives::run, conditions::run];

/// A scenario at its start.
struct Subject<'a> {
    in_force: &'a InForce,
    id: &'a ScenarioId,
    board: &'a Arc<Board>,
    start: Situation<'a>,
}

/// The findings of the edition's scenario or, if it names none, of every scenario: errors first.
pub fn check(printed: &Value, edition: &Edition) -> Vec<Finding> {
    check_unless(printed, edition, || false).unwrap_or_default()
}

/// As [`check`], but gives up between two checks once the answer is no longer wanted.
pub fn check_unless(printed: &Value, edition: &Edition, is_cancelled: impl Fn() -> bool) -> Option<Vec<Finding>> {
    let (first, mut findings) = check_data(printed, edition, &is_cancelled)?;
    // With errors nothing can be played, and every example would only say so again.
    if findings.iter().all(|finding| finding.severity != Severity::Error) {
        let mut report = Report::default();
        examples::run(&first, None, &mut report, &is_cancelled)?;
        findings.extend(settle(&first, report));
    }
    Some(merge(findings))
}

/// Every check but that of the examples, which must play the game. Also gives the first scenario in force.
fn check_data(printed: &Value, edition: &Edition, is_cancelled: &dyn Fn() -> bool) -> Option<(InForce, Vec<Finding>)> {
    let first = InForce::resolve(printed, edition, None);
    let others = first
        .game()
        .scenarios
        .keys()
        .filter(|&id| edition.scenario.is_none() && Some(id) != first.scenario_id.as_ref());
    let others: Vec<_> = others
        .map(|id| InForce::resolve(printed, &Edition { scenario: Some(id.clone()), ..edition.clone() }, Some(&first)))
        .collect();
    let mut findings = Vec::new();
    let mut of_game = Report::default();
    let mut checked: Option<&Value> = None;
    for in_force in std::iter::once(&first).chain(&others) {
        if checked.replace(&in_force.reading.document) != Some(&in_force.reading.document) {
            of_game = Report::default();
            for run in GAME_CHECKS {
                (!is_cancelled()).then(|| run(in_force, &mut of_game))?;
            }
        }
        let mut report = of_game.clone();
        changes::run(in_force, &mut report);
        if let Some((id, _)) = in_force.scenario() {
            let board = Arc::new(Board::compile(in_force));
            let position = Position::set_up(&board);
            let subject = Subject { in_force, id, board: &board, start: Situation::new(&board, &position, 1) };
            for run in SCENARIO_CHECKS {
                (!is_cancelled()).then(|| run(&subject, &mut report))?;
            }
        }
        findings.extend(settle(in_force, report));
    }
    Some((first, findings))
}

/// Drops what belongs to another scenario, follows from an unreadable value or is dismissed, and
/// notes where the rest is written.
fn settle(in_force: &InForce, report: Report) -> impl Iterator<Item = Finding> {
    let own = in_force.scenario_id.as_ref().map(paths::scenario);
    let unreadable: std::collections::HashSet<_> =
        in_force.reading.problems.iter().map(|problem| &problem.path).collect();
    report.findings.into_iter().filter_map(move |mut finding| {
        let path = &finding.path;
        let scenario = Some(path.prefix(2)).filter(
            |prefix| matches!(prefix.words()[..], ["scenarios", id] if in_force.game().scenarios.contains_key(id)),
        );
        let follows = !values::CODES.contains(&finding.code)
            && (1..=path.depth()).any(|depth| unreadable.contains(&path.prefix(depth)));
        let is_dismissed = finding.severity != Severity::Error
            && in_force
                .game()
                .dismissed
                .iter()
                .any(|entry| entry.code.as_deref() == Some(finding.code) && entry.path.as_ref() == Some(path));
        if follows || is_dismissed || (scenario.is_some() && scenario != own) {
            return None;
        }
        finding.source = finding.source.take().or_else(|| Some(in_force.source_of(path)));
        finding.scenarios.extend(in_force.scenario_id.clone());
        Some(finding)
    })
}

/// Makes one of a finding that several scenarios share, and applies the limit.
fn merge(all: Vec<Finding>) -> Vec<Finding> {
    let mut merged = indexmap::IndexMap::<(_, Path, String), Finding>::new();
    for finding in all {
        let key = (finding.code, finding.path.clone(), finding.headline.clone());
        merged
            .entry(key)
            .and_modify(|first| first.scenarios.extend(finding.scenarios.iter().cloned()))
            .or_insert(finding);
    }
    let mut by_code = indexmap::IndexMap::<_, Vec<Finding>>::new();
    merged.into_values().for_each(|finding| by_code.entry((finding.severity, finding.code)).or_default().push(finding));
    by_code.sort_by_key(|(severity, _), _| *severity);
    let limited = by_code.into_values().flat_map(|mut findings| {
        let more = findings.len().saturating_sub(MAX_OF_ONE_CODE);
        findings.truncate(MAX_OF_ONE_CODE);
        if let Some(last) = findings.last_mut().filter(|_| more > 0) {
            last.advice += &format!(" There are {more} more like this.");
        }
        findings
    });
    limited.collect()
}

/// A scenario with no errors. It is the only way to a game in play.
#[derive(Clone, Debug)]
pub struct Playable(Arc<Board>);

impl Playable {
    /// Fails with the errors that bar play.
    pub fn new(printed: &Value, edition: &Edition) -> Result<Self, Vec<Finding>> {
        let in_force = InForce::resolve(printed, edition, None);
        let edition = Edition { scenario: in_force.scenario_id.clone(), ..edition.clone() };
        let mut errors =
            merge(check_data(printed, &edition, &|| false).map(|(_, findings)| findings).unwrap_or_default());
        errors.retain(|finding| finding.severity == Severity::Error);
        if errors.is_empty() { Ok(Self(Arc::new(Board::compile(&in_force)))) } else { Err(errors) }
    }

    pub fn start(&self) -> State {
        State::start(self.0.clone())
    }
}

impl Subject<'_> {
    fn name(&self, kind: Kind, id: impl AsRef<str>) -> String {
        self.board.game().name_of(kind, id)
    }
}
