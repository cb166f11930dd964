//! The temper in which the standard bot plays.
//!
//! It draws one for each game. A bot that always opened alike would make much of any change that
//! tipped it into another opening, and Balance would report that as the change's effect.

use crate::bots::dice::Dice;
use rand::Rng;

/// How far the standard bot's temper strays from the mean, at most, as a power of two.
const TEMPER: f32 = 1.0;
/// The same for the plans that the strong bot tries.
const BOLD_TEMPER: f32 = 3.0;
/// How much of that goes into its liking for each objective.
const FANCY: f32 = 0.6;
/// How many times more than usual such a plan leaves to chance, on average.
const BOLD_WHIM: f32 = 3.0;

/// Each number is a multiple of the usual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::bots) struct Style {
    /// How much danger weighs.
    pub caution: f32,
    /// How much an attack must promise.
    pub patience: f32,
    /// How much the enemy draws it, as against the objectives.
    pub zeal: f32,
    /// How much is left to chance among hexes that are nearly as good.
    pub whim: f32,
    /// How much each landmark draws it. With more landmarks, they are used over again.
    likings: [f32; 8],
}

impl Style {
    pub const PLAIN: Self = Self {
        caution: 1.0,
        patience: 1.0,
        zeal: 1.0,
        whim: 1.0,
        likings: [1.0; 8],
    };

    /// One for a game of the standard bot.
    pub fn usual(dice: &mut Dice) -> Self {
        Self::drawn(dice, TEMPER)
    }

    /// One for a plan of the strong bot.
    pub fn bold(dice: &mut Dice) -> Self {
        let mut style = Self::drawn(dice, BOLD_TEMPER);
        style.whim *= BOLD_WHIM;
        style
    }

    fn drawn(dice: &mut Dice, temper: f32) -> Self {
        let mut stray = |most: f32| (most * dice.random_range(-1.0..1.0)).exp2();
        Self {
            caution: stray(temper),
            patience: stray(temper),
            zeal: stray(temper),
            whim: stray(temper),
            likings: std::array::from_fn(|_| stray(FANCY * temper)),
        }
    }

    pub fn liking_for(&self, landmark: usize) -> f32 {
        self.likings[landmark % self.likings.len()]
    }
}
