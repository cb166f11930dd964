//! The question that is asked when a record was played on a version of the game that no date gives.

use crate::theme::colors;
use crate::widgets::{self, note};
use crate::words::count;
use egui::Ui;
use sandtable_format::document::Value;
use sandtable_format::layers::InForce;
use sandtable_format::model::Reading;
use sandtable_format::wording::compare;
use sandtable_rules::play::{GameChanged, Record};

const MOST_DIFFERENCES: usize = 200;

pub struct ChangedGame {
    /// What the record's branch is to be called.
    pub name: String,
    pub record: String,
    pub changed: GameChanged,
    /// Each as a sentence, if the version that was played could be found.
    pub differences: Vec<String>,
}

/// What has changed since a record was played, if one of these versions of the file is what it was played on.
pub fn differences(
    record: &Record,
    now: &Value,
    earlier: impl Iterator<Item = Value>,
) -> Vec<String> {
    let now: &Reading = &InForce::resolve(now, &record.edition, None).reading;
    for version in earlier {
        let played = InForce::resolve(&version, &record.edition, None);
        if record.changes_in(&played, record.edition.as_of).is_none() {
            return compare(&played.reading, now)
                .iter()
                .map(|told| told.sentence())
                .collect();
        }
    }
    Vec::new()
}

impl ChangedGame {
    /// True to load it, and false to leave it.
    pub fn ask(&self, ui: &mut Ui) -> Option<bool> {
        widgets::title(ui, "The game has changed since this record was played");
        ui.label(self.changed.in_words());
        if !self.differences.is_empty() {
            let well = egui::Frame::new()
                .fill(colors(ui).bar)
                .corner_radius(6)
                .inner_margin(10);
            well.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 4.0;
                egui::ScrollArea::vertical()
                    .max_height(220.0)
                    .show(ui, |ui| {
                        for sentence in self.differences.iter().take(MOST_DIFFERENCES) {
                            ui.label(sentence);
                        }
                        if self.differences.len() > MOST_DIFFERENCES {
                            note(
                                ui,
                                format!(
                                    "And {}.",
                                    count(self.differences.len() - MOST_DIFFERENCES, "more change")
                                ),
                            );
                        }
                    });
            });
        }
        ui.label("On the game as it stands, its orders and dice may come out another way, or be refused.");
        widgets::answers(ui, [("Play it on this version", true), ("Cancel", false)])
    }
}
