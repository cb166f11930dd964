//! The counters and markers that come in the box.

use super::subject::Subject;
use sandtable_format::model::{
    Color, FormationId, Game, Goal, Kind, Marker, Order, Role, SideId, StateId, TallyId, UnitId,
    Usage, name_or_id,
};
use sandtable_format::wording::abridged;
use sandtable_rules::board::Board;
use sandtable_scene::{Counter, TallyTrack, ink, side_color};

/// One of each marker of the rules for so many combat units, within these bounds.
const UNITS_TO_A_MARKER: usize = 5;
const LEAST_OF_A_MARKER: usize = 6;
const MOST_OF_A_MARKER: usize = 36;
const MOST_CONTROL_MARKERS: usize = 36;
/// The marker of a unit that is out of supply.
const CUT_OFF: &str = "Cut off";

/// What a piece is known by from one export to the next, whatever else comes or goes. It is fit for a file's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct PieceId(String);

impl PieceId {
    /// Every sign of a part but a small letter, a digit or a hyphen is spelt as its code, so no two ids are alike.
    fn new(kind: &str, parts: &[&str]) -> Self {
        let mut id = kind.to_owned();
        for part in parts {
            id.push('.');
            for byte in part.bytes() {
                match byte {
                    b'a'..=b'z' | b'0'..=b'9' | b'-' => id.push(byte.into()),
                    _ => id += &format!("_{byte:02x}"),
                }
            }
        }
        Self(id)
    }

    pub(crate) fn unit(id: &UnitId) -> Self {
        Self::new("unit", &[id.as_str()])
    }

    /// Of a copy of a marker that starts in a place.
    pub(crate) fn placed_in(marker: &Self, place: &str) -> Self {
        Self::new(&marker.0, &[place])
    }

    pub(crate) fn chit(formation: &FormationId) -> Self {
        Self::new("chit", &[formation.as_str()])
    }

    /// Of what the other side sees of a hidden unit.
    pub(crate) fn mask(side: &SideId) -> Self {
        Self::new("mask", &[side.as_str()])
    }
}

impl std::fmt::Display for PieceId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// A counter or a marker, as it is cut out.
#[derive(Clone, PartialEq)]
pub(crate) struct Piece {
    pub id: PieceId,
    pub front: Counter,
    pub back: Counter,
}

/// A unit's faces, from full strength down.
pub(crate) fn steps(game: &Game, id: &UnitId) -> Vec<Counter> {
    let count = game.units.get(id).map_or(0, |unit| unit.steps());
    (1..=count)
        .filter_map(|step| Counter::of(game, id, step, Order::Good))
        .collect()
}

/// By side, and within a side by formation.
pub(crate) fn units_in_order(game: &Game) -> Vec<&UnitId> {
    let mut ids: Vec<_> = game.units.keys().collect();
    ids.sort_by_cached_key(|&id| {
        let side = game
            .side_of_unit(id)
            .and_then(|side| game.sides.get_index_of(side));
        (
            side,
            game.units[id]
                .formation
                .as_ref()
                .and_then(|formation| game.formations.get_index_of(formation)),
        )
    });
    ids
}

/// A unit of more than two steps has a further counter for each two.
pub(crate) fn of_unit(game: &Game, id: &UnitId) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (faces, step) in steps(game, id).chunks(2).zip((1..).step_by(2)) {
        let back = faces
            .get(1)
            .cloned()
            .or_else(|| Counter::back_of(game, id, step));
        pieces.extend(back.map(|back| Piece {
            id: PieceId::unit(id),
            front: faces[0].clone(),
            back,
        }));
    }
    pieces
}

/// The colour of a marker that is given none.
fn usual_color(name: &str) -> Color {
    match name.trim().to_lowercase().as_str() {
        "disrupted" => ink::PALE,
        "routed" => ink::ERROR,
        _ => ink::TOWN,
    }
}

fn of_marker(marker: &Marker) -> Piece {
    let design = marker.design();
    let name = marker.name();
    let color = design.color.unwrap_or(usual_color(name));
    let front = Counter::token(color, name, "").with_picture(design.picture.clone());
    let back = match &design.back {
        Some(words) => {
            let color = design
                .back_color
                .or(design.color)
                .unwrap_or(usual_color(words));
            Counter::token(color, words, "")
        }
        None => Counter::token(design.back_color.unwrap_or(color), name, "")
            .with_picture(design.picture),
    };
    Piece {
        id: PieceId::new("marker", &[&name.to_lowercase()]),
        front,
        back,
    }
}

/// The front and the back of a marker.
pub fn faces_of(marker: &Marker) -> [Counter; 2] {
    let piece = of_marker(marker);
    [piece.front, piece.back]
}

/// The marker that a disrupted or routed unit is under, with the face that shows, from 1.
pub(crate) fn status_marker(game: &Game, order: Order) -> (Piece, usize) {
    let name = name_or_id(None, order.word());
    match game.rules.markers.iter().find(|it| it.serves_as(&name)) {
        Some(marker) if marker.name().trim().eq_ignore_ascii_case(&name) => (of_marker(marker), 1),
        Some(marker) => (of_marker(marker), 2),
        None => (of_marker(&Marker::Named(name)), 1),
    }
}

pub(crate) fn state_marker(game: &Game, id: &StateId) -> Piece {
    let index = game.rules.states.get_index_of(id).unwrap_or(0);
    let name = game.name_of(Kind::State, id);
    let picture = game
        .rules
        .states
        .get(id)
        .and_then(|state| state.picture.clone());
    let face = Counter::token(game.rules.color_of_state(index), &name, "").with_picture(picture);
    on_both_sides(PieceId::new("state", &[id.as_str()]), face)
}

/// With a multiple, it shows one digit of the tally.
fn tally_marker(game: &Game, id: &TallyId, multiple: Option<i64>) -> Piece {
    let times = multiple.map_or(String::new(), |multiple| format!("×{multiple}"));
    let face = Counter::token(ink::LILAC, &game.name_of(Kind::Tally, id), &times);
    let digit = multiple.unwrap_or(1).to_string();
    on_both_sides(PieceId::new("tally", &[id.as_str(), &digit]), face)
}

/// A tally's markers, each with the space that it is in while the tally has a value.
pub(crate) fn tally_markers(game: &Game, id: &TallyId, value: i64) -> Vec<(Piece, i64)> {
    let multiples = TallyTrack::of(game, id).multiples;
    if let [_] = multiples {
        return vec![(tally_marker(game, id, None), value)];
    }
    let marker = |&multiple: &i64| {
        (
            tally_marker(game, id, Some(multiple)),
            value / multiple % 10,
        )
    };
    multiples.iter().map(marker).collect()
}

pub(crate) fn turn_marker() -> Piece {
    on_both_sides(
        PieceId::new("turn", &[]),
        Counter::token(Color::hex(0xffffff), "Turn", ""),
    )
}

pub(crate) fn points_marker(game: &Game, side: &SideId) -> Piece {
    on_both_sides(
        PieceId::new("points", &[side.as_str()]),
        of_side(game, side, "Command points"),
    )
}

fn of_side(game: &Game, side: &SideId, words: &str) -> Counter {
    Counter::token(
        side_color(game, Some(side)),
        words,
        &abridged(&game.name_of(Kind::Side, side), 14),
    )
}

/// Those that keep count on a track.
pub(crate) fn track_markers(subject: &Subject) -> Vec<Piece> {
    let sides = subject
        .scenario()
        .into_iter()
        .flat_map(|scenario| scenario.command_points.keys());
    let tallies = subject.game().rules.tallies.keys();
    let of_tallies = tallies.flat_map(|id| tally_markers(subject.game(), id, 0));
    [turn_marker()]
        .into_iter()
        .chain(sides.map(|side| points_marker(subject.game(), side)))
        .chain(of_tallies.map(|(piece, _)| piece))
        .collect()
}

fn on_both_sides(id: PieceId, face: Counter) -> Piece {
    Piece {
        id,
        front: face.clone(),
        back: face,
    }
}

/// Those that go on the map, each with how many of it are printed.
pub(crate) fn markers(subject: &Subject) -> Vec<(Piece, usize)> {
    let game = subject.game();
    let combat_units = game
        .units
        .values()
        .filter(|unit| game.role_of(unit) == Role::Combat)
        .count();
    let copies = (combat_units / UNITS_TO_A_MARKER).clamp(LEAST_OF_A_MARKER, MOST_OF_A_MARKER);
    let so_many = |quantity: Option<u32>| quantity.map_or(copies, |it| it as usize);
    let usage = Usage::of(&subject.in_force.reading);
    let mut all = Vec::new();
    for marker in game.rules.markers.iter().filter(|it| !usage.is_idle(it)) {
        all.push((of_marker(marker), so_many(marker.design().quantity)));
    }
    if game.rules.supply.is_some() && !game.rules.markers.iter().any(|it| it.serves_as(CUT_OFF)) {
        all.push((of_marker(&Marker::Named(CUT_OFF.into())), copies));
    }
    for (id, state) in game.rules.states.iter() {
        all.push((state_marker(game, id), so_many(state.quantity)));
    }
    if let Some(scenario) = subject.scenario() {
        let objectives = scenario
            .victory
            .values()
            .filter(|victory| victory.goal == Some(Goal::Hexes));
        let count = objectives
            .map(|victory| subject.ground().resolve(&victory.areas).len())
            .sum::<usize>();
        if count > 0 {
            let sides: Vec<_> = game.sides.keys().collect();
            all.extend(
                sides
                    .chunks(2)
                    .map(|pair| (control_marker(game, pair), count.min(MOST_CONTROL_MARKERS))),
            );
        }
    }
    all.extend(hidden_forces(&Board::compile(&subject.in_force)).map(|piece| (piece, 1)));
    all
}

/// It has one side's colour on its front and the other's on its back.
pub(crate) fn control_marker(game: &Game, pair: &[&SideId]) -> Piece {
    let front = pair[0];
    let back = pair[pair.len() - 1];
    Piece {
        id: PieceId::new("control", &[front.as_str(), back.as_str()]),
        front: of_side(game, front, "Control"),
        back: of_side(game, back, "Control"),
    }
}

/// Their backs are all alike.
pub(crate) fn chits(subject: &Subject) -> Vec<Piece> {
    let game = subject.game();
    let board = Board::compile(&subject.in_force);
    let chits = board.sequence.iter().flat_map(|phase| &phase.chits);
    let chits: indexmap::IndexMap<_, _> = chits
        .map(|chit| (&chit.formation, &board[chit.side].id))
        .collect();
    let piece = |(formation, side): (&FormationId, _)| Piece {
        id: PieceId::chit(formation),
        front: Counter::token(
            side_color(game, Some(side)),
            &game.name_of(Kind::Formation, formation),
            "Chit",
        ),
        back: Counter::token(ink::TOWN, "Chit", ""),
    };
    chits.into_iter().map(piece).collect()
}

/// The two of a pair have the same front.
pub(crate) fn hidden_forces(board: &Board) -> impl Iterator<Item = Piece> {
    board.markers().filter_map(|piece| {
        let marker = board[piece].marker?;
        let side = board[piece].side.map(|side| &board[side].id);
        let face = |legend: &str| {
            Counter::marker(
                board.game(),
                side,
                format!("Force {}", marker.force),
                legend,
            )
        };
        let truth = if marker.is_decoy { "decoy" } else { "real" };
        // The numbers on the markers run on from side to side, so they shift when a side is added.
        let within_side = (marker.force - 1)
            .checked_rem(board.game().rules.hidden.as_ref()?.forces() as usize)?
            + 1;
        let id = PieceId::new("hidden", &[side?.as_str(), &within_side.to_string(), truth]);
        Some(Piece {
            id,
            front: face(""),
            back: face(truth),
        })
    })
}
