//! The whole numbers that the rules count in.

/// Points of movement or strength, scaled so that halves, thirds, quarters, fifths, eighths and
/// hundredths are whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    const SCALE: u64 = 600;
    /// No points.
    pub const ZERO: Self = Self(0);
    /// One whole point.
    pub const ONE: Self = Self(Self::SCALE);

    /// A printed number, to the nearest 600th.
    pub fn of(points: f64) -> Self {
        Self((points * Self::SCALE as f64).round() as u64)
    }

    /// A number that may be negative, in 600ths.
    pub(crate) fn scaled_with_sign(number: f64) -> i64 {
        (number * Self::SCALE as f64).round() as i64
    }

    /// With so many 600ths more or fewer. It stops at zero.
    pub(crate) fn plus_scaled(self, amount: i64) -> Self {
        Self(self.0.saturating_add_signed(amount))
    }

    /// The whole points in it.
    pub fn whole(self) -> u32 {
        (self.0 / Self::SCALE).try_into().unwrap_or(u32::MAX)
    }

    /// As a plain number.
    pub fn as_f64(self) -> f64 {
        self.0 as f64 / Self::SCALE as f64
    }

    /// The sum.
    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// The difference, which stops at zero.
    pub fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// The product, rounded down to a 600th.
    pub fn times(self, other: Self) -> Self {
        Self(self.0.saturating_mul(other.0) / Self::SCALE)
    }

    /// The number of 600ths, for ratios and differences, in which the scale cancels out.
    pub fn scaled(self) -> i64 {
        self.0.try_into().unwrap_or(i64::MAX)
    }
}

impl From<u32> for Points {
    fn from(whole: u32) -> Self {
        Self(u64::from(whole) * Self::SCALE)
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Self::plus)
    }
}

impl std::fmt::Display for Points {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let whole = self.0 / Self::SCALE;
        let fraction = match self.0 % Self::SCALE {
            150 => '¼',
            300 => '½',
            450 => '¾',
            _ => {
                let hundredths = (self.0 as f64 * 100.0 / Self::SCALE as f64).round();
                return write!(f, "{}", hundredths / 100.0);
            }
        };
        if whole == 0 {
            write!(f, "{fraction}")
        } else {
            write!(f, "{whole}{fraction}")
        }
    }
}
