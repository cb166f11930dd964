//! How the open game stands to its file, and what another program may have done to that.

use super::Project;
use crate::safekeeping::Digest;
use sandtable_engine::ReadError;
use sandtable_exchange::disk::{Guard, read_file, remove_leftovers};
use sandtable_exchange::pictures::Album;
use sandtable_format::model::FORMAT;
use std::path::Path;
use std::sync::Arc;

/// What has become of the game's file.
pub enum OnDisk {
    /// It is as it was last opened or saved. A game with no file also gives this.
    Same,
    Gone,
    /// It has this text, unless that cannot be read.
    Changed(Option<String>),
}

impl Project {
    /// Gives the game a file. `on_disk` is the digest of that file when the work began from it.
    pub fn with_file(mut self, file: &Path, on_disk: Option<Digest>) -> Self {
        self.file = Some(std::path::absolute(file).unwrap_or(file.into()));
        self.album = Album::of(file);
        self.on_disk = on_disk;
        remove_leftovers(file);
        if on_disk == Some(Digest::of(self.source.text())) {
            self.note_in_file();
        } else {
            self.note_in_no_file();
        }
        self
    }

    /// Takes note that the game would be lost with the window, edited or not.
    pub fn note_in_no_file(&mut self) {
        self.is_in_no_file = true;
        self.is_file_broken = false;
        self.update_is_changed();
    }

    /// Takes note that the file holds the game as it was last opened or saved.
    pub(in crate::state) fn note_in_file(&mut self) {
        self.is_in_no_file = false;
        self.is_file_broken = false;
        self.update_is_changed();
    }

    pub(super) fn update_is_changed(&mut self) {
        self.is_changed = self.is_in_no_file
            || !self.saved.is_just_like(self.history.document())
            || self.has_other_comments();
    }

    /// Whether a save would change the file although the game in it is the same.
    fn has_other_comments(&self) -> bool {
        !Arc::ptr_eq(&self.source, &self.saved_source) && self.digest() != self.on_disk
    }

    /// The digest of the text that a save would write.
    pub(in crate::state) fn digest(&self) -> Option<Digest> {
        let text = self.source.render(self.history.document()).ok()?;
        Some(Digest::of(&text))
    }

    /// Takes up the text that belongs to the present step of the history.
    pub(in crate::state) fn follow_source(&mut self) {
        let replacement = self.history.replacing_source();
        self.source = replacement.unwrap_or(&self.opened_source).clone();
        self.update_is_changed();
    }

    /// What keeps an export from replacing this game, another, or their pictures.
    pub fn guard(&self) -> Guard {
        let pictures = self.album.files_of(self.history.document());
        Guard::of_open_game(self.file.as_deref(), pictures)
    }

    /// Why the game may be looked at but not changed, if that is so.
    pub fn lock(&self) -> Option<String> {
        let format = self.source.document().child("format")?.as_number()?;
        if format > f64::from(FORMAT) {
            return Some(format!(
                "A later Sandtable saved this game, in format {format}. This one knows format \
                 {FORMAT}, so it only shows what it understands."
            ));
        }
        None
    }

    /// Reads the file again, to see whether another program has changed it.
    pub fn look_at_file(&self) -> OnDisk {
        let Some(file) = &self.file else {
            return OnDisk::Same;
        };
        match read_file(file) {
            Err(ReadError::Io(_)) if !file.exists() => OnDisk::Gone,
            Ok(text) if Some(Digest::of(&text)) == self.on_disk => OnDisk::Same,
            text => OnDisk::Changed(text.ok()),
        }
    }
}
