//! Letters as glyphs of their fonts: how wide a line is, and where each part of it stands.

use super::typefaces::Typeface;
use crate::{Face, Text};
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShaperFont};
use kurbo::{Affine, Vec2};
use std::ops::Range;
use unicode_bidi::ParagraphBidiInfo;

pub use super::typefaces::{FontFile, borrow_fonts_from};

/// The space between the letters of a title, in ems.
pub(crate) const TITLE_SPACING: f64 = 0.08;

/// Whether some font can print it.
pub fn is_printable(letter: char) -> bool {
    letter.is_control()
        || letter.is_whitespace()
        || Typeface::for_letter(letter, Face::Sans).has(letter)
}

/// The font that a letter is borrowed from, if none of ours has it.
pub fn borrowed_for(letter: char) -> Option<FontFile> {
    Typeface::for_letter(letter, Face::Sans).borrowed_file()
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
    pub typeface: &'static Typeface,
    pub text: String,
    pub glyphs: Vec<Glyph>,
    /// Takes the start of its baseline to the drawing.
    pub placement: Affine,
}

impl Run {
    fn shape(
        text: String,
        typeface: &'static Typeface,
        direction: Direction,
        spacing: f64,
    ) -> Self {
        let mut buffer = Buffer::new();
        buffer.push_str(&text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let plan = match (direction, buffer.script()) {
            (Direction::LeftToRight, None | Some(Script::UNKNOWN)) => Some(&typeface.for_figures),
            (Direction::LeftToRight, Some(Script::LATIN)) => Some(&typeface.for_latin),
            _ => None,
        };
        let options = ShapeOptions::new().features(&typeface.features).plan(plan);
        if harfrust::shape(&ShaperFont::new(&typeface.shaping), &mut buffer, options).is_err() {
            buffer.clear();
        }
        let mut starts: Vec<_> = buffer
            .glyph_infos()
            .iter()
            .map(|info| info.cluster as usize)
            .collect();
        starts.sort_unstable();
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
            typeface,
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
                    typeface: self.typeface,
                    text,
                    glyphs,
                    placement: self.placement,
                }
            })
    }
}

/// From left to right, whichever way its words are read.
fn runs(text: &str, face: Face) -> Vec<Run> {
    let text = on_one_line(text);
    if text.is_ascii() {
        return runs_in_one_direction(&text, face, Direction::LeftToRight);
    }
    let (levels, stretches) = ParagraphBidiInfo::new(&text, None).visual_runs(0..text.len());
    let mut runs = Vec::new();
    for stretch in stretches {
        if levels[stretch.start].is_rtl() {
            let backward = runs_in_one_direction(&text[stretch], face, Direction::RightToLeft);
            runs.extend(backward.into_iter().rev());
        } else {
            runs.extend(runs_in_one_direction(
                &text[stretch],
                face,
                Direction::LeftToRight,
            ));
        }
    }
    runs
}

fn runs_in_one_direction(text: &str, face: Face, direction: Direction) -> Vec<Run> {
    let letters = Vec::from_iter(text.chars().map(|it| (it, Typeface::for_letter(it, face))));
    let shape = |run: &[(char, &'static Typeface)]| {
        let text = run.iter().map(|(letter, _)| letter).collect();
        Run::shape(text, run[0].1, direction, spacing(face))
    };
    letters
        .chunk_by(|a, b| a.1.number == b.1.number)
        .map(shape)
        .collect()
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
