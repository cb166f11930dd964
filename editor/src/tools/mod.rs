//! What the pointer does on the map. A tool turns a stroke into edits, and its hint follows from its state.
//! Nothing here draws. To add a tool, write a file with its [`Kit`], and name that in [`RAIL`].

mod arrange;
mod counters;
mod eraser;
mod lines;
mod lists;
pub mod marquee;
mod paint;
mod panels;
pub mod patch;
mod place_names;
mod shapes;
mod track_boxes;

pub use counters::{set_up, spot_of};
pub use eraser::Erasing;
pub use paint::{brush, paints_level};
pub use place_names::movable_name;
pub use track_boxes::{extend_track, link_target, place_for_new_box};

use crate::state::map::{Draft, FloatingPatch};
use crate::state::{Action, Desk, Hexes, MapLayer, Notice, Scope, Tool};
use kurbo::{Point, Vec2};
use sandtable_format::edit::Gesture;
use sandtable_format::hex::{Corner, Hex, Layout, Offset};
use sandtable_format::model::{BoxId, Game, Kind, PanelId, UnitId};

/// How far, in pixels, the pointer may wander in a click.
const CLICK_SLOP: f64 = 5.0;

/// Every tool, in the groups of the rail and the menu.
pub const RAIL: &[&[Kit]] = &[
    &[
        arrange::SELECT,
        marquee::RECTANGLE,
        marquee::LASSO,
        marquee::WAND,
    ],
    &[
        paint::BRUSH,
        shapes::LINE,
        shapes::RING,
        paint::FILL,
        paint::PICK,
        lines::HEXSIDE,
        lines::ROAD,
        paint::LEVEL,
        eraser::ERASE,
    ],
    &[place_names::NAME, lists::ZONE, track_boxes::BOX],
];

/// What a tool does.
pub struct Kit {
    pub tool: Tool,
    /// It may set what the stroke has hold of.
    press: fn(&mut Scope, &mut Stroke),
    drag: fn(&mut Scope, &mut Stroke, Point),
    release: fn(&mut Scope, &Stroke, Point),
    hint: fn(&Desk, &Game) -> Hint,
}

/// A sentence for the status bar, and keys with what they do.
type Hint = (String, &'static [(&'static str, &'static str)]);

const PAN: (&str, &str) = ("Space", "pan");
const UNDRAW: &[(&str, &str)] = &[("Shift", "erase"), PAN];

impl Kit {
    /// One that does all at the press.
    const fn new(
        tool: Tool,
        press: fn(&mut Scope, &mut Stroke),
        hint: fn(&Desk, &Game) -> Hint,
    ) -> Self {
        Self {
            tool,
            press,
            drag: |_, _, _| {},
            release: |_, _, _| {},
            hint,
        }
    }

    fn in_hand(desk: &Desk) -> &'static Self {
        let tool = if desk.map.picking.is_some() {
            Tool::ZONE
        } else {
            desk.map.tool
        };
        RAIL.iter()
            .copied()
            .flatten()
            .find(|kit| kit.tool == tool)
            .unwrap_or(&arrange::SELECT)
    }
}

/// The pointer from press to release, in map units.
pub struct Stroke {
    kit: &'static Kit,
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
    List {
        /// Whether hexes are going into the list, and not out of it.
        adds: bool,
    },
    /// With where its centre is from the pointer.
    Box(BoxId, Vec2),
    Units(Vec<UnitId>),
    /// With where it lay at the press.
    Panel(PanelId, kurbo::Rect),
    PanelCorner(PanelId),
    /// The place name of a hex, with where its middle is from the pointer.
    Name {
        hex: Hex,
        text: String,
        to_middle: Vec2,
    },
    /// A line or ring, with the hex that it was last drawn to.
    Shape(Option<Hex>),
    Marquee {
        before: Hexes,
        trail: Vec<Point>,
    },
    /// With where the patch lies from the hex under the pointer.
    Patch(Offset, Box<FloatingPatch>),
}

impl Stroke {
    /// Begins a stroke of the tool in hand.
    pub fn press(scope: &mut Scope, point: Point, keys: Keys) -> Self {
        let gesture = scope.desk.new_gesture();
        let kit = Kit::in_hand(scope.desk);
        let mut stroke = Self {
            kit,
            gesture,
            origin: point,
            last: point,
            has_moved: false,
            keys,
            hold: Hold::Nothing,
        };
        match scope.desk.map.draft {
            Some(_) => {
                stroke.kit = &arrange::SELECT;
                stroke.hold = Hold::Sheet;
            }
            None => (kit.press)(scope, &mut stroke),
        }
        stroke
    }

    /// The tool is told nothing until the pointer has gone further than it may in a click.
    pub fn drag(&mut self, scope: &mut Scope, point: Point) {
        self.has_moved |= self.origin.distance(point) * scope.desk.camera.scale > CLICK_SLOP;
        if self.has_moved {
            (self.kit.drag)(scope, self, point);
            self.last = point;
        }
    }

    /// Ends the stroke at a point.
    pub fn release(mut self, scope: &mut Scope, point: Point) {
        self.drag(scope, point);
        let ground = scope.project.ground();
        match &mut scope.desk.map.draft {
            Some(Draft::Numbering(draft)) if !self.has_moved => {
                draft.pin(ground, ground.layout.hex_at(point))
            }
            Some(_) => {}
            None => (self.kit.release)(scope, &self, point),
        }
    }

    /// The hexes from the last point to this one, since pointer samples skip some.
    fn swept(&self, layout: Layout, point: Point) -> Vec<Hex> {
        layout.line(layout.hex_at(self.last), layout.hex_at(point))
    }

    fn erases(&self) -> bool {
        self.keys.shift || self.kit.tool == Tool::ERASE
    }

    /// Takes back all that the stroke has done.
    pub fn abandon(self, scope: &mut Scope) {
        scope.actions.push(Action::Abandon(self.gesture));
        match self.hold {
            Hold::Marquee { before, .. } => scope.desk.select_hexes(before),
            Hold::Patch(_, floating) => {
                scope.actions.push(Action::Abandon(floating.gesture));
                scope
                    .desk
                    .select_hexes(floating.home.map(|home| home.hexes).unwrap_or_default());
            }
            _ => {}
        }
    }
}

/// What the tool in hand will do.
pub fn hint(desk: &Desk, game: &Game) -> Hint {
    (Kit::in_hand(desk).hint)(desk, game)
}

fn name_in_hand(game: &Game, kind: Kind, id: Option<impl AsRef<str>>) -> String {
    id.map_or("nothing".into(), |id| game.name_of(kind, id).to_lowercase())
}

/// Whether a layer is neither locked nor hidden. If it is, the designer is told so.
fn may_change(scope: &mut Scope, layer: MapLayer) -> bool {
    let is_locked = scope.desk.map.locked.contains(&layer);
    // The zone tool shows the zones itself.
    let is_shown = scope.desk.shows(layer) || layer == MapLayer::Zones;
    if is_shown && !is_locked {
        return true;
    }
    let state = if is_locked { "locked" } else { "hidden" };
    let text = format!(
        "The layer “{}” is {state}. Change that under Layers, at the foot of the palette.",
        layer.name()
    );
    scope.desk.notice = Some(Notice::problem(text));
    false
}
