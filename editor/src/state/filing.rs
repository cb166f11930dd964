//! The open game and its file: saving, and what another program may have done to it meanwhile.

use super::{Desk, Project};
use crate::safekeeping::Digest;
use sandtable_engine::ReadError;
use sandtable_engine::document::Value;
use sandtable_engine::file::{Album, Source, read_file, write_atomically};
use sandtable_engine::model::FORMAT;
use std::io;
use std::path::Path;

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
        (self.file, self.album) = (Some(std::path::absolute(file).unwrap_or(file.into())), Album::of(file));
        self.on_disk = on_disk;
        self.set_astray(on_disk != Some(Digest::of(self.source.text())));
        self
    }

    /// Whether the game would be lost with the window, edited or not.
    pub fn set_astray(&mut self, is_astray: bool) {
        (self.is_astray, self.is_file_broken) = (is_astray, false);
        self.is_changed = is_astray || self.saved != *self.history().document();
    }

    /// Why it may be looked at but not changed.
    pub fn lock(&self) -> Option<String> {
        let format =
            self.source.document().child("format").and_then(Value::as_number).filter(|&it| it > f64::from(FORMAT))?;
        Some(format!(
            "A later Sandtable saved this game, in format {format}. This one knows format {FORMAT}, so it only shows what it understands."
        ))
    }

    pub fn look_at_file(&self) -> OnDisk {
        match self.file.as_deref().map(read_file) {
            None => OnDisk::Same,
            Some(Err(ReadError::Io(_))) if self.file.iter().all(|file| !file.exists()) => OnDisk::Gone,
            Some(Ok(text)) if Some(Digest::of(&text)) == self.on_disk => OnDisk::Same,
            Some(text) => OnDisk::Changed(text.ok()),
        }
    }

    /// Takes the file as it now is, in a step that Undo takes back.
    pub fn reload(&mut self, source: Source, desk: &mut Desk) {
        (self.on_disk, self.saved) = (Some(Digest::of(source.text())), source.document().clone());
        self.become_game("Reload the file", source.document().clone(), desk);
        self.source = source.into();
        self.set_astray(false);
    }

    pub fn become_game(&mut self, name: &str, document: Value, desk: &mut Desk) {
        self.history.replace(name, document);
        self.refresh();
        desk.prune(self);
    }

    /// If it fails, the old file and the edits are as they were.
    pub fn save(&mut self, file: &Path, desk: &mut Desk) -> io::Result<()> {
        self.lock().map_or(Ok(()), |cause| Err(io::Error::other(cause)))?;
        self.settle_new_ids(desk);
        let (text, mut album) = (self.source.render(self.history().document())?, self.album.clone());
        album.save_beside(file, self.history().document())?;
        write_atomically(file, &text)?;
        (self.album, self.on_disk) = (album, Some(Digest::of(&text)));
        (self.file, self.saved) = (Some(std::path::absolute(file)?), self.history().document().clone());
        self.set_astray(false);
        Ok(())
    }
}
