//! What runs through hexes: roads and railways, and their bridges and fords.

use super::lines::{Crossing, Piece, dashes, junction, stations, stroke, swatch_line, ties};
use super::{Detail, Drawing, LineStyle, Pen, Scenery, ink};
use kurbo::Point;
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::RoadLook;
use sandtable_format::model::RoadLook::*;

type Style = LineStyle<RoadLook>;

/// A sample around the origin, for a palette.
pub fn road_swatch(style: Style) -> Drawing {
    let mut drawing = style.crossing().map(Crossing::swatch).unwrap_or_default();
    style.draw(&mut drawing, &swatch_line(), Detail::Full);
    drawing
}

impl Style {
    fn crossing(self) -> Option<Crossing> {
        match self.look {
            Bridge => Some(Crossing::Bridge(self.color)),
            Ford => Some(Crossing::Ford(self.color)),
            _ => None,
        }
    }

    fn draw(self, drawing: &mut Drawing, pieces: &[Piece], detail: Detail) {
        let color = self.color;
        let casing = ink::ROAD_CASING.mixed(ink::tone(self.color, 3.0), 0.2);
        let thin = |width| Pen {
            least_pixels: 1.0,
            ..Pen::new(color, width)
        };
        match (self.look, detail >= Detail::Plain) {
            (Bridge | Ford, _) | (Trail | Lane, false) => {}
            (Road | Paved, false) => stroke(drawing, pieces, &[Pen::pixels(casing, 1.2)]),
            (Motorway, false) => stroke(drawing, pieces, &[Pen::pixels(color, 2.0)]),
            (Railway, false) => stroke(drawing, pieces, &[thin(0.0)]),
            (Trail, _) => {
                for (point, _) in stations(pieces, 0.17) {
                    drawing.disc(point, 0.04, color);
                }
            }
            (Lane, _) => dashes(drawing, pieces, 0.33, 0.2, thin(0.055)),
            (Road, _) => stroke(
                drawing,
                pieces,
                &[Pen::new(casing, 0.2), Pen::new(color, 0.12)],
            ),
            (Paved, _) => {
                stroke(
                    drawing,
                    pieces,
                    &[Pen::new(casing, 0.22), Pen::new(color, 0.15)],
                );
                ties(
                    drawing,
                    pieces,
                    0.15,
                    0.15,
                    Pen::new(casing.faded(0.55), 0.02),
                );
            }
            (Motorway, _) => stroke(
                drawing,
                pieces,
                &[
                    Pen::new(casing, 0.29),
                    Pen::new(color, 0.22),
                    Pen::new(ink::PALE, 0.035),
                ],
            ),
            (Railway, _) => {
                stroke(drawing, pieces, &[thin(0.055)]);
                ties(drawing, pieces, 0.24, 0.21, Pen::new(color, 0.035));
            }
        }
    }
}

impl Scenery {
    /// Where roads pass through a hex: off its centre toward the inside of a bend, so that one
    /// that runs against the grain of the grid does not snake.
    pub(super) fn hub(&self, hex: Hex) -> Point {
        let ground = self.ground();
        let layout = self.ground().layout;
        let joined = layout
            .neighbours(hex)
            .into_iter()
            .filter(|&other| !ground.roads(Hexside::between(hex, other)).is_empty());
        match joined.map(|other| layout.centre(other)).collect::<Vec<_>>()[..] {
            [before, after] => layout.centre(hex).lerp(before.midpoint(after), 0.33),
            _ => layout.centre(hex),
        }
    }

    fn roads_over(&self, side: Hexside) -> impl Iterator<Item = Style> {
        self.ground()
            .roads(side)
            .iter()
            .map(|&kind| self.roads[kind])
    }

    fn pieces_in(&self, hex: Hex, style: Style) -> Vec<Piece> {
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
            let ahead = Some(neighbours[(only + 3) % 6]).filter(|&ahead| !ground.in_frame(ahead));
            ends.extend(ahead.map(|ahead| layout.centre(ahead)));
        }
        junction(hub, &ends)
    }

    /// A road over water has a bridge, unless the game puts a ford there.
    fn crossing_at(&self, side: Hexside) -> Option<Crossing> {
        let mut stated = self
            .roads_over(side)
            .filter_map(Style::crossing)
            .chain(self.styles_on(side).filter_map(|it| it.crossing()));
        let needs_one = || {
            self.roads_over(side).count() > 0 && self.styles_on(side).any(|it| it.look.is_water())
        };
        match stated.next() {
            None if needs_one() => Some(Crossing::Bridge(ink::INK)),
            crossing => crossing,
        }
    }

    pub(super) fn draw_roads(&self, drawing: &mut Drawing, near: &[Hex], detail: Detail) {
        let layout = self.ground().layout;
        let sides = near.iter().flat_map(|&hex| {
            (0..3).map(move |side| Hexside::between(hex, layout.neighbour(hex, side)))
        });
        let site = |side: Hexside| {
            let crossing = self.crossing_at(side)?;
            let [a, b] = side.hexes();
            let [from, to] = [a, b].map(|hex| self.hub(hex));
            let [from, to] = if self.roads_over(side).count() > 0 {
                [from, to]
            } else {
                [a, b].map(|hex| layout.centre(hex))
            };
            Some((crossing, from.midpoint(to), (to - from).normalize()))
        };
        let crossings: Vec<_> = if detail >= Detail::Plain {
            sides.filter_map(site).collect()
        } else {
            Vec::new()
        };
        for &(crossing, middle, along) in &crossings {
            crossing.draw_deck(drawing, middle, along);
        }
        let mut styles = self.roads.clone();
        styles.sort_by_key(|style| (style.look, style.color.0));
        styles.dedup();
        for style in styles {
            style.draw(
                drawing,
                &Vec::from_iter(near.iter().flat_map(|&hex| self.pieces_in(hex, style))),
                detail,
            );
        }
        for &(crossing, middle, along) in &crossings {
            crossing.draw(drawing, middle, along);
        }
    }
}
