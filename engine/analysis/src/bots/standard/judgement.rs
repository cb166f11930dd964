//! What a whole position, and a roll of the die, are worth to a side.

use super::atlas::Atlas;
use super::combat::stakes;
use sandtable_rules::board::{Presence, SideIx};
use sandtable_rules::play::State;
use sandtable_rules::rules::{Odds, Verdict};

/// What winning is worth, beside the score.
const VICTORY: f32 = 1.5;

/// The score, with the hexes counted for less while they may change hands, and the armies that are left.
pub(in crate::bots) fn worth_of_position(atlas: &Atlas, state: &State, side: SideIx) -> f32 {
    let situation = state.situation();
    let board = state.board();
    let sign = |owner: Option<SideIx>| match owner {
        None => 0.0,
        Some(owner) if owner == side => 1.0,
        Some(_) => -1.0,
    };
    let mut worth = atlas.worth.of_points(situation.lead(side) as f32);
    match state.verdict() {
        Some(Verdict::Won(winner)) => return worth + VICTORY * sign(Some(winner)),
        Some(Verdict::Draw) => return worth,
        None => {}
    }
    for (hex, scored) in atlas.worth.hexes_with_score() {
        // Its worth is for changing hands, so half of it lies with each.
        worth += sign(situation.holder(hex)) * (atlas.worth.hex(&situation, hex) - scored) / 2.0;
    }
    for unit in board.units().filter(|&unit| board.is_combat(unit)) {
        if matches!(
            state.position()[unit].presence,
            Presence::InPlay | Presence::Waiting
        ) {
            worth += sign(board[unit].side) * atlas.worth.still_to_lose(&situation, unit);
        }
    }
    worth
}

/// What a roll for an attack gives a side beyond what it could expect.
pub(in crate::bots) fn luck_of_roll(
    atlas: &Atlas,
    state: &State,
    odds: &Odds,
    roll: i32,
    side: SideIx,
) -> f32 {
    let situation = state.situation();
    let stakes = stakes(atlas, &situation, odds);
    let mut luck = 0.0;
    for possible in atlas.worth.of_each_roll(&situation, odds, stakes) {
        luck += possible.gain * (f32::from(possible.roll == roll) - possible.chance);
    }
    let mut strikers = odds.strikers();
    if strikers.any(|unit| state.board()[unit].side == Some(side)) {
        luck
    } else {
        -luck
    }
}
