//! The chance that something happens on each turn.

/// What may be left unaccounted for when a reckoning stops.
pub(crate) const NEGLIGIBLE: f64 = 1e-13;
/// The most turns that a reckoning goes on for.
pub(crate) const MOST_TURNS: usize = 5000;

/// The chance of each turn, the scenario's end regardless.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chances(Vec<f64>);

impl Chances {
    /// The chance that it happens on just this turn.
    pub fn on(&self, turn: u32) -> f64 {
        self.0.get(turn as usize).copied().unwrap_or(0.0)
    }

    /// The chance that it has happened by the end of this turn.
    pub fn by(&self, turn: u32) -> f64 {
        // `sum` gives -0.0 for no turns, which would be printed with its sign.
        self.0
            .iter()
            .take(turn as usize + 1)
            .fold(0.0, |sum, chance| sum + chance)
    }

    /// The first turn on which it can happen.
    pub fn earliest(&self) -> Option<u32> {
        let turn = self.0.iter().position(|&chance| chance > 0.0)?;
        Some(turn as u32)
    }

    /// The mean turn, or `None` if it may never happen.
    pub fn mean(&self) -> Option<f64> {
        let is_sure = self.0.iter().sum::<f64>() > 0.999;
        if !is_sure {
            return None;
        }
        let by_turn = self.0.iter().enumerate();
        Some(by_turn.map(|(turn, chance)| chance * turn as f64).sum())
    }

    /// The first turn by which it has happened with at least this chance.
    pub fn turn_with(&self, chance: f64) -> Option<u32> {
        let mut sum = 0.0;
        for (turn, on_turn) in self.0.iter().enumerate() {
            sum += on_turn;
            if sum >= chance - 1e-9 {
                return Some(turn as u32);
            }
        }
        None
    }

    pub(crate) fn add(&mut self, turn: usize, chance: f64) {
        self.0.resize(self.0.len().max(turn + 1), 0.0);
        self.0[turn] += chance;
    }

    /// The chances of one thing that takes these turns, followed by another.
    pub(crate) fn followed_by(&self, next: &Self) -> Self {
        let mut both = Self::default();
        for (first_turns, &first_chance) in self.0.iter().enumerate() {
            if first_chance > 0.0 {
                for (next_turns, next_chance) in next.0.iter().enumerate() {
                    both.add(first_turns + next_turns, first_chance * next_chance);
                }
            }
        }
        both
    }
}
