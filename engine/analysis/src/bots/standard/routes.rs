//! The ways along the tracks to the map, and which to take when others are on them.

use crate::route::{Pace, RoutesToEntry};
use sandtable_format::hex::Hex;
use sandtable_format::model::BoxKind;
use sandtable_rules::board::{Board, BoxIx, Facing, Place, UnitIx};
use sandtable_rules::rules::Situation;

/// The pace on the map, by which an entry box counts as farther off the farther it is from the goals.
const HEXES_A_MOVE: f64 = 4.0;
/// What turning round is taken to cost, in moves. It is more than it does, so that no group dithers.
const TURNING: f64 = 2.0;
/// How many moves longer a road may be, for a marker to take it because its twin has not.
const FEINT: f64 = 1.2;

/// The way on from a box to one entry box.
#[derive(Clone, Copy)]
struct WayOn {
    /// The mean moves to the entry box, for foot.
    moves: f64,
    /// In the entry box there is none.
    next: Option<BoxIx>,
}

struct Entry {
    index: BoxIx,
    /// The moves from it to the nearest goal.
    moves_on_map: f64,
    /// By box.
    ways_on: Vec<Option<WayOn>>,
}

impl Entry {
    fn moves_from(&self, start: BoxIx) -> Option<f64> {
        Some(self.ways_on[start.index()]?.moves + self.moves_on_map)
    }

    fn way_from(&self, start: BoxIx) -> impl Iterator<Item = BoxIx> {
        let way = std::iter::successors(Some(start), |at| self.ways_on[at.index()]?.next);
        way.take(self.ways_on.len())
    }
}

pub(crate) struct Routes {
    entries: Vec<Entry>,
    /// For each box, the entry that is best on an empty track.
    best: Vec<Option<usize>>,
}

impl Routes {
    pub(super) fn new(board: &Board, goals: &[Hex]) -> Self {
        let boxes = Vec::from_iter(board.boxes());
        let mut entries = Vec::new();
        for &index in boxes.iter().filter(|&&it| board[it].kind == BoxKind::Entry) {
            let distance = |&goal: &Hex| {
                let first = board[index].hexes.first()?;
                Some(board.ground().layout.distance(*first, goal))
            };
            let hexes = goals.iter().filter_map(distance).min().unwrap_or(0);
            let pace = Pace {
                speed: board[index].speed.normal().max(1) as usize,
                rolls_for_delay: true,
            };
            let routes = RoutesToEntry::new(board, index, pace);
            let way_on_from = |&start: &BoxIx| {
                Some(WayOn {
                    moves: routes.moves_from(start)?,
                    next: routes.boxes_from(start).nth(1),
                })
            };
            let ways_on = boxes.iter().map(way_on_from).collect();
            entries.push(Entry {
                index,
                moves_on_map: f64::from(hexes) / HEXES_A_MOVE,
                ways_on,
            });
        }
        let quickest = |&start: &BoxIx| {
            let each = entries.iter().enumerate();
            let open = each.filter_map(|(place, entry)| Some((entry.moves_from(start)?, place)));
            open.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
        };
        Self {
            best: boxes.iter().map(quickest).collect(),
            entries,
        }
    }

    fn best_entry(&self, start: BoxIx) -> Option<&Entry> {
        Some(&self.entries[self.best[start.index()]?])
    }

    /// The mean moves from a box to the field of battle, on an empty track.
    pub(super) fn moves_from(&self, start: BoxIx) -> Option<f64> {
        self.best_entry(start)?.moves_from(start)
    }

    /// The box in which a march from another ends, on an empty track.
    pub(crate) fn entry_from(&self, start: BoxIx) -> Option<BoxIx> {
        Some(self.best_entry(start)?.index)
    }

    /// Whether a place is on the map, or is the box from which to enter it.
    pub(super) fn is_at_the_map(&self, place: Place) -> bool {
        match place {
            Place::Box(index) => self.entry_from(index) == Some(index),
            _ => place != Place::Off,
        }
    }

    /// The hex at which troops from a place would come onto the map, and after how many moves.
    pub(super) fn way_in(&self, board: &Board, place: Place) -> Option<(Hex, f32)> {
        let Place::Box(start) = place else {
            return Some((place.hex()?, 0.0));
        };
        let entry = self.best_entry(start)?;
        let moves = entry.ways_on[start.index()]?.moves;
        Some((*board[entry.index].hexes.first()?, moves as f32))
    }

    /// The next box for a group, by the road that is quickest with the traffic that is on it now.
    pub(super) fn next_box(
        &self,
        situation: &Situation,
        group: &[UnitIx],
        at: BoxIx,
    ) -> Option<BoxIx> {
        let board = situation.board;
        let first = *group.first()?;
        let entry_of_twin = self.entry_of_twin(situation, first);
        let mut best: Option<(f64, BoxIx)> = None;
        for &next in &board[at].links {
            let must_turn = match situation.position[first].facing {
                Some(Facing::AwayFrom(behind)) => next == behind,
                Some(Facing::Toward(ahead)) => next != ahead,
                None => false,
            };
            for entry in &self.entries {
                let Some(mut moves) = entry.moves_from(next) else {
                    continue;
                };
                if entry.way_from(next).any(|index| index == at) {
                    continue;
                }
                if must_turn {
                    moves += TURNING;
                }
                if entry_of_twin == Some(entry.index) {
                    moves += FEINT;
                }
                moves += wait_on(situation, group, entry, next);
                if best.is_none_or(|(least, _)| moves < least) {
                    best = Some((moves, next));
                }
            }
        }
        best.map(|(_, next)| next)
    }

    /// Where the other marker of a pair is bound, once the two have parted.
    fn entry_of_twin(&self, situation: &Situation, marker: UnitIx) -> Option<BoxIx> {
        let pair = situation.board.pair_of(marker)?;
        let twin = pair.into_iter().find(|&it| it != marker)?;
        match situation.position[twin].at {
            place if place == situation.position[marker].at => None,
            Place::Box(index) => self.entry_from(index),
            _ => None,
        }
    }
}

/// The moves that a group would lose on a road, at the box that takes longest to pass all who are
/// ahead of it.
fn wait_on(situation: &Situation, group: &[UnitIx], entry: &Entry, first: BoxIx) -> f64 {
    let board = situation.board;
    let fighters = group.iter().copied().filter(|&it| board.is_combat(it));
    let mut load = situation.room_needed(fighters, Place::Box(first)).as_f64();
    if load == 0.0 {
        return 0.0;
    }
    let whole_way = entry.moves_from(first).unwrap_or(0.0);
    let mut longest = 0.0_f64;
    for index in entry.way_from(first) {
        load += situation.taken(Place::Box(index)).as_f64();
        let Some(capacity) = situation.limit(Place::Box(index)) else {
            continue;
        };
        let boxfuls_ahead = (load / f64::from(capacity.max(1))).ceil() - 1.0;
        let delay = board[index]
            .delay
            .map_or(0.0, |(die, span)| die.chance(span));
        let stay = 1.0 / (1.0 - delay).max(0.05);
        let moves_to_it = whole_way - entry.moves_from(index).unwrap_or(0.0);
        longest = longest.max(boxfuls_ahead * stay - moves_to_it);
    }
    longest
}
