//! The open game and its file: saving, and what another program may have done to it meanwhile.

use super::{Desk, Project};
use crate::safekeeping::Digest;
use sandtable_engine::ReadError;
use sandtable_exchange::disk::{Guard, Output, read_file, remove_leftovers};
use sandtable_exchange::pictures::Album;
use sandtable_format::document::Value;
use sandtable_format::file::Source;
use sandtable_format::model::FORMAT;
use std::io;
use std::path::Path;
use std::sync::Arc;

pub enum OnDisk {
    /// As it was last opened or saved. So is the file of a game that has none.
    Same,
    Gone,
    /// With its text, unless that cannot be read.
    Changed(Option<String>),
}

impl Project {
    /// `on_disk` is of the text that the game began from.
    pub fn belonging_to(mut self, file: &Path, on_disk: Option<Digest>) -> Self {
        self.file = Some(std::path::absolute(file).unwrap_or(file.into()));
        self.album = Album::of(file);
        self.on_disk = on_disk;
        remove_leftovers(file);
        self.set_astray(on_disk != Some(Digest::of(self.source.text())));
        self
    }

    /// Whether the game would be lost with the window, edited or not.
    pub fn set_astray(&mut self, is_astray: bool) {
        self.is_astray = is_astray;
        self.is_file_broken = false;
        self.note_changes();
    }

    pub(super) fn note_changes(&mut self) {
        self.is_changed =
            self.is_astray || self.saved != *self.history().document() || self.has_other_comments();
    }

    /// Whether a save would change the file although the game in it is the same.
    fn has_other_comments(&self) -> bool {
        !Arc::ptr_eq(&self.source, &self.saved_source) && self.digest() != self.on_disk
    }

    /// Of the text that a save would write.
    fn digest(&self) -> Option<Digest> {
        self.source
            .render(self.history().document())
            .ok()
            .map(|text| Digest::of(&text))
    }

    /// Takes up the text that belongs to the present step of the history.
    pub(super) fn follow_source(&mut self) {
        self.source = self
            .history
            .replacing_source()
            .unwrap_or(&self.opened_source)
            .clone();
        self.note_changes();
    }

    /// What keeps an export from replacing this game, another, or their pictures.
    pub fn guard(&self) -> Guard {
        Guard::of_open_game(self.file.as_deref(), self.history().document(), &self.album)
    }

    /// Why it may be looked at but not changed.
    pub fn lock(&self) -> Option<String> {
        let format = self
            .source
            .document()
            .child("format")
            .and_then(Value::as_number)
            .filter(|&it| it > f64::from(FORMAT))?;
        Some(format!(
            "A later Sandtable saved this game, in format {format}. This one knows format {FORMAT}, so it only shows what it understands."
        ))
    }

    pub fn look_at_file(&self) -> OnDisk {
        match self.file.as_deref().map(read_file) {
            None => OnDisk::Same,
            Some(Err(ReadError::Io(_))) if self.file.iter().all(|file| !file.exists()) => {
                OnDisk::Gone
            }
            Some(Ok(text)) if Some(Digest::of(&text)) == self.on_disk => OnDisk::Same,
            Some(text) => OnDisk::Changed(text.ok()),
        }
    }

    /// Takes the file as it now is, in a step that Undo takes back.
    pub fn reload(&mut self, source: Source, desk: &mut Desk) {
        self.on_disk = Some(Digest::of(source.text()));
        self.saved = source.document().clone();
        self.become_game("Reload the file", source, desk);
        self.saved_source = self.source.clone();
        self.set_astray(false);
    }

    /// Takes another text of the game, with its comments, in a step that Undo takes back.
    pub fn become_game(&mut self, name: &str, source: Source, desk: &mut Desk) {
        if self.digest() == Some(Digest::of(source.text())) {
            return;
        }
        self.history.replace(name, Arc::new(source));
        self.follow_source();
        self.refresh();
        desk.prune(self);
    }

    /// If it fails, the old file and the edits are as they were.
    pub fn save(&mut self, file: &Path, desk: &mut Desk) -> io::Result<()> {
        self.lock()
            .map_or(Ok(()), |cause| Err(io::Error::other(cause)))?;
        let guard = self.guard();
        guard.check(file, Output::Game)?;
        self.settle_new_ids(desk);
        let text = self.source.render(self.history().document())?;
        let mut album = self.album.clone();
        album.save_beside(file, self.history().document())?;
        guard.write(file, Output::Game, &text)?;
        self.saved_source = self.source.clone();
        self.album = album;
        self.on_disk = Some(Digest::of(&text));
        (self.file, self.saved) = (
            Some(std::path::absolute(file)?),
            self.history().document().clone(),
        );
        self.set_astray(false);
        Ok(())
    }
}
