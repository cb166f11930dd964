//! Carrying the grids, and every mention of a hex, over to the new frame.

use super::carried::Carried;
use super::frame::Reframing;
use super::{prose, zones};
use crate::document::{Grid, Value};
use crate::model::{Fate, Kind, NO_HEX, paths, rewrite_references};
use std::sync::Arc;

impl Reframing {
    /// What becomes of a word that may be a label. `None` if it is not one.
    pub(super) fn new_label(&self, word: &str) -> Option<String> {
        let old = self.old.numbering.hex(word)?;
        if self.lookalikes.contains(word) {
            return None;
        }
        let hex = self.moved(old);
        let label = self.numbering.label(hex);
        // A hex that is gone must not come to mean the one that now has its label.
        let is_sound = self.numbering.can_label(hex) && (label == word || !self.falls_off(old));
        Some(if is_sound {
            label
        } else {
            format!("old-{word}")
        })
    }

    pub(super) fn carry(&self, old: &Value) -> Carried {
        let mut fallen = Vec::new();
        let mut document = rewrite_references(old, |it| {
            if !it.kind.targets().contains(&Kind::Hex) {
                return Fate::Keep;
            }
            let Some(label) = self.new_label(it.name) else {
                return Fate::Keep;
            };
            let falls_off = self
                .old
                .numbering
                .hex(it.name)
                .is_some_and(|hex| self.falls_off(hex));
            if falls_off {
                fallen.push((it.path.clone(), it.name.to_owned()));
            }
            if falls_off && !it.quoted {
                Fate::Drop
            } else {
                Fate::Rename(label.into())
            }
        });
        let doubtful = if self.relabelled().is_some() {
            prose::relabel(&mut document, self)
        } else {
            Vec::new()
        };
        self.write(&mut document);
        if let Some(Value::Grid(grid)) = old.get(&paths::terrain_grid()) {
            let grid = self.carry_terrain(grid, plain_symbol(old));
            document.put(paths::terrain_grid().keys(), Value::Grid(Arc::new(grid)));
        }
        if let Some(Value::Grid(grid)) = old.get(&paths::elevation_grid()) {
            let grid = self.carry_elevation(grid);
            document.put(paths::elevation_grid().keys(), Value::Grid(Arc::new(grid)));
        }
        let mut carried = Carried {
            document,
            fallen,
            doubtful,
            has_edge_zones: false,
            pinned: Vec::new(),
            following: Vec::new(),
        };
        zones::settle(old, &mut carried, self);
        carried
    }

    /// New ground is plain.
    fn carry_terrain(&self, old: &Grid, plain: &str) -> Grid {
        Grid::from_fn(self.columns, self.rows, |hex| {
            let was = self.source_of(hex);
            if self.falls_off(was) {
                NO_HEX
            } else if self.old.in_frame(was) {
                old.word(was).unwrap_or(plain)
            } else {
                plain
            }
        })
    }

    /// New ground is as high as the old edge, so that no cliff runs along it.
    fn carry_elevation(&self, old: &Grid) -> Grid {
        Grid::from_fn(self.columns, self.rows, |hex| {
            let was = self.source_of(hex);
            if self.falls_off(was) {
                "0"
            } else {
                old.word(self.nearest_old(was)).unwrap_or("0")
            }
        })
    }
}

/// The sign of the first terrain that has one.
fn plain_symbol(document: &Value) -> &str {
    let mut terrains = document.entries_under("terrain");
    terrains
        .find_map(|(_, terrain)| terrain.child("symbol")?.as_text())
        .unwrap_or(".")
}
