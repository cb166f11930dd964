//! The eraser, which takes whatever it starts on.

use super::{Kit, PAN, Stroke, lines, paint};
use crate::state::{Desk, MapLayer, Scope, Tool};
use kurbo::{Line, ParamCurveNearest, Point};
use sandtable_format::hex::Hexside;
use sandtable_format::model::Ground;

pub const ERASE: Kit = Kit {
    drag: |scope, stroke, point| {
        for drag in [paint::drag, lines::drag] {
            drag(scope, stroke, point);
        }
    },
    release: lines::release,
    ..Kit::new(Tool::ERASE, press, |_, _| {
        (
            "Click or drag to erase what you start on: a road, a stream, or else the terrain."
                .into(),
            &[PAN],
        )
    })
};

/// What the eraser takes away.
#[derive(Clone, Copy, PartialEq)]
pub enum Erasing {
    Terrain,
    Hexsides,
    Roads,
}

impl Erasing {
    /// Whatever lies uppermost at a point, and is neither locked nor hidden.
    pub fn at(desk: &Desk, ground: &Ground, point: Point) -> Self {
        let layout = ground.layout;
        let hex = ground.layout.hex_at(point);
        let is_near = |from, to| Line::new(from, to).nearest(point, 0.01).distance_sq < 0.3 * 0.3;
        let has_road = |other| {
            !ground.roads(Hexside::between(hex, other)).is_empty()
                && is_near(layout.centre(hex), layout.centre(other))
        };
        let side = layout.hexside_near(point);
        let ends = match layout.ends(side) {
            Some(ends) if !ground.hexside(side).is_empty() => Some(ends),
            _ => None,
        };
        match ends.map(|ends| ends.map(|end| layout.corner_point(end))) {
            _ if desk.can_change(MapLayer::Roads) && ground.neighbours(hex).any(has_road) => {
                Self::Roads
            }
            Some([from, to]) if desk.can_change(MapLayer::Hexsides) && is_near(from, to) => {
                Self::Hexsides
            }
            _ => Self::Terrain,
        }
    }
}

fn press(scope: &mut Scope, stroke: &mut Stroke) {
    match Erasing::at(scope.desk, scope.project.ground(), stroke.origin) {
        Erasing::Terrain => paint::press(scope, stroke),
        Erasing::Hexsides => lines::press_hexside(scope, stroke),
        Erasing::Roads => lines::press_road(scope, stroke),
    }
}
