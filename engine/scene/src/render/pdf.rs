//! Drawings as the pages of a vector PDF, with the fonts embedded. Lengths are in points.

use super::typeface::{Glyph, SetLine};
use super::typefaces::Typeface;
use super::{Artwork, ExportError, Line, Mark, Medium, Pictures, Placed, scale_of};
use crate::{Picture, Text};
use krilla::action::{Action, LinkAction};
use krilla::annotation::{Annotation, LinkAnnotation, Target};
use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::geom::{self, Path, PathBuilder, Transform};
use krilla::image::Image;
use krilla::num::NormalizedF32;
use krilla::outline::{Outline, OutlineNode};
use krilla::paint::{Fill, FillRule, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, metadata::Metadata, page::PageSettings};
use kurbo::{Affine, BezPath, Circle, PathEl, Point, Rect, Shape as _, Size};
use sandtable_format::model::{Color, PicturePath};
use std::collections::BTreeMap;

/// Two hundred inches, the most that readers of PDF take.
pub const LONGEST_PAGE: f64 = 14_400.0;

/// A point on one of the pages, which count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub page: usize,
    pub point: Point,
}

impl Spot {
    fn destination(self) -> XyzDestination {
        let point = geom::Point::from_xy(self.point.x as f32, self.point.y as f32);
        XyzDestination::new(self.page, point)
    }
}

/// Where a click leads.
pub enum LinkTarget {
    Spot(Spot),
    Web(String),
}

/// A document that is being written, page by page.
pub struct Pdf<'a> {
    document: Document,
    outline: Outline,
    resources: Resources<'a>,
}

/// What pages share.
struct Resources<'a> {
    /// By the number of their typefaces.
    fonts: BTreeMap<usize, Option<Font>>,
    pictures: &'a Pictures,
    /// Each with what turns it upright.
    images: BTreeMap<PicturePath, (Image, Affine)>,
}

/// How letters go into the file. Only text can be searched and copied.
#[derive(Clone, Copy, PartialEq)]
enum Glyphs {
    AsText,
    AsOutlines,
}

impl<'a> Pdf<'a> {
    /// It bears no date, so that the same game gives the same bytes.
    pub fn new(title: String, pictures: &'a Pictures) -> Self {
        let mut document = Document::new();
        document.set_metadata(Metadata::new().title(title).creator("Sandtable".into()));
        Self {
            document,
            outline: Outline::new(),
            resources: Resources {
                fonts: BTreeMap::new(),
                pictures,
                images: BTreeMap::new(),
            },
        }
    }

    /// Adds a line to the list that a reader shows beside the pages, with lines beneath it.
    pub fn bookmark(&mut self, (name, spot): (String, Spot), beneath: Vec<(String, Spot)>) {
        let mut node = OutlineNode::new(name, spot.destination());
        for (name, spot) in beneath {
            node.push_child(OutlineNode::new(name, spot.destination()));
        }
        self.outline.push_child(node);
    }

    /// Adds a page of some drawings, with the rectangles on it that can be clicked.
    pub fn add_page(&mut self, size: Size, art: &[Placed], links: Vec<(Rect, LinkTarget)>) {
        let settings =
            PageSettings::from_wh(size.width as f32, size.height as f32).unwrap_or_default();
        let mut page = self.document.start_page_with(settings);
        let mut surface = page.surface();
        for placed in art {
            self.resources.draw(&mut surface, placed);
        }
        surface.finish();
        for (Rect { x0, y0, x1, y1 }, target) in links {
            let target = match target {
                LinkTarget::Spot(spot) => Target::Destination(spot.destination().into()),
                LinkTarget::Web(address) => Target::Action(Action::Link(LinkAction::new(address))),
            };
            if let Some(rect) = geom::Rect::from_ltrb(x0 as f32, y0 as f32, x1 as f32, y1 as f32) {
                page.add_annotation(Annotation::new_link(
                    LinkAnnotation::new(rect, target),
                    None,
                ));
            }
        }
    }

    /// The bytes of the file.
    pub fn finish(mut self) -> Result<Vec<u8>, ExportError> {
        self.document.set_outline(self.outline);
        self.document
            .finish()
            .map_err(|error| ExportError::failed(format!("{error:?}")))
    }
}

impl Resources<'_> {
    fn draw(&mut self, surface: &mut Surface, placed: &Placed) {
        let transform = placed.transform;
        let clip = placed
            .clip
            .and_then(|clip| path(&clip.to_path(0.1), transform));
        if let Some(clip) = &clip {
            surface.push_clip_path(clip, &FillRule::NonZero);
        }
        for mark in placed.marks(self.pictures) {
            match mark {
                Mark::Fill(outline, color) => {
                    fill_with(surface, color, FillRule::EvenOdd);
                    draw_path(surface, &outline, transform);
                }
                Mark::Line(outline, line) => {
                    stroke_with(surface, line, transform);
                    draw_path(surface, &outline, transform);
                }
                Mark::Discs(discs) => {
                    let circle = |centre| Circle::new(centre, discs.radius).path_elements(0.01);
                    let outline = placed.centres(discs).flat_map(circle).collect();
                    fill_with(surface, discs.color, FillRule::NonZero);
                    draw_path(surface, &outline, transform);
                }
                Mark::Text(text) => self.write(surface, text, placed),
                Mark::Picture(picture) => _ = self.draw_picture(surface, picture, transform),
            }
        }
        if clip.is_some() {
            surface.pop();
        }
    }

    fn write(&mut self, surface: &mut Surface, text: &Text, placed: &Placed) {
        let line = SetLine::of(text);
        if let Some(halo) = placed.halo(text) {
            stroke_with(surface, halo, placed.transform);
            // The halo is drawn as outlines, so that a search finds the words once.
            self.draw_glyphs(surface, &line, placed.transform, Glyphs::AsOutlines);
        }
        fill_with(surface, text.color, FillRule::NonZero);
        self.draw_glyphs(surface, &line, placed.transform, Glyphs::AsText);
    }

    fn draw_glyphs(
        &mut self,
        surface: &mut Surface,
        line: &SetLine,
        transform: Affine,
        form: Glyphs,
    ) {
        let scale = scale_of(transform);
        let size = (line.size * scale) as f32;
        let origin = geom::Point::from_xy(0.0, 0.0);
        let is_outlined = form == Glyphs::AsOutlines;
        for run in &line.runs {
            let Some(font) = self.font(run.typeface) else {
                continue;
            };
            let glyphs: Vec<_> = run.glyphs.iter().map(pdf_glyph).collect();
            surface.push_transform(&matrix((transform * run.placement).pre_scale(1.0 / scale)));
            surface.draw_glyphs(origin, &glyphs, font, &run.text, size, is_outlined);
            surface.pop();
        }
    }

    /// `None` for one that cannot be embedded.
    fn font(&mut self, typeface: &Typeface) -> Option<Font> {
        let embed = || Font::new(typeface.file.into(), typeface.index);
        self.fonts
            .entry(typeface.number)
            .or_insert_with(embed)
            .clone()
    }

    fn draw_picture(
        &mut self,
        surface: &mut Surface,
        picture: &Picture,
        transform: Affine,
    ) -> Option<()> {
        if let Some(artwork) = self.pictures.artwork(&picture.path) {
            surface.push_opacity(NormalizedF32::new(picture.opacity)?);
            let place = transform * picture.pixels_to_sheet(artwork.size);
            draw_artwork(surface, &artwork, picture.ink, place);
            surface.pop();
            return Some(());
        }
        let pixels = self.pictures.get(&picture.path).ok()?;
        let (width, height) = pixels.dimensions();
        let as_jpeg = || {
            let jpeg = self.pictures.jpeg(&picture.path, Medium::Print)?;
            Some((
                Image::from_jpeg(jpeg.bytes.into(), false).ok()?,
                jpeg.to_upright,
            ))
        };
        let as_pixels = || {
            (
                Image::from_rgba8(pixels.to_vec(), width, height),
                Affine::IDENTITY,
            )
        };
        let (image, to_upright) = self
            .images
            .entry(picture.path.clone())
            .or_insert_with(|| as_jpeg().unwrap_or_else(as_pixels));
        let size = geom::Size::from_wh(image.size().0 as f32, image.size().1 as f32)?;
        let upright = Size::new(width.into(), height.into());
        let to_sheet = picture.pixels_to_sheet(upright);
        let shown = path(
            &kurbo::Shape::to_path(&picture.part_shown(upright), 0.1),
            transform * to_sheet,
        )?;
        surface.push_opacity(NormalizedF32::new(picture.opacity)?);
        surface.push_clip_path(&shown, &FillRule::NonZero);
        surface.push_transform(&matrix(transform * to_sheet * *to_upright));
        surface.draw_image(image.clone(), size);
        surface.pop();
        surface.pop();
        surface.pop();
        Some(())
    }
}

fn pdf_glyph(glyph: &Glyph) -> KrillaGlyph {
    let [advance, x, y] = [glyph.advance, glyph.offset.x, glyph.offset.y].map(|it| it as f32);
    let id = GlyphId::new(glyph.id);
    KrillaGlyph::new(id, advance, x, y, 0.0, glyph.letters.clone(), None)
}

fn draw_artwork(surface: &mut Surface, artwork: &Artwork, ink: Option<Color>, place: Affine) {
    let rule = |outline: &super::Outline| {
        if outline.is_even_odd {
            FillRule::EvenOdd
        } else {
            FillRule::NonZero
        }
    };
    for areas in artwork.areas_by_clip() {
        let mut clips = 0;
        for clip in &areas[0].clips {
            if let Some(path) = path(&clip.path, place) {
                surface.push_clip_path(&path, &rule(clip));
                clips += 1;
            }
        }
        for area in areas {
            fill_with(surface, artwork.color_of(area, ink), rule(&area.outline));
            draw_path(surface, &area.outline.path, place);
        }
        for _ in 0..clips {
            surface.pop();
        }
    }
}

/// With the fill or the stroke that was last set.
fn draw_path(surface: &mut Surface, outline: &BezPath, transform: Affine) {
    if let Some(path) = path(outline, transform) {
        surface.draw_path(&path);
    }
}

fn matrix(transform: Affine) -> Transform {
    let [a, b, c, d, x, y] = transform.as_coeffs().map(|it| it as f32);
    Transform::from_row(a, b, c, d, x, y)
}

fn ink(Color([red, green, blue, opacity]): Color) -> (krilla::paint::Paint, NormalizedF32) {
    (
        rgb::Color::new(red, green, blue).into(),
        NormalizedF32::new(f32::from(opacity) / 255.0).unwrap_or(NormalizedF32::ONE),
    )
}

fn fill_with(surface: &mut Surface, color: Color, rule: FillRule) {
    let (paint, opacity) = ink(color);
    surface.set_stroke(None);
    surface.set_fill(Some(Fill {
        paint,
        opacity,
        rule,
    }));
}

fn stroke_with(surface: &mut Surface, line: Line, transform: Affine) {
    let (paint, opacity) = ink(line.color);
    let scaled = |length: f64| (length * scale_of(transform)) as f32;
    let dash = line.dash.map(|dash| StrokeDash {
        array: dash.map(scaled).into(),
        offset: 0.0,
    });
    let width = scaled(line.width);
    let line_join = LineJoin::Round;
    surface.set_fill(None);
    surface.set_stroke(Some(Stroke {
        paint,
        opacity,
        width,
        dash,
        line_join,
        ..Stroke::default()
    }));
}

/// Points are rounded to a hundredth, which no printer can tell and which halves the file.
fn path(outline: &BezPath, transform: Affine) -> Option<Path> {
    let mut path = PathBuilder::new();
    let xy = |point: Point| [point.x, point.y].map(|it| (it * 100.0).round() as f32 / 100.0);
    for element in outline.iter().map(|element| transform * element) {
        let [x, y] = xy(element.end_point().unwrap_or_default());
        match element {
            PathEl::MoveTo(_) => path.move_to(x, y),
            PathEl::LineTo(_) => path.line_to(x, y),
            PathEl::QuadTo(a, _) => path.quad_to(xy(a)[0], xy(a)[1], x, y),
            PathEl::CurveTo(a, b, _) => path.cubic_to(xy(a)[0], xy(a)[1], xy(b)[0], xy(b)[1], x, y),
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}
