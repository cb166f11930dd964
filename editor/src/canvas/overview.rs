//! The whole map with a pixel for each hex: for the view from far away, and for the minimap.

use crate::jobs::Revision;
use crate::state::Project;
use crate::theme::color32;
use egui::{Color32, ColorImage, TextureHandle, TextureOptions};
use sandtable_format::hex::Hex;
use sandtable_scene::Scenery;
use std::sync::Arc;

const SMOOTH: TextureOptions = TextureOptions::LINEAR;

#[derive(Default)]
pub struct Overview(Option<(Revision, Arc<Scenery>, TextureHandle)>);

impl Overview {
    pub fn paint(&mut self, painter: &egui::Painter, project: &Project, frame: egui::Rect) {
        let new = &project.scenery;
        let ground = project.scenery.ground();
        let pixels = |first: Hex, last: Hex| {
            let hexes = (first.row..=last.row).flat_map(|row| {
                (first.column..=last.column).map(move |column| Hex::new(column, row))
            });
            let size = [last.column - first.column + 1, last.row - first.row + 1]
                .map(|count| count as usize);
            ColorImage::new(size, hexes.map(|hex| color32(new.color(hex))).collect())
        };
        let mended = self.0.take().and_then(|(revision, old, mut texture)| {
            if revision != project.revision {
                let corners = new.recolored_since(&old)?.map(|hex| [hex, hex]).reduce(
                    |[first, last], [hex, _]| {
                        [
                            Hex::new(first.column.min(hex.column), first.row.min(hex.row)),
                            Hex::new(last.column.max(hex.column), last.row.max(hex.row)),
                        ]
                    },
                );
                if let Some([first, last]) = corners {
                    texture.set_partial(
                        [first.column as usize, first.row as usize],
                        pixels(first, last),
                        SMOOTH,
                    );
                }
            }
            Some(texture)
        });
        let texture = mended.unwrap_or_else(|| {
            let whole = pixels(
                Hex::new(0, 0),
                Hex::new(ground.columns.max(1) - 1, ground.rows.max(1) - 1),
            );
            painter.ctx().load_texture("overview", whole, SMOOTH)
        });
        painter.image(
            texture.id(),
            frame,
            egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0),
            Color32::WHITE,
        );
        self.0 = Some((project.revision, new.clone(), texture));
    }
}
