//! The kit's charts and cards, as pictures.

use crate::print::cards;
use crate::print::flow::Flow;
use crate::print::subject::Subject;
use kurbo::{Affine, Rect};
use sandtable_format::model::Kind;
use sandtable_scene::render::raster::Pixels;
use sandtable_scene::render::{ExportError, Placed};
use sandtable_scene::{Drawing, ink};

/// A chart is laid out in points, like a page, and shown at this many pixels to one.
pub const CARD_SCALE: f64 = 1.7;
/// In points, without its margins.
pub const CARD_WIDTH: f64 = 520.0;
const CARD_MARGIN: f64 = 16.0;
/// A longer chart goes on in another tab.
const TALLEST_CHART: f64 = 4000.0;

/// A column as one picture.
pub struct Card {
    pub name: String,
    pub art: Vec<Placed>,
    pub bounds: Rect,
}

impl Card {
    pub fn new(name: &str, flow: &Flow) -> Self {
        let art = flow
            .pages(f64::INFINITY)
            .into_iter()
            .flat_map(|page| page.art);
        Self::on_paper(name.into(), art, flow.height())
    }

    fn on_paper(name: String, art: impl IntoIterator<Item = Placed>, height: f64) -> Self {
        let bounds = Rect::new(0.0, 0.0, CARD_WIDTH, height).inflate(CARD_MARGIN, CARD_MARGIN);
        let mut paper = Drawing::default();
        paper.fill(Drawing::square(bounds.inflate(2.0, 2.0)), ink::WHITE);
        let art = [paper.into()].into_iter().chain(art).collect();
        Self { name, art, bounds }
    }

    /// Takes a point of its column to a pixel of its picture.
    pub fn to_pixels() -> Affine {
        Affine::translate((CARD_MARGIN, CARD_MARGIN)).then_scale(CARD_SCALE)
    }

    /// The size of its picture, unless that is too large.
    pub fn pixels(&self) -> Result<Pixels, ExportError> {
        Pixels::new(self.bounds.size() * CARD_SCALE)
    }
}

/// The tabs of one chart: none if nothing is written, and several if it is long.
fn chart(name: &str, write: impl FnOnce(&mut Flow)) -> Vec<Card> {
    let mut flow = Flow::new(CARD_WIDTH, f64::INFINITY);
    write(&mut flow);
    if flow.is_empty() {
        return Vec::new();
    }
    let height = flow.height().min(TALLEST_CHART);
    let mut cards = Vec::new();
    for (page, number) in flow.pages(TALLEST_CHART).into_iter().zip(1..) {
        let name = if number == 1 {
            name.into()
        } else {
            format!("{name} {number}")
        };
        cards.push(Card::on_paper(name, page.art, height));
    }
    cards
}

/// Those that all scenarios share.
pub fn of_game(subject: &Subject) -> Vec<Card> {
    let game = subject.game();
    let mut all = chart("Terrain", |flow| cards::charts::terrain(flow, subject));
    all.extend(chart("Combat", |flow| cards::charts::tables(flow, subject)));
    all.extend(chart("Special rules", |flow| {
        cards::special::rules(flow, subject)
    }));
    all.extend(chart("Sequence", |flow| {
        cards::charts::sequence(flow, subject)
    }));
    all.extend(chart("Counters", |flow| cards::legend::card(flow, subject)));
    for id in game.tracks.keys() {
        all.extend(chart(&game.name_of(Kind::Track, id), |flow| {
            cards::track::rules(flow, subject, id)
        }));
    }
    all.extend(chart("Notes", |flow| cards::notes(flow, subject)));
    all
}

/// The scenario's card, and each side's.
pub fn of_scenario(subject: &Subject) -> Vec<Card> {
    let game = subject.game();
    let mut all = chart("Scenario", |flow| {
        cards::scenario::for_module(flow, subject)
    });
    for id in game.sides.keys() {
        all.extend(chart(&game.name_of(Kind::Side, id), |flow| {
            cards::set_up::for_module(flow, subject, id)
        }));
    }
    all
}
