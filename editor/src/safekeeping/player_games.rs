//! A playtester's own folder: a copy of each pack that was opened, and every game played with it.
//!
//! `packs/VERSION/` holds `pack.sandtable` and a file for each game. The copy is what lets a turn
//! file be opened by itself, long after the mail with the pack has been deleted.

use sandtable_exchange::disk::write_atomically;
use sandtable_format::layers::Checksum;
use sandtable_playtest::{GameId, SavedGame};
use std::io;
use std::path::{Path, PathBuf};

const GAME_EXTENSION: &str = "game";

/// The folder of one version of a pack.
pub struct PackFolder(PathBuf);

impl PackFolder {
    pub fn of(safe: &Path, version: Checksum) -> Self {
        Self(safe.join("packs").join(version.to_string()))
    }

    /// Where the copy of the pack is kept.
    pub fn pack(&self) -> PathBuf {
        self.0.join("pack.sandtable")
    }

    /// Copies a pack into the folder.
    pub fn keep_pack(&self, bytes: &[u8]) -> io::Result<()> {
        std::fs::create_dir_all(&self.0)?;
        write_atomically(&self.pack(), bytes)
    }

    fn file_of(&self, game: GameId) -> PathBuf {
        self.0.join(format!("{game}.{GAME_EXTENSION}"))
    }

    /// Writes a game over its earlier file.
    pub fn keep(&self, game: &SavedGame) -> io::Result<()> {
        std::fs::create_dir_all(&self.0)?;
        write_atomically(&self.file_of(game.sheet.id), &game.bytes())
    }

    /// The game as it was last kept, by this window or by another.
    pub fn game(&self, game: GameId) -> Option<SavedGame> {
        SavedGame::read(&std::fs::read(self.file_of(game)).ok()?).ok()
    }

    /// Its games, and the files of those that cannot be read.
    pub fn games(&self) -> (Vec<SavedGame>, Vec<PathBuf>) {
        let mut games = Vec::new();
        let mut damaged = Vec::new();
        for entry in std::fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let file = entry.path();
            if file.extension().is_none_or(|it| it != GAME_EXTENSION) {
                continue;
            }
            match std::fs::read(&file).map(|bytes| SavedGame::read(&bytes)) {
                Ok(Ok(game)) => games.push(game),
                _ => damaged.push(file),
            }
        }
        games.sort_by_key(|game| (game.sheet.began, game.sheet.id));
        (games, damaged)
    }
}
