//! The list of all codes, and the page of the manual that is made from them.

use super::code::Code;
use super::spelling::nearest;
use crate::CHECKS;
use crate::addenda::{examples, variants};
use std::sync::LazyLock;

/// Every code, in the order of the manual.
pub fn codes() -> impl Iterator<Item = &'static Code> {
    static CODES: LazyLock<Vec<&Code>> = LazyLock::new(|| {
        let mut codes: Vec<_> = CHECKS
            .iter()
            .flat_map(|check| check.codes)
            .copied()
            .collect();
        // These two are about other editions, so `review` runs them and `CHECKS` lacks them.
        codes.extend([&variants::BROKEN_VARIANT, &examples::BROKEN_EXAMPLE]);
        codes.sort_by_key(|code| code.chapter);
        codes
    });
    CODES.iter().copied()
}

pub(crate) fn find(name: &str) -> Option<&'static Code> {
    codes().find(|code| code.name == name)
}

/// Finds the code with a name. If there is none, it fails with the name of the nearest.
pub fn explain(name: &str) -> Result<&'static Code, &'static str> {
    if let Some(code) = find(name) {
        return Ok(code);
    }
    let names = || codes().map(|code| code.name);
    if let Some(guess) = nearest(name, names()) {
        return Err(guess.word);
    }
    let likeness = |other: &str| strsim::sorensen_dice(other, name);
    let most_alike = names().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    Err(most_alike.unwrap_or_default())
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
    let all: Vec<_> = codes().collect();
    for chapter in all.chunk_by(|a, b| a.chapter == b.chapter) {
        page += &format!("\n## {}\n", chapter[0].chapter.title());
        for code in chapter {
            page += &format!(
                "\n### {}\n\n*{}.* {}\n\n",
                code.name,
                code.severity_in_words(),
                code.means
            );
            for (heading, text) in &code.parts()[1..] {
                page += &format!("- **{heading}:** {text}\n");
            }
        }
    }
    page
}
