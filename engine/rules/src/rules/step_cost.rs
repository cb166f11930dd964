//! What a unit has to spend on a move, and what each step costs it (M1, G).

use super::{Factor, March, Refusal, Situation, Subject};
use crate::board::{Place, Points, RuleIx, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Affected, Banned, How};
use smallvec::SmallVec;

/// Where the units of a move count as standing while special rules are asked about it.
pub(super) type Standing = SmallVec<[(UnitIx, Place); 4]>;

/// What one step comes to for one unit.
#[derive(Clone, Copy, Debug)]
pub struct Toll {
    pub cost: Points,
    /// The first of the designer's modifiers that bears on the cost.
    pub(super) modified_by: Option<RuleIx>,
    /// B: the ban by which it ends the move.
    pub halted_by: Option<RuleIx>,
}

impl Situation<'_> {
    /// The movement points that a unit would have for a move that began now.
    pub fn allowance(&self, unit: UnitIx) -> Points {
        let built_in = self.factor(unit, Factor::Move);
        if !self.chart.special.modifies(Affected::Move) {
            return built_in;
        }
        let beginning = Subject {
            ends_move: true,
            ..Subject::unit(unit)
        };
        self.modifiers_of(Affected::Move, &beginning)
            .applied_to(built_in)
    }

    /// G: where a modifier has a say in them, movement points are fixed as a move begins.
    pub(super) fn fix_allowances(&self, march: &mut March, how: How) {
        if !self.chart.special.modifies(Affected::Move) {
            return;
        }
        let standing = self.standing_of(march, how);
        for mover in &mut march.movers {
            let beginning = Subject {
                how: Some(how),
                ends_move: true,
                ..Subject::unit(mover.unit).with(&standing)
            };
            let modifiers = self.modifiers_of(Affected::Move, &beginning);
            if let Some(rule) = modifiers.rules().next() {
                let allowance = modifiers.applied_to(self.factor(mover.unit, Factor::Move));
                mover.fixed_allowance = Some((allowance, rule));
            }
        }
    }

    /// Units that arrive are not yet on the map, and nor are those under a marker.
    pub(super) fn standing_of(&self, march: &March, how: How) -> Standing {
        let is_unseen = how == How::Arrive || march.marker.is_some();
        let place = if is_unseen { Place::Off } else { march.at };
        march.troops().map(|unit| (unit, place)).collect()
    }

    /// Whether any modifier or ban is to be asked about the steps of a move.
    pub(super) fn asks_about_steps(&self) -> bool {
        let special = &self.chart.special;
        special.bear_on_steps() || !special.built_in.of_cost.is_empty()
    }

    /// What a step of a move would come to for a unit by itself, had it got as far as `from`.
    pub fn toll_of_lone_step(
        &self,
        unit: UnitIx,
        from: Option<Hex>,
        to: Hex,
    ) -> Result<Toll, Refusal> {
        let standing = [(unit, from.map_or(self.position[unit].at, Place::Hex))];
        let step = Subject {
            ends_move: true,
            ..Subject::step(unit, from, Some(to), How::Move).with(&standing)
        };
        self.toll(unit, to, &step)
    }

    /// M1: the chart, then zones of control, then the designer's modifiers.
    pub(super) fn toll(&self, unit: UnitIx, to: Hex, step: &Subject) -> Result<Toll, Refusal> {
        let special = &self.chart.special;
        let modifiers = self.modifiers_of(Affected::Cost, step);
        // G1: only `to` opens a step that the chart closes, and only for a move.
        let is_opened = step.how == Some(How::Move) && modifiers.set_to().is_some();
        let by_chart = match self.cost(unit, step.from, to) {
            Err(_) if is_opened => Points::ZERO,
            by_chart => by_chart?,
        };
        self.check_step_ban(step)?;
        let built_in = self.holding(&special.built_in.of_cost, step);
        Ok(Toll {
            cost: modifiers.applied_to(built_in.applied_to(by_chart)),
            modified_by: modifiers.rules().next(),
            halted_by: self.bans_on(Banned::GoingOn, step).next(),
        })
    }

    /// M1: what terrain, hexside or road charge for a hex, if they let the unit in at all.
    pub fn cost(&self, unit: UnitIx, from: Option<Hex>, hex: Hex) -> Result<Points, Refusal> {
        let ground = self.board.ground();
        let class = self.board[unit].class;
        let cost = match from {
            Some(from) => self.chart.step_cost(ground, class, from, hex),
            None => self.chart.terrain_cost(ground, class, hex),
        };
        if let Some(cost) = cost {
            return Ok(cost);
        }
        // T11: a refusal names the marker, and not what is under it.
        let named = self.position[unit].hidden_in.unwrap_or(unit);
        let is_open_terrain = self.chart.terrain_cost(ground, class, hex).is_some();
        match from {
            Some(from) if is_open_terrain => Err(Refusal::ClosedHexside(named, from, hex)),
            _ => Err(Refusal::ClosedTerrain(named, hex)),
        }
    }
}

impl Toll {
    pub(super) fn of(cost: Points) -> Self {
        Self {
            cost,
            modified_by: None,
            halted_by: None,
        }
    }
}
