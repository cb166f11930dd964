//! Turns the engine's display list into egui's shapes.

use super::{Gallery, Hung, pos, rect};
use crate::state::Camera;
use crate::theme::{self, color32};
use egui::epaint::{Mesh, PathShape};
use egui::{Color32, Painter, Pos2, Stroke, text::LayoutJob, vec2};
use kurbo::Point;
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers, path::Polygon,
};
use sandtable_scene::{Drawing, Face, Shape, Text};

pub fn paint(painter: &Painter, drawing: &Drawing, camera: Camera) {
    let place = |point| pos(camera.to_screen(point));
    let clip = rect(
        painter
            .clip_rect()
            .expand(2.0)
            .intersect(painter.ctx().content_rect().expand(2.0)),
    );
    let seen = kurbo::Rect::from_points(
        camera.to_sheet(clip.origin()),
        camera.to_sheet((clip.x1, clip.y1).into()),
    );
    let mut shapes = Vec::with_capacity(drawing.shapes.len());
    for shape in drawing
        .shapes
        .iter()
        .filter(|shape| shape.may_show_in(seen, 1.0 / camera.scale))
    {
        match shape {
            Shape::Text(text) => {
                set_text(painter, text, place(text.centre), camera.scale, &mut shapes)
            }
            Shape::Picture(picture)
                if matches!(
                    Gallery::look_up(painter.ctx(), &picture.path),
                    Hung::Failed(_)
                ) =>
            {
                painter.extend(std::mem::take(&mut shapes));
                paint(painter, &picture.stand_in, camera);
            }
            Shape::Dots(_) | Shape::Stamped(_) => {
                painter.extend(std::mem::take(&mut shapes));
                let shapes = vec![shape.clone()];
                paint(painter, &Drawing { shapes }.spelt_out(), camera);
            }
            _ => shapes.push(convert(painter.ctx(), shape, place, camera.scale)),
        }
    }
    painter.extend(shapes);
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

/// Any shape but text.
fn convert(
    ctx: &egui::Context,
    shape: &Shape,
    place: impl Fn(Point) -> Pos2,
    scale: f64,
) -> egui::Shape {
    let all = |points: &[Point]| points.iter().map(|&point| place(point)).collect::<Vec<_>>();
    match shape {
        Shape::Convex(points, color) => {
            PathShape::convex_polygon(all(points), color32(*color), Stroke::NONE).into()
        }
        Shape::Disc(centre, radius, color) => {
            egui::Shape::circle_filled(place(*centre), (radius * scale) as f32, color32(*color))
        }
        Shape::Region(outlines, color) => {
            fill(outlines.iter().map(|outline| all(outline)), color32(*color)).into()
        }
        Shape::Line {
            points,
            closed,
            pen,
        } => {
            let mut points = all(points);
            let stroke = Stroke::new(
                (pen.width * scale).max(pen.least_pixels) as f32,
                color32(pen.color),
            );
            match pen.dash.map(|dash| ((dash * scale) as f32).max(3.0)) {
                Some(dash) => {
                    if *closed && let Some(&first) = points.first() {
                        points.push(first);
                    }
                    egui::Shape::dashed_line(&points, stroke, dash, dash * 0.7).into()
                }
                None if *closed => egui::Shape::closed_line(points, stroke),
                None => egui::Shape::line(points, stroke),
            }
        }
        Shape::Picture(picture) => match Gallery::look_up(ctx, &picture.path) {
            Hung::Ready(textures) => textures.meshes(picture, place).into(),
            Hung::Loading | Hung::Failed(_) => egui::Shape::Noop,
        },
        Shape::Text(_) | Shape::Dots(_) | Shape::Stamped(_) => egui::Shape::Noop,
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

fn set_text(
    painter: &Painter,
    text: &Text,
    centre: Pos2,
    scale: f64,
    shapes: &mut Vec<egui::Shape>,
) {
    let color = color32(text.color);
    let lay_out = |size: f32| {
        // Few distinct sizes keep the glyph cache small while zooming.
        let size = if size < 16.0 {
            (size * 2.0).floor() / 2.0
        } else {
            size.floor()
        };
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
            color,
            extra_letter_spacing,
            ..Default::default()
        };
        (size >= 3.5)
            .then(|| painter.layout_job(LayoutJob::single_section(text.text.clone(), format)))
    };
    let size = (text.size * scale).max(text.least_pixels) as f32;
    let Some(galley) = lay_out(size) else { return };
    let excess = galley.size().x / (text.widest * scale) as f32;
    let Some(galley) = (if excess > 1.0 {
        lay_out(size / excess)
    } else {
        Some(galley)
    }) else {
        return;
    };
    let corner = centre - galley.size() / 2.0;
    let galley = match galley.job.sections.first() {
        Some(section) if (text.angle, text.bend) != (0.0, 0.0) => {
            let stretch = size / excess.max(1.0) / section.format.font_id.size;
            super::curved_text::curved(galley, text.angle as f32, text.bend as f32, stretch)
        }
        _ => galley,
    };
    if let Some(halo) = text.halo {
        // Round small letters the nearer four are enough.
        let offsets = [
            (-1.0, -1.0),
            (1.0, -1.0),
            (-1.0, 1.0),
            (1.0, 1.0),
            (-2.0, 0.0),
            (2.0, 0.0),
            (0.0, -2.0),
            (0.0, 2.0),
        ];
        let copy = |(x, y)| {
            egui::Shape::galley_with_override_text_color(
                corner + vec2(x, y),
                galley.clone(),
                color32(halo),
            )
        };
        shapes.extend(
            offsets
                .into_iter()
                .take(if size < 13.0 { 4 } else { 8 })
                .map(copy),
        );
    }
    shapes.push(egui::Shape::galley(corner, galley, color));
}
