//! An SVG file as areas of flat colour. It can name no other file, and nothing in it is run.

use super::PictureError;
use super::gradient::bands_of;
use kurbo::{Affine, BezPath, Size};
use sandtable_format::model::Color;
use sandtable_scene::render::{Area, Artwork, Outline};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{FillRule, Group, ImageHrefResolver, Node, Paint, PaintOrder, Transform};

pub(super) const MOST_BYTES: usize = 4 << 20;
/// Every counter that bears the picture holds all of them.
const MOST_AREAS: usize = 20_000;
const DEEPEST: u32 = 100;

/// Whether a file begins as XML does.
pub(super) fn is_xml(bytes: &[u8]) -> bool {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    bytes.trim_ascii_start().starts_with(b"<")
}

pub(super) fn read(bytes: &[u8]) -> Result<Artwork, PictureError> {
    if bytes.len() > MOST_BYTES {
        return Err(PictureError::TooIntricate);
    }
    let damaged = |error: &dyn std::fmt::Display| PictureError::DamagedSvg(error.to_string());
    let text = String::from_utf8_lossy(bytes);
    // Illustrator declares entities.
    let parsing = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let xml = roxmltree::Document::parse_with_options(&text, parsing).map_err(|it| damaged(&it))?;
    if !xml.root_element().has_tag_name("svg") {
        return Err(PictureError::NoPicture);
    }
    must_be_shapes(&xml)?;
    let options = usvg::Options {
        max_depth: DEEPEST,
        ..Default::default()
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    #[allow(
        clippy::needless_update,
        reason = "another crate may switch on the feature that adds a field"
    )]
    let resolvers = usvg::Resolvers {
        image_href,
        ..Default::default()
    };
    let tree = usvg::Tree::from_xmltree(&xml, &options, &resolvers).map_err(|it| damaged(&it))?;
    let mut areas = Vec::new();
    let outermost = Setting {
        place: Affine::IDENTITY,
        opacity: 1.0,
        clips: Vec::new(),
    };
    add_group(tree.root(), &outermost, &mut areas)?;
    let page = Size::new(tree.size().width().into(), tree.size().height().into());
    Artwork::new(page, areas).ok_or(PictureError::Blank)
}

/// The reader would leave these out without a word.
fn must_be_shapes(xml: &roxmltree::Document) -> Result<(), PictureError> {
    for node in xml.descendants() {
        let has_words = || {
            node.descendants()
                .any(|it| it.is_text() && it.text().is_some_and(|it| !it.trim().is_empty()))
        };
        match node.tag_name().name() {
            "text" if has_words() => return Err(PictureError::HasText),
            "image" => return Err(PictureError::NotShapes("a photograph")),
            _ => {}
        }
    }
    Ok(())
}

/// What the groups round a shape do to it.
#[derive(Clone)]
pub(super) struct Setting {
    pub place: Affine,
    pub opacity: f32,
    pub clips: Vec<Outline>,
}

fn add_group(group: &Group, outer: &Setting, areas: &mut Vec<Area>) -> Result<(), PictureError> {
    if group.mask().is_some() {
        return Err(PictureError::NotShapes("a mask"));
    }
    if !group.filters().is_empty() {
        return Err(PictureError::NotShapes("a blur or another filter"));
    }
    let mut setting = outer.clone();
    setting.place *= affine(group.transform());
    setting.opacity *= group.opacity().get();
    for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
        let mut outline = Outline {
            path: BezPath::new(),
            is_even_odd: false,
        };
        add_clip(
            clip.root(),
            setting.place * affine(clip.transform()),
            &mut outline,
        );
        setting.clips.push(outline);
    }
    for node in group.children() {
        match node {
            Node::Group(inner) => add_group(inner, &setting, areas)?,
            Node::Path(path) if path.is_visible() => add_path(path, &setting, areas)?,
            _ => {}
        }
        if areas.len() > MOST_AREAS {
            return Err(PictureError::TooIntricate);
        }
    }
    Ok(())
}

fn add_clip(group: &Group, place: Affine, outline: &mut Outline) {
    let place = place * affine(group.transform());
    for node in group.children() {
        match node {
            Node::Group(inner) => add_clip(inner, place, outline),
            Node::Path(path) => {
                outline.path.extend(place * curves(path.data()));
                outline.is_even_odd = path.fill().is_some_and(|it| it.rule() == FillRule::EvenOdd);
            }
            _ => {}
        }
    }
}

fn add_path(
    path: &usvg::Path,
    setting: &Setting,
    areas: &mut Vec<Area>,
) -> Result<(), PictureError> {
    let mut coats = Vec::new();
    // A straight line has the default black fill, which shows nowhere and is no second colour.
    let has_inside = path.data().points().len() > 2;
    if let Some(fill) = path.fill()
        && has_inside
    {
        let is_even_odd = fill.rule() == FillRule::EvenOdd;
        coats.push((
            curves(path.data()),
            is_even_odd,
            fill.paint(),
            fill.opacity(),
        ));
    }
    if let Some(stroke) = path.stroke() {
        let edges = edges_of(path.data(), &stroke.to_tiny_skia(), setting.place);
        coats.extend(edges.map(|edges| (curves(&edges), false, stroke.paint(), stroke.opacity())));
    }
    if path.paint_order() == PaintOrder::StrokeAndFill {
        coats.reverse();
    }
    for (shape, is_even_odd, paint, opacity) in coats {
        let outline = Outline {
            path: setting.place * shape,
            is_even_odd,
        };
        let mut setting = setting.clone();
        setting.opacity *= opacity.get();
        match paint {
            _ if setting.opacity == 0.0 => {}
            Paint::Color(flat) => {
                let color = color(*flat, setting.opacity);
                areas.push(Area {
                    outline,
                    color,
                    clips: setting.clips,
                });
            }
            Paint::Pattern(_) => return Err(PictureError::NotShapes("a pattern fill")),
            gradient => areas.extend(bands_of(gradient, outline, setting)),
        }
    }
    Ok(())
}

/// The outline of what a pen covers.
fn edges_of(
    line: &tiny_skia_path::Path,
    pen: &tiny_skia_path::Stroke,
    place: Affine,
) -> Option<tiny_skia_path::Path> {
    // A small drawing may be printed large.
    let fineness = 8.0 * place.determinant().abs().sqrt() as f32;
    match &pen.dash {
        Some(dash) => line.dash(dash, fineness)?.stroke(pen, fineness),
        None => line.stroke(pen, fineness),
    }
}

fn curves(data: &tiny_skia_path::Path) -> BezPath {
    let at = |point: tiny_skia_path::Point| kurbo::Point::new(point.x.into(), point.y.into());
    let mut path = BezPath::new();
    for segment in data.segments() {
        match segment {
            PathSegment::MoveTo(end) => path.move_to(at(end)),
            PathSegment::LineTo(end) => path.line_to(at(end)),
            PathSegment::QuadTo(a, end) => path.quad_to(at(a), at(end)),
            PathSegment::CubicTo(a, b, end) => path.curve_to(at(a), at(b), at(end)),
            PathSegment::Close => path.close_path(),
        }
    }
    path
}

pub(super) fn affine(it: Transform) -> Affine {
    Affine::new([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty].map(f64::from))
}

pub(super) fn color(flat: usvg::Color, opacity: f32) -> Color {
    Color([
        flat.red,
        flat.green,
        flat.blue,
        (255.0 * opacity).round() as u8,
    ])
}
