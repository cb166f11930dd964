//! How much of its hex a tile's picture hides.

use image::RgbaImage;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    /// A line round a clear hex, or nothing at all.
    Outline,
    /// A few marks, or a tint that the ground shows through.
    Faint,
    Solid,
}

/// The middle of a tile reaches this share of the way to its sides.
const MIDDLE: f64 = 0.6;
/// Round the middle it is divided like a clock's face.
const SECTORS: usize = 12;

impl Coverage {
    pub(super) fn of(picture: &RgbaImage) -> Self {
        let mut whole = Mean::default();
        let mut middle = Mean::default();
        let mut has_ink = [false; SECTORS];
        let mut densest = 0.0_f64;
        for (x, y, pixel) in picture.enumerate_pixels() {
            let opacity = f64::from(pixel[3]) / 255.0;
            let east = 2.0 * (f64::from(x) + 0.5) / f64::from(picture.width()) - 1.0;
            let south = 2.0 * (f64::from(y) + 0.5) / f64::from(picture.height()) - 1.0;
            whole.add(opacity);
            densest = densest.max(opacity);
            if east.hypot(south) < MIDDLE {
                middle.add(opacity);
            } else if opacity > 0.05 {
                has_ink[(south.atan2(east).rem_euclid(TAU) / TAU * SECTORS as f64) as usize
                    % SECTORS] = true;
            }
        }
        // An outline may be broken, and may have a dot at its centre.
        let goes_round = has_ink.iter().filter(|&&it| it).count() >= SECTORS - 2;
        let is_thin = whole.value() < 0.45;
        if densest == 0.0 || (is_thin && goes_round && middle.value() < 0.08) {
            Self::Outline
        } else if (is_thin && middle.value() < 0.2) || densest < 0.6 {
            Self::Faint
        } else {
            Self::Solid
        }
    }
}

#[derive(Default)]
struct Mean {
    sum: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.sum += value;
        self.count += 1.0;
    }

    fn value(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }
}
