//! Running the checks on each scenario of one edition of a game.

use super::check::{Check, Run};
use super::finding::{Finding, Report};
use super::harmless_paint::is_harmless_paint;
use super::memory::{Memory, Rerun, RunKey, Stage};
use super::rank_findings::finish_findings;
use super::scenario_at_start::ScenarioAtStart;
use super::touched::Touched;
use crate::CHECKS;
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, InForce, Resolver};
use sandtable_format::model::{MissingPictures, Reading};
use sandtable_rules::board::Board;
use std::cell::{LazyCell, OnceCell};
use std::sync::Arc;

/// How far checking goes. Each depth includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Depth {
    /// Only the checks that can bar play are run.
    Errors,
    /// Every check of the edition itself is run.
    Design,
    /// The variants that are off and the addenda that are later are tried too.
    Variants,
    /// The examples of play are replayed too.
    Examples,
}

/// A file that is being checked. Its answers are `None` once it is cancelled.
#[derive(Clone, Copy)]
pub(crate) struct Checker<'a> {
    pub printed: &'a Value,
    pub missing_pictures: &'a MissingPictures,
    /// What is unchanged since this reading is not read again.
    pub earlier: Option<&'a Arc<Reading>>,
    pub memory: &'a Memory,
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl<'c> Checker<'c> {
    /// The game in force in an edition of the file.
    pub fn resolve(self, edition: &Edition) -> InForce {
        InForce::resolve_after(self.printed, edition, self.earlier)
    }

    /// The findings of those checks that can bar play. Some of them may be warnings.
    pub fn check_for_errors(self, edition: &Edition) -> Option<Vec<Finding>> {
        self.check_scenarios(Depth::Errors, &self.resolve(edition), edition)
    }

    /// Checks the scenario that is in force in `first` and, if the edition names none, all others.
    pub fn check_scenarios(
        self,
        depth: Depth,
        first: &InForce,
        edition: &Edition,
    ) -> Option<Vec<Finding>> {
        let mut findings = Vec::new();
        let mut game_report = None;
        let mut last_document = None;
        for in_force in scenarios_in_force(first, edition) {
            let document = &in_force.reading.document;
            if last_document.as_ref() != Some(document) {
                game_report = None;
            }
            last_document = Some(document.clone());
            let board = OnceCell::new();
            let found = self.check_scenario(depth, &in_force, edition, &mut game_report, &board)?;
            findings.extend(found);
        }
        Some(findings)
    }

    /// The board of the scenario that is in force, with the findings of the checks that can bar play.
    pub fn check_for_play(
        self,
        in_force: &InForce,
        edition: &Edition,
    ) -> (Arc<Board>, Vec<Finding>) {
        let board = OnceCell::new();
        let findings = self.check_scenario(Depth::Errors, in_force, edition, &mut None, &board);
        let board = board
            .into_inner()
            .unwrap_or_else(|| Arc::new(Board::compile(in_force)));
        (board, findings.unwrap_or_default())
    }

    /// Compiles the scenario in force, if there is one, and keeps its board in `board`.
    fn compile<'a>(
        self,
        depth: Depth,
        in_force: &'a InForce,
        board: &'a OnceCell<Arc<Board>>,
        earlier: Option<&Board>,
    ) -> Option<ScenarioAtStart<'a>> {
        let (id, _) = in_force.scenario()?;
        let board = board.get_or_init(|| Arc::new(Board::compile_after(in_force, earlier)));
        let scenario = ScenarioAtStart::new(in_force, id, board);
        if depth >= Depth::Design && !(self.is_cancelled)() {
            // This is slow on a large map, so it is worked out while the game is being checked.
            scenario.reaches();
        }
        Some(scenario)
    }

    fn rerun(self, stage: Stage, depth: Depth, in_force: &InForce, edition: &Edition) -> Rerun<'c> {
        self.memory.rerun(RunKey {
            stage,
            depth,
            scenario: in_force.scenario_id.clone(),
            variants: edition.variants.clone(),
        })
    }

    fn check_game(self, depth: Depth, in_force: &InForce, edition: &Edition) -> Option<Report> {
        let mut rerun = self.rerun(Stage::Game, depth, in_force, edition);
        let last = rerun.last.as_ref();
        let touched = last.map(|last| Touched::between(&last.in_force, in_force));
        let mut report = Report::default();
        for check in checks_at(depth) {
            if (self.is_cancelled)() {
                return None;
            }
            if let Run::Game(run) = check.run {
                let is_untouched = touched.as_ref().is_some_and(|it| it.escapes(check));
                rerun.check(is_untouched, &mut report, |report| run(in_force, report));
            }
        }
        rerun.finish(in_force, None);
        Some(report)
    }

    /// The game is checked too, unless its report is there already. `board` is filled if it is needed.
    fn check_scenario(
        self,
        depth: Depth,
        in_force: &InForce,
        edition: &Edition,
        game_report: &mut Option<Report>,
        board: &OnceCell<Arc<Board>>,
    ) -> Option<Vec<Finding>> {
        let mut rerun = self.rerun(Stage::Scenario, depth, in_force, edition);
        let earlier = rerun.last.as_ref().and_then(|last| last.board.clone());
        let scenario = LazyCell::new(|| self.compile(depth, in_force, board, earlier.as_deref()));
        // The board needs nothing from the checks of the game, so both go on at once.
        let is_untouched = rayon::in_place_scope(|scope| {
            if game_report.is_none() {
                scope.spawn(|_| *game_report = self.check_game(depth, in_force, edition));
            }
            let last = rerun.last.as_ref();
            let is_untouched = last.is_some_and(|last| is_harmless_paint(last, in_force));
            if !is_untouched {
                LazyCell::force(&scenario);
            }
            is_untouched
        });

        let mut report = Report::default();
        let of_game = game_report.clone()?;
        // The game's findings count as the first check, so any change in them reruns the rest.
        let is_spared = false;
        rerun.check(is_spared, &mut report, |report| *report = of_game);
        for check in checks_at(depth) {
            if (self.is_cancelled)() {
                return None;
            }
            let is_of_board = matches!(check.run, Run::Scenario(_) | Run::TurnConditions(_));
            let run_check = |report: &mut Report| match check.run {
                Run::Game(_) => {}
                Run::Layers(run) => run(in_force, report),
                Run::Pictures(run) => run(in_force, self.missing_pictures, report),
                Run::Scenario(run) => {
                    if let Some(scenario) = &*scenario {
                        run(scenario, report);
                    }
                }
                Run::TurnConditions(run) => {
                    if let Some(scenario) = &*scenario {
                        run(scenario, CHECKS, report);
                    }
                }
            };
            rerun.check(is_untouched && is_of_board, &mut report, run_check);
        }
        rerun.finish(in_force, board.get().cloned());
        Some(finish_findings(in_force, report))
    }
}

/// `first` and, if the edition names no scenario, the game in force in each of the others.
fn scenarios_in_force(first: &InForce, edition: &Edition) -> impl Iterator<Item = InForce> {
    let mut other_editions = Vec::new();
    if edition.scenario.is_none() {
        for id in first.game().scenarios.keys() {
            if Some(id) != first.scenario_id.as_ref() {
                other_editions.push(Edition {
                    scenario: Some(id.clone()),
                    ..edition.clone()
                });
            }
        }
    }
    // The addenda are laid on once for all of them.
    let mut resolver = None;
    let others = other_editions.into_iter().map(move |edition| {
        let resolver = resolver.get_or_insert_with(|| Resolver::after(first));
        resolver.resolve(&edition)
    });
    std::iter::once(first.clone()).chain(others)
}

fn checks_at(depth: Depth) -> impl Iterator<Item = &'static Check> {
    CHECKS
        .iter()
        .filter(move |check| depth >= Depth::Design || check.can_find_errors())
}
