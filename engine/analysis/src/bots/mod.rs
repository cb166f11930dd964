//! Players that need no person. Each is given its own side's view of the game and nothing more.

mod random;
mod standard;

pub use standard::Atlas;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{Input, Pending, State, View};
use sandtable_rules::rules::Refusal;
use std::sync::Arc;

/// A named algorithm, so that a seed gives the same game in every release.
pub type Dice = rand_pcg::Pcg32;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize, serde::Serialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Bot {
    /// Takes legal steps, blows and choices by lot.
    Random,
    /// Marches to the map, goes for objectives and masses for good odds.
    #[default]
    Standard,
}

impl Bot {
    pub const ALL: [Self; 2] = [Self::Standard, Self::Random];

    pub fn word(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Standard => "standard",
        }
    }
}

impl std::str::FromStr for Bot {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let bot = Self::ALL
            .into_iter()
            .find(|bot| bot.word().eq_ignore_ascii_case(word.trim()));
        bot.ok_or_else(|| format!("there is no bot “{word}”; there are standard and random"))
    }
}

enum Mind {
    Random(random::Mind),
    Standard(Box<standard::Mind>),
}

/// A bot in one game. It remembers its plan for a phase, so a game that is rewound needs a new one.
pub struct Player {
    mind: Mind,
    dice: Dice,
}

impl Player {
    pub fn new(bot: Bot, atlas: &Arc<Atlas>, seed: u64) -> Self {
        let mind = match bot {
            Bot::Random => Mind::Random(random::Mind::default()),
            Bot::Standard => Mind::Standard(Box::new(standard::Mind::new(atlas.clone(), false))),
        };
        Self {
            mind,
            dice: Dice::seed_from_u64(seed),
        }
    }

    /// The standard bot, doing nothing but bring its forces onto the map, with no command points.
    pub(super) fn marcher(atlas: &Arc<Atlas>, seed: u64) -> Self {
        Self {
            mind: Mind::Standard(Box::new(standard::Mind::new(atlas.clone(), true))),
            dice: Dice::seed_from_u64(seed),
        }
    }

    /// Each place that has had no room for its units, with how many combat units it held up for a move.
    pub(super) fn hold_ups(&self) -> &[(Place, usize)] {
        if let Mind::Standard(mind) = &self.mind {
            &mind.hold_ups
        } else {
            &[]
        }
    }

    /// Gives the next order or choice of the side that is to act, and returns it. Only a game
    /// that is over, or that has no way on, gives nothing.
    pub fn act(&mut self, state: &mut State) -> Option<Input> {
        let side = state.side_to_act();
        for tries in 0.. {
            let view = state.as_seen_by(side);
            let proposal = match &mut self.mind {
                Mind::Random(mind) => mind.propose(&view, &mut self.dice, tries > 0),
                Mind::Standard(mind) => mind.propose(&view, &mut self.dice),
            };
            let Some(input) = proposal else { break };
            if state.play(&input).is_ok() {
                return Some(input);
            } else if state.pending().is_some() {
                break;
            } else if let Mind::Standard(mind) = &mut self.mind {
                if !state.must_move_on().is_empty() {
                    break;
                }
                mind.take_refusal();
            }
        }
        let Err(refusal) = state.play(&Input::End) else {
            return Some(Input::End);
        };
        let inputs = what_is_left(&state.as_seen_by(side), refusal, &mut self.dice);
        inputs.into_iter().find(|input| state.play(input).is_ok())
    }
}

/// Every input worth trying when a phase cannot end: first those that concern the unit that holds it up.
fn what_is_left(view: &View, refusal: Refusal, dice: &mut Dice) -> Vec<Input> {
    let culprit = match refusal {
        Refusal::MustArrive(unit) | Refusal::Overstacked(_, _, unit) => Some(unit),
        _ => None,
    };
    let is_culprit = |units: &[UnitIx]| culprit.is_some_and(|unit| units.contains(&unit));
    let mut inputs = view.candidates();
    inputs.shuffle(dice);
    inputs.sort_by_key(|input| match input {
        Input::Move(_, steps) if steps.contains(&Place::Off) => 3,
        Input::Move(units, steps) if is_culprit(units) => i32::from(
            steps
                .iter()
                .any(|&to| view.situation().room_for(units, to).is_err()),
        ),
        Input::Arrive(units, _) if is_culprit(units) => 0,
        Input::Call(_) => 1,
        _ if culprit.is_some() => 4,
        _ => 2,
    });
    inputs
}

/// The roll or the draw that a game is waiting for, if it is.
pub fn chance(state: &State, dice: &mut Dice) -> Option<Input> {
    match state.pending()? {
        Pending::Draw(_) | Pending::DrawChit => state.candidates().choose(dice).cloned(),
        pending => {
            let die = pending.die()?;
            Some(Input::Roll(
                (0..die.count)
                    .map(|_| dice.random_range(die.faces.low..=die.faces.high))
                    .sum(),
            ))
        }
    }
}

/// Which phase of which turn it is, for telling when a new one has begun.
fn moment(view: &View) -> Option<(u32, sandtable_rules::board::PhaseIx)> {
    Some((view.turn(), view.phase_index()))
}
