//! How sure a batch can be, at 95%.

/// How many standard errors a 95% interval reaches on each side of an estimate.
const Z_95: f64 = 1.96;

/// A figure that was measured in a batch, with the interval in which the true one lies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The figure as it was measured.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// A share with Wilson's interval, which stays honest near none and all.
    pub fn share(some: usize, all: usize) -> Self {
        if all == 0 {
            return Self {
                value: 0.0,
                low: 0.0,
                high: 1.0,
            };
        }
        let value = some as f64 / all as f64;
        let all = all as f64;
        let pull = Z_95 * Z_95 / all;
        let middle = value + pull / 2.0;
        let spread = Z_95 * (value * (1.0 - value) / all + pull / (4.0 * all)).sqrt();
        Self {
            value,
            low: ((middle - spread) / (1.0 + pull)).max(0.0),
            high: ((middle + spread) / (1.0 + pull)).min(1.0),
        }
    }

    /// How much more often the second of each pair is true than the first, for games on the same
    /// seeds. The interval is Agresti and Min's, which half a game in each cell keeps from
    /// claiming too much of a few games.
    pub fn paired_difference(pairs: impl Iterator<Item = (bool, bool)>) -> Self {
        let mut lost = 0.0;
        let mut gained = 0.0;
        let mut all = 0.0_f64;
        for (first, second) in pairs {
            lost += f64::from(first && !second);
            gained += f64::from(second && !first);
            all += 1.0;
        }
        let net = gained - lost;
        let padded = all + 2.0;
        let spread = Z_95 * (gained + lost + 1.0 - net * net / padded).sqrt() / padded;
        Self {
            value: net / all.max(1.0),
            low: (net / padded - spread).max(-1.0),
            high: (net / padded + spread).min(1.0),
        }
    }

    /// One figure less another, where the two were measured in different games.
    pub fn less(self, other: Self) -> Self {
        let value = self.value - other.value;
        let spread = (self.high - self.low).hypot(other.high - other.low) / 2.0;
        Self {
            value,
            low: value - spread,
            high: value + spread,
        }
    }

    /// Whether the interval of a difference leaves out zero.
    pub fn is_more_than_noise(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}
