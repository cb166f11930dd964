//! Bringing groups along a track, and what command points are spent on.

use super::atlas::Atlas;
use sandtable_format::model::Role;
use sandtable_rules::board::{BoxIx, Place, UnitIx};
use sandtable_rules::play::{Input, Purchase, View};
use sandtable_rules::rules::Refusal;
use std::cmp::Reverse;

/// A roll is skipped only where it fails at least this often.
const WORTH_SKIPPING: f64 = 0.3;

/// The groups that are to march from the boxes, the foremost last. Those about to enter the map go
/// singly. `pieces` are those whose phase it is, place by place.
pub(super) fn groups(atlas: &Atlas, view: &View, pieces: &[UnitIx]) -> Vec<Vec<UnitIx>> {
    let mut groups = Vec::new();
    for stack in pieces.chunk_by(|&a, &b| view.position()[a].at == view.position()[b].at) {
        let Place::Box(index) = view.position()[stack[0]].at else {
            continue;
        };
        let Some(moves) = atlas.routes.moves_from(index) else {
            continue;
        };
        if atlas.routes.is_at_the_map(Place::Box(index)) {
            continue;
        }
        let here = groups_in_box(view, stack);
        groups.extend(here.into_iter().rev().map(|group| (moves, group)));
    }
    groups.sort_by(|a, b| b.0.total_cmp(&a.0));
    groups.into_iter().map(|(_, group)| group).collect()
}

/// Leaders gather what they can, the lowest first, so that a brigade marches with its own.
fn groups_in_box(view: &View, stack: &[UnitIx]) -> Vec<Vec<UnitIx>> {
    let board = view.board();
    let mut left = stack.to_vec();
    left.sort_by_key(|&piece| {
        let is_leader = board[piece].role == Role::Leader;
        (!is_leader, Reverse(board[piece].chain_of_command.len()))
    });
    let mut groups = Vec::<Vec<UnitIx>>::new();
    while let Some(&head) = left.first() {
        let follows = |piece: &mut UnitIx| *piece == head || marches_with(view, *piece, head);
        let group = Vec::from_iter(left.extract_if(.., follows));
        match groups.iter().position(|it| rides_with(view, &group, it)) {
            Some(index) => groups[index].extend(group),
            None => groups.push(group),
        }
    }
    for group in &mut groups {
        group.sort_unstable();
    }
    groups
}

/// Whether a piece faces as the head of a group does, and is of his formation or under his command.
fn marches_with(view: &View, piece: UnitIx, head: UnitIx) -> bool {
    let board = view.board();
    let Some(formation) = board[head].chain_of_command.first() else {
        return false;
    };
    let chain = &board[piece].chain_of_command;
    let belongs = if board[head].role == Role::Leader {
        chain.contains(formation)
    } else {
        chain.first() == Some(formation)
    };
    belongs && view.position()[piece].facing == view.position()[head].facing
}

/// A commander with no troops of his own rides with those of a subordinate.
fn rides_with(view: &View, staff: &[UnitIx], troops: &[UnitIx]) -> bool {
    let board = view.board();
    let is_staff = |&piece: &UnitIx| !board.is_combat(piece) && board[piece].marker.is_none();
    staff.iter().all(is_staff)
        && view
            .situation()
            .is_group(troops.iter().chain(staff).copied())
        && view.position()[troops[0]].facing == view.position()[staff[0]].facing
}

pub(super) enum MarchAction {
    Order(Input),
    /// Only the first of these parts fits into the next box.
    Split(Vec<UnitIx>, Vec<UnitIx>),
    /// The box ahead is full.
    HeldUp(BoxIx),
    Done,
}

/// What a group does next.
pub(super) fn step(atlas: &Atlas, view: &View, group: &[UnitIx], may_spend: bool) -> MarchAction {
    let situation = view.situation();
    let Ok(march) = view.march_of(group) else {
        return MarchAction::Done;
    };
    let Place::Box(index) = march.at else {
        return MarchAction::Done;
    };
    if atlas.routes.is_at_the_map(march.at) {
        return MarchAction::Done;
    }
    let Some(next) = atlas.routes.next_box(&situation, group, index) else {
        return MarchAction::Done;
    };
    let buy = |on| {
        if may_spend {
            purchase(view, group, on)
        } else {
            None
        }
    };
    match situation.step(&march, Place::Box(next)) {
        Ok(_) => {
            let is_risky = situation
                .roll_to_leave(&march)
                .is_some_and(|(die, span)| die.chance(span) >= WORTH_SKIPPING);
            if is_risky && let Some(payment) = buy(Purchase::SkipDelay) {
                return MarchAction::Order(payment);
            }
            MarchAction::Order(Input::Move(group.to_vec(), vec![Place::Box(next)]))
        }
        Err(Refusal::NoBoxesLeft(_)) if situation.room_for(group, Place::Box(next)).is_ok() => {
            buy(Purchase::ExtraBox).map_or(MarchAction::Done, MarchAction::Order)
        }
        Err(Refusal::FacesAway(..) | Refusal::FacesToward(..)) if march.boxes_moved == 0 => {
            MarchAction::Order(Input::Turn(group.to_vec()))
        }
        Err(Refusal::Full { limit, taken, .. }) => {
            let room = limit.saturating_sub(taken.whole());
            if room == 0 || march.boxes_moved > 0 || !march.escorts.is_empty() {
                return MarchAction::HeldUp(next);
            }
            split(view, group, room as usize).unwrap_or(MarchAction::HeldUp(next))
        }
        Err(_) => MarchAction::Done,
    }
}

/// Sends so many combat units ahead with the leaders, if that leaves any behind.
fn split(view: &View, group: &[UnitIx], room: usize) -> Option<MarchAction> {
    let fighters = group.iter().filter(|&&unit| view.board().is_combat(unit));
    let behind = Vec::from_iter(fighters.skip(room).copied());
    if behind.is_empty() {
        return None;
    }
    let mut ahead = group.to_vec();
    ahead.retain(|unit| !behind.contains(unit));
    Some(MarchAction::Split(ahead, behind))
}

/// A commander's own points are not saved, so they go first. The pool's last point is kept for a
/// roll or a large group. A decoy is paid for like the force that it pretends to be, which wastes
/// every other point, so markers leave the last to others.
fn purchase(view: &View, group: &[UnitIx], on: Purchase) -> Option<Input> {
    let board = view.board();
    let troops = group
        .iter()
        .flat_map(|&piece| view.position().troops(board, piece))
        .filter(|&unit| board.is_combat(unit))
        .count();
    let by = group
        .iter()
        .copied()
        .find(|&unit| view.own_points(unit) > 0);
    let is_hidden = group.iter().any(|&piece| board[piece].marker.is_some());
    let is_pressing = on == Purchase::SkipDelay || (view.turn() > 1 && troops > 2);
    let points_to_keep = u32::from(is_hidden || !is_pressing);
    if troops == 0 || (by.is_none() && view.pool(view.phase().side?) <= points_to_keep) {
        return None;
    }
    let units = group.to_vec();
    let input = Input::Spend { units, on, by };
    view.check(&input).ok()?;
    Some(input)
}
