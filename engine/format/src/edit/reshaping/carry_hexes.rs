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
        let label = self.numbering.label(self.moved(old));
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
            let Some(label) = it
                .kind
                .targets()
                .contains(&Kind::Hex)
                .then(|| self.new_label(it.name))
                .flatten()
            else {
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
        let terrains = old
            .child("terrain")
            .and_then(Value::as_table)
            .into_iter()
            .flat_map(|table| table.values());
        let plain = terrains
            .filter_map(|terrain| terrain.child("symbol")?.as_text())
            .next()
            .unwrap_or(".");
        for (path, filler, hole) in [
            (paths::terrain_grid(), plain, NO_HEX),
            (paths::elevation_grid(), "0", "0"),
        ] {
            let Some(grid) = old.get(&path).and_then(Value::as_grid) else {
                continue;
            };
            let grid = Grid::from_fn(self.columns, self.rows, |hex| match self.source_of(hex) {
                was if self.falls_off(was) => hole,
                // New ground is as high as the old edge, so that no cliff runs along it.
                was if path == paths::elevation_grid() => {
                    grid.word(self.nearest_old(was)).unwrap_or(filler)
                }
                was if self.old.in_frame(was) => grid.word(was).unwrap_or(filler),
                _ => filler,
            });
            document.put(path.keys(), Value::Grid(Arc::new(grid)));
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
}
