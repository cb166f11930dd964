//! Work that the window does not wait for.

use sandtable_engine::check::{Finding, check_unless};
use sandtable_engine::{document::Value, layers::Edition};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

/// Counts the versions of what the workspaces show, across all games opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    pub fn next() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

/// Runs the validator on a thread of its own. A newer request cancels an older one.
pub struct Checker {
    wanted: Arc<AtomicU64>,
    requests: Sender<(Revision, Value, Edition)>,
    answers: Receiver<(Revision, Vec<Finding>)>,
}

impl Checker {
    /// `wake` is called when an answer is ready.
    pub fn start(wake: impl Fn() + Send + 'static) -> Self {
        let wanted = Arc::new(AtomicU64::new(0));
        let ((requests, inbox), (outbox, answers)) = (channel::<(Revision, Value, Edition)>(), channel());
        let latest = wanted.clone();
        std::thread::spawn(move || {
            for (revision, document, edition) in inbox {
                let is_stale = || latest.load(Ordering::Relaxed) != revision.0;
                let findings = if is_stale() { None } else { check_unless(&document, &edition, is_stale) };
                if findings.is_some_and(|findings| outbox.send((revision, findings)).is_ok()) {
                    wake();
                }
            }
        });
        Self { wanted, requests, answers }
    }

    /// Asks for a revision's findings, once, and returns them when they have come.
    pub fn poll(&self, revision: Revision, document: &Value, edition: &Edition) -> Option<Vec<Finding>> {
        if self.wanted.swap(revision.0, Ordering::Relaxed) != revision.0 {
            let every_scenario = Edition { scenario: None, ..edition.clone() };
            self.requests.send((revision, document.clone(), every_scenario)).ok()?;
        }
        self.answers.try_iter().find(|(answered, _)| *answered == revision).map(|(_, findings)| findings)
    }
}
