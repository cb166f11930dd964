//! A type for each kind of id, so that one cannot stand in for another.

use crate::document::{Key, Value};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use std::borrow::{Borrow, Cow};

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident $kind:ident $tag:literal $noun:literal;)*) => {
        /// What a word in the file can name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Kind { $($kind,)* }

        impl Kind {
            pub fn noun(self) -> &'static str {
                match self { $(Self::$kind => $noun,)* }
            }

            /// The kind that the schema marks with this `format`.
            pub(super) fn from_tag(tag: &str) -> Option<Self> {
                match tag { $($tag => Some(Self::$kind),)* _ => None }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
            #[serde(transparent)]
            pub struct $id(Key);

            impl $id {
                pub fn as_str(&self) -> &str { &self.0 }
            }
            impl From<&str> for $id {
                fn from(id: &str) -> Self { Self(id.into()) }
            }
            impl From<&$id> for Value {
                fn from(id: &$id) -> Self { Value::Text(id.0.clone()) }
            }
            impl AsRef<str> for $id {
                fn as_ref(&self) -> &str { &self.0 }
            }
            impl Borrow<str> for $id {
                fn borrow(&self) -> &str { &self.0 }
            }
            impl std::fmt::Display for $id {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result { f.write_str(&self.0) }
            }
            impl JsonSchema for $id {
                fn inline_schema() -> bool { true }
                fn schema_name() -> Cow<'static, str> { stringify!($id).into() }
                fn json_schema(_: &mut SchemaGenerator) -> Schema {
                    json_schema!({ "type": "string", "format": $tag })
                }
            }
        )*
    };
}

ids! {
    SideId Side "side" "side";
    /// A side, or `active` or `enemy` in a step of an activation.
    PhaseSide PhaseSide "phase-side" "side";
    TerrainId Terrain "terrain" "terrain";
    HexsideId Hexside "hexside-kind" "kind of hexside";
    RoadId Road "road-kind" "kind of road";
    ZoneId Zone "zone" "zone";
    UnitTypeId UnitType "unit-type" "unit type";
    /// A column of the terrain chart, such as `foot`.
    MoveClass MoveClass "move-class" "way of moving";
    FormationId Formation "formation" "formation";
    UnitId Unit "unit" "unit";
    /// A unit, or a formation that stands for all units at or below it.
    ForceId Force "unit-or-formation" "unit or formation";
    TrackId Track "track" "track";
    BoxId Box "box" "box";
    PhaseId Phase "phase" "phase";
    TableId Table "table" "table";
    ResultId Result "result" "result";
    SectionId Section "section" "rulebook section";
    ScenarioId Scenario "scenario" "scenario";
    ReinforcementId Reinforcement "reinforcement" "reinforcement";
    VictoryId Victory "victory" "victory condition";
    ConditionId Condition "condition" "turn condition";
    VariantId Variant "variant" "variant";
    AddendumId Addendum "addendum" "addendum";
    ExampleId Example "example" "example of play";
    PanelId Panel "panel" "panel";
    StateId State "state" "state";
    TallyId Tally "tally" "tally";
    ModifierId Modifier "modifier" "modifier";
    BanId Ban "ban" "ban";
    EventId Event "event" "event";
    OutcomeId Outcome "outcome" "outcome";
    /// A word by which special rules pick units out, such as `guard`.
    Tag Tag "tag" "tag";
    /// What an umpire gives a state to: a unit or a hex.
    UnitOrHex UnitOrHex "unit-or-hex" "unit or hex";
    /// A hex as the file writes it; the map's numbering says which.
    HexLabel Hex "hex" "hex";
    /// A hex, or a zone that stands for its hexes.
    Area Area "hex-or-zone" "hex or zone";
    /// Where a unit is set up: a hex or a box.
    Spot Spot "hex-or-box" "hex or box";
    /// Where reinforcements enter: a hex, a zone or a box.
    Entrance Entrance "hex-zone-or-box" "hex, zone or box";
}

impl Kind {
    /// The kinds of thing that a reference of this kind can name.
    pub fn targets(&self) -> &[Kind] {
        match self {
            Self::PhaseSide => &[Self::Side],
            Self::Force => &[Self::Unit, Self::Formation],
            Self::UnitOrHex => &[Self::Unit, Self::Hex],
            Self::Area => &[Self::Hex, Self::Zone],
            Self::Spot => &[Self::Hex, Self::Box],
            Self::Entrance => &[Self::Hex, Self::Zone, Self::Box],
            other => std::slice::from_ref(other),
        }
    }

    /// Whether a thing of this kind can have an id. Sections are numbered, and results are a table's codes.
    pub fn admits_id(self, id: &str) -> bool {
        match self {
            Self::Section => true,
            Self::Result => !id.is_empty() && id != "-" && !id.contains(char::is_whitespace),
            _ => is_valid_id(id),
        }
    }

    /// Whether an id of this kind must differ from every hex's label. A result's code, such as D2, need not.
    pub fn shuns_labels(self) -> bool {
        !matches!(self, Self::Section | Self::Result)
    }

    /// The kinds with which this one shares a set of ids, itself included.
    pub fn namespace(&self) -> &[Kind] {
        match self {
            Self::Unit | Self::Formation => &[Self::Unit, Self::Formation],
            Self::Box | Self::Zone => &[Self::Box, Self::Zone],
            other => std::slice::from_ref(other),
        }
    }
}

/// Records give these words a meaning of their own.
const RESERVED: [&str; 3] = ["off", "by", "draw"];

/// What [`is_valid_id`] asks, in a designer's words.
pub const ID_RULE: &str = "An id starts with a letter, goes on in letters, digits, - and _, and is not “off”, “by” or “draw”.";

/// Whether a word can be an id. See [`ID_RULE`].
pub fn is_valid_id(id: &str) -> bool {
    id.starts_with(char::is_alphabetic)
        && id
            .chars()
            .all(|c| c.is_alphanumeric() || c == '-' || c == '_')
        && !RESERVED.contains(&id)
}

/// A readable id for a name, unlike any that `is_taken`.
pub fn id_for(name: &str, kind: Kind, is_taken: impl Fn(&str) -> bool) -> String {
    let plain = deunicode::deunicode(name).to_lowercase().replace('\'', "");
    let words: Vec<_> = plain
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let mut stem = words.join("-");
    if !is_valid_id(&stem) {
        stem = format!("{}-{stem}", kind.noun().replace([' ', ','], "-"))
            .trim_end_matches('-')
            .into();
    }
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    std::iter::once(stem.clone())
        .chain(numbered)
        .find(|id| !is_taken(id))
        .unwrap_or(stem)
}

/// What to call a thing: its name, or else its id with a capital and spaces.
pub fn name_or_id(name: Option<&str>, id: impl AsRef<str>) -> String {
    if let Some(name) = name.filter(|name| !name.trim().is_empty()) {
        return name.into();
    }
    let words = id.as_ref().replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
