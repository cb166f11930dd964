//! Choosing the attacks that a move is to set up: who goes where, for which odds.

use super::atlas::{Atlas, NONE};
use super::combat::prize;
use super::enemy_survey::{Survey, number};
use super::ways::Ways;
use sandtable_format::hex::Hex;
use sandtable_format::model::PhaseKind;
use sandtable_rules::board::{Place, Points, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{Attack, CombatKind, Factor};
use smallvec::SmallVec;

/// What each unit in an attack must add to its worth.
const PRICE_OF_A_UNIT: f32 = 0.025;

/// A unit, and the hex that it is to attack from.
type Post = (UnitIx, u32);

/// How a unit would take part in an attack. They are called on in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Duty {
    /// It cannot leave its contact, and so attacks whatever the odds.
    Bound,
    Free,
    Supporting,
}

/// A unit with the hexes that it could strike from, the best first.
struct Attacker {
    unit: UnitIx,
    duty: Duty,
    strength: Points,
    posts: Vec<u32>,
    hex: Hex,
    /// No hex that it could strike at is further off.
    reach: i32,
}

/// An attack, with the holding attacks that it makes necessary.
struct Plan {
    gain: f32,
    posts: Vec<Post>,
    hexes: SmallVec<[Hex; 2]>,
}

struct Planner<'a> {
    atlas: &'a Atlas,
    survey: &'a Survey,
    view: &'a View<'a>,
    /// Those that have no post yet.
    attackers: Vec<Attacker>,
    given: Vec<Post>,
    attacked: Vec<Hex>,
}

/// The hex that each attacker is to go to, the best attack first.
pub(super) fn posts(
    atlas: &Atlas,
    survey: &Survey,
    view: &View,
    ways: &mut Ways,
    movers: &[UnitIx],
) -> Vec<Post> {
    let mut attackers: Vec<_> = movers
        .iter()
        .filter_map(|&unit| Attacker::new(atlas, survey, view, ways, unit))
        .collect();
    attackers.sort_by_key(|attacker| (attacker.duty, std::cmp::Reverse(attacker.strength)));
    let mut planner = Planner {
        atlas,
        survey,
        view,
        attackers,
        given: Vec::new(),
        attacked: Vec::new(),
    };
    let mut targets: Vec<_> = survey.foes.iter().map(|foe| foe.hex).collect();
    while let Some(plan) = planner.best_plan(&mut targets) {
        targets.retain(|target| !plan.hexes.contains(target));
        let has_post = |attacker: &Attacker| plan.posts.iter().any(|it| it.0 == attacker.unit);
        planner.attackers.retain(|attacker| !has_post(attacker));
        planner.attacked.extend(plan.hexes);
        planner.given.extend(plan.posts);
    }
    planner.given
}

impl Attacker {
    fn new(
        atlas: &Atlas,
        survey: &Survey,
        view: &View,
        ways: &mut Ways,
        unit: UnitIx,
    ) -> Option<Self> {
        let situation = view.situation();
        let board = view.board();
        let hex = situation.is_armed(unit, CombatKind::Melee).ok()?;
        let here = board.ground().index(hex) as u32;
        let cell = survey.cells[here as usize];
        let march = view.march_of(&[unit]);
        let duty = if march.is_err() && cell.is_in_zone && survey.must_attack {
            Duty::Bound
        } else if situation.gives_support(unit) && !cell.is_in_zone {
            Duty::Supporting
        } else {
            Duty::Free
        };
        let strength = match duty {
            Duty::Supporting => situation.factor(unit, situation.supporting_factor(unit)),
            _ => situation.factor(unit, Factor::Attack),
        };
        let is_for_shooting =
            situation.factor(unit, Factor::Fire) > strength && !cell.is_beside_foe;
        let striking_distance = 2.0 * number(situation.allowance(unit)) + 2.0;
        let layout = board.ground().layout;
        let is_near = || survey.any_foe_within(layout, hex, striking_distance as i32, |_| true);
        if strength == Points::ZERO || is_for_shooting || !is_near() {
            return None;
        }
        let mut phases = board.phases();
        if !phases.any(|phase| phase.kind == PhaseKind::Combat && board.acts_in(unit, phase)) {
            return None;
        }
        let is_garrison = atlas.worth.hex(hex) > 0.0
            && situation.combat_units(Place::Hex(hex)).next() == Some(unit);
        let mut posts = match march {
            Ok(march) if !is_garrison => {
                ways.find(atlas, survey, view, unit, &march);
                ways.reached.clone()
            }
            _ => vec![here],
        };
        let wants_contact = duty != Duty::Supporting;
        posts.retain(|&index| survey.cells[index as usize].is_beside_foe == wants_contact);
        if wants_contact {
            posts.sort_by_cached_key(|&index| {
                let foes = foes_beside(atlas, survey, index).count() as i32;
                let level = board.ground().level(atlas.hex(index));
                (foes.saturating_sub(level), index != here)
            });
        } else {
            // A gun fires from as far out of harm's way as it can.
            posts.sort_by_cached_key(|&index| survey.threat(&situation, atlas.hex(index)) as u32);
        }
        let marches = posts
            .iter()
            .map(|&post| layout.distance(hex, atlas.hex(post)));
        let reach = marches.max()? + situation.range(unit).max(1);
        Some(Self {
            hex,
            reach,
            unit,
            duty,
            strength,
            posts,
        })
    }
}

fn foes_beside(atlas: &Atlas, survey: &Survey, post: u32) -> impl Iterator<Item = Hex> {
    let around = atlas.around()[post as usize].into_iter();
    around
        .filter(|&next| next != NONE && survey.cells[next as usize].is_barred)
        .map(|next| atlas.hex(next))
}

impl Planner<'_> {
    /// An attack that is not worth making now will not be once others have taken units from it, so
    /// its target is dropped.
    fn best_plan(&self, targets: &mut Vec<Hex>) -> Option<Plan> {
        let mut best: Option<Plan> = None;
        for target in std::mem::take(targets) {
            let Some(plan) = self.plan_against(target) else {
                continue;
            };
            targets.push(target);
            if best.as_ref().is_none_or(|best| plan.gain > best.gain) {
                best = Some(plan);
            }
        }
        best
    }

    /// The strongest units are added one by one, for as long as that pays.
    fn plan_against(&self, target: Hex) -> Option<Plan> {
        let mut posts = Vec::new();
        let mut best = None;
        let mut most = 0.12 * self.survey.caution - 0.03;
        // What the bound units would come to by themselves.
        let mut if_left_alone = 0.0;
        for attacker in self.attackers_near(target) {
            let Some(post) = self.posts_against(attacker, target, &posts).next() else {
                continue;
            };
            posts.push((attacker.unit, post));
            let Some(gain) = self.gain(&posts, target) else {
                continue;
            };
            if attacker.duty == Duty::Bound {
                if_left_alone = gain.min(0.0);
            }
            let mut plan = Plan {
                gain: gain - if_left_alone - PRICE_OF_A_UNIT * posts.len() as f32,
                posts: Vec::new(),
                hexes: SmallVec::from_slice(&[target]),
            };
            if plan.gain <= most {
                continue;
            }
            plan.posts.clone_from(&posts);
            if self.hold_the_flanks(&mut plan) && plan.gain > most {
                most = plan.gain;
                best = Some(plan);
            }
        }
        best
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
    ) -> impl Iterator<Item = u32> {
        let situation = self.view.situation();
        let around = self.atlas.around()[self.view.board().ground().index(target)];
        let reaches = move |post: &u32| match attacker.duty {
            Duty::Supporting => {
                let from = self.atlas.hex(*post);
                let distance = self.view.board().ground().layout.distance(from, target);
                distance <= situation.range(attacker.unit)
                    && situation
                        .supported_hex(attacker.unit, from, &[target])
                        .is_ok()
            }
            _ => {
                let from = || self.atlas.hex(*post);
                let ban = || {
                    situation.check_strike_ban(attacker.unit, from(), CombatKind::Melee, &[target])
                };
                around.contains(post) && ban().is_ok()
            }
        };
        let has_room = move |&post: &u32| {
            let others = self.given.iter().chain(planned).filter(|it| it.1 == post);
            let mut comers: SmallVec<[_; 4]> = others.map(|it| it.0).collect();
            comers.push(attacker.unit);
            comers.sort_unstable();
            let place = Place::Hex(self.atlas.hex(post));
            situation.room_for(&comers, place).is_ok()
        };
        attacker
            .posts
            .iter()
            .copied()
            .filter(reaches)
            .filter(has_room)
    }

    /// What an attack from these posts can expect, if it is allowed.
    fn gain(&self, posts: &[Post], target: Hex) -> Option<f32> {
        let mut attackers = SmallVec::<[_; 8]>::new();
        let mut origins = SmallVec::<[_; 8]>::new();
        let mut supporters = SmallVec::<[_; 4]>::new();
        for &(unit, post) in posts {
            if self.survey.cells[post as usize].is_beside_foe {
                attackers.push(unit);
                origins.push(self.atlas.hex(post));
            } else {
                supporters.push(unit);
            }
        }
        let situation = self.view.situation();
        let odds = situation.odds_of(Attack {
            supporters: &supporters,
            is_never_too_weak: self.survey.must_attack,
            ..Attack::by(&attackers, &origins, &[target])
        });
        let odds = odds.ok()?;
        let prize = prize(self.atlas, &situation, &odds);
        Some(self.atlas.worth.of_blow(&situation, &odds, prize))
    }

    /// Where attacks are compulsory, every other hex that the attackers come next to must be
    /// attacked too. Adds the cheapest unit for each, and returns whether there was one.
    fn hold_the_flanks(&self, plan: &mut Plan) -> bool {
        if !self.survey.must_attack {
            return true;
        }
        for (unit, post) in plan.posts.clone() {
            let is_bound = |it: &Attacker| it.unit == unit && it.duty == Duty::Bound;
            if self.attackers.iter().any(is_bound) {
                continue;
            }
            for flank in foes_beside(self.atlas, self.survey, post) {
                if self.is_covered(flank, plan) {
                    continue;
                }
                let Some((gain, post)) = self.holding_attack(flank, plan) else {
                    return false;
                };
                plan.gain += gain - PRICE_OF_A_UNIT;
                plan.posts.push(post);
                plan.hexes.push(flank);
            }
        }
        true
    }

    fn is_covered(&self, hex: Hex, plan: &Plan) -> bool {
        plan.hexes.contains(&hex) || self.attacked.contains(&hex)
    }

    /// The one unit that loses least by taking on a hex, and that comes next to no further one.
    fn holding_attack(&self, flank: Hex, plan: &Plan) -> Option<(f32, Post)> {
        let mut best: Option<(f32, Post)> = None;
        for attacker in self.attackers_near(flank) {
            if plan.posts.iter().any(|it| it.0 == attacker.unit) {
                continue;
            }
            let opens_no_flank = |&post: &u32| {
                let mut foes = foes_beside(self.atlas, self.survey, post);
                attacker.duty == Duty::Bound
                    || foes.all(|hex| hex == flank || self.is_covered(hex, plan))
            };
            let mut posts = self.posts_against(attacker, flank, &plan.posts);
            let Some(post) = posts.find(opens_no_flank) else {
                continue;
            };
            let Some(mut gain) = self.gain(&[(attacker.unit, post)], flank) else {
                continue;
            };
            // A bound unit would have to attack in any case.
            if attacker.duty == Duty::Bound {
                gain = gain.max(0.0);
            }
            if best.is_none_or(|(most, _)| gain >= most) {
                best = Some((gain, (attacker.unit, post)));
            }
        }
        best
    }
}
