//! The dialog that asks for a file by its path.

use super::Purpose;
use crate::theme::colors;
use crate::widgets::{self, answers, fields::first_field, note};
use egui::{Key, Ui};
use sandtable_exchange::disk::is_same_file;
use std::path::PathBuf;

pub struct PathQuestion {
    text: String,
    is_new: bool,
}

impl PathQuestion {
    pub fn new(text: String) -> Self {
        Self { text, is_new: true }
    }

    /// A path that is copied from a file manager may come in quotes.
    fn file(&self, purpose: &Purpose) -> PathBuf {
        let typed = std::path::Path::new(self.text.trim().trim_matches(['"', '\'']));
        let in_home = typed
            .strip_prefix("~")
            .ok()
            .zip(std::env::home_dir())
            .map(|(rest, home)| home.join(rest));
        purpose.with_extension(in_home.unwrap_or_else(|| typed.into()))
    }

    /// Once it is answered: the file, unless it was cancelled.
    pub fn ask(
        &mut self,
        ui: &mut Ui,
        purpose: &Purpose,
        own_file: Option<&PathBuf>,
    ) -> Option<Option<PathBuf>> {
        let is_saving = purpose.is_saving();
        let (noun, extension) = purpose.file_type();
        let own_file = own_file.filter(|_| matches!(purpose, Purpose::Save { .. }));
        widgets::title(
            ui,
            if is_saving {
                format!("Save the {noun}")
            } else {
                format!("Open a {noun}")
            },
        );
        let field = first_field(
            ui,
            "File",
            &mut self.text,
            &format!("The path of a .{extension} file"),
            &mut self.is_new,
        );
        let file = self.file(purpose);
        let replaces =
            is_saving && file.is_file() && !own_file.is_some_and(|own| is_same_file(own, &file));
        if replaces {
            ui.colored_label(
                colors(ui).warning,
                "There is a file of that name already. To save over it, click Replace.",
            )
        } else {
            note(
                ui,
                if is_saving {
                    "Type the folder and the file's name."
                } else if matches!(purpose, Purpose::OpenRecord) {
                    "Type or paste its path."
                } else {
                    "Type or paste its path. You can also drop a file on the window."
                },
            )
        };
        let verb = if replaces {
            "Replace"
        } else if is_saving {
            "Save here"
        } else {
            "Open"
        };
        match answers(ui, [(verb, true), ("Cancel", false)])? {
            // Enter alone must not destroy another file.
            true if self.text.trim().is_empty()
                || (replaces && ui.input(|input| input.key_pressed(Key::Enter))) =>
            {
                field.request_focus();
                None
            }
            true => Some(Some(file)),
            false => Some(None),
        }
    }
}
