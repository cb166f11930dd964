//! Turns the engine's display list into egui's shapes.

use super::{Gallery, Hung, pos, rect};
use crate::state::Camera;
use crate::theme::{self, color32};
use egui::epaint::{Mesh, PathShape};
use egui::{Color32, Galley, Painter, Pos2, Stroke, text::LayoutJob, vec2};
use kurbo::Point;
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers, path::Polygon,
};
use sandtable_scene::{Drawing, Face, Pen, Shape, Text};
use std::sync::Arc;

/// Paints those of a drawing's shapes that a camera sees.
pub fn paint(painter: &Painter, drawing: &Drawing, camera: Camera) {
    let place = |point| pos(camera.to_screen(point));
    let seen = seen_through(painter, camera);
    let mut shapes = Vec::with_capacity(drawing.shapes.len());
    for shape in &drawing.shapes {
        if !shape.may_show_in(seen, 1.0 / camera.scale) {
            continue;
        }
        let all = |points: &[Point]| Vec::from_iter(points.iter().map(|&point| place(point)));
        match shape {
            Shape::Convex(points, color) => {
                let polygon = PathShape::convex_polygon(all(points), color32(*color), Stroke::NONE);
                shapes.push(polygon.into());
            }
            Shape::Disc(centre, radius, color) => {
                let radius = (radius * camera.scale) as f32;
                shapes.push(egui::Shape::circle_filled(
                    place(*centre),
                    radius,
                    color32(*color),
                ));
            }
            Shape::Region(outlines, color) => {
                let outlines = outlines.iter().map(|outline| all(outline));
                shapes.push(fill(outlines, color32(*color)).into());
            }
            Shape::Line {
                points,
                closed,
                pen,
            } => shapes.push(line(all(points), *closed, pen, camera.scale)),
            Shape::Text(text) => {
                set_text(painter, text, place(text.centre), camera.scale, &mut shapes)
            }
            Shape::Picture(picture) => match Gallery::look_up(painter.ctx(), &picture.path) {
                Hung::Loading => {}
                Hung::Ready(textures) => shapes.push(textures.meshes(picture, place).into()),
                Hung::Failed(_) => {
                    painter.extend(std::mem::take(&mut shapes));
                    paint(painter, &picture.stand_in, camera);
                }
            },
            Shape::Dots(_) | Shape::Stamped(_) => {
                painter.extend(std::mem::take(&mut shapes));
                let shapes = vec![shape.clone()];
                paint(painter, &Drawing { shapes }.spelt_out(), camera);
            }
        }
    }
    painter.extend(shapes);
}

/// The part of the sheet that is within a painter's clip and the window, with a little to spare.
fn seen_through(painter: &Painter, camera: Camera) -> kurbo::Rect {
    let window = painter.ctx().content_rect().expand(2.0);
    let clip = rect(painter.clip_rect().expand(2.0).intersect(window));
    kurbo::Rect::from_points(
        camera.to_sheet(clip.origin()),
        camera.to_sheet((clip.x1, clip.y1).into()),
    )
}

/// Paints a drawing that reaches `extent` around the origin so that it fits a rectangle.
pub fn paint_in(painter: &Painter, drawing: &Drawing, extent: (f64, f64), frame: egui::Rect) {
    paint(
        painter,
        drawing,
        Camera::showing(
            kurbo::Rect::from_center_size(Point::ZERO, extent),
            rect(frame),
        ),
    );
}

fn line(mut points: Vec<Pos2>, is_closed: bool, pen: &Pen, scale: f64) -> egui::Shape {
    let width = (pen.width * scale).max(pen.least_pixels) as f32;
    let stroke = Stroke::new(width, color32(pen.color));
    if let Some(dash) = pen.dash {
        let dash = ((dash * scale) as f32).max(3.0);
        if is_closed && let Some(&first) = points.first() {
            points.push(first);
        }
        egui::Shape::dashed_line(&points, stroke, dash, dash * 0.7).into()
    } else if is_closed {
        egui::Shape::closed_line(points, stroke)
    } else {
        egui::Shape::line(points, stroke)
    }
}

/// egui fills convex shapes only.
fn fill(outlines: impl Iterator<Item = Vec<Pos2>>, color: Color32) -> Mesh {
    let mut path = lyon_tessellation::path::Path::builder();
    for outline in outlines {
        let points: Vec<_> = outline
            .iter()
            .map(|point| lyon_tessellation::math::point(point.x, point.y))
            .collect();
        path.add_polygon(Polygon {
            points: &points,
            closed: true,
        });
    }
    let mut buffers = VertexBuffers::new();
    let vertex = |vertex: FillVertex| {
        egui::epaint::Vertex::untextured(vertex.position().to_array().into(), color)
    };
    match FillTessellator::new().tessellate_path(
        &path.build(),
        &FillOptions::even_odd(),
        &mut BuffersBuilder::new(&mut buffers, vertex),
    ) {
        Ok(()) => Mesh {
            indices: buffers.indices,
            vertices: buffers.vertices,
            ..Mesh::default()
        },
        Err(_) => Mesh::default(),
    }
}

/// A halo is copies of the line, so far off it. Round small letters the nearer four are enough.
const HALO: [(f32, f32); 8] = [
    (-1.0, -1.0),
    (1.0, -1.0),
    (-1.0, 1.0),
    (1.0, 1.0),
    (-2.0, 0.0),
    (2.0, 0.0),
    (0.0, -2.0),
    (0.0, 2.0),
];

fn set_text(
    painter: &Painter,
    text: &Text,
    centre: Pos2,
    scale: f64,
    shapes: &mut Vec<egui::Shape>,
) {
    let size = (text.size * scale).max(text.least_pixels) as f32;
    let Some(mut galley) = lay_out(painter, text, size) else {
        return;
    };
    let excess = galley.size().x / (text.widest * scale) as f32;
    if excess > 1.0 {
        let Some(smaller) = lay_out(painter, text, size / excess) else {
            return;
        };
        galley = smaller;
    }
    let corner = centre - galley.size() / 2.0;
    let is_level = text.angle == 0.0 && text.bend == 0.0;
    if !is_level && let Some(section) = galley.job.sections.first() {
        let stretch = size / excess.max(1.0) / section.format.font_id.size;
        galley = super::curved_text::curved(galley, text.angle as f32, text.bend as f32, stretch);
    }
    if let Some(halo) = text.halo {
        let copies = if size < 13.0 { 4 } else { 8 };
        for &(x, y) in &HALO[..copies] {
            shapes.push(egui::Shape::galley_with_override_text_color(
                corner + vec2(x, y),
                galley.clone(),
                color32(halo),
            ));
        }
    }
    shapes.push(egui::Shape::galley(corner, galley, color32(text.color)));
}

/// In letters of about so many points. `None` if they are too small to read.
fn lay_out(painter: &Painter, text: &Text, size: f32) -> Option<Arc<Galley>> {
    // Few distinct sizes keep the glyph cache small while zooming.
    let size = if size < 16.0 {
        (size * 2.0).floor() / 2.0
    } else {
        size.floor()
    };
    if size.is_nan() || size < 3.5 {
        return None;
    }
    let font_id = match text.face {
        Face::Sans => theme::body(size),
        Face::SansBold => theme::bold(size),
        Face::SerifBold => theme::serif_bold(size),
        Face::Serif | Face::SerifTitle | Face::SerifItalic => {
            theme::serif(size, text.face == Face::SerifItalic)
        }
    };
    let extra_letter_spacing = if text.face == Face::SerifTitle {
        size * 0.08
    } else {
        0.0
    };
    let format = egui::TextFormat {
        font_id,
        color: color32(text.color),
        extra_letter_spacing,
        ..Default::default()
    };
    Some(painter.layout_job(LayoutJob::single_section(text.text.clone(), format)))
}
