//! What the standard bot works out once for a scenario, and every game of a batch shares.

use super::worth::Worth;
use crate::analysis::route::{Pace, routes_to};
use crate::board::{Board, BoxIx};
use crate::hex::Hex;
use crate::model::{BoxKind, Goal};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, OnceLock};

/// No hex, no way in, or no way there.
pub(super) const NONE: u32 = u32::MAX;
/// The hexes that are worth points are gathered into about this many landmarks at most.
const MOST_LANDMARKS: usize = 16;

/// For each hex, the cost of stepping to each of its neighbours, in the rules' own scaled points.
pub(super) type Costs = Vec<[u32; 6]>;

/// Somewhere that a unit may be sent.
pub(super) struct Landmark {
    pub hexes: Vec<Hex>,
    /// The victory condition that scores for leaving the map there; without one, it is there to be held.
    pub exit: Option<usize>,
    /// For each way of moving, the cost of getting there from each hex.
    fields: Vec<OnceLock<Vec<u32>>>,
}

pub struct Atlas {
    pub(super) board: Arc<Board>,
    pub(super) neighbours: Vec<[u32; 6]>,
    pub(super) landmarks: Vec<Landmark>,
    pub(super) worth: Worth,
    /// For each turn, the first turn that has its chart.
    like_turn: Vec<usize>,
    /// By turn and way of moving.
    costs: Vec<Vec<OnceLock<Costs>>>,
    /// For each box, the mean moves from it to the map for foot, and the next box on the way.
    marches: Vec<Option<(f64, Option<BoxIx>)>>,
}

impl Atlas {
    pub fn new(board: Arc<Board>) -> Arc<Self> {
        let (ground, classes) = (board.ground(), board.game().move_classes().len() + 1);
        let mut neighbours = vec![[NONE; 6]; ground.area()];
        for hex in ground.hexes() {
            let index = |next| if ground.contains(next) { ground.index(next) as u32 } else { NONE };
            neighbours[ground.index(hex)] = ground.layout.neighbours(hex).map(index);
        }
        let like_turn = |turn| {
            (1..turn).position(|other| std::ptr::eq(board.chart(other), board.chart(turn))).unwrap_or(turn as usize - 1)
        };
        let mut atlas = Self {
            neighbours,
            landmarks: landmarks(&board, classes),
            worth: Worth::new(&board),
            like_turn: (1..=board.turns).map(like_turn).collect(),
            costs: (0..board.turns).map(|_| (0..classes).map(|_| OnceLock::new()).collect()).collect(),
            marches: Vec::new(),
            board,
        };
        atlas.marches = atlas.marches();
        Arc::new(atlas)
    }

    pub(super) fn hex(&self, index: u32) -> Hex {
        let columns = self.board.ground().columns;
        Hex::new(index as i32 % columns, index as i32 / columns)
    }

    pub(super) fn costs(&self, turn: u32, class: usize) -> &Costs {
        let like = self.like_turn[turn.clamp(1, self.board.turns) as usize - 1];
        self.costs[like][class].get_or_init(|| {
            let (ground, chart) = (self.board.ground(), self.board.chart(turn));
            let from = |(index, around): (usize, &[u32; 6])| {
                let cost = |next| chart.step_cost(ground, class, self.hex(index as u32), self.hex(next));
                // A cost past any allowance is as good as another, and sums of them must not overflow.
                around.map(|next| {
                    (next != NONE).then(|| cost(next)).flatten().map_or(NONE, |cost| cost.scaled().min(1 << 20) as u32)
                })
            };
            self.neighbours.iter().enumerate().map(from).collect()
        })
    }

    /// The cost of getting to the nearest of some hexes from each hex, over an empty map.
    pub(super) fn field(&self, turn: u32, class: usize, ends: impl Iterator<Item = Hex>) -> Vec<u32> {
        let (costs, mut field) = (self.costs(turn, class), vec![NONE; self.neighbours.len()]);
        let mut open: BinaryHeap<_> = ends.map(|hex| Reverse((0, self.board.ground().index(hex) as u32))).collect();
        open.iter().for_each(|&Reverse((_, index))| field[index as usize] = 0);
        while let Some(Reverse((cost, index))) = open.pop() {
            if cost > field[index as usize] {
                continue;
            }
            for (side, &from) in self.neighbours[index as usize].iter().enumerate().filter(|(_, from)| **from != NONE) {
                // Free steps would leave a unit with no sense of which way is nearer.
                let cost = cost.saturating_add(costs[from as usize][(side + 3) % 6].max(1));
                if cost < field[from as usize] {
                    field[from as usize] = cost;
                    open.push(Reverse((cost, from)));
                }
            }
        }
        field
    }

    pub(super) fn field_of(&self, landmark: usize, class: usize) -> &[u32] {
        let Landmark { hexes, fields, .. } = &self.landmarks[landmark];
        fields[class].get_or_init(|| self.field(1, class, hexes.iter().copied()))
    }

    /// The mean moves from a box to the field of battle, and the next box on the way; in an entry box, none.
    pub(super) fn march_from(&self, index: BoxIx) -> Option<(f64, Option<BoxIx>)> {
        self.marches[index.index()]
    }

    /// The box in which a march from another ends.
    pub(crate) fn entry_from(&self, start: BoxIx) -> BoxIx {
        let way = std::iter::successors(Some(start), |&index| self.march_from(index)?.1);
        way.take(self.marches.len()).last().unwrap_or(start)
    }

    /// An entry box counts as farther off by the time that it takes from there to the nearest objective.
    fn marches(&self) -> Vec<Option<(f64, Option<BoxIx>)>> {
        const HEXES_A_MOVE: f64 = 4.0;
        let (board, mut best) = (&*self.board, Vec::<Option<(f64, Option<BoxIx>)>>::new());
        best.resize(board.boxes().count(), None);
        for entry in board.boxes().filter(|&index| board[index].kind == BoxKind::Entry) {
            let goals = self.landmarks.iter().filter_map(|landmark| landmark.hexes.first());
            let hexes = goals
                .filter_map(|&goal| Some(board.ground().layout.distance(*board[entry].hexes.first()?, goal)))
                .min();
            let pace = Pace { speed: board[entry].speed.normal().max(1) as usize, rolls: true };
            for (start, route) in routes_to(board, entry, pace) {
                let moves = route.moves[0] + f64::from(hexes.unwrap_or(0)) / HEXES_A_MOVE;
                if best[start.index()].is_none_or(|(least, _)| moves < least) {
                    best[start.index()] = Some((moves, route.backward.iter().rev().nth(1).copied()));
                }
            }
        }
        best
    }
}

fn landmarks(board: &Board, classes: usize) -> Vec<Landmark> {
    let landmark =
        |hexes: Vec<Hex>, exit| Landmark { hexes, exit, fields: (0..classes).map(|_| OnceLock::new()).collect() };
    let scoring = || board.objectives.iter().enumerate().filter(|(_, objective)| objective.points > 0);
    let to_hold: indexmap::IndexSet<_> =
        scoring().filter(|(_, it)| it.goal == Goal::Hexes).flat_map(|(_, it)| it.hexes.iter().copied()).collect();
    let to_hold: Vec<_> = to_hold.into_iter().collect();
    let held =
        to_hold.chunks(to_hold.len().div_ceil(MOST_LANDMARKS).max(1)).map(|hexes| landmark(hexes.to_vec(), None));
    let exits = scoring().filter(|(_, it)| it.goal == Goal::Exits).map(|(index, objective)| {
        let ground = board.ground();
        let is_way_off = |&hex: &Hex| ground.is_edge(hex) || board.sides().any(|side| board[side].home.contains(&hex));
        let anywhere = ground.hexes().filter(|_| objective.hexes.is_empty());
        landmark(objective.hexes.iter().copied().chain(anywhere).filter(is_way_off).collect(), Some(index))
    });
    held.chain(exits).filter(|landmark| !landmark.hexes.is_empty()).collect()
}
