//! Place names: where each one lies, and how large it is. A name never leaves the map's frame.

use super::hex_numbers::{NUMBER_HALF_HEIGHT, NUMBER_HALF_WIDTH, NUMBER_RISE};
use super::{COUNTER_SIZE, Detail, Drawing, Face, Pile, Scenery, TerrainStyle, ink};
use kurbo::{Affine, Line, ParamCurve, ParamCurveNearest, Point, Rect, Vec2};
use sandtable_format::hex::{HEX_WIDTH, Hex};
use sandtable_format::model::PlaceName;
use smallvec::SmallVec;

const FACE: Face = Face::SerifItalic;
/// From the middle of a line to the top or the foot of most letters, in ems.
const HALF_HEIGHT: f64 = 0.43;
/// From the middle of a line down to its baseline, along which it is bent, in ems.
const BASELINE: f64 = 0.21;
/// How far ink and halo may reach from a name's spine, in ems.
const INK_REACH: f64 = 0.65;
/// The same for a name that is turned or bent, whose letters lead with their corners.
const SLANTED_INK_REACH: f64 = 0.9;
/// From the middle of a stack to its edge, with the counters that show from under the top one.
const HALF_A_STACK: f64 = COUNTER_SIZE / 2.0 + 0.1;
/// How far a name moves each way to get clear of counters, in map units.
const FURTHEST_STEP: f64 = 2.6;
/// A name moves only if it and its steps together are no longer than this.
const LONGEST_DODGE: f64 = 16.0;

/// A place name as it lies on the sheet.
#[derive(Clone, Debug)]
pub struct PlacedName<'a> {
    /// The hex that it names.
    pub hex: Hex,
    /// The middle of its text.
    pub centre: Point,
    /// Holds all its letters.
    pub bounds: Rect,
    name: &'a PlaceName,
    size: f64,
    /// A line through the middle of its letters, from the first to the last.
    pub(super) spine: SmallVec<[Point; 2]>,
}

impl PlacedName<'_> {
    /// Its words.
    pub fn text(&self) -> &str {
        self.name.text()
    }

    /// From a point to the nearest point of its spine.
    fn way_from(&self, point: Point) -> Vec2 {
        let mut shortest = Vec2::new(f64::INFINITY, 0.0);
        for ends in self.spine.windows(2) {
            let leg = Line::new(ends[0], ends[1]);
            let way = leg.eval(leg.nearest(point, 0.01).t) - point;
            if way.hypot2() < shortest.hypot2() {
                shortest = way;
            }
        }
        shortest
    }

    fn distance_to(&self, point: Point) -> f64 {
        self.way_from(point).hypot()
    }

    /// Whether a stack of counters with its middle at a point would lie on its letters.
    fn is_under(&self, stack: Point) -> bool {
        let near = self.bounds.inflate(COUNTER_SIZE, COUNTER_SIZE);
        if !near.contains(stack) {
            return false;
        }
        let way = self.way_from(stack);
        way.x.abs().max(way.y.abs()) < HALF_A_STACK + HALF_HEIGHT * self.size
    }

    fn is_under_any(&self, stacks: &[Point]) -> bool {
        stacks.iter().any(|&stack| self.is_under(stack))
    }

    /// Whether its letters would lie on a hex number that has its middle at a point.
    pub(super) fn covers_number_at(&self, middle: Point) -> bool {
        let reach = HALF_HEIGHT * self.size + NUMBER_HALF_HEIGHT;
        let mut digits = [-0.8, 0.0, 0.8]
            .into_iter()
            .map(|share| middle + (share * NUMBER_HALF_WIDTH, 0.0));
        self.bounds
            .inflate(NUMBER_HALF_WIDTH, NUMBER_HALF_HEIGHT)
            .contains(middle)
            && digits.any(|digit| self.distance_to(digit) < reach)
    }

    /// The same name with its middle at a point, or as near to it as the frame allows.
    fn moved_to(&self, centre: Point, frame: Rect) -> Self {
        let bounds = self.bounds + (centre - self.centre);
        let inward = Vec2::new(
            (frame.x0 - bounds.x0).max(0.0) + (frame.x1 - bounds.x1).min(0.0),
            (frame.y0 - bounds.y0).max(0.0) + (frame.y1 - bounds.y1).min(0.0),
        );
        let shift = centre + inward - self.centre;
        let spine = self.spine.iter().map(|&point| point + shift).collect();
        Self {
            centre: self.centre + shift,
            bounds: self.bounds + shift,
            spine,
            ..*self
        }
    }
}

/// For letters of size 1 around the origin. It follows the arc on which the renderers set them.
fn spine_of(name: &PlaceName) -> SmallVec<[Point; 2]> {
    const LEGS_OF_AN_ARC: i32 = 12;
    let width = FACE.width_of(name.text()).max(0.01);
    let curvature = (name.bend().to_radians() / width).clamp(-0.8, 0.8);
    let half_length = (width / 2.0 - HALF_HEIGHT).max(0.01);
    let turned = Affine::rotate(name.angle().to_radians());
    if curvature.abs() < 1e-6 {
        return [-half_length, half_length]
            .into_iter()
            .map(|x| turned * Point::new(x, 0.0))
            .collect();
    }
    let point = |leg: i32| {
        let turn =
            half_length * (2.0 * f64::from(leg) / f64::from(LEGS_OF_AN_ARC) - 1.0) * curvature;
        let radius = 1.0 / curvature + BASELINE;
        turned * Point::new(radius * turn.sin(), radius * (1.0 - turn.cos()))
    };
    (0..=LEGS_OF_AN_ARC).map(point).collect()
}

impl Scenery {
    /// The same scenery, for drawing an area in which names make way for some piles.
    pub fn around_counters(&self, piles: &[Pile], area: Rect) -> Self {
        // A name that reaches into the area may have been moved by a counter well outside it.
        let near = area.inflate(LONGEST_DODGE, LONGEST_DODGE);
        let points = piles.iter().map(|pile| pile.point);
        Self {
            counters: points.filter(|&point| near.contains(point)).collect(),
            ..self.clone()
        }
    }

    /// The nearest place at which no counter lies on a name. In a crowd it stays where it is.
    fn clear_of_counters<'a>(&self, name: PlacedName<'a>, counters: &[Point]) -> PlacedName<'a> {
        let is_too_long = name.bounds.width() > LONGEST_DODGE - 2.0 * FURTHEST_STEP;
        if is_too_long || !name.is_under_any(counters) {
            return name;
        }
        let mut steps = Vec::new();
        for across in -6..=6 {
            for down in -6..=6 {
                steps.push(Vec2::new(across.into(), down.into()) * FURTHEST_STEP / 6.0);
            }
        }
        // It stays near its hex, more than near where it was.
        let hex = self.ground().layout.centre(name.hex);
        let remoteness = |step: &Vec2| step.hypot() + (name.centre + *step).distance(hex);
        steps.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        let mut clear = steps
            .iter()
            .map(|&step| name.moved_to(name.centre + step, self.frame))
            .filter(|it| !it.is_under_any(counters))
            .peekable();
        let Some(nearest) = clear.peek().cloned() else {
            return name;
        };
        // It keeps off its own hex if it can, where the roofs and the victory points are printed.
        clear.find(|it| !it.is_under(hex)).unwrap_or(nearest)
    }

    /// The names that reach into a rectangle and are drawn at this detail, from the bottom.
    pub(super) fn names_in(&self, rect: Rect, detail: Detail) -> Vec<PlacedName<'_>> {
        self.names_dodging(&self.counters, rect, detail)
    }

    fn names_dodging(&self, counters: &[Point], rect: Rect, detail: Detail) -> Vec<PlacedName<'_>> {
        let ground = self.ground();
        let mut placed = Vec::new();
        if detail < Detail::Far {
            return placed;
        }
        let names = self
            .reading
            .game
            .map
            .iter()
            .flat_map(|map| map.labels.values());
        for (&hex, name) in ground.named().iter().zip(names) {
            let Some(hex) = hex else { continue };
            let wanted = ground.layout.centre(hex) + name.offset().unwrap_or_default() * HEX_WIDTH;
            let anchor = Point::new(
                wanted.x.max(self.frame.x0).min(self.frame.x1),
                wanted.y.max(self.frame.y0).min(self.frame.y1),
            );
            // Measuring takes time, so a name that could not reach so far is passed over.
            let reach = 2.0 + FURTHEST_STEP + name.size() * (name.text().len() + 2) as f64;
            if !rect.inflate(reach, reach).contains(anchor) || !ground.contains(hex) {
                continue;
            }
            let is_town = self.styles(hex).any(TerrainStyle::is_built_up);
            let least_detail = if is_town || name.size() >= 1.5 {
                Detail::Far
            } else {
                Detail::Plain
            };
            if detail >= least_detail {
                let lettered = self.lettered(hex, name, is_town);
                let name = if name.offset().is_some() {
                    lettered.moved_to(wanted, self.frame)
                } else {
                    self.clear_of_print(&lettered, wanted, is_town)
                };
                placed.push(self.clear_of_counters(name, counters));
            }
        }
        // Seen from afar, a name is lettered larger than it is.
        let margin = if detail == Detail::Full { 0.0 } else { 12.0 };
        placed.retain(|name| name.bounds.inflate(margin, margin).overlaps(rect));
        placed
    }

    /// A name at its size, with its middle at the origin.
    fn lettered<'a>(&self, hex: Hex, name: &'a PlaceName, is_town: bool) -> PlacedName<'a> {
        let spine = spine_of(name);
        let bounds = spine
            .iter()
            .fold(Rect::from_points(spine[0], spine[0]), |all, &point| {
                all.union_pt(point)
            });
        let reach = if name.angle() == 0.0 && name.bend() == 0.0 {
            INK_REACH
        } else {
            SLANTED_INK_REACH
        };
        let bounds = bounds.inflate(reach, reach);
        let largest =
            (self.frame.width() / bounds.width()).min(self.frame.height() / bounds.height());
        let size = (name.size() * if is_town { 0.74 } else { 0.64 }).min(largest);
        let spine = spine
            .iter()
            .map(|&point| Affine::scale(size) * point)
            .collect();
        PlacedName {
            hex,
            centre: Point::ZERO,
            bounds: bounds.scale_from_origin(size),
            name,
            size,
            spine,
        }
    }

    /// A town's name stands clear of its roofs. Any name keeps between the rows of hex numbers if it can.
    fn clear_of_print<'a>(
        &self,
        lettered: &PlacedName<'a>,
        wanted: Point,
        is_town: bool,
    ) -> PlacedName<'a> {
        let clearance = HALF_HEIGHT * lettered.size + NUMBER_HALF_HEIGHT + 0.02;
        let over_number = -NUMBER_RISE - clearance;
        let under_number = -NUMBER_RISE + clearance;
        let at_foot = under_number + HEX_WIDTH / 2.0;
        let beneath = under_number + HEX_WIDTH;
        let drops: &[f64] = if is_town {
            &[over_number, beneath, at_foot]
        } else {
            &[0.0, under_number, at_foot]
        };
        let down = Vec2::from_angle(lettered.name.angle().to_radians()).turn_90();
        let lowered = |drop: f64| lettered.moved_to(wanted + down * drop, self.frame);
        let mut clear = drops
            .iter()
            .map(|&drop| lowered(drop))
            .filter(|placed| !self.covers_a_number(placed));
        let Some(first) = clear.next() else {
            return lowered(drops[0]);
        };
        if is_town && self.covers_roofs(&first) {
            return clear
                .find(|placed| !self.covers_roofs(placed))
                .unwrap_or(first);
        }
        first
    }

    fn covers_roofs(&self, name: &PlacedName) -> bool {
        self.styles(self.ground().layout.hex_at(name.centre))
            .any(TerrainStyle::is_built_up)
    }

    fn covers_a_number(&self, name: &PlacedName) -> bool {
        let ground = self.ground();
        let numbers = name.bounds.inflate(NUMBER_HALF_WIDTH, NUMBER_HALF_HEIGHT);
        let mut hexes = self
            .places_in(numbers + Vec2::new(0.0, NUMBER_RISE))
            .filter(|&hex| ground.contains(hex));
        hexes.any(|hex| name.covers_number_at(ground.layout.centre(hex) - (0.0, NUMBER_RISE)))
    }

    /// The uppermost name that has a letter at a point, among those that are drawn at this detail.
    pub fn name_at(&self, point: Point, piles: &[Pile], detail: Detail) -> Option<PlacedName<'_>> {
        let spot = Rect::from_points(point, point);
        let crowded = self.around_counters(piles, spot);
        let names = self.names_dodging(&crowded.counters, spot, detail);
        names
            .into_iter()
            .rfind(|name| name.distance_to(point) <= 0.5 * name.size)
    }

    /// Draws the names that reach into a rectangle.
    pub fn draw_names(&self, drawing: &mut Drawing, rect: Rect, detail: Detail) {
        for placed in self.names_in(rect, detail) {
            let PlacedName { hex, name, .. } = placed;
            let is_wet = self.styles(hex).any(|style| style.look.is_wet());
            let color = if is_wet {
                ink::BANK.mixed(ink::INK, 0.45)
            } else {
                ink::INK
            };
            let text = drawing.text(name.text(), placed.centre, FACE, placed.size, color);
            text.halo = Some(self.color(hex).mixed(ink::PALE, 0.45));
            text.least_pixels = 12.5 * name.size().min(1.0);
            text.angle = name.angle().to_radians();
            text.bend = name.bend().to_radians();
        }
    }
}
