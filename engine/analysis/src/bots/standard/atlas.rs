//! What the standard bot works out once for a scenario, and every game of a batch shares.

use super::aims::Aims;
use super::attrition::Attrition;
use super::routes::Routes;
use super::valuation::Worth;
use indexmap::IndexSet;
use sandtable_format::hex::Hex;
use sandtable_format::model::Goal;
use sandtable_rules::board::{Board, CLOSED, Objective};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, OnceLock};

/// No hex, no way in, or no way there.
pub(super) const NONE: u32 = CLOSED;
/// The hexes that are worth points are gathered into this many landmarks at most.
const MOST_LANDMARKS: usize = 16;

/// Somewhere that a unit may be sent.
pub(super) struct Landmark {
    pub hexes: Vec<Hex>,
    /// The victory condition that scores for leaving the map there; without one, it is there to be
    /// held.
    pub exit: Option<usize>,
    /// For each way of moving, the cost of getting there from each hex.
    fields: Vec<OnceLock<Vec<u32>>>,
}

/// What the bots know of a scenario before it is played: its goals, its routes and what things are
/// worth.
pub struct Atlas {
    pub(super) board: Arc<Board>,
    pub(super) landmarks: Vec<Landmark>,
    pub(super) worth: Worth,
    pub(super) attrition: Attrition,
    pub(crate) routes: Routes,
}

impl Atlas {
    /// Studies a scenario. Any number of bots and games can share the result.
    pub fn new(board: Arc<Board>) -> Arc<Self> {
        let aims = Aims::of(&board);
        let landmarks = landmarks(&board, &aims);
        let goals = Vec::from_iter(landmarks.iter().map(|landmark| landmark.hexes[0]));
        Arc::new(Self {
            landmarks,
            worth: Worth::new(&board, &aims),
            attrition: Attrition::new(&board),
            routes: Routes::new(&board, &goals),
            board,
        })
    }

    pub(super) fn index(&self, hex: Hex) -> u32 {
        self.board.ground().index(hex) as u32
    }

    pub(super) fn neighbours(&self, index: u32) -> impl Iterator<Item = u32> {
        let around = self.around()[index as usize];
        around.into_iter().filter(|&next| next != NONE)
    }

    pub(super) fn hex(&self, index: u32) -> Hex {
        self.board.ground().hex_at(index as usize)
    }

    pub(super) fn around(&self) -> &[[u32; 6]] {
        self.board.ground().around()
    }

    fn costs(&self, turn: u32, class: usize) -> &[[u32; 6]] {
        self.board.chart(turn).steps(self.board.ground(), class)
    }

    /// The cost of getting to the nearest of some hexes from each hex, over an empty map.
    pub(super) fn field(
        &self,
        turn: u32,
        class: usize,
        ends: impl Iterator<Item = Hex>,
    ) -> Vec<u32> {
        let costs = self.costs(turn, class);
        let mut field = vec![NONE; self.around().len()];
        let mut open: BinaryHeap<_> = ends
            .map(|hex| Reverse((0, self.board.ground().index(hex) as u32)))
            .collect();
        for &Reverse((_, index)) in &open {
            field[index as usize] = 0;
        }
        while let Some(Reverse((cost, index))) = open.pop() {
            if cost > field[index as usize] {
                continue;
            }
            for (side, from) in self.around()[index as usize].into_iter().enumerate() {
                if from == NONE {
                    continue;
                }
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

    pub(super) fn is_near_an_entry(&self, hex: Hex) -> bool {
        const NEAR: i32 = 5;
        let mut entries = self
            .board
            .boxes()
            .flat_map(|index| &self.board[index].hexes);
        entries.any(|&entry| self.board.ground().layout.distance(hex, entry) <= NEAR)
    }
}

/// The groups of hexes that are to be held, and then the ways off the map that score.
fn landmarks(board: &Board, aims: &Aims) -> Vec<Landmark> {
    let classes = board.game().move_classes().len() + 1;
    let landmark = |hexes, exit| Landmark {
        hexes,
        exit,
        fields: vec![OnceLock::new(); classes],
    };
    let mut landmarks = Vec::new();
    for hexes in clusters(board, &hexes_to_hold(board, aims)) {
        landmarks.push(landmark(hexes, None));
    }
    for (index, objective) in board.objectives.iter().enumerate() {
        if objective.goal != Goal::Exits || objective.points <= 0 {
            continue;
        }
        let hexes = ways_off(board, objective);
        if !hexes.is_empty() {
            landmarks.push(landmark(hexes, Some(index)));
        }
    }
    landmarks
}

fn hexes_to_hold(board: &Board, aims: &Aims) -> IndexSet<Hex> {
    let mut hexes = IndexSet::new();
    for objective in &board.objectives {
        if objective.goal == Goal::Hexes && objective.points > 0 {
            hexes.extend(objective.hexes.iter().copied());
        }
    }
    hexes.extend(aims.hexes.iter().copied());
    hexes
}

/// Hexes that lie close together are one landmark, and the more there are, the wider that is taken.
fn clusters(board: &Board, hexes: &IndexSet<Hex>) -> Vec<Vec<Hex>> {
    let mut radii = (1..12).map(|power| 1 << power);
    let clusters = radii.find_map(|radius| clusters_within(board, hexes, radius));
    clusters.unwrap_or_default()
}

/// The hexes in groups of some radius, unless that makes too many.
fn clusters_within(board: &Board, hexes: &IndexSet<Hex>, radius: i32) -> Option<Vec<Vec<Hex>>> {
    let layout = board.ground().layout;
    let mut clusters = Vec::<Vec<Hex>>::new();
    for &hex in hexes {
        let is_near = |cluster: &Vec<Hex>| layout.distance(cluster[0], hex) <= radius;
        if let Some(near) = clusters.iter().position(is_near) {
            clusters[near].push(hex);
        } else if clusters.len() < MOST_LANDMARKS {
            clusters.push(vec![hex]);
        } else {
            return None;
        }
    }
    Some(clusters)
}

/// The hexes from which a unit can leave the map and score for a condition.
fn ways_off(board: &Board, exit: &Objective) -> Vec<Hex> {
    let ground = board.ground();
    let is_way_off = |&hex: &Hex| {
        ground.is_edge(hex) || board.sides().any(|side| board[side].home.contains(&hex))
    };
    if exit.hexes.is_empty() {
        ground.hexes().filter(is_way_off).collect()
    } else {
        exit.hexes.iter().copied().filter(is_way_off).collect()
    }
}
