//! Words in several styles, broken into lines.

use super::{Mark, Strip, Target};
use kurbo::{Point, Rect};
use sandtable_format::model::Color;
use sandtable_scene::render::typeface::{baseline, width};
use sandtable_scene::{Drawing, Face, Pen};

/// A line's height, in ems.
const LEADING: f64 = 1.24;
/// From the middle of a line down to the baseline that its styles share, in ems.
const BASELINE: f64 = 0.32;

/// How words are set.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Style {
    pub face: Face,
    pub size: f64,
    pub color: Color,
    /// A line through or under the words, this many ems above their baseline.
    pub rule: Option<f64>,
}

impl Style {
    pub(crate) const fn new(face: Face, size: f64, color: Color) -> Self {
        Self {
            face,
            size,
            color,
            rule: None,
        }
    }

    pub(super) fn line_height(self) -> f64 {
        self.size * LEADING
    }

    pub(crate) fn width_of(self, text: &str) -> f64 {
        width(text, self.face) * self.size
    }
}

/// Words in one style.
#[derive(Clone)]
pub(crate) struct Span {
    pub text: String,
    pub style: Style,
    pub link: Option<Target>,
}

impl Span {
    pub(crate) fn new(text: impl Into<String>, style: Style) -> Self {
        Self {
            text: text.into(),
            style,
            link: None,
        }
    }
}

/// Which part of a line stands at the point that it is written at.
#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// Writes one line, whose height has its middle at a point.
pub(crate) fn write_at(drawing: &mut Drawing, text: &str, style: Style, at: Point, align: Align) {
    let line = TextLine {
        spans: vec![Span::new(text, style)],
        width: style.width_of(text),
        size: style.size,
    };
    let to_the_left = match align {
        Align::Left => 0.0,
        Align::Centre => line.width / 2.0,
        Align::Right => line.width,
    };
    line.draw(drawing, at - (to_the_left, line.height() / 2.0));
}

#[derive(Default)]
pub(super) struct TextLine {
    spans: Vec<Span>,
    pub width: f64,
    size: f64,
}

impl TextLine {
    pub(super) fn height(&self) -> f64 {
        self.size * LEADING
    }

    /// Adds some of the words of a span.
    fn push(&mut self, text: &str, span: &Span) {
        let style = span.style;
        match self
            .spans
            .last_mut()
            .filter(|last| last.style == style && last.link == span.link)
        {
            Some(last) => last.text += text,
            None => self.spans.push(Span {
                text: text.into(),
                style,
                link: span.link.clone(),
            }),
        }
        self.width += style.width_of(text);
        self.size = self.size.max(style.size);
    }

    pub(super) fn strip(&self) -> Strip {
        let mut drawing = Drawing::default();
        self.draw(&mut drawing, Point::ZERO);
        Strip {
            height: self.height(),
            art: vec![drawing.into()],
            marks: self.links(Point::ZERO),
            ..Strip::default()
        }
    }

    pub(super) fn links(&self, corner: Point) -> Vec<Mark> {
        let mut links = Vec::new();
        let mut start = corner;
        for span in &self.spans {
            let width = span.style.width_of(&span.text);
            let rect = Rect::from_origin_size(start, (width, self.height()));
            links.extend(span.link.clone().map(|target| Mark::Link(target, rect)));
            start.x += width;
        }
        links
    }

    pub(super) fn draw(&self, drawing: &mut Drawing, corner: Point) {
        let mut pen = corner + (0.0, self.height() / 2.0 + BASELINE * self.size);
        for Span { text, style, .. } in &self.spans {
            let words = text.trim_end();
            let Style {
                face,
                size,
                color,
                rule,
            } = *style;
            let length = style.width_of(words);
            drawing.text(
                words,
                pen + (length / 2.0, -baseline(face) * size),
                face,
                size,
                color,
            );
            if let Some(start) = rule.map(|above| pen - (0.0, above * size)) {
                drawing.line(
                    [start, start + (length, 0.0)],
                    Pen::new(color, 0.045 * size),
                );
            }
            pen.x += style.width_of(text);
        }
    }
}

/// Lines end at spaces and at line breaks. A word that is wider than a line is cut between its letters.
pub(super) fn wrap(spans: &[Span], widest: f64) -> Vec<TextLine> {
    let is_space = |letter: char| matches!(letter, ' ' | '\n' | '\t');
    let pieces = spans.iter().flat_map(|span| {
        span.text
            .split_inclusive(is_space)
            .map(move |piece| (piece, span))
    });
    let pieces: Vec<_> = pieces.collect();
    let mut done = Vec::new();
    let mut line = TextLine::default();
    // A word may be in several styles, as a value is with the full stop after it.
    for word in pieces.split_inclusive(|(piece, _)| piece.ends_with(is_space)) {
        let length: f64 = word
            .iter()
            .map(|(piece, span)| span.style.width_of(piece.trim_end()))
            .sum();
        let is_too_long = length > widest + 0.01;
        if line.width > 0.0 && line.width + length > widest + 0.01 {
            done.push(std::mem::take(&mut line));
        }
        for &(piece, span) in word {
            if is_too_long {
                push_by_letters(piece, span, widest, &mut line, &mut done);
            } else {
                line.push(piece, span);
            }
            if piece.ends_with('\n') {
                done.push(std::mem::take(&mut line));
            }
        }
    }
    if !line.spans.is_empty() {
        done.push(line);
    }
    done
}

/// Adds a piece of a word that no line can hold. Each line that it fills goes to those that are done.
fn push_by_letters(
    piece: &str,
    span: &Span,
    widest: f64,
    line: &mut TextLine,
    done: &mut Vec<TextLine>,
) {
    for (at, letter) in piece.char_indices() {
        let letter = &piece[at..at + letter.len_utf8()];
        if line.width > 0.0 && line.width + span.style.width_of(letter.trim_end()) > widest {
            done.push(std::mem::take(line));
        }
        line.push(letter, span);
    }
}
