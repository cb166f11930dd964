//! The question that is asked when a record was played on a version of the game that no date gives.

use crate::app::App;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::theme::colors;
use crate::widgets::{self, note};
use crate::words::count;
use egui::{Context, Ui};
use sandtable_format::document::Value;
use sandtable_format::layers::InForce;
use sandtable_format::wording::{ChangeInWords, compare};
use sandtable_playtest::MapFrame;
use sandtable_rules::play::{GameChanged, Record};

const MOST_DIFFERENCES: usize = 200;

/// Asks whether to play a record on the game as it now stands.
pub struct ChangedGame {
    /// What the record's branch is to be called.
    name: String,
    record: String,
    changed: GameChanged,
    /// Each as a sentence, if the version that was played could be found.
    differences: Vec<String>,
}

impl ChangedGame {
    pub fn new(name: &str, record: &str, changed: GameChanged) -> Self {
        Self {
            name: name.into(),
            record: record.into(),
            changed,
            differences: Vec::new(),
        }
    }

    /// Finds what has changed, if one of these versions of the file is what the record was played on.
    pub fn compare(&mut self, record: &Record, now: &Value, earlier: impl Iterator<Item = Value>) {
        let mut versions = earlier.map(|version| InForce::resolve(&version, &record.edition, None));
        let fits = |version: &InForce| record.changes_in(version, record.edition.as_of).is_none();
        let Some(played) = versions.find(fits) else {
            return;
        };
        let now = InForce::resolve(now, &record.edition, None);
        let old_frame = MapFrame::of(&played.reading);
        let new_frame = MapFrame::of(&now.reading);
        if old_frame == new_frame {
            self.differences = compare(&played.reading, &now.reading)
                .iter()
                .map(ChangeInWords::sentence)
                .collect();
        } else {
            // Every river, road and set-up would be listed as changed.
            let sentence = "The map has been resized or numbered anew. The record's hexes will be given their new labels.";
            self.differences = vec![sentence.into()];
            self.record = old_frame.carry_record(&self.record, &new_frame);
        }
    }

    fn list_differences(&self, ui: &mut Ui) {
        let lines = |ui: &mut Ui| {
            for sentence in self.differences.iter().take(MOST_DIFFERENCES) {
                ui.label(sentence);
            }
            let more = self.differences.len().saturating_sub(MOST_DIFFERENCES);
            if more > 0 {
                note(ui, format!("And {}.", count(more, "more change")));
            }
        };
        let well = egui::Frame::new()
            .fill(colors(ui).bar)
            .corner_radius(6)
            .inner_margin(10);
        well.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 4.0;
            egui::ScrollArea::vertical()
                .max_height(220.0)
                .show(ui, lines);
        });
    }
}

impl Dialog for ChangedGame {
    type Answer = bool;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, "The game has changed since this record was played");
        ui.label(self.changed.in_words());
        if !self.differences.is_empty() {
            self.list_differences(ui);
        }
        ui.label("On the game as it stands, its orders and dice may come out another way, or be refused.");
        widgets::answers(ui, [("Play it on this version", true), ("Cancel", false)])
    }

    fn answer(self, plays_it: bool, app: &mut App, _: &Context) {
        if plays_it && let Some(session) = &mut app.session {
            let outcome = session.load_record(&self.name, &self.record, None);
            app.report_unplayable(outcome);
        }
    }
}
