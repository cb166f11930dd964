//! Outlines as the `d` of a path: whole numbers, each point counted from the last.

use kurbo::{Affine, BezPath, PathEl, Point, Vec2};
use std::fmt::Write;

#[derive(Default)]
pub(super) struct PathData {
    pub text: String,
    pen: Point,
    /// Where the part that is being drawn began.
    start: Point,
    command: char,
}

impl PathData {
    pub(super) fn of(outline: &BezPath, transform: Affine) -> Self {
        let mut data = Self::default();
        data.add(outline, transform);
        data
    }

    pub(super) fn add(&mut self, outline: &BezPath, transform: Affine) {
        for element in outline.iter() {
            match transform * element {
                PathEl::MoveTo(to) => self.move_to(to),
                PathEl::LineTo(to) => self.step('l', &[to]),
                PathEl::QuadTo(a, to) => self.step('q', &[a, to]),
                PathEl::CurveTo(a, b, to) => self.step('c', &[a, b, to]),
                PathEl::ClosePath => {
                    self.step('z', &[]);
                    self.pen = self.start;
                }
            }
        }
    }

    /// A line too short to see. With round ends it is a disc.
    pub(super) fn dot(&mut self, at: Point) {
        self.move_to(at);
        // Some programs draw nothing for a line of no length.
        self.text += "h1";
        self.command = 'h';
        self.pen.x += 1.0;
    }

    fn move_to(&mut self, to: Point) {
        self.step('m', &[to]);
        self.start = self.pen;
        // Points that follow a move are joined by lines.
        self.command = 'l';
    }

    fn step(&mut self, command: char, points: &[Point]) {
        if command != self.command {
            self.text.push(command);
            self.command = command;
        }
        for point in points {
            let Vec2 { x, y } = point.round() - self.pen;
            self.number(x as i64);
            self.number(y as i64);
        }
        if let Some(last) = points.last() {
            self.pen = last.round();
        }
    }

    fn number(&mut self, number: i64) {
        if number >= 0 && self.text.ends_with(|last: char| last.is_ascii_digit()) {
            self.text.push(' ');
        }
        _ = write!(self.text, "{number}");
    }
}
