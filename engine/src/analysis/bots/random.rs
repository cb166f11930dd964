//! The bot that plays by lot. Each piece takes legal steps one at a time until it happens to stop.

use super::{Dice, moment};
use crate::board::{PhaseIx, Place, UnitIx};
use crate::model::PhaseKind;
use crate::play::{Input, View};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

/// The chance that a piece takes one more step, and that one more order is given outside a move.
const GOES_ON: f64 = 0.8;

#[derive(Default)]
pub struct Mind {
    moment: Option<(u32, PhaseIx)>,
    /// The pieces that have yet to move. The last is moving.
    movers: Vec<UnitIx>,
    /// Orders that were possible as the phase began, and have yet to be tried.
    orders: Vec<Input>,
}

impl Mind {
    pub fn propose(&mut self, view: &View, dice: &mut Dice) -> Option<Input> {
        if view.pending().is_some() {
            return view.candidates().choose(dice).cloned();
        }
        if std::mem::replace(&mut self.moment, moment(view)) != self.moment {
            self.plan(view, dice);
        }
        if let Some(order) = self.orders.pop() {
            return Some(order);
        }
        let situation = view.situation();
        while let Some(&piece) = self.movers.last() {
            if let Ok(march) = view.march_of(&[piece])
                && (dice.random_bool(GOES_ON) || !situation.can_stay(&march))
            {
                let mut places = situation.next_to(march.at);
                while !places.is_empty() {
                    let to = places.swap_remove(dice.random_range(0..places.len()));
                    if situation.step(&march, to).is_ok() {
                        return Some(Input::Move(vec![piece], vec![to]));
                    }
                }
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
                let (spec, due) = (&board[arrival], view.due(arrival));
                let place =
                    |dice: &mut Dice| spec.places.get_index(dice.random_range(0..spec.places.len().max(1))).copied();
                match spec.draw {
                    Some(most) => self.orders.extend(due.iter().take(most as usize).map(|_| Input::Call(arrival))),
                    None => {
                        self.orders.extend(due.iter().filter_map(|&unit| Some(Input::Arrive(vec![unit], place(dice)?))))
                    }
                }
            }
        }
        match view.phase().kind {
            PhaseKind::Move => {
                let pieces = view.position().in_play().iter().copied();
                self.movers.extend(pieces.filter(|&piece| view.acts(piece) && view.position()[piece].at != Place::Off));
                self.movers.shuffle(dice);
            }
            PhaseKind::Reinforce => {}
            _ => self
                .orders
                .extend(view.candidates().into_iter().filter(|input| !matches!(input, Input::End | Input::Reveal(_)))),
        }
        self.orders.retain(|_| dice.random_bool(GOES_ON));
        self.orders.shuffle(dice);
    }
}
