//! How often something happened in each hex, as a tint.

use super::{Drawing, ink};
use kurbo::Rect;
use rustc_hash::FxHashMap;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Color, Ground};

/// What a heat map counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heat {
    #[default]
    Movement,
    Combat,
}

impl Heat {
    /// The words between a number and a hex, as in “3 units enter 0504”.
    pub fn what(self) -> &'static str {
        match self {
            Self::Movement => "units enter",
            Self::Combat => "attacks and shots fall on",
        }
    }

    /// The tint for a share of the busiest hex's count. The square root keeps quiet hexes from fading out.
    pub fn tint(self, share: f64) -> Color {
        let color = match self {
            Self::Movement => ink::ENTRY,
            Self::Combat => ink::ERROR,
        };
        color.faded(0.85 * share.sqrt())
    }

    /// A sentence that says what the deepest tint stands for.
    pub fn legend(self, counts: &FxHashMap<Hex, u64>, games: usize) -> String {
        let most = counts.values().copied().max().unwrap_or(0) as f64 / games.max(1) as f64;
        format!(
            "In an average game, up to {most:.1} {} one hex.",
            self.what()
        )
    }

    /// Tints the hexes of an area by their counts.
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
