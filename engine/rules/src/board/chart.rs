//! The terrain effects chart of one turn, as whole numbers (M1).

use super::{Board, HexSet, Passages, Points, SideIx, SpecialRules, Table};
use sandtable_format::document::OrderedSet;
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::{Cost, Game, Ground, HexsideId, MoveCost, Reading, Rules, TerrainId};
use smallvec::SmallVec;
use std::sync::{Arc, OnceLock};

/// In a table of steps, one that cannot be taken.
pub const CLOSED: u32 = u32::MAX;

/// A cost past any allowance is as good as another, and sums of them must not overflow.
const DEAREST_STEP: i64 = 1 << 20;

/// One kind's cost for each way of moving, or `None` for "no".
type CostRow = Vec<Option<Points>>;

/// What a kind of terrain or hexside does to combat and sight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cover {
    pub shift: i32,
    pub die_modifier: i32,
    pub defense_times: Option<Points>,
    pub blocks_sight: bool,
}

/// The costs and rules in force on one turn. Its lists go by kind, in file order.
#[derive(Debug)]
pub struct Chart {
    pub rules: Rules,
    pub special: SpecialRules,
    pub melee_table: Option<Arc<Table>>,
    pub fire_table: Option<Arc<Table>>,
    pub terrain_cover: Vec<Cover>,
    pub hexside_cover: Vec<Cover>,
    /// M8: by side, the hexes that it traces supply to. `None` if it needs no supply.
    pub supply_sources: Vec<Option<Arc<OrderedSet<Hex>>>>,
    terrain_costs: Vec<CostRow>,
    hexside_costs: Vec<CostRow>,
    hexside_is_one_way: Vec<bool>,
    road_costs: Vec<CostRow>,
    /// These two have an entry for each way of moving, made when it is first asked for.
    steps: Vec<OnceLock<Vec<[u32; 6]>>>,
    passages: Arc<[OnceLock<Passages>]>,
}

fn terrain_cover(game: &Game, id: &TerrainId) -> Cover {
    let Some(terrain) = game.terrain.get(id) else {
        return Cover::default();
    };
    Cover {
        shift: terrain.shift,
        die_modifier: terrain.die_modifier,
        defense_times: terrain.defense_times.map(Points::of),
        blocks_sight: terrain.blocks_sight,
    }
}

fn hexside_cover(game: &Game, id: &HexsideId) -> Cover {
    let Some(hexside) = game.hexsides.get(id) else {
        return Cover::default();
    };
    Cover {
        shift: hexside.shift,
        die_modifier: hexside.die_modifier,
        defense_times: hexside.defense_times.map(Points::of),
        blocks_sight: false,
    }
}

/// Whether two tables of costs say “no” in just the same cells.
fn close_alike(one: &[CostRow], other: &[CostRow]) -> bool {
    let open_in_one = one.iter().flatten().map(Option::is_some);
    let open_in_other = other.iter().flatten().map(Option::is_some);
    one.len() == other.len() && open_in_one.eq(open_in_other)
}

fn supply_sources(board: &Board, rules: &Rules) -> Vec<Option<Arc<OrderedSet<Hex>>>> {
    let of_side = |side: SideIx| {
        let sources = rules.supply.as_ref()?.sources.get(&board[side].id)?;
        if sources.is_empty() {
            return None;
        }
        Some(Arc::new(board.ground().resolve(sources)))
    };
    board.sides().map(of_side).collect()
}

impl Chart {
    /// The chart of `now`. Kinds keep the indices that they have on the board, whatever a condition
    /// adds or removes.
    pub(super) fn compile(board: &Board, now: &Reading) -> Self {
        let special = SpecialRules::compile(board, now);
        let base = board.game();
        let now = &now.game;
        let mut classes: Vec<_> = base.move_classes().into_iter().map(Some).collect();
        // The last column is for units that name no way of moving.
        classes.push(None);
        let cost_row = |cost: Option<&MoveCost>, if_unstated: Option<Points>| -> CostRow {
            let for_class = |class| match cost.and_then(|cost| cost.for_class(class)) {
                Some(Cost::Points(points)) => Some(Points::of(points)),
                Some(Cost::Forbidden(_)) => None,
                None => if_unstated,
            };
            classes.iter().copied().map(for_class).collect()
        };
        let melee = now.rules.combat.as_ref();
        let fire = now.rules.fire.as_ref();
        let mut chart = Self {
            rules: now.rules.clone(),
            special,
            melee_table: Table::compile(now, melee.and_then(|rule| rule.table.as_ref())),
            fire_table: Table::compile(now, fire.and_then(|rule| rule.table.as_ref())),
            terrain_cover: Vec::new(),
            hexside_cover: Vec::new(),
            supply_sources: supply_sources(board, &now.rules),
            terrain_costs: Vec::new(),
            hexside_costs: Vec::new(),
            hexside_is_one_way: Vec::new(),
            road_costs: Vec::new(),
            steps: classes.iter().map(|_| OnceLock::new()).collect(),
            passages: classes.iter().map(|_| OnceLock::new()).collect(),
        };
        // A missing terrain cost is an error. Taking it as free keeps it from causing others.
        let free = Some(Points::ZERO);
        for id in base.terrain.keys() {
            let cost = now.terrain.get(id).and_then(|kind| kind.cost.as_ref());
            chart.terrain_costs.push(cost_row(cost, free));
            chart.terrain_cover.push(terrain_cover(now, id));
        }
        for id in base.hexsides.keys() {
            let hexside = now.hexsides.get(id);
            let cost = hexside.and_then(|kind| kind.cost.as_ref());
            let is_one_way = hexside.is_some_and(|kind| kind.one_way);
            chart.hexside_costs.push(cost_row(cost, free));
            chart.hexside_is_one_way.push(is_one_way);
            chart.hexside_cover.push(hexside_cover(now, id));
        }
        for id in base.roads.keys() {
            let cost = now.roads.get(id).and_then(|kind| kind.cost.as_ref());
            chart.road_costs.push(cost_row(cost, None));
        }
        chart
    }

    /// M1: the cost of a hex's terrain alone.
    pub fn terrain_cost(&self, ground: &Ground, class: usize, hex: Hex) -> Option<Points> {
        self.cost_of_mix(class, ground.terrain(hex))
    }

    /// M1: a mix of terrain costs the dearest of its kinds, and is closed if any is.
    pub fn cost_of_mix(&self, class: usize, mix: &[usize]) -> Option<Points> {
        let mut dearest = Points::ZERO;
        for &kind in mix {
            dearest = dearest.max(self.terrain_costs[kind][class]?);
        }
        Some(dearest)
    }

    /// M1: a step between neighbours costs the terrain entered, the slope and the hexside crossed.
    /// Along a road it costs only the road's rate.
    pub fn step_cost(&self, ground: &Ground, class: usize, from: Hex, to: Hex) -> Option<Points> {
        let side = Hexside::between(from, to);
        let roads = ground.roads(side).iter();
        if let Some(rate) = roads.filter_map(|&kind| self.road_costs[kind][class]).min() {
            return Some(rate);
        }
        let terrain = self.terrain_cost(ground, class, to)?;
        let mut cost = terrain.plus(self.slope_cost(ground, from, to));
        if ground.hexside(side).is_empty() {
            return Some(cost);
        }
        for kind in self.crossed(ground, from, to) {
            cost = cost.plus(self.hexside_costs[kind][class]?);
        }
        Some(cost)
    }

    /// M1: `up_cost` or `down_cost` is added for each level climbed or descended.
    fn slope_cost(&self, ground: &Ground, from: Hex, to: Hex) -> Points {
        let Some(rule) = self.rules.elevation else {
            return Points::ZERO;
        };
        let climb = f64::from(ground.level(to)) - f64::from(ground.level(from));
        let per_level = if climb > 0.0 {
            rule.up_cost
        } else {
            rule.down_cost
        };
        Points::of(per_level).times(Points::of(climb.abs()))
    }

    /// The kinds of hexside that count on the way from a hex into its neighbour.
    pub fn crossed(&self, ground: &Ground, from: Hex, to: Hex) -> SmallVec<[usize; 2]> {
        let mut kinds = SmallVec::new();
        for &(kind, counts_from) in ground.hexside(Hexside::between(from, to)) {
            if !self.hexside_is_one_way[kind] || counts_from == from {
                kinds.push(kind);
            }
        }
        kinds.dedup();
        kinds
    }

    /// For searches of the whole map: which steps have a [cost](Self::step_cost) at all.
    pub fn passages(&self, ground: &Ground, class: usize) -> &Passages {
        self.passages[class].get_or_init(|| self.find_passages(ground, class))
    }

    /// Takes over the passages of a chart of the same ground, if that closes just the same steps.
    pub(super) fn share_passages_of(&mut self, other: &Self) {
        if self.passages.len() == other.passages.len()
            && self.hexside_is_one_way == other.hexside_is_one_way
            && close_alike(&self.terrain_costs, &other.terrain_costs)
            && close_alike(&self.hexside_costs, &other.hexside_costs)
            && close_alike(&self.road_costs, &other.road_costs)
        {
            self.passages = other.passages.clone();
        }
    }

    /// Terrain alone decides a step, except across a closed hexside or by road into closed terrain.
    fn find_passages(&self, ground: &Ground, class: usize) -> Passages {
        let open = HexSet::by_terrain(ground, |mix| {
            mix.is_some_and(|mix| self.cost_of_mix(class, mix).is_some())
        });
        let is_closed_kind = |&(kind, _): &(usize, Hex)| self.hexside_costs[kind][class].is_none();
        let is_closed_hex = |hex| ground.in_frame(hex) && !open.contains(hex);
        let barriers = ground
            .all_hexsides()
            .filter(|(_, kinds)| kinds.iter().any(is_closed_kind))
            .map(|(side, _)| side);
        let causeways = ground
            .all_roads()
            .filter(|side| side.hexes().into_iter().any(is_closed_hex));
        let can_step = |from, to| self.step_cost(ground, class, from, to).is_some();
        Passages::new(ground, &open, barriers.chain(causeways), can_step)
    }

    /// For searches of the whole map: the scaled cost of each step in [`Ground::around`].
    pub fn steps(&self, ground: &Ground, class: usize) -> &[[u32; 6]] {
        self.steps[class].get_or_init(|| {
            let mut steps = Vec::with_capacity(ground.around().len());
            for (from, around) in ground.around().iter().enumerate() {
                steps.push(around.map(|to| self.scaled_step(ground, class, from, to)));
            }
            steps
        })
    }

    fn scaled_step(&self, ground: &Ground, class: usize, from: usize, to: u32) -> u32 {
        if to == CLOSED {
            return CLOSED;
        }
        let from = ground.hex_at(from);
        let to = ground.hex_at(to as usize);
        match self.step_cost(ground, class, from, to) {
            Some(cost) => cost.scaled().min(DEAREST_STEP) as u32,
            None => CLOSED,
        }
    }
}
