//! Keeping a project's findings, and the consequences of its addenda, up to date.

use super::picture_watch::PictureWatch;
use super::{Desk, Notice, Project, Workspace};
use crate::jobs::{Failed, Revision, Worker};
use indexmap::IndexMap;
use sandtable_check::{Consequences, Finding, Review, consequences, offer_fixes, review};
use sandtable_format::document::Value;
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::{AddendumId, MissingPictures, PicturePath};
use std::collections::BTreeSet;

pub struct Checker {
    findings: Worker<Checked>,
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
    pub fn start(window: &egui::Context) -> Self {
        Self {
            findings: Worker::start(window.clone()),
            pictures: PictureWatch::start(window.clone()),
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
        let document = self.history().document().clone();
        let shown = self.shown_edition();
        let edition = Edition {
            scenario: None,
            ..shown
        };
        let mut report = |Failed| {
            desk.notice = Some(Notice::problem(
                "The validator failed on this game, so findings are missing. Your work is safe.",
            ))
        };
        // The check of a large map would not end before the next dab of the brush, and would only slow that down.
        if is_drawing && self.ground().area() > 10_000 {
            return;
        }
        if checker.pictures.has_news(&self.album) && self.is_checked {
            self.revision_to_check = Revision::next();
            self.is_checked = false;
        }
        let answer = checker.findings.poll(self.revision_to_check, || {
            let file = document.clone();
            let edition = edition.clone();
            let seen = self.in_force.reading.clone();
            let album = self.album.clone();
            Box::new(move |is_stale| {
                let pictures = PicturePath::all_in(&file);
                let missing = album.missing(&pictures);
                let review = review(&file, &edition, &missing, Some(&seen), is_stale)?;
                Some(Checked {
                    review,
                    pictures,
                    missing,
                })
            })
        });
        if let Some(answer) = answer {
            let Checked {
                review,
                pictures,
                missing,
            } = answer.map_err(&mut report).unwrap_or_default();
            Review {
                findings: self.findings,
                dismissed: self.dismissed,
            } = review;
            checker.pictures.expect(pictures, missing.clone());
            self.missing_pictures = missing;
            self.is_checked = true;
            self.are_fixes_known = false;
        }
        if self.is_checked
            && let Some(answer) = checker.fixes.poll(self.revision_to_check, || {
                let file = document.clone();
                let of = edition.clone();
                let mut findings = self.findings.clone();
                let missing = self.missing_pictures.clone();
                Box::new(move |is_stale| {
                    offer_fixes(&file, &of, &missing, &mut findings, is_stale).map(|()| findings)
                })
            })
        {
            if let Ok(findings) = answer {
                self.findings = findings;
            }
            self.are_fixes_known = true;
        }
        // It takes a whole check for each entry, so it waits until it is looked at.
        if desk.workspace == Workspace::Addenda
            && let Some(answer) = checker.consequences.poll(self.revision, || {
                Box::new(move |is_stale| consequences_with_fixes(&document, &edition, is_stale))
            })
        {
            self.consequences = answer.map_err(report).unwrap_or_default();
            self.are_consequences_known = true;
        }
    }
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
    offer_fixes(
        file,
        &Edition {
            as_of: AsOf::Latest,
            ..edition.clone()
        },
        &MissingPictures::new(),
        findings,
        is_stale,
    )?;
    Some(all)
}
