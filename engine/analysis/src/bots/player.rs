//! One side's bot in one game: it puts the bot's orders to the rules, and copes with refusals.

use super::current_phase::CurrentPhase;
use super::dice::Dice;
use super::random::RandomBot;
use super::standard::{Atlas, StandardBot, Style};
use super::strong::{self, Plan};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use sandtable_format::model::PhaseKind;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{Input, State, View};
use sandtable_rules::rules::Refusal;
use std::sync::Arc;

/// The kinds of bot that a designer can choose from.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize, serde::Serialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Bot {
    /// It takes legal steps, attacks and choices by lot.
    Random,
    /// It marches to the map, goes for objectives and masses for good odds.
    #[default]
    Standard,
    /// It tries many of the standard bot's plans through the rules, and takes the best.
    Strong,
}

impl Bot {
    /// Every bot, in the order in which they are offered.
    pub const ALL: [Self; 3] = [Self::Standard, Self::Strong, Self::Random];

    /// Its name on the command line.
    pub fn word(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Standard => "standard",
            Self::Strong => "strong",
        }
    }
}

impl std::str::FromStr for Bot {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let bot = Self::ALL
            .into_iter()
            .find(|bot| bot.word().eq_ignore_ascii_case(word.trim()));
        bot.ok_or_else(|| {
            format!("there is no bot “{word}”; there are standard, strong and random")
        })
    }
}

enum Strategy {
    Random(RandomBot),
    Standard(Box<StandardBot>),
}

/// A bot in one game. It remembers its plan for a phase, so a game that is rewound needs a new one.
pub struct Player {
    strategy: Strategy,
    dice: Dice,
    /// For the strong bot: what it needs to look ahead, and the phase for which it last has.
    looking_ahead: Option<(Arc<Atlas>, CurrentPhase)>,
    refused_orders: u32,
}

impl Player {
    /// A player with dice of its own, which are made from the seed.
    pub fn new(bot: Bot, atlas: &Arc<Atlas>, seed: u64) -> Self {
        let strategy = match bot {
            Bot::Random => Strategy::Random(RandomBot::default()),
            Bot::Standard | Bot::Strong => {
                Strategy::Standard(Box::new(StandardBot::new(atlas.clone())))
            }
        };
        let mut player = Self::with_strategy(strategy, seed);
        if let Strategy::Standard(bot) = &mut player.strategy {
            bot.style = Style::usual(&mut player.dice);
        }
        if bot == Bot::Strong {
            player.looking_ahead = Some((atlas.clone(), CurrentPhase::default()));
        }
        player
    }

    /// The standard bot, doing nothing but bring its forces onto the map, with no command points.
    pub(crate) fn marcher(atlas: &Arc<Atlas>, seed: u64) -> Self {
        let bot = StandardBot::marcher(atlas.clone());
        Self::with_strategy(Strategy::Standard(Box::new(bot)), seed)
    }

    fn with_strategy(strategy: Strategy, seed: u64) -> Self {
        Self {
            strategy,
            dice: Dice::seed_from_u64(seed),
            looking_ahead: None,
            refused_orders: 0,
        }
    }

    /// Has it play the phase that has begun by a plan.
    pub(super) fn adopt(&mut self, plan: Plan) {
        self.dice = Dice::seed_from_u64(plan.seed);
        if let Strategy::Standard(bot) = &mut self.strategy {
            bot.style = plan.style;
        }
    }

    /// The strong bot chooses its plan as each of its move phases begins.
    fn look_ahead(&mut self, state: &State) {
        let (Some((atlas, phase)), Some(side)) = (&mut self.looking_ahead, state.side_to_act())
        else {
            return;
        };
        if state.pending().is_some() && state.setting_up().is_none() {
            return;
        }
        let view = state.as_seen_by(Some(side));
        if !phase.update(&view) {
            return;
        }
        let plan = if view.phase().kind == PhaseKind::Move || view.setting_up().is_some() {
            strong::best_plan(atlas, &view, side, &mut self.dice)
        } else {
            Plan {
                style: Style::PLAIN,
                seed: self.dice.random(),
            }
        };
        self.adopt(plan);
    }

    /// Each place that has had no room for its units, with how many combat units it held up for a
    /// move.
    pub(crate) fn hold_ups(&self) -> &[(Place, usize)] {
        match &self.strategy {
            Strategy::Standard(bot) => &bot.hold_ups,
            Strategy::Random(_) => &[],
        }
    }

    /// How many of its orders and choices the rules have refused so far. The random bot guesses, so
    /// it has many. Any of the standard bot's shows that it misjudges a rule, or met a hidden
    /// enemy.
    pub fn refused_orders(&self) -> u32 {
        self.refused_orders
    }

    /// Gives the next order or choice of the side that is to act, and returns it. Only a game
    /// that is over, or that has no way on, gives nothing.
    pub fn act(&mut self, state: &mut State) -> Option<Input> {
        self.look_ahead(state);
        if let Some(input) = self.follow_plan(state) {
            return Some(input);
        }
        let Err(refusal) = self.give(&Input::End, state) else {
            return Some(Input::End);
        };
        let view = state.as_seen_by(state.side_to_act());
        let inputs = last_resorts(&view, refusal, &mut self.dice);
        inputs
            .into_iter()
            .find(|input| self.give(input, state).is_ok())
    }

    /// Puts an order to the rules, and counts it if they refuse.
    fn give(&mut self, input: &Input, state: &mut State) -> Result<(), Refusal> {
        let outcome = state.play(input);
        if outcome.is_err() {
            self.refused_orders += 1;
        }
        outcome
    }

    /// Plays the first of the bot's proposals that the rules allow. It gives nothing once the bot
    /// has no more, or has lost its way.
    fn follow_plan(&mut self, state: &mut State) -> Option<Input> {
        let side = state.side_to_act();
        let mut was_refused = false;
        loop {
            let view = state.as_seen_by(side);
            let input = match &mut self.strategy {
                Strategy::Random(bot) => bot.propose(&view, &mut self.dice, was_refused),
                Strategy::Standard(bot) => bot.propose(&view, &mut self.dice),
            }?;
            if self.give(&input, state).is_ok() {
                return Some(input);
            }
            was_refused = true;
            // A bot that is asked for the same choice again would make it again.
            if state.pending().is_some() {
                return None;
            }
            if let Strategy::Standard(bot) = &mut self.strategy {
                if !state.must_move_on().is_empty() {
                    return None;
                }
                bot.take_refusal();
            }
        }
    }
}

/// Every input worth trying when a phase cannot end: first those that concern the unit that holds
/// it up.
fn last_resorts(view: &View, refusal: Refusal, dice: &mut Dice) -> Vec<Input> {
    let culprit = match refusal {
        Refusal::MustArrive(unit) | Refusal::Overstacked(_, _, unit) => Some(unit),
        _ => None,
    };
    let mut inputs = view.candidates();
    inputs.shuffle(dice);
    inputs.sort_by_key(|input| promise(view, input, culprit));
    inputs
}

/// How likely an input is to let the phase end. The best sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    Cures,
    MayCure,
    Unknown,
    LeavesMap,
    BesideThePoint,
}

fn promise(view: &View, input: &Input, culprit: Option<UnitIx>) -> Promise {
    let has_culprit = |units: &[UnitIx]| culprit.is_some_and(|unit| units.contains(&unit));
    match input {
        Input::Move(_, steps) if steps.contains(&Place::Off) => Promise::LeavesMap,
        Input::Move(units, steps) if has_culprit(units) => {
            let has_room = |&to: &Place| view.situation().room_for(units, to).is_ok();
            if steps.iter().all(has_room) {
                Promise::Cures
            } else {
                Promise::MayCure
            }
        }
        Input::Arrive(units, _) if has_culprit(units) => Promise::Cures,
        Input::Call(_) => Promise::MayCure,
        _ => match culprit {
            Some(_) => Promise::BesideThePoint,
            None => Promise::Unknown,
        },
    }
}
