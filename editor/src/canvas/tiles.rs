//! The map as cached meshes, a square of the sheet each. An edit rebuilds only the squares whose
//! fingerprint it changes. From far away the map is one texture instead.

use super::{Gallery, Stage, paint, pos};
use crate::jobs::Revision;
use crate::state::Project;
use crate::theme::color32;
use egui::emath::TSTransform;
use egui::epaint::{Mesh, Primitive, TessellationOptions, Tessellator};
use kurbo::Rect;
use sandtable_engine::hex::Hex;
use sandtable_engine::scene::{Detail, Shape};
use std::collections::HashMap;

/// A tile's side, in map units.
const SIDE: f64 = 20.0;

#[derive(Default)]
pub struct Tiles {
    tiles: HashMap<(i32, i32), Tile>,
    overview: Option<(Revision, egui::TextureHandle)>,
}

struct Tile {
    /// When its fingerprint was last found to be right.
    revision: Revision,
    fingerprint: u64,
    detail: Detail,
    /// Edges are smoothed for one scale, so a mesh serves only those near it.
    scale: f64,
    /// From the bottom up. Each change of texture starts another.
    meshes: Vec<Mesh>,
    /// The gallery's generation, if the tile has pictures.
    pictures: Option<u64>,
    /// The meshes as they were last put on the screen.
    placed: Option<(TSTransform, Vec<egui::Shape>)>,
}

impl Tiles {
    pub fn draw(&mut self, stage: &Stage, project: &Project, detail: Detail) {
        let (frame, scale) = (project.sheet.frame, stage.camera.scale);
        let visible = stage.camera.visible().intersect(frame);
        if detail == Detail::Overview {
            return self.draw_overview(stage, project);
        }
        let generation = Gallery::of(stage.painter.ctx()).map_or(0, |gallery| gallery.generation());
        let span = |from: f64, to: f64| (from / SIDE).floor() as i32..=(to / SIDE).floor() as i32;
        let (columns, rows) =
            (span(visible.x0 - frame.x0, visible.x1 - frame.x0), span(visible.y0 - frame.y0, visible.y1 - frame.y0));
        let is_near =
            |range: &std::ops::RangeInclusive<i32>, index: &i32| (range.start() - 1..=range.end() + 1).contains(index);
        self.tiles.retain(|(column, row), _| is_near(&columns, column) && is_near(&rows, row));
        for key in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let area = Rect::from_origin_size(
                frame.origin() + (f64::from(key.0) * SIDE, f64::from(key.1) * SIDE),
                (SIDE, SIDE),
            )
            .intersect(frame);
            let is_good = |tile: &Tile| {
                tile.detail == detail
                    && tile.pictures.is_none_or(|seen| seen == generation)
                    && (0.8..1.25).contains(&(scale / tile.scale))
                    && (tile.revision == project.revision || tile.fingerprint == project.scenery.fingerprint(area))
            };
            let mut tile = self
                .tiles
                .remove(&key)
                .filter(is_good)
                .unwrap_or_else(|| Tile::build(stage, project, area, detail, generation));
            tile.revision = project.revision;
            let screen = egui::Rect::from_min_max(stage.screen(area.origin()), stage.screen((area.x1, area.y1).into()));
            stage
                .painter
                .with_clip_rect(screen)
                .extend(tile.placed(TSTransform::new(screen.min.to_vec2(), (scale / tile.scale) as f32)));
            self.tiles.insert(key, tile);
        }
    }

    fn draw_overview(&mut self, stage: &Stage, project: &Project) {
        let (ground, frame) = (project.ground(), project.sheet.frame);
        self.overview.take_if(|(revision, _)| *revision != project.revision);
        let (_, texture) = self.overview.get_or_insert_with(|| {
            let (columns, rows) = (ground.columns.max(1), ground.rows.max(1));
            let pixels = (0..rows)
                .flat_map(|row| (0..columns).map(move |column| color32(project.scenery.color(Hex::new(column, row)))));
            let image = egui::ColorImage::new([columns as usize, rows as usize], pixels.collect());
            (project.revision, stage.painter.ctx().load_texture("map overview", image, egui::TextureOptions::LINEAR))
        });
        let screen = egui::Rect::from_min_max(stage.screen(frame.origin()), stage.screen((frame.x1, frame.y1).into()));
        stage.painter.image(
            texture.id(),
            screen,
            egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0),
            egui::Color32::WHITE,
        );
    }
}

impl Tile {
    fn build(stage: &Stage, project: &Project, area: Rect, detail: Detail, generation: u64) -> Self {
        let scale = stage.camera.scale;
        // Discs from the font atlas would go stale when the atlas is rebuilt.
        let options = TessellationOptions {
            prerasterized_discs: false,
            round_line_segments_to_pixels: false,
            ..Default::default()
        };
        let mut tessellator = Tessellator::new(stage.painter.pixels_per_point(), options, [1, 1], Vec::new());
        let drawing = project.scenery.draw(area, detail);
        let place = |point: kurbo::Point| pos(((point - area.origin()) * scale).to_point());
        let shapes = drawing.shapes.iter().map(|shape| {
            egui::epaint::ClippedShape::new(
                egui::Rect::EVERYTHING,
                paint::convert(stage.painter.ctx(), shape, place, scale),
            )
        });
        let meshes = tessellator.tessellate_shapes(shapes.collect()).into_iter().filter_map(|it| match it.primitive {
            Primitive::Mesh(mesh) => Some(mesh),
            _ => None,
        });
        Self {
            revision: project.revision,
            fingerprint: project.scenery.fingerprint(area),
            detail,
            scale,
            meshes: meshes.collect(),
            pictures: drawing.shapes.iter().any(|shape| matches!(shape, Shape::Picture(_))).then_some(generation),
            placed: None,
        }
    }

    fn placed(&mut self, transform: TSTransform) -> Vec<egui::Shape> {
        self.placed.take_if(|(last, _)| *last != transform);
        let place = |mut mesh: Mesh| {
            mesh.transform(transform);
            mesh.into()
        };
        self.placed.get_or_insert_with(|| (transform, self.meshes.iter().cloned().map(place).collect())).1.clone()
    }
}
