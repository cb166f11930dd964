//! Cutting off a defender's retreat, so that to be driven back is to be lost.

use super::attacker::{Duty, Post};
use super::{ANOTHER_FOE, Planner, foes_beside};
use crate::bots::standard::atlas::NONE;
use sandtable_format::hex::Hex;
use sandtable_rules::board::Place;
use smallvec::SmallVec;

/// The sides of a hex by which its defenders could retreat, a bit for each.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Exits(u8);

impl Exits {
    pub const NONE: Self = Self(0);
}

impl Planner<'_> {
    fn zones_block(&self) -> bool {
        self.view.situation().chart.rules.zoc.blocks_retreat
    }

    /// The exits that are left once a unit stands on one side, and perhaps closes the two next to it.
    fn closing(&self, exits: Exits, side: usize) -> Exits {
        let mut closed = 1 << side;
        if self.zones_block() {
            closed |= (1 << ((side + 1) % 6)) | (1 << ((side + 5) % 6));
        }
        Exits(exits.0 & !closed)
    }

    fn side_of(&self, target: Hex, post: &Post) -> Option<usize> {
        let around = self.atlas.around()[self.atlas.index(target) as usize];
        around.iter().position(|&next| next == post.index)
    }

    /// A stack's exits, with our friends where they are sure to be.
    pub(super) fn exits(&self, target: Hex) -> Exits {
        let situation = self.view.situation();
        let ground = situation.board.ground();
        let defender = situation.combat_units(Place::Hex(target)).next();
        let class = defender.map_or(0, |unit| situation.board[unit].class);
        let steps = situation.chart.steps(ground, class)[ground.index(target)];
        let around = ground.around()[ground.index(target)];
        let mut exits = Exits::NONE;
        for (side, next) in around.into_iter().enumerate() {
            if next == NONE || steps[side] == NONE || self.held.contains(&next) {
                continue;
            }
            let mut near = self.atlas.neighbours(next);
            if !self.zones_block() || !near.any(|it| self.held.contains(&it)) {
                exits.0 |= 1 << side;
            }
        }
        exits
    }

    pub(super) fn exits_left(&self, mut exits: Exits, target: Hex, posts: &[Post]) -> Exits {
        for side in posts.iter().filter_map(|post| self.side_of(target, post)) {
            exits = self.closing(exits, side);
        }
        exits
    }

    /// Some posts with the cheapest one or two more that leave the defender no way out.
    pub(super) fn ring(&self, target: Hex, exits: Exits, posts: &[Post]) -> Option<Vec<Post>> {
        let exits = self.exits_left(exits, target, posts);
        if exits == Exits::NONE {
            return None;
        }
        let able = self.able_by_side(target, posts);
        let mut rings = Vec::<SmallVec<[Post; 2]>>::new();
        for one in 0..6 {
            let Some(&first) = able[one].first() else {
                continue;
            };
            let left = self.closing(exits, one);
            if left == Exits::NONE {
                rings.push(SmallVec::from_slice(&[first]));
                continue;
            }
            for other in (0..6).filter(|&other| self.closing(left, other) == Exits::NONE) {
                if let Some(&second) = able[other].iter().find(|it| it.unit != first.unit) {
                    rings.push(SmallVec::from_slice(&[first, second]));
                }
            }
        }
        let drawback = |post: &Post| {
            let foes = foes_beside(self.atlas, self.survey, post.index).count();
            post.cost + ANOTHER_FOE * foes as f32
        };
        let cost = |ring: &[Post]| ring.iter().map(drawback).sum::<f32>();
        let best = rings.iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        Some([posts, best].concat())
    }

    /// For each side of a hex, the two strongest units that could get there.
    fn able_by_side(&self, target: Hex, planned: &[Post]) -> [SmallVec<[Post; 2]>; 6] {
        let mut able: [SmallVec<[Post; 2]>; 6] = Default::default();
        for attacker in self.attackers_near(target) {
            if attacker.duty != Duty::Free {
                continue;
            }
            for post in self.posts_against(attacker, target, planned) {
                if let Some(side) = self.side_of(target, &post)
                    && able[side].len() < 2
                {
                    able[side].push(post);
                }
            }
        }
        able
    }
}
