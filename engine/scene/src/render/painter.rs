//! Drawings as one tile of pixels, for the canvas and for pictures alike.

use super::pixels::Pixels;
use super::typeface::SetLine;
use super::{Artwork, Discs, Line, Mark, Outline, Pictures, Placed, scale_of};
use crate::{Picture, Text};
use image::RgbaImage;
use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Rect, Size, Stroke, Vec2};
use rustc_hash::FxHashMap;
use sandtable_format::model::Color;
use smallvec::SmallVec;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::peniko::{Fill, ImageAlphaType, ImageSampler};
use vello_cpu::{Image, ImageSource, Pixmap, RenderContext, Resources};

/// Each drawing's transform takes it to the pixels, of which there are at most 65,535 to a side.
pub fn paint(
    pixels: Pixels,
    art: impl IntoIterator<Item = Placed>,
    pictures: &Pictures,
) -> RgbaImage {
    paint_with(pixels, pictures, |painter| {
        for placed in art {
            painter.draw(placed);
        }
    })
}

/// An artwork that is scaled to fill the pixels.
pub(super) fn paint_artwork(pixels: Pixels, artwork: &Artwork, ink: Option<Color>) -> RgbaImage {
    paint_with(pixels, &Pictures::default(), |painter| {
        let scale = f64::from(pixels.width) / artwork.size.width;
        painter.context.set_transform(Affine::scale(scale));
        painter.draw_artwork(artwork, ink);
    })
}

fn paint_with(pixels: Pixels, pictures: &Pictures, draw: impl FnOnce(&mut Painter)) -> RgbaImage {
    let [width, height] = [pixels.width, pixels.height].map(|side| side as u16);
    let mut painter = Painter {
        context: RenderContext::new(width, height),
        whole: pixels.rect(),
        pictures,
        glyphs: FxHashMap::default(),
        ribbons: None,
    };
    draw(&mut painter);
    let mut pixmap = Pixmap::new(width, height);
    painter.context.flush();
    painter.context.render(&mut pixmap, &mut Resources::new());
    RgbaImage::from_vec(
        pixels.width,
        pixels.height,
        pixmap.take_rgba8(ImageAlphaType::Alpha),
    )
    .unwrap_or_default()
}

struct Painter<'a> {
    context: RenderContext,
    whole: Rect,
    pictures: &'a Pictures,
    /// Their outlines, by the numbers of the typeface and the glyph.
    glyphs: FxHashMap<(usize, u32), BezPath>,
    ribbons: Option<Ribbons>,
}

/// Thin lines of one colour that follow each other, as the grid's do. They wait to be filled as one outline.
struct Ribbons {
    color: Color,
    outline: BezPath,
}

impl Painter<'_> {
    fn draw(&mut self, placed: Placed) {
        let seen = placed.transform.inverse().transform_rect_bbox(self.whole);
        self.context.set_transform(placed.transform);
        let clip = placed.clip.filter(|clip| !clip.contains_rect(seen));
        if let Some(clip) = &clip {
            self.context.push_clip_rect(clip);
        }
        let placed = placed.clipped(seen);
        let pixel = scale_of(placed.transform).recip();
        for mark in placed.marks(self.pictures) {
            if let Mark::Line(path, line) = &mark
                && line.dash.is_none()
                && line.width < 1.5 * pixel
            {
                self.add_thin_line(path, *line, pixel);
                continue;
            }
            self.fill_ribbons();
            match mark {
                Mark::Fill(outline, color) => {
                    self.fill(&thinned(outline, pixel), color, Fill::EvenOdd)
                }
                Mark::Line(outline, line) => self.stroke(&outline, line),
                Mark::Discs(discs) => self.dot(discs, &placed, pixel),
                Mark::Text(text) => self.write(text, &placed),
                Mark::Picture(picture) => _ = self.draw_picture(picture, placed.transform),
            }
        }
        self.fill_ribbons();
        if clip.is_some() {
            self.context.pop_clip();
        }
    }

    fn add_thin_line(&mut self, path: &BezPath, line: Line, pixel: f64) {
        const MOST_CORNERS: usize = 600;
        if let Some(ribbons) = &self.ribbons
            && (ribbons.color != line.color || ribbons.outline.elements().len() > MOST_CORNERS)
        {
            self.fill_ribbons();
        }
        let ribbons = self.ribbons.get_or_insert_with(|| Ribbons {
            color: line.color,
            outline: BezPath::new(),
        });
        add_ribbon(&mut ribbons.outline, path, line.width, pixel);
    }

    fn fill_ribbons(&mut self) {
        if let Some(ribbons) = self.ribbons.take() {
            self.fill(&ribbons.outline, ribbons.color, Fill::NonZero);
        }
    }

    fn fill(&mut self, outline: &BezPath, color: Color, rule: Fill) {
        self.context.set_paint(ink(color));
        self.context.set_fill_rule(rule);
        self.context.fill_path(outline);
    }

    /// Several are filled as one outline, which is quicker.
    fn dot(&mut self, discs: Discs, placed: &Placed, pixel: f64) {
        const MOST_CORNERS: usize = 400;
        let rim = rim_of_disc(discs.radius, pixel);
        let mut outline = BezPath::new();
        for centre in placed.centres(discs) {
            outline.move_to(centre + rim[0]);
            for &corner in &rim[1..] {
                outline.line_to(centre + corner);
            }
            outline.close_path();
            if outline.elements().len() > MOST_CORNERS {
                self.fill(&outline, discs.color, Fill::NonZero);
                outline.truncate(0);
            }
        }
        if !outline.is_empty() {
            self.fill(&outline, discs.color, Fill::NonZero);
        }
    }

    fn stroke(&mut self, outline: &BezPath, line: Line) {
        // A thin line's corners are too small to be seen to be round.
        let is_thin = line.width * scale_of(*self.context.transform()) < 3.0;
        let stroke = Stroke::new(line.width)
            .with_caps(Cap::Butt)
            .with_join(if is_thin { Join::Bevel } else { Join::Round });
        self.context
            .set_stroke(stroke.with_dashes(0.0, line.dash.into_iter().flatten()));
        self.context.set_paint(ink(line.color));
        self.context.stroke_path(outline);
    }

    fn write(&mut self, text: &Text, placed: &Placed) {
        let line = SetLine::of(text);
        let mut letters = BezPath::new();
        for run in &line.runs {
            let mut pen = 0.0;
            for glyph in &run.glyphs {
                let place = run
                    .placement
                    .pre_scale(line.size)
                    .pre_translate((pen + glyph.offset.x, -glyph.offset.y).into());
                let shape = self
                    .glyphs
                    .entry((run.typeface.number, glyph.id))
                    .or_insert_with(|| run.typeface.outline(glyph.id));
                letters.extend(shape.iter().map(|element| place * element));
                pen += glyph.advance;
            }
        }
        if let Some(halo) = placed.halo(text) {
            // A pen follows straight lines far sooner than curves.
            let pixel = scale_of(placed.transform).recip();
            let mut straightened = BezPath::new();
            kurbo::flatten(&letters, 0.2 * pixel, |element| straightened.push(element));
            self.stroke(&straightened, halo);
        }
        self.fill(&letters, text.color, Fill::NonZero);
    }

    fn draw_artwork(&mut self, artwork: &Artwork, ink: Option<Color>) {
        let rule = |outline: &Outline| {
            if outline.is_even_odd {
                Fill::EvenOdd
            } else {
                Fill::NonZero
            }
        };
        for areas in artwork.areas_by_clip() {
            for clip in &areas[0].clips {
                self.context.set_fill_rule(rule(clip));
                self.context.push_clip_path(&clip.path);
            }
            for area in areas {
                self.fill(
                    &area.outline.path,
                    artwork.color_of(area, ink),
                    rule(&area.outline),
                );
            }
            for _ in &areas[0].clips {
                self.context.pop_clip();
            }
        }
    }

    fn draw_picture(&mut self, picture: &Picture, transform: Affine) -> Option<()> {
        if let Some(artwork) = self.pictures.artwork(&picture.path) {
            self.context
                .set_transform(transform * picture.pixels_to_sheet(artwork.size));
            self.context.push_opacity_layer(picture.opacity);
            self.draw_artwork(&artwork, picture.ink);
            self.context.pop_layer();
            self.context.set_transform(transform);
            return Some(());
        }
        let whole = self.pictures.get(&picture.path).ok()?;
        let size = Size::new(whole.width().into(), whole.height().into());
        let place = transform * picture.pixels_to_sheet(size);
        let copy = self.pictures.to_draw_at(&picture.path, scale_of(place))?;
        let frame = Size::new(copy.width().into(), copy.height().into());
        self.context.set_transform(
            place.pre_scale_non_uniform(size.width / frame.width, size.height / frame.height),
        );
        self.context.set_paint(Image {
            image: ImageSource::Pixmap(copy),
            sampler: ImageSampler::new(),
        });
        self.context.push_opacity_layer(picture.opacity);
        let to_copy =
            Affine::scale_non_uniform(frame.width / size.width, frame.height / size.height);
        self.context
            .fill_rect(&to_copy.transform_rect_bbox(picture.part_shown(size)));
        self.context.pop_layer();
        self.context.set_transform(transform);
        Some(())
    }
}

/// The corners of a polygon that has the area of a disc, and strays from it by a tenth of a pixel or so.
fn rim_of_disc(radius: f64, pixel: f64) -> SmallVec<[Vec2; 16]> {
    let corners = (5.0 * (radius / pixel).sqrt()).ceil().clamp(6.0, 1000.0);
    let angle = std::f64::consts::TAU / corners;
    let reach = radius * (angle / angle.sin()).sqrt();
    (0..corners as u32)
        .map(|corner| Vec2::from_angle(angle * f64::from(corner)) * reach)
        .collect()
}

/// An outline without the corners that are within a pixel of the last.
fn thinned(outline: BezPath, pixel: f64) -> BezPath {
    if outline.elements().len() <= 24 {
        return outline;
    }
    let mut kept = Vec::new();
    let mut last = Point::ZERO;
    for element in outline {
        if let PathEl::LineTo(point) = element
            && point.distance_squared(last) < pixel * pixel
        {
            continue;
        }
        last = element.end_point().unwrap_or(last);
        kept.push(element);
    }
    BezPath::from_vec(kept)
}

/// The outline of a polyline that is too thin for its corners to show: out along one side, and back along the other.
fn add_ribbon(ribbons: &mut BezPath, line: &BezPath, width: f64, pixel: f64) {
    let mut points: SmallVec<[Point; 16]> = line
        .iter()
        .filter_map(|element| element.end_point())
        .collect();
    if let Some(&first) = points.first()
        && line.elements().last() == Some(&PathEl::ClosePath)
    {
        points.push(first);
    }
    let end = points.last().copied();
    points.dedup_by(|next, kept| {
        let least = if Some(*next) == end {
            1e-12
        } else {
            pixel * pixel
        };
        next.distance_squared(*kept) < least
    });
    let half = |leg: &[Point]| {
        (leg[1] - leg[0]).turn_90() * (width / 2.0 / leg[0].distance_squared(leg[1]).sqrt())
    };
    let halves: SmallVec<[Vec2; 16]> = points.windows(2).map(half).collect();
    let Some(last) = halves.len().checked_sub(1) else {
        return;
    };
    let across = |at: usize| (halves[at.saturating_sub(1)] + halves[at.min(last)]) / 2.0;
    ribbons.move_to(points[0] + across(0));
    for at in 1..points.len() {
        ribbons.line_to(points[at] + across(at));
    }
    for at in (0..points.len()).rev() {
        ribbons.line_to(points[at] - across(at));
    }
    ribbons.close_path();
}

fn ink(Color([red, green, blue, opacity]): Color) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(red, green, blue, opacity)
}
