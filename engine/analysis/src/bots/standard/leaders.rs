//! Where a leader or an HQ goes.

use super::atlas::Atlas;
use super::danger::Danger;
use super::survey::Survey;
use sandtable_format::hex::Hex;
use sandtable_format::model::Order;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::rules::Situation;

/// How much a unit counts for that is not under his command.
const STRANGER: f32 = 0.23;
/// What he does for a unit beyond the range of the rule of morale, since special rules may ask
/// where he is. It fades with the square of the distance.
const FROM_AFAR: f32 = 0.27;
const FADING: f32 = 0.26;
/// What it costs to be caught.
const CAPTURE: f32 = 18.0;
/// What it costs to share a hex with another leader, who would help the same units.
const CROWDING: f32 = 0.75;
/// What it gains to stay where he is, so that he moves only for a reason.
const STAYING: f32 = 0.1;

/// A combat unit of his side, and how much it needs him.
struct Troop {
    hex: Hex,
    need: f32,
}

/// The hex among some in which he is safe and has most units near, his own and the shaken first.
pub(super) fn best_hex(
    atlas: &Atlas,
    survey: &Survey,
    situation: &Situation,
    leader: UnitIx,
    hexes: impl Iterator<Item = u32>,
) -> Option<u32> {
    let troops = troops(atlas, survey, situation, leader);
    if troops.is_empty() {
        return None;
    }
    let layout = situation.board.ground().layout;
    let morale = situation.chart.rules.morale.as_ref();
    let range = morale.map_or(0, |rule| rule.leader_range as i32);
    let danger = Danger {
        atlas,
        survey,
        situation: *situation,
    };
    let appeal = |index: u32| {
        let hex = atlas.hex(index);
        let mut help = 0.0;
        let mut nearest = i32::MAX;
        for troop in &troops {
            let distance = layout.distance(hex, troop.hex);
            let from_afar = FROM_AFAR / (1.0 + FADING * (distance * distance) as f32);
            help += troop.need * (f32::from(distance <= range) + from_afar);
            nearest = nearest.min(distance);
        }
        let mut appeal = help - 0.3 * nearest as f32;
        if situation.position.hex_of(leader) == Some(hex) {
            appeal += STAYING;
        }
        appeal -= CAPTURE * danger.chance_of_capture(leader, index);
        for &other in situation.position.stack(Place::Hex(hex)) {
            if other != leader && !situation.board.is_combat(other) {
                appeal -= CROWDING;
            }
        }
        appeal
    };
    let each = hexes.map(|index| (appeal(index), index));
    let (_, best) = each.reduce(|a, b| if b.0 > a.0 { b } else { a })?;
    Some(best)
}

fn troops(atlas: &Atlas, survey: &Survey, situation: &Situation, leader: UnitIx) -> Vec<Troop> {
    let board = situation.board;
    let command = board[leader].chain_of_command.first();
    let mut troops = Vec::new();
    for &unit in situation.position.on_table() {
        let Some(hex) = situation.position.hex_of(unit) else {
            continue;
        };
        if !board.is_combat(unit) || board.are_enemies(unit, leader) {
            continue;
        }
        let mut need = if situation.position[unit].order != Order::Good {
            3.0
        } else if survey.cells[atlas.index(hex) as usize].is_beside_foe {
            2.0
        } else {
            1.0
        };
        if !command.is_some_and(|his| board[unit].chain_of_command.contains(his)) {
            need *= STRANGER;
        }
        troops.push(Troop { hex, need });
    }
    troops
}
