//! Every code with its explanation, and the page of the manual that is made from them.

use super::spelling::nearest;
use super::{Part, Severity};
use super::{
    addenda, changes, conditions, costs, entries, examples, factors, fighting, forces, grid, ground, ids, lateness,
    links, objectives, opening, phases, references, rolls, rulebook, schedule, scoring, sequence, setup, tables,
    track_boxes, track_routes, unused, values, variants,
};

/// A kind of finding. A check needs one to report anything, so nothing is reported unexplained.
#[derive(Debug, serde::Serialize)]
pub struct Code {
    #[serde(rename = "code")]
    pub name: &'static str,
    /// Those that its findings can have, the gravest first.
    pub severities: &'static [Severity],
    pub means: &'static str,
    pub matters: &'static str,
    pub cure: &'static str,
    /// An error in one of these parts of the game holds its findings back.
    #[serde(skip)]
    pub(super) rests_on: &'static [Part],
}

const CHAPTERS: &[(&str, &[&Code])] = &[
    (
        "The file",
        &[
            &values::UNKNOWN_KEY,
            &values::MISSING_KEY,
            &values::BAD_VALUE,
            &ids::BAD_ID,
            &ids::DUPLICATE_ID,
            &references::UNKNOWN_REFERENCE,
            &unused::NEVER_USED,
        ],
    ),
    (
        "Addenda, variants and texts",
        &[
            &changes::ADDENDUM_CONFLICT,
            &addenda::ADDENDUM_NOT_ENCODED,
            &variants::BROKEN_VARIANT,
            &conditions::IDLE_CONDITION,
            &rulebook::BROKEN_SECTION_REFERENCE,
            &examples::BROKEN_EXAMPLE,
        ],
    ),
    (
        "Rules and tables",
        &[
            &sequence::NO_SCENARIO,
            &sequence::NO_SEQUENCE,
            &phases::IDLE_PHASE,
            &phases::MISSING_PHASE,
            &sequence::EMPTY_ACTIVATION,
            &sequence::NESTED_ACTIVATION,
            &fighting::MISSING_RULE,
            &fighting::MISSING_MARKER,
            &fighting::MISSING_COUNTER_VALUE,
            &tables::TABLE_GAP,
            &tables::BAD_COLUMN,
            &tables::BAD_ROW,
            &tables::COLUMNS_OUT_OF_ORDER,
            &references::UNKNOWN_RESULT,
            &rolls::UNREACHABLE_ROW,
        ],
    ),
    (
        "The map",
        &[
            &grid::RAGGED_MAP,
            &grid::UNKNOWN_TERRAIN,
            &grid::DUPLICATE_SYMBOL,
            &grid::BAD_ELEVATION,
            &grid::BAD_NUMBERING,
            &references::HEX_OFF_MAP,
            &links::NOT_ADJACENT,
            &costs::MISSING_MOVE_COST,
            &factors::ZERO_COST,
            &ground::ROAD_INTO_IMPASSABLE,
            &ground::UNREACHABLE_GROUND,
        ],
    ),
    (
        "Forces and set-up",
        &[
            &forces::FORMATION_CYCLE,
            &forces::NO_SIDE,
            &factors::MISSING_FACTOR,
            &factors::ZERO_FACTOR,
            &forces::DUPLICATE_NAME,
            &forces::STRONGER_WHEN_REDUCED,
            &forces::NEVER_PLACED,
            &schedule::PLACED_TWICE,
            &setup::NO_SUCH_STEP,
            &setup::IMPASSABLE_SETUP,
            &setup::ENEMIES_SHARE_HEX,
            &setup::OVERSTACKED,
            &setup::NO_WAY_HOME,
            &opening::NO_HOME,
            &opening::STARTS_IN_ENEMY_ZONE,
            &opening::STARTS_OUT_OF_SUPPLY,
            &opening::ODD_COMMAND_POINTS,
            &setup::CANNOT_HIDE,
        ],
    ),
    (
        "Tracks",
        &[
            &setup::BOX_OVERFULL,
            &track_boxes::DELAY_NEVER_CLEARS,
            &track_boxes::ODD_DELAY_SPAN,
            &track_boxes::WRONG_KIND_OF_BOX,
            &track_routes::UNREACHABLE_BOX,
            &track_routes::NO_ROUTE_TO_MAP,
            &track_routes::GROUP_TOO_LARGE,
            &schedule::ENEMY_TRACK,
        ],
    ),
    (
        "Arrival and victory",
        &[
            &track_boxes::ENTRY_WITHOUT_HEXES,
            &entries::IMPASSABLE_ENTRY,
            &entries::ENTRY_BLOCKED,
            &entries::ENTRY_NOT_ON_EDGE,
            &schedule::EMPTY_REINFORCEMENT,
            &schedule::ARRIVES_AFTER_END,
            &schedule::NEVER_ARRIVES,
            &lateness::ARRIVES_TOO_LATE,
            &objectives::NO_VICTORY_CONDITIONS,
            &objectives::UNREACHABLE_OBJECTIVE,
            &scoring::UNREACHABLE_VICTORY,
            &scoring::CANNOT_WIN,
        ],
    ),
];

impl Code {
    /// “error or warning”.
    pub fn severity_in_words(&self) -> String {
        let words: Vec<_> = self.severities.iter().map(|severity| format!("{severity:?}").to_lowercase()).collect();
        words.join(" or ")
    }

    /// The explanation, under its headings.
    pub fn parts(&self) -> [(&'static str, &'static str); 3] {
        [("What it means", self.means), ("Why it matters", self.matters), ("How to cure it", self.cure)]
    }
}

/// In the order of the manual.
pub fn codes() -> impl Iterator<Item = &'static Code> {
    CHAPTERS.iter().flat_map(|(_, codes)| codes.iter().copied())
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
        guess.or_else(|| names().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))).unwrap_or_default()
    })
}

const INTRODUCTION: &str = "\
# The validator's checks

<!-- Generated from engine/src/check. `UPDATE_CHECKS=1 cargo test` rewrites it. -->

An error bars play. A warning is nearly always a mistake, and a hint is worth a look; either can be
[dismissed](editor.md#findings). `sandtable explain CODE` prints an entry of this page.

One mistake gives one finding. While a part of the game has an error, such as a misspelt box on a track,
findings that would only follow from it are held back. At most 1,000 findings of one code and severity are listed.
";

/// The text of `docs/checks.md`.
pub fn manual() -> String {
    let mut page = INTRODUCTION.to_owned();
    for (title, codes) in CHAPTERS {
        page += &format!("\n## {title}\n");
        for code in *codes {
            page += &format!("\n### {}\n\n*{}.* {}\n\n", code.name, code.severity_in_words(), code.means);
            page.extend(code.parts()[1..].iter().map(|(heading, text)| format!("- **{heading}:** {text}\n")));
        }
    }
    page
}
