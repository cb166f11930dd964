//! Keeping a project's findings, and the consequences of its addenda, up to date.

use super::{Desk, Notice, Project, Workspace};
use crate::jobs::{Failed, Worker};
use indexmap::IndexMap;
use sandtable_engine::check::{Consequences, Finding, Review, consequences, offer_fixes, review};
use sandtable_engine::document::Value;
use sandtable_engine::layers::{AsOf, Edition};
use sandtable_engine::model::AddendumId;

pub struct Checker {
    findings: Worker<Review>,
    fixes: Worker<Vec<Finding>>,
    consequences: Worker<IndexMap<AddendumId, Consequences>>,
}

impl Checker {
    pub fn start(window: &egui::Context) -> Self {
        Self {
            findings: Worker::start(window.clone()),
            fixes: Worker::start(window.clone()),
            consequences: Worker::start(window.clone()),
        }
    }
}

impl Project {
    /// Whether anything that is on show is still being worked out.
    pub fn is_checking(&self, desk: &Desk) -> bool {
        !(self.is_checked && self.are_fixes_known)
            || (desk.workspace == Workspace::Addenda && !self.are_consequences_known)
    }

    pub fn collect_findings(&mut self, checker: &Checker, desk: &mut Desk, is_drawing: bool) {
        let (document, shown) = (self.history().document().clone(), self.shown_edition());
        let edition = Edition { scenario: None, ..shown };
        let mut report = |Failed| {
            desk.notice =
                Some(Notice::problem("The validator failed on this game, so findings are missing. Your work is safe."))
        };
        // The check of a large map would not end before the next dab of the brush, and would only slow that down.
        if is_drawing && self.ground().area() > 10_000 {
            return;
        }
        let (file, of, seen) = (document.clone(), edition.clone(), self.in_force.reading.clone());
        if let Some(answer) =
            checker.findings.poll(self.revision, || Box::new(move |is_stale| review(&file, &of, Some(&seen), is_stale)))
        {
            Review { findings: self.findings, dismissed: self.dismissed } =
                answer.map_err(&mut report).unwrap_or_default();
            (self.is_checked, self.are_fixes_known) = (true, false);
        }
        if self.is_checked
            && let Some(answer) = checker.fixes.poll(self.revision, || {
                let (file, of, mut findings) = (document.clone(), edition.clone(), self.findings.clone());
                Box::new(move |is_stale| offer_fixes(&file, &of, &mut findings, is_stale).map(|()| findings))
            })
        {
            answer.into_iter().for_each(|findings| self.findings = findings);
            self.are_fixes_known = true;
        }
        // It takes a whole check for each entry, so it waits until it is looked at.
        if desk.workspace == Workspace::Addenda
            && let Some(answer) = checker.consequences.poll(self.revision, || {
                Box::new(move |is_stale| consequences_with_fixes(&document, &edition, is_stale))
            })
        {
            (self.consequences, self.are_consequences_known) = (answer.map_err(report).unwrap_or_default(), true);
        }
    }
}

fn consequences_with_fixes(
    file: &Value,
    edition: &Edition,
    is_stale: &(dyn Fn() -> bool + Sync),
) -> Option<IndexMap<AddendumId, Consequences>> {
    let mut all = consequences(file, edition, is_stale)?;
    let findings = all.values_mut().flat_map(|own| own.conflict.iter_mut().chain(&mut own.causes));
    offer_fixes(file, &Edition { as_of: AsOf::Latest, ..edition.clone() }, findings, is_stale)?;
    Some(all)
}
