//! Taking a picture of the designer's into the game.

use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::state::{Notice, PictureUse};
use crate::workspaces::markdown_editor::with_picture;
use egui::Context;
use sandtable_check::describe_path;
use sandtable_format::document::Value;
use sandtable_format::model::{PicturePath, paths};
use std::path::PathBuf;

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
        let Some((picture, session)) = self.adopt_picture(file).zip(self.session.as_mut()) else {
            return;
        };
        session.with_scope(|scope, _| {
            let path = match wanted {
                PictureUse::Value(path) => path,
                PictureUse::InText(path, cursor) => {
                    let text = scope.project.value(&path).and_then(Value::as_text);
                    let text = with_picture(text.unwrap_or_default(), cursor, &picture);
                    return scope.edit("Insert a picture", move |edit, desk| {
                        desk.notice = Some(Notice::done(
                            "For a caption, type it between the square brackets.",
                        ));
                        edit.set(&path, text)
                    });
                }
            };
            if path == paths::scan() {
                let is_aligned = scope
                    .project
                    .scan()
                    .is_some_and(|(_, scan)| scan.alignment().is_some());
                return scope.edit_file("Choose a scan", move |edit, desk| {
                    edit.set_scan(&picture)?;
                    desk.open_tracing();
                    if !is_aligned {
                        desk.begin_aligning();
                    }
                    Ok(())
                });
            }
            let name = format!("Change {}", describe_path(scope.game(), &path));
            scope.edit(name, move |edit, _| {
                edit.write(&path, Some((&picture).into()))
            });
        });
    }

    fn adopt_picture(&mut self, file: &std::path::Path) -> Option<PicturePath> {
        let session = self.session.as_mut()?;
        let adopted = session
            .project
            .album
            .adopt(file)
            .inspect(|picture| session.gallery.forget(picture));
        match &adopted {
            Ok(_) => self.dialog = None,
            Err(error) => {
                let text = format!("{} {error}.", file.display());
                self.show_problem("This picture cannot be used", text);
            }
        }
        adopted.ok()
    }
}
