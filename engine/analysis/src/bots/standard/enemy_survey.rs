//! The enemy as a side finds him when its move begins.

use super::atlas::{Atlas, NONE};
use sandtable_format::hex::Hex;
use sandtable_format::model::Order;
use sandtable_rules::board::{Place, Points, SideIx, UnitIx};
use sandtable_rules::play::{State, View};
use sandtable_rules::rules::{Factor, Situation, Verdict};
use std::cell::OnceCell;

/// A hidden force is taken to be as strong as this many average units, and to be real half the
/// time.
const HIDDEN_FORCE: f32 = 2.0;

/// An enemy stack.
pub(super) struct Foe {
    pub hex: Hex,
    pub attack: f32,
    pub defense: f32,
    /// How many hexes off it can strike in its next turn, roughly.
    pub reach: i32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub is_barred: bool,
    pub is_in_zone: bool,
    pub is_beside_foe: bool,
}

pub(super) struct Survey {
    pub side: SideIx,
    pub foes: Vec<Foe>,
    pub cells: Vec<Cell>,
    /// From 1, for a side that is winning and can afford to be careful, down to about 0.
    pub caution: f32,
    pub is_ahead: bool,
    /// Whether a unit that ends its move in an enemy zone of control must attack.
    pub must_attack: bool,
    /// For each way of moving, the cost from each hex to the nearest foe.
    fields: Vec<OnceCell<Vec<u32>>>,
}

pub(super) fn number(points: Points) -> f32 {
    points.scaled() as f32 / Points::ONE.scaled() as f32
}

/// Whether a side would win if the game ended now, and how careful that lets it be.
pub(super) fn standing(view: &State, side: SideIx) -> (bool, f32) {
    let board = view.board();
    let is_ahead = view.situation().final_ending().verdict == Verdict::Won(side);
    let time_left = (board.turns - view.turn()) as f32 / board.turns as f32;
    (is_ahead, if is_ahead { 1.0 } else { 0.6 * time_left })
}

impl Survey {
    pub fn new(atlas: &Atlas, view: &View, own: UnitIx, side: SideIx) -> Self {
        let situation = view.situation();
        let board = view.board();
        let mut foes = Vec::new();
        let mut cells = vec![Cell::default(); board.ground().area()];
        for (place, stack) in view.position().stacks() {
            let Place::Hex(hex) = place else { continue };
            let mut foe = None;
            for &unit in stack.iter().filter(|&&unit| board[unit].side != Some(side)) {
                let is_marker = board[unit].marker.is_some();
                if !(is_marker || board.is_combat(unit)) {
                    continue;
                }
                let foe = foe.get_or_insert(Foe {
                    hex,
                    attack: 0.0,
                    defense: 0.0,
                    reach: 1,
                });
                let factor = |factor| {
                    if is_marker {
                        HIDDEN_FORCE * atlas.worth.average_strength
                    } else {
                        number(situation.factor(unit, factor))
                    }
                };
                foe.attack += if view.position()[unit].order == Order::Routed {
                    0.0
                } else {
                    factor(Factor::Attack)
                };
                foe.defense += factor(Factor::Defense);
                foe.reach = foe.reach.max(
                    1 + if is_marker {
                        4
                    } else {
                        factor(Factor::Move).min(12.0) as i32
                    },
                );
            }
            if foe.is_some() {
                let index = board.ground().index(hex);
                cells[index].is_barred = true;
                for next in atlas.around()[index]
                    .into_iter()
                    .filter(|&next| next != NONE)
                {
                    let cell = &mut cells[next as usize];
                    cell.is_in_zone =
                        cell.is_in_zone || situation.in_enemy_zone(own, atlas.hex(next));
                    cell.is_beside_foe = true;
                }
            }
            foes.extend(foe);
        }
        let (is_ahead, caution) = standing(view, side);
        let melee = situation.chart.rules.combat.as_ref();
        let fields = (0..=board.game().move_classes().len())
            .map(|_| OnceCell::new())
            .collect();
        Self {
            side,
            foes,
            cells,
            caution,
            is_ahead,
            must_attack: melee.is_some_and(|rule| rule.compulsory),
            fields,
        }
    }

    pub(crate) fn field_of_foes(&self, atlas: &Atlas, turn: u32, class: usize) -> &[u32] {
        self.fields[class]
            .get_or_init(|| atlas.field(turn, class, self.foes.iter().map(|foe| foe.hex)))
    }

    /// The strength that could fall on a hex, the nearer counting for more.
    pub(crate) fn threat(&self, situation: &Situation, hex: Hex) -> f32 {
        let layout = situation.board.ground().layout;
        let share = |foe: &Foe| {
            (1.0 - (layout.distance(foe.hex, hex) - 1) as f32 / foe.reach as f32).max(0.0)
        };
        self.foes.iter().map(|foe| foe.attack * share(foe)).sum()
    }

    pub fn holds(&self, situation: &Situation, hex: Hex) -> bool {
        let standing_there = situation.combat_units(Place::Hex(hex)).next();
        let holder = situation.holder(hex);
        holder.or_else(|| situation.board[standing_there?].side) == Some(self.side)
    }
}
