//! Saving the open game, and putting another text of it in its place.

use super::{Desk, Project};
use crate::safekeeping::Digest;
use sandtable_exchange::disk::Output;
use sandtable_format::file::Source;
use std::io;
use std::path::Path;
use std::sync::Arc;

impl Project {
    /// Writes the game and its pictures. If it fails, the old file and the edits are as they were.
    pub fn save(&mut self, file: &Path, desk: &mut Desk) -> io::Result<()> {
        if let Some(cause) = self.lock() {
            return Err(io::Error::other(cause));
        }
        let guard = self.guard();
        guard.check(file, Output::Game)?;
        self.settle_new_ids(desk);
        let text = self.source.render(self.history.document())?;
        let mut album = self.album.clone();
        album.save_beside(file, self.history.document())?;
        guard.write(file, Output::Game, &text)?;

        self.saved_source = self.source.clone();
        self.album = album;
        self.on_disk = Some(Digest::of(&text));
        self.file = Some(std::path::absolute(file)?);
        self.saved = self.history.document().clone();
        self.note_in_file();
        Ok(())
    }

    /// Takes the file as it now is, in a step that Undo takes back.
    pub fn reload(&mut self, source: Source, desk: &mut Desk) {
        self.on_disk = Some(Digest::of(source.text()));
        self.saved = source.document().clone();
        self.replace_text("Reload the file", source, desk);
        self.saved_source = self.source.clone();
        self.note_in_file();
    }

    /// Takes another text of the game, with its comments, in a step that Undo takes back.
    pub fn replace_text(&mut self, step_name: &str, source: Source, desk: &mut Desk) {
        if self.digest() == Some(Digest::of(source.text())) {
            return;
        }
        self.history.replace(step_name, Arc::new(source));
        self.follow_source();
        self.refresh();
        desk.prune(self);
    }
}
