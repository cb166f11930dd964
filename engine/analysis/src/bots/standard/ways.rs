//! The hexes that one unit can get to. It is a quick forecast; the rules judge the order itself.

use super::atlas::{Atlas, NONE};
use super::survey::Survey;
use sandtable_rules::board::{Place, Points, UnitIx};
use sandtable_rules::play::View;
use sandtable_rules::rules::{March, Situation};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Default)]
pub(super) struct Ways {
    /// By hex.
    best: Vec<Way>,
    /// Cheapest first.
    pub reached: Vec<u32>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

/// The cheapest way into a hex.
#[derive(Clone, Copy)]
struct Way {
    cost: u32,
    /// The hex before.
    from: u32,
    /// Whether the move ends there.
    halts: bool,
}

const NO_WAY: Way = Way {
    cost: NONE,
    from: NONE,
    halts: false,
};

/// What one search goes by.
struct WaySearch<'a> {
    atlas: &'a Atlas,
    survey: &'a Survey,
    situation: Situation<'a>,
    unit: UnitIx,
    points_left: u32,
    has_free_step: bool,
    zone_entry: u32,
    zone_exit: u32,
    /// Whether special rules bear on steps, so that the table of costs will not do.
    asks_rules: bool,
}

fn scaled(points: Points) -> u32 {
    points.scaled().min(1 << 28) as u32
}

impl WaySearch<'_> {
    /// The way on by one step, whose cost by the chart is `by_chart`.
    #[inline]
    fn step(&self, so_far: u32, from: u32, to: u32, by_chart: u32) -> Way {
        let cells = &self.survey.cells;
        let enters_zone = cells[to as usize].is_in_zone;
        let mut halts = enters_zone && self.situation.chart.rules.zoc.stop;
        let mut cost = by_chart;
        if self.asks_rules {
            let from = (from != NONE).then(|| self.atlas.hex(from));
            let Ok(toll) = self
                .situation
                .toll_of_lone_step(self.unit, from, self.atlas.hex(to))
            else {
                return NO_WAY;
            };
            cost = scaled(toll.cost);
            halts |= toll.halted_by.is_some();
        } else {
            if enters_zone {
                cost = cost.saturating_add(self.zone_entry);
            }
            if from != NONE && cells[from as usize].is_in_zone {
                cost = cost.saturating_add(self.zone_exit);
            }
        }
        Way {
            cost: so_far.saturating_add(cost),
            from,
            halts,
        }
    }

    fn is_passable(&self, index: u32) -> bool {
        let situation = &self.situation;
        let place = Place::Hex(self.atlas.hex(index));
        let stack = situation.position.stack(place);
        if self.survey.cells[index as usize].is_barred {
            return false;
        }
        if stack.is_empty() {
            return true;
        }
        !stack.iter().any(|&other| situation.is_routed(other))
            && (!situation.limit_binds_in_passing() || situation.has_room(self.unit, place))
    }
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
        self.best.resize(atlas.around().len(), NO_WAY);
        for index in self.reached.drain(..) {
            self.best[index as usize] = NO_WAY;
        }
        let situation = view.situation();
        let ground = view.board().ground();
        let rules = &situation.chart.rules;
        let points_left = scaled(situation.points_left(march));
        let has_spent_nothing = march.spent().all(|spent| spent == Points::ZERO);
        let search = WaySearch {
            atlas,
            survey,
            situation,
            unit,
            points_left,
            has_free_step: rules.movement.minimum_move && points_left > 0 && has_spent_nothing,
            zone_entry: scaled(Points::of(rules.zoc.enter_cost)),
            zone_exit: scaled(Points::of(rules.zoc.leave_cost)),
            asks_rules: situation.chart.special.bear_on_steps(),
        };
        let mut start = NONE;
        match march.at {
            Place::Hex(hex) => {
                start = ground.index(hex) as u32;
                self.best[start as usize].cost = 0;
                self.open.push(Reverse((0, start)));
            }
            Place::Box(index) => {
                for &hex in &view.board()[index].hexes {
                    let to = ground.index(hex) as u32;
                    let by_chart = situation.cost(unit, None, hex).map_or(NONE, scaled);
                    self.offer(&search, to, search.step(0, NONE, to, by_chart), NONE);
                }
            }
            Place::Off => {}
        }
        self.spread(
            &search,
            start,
            situation.chart.steps(ground, view.board()[unit].class),
        );
    }

    fn spread(&mut self, search: &WaySearch, start: u32, costs: &[[u32; 6]]) {
        let around = search.atlas.around();
        while let Some(Reverse((cost, index))) = self.open.pop() {
            let way = self.best[index as usize];
            if cost > way.cost {
                continue;
            }
            self.reached.push(index);
            if way.halts {
                continue;
            }
            for (&to, &by_chart) in around[index as usize].iter().zip(&costs[index as usize]) {
                // A step costs no less than nothing, so it cannot better a way that is cheaper already.
                if to != NONE && self.best[to as usize].cost > cost {
                    self.offer(search, to, search.step(cost, index, to, by_chart), start);
                }
            }
        }
    }

    #[inline]
    fn offer(&mut self, search: &WaySearch, to: u32, way: Way, start: u32) {
        let is_afforded =
            way.cost <= search.points_left || (way.from == start && search.has_free_step);
        if way.cost < self.best[to as usize].cost && is_afforded && search.is_passable(to) {
            self.best[to as usize] = way;
            self.open.push(Reverse((way.cost, to)));
        }
    }

    /// Whether a move ends in a hex that has been reached.
    pub fn halts_in(&self, index: u32) -> bool {
        self.best[index as usize].halts
    }

    /// The steps to a hex that has been reached.
    pub fn path(&self, atlas: &Atlas, from: Place, to: u32) -> Vec<Place> {
        let mut path = Vec::new();
        let mut index = to;
        while index != NONE && Place::Hex(atlas.hex(index)) != from {
            path.push(Place::Hex(atlas.hex(index)));
            index = self.best[index as usize].from;
        }
        path.reverse();
        path
    }
}
