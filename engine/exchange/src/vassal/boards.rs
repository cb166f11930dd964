//! The module's two boards with what stands on them: the map sheet, and all that is to come.

use super::counting::Counting;
use super::grid::{Grid, zone};
use super::opening::Opening;
use super::slots::{SIDE, Slot, Slots};
use super::xml::Element;
use super::{CARD_SCALE, CARD_WIDTH, Card};
use crate::print::cards::{start, turns};
use crate::print::flow::{Flow, HAIRLINE, SMALL};
use crate::print::pieces;
use crate::print::pieces::{Piece, PieceId};
use crate::print::subject::Subject;
use indexmap::{IndexMap, IndexSet};
use kurbo::{Point, Rect};
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{Departure, Game, Kind, Order, PanelKind, UnitId};
use sandtable_scene::render::raster::Pixels;
use sandtable_scene::{Drawing, Pile, ink};

/// Without these a piece cannot be picked up, dragged or flipped.
const HANDLERS: [&str; 11] = [
    "StackMetrics",
    "ForwardToKeyBuffer",
    "Scroller",
    "ForwardToChatter",
    "MenuDisplayer",
    "MapCenterer",
    "StackExpander",
    "PieceMover",
    "KeyBufferer",
    "CounterDetailViewer",
    "Zoomer",
];

/// A window with one board. Saved games find both by name, so neither name ever changes.
pub struct Window {
    map: Element,
    grid: Vec<Element>,
    stacks: Vec<Element>,
}

impl Window {
    fn new(name: &str, grid: Vec<Element>, stacks: Vec<Element>) -> Self {
        Self {
            map: Element::module("Map").with("mapName", name),
            grid,
            stacks,
        }
    }

    /// The name of the board's picture is known only once that is drawn.
    pub fn element(&self, picture: &str) -> Element {
        let board = Element::module("map.boardPicker.Board")
            .with("name", "Board")
            .with("image", picture);
        let board = board
            .with("reversible", false)
            .holding([Element::board("ZonedGrid").holding(self.grid.clone())]);
        let picker = Element::module("map.BoardPicker").holding([board]);
        let handlers = HANDLERS.map(|class| Element::module(&format!("map.{class}")));
        self.map
            .clone()
            .holding([picker])
            .holding(handlers)
            .holding(self.stacks.clone())
    }
}

/// From the bottom.
pub(super) fn stack(name: &str, at: Point, pieces: Vec<Element>) -> Element {
    let stack = Element::module("map.SetupStack")
        .with("name", name)
        .with("owningBoard", "Board")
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
    let deck = Element::module("map.DrawPile")
        .with("name", name)
        .with("owningBoard", "Board");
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

fn unit(slots: &mut Slots, game: &Game, id: &UnitId, step: u32) -> Element {
    let faces = pieces::steps(game, id);
    let words = |step| match step {
        1 => String::new(),
        _ if faces.len() == 2 => "reduced".into(),
        _ => format!("step {step}"),
    };
    let faces = faces.iter().cloned().zip((1..).map(words)).collect();
    let name = game.name_of(Kind::Unit, id);
    let id = PieceId::unit(id);
    slots.add(Slot {
        pictures_of: id.clone(),
        id,
        name,
        faces,
        shown: step as usize,
        can_be_deleted: false,
    })
}

/// The marker that a unit is set up under.
fn status(slots: &mut Slots, game: &Game, unit: &UnitId, order: Order) -> Element {
    let (marker, shown) = pieces::status_marker(game, order);
    slots.add(Slot {
        id: PieceId::status_of(unit, order),
        shown,
        ..Slot::marker(marker)
    })
}

pub fn map(subject: &Subject, grid: &Grid, pixels: Pixels, slots: &mut Slots) -> Window {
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
    for (place, marker) in opening.markers(slots, name_of) {
        by_place.entry(place).or_default().push(marker);
    }
    for pile in Pile::at_start(&subject.in_force, sheet) {
        for (id, step, order) in pile
            .units
            .iter()
            .rev()
            .filter(|(id, ..)| !opening.is_hidden(id))
        {
            let pieces = by_place.entry(pile.place.clone()).or_default();
            pieces.push(unit(slots, game, id, *step));
            if *order != Order::Good {
                pieces.push(status(slots, game, id, *order));
            }
            let setup = subject.scenario().and_then(|it| it.setup.get(id));
            for state in setup.iter().flat_map(|setup| setup.states()) {
                let marker = pieces::state_marker(game, state);
                pieces.push(slots.add(Slot {
                    id: PieceId::placed_in(&marker.id, id.as_str()),
                    ..Slot::marker(marker)
                }));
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
    Window::new("Map", zones, stacks)
}

/// The picture of the second board, and its window.
pub fn reserves(subject: &Subject, slots: &mut Slots) -> (Card, Window) {
    let game = subject.game();
    let mut flow = Flow::new(CARD_WIDTH, f64::INFINITY);
    let side = SIDE / CARD_SCALE;
    let on_board = |rect| Card::to_pixels().transform_rect_bbox(rect);
    flow.title(&subject.setting(), "Turns and reinforcements");
    let Counting {
        mut zones,
        mut stacks,
    } = Counting::off_sheet(subject, &mut flow, slots);
    let mut unplaced: IndexSet<_> = pieces::units_in_order(game).into_iter().collect();
    let set_up = Pile::at_start(&subject.in_force, &subject.sheet);
    let set_up: IndexSet<_> = set_up.iter().flat_map(Pile::ids).collect();
    unplaced.retain(|id| !set_up.contains(id));
    let step_of = |id: &UnitId| {
        let scenario = subject.scenario()?;
        scenario
            .setup
            .get(id)
            .map(|setup| setup.step())
            .or(scenario.out_of_play.get(id).and_then(|gone| gone.step))
    };
    let mut lay_out = |flow: &mut Flow, name: &str, units: Vec<&UnitId>, is_pool: bool| {
        if is_pool {
            return stacks.push(cup(
                flow,
                name,
                units.iter().map(|id| unit(slots, game, id, 1)).collect(),
            ));
        }
        let places = flow.gallery(&units, (side + 5.0, side + 5.0), |_, place| {
            vec![tray(place.inflate(-1.5, -1.5)).into()]
        });
        zones.extend(
            places
                .iter()
                .copied()
                .reduce(|all, place| all.union(place))
                .map(|all| zone(name, on_board(all))),
        );
        for (id, place) in units.iter().zip(places) {
            stacks.push(stack(
                name,
                on_board(place).center(),
                vec![unit(slots, game, id, step_of(id).unwrap_or(1))],
            ));
        }
    };
    let opening = Opening::new(subject);
    for (name, units) in &opening.hidden {
        flow.heading("", name);
        lay_out(&mut flow, name, units.iter().collect(), false);
    }
    for (id, entry) in subject.scenario().map(turns::arrivals).unwrap_or_default() {
        turns::announce(&mut flow, subject, id, entry);
        let name = format!(
            "{}: {}",
            turns::turn_of(subject, entry),
            game.name_of_reinforcement(entry)
        );
        lay_out(
            &mut flow,
            &name,
            game.units_in(entry)
                .into_iter()
                .filter(|id| unplaced.shift_remove(id))
                .collect(),
            entry.draw.is_some(),
        );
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
            if gone.status == departure && unplaced.shift_remove(id) {
                units.push(id);
            }
        }
        if !units.is_empty() {
            flow.heading("", start::heading(departure));
            lay_out(&mut flow, start::heading(departure), units, false);
        }
    }
    if !unplaced.is_empty() {
        flow.heading("", "Not in this scenario");
        lay_out(
            &mut flow,
            "Not in this scenario",
            unplaced.into_iter().collect(),
            false,
        );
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
    flow.heading("", "Eliminated");
    let losses = flow.gallery([()], (CARD_WIDTH, 3.0 * side), |(), place| {
        vec![tray(place).into()]
    });
    zones.extend(
        losses
            .into_iter()
            .map(|place| zone("Eliminated", on_board(place))),
    );
    let card = Card::new("Turns and reinforcements", &flow);
    let mut window = Window::new(&card.name, zones, stacks);
    window.map = window
        .map
        .with("launch", true)
        .with("buttonName", "Turns")
        .with("icon", "");
    (card, window)
}

fn tray(place: Rect) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.plate(Drawing::rounded(place, 2.0), ink::CARD, HAIRLINE);
    drawing
}
