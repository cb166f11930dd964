//! Which part of the sheet is on the screen.

use kurbo::{Point, Rect, Vec2};

/// Pixels to a map unit at 100%.
const NATURAL_SCALE: f64 = 30.0;
const LEAST_SCALE: f64 = 0.2;
const MOST_SCALE: f64 = 6.0 * NATURAL_SCALE;
/// From this scale on, hex numbers can be read.
const READABLE_SCALE: f64 = 24.0;

/// The pan and zoom of a canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the sheet in the middle of the canvas.
    centre: Point,
    pub scale: f64,
    /// The canvas, in screen points.
    viewport: Rect,
    /// Until the designer pans or zooms, the whole sheet stays in view as panels come and go.
    is_fitted: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: Point::ZERO,
            scale: NATURAL_SCALE,
            viewport: Rect::ZERO,
            is_fitted: true,
        }
    }
}

impl Camera {
    /// A camera that shows all of `subject` in `viewport`.
    pub fn showing(subject: Rect, viewport: Rect) -> Self {
        let scale = (viewport.width() / subject.width()).min(viewport.height() / subject.height());
        Self {
            centre: subject.center(),
            scale: scale.max(0.05),
            viewport,
            is_fitted: true,
        }
    }

    /// Takes in the canvas's place for this frame. The sheet holds still under a drag.
    pub fn settle(&mut self, viewport: Rect, paper: Rect, is_dragging: bool) {
        if self.is_fitted && !is_dragging {
            let fitted = Self::showing(paper, viewport.inflate(-10.0, -10.0));
            self.centre = fitted.centre;
            self.scale = fitted.scale.min(2.0 * NATURAL_SCALE);
        } else if self.viewport.area() > 0.0 {
            self.centre += (viewport.center() - self.viewport.center()) / self.scale;
            // Some of the sheet always stays in view.
            let bounds = paper.inflate(
                viewport.width() * 0.4 / self.scale,
                viewport.height() * 0.4 / self.scale,
            );
            self.centre = Point::new(
                self.centre.x.clamp(bounds.x0, bounds.x1),
                self.centre.y.clamp(bounds.y0, bounds.y1),
            );
        }
        self.viewport = viewport;
    }

    /// The point in the middle and the scale, unless they follow the window.
    pub(in crate::state) fn centre_and_scale(&self) -> Option<[f64; 3]> {
        if self.is_fitted {
            return None;
        }
        Some([self.centre.x, self.centre.y, self.scale])
    }

    pub(in crate::state) fn set_centre_and_scale(&mut self, [x, y, scale]: [f64; 3]) {
        if (x + y + scale).is_finite() {
            self.centre = Point::new(x, y);
            self.scale = scale.clamp(LEAST_SCALE, MOST_SCALE);
            self.is_fitted = false;
        }
    }

    /// Keeps the whole sheet in view, from the next frame on.
    pub fn fit(&mut self) {
        self.is_fitted = true;
    }

    /// Where a point of the sheet is in the window.
    pub fn to_screen(self, point: Point) -> Point {
        self.viewport.center() + (point - self.centre) * self.scale
    }

    /// The point of the sheet at a point of the window.
    pub fn to_sheet(self, screen: Point) -> Point {
        self.centre + (screen - self.viewport.center()) / self.scale
    }

    /// The part of the sheet that is in view.
    pub fn visible(&self) -> Rect {
        Rect::from_center_size(self.centre, self.viewport.size() / self.scale)
    }

    /// The zoom, as the context bar shows it.
    pub fn percent(&self) -> f64 {
        100.0 * self.scale / NATURAL_SCALE
    }

    /// Drags the sheet by some pixels.
    pub fn pan(&mut self, pixels: Vec2) {
        self.centre -= pixels / self.scale;
        self.is_fitted = false;
    }

    /// The point of the sheet under `screen` stays there.
    pub fn zoom_about(&mut self, screen: Point, factor: f64) {
        let anchor = self.to_sheet(screen);
        self.scale = (self.scale * factor).clamp(LEAST_SCALE, MOST_SCALE);
        self.pan(screen - self.to_screen(anchor));
    }

    /// Zooms about the middle of the canvas.
    pub fn zoom(&mut self, factor: f64) {
        self.zoom_about(self.viewport.center(), factor);
    }

    /// Goes from a view of the whole sheet to one of a part, if the whole is too small to read.
    pub fn close_in(&mut self, part: Rect) {
        let closer = Self::showing(part, self.viewport);
        if self.is_fitted && self.scale < READABLE_SCALE && closer.scale > 1.1 * self.scale {
            self.centre = closer.centre;
            self.scale = closer.scale.min(1.2 * NATURAL_SCALE);
            self.is_fitted = false;
        }
    }

    /// Puts a point of the sheet in the middle.
    pub fn centre_on(&mut self, point: Point) {
        self.centre = point;
        self.is_fitted = false;
    }

    /// Puts a point in the middle, near enough to read hex numbers, unless they can be read and
    /// all is in view.
    pub fn close_on(&mut self, point: Point) {
        let shows_all = self.is_fitted && self.viewport.area() > 0.0;
        if !shows_all || self.scale < READABLE_SCALE {
            self.scale = self.scale.max(READABLE_SCALE);
            self.centre_on(point);
        }
    }

    /// Brings a point into view, near enough to make it out.
    pub fn reveal(&mut self, point: Point) {
        let is_in_view = self.is_fitted || self.visible().inflate(-1.0, -1.0).contains(point);
        if !is_in_view || self.scale < 9.0 {
            self.centre = point;
            self.scale = self.scale.max(20.0);
            self.is_fitted = false;
        }
    }
}
