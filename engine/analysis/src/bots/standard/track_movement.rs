//! Bringing groups along a track, and what command points are spent on.

use super::atlas::Atlas;
use sandtable_format::model::Role;
use sandtable_rules::board::{BoxIx, Place, UnitIx};
use sandtable_rules::play::{Input, Purchase, View};
use sandtable_rules::rules::{March, Refusal};

/// A roll is skipped only where it fails at least this often.
const WORTH_SKIPPING: f64 = 0.3;

/// The groups that are to march from the boxes, the foremost last. Those about to enter the map go
/// singly. `pieces` are those whose phase it is, place by place.
pub(super) fn groups(atlas: &Atlas, view: &View, pieces: &[UnitIx]) -> Vec<Vec<UnitIx>> {
    let situation = view.situation();
    let board = view.board();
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
        let mut left = stack.to_vec();
        // Leaders gather what they can, the lowest first, so that a brigade marches with its own.
        left.sort_by_key(|&piece| {
            (
                board[piece].role != Role::Leader,
                std::cmp::Reverse(board[piece].chain_of_command.len()),
            )
        });
        let mut here = Vec::<Vec<UnitIx>>::new();
        while let Some(&first) = left.first() {
            let formation = board[first].chain_of_command.first();
            let belongs = |piece: UnitIx| {
                let chain = &board[piece].chain_of_command;
                let is_under = formation.is_some_and(|its| {
                    if board[first].role == Role::Leader {
                        chain.contains(its)
                    } else {
                        chain.first() == Some(its)
                    }
                });
                piece == first
                    || (is_under && view.position()[piece].facing == view.position()[first].facing)
            };
            let (mut group, rest): (Vec<_>, Vec<_>) =
                left.into_iter().partition(|&piece| belongs(piece));
            left = rest;
            // A commander with no troops of his own rides with those of a subordinate.
            let is_staff = group
                .iter()
                .all(|&piece| !board.is_combat(piece) && board[piece].marker.is_none());
            let joins = |other: &&mut Vec<UnitIx>| {
                is_staff
                    && situation.is_group(other.iter().chain(&group).copied())
                    && view.position()[other[0]].facing == view.position()[first].facing
            };
            match here.iter_mut().find(joins) {
                Some(other) => other.append(&mut group),
                None => here.push(group),
            }
        }
        for group in &mut here {
            group.sort_unstable();
        }
        groups.extend(here.into_iter().rev().map(|group| (moves, group)));
    }
    groups.sort_by(|a, b| b.0.total_cmp(&a.0));
    groups.into_iter().map(|(_, group)| group).collect()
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
    let board = view.board();
    let Ok(
        march @ March {
            at: Place::Box(index),
            ..
        },
    ) = view.march_of(group)
    else {
        return MarchAction::Done;
    };
    if atlas.routes.is_at_the_map(march.at) {
        return MarchAction::Done;
    }
    let Some(next) = atlas.routes.next_box(&situation, group, index) else {
        return MarchAction::Done;
    };
    let spend = |on| {
        may_spend
            .then(|| purchase(view, group, on))
            .flatten()
            .map(MarchAction::Order)
    };
    match situation.step(&march, Place::Box(next)) {
        Ok(_) => {
            let is_risky = situation
                .roll_to_leave(&march)
                .is_some_and(|(die, span)| die.chance(span) >= WORTH_SKIPPING);
            let skip = is_risky.then(|| spend(Purchase::SkipDelay)).flatten();
            skip.unwrap_or(MarchAction::Order(Input::Move(
                group.to_vec(),
                vec![Place::Box(next)],
            )))
        }
        Err(Refusal::NoBoxesLeft(_)) if situation.room_for(group, Place::Box(next)).is_ok() => {
            spend(Purchase::ExtraBox).unwrap_or(MarchAction::Done)
        }
        Err(Refusal::FacesAway(..) | Refusal::FacesToward(..)) if march.boxes_moved == 0 => {
            MarchAction::Order(Input::Turn(group.to_vec()))
        }
        Err(Refusal::Full { limit, taken, .. })
            if taken.whole() < limit && march.boxes_moved == 0 && march.escorts.is_empty() =>
        {
            let fighters = group.iter().copied().filter(|&unit| board.is_combat(unit));
            let behind: Vec<_> = fighters
                .skip(limit.saturating_sub(taken.whole()) as usize)
                .collect();
            let ahead = group
                .iter()
                .copied()
                .filter(|unit| !behind.contains(unit))
                .collect();
            if behind.is_empty() {
                MarchAction::HeldUp(next)
            } else {
                MarchAction::Split(ahead, behind)
            }
        }
        Err(Refusal::Full { .. }) => MarchAction::HeldUp(next),
        Err(_) => MarchAction::Done,
    }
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
