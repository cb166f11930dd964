//! The bot that plays by lot. Each piece takes legal steps one at a time until it happens to stop.

use super::{Dice, moment};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use sandtable_format::model::PhaseKind;
use sandtable_rules::board::{PhaseIx, Place, UnitIx};
use sandtable_rules::play::{Input, View};

/// The chance that a piece takes one more step, and that one more order is given outside a move.
const GOES_ON: f64 = 0.8;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Guessed,
    Tested,
}

#[derive(Default)]
pub struct Mind {
    moment: Option<(u32, PhaseIx)>,
    /// The pieces that have yet to move. The last is moving.
    movers: Vec<UnitIx>,
    /// Orders that were possible as the phase began, and have yet to be tried.
    orders: Vec<Input>,
    /// The last proposal, if it was a step.
    last: Option<Step>,
}

impl Mind {
    /// `is_retry` if what it last proposed was refused.
    pub fn propose(&mut self, view: &View, dice: &mut Dice, is_retry: bool) -> Option<Input> {
        if view.pending().is_some() {
            return view.candidates().choose(dice).cloned();
        }
        if std::mem::replace(&mut self.moment, moment(view)) != self.moment {
            self.plan(view, dice);
        }
        let has_guessed = self.last == Some(Step::Guessed);
        let was_sure = self.last.take() == Some(Step::Tested);
        self.movers.pop_if(|_| is_retry && was_sure);
        if let Some(order) = self.orders.pop() {
            return Some(order);
        }
        // Most steps are legal, so one is tried at a guess, and the rules are asked only if that fails.
        if is_retry && has_guessed {
            let step = self
                .movers
                .last()
                .and_then(|&piece| legal_step(view, piece, dice));
            if step.is_some() {
                self.last = Some(Step::Tested);
                return step;
            }
            self.movers.pop();
        }
        while let Some(&piece) = self.movers.last() {
            if (dice.random_bool(GOES_ON) || !view.must_move_on().is_empty())
                && let Some(to) = guess(view, view.position()[piece].at, dice)
            {
                self.last = Some(Step::Guessed);
                return Some(Input::Move(vec![piece], vec![to]));
            }
            self.movers.pop();
        }
        None
    }

    fn plan(&mut self, view: &View, dice: &mut Dice) {
        let board = view.board();
        self.movers.clear();
        self.orders.clear();
        if matches!(view.phase().kind, PhaseKind::Move | PhaseKind::Reinforce) {
            for arrival in board.arrivals() {
                let spec = &board[arrival];
                let due = view.due(arrival);
                let place = |dice: &mut Dice| {
                    spec.places
                        .get_index(dice.random_range(0..spec.places.len().max(1)))
                        .copied()
                };
                match spec.draw {
                    Some(most) => self
                        .orders
                        .extend(due.iter().take(most as usize).map(|_| Input::Call(arrival))),
                    None => self.orders.extend(
                        due.iter()
                            .filter_map(|&unit| Some(Input::Arrive(vec![unit], place(dice)?))),
                    ),
                }
            }
        }
        match view.phase().kind {
            PhaseKind::Move => {
                let pieces = view.position().in_play().iter().copied();
                self.movers.extend(pieces.filter(|&piece| view.acts(piece)));
                self.movers.shuffle(dice);
            }
            PhaseKind::Reinforce => {}
            _ => self.orders.extend(
                view.candidates()
                    .into_iter()
                    .filter(|input| !matches!(input, Input::End | Input::Reveal(_))),
            ),
        }
        self.orders.retain(|_| dice.random_bool(GOES_ON));
        self.orders.shuffle(dice);
        if let Some(side) = view
            .phase()
            .side
            .filter(|_| view.phase().kind == PhaseKind::Replace)
        {
            self.orders.truncate(view.replacements(side) as usize);
        }
    }
}

fn legal_step(view: &View, piece: UnitIx, dice: &mut Dice) -> Option<Input> {
    let situation = view.situation();
    let march = view.march_of(&[piece]).ok()?;
    let mut places = situation.next_to(march.at);
    while !places.is_empty() {
        let to = places.swap_remove(dice.random_range(0..places.len()));
        if situation.step(&march, to).is_ok() {
            return Some(Input::Move(vec![piece], vec![to]));
        }
    }
    None
}

/// Any place beside another, be it open or not.
fn guess(view: &View, from: Place, dice: &mut Dice) -> Option<Place> {
    let Place::Hex(hex) = from else {
        return view.situation().next_to(from).choose(dice).copied();
    };
    Some(match dice.random_range(0..7) {
        6 => Place::Off,
        side => Place::Hex(view.board().ground().layout.neighbour(hex, side)),
    })
}
