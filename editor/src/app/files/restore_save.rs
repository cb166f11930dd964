//! The dialog that brings back an earlier save.

use crate::app::App;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::safekeeping::earlier_saves::{self, EarlierSave};
use crate::state::Notice;
use crate::widgets::{self, Row};
use egui::{Context, Ui};
use sandtable_exchange::disk::read_game;
use std::path::{Path, PathBuf};

struct EarlierSaves(Vec<EarlierSave>);

impl Dialog for EarlierSaves {
    /// The copy to restore, or none for Close.
    type Answer = Option<PathBuf>;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        let saves = self.0.as_slice();
        widgets::title(ui, "Restore an earlier save");
        ui.label(match saves {
            [] => "There is none yet. Each time that you save, the version before is kept.",
            _ => "Click one to bring it into this window. Undo takes it back, and the file stays as it is until you save.",
        });
        let list = egui::ScrollArea::vertical()
            .max_height(300.0)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let mut chosen = None;
                for (save, place) in saves.iter().zip(1..) {
                    let name = format!("Saved on {}", save.time);
                    let age = format!("{place} back");
                    if Row::new(&name, &age, false).show(ui, |_, _| {}).clicked() {
                        chosen = Some(save.copy.clone());
                    }
                }
                chosen
            });
        list.inner
            .map(Some)
            .or(widgets::answers(ui, [("Close", None)]))
    }

    fn answer(self, copy: Option<PathBuf>, app: &mut App, _: &Context) {
        if let Some(copy) = copy {
            app.restore(&copy);
        }
    }
}

impl App {
    pub(in crate::app) fn offer_earlier_saves(&mut self) {
        let file = self
            .session
            .as_ref()
            .and_then(|session| session.project.file.as_ref());
        let saves = self
            .safe
            .as_ref()
            .zip(file)
            .map(|(safe, file)| earlier_saves::list(&safe.folder, file));
        self.open_dialog(EarlierSaves(saves.unwrap_or_default()));
    }

    fn restore(&mut self, copy: &Path) {
        let Some(Session { project, desk, .. }) = &mut self.session else {
            return;
        };
        match read_game(copy) {
            Ok(source) => {
                project.replace_text("Restore an earlier save", source, desk);
                desk.notice = Some(Notice::done(
                    "The earlier save is on show. Save to keep it, or undo.",
                ));
            }
            Err(error) => {
                let text = crate::words::cannot_read(copy, &error);
                self.show_problem("This save cannot be restored", text);
            }
        }
    }
}
