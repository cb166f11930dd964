//! What stands between a designer and lost work: recovery files, earlier saves, and a watch on the game's file.

pub mod earlier;
pub mod recovery;
pub mod watching;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::SystemTime;

/// Tells one text from another. A later release may reckon it differently, which costs only a needless question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub struct Digest(u64);

impl Digest {
    pub fn of(text: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        text.trim_start_matches('\u{feff}').hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// A name that sorts by time.
fn name_for_now() -> String {
    format!("{:024}", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos())
}

/// “26 Dec 2026, 14:05:09”, by the local clock.
fn in_words(time: SystemTime) -> String {
    let local = jiff::Timestamp::try_from(time).unwrap_or_default().to_zoned_datetime(jiff::tz::TimeZone::system());
    local.strftime("%-d %b %Y, %H:%M:%S").to_string()
}

/// Newest first.
fn entries(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
    let mut all: Vec<_> = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    all.sort_by(|a, b| b.cmp(a));
    all
}
