//! Taking a picture of the designer's into the game.

use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::state::{Notice, PictureUse, Scope};
use crate::workspaces::markdown_editor::with_picture;
use egui::Context;
use sandtable_check::describe_path;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{PicturePath, paths};
use std::ops::Range;
use std::path::PathBuf;

/// A picture is being chosen for this use.
pub struct OpenPicture(pub PictureUse);

impl Purpose for OpenPicture {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("picture", "png, .jpg or .svg")
    }

    fn filter(&self) -> (String, Vec<&'static str>) {
        let extensions = vec!["png", "jpg", "jpeg", "svg", "PNG", "JPG", "JPEG", "SVG"];
        ("PNG, JPEG or SVG".into(), extensions)
    }

    fn takes_dropped(&self, _: &std::path::Path) -> bool {
        true
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        app.use_picture(&file, self.0);
    }
}

impl App {
    /// Takes in the picture in `file`, and puts it to its use.
    pub(in crate::app) fn use_picture(&mut self, file: &std::path::Path, wanted: PictureUse) {
        let Some(picture) = self.adopt_picture(file) else {
            return;
        };
        let Some(session) = &mut self.session else {
            return;
        };
        session.with_scope(|scope, _| match wanted {
            PictureUse::InText(path, cursor) => insert_in_text(scope, path, cursor, &picture),
            PictureUse::Value(path) if path == paths::scan() => set_scan(scope, picture),
            PictureUse::Value(path) => set_value(scope, path, picture),
        });
    }

    /// Copies a picture into the game's album. If it cannot be used, the designer is told why.
    fn adopt_picture(&mut self, file: &std::path::Path) -> Option<PicturePath> {
        let session = self.session.as_mut()?;
        match session.project.album.adopt(file) {
            Ok(picture) => {
                session.gallery.forget(&picture);
                Some(picture)
            }
            Err(error) => {
                let text = format!("{} {error}.", file.display());
                self.show_problem("This picture cannot be used", text);
                None
            }
        }
    }
}

fn insert_in_text(
    scope: &mut Scope,
    path: Path,
    cursor: Option<Range<usize>>,
    picture: &PicturePath,
) {
    let text = scope.project.value(&path).and_then(Value::as_text);
    let text = with_picture(text.unwrap_or_default(), cursor, picture);
    scope.edit("Insert a picture", move |edit, desk| {
        desk.notice = Some(Notice::done(
            "For a caption, type it between the square brackets.",
        ));
        edit.set(&path, text)
    });
}

fn set_scan(scope: &mut Scope, picture: PicturePath) {
    let old = scope.project.scan();
    let is_aligned = old.is_some_and(|(_, scan)| scan.alignment().is_some());
    scope.edit_file("Choose a scan", move |edit, desk| {
        edit.set_scan(&picture)?;
        desk.open_tracing();
        if !is_aligned {
            desk.begin_aligning();
        }
        Ok(())
    });
}

fn set_value(scope: &mut Scope, path: Path, picture: PicturePath) {
    let name = format!("Change {}", describe_path(scope.game(), &path));
    scope.edit(name, move |edit, _| {
        edit.write(&path, Some((&picture).into()))
    });
}
