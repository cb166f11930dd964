//! Icons, drawn as lines on a grid of 16.

use crate::theme::Colors;
use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use kurbo::{BezPath, PathEl};
use sandtable_engine::Severity;

/// An SVG path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(&'static str);

pub const SELECT: Icon = Icon("M3.5 2 L13 8 L8.5 9 L6.5 13.5 Z");
pub const BOLD: Icon = Icon(
    "M4.5 8 L9 8 C13 8 13 13.5 9 13.5 L4.5 13.5 L4.5 2.5 L8.5 2.5 C12 2.5 12 8 8.5 8 M5.6 2.5 L5.6 13.5",
);
pub const ITALIC: Icon = Icon("M7 2.5 L12.5 2.5 M3.5 13.5 L9 13.5 M9.8 2.5 L6.2 13.5");
pub const BULLETS: Icon =
    Icon("M2 4 L3.4 4 M6 4 L14 4 M2 8 L3.4 8 M6 8 L14 8 M2 12 L3.4 12 M6 12 L14 12");
pub const NUMBERED: Icon = Icon(
    "M2 3.2 L3.3 2.3 L3.3 6.5 M1.8 10 C2.5 8.4 5.4 9.2 4 11 L2 13.5 L4.8 13.5 M7.5 4.5 L14 4.5 M7.5 11.5 L14 11.5",
);
pub const NOTE: Icon = Icon(
    "M2 2.5 L14 2.5 L14 9.5 L10 13.5 L2 13.5 Z M14 9.5 L10 9.5 L10 13.5 M4.8 5.8 L11 5.8 M4.8 8.5 L7.8 8.5",
);
pub const TABLE: Icon =
    Icon("M2 3 L14 3 L14 13 L2 13 Z M2 6.3 L14 6.3 M2 9.7 L14 9.7 M6.5 3 L6.5 13");
pub const LINK: Icon = Icon(
    "M7 5 L8.7 3.3 C11.4 0.8 15.2 4.6 12.7 7.3 L11 9 M9 11 L7.3 12.7 C4.6 15.2 0.8 11.4 3.3 8.7 L5 7 M6 10 L10 6",
);
pub const RECTANGLE: Icon = Icon(
    "M2 5 L2 3 L4 3 M6.7 3 L9.3 3 M12 3 L14 3 L14 5 M14 7 L14 9 M14 11 L14 13 L12 13 M9.3 13 L6.7 13 M4 13 L2 13 L2 11 M2 9 L2 7",
);
pub const LASSO: Icon =
    Icon("M5 10 C0 8 1.5 2.5 8 2.5 C16 2.5 16 10.5 8 10.5 C4 10.5 3.5 8 5.3 8 C7.5 8 7 13 3.5 14");
pub const WAND: Icon = Icon(
    "M2.5 13.5 L9.5 6.5 M11 1.5 L11 3.5 M12.5 5 L14.5 5 M12.2 3.8 L13.6 2.4 M7.5 3 L8.5 4 M12 7.5 L13 8.5",
);
pub const LINE: Icon =
    Icon("M4.2 11.8 L11.8 4.2 M2 11.5 L4.5 11.5 L4.5 14 L2 14 Z M11.5 2 L14 2 L14 4.5 L11.5 4.5 Z");
pub const RING: Icon = Icon(
    "M1.5 8 L4.7 2.4 L11.3 2.4 L14.5 8 L11.3 13.6 L4.7 13.6 Z M5.2 8 L6.6 5.6 L9.4 5.6 L10.8 8 L9.4 10.4 L6.6 10.4 Z",
);
pub const SCISSORS: Icon = Icon(
    "M4 2 L10.3 10.5 M12 2 L5.7 10.5 M6.3 12 A2 2 0 0 1 2.3 12 A2 2 0 0 1 6.3 12 M13.7 12 A2 2 0 0 1 9.7 12 A2 2 0 0 1 13.7 12",
);
pub const TURN_RIGHT: Icon =
    Icon("M13 6 C11 1 3 2 3 8 C3 14 11 15 13 10 M13.5 2.3 L13.2 6.2 L9.4 5.8");
pub const TURN_LEFT: Icon = Icon("M3 6 C5 1 13 2 13 8 C13 14 5 15 3 10 M2.5 2.3 L2.8 6.2 L6.6 5.8");
pub const MIRROR: Icon =
    Icon("M8 1.5 L8 14.5 M5.5 4.5 L5.5 12 L1.5 12 Z M10.5 4.5 L10.5 12 L14.5 12 Z");
pub const FLIP: Icon =
    Icon("M1.5 8 L14.5 8 M4.5 5.5 L12 5.5 L12 1.5 Z M4.5 10.5 L12 10.5 L12 14.5 Z");
pub const NUMBER: Icon = Icon("M6.5 2.5 L5 13.5 M11 2.5 L9.5 13.5 M3 6 L13.5 6 M2.5 10 L13 10");
pub const LOCKED: Icon =
    Icon("M4 7.5 L12 7.5 L12 13.5 L4 13.5 Z M5.5 7.5 L5.5 5 C5.5 1.8 10.5 1.8 10.5 5 L10.5 7.5");
pub const UNLOCKED: Icon = Icon("M3 7.5 L11 7.5 L11 13.5 L3 13.5 Z M9 7.5 L9 5 C9 1.8 14 1.8 14 5");
pub const BRUSH: Icon =
    Icon("M14 2 L7 9.5 M7.5 9 C5 8 4 10 4 11.5 C4 13 3 13.5 2 13.7 C6 15 9 12.5 7.5 9");
pub const FILL: Icon = Icon(
    "M6 2 L12 8 L7 13 L2 8 L7 3 M2 8 L12 8 M13.5 10.5 C12 13 12.5 14 13.5 14 C14.5 14 15 13 13.5 10.5",
);
pub const PICK: Icon =
    Icon("M8 4 L12 8 M9.5 5.5 L12.5 2.2 L13.8 3.5 L10.5 6.5 M9 5 L3 11 L2.3 13.7 L5 13 L11 7");
pub const HEXSIDE: Icon = Icon("M1.5 4 L5 4 L8 8.5 L14.5 8.5 M8 8.5 L5.5 13.5");
pub const ROAD: Icon =
    Icon("M5.5 2 L2.5 14 M10.5 2 L13.5 14 M8 2.5 L8 4.5 M8 7 L8 9 M8 11.5 L8 14");
pub const LEVEL: Icon = Icon("M1.5 13 L6 4 L9 9.5 L10.5 7 L14.5 13 Z");
pub const ERASE: Icon =
    Icon("M9.5 2.5 L14 7 L7.5 13.5 L4.5 13.5 L1.8 10.5 Z M5.5 6.7 L10 11 M7 13.5 L14 13.5");
pub const NAME: Icon = Icon("M3 4.5 L3 3 L13 3 L13 4.5 M8 3 L8 13.5 M6 13.5 L10 13.5");
pub const ZONE: Icon = Icon(
    "M4 4 L5 2.5 L7 2.5 M9 2.5 L11 2.5 L12 4 M13.2 6 L14.3 8 L13.2 10 M12 12 L11 13.5 L9 13.5 M7 13.5 L5 13.5 L4 12 M2.8 10 L1.7 8 L2.8 6",
);
pub const TRACK: Icon = Icon(
    "M2 2.5 L7 2.5 L7 6.5 L2 6.5 Z M9 9.5 L14 9.5 L14 13.5 L9 13.5 Z M4.5 6.5 L4.5 11.5 L9 11.5",
);
pub const FIT: Icon = Icon(
    "M2.5 6 L2.5 2.5 L6 2.5 M10 2.5 L13.5 2.5 L13.5 6 M13.5 10 L13.5 13.5 L10 13.5 M6 13.5 L2.5 13.5 L2.5 10",
);
pub const MAP_ONLY: Icon = Icon(
    "M9.5 2.5 L13.5 2.5 L13.5 6.5 M13.5 2.5 L9.5 6.5 M6.5 13.5 L2.5 13.5 L2.5 9.5 M2.5 13.5 L6.5 9.5",
);
pub const PLUS: Icon = Icon("M8 3 L8 13 M3 8 L13 8");
pub const MINUS: Icon = Icon("M3 8 L13 8");
pub const CROSS: Icon = Icon("M4.5 4.5 L11.5 11.5 M11.5 4.5 L4.5 11.5");
pub const TICK: Icon = Icon("M3 8.5 L6.5 12 L13 4.5");
pub const PICTURE: Icon =
    Icon("M2 3 L14 3 L14 13 L2 13 Z M2 11 L6 7 L9 10 L11 8.5 L14 11.5 M10.3 5.8 L11.7 5.8");
pub const QUESTION: Icon = Icon(
    "M1.3 8 L4.6 2.2 L11.4 2.2 L14.7 8 L11.4 13.8 L4.6 13.8 Z M6 6.5 C6 4 10 4 10 6.4 C10 7.8 8 7.6 8 9.3 M8 10.6 L8 11.9",
);
pub const UP: Icon = Icon("M4.5 9.5 L8 6 L11.5 9.5");
pub const DOWN: Icon = Icon("M4.5 6.5 L8 10 L11.5 6.5");
pub const FILL_DOWN: Icon = Icon("M3 2.5 L13 2.5 L13 5.5 L3 5.5 Z M8 5.5 L8 14 M5 11 L8 14 L11 11");
pub const RIGHT: Icon = Icon("M6.5 4.5 L10 8 L6.5 11.5");
pub const LEFT: Icon = Icon("M9.5 4.5 L6 8 L9.5 11.5");
pub const FIRST: Icon = Icon("M11 4.5 L7.5 8 L11 11.5 M4.5 4.5 L4.5 11.5");
pub const LAST: Icon = Icon("M5 4.5 L8.5 8 L5 11.5 M11.5 4.5 L11.5 11.5");
pub const UNDO: Icon = Icon("M6 3 L3 6 L6 9 M3 6 L9.5 6 C14.5 6 14.5 13 9.5 13 L7 13");
pub const REDO: Icon = Icon("M10 3 L13 6 L10 9 M13 6 L6.5 6 C1.5 6 1.5 13 6.5 13 L9 13");
pub const PLAY: Icon = Icon("M4.5 2.5 L13 8 L4.5 13.5 Z");
pub const PEN: Icon = Icon("M11 2.5 L13.5 5 L5.5 13 L2.5 13.5 L3 10.5 Z");
pub const FLAG: Icon = Icon("M3.5 14 L3.5 2.5 L12.5 2.5 L10.5 5.7 L12.5 9 L3.5 9");
pub const CALENDAR: Icon = Icon(
    "M2.5 3.5 L13.5 3.5 L13.5 13.5 L2.5 13.5 Z M2.5 6.8 L13.5 6.8 M5.5 2 L5.5 4.5 M10.5 2 L10.5 4.5",
);
pub const SEARCH: Icon =
    Icon("M11.5 7 A4.5 4.5 0 0 1 2.5 7 A4.5 4.5 0 0 1 11.5 7 M10.3 10.3 L14 14");
pub const EYE: Icon = Icon(
    "M1.5 8 C4.5 2.5 11.5 2.5 14.5 8 C11.5 13.5 4.5 13.5 1.5 8 M10 8 A2 2 0 0 1 6 8 A2 2 0 0 1 10 8",
);
pub const EYE_SHUT: Icon =
    Icon("M1.5 8 C4.5 2.5 11.5 2.5 14.5 8 C11.5 13.5 4.5 13.5 1.5 8 M2.5 13.5 L13.5 2.5");
pub const TRASH: Icon =
    Icon("M2.5 4.5 L13.5 4.5 M6 4.5 L6 2.5 L10 2.5 L10 4.5 M4 4.5 L4.7 13.5 L11.3 13.5 L12 4.5");
pub const COPY: Icon =
    Icon("M5.5 5.5 L13.5 5.5 L13.5 13.5 L5.5 13.5 Z M2.5 10.5 L2.5 2.5 L10.5 2.5");
pub const FOLDER: Icon = Icon("M2 3.5 L6.5 3.5 L8 5.5 L14 5.5 L14 13 L2 13 Z");
pub const PIN: Icon = Icon(
    "M8 14.5 C1 7 4 2 8 2 C12 2 15 7 8 14.5 M9.3 6.3 A1.3 1.3 0 0 1 6.7 6.3 A1.3 1.3 0 0 1 9.3 6.3",
);
pub const DIE: Icon = Icon(
    "M2.5 2.5 L13.5 2.5 L13.5 13.5 L2.5 13.5 Z M5 5.5 L6.2 5.5 M7.4 8 L8.6 8 M9.8 10.5 L11 10.5",
);
pub const MORE: Icon = Icon(
    "M2.7 8 L4.3 8 M7.2 8 L8.8 8 M11.7 8 L13.3 8 M3.5 7.2 L3.5 8.8 M8 7.2 L8 8.8 M12.5 7.2 L12.5 8.8",
);
pub const GRIP: Icon = Icon("M4 5 L12 5 M4 8 L12 8 M4 11 L12 11");
pub const ARROW: Icon = Icon("M3 8 L13 8 M9.5 4.5 L13 8 L9.5 11.5");
pub const PASTE: Icon =
    Icon("M5.5 3.5 L3 3.5 L3 14 L13 14 L13 3.5 L10.5 3.5 M5.5 2 L10.5 2 L10.5 5 L5.5 5 Z");
pub const PAUSE: Icon = Icon("M5.5 3 L5.5 13 M10.5 3 L10.5 13");
pub const BOLT: Icon = Icon("M9 1.8 L3.5 9 L7.5 9 L7 14.2 L12.5 7 L8.5 7 Z");
pub const BOOK: Icon = Icon(
    "M8 4 C6.5 2.8 4 2.8 2 3.3 L2 12.5 C4 12 6.5 12 8 13.2 C9.5 12 12 12 14 12.5 L14 3.3 C12 2.8 9.5 2.8 8 4 L8 13",
);
pub const SWAP: Icon =
    Icon("M2.5 5.5 L13 5.5 M10.5 3 L13 5.5 L10.5 8 M13.5 10.5 L3 10.5 M5.5 8 L3 10.5 L5.5 13");
pub const BULB: Icon =
    Icon("M6 11 C6 9 4 8.5 4 6 C4 1 12 1 12 6 C12 8.5 10 9 10 11 Z M6.5 13.7 L9.5 13.7");
pub const EXPORT: Icon =
    Icon("M8 10 L8 2.5 M5 5 L8 2 L11 5 M2.5 9.5 L2.5 13.5 L13.5 13.5 L13.5 9.5");
pub const SWITCH: Icon = Icon(
    "M5 4.5 L11 4.5 A3.5 3.5 0 0 1 11 11.5 L5 11.5 A3.5 3.5 0 0 1 5 4.5 M12 8 A1.2 1.2 0 0 1 9.6 8 A1.2 1.2 0 0 1 12 8",
);

/// One stroke of an icon.
struct Polyline {
    /// From the middle of the icon.
    offsets: Vec<Vec2>,
    is_closed: bool,
}

impl Icon {
    /// Paints it 16 points wide. Its path is parsed only the first time.
    pub fn paint(self, painter: &Painter, centre: Pos2, color: Color32) {
        let stroke = Stroke::new(1.35, color);
        let lines = painter.ctx().data_mut(|data| {
            data.get_temp_mut_or_insert_with(egui::Id::unique(self.0), || self.lines())
                .clone()
        });
        painter.extend(lines.iter().map(|line| {
            let points = line.offsets.iter().map(|&offset| centre + offset).collect();
            if line.is_closed {
                Shape::closed_line(points, stroke)
            } else {
                Shape::line(points, stroke)
            }
        }));
    }

    fn lines(self) -> std::sync::Arc<[Polyline]> {
        let path = BezPath::from_svg(self.0).unwrap_or_default();
        let offset = |point: kurbo::Point| vec2(point.x as f32 - 8.0, point.y as f32 - 8.0);
        let mut lines: Vec<Polyline> = Vec::new();
        kurbo::flatten(path, 0.05, |element| match (element, lines.last_mut()) {
            (PathEl::MoveTo(point), _) => lines.push(Polyline {
                offsets: vec![offset(point)],
                is_closed: false,
            }),
            (PathEl::LineTo(point), Some(line)) => line.offsets.push(offset(point)),
            (PathEl::ClosePath, Some(line)) => line.is_closed = true,
            _ => {}
        });
        lines.into()
    }
}

/// The corners of a regular polygon. The first is at the angle `turn`.
fn polygon(centre: Pos2, radius: f32, sides: u8, turn: f32) -> Vec<Pos2> {
    let angle = |corner: u8| turn + std::f32::consts::TAU * f32::from(corner) / f32::from(sides);
    (0..sides)
        .map(|corner| centre + radius * Vec2::angled(angle(corner)))
        .collect()
}

/// A severity has a shape as well as a colour.
pub fn severity(painter: &Painter, centre: Pos2, size: f32, severity: Severity, colors: &Colors) {
    let fill = colors.severity(severity);
    let sign = Stroke::new(size * 0.11, colors.panel);
    let at = |offset: (f32, f32)| centre + Vec2::from(offset) * size;
    let line = |from, to| _ = painter.line_segment([at(from), at(to)], sign);
    match severity {
        Severity::Error => {
            painter.add(Shape::convex_polygon(
                polygon(centre, size * 0.53, 8, std::f32::consts::FRAC_PI_8),
                fill,
                Stroke::NONE,
            ));
            line((-0.19, -0.19), (0.19, 0.19));
            line((0.19, -0.19), (-0.19, 0.19));
        }
        Severity::Warning => {
            let corners = [(0.0, -0.5), (0.54, 0.42), (-0.54, 0.42)].map(at);
            painter.add(Shape::convex_polygon(corners.into(), fill, Stroke::NONE));
            line((0.0, -0.17), (0.0, 0.12));
            line((0.0, 0.2), (0.0, 0.31));
        }
        Severity::Hint => {
            painter.circle_filled(centre, size * 0.5, fill);
            line((0.0, -0.32), (0.0, -0.18));
            line((0.0, -0.03), (0.0, 0.3));
        }
    }
}

/// A side has a shape as well as a colour: disc, diamond, square, triangle.
pub fn side(painter: &Painter, centre: Pos2, index: usize, fill: Color32, colors: &Colors) {
    use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};
    let (radius, sides, turn) = [
        (5.0, 20, 0.0),
        (6.0, 4, 0.0),
        (6.2, 4, FRAC_PI_4),
        (6.2, 3, -FRAC_PI_2),
    ][index % 4];
    painter.add(Shape::convex_polygon(
        polygon(centre, radius, sides, turn),
        fill,
        Stroke::new(1.0, colors.second),
    ));
}

/// The mark of a hex or a counter that is not as printed.
pub fn change_mark(painter: &Painter, centre: Pos2) {
    painter.circle(
        centre,
        4.5,
        crate::theme::ON_PAPER.addendum,
        (1.5, crate::theme::ON_PAPER.field),
    );
}
