//! What the pointer does on the map. A tool turns a stroke into edits, and its hint and preview
//! follow from its state. Nothing here knows egui.

mod arrange;
pub mod marquee;
mod paint;
pub mod patch;
mod shapes;

pub use arrange::{link_target, set_up};
pub use paint::{Erasing, brush, paints_level};

use crate::state::drafting::{Draft, Floating, Hexes};
use crate::state::{Action, Desk, Scope, Selection, Tool};
use kurbo::{Point, Vec2};
use sandtable_engine::edit::Gesture;
use sandtable_engine::hex::{Corner, Hex, Offset};
use sandtable_engine::model::{BoxId, BoxKind, Game, Kind, UnitId};

/// How far, in pixels, the pointer may wander in a click.
const CLICK_SLOP: f64 = 5.0;

/// The pointer from press to release, in map units.
#[derive(Debug)]
pub struct Stroke {
    gesture: Gesture,
    pub origin: Point,
    pub last: Point,
    pub has_moved: bool,
    keys: Keys,
    pub hold: Hold,
}

/// What was held down at the press.
#[derive(Clone, Copy, Debug)]
pub struct Keys {
    /// Makes a drawing tool take away, and a selecting one add.
    pub shift: bool,
    /// Makes a selecting tool take away.
    pub command: bool,
}

/// What a stroke has hold of.
#[derive(Clone, Debug)]
pub enum Hold {
    Nothing,
    /// The sheet itself, to pan it.
    Sheet,
    Brush,
    Corner(Corner),
    Road(Hex),
    /// Whether hexes are going into the list or out of it.
    List(bool),
    /// With where its centre is from the pointer.
    Box(BoxId, Vec2),
    Units(Vec<UnitId>),
    /// A line or ring, with the hex that it was last drawn to.
    Shape(Option<Hex>),
    Marquee {
        before: Hexes,
        trail: Vec<Point>,
    },
    /// With where the patch lies from the hex under the pointer.
    Patch(Offset, Box<Floating>),
}

impl Stroke {
    pub fn press(scope: &mut Scope, point: Point, keys: Keys) -> Self {
        let gesture = scope.desk.new_gesture();
        let mut stroke = Self { gesture, origin: point, last: point, has_moved: false, keys, hold: Hold::Nothing };
        stroke.hold = match scope.desk.tool {
            _ if scope.desk.map.draft.is_some() => Hold::Sheet,
            _ if scope.desk.picking.is_some() => paint::press(scope, &stroke),
            Tool::Select => match arrange::press(scope, point) {
                Hold::Sheet => marquee::grab(scope, point, keys).unwrap_or(Hold::Sheet),
                hold => hold,
            },
            Tool::Box => arrange::press(scope, point),
            tool if tool.selects_hexes() => marquee::press(scope, point, keys),
            _ => paint::press(scope, &stroke),
        };
        paint::drag(scope, &mut stroke, point);
        shapes::drag(scope, &mut stroke, point);
        stroke
    }

    pub fn drag(&mut self, scope: &mut Scope, point: Point) {
        self.has_moved |= self.origin.distance(point) * scope.desk.camera.scale > CLICK_SLOP;
        if self.has_moved {
            arrange::drag(scope, self, point);
            paint::drag(scope, self, point);
            shapes::drag(scope, self, point);
            marquee::drag(scope, self, point);
            self.last = point;
        }
    }

    pub fn release(mut self, scope: &mut Scope, point: Point) {
        self.drag(scope, point);
        let ground = scope.project.ground();
        match &mut scope.desk.map.draft {
            Some(Draft::Numbering(draft)) if !self.has_moved => draft.pin(ground, ground.layout.hex_at(point)),
            Some(_) => {}
            None => {
                arrange::release(scope, &self, point);
                paint::release(scope, &self, point);
                marquee::release(scope, &self, point);
            }
        }
    }

    pub fn abandon(self, scope: &mut Scope) {
        scope.actions.push(Action::Abandon(self.gesture));
        match self.hold {
            Hold::Marquee { before, .. } => scope.desk.select_hexes(before),
            Hold::Patch(_, floating) => {
                scope.actions.push(Action::Abandon(floating.gesture));
                scope.desk.select_hexes(floating.home.map(|home| home.hexes).unwrap_or_default());
            }
            _ => {}
        }
    }
}

/// What the tool in hand will do, and the keys that change that.
pub fn hint(desk: &Desk, game: &Game) -> (String, &'static [(&'static str, &'static str)]) {
    const PAN: (&str, &str) = ("Space", "pan");
    const UNDRAW: &[(&str, &str)] = &[("Shift", "erase"), PAN];
    let name = |kind, id: Option<&str>| id.map_or("nothing".into(), |id| game.name_of(kind, id).to_lowercase());
    let terrain = name(Kind::Terrain, desk.terrain.as_ref().map(AsRef::as_ref));
    const COMBINE: &[(&str, &str)] = &[("Shift", "add"), ("Ctrl", "take out"), PAN];
    let paint = match paints_level(desk) {
        true => format!("level {}", desk.level),
        false if desk.map.paints_second => format!("{terrain} as a second terrain"),
        false => terrain.clone(),
    };
    let (text, keys): (String, &[_]) = match desk.tool {
        _ if desk.picking.is_some() => {
            ("Click a hex to add it, or again to take it out.".into(), &[("Enter", "done"), PAN])
        }
        tool if (tool == Tool::Select || tool.selects_hexes()) && matches!(desk.selection, Selection::Hexes(_)) => (
            "Drag the selected hexes to move them.".into(),
            &[(", .", "rotate"), ("F", "mirror"), ("Shift", "add"), ("Ctrl", "take out"), ("Esc", "deselect")],
        ),
        Tool::Rectangle => ("Drag a rectangle round the hexes to select.".into(), COMBINE),
        Tool::Lasso => ("Draw a line round the hexes to select.".into(), COMBINE),
        Tool::Wand => ("Click a hex to select it with all like hexes that join it.".into(), COMBINE),
        Tool::Line => (format!("Drag from end to end to paint a line of {paint}."), UNDRAW),
        Tool::Ring => (format!("Drag outward from the middle to paint a ring of {paint}."), UNDRAW),
        Tool::Select => match desk.selection {
            Selection::Box(_) => {
                ("Drag the box to move it, or onto another box to link the two.".into(), &[("Del", "delete"), PAN])
            }
            Selection::Units(_) => ("Drag counters to another hex or box.".into(), &[("Del", "back to the tray"), PAN]),
            _ => (
                "Click a hex, box or counter. Drag a counter or box to move it, and the map to pan.".into(),
                &[("Wheel", "zoom")],
            ),
        },
        Tool::Brush => (format!("Click or drag to paint {paint}."), UNDRAW),
        Tool::Fill => (format!("Click to fill a patch of like hexes with {paint}."), &[PAN]),
        Tool::Pick => ("Click a hex to take up its terrain.".into(), &[PAN]),
        Tool::Hexside => (
            format!("Drag along hexsides to draw a {}.", name(Kind::Hexside, desk.hexside.as_ref().map(AsRef::as_ref))),
            UNDRAW,
        ),
        Tool::Road => (
            format!("Drag from hex to hex to draw a {}.", name(Kind::Road, desk.road.as_ref().map(AsRef::as_ref))),
            UNDRAW,
        ),
        Tool::Level => (format!("Click or drag to set hexes to level {}.", desk.level), UNDRAW),
        Tool::Erase => {
            ("Click or drag to erase what you start on: a road, a stream, or else the terrain.".into(), &[PAN])
        }
        Tool::Name => ("Click a hex, then type its name.".into(), &[PAN]),
        Tool::Zone => match &desk.selection {
            Selection::Zone(id) => (
                format!("Click or drag to put hexes in {}, or to take them out.", game.name_of(Kind::Zone, id)),
                &[PAN],
            ),
            _ => ("Click or drag to make a new zone, or choose one in the palette.".into(), &[PAN]),
        },
        Tool::Box => {
            let kind = desk.box_kind.unwrap_or(BoxKind::Town).word();
            (
                format!(
                    "Click beside the map to add this {kind} box, linked to the selected one. Drag one box onto another to link them."
                ),
                &[("Esc", "select"), PAN],
            )
        }
    };
    (text, keys)
}
