//! Headings, paragraphs, tables and pictures down a column, and the column cut into pages. Lengths are in points.

mod lines;
mod table;

pub(crate) use lines::{Span, Style, write_at};
pub(crate) use table::{Cell, Row};

use kurbo::{Affine, Point, Rect};
use sandtable_format::model::Color;
use sandtable_scene::render::{Placed, fitting};
use sandtable_scene::{Drawing, Face, Pen, ink};
use std::sync::Arc;

pub(crate) const BODY: Style = Style::new(Face::Serif, 11.5, ink::INK);
pub(crate) const PLAIN: Style = Style::new(Face::Sans, 8.5, ink::INK);
pub(crate) const STRONG: Style = Style::new(Face::SansBold, 8.5, ink::INK);
pub(crate) const SMALL: Style = Style::new(Face::Sans, 7.5, ink::SOFT_INK);
pub(crate) const ASIDE: Style = Style::new(Face::SerifItalic, 11.0, ink::SOFT_INK);
pub(crate) const HEADING: Style = Style::new(Face::Serif, 15.0, ink::INK);
pub(crate) const HAIRLINE: Pen = Pen {
    color: ink::RULE,
    width: 0.5,
    least_pixels: 0.0,
    dash: None,
};

/// A slice of the column that no page break may cut.
#[derive(Clone, Default)]
struct Strip {
    height: f64,
    art: Vec<Placed>,
    keeps_next: bool,
    /// What is repeated above it if it begins a page.
    header: Option<Arc<Strip>>,
}

pub(crate) struct Flow {
    pub width: f64,
    /// The most that one picture may take.
    tallest: f64,
    strips: Vec<Strip>,
}

impl Flow {
    pub(crate) fn new(width: f64, tallest: f64) -> Self {
        Self {
            width,
            tallest,
            strips: Vec::new(),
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
        self.strips.push(Strip {
            height,
            art: art.into_iter().collect(),
            ..Strip::default()
        });
    }

    /// It vanishes at the top of a page.
    pub(crate) fn gap(&mut self, height: f64) {
        self.strip(height, []);
    }

    /// What is added stays on the page of what follows it.
    pub(crate) fn leading(&mut self, add: impl FnOnce(&mut Self)) {
        let first = self.strips.len();
        add(self);
        for strip in &mut self.strips[first..] {
            strip.keeps_next = true;
        }
    }

    /// What is added is not parted, unless it is taller than a page.
    pub(crate) fn together(&mut self, add: impl FnOnce(&mut Self)) {
        let first = self.strips.len();
        add(self);
        if self.strips[first..]
            .iter()
            .map(|strip| strip.height)
            .sum::<f64>()
            <= self.tallest
        {
            for strip in self.strips[first..].iter_mut().rev().skip(1) {
                strip.keeps_next = true;
            }
        }
    }

    /// The head of a card or a booklet.
    pub(crate) fn title(&mut self, above: &str, title: &str) {
        self.gap(if self.is_empty() { 0.0 } else { 22.0 });
        self.leading(|flow| {
            flow.text(
                &above.to_uppercase(),
                Style::new(Face::SerifTitle, 9.0, ink::ROOF),
            );
            flow.text(
                title,
                Style {
                    size: 23.0,
                    ..HEADING
                },
            );
            let mut rule = Drawing::default();
            rule.line(
                [Point::new(0.0, 2.0), Point::new(flow.width, 2.0)],
                Pen {
                    width: 0.8,
                    ..HAIRLINE
                },
            );
            flow.strip(10.0, [rule.into()]);
        });
    }

    pub(crate) fn heading(&mut self, number: &str, words: &str) {
        let number = (!number.is_empty()).then(|| {
            Span::new(
                format!("{number}  "),
                Style {
                    color: ink::ROOF,
                    ..HEADING
                },
            )
        });
        self.gap(9.0);
        self.leading(|flow| {
            flow.paragraph(
                &Vec::from_iter(number.into_iter().chain([Span::new(words, HEADING)])),
                0.0,
            );
            flow.gap(2.0);
        });
    }

    pub(crate) fn text(&mut self, text: &str, style: Style) {
        self.paragraph(&[Span::new(text, style)], 0.0);
    }

    pub(crate) fn centred(&mut self, text: &str, style: Style) {
        for line in lines::wrap(&[Span::new(text, style)], self.width) {
            let mut drawing = Drawing::default();
            line.draw(
                &mut drawing,
                Point::new((self.width - line.width) / 2.0, 0.0),
            );
            self.strip(line.height(), [drawing.into()]);
        }
    }

    /// No page begins or ends with one line of it alone.
    pub(crate) fn paragraph(&mut self, spans: &[Span], indent: f64) {
        let lines = lines::wrap(spans, self.width - indent);
        for (index, line) in lines.iter().enumerate() {
            let mut drawing = Drawing::default();
            line.draw(&mut drawing, Point::new(indent, 0.0));
            let keeps_next = index + 1 < lines.len() && (index == 0 || index + 2 == lines.len());
            self.strips.push(Strip {
                height: line.height(),
                art: vec![drawing.into()],
                keeps_next,
                header: None,
            });
        }
    }

    /// A paragraph of a list, with a sign or a number that hangs before it.
    pub(crate) fn item(&mut self, sign: &str, spans: &[Span]) {
        let first = self.strips.len();
        self.paragraph(spans, 20.0);
        if let Some((strip, span)) = self.strips.get_mut(first).zip(spans.first()) {
            let mut drawing = Drawing::default();
            let style = Style {
                color: ink::ROOF,
                ..span.style
            };
            write_at(
                &mut drawing,
                sign,
                style,
                Point::new(14.0, strip.height / 2.0),
                1.0,
            );
            strip.art.push(drawing.into());
        }
        self.gap(2.5);
    }

    /// What is added gets a bar beside it, in the margin.
    pub(crate) fn barred(&mut self, color: Color, add: impl FnOnce(&mut Self)) {
        let first = self.strips.len();
        add(self);
        for strip in &mut self.strips[first..] {
            let mut bar = Drawing::default();
            bar.fill(
                Drawing::square(Rect::new(-10.0, -0.2, -8.0, strip.height + 0.2)),
                color,
            );
            strip.art.push(bar.into());
        }
    }

    /// In the middle of the column, at a scale or as near to it as fits. Returns where it went.
    pub(crate) fn picture(
        &mut self,
        art: Vec<Placed>,
        bounds: Rect,
        scale: f64,
        tallest: f64,
    ) -> Affine {
        let height = (bounds.height() * scale.min(self.width / bounds.width()))
            .min(tallest.min(self.tallest));
        let place = fitting(bounds, Rect::new(0.0, 0.0, self.width, height));
        self.strip(height, art.into_iter().map(|placed| placed.then(place)));
        place
    }

    /// Things of one size in rows. Each is drawn into its rectangle. Returns those, measured from the column's top.
    pub(crate) fn gallery<T>(
        &mut self,
        things: impl IntoIterator<Item = T>,
        (width, height): (f64, f64),
        mut draw: impl FnMut(T, Rect) -> Vec<Placed>,
    ) -> Vec<Rect> {
        let mut things = things.into_iter().peekable();
        let mut top = self.height();
        let mut places = Vec::new();
        while things.peek().is_some() {
            let mut art = Vec::new();
            for (column, thing) in things
                .by_ref()
                .take((self.width / width + 1e-6).max(1.0) as usize)
                .enumerate()
            {
                let place = Rect::from_origin_size((column as f64 * width, 0.0), (width, height));
                places.push(place + kurbo::Vec2::new(0.0, top));
                art.extend(draw(thing, place));
            }
            self.strip(height, art);
            top += height;
        }
        places
    }

    /// The art of each page, measured from the top of its column.
    pub(crate) fn pages(&self, height: f64) -> Vec<Vec<Placed>> {
        let mut pages = Vec::<Vec<Placed>>::new();
        let mut top = 0.0;
        for group in self.strips.chunk_by(|above, _| above.keeps_next) {
            let whole: f64 = group.iter().map(|strip| strip.height).sum();
            for (index, strip) in group.iter().enumerate() {
                let needed = if index == 0 && whole <= height {
                    whole
                } else {
                    strip.height
                };
                let turns = pages.is_empty() || (top > 0.0 && top + needed > height + 0.01);
                if turns && strip.art.is_empty() {
                    top = height;
                    continue;
                }
                if turns {
                    pages.push(Vec::new());
                    top = 0.0;
                }
                for strip in strip
                    .header
                    .as_deref()
                    .filter(|_| turns)
                    .into_iter()
                    .chain([strip])
                {
                    let lowered = strip
                        .art
                        .iter()
                        .map(|placed| placed.clone().then(Affine::translate((0.0, top))));
                    if let Some(page) = pages.last_mut() {
                        page.extend(lowered);
                    }
                    top += strip.height;
                }
            }
        }
        pages
    }
}
