//! The counters of a game in play, as one side sees them.

use kurbo::{Point, Vec2};
use sandtable_playtest::Playtest;
use sandtable_rules::board::{Board, BoxIx, Facing, MarkerOrder, Place, SideIx, UnitIx};
use sandtable_rules::play::{Seen, State};
use sandtable_scene::{Counter, FormationColors, Pile, Sheet};
use smallvec::SmallVec;
use std::sync::Arc;

/// A pile shows no more counters than these.
const COUNTERS_SHOWN: usize = 3;

/// The pieces in one place that face one way.
type Column<'a> = SmallVec<[&'a Seen; 4]>;

#[derive(Default)]
pub struct PilesInPlay {
    /// As the canvas draws them.
    pub drawn: Arc<[Pile]>,
    /// For each of those, the pieces that the viewer can pick up.
    pieces: Vec<SmallVec<[UnitIx; 4]>>,
}

impl PilesInPlay {
    /// As an onlooker sees them, who knows no secrets.
    pub fn for_onlooker(state: &State, sheet: &Sheet) -> Vec<Pile> {
        Self::new(state, None, MarkerOrder::default(), sheet)
            .drawn
            .to_vec()
    }

    /// As whoever is at the screen sees them.
    pub fn of(playtest: &Playtest, sheet: &Sheet) -> Self {
        let order = playtest.marker_order();
        Self::new(playtest.state(), playtest.viewer(), order, sheet)
    }

    fn new(state: &State, viewer: Option<SideIx>, order: MarkerOrder, sheet: &Sheet) -> Self {
        let board = state.board();
        let view = state.view(viewer);
        let mut drawn = Vec::new();
        let mut pieces = Vec::new();
        let mut colors = FormationColors::default();
        for stack in view.chunk_by(|a, b| a.at == b.at) {
            let columns = by_facing(stack);
            let is_crowded = columns.len() > 2;
            for (index, mut column) in columns.into_iter().enumerate() {
                let mark = board.sheet_place(stack[0].at);
                let Some(mut pile) =
                    mark.and_then(|mark| Pile::empty(sheet, board.ground(), mark, index))
                else {
                    continue;
                };
                if is_crowded {
                    pile.point.x += index as f64 * 0.9;
                }
                pile.facing = direction_faced(board, sheet, column[0]);
                column.sort_by_key(|seen| {
                    (!board.is_combat(seen.piece), order.rank(board, seen.piece))
                });
                for seen in &column {
                    pile.units
                        .push((board[seen.piece].id.clone(), seen.step, seen.order));
                }
                let shown = || column.iter().take(COUNTERS_SHOWN);
                if !shown().all(|seen| is_as_printed(state, seen)) {
                    pile.faces = shown()
                        .filter_map(|seen| face_of(state, seen.piece, viewer))
                        .collect();
                }
                pile.color = match pile.faces.first() {
                    Some(top) => top.color(),
                    None => colors.of(
                        board.game(),
                        board.counter(column[0].piece).formation.as_ref(),
                    ),
                };
                drawn.push(pile);
                pieces.push(
                    column
                        .iter()
                        .filter(|seen| !seen.is_unknown)
                        .map(|seen| seen.piece)
                        .collect(),
                );
            }
        }
        Self {
            drawn: drawn.into(),
            pieces,
        }
    }

    /// Each pile with the pieces that can be picked up from it, the uppermost last.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Pile, &[UnitIx])> {
        self.drawn
            .iter()
            .zip(self.pieces.iter().map(|pieces| &pieces[..]))
    }

    /// The uppermost pile at a point of the sheet.
    pub fn at(&self, point: Point) -> Option<(&Pile, &[UnitIx])> {
        self.iter().rfind(|(pile, _)| pile.covers(point))
    }
}

fn by_facing(stack: &[Seen]) -> SmallVec<[Column<'_>; 1]> {
    let mut columns: SmallVec<[Column; 1]> = SmallVec::new();
    for seen in stack {
        match columns
            .iter_mut()
            .find(|column| column[0].facing == seen.facing)
        {
            Some(column) => column.push(seen),
            None => columns.push(Column::from_slice(&[seen])),
        }
    }
    columns
}

/// T5: only a piece on a track faces any way.
fn direction_faced(board: &Board, sheet: &Sheet, seen: &Seen) -> Option<Vec2> {
    let Place::Box(here) = seen.at else {
        return None;
    };
    let centre = |index: BoxIx| {
        sheet
            .boxes
            .get(&board[index].id)
            .map_or(Point::ZERO, |site| site.rect.center())
    };
    match seen.facing? {
        Facing::Toward(ahead) => Some(centre(ahead) - centre(here)),
        // With one way on, it faces that way; at a fork or an end, away from where it was.
        Facing::AwayFrom(behind) => {
            let ways_on: Vec<_> = board[here]
                .links
                .iter()
                .filter(|&&link| link != behind)
                .collect();
            match ways_on[..] {
                [&ahead] => Some(centre(ahead) - centre(here)),
                _ => Some(centre(here) - centre(behind)),
            }
        }
    }
}

fn is_as_printed(state: &State, seen: &Seen) -> bool {
    state.board()[seen.piece].marker.is_none()
        && seen.is_supplied
        && !state.has_fired_marker(seen.piece)
}

/// A piece's counter as a side sees it.
pub fn face_of(state: &State, piece: UnitIx, viewer: Option<SideIx>) -> Option<Counter> {
    let board = state.board();
    let spec = &board[piece];
    if let Some(marker) = spec.marker {
        let legend = if spec.side != viewer {
            marker.force.to_string()
        } else if marker.is_decoy {
            "decoy".into()
        } else {
            "real".into()
        };
        let side = spec.side.map(|side| &board[side].id);
        return Some(Counter::marker(
            board.game(),
            side,
            board.unit_name(piece),
            &legend,
        ));
    }
    let now = &state.position()[piece];
    let mut face = Counter::of(board.game(), &spec.id, now.step, now.order)?;
    if !now.is_supplied {
        face.remark = Some("CUT OFF");
    } else if state.has_fired_marker(piece) {
        face.remark = Some("FIRED");
    }
    Some(face)
}
