//! Running the checks on an edition of a game.

use super::{
    CHECKS, Code, Finding, Report, Severity, Subject, examples, later_conflicts, merge, settle,
    variants,
};
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::{MissingPictures, Reading};
use sandtable_rules::board::Board;
use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) struct Check {
    pub run: Run,
    pub codes: &'static [&'static Code],
    /// Whether a turn condition can cause its errors, so that it is run again under each.
    pub is_under_conditions: bool,
    /// Whether no figure matters to it, so that a condition which changes only those is passed over.
    pub reads_only_names: bool,
    /// Whether it reports the errors of other checks, which it runs again.
    runs_others: bool,
}

/// What a check looks at.
pub(super) enum Run {
    /// The game, whichever scenario is played. Scenarios that change nothing share one run.
    Game(fn(&InForce, &mut Report)),
    /// The layers that were laid on for one scenario.
    Layers(fn(&InForce, &mut Report)),
    /// The file, with those of its pictures that cannot be found.
    Pictures(fn(&InForce, &MissingPictures, &mut Report)),
    /// One scenario on its compiled board.
    Scenario(fn(&Subject, &mut Report)),
    /// Other editions, once this one has no errors. [`Inquiry::findings`] calls these itself.
    Editions,
}

impl Check {
    pub const fn new(run: Run, codes: &'static [&'static Code]) -> Self {
        Self {
            run,
            codes,
            is_under_conditions: false,
            reads_only_names: false,
            runs_others: false,
        }
    }

    pub const fn also_under_conditions(self) -> Self {
        Self {
            is_under_conditions: true,
            ..self
        }
    }

    pub const fn reading_only_names(self) -> Self {
        Self {
            reads_only_names: true,
            ..self
        }
    }

    pub const fn running_others(self) -> Self {
        Self {
            runs_others: true,
            ..self
        }
    }

    /// Starting a game waits only for the checks that can bar it.
    fn belongs_to(&self, depth: Depth) -> bool {
        depth >= Depth::Design || self.can_find_errors()
    }

    fn can_find_errors(&self) -> bool {
        self.runs_others
            || self
                .codes
                .iter()
                .any(|code| code.severities.contains(&Severity::Error))
    }
}

/// How far a check goes. Each depth includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Depth {
    Errors,
    Design,
    Variants,
    Examples,
}

/// All that the validator has to say of an edition.
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// Errors first.
    pub findings: Vec<Finding>,
    pub dismissed: Vec<Finding>,
}

/// The findings of the edition's scenario or, if it names none, of every scenario: errors first.
/// Every picture is taken to be there.
pub fn check(printed: &Value, edition: &Edition) -> Vec<Finding> {
    review(printed, edition, &MissingPictures::new(), None, &|| false)
        .unwrap_or_default()
        .findings
}

/// As [`check`], but also gives what is dismissed, and gives up once the answer is no longer wanted.
/// What is unchanged since `earlier` is not read again.
pub fn review(
    printed: &Value,
    edition: &Edition,
    missing_pictures: &MissingPictures,
    earlier: Option<&Arc<Reading>>,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<Review> {
    let all = Inquiry {
        printed,
        missing_pictures,
        earlier,
        is_cancelled,
    }
    .findings(Depth::Examples, edition)?;
    let (dismissed, findings) = all.into_iter().partition(|finding| finding.is_dismissed);
    Some(Review {
        findings: merge(findings),
        dismissed,
    })
}

/// A file that is being checked. Its answers are `None` once it is cancelled.
#[derive(Clone, Copy)]
pub(super) struct Inquiry<'a> {
    pub printed: &'a Value,
    pub missing_pictures: &'a MissingPictures,
    pub earlier: Option<&'a Arc<Reading>>,
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl Inquiry<'_> {
    pub fn resolve(self, edition: &Edition) -> InForce {
        InForce::resolve_after(self.printed, edition, self.earlier)
    }

    pub fn findings(self, depth: Depth, edition: &Edition) -> Option<Vec<Finding>> {
        let first = self.resolve(edition);
        let inquiry = Inquiry {
            earlier: Some(&first.reading),
            ..self
        };
        if depth < Depth::Variants {
            return inquiry.of_scenarios(depth, &first, edition);
        }
        // With errors nothing can be played, and every variant and example would only say so again.
        let has_errors = AtomicBool::new(false);
        let is_needless = || has_errors.load(Ordering::Relaxed) || (self.is_cancelled)();
        let of_this = || {
            let findings = inquiry.of_scenarios(depth, &first, edition)?;
            has_errors.store(
                findings.iter().any(|it| it.severity == Severity::Error),
                Ordering::Relaxed,
            );
            Some(findings)
        };
        let of_others = || {
            let mut report = Report {
                findings: variants::run(
                    Inquiry {
                        is_cancelled: &is_needless,
                        ..inquiry
                    },
                    &first,
                    edition,
                )?,
            };
            report
                .findings
                .extend(later_conflicts::run(inquiry, &first, edition));
            if depth == Depth::Examples {
                examples::run(&first, None, &mut report, &is_needless)?;
            }
            Some(settle(&first, report))
        };
        let (findings, more) = rayon::join(of_this, of_others);
        Some(
            findings?
                .into_iter()
                .chain(if has_errors.into_inner() {
                    Vec::new()
                } else {
                    more?
                })
                .collect(),
        )
    }

    /// Every check that needs no other edition, from the `first` scenario in force.
    pub fn of_scenarios(
        self,
        depth: Depth,
        first: &InForce,
        edition: &Edition,
    ) -> Option<Vec<Finding>> {
        let others = first.game().scenarios.keys();
        let others = others
            .filter(|&id| edition.scenario.is_none() && Some(id) != first.scenario_id.as_ref());
        let others = others.map(|id| {
            InForce::resolve(
                self.printed,
                &Edition {
                    scenario: Some(id.clone()),
                    ..edition.clone()
                },
                Some(first),
            )
        });
        let checks = || {
            CHECKS
                .iter()
                .filter(|check| check.belongs_to(depth))
                .map(|check| &check.run)
        };
        let mut findings = Vec::new();
        let mut of_game = Report::default();
        let mut checked = None;
        for in_force in std::iter::once(first.clone()).chain(others) {
            let document = &in_force.reading.document;
            let is_new = checked.replace(document.clone()).as_ref() != Some(document);
            let board = OnceCell::new();
            // The board and its floods need nothing from the checks of the game, so both go on at once.
            let subject = rayon::in_place_scope(|scope| {
                if is_new {
                    scope.spawn(|_| {
                        of_game = Report::default();
                        for run in checks().take_while(|_| !(self.is_cancelled)()) {
                            if let Run::Game(run) = run {
                                run(&in_force, &mut of_game)
                            }
                        }
                    });
                }
                let (id, _) = in_force.scenario()?;
                let subject = Subject::new(
                    &in_force,
                    id,
                    board.get_or_init(|| Arc::new(Board::compile(&in_force))),
                );
                if depth >= Depth::Design && !(self.is_cancelled)() {
                    subject.ranges();
                }
                Some(subject)
            });
            let mut report = of_game.clone();
            for run in checks() {
                match (run, &subject) {
                    _ if (self.is_cancelled)() => return None,
                    (Run::Layers(run), _) => run(&in_force, &mut report),
                    (Run::Pictures(run), _) => run(&in_force, self.missing_pictures, &mut report),
                    (Run::Scenario(run), Some(subject)) => run(subject, &mut report),
                    _ => {}
                }
            }
            findings.extend(settle(&in_force, report));
        }
        Some(findings)
    }
}
