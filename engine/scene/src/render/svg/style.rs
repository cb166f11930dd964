//! How elements are painted. Those that follow each other in one style state it once, on a group.

use super::path_data::PathData;
use super::{rounded, scaled};
use crate::render::Line;
use crate::render::xml::Element;
use kurbo::{Affine, BezPath};
use sandtable_format::model::Color;

/// Some programs refuse an attribute of many megabytes.
const LONGEST_JOINED_PATH: usize = 20_000;

/// Attributes that a group hands down to its members.
#[derive(Default, PartialEq)]
pub(super) struct Style(Vec<(&'static str, String)>);

impl Style {
    pub(super) fn with(mut self, attribute: &'static str, value: impl ToString) -> Self {
        self.0.push((attribute, value.to_string()));
        self
    }

    pub(super) fn filled(self, color: Color) -> Self {
        self.painted("fill", "fill-opacity", color)
    }

    pub(super) fn stroked(self, line: Line, transform: Affine) -> Self {
        let style = self
            .painted("stroke", "stroke-opacity", line.color)
            .with("stroke-width", scaled(line.width, transform));
        let Some([dash, gap]) = line.dash else {
            return style;
        };
        let dash = scaled(dash, transform);
        let gap = scaled(gap, transform);
        style.with("stroke-dasharray", format!("{dash} {gap}"))
    }

    pub(super) fn of_line(line: Line, transform: Affine) -> Self {
        Self::default()
            .with("fill", "none")
            .stroked(line, transform)
    }

    fn painted(self, paint: &'static str, its_opacity: &'static str, color: Color) -> Self {
        let Color([red, green, blue, opacity]) = color;
        let style = self.with(paint, format!("#{red:02x}{green:02x}{blue:02x}"));
        if opacity == 255 {
            return style;
        }
        style.with(its_opacity, rounded(f64::from(opacity) / 255.0))
    }

    pub(super) fn on(&self, mut element: Element) -> Element {
        for (attribute, value) in &self.0 {
            element = element.with(attribute, value);
        }
        element
    }
}

/// Elements from the bottom.
#[derive(Default)]
pub(super) struct Runs {
    done: Vec<Element>,
    style: Style,
    /// Those since the style last changed.
    run: Vec<Element>,
    /// The lines of the run are joined in one path.
    lines: PathData,
}

impl Runs {
    pub(super) fn add(&mut self, style: Style, element: Element) {
        self.change_to(style);
        self.end_lines();
        self.run.push(element);
    }

    pub(super) fn add_line(&mut self, style: Style, course: &BezPath, transform: Affine) {
        self.change_to(style);
        self.lines.add(course, transform);
        if self.lines.text.len() > LONGEST_JOINED_PATH {
            self.end_lines();
        }
    }

    pub(super) fn finish(mut self) -> Vec<Element> {
        self.end_run();
        self.done
    }

    fn change_to(&mut self, style: Style) {
        if style != self.style {
            self.end_run();
            self.style = style;
        }
    }

    fn end_lines(&mut self) {
        let lines = std::mem::take(&mut self.lines);
        if !lines.text.is_empty() {
            self.run.push(Element::new("path").with("d", lines.text));
        }
    }

    fn end_run(&mut self) {
        self.end_lines();
        if self.run.len() > 1 && !self.style.0.is_empty() {
            let group = self.style.on(Element::new("g"));
            self.done.push(group.holding(self.run.drain(..)));
        }
        for element in self.run.drain(..) {
            self.done.push(self.style.on(element));
        }
    }
}
