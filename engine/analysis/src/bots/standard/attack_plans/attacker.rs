//! What one unit could do in an attack: the posts that it can get to, and what each would cost.

use super::{ANOTHER_FOE, foes_beside};
use crate::bots::standard::atlas::Atlas;
use crate::bots::standard::danger::Danger;
use crate::bots::standard::errands::Errands;
use crate::bots::standard::map_movement::Mover;
use crate::bots::standard::survey::{Cell, Survey};
use crate::bots::standard::valuation::number;
use crate::bots::standard::ways::Ways;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Order, PhaseKind};
use sandtable_rules::board::{Place, Points, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{CombatKind, Factor};

/// What it costs to take a unit from other work.
const PRICE_OF_A_UNIT: f32 = 0.022;
/// How much of the danger in a post counts. Friends will be near, and the enemy may be gone.
const EXPOSURE: f32 = 0.45;
/// How much of the danger in its present hex a unit would run if it did not attack.
const DANGER_ANYWAY: f32 = 0.46;
/// How much it counts that a post is out of the way of the unit's errand.
const STRAYING: f32 = 0.24;
/// What it gains that a post is a level higher.
const HEIGHT: f32 = 0.043;
/// What a post in an objective gains, as a share of the hex's worth.
const TAKING: f32 = 0.71;

/// A unit in the hex that it is to attack from.
#[derive(Clone, Copy)]
pub struct Post {
    pub unit: UnitIx,
    pub index: u32,
    /// What it costs to have the unit there.
    pub cost: f32,
}

/// How a unit would take part in an attack. They are called on in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Duty {
    /// It cannot leave its contact, and so attacks whatever the odds.
    Bound,
    Free,
    Supporting,
}

pub(super) struct Attacker {
    pub unit: UnitIx,
    pub duty: Duty,
    pub strength: Points,
    /// The best first.
    pub posts: Vec<Post>,
    pub hex: Hex,
    /// No hex that it could strike at is further off.
    pub reach: i32,
    /// The worth of the best line of supply that it could cut or keep open instead.
    pub raid: f32,
}

fn is_fit_to_attack(view: &View, unit: UnitIx) -> bool {
    let board = view.board();
    let piece = &view.position()[unit];
    let is_armed = if piece.at.is_box() {
        board.is_combat(unit) && piece.order == Order::Good
    } else {
        view.situation().is_armed(unit, CombatKind::Melee).is_ok()
    };
    let mut phases = board.phases();
    is_armed && phases.any(|phase| phase.kind == PhaseKind::Combat && board.acts_in(unit, phase))
}

/// Whether a unit is the one that must stay in an objective which the enemy could strike.
fn is_garrison(atlas: &Atlas, survey: &Survey, view: &View, unit: UnitIx, hex: Hex) -> bool {
    atlas.worth.hex_at_the_end(hex) > 0.0
        && survey.threats[atlas.index(hex) as usize].striking > 0.0
        && view.situation().combat_units(Place::Hex(hex)).next() == Some(unit)
}

impl Attacker {
    /// What a unit could do, unless it is too far off, unfit or better used for shooting.
    pub fn new(
        atlas: &Atlas,
        survey: &Survey,
        view: &View,
        errands: &mut Errands,
        ways: &mut Ways,
        unit: UnitIx,
    ) -> Option<Self> {
        let situation = view.situation();
        let at = view.position()[unit].at;
        // A unit in an entry box is judged from the hex at which it would come on.
        let (hex, _) = atlas.routes.way_in(view.board(), at)?;
        let striking_distance = (2.0 * number(situation.allowance(unit))) as i32 + 2;
        if !survey.foes.any_within(hex, striking_distance, |_| true)
            || !is_fit_to_attack(view, unit)
        {
            return None;
        }
        let here = at.hex().map(|hex| atlas.index(hex));
        let cell = here.map_or(Cell::default(), |index| survey.cells[index as usize]);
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
        if strength == Points::ZERO || is_for_shooting {
            return None;
        }
        let hexes = match march {
            Ok(march) if !is_garrison(atlas, survey, view, unit, hex) => {
                ways.find(atlas, survey, view, unit, &march);
                &ways.reached[..]
            }
            _ => here.as_slice(),
        };
        let posts = posts_among(atlas, survey, view, errands, unit, duty, hexes);
        let layout = view.board().ground().layout;
        let marches = posts
            .iter()
            .map(|it| layout.distance(hex, atlas.hex(it.index)));
        let raids = hexes
            .iter()
            .filter_map(|it| survey.supply.chokepoints.get(it));
        Some(Self {
            raid: raids.copied().fold(0.0, f32::max),
            reach: marches.max()? + situation.range(unit).max(1),
            hex,
            unit,
            duty,
            strength,
            posts,
        })
    }
}

/// Those of the hexes within a unit's reach that suit its duty, the best first.
fn posts_among(
    atlas: &Atlas,
    survey: &Survey,
    view: &View,
    errands: &mut Errands,
    unit: UnitIx,
    duty: Duty,
    hexes: &[u32],
) -> Vec<Post> {
    let wants_contact = duty != Duty::Supporting;
    let suits = |&index: &u32| survey.cells[index as usize].is_beside_foe == wants_contact;
    if !hexes.iter().any(suits) {
        return Vec::new();
    }
    let at = view.position()[unit].at;
    let here = at.hex().map(|hex| atlas.index(hex));
    let danger = Danger {
        atlas,
        survey,
        situation: view.situation(),
    };
    let anyway = if hexes.len() == 1 { 1.0 } else { DANGER_ANYWAY };
    let risk_anyway = anyway * here.map_or(0.0, |index| risk(&danger, unit, index));
    let errand = errands.of(atlas, survey, view, unit, at);
    let progress =
        Mover::new(atlas, survey, view, unit).progress(&mut hexes.iter().copied(), errand);
    let mut posts = Vec::new();
    for index in hexes.iter().copied().filter(suits) {
        let risk = risk(&danger, unit, index) - risk_anyway;
        let cost = PRICE_OF_A_UNIT + risk - STRAYING * progress(index);
        posts.push(Post { unit, index, cost });
    }
    posts.sort_by_cached_key(|post| {
        let foes = foes_beside(atlas, survey, post.index).count() as f32;
        let level = view.board().ground().level(atlas.hex(post.index)) as f32;
        let drawback = post.cost + ANOTHER_FOE * foes - HEIGHT * level;
        ((1000.0 * drawback) as i32, Some(post.index) != here)
    });
    posts
}

/// What it costs a unit to be left standing in a hex.
fn risk(danger: &Danger, unit: UnitIx, index: u32) -> f32 {
    let Danger {
        atlas,
        survey,
        situation,
    } = danger;
    let worth = atlas.worth.unit(situation, unit);
    let prospect = danger.of(unit, index);
    let loss = prospect.loss.max(0.0) + worth * danger.isolation(unit, index);
    let taken = prospect.holding * atlas.worth.hex(situation, atlas.hex(index));
    let share = survey.want_of_supply(atlas, index) + danger.overrun(unit, index);
    EXPOSURE * survey.caution() * loss + worth * share - TAKING * taken
}
