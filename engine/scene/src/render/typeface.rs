//! Letters as glyphs of the built-in fonts: how wide a line is, and where each part of it stands.

use crate::{Face, Text};
use harfrust::{Buffer, Direction, Feature, Font, ShapeOptions, ShapePlan, ShaperFont, Tag};
use kurbo::{Affine, BezPath, Vec2};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::ops::Range;
use std::sync::LazyLock;

/// It has the most letters.
const FALLBACK: Face = Face::Sans;
/// The space between the letters of a title, in ems.
pub(crate) const TITLE_SPACING: f64 = 0.08;

struct Typeface {
    shaping: Font,
    features: [Feature; 3],
    /// For text with no letters. A map has a number in every hex, and planning takes longer than shaping.
    for_figures: ShapePlan,
    tables: FontRef<'static>,
    em: f64,
    /// From the middle of a line down to its baseline, in ems.
    baseline: f64,
}

impl Typeface {
    fn of(face: Face) -> &'static Self {
        static ALL: LazyLock<[Typeface; 5]> = LazyLock::new(|| {
            Face::ALL.map(|face| {
                let tables = FontRef::new(face.font()).expect("the font is built in");
                let metrics = tables.metrics(Size::new(1.0), LocationRef::default());
                let shaping = Font::new(face.font(), 0).expect("the font is built in");
                // These would turn what was typed into other signs, such as -> into an arrow.
                let [alternates, ligatures] =
                    [b"calt", b"liga"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
                // In a rule, an old-style 1 would be taken for a small I.
                let features = [
                    alternates,
                    ligatures,
                    Feature::new(Tag::new(b"lnum"), u32::from(face == Face::Serif), ..),
                ];
                Typeface {
                    for_figures: ShapePlan::new(
                        &shaping,
                        Direction::LeftToRight,
                        None,
                        None,
                        &features,
                    ),
                    shaping,
                    features,
                    tables,
                    em: metrics.units_per_em.into(),
                    baseline: f64::from(metrics.ascent + metrics.descent) / 2.0,
                }
            })
        });
        &ALL[face as usize]
    }

    fn has(&self, letter: char) -> bool {
        self.tables.charmap().map(letter).is_some()
    }
}

/// Whether some font can print it.
pub fn is_printable(letter: char) -> bool {
    letter.is_control() || letter.is_whitespace() || Typeface::of(FALLBACK).has(letter)
}

/// From the middle of a line down to its baseline, in ems.
pub fn baseline(face: Face) -> f64 {
    Typeface::of(face).baseline
}

/// The text as one line. No font has a control character, and XML allows few.
pub fn on_one_line(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// Lengths are in ems.
#[derive(Clone)]
pub(super) struct Glyph {
    pub id: u32,
    pub advance: f64,
    /// Upward is positive, as in a font.
    pub offset: Vec2,
    /// The bytes of the run's text that it stands for.
    pub letters: Range<usize>,
}

/// Glyphs of one font along one straight baseline.
pub(super) struct Run {
    pub face: Face,
    pub text: String,
    pub glyphs: Vec<Glyph>,
    /// Takes the start of its baseline to the drawing.
    pub placement: Affine,
}

impl Run {
    fn shape(text: String, face: Face, spacing: f64) -> Self {
        let typeface = Typeface::of(face);
        let mut buffer = Buffer::new();
        buffer.push_str(&text);
        buffer.set_direction(Direction::LeftToRight);
        buffer.guess_segment_properties();
        let plan = buffer
            .script()
            .is_none_or(|script| script == harfrust::Script::UNKNOWN)
            .then_some(&typeface.for_figures);
        let options = ShapeOptions::new().features(&typeface.features).plan(plan);
        if harfrust::shape(&ShaperFont::new(&typeface.shaping), &mut buffer, options).is_err() {
            buffer.clear();
        }
        let starts: Vec<_> = buffer
            .glyph_infos()
            .iter()
            .map(|info| info.cluster as usize)
            .collect();
        let glyphs = buffer
            .glyph_infos()
            .iter()
            .zip(buffer.glyph_positions())
            .map(|(info, position)| {
                let start = info.cluster as usize;
                let end = starts
                    .get(starts.partition_point(|&other| other <= start))
                    .copied()
                    .unwrap_or(text.len());
                Glyph {
                    id: info.glyph_id,
                    advance: f64::from(position.x_advance) / typeface.em + spacing,
                    offset: Vec2::new(position.x_offset.into(), position.y_offset.into())
                        / typeface.em,
                    letters: start..end,
                }
            });
        Self {
            face,
            glyphs: glyphs.collect(),
            text,
            placement: Affine::IDENTITY,
        }
    }

    fn width(&self) -> f64 {
        self.glyphs.iter().map(|glyph| glyph.advance).sum()
    }

    /// One for each letter, with its accents.
    fn letters(&self) -> impl Iterator<Item = Self> {
        self.glyphs
            .chunk_by(|a, b| a.letters == b.letters)
            .map(|glyphs| {
                let text = self.text[glyphs[0].letters.clone()].to_owned();
                let glyphs = glyphs
                    .iter()
                    .map(|glyph| Glyph {
                        letters: 0..text.len(),
                        ..glyph.clone()
                    })
                    .collect();
                Self {
                    face: self.face,
                    text,
                    glyphs,
                    placement: self.placement,
                }
            })
    }
}

fn runs(text: &str, face: Face) -> Vec<Run> {
    let with_face = |letter| {
        (
            letter,
            if Typeface::of(face).has(letter) {
                face
            } else {
                FALLBACK
            },
        )
    };
    let letters: Vec<_> = on_one_line(text).chars().map(with_face).collect();
    let shape = |run: &[(char, Face)]| {
        Run::shape(
            run.iter().map(|(letter, _)| letter).collect(),
            run[0].1,
            spacing(face),
        )
    };
    letters.chunk_by(|a, b| a.1 == b.1).map(shape).collect()
}

/// In ems.
pub fn width(text: &str, face: Face) -> f64 {
    width_of(&runs(text, face), face)
}

/// The space after a title's last letter is no part of it.
fn width_of(runs: &[Run], face: Face) -> f64 {
    (runs.iter().map(Run::width).sum::<f64>() - spacing(face)).max(0.0)
}

fn spacing(face: Face) -> f64 {
    if face == Face::SerifTitle {
        TITLE_SPACING
    } else {
        0.0
    }
}

/// A line as it is printed.
pub(super) struct SetLine {
    /// Smaller than was asked for, if the line would be too wide.
    pub size: f64,
    pub width: f64,
    /// Radians for each unit of length; over 0 it arches.
    pub curvature: f64,
    /// Takes the middle of its baseline to the drawing.
    pub foot: Affine,
    pub runs: Vec<Run>,
}

impl SetLine {
    pub(super) fn of(text: &Text) -> Self {
        let mut runs = runs(&text.text, text.face);
        let ems = width_of(&runs, text.face).max(0.01);
        let size = text.size.min(text.widest / ems);
        // A short name is bent no tighter than its letters can stand.
        let curvature = (text.bend / ems).clamp(-0.8, 0.8) / size;
        if curvature != 0.0 {
            runs = runs.iter().flat_map(Run::letters).collect();
        }
        let foot = Affine::rotate(text.angle)
            .then_translate(text.centre.to_vec2())
            .pre_translate((0.0, baseline(text.face) * size).into());
        let mut start = -ems * size / 2.0;
        for run in &mut runs {
            let half = run.width() * size / 2.0;
            run.placement =
                foot * along_arc(start + half, curvature) * Affine::translate((-half, 0.0));
            start += 2.0 * half;
        }
        Self {
            size,
            width: ems * size,
            curvature,
            foot,
            runs,
        }
    }
}

/// Goes a length along an arc from its middle, and turns with it.
pub(super) fn along_arc(length: f64, curvature: f64) -> Affine {
    let turn = length * curvature;
    let foot = if turn == 0.0 {
        Vec2::new(length, 0.0)
    } else {
        Vec2::new(turn.sin(), 1.0 - turn.cos()) / curvature
    };
    Affine::rotate(turn).then_translate(foot)
}

/// A glyph's outline in ems, with y downward.
pub(super) fn outline(face: Face, glyph: u32) -> BezPath {
    use skrifa::outline::pen::PathElement::*;
    let typeface = Typeface::of(face);
    let mut elements = Vec::new();
    let mut path = BezPath::new();
    let drawn = typeface.tables.outline_glyphs().get(GlyphId::new(glyph));
    if let Some(glyph) = &drawn {
        _ = glyph.draw(Size::unscaled(), &mut elements);
    }
    let point = |x: f32, y: f32| (f64::from(x) / typeface.em, f64::from(-y) / typeface.em);
    for element in elements {
        match element {
            MoveTo { x, y } => path.move_to(point(x, y)),
            LineTo { x, y } => path.line_to(point(x, y)),
            QuadTo { cx0, cy0, x, y } => path.quad_to(point(cx0, cy0), point(x, y)),
            CurveTo {
                cx0,
                cy0,
                cx1,
                cy1,
                x,
                y,
            } => path.curve_to(point(cx0, cy0), point(cx1, cy1), point(x, y)),
            Close => path.close_path(),
        }
    }
    path
}
