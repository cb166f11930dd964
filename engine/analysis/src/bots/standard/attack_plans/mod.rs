//! Choosing the attacks that a move is to set up: who goes where, for which odds.

mod attacker;
mod encircling;
mod holding_attacks;

use super::atlas::Atlas;
use super::combat::prize;
use super::errands::Errands;
use super::survey::Survey;
use super::valuation::Stakes;
use super::ways::Ways;
use attacker::{Attacker, Duty, Post};
use encircling::Exits;
use rustc_hash::FxHashSet;
use sandtable_format::hex::Hex;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{Attack, CombatKind};
use smallvec::SmallVec;
use std::cmp::Reverse;

/// What an attack must promise: the first, and the second times the side's caution. It is below
/// nothing, since units that have closed up are ready for the next turn too.
const LEAST_GAIN: f32 = -0.1;
const LEAST_GAIN_BY_CAUTION: f32 = 0.044;
/// What it costs that a post is next to one more enemy stack.
const ANOTHER_FOE: f32 = 0.027;

/// An attack, with the holding attacks that it makes necessary.
struct AttackPlan {
    gain: f32,
    posts: Vec<Post>,
    hexes: SmallVec<[Hex; 2]>,
}

/// An enemy stack that plans are made against.
#[derive(Clone, Copy)]
struct Target {
    hex: Hex,
    exits: Exits,
    /// What the units that are bound to it would lose by themselves, as a gain. They would attack in
    /// any case, so that is no cost of a plan.
    if_left_alone: f32,
}

struct Planner<'a> {
    atlas: &'a Atlas,
    survey: &'a Survey,
    view: &'a View<'a>,
    /// Those that have no post yet.
    attackers: Vec<Attacker>,
    given: Vec<Post>,
    attacked: Vec<Hex>,
    /// The hexes of friends that will not move again.
    held: FxHashSet<u32>,
}

/// The hex that each attacker is to go to, the best attack first.
pub(super) fn posts(
    atlas: &Atlas,
    survey: &Survey,
    view: &View,
    errands: &mut Errands,
    ways: &mut Ways,
    movers: &[UnitIx],
) -> Vec<Post> {
    let mut attackers = Vec::new();
    for &unit in movers {
        attackers.extend(Attacker::new(atlas, survey, view, errands, ways, unit));
    }
    attackers.sort_by_key(|attacker| (attacker.duty, Reverse(attacker.strength)));
    spare_a_raider(atlas, view, &mut attackers);
    let mut planner = Planner {
        atlas,
        survey,
        view,
        attackers,
        given: Vec::new(),
        attacked: Vec::new(),
        held: FxHashSet::default(),
    };
    for stack in &survey.friends.all {
        if survey.is_settled[stack.fastest.index()] {
            planner.held.insert(atlas.index(stack.hex));
        }
    }
    planner.plan_all();
    planner.given
}

/// The weakest unit that can get to the best chokepoint is left free to go there, if that is worth
/// more than the unit itself. The strongest come first.
fn spare_a_raider(atlas: &Atlas, view: &View, attackers: &mut Vec<Attacker>) {
    let each = attackers.iter().enumerate();
    let able = each.filter(|(_, it)| it.duty == Duty::Free);
    if let Some((place, raider)) = able.max_by(|a, b| a.1.raid.total_cmp(&b.1.raid))
        && raider.raid > atlas.worth.unit(&view.situation(), raider.unit)
    {
        attackers.remove(place);
    }
}

fn foes_beside(atlas: &Atlas, survey: &Survey, index: u32) -> impl Iterator<Item = Hex> {
    let around = atlas.neighbours(index);
    around
        .filter(|&next| survey.cells[next as usize].is_barred)
        .map(|next| atlas.hex(next))
}

impl Planner<'_> {
    /// Takes the best plan again and again. A plan seldom gets better as others take its units, so
    /// only the best is worked out afresh, and is taken if it is the best still.
    fn plan_all(&mut self) {
        let mut targets = Vec::new();
        for foe in &self.survey.foes.all {
            targets.extend(self.plan_against(foe.hex).map(|plan| (plan.gain, foe.hex)));
        }
        targets.sort_by(|a, b| a.0.total_cmp(&b.0));
        while let Some((_, target)) = targets.pop() {
            if self.attacked.contains(&target) {
                continue;
            }
            let Some(plan) = self.plan_against(target) else {
                continue;
            };
            let place = targets.partition_point(|&(gain, _)| gain <= plan.gain);
            if place < targets.len() {
                targets.insert(place, (plan.gain, target));
            } else {
                self.adopt(plan);
            }
        }
    }

    fn adopt(&mut self, plan: AttackPlan) {
        let has_post = |attacker: &Attacker| plan.posts.iter().any(|it| it.unit == attacker.unit);
        self.attackers.retain(|attacker| !has_post(attacker));
        self.attacked.extend(plan.hexes);
        self.held.extend(plan.posts.iter().map(|post| post.index));
        self.given.extend(plan.posts);
    }

    /// The better of an attack from the best posts and one that cuts off the retreat.
    fn plan_against(&self, target: Hex) -> Option<AttackPlan> {
        self.attackers_near(target).next()?;
        let exits = self.exits(target);
        let mut bound = Vec::new();
        for attacker in self.attackers_near(target) {
            if attacker.duty == Duty::Bound {
                let post = self.posts_against(attacker, target, &bound).next();
                bound.extend(post);
            }
        }
        let if_left_alone = self.gain(&bound, target, exits).unwrap_or(0.0).min(0.0);
        let ring = self.ring(target, exits, &bound);
        let target = Target {
            hex: target,
            exits,
            if_left_alone,
        };
        let mut best = None;
        self.build_on(bound, target, &mut best);
        if let Some(ring) = ring {
            self.build_on(ring, target, &mut best);
        }
        best
    }

    /// Adds the strongest units one by one, and keeps each plan that beats the best so far.
    fn build_on(&self, mut posts: Vec<Post>, target: Target, best: &mut Option<AttackPlan>) {
        self.keep_if_better(&posts, target, best);
        for attacker in self.attackers_near(target.hex) {
            if posts.iter().any(|it| it.unit == attacker.unit) {
                continue;
            }
            let post = self.posts_against(attacker, target.hex, &posts).next();
            if let Some(post) = post {
                posts.push(post);
                self.keep_if_better(&posts, target, best);
            }
        }
    }

    /// Makes an attack from these posts the best plan, if it promises enough and beats that one.
    fn keep_if_better(&self, posts: &[Post], target: Target, best: &mut Option<AttackPlan>) {
        let least = self.least_gain(posts);
        let to_beat = best.as_ref().map_or(least, |plan| plan.gain.max(least));
        let Some(gain) = self.gain(posts, target.hex, target.exits) else {
            return;
        };
        let gain = gain - target.if_left_alone;
        if gain > to_beat {
            let mut plan = AttackPlan {
                gain,
                posts: posts.to_vec(),
                hexes: SmallVec::from_slice(&[target.hex]),
            };
            let are_flanks_held = self.hold_the_flanks(&mut plan);
            if are_flanks_held && plan.gain > to_beat {
                *best = Some(plan);
            }
        }
    }

    /// What an attack must promise. Guns by themselves close with nobody, so their fire must pay in
    /// itself.
    fn least_gain(&self, posts: &[Post]) -> f32 {
        let patience = self.survey.outlook.caution * self.survey.style.patience;
        let least = LEAST_GAIN + LEAST_GAIN_BY_CAUTION * patience;
        let is_in_contact = |it: &Post| self.survey.cells[it.index as usize].is_beside_foe;
        if posts.iter().any(is_in_contact) {
            least
        } else {
            least.max(0.0)
        }
    }

    fn attackers_near(&self, target: Hex) -> impl Iterator<Item = &Attacker> {
        let layout = self.view.board().ground().layout;
        let attackers = self.attackers.iter();
        attackers.filter(move |it| layout.distance(it.hex, target) <= it.reach)
    }

    /// The posts from which a unit could strike at a hex, and which still have room for it.
    fn posts_against(
        &self,
        attacker: &Attacker,
        target: Hex,
        planned: &[Post],
    ) -> impl Iterator<Item = Post> {
        let situation = self.view.situation();
        let layout = situation.board.ground().layout;
        let around = self.atlas.around()[self.atlas.index(target) as usize];
        let unit = attacker.unit;
        let range = situation.range(unit);
        let reaches = move |post: &Post| {
            let from = || self.atlas.hex(post.index);
            if attacker.duty == Duty::Supporting {
                return layout.distance(from(), target) <= range
                    && situation.supported_hex(unit, from(), &[target]).is_ok();
            }
            let ban = || situation.check_strike_ban(unit, from(), CombatKind::Melee, &[target]);
            around.contains(&post.index) && ban().is_ok()
        };
        let has_room = move |post: &Post| {
            let others = self.given.iter().chain(planned);
            let in_hex = others.filter(|it| it.index == post.index);
            let mut comers: SmallVec<[_; 4]> = in_hex.map(|it| it.unit).collect();
            comers.push(unit);
            comers.sort_unstable();
            let place = Place::Hex(self.atlas.hex(post.index));
            situation.room_for(&comers, place).is_ok()
        };
        attacker
            .posts
            .iter()
            .copied()
            .filter(reaches)
            .filter(has_room)
    }

    /// What an attack from these posts can expect, less their cost, if it is allowed.
    fn gain(&self, posts: &[Post], target: Hex, exits: Exits) -> Option<f32> {
        let situation = self.view.situation();
        let worth = |&unit: &UnitIx| self.atlas.worth.unit(&situation, unit);
        let mut stakes = Stakes::default();
        let mut attackers = SmallVec::<[_; 8]>::new();
        let mut origins = SmallVec::<[_; 8]>::new();
        let mut supporters = SmallVec::<[_; 4]>::new();
        for post in posts {
            if !self.survey.cells[post.index as usize].is_beside_foe {
                supporters.push(post.unit);
                continue;
            }
            attackers.push(post.unit);
            origins.push(self.atlas.hex(post.index));
            if self.survey.is_hemmed_in(self.atlas, &situation, post.index) {
                stakes.trapped_attackers += worth(&post.unit);
            }
        }
        let odds = situation.odds_of(Attack {
            supporters: &supporters,
            is_never_too_weak: self.survey.must_attack,
            ..Attack::by(&attackers, &origins, &[target])
        });
        let odds = odds.ok()?;
        stakes.prize = prize(self.atlas, &situation, &odds);
        if self.exits_left(exits, target, posts) == Exits::NONE {
            stakes.trapped_defenders = odds.defenders.iter().map(worth).sum();
        }
        let gain = self.atlas.worth.of_strike(&situation, &odds, stakes);
        let cost: f32 = posts.iter().map(|post| post.cost).sum();
        Some(gain - cost)
    }
}
