//! Where things lie on the sheet: the map in its frame, and beside it the tracks and the panels.

use super::panels::{self, PanelSite};
use super::{Detail, Drawing, Face, Pen, Pile, ink};
use indexmap::IndexMap;
use kurbo::{Point, Rect};
use sandtable_format::hex::{HEX_WIDTH, Hex};
use sandtable_format::model::{
    Beside, BoxId, BoxKind, FIRST_BOX_PLACE, Goal, Ground, Reading, Scenario, ScenarioId,
    SheetPlace, Track, TrackId, TrackLayout, box_size,
};
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

pub(super) const MARGIN: f64 = 0.9;
pub(super) const TITLE_HEIGHT: f64 = 4.4;
pub(super) const LEAST_CARD_WIDTH: f64 = 11.5;

pub struct Sheet {
    pub(super) reading: Arc<Reading>,
    pub paper: Rect,
    /// The map's neat line.
    pub frame: Rect,
    /// From the bottom.
    pub panels: Vec<PanelSite>,
    pub cards: Vec<Card>,
    pub boxes: IndexMap<BoxId, BoxSite>,
}

/// The card that a track is drawn on. A game with no track has an empty card on each side, which is not printed.
#[derive(Clone)]
pub struct Card {
    pub track: Option<TrackId>,
    pub rect: Rect,
    pub beside: Beside,
}

pub struct BoxSite {
    pub track: TrackId,
    pub kind: BoxKind,
    pub rect: Rect,
    pub beside: Beside,
    /// An entry box's letter and hexes.
    pub letter: String,
    pub hexes: Vec<Hex>,
}

impl Card {
    /// The top corner next to the map, and which way is away from it.
    fn corner(&self) -> (Point, f64) {
        if self.beside == Beside::East {
            (self.rect.origin(), 1.0)
        } else {
            (Point::new(self.rect.x1, self.rect.y0), -1.0)
        }
    }

    /// The point of the sheet that a box's `at` means.
    pub fn point(&self, at: Point) -> Point {
        let (corner, away) = self.corner();
        corner + (at.x * HEX_WIDTH * away, at.y * HEX_WIDTH)
    }

    /// The `at` for a box at a point of the sheet: on a grid, so that boxes line up, and off the map.
    pub fn at(&self, point: Point) -> Point {
        let (corner, away) = self.corner();
        let snap =
            |length: f64, least: f64| ((length / HEX_WIDTH * 10.0).round() / 10.0).max(least);
        Point::new(
            snap((point.x - corner.x) * away, FIRST_BOX_PLACE.x),
            snap(point.y - corner.y, FIRST_BOX_PLACE.y),
        )
    }
}

/// The smallest rectangle that holds every hex of a map.
pub(super) fn frame_of(ground: &Ground) -> Rect {
    let outermost =
        |count: i32| [0, 1, count - 2, count - 1].map(|line| line.min(count - 1).max(0));
    let mut frame = Rect::from_origin_size(ground.layout.centre(Hex::new(0, 0)), (0.0, 0.0));
    for column in outermost(ground.columns) {
        for row in outermost(ground.rows) {
            for corner in ground.layout.outline(Hex::new(column, row)) {
                frame = frame.union_pt(corner);
            }
        }
    }
    frame
}

impl Sheet {
    /// With no scenario, it is the sheet that all of them share.
    pub fn new(reading: Arc<Reading>, scenario: Option<&ScenarioId>) -> Self {
        let game = &reading.game;
        let ground = &reading.ground;
        let frame = frame_of(ground);
        let top = frame.y0 + TITLE_HEIGHT;
        let least_height = (frame.height() - TITLE_HEIGHT).clamp(15.0, 34.0);
        let mut east = frame.x1 + MARGIN;
        let mut west = frame.x0 - MARGIN;
        let mut cards = Vec::new();
        let mut boxes = IndexMap::new();
        let mut entries = 0;
        for (track_id, track) in game.tracks.iter() {
            let layout = TrackLayout::of(track);
            let places = layout.places();
            let width = places
                .iter()
                .map(|at| at.x * HEX_WIDTH + 2.9)
                .fold(LEAST_CARD_WIDTH, f64::max);
            let height = places
                .iter()
                .map(|at| at.y * HEX_WIDTH + 4.2)
                .fold(least_height, f64::max);
            let left = if track.beside == Beside::East {
                east
            } else {
                west - width
            };
            if track.beside == Beside::East {
                east += width + MARGIN
            } else {
                west -= width + MARGIN
            }
            let card = Card {
                track: Some(track_id.clone()),
                rect: Rect::from_origin_size((left, top), (width, height)),
                beside: track.beside,
            };
            for ((id, spec), &at) in track.boxes.iter().zip(places) {
                let letter = char::from_u32('A' as u32 + entries)
                    .filter(char::is_ascii_uppercase)
                    .map_or_else(|| (entries + 1).to_string(), String::from);
                entries += u32::from(spec.kind() == BoxKind::Entry);
                let rect = Rect::from_center_size(card.point(at), box_size(spec.kind()));
                let hexes = ground.resolve(spec.entry_areas()).into_iter().collect();
                boxes.insert(
                    id.clone(),
                    BoxSite {
                        track: track_id.clone(),
                        kind: spec.kind(),
                        rect,
                        beside: track.beside,
                        letter,
                        hexes,
                    },
                );
            }
            cards.push(card);
        }
        if cards.is_empty() {
            for (left, beside) in [
                (east, Beside::East),
                (west - LEAST_CARD_WIDTH, Beside::West),
            ] {
                cards.push(Card {
                    track: None,
                    rect: Rect::from_origin_size((left, top), (LEAST_CARD_WIDTH, least_height)),
                    beside,
                });
            }
        }
        let printed_cards = cards.iter().filter(|card| card.track.is_some());
        let mut taken = Vec::from_iter(printed_cards.map(|card| card.rect));
        taken.extend(boxes.values().map(|site| site.rect));
        let column = cards[0].rect.with_origin((cards[0].rect.x0, frame.y0));
        let panels = panels::arrange(&reading, scenario, frame, column, &taken);
        taken.extend(panels.iter().map(|panel| panel.rect));
        let contents = taken.into_iter().fold(frame, |all, rect| all.union(rect));
        Self {
            paper: contents.inflate(MARGIN, MARGIN),
            frame,
            panels,
            cards,
            boxes,
            reading,
        }
    }

    pub fn box_at(&self, point: Point) -> Option<(&BoxId, &BoxSite)> {
        self.boxes
            .iter()
            .rev()
            .find(|(_, site)| site.rect.inflate(0.15, 0.15).contains(point))
    }

    /// The card that a point beside the map is on or nearest to.
    pub fn card_near(&self, point: Point) -> Option<&Card> {
        let distance = |card: &&Card| (card.rect.x0 - point.x).max(point.x - card.rect.x1);
        let is_on_its_side = |card: &&Card| {
            if card.beside == Beside::East {
                point.x > self.frame.x1
            } else {
                point.x < self.frame.x0
            }
        };
        self.cards
            .iter()
            .filter(is_on_its_side)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn card_of(&self, track: &TrackId) -> Option<&Card> {
        self.cards
            .iter()
            .find(|card| card.track.as_ref() == Some(track))
    }

    /// Where the counters in a box lie: along its foot, so that its name stays readable.
    pub fn pile_point(&self, id: &BoxId, pile: usize) -> Option<Point> {
        let site = self.boxes.get(id)?;
        let inset = if site.kind == BoxKind::Town {
            (1.05, 1.15)
        } else {
            (0.3, -0.55)
        };
        Some(Point::new(
            site.rect.x1 - inset.0 - 2.6 * pile as f64,
            site.rect.y1 - inset.1,
        ))
    }

    /// How many boxes each is from the nearest entry box.
    pub(super) fn distances_to_map<'a>(&'a self, track: &'a Track) -> HashMap<&'a BoxId, usize> {
        let mut links = HashMap::<_, Vec<_>>::new();
        for (a, b) in track
            .linked_pairs()
            .into_iter()
            .flat_map(|(a, b)| [(a, b), (b, a)])
        {
            links.entry(a).or_default().push(b);
        }
        let mut queue: VecDeque<_> = track
            .boxes
            .iter()
            .filter(|(_, spec)| spec.kind() == BoxKind::Entry)
            .map(|(id, _)| (id, 0))
            .collect();
        let mut distances = HashMap::new();
        while let Some((id, distance)) = queue.pop_front() {
            if *distances.entry(id).or_insert(distance) == distance {
                queue.extend(
                    links
                        .remove(id)
                        .into_iter()
                        .flatten()
                        .map(|next| (next, distance + 1)),
                );
            }
        }
        distances
    }

    /// What goes under the map.
    pub fn draw_paper(&self, drawing: &mut Drawing) {
        drawing.fill(Drawing::square(self.paper), ink::SHEET);
    }

    /// The points that each hex in an area is worth. Where there are counters, they show beside those.
    pub fn draw_objectives(
        &self,
        drawing: &mut Drawing,
        scenario: Option<&Scenario>,
        piles: &[Pile],
        area: Rect,
        detail: Detail,
    ) {
        const MOST_HEXES: usize = 200;
        let Some(scenario) = scenario else { return };
        if detail < Detail::Plain {
            return;
        }
        let ground = &self.reading.ground;
        let near = area.inflate(2.0, 2.0);
        for victory in scenario.victory.values() {
            if victory.goal != Some(Goal::Hexes) {
                continue;
            }
            let points = victory.points.unwrap_or(0).to_string();
            for hex in ground.resolve(&victory.areas).into_iter().take(MOST_HEXES) {
                let middle = ground.layout.centre(hex);
                if !near.contains(middle) {
                    continue;
                }
                if piles.iter().any(|pile| pile.place == SheetPlace::Hex(hex)) {
                    draw_points(drawing, &points, middle + (-0.9, 0.0), 0.3);
                } else {
                    draw_points(drawing, &points, middle + (-0.55, 0.3), 0.35);
                }
            }
        }
    }

    pub fn draw_neat_line(&self, drawing: &mut Drawing) {
        drawing.outline(
            Drawing::square(self.frame),
            Pen {
                least_pixels: 1.2,
                ..Pen::new(ink::INK, 0.05)
            },
        );
        drawing.outline(
            Drawing::square(self.frame.inflate(0.18, 0.18)),
            Pen::pixels(ink::SOFT_INK, 0.75),
        );
    }
}

fn draw_points(drawing: &mut Drawing, points: &str, centre: Point, radius: f64) {
    drawing.disc(centre, radius, ink::INK);
    drawing.disc(centre, radius - 0.05, ink::PALE);
    let text = drawing.text(points, centre, Face::SansBold, 0.38, ink::INK);
    text.widest = 1.5 * radius;
}
