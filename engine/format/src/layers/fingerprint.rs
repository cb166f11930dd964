//! Checksums that tell one version of a game from another.

use super::AsOf;
use crate::document::{Ordered, Path, Value};
use crate::model::{Reading, ScenarioId, Shape, paths};
use std::fmt;
use std::str::FromStr;

/// What stands beside the game, so that a change to it makes no new version.
const PRIVATE_KEYS: [&str; 4] = ["notes", "dismissed", "examples", "playtesting"];
/// What players read, and the rules do not. The changes of addenda and variants count where they land.
const UNPLAYED_KEYS: [&str; 10] = [
    "title",
    "subtitle",
    "credits",
    "cover",
    "counters",
    "panels",
    "rulebook",
    "addenda",
    "variants",
    "scenarios",
];
const UNPLAYED_SCENARIO_KEYS: [&str; 3] = ["briefing", "briefings", "turn_names"];
const UNPLAYED_MAP_KEYS: [&str; 4] = ["labels", "scan", "origin", "metres_per_hex"];

/// A checksum such as `3F9A-21C0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize, serde::Serialize)]
pub struct Checksum(u32);

impl From<Checksum> for u64 {
    fn from(checksum: Checksum) -> Self {
        checksum.0.into()
    }
}

impl Checksum {
    /// Of the values and their order, however the file spells them.
    pub fn of(value: &Value) -> Self {
        let mut checksum = flate2::Crc::new();
        checksum.update(&serde_json::to_vec(value).unwrap_or_default());
        Self(checksum.sum())
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:04X}-{:04X}", self.0 >> 16, self.0 & 0xffff)
    }
}

impl FromStr for Checksum {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.replace('-', "");
        match u32::from_str_radix(&digits, 16) {
            Ok(sum) if digits.len() == 8 => Ok(Self(sum)),
            _ => Err(format!("“{text}” is not a fingerprint, such as 3F9A-21C0.")),
        }
    }
}

/// All of a game in force that players are given.
pub fn public_data(game: &Reading, as_of: AsOf) -> Value {
    let mut document = game.document.clone();
    for key in PRIVATE_KEYS {
        document.take(Path::of([key]).keys());
    }
    for (id, addendum) in game.game.addenda.iter() {
        if addendum.date.is_none_or(|date| !as_of.covers(date)) {
            document.take(paths::addendum(id).keys());
        }
    }
    // A first addendum that is not in force leaves the game as it was.
    if document.child("addenda") == Some(&Value::empty_table()) {
        document.take(Path::of(["addenda"]).keys());
    }
    let scan = game.game.map.as_ref().and_then(|map| map.scan.as_ref());
    if scan.is_none_or(|scan| !scan.art) {
        document.take(paths::scan().keys());
    }
    document
}

/// What a record keeps of the game that it was played on.
#[derive(Clone, Debug, PartialEq)]
pub struct Fingerprint {
    /// Of the public data, as a kit prints it.
    pub whole: Checksum,
    /// Of each part that bears on play, by its key in the file. They tell what has changed.
    parts: Ordered<String, Checksum>,
}

impl Fingerprint {
    /// Of a game in force, as one of its scenarios plays it.
    pub fn of(game: &Reading, scenario: Option<&ScenarioId>, as_of: AsOf) -> Self {
        let public = public_data(game, as_of);
        let mut played = public.clone();
        for key in UNPLAYED_MAP_KEYS {
            played.take(paths::map().key(key).keys());
        }
        let mut parts = Ordered::default();
        for (key, value) in played.entries() {
            if !UNPLAYED_KEYS.contains(&&**key) && Shape::of_game().field(key).is_some() {
                parts.insert(key.to_string(), Checksum::of(value));
            }
        }
        if let Some(scenario) = scenario.and_then(|id| played.get(&paths::scenario(id))) {
            let mut scenario = scenario.clone();
            for key in UNPLAYED_SCENARIO_KEYS {
                scenario.take(&[key.into()]);
            }
            parts.insert("scenario".into(), Checksum::of(&scenario));
        }
        Self {
            whole: Checksum::of(&public),
            parts,
        }
    }

    /// Whether a record of this game plays just the same on the other.
    pub fn plays_like(&self, other: &Self) -> bool {
        if self.parts.is_empty() {
            self.whole == other.whole
        } else {
            self.parts == other.parts
        }
    }

    /// The keys of the parts that differ. A fingerprint that was copied from a kit has no parts to compare.
    pub fn parts_unlike(&self, other: &Self) -> Vec<String> {
        let mut unlike = Vec::new();
        if self.parts.is_empty() {
            return unlike;
        }
        for key in other.parts.keys().chain(self.parts.keys()) {
            if self.parts.get(key) != other.parts.get(key) && !unlike.contains(key) {
                unlike.push(key.clone());
            }
        }
        unlike
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.whole)?;
        for (key, checksum) in &self.parts {
            write!(formatter, " {key}={:08X}", checksum.0)?;
        }
        Ok(())
    }
}

impl FromStr for Fingerprint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = text.split_whitespace();
        let whole = words.next().unwrap_or_default().parse()?;
        let mut parts = Ordered::default();
        for word in words {
            let Some((key, checksum)) = word.split_once('=') else {
                return Err(format!("“{word}” is no part of a fingerprint."));
            };
            parts.insert(key.to_lowercase(), checksum.parse()?);
        }
        Ok(Self { whole, parts })
    }
}
