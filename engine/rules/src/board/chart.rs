//! The terrain effects chart and the results tables, as whole numbers.

use super::{HexSet, Passages, Points};
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::layers::InForce;
use sandtable_format::model::{
    Cost, Game, Ground, Heading, Kind, MoveCost, ResultsTable, Rules, TableId, TableKind,
};
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

/// In a table of steps, one that cannot be taken.
pub const CLOSED: u32 = u32::MAX;

/// For each kind and each way of moving, a cost or `None` for "no".
type Costs = Vec<Vec<Option<Points>>>;

/// What a kind of terrain or hexside does to combat, sight and morale.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cover {
    pub shift: i32,
    pub die_modifier: i32,
    pub defense_times: Option<Points>,
    pub blocks_sight: bool,
    pub morale: i32,
}

/// A results table with its headings read.
#[derive(Debug)]
pub struct Table {
    pub id: TableId,
    pub name: String,
    pub kind: TableKind,
    pub headings: Vec<Heading>,
    /// C2: whether its first heading says “or less”, so that no attack is below it.
    pub is_open_below: bool,
    pub printed: ResultsTable,
    /// The rolls that head its rows, rising, each with its place in the printed table.
    rolls: Vec<(i32, usize)>,
}

impl Table {
    fn compile(game: &Game, id: Option<&TableId>) -> Option<Arc<Self>> {
        let (id, printed) = game.tables.get_key_value(id?)?;
        let kind = printed.kind?;
        let headings = printed
            .columns
            .iter()
            .map(|text| Heading::parse(text, kind))
            .collect::<Option<Vec<_>>>()?;
        let name = game.name_of(Kind::Table, id);
        let rolls: BTreeMap<_, _> = printed
            .rows
            .keys()
            .zip(0..)
            .filter_map(|(roll, at)| Some((roll.trim().parse().ok()?, at)))
            .collect();
        let rolls = rolls.into_iter().collect();
        let is_open_below = Heading::says_or_less(printed.columns.first()?);
        Some(Arc::new(Self {
            id: id.clone(),
            name,
            kind,
            headings,
            is_open_below,
            printed: printed.clone(),
            rolls,
        }))
    }

    /// The row that a modified roll reads, with the roll that heads it.
    pub fn row(&self, roll: i32) -> Option<(i32, &[String])> {
        let &(roll, place) = self.rolls.get(
            self.rolls
                .partition_point(|&(head, _)| head <= roll)
                .saturating_sub(1),
        )?;
        Some((roll, self.printed.rows.get_index(place)?.1))
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// The costs and rules in force on one turn.
#[derive(Debug)]
pub struct Chart {
    pub rules: Rules,
    pub melee_table: Option<Arc<Table>>,
    pub fire_table: Option<Arc<Table>>,
    pub terrain_cover: Vec<Cover>,
    pub hexside_cover: Vec<Cover>,
    terrain: Costs,
    hexsides: Costs,
    one_way: Vec<bool>,
    roads: Costs,
    /// For each way of moving, made when it is first asked for.
    steps: Vec<OnceLock<Vec<[u32; 6]>>>,
    passages: Vec<OnceLock<Passages>>,
}

pub(super) fn for_each_turn(in_force: &InForce, turns: u32) -> Vec<Arc<Chart>> {
    let mut charts = HashMap::new();
    let chart = |turn| {
        let entry = charts.entry(in_force.conditions_on(turn));
        entry
            .or_insert_with_key(|conditions| {
                Arc::new(Chart::compile(
                    in_force.game(),
                    in_force.under(conditions).game(),
                ))
            })
            .clone()
    };
    (1..=turns).map(chart).collect()
}

impl Chart {
    /// Kinds keep the indices that they have in `base`, whatever a condition adds or removes.
    fn compile(base: &Game, now: &Game) -> Self {
        let classes: Vec<_> = base
            .move_classes()
            .into_iter()
            .map(Some)
            .chain([None])
            .collect();
        let row = |cost: Option<&MoveCost>, unstated: Option<Points>| -> Vec<_> {
            let points = |class| match cost.and_then(|cost| cost.for_class(class)) {
                Some(Cost::Points(points)) => Some(Points::of(points)),
                Some(Cost::Forbidden(_)) => None,
                None => unstated,
            };
            classes.iter().copied().map(points).collect()
        };
        // A missing terrain cost is an error. Taking it as free keeps it from causing other findings.
        let free = Some(Points::ZERO);
        let terrain_cover = |id| {
            let kind = now.terrain.get(id)?;
            Some(Cover {
                shift: kind.shift,
                die_modifier: kind.die_modifier,
                defense_times: kind.defense_times.map(Points::of),
                blocks_sight: kind.blocks_sight,
                morale: now
                    .rules
                    .morale
                    .as_ref()
                    .and_then(|rule| rule.modifiers.terrain.get(id).copied())
                    .unwrap_or(0),
            })
        };
        let hexside_cover = |id| {
            now.hexsides.get(id).map(|kind| Cover {
                shift: kind.shift,
                die_modifier: kind.die_modifier,
                ..Cover::default()
            })
        };
        Self {
            steps: classes.iter().map(|_| OnceLock::new()).collect(),
            passages: classes.iter().map(|_| OnceLock::new()).collect(),
            rules: now.rules.clone(),
            melee_table: Table::compile(
                now,
                now.rules
                    .combat
                    .as_ref()
                    .and_then(|rule| rule.table.as_ref()),
            ),
            fire_table: Table::compile(
                now,
                now.rules.fire.as_ref().and_then(|rule| rule.table.as_ref()),
            ),
            terrain_cover: base
                .terrain
                .keys()
                .map(|id| terrain_cover(id).unwrap_or_default())
                .collect(),
            hexside_cover: base
                .hexsides
                .keys()
                .map(|id| hexside_cover(id).unwrap_or_default())
                .collect(),
            terrain: base
                .terrain
                .keys()
                .map(|id| {
                    row(
                        now.terrain.get(id).and_then(|kind| kind.cost.as_ref()),
                        free,
                    )
                })
                .collect(),
            hexsides: base
                .hexsides
                .keys()
                .map(|id| {
                    row(
                        now.hexsides.get(id).and_then(|kind| kind.cost.as_ref()),
                        free,
                    )
                })
                .collect(),
            one_way: base
                .hexsides
                .keys()
                .map(|id| now.hexsides.get(id).is_some_and(|kind| kind.one_way))
                .collect(),
            roads: base
                .roads
                .keys()
                .map(|id| row(now.roads.get(id).and_then(|kind| kind.cost.as_ref()), None))
                .collect(),
        }
    }

    /// The cost of a hex's terrain alone: the dearest, if it has several.
    pub fn terrain_cost(&self, ground: &Ground, class: usize, hex: Hex) -> Option<Points> {
        self.cost_of_mix(class, ground.terrain(hex))
    }

    pub fn cost_of_mix(&self, class: usize, mix: &[usize]) -> Option<Points> {
        mix.iter().try_fold(Points::ZERO, |dearest, &kind| {
            Some(dearest.max(self.terrain[kind][class]?))
        })
    }

    /// The cost of a step between neighbours (M1).
    pub fn step_cost(&self, ground: &Ground, class: usize, from: Hex, to: Hex) -> Option<Points> {
        let side = Hexside::between(from, to);
        if let Some(rate) = ground
            .roads(side)
            .iter()
            .filter_map(|&kind| self.roads[kind][class])
            .min()
        {
            return Some(rate);
        }
        let slope = self.rules.elevation.map_or(Points::ZERO, |rule| {
            let climb = f64::from(ground.level(to)) - f64::from(ground.level(from));
            Points::of(if climb > 0.0 {
                rule.up_cost
            } else {
                rule.down_cost
            })
            .times(Points::of(climb.abs()))
        });
        let entered = self.terrain_cost(ground, class, to)?.plus(slope);
        if ground.hexside(side).is_empty() {
            return Some(entered);
        }
        self.crossed(ground, from, to)
            .into_iter()
            .try_fold(entered, |sum, kind| {
                Some(sum.plus(self.hexsides[kind][class]?))
            })
    }

    /// For searches of the whole map: which steps have a [cost](Self::step_cost) at all.
    pub fn passages(&self, ground: &Ground, class: usize) -> &Passages {
        self.passages[class].get_or_init(|| {
            let open = HexSet::by_terrain(ground, |mix| {
                mix.and_then(|mix| self.cost_of_mix(class, mix)).is_some()
            });
            let is_barred = |(_, kinds): &(_, &[(usize, Hex)])| {
                kinds
                    .iter()
                    .any(|&(kind, _)| self.hexsides[kind][class].is_none())
            };
            let is_closed = |hex| ground.in_frame(hex) && !open.contains(hex);
            let barriers = ground
                .all_hexsides()
                .filter(is_barred)
                .map(|(side, _)| side);
            let causeways = ground
                .all_roads()
                .filter(|side| side.hexes().into_iter().any(is_closed));
            Passages::new(ground, &open, barriers.chain(causeways), |from, to| {
                self.step_cost(ground, class, from, to).is_some()
            })
        })
    }

    /// For searches of the whole map: the scaled cost of each step in [`Ground::around`].
    pub fn steps(&self, ground: &Ground, class: usize) -> &[[u32; 6]] {
        self.steps[class].get_or_init(|| {
            let from = |(index, around): (usize, &[u32; 6])| {
                let cost = |next| {
                    self.step_cost(
                        ground,
                        class,
                        ground.hex_at(index),
                        ground.hex_at(next as usize),
                    )
                };
                // A cost past any allowance is as good as another, and sums of them must not overflow.
                around.map(|next| {
                    (next != CLOSED)
                        .then(|| cost(next))
                        .flatten()
                        .map_or(CLOSED, |cost| cost.scaled().min(1 << 20) as u32)
                })
            };
            ground.around().iter().enumerate().map(from).collect()
        })
    }

    /// The kinds of hexside that count on the way from a hex into its neighbour.
    pub fn crossed(&self, ground: &Ground, from: Hex, to: Hex) -> Vec<usize> {
        let on_side = ground.hexside(Hexside::between(from, to)).iter();
        let mut kinds: Vec<_> = on_side
            .filter(|&&(kind, first)| !self.one_way[kind] || first == from)
            .map(|&(kind, _)| kind)
            .collect();
        kinds.dedup();
        kinds
    }
}
