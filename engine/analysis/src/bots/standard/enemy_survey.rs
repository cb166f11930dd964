//! The enemy as a side finds him when its move begins.

use super::atlas::{Atlas, NONE};
use rustc_hash::FxHashMap;
use sandtable_format::hex::{Hex, Layout};
use sandtable_format::model::Order;
use sandtable_rules::board::{Place, Points, SideIx, UnitIx};
use sandtable_rules::play::{State, View};
use sandtable_rules::rules::{Factor, Situation, Verdict};
use std::cell::OnceCell;

/// A hidden force is taken to be as strong as this many average units, and to be real half the
/// time.
const HIDDEN_FORCE: f32 = 2.0;

/// The side of the squares by which foes are looked up. No foe's reach is longer.
const DISTRICT: i32 = 13;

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
    /// For each square of the map, the foes in it and in the eight round it.
    districts: FxHashMap<(i32, i32), Vec<usize>>,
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

fn district_of(hex: Hex) -> (i32, i32) {
    (hex.column / DISTRICT, hex.row / DISTRICT)
}

fn by_district(foes: &[Foe]) -> FxHashMap<(i32, i32), Vec<usize>> {
    let mut districts = FxHashMap::<_, Vec<_>>::default();
    for (index, foe) in foes.iter().enumerate() {
        let (column, row) = district_of(foe.hex);
        for across in column - 1..=column + 1 {
            for down in row - 1..=row + 1 {
                districts.entry((across, down)).or_default().push(index);
            }
        }
    }
    districts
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
                        (factor(Factor::Move) as i32).min(DISTRICT - 1)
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
            districts: by_district(&foes),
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

    /// Every foe within [`DISTRICT`] hexes, and some that are further off.
    fn foes_around(&self, hex: Hex) -> impl Iterator<Item = &Foe> {
        let near = self.districts.get(&district_of(hex)).into_iter().flatten();
        near.map(|&index| &self.foes[index])
    }

    /// Whether a foe within some hexes passes a test.
    pub fn any_foe_within(
        &self,
        layout: Layout,
        hex: Hex,
        range: i32,
        test: impl Fn(&Foe) -> bool,
    ) -> bool {
        let counts = |foe: &Foe| layout.distance(hex, foe.hex) <= range && test(foe);
        if range <= DISTRICT {
            self.foes_around(hex).any(counts)
        } else {
            self.foes.iter().any(counts)
        }
    }

    /// Foes are in the order of their columns, so the search goes outwards and soon ends.
    pub fn distance_to_a_foe(&self, layout: Layout, hex: Hex) -> Option<i32> {
        let (before, after) = self
            .foes
            .split_at(self.foes.partition_point(|foe| foe.hex < hex));
        let mut nearest = layout.distance(hex, self.foes.first()?.hex);
        let mut is_worth_going_on = |foe: &Foe| {
            nearest = nearest.min(layout.distance(hex, foe.hex));
            (foe.hex.column - hex.column).abs() < nearest
        };
        for foe in before.iter().rev() {
            if !is_worth_going_on(foe) {
                break;
            }
        }
        for foe in after {
            if !is_worth_going_on(foe) {
                break;
            }
        }
        Some(nearest)
    }

    /// The strength that could fall on a hex, the nearer counting for more.
    pub(crate) fn threat(&self, situation: &Situation, hex: Hex) -> f32 {
        let layout = situation.board.ground().layout;
        let share = |foe: &Foe| {
            (1.0 - (layout.distance(foe.hex, hex) - 1) as f32 / foe.reach as f32).max(0.0)
        };
        self.foes_around(hex)
            .map(|foe| foe.attack * share(foe))
            .sum()
    }

    pub fn holds(&self, situation: &Situation, hex: Hex) -> bool {
        let standing_there = situation.combat_units(Place::Hex(hex)).next();
        let holder = situation.holder(hex);
        holder.or_else(|| situation.board[standing_there?].side) == Some(self.side)
    }
}
