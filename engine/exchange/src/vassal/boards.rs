//! The module's two boards with what stands on them: the map sheet, and all that is to come.

use super::charts::{CARD_SCALE, CARD_WIDTH, Card};
use super::counting::Counting;
use super::grid::{Grid, zone};
use super::opening::Opening;
use super::slots::{SIDE, Slot, Slots};
use super::windows::{ELIMINATED, Layout, RESERVES, UNUSED};
use super::xml::Element;
use crate::print::cards::{start, turns};
use crate::print::flow::{Flow, HAIRLINE, SMALL};
use crate::print::pieces;
use crate::print::pieces::{Piece, PieceId};
use crate::print::subject::Subject;
use indexmap::{IndexMap, IndexSet};
use kurbo::{Point, Rect};
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{Departure, Kind, PanelKind, UnitId};
use sandtable_scene::render::raster::Pixels;
use sandtable_scene::{Drawing, Pile, ink};
use std::collections::HashSet;

/// More units than this that are off the map share their trays, or the board would be too long.
const MOST_TRAYS: usize = 600;
/// More reinforcements than this are laid out turn by turn, with no heading for each.
const MOST_HEADINGS: usize = 100;

/// From the bottom.
pub(super) fn stack(name: &str, at: Point, pieces: Vec<Element>) -> Element {
    let stack = Element::module("map.SetupStack")
        .with("name", name)
        .with("useGridLocation", false);
    stack
        .with("x", at.x.round())
        .with("y", at.y.round())
        .holding(pieces)
}

/// Adds a place to the column for a deck that is shuffled before every draw.
fn cup(flow: &mut Flow, name: &str, pieces: Vec<Element>) -> Element {
    let side = SIDE / CARD_SCALE + 16.0;
    flow.text(
        "Drag a piece out: it is drawn at random, whichever shows.",
        SMALL,
    );
    let place = flow.gallery([()], (side, side), |(), place| {
        vec![tray(place.inflate(-3.0, -3.0)).into()]
    });
    let at = Card::to_pixels() * place.first().map_or(Point::ZERO, Rect::center);
    let deck = Element::module("map.DrawPile").with("name", name);
    let deck = deck
        .with("x", at.x.round())
        .with("y", at.y.round())
        .with("width", SIDE)
        .with("height", SIDE);
    deck.with("faceDown", "Never")
        .with("shuffle", "Always")
        .with("draw", true)
        .holding(pieces)
}

pub fn map(subject: &Subject, grid: &Grid, pixels: Pixels, slots: &mut Slots) -> Layout {
    let game = subject.game();
    let ground = subject.ground();
    let sheet = &subject.sheet;
    let area = |name: &str, rect| zone(name, grid.to_pixels.transform_rect_bbox(rect));
    // The first zone that holds a point names it.
    let counting = Counting::on_sheet(subject, grid.to_pixels, slots);
    let mut zones = counting.zones;
    for site in sheet
        .panels
        .iter()
        .filter(|it| it.panel.kind == Some(PanelKind::HoldingBox))
    {
        zones.push(area(&site.heading, site.rect));
    }
    zones.push(grid.element(ground, pixels));
    zones.extend(
        sheet
            .boxes
            .iter()
            .map(|(id, site)| area(&game.name_of(Kind::Box, id), site.rect)),
    );
    let beside = [
        Rect {
            x1: sheet.frame.x0,
            ..sheet.paper
        },
        Rect {
            x0: sheet.frame.x1,
            ..sheet.paper
        },
        Rect {
            y1: sheet.frame.y0,
            ..sheet.paper
        },
        Rect {
            y0: sheet.frame.y1,
            ..sheet.paper
        },
    ];
    zones.extend(beside.map(|rect| area("Off the map", rect)));
    let name_of = |place: &SheetPlace| match place {
        SheetPlace::Hex(hex) => ground.numbering.label(*hex),
        SheetPlace::Box(id) => game.name_of(Kind::Box, id),
    };
    let opening = Opening::new(subject);
    let mut by_place = IndexMap::<SheetPlace, Vec<Element>>::new();
    for (place, marker) in opening.markers(game, slots, name_of) {
        by_place.entry(place).or_default().push(marker);
    }
    for pile in Pile::at_start(&subject.in_force, sheet) {
        for (id, step, _) in pile.units.iter().rev() {
            if !opening.is_hidden(id) {
                let setup = subject.scenario().and_then(|it| it.setup.get(id));
                let unit = slots.add(Slot::unit(game, id, *step, setup, false));
                by_place.entry(pile.place.clone()).or_default().push(unit);
            }
        }
    }
    let mut stacks = counting.stacks;
    for (place, pieces) in by_place {
        let at = match &place {
            SheetPlace::Hex(hex) => Some(grid.centre(ground, *hex)),
            SheetPlace::Box(id) => sheet
                .boxes
                .get(id)
                .map(|site| grid.to_pixels * site.rect.center()),
        };
        stacks.extend(at.map(|at| stack(&name_of(&place), at, pieces)));
    }
    Layout { zones, stacks }
}

/// The picture of the second board, and its window.
pub fn reserves(subject: &Subject, slots: &mut Slots) -> (Card, Layout) {
    let game = subject.game();
    let mut flow = Flow::new(CARD_WIDTH, f64::INFINITY);
    let side = SIDE / CARD_SCALE;
    let on_board = |rect| Card::to_pixels().transform_rect_bbox(rect);
    flow.title(&subject.setting(), RESERVES);
    let Counting {
        mut zones,
        mut stacks,
    } = Counting::off_sheet(subject, &mut flow, slots);
    let mut unplaced: IndexSet<_> = pieces::units_in_order(game).into_iter().collect();
    let set_up = Pile::at_start(&subject.in_force, &subject.sheet);
    let set_up: IndexSet<_> = set_up.iter().flat_map(Pile::ids).collect();
    unplaced.retain(|id| !set_up.contains(id));
    // Taking each from an ordered set would be slow with thousands.
    let mut waiting = HashSet::<&UnitId>::from_iter(unplaced.iter().copied());
    let opening = Opening::new(subject);
    let to_a_tray = unplaced.len().div_ceil(MOST_TRAYS).max(1);
    let mut unit = |id: &UnitId| {
        let setup = subject.scenario().and_then(|it| it.setup.get(id));
        let gone = subject.scenario().and_then(|it| it.out_of_play.get(id));
        let step = setup.map(|it| it.step()).or(gone.and_then(|it| it.step));
        slots.add(Slot::unit(
            game,
            id,
            step.unwrap_or(1),
            setup,
            opening.is_hidden(id),
        ))
    };
    let mut lay_out = |flow: &mut Flow, name: &str, units: Vec<&UnitId>, is_pool: bool| {
        if is_pool {
            return stacks.push(cup(flow, name, units.into_iter().map(&mut unit).collect()));
        }
        let piles = Vec::from_iter(units.chunks(to_a_tray));
        let places = flow.gallery(&piles, (side + 5.0, side + 5.0), |_, place| {
            vec![tray(place.inflate(-1.5, -1.5)).into()]
        });
        let whole = places.iter().copied().reduce(|all, place| all.union(place));
        zones.extend(whole.map(|whole| zone(name, on_board(whole))));
        for (pile, place) in piles.into_iter().zip(places) {
            let pieces = pile.iter().map(|id| unit(id)).collect();
            stacks.push(stack(name, on_board(place).center(), pieces));
        }
    };
    for (name, units) in &opening.hidden {
        flow.heading("", name);
        lay_out(&mut flow, name, units.iter().collect(), false);
    }
    let arrivals = subject.scenario().map(turns::arrivals).unwrap_or_default();
    let are_many = arrivals.len() > MOST_HEADINGS;
    for group in arrivals
        .chunk_by(|a, b| are_many && a.1.turn == b.1.turn && a.1.draw.or(b.1.draw).is_none())
    {
        let (id, entry) = group[0];
        let mut name = turns::turn_of(subject, entry);
        if group.len() == 1 {
            turns::announce(&mut flow, subject, id, entry);
            name += &format!(": {}", game.name_of_reinforcement(entry));
        } else {
            flow.heading("", &name);
        }
        let units = group.iter().flat_map(|(_, entry)| game.units_in(entry));
        let units = units.filter(|id| waiting.remove(id)).collect();
        lay_out(&mut flow, &name, units, entry.draw.is_some());
    }
    for departure in [
        Departure::Eliminated,
        Departure::Exited,
        Departure::Withdrawn,
    ] {
        let mut units = Vec::new();
        for (id, gone) in subject
            .scenario()
            .into_iter()
            .flat_map(|scenario| &scenario.out_of_play)
        {
            if gone.status == departure && waiting.remove(id) {
                units.push(id);
            }
        }
        if !units.is_empty() {
            flow.heading("", start::heading(departure));
            lay_out(&mut flow, start::heading(departure), units, false);
        }
    }
    unplaced.retain(|id| waiting.contains(id));
    if !unplaced.is_empty() {
        flow.heading("", UNUSED);
        lay_out(&mut flow, UNUSED, unplaced.into_iter().collect(), false);
    }
    let chits = pieces::chits(subject);
    if !chits.is_empty() {
        flow.heading("", "The cup");
        let is_drawn = |chit: &Piece| {
            opening
                .drawn
                .iter()
                .any(|formation| PieceId::chit(formation) == chit.id)
        };
        let (drawn, in_cup): (Vec<_>, Vec<_>) = chits.into_iter().partition(is_drawn);
        let in_cup = in_cup
            .into_iter()
            .map(|chit| slots.add(Slot::front_of(chit)));
        stacks.push(cup(&mut flow, "The cup", in_cup.collect()));
        if !drawn.is_empty() {
            flow.text("Out of the cup in the first turn:", SMALL);
            let cell = (side + 5.0, side + 5.0);
            let places = flow.gallery(&drawn, cell, |_, place| {
                vec![tray(place.inflate(-1.5, -1.5)).into()]
            });
            for (chit, place) in drawn.into_iter().zip(places) {
                zones.push(zone("Drawn", on_board(place)));
                stacks.push(stack(
                    "Drawn",
                    on_board(place).center(),
                    vec![slots.add(Slot::front_of(chit))],
                ));
            }
        }
    }
    flow.heading("", ELIMINATED);
    let losses = flow.gallery([()], (CARD_WIDTH, 3.0 * side), |(), place| {
        vec![tray(place).into()]
    });
    zones.extend(
        losses
            .into_iter()
            .map(|place| zone(ELIMINATED, on_board(place))),
    );
    let card = Card::new(RESERVES, &flow);
    // The log would call the rest of this board “offboard”.
    zones.push(zone("the table", on_board(card.bounds)));
    (card, Layout { zones, stacks })
}

fn tray(place: Rect) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.plate(Drawing::rounded(place, 2.0), ink::CARD, HAIRLINE);
    drawing
}
