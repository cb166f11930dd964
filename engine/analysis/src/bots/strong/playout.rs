//! Playing a game on for some turns with the standard bot on every side, and judging what comes of it.

use super::Plan;
use crate::bots::dice::{Dice, chance};
use crate::bots::standard::{Atlas, luck_of_roll, worth_of_position};
use crate::bots::{Bot, Player};
use rand::{Rng, SeedableRng};
use sandtable_rules::board::SideIx;
use sandtable_rules::play::{Input, Pending, State};
use std::sync::Arc;

/// A playout that takes more inputs than this is judged as it stands.
const MOST_INPUTS: u32 = 20_000;

pub(super) struct Playout<'a> {
    atlas: &'a Arc<Atlas>,
    side: SideIx,
    /// The turn and the phase of the sequence at which playouts stop.
    horizon: (u32, usize),
    /// How many inputs it has played in all.
    pub inputs: u32,
}

impl<'a> Playout<'a> {
    pub fn new(atlas: &'a Arc<Atlas>, now: &State, side: SideIx, turns: u32) -> Self {
        Self {
            atlas,
            side,
            horizon: (now.turn() + turns, now.phase_index().phase),
            inputs: 0,
        }
    }

    fn players(&self, state: &State, dice: &mut Dice) -> Vec<Player> {
        let player = |_| Player::new(Bot::Standard, self.atlas, dice.random());
        state.board().sides().map(player).collect()
    }

    /// The game once a plan has been followed to the end of the present phase.
    pub fn carry_out(&mut self, start: &State, plan: Plan, mut dice: Dice) -> State {
        let mut state = start.for_result_only();
        let mut players = self.players(start, &mut dice);
        players[self.side.index()].adopt(plan);
        let moment = |state: &State| (state.shown_turn(), state.phase_index());
        self.play(&mut state, &mut players, &mut dice, |state| {
            moment(state) != moment(start)
        });
        state
    }

    /// What one playout from a position comes to for the side.
    pub fn worth_of(&mut self, start: &State, seed: u64) -> f32 {
        let mut dice = Dice::seed_from_u64(seed);
        let view = start.as_seen_by(Some(self.side));
        let mut state = view.supposing(|| dice.random());
        let mut players = self.players(start, &mut dice);
        let horizon = self.horizon;
        let luck = self.play(&mut state, &mut players, &mut dice, |state| {
            (state.turn(), state.phase_index().phase) >= horizon
        });
        // Luck is nothing on average, so taking it out leaves the mean as it is and steadies it.
        worth_of_position(self.atlas, &state, self.side) - luck
    }

    /// Returns what the combat rolls gave the side beyond what it could expect.
    fn play(
        &mut self,
        state: &mut State,
        players: &mut [Player],
        dice: &mut Dice,
        is_over: impl Fn(&State) -> bool,
    ) -> f32 {
        let mut luck = 0.0;
        for _ in 0..MOST_INPUTS {
            self.inputs += 1;
            if state.verdict().is_some() || is_over(state) {
                break;
            }
            let Some(input) = chance(state, dice) else {
                let side = state.side_to_act().map_or(0, |side| side.index());
                if players[side].act(state).is_none() {
                    break;
                }
                continue;
            };
            if let (Some(Pending::CombatRoll(odds)), &Input::Roll(roll)) = (state.pending(), &input)
            {
                luck += luck_of_roll(self.atlas, state, odds, roll, self.side);
            }
            if state.play(&input).is_err() {
                break;
            }
        }
        luck
    }
}
