//! A gradient of an SVG as narrow bands of flat colour.

use super::svg::{Setting, affine, color};
use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape as _, Vec2};
use sandtable_format::model::Color;
use sandtable_scene::render::{Area, Outline};
use usvg::{Paint, Stop};

const BANDS: u32 = 32;

/// The bands that fill an outline.
pub(super) fn bands_of(paint: &Paint, outline: Outline, mut setting: Setting) -> Vec<Area> {
    let Some((stops, to_shape)) = frame_of(paint) else {
        return Vec::new();
    };
    let place = setting.place * to_shape;
    let whole = place
        .inverse()
        .transform_rect_bbox(outline.path.bounding_box());
    if !whole.is_finite() {
        return Vec::new();
    }
    // All that lies beyond the start of a band.
    let beyond = |band: u32| -> BezPath {
        let all = whole.union(Rect::new(-1.0, -1.0, 1.0, 1.0));
        if band == 0 {
            return all.to_path(0.1);
        }
        let share = f64::from(band) / f64::from(BANDS);
        if matches!(paint, Paint::LinearGradient(_)) {
            return Rect { x0: share, ..all }.to_path(0.1);
        }
        let mut ring = all.to_path(0.1);
        ring.extend(Circle::new(Point::ZERO, share).path_elements(0.001));
        ring
    };
    // Solid bands overlap, so that no seam shows between them.
    let is_solid = setting.opacity == 1.0 && stops.iter().all(|it| it.opacity().get() == 1.0);
    setting.clips.push(outline);
    let mut areas = Vec::new();
    for band in 0..BANDS {
        let mut path = beyond(band);
        if !is_solid && band + 1 < BANDS {
            path.extend(beyond(band + 1));
        }
        let share = band as f32 / (BANDS - 1) as f32;
        areas.push(Area {
            outline: Outline {
                path: place * path,
                is_even_odd: true,
            },
            color: color_at(stops, share, setting.opacity),
            clips: setting.clips.clone(),
        });
    }
    areas
}

/// Its stops, and what takes a gradient that runs from 0 to 1 to where this one lies.
fn frame_of(paint: &Paint) -> Option<(&[Stop], Affine)> {
    let at = |x: f32, y: f32| Vec2::new(x.into(), y.into());
    match paint {
        Paint::LinearGradient(it) => {
            let start = at(it.x1(), it.y1());
            let way = at(it.x2(), it.y2()) - start;
            let along = Affine::new([way.x, way.y, -way.y, way.x, start.x, start.y]);
            Some((it.stops(), affine(it.transform()) * along))
        }
        Paint::RadialGradient(it) => {
            let round = Affine::scale(it.r().get().into()).then_translate(at(it.cx(), it.cy()));
            Some((it.stops(), affine(it.transform()) * round))
        }
        _ => None,
    }
}

fn color_at(stops: &[Stop], share: f32, opacity: f32) -> Color {
    let next = stops.partition_point(|stop| stop.offset().get() < share);
    let before = stops.get(next.saturating_sub(1));
    let Some((before, after)) = before.zip(stops.get(next).or(before)) else {
        return Color([0; 4]);
    };
    let length = (after.offset().get() - before.offset().get()).max(f32::EPSILON);
    let part = ((share - before.offset().get()) / length).clamp(0.0, 1.0);
    let [from, to] = [before, after].map(|it| color(it.color(), it.opacity().get() * opacity).0);
    let between =
        |index: usize| f32::from(from[index]) * (1.0 - part) + f32::from(to[index]) * part;
    Color(std::array::from_fn(|index| between(index).round() as u8))
}
