//! The module's second board: the units that are still to come or are out of play, the cup, and a box for losses.

use super::charts::{CARD_SCALE, CARD_WIDTH, Card};
use super::counting;
use super::grid::zone;
use super::opening::Opening;
use super::slots::{SIDE, Slot, Slots};
use super::windows::{BoardContents, ELIMINATED, RESERVES, UNUSED, stack};
use super::xml::Element;
use crate::print::cards::{start, turns};
use crate::print::flow::{Flow, HAIRLINE, SMALL};
use crate::print::pieces::{self, Piece, PieceId};
use crate::print::subject::Subject;
use kurbo::{Point, Rect};
use sandtable_format::model::{Reinforcement, Scenario, UnitId};
use sandtable_scene::{Drawing, Pile, ink};
use std::collections::HashSet;

/// More units than this that are off the map share their trays, or the board would be too long.
const MOST_TRAYS: usize = 600;
/// More reinforcements than this are laid out turn by turn, with no heading for each.
const MOST_HEADINGS: usize = 100;
/// A counter's side on the card, in points.
const COUNTER: f64 = SIDE / CARD_SCALE;

/// Its picture, and its zones and stacks.
pub fn lay_out(subject: &Subject, opening: &Opening, slots: &mut Slots) -> (Card, BoardContents) {
    let mut flow = Flow::new(CARD_WIDTH, f64::INFINITY);
    flow.title(&subject.setting(), RESERVES);
    let contents = counting::off_sheet(subject, &mut flow, slots);
    let off_map = units_off_the_map(subject);
    let mut board = ReservesBoard {
        subject,
        opening,
        slots,
        flow,
        contents,
        unplaced: off_map.iter().copied().collect(),
        units_to_a_tray: off_map.len().div_ceil(MOST_TRAYS).max(1),
    };
    for (name, units) in &opening.hidden {
        board.add_group(name, &Vec::from_iter(units));
    }
    if let Some(scenario) = subject.scenario() {
        board.add_reinforcements(scenario);
        board.add_units_out_of_play(scenario);
    }
    let unused = board.take_unplaced(off_map);
    board.add_group(UNUSED, &unused);
    board.add_chits();
    board.add_box_for_losses();
    board.finish()
}

fn units_off_the_map(subject: &Subject) -> Vec<&UnitId> {
    let piles = Pile::at_start(&subject.in_force, &subject.sheet);
    let set_up: HashSet<_> = piles.iter().flat_map(Pile::ids).collect();
    let units = pieces::units_in_order(subject.game()).into_iter();
    units.filter(|id| !set_up.contains(id)).collect()
}

/// The board while it is filled from the top.
struct ReservesBoard<'a> {
    subject: &'a Subject,
    opening: &'a Opening,
    slots: &'a mut Slots,
    flow: Flow,
    contents: BoardContents,
    /// The units that are on neither board so far.
    unplaced: HashSet<&'a UnitId>,
    units_to_a_tray: usize,
}

impl<'a> ReservesBoard<'a> {
    /// Those of some units that have no place yet. The caller gives them one.
    fn take_unplaced(&mut self, units: impl IntoIterator<Item = &'a UnitId>) -> Vec<&'a UnitId> {
        let mut taken = Vec::new();
        for id in units {
            taken.extend(self.unplaced.take(id));
        }
        taken
    }

    fn add_reinforcements(&mut self, scenario: &'a Scenario) {
        let game = self.subject.game();
        let arrivals = turns::arrivals(scenario);
        let are_many = arrivals.len() > MOST_HEADINGS;
        let share_heading = |one: &Reinforcement, next: &Reinforcement| {
            are_many && one.turn == next.turn && one.draw.is_none() && next.draw.is_none()
        };
        for group in arrivals.chunk_by(|(_, one), (_, next)| share_heading(one, next)) {
            let (id, first) = group[0];
            let mut name = turns::turn_of(self.subject, first);
            if group.len() == 1 {
                turns::announce(&mut self.flow, self.subject, id, first);
                name += &format!(": {}", game.name_of_reinforcement(first));
            } else {
                self.flow.heading("", &name);
            }
            let units = self.take_unplaced(group.iter().flat_map(|(_, it)| game.units_in(it)));
            if first.draw.is_some() {
                let pieces = self.pieces_of(&units);
                self.add_cup(&name, pieces);
            } else {
                self.add_units_in_trays(&name, &units);
            }
        }
    }

    fn add_units_out_of_play(&mut self, scenario: &'a Scenario) {
        for departure in start::DEPARTURES {
            let all = scenario.out_of_play.iter();
            let gone = all.filter(|(_, entry)| entry.status == departure);
            let units = self.take_unplaced(gone.map(|(id, _)| id));
            self.add_group(start::heading(departure), &units);
        }
    }

    /// Some units under a heading, unless there are none.
    fn add_group(&mut self, name: &str, units: &[&UnitId]) {
        if !units.is_empty() {
            self.flow.heading("", name);
            self.add_units_in_trays(name, units);
        }
    }

    fn add_units_in_trays(&mut self, name: &str, units: &[&UnitId]) {
        let piles = units.chunks(self.units_to_a_tray);
        let trays = self.draw_trays(piles.len());
        if let Some(whole) = trays.iter().copied().reduce(|all, tray| all.union(tray)) {
            self.add_zone(name, whole);
        }
        for (pile, tray) in piles.zip(trays) {
            let pieces = self.pieces_of(pile);
            self.add_stack(name, tray, pieces);
        }
    }

    fn pieces_of(&mut self, units: &[&UnitId]) -> Vec<Element> {
        let game = self.subject.game();
        let scenario = self.subject.scenario();
        let mut pieces = Vec::new();
        for &id in units {
            let setup = scenario.and_then(|it| it.setup.get(id));
            let gone = scenario.and_then(|it| it.out_of_play.get(id));
            let step = setup.map(|it| it.step()).or(gone.and_then(|it| it.step));
            let is_hidden = self.opening.is_hidden(id);
            let slot = Slot::unit(game, id, step.unwrap_or(1), setup, is_hidden);
            pieces.push(self.slots.add(slot));
        }
        pieces
    }

    fn add_chits(&mut self) {
        let chits = pieces::chits(self.subject);
        if chits.is_empty() {
            return;
        }
        let drawn_ids = Vec::from_iter(self.opening.drawn.iter().map(PieceId::chit));
        let is_drawn = |chit: &Piece| drawn_ids.contains(&chit.id);
        let (drawn, in_cup): (Vec<_>, Vec<_>) = chits.into_iter().partition(is_drawn);
        let mut pieces = Vec::new();
        for chit in in_cup {
            pieces.push(self.slots.add(Slot::front_of(chit)));
        }
        self.flow.heading("", "The cup");
        self.add_cup("The cup", pieces);
        if drawn.is_empty() {
            return;
        }
        self.flow.text("Out of the cup in the first turn:", SMALL);
        let trays = self.draw_trays(drawn.len());
        for (chit, tray) in drawn.into_iter().zip(trays) {
            let piece = self.slots.add(Slot::front_of(chit));
            self.add_zone("Drawn", tray);
            self.add_stack("Drawn", tray, vec![piece]);
        }
    }

    /// A deck that is shuffled before every draw.
    fn add_cup(&mut self, name: &str, pieces: Vec<Element>) {
        let advice = "Drag a piece out: it is drawn at random, whichever shows.";
        self.flow.text(advice, SMALL);
        let side = COUNTER + 16.0;
        let places = self.flow.gallery([()], (side, side), |(), place| {
            vec![tray(place.inflate(-3.0, -3.0)).into()]
        });
        let at = Card::to_pixels() * places.first().map_or(Point::ZERO, Rect::center);
        let deck = Element::module("map.DrawPile")
            .with("name", name)
            .with("x", at.x.round())
            .with("y", at.y.round())
            .with("width", SIDE)
            .with("height", SIDE)
            .with("faceDown", "Never")
            .with("shuffle", "Always")
            .with("draw", true)
            .holding(pieces);
        self.contents.stacks.push(deck);
    }

    fn add_box_for_losses(&mut self) {
        self.flow.heading("", ELIMINATED);
        let size = (CARD_WIDTH, 3.0 * COUNTER);
        let places = self
            .flow
            .gallery([()], size, |(), place| vec![tray(place).into()]);
        for place in places {
            self.add_zone(ELIMINATED, place);
        }
    }

    fn finish(mut self) -> (Card, BoardContents) {
        let card = Card::new(RESERVES, &self.flow);
        // The log would call the rest of this board “offboard”.
        self.add_zone("the table", card.bounds);
        (card, self.contents)
    }

    /// Rows of trays that each hold a counter. Returns where they are on the card.
    fn draw_trays(&mut self, count: usize) -> Vec<Rect> {
        let side = COUNTER + 5.0;
        self.flow.gallery(0..count, (side, side), |_, place| {
            vec![tray(place.inflate(-1.5, -1.5)).into()]
        })
    }

    fn add_zone(&mut self, name: &str, on_card: Rect) {
        let pixels = Card::to_pixels().transform_rect_bbox(on_card);
        self.contents.zones.push(zone(name, pixels));
    }

    fn add_stack(&mut self, name: &str, on_card: Rect, pieces: Vec<Element>) {
        let pixels = Card::to_pixels().transform_rect_bbox(on_card);
        self.contents
            .stacks
            .push(stack(name, pixels.center(), pieces));
    }
}

fn tray(place: Rect) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.plate(Drawing::rounded(place, 2.0), ink::CARD, HAIRLINE);
    drawing
}
