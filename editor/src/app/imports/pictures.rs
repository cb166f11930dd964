//! Taking a picture of the designer's into the game.

use crate::app::App;
use crate::app::file_choice::Purpose;
use egui::Context;
use sandtable_check::describe_path;
use sandtable_format::document::Path;
use sandtable_format::model::{PicturePath, paths};
use std::path::PathBuf;

/// With the value that the picture is for.
pub struct OpenPicture(pub Path);

impl Purpose for OpenPicture {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("picture", "png or .jpg")
    }

    fn filter(&self) -> (String, Vec<&'static str>) {
        let extensions = vec!["png", "jpg", "jpeg", "PNG", "JPG", "JPEG"];
        ("PNG or JPEG".into(), extensions)
    }

    fn takes_dropped(&self, _: &std::path::Path) -> bool {
        true
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        app.use_picture(&file, self.0);
    }
}

impl App {
    /// Sets the value at `path` to the picture in `file`, or makes it the scan if that is the path.
    pub(in crate::app) fn use_picture(&mut self, file: &std::path::Path, path: Path) {
        let Some((picture, session)) = self.adopt_picture(file).zip(self.session.as_mut()) else {
            return;
        };
        session.with_scope(|scope, _| {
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
