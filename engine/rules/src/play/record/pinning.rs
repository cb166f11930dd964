//! Tying a record to the version of the game that it was played on, and finding that version again.

use super::lines::Record;
use crate::board::Board;
use sandtable_format::document::Value;
use sandtable_format::layers::{AsOf, Checksum, Edition, Fingerprint, InForce};
use sandtable_format::wording::listed;

/// The game is not the one that a record was played on.
#[derive(Clone, Debug, PartialEq)]
pub struct GameChanged {
    /// The keys of the parts that differ, if the record can tell.
    pub parts: Vec<String>,
    /// The fingerprint of the game that was played.
    pub played: Checksum,
    /// The fingerprint of the game as it stands.
    pub now: Checksum,
}

impl GameChanged {
    /// What has changed, in two whole sentences.
    pub fn in_words(&self) -> String {
        let opening = "This record was played on another version of the game.";
        if self.parts.is_empty() {
            return format!(
                "{opening} Its fingerprint was {}, and is now {}.",
                self.played, self.now
            );
        }
        let parts: Vec<_> = self.parts.iter().map(|key| part_in_words(key)).collect();
        format!("{opening} There are changes in {}.", listed(&parts))
    }
}

fn part_in_words(key: &str) -> String {
    match key {
        "terrain" => "the terrain chart".into(),
        "hexsides" => "the kinds of hexside".into(),
        "roads" => "the kinds of road".into(),
        "tables" => "the combat tables".into(),
        "results" => "the combat results".into(),
        "tracks" => "the approach tracks".into(),
        _ => format!("the {}", key.replace('_', " ")),
    }
}

impl Record<'_> {
    /// The first lines of a record of a game that was played: its edition, with the date in force,
    /// and its fingerprint.
    pub fn pinned_header(board: &Board, edition: &Edition) -> String {
        let edition = Edition {
            scenario: board.scenario_id.clone(),
            ..edition.pinned(board.game())
        };
        let fingerprint =
            Fingerprint::of(board.reading(), edition.scenario.as_ref(), edition.as_of);
        format!("{}fingerprint {fingerprint}\n", Self::header(&edition))
    }

    /// How an edition of a game differs from what was played. A record with no fingerprint fits
    /// any.
    pub fn changes_in(&self, in_force: &InForce, as_of: AsOf) -> Option<GameChanged> {
        let played = self.fingerprint.as_ref()?;
        let now = Fingerprint::of(&in_force.reading, in_force.scenario_id.as_ref(), as_of);
        if played.plays_like(&now) {
            return None;
        }
        Some(GameChanged {
            parts: played.parts_unlike(&now),
            played: played.whole,
            now: now.whole,
        })
    }

    /// The date on which a file is the game that was played. That is the record's own, unless
    /// addenda have since been dated anew or folded in.
    pub fn fitting_date(&self, printed: &Value, edition: &Edition) -> Result<AsOf, GameChanged> {
        let stated = InForce::resolve(printed, edition, None);
        let Some(changed) = self.changes_in(&stated, edition.as_of) else {
            return Ok(edition.as_of);
        };
        let latest_first = stated.game().addenda_dates().into_iter().rev();
        for as_of in latest_first.map(AsOf::Day).chain([AsOf::Printed]) {
            let redated = Edition {
                as_of,
                ..edition.clone()
            };
            let in_force = InForce::resolve(printed, &redated, Some(&stated));
            if self.changes_in(&in_force, as_of).is_none() {
                return Ok(as_of);
            }
        }
        Err(changed)
    }
}
