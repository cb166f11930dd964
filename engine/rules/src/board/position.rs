//! Where every piece is, and in what state.

use super::{Board, BoxIx, SideIx, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::Order;
use smallvec::{SmallVec, smallvec};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    Hex(Hex),
    Box(BoxIx),
    Off,
}

impl Place {
    fn bucket(self) -> usize {
        match self {
            Self::Hex(hex) => (((hex.column & 15) << 4) | (hex.row & 15)) as usize,
            Self::Box(index) => index.0 & 255,
            Self::Off => 0,
        }
    }

    /// One number that orders places as they order themselves.
    fn rank(self) -> i64 {
        match self {
            Self::Hex(hex) => (i64::from(hex.column) << 30) + i64::from(hex.row),
            Self::Box(index) => (1 << 62) + index.0 as i64,
            Self::Off => i64::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Good,
    Disrupted,
    Routed,
    Eliminated,
    Exited,
    Waiting,
}

impl From<Order> for Status {
    fn from(order: Order) -> Self {
        match order {
            Order::Good => Self::Good,
            Order::Disrupted => Self::Disrupted,
            Order::Routed => Self::Routed,
        }
    }
}

/// Which way a piece on a track faces (T5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Facing {
    /// It came from this box and cannot go back there.
    AwayFrom(BoxIx),
    /// It has turned around and can go only to this box.
    Toward(BoxIx),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// `Off` before it arrives, while it is hidden and after it is gone.
    pub at: Place,
    /// The hex from which it was eliminated or left.
    pub last_hex: Option<Hex>,
    /// 1 is full strength.
    pub step: u32,
    pub status: Status,
    pub facing: Option<Facing>,
    /// One unit, still in its box, of the group with which it came there.
    pub party: UnitIx,
    pub is_supplied: bool,
    /// The real marker that stands for it.
    pub hidden_in: Option<UnitIx>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pieces: Vec<Piece>,
    /// The pieces in play by place, and in file order within a place. One flat list is quick to search and to copy.
    in_play: Vec<UnitIx>,
    /// The rank of each one's place.
    ranks: Vec<i64>,
    /// How many pieces are in the places of each bucket, which tells at once that most places are empty.
    crowd: [u16; 256],
    /// The side whose combat unit last stood in each hex that is worth points.
    holders: BTreeMap<Hex, SideIx>,
}

impl Position {
    /// Every piece waiting, and no hex held.
    pub(super) fn empty(board: &Board) -> Self {
        let waiting = |party| Piece {
            at: Place::Off,
            last_hex: None,
            step: 1,
            status: Status::Waiting,
            facing: None,
            party,
            is_supplied: true,
            hidden_in: None,
        };
        Self {
            pieces: board.pieces().map(waiting).collect(),
            in_play: Vec::new(),
            ranks: Vec::new(),
            crowd: [0; 256],
            holders: BTreeMap::new(),
        }
    }

    fn span(&self, place: Place) -> std::ops::Range<usize> {
        let rank = place.rank();
        let start = self.ranks.partition_point(|&other| other < rank);
        start
            ..start
                + self.ranks[start..]
                    .iter()
                    .take_while(|&&other| other == rank)
                    .count()
    }

    #[inline]
    pub fn stack(&self, place: Place) -> &[UnitIx] {
        if self.crowd[place.bucket()] == 0 {
            &[]
        } else {
            &self.in_play[self.span(place)]
        }
    }

    pub fn stacks(&self) -> impl Iterator<Item = (Place, &[UnitIx])> {
        self.in_play
            .chunk_by(|&a, &b| self[a].at == self[b].at)
            .map(|stack| (self[stack[0]].at, stack))
    }

    /// The pieces that are on the map or on a track.
    pub fn in_play(&self) -> &[UnitIx] {
        &self.in_play
    }

    pub fn holder(&self, hex: Hex) -> Option<SideIx> {
        self.holders.get(&hex).copied()
    }

    pub(super) fn set_holder(&mut self, hex: Hex, holder: Option<SideIx>) {
        match holder {
            Some(side) => self.holders.insert(hex, side),
            None => self.holders.remove(&hex),
        };
    }

    /// The pieces in file order, and the side that last stood in each hex that is worth points. This is all
    /// that a saved position needs, so a new field belongs here unless it follows from these.
    pub(crate) fn contents(&self) -> (&[Piece], &BTreeMap<Hex, SideIx>) {
        let Self {
            pieces,
            holders,
            in_play: _,
            ranks: _,
            crowd: _,
        } = self;
        (pieces, holders)
    }

    pub fn hex_of(&self, unit: UnitIx) -> Option<Hex> {
        if let Place::Hex(hex) = self[unit].at {
            Some(hex)
        } else {
            None
        }
    }

    /// Where a unit truly is, be it hidden or not.
    pub fn whereabouts(&self, unit: UnitIx) -> Place {
        self[self[unit].hidden_in.unwrap_or(unit)].at
    }

    /// The units that a piece moves as: itself or, for either marker of a pair, the hidden force.
    pub fn troops(&self, board: &Board, piece: UnitIx) -> SmallVec<[UnitIx; 4]> {
        match board.pair_of(piece) {
            Some([real, _]) => board
                .units()
                .filter(|&unit| self[unit].hidden_in == Some(real))
                .collect(),
            None => smallvec![piece],
        }
    }

    /// Places a waiting unit.
    pub fn bring_on(&mut self, board: &Board, unit: UnitIx, place: Place, party: UnitIx) {
        self[unit].party = party;
        self[unit].status = Status::Good;
        self.put(board, unit, place);
    }

    pub fn put(&mut self, board: &Board, unit: UnitIx, place: Place) {
        let from = std::mem::replace(&mut self[unit].at, place);
        if let Some(index) = self.span(from).find(|&index| self.in_play[index] == unit) {
            self.in_play.remove(index);
            self.ranks.remove(index);
            self.crowd[from.bucket()] -= 1;
            // Those left behind must not count as one with it, should it come back.
            let mut heir = None;
            for other in self.span(from).map(|index| self.in_play[index]) {
                if self.pieces[other.0].party == unit {
                    self.pieces[other.0].party = *heir.get_or_insert(other);
                }
            }
        }
        if place != Place::Off {
            let stack = self.span(place);
            let index = stack.start + self.in_play[stack].partition_point(|&other| other < unit);
            self.in_play.insert(index, unit);
            self.ranks.insert(index, place.rank());
            self.crowd[place.bucket()] += 1;
        }
        if let Place::Box(_) = place {
            self[unit].last_hex = None;
        }
        if let Place::Hex(hex) = place {
            self[unit].last_hex = Some(hex);
            if board.is_combat(unit) && board.is_named_by_an_objective(hex) {
                self.holders
                    .extend(board[unit].side.map(|side| (hex, side)));
            }
        }
    }

    pub(crate) fn remove(&mut self, board: &Board, unit: UnitIx, status: Status) {
        self.put(board, unit, Place::Off);
        self[unit].status = status;
    }
}

impl std::ops::Index<UnitIx> for Position {
    type Output = Piece;

    fn index(&self, unit: UnitIx) -> &Piece {
        &self.pieces[unit.0]
    }
}

impl std::ops::IndexMut<UnitIx> for Position {
    fn index_mut(&mut self, unit: UnitIx) -> &mut Piece {
        &mut self.pieces[unit.0]
    }
}
