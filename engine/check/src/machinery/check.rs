//! What a check tells the validator about itself.

use super::code::{Code, Severity};
use super::finding::Report;
use super::scenario_at_start::ScenarioAtStart;
use super::touched::Aspect;
use sandtable_format::layers::InForce;
use sandtable_format::model::MissingPictures;

/// A function that looks for faults, with the codes that it explains.
pub(crate) struct Check {
    pub run: Run,
    pub codes: &'static [&'static Code],
    /// Whether a turn condition can cause its errors, so that it is run again under each.
    pub is_under_conditions: bool,
    /// What it has no eye for. It is not run again after an edit or a turn condition that changes
    /// only those.
    pub blind_spots: &'static [Aspect],
    /// Whether it reports errors under a code that another check explains.
    borrows_an_error: bool,
}

/// What a check looks at.
pub(crate) enum Run {
    /// The game, whichever scenario is played. Scenarios that change nothing share one run.
    Game(fn(&InForce, &mut Report)),
    /// The layers that were laid on for one scenario.
    Layers(fn(&InForce, &mut Report)),
    /// The file, with those of its pictures that cannot be found.
    Pictures(fn(&InForce, &MissingPictures, &mut Report)),
    /// One scenario on its compiled board.
    Scenario(fn(&ScenarioAtStart, &mut Report)),
    /// One scenario and the list of all checks, to run some again under its turn conditions.
    TurnConditions(fn(&ScenarioAtStart, &[Check], &mut Report)),
}

impl Check {
    pub const fn new(run: Run, codes: &'static [&'static Code]) -> Self {
        Self {
            run,
            codes,
            is_under_conditions: false,
            blind_spots: &[],
            borrows_an_error: false,
        }
    }

    /// Has a check of the game or of its layers run again under each turn condition.
    pub const fn also_under_conditions(self) -> Self {
        Self {
            is_under_conditions: true,
            ..self
        }
    }

    /// For a costly check of the game that does not look at which layers were laid on.
    pub const fn blind_to(self, aspects: &'static [Aspect]) -> Self {
        Self {
            blind_spots: aspects,
            ..self
        }
    }

    /// Says that it reports errors under another check's code.
    pub const fn borrowing_an_error(self) -> Self {
        Self {
            borrows_an_error: true,
            ..self
        }
    }

    /// Whether it can bar play. Starting a game waits only for the checks that can.
    pub fn can_find_errors(&self) -> bool {
        let runs_other_checks = matches!(self.run, Run::TurnConditions(_));
        runs_other_checks
            || self.borrows_an_error
            || self
                .codes
                .iter()
                .any(|code| code.severities.contains(&Severity::Error))
    }
}
