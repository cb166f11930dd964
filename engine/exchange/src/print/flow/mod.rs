//! Headings, paragraphs, tables and pictures down one column or two. Lengths are in points.

mod lines;
mod marks;
mod pages;
mod table;

pub(crate) use lines::{Align, Span, Style, write_at};
pub(crate) use marks::{Anchor, Mark, Target};
pub(crate) use table::{Cell, Row};

use kurbo::{Affine, Point, Rect};
use sandtable_format::model::Color;
use sandtable_scene::render::{Placed, fitting};
use sandtable_scene::{Drawing, Face, Pen, ink};
use std::sync::Arc;

pub(crate) const BODY: Style = Style::new(Face::Serif, 10.8, ink::INK);
pub(crate) const PLAIN: Style = Style::new(Face::Sans, 8.0, ink::INK);
pub(crate) const STRONG: Style = Style::new(Face::SansBold, 8.0, ink::INK);
pub(crate) const SMALL: Style = Style::new(Face::Sans, 7.2, ink::SOFT_INK);
pub(crate) const ASIDE: Style = Style::new(Face::SerifItalic, 10.2, ink::SOFT_INK);
pub(crate) const HEADING: Style = Style::new(Face::SerifBold, 13.5, ink::INK);
pub(crate) const SUBHEADING: Style = Style::new(Face::SerifBold, 11.2, ink::INK);
pub(crate) const HAIRLINE: Pen = Pen {
    color: ink::RULE,
    width: 0.5,
    least_pixels: 0.0,
    dash: None,
};
/// Between two columns.
const GUTTER: f64 = 20.0;
const LIST_INDENT: f64 = 15.0;

/// A slice of a column that no break may cut.
#[derive(Clone, Default)]
struct Strip {
    height: f64,
    art: Vec<Placed>,
    marks: Vec<Mark>,
    /// Whether it runs across the whole page.
    is_wide: bool,
    keeps_next: bool,
    /// What is repeated above it if it begins a column.
    header: Option<Arc<Strip>>,
}

impl Strip {
    fn is_gap(&self) -> bool {
        self.art.is_empty() && self.marks.is_empty()
    }

    fn move_right(&mut self, by: f64) {
        let moved = Affine::translate((by, 0.0));
        self.art = self.art.drain(..).map(|it| it.then(moved)).collect();
        self.marks = self.marks.drain(..).map(|it| it.then(moved)).collect();
        if let Some(header) = &mut self.header {
            Arc::make_mut(header).move_right(by);
        }
    }
}

/// Text, tables and pictures on their way into columns and pages.
pub(crate) struct Flow {
    /// Of what is being added.
    pub width: f64,
    full_width: f64,
    is_wide: bool,
    is_indented: bool,
    /// The most that one picture may take.
    tallest: f64,
    strips: Vec<Strip>,
}

impl Flow {
    pub(crate) fn new(width: f64, tallest: f64) -> Self {
        Self {
            width,
            full_width: width,
            is_wide: true,
            is_indented: false,
            tallest,
            strips: Vec::new(),
        }
    }

    pub(crate) fn in_two_columns(width: f64, tallest: f64) -> Self {
        Self {
            width: (width - GUTTER) / 2.0,
            is_wide: false,
            ..Self::new(width, tallest)
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    pub(crate) fn height(&self) -> f64 {
        self.strips.iter().map(|strip| strip.height).sum()
    }

    /// Art whose top left corner is the origin.
    pub(crate) fn strip(&mut self, height: f64, art: impl IntoIterator<Item = Placed>) {
        self.add(Strip {
            height,
            art: art.into_iter().collect(),
            ..Strip::default()
        });
    }

    fn add(&mut self, strip: Strip) {
        self.strips.push(Strip {
            is_wide: self.is_wide,
            ..strip
        });
    }

    /// It vanishes at the top of a column.
    pub(crate) fn gap(&mut self, height: f64) {
        // A heading must not be left with nothing but a gap beneath it.
        let follows_heading = self.strips.last().is_some_and(|it| it.keeps_next);
        self.strip(height, []);
        if let Some(gap) = self.strips.last_mut() {
            gap.keeps_next = follows_heading;
        }
    }

    /// The strips that are added.
    fn added(&mut self, add: impl FnOnce(&mut Self)) -> &mut [Strip] {
        let first = self.strips.len();
        add(self);
        &mut self.strips[first..]
    }

    /// What is added runs across both columns, unless it is within a list or a note.
    pub(crate) fn wide(&mut self, add: impl FnOnce(&mut Self)) {
        let before = (self.width, self.is_wide);
        if !self.is_indented {
            self.width = self.full_width;
            self.is_wide = true;
        }
        add(self);
        (self.width, self.is_wide) = before;
    }

    /// What is added stays with what follows it.
    pub(crate) fn leading(&mut self, add: impl FnOnce(&mut Self)) {
        for strip in self.added(add) {
            strip.keeps_next = true;
        }
    }

    /// What comes next does not begin a column.
    pub(crate) fn keep_with_last_line(&mut self) {
        for strip in self.strips.iter_mut().rev() {
            strip.keeps_next = true;
            if !strip.is_gap() {
                break;
            }
        }
    }

    /// What is added is not parted, unless it is taller than half a page.
    pub(crate) fn together(&mut self, add: impl FnOnce(&mut Self)) {
        let tallest = self.tallest / 2.0;
        let strips = self.added(add);
        if strips.iter().map(|strip| strip.height).sum::<f64>() <= tallest {
            for strip in strips.iter_mut().rev().skip(1) {
                strip.keeps_next = true;
            }
        }
    }

    /// What is added can be jumped to, and has a bookmark of a name.
    pub(crate) fn anchored(&mut self, anchor: Anchor, name: &str, add: impl FnOnce(&mut Self)) {
        if let Some(first) = self.added(add).iter_mut().find(|it| !it.is_gap()) {
            first
                .marks
                .push(Mark::Anchor(anchor, name.into(), Point::ZERO));
        }
    }

    fn indented(&mut self, left: f64, right: f64, add: impl FnOnce(&mut Self)) -> &mut [Strip] {
        let before = (self.width, self.is_indented);
        let first = self.strips.len();
        self.width -= left + right;
        self.is_indented = true;
        for strip in self.added(add) {
            strip.move_right(left);
        }
        (self.width, self.is_indented) = before;
        &mut self.strips[first..]
    }

    fn rule(&mut self, height: f64, pen: Pen) {
        let mut rule = Drawing::default();
        rule.line([Point::new(0.0, 1.5), Point::new(self.width, 1.5)], pen);
        self.strip(height, [rule.into()]);
    }

    pub(crate) fn hairline(&mut self) {
        self.rule(5.0, HAIRLINE);
    }

    /// The head of a card or a booklet, which the cover lists by its title.
    pub(crate) fn title(&mut self, above: &str, title: &str) {
        let head = |flow: &mut Self| {
            flow.text(
                &above.to_uppercase(),
                Style::new(Face::SerifTitle, 8.5, ink::ROOF),
            );
            flow.text(title, Style::new(Face::Serif, 22.0, ink::INK));
            flow.rule(
                9.0,
                Pen {
                    color: ink::INK,
                    width: 0.9,
                    ..HAIRLINE
                },
            );
        };
        self.wide(|flow| {
            flow.gap(if flow.is_empty() { 0.0 } else { 18.0 });
            flow.leading(|flow| flow.anchored(Anchor::Part(title.into()), title, head));
        });
    }

    pub(crate) fn heading(&mut self, number: &str, words: &str) {
        self.gap(9.0);
        self.leading(|flow| {
            flow.numbered(number, words, HEADING);
            flow.hairline();
        });
    }

    pub(crate) fn subheading(&mut self, number: &str, words: &str) {
        self.gap(4.0);
        self.leading(|flow| {
            flow.numbered(number, words, SUBHEADING);
            flow.gap(1.0);
        });
    }

    fn numbered(&mut self, number: &str, words: &str, style: Style) {
        let mut spans = Vec::new();
        if !number.is_empty() {
            spans.push(Span::new(
                format!("{number}  "),
                Style {
                    color: ink::ROOF,
                    ..style
                },
            ));
        }
        spans.push(Span::new(words, style));
        self.paragraph(&spans);
    }

    pub(crate) fn text(&mut self, text: &str, style: Style) {
        self.paragraph(&[Span::new(text, style)]);
    }

    pub(crate) fn centred(&mut self, text: &str, style: Style) {
        for line in lines::wrap(&[Span::new(text, style)], self.width) {
            let mut strip = line.strip();
            strip.move_right((self.width - line.width) / 2.0);
            self.add(strip);
        }
    }

    /// No column begins or ends with one line of it alone.
    pub(crate) fn paragraph(&mut self, spans: &[Span]) {
        let lines = lines::wrap(spans, self.width);
        for (index, line) in lines.iter().enumerate() {
            let keeps_next = index + 1 < lines.len() && (index == 0 || index + 2 == lines.len());
            self.add(Strip {
                keeps_next,
                ..line.strip()
            });
        }
    }

    /// A paragraph of a list, with a sign or a number that hangs before it.
    pub(crate) fn item(&mut self, sign: &str, spans: &[Span]) {
        let style = spans.first().map_or(PLAIN, |span| span.style);
        self.hanging(sign, style, |flow| flow.paragraph(spans));
        self.gap(2.5);
    }

    /// What is added is set in, with a sign before its first line.
    pub(crate) fn hanging(&mut self, sign: &str, style: Style, add: impl FnOnce(&mut Self)) {
        let style = Style {
            color: ink::ROOF,
            ..style
        };
        let indent = LIST_INDENT.max(style.width_of(sign) + 4.0);
        let strips = self.indented(indent, 0.0, add);
        if let Some(first) = strips.iter_mut().find(|it| !it.is_gap()) {
            let mut drawing = Drawing::default();
            let at = Point::new(indent - 4.0, style.line_height() / 2.0);
            write_at(&mut drawing, sign, style, at, Align::Right);
            first.art.insert(0, drawing.into());
        }
    }

    /// Some words beside a square of art.
    pub(crate) fn beside(&mut self, art: Option<Placed>, side: f64, text: &str, style: Style) {
        let indent = side + 8.0;
        let lines = lines::wrap(&[Span::new(text, style)], self.width - indent);
        let height = lines.len() as f64 * style.line_height();
        let mut corner = Point::new(indent, (side - height).max(0.0) / 2.0);
        let mut words = Drawing::default();
        for line in lines {
            line.draw(&mut words, corner);
            corner.y += line.height();
        }
        self.strip(
            side.max(height) + 3.0,
            art.into_iter().chain([words.into()]),
        );
    }

    /// A line of a table of contents, which ends in the number of a page.
    pub(crate) fn contents_line(&mut self, spans: &[Span], anchor: Anchor) {
        const FOR_NUMBER: f64 = 34.0;
        let lines = lines::wrap(spans, self.width - FOR_NUMBER);
        for (index, line) in lines.iter().enumerate() {
            let mut strip = line.strip();
            let whole = Rect::new(0.0, 0.0, self.width, strip.height);
            strip
                .marks
                .push(Mark::Link(Target::Anchor(anchor.clone()), whole));
            if index + 1 == lines.len() {
                let mut dots = Drawing::default();
                let y = 0.74 * strip.height;
                let ends = [line.width + 4.0, self.width - FOR_NUMBER + 10.0];
                dots.line(ends.map(|x| Point::new(x, y)), HAIRLINE.dashed(1.0));
                strip.art.push(dots.into());
                let end = Point::new(self.width, 0.54 * strip.height);
                strip.marks.push(Mark::PageNumber(anchor.clone(), end));
            }
            self.add(strip);
        }
    }

    /// What is added gets a bar beside it, in the margin.
    pub(crate) fn barred(&mut self, color: Color, add: impl FnOnce(&mut Self)) {
        for strip in self.added(add) {
            let mut bar = Drawing::default();
            bar.fill(
                Drawing::square(Rect::new(-7.0, -0.2, -5.4, strip.height + 0.2)),
                color,
            );
            strip.art.push(bar.into());
        }
    }

    /// What is added is set apart, on a tint.
    pub(crate) fn shaded(&mut self, tint: Color, add: impl FnOnce(&mut Self)) {
        const INSET: f64 = 7.0;
        let width = self.width;
        let padded = |flow: &mut Self| {
            flow.leading(|flow| flow.gap(5.0));
            add(flow);
            if let Some(last) = flow.strips.last_mut() {
                last.height += 2.0;
            }
        };
        for strip in self.indented(INSET, INSET, padded) {
            let mut ground = Drawing::default();
            ground.fill(
                Drawing::square(Rect::new(0.0, 0.0, width, strip.height + 0.3)),
                tint,
            );
            strip.art.insert(0, ground.into());
        }
    }

    /// In the middle of the column, at a scale or as near to it as fits.
    pub(crate) fn picture(&mut self, art: Vec<Placed>, bounds: Rect, scale: f64, tallest: f64) {
        let height = bounds.height() * scale.min(self.width / bounds.width());
        let height = height.min(tallest).min(self.tallest);
        let place = fitting(bounds, Rect::new(0.0, 0.0, self.width, height));
        self.strip(height, art.into_iter().map(|placed| placed.then(place)));
    }

    /// Things of one size in rows. Each is drawn into its rectangle. Returns those, measured from the column's top.
    pub(crate) fn gallery<T>(
        &mut self,
        things: impl IntoIterator<Item = T>,
        (width, height): (f64, f64),
        mut draw: impl FnMut(T, Rect) -> Vec<Placed>,
    ) -> Vec<Rect> {
        let in_a_row = (self.width / width + 1e-6).max(1.0) as usize;
        let mut things = things.into_iter().peekable();
        let mut top = self.height();
        let mut places = Vec::new();
        while things.peek().is_some() {
            let mut art = Vec::new();
            for (column, thing) in things.by_ref().take(in_a_row).enumerate() {
                let place = Rect::from_origin_size((column as f64 * width, 0.0), (width, height));
                places.push(place + kurbo::Vec2::new(0.0, top));
                art.extend(draw(thing, place));
            }
            self.strip(height, art);
            top += height;
        }
        places
    }
}
