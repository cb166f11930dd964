//! The temper in which the standard bot plays a phase. The strong bot tries several.

/// Each number is a multiple of what the standard bot would do.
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
}

impl Style {
    pub const STANDARD: Self = Self {
        caution: 1.0,
        patience: 1.0,
        zeal: 1.0,
        whim: 1.0,
    };
}
