//! The eraser, which takes whatever it starts on.

use super::{Hint, Kit, PAN, Stroke, lines, paint};
use crate::state::{Desk, MapLayer, Scope, Tool};
use kurbo::{Line, ParamCurveNearest, Point};
use sandtable_format::hex::Hexside;
use sandtable_format::model::{Game, Ground};

pub const ERASE: Kit = Kit {
    drag,
    release: lines::release,
    ..Kit::new(Tool::ERASE, press, hint)
};

fn hint(_: &Desk, _: &Game) -> Hint {
    let text = "Click or drag to erase what you start on: a road, a stream, or else the terrain.";
    (text.into(), &[PAN])
}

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
        if desk.can_change(MapLayer::Roads) && is_on_road(ground, point) {
            Self::Roads
        } else if desk.can_change(MapLayer::Hexsides) && is_on_drawn_hexside(ground, point) {
            Self::Hexsides
        } else {
            Self::Terrain
        }
    }
}

fn is_near(point: Point, from: Point, to: Point) -> bool {
    Line::new(from, to).nearest(point, 0.01).distance_sq < 0.3 * 0.3
}

fn is_on_road(ground: &Ground, point: Point) -> bool {
    let layout = ground.layout;
    let hex = layout.hex_at(point);
    ground.neighbours(hex).any(|other| {
        !ground.roads(Hexside::between(hex, other)).is_empty()
            && is_near(point, layout.centre(hex), layout.centre(other))
    })
}

fn is_on_drawn_hexside(ground: &Ground, point: Point) -> bool {
    let layout = ground.layout;
    let side = layout.hexside_near(point);
    let Some([from, to]) = layout.ends(side) else {
        return false;
    };
    !ground.hexside(side).is_empty()
        && is_near(point, layout.corner_point(from), layout.corner_point(to))
}

fn press(scope: &mut Scope, stroke: &mut Stroke) {
    match Erasing::at(scope.desk, scope.project.ground(), stroke.origin) {
        Erasing::Terrain => paint::press(scope, stroke),
        Erasing::Hexsides => lines::press_hexside(scope, stroke),
        Erasing::Roads => lines::press_road(scope, stroke),
    }
}

/// Each of the two heeds only a stroke that has hold of its own kind of thing.
fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    paint::drag(scope, stroke, point);
    lines::drag(scope, stroke, point);
}
