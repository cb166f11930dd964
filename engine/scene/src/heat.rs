//! How often something happened in each hex, as a tint.

use super::{Drawing, ink};
use kurbo::Rect;
use rustc_hash::FxHashMap;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Color, Ground};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heat {
    #[default]
    Movement,
    Combat,
}

impl Heat {
    /// It stands between a number and a hex.
    pub fn what(self) -> &'static str {
        if self == Self::Movement {
            "units enter"
        } else {
            "attacks and shots fall on"
        }
    }

    /// The root keeps the quieter hexes from fading out beside the busiest.
    pub fn tint(self, share: f64) -> Color {
        (if self == Self::Movement {
            ink::ENTRY
        } else {
            ink::ERROR
        })
        .faded(0.85 * share.sqrt())
    }

    pub fn legend(self, counts: &FxHashMap<Hex, u64>, games: usize) -> String {
        let most = counts.values().copied().max().unwrap_or(0) as f64 / games.max(1) as f64;
        format!(
            "In an average game, up to {most:.1} {} one hex.",
            self.what()
        )
    }

    pub fn draw(
        self,
        drawing: &mut Drawing,
        ground: &Ground,
        counts: &FxHashMap<Hex, u64>,
        area: Rect,
    ) {
        let most = counts.values().copied().max().unwrap_or(1);
        let area = area.inflate(1.0, 1.0);
        let shown = counts
            .iter()
            .filter(|&(&hex, _)| ground.contains(hex) && area.contains(ground.layout.centre(hex)));
        // The order of the totals depends on how their threads ran.
        for (&hex, &times) in std::collections::BTreeMap::from_iter(shown) {
            drawing.fill(
                ground.layout.outline(hex),
                self.tint(times as f64 / most as f64),
            );
        }
    }
}
