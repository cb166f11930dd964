//! The dialog that asks for a file by its path.

use super::Purpose;
use crate::app::App;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::theme::colors;
use crate::widgets::{self, answers, fields::first_field, note};
use egui::{Context, Key, Ui};
use sandtable_exchange::disk::is_same_file;
use std::path::{Path, PathBuf};

/// Asks for a path, and warns before another file is replaced.
pub struct PathQuestion {
    purpose: Box<dyn Purpose>,
    text: String,
    is_new: bool,
}

impl PathQuestion {
    pub fn new(purpose: Box<dyn Purpose>, text: String) -> Self {
        Self {
            purpose,
            text,
            is_new: true,
        }
    }

    /// A path that is copied from a file manager may come in quotes.
    fn file(&self) -> PathBuf {
        let typed = Path::new(self.text.trim().trim_matches(['"', '\'']));
        let in_home = typed
            .strip_prefix("~")
            .ok()
            .zip(std::env::home_dir())
            .map(|(rest, home)| home.join(rest));
        self.purpose
            .with_extension(in_home.unwrap_or_else(|| typed.into()))
    }
}

impl Dialog for PathQuestion {
    /// The file, or none for Cancel.
    type Answer = Option<PathBuf>;

    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer> {
        let is_saving = self.purpose.is_saving();
        let (noun, extension) = self.purpose.file_type();
        let own_file = session.and_then(|session| session.project.file.as_deref());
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
        let file = self.file();
        let is_saved_again = |own| self.purpose.saves_the_game() && is_same_file(own, &file);
        let replaces = is_saving && file.is_file() && !own_file.is_some_and(is_saved_again);
        if replaces {
            let text = "There is a file of that name already. To save over it, click Replace.";
            ui.colored_label(colors(ui).warning, text);
        } else {
            note(ui, self.purpose.hint());
        }
        let verb = if replaces {
            "Replace"
        } else if is_saving {
            "Save here"
        } else {
            "Open"
        };
        let goes_on = answers(ui, [(verb, true), ("Cancel", false)])?;
        if !goes_on {
            return Some(None);
        }
        // Enter alone must not destroy another file.
        let replaces_by_enter = replaces && ui.input(|input| input.key_pressed(Key::Enter));
        if self.text.trim().is_empty() || replaces_by_enter {
            field.request_focus();
            return None;
        }
        Some(Some(file))
    }

    fn answer(self, file: Option<PathBuf>, app: &mut App, ctx: &Context) {
        match file {
            Some(file) => self.purpose.use_file(file, app, ctx),
            None => self.purpose.give_up(app),
        }
    }

    fn dismiss(self, app: &mut App) {
        self.purpose.give_up(app);
    }

    fn takes_dropped(&self, file: &Path) -> bool {
        self.purpose.takes_dropped(file)
    }

    fn use_dropped(self, file: PathBuf, app: &mut App, ctx: &Context) {
        self.purpose.use_file(file, app, ctx);
    }
}

impl App {
    /// Asks for a file by its path, whether or not the desktop has a dialog.
    pub(in crate::app) fn ask_for_path(&mut self, purpose: Box<dyn Purpose>) {
        let text = if purpose.is_saving() {
            self.suggested_file(&*purpose).display().to_string()
        } else {
            String::new()
        };
        self.open_dialog(PathQuestion::new(purpose, text));
    }
}
