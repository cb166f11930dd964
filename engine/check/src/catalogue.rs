//! Every code with its explanation, and the page of the manual that is made from them.

use super::spelling::nearest;
use super::{CHECKS, Part, Severity};
use std::sync::LazyLock;

/// A kind of finding. A check needs one to report anything, so nothing is reported unexplained.
#[derive(Debug, serde::Serialize)]
pub struct Code {
    #[serde(rename = "code")]
    pub name: &'static str,
    #[serde(skip)]
    pub(super) chapter: Chapter,
    /// Those that its findings can have, the gravest first.
    pub severities: &'static [Severity],
    pub means: &'static str,
    pub matters: &'static str,
    pub cure: &'static str,
    /// An error in one of these parts of the game holds its findings back.
    #[serde(skip)]
    pub(super) rests_on: &'static [Part],
}

/// Where the manual lists a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Chapter {
    File,
    Changes,
    Rules,
    Map,
    Forces,
    Tracks,
    Arrival,
}

impl Chapter {
    fn title(self) -> &'static str {
        match self {
            Self::File => "The file",
            Self::Changes => "Addenda, variants and texts",
            Self::Rules => "Rules and tables",
            Self::Map => "The map",
            Self::Forces => "Forces and set-up",
            Self::Tracks => "Tracks",
            Self::Arrival => "Arrival and victory",
        }
    }
}

impl Code {
    /// “error or warning”.
    pub fn severity_in_words(&self) -> String {
        let words: Vec<_> = self
            .severities
            .iter()
            .map(|severity| format!("{severity:?}").to_lowercase())
            .collect();
        words.join(" or ")
    }

    /// The explanation, under its headings.
    pub fn parts(&self) -> [(&'static str, &'static str); 3] {
        [
            ("What it means", self.means),
            ("Why it matters", self.matters),
            ("How to cure it", self.cure),
        ]
    }
}

/// In the order of the manual.
pub fn codes() -> impl Iterator<Item = &'static Code> {
    static CODES: LazyLock<Vec<&Code>> = LazyLock::new(|| {
        let mut codes: Vec<_> = CHECKS
            .iter()
            .flat_map(|check| check.codes)
            .copied()
            .collect();
        codes.sort_by_key(|code| code.chapter);
        codes
    });
    CODES.iter().copied()
}

pub(super) fn find(name: &str) -> Option<&'static Code> {
    codes().find(|code| code.name == name)
}

/// The code with a name, or else the name of the nearest.
pub fn explain(name: &str) -> Result<&'static Code, &'static str> {
    let names = || codes().map(|code| code.name);
    find(name).ok_or_else(|| {
        let likeness = |other: &&str| strsim::sorensen_dice(other, name);
        let guess = nearest(name, names()).map(|guess| guess.word);
        guess
            .or_else(|| names().max_by(|a, b| likeness(a).total_cmp(&likeness(b))))
            .unwrap_or_default()
    })
}

const INTRODUCTION: &str = "\
# The validator's checks

<!-- Generated from engine/check/src. `UPDATE_CHECKS=1 cargo test` rewrites it. -->

An error bars play. A warning is nearly always a mistake, and a hint is worth a look; either can be
[dismissed](editor.md#findings). `sandtable explain CODE` prints an entry of this page.

One mistake gives one finding. While a part of the game has an error, such as a misspelt box on a track,
findings that would only follow from it are held back. At most 1,000 findings of one code and severity are listed.
";

/// The text of `docs/checks.md`.
pub fn manual() -> String {
    let mut page = INTRODUCTION.to_owned();
    for codes in Vec::from_iter(codes()).chunk_by(|a, b| a.chapter == b.chapter) {
        page += &format!("\n## {}\n", codes[0].chapter.title());
        for code in codes {
            page += &format!(
                "\n### {}\n\n*{}.* {}\n\n",
                code.name,
                code.severity_in_words(),
                code.means
            );
            page.extend(
                code.parts()[1..]
                    .iter()
                    .map(|(heading, text)| format!("- **{heading}:** {text}\n")),
            );
        }
    }
    page
}
