//! The bot that looks ahead. Before a phase it has the standard bot make many plans, in different
//! styles, plays each on through the real rules, and keeps the one that comes out best.
//!
//! It starts from its own side's view, and guesses afresh in each playout what the enemy's markers
//! hide. Its effort is a count of inputs, so a seed gives the same game on any machine.

mod playout;

use super::dice::Dice;
use super::standard::{Atlas, Style};
use playout::Playout;
use rand::{Rng, SeedableRng};
use sandtable_rules::board::SideIx;
use sandtable_rules::play::{State, View};
use std::sync::Arc;

/// How many inputs it may play out before a phase, in making plans and in trying them.
const PLANNING: u32 = 1_500;
const TRYING: u32 = 8_500;
const MOST_PLANS: usize = 32;
/// How many turns it looks ahead. With the same effort, one turn and three both play worse.
const HORIZON: u32 = 2;

/// One way to play a phase: the standard bot plays it so with this style and these dice.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub style: Style,
    pub seed: u64,
}

/// A plan, with the position that it leads to and the sum of the playouts from there.
struct Trial {
    plan: Plan,
    after: State,
    total: f32,
}

/// The best plan that it finds for the phase that has begun.
pub(super) fn best_plan(atlas: &Arc<Atlas>, view: &View, side: SideIx, dice: &mut Dice) -> Plan {
    let mut playout = Playout::new(atlas, view, side, HORIZON);
    let mut trials = make_plans(&mut playout, view, dice);
    // Each round has the same effort, and drops the worse half.
    let rounds = trials.len().next_power_of_two().ilog2();
    let effort_a_round = TRYING / rounds.max(1);
    for _ in 0..rounds {
        let until = playout.inputs + effort_a_round;
        while playout.inputs < until {
            let seed = dice.random();
            for trial in &mut trials {
                trial.total += playout.worth_of(&trial.after, seed);
            }
        }
        trials.sort_by(|a, b| b.total.total_cmp(&a.total));
        trials.truncate(trials.len().div_ceil(2));
    }
    trials[0].plan
}

/// Plans that lead to different positions. The first is in the plain style.
fn make_plans(playout: &mut Playout, view: &View, dice: &mut Dice) -> Vec<Trial> {
    let mut luck = Dice::seed_from_u64(dice.random());
    let start = view.supposing(|| luck.random());
    let mut trials = Vec::<Trial>::new();
    let mut style = Style::PLAIN;
    for _ in 0..2 * MOST_PLANS {
        let plan = Plan {
            style,
            seed: dice.random(),
        };
        let after = playout.carry_out(&start, plan, luck.clone());
        if trials
            .iter()
            .all(|it| it.after.position() != after.position())
        {
            let total = 0.0;
            trials.push(Trial { plan, after, total });
        }
        if trials.len() == MOST_PLANS || playout.inputs > PLANNING {
            break;
        }
        style = Style::bold(dice);
    }
    trials
}
