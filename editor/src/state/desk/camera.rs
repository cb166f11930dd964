//! Which part of the sheet is on the screen.

use kurbo::{Point, Rect, Size, Vec2};
use sandtable_scene::Sheet;

/// Pixels to a map unit at 100%.
const NATURAL_SCALE: f64 = 30.0;
const LEAST_SCALE: f64 = 0.2;
const MOST_SCALE: f64 = 6.0 * NATURAL_SCALE;
/// From this scale on, hex numbers are easily read. They show at a little less.
const READABLE_SCALE: f64 = 23.0;
/// A map of less than this area, in map units, is shown without its tracks if they would make it too small to read.
const SMALL_MAP: f64 = 600.0;
/// How much smaller the fighting is shown, at most, so that the map is not cropped.
const FOR_THE_WHOLE_MAP: f64 = 0.7;

/// What stays in view as panels come and go, until the designer pans or zooms.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fit {
    Nothing,
    /// As much of the sheet as can be read.
    Readable,
    Sheet,
    /// The fighting, and the map's frame too if that costs little.
    Field {
        fighting: Rect,
        frame: Rect,
    },
}

/// The parts of a sheet, each within the next.
#[derive(Clone, Copy)]
pub struct Extents {
    pub map: Rect,
    pub with_tracks: Rect,
    pub paper: Rect,
}

impl Extents {
    /// The parts of a sheet, with a margin round the map and round each box.
    pub fn of(sheet: &Sheet) -> Self {
        let map = sheet.frame.inflate(0.4, 0.4);
        let boxes = sheet.boxes.values().map(|site| site.rect.inflate(0.9, 1.3));
        Self {
            map,
            with_tracks: boxes.fold(map, |all, one| all.union(one)),
            paper: sheet.paper,
        }
    }

    /// With the empty cards on either side of the map.
    pub fn with_room_for_tracks(sheet: &Sheet) -> Self {
        let cards = sheet.cards.iter().map(|card| card.rect.inflate(0.4, 0.4));
        Self::only(cards.fold(sheet.paper, |all, one| all.union(one)))
    }

    /// For a picture that has no parts.
    pub fn only(all: Rect) -> Self {
        Self {
            map: all,
            with_tracks: all,
            paper: all,
        }
    }
}

/// The pan and zoom of a canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the sheet in the middle of the canvas.
    centre: Point,
    pub scale: f64,
    /// The canvas, in screen points.
    viewport: Rect,
    fit: Fit,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: Point::ZERO,
            scale: NATURAL_SCALE,
            viewport: Rect::ZERO,
            fit: Fit::Readable,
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
            fit: Fit::Readable,
        }
    }

    /// Takes in the canvas's place for this frame. The sheet holds still under a drag.
    pub fn settle(&mut self, viewport: Rect, extents: Extents, is_dragging: bool) {
        let paper = extents.paper;
        if !is_dragging && let Some(fitted) = self.fitted(viewport.inflate(-6.0, -6.0), extents) {
            self.scale = fitted.scale.min(2.0 * NATURAL_SCALE);
            self.centre = over_paper(fitted.centre, fitted.viewport.size() / self.scale, paper);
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

    fn fitted(&self, viewport: Rect, extents: Extents) -> Option<Self> {
        let showing = |subject| Self::showing(subject, viewport);
        let is_readable = |camera: &Self| camera.scale >= READABLE_SCALE;
        let sheet = showing(extents.paper);
        match self.fit {
            Fit::Nothing => None,
            Fit::Sheet => Some(sheet),
            _ if is_readable(&sheet) => Some(sheet),
            Fit::Readable => {
                let with_tracks = showing(extents.with_tracks);
                let map = showing(extents.map);
                let is_map_alone = !is_readable(&with_tracks)
                    && is_readable(&map)
                    && extents.map.area() < SMALL_MAP;
                Some(if is_map_alone { map } else { with_tracks })
            }
            Fit::Field { fighting, frame } => {
                let mut close = showing(fighting);
                close.scale = close.scale.min(1.2 * NATURAL_SCALE);
                let whole = showing(fighting.union(frame.inflate(0.4, 0.4)));
                let costs_little =
                    is_readable(&whole) || whole.scale >= FOR_THE_WHOLE_MAP * close.scale;
                Some(if costs_little { whole } else { close })
            }
        }
    }

    /// The point in the middle and the scale, unless they follow the window.
    pub(in crate::state) fn centre_and_scale(&self) -> Option<[f64; 3]> {
        if self.fit != Fit::Nothing {
            return None;
        }
        Some([self.centre.x, self.centre.y, self.scale])
    }

    pub(in crate::state) fn set_centre_and_scale(&mut self, [x, y, scale]: [f64; 3]) {
        if (x + y + scale).is_finite() {
            self.centre = Point::new(x, y);
            self.scale = scale.clamp(LEAST_SCALE, MOST_SCALE);
            self.fit = Fit::Nothing;
        }
    }

    /// Keeps the sheet in view from the next frame on or, if that would be too small to read, the map.
    pub fn fit(&mut self) {
        self.fit = Fit::Readable;
    }

    /// Keeps the whole sheet in view, with all its panels.
    pub fn fit_sheet(&mut self) {
        self.fit = Fit::Sheet;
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
        self.fit = Fit::Nothing;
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

    /// Keeps the fighting in view.
    pub fn close_in(&mut self, fighting: Rect, frame: Rect) {
        self.fit = Fit::Field { fighting, frame };
    }

    /// Goes back to the designer's view, unless he has panned or zoomed during play.
    pub fn leave_field(&mut self) {
        if matches!(self.fit, Fit::Field { .. }) {
            self.fit = Fit::Readable;
        }
    }

    fn shows(&self, point: Point) -> bool {
        let is_unplaced = self.fit != Fit::Nothing && self.viewport.area() == 0.0;
        is_unplaced || self.visible().inflate(-0.5, -0.5).contains(point)
    }

    /// Puts a point of the sheet in the middle.
    pub fn centre_on(&mut self, point: Point) {
        self.centre = point;
        self.fit = Fit::Nothing;
    }

    /// Puts a point in the middle, near enough to read hex numbers, unless they can be read and
    /// all is in view.
    pub fn close_on(&mut self, point: Point) {
        let shows_all = self.fit != Fit::Nothing && self.viewport.area() > 0.0 && self.shows(point);
        if !shows_all || self.scale < READABLE_SCALE {
            self.scale = self.scale.max(READABLE_SCALE);
            self.centre_on(point);
        }
    }

    /// Brings a point into view, near enough to make it out.
    pub fn reveal(&mut self, point: Point) {
        if !self.shows(point) || self.scale < 9.0 {
            self.centre = point;
            self.scale = self.scale.max(20.0);
            self.fit = Fit::Nothing;
        }
    }
}

/// The nearest middle for a view that shows no more of the table than it must.
fn over_paper(centre: Point, view: Size, paper: Rect) -> Point {
    let slack = (paper.size() - view).max(Size::ZERO);
    let middles = Rect::from_center_size(paper.center(), slack);
    Point::new(
        centre.x.clamp(middles.x0, middles.x1),
        centre.y.clamp(middles.y0, middles.y1),
    )
}
