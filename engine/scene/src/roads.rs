//! What runs through hexes: roads and railways, and their bridges and fords.

use super::lines::{Crossing, Stretch, dashes, junction, stations, stroke, swatch_line, ties};
use super::{Detail, Drawing, LineStyle, Pen, Scenery, ink};
use kurbo::{Point, Vec2};
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::RoadLook::*;
use sandtable_format::model::{Color, RoadLook};

type RoadStyle = LineStyle<RoadLook>;

/// A bridge or a ford in its place.
struct CrossingSite {
    crossing: Crossing,
    middle: Point,
    /// The way over the water.
    along: Vec2,
}

/// A sample around the origin, for a palette.
pub fn road_swatch(style: RoadStyle) -> Drawing {
    let mut drawing = style.crossing().map(Crossing::swatch).unwrap_or_default();
    style.draw(&mut drawing, &swatch_line(), Detail::Full);
    drawing
}

impl RoadStyle {
    fn crossing(self) -> Option<Crossing> {
        match self.look {
            Bridge => Some(Crossing::Bridge(self.color)),
            Ford => Some(Crossing::Ford(self.color)),
            _ => None,
        }
    }

    fn draw(self, drawing: &mut Drawing, stretches: &[Stretch], detail: Detail) {
        if detail < Detail::Plain {
            return self.draw_from_afar(drawing, stretches);
        }
        let color = self.color;
        let casing = self.casing();
        let thin = Pen::new(color, 0.055).at_least(1.0);
        match self.look {
            Bridge | Ford => {}
            Trail => {
                for (point, _) in stations(stretches, 0.17) {
                    drawing.disc(point, 0.04, color);
                }
            }
            Lane => dashes(drawing, stretches, 0.33, 0.2, thin),
            Road => {
                let pens = [Pen::new(casing, 0.2), Pen::new(color, 0.12)];
                stroke(drawing, stretches, &pens);
            }
            Paved => {
                let pens = [Pen::new(casing, 0.22), Pen::new(color, 0.15)];
                stroke(drawing, stretches, &pens);
                let joints = Pen::new(casing.faded(0.55), 0.02);
                ties(drawing, stretches, 0.15, 0.15, joints);
            }
            Motorway => {
                let median = Pen::new(ink::PALE, 0.035);
                let pens = [Pen::new(casing, 0.29), Pen::new(color, 0.22), median];
                stroke(drawing, stretches, &pens);
            }
            Railway => {
                stroke(drawing, stretches, &[thin]);
                ties(drawing, stretches, 0.24, 0.21, Pen::new(color, 0.035));
            }
        }
    }

    /// A large road is one thin line, and a small one is left out.
    fn draw_from_afar(self, drawing: &mut Drawing, stretches: &[Stretch]) {
        let pen = match self.look {
            Bridge | Ford | Trail | Lane => return,
            Road | Paved => Pen::pixels(self.casing(), 1.2),
            Motorway => Pen::pixels(self.color, 2.0),
            Railway => Pen::pixels(self.color, 1.0),
        };
        stroke(drawing, stretches, &[pen]);
    }

    /// The colour of its edges.
    fn casing(self) -> Color {
        ink::ROAD_CASING.mixed(ink::tone(self.color, 3.0), 0.2)
    }
}

impl Scenery {
    /// Where roads pass through a hex: off its centre toward the inside of a bend, so that one
    /// that runs against the grain of the grid does not snake.
    pub(super) fn hub(&self, hex: Hex) -> Point {
        let layout = self.ground().layout;
        let joined = layout
            .neighbours(hex)
            .into_iter()
            .filter(|&other| self.has_road(Hexside::between(hex, other)));
        match joined.map(|other| layout.centre(other)).collect::<Vec<_>>()[..] {
            [before, after] => layout.centre(hex).lerp(before.midpoint(after), 0.33),
            _ => layout.centre(hex),
        }
    }

    fn roads_over(&self, side: Hexside) -> impl Iterator<Item = RoadStyle> {
        self.ground()
            .roads(side)
            .iter()
            .map(|&kind| self.roads[kind])
    }

    fn has_road(&self, side: Hexside) -> bool {
        !self.ground().roads(side).is_empty()
    }

    fn stretches_in(&self, hex: Hex, style: RoadStyle) -> Vec<Stretch> {
        let ground = self.ground();
        let layout = self.ground().layout;
        let neighbours = layout.neighbours(hex);
        let over = |side: usize| self.roads_over(Hexside::between(hex, neighbours[side]));
        let mut exits: Vec<_> = (0..6)
            .filter(|&side| over(side).any(|own| own == style))
            .collect();
        if exits.is_empty() {
            return Vec::new();
        }
        // A road that stops beside a bridge or a ford goes on down to it.
        if exits.len() == 1 {
            exits.extend((0..6).filter(|&side| {
                over(side).count() > 0 && over(side).all(|own| own.crossing().is_some())
            }));
        }
        let hub = self.hub(hex);
        let mut ends: Vec<_> = exits
            .iter()
            .map(|&side| hub.midpoint(self.hub(neighbours[side])))
            .collect();
        // A road that heads off the map runs on to the frame.
        if let [only] = exits[..] {
            let ahead = neighbours[(only + 3) % 6];
            if !ground.in_frame(ahead) {
                ends.push(layout.centre(ahead));
            }
        }
        junction(hub, &ends)
    }

    /// A road over water has a bridge, unless the game puts a ford there.
    fn crossing_at(&self, side: Hexside) -> Option<Crossing> {
        let mut stated = self
            .roads_over(side)
            .filter_map(RoadStyle::crossing)
            .chain(self.styles_on(side).filter_map(|it| it.crossing()));
        if let Some(crossing) = stated.next() {
            return Some(crossing);
        }
        if self.has_road(side) && self.styles_on(side).any(|it| it.look.is_water()) {
            return Some(Crossing::Bridge(ink::INK));
        }
        None
    }

    /// It lies along its road, or square to the hexside if it has none.
    fn crossing_site(&self, side: Hexside) -> Option<CrossingSite> {
        let crossing = self.crossing_at(side)?;
        let [from, to] = if self.has_road(side) {
            side.hexes().map(|hex| self.hub(hex))
        } else {
            side.hexes().map(|hex| self.ground().layout.centre(hex))
        };
        Some(CrossingSite {
            crossing,
            middle: from.midpoint(to),
            along: (to - from).normalize(),
        })
    }

    pub(super) fn draw_roads(&self, drawing: &mut Drawing, near: &[Hex], detail: Detail) {
        let layout = self.ground().layout;
        let mut sites = Vec::new();
        if detail >= Detail::Plain {
            for &hex in near {
                let sides = (0..3).map(|side| Hexside::between(hex, layout.neighbour(hex, side)));
                sites.extend(sides.filter_map(|side| self.crossing_site(side)));
            }
        }
        for site in &sites {
            site.crossing.draw_deck(drawing, site.middle, site.along);
        }
        for style in LineStyle::in_drawing_order(&self.roads) {
            let stretches = near.iter().flat_map(|&hex| self.stretches_in(hex, style));
            style.draw(drawing, &Vec::from_iter(stretches), detail);
        }
        for site in &sites {
            site.crossing.draw(drawing, site.middle, site.along);
        }
    }
}
