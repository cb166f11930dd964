//! An export that is being written while the designer works on.

use crate::app::App;
use crate::jobs::Errand;
use crate::state::Notice;
use crate::theme::colors;
use crate::widgets::Button;
use egui::{Align2, Context, Ui, vec2};
use sandtable_exchange::Export;
use sandtable_exchange::disk::Output;
use sandtable_exchange::print::{Choices, Product};
use sandtable_scene::render::{ExportError, Progress};
use std::path::PathBuf;
use std::time::Duration;

/// One export, on its own thread.
pub struct Running {
    file: PathBuf,
    progress: Progress,
    /// It ends with the warnings.
    errand: Errand<Result<Vec<String>, ExportError>>,
}

impl Running {
    fn show(&self, ui: &mut Ui) {
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let doing = if self.progress.is_cancelled() {
            "Cancelling"
        } else {
            "Exporting"
        };
        ui.add(egui::Label::new(format!("{doing} {name}…")).truncate());
        ui.horizontal(|ui| {
            let bar = egui::ProgressBar::new(self.progress.done() as f32).fill(colors(ui).accent);
            ui.add(bar.desired_width(220.0).desired_height(8.0));
            let cancel = Button::new("Cancel").tip("Stops the export. No file is written.");
            if cancel.clicked(ui) {
                self.progress.cancel();
            }
        });
    }
}

impl App {
    /// Starts writing a file. [`Self::watch_exports`] tells how it ends.
    pub(in crate::app) fn export_art(
        &mut self,
        mut choices: Choices,
        file: PathBuf,
        ctx: &Context,
    ) {
        let Some(session) = &mut self.session else {
            return;
        };
        // A name that ends in another product's extension is the designer's last word on it.
        choices.product = Product::of_file(&file).unwrap_or(choices.product);
        session.last_export = choices.clone();
        let project = &session.project;
        let mut errand = Errand::default();
        let progress = Progress::default();
        let document = project.history().document().clone();
        let album = project.album.clone();
        let guard = project.guard();
        let output = file.clone();
        let watched = progress.clone();
        errand.start(ctx, move |_| {
            let refused = |cause: &dyn std::fmt::Display| {
                ExportError::Refused(format!("{}: {cause}", output.display()))
            };
            guard
                .check(&output, Output::Export)
                .map_err(|error| refused(&error))?;
            let export = Export::new(&document, album, &choices)?;
            let warnings = export.warnings();
            guard
                .write(&output, Output::Export, &export.bytes(&watched)?)
                .map_err(|error| refused(&error))?;
            Ok(warnings)
        });
        self.exports.push(Running {
            file,
            progress,
            errand,
        });
    }

    /// Tells of an export that has ended, and shows how far the others have got.
    pub(in crate::app) fn watch_exports(&mut self, ctx: &Context) {
        // News waits until the dialog in hand is answered.
        if self.dialogs.is_empty() {
            self.collect_an_export(ctx);
        }
        if self.exports.is_empty() {
            return;
        }
        ctx.request_repaint_after(Duration::from_millis(120));
        egui::Area::new(egui::Id::unique("exports"))
            .anchor(Align2::RIGHT_BOTTOM, vec2(-12.0, -40.0))
            .show(ctx, |ui| {
                egui::Frame::popup(ui.style())
                    .inner_margin(12)
                    .show(ui, |ui| {
                        ui.set_width(300.0);
                        for export in &self.exports {
                            export.show(ui);
                        }
                    });
            });
    }

    /// Only the first that has ended, since telling of it may open a dialog.
    fn collect_an_export(&mut self, ctx: &Context) {
        for index in 0..self.exports.len() {
            let Some(outcome) = self.exports[index].errand.collect() else {
                continue;
            };
            let failed = ExportError::Refused("Sandtable failed. Your work is safe.".into());
            let file = self.exports.remove(index).file;
            self.tell_of_export(&file, outcome.unwrap_or(Err(failed)));
            ctx.request_repaint();
            return;
        }
    }

    fn tell_of_export(
        &mut self,
        file: &std::path::Path,
        outcome: Result<Vec<String>, ExportError>,
    ) {
        let notice = match outcome {
            Ok(warnings) if warnings.is_empty() => {
                Notice::done(format!("Exported to {}.", file.display()))
            }
            Ok(warnings) => {
                let text = format!("{} is written.\n\n{}", file.display(), warnings.join("\n"));
                return self.show_problem("Exported, with a warning", text);
            }
            Err(ExportError::Cancelled) => {
                Notice::done("The export was cancelled. No file was written.")
            }
            Err(ExportError::Refused(text)) => {
                return self.show_problem("Nothing was exported", text);
            }
        };
        if let Some(session) = &mut self.session {
            session.desk.notice = Some(notice);
        }
    }
}
