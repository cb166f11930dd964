//! The terrain effects chart as tables of whole numbers.

use crate::hex::{Hex, Hexside};
use crate::layers::InForce;
use crate::model::{Cost, Game, Ground, MoveCost, Rules};
use std::collections::HashMap;
use std::sync::Arc;

/// Movement points, scaled so that halves, thirds, quarters, fifths, eighths and hundredths are whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u32);

impl Points {
    const SCALE: u32 = 600;

    pub fn of(points: f64) -> Self {
        Self((points * f64::from(Self::SCALE)).round() as u32)
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl std::fmt::Display for Points {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let whole = self.0 / Self::SCALE;
        let fraction = match self.0 % Self::SCALE {
            150 => '¼',
            300 => '½',
            450 => '¾',
            _ => return write!(f, "{}", (f64::from(self.0) * 100.0 / f64::from(Self::SCALE)).round() / 100.0),
        };
        if whole == 0 { write!(f, "{fraction}") } else { write!(f, "{whole}{fraction}") }
    }
}

/// For each kind and each way of moving, a cost or `None` for "no".
type Costs = Vec<Vec<Option<Points>>>;

/// The costs and rules in force on one turn.
#[derive(Debug)]
pub struct Chart {
    pub rules: Rules,
    terrain: Costs,
    hexsides: Costs,
    one_way: Vec<bool>,
    roads: Costs,
}

pub(super) fn for_each_turn(in_force: &InForce, turns: u32) -> Vec<Arc<Chart>> {
    let mut charts = HashMap::new();
    let chart = |turn| {
        let entry = charts.entry(in_force.conditions_on(turn));
        entry
            .or_insert_with_key(|conditions| {
                Arc::new(Chart::compile(in_force.game(), in_force.under(conditions).game()))
            })
            .clone()
    };
    (1..=turns).map(chart).collect()
}

impl Chart {
    /// Kinds keep the indices that they have in `base`, whatever a condition adds or removes.
    fn compile(base: &Game, now: &Game) -> Self {
        let classes: Vec<_> = base.move_classes().into_iter().map(Some).chain([None]).collect();
        let row = |cost: Option<&MoveCost>, unstated: Option<Points>| -> Vec<_> {
            let points = |class| match cost.and_then(|cost| cost.for_class(class)) {
                Some(Cost::Points(points)) => Some(Points::of(points)),
                Some(Cost::Forbidden(_)) => None,
                None => unstated,
            };
            classes.iter().copied().map(points).collect()
        };
        // A missing terrain cost is an error. Taking it as free keeps it from causing other findings.
        let free = Some(Points(0));
        Self {
            rules: now.rules.clone(),
            terrain: base
                .terrain
                .keys()
                .map(|id| row(now.terrain.get(id).and_then(|kind| kind.cost.as_ref()), free))
                .collect(),
            hexsides: base
                .hexsides
                .keys()
                .map(|id| row(now.hexsides.get(id).and_then(|kind| kind.cost.as_ref()), free))
                .collect(),
            one_way: base.hexsides.keys().map(|id| now.hexsides.get(id).is_some_and(|kind| kind.one_way)).collect(),
            roads: base
                .roads
                .keys()
                .map(|id| row(now.roads.get(id).and_then(|kind| kind.cost.as_ref()), None))
                .collect(),
        }
    }

    /// The cost of a hex's terrain alone: the dearest, if it has several.
    pub fn terrain_cost(&self, ground: &Ground, class: usize, hex: Hex) -> Option<Points> {
        ground.terrain(hex).iter().try_fold(Points(0), |dearest, &kind| Some(dearest.max(self.terrain[kind][class]?)))
    }

    /// The cost of a step between neighbours (M1).
    pub fn step_cost(&self, ground: &Ground, class: usize, from: Hex, to: Hex) -> Option<Points> {
        let side = Hexside::between(from, to);
        if let Some(rate) = ground.roads(side).iter().filter_map(|&kind| self.roads[kind][class]).min() {
            return Some(rate);
        }
        let crossed = ground.hexside(side).iter().filter(|&&(kind, first)| !self.one_way[kind] || first == from);
        let mut kinds: Vec<_> = crossed.map(|&(kind, _)| kind).collect();
        kinds.dedup();
        kinds
            .into_iter()
            .try_fold(self.terrain_cost(ground, class, to)?, |sum, kind| Some(sum.plus(self.hexsides[kind][class]?)))
    }
}
