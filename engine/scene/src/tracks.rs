//! Approach tracks: cards, boxes, links, and the tethers from entry boxes to their hexes.

use super::drawing::flatten;
use super::{BoxSite, Card, Detail, Drawing, Face, Pen, Sheet, ink};
use kurbo::{CubicBez, Point, Rect, Shape as _, Vec2};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Beside, BoxId, BoxKind, Color, Kind, Track, box_size};

/// In map units: about three columns.
const LONGEST_TETHER_ON_THE_MAP: f64 = 5.0;

/// An entry box points at the map.
pub fn box_outline(kind: BoxKind, rect: Rect, beside: Beside) -> Vec<Point> {
    let Rect { x0, y0, x1, y1 } = rect;
    let cut = rect.height() * 0.14;
    let middle = rect.center().y;
    let points = match (kind, beside) {
        (BoxKind::Town, _) => return Drawing::square(rect).into(),
        (BoxKind::Travel, _) => return Drawing::rounded(rect, rect.height() / 2.0),
        (BoxKind::Delay, _) => vec![
            (x0 + cut, y0),
            (x1 - cut, y0),
            (x1, y0 + cut),
            (x1, y1 - cut),
            (x1 - cut, y1),
            (x0 + cut, y1),
            (x0, y1 - cut),
            (x0, y0 + cut),
        ],
        (BoxKind::Entry, Beside::East) => {
            vec![
                (x0, middle),
                (x0 + 2.3 * cut, y0),
                (x1, y0),
                (x1, y1),
                (x0 + 2.3 * cut, y1),
            ]
        }
        (BoxKind::Entry, Beside::West) => {
            vec![
                (x0, y0),
                (x1 - 2.3 * cut, y0),
                (x1, middle),
                (x1 - 2.3 * cut, y1),
                (x0, y1),
            ]
        }
    };
    points.into_iter().map(Point::from).collect()
}

fn draw_body(drawing: &mut Drawing, kind: BoxKind, rect: Rect, beside: Beside) {
    let (fill, edge) = match kind {
        BoxKind::Town => (ink::TOWN, ink::INK),
        BoxKind::Travel => (ink::PALE, ink::ROAD_CASING),
        BoxKind::Delay => (ink::DELAY, ink::INK),
        BoxKind::Entry => (ink::LILAC, ink::ENTRY),
    };
    drawing.fill(
        box_outline(kind, rect + Vec2::new(0.05, 0.07), beside),
        ink::INK.faded(0.15),
    );
    drawing.plate(
        box_outline(kind, rect, beside),
        fill,
        Pen {
            least_pixels: 1.0,
            ..Pen::new(edge, 0.055)
        },
    );
    if kind == BoxKind::Town {
        drawing.outline(
            Drawing::square(rect.inflate(-0.15, -0.15)),
            Pen::new(ink::SOFT_INK, 0.025),
        );
    }
    if kind == BoxKind::Delay {
        for stripe in
            (0..8).map(|index| Point::new(rect.x0 + 0.42 + 0.42 * f64::from(index), rect.y1 - 0.05))
        {
            drawing.fill(
                [(0.0, 0.0), (0.22, -0.28), (0.42, -0.28), (0.2, 0.0)]
                    .map(|offset| stripe + offset),
                ink::WARNING,
            );
        }
    }
}

fn draw_roofline(drawing: &mut Drawing, foot: Point, scale: f64) {
    for (x, width, wall, roof) in [
        (-0.6, 0.5, 0.42, 0.36),
        (0.0, 0.42, 0.78, 0.6),
        (0.58, 0.56, 0.38, 0.34),
    ] {
        let at = |dx: f64, dy: f64| foot + Vec2::new(x + dx * width, -dy) * scale;
        drawing.plate(
            [at(-0.5, 0.0), at(-0.5, wall), at(0.5, wall), at(0.5, 0.0)],
            ink::PALE,
            Pen::new(ink::ROAD_CASING, 0.03),
        );
        drawing.fill(
            [at(-0.65, wall), at(0.0, wall + roof), at(0.65, wall)],
            ink::ROOF,
        );
    }
}

/// A die's face: pips from 1 to 6, and the number beyond.
pub fn draw_die(
    drawing: &mut Drawing,
    centre: Point,
    size: f64,
    face: i32,
    fill: Color,
    pips: Color,
) {
    drawing.plate(
        Drawing::rounded(Rect::from_center_size(centre, (size, size)), size * 0.18),
        fill,
        Pen::pixels(pips.faded(0.6), 1.0),
    );
    if !(1..=6).contains(&face) {
        drawing
            .text(face.to_string(), centre, Face::SansBold, size * 0.5, pips)
            .widest = size * 0.85;
        return;
    }
    let pairs = [
        Vec2::new(1.0, -1.0),
        Vec2::new(1.0, 1.0),
        Vec2::new(1.0, 0.0),
    ]
    .into_iter()
    .take(face as usize / 2)
    .flat_map(|pip| [pip, -pip]);
    let middle = if face % 2 == 1 {
        Some(Vec2::ZERO)
    } else {
        None
    };
    for pip in pairs.chain(middle) {
        drawing.disc(centre + pip * size * 0.24, size * 0.085, pips);
    }
}

fn draw_letter(drawing: &mut Drawing, centre: Point, radius: f64, letter: &str, color: Color) {
    drawing.disc(centre, radius * 1.14, ink::WHITE);
    drawing.disc(centre, radius, color);
    drawing.text(letter, centre, Face::SansBold, radius * 1.3, ink::WHITE);
}

/// A box around the origin, for a palette.
pub fn box_swatch(kind: BoxKind) -> Drawing {
    let mut drawing = Drawing::default();
    draw_body(
        &mut drawing,
        kind,
        Rect::from_center_size(Point::ZERO, (4.2, box_size(kind).height.max(2.4))),
        Beside::East,
    );
    match kind {
        BoxKind::Town => draw_roofline(&mut drawing, Point::new(0.0, 1.0), 1.45),
        BoxKind::Travel => drawing.arrowhead(
            Point::new(0.55, 0.0),
            Vec2::new(1.0, 0.0),
            1.0,
            ink::ROAD_CASING,
        ),
        BoxKind::Delay => draw_die(
            &mut drawing,
            Point::new(0.0, -0.15),
            1.7,
            3,
            ink::PALE,
            ink::INK,
        ),
        BoxKind::Entry => draw_letter(&mut drawing, Point::new(0.3, 0.0), 0.85, "A", ink::ENTRY),
    }
    drawing
}

/// Where a line from a box's centre leaves it.
fn rim(rect: Rect, toward: Point) -> Point {
    let ray = toward - rect.center();
    rect.center()
        + ray
            * (rect.width() / 2.0 / ray.x.abs())
                .min(rect.height() / 2.0 / ray.y.abs())
                .min(0.5)
}

fn entry_pen(is_bad: bool) -> Pen {
    Pen {
        least_pixels: 1.3,
        dash: if is_bad { Some(0.22) } else { None },
        ..Pen::new(if is_bad { ink::ERROR } else { ink::ENTRY }, 0.06)
    }
}

impl Sheet {
    /// `is_bad` tells which entry hexes to draw as mistakes.
    pub fn draw_tracks(
        &self,
        drawing: &mut Drawing,
        area: Rect,
        detail: Detail,
        is_bad: impl Fn(&BoxId, Hex) -> bool,
    ) {
        let game = &self.reading.game;
        let near = area.inflate(4.0, 4.0);
        for card in self.cards.iter().filter(|card| card.rect.overlaps(near)) {
            if let Some((id, track)) = card
                .track
                .as_ref()
                .and_then(|id| game.tracks.get_key_value(id))
            {
                self.draw_card(drawing, card, &game.name_of(Kind::Track, id), track);
            }
        }
        for (id, site) in &self.boxes {
            for &hex in site.hexes.iter().take(60) {
                self.draw_tether(drawing, site, hex, is_bad(id, hex));
            }
        }
        let shown = self
            .boxes
            .iter()
            .filter(|(_, site)| site.rect.overlaps(near));
        for (id, site) in shown {
            self.draw_box(drawing, id, site, detail);
        }
    }

    /// One card with its boxes, apart from the map.
    pub fn draw_track(&self, drawing: &mut Drawing, card: &Card) {
        let game = &self.reading.game;
        let Some((id, track)) = card
            .track
            .as_ref()
            .and_then(|id| game.tracks.get_key_value(id))
        else {
            return;
        };
        self.draw_card(drawing, card, &game.name_of(Kind::Track, id), track);
        let own = self.boxes.iter().filter(|(_, site)| site.track == *id);
        for (id, site) in own {
            self.draw_box(drawing, id, site, Detail::Full);
        }
    }

    /// For a map whose tracks are elsewhere.
    pub fn draw_entry_hexes(&self, drawing: &mut Drawing) {
        for site in self.boxes.values() {
            for &hex in &site.hexes {
                self.draw_entry_hex(drawing, site, hex, entry_pen(false));
            }
        }
    }

    fn draw_entry_hex(&self, drawing: &mut Drawing, site: &BoxSite, hex: Hex, pen: Pen) {
        let layout = self.reading.ground.layout;
        let away = if site.beside == Beside::East {
            1.0
        } else {
            -1.0
        };
        let centre = layout.centre(hex);
        drawing.plate(
            layout.outline(hex).map(|corner| corner.lerp(centre, 0.05)),
            pen.color.faded(0.14),
            pen,
        );
        draw_letter(
            drawing,
            centre + (0.42 * away, 0.12),
            0.32,
            &site.letter,
            pen.color,
        );
    }

    fn draw_card(
        &self,
        drawing: &mut Drawing,
        Card { rect, .. }: &Card,
        name: &str,
        track: &Track,
    ) {
        let middle = rect.center().x;
        let rule = Pen::pixels(ink::RULE, 1.0);
        drawing.plate(Drawing::rounded(*rect, 0.15), ink::CARD, rule);
        drawing
            .text(
                name.to_uppercase(),
                Point::new(middle, rect.y0 + 0.85),
                Face::SerifTitle,
                0.72,
                ink::INK,
            )
            .widest = rect.width() - 1.0;
        for y in [rect.y0 + 1.6, rect.y1 - 2.0] {
            drawing.line(
                [Point::new(rect.x0 + 0.5, y), Point::new(rect.x1 - 0.5, y)],
                rule,
            );
        }
        let speed = track.speed;
        drawing.text(
            "Boxes a turn",
            Point::new(middle, rect.y1 - 1.45),
            Face::SerifItalic,
            0.66,
            ink::SOFT_INK,
        );
        let speeds = format!(
            "Foot {}      Mounted {}      Leaders {}",
            speed.normal(),
            speed.mounted(),
            speed.leader()
        );
        drawing.text(
            speeds,
            Point::new(middle, rect.y1 - 0.62),
            Face::Sans,
            0.54,
            ink::INK,
        );

        let distances = self.distances_to_map(track);
        for (a, b) in track.linked_pairs() {
            let (a, b) = if distances.get(a) < distances.get(b) {
                (b, a)
            } else {
                (a, b)
            };
            let Some(from) = self.boxes.get(a) else {
                continue;
            };
            let Some(to) = self.boxes.get(b) else {
                continue;
            };
            let ends = [from.rect.center(), to.rect.center()];
            drawing.line(ends, Pen::new(ink::ROAD_CASING, 0.26));
            drawing.line(ends, Pen::new(ink::ROAD, 0.16));
            let middle = rim(from.rect, ends[1]).midpoint(rim(to.rect, ends[0]));
            let way = ends[1] - ends[0];
            if distances.get(a) != distances.get(b) && way.length() > 0.0 {
                drawing.arrowhead(middle + way.normalize() * 0.3, way, 0.55, ink::ROAD_CASING);
            }
        }
    }

    fn draw_tether(&self, drawing: &mut Drawing, site: &BoxSite, hex: Hex, is_bad: bool) {
        let centre = self.reading.ground.layout.centre(hex);
        let pen = entry_pen(is_bad);
        let (tip_x, away) = if site.beside == Beside::East {
            (site.rect.x0, 1.0)
        } else {
            (site.rect.x1, -1.0)
        };
        let tip = Point::new(tip_x, site.rect.center().y);
        let end = centre + (0.85 * away, 0.0);
        let pull = Vec2::new(((tip.x - end.x).abs() * 0.6).max(1.0) * away, 0.0);
        // A line to a far hex would cross the battlefield, so there the letter has to do.
        let edge = tip.x.clamp(self.frame.x0, self.frame.x1);
        if (centre.x - edge).abs() < LONGEST_TETHER_ON_THE_MAP {
            let tether = CubicBez::new(tip, tip - pull, end + pull, end);
            drawing.line(flatten(tether.path_elements(0.001)), pen);
        }
        self.draw_entry_hex(drawing, site, hex, pen);
    }

    fn draw_box(&self, drawing: &mut Drawing, id: &BoxId, site: &BoxSite, detail: Detail) {
        let game = &self.reading.game;
        let rect = site.rect;
        let centre = site.rect.center();
        let Some((_, track, spec)) = game.find_box(id.as_str()) else {
            return;
        };
        draw_body(drawing, site.kind, rect, site.beside);
        if detail < Detail::Far {
            return;
        }
        let holds = track
            .capacity_of(spec)
            .map(|capacity| format!("holds {capacity}"));
        let (name_at, widest) = match site.kind {
            BoxKind::Town => {
                draw_roofline(drawing, Point::new(rect.x0 + 1.3, rect.y1 - 0.45), 1.0);
                (Point::new(centre.x, rect.y0 + 0.65), 3.9)
            }
            BoxKind::Travel => {
                drawing.text(
                    holds.unwrap_or("no limit".into()),
                    centre + (0.0, 0.46),
                    Face::Sans,
                    0.44,
                    ink::SOFT_INK,
                );
                (centre - (0.0, 0.24), 3.3)
            }
            BoxKind::Delay => {
                let span = spec
                    .span()
                    .map_or("none".into(), |span| span.to_string().replace('-', "–"));
                draw_die(
                    drawing,
                    centre + (-0.95, 0.25),
                    0.9,
                    spec.span().map_or(1, |span| span.high),
                    ink::PALE,
                    ink::INK,
                );
                drawing
                    .text(span, centre + (0.5, 0.25), Face::SansBold, 0.76, ink::INK)
                    .widest = 1.8;
                (Point::new(centre.x, rect.y0 + 0.6), 3.6)
            }
            BoxKind::Entry => {
                let away = if site.beside == Beside::East {
                    1.0
                } else {
                    -1.0
                };
                let labels: Vec<_> = site
                    .hexes
                    .iter()
                    .take(3)
                    .map(|&hex| self.reading.ground.numbering.label(hex))
                    .collect();
                let hexes = match site.hexes.len() {
                    0 => "no hexes yet".into(),
                    1 | 2 => labels.join(" "),
                    count => format!("{count} hexes"),
                };
                draw_letter(
                    drawing,
                    centre - (1.3 * away, 0.0),
                    0.42,
                    &site.letter,
                    ink::ENTRY,
                );
                drawing
                    .text(
                        hexes,
                        centre + (0.62 * away, 0.42),
                        Face::SansBold,
                        0.46,
                        ink::ENTRY,
                    )
                    .widest = 2.7;
                (centre + (0.62 * away, -0.38), 2.8)
            }
        };
        drawing
            .text(
                game.name_of(Kind::Box, id),
                name_at,
                Face::SerifItalic,
                0.76,
                ink::INK,
            )
            .widest = widest;
    }
}
