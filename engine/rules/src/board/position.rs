//! Where every piece is, and in what state.

use super::{Board, BoxIx, Ledger, SideIx, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::Order;
use smallvec::{SmallVec, smallvec};
use std::collections::BTreeMap;

/// Where a piece can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    Hex(Hex),
    Box(BoxIx),
    Off,
}

/// How many buckets the places are sorted into.
const BUCKETS: usize = 256;

impl Place {
    /// The hex, if it is one.
    pub fn hex(self) -> Option<Hex> {
        match self {
            Self::Hex(hex) => Some(hex),
            _ => None,
        }
    }

    /// Whether it is a box of an approach track.
    pub fn is_box(self) -> bool {
        matches!(self, Self::Box(_))
    }

    /// Two hexes share a bucket only if they are a multiple of 16 columns and rows apart.
    fn bucket(self) -> usize {
        match self {
            Self::Hex(hex) => (((hex.column & 15) << 4) | (hex.row & 15)) as usize,
            Self::Box(index) => index.0 % BUCKETS,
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

/// Whether a piece is in the game. A hidden unit is in play, though it is not on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Waiting,
    InPlay,
    Eliminated,
    Exited,
}

/// Which way a piece on a track faces (T5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Facing {
    /// It came from this box and cannot go back there.
    AwayFrom(BoxIx),
    /// It has turned around and can go only to this box.
    Toward(BoxIx),
}

impl Facing {
    /// The facing after turning around.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::AwayFrom(index) => Self::Toward(index),
            Self::Toward(index) => Self::AwayFrom(index),
        }
    }
}

/// A unit or a marker as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// It is `Off` before it arrives, while it is hidden and after it is gone.
    pub at: Place,
    /// The hex from which it was eliminated or left.
    pub last_hex: Option<Hex>,
    /// The step that it is on, where 1 is full strength.
    pub step: u32,
    pub presence: Presence,
    /// Whether it is disrupted or routed. A piece that is out of play is neither.
    pub order: Order,
    pub facing: Option<Facing>,
    /// T3: one unit, still in its box, of the group with which it came there.
    pub party: UnitIx,
    pub is_supplied: bool,
    /// The real marker that stands for it.
    pub hidden_in: Option<UnitIx>,
}

impl Piece {
    /// Its state or, if it is out of play, why: the `status` of a scenario and of a summary.
    pub fn status(&self) -> &'static str {
        match self.presence {
            Presence::InPlay => self.order.word(),
            Presence::Waiting => "waiting",
            Presence::Eliminated => "eliminated",
            Presence::Exited => "exited",
        }
    }
}

/// Where every piece is, and who holds the hexes that are worth points.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pieces: Vec<Piece>,
    /// The pieces on the table by place, and in file order within a place. One flat list is quick to
    /// search and to copy.
    on_table: Vec<UnitIx>,
    /// The rank of each one's place.
    ranks: Vec<i64>,
    /// How many pieces are in the places of each bucket, which tells at once that most places are
    /// empty.
    pieces_in_bucket: [u16; BUCKETS],
    /// The side whose combat unit last stood in each hex that is worth points or, if a special rule
    /// asks, in any hex.
    holders: BTreeMap<Hex, SideIx>,
    pub ledger: Ledger,
}

impl Position {
    /// Every piece waiting, and no hex held.
    pub(super) fn empty(board: &Board) -> Self {
        let waiting = |party| Piece {
            at: Place::Off,
            last_hex: None,
            step: 1,
            presence: Presence::Waiting,
            order: Order::Good,
            facing: None,
            party,
            is_supplied: true,
            hidden_in: None,
        };
        Self {
            pieces: board.pieces().map(waiting).collect(),
            on_table: Vec::new(),
            ranks: Vec::new(),
            pieces_in_bucket: [0; BUCKETS],
            holders: BTreeMap::new(),
            ledger: Ledger::at_start(board),
        }
    }

    /// Where a place's stack is in `on_table`, or would be.
    fn span(&self, place: Place) -> std::ops::Range<usize> {
        let rank = place.rank();
        let start = self.ranks.partition_point(|&other| other < rank);
        let from_start = self.ranks[start..].iter();
        let height = from_start.take_while(|&&other| other == rank).count();
        start..start + height
    }

    /// The pieces in a place, in file order.
    #[inline]
    pub fn stack(&self, place: Place) -> &[UnitIx] {
        if self.pieces_in_bucket[place.bucket()] == 0 {
            return &[];
        }
        &self.on_table[self.span(place)]
    }

    /// Each place that has pieces, with its stack: the hexes column by column, and then the boxes.
    pub fn stacks(&self) -> impl Iterator<Item = (Place, &[UnitIx])> {
        self.on_table
            .chunk_by(|&one, &next| self[one].at == self[next].at)
            .map(|stack| (self[stack[0]].at, stack))
    }

    /// The pieces that are on the map or on a track.
    pub fn on_table(&self) -> &[UnitIx] {
        &self.on_table
    }

    /// Whether a piece is on the map or on a track. A hidden unit is not, but its marker is.
    pub(crate) fn is_on_table(&self, piece: UnitIx) -> bool {
        self[piece].at != Place::Off
    }

    /// S4: the side whose combat unit was last in a hex that is worth points.
    pub fn holder(&self, hex: Hex) -> Option<SideIx> {
        self.holders.get(&hex).copied()
    }

    pub(super) fn set_holder(&mut self, hex: Hex, holder: Option<SideIx>) {
        match holder {
            Some(side) => self.holders.insert(hex, side),
            None => self.holders.remove(&hex),
        };
    }

    /// The pieces in file order, and the side that last stood in each hex that is worth points.
    /// With the ledger, this is all that a saved position needs, so a new field belongs here unless
    /// it follows from these.
    pub(crate) fn contents(&self) -> (&[Piece], &BTreeMap<Hex, SideIx>) {
        let Self {
            pieces,
            holders,
            ledger: _,
            on_table: _,
            ranks: _,
            pieces_in_bucket: _,
        } = self;
        (pieces, holders)
    }

    /// A piece's hex, if it is on the map.
    #[inline]
    pub fn hex_of(&self, unit: UnitIx) -> Option<Hex> {
        self[unit].at.hex()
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

    /// Puts a unit into play, in good order.
    pub fn bring_on(&mut self, board: &Board, unit: UnitIx, place: Place, party: UnitIx) {
        self[unit].party = party;
        self[unit].presence = Presence::InPlay;
        self[unit].order = Order::Good;
        self.put(board, unit, place);
    }

    /// Moves a piece, and asks no rule whether it may.
    pub fn put(&mut self, board: &Board, unit: UnitIx, place: Place) {
        self.take_from_stack(unit);
        self[unit].at = place;
        match place {
            Place::Hex(hex) => {
                self.add_to_stack(unit, place);
                self[unit].last_hex = Some(hex);
                // S4: a hex is held by the last combat unit to occupy or cross it.
                if board.is_combat(unit)
                    && (board.asks_for_holders || board.is_named_by_an_objective(hex))
                    && let Some(side) = board[unit].side
                {
                    self.holders.insert(hex, side);
                }
            }
            Place::Box(_) => {
                self.add_to_stack(unit, place);
                self[unit].last_hex = None;
            }
            Place::Off => {}
        }
    }

    fn take_from_stack(&mut self, unit: UnitIx) {
        let place = self[unit].at;
        let Some(index) = self.span(place).find(|&index| self.on_table[index] == unit) else {
            return;
        };
        self.on_table.remove(index);
        self.ranks.remove(index);
        self.pieces_in_bucket[place.bucket()] -= 1;
        // Those left behind must not count as one party with it, should it come back.
        let mut heir = None;
        for index in self.span(place) {
            let other = self.on_table[index];
            if self[other].party == unit {
                self[other].party = *heir.get_or_insert(other);
            }
        }
    }

    fn add_to_stack(&mut self, unit: UnitIx, place: Place) {
        let stack = self.span(place);
        let index = stack.start + self.on_table[stack].partition_point(|&other| other < unit);
        self.on_table.insert(index, unit);
        self.ranks.insert(index, place.rank());
        self.pieces_in_bucket[place.bucket()] += 1;
    }

    /// Takes a piece off the table.
    pub(crate) fn remove(&mut self, board: &Board, unit: UnitIx, presence: Presence) {
        self.put(board, unit, Place::Off);
        self[unit].presence = presence;
        self[unit].order = Order::Good;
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
