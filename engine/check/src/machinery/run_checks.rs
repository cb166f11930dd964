//! Running the checks on each scenario of one edition of a game.

use super::check::{Check, Run};
use super::finding::{Finding, Report};
use super::rank_findings::finish_findings;
use super::scenario_at_start::ScenarioAtStart;
use crate::CHECKS;
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::{MissingPictures, Reading};
use sandtable_rules::board::Board;
use std::cell::OnceCell;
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
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl Checker<'_> {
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
        let mut game_report = Report::default();
        let mut last_document = None;
        for in_force in self.scenarios_in_force(first, edition) {
            let document = &in_force.reading.document;
            let is_another_game = last_document.as_ref() != Some(document);
            last_document = Some(document.clone());

            // The board needs nothing from the checks of the game, so both go on at once.
            let board = OnceCell::new();
            let scenario = rayon::in_place_scope(|scope| {
                if is_another_game {
                    scope.spawn(|_| game_report = self.check_game(depth, &in_force));
                }
                self.compile(depth, &in_force, &board)
            });

            let mut report = game_report.clone();
            self.check_scenario(depth, &in_force, scenario.as_ref(), &mut report)?;
            findings.extend(finish_findings(&in_force, report));
        }
        Some(findings)
    }

    fn scenarios_in_force(
        self,
        first: &InForce,
        edition: &Edition,
    ) -> impl Iterator<Item = InForce> {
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
        let others = other_editions
            .into_iter()
            .map(move |edition| InForce::resolve(self.printed, &edition, Some(first)));
        std::iter::once(first.clone()).chain(others)
    }

    /// Compiles the scenario in force, if there is one, and keeps its board in `board`.
    fn compile<'a>(
        self,
        depth: Depth,
        in_force: &'a InForce,
        board: &'a OnceCell<Arc<Board>>,
    ) -> Option<ScenarioAtStart<'a>> {
        let (id, _) = in_force.scenario()?;
        let board = board.get_or_init(|| Arc::new(Board::compile(in_force)));
        let scenario = ScenarioAtStart::new(in_force, id, board);
        if depth >= Depth::Design && !(self.is_cancelled)() {
            // This is slow on a large map, so it is worked out while the game is being checked.
            scenario.reaches();
        }
        Some(scenario)
    }

    fn check_game(self, depth: Depth, in_force: &InForce) -> Report {
        let mut report = Report::default();
        for check in checks_at(depth) {
            if (self.is_cancelled)() {
                break;
            }
            if let Run::Game(run) = check.run {
                run(in_force, &mut report);
            }
        }
        report
    }

    fn check_scenario(
        self,
        depth: Depth,
        in_force: &InForce,
        scenario: Option<&ScenarioAtStart>,
        report: &mut Report,
    ) -> Option<()> {
        for check in checks_at(depth) {
            if (self.is_cancelled)() {
                return None;
            }
            match (&check.run, scenario) {
                (Run::Layers(run), _) => run(in_force, report),
                (Run::Pictures(run), _) => run(in_force, self.missing_pictures, report),
                (Run::Scenario(run), Some(scenario)) => run(scenario, report),
                (Run::TurnConditions(run), Some(scenario)) => run(scenario, CHECKS, report),
                (Run::Game(_), _) | (_, None) => {}
            }
        }
        Some(())
    }
}

fn checks_at(depth: Depth) -> impl Iterator<Item = &'static Check> {
    CHECKS
        .iter()
        .filter(move |check| depth >= Depth::Design || check.can_find_errors())
}
