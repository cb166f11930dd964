//! The desktop's own dialog for choosing a file. It runs on a thread, so that the window goes on drawing.

use super::Purpose;
use super::typed_path::PathQuestion;
use crate::app::App;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::jobs::Errand;
use crate::widgets::{self, Button, note};
use egui::{Context, Ui};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the desktop is asked to show.
pub struct FileRequest {
    /// The dialog starts in its folder, and offers its name to save under.
    pub suggested: PathBuf,
    pub is_saving: bool,
    /// What the kind of file is called.
    pub kind: String,
    pub extensions: Vec<&'static str>,
}

/// How the desktop's dialog ended.
pub enum FileReply {
    Chosen(PathBuf),
    Cancelled,
    /// This desktop has no file dialog.
    NoDialog,
}

/// Shows a dialog, and returns when it is closed.
pub(in crate::app) type Desktop = Arc<dyn Fn(FileRequest) -> FileReply + Send + Sync>;

/// The [`Desktop`] of a real window. It returns when the dialog is closed.
pub(in crate::app) fn show(request: FileRequest) -> FileReply {
    let mut dialog = rfd::FileDialog::new().add_filter(request.kind, &request.extensions);
    // Zenity does not start in a folder that is gone.
    if let Some(folder) = request.suggested.parent().filter(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    let chosen = if request.is_saving {
        dialog
            .set_file_name(
                request
                    .suggested
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy(),
            )
            .save_file()
    } else {
        dialog.pick_file()
    };
    match chosen {
        Some(file) => FileReply::Chosen(file),
        None if has_dialog() => FileReply::Cancelled,
        None => FileReply::NoDialog,
    }
}

#[cfg(any(windows, target_os = "macos"))]
fn has_dialog() -> bool {
    true
}

/// `rfd` tries the desktop's portal and then zenity. If it finds neither, it answers as for Cancel.
#[cfg(not(any(windows, target_os = "macos")))]
fn has_dialog() -> bool {
    let portal_version = async {
        let bus = zbus::Connection::session().await?;
        let portal = Some("org.freedesktop.portal.Desktop");
        let properties = Some("org.freedesktop.DBus.Properties");
        let property = ("org.freedesktop.portal.FileChooser", "version");
        bus.call_method(
            portal,
            "/org/freedesktop/portal/desktop",
            properties,
            "Get",
            &property,
        )
        .await
    };
    pollster::block_on(portal_version).is_ok()
        || std::process::Command::new("zenity")
            .arg("--version")
            .output()
            .is_ok_and(|it| it.status.success())
}

/// The window's side of a dialog that is open on the desktop.
struct Waiting {
    purpose: Box<dyn Purpose>,
    errand: Errand<FileReply>,
}

impl Dialog for Waiting {
    type Answer = FileReply;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, "Choose the file in the desktop's dialog");
        note(
            ui,
            "That dialog is a window of its own, and may be behind this one.",
        );
        if Button::new("Type the path instead")
            .tip("What you then choose in that dialog is not used.")
            .clicked(ui)
        {
            return Some(FileReply::NoDialog);
        }
        self.errand
            .collect()
            .map(|reply| reply.unwrap_or(FileReply::NoDialog))
    }

    fn answer(self, reply: FileReply, app: &mut App, ctx: &Context) {
        match reply {
            FileReply::Cancelled => self.purpose.give_up(app),
            FileReply::NoDialog => app.ask_for_path(self.purpose),
            FileReply::Chosen(chosen) => {
                let file = self.purpose.with_extension(chosen.clone());
                // The desktop has asked about replacing the name that was typed, but not this one.
                if file != chosen && file.exists() {
                    app.open_dialog(PathQuestion::new(self.purpose, file.display().to_string()));
                } else {
                    self.purpose.use_file(file, app, ctx);
                }
            }
        }
    }

    fn resists_dismissal(&self) -> bool {
        true
    }

    /// A dropped file must not change the game that the desktop's dialog is choosing a name for.
    fn takes_dropped(&self, _: &Path) -> bool {
        true
    }

    fn use_dropped(self, _: PathBuf, app: &mut App, _: &Context) {
        app.open_dialog(self);
    }
}

impl App {
    /// Asks for a file in the desktop's dialog or, where there is none, by its path.
    pub(in crate::app) fn choose_file(&mut self, purpose: impl Purpose + 'static, ctx: &Context) {
        let Some(desktop) = self.desktop.clone() else {
            return self.ask_for_path(Box::new(purpose));
        };
        let (kind, extensions) = purpose.filter();
        let request = FileRequest {
            suggested: self.suggested_file(&purpose),
            is_saving: purpose.is_saving(),
            kind,
            extensions,
        };
        let mut errand = Errand::default();
        errand.start(ctx, move |_| desktop(request));
        self.open_dialog(Waiting {
            purpose: Box::new(purpose),
            errand,
        });
    }
}
