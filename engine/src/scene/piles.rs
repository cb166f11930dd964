//! Where counters lie on the sheet.

use super::{COUNTER_SIZE, Counter, Detail, Drawing, Livery, Sheet, draw_stack, ink};
use crate::board::{BoxIx, Facing, MarkerOrder, Place, SideIx, Status, UnitIx};
use crate::check::Mark;
use crate::document::Ordered;
use crate::layers::InForce;
use crate::model::{Color, FormationId, Game, Ground, Order, Role, UnitId};
use crate::play::{Seen, State};
use kurbo::{Point, Vec2};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// The colour of each formation's counters, as far as it has been looked up.
type Colors<'a> = FxHashMap<Option<&'a FormationId>, Color>;

/// Counters that lie on one another. A box has a pile for each way that its units face.
#[derive(Clone, Debug, PartialEq)]
pub struct Pile {
    pub place: Mark,
    pub point: Point,
    /// Each with its step and state, the top one first.
    pub units: Vec<(UnitId, u32, Order)>,
    /// That of the top counter.
    pub color: Color,
    pub facing: Option<Vec2>,
    /// In play: the pieces that the viewer can pick up, and the top counters if he sees them otherwise than as printed.
    pub pieces: Vec<UnitIx>,
    pub faces: Vec<Counter>,
}

impl Pile {
    pub fn covers(&self, point: Point) -> bool {
        let offset = point - self.point;
        offset.x.abs().max(offset.y.abs()) <= COUNTER_SIZE / 2.0 + 0.03
    }

    pub fn ids(&self) -> impl Iterator<Item = &UnitId> {
        self.units.iter().map(|(id, ..)| id)
    }

    pub fn draw(&self, drawing: &mut Drawing, game: &Game, detail: Detail) {
        let printed = self.units.iter().take(3).skip(self.faces.len());
        let printed = printed
            .zip(self.faces.len()..)
            .filter_map(|((id, step, order), depth)| {
                if depth == 0 && detail >= Detail::Near {
                    Counter::of(game, id, *step, *order)
                } else {
                    Counter::wordless(game, id)
                }
            });
        let top: Vec<_> = self.faces.iter().cloned().chain(printed).collect();
        draw_stack(
            drawing,
            self.point,
            &top,
            self.units.len(),
            self.facing,
            detail,
        );
    }

    /// Combat units go on top, since they tell the most about a stack.
    fn ordered<'a>(mut self, game: &'a Game, colors: &mut Colors<'a>) -> Self {
        self.units.sort_by_key(|(id, ..)| {
            game.units
                .get(id)
                .is_none_or(|unit| game.role_of(unit) != Role::Combat)
        });
        let formation = self
            .ids()
            .next()
            .and_then(|id| game.units.get(id)?.formation.as_ref());
        self.color = color_of(game, formation, colors);
        self
    }

    fn empty(sheet: &Sheet, ground: &Ground, place: Mark, index: usize) -> Option<Self> {
        let point = match &place {
            Mark::Hex(hex) => ground.layout.centre(*hex),
            Mark::Box(id) => sheet.pile_point(id, index)?,
        };
        Some(Self {
            place,
            point,
            units: Vec::new(),
            color: ink::INK,
            facing: None,
            pieces: Vec::new(),
            faces: Vec::new(),
        })
    }

    pub fn at_start(in_force: &InForce, sheet: &Sheet) -> Vec<Self> {
        let ground = &in_force.reading.ground;
        let (mut piles, mut colors) = (Ordered::default(), Colors::default());
        for (unit, setup) in in_force
            .scenario()
            .into_iter()
            .flat_map(|(_, scenario)| &scenario.setup)
            .filter(|(unit, _)| in_force.game().units.contains_key(*unit))
        {
            let Some(spot) = setup.at() else { continue };
            let place = ground
                .hex(spot.as_str())
                .map_or_else(|| Mark::Box(spot.as_str().into()), Mark::Hex);
            if let Some(pile) = piles
                .entry(place.clone())
                .or_insert_with(|| Self::empty(sheet, ground, place, 0))
            {
                pile.units.push((unit.clone(), setup.step(), setup.order()));
            }
        }
        piles
            .into_values()
            .flatten()
            .map(|pile| pile.ordered(in_force.game(), &mut colors))
            .collect()
    }

    /// As an onlooker sees them, who knows no secrets.
    pub fn for_onlooker(state: &State, sheet: &Sheet) -> Vec<Self> {
        Self::in_play(state, None, MarkerOrder::default(), sheet)
    }

    pub fn in_play(
        state: &State,
        viewer: Option<SideIx>,
        order: MarkerOrder,
        sheet: &Sheet,
    ) -> Vec<Self> {
        let (board, view) = (state.board(), state.view(viewer));
        let centre = |index: BoxIx| {
            sheet
                .boxes
                .get(&board[index].id)
                .map_or(Point::ZERO, |site| site.rect.center())
        };
        let (mut piles, mut colors) = (Vec::new(), Colors::default());
        for stack in view.chunk_by(|a, b| a.at == b.at) {
            let (place, mut by_facing) = (
                stack[0].at,
                SmallVec::<[(_, SmallVec<[&Seen; 4]>); 1]>::new(),
            );
            for seen in stack {
                match by_facing
                    .iter_mut()
                    .find(|(facing, _)| *facing == seen.facing)
                {
                    Some((_, units)) => units.push(seen),
                    None => by_facing.push((seen.facing, smallvec![seen])),
                }
            }
            let count = by_facing.len();
            for (index, (facing, mut units)) in by_facing.into_iter().enumerate() {
                let Some(mut pile) = Mark::of(board, place)
                    .and_then(|mark| Self::empty(sheet, board.ground(), mark, index))
                else {
                    continue;
                };
                if count > 2 {
                    pile.point.x += index as f64 * 0.9;
                }
                pile.facing = match (place, facing) {
                    (Place::Box(here), Some(Facing::Toward(ahead))) => {
                        Some(centre(ahead) - centre(here))
                    }
                    // With one way on, it faces that way; at a fork or an end, away from where it was.
                    (Place::Box(here), Some(Facing::AwayFrom(behind))) => {
                        match board[here]
                            .links
                            .iter()
                            .filter(|&&link| link != behind)
                            .collect::<Vec<_>>()[..]
                        {
                            [&ahead] => Some(centre(ahead) - centre(here)),
                            _ => Some(centre(here) - centre(behind)),
                        }
                    }
                    _ => None,
                };
                units.sort_by_key(|seen| {
                    (!board.is_combat(seen.piece), order.rank(board, seen.piece))
                });
                pile.units = units
                    .iter()
                    .map(|seen| {
                        (
                            board[seen.piece].id.clone(),
                            seen.step,
                            order_of(seen.status),
                        )
                    })
                    .collect();
                pile.pieces = units
                    .iter()
                    .filter(|seen| !seen.is_unknown)
                    .map(|seen| seen.piece)
                    .collect();
                let is_plain = |seen: &&Seen| {
                    board[seen.piece].marker.is_none()
                        && seen.is_supplied
                        && !state.has_fired_marker(seen.piece)
                };
                if !units.iter().take(3).all(is_plain) {
                    pile.faces = units
                        .iter()
                        .take(3)
                        .filter_map(|seen| face_of(state, seen.piece, viewer))
                        .collect();
                }
                let formation = board.counter(units[0].piece).formation.as_ref();
                pile.color = pile.faces.first().map_or_else(
                    || color_of(board.game(), formation, &mut colors),
                    Counter::color,
                );
                piles.push(pile);
            }
        }
        piles
    }
}

/// A piece's counter as a side sees it.
pub fn face_of(state: &State, piece: UnitIx, viewer: Option<SideIx>) -> Option<Counter> {
    let (board, now) = (state.board(), &state.position()[piece]);
    let (game, spec) = (board.game(), &board[piece]);
    if let Some(marker) = spec.marker {
        let legend = match marker.is_decoy {
            _ if spec.side != viewer => marker.force.to_string(),
            true => "decoy".into(),
            false => "real".into(),
        };
        return Some(Counter::marker(
            game,
            spec.side.map(|side| &board[side].id),
            board.unit_name(piece),
            &legend,
        ));
    }
    let mut face = Counter::of(game, &spec.id, now.step, order_of(now.status))?;
    face.remark = (!now.is_supplied)
        .then_some("CUT OFF")
        .or(state.has_fired_marker(piece).then_some("FIRED"));
    Some(face)
}

fn color_of<'a>(
    game: &'a Game,
    formation: Option<&'a FormationId>,
    known: &mut Colors<'a>,
) -> Color {
    *known
        .entry(formation)
        .or_insert_with(|| Livery::of_force(game, game.side_of(formation), formation).color)
}

fn order_of(status: Status) -> Order {
    match status {
        Status::Disrupted => Order::Disrupted,
        Status::Routed => Order::Routed,
        _ => Order::Good,
    }
}
