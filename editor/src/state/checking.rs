//! Keeping a project's findings, and the consequences of its addenda, up to date.

use super::{Desk, Notice, Project, Workspace};
use crate::jobs::{Failed, Worker};
use indexmap::IndexMap;
use sandtable_engine::check::{Consequences, Finding, check_unless, consequences};
use sandtable_engine::layers::Edition;
use sandtable_engine::model::AddendumId;

pub struct Checker {
    findings: Worker<Vec<Finding>>,
    consequences: Worker<IndexMap<AddendumId, Consequences>>,
}

impl Checker {
    pub fn start(window: &egui::Context) -> Self {
        Self { findings: Worker::start(window.clone()), consequences: Worker::start(window.clone()) }
    }
}

impl Project {
    /// Whether anything that is on show is still being worked out.
    pub fn is_checking(&self, desk: &Desk) -> bool {
        !self.is_checked || (desk.workspace == Workspace::Addenda && !self.are_consequences_known)
    }

    pub fn collect_findings(&mut self, checker: &Checker, desk: &mut Desk) {
        let (document, shown) = (self.history().document().clone(), self.shown_edition());
        let edition = Edition { scenario: None, ..shown };
        let mut report = |Failed| {
            desk.notice =
                Some(Notice::problem("The validator failed on this game, so findings are missing. Your work is safe."))
        };
        let (file, of) = (document.clone(), edition.clone());
        if let Some(answer) =
            checker.findings.poll(self.revision, || Box::new(move |is_stale| check_unless(&file, &of, is_stale)))
        {
            (self.findings, self.is_checked) = (answer.map_err(&mut report).unwrap_or_default(), true);
        }
        // It takes a whole check for each entry, so it waits until it is looked at.
        if desk.workspace == Workspace::Addenda
            && let Some(answer) = checker
                .consequences
                .poll(self.revision, || Box::new(move |is_stale| consequences(&document, &edition, is_stale)))
        {
            (self.consequences, self.are_consequences_known) = (answer.map_err(report).unwrap_or_default(), true);
        }
    }
}
