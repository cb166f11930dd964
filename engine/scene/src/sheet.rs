//! Where things lie on the sheet: the map in its frame, and beside it the tracks and the panels.

use super::panels::{self, PanelSite};
use super::{Detail, Drawing, Face, Pen, Pile, ink};
use indexmap::IndexMap;
use kurbo::{Point, Rect, Vec2};
use sandtable_format::hex::{HEX_WIDTH, Hex};
use sandtable_format::model::{
    Beside, BoxId, BoxKind, FIRST_BOX_PLACE, Goal, Ground, Reading, Scenario, ScenarioId,
    SheetPlace, TrackId, TrackLayout, box_size,
};
use std::sync::Arc;

pub(super) const MARGIN: f64 = 0.9;
pub(super) const TITLE_HEIGHT: f64 = 4.4;
pub(super) const LEAST_CARD_WIDTH: f64 = 11.5;

/// The map with all that is printed round it.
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

/// A box of a track in its place on the sheet.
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
    /// The top corner next to the map.
    fn corner(&self) -> Point {
        match self.beside {
            Beside::East => self.rect.origin(),
            Beside::West => Point::new(self.rect.x1, self.rect.y0),
        }
    }

    /// The point of the sheet that a box's `at` means.
    pub fn point(&self, at: Point) -> Point {
        self.corner()
            + (
                at.x * HEX_WIDTH * away_from_map(self.beside),
                at.y * HEX_WIDTH,
            )
    }

    /// The `at` for a box at a point of the sheet: on a grid, so that boxes line up, and off the map.
    pub fn at(&self, point: Point) -> Point {
        let corner = self.corner();
        let away = away_from_map(self.beside);
        let snap =
            |length: f64, least: f64| ((length / HEX_WIDTH * 10.0).round() / 10.0).max(least);
        Point::new(
            snap((point.x - corner.x) * away, FIRST_BOX_PLACE.x),
            snap(point.y - corner.y, FIRST_BOX_PLACE.y),
        )
    }
}

/// The sign of a step across the sheet that leads away from the map.
pub(super) fn away_from_map(beside: Beside) -> f64 {
    match beside {
        Beside::East => 1.0,
        Beside::West => -1.0,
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

/// The tracks' cards, which stand side by side outward from the map, and the boxes on them.
fn lay_out_tracks(reading: &Reading, frame: Rect) -> (Vec<Card>, IndexMap<BoxId, BoxSite>) {
    let mut row = RowOfCards::beside(frame);
    let mut cards = Vec::new();
    let mut boxes = IndexMap::new();
    let mut entry_boxes = 0;
    for (track_id, track) in reading.game.tracks.iter() {
        let layout = TrackLayout::of(track);
        let card = Card {
            track: Some(track_id.clone()),
            rect: row.take_room(track.beside, layout.places()),
            beside: track.beside,
        };
        for ((id, spec), &at) in track.boxes.iter().zip(layout.places()) {
            let hexes = reading.ground.resolve(spec.entry_areas());
            let site = BoxSite {
                track: track_id.clone(),
                kind: spec.kind(),
                rect: Rect::from_center_size(card.point(at), box_size(spec.kind())),
                beside: track.beside,
                letter: entry_letter(entry_boxes),
                hexes: hexes.into_iter().collect(),
            };
            boxes.insert(id.clone(), site);
            if spec.kind() == BoxKind::Entry {
                entry_boxes += 1;
            }
        }
        cards.push(card);
    }
    if cards.is_empty() {
        for beside in [Beside::East, Beside::West] {
            cards.push(Card {
                track: None,
                rect: row.take_room(beside, &[]),
                beside,
            });
        }
    }
    (cards, boxes)
}

/// A to Z, and numbers after those.
fn entry_letter(index: u32) -> String {
    match char::from_u32('A' as u32 + index) {
        Some(letter @ 'A'..='Z') => letter.into(),
        _ => (index + 1).to_string(),
    }
}

/// The room for cards on the two sides of the map.
struct RowOfCards {
    top: f64,
    least_height: f64,
    /// Where the free room begins on each side.
    east: f64,
    west: f64,
}

impl RowOfCards {
    fn beside(frame: Rect) -> Self {
        Self {
            top: frame.y0 + TITLE_HEIGHT,
            least_height: (frame.height() - TITLE_HEIGHT).clamp(15.0, 34.0),
            east: frame.x1 + MARGIN,
            west: frame.x0 - MARGIN,
        }
    }

    /// The rectangle of the next card on one side, which is large enough for boxes at some places.
    fn take_room(&mut self, beside: Beside, places: &[Point]) -> Rect {
        let widths = places.iter().map(|at| at.x * HEX_WIDTH + 2.9);
        let width = widths.fold(LEAST_CARD_WIDTH, f64::max);
        let heights = places.iter().map(|at| at.y * HEX_WIDTH + 4.2);
        let height = heights.fold(self.least_height, f64::max);
        let left;
        if beside == Beside::East {
            left = self.east;
            self.east += width + MARGIN;
        } else {
            left = self.west - width;
            self.west -= width + MARGIN;
        }
        Rect::from_origin_size((left, self.top), (width, height))
    }
}

impl Sheet {
    /// With no scenario, it is the sheet that all of them share.
    pub fn new(reading: Arc<Reading>, scenario: Option<&ScenarioId>) -> Self {
        let frame = frame_of(&reading.ground);
        let (cards, boxes) = lay_out_tracks(&reading, frame);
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

    /// The uppermost box at a point, or very near it.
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

    /// The card that a track is drawn on.
    pub fn card_of(&self, track: &TrackId) -> Option<&Card> {
        self.cards
            .iter()
            .find(|card| card.track.as_ref() == Some(track))
    }

    /// Where the counters in a box lie: along its foot, so that its name stays readable.
    pub fn pile_point(&self, id: &BoxId, pile: usize) -> Option<Point> {
        let site = self.boxes.get(id)?;
        let inset = if site.kind == BoxKind::Town {
            Vec2::new(1.05, 1.15)
        } else {
            Vec2::new(0.3, -0.55)
        };
        Some(Point::new(
            site.rect.x1 - inset.x - 2.6 * pile as f64,
            site.rect.y1 - inset.y,
        ))
    }

    /// What goes under the map.
    pub fn draw_paper(&self, drawing: &mut Drawing) {
        drawing.fill(Drawing::square(self.paper), ink::SHEET);
    }

    /// The points that each hex in an area is worth. Where a counter stands, they go over its edge.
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
                    // Beside the counter, whose corners have figures in them.
                    draw_points(drawing, &points, middle + (-0.84, 0.0), 0.27);
                } else {
                    draw_points(drawing, &points, middle + (-0.47, 0.25), 0.32);
                }
            }
        }
    }

    /// The double line round the map.
    pub fn draw_neat_line(&self, drawing: &mut Drawing) {
        drawing.outline(
            Drawing::square(self.frame),
            Pen::new(ink::INK, 0.05).at_least(1.2),
        );
        drawing.outline(
            Drawing::square(self.frame.inflate(0.18, 0.18)),
            Pen::pixels(ink::SOFT_INK, 0.75),
        );
    }
}

/// They are gold, so as not to be taken for the cost of a move.
fn draw_points(drawing: &mut Drawing, points: &str, centre: Point, radius: f64) {
    drawing.disc(centre, radius, ink::INK);
    drawing.disc(centre, radius - 0.05, ink::AMBER);
    let text = drawing.text(points, centre, Face::SansBold, 1.2 * radius, ink::INK);
    text.widest = 1.5 * radius;
}
