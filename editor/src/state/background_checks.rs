//! Keeping a project's findings, and the consequences of its addenda, up to date.

use super::picture_watch::PictureWatch;
use super::{Desk, Notice, Project, Workspace};
use crate::jobs::{Failed, Revision, Worker};
use indexmap::IndexMap;
use sandtable_check::{Consequences, Finding, Memory, Review, consequences, offer_fixes, review};
use sandtable_format::document::Value;
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::{AddendumId, MissingPictures, PicturePath};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The check of a map with more hexes than this would not end before the next dab of the brush,
/// and would only slow that down.
const MOST_HEXES_CHECKED_WHILE_DRAWING: usize = 10_000;

/// The threads that check the open game.
pub struct Checker {
    findings: Worker<Checked>,
    memory: Arc<Memory>,
    pictures: PictureWatch,
    fixes: Worker<Vec<Finding>>,
    consequences: Worker<IndexMap<AddendumId, Consequences>>,
}

/// The findings, with the pictures that were looked for.
#[derive(Default)]
struct Checked {
    review: Review,
    pictures: BTreeSet<PicturePath>,
    missing: MissingPictures,
}

impl Checker {
    /// Starts the threads, which wake the window when they have news.
    pub fn start(window: &egui::Context) -> Self {
        Self {
            findings: Worker::start(window.clone()),
            memory: Arc::default(),
            pictures: PictureWatch::start(window.clone()),
            fixes: Worker::start(window.clone()),
            consequences: Worker::start(window.clone()),
        }
    }
}

impl Project {
    /// Whether anything that is on show is still being worked out.
    pub fn is_checking(&self, desk: &Desk) -> bool {
        let awaits_consequences =
            desk.workspace == Workspace::Addenda && !self.are_consequences_known;
        !self.is_checked || !self.are_fixes_known || awaits_consequences
    }

    /// Asks the threads about the game as it stands, and takes in what they have found.
    pub fn collect_findings(&mut self, checker: &Checker, desk: &mut Desk, is_drawing: bool) {
        if is_drawing && self.ground().area() > MOST_HEXES_CHECKED_WHILE_DRAWING {
            return;
        }
        if checker.pictures.has_news(&self.album) && self.is_checked {
            self.revision_to_check = Revision::next();
            self.is_checked = false;
        }
        let edition = Edition {
            scenario: None,
            ..self.shown_edition()
        };
        self.collect_review(checker, &edition, desk);
        if self.is_checked {
            self.collect_fixes(checker, &edition);
        }
        // It takes a whole check for each entry, so it waits until it is looked at.
        if desk.workspace == Workspace::Addenda {
            self.collect_consequences(checker, &edition, desk);
        }
    }

    fn collect_review(&mut self, checker: &Checker, edition: &Edition, desk: &mut Desk) {
        let answer = checker.findings.poll(self.revision_to_check, || {
            let file = self.history.document().clone();
            let edition = edition.clone();
            let reading = self.in_force.reading.clone();
            let album = self.album.clone();
            let memory = checker.memory.clone();
            Box::new(move |is_stale| {
                let pictures = memory.pictures_in(&file);
                let missing = album.missing(&pictures);
                let review = review(&file, &edition, &missing, Some(&reading), &memory, is_stale)?;
                Some(Checked {
                    review,
                    pictures,
                    missing,
                })
            })
        });
        let Some(answer) = answer else { return };
        let checked = or_report_failure(answer, desk);
        self.findings = checked.review.findings;
        self.dismissed = checked.review.dismissed;
        checker
            .pictures
            .expect(checked.pictures, checked.missing.clone());
        self.missing_pictures = checked.missing;
        self.is_checked = true;
        self.are_fixes_known = false;
    }

    fn collect_fixes(&mut self, checker: &Checker, edition: &Edition) {
        let answer = checker.fixes.poll(self.revision_to_check, || {
            let file = self.history.document().clone();
            let edition = edition.clone();
            let mut findings = self.findings.clone();
            let missing = self.missing_pictures.clone();
            Box::new(move |is_stale| {
                offer_fixes(&file, &edition, &missing, &mut findings, is_stale)?;
                Some(findings)
            })
        });
        let Some(answer) = answer else { return };
        if let Ok(findings) = answer {
            self.findings = findings;
        }
        self.are_fixes_known = true;
    }

    fn collect_consequences(&mut self, checker: &Checker, edition: &Edition, desk: &mut Desk) {
        let answer = checker.consequences.poll(self.revision, || {
            let file = self.history.document().clone();
            let edition = edition.clone();
            Box::new(move |is_stale| consequences_with_fixes(&file, &edition, is_stale))
        });
        if let Some(answer) = answer {
            self.consequences = or_report_failure(answer, desk);
            self.are_consequences_known = true;
        }
    }
}

/// A thread's answer. If the thread failed, the designer is told, and the answer is empty.
fn or_report_failure<T: Default>(answer: Result<T, Failed>, desk: &mut Desk) -> T {
    if answer.is_err() {
        let text = "The validator failed on this game, so findings are missing. Your work is safe.";
        desk.notice = Some(Notice::problem(text));
    }
    answer.unwrap_or_default()
}

fn consequences_with_fixes(
    file: &Value,
    edition: &Edition,
    is_stale: &(dyn Fn() -> bool + Sync),
) -> Option<IndexMap<AddendumId, Consequences>> {
    let mut all = consequences(file, edition, is_stale)?;
    let findings = all
        .values_mut()
        .flat_map(|own| own.conflict.iter_mut().chain(&mut own.causes));
    let latest = Edition {
        as_of: AsOf::Latest,
        ..edition.clone()
    };
    offer_fixes(file, &latest, &MissingPictures::new(), findings, is_stale)?;
    Some(all)
}
