//! The bot that plays by lot. Each piece takes legal steps one at a time until it happens to stop.

use super::current_phase::CurrentPhase;
use super::dice::Dice;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use sandtable_format::model::PhaseKind;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{Input, View};

/// The chance that a piece takes one more step, and that one more order is given outside a move.
const GOES_ON: f64 = 0.8;

/// How the bot came by a step.
#[derive(Clone, Copy, PartialEq)]
enum StepChoice {
    /// It took any place beside the piece.
    Guessed,
    /// It asked the rules first.
    Checked,
}

#[derive(Default)]
pub(super) struct RandomBot {
    phase: CurrentPhase,
    /// The pieces that have yet to move. The last is moving.
    movers: Vec<UnitIx>,
    /// Orders that were possible as the phase began, and have yet to be tried.
    orders: Vec<Input>,
    /// How it came by its last proposal, if that was a step.
    last_step: Option<StepChoice>,
}

impl RandomBot {
    /// The next input to try. `was_refused` says whether the rules refused the last.
    pub fn propose(&mut self, view: &View, dice: &mut Dice, was_refused: bool) -> Option<Input> {
        if view.pending().is_some() {
            return view.candidates().choose(dice).cloned();
        }
        if self.phase.update(view) {
            self.plan(view, dice);
        }
        let last_step = self.last_step.take();
        if was_refused && last_step == Some(StepChoice::Checked) {
            self.movers.pop();
        }
        if let Some(order) = self.orders.pop() {
            return Some(order);
        }
        // Most steps are legal, so one is tried at a guess, and the rules are asked only if that
        // fails.
        if was_refused && last_step == Some(StepChoice::Guessed) {
            if let Some(&piece) = self.movers.last()
                && let Some(step) = legal_step(view, piece, dice)
            {
                self.last_step = Some(StepChoice::Checked);
                return Some(step);
            }
            self.movers.pop();
        }
        self.guess_step(view, dice)
    }

    /// A step for the piece that is moving or, if that happens to stop, for the next.
    fn guess_step(&mut self, view: &View, dice: &mut Dice) -> Option<Input> {
        while let Some(&piece) = self.movers.last() {
            let goes_on = dice.random_bool(GOES_ON) || !view.must_move_on().is_empty();
            if goes_on && let Some(to) = any_place_beside(view, view.position()[piece].at, dice) {
                self.last_step = Some(StepChoice::Guessed);
                return Some(Input::Move(vec![piece], vec![to]));
            }
            self.movers.pop();
        }
        None
    }

    fn plan(&mut self, view: &View, dice: &mut Dice) {
        let phase = view.phase();
        let possible = match phase.kind {
            PhaseKind::Move | PhaseKind::Reinforce => arrival_orders(view, dice),
            _ => view
                .candidates()
                .into_iter()
                .filter(|input| !matches!(input, Input::End | Input::Reveal(_)))
                .collect(),
        };

        self.movers.clear();
        if phase.kind == PhaseKind::Move {
            let pieces = view.position().on_table().iter().copied();
            self.movers.extend(pieces.filter(|&piece| view.acts(piece)));
            self.movers.shuffle(dice);
        }

        self.orders.clear();
        for order in possible {
            if dice.random_bool(GOES_ON) {
                self.orders.push(order);
            }
        }
        self.orders.shuffle(dice);
        if phase.kind == PhaseKind::Replace
            && let Some(side) = phase.side
        {
            self.orders.truncate(view.replacements(side) as usize);
        }
    }
}

/// An order for each draw that a pool allows, one that brings each other unit on somewhere, and
/// the designer's own orders.
fn arrival_orders(view: &View, dice: &mut Dice) -> Vec<Input> {
    let board = view.board();
    let mut orders = Vec::new();
    for arrival in board.arrivals() {
        let spec = &board[arrival];
        let due = view.due(arrival);
        if let Some(most) = spec.draw {
            let draws = due.len().min(most as usize);
            orders.extend(std::iter::repeat_n(Input::Call(arrival), draws));
            continue;
        }
        for unit in due {
            let index = dice.random_range(0..spec.places.len().max(1));
            if let Some(&place) = spec.places.get_index(index) {
                orders.push(Input::Arrive(vec![unit], place));
            }
        }
    }
    orders.extend(view.possible_orders().into_iter().map(Input::Order));
    orders
}

/// One of the steps that the rules allow a piece, by lot.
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
fn any_place_beside(view: &View, from: Place, dice: &mut Dice) -> Option<Place> {
    let Place::Hex(hex) = from else {
        return view.situation().next_to(from).choose(dice).copied();
    };
    // A hex has six sides, and the seventh lot is for leaving the map.
    Some(match dice.random_range(0..7) {
        6 => Place::Off,
        side => Place::Hex(view.board().ground().layout.neighbour(hex, side)),
    })
}
