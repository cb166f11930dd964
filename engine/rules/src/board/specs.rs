//! The things on a board, and the indices by which they are known: `board[unit]` is a unit's spec.

use super::{Board, Marker, Place, Points, RuleSpec, Test};
use sandtable_format::document::OrderedSet;
use sandtable_format::hex::Hex;
use sandtable_format::model::{
    BoxId, BoxKind, Color, CommandPoints, Die, Goal, OutcomeId, Per, ReinforcementId, Role, SideId,
    Span, Speed, StateId, TallyId, TrackId, UnitId, VictoryId,
};
use smallvec::SmallVec;
use std::sync::Arc;

/// Defines an index into one of the board's lists, and a method that goes through them all.
macro_rules! board_index {
    ($(#[$doc:meta])* $index:ident, $list:ident, $spec:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $index(pub(crate) usize);

        impl $index {
            /// Its place in file order.
            pub fn index(self) -> usize {
                self.0
            }
        }

        impl std::ops::Index<$index> for Board {
            type Output = $spec;

            fn index(&self, index: $index) -> &$spec {
                &self.$list[index.0]
            }
        }

        impl Board {
            /// All of them, in file order.
            pub fn $list(&self) -> impl Iterator<Item = $index> + use<> {
                (0..self.$list.len()).map($index)
            }
        }
    };
}

board_index! {
    /// A side.
    SideIx, sides, SideSpec
}
board_index! {
    /// A unit, or a marker that stands for hidden units.
    UnitIx, pieces, UnitSpec
}
board_index! {
    /// A box of an approach track.
    BoxIx, boxes, BoxSpec
}
board_index! {
    /// A reinforcement of the scenario.
    ArrivalIx, arrivals, ArrivalSpec
}

board_index! {
    /// A special rule: a modifier, a ban or an event.
    RuleIx, rules, RuleSpec
}
board_index! {
    /// Something that a unit or a hex can be under the special rules.
    StateIx, states, StateSpec
}
board_index! {
    /// A number that the special rules keep.
    TallyIx, tallies, TallySpec
}
board_index! {
    /// A way in which the scenario can end.
    OutcomeIx, outcomes, OutcomeSpec
}

/// A state, as its marker shows it.
#[derive(Debug)]
pub struct StateSpec {
    pub id: StateId,
    pub name: String,
    pub color: Color,
}

/// A tally.
#[derive(Debug)]
pub struct TallySpec {
    pub id: TallyId,
    pub name: String,
}

/// An outcome (O3).
#[derive(Debug)]
pub struct OutcomeSpec {
    pub id: OutcomeId,
    pub name: String,
    /// With none it is a draw.
    pub winner: Option<SideIx>,
    pub is_sudden: bool,
    pub(crate) when: Test,
}

/// What the rules need to know of a side.
#[derive(Debug)]
pub struct SideSpec {
    pub id: SideId,
    pub home: OrderedSet<Hex>,
    pub command_points: CommandPoints,
}

/// What the rules need to know of a unit or a marker.
#[derive(Debug)]
pub struct UnitSpec {
    pub id: UnitId,
    /// It is `None` only in a draft, where such a unit is placed nowhere.
    pub side: Option<SideIx>,
    pub role: Role,
    pub mounted: bool,
    /// Its way of moving, which is its column of the terrain chart.
    pub class: usize,
    /// Its formation and those above it, nearest first.
    pub chain_of_command: SmallVec<[usize; 4]>,
    /// S3: the command points that it makes each turn.
    pub points: u32,
    pub marker: Option<Marker>,
    /// The reinforcement that brings it. Only a draft has it in several.
    pub arrival: Option<ArrivalIx>,
    /// Its printed factors on each step.
    pub ratings: SmallVec<[Ratings; 2]>,
}

/// Attack, defence, fire and movement, in the order of `rules::Factor`.
pub(super) type Ratings = [Points; 4];

/// A box of an approach track (part T).
#[derive(Debug)]
pub struct BoxSpec {
    pub id: BoxId,
    pub track: TrackId,
    pub kind: BoxKind,
    /// T2: how many combat units it holds. `None` is any number.
    pub capacity: Option<u32>,
    /// T7: the die that is rolled to leave it, and the rolls that delay.
    pub delay: Option<(Die, Span)>,
    pub speed: Speed,
    pub links: OrderedSet<BoxIx>,
    /// T10: the hexes at which the map is entered from it.
    pub hexes: OrderedSet<Hex>,
}

/// A reinforcement (M6, M7).
#[derive(Debug)]
pub struct ArrivalSpec {
    pub id: ReinforcementId,
    pub turn: u32,
    /// Its units, in file order.
    pub units: Vec<UnitIx>,
    /// Where they may come on: the boxes, then the hexes. Those that enter alike share them.
    pub places: Arc<OrderedSet<Place>>,
    /// M7: for a pool, how many units may be drawn in a turn.
    pub draw: Option<u32>,
    pub optional: bool,
    /// M6: the die that is rolled for it, and the rolls on which it is due.
    pub chance: Option<(Die, Span)>,
    /// O1: what must have held before it is due.
    pub when: Option<Test>,
}

/// A condition of victory (S4).
#[derive(Debug)]
pub struct Objective {
    pub id: VictoryId,
    pub goal: Goal,
    pub points: i32,
    pub per: Per,
    /// Empty means anywhere, except for hexes to hold.
    pub hexes: OrderedSet<Hex>,
    pub side: Option<SideIx>,
    pub held_by: Option<SideIx>,
    pub wins_at: Option<i32>,
}
