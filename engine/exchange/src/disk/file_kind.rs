//! Telling a game or a record by what a file holds, whatever its name, and even if it does not parse.

use regex::Regex;
use sandtable_format::file::{MAX_FILE_BYTES, Source};
use sandtable_format::model::PicturePath;
use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

const CHECKSUM_LINE: &str = "# Checksum ";
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is built in")
}

/// A line that sets one of the top keys of a game, or opens its table.
static GAME_LINE: LazyLock<Regex> = LazyLock::new(|| {
    let key = r"(format|title|map|terrain|sides|formations|units|tracks|tables|rules|scenarios|addenda)(\.[^\s=\]]+)?";
    pattern(&format!(r"^\s*(\[\s*{key}\s*\]\s*(#.*)?$|{key}\s*=)"))
});
static RECORD_HEADER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(scenario|as-of|variant|fingerprint) +\S+$"));
static BOT_TITLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^# Bot game \d+ of seed \d+$"));

/// As much of any file as a game may hold. What is not text is replaced.
pub(super) fn text_of(file: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut file = std::fs::File::open(file)?.take(MAX_FILE_BYTES);
    file.by_ref()
        .take(PNG_SIGNATURE.len() as u64)
        .read_to_end(&mut bytes)?;
    // An export is often written over the last, and a large picture is slow to search.
    if bytes != PNG_SIGNATURE {
        file.read_to_end(&mut bytes)?;
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub(super) fn is_toml(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Under another extension it takes two of a game's lines, since a rulebook might quote one.
pub(super) fn is_game(file: &Path, text: &str) -> bool {
    let needed = if is_toml(file) { 1 } else { 2 };
    text.split(['\r', '\n'])
        .filter(|line| GAME_LINE.is_match(line))
        .take(needed)
        .count()
        == needed
}

/// Every picture that a game names. In one that does not parse, that is any such name in quotes.
pub(super) fn pictures_in(game: &str) -> BTreeSet<PicturePath> {
    // A large game is slow to parse. A backslash may be part of any letter.
    let lower = game.to_ascii_lowercase();
    let signs = [".png", ".jpg", ".jpeg", ".svg", "\\"];
    if !signs.iter().any(|sign| lower.contains(sign)) {
        return BTreeSet::new();
    }
    match Source::parse(game) {
        Ok(source) => PicturePath::all_in(source.document()),
        Err(_) => game
            .split(['"', '\'', '\r', '\n'])
            .filter_map(|quoted| quoted.parse().ok())
            .collect(),
    }
}

/// Whether it begins as the records do that Sandtable saves.
pub fn is_record(text: &str) -> bool {
    let mut without_notes = text
        .split(['\r', '\n'])
        .map(|line| line.split('#').next().unwrap_or_default().trim());
    without_notes
        .find(|line| !line.is_empty())
        .is_some_and(|first| RECORD_HEADER.is_match(first))
}

/// Puts a checksum under the title line of a bot's record, by which any later change to it shows.
pub fn with_checksum(bot_record: &str) -> String {
    let (title, rest) = bot_record.split_once('\n').unwrap_or((bot_record, ""));
    format!("{title}\n{CHECKSUM_LINE}{}\n{rest}", checksum(rest.lines()))
}

/// Whether a comment is the title or the checksum of a bot's record, and so is nobody's note.
pub fn is_bot_heading(comment: &str) -> bool {
    let line = format!("# {comment}");
    BOT_TITLE.is_match(&line)
        || line
            .strip_prefix(CHECKSUM_LINE)
            .is_some_and(|sum| sum.len() == 8)
}

/// Line ends do not count, since version control may change them.
fn checksum<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut checksum = flate2::Crc::new();
    for line in lines {
        checksum.update(line.as_bytes());
        checksum.update(b"\n");
    }
    format!("{:08X}", checksum.sum())
}

/// One without a checksum counts as untouched if it has no note.
pub(super) fn is_untouched_bot_record(text: &str) -> bool {
    let mut lines = text.lines();
    if !lines.next().is_some_and(|title| BOT_TITLE.is_match(title)) {
        return false;
    }
    match lines
        .clone()
        .next()
        .and_then(|line| line.strip_prefix(CHECKSUM_LINE))
    {
        Some(stated) => stated == checksum(lines.skip(1)),
        None => lines.all(|line| !line.contains('#')),
    }
}
