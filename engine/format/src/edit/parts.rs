//! The parts of a map that can be hidden or locked one by one.

use crate::document::{Grid, Value};
use crate::model::{NO_HEX, Reading, paths};
use std::sync::Arc;

/// Which parts of a map are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts {
    pub terrain: bool,
    pub elevation: bool,
    pub hexsides: bool,
    pub roads: bool,
    pub names: bool,
}

impl Parts {
    pub const ALL: Self = Self {
        terrain: true,
        elevation: true,
        hexsides: true,
        roads: true,
        names: true,
    };

    /// A game to be drawn, whose map has only these parts. What is unchanged since `earlier` is not read again.
    pub fn of(self, whole: &Arc<Reading>, earlier: &Reading) -> Arc<Reading> {
        if self == Self::ALL {
            return whole.clone();
        }
        let mut document = whole.document.clone();
        let ground = &whole.ground;
        let keys = [
            ("elevation", self.elevation),
            ("hexsides", self.hexsides),
            ("roads", self.roads),
            ("labels", self.names),
        ];
        for (key, _) in keys.into_iter().filter(|(_, is_kept)| !is_kept) {
            document.take(paths::map().key(key).keys());
        }
        if !self.terrain {
            let plain = whole.game.plain_symbol();
            let grid = Grid::from_fn(ground.columns, ground.rows, |hex| {
                if ground.contains(hex) { plain } else { NO_HEX }
            });
            document.put(paths::terrain_grid().keys(), Value::Grid(Arc::new(grid)));
        }
        Arc::new(Reading::after(document, Some(earlier)))
    }
}
