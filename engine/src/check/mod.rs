//! The validator. It asks `rules` and never restates them.
//!
//! A finding is an error only where play could not go on or the file does not say what its author
//! meant. Doubtful design is a warning or a hint. To add a check, write a file with its codes and a
//! `run` function, name that in one of the lists below, and name the codes in `catalogue`.

mod addenda;
mod cascade;
mod catalogue;
mod changes;
mod conditions;
mod consequences;
mod costs;
mod dismissing;
mod entries;
mod examples;
mod factors;
mod fighting;
mod finding;
mod fix;
mod forces;
mod grid;
mod ground;
mod ids;
mod lateness;
mod links;
mod mending;
mod objectives;
mod opening;
mod phases;
mod references;
mod rolls;
mod rulebook;
mod schedule;
mod scoring;
mod sequence;
mod setup;
mod spelling;
mod tables;
mod track_boxes;
mod track_routes;
mod trial;
mod unused;
mod values;
mod variants;

pub use catalogue::{Code, codes, explain, manual};
pub use consequences::{Consequences, consequences};
pub use dismissing::restoration;
pub use finding::{Finding, Mark, Severity};
pub use fix::Fix;
pub use mending::{Mended, mend};
pub(crate) use spelling::nearest_word;
pub use trial::offer_fixes;
pub use values::describe_path;

use crate::board::{Board, Place, Position, UnitIx};
use crate::document::{Path, Value};
use crate::layers::{Edition, InForce};
use crate::model::{Kind, ScenarioId};
use crate::play::State;
use crate::rules::Situation;
use cascade::Part;
use finding::Report;
use std::cell::OnceCell;
use std::sync::Arc;

/// Past this many findings of one code, the rest are only counted.
const MAX_OF_ONE_CODE: usize = 1000;

/// Checks of the game, whichever scenario is played. A check may leave unsaid what an earlier one has said.
const GAME_CHECKS: &[fn(&InForce, &mut Report)] = &[
    values::run,
    ids::run,
    grid::run,
    references::run,
    links::run,
    costs::run,
    forces::run,
    sequence::run,
    tables::run,
    track_boxes::run,
    rulebook::run,
];

/// Checks of one scenario on its compiled board.
const SCENARIO_CHECKS: &[fn(&Subject, &mut Report)] = &[setup::run, schedule::run, entries::run, conditions::run];

/// These two lists never find an error, so starting a game does not wait for them.
const GAME_DESIGN_CHECKS: &[fn(&InForce, &mut Report)] = &[fighting::run, factors::run, addenda::run, unused::run];
const SCENARIO_DESIGN_CHECKS: &[fn(&Subject, &mut Report)] = &[
    track_routes::run,
    lateness::run,
    objectives::run,
    scoring::run,
    ground::run,
    opening::run,
    phases::run,
    rolls::run,
];

/// How far a check goes. Each depth includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Depth {
    Errors,
    Design,
    Variants,
    Examples,
}

/// A scenario at its start.
struct Subject<'a> {
    in_force: &'a InForce,
    id: &'a ScenarioId,
    board: &'a Arc<Board>,
    start: Situation<'a>,
    ranges: OnceCell<Vec<ground::Range>>,
}

/// All that the validator has to say of an edition.
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// Errors first.
    pub findings: Vec<Finding>,
    pub dismissed: Vec<Finding>,
}

/// The findings of the edition's scenario or, if it names none, of every scenario: errors first.
pub fn check(printed: &Value, edition: &Edition) -> Vec<Finding> {
    review(printed, edition, &|| false).unwrap_or_default().findings
}

/// As [`check`], but also gives what is dismissed, and gives up once the answer is no longer wanted.
pub fn review(printed: &Value, edition: &Edition, is_cancelled: &dyn Fn() -> bool) -> Option<Review> {
    let all = check_to(Depth::Examples, printed, edition, is_cancelled)?;
    let (dismissed, findings) = all.into_iter().partition(|finding| finding.is_dismissed);
    Some(Review { findings: merge(findings), dismissed })
}

fn check_to(depth: Depth, printed: &Value, edition: &Edition, is_cancelled: &dyn Fn() -> bool) -> Option<Vec<Finding>> {
    let (first, mut findings) = check_scenarios(depth, printed, edition, is_cancelled)?;
    // With errors nothing can be played, and every variant and example would only say so again.
    if depth >= Depth::Variants && findings.iter().all(|finding| finding.severity != Severity::Error) {
        let mut report = Report { findings: variants::run(&first, edition, is_cancelled)? };
        if depth == Depth::Examples {
            examples::run(&first, None, &mut report, is_cancelled)?;
        }
        findings.extend(settle(&first, report));
    }
    Some(findings)
}

/// Every check that needs no other edition. Also gives the first scenario in force.
fn check_data(printed: &Value, edition: &Edition, is_cancelled: &dyn Fn() -> bool) -> Option<(InForce, Vec<Finding>)> {
    check_scenarios(Depth::Design, printed, edition, is_cancelled)
}

fn check_scenarios(
    depth: Depth,
    printed: &Value,
    edition: &Edition,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<(InForce, Vec<Finding>)> {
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
            for run in GAME_CHECKS.iter().chain(GAME_DESIGN_CHECKS.iter().filter(|_| depth >= Depth::Design)) {
                (!is_cancelled()).then(|| run(in_force, &mut of_game))?;
            }
        }
        let mut report = of_game.clone();
        changes::run(in_force, &mut report);
        if let Some((id, _)) = in_force.scenario() {
            let board = Arc::new(Board::compile(in_force));
            let position = Position::set_up(&board);
            let start = Situation::new(&board, &position, 1);
            let subject = Subject { in_force, id, board: &board, start, ranges: OnceCell::new() };
            for run in SCENARIO_CHECKS.iter().chain(SCENARIO_DESIGN_CHECKS.iter().filter(|_| depth >= Depth::Design)) {
                (!is_cancelled()).then(|| run(&subject, &mut report))?;
            }
        }
        findings.extend(settle(in_force, report));
    }
    Some((first, findings))
}

fn is_in_other_scenario(in_force: &InForce, path: &Path) -> bool {
    let is_other = |id| in_force.scenario_id.as_ref().is_some_and(|own| own.as_str() != id);
    matches!(path.words()[..], ["scenarios", id, ..] if is_other(id) && in_force.game().scenarios.contains_key(id))
}

/// Drops what belongs to another scenario or follows from an error, and notes where the rest is
/// written and whether it is dismissed.
fn settle(in_force: &InForce, Report { mut findings }: Report) -> Vec<Finding> {
    findings.retain(|it| it.places.iter().chain([&it.path]).any(|path| !is_in_other_scenario(in_force, path)));
    cascade::drop_followers(in_force, &mut findings);
    for finding in &mut findings {
        trace(in_force, finding);
        finding.anchor =
            finding.anchor.take().or_else(|| dismissing::anchor_of(&in_force.reading.document, &finding.path));
        finding.is_dismissed = in_force.game().dismissed.iter().any(|entry| finding.is_dismissed_by(entry));
        if finding.scenarios.is_empty() {
            finding.scenarios.extend(in_force.scenario_id.clone());
        }
    }
    findings
}

/// Follows a finding and its fixes from the game in force to the file, unless that has been done.
fn trace(in_force: &InForce, finding: &mut Finding) {
    if finding.source.is_none() {
        finding.source = Some(in_force.source_of(&finding.path));
        finding.proposals = finding.proposals.drain(..).filter_map(|fix| fix.in_file(in_force)).collect();
    }
}

/// Leaves out what is dismissed, and makes one of a finding that several scenarios share.
fn distinct(all: Vec<Finding>) -> Vec<Finding> {
    let mut merged = indexmap::IndexMap::<(_, Path, String), Finding>::new();
    for finding in all.into_iter().filter(|finding| !finding.is_dismissed) {
        let key = (finding.code, finding.path.clone(), finding.headline.clone());
        merged
            .entry(key)
            .and_modify(|first| first.scenarios.extend(finding.scenarios.iter().cloned()))
            .or_insert(finding);
    }
    merged.into_values().collect()
}

/// The distinct findings by severity and code, up to the limit.
fn merge(all: Vec<Finding>) -> Vec<Finding> {
    let mut by_code = indexmap::IndexMap::<_, Vec<Finding>>::new();
    distinct(all)
        .into_iter()
        .for_each(|finding| by_code.entry((finding.severity, finding.code)).or_default().push(finding));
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
        let mut errors = merge(check_to(Depth::Errors, printed, &edition, &|| false).unwrap_or_default());
        errors.retain(|finding| finding.severity == Severity::Error);
        if errors.is_empty() { Ok(Self(Arc::new(Board::compile(&in_force)))) } else { Err(errors) }
    }

    pub fn start(&self) -> State {
        State::start(self.0.clone())
    }
}

impl Subject<'_> {
    /// The units that are set up or scheduled.
    fn forces(&self) -> impl Iterator<Item = UnitIx> {
        let set_up = self.board.units().filter(|&unit| self.start.position[unit].at != Place::Off);
        set_up.chain(self.board.arrivals().flat_map(|arrival| self.board[arrival].units.iter().copied()))
    }

    fn ranges(&self) -> &[ground::Range] {
        self.ranges.get_or_init(|| ground::ranges(self))
    }

    fn name(&self, kind: Kind, id: impl AsRef<str>) -> String {
        self.board.game().name_of(kind, id)
    }
}
