//! The whole map with a pixel for each hex: for the view from far away, and for the minimap.

use crate::jobs::Revision;
use crate::state::Project;
use crate::theme::color32;
use egui::{Color32, ColorImage, TextureHandle, TextureOptions};
use sandtable_format::hex::Hex;
use sandtable_scene::Scenery;
use std::sync::Arc;

const SMOOTH: TextureOptions = TextureOptions::LINEAR;

/// The texture is kept from frame to frame, and an edit has only its own pixels painted again.
#[derive(Default)]
pub struct Overview(Option<Painted>);

/// A texture, with what it was painted from.
struct Painted {
    revision: Revision,
    scenery: Arc<Scenery>,
    texture: TextureHandle,
}

impl Overview {
    /// Stretches the map over `frame`.
    pub fn paint(&mut self, painter: &egui::Painter, project: &Project, frame: egui::Rect) {
        let texture = match self.0.take().and_then(|last| last.updated(project)) {
            Some(texture) => texture,
            None => {
                let whole = Block::whole(&project.scenery).pixels(&project.scenery);
                painter.ctx().load_texture("overview", whole, SMOOTH)
            }
        };
        let all_of_it = egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0);
        painter.image(texture.id(), frame, all_of_it, Color32::WHITE);
        self.0 = Some(Painted {
            revision: project.revision,
            scenery: project.scenery.clone(),
            texture,
        });
    }
}

impl Painted {
    /// The texture, brought up to date. `None` if any pixel may have changed.
    fn updated(mut self, project: &Project) -> Option<TextureHandle> {
        if self.revision == project.revision {
            return Some(self.texture);
        }
        let recolored = project.scenery.recolored_since(&self.scenery)?;
        if let Some(block) = Block::around(recolored) {
            let corner = [block.first.column as usize, block.first.row as usize];
            let pixels = block.pixels(&project.scenery);
            self.texture.set_partial(corner, pixels, SMOOTH);
        }
        Some(self.texture)
    }
}

/// The columns and rows from one hex to another, both included.
struct Block {
    first: Hex,
    last: Hex,
}

impl Block {
    fn whole(scenery: &Scenery) -> Self {
        let ground = scenery.ground();
        Self {
            first: Hex::new(0, 0),
            last: Hex::new(ground.columns.max(1) - 1, ground.rows.max(1) - 1),
        }
    }

    /// The smallest that holds some hexes, if there are any.
    fn around(mut hexes: impl Iterator<Item = Hex>) -> Option<Self> {
        let mut first = hexes.next()?;
        let mut last = first;
        for hex in hexes {
            first = Hex::new(first.column.min(hex.column), first.row.min(hex.row));
            last = Hex::new(last.column.max(hex.column), last.row.max(hex.row));
        }
        Some(Self { first, last })
    }

    fn pixels(&self, scenery: &Scenery) -> ColorImage {
        let Self { first, last } = *self;
        let width = (last.column - first.column + 1) as usize;
        let height = (last.row - first.row + 1) as usize;
        let mut pixels = Vec::with_capacity(width * height);
        for row in first.row..=last.row {
            for column in first.column..=last.column {
                pixels.push(color32(scenery.color(Hex::new(column, row))));
            }
        }
        ColorImage::new([width, height], pixels)
    }
}
