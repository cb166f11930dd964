//! The fonts that letters are set in: ours, and those that are borrowed for letters that ours lack.

use crate::Face;
use harfrust::{Direction, Feature, Font, Script, ShapePlan, Tag};
use kurbo::BezPath;
use rustc_hash::FxHashMap;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

/// It has the most letters.
const FALLBACK: Face = Face::Sans;

/// An OpenType file, and which of the fonts in it is meant.
#[derive(Clone, Copy)]
pub struct FontFile {
    pub bytes: &'static [u8],
    pub index: u32,
}

/// Finds a font that has a letter.
type Lender = fn(char) -> Option<FontFile>;

static LENDER: OnceLock<Lender> = OnceLock::new();

/// Says where fonts for other letters come from, since this crate reads no file.
pub fn borrow_fonts_from(lender: Lender) {
    LENDER.get_or_init(|| lender);
}

pub(super) struct Typeface {
    /// Unlike that of any other.
    pub number: usize,
    pub file: &'static [u8],
    pub index: u32,
    pub shaping: Font,
    pub features: [Feature; 3],
    /// For text with no letters. A map has a number in every hex, and planning takes longer than shaping.
    pub for_figures: ShapePlan,
    pub for_latin: ShapePlan,
    tables: FontRef<'static>,
    letters: Charmap<'static>,
    pub em: f64,
    /// From the middle of a line down to its baseline, in ems.
    pub baseline: f64,
}

/// The fonts that have been borrowed, and which has each letter that has been asked for.
#[derive(Default)]
struct Borrowed {
    typefaces: Vec<&'static Typeface>,
    by_letter: FxHashMap<char, Option<&'static Typeface>>,
}

impl Borrowed {
    fn for_letter(&mut self, letter: char) -> Option<&'static Typeface> {
        if let Some(&known) = self.by_letter.get(&letter) {
            return known;
        }
        let lender = LENDER.get()?;
        let found = lender(letter).and_then(|file| self.borrow(file));
        self.by_letter.insert(letter, found);
        found
    }

    fn borrow(&mut self, file: FontFile) -> Option<&'static Typeface> {
        let is_it = |it: &&&Typeface| std::ptr::eq(it.file, file.bytes) && it.index == file.index;
        if let Some(known) = self.typefaces.iter().find(is_it) {
            return Some(known);
        }
        let number = Face::ALL.len() + self.typefaces.len();
        let typeface = Box::leak(Box::new(Typeface::read(file, number)?));
        self.typefaces.push(typeface);
        Some(typeface)
    }
}

impl Typeface {
    pub(super) fn of(face: Face) -> &'static Self {
        static ALL: LazyLock<[Typeface; 6]> = LazyLock::new(|| {
            Face::ALL.map(|face| {
                let file = FontFile {
                    bytes: face.font(),
                    index: 0,
                };
                Typeface::read(file, face as usize).expect("the font is built in")
            })
        });
        &ALL[face as usize]
    }

    /// The one that a letter of a face is set in.
    pub(super) fn for_letter(letter: char, face: Face) -> &'static Self {
        static BORROWED: LazyLock<Mutex<Borrowed>> = LazyLock::new(Mutex::default);
        for own in [face, FALLBACK].map(Self::of) {
            if own.has(letter) {
                return own;
            }
        }
        let mut borrowed = BORROWED.lock().unwrap_or_else(PoisonError::into_inner);
        borrowed.for_letter(letter).unwrap_or(Self::of(FALLBACK))
    }

    fn read(FontFile { bytes, index }: FontFile, number: usize) -> Option<Self> {
        let tables = FontRef::from_index(bytes, index).ok()?;
        let metrics = tables.metrics(Size::new(1.0), LocationRef::default());
        let shaping = Font::new(bytes, index)?;
        // These would turn what was typed into other signs, such as -> into an arrow.
        let [alternates, ligatures] =
            [b"calt", b"liga"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
        // In a rule, an old-style 1 would be taken for a small I.
        let is_text = [Face::Serif, Face::SerifBold, Face::SerifItalic]
            .map(|it| it as usize)
            .contains(&number);
        let figures = Feature::new(Tag::new(b"lnum"), u32::from(is_text), ..);
        let features = [alternates, ligatures, figures];
        Some(Self {
            number,
            file: bytes,
            index,
            for_figures: ShapePlan::new(&shaping, Direction::LeftToRight, None, None, &features),
            for_latin: ShapePlan::new(
                &shaping,
                Direction::LeftToRight,
                Some(Script::LATIN),
                None,
                &features,
            ),
            shaping,
            features,
            letters: tables.charmap(),
            tables,
            em: metrics.units_per_em.max(1).into(),
            baseline: f64::from(metrics.ascent + metrics.descent) / 2.0,
        })
    }

    pub(super) fn has(&self, letter: char) -> bool {
        self.letters.map(letter).is_some()
    }

    pub(super) fn borrowed_file(&self) -> Option<FontFile> {
        let file = FontFile {
            bytes: self.file,
            index: self.index,
        };
        if self.number >= Face::ALL.len() {
            Some(file)
        } else {
            None
        }
    }

    /// A glyph's outline in ems, with y downward.
    pub(super) fn outline(&self, glyph: u32) -> BezPath {
        use skrifa::outline::pen::PathElement::*;
        let mut elements = Vec::new();
        let mut path = BezPath::new();
        let drawn = self.tables.outline_glyphs().get(GlyphId::new(glyph));
        if let Some(glyph) = &drawn {
            _ = glyph.draw(Size::unscaled(), &mut elements);
        }
        let point = |x: f32, y: f32| (f64::from(x) / self.em, f64::from(-y) / self.em);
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
}
