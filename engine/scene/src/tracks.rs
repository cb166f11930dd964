//! Approach tracks: cards, boxes, links, and the tethers from entry boxes to their hexes.

use super::drawing::flatten;
use super::sheet::away_from_map;
use super::{BoxSite, Card, Detail, Drawing, Face, Pen, Sheet, ink};
use kurbo::{CubicBez, Point, Rect, Shape as _, Vec2};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Beside, BoxId, BoxKind, Color, Kind, Track, TrackId, box_size};
use std::collections::{HashMap, VecDeque};

/// In map units: about three columns.
const LONGEST_TETHER_ON_THE_MAP: f64 = 5.0;
/// From one entry box.
const MOST_TETHERS: usize = 60;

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
        Pen::new(edge, 0.055).at_least(1.0),
    );
    if kind == BoxKind::Town {
        drawing.outline(
            Drawing::square(rect.inflate(-0.15, -0.15)),
            Pen::new(ink::SOFT_INK, 0.025),
        );
    }
    if kind == BoxKind::Delay {
        let stripe = [(0.0, 0.0), (0.22, -0.28), (0.42, -0.28), (0.2, 0.0)];
        for index in 0..8 {
            let foot = Point::new(rect.x0 + 0.42 + 0.42 * f64::from(index), rect.y1 - 0.05);
            drawing.fill(stripe.map(|offset| foot + offset), ink::WARNING);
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
    let mut draw_pip = |pip: Vec2| drawing.disc(centre + pip * size * 0.24, size * 0.085, pips);
    let pairs = [(1.0, -1.0), (1.0, 1.0), (1.0, 0.0)].map(Vec2::from);
    for &pip in &pairs[..face as usize / 2] {
        draw_pip(pip);
        draw_pip(-pip);
    }
    if face % 2 == 1 {
        draw_pip(Vec2::ZERO);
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

fn entry_pen() -> Pen {
    Pen::new(ink::ENTRY, 0.06).at_least(1.3)
}

/// For an entry hex that is a mistake.
fn bad_entry_pen() -> Pen {
    Pen {
        color: ink::ERROR,
        ..entry_pen().dashed(0.22)
    }
}

/// How many links each box is from the nearest entry box.
fn distances_to_map(track: &Track) -> HashMap<&BoxId, usize> {
    let mut links = HashMap::<_, Vec<_>>::new();
    for (a, b) in track.linked_pairs() {
        links.entry(a).or_default().push(b);
        links.entry(b).or_default().push(a);
    }
    let mut queue = VecDeque::new();
    for (id, spec) in track.boxes.iter() {
        if spec.kind() == BoxKind::Entry {
            queue.push_back((id, 0));
        }
    }
    let mut distances = HashMap::new();
    while let Some((id, distance)) = queue.pop_front() {
        // A box's links are followed only when it is first reached, which is by the shortest way.
        distances.entry(id).or_insert(distance);
        for next in links.remove(id).unwrap_or_default() {
            queue.push_back((next, distance + 1));
        }
    }
    distances
}

/// The card itself, with the track's name at its head and its speeds at its foot.
fn draw_blank_card(drawing: &mut Drawing, rect: Rect, name: &str, track: &Track) {
    let at = |y| Point::new(rect.center().x, y);
    let rule = Pen::pixels(ink::RULE, 1.0);
    drawing.plate(Drawing::rounded(rect, 0.15), ink::CARD, rule);
    let heading = name.to_uppercase();
    drawing
        .text(
            heading,
            at(rect.y0 + 0.85),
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
    drawing.text(
        "Boxes a turn",
        at(rect.y1 - 1.45),
        Face::SerifItalic,
        0.66,
        ink::SOFT_INK,
    );
    let speeds = format!(
        "Foot {}      Mounted {}      Leaders {}",
        track.speed.normal(),
        track.speed.mounted(),
        track.speed.leader()
    );
    drawing.text(speeds, at(rect.y1 - 0.62), Face::Sans, 0.54, ink::INK);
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
        let near = area.inflate(4.0, 4.0);
        for card in &self.cards {
            if let Some(id) = &card.track
                && card.rect.overlaps(near)
            {
                self.draw_card(drawing, id, card.rect);
            }
        }
        for (id, site) in &self.boxes {
            for &hex in site.hexes.iter().take(MOST_TETHERS) {
                let pen = if is_bad(id, hex) {
                    bad_entry_pen()
                } else {
                    entry_pen()
                };
                self.draw_tether(drawing, site, hex, pen);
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
        let Some(id) = &card.track else { return };
        self.draw_card(drawing, id, card.rect);
        let own = self.boxes.iter().filter(|(_, site)| site.track == *id);
        for (id, site) in own {
            self.draw_box(drawing, id, site, Detail::Full);
        }
    }

    /// For a map whose tracks are elsewhere.
    pub fn draw_entry_hexes(&self, drawing: &mut Drawing) {
        for site in self.boxes.values() {
            for &hex in &site.hexes {
                self.draw_entry_hex(drawing, site, hex, entry_pen());
            }
        }
    }

    fn draw_entry_hex(&self, drawing: &mut Drawing, site: &BoxSite, hex: Hex, pen: Pen) {
        let layout = self.reading.ground.layout;
        let away = away_from_map(site.beside);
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

    /// A track's card with its links, but not its boxes.
    fn draw_card(&self, drawing: &mut Drawing, id: &TrackId, rect: Rect) {
        let game = &self.reading.game;
        if let Some(track) = game.tracks.get(id) {
            draw_blank_card(drawing, rect, &game.name_of(Kind::Track, id), track);
            self.draw_links(drawing, track);
        }
    }

    /// A link has an arrow toward the map, unless its two boxes are equally far from that.
    fn draw_links(&self, drawing: &mut Drawing, track: &Track) {
        let distances = distances_to_map(track);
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

    fn draw_tether(&self, drawing: &mut Drawing, site: &BoxSite, hex: Hex, pen: Pen) {
        let centre = self.reading.ground.layout.centre(hex);
        let away = away_from_map(site.beside);
        let tip_x = match site.beside {
            Beside::East => site.rect.x0,
            Beside::West => site.rect.x1,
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
        let draw_name = |drawing: &mut Drawing, at: Point, widest: f64| {
            let name = game.name_of(Kind::Box, id);
            drawing
                .text(name, at, Face::SerifItalic, 0.76, ink::INK)
                .widest = widest;
        };
        match site.kind {
            BoxKind::Town => {
                draw_roofline(drawing, Point::new(rect.x0 + 1.3, rect.y1 - 0.45), 1.0);
                draw_name(drawing, Point::new(centre.x, rect.y0 + 0.65), 3.9);
            }
            BoxKind::Travel => {
                let holds = match track.capacity_of(spec) {
                    Some(capacity) => format!("holds {capacity}"),
                    None => "no limit".into(),
                };
                drawing.text(holds, centre + (0.0, 0.46), Face::Sans, 0.44, ink::SOFT_INK);
                draw_name(drawing, centre - (0.0, 0.24), 3.3);
            }
            BoxKind::Delay => {
                let span = spec.span();
                let face = span.map_or(1, |span| span.high);
                draw_die(
                    drawing,
                    centre + (-0.95, 0.25),
                    0.9,
                    face,
                    ink::PALE,
                    ink::INK,
                );
                let rolls = span.map_or("none".into(), |span| span.to_string().replace('-', "–"));
                drawing
                    .text(rolls, centre + (0.5, 0.25), Face::SansBold, 0.76, ink::INK)
                    .widest = 1.8;
                draw_name(drawing, Point::new(centre.x, rect.y0 + 0.6), 3.6);
            }
            BoxKind::Entry => {
                let away = away_from_map(site.beside);
                let at_tip = centre - (1.3 * away, 0.0);
                draw_letter(drawing, at_tip, 0.42, &site.letter, ink::ENTRY);
                let hexes = self.hexes_in_words(&site.hexes);
                let under_name = centre + (0.62 * away, 0.42);
                drawing
                    .text(hexes, under_name, Face::SansBold, 0.46, ink::ENTRY)
                    .widest = 2.7;
                draw_name(drawing, centre + (0.62 * away, -0.38), 2.8);
            }
        }
    }

    /// The labels of one or two entry hexes, or else how many there are.
    fn hexes_in_words(&self, hexes: &[Hex]) -> String {
        let label = |&hex: &Hex| self.reading.ground.numbering.label(hex);
        match hexes.len() {
            0 => "no hexes yet".into(),
            1 | 2 => Vec::from_iter(hexes.iter().map(label)).join(" "),
            count => format!("{count} hexes"),
        }
    }
}
