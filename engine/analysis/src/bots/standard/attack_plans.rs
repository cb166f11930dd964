//! Choosing the attacks that a move is to set up: who goes where, for which odds.

use super::atlas::{Atlas, NONE};
use super::combat::prize;
use super::enemy_survey::{Survey, Ways};
use sandtable_format::hex::Hex;
use sandtable_format::model::PhaseKind;
use sandtable_rules::board::{Place, Points, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{Attack, CombatKind, Factor};

/// What each unit in an attack must add to its worth.
const PRICE_OF_A_UNIT: f32 = 0.025;

/// A unit with the hexes beside the enemy that it can get to, the best first.
struct Attacker {
    unit: UnitIx,
    strength: Points,
    posts: Vec<u32>,
}

/// The hex that each attacker is to go to, the best attack first.
pub(super) fn posts(
    atlas: &Atlas,
    survey: &Survey,
    view: &View,
    ways: &mut Ways,
    movers: &[UnitIx],
) -> Vec<(UnitIx, u32)> {
    let mut attackers: Vec<_> = movers
        .iter()
        .filter_map(|&unit| Attacker::new(atlas, survey, view, ways, unit))
        .collect();
    attackers.sort_by_key(|attacker| std::cmp::Reverse(attacker.strength));
    let mut given = Vec::new();
    let mut targets = survey.foes.iter().map(|foe| foe.hex).collect::<Vec<_>>();
    loop {
        let mut best: Option<(f32, Hex, Vec<_>)> = None;
        // An attack that is not worth making now will not be once others have taken units from it.
        targets.retain(|&target| {
            let Some((gain, posts)) = best_attack(atlas, survey, view, &attackers, &given, target)
            else {
                return false;
            };
            if best.as_ref().is_none_or(|best| gain > best.0) {
                best = Some((gain, target, posts));
            }
            true
        });
        let Some((_, target, posts)) = best else {
            return given;
        };
        targets.retain(|&other| other != target);
        attackers.retain(|attacker| posts.iter().all(|&(unit, _)| unit != attacker.unit));
        given.extend(posts);
    }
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
        let strength = situation.factor(unit, Factor::Attack);
        let here = board.ground().index(hex) as u32;
        let fights = || {
            board
                .phases()
                .any(|phase| phase.kind == PhaseKind::Combat && board.acts_in(unit, phase))
        };
        let is_near = |foe: &super::enemy_survey::Foe| {
            board.ground().layout.distance(hex, foe.hex) as f32
                <= 2.0 * super::enemy_survey::number(situation.allowance(unit)) + 2.0
        };
        let is_for_shooting = situation.factor(unit, Factor::Fire) > strength
            && !survey.cells[here as usize].is_beside_foe;
        if strength == Points::ZERO
            || is_for_shooting
            || !survey.foes.iter().any(is_near)
            || !fights()
        {
            return None;
        }
        let is_garrison = atlas.worth.hex(hex) > 0.0
            && situation.combat_units(Place::Hex(hex)).next() == Some(unit);
        let mut posts = match view.march_of(&[unit]) {
            Ok(march) if !is_garrison => {
                ways.find(atlas, survey, view, unit, &march);
                ways.reached.clone()
            }
            _ => vec![here],
        };
        posts.retain(|&index| survey.cells[index as usize].is_beside_foe);
        let foes_beside = |index: u32| {
            atlas.around()[index as usize]
                .iter()
                .filter(|&&next| next != NONE && survey.cells[next as usize].is_barred)
                .count() as i32
        };
        posts.sort_by_cached_key(|&index| {
            (
                foes_beside(index).saturating_sub(board.ground().level(atlas.hex(index))),
                index != here,
            )
        });
        (!posts.is_empty()).then_some(Self {
            unit,
            strength,
            posts,
        })
    }
}

/// The strongest units are added one by one, for as long as that pays.
fn best_attack(
    atlas: &Atlas,
    survey: &Survey,
    view: &View,
    attackers: &[Attacker],
    given: &[(UnitIx, u32)],
    target: Hex,
) -> Option<(f32, Vec<(UnitIx, u32)>)> {
    let situation = view.situation();
    let around = atlas.around()[view.board().ground().index(target)];
    let mut posts = Vec::<(UnitIx, u32)>::new();
    let mut units = Vec::new();
    let mut origins = Vec::new();
    let mut best = None;
    let least = 0.12 * survey.caution - 0.03;
    for attacker in attackers {
        let has_room = |&&post: &&u32| {
            let comers = given
                .iter()
                .chain(&posts)
                .filter(|&&(_, other)| other == post)
                .map(|&(unit, _)| unit);
            let mut comers: smallvec::SmallVec<[_; 4]> = comers.chain([attacker.unit]).collect();
            comers.sort_unstable();
            situation
                .room_for(&comers, Place::Hex(atlas.hex(post)))
                .is_ok()
        };
        let Some(&post) = attacker
            .posts
            .iter()
            .filter(|post| around.contains(post))
            .find(has_room)
        else {
            continue;
        };
        posts.push((attacker.unit, post));
        units.push(attacker.unit);
        origins.push(atlas.hex(post));
        let attack = Attack {
            combat_kind: CombatKind::Melee,
            attackers: &units,
            origins: &origins,
            supporters: &[],
            targets: &[target],
        };
        if let Ok(odds) = situation.odds_of(attack) {
            let gain = atlas
                .worth
                .of_blow(&situation, &odds, prize(atlas, &situation, &odds))
                - PRICE_OF_A_UNIT * units.len() as f32;
            if gain > best.map_or(least, |(most, _)| most) {
                best = Some((gain, posts.len()));
            }
        }
    }
    let (gain, count) = best?;
    posts.truncate(count);
    Some((gain, posts))
}
