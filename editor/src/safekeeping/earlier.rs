//! Copies of a game's file as it was before each save.

use super::{entries, in_words, name_for_now};
use sandtable_engine::file::write_atomically;
use std::path::{Component, Path, PathBuf};

const MOST_KEPT: usize = 20;

pub struct EarlierSave {
    pub copy: PathBuf,
    /// When that version was saved.
    pub time: String,
}

/// The game's own path, repeated below the safe, so that a person can find the copies too.
fn shelf(safe: &Path, game: &Path) -> PathBuf {
    let game = game.canonicalize().unwrap_or(game.into());
    let folder = |component| match component {
        Component::Normal(name) => Some(name.to_owned()),
        // A drive or a share, on Windows.
        Component::Prefix(prefix) => {
            Some(prefix.as_os_str().to_string_lossy().replace(|it: char| !it.is_alphanumeric(), "").into())
        }
        _ => None,
    };
    safe.join("earlier-saves").join(PathBuf::from_iter(game.components().filter_map(folder)))
}

/// Copies a file that is about to be replaced, if there is one.
pub fn keep(safe: &Path, game: &Path) -> std::io::Result<()> {
    let Some(about) = game.metadata().ok().filter(std::fs::Metadata::is_file) else { return Ok(()) };
    let (bytes, shelf) = (std::fs::read(game)?, shelf(safe, game));
    if entries(&shelf).first().is_some_and(|last| std::fs::read(last).is_ok_and(|last| last == bytes)) {
        return Ok(());
    }
    std::fs::create_dir_all(&shelf)?;
    let copy = shelf.join(format!("{}.toml", name_for_now()));
    write_atomically(&copy, &bytes)?;
    std::fs::File::options().write(true).open(copy)?.set_modified(about.modified()?)?;
    entries(&shelf).into_iter().skip(MOST_KEPT).try_for_each(std::fs::remove_file)
}

/// Newest first.
pub fn list(safe: &Path, game: &Path) -> Vec<EarlierSave> {
    let copies = entries(&shelf(safe, game)).into_iter().filter(|copy| copy.extension().is_some_and(|it| it == "toml"));
    copies
        .filter_map(|copy| Some(EarlierSave { time: in_words(copy.metadata().ok()?.modified().ok()?), copy }))
        .collect()
}
