//! The stacks of one army on the map, kept so that those near a hex are quickly found.

use rustc_hash::FxHashMap;
use sandtable_format::hex::{Hex, Layout};
use sandtable_rules::board::{Board, UnitIx};

/// The side of the squares by which stacks are looked up. No stack's weight is felt further off.
const DISTRICT: i32 = 13;
/// A stack's weight fades to nothing over this many of its moves.
const HORIZON: f32 = 2.1;

pub(super) struct Stack {
    pub hex: Hex,
    pub attack: f32,
    pub defense: f32,
    /// The part of the attack that is given from afar, and how far that carries.
    pub support: f32,
    pub range: i32,
    /// The attack of its strongest unit.
    pub strongest: f32,
    /// Its fastest piece, with that piece's movement points.
    pub fastest: UnitIx,
    pub speed: f32,
    /// The movement points of its units on average, the stronger counting for more.
    pub pace: f32,
}

impl Stack {
    /// Counts in a piece's attack and movement points.
    pub fn add(&mut self, attack: f32, speed: f32) {
        self.attack += attack;
        self.pace += (speed - self.pace) * attack / self.attack.max(f32::EPSILON);
        self.speed = self.speed.max(speed);
    }
}

/// How much of a stack's weight is felt so many hexes from it.
pub(super) fn felt(speed: f32, distance: i32) -> f32 {
    let span = (1.0 + HORIZON * speed).min(DISTRICT as f32);
    (1.0 - (distance - 1).max(0) as f32 / span).max(0.0)
}

pub(super) struct Stacks {
    layout: Layout,
    /// Column by column.
    pub all: Vec<Stack>,
    /// For each square of the map, the stacks in it and in the eight round it.
    districts: FxHashMap<(i32, i32), Vec<usize>>,
}

fn district_of(hex: Hex) -> (i32, i32) {
    (hex.column / DISTRICT, hex.row / DISTRICT)
}

impl Stacks {
    pub fn new(layout: Layout, all: Vec<Stack>) -> Self {
        let mut districts = FxHashMap::<_, Vec<_>>::default();
        for (index, stack) in all.iter().enumerate() {
            let (column, row) = district_of(stack.hex);
            for across in (column - 1).max(0)..=column + 1 {
                for down in (row - 1).max(0)..=row + 1 {
                    districts.entry((across, down)).or_default().push(index);
                }
            }
        }
        Self {
            layout,
            all,
            districts,
        }
    }

    /// Any one combat unit of the army.
    pub fn fighter(&self, board: &Board) -> Option<UnitIx> {
        let mut pieces = self.all.iter().map(|stack| stack.fastest);
        pieces.find(|&piece| board.is_combat(piece))
    }

    /// Every stack within [`DISTRICT`] hexes, and some that are further off.
    fn around(&self, hex: Hex) -> impl Iterator<Item = &Stack> {
        let near = self.districts.get(&district_of(hex)).into_iter().flatten();
        near.map(|&index| &self.all[index])
    }

    /// Whether a stack within some hexes passes a test.
    pub fn any_within(&self, hex: Hex, range: i32, test: impl Fn(&Stack) -> bool) -> bool {
        let counts = |stack: &Stack| self.layout.distance(hex, stack.hex) <= range && test(stack);
        if range <= DISTRICT {
            self.around(hex).any(counts)
        } else {
            self.all.iter().any(counts)
        }
    }

    /// The search goes outwards by columns, and so soon ends.
    pub fn distance_to_nearest(&self, hex: Hex) -> Option<i32> {
        let (before, after) = self
            .all
            .split_at(self.all.partition_point(|it| it.hex < hex));
        let any = self.layout.distance(hex, self.all.first()?.hex);
        let westward = self.nearest_of(before.iter().rev(), hex, any);
        Some(self.nearest_of(after.iter(), hex, westward))
    }

    /// The least of `nearest` and the distances to stacks whose columns are ever further from a hex.
    fn nearest_of<'a>(
        &self,
        stacks: impl Iterator<Item = &'a Stack>,
        hex: Hex,
        mut nearest: i32,
    ) -> i32 {
        for stack in stacks {
            nearest = nearest.min(self.layout.distance(hex, stack.hex));
            if (stack.hex.column - hex.column).abs() >= nearest {
                break;
            }
        }
        nearest
    }

    /// The strength that could come to a hex in the next turn or two, the nearer counting for more.
    pub fn weight_on(&self, hex: Hex) -> f32 {
        let weight = |it: &Stack| it.attack * felt(it.pace, self.layout.distance(it.hex, hex));
        self.around(hex).map(weight).sum()
    }
}
