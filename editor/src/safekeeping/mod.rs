//! What stands between a designer and lost work: recovery files, earlier saves, the playtests' file, and a watch
//! on the game's file.

pub mod earlier_saves;
pub mod file_watch;
pub mod player_games;
pub mod playtests;
pub mod recovery;
pub mod reports;

use sandtable_format::file::without_byte_order_mark;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

/// Tells one text from another. A later release may reckon it differently, which costs only a needless question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub struct Digest(u64);

impl Digest {
    pub fn of(text: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        without_byte_order_mark(text).hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// A game's own path, repeated below a folder of the safe, so that a person can find what is kept there too.
fn place_for(folder: &Path, game: &Path) -> PathBuf {
    let mut place = folder.to_owned();
    for component in game.canonicalize().unwrap_or(game.into()).components() {
        match component {
            Component::Normal(name) => place.push(name),
            // A drive or a share, on Windows.
            Component::Prefix(prefix) => place.push(
                prefix
                    .as_os_str()
                    .to_string_lossy()
                    .replace(|it: char| !it.is_alphanumeric(), ""),
            ),
            _ => {}
        }
    }
    place
}

/// A name that sorts by time.
fn name_for_now() -> String {
    format!(
        "{:024}",
        SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos()
    )
}

/// “26 Dec 2026, 14:05:09”, by the local clock.
fn in_words(time: SystemTime) -> String {
    let local = jiff::Timestamp::try_from(time)
        .unwrap_or_default()
        .to_zoned_datetime(jiff::tz::TimeZone::system());
    local.strftime("%-d %b %Y, %H:%M:%S").to_string()
}

/// Newest first.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut all: Vec<_> = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    all.sort_by(|a, b| b.cmp(a));
    all
}
