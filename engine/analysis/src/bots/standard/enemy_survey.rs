//! The enemy as a side finds him when its move begins, and the ways that its units can go.

use super::atlas::{Atlas, NONE};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Goal, Order};
use sandtable_rules::board::{Place, Points, SideIx, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{Factor, March, Situation, victory};
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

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

/// Whether a side would not lose if the game ended now, and how careful that lets it be.
pub(super) fn standing(view: &View, side: SideIx) -> (bool, f32) {
    let board = view.board();
    let score = |side| victory::score(view.board(), view.position(), side);
    let is_ahead = board
        .sides()
        .filter(|&other| other != side)
        .all(|other| score(side) > score(other));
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
        let at_first = || {
            let mut objectives = situation
                .board
                .objectives
                .iter()
                .filter(|it| it.goal == Goal::Hexes && it.hexes.contains(&hex));
            objectives.find_map(|objective| objective.held_by)
        };
        situation.position.holder(hex).or_else(at_first) == Some(self.side)
    }
}

/// The hexes that one unit can get to. It is a quick forecast; the rules judge the order itself.
#[derive(Default)]
pub(super) struct Ways {
    /// By hex: the cost, and the hex before.
    best: Vec<(u32, u32)>,
    /// Cheapest first.
    pub reached: Vec<u32>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Ways {
    pub fn find(
        &mut self,
        atlas: &Atlas,
        survey: &Survey,
        view: &View,
        unit: UnitIx,
        march: &March,
    ) {
        self.best.resize(atlas.around().len(), (NONE, NONE));
        for index in self.reached.drain(..) {
            self.best[index as usize] = (NONE, NONE);
        }
        let situation = view.situation();
        let ground = view.board().ground();
        let rules = &situation.chart.rules;
        let costs = atlas.costs(view.turn(), view.board()[unit].class);
        let scaled = |points: Points| points.scaled().min(1 << 28) as u32;
        let left = scaled(situation.points_left(march));
        let [enter, leave] =
            [rules.zoc.enter_cost, rules.zoc.leave_cost].map(|cost| scaled(Points::of(cost)));
        let has_free_step = rules.movement.minimum_move
            && left > 0
            && march.spent().all(|spent| spent == Points::ZERO);
        let binds = situation.limit_binds_in_passing();
        let around = atlas.around();
        let is_passable = |index: u32| {
            let place = Place::Hex(atlas.hex(index));
            let stack = view.position().stack(place);
            !survey.cells[index as usize].is_barred
                && (stack.is_empty()
                    || (!stack.iter().any(|&other| situation.is_routed(other))
                        && (!binds || situation.has_room(unit, place))))
        };
        let offer =
            |ways: &mut Self, to: u32, step: u32, (so_far, from): (u32, u32), is_first: bool| {
                let cost = so_far.saturating_add(step).saturating_add(
                    if survey.cells[to as usize].is_in_zone {
                        enter
                    } else {
                        0
                    },
                );
                if step != NONE
                    && cost < ways.best[to as usize].0
                    && (cost <= left || (is_first && has_free_step))
                    && is_passable(to)
                {
                    ways.best[to as usize] = (cost, from);
                    ways.open.push(Reverse((cost, to)));
                }
            };
        let start = match march.at {
            Place::Hex(hex) => ground.index(hex) as u32,
            Place::Box(index) => {
                for &hex in &view.board()[index].hexes {
                    offer(
                        self,
                        ground.index(hex) as u32,
                        situation.cost(unit, None, hex).map_or(NONE, scaled),
                        (0, NONE),
                        true,
                    );
                }
                NONE
            }
            Place::Off => NONE,
        };
        if start != NONE {
            self.best[start as usize] = (0, NONE);
            self.open.push(Reverse((0, start)));
        }
        while let Some(Reverse((cost, index))) = self.open.pop() {
            if cost > self.best[index as usize].0 {
                continue;
            }
            self.reached.push(index);
            let is_in_zone = survey.cells[index as usize].is_in_zone;
            if index == start || !(is_in_zone && rules.zoc.stop) {
                let so_far = (
                    cost.saturating_add(if is_in_zone { leave } else { 0 }),
                    index,
                );
                for (&to, &step) in around[index as usize]
                    .iter()
                    .zip(&costs[index as usize])
                    .filter(|(to, _)| **to != NONE)
                {
                    offer(self, to, step, so_far, index == start);
                }
            }
        }
    }

    /// The steps to a hex that has been reached.
    pub fn path(&self, atlas: &Atlas, from: Place, to: u32) -> Vec<Place> {
        let back = std::iter::successors(Some(to), |&index| {
            Some(self.best[index as usize].1).filter(|&before| before != NONE)
        });
        let mut path: Vec<_> = back
            .map(|index| Place::Hex(atlas.hex(index)))
            .filter(|&place| place != from)
            .collect();
        path.reverse();
        path
    }
}
