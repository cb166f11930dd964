//! What each check found last time.

use super::finding::{Finding, Report};
use super::run_checks::Depth;
use super::touched::Touched;
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::{PicturePath, ScenarioId, VariantId};
use sandtable_rules::board::Board;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Each run that is kept holds a whole game, and there may be hundreds of variants and scenarios.
const MOST_RUNS_OF_A_DEPTH: usize = 24;

/// Kept from one review to the next, it spares the checks that an edit cannot have touched.
#[derive(Default)]
pub struct Memory(Mutex<Remembered>);

#[derive(Default)]
struct Remembered {
    /// What the last review was of.
    reviewed: Option<(Value, Edition)>,
    runs: Vec<Arc<PastRun>>,
    /// A file, with the pictures that it names.
    pictures: Option<(Value, BTreeSet<PicturePath>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Game,
    Scenario,
}

/// Which run of a review it is.
#[derive(PartialEq)]
pub(super) struct RunKey {
    pub stage: Stage,
    pub depth: Depth,
    pub scenario: Option<ScenarioId>,
    pub variants: Vec<VariantId>,
}

pub(super) struct PastRun {
    key: RunKey,
    pub in_force: InForce,
    /// The scenario as it was last compiled.
    pub board: Option<Arc<Board>>,
    /// For each check in turn, what it found.
    found: Vec<Vec<Finding>>,
}

/// One run of some checks, beside the last.
pub(super) struct Rerun<'a> {
    memory: &'a Memory,
    key: RunKey,
    pub last: Option<Arc<PastRun>>,
    found: Vec<Vec<Finding>>,
    /// A check may read what those before it have found, so it is spared only while that is the same.
    is_as_last_time: bool,
}

impl Memory {
    /// Every picture that a file names.
    pub fn pictures_in(&self, file: &Value) -> BTreeSet<PicturePath> {
        let last = self.lock().pictures.take();
        let pictures = if let Some((last_file, pictures)) = last
            && !Touched::in_file(&last_file, file).has_other_changes
        {
            pictures
        } else {
            PicturePath::all_in(file)
        };
        self.lock().pictures = Some((file.clone(), pictures.clone()));
        pictures
    }

    /// Lets go of what will be of no more use.
    pub(super) fn begin_review(&self, printed: &Value, edition: &Edition) {
        let mut remembered = self.lock();
        let last = remembered
            .reviewed
            .replace((printed.clone(), edition.clone()));
        let is_alike = last.is_some_and(|(last_file, last_edition)| {
            last_edition == *edition && !Touched::in_file(&last_file, printed).has_other_changes
        });
        if !is_alike {
            remembered.runs.clear();
        }
    }

    pub(super) fn rerun(&self, key: RunKey) -> Rerun<'_> {
        let last = self.lock().runs.iter().find(|run| run.key == key).cloned();
        Rerun {
            memory: self,
            key,
            last,
            found: Vec::new(),
            is_as_last_time: true,
        }
    }

    fn lock(&self) -> MutexGuard<'_, Remembered> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Rerun<'_> {
    /// Runs the next check or, if nothing that it sees has changed, repeats what it found.
    pub fn check(
        &mut self,
        is_untouched: bool,
        report: &mut Report,
        run: impl FnOnce(&mut Report),
    ) {
        let last_found = self.last.as_ref().map(|last| &last.found[self.found.len()]);
        let known = report.findings.len();
        match last_found {
            Some(findings) if is_untouched && self.is_as_last_time => {
                report.findings.extend_from_slice(findings);
            }
            _ => run(report),
        }
        let own = report.findings[known..].to_vec();
        self.is_as_last_time &= last_found == Some(&own);
        self.found.push(own);
    }

    /// Keeps the run for next time. `board` is the scenario's, if it had to be compiled.
    pub fn finish(self, in_force: &InForce, board: Option<Arc<Board>>) {
        let board = board.or_else(|| self.last.as_ref()?.board.clone());
        let runs = &mut self.memory.lock().runs;
        runs.retain(|run| run.key != self.key);
        let alike = runs.iter().filter(|run| run.key.depth == self.key.depth);
        if alike.count() < MOST_RUNS_OF_A_DEPTH {
            runs.push(Arc::new(PastRun {
                key: self.key,
                in_force: in_force.clone(),
                board,
                found: self.found,
            }));
        }
    }
}
