//! Approach tracks.

use super::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Track {
    /// What the track is called.
    pub name: Option<String>,
    /// The side that marches on it.
    pub side: Option<SideId>,
    /// The side of the map on which it is drawn.
    #[serde(default)]
    pub beside: Beside,
    /// The die rolled to leave a delay box.
    #[schemars(extend("default" = "d6"))]
    pub die: Option<Die>,
    /// How many combat units each box holds, towns apart. Without one there is no limit.
    #[schemars(range(min = 0, max = 20_000))]
    pub capacity: Option<u32>,
    /// Boxes a turn.
    #[serde(default)]
    pub speed: Speed,
    /// Chains of boxes such as "camp lane gate". Neighbours in a chain are joined both ways.
    #[serde(default)]
    #[schemars(extend("items" = { "type": "string", "format": "box-chain" }))]
    pub links: Vec<String>,
    /// Its boxes.
    #[serde(default)]
    pub boxes: Entries<BoxId, TrackBox>,
}

impl Track {
    /// Each linked pair of this track's boxes, in the order of the chains.
    pub fn linked_pairs(&self) -> Vec<(&BoxId, &BoxId)> {
        let id = |word| self.boxes.get_key_value(word).map(|(id, _)| id);
        let pairs = self.links.iter().flat_map(|chain| {
            chain
                .split_whitespace()
                .zip(chain.split_whitespace().skip(1))
        });
        pairs
            .filter(|(a, b)| a != b)
            .filter_map(|(a, b)| id(a).zip(id(b)))
            .collect()
    }

    /// The boxes that are linked to one.
    pub fn neighbours(&self, of: &BoxId) -> indexmap::IndexSet<&BoxId> {
        let other = |(a, b)| {
            if a == of {
                Some(b)
            } else if b == of {
                Some(a)
            } else {
                None
            }
        };
        self.linked_pairs().into_iter().filter_map(other).collect()
    }

    /// How many combat units a box holds; `None` is no limit.
    pub fn capacity_of(&self, spec: &TrackBox) -> Option<u32> {
        if spec.kind() == BoxKind::Town {
            None
        } else {
            spec.capacity.or(self.capacity)
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Beside {
    #[default]
    East,
    West,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Speed {
    /// Boxes a turn on foot.
    #[schemars(title = "Foot", range(min = 0, max = 99), extend("default" = 1))]
    normal: Option<u32>,
    /// Boxes a turn for a group that is all mounted. Without one, the speed on foot.
    #[schemars(range(min = 0, max = 99))]
    mounted: Option<u32>,
    /// Boxes a turn for leaders alone. Without one, the mounted speed.
    #[schemars(title = "Leaders", range(min = 0, max = 99))]
    leader: Option<u32>,
}

impl Speed {
    /// Boxes a turn on foot.
    pub fn normal(self) -> u32 {
        self.normal.unwrap_or(1)
    }

    /// Boxes a turn for a group that is all mounted.
    pub fn mounted(self) -> u32 {
        self.mounted.unwrap_or(self.normal())
    }

    /// Boxes a turn for leaders alone.
    pub fn leader(self) -> u32 {
        self.leader.unwrap_or(self.mounted())
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct TrackBox {
    /// What the box is called.
    pub name: Option<String>,
    /// A town has no limit, a delay box may hold units up, and an entry box leads onto the map.
    #[schemars(required)]
    kind: Option<BoxKind>,
    /// How many combat units it holds, in place of the track's capacity.
    #[schemars(range(min = 0, max = 20_000))]
    pub capacity: Option<u32>,
    /// The rolls that keep a unit in a delay box.
    pub delay: Option<Span>,
    /// The hexes that an entry box leads to.
    #[serde(default)]
    pub hexes: OneOrMany<Area>,
    /// Its centre as [x, y], in hex widths from the track's corner. Without one it is laid out automatically.
    #[schemars(length(equal = 2), inner(range(min = -2000, max = 2000)))]
    #[schemars(title = "Position")]
    pub at: Option<Vec<f64>>,
}

impl TrackBox {
    pub fn kind(&self) -> BoxKind {
        self.kind.unwrap_or(BoxKind::Travel)
    }

    /// The span that has effect: only a delay box has one.
    pub fn span(&self) -> Option<Span> {
        if self.kind() == BoxKind::Delay {
            self.delay
        } else {
            None
        }
    }

    /// The hexes and zones that have effect: only an entry box has any.
    pub fn entry_areas(&self) -> &[Area] {
        if self.kind() == BoxKind::Entry {
            &self.hexes
        } else {
            &[]
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BoxKind {
    Town,
    Travel,
    Delay,
    Entry,
}

impl BoxKind {
    pub const ALL: [Self; 4] = [Self::Town, Self::Travel, Self::Delay, Self::Entry];

    /// As the file writes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Town => "town",
            Self::Travel => "travel",
            Self::Delay => "delay",
            Self::Entry => "entry",
        }
    }
}
