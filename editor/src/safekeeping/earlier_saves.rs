//! Copies of a game's file as it was before each save.

use super::{entries, in_words, name_for_now, place_for};
use sandtable_exchange::disk::write_atomically;
use std::path::{Path, PathBuf};

const MOST_KEPT: usize = 20;

/// One version of a game that a save has replaced.
#[derive(Clone)]
pub struct EarlierSave {
    pub copy: PathBuf,
    /// When that version was saved.
    pub time: String,
}

/// The folder that holds the copies of one game.
fn folder_of(safe: &Path, game: &Path) -> PathBuf {
    place_for(&safe.join("earlier-saves"), game)
}

/// Copies a file that is about to be replaced, if there is one.
pub fn keep(safe: &Path, game: &Path) -> std::io::Result<()> {
    let Some(about) = game.metadata().ok().filter(std::fs::Metadata::is_file) else {
        return Ok(());
    };
    let bytes = std::fs::read(game)?;
    let folder = folder_of(safe, game);
    if entries(&folder)
        .first()
        .is_some_and(|last| std::fs::read(last).is_ok_and(|last| last == bytes))
    {
        return Ok(());
    }
    std::fs::create_dir_all(&folder)?;
    let copy = folder.join(format!("{}.toml", name_for_now()));
    write_atomically(&copy, &bytes)?;
    std::fs::File::options()
        .write(true)
        .open(copy)?
        .set_modified(about.modified()?)?;
    for old in entries(&folder).into_iter().skip(MOST_KEPT) {
        std::fs::remove_file(old)?;
    }
    Ok(())
}

/// Newest first.
pub fn list(safe: &Path, game: &Path) -> Vec<EarlierSave> {
    let copies = entries(&folder_of(safe, game))
        .into_iter()
        .filter(|copy| copy.extension().is_some_and(|it| it == "toml"));
    copies
        .filter_map(|copy| {
            Some(EarlierSave {
                time: in_words(copy.metadata().ok()?.modified().ok()?),
                copy,
            })
        })
        .collect()
}
