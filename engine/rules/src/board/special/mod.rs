//! Special rules, compiled once for a chart: ids become indices, and whatever is fixed about a unit
//! becomes a table. `rules/special` asks them, and `play/special` carries out their events.

mod built_in;
mod events;
mod filters;
mod logic;
mod modifiers;
mod register;

pub(crate) use built_in::BuiltIn;
pub use events::Event;
pub(crate) use events::{Amount, Each, Effect, MarkedHex, Return};
pub(crate) use filters::{Count, HexKey, Line, Selection, TestKey, UnitKey, Whose};
pub use filters::{HexFilter, Test, UnitFilter};
pub(crate) use logic::Logic;
pub use modifiers::Cause;
pub(crate) use modifiers::{Ban, Modifier};
pub use register::{RuleKind, RuleSpec};
pub(super) use register::{register, speaks_of};

use super::{Board, Points, RuleIx, UnitIx};
use sandtable_format::document::Path;
use sandtable_format::model::{Affected, Banned, Moment, Reading, out_of_scope, paths};
use std::sync::Arc;

/// The special rules that are in force under one chart, each kind in file order.
#[derive(Debug, Default)]
pub struct SpecialRules {
    /// G2: the first stage, which the switches of the ordinary rules make.
    pub(crate) built_in: BuiltIn,
    modifiers: [Vec<Modifier>; Affected::COUNT],
    bans: [Vec<Ban>; Banned::COUNT],
    events: [Vec<Arc<Event>>; Moment::COUNT],
}

impl SpecialRules {
    pub(super) fn compile(board: &Board, now: &Reading) -> Self {
        let rules = &now.game.rules;
        let mut special = Self {
            built_in: BuiltIn::compile(board, rules),
            ..Self::default()
        };
        for (id, written) in rules.modifiers.iter() {
            if let Some(rule) = sound_rule(board, now, &paths::modifier(id))
                && let Some(modifier) = Modifier::compile(board, rule, written)
            {
                special.modifiers[modifier.affects as usize].push(modifier);
            }
        }
        for (id, written) in rules.bans.iter() {
            if let Some(rule) = sound_rule(board, now, &paths::ban(id))
                && let Some(banned) = written.forbids
            {
                let when = board.test(written.when.as_ref());
                special.bans[banned as usize].push(Ban { rule, when });
            }
        }
        for (id, written) in rules.events.iter() {
            if let Some(rule) = sound_rule(board, now, &paths::event(id))
                && let Some(moment) = written.on
            {
                let event = Event::compile(board, &now.game, rule, written);
                special.events[moment as usize].push(Arc::new(event));
            }
        }
        special
    }

    pub(crate) fn modifiers(&self, affected: Affected) -> &[Modifier] {
        &self.modifiers[affected as usize]
    }

    pub(crate) fn bans(&self, banned: Banned) -> &[Ban] {
        &self.bans[banned as usize]
    }

    /// The events of one moment.
    pub fn events(&self, moment: Moment) -> &[Arc<Event>] {
        &self.events[moment as usize]
    }

    /// Whether any modifier of the designer's changes this number.
    pub fn modifies(&self, affected: Affected) -> bool {
        !self.modifiers(affected).is_empty()
    }

    /// Whether any ban forbids this, at some time or other.
    pub fn forbids(&self, banned: Banned) -> bool {
        !self.bans(banned).is_empty()
    }

    /// Whether the terrain chart and zones of control are not all that a step depends on.
    pub fn bear_on_steps(&self) -> bool {
        self.modifies(Affected::Cost) || self.forbids(Banned::Step) || self.forbids(Banned::GoingOn)
    }

    /// The rules that might keep one of these units from coming onto the map when it otherwise
    /// would: bans on a step from off it, modifiers that may leave it no points, and withdrawals.
    pub fn bearing_on_entry(&self, units: &[UnitIx]) -> Vec<RuleIx> {
        let mut rules = Vec::new();
        for ban in self.bans(Banned::Step) {
            if ban.when.may_hold_on_entry(units) {
                rules.push(ban.rule);
            }
        }
        let of_cost = self.modifiers(Affected::Cost);
        for modifier in of_cost.iter().chain(self.modifiers(Affected::Move)) {
            let may_halt =
                [modifier.to, modifier.times, modifier.max].contains(&Some(Points::ZERO));
            let is_of_cost = modifier.affects == Affected::Cost;
            if (is_of_cost || may_halt) && modifier.when.may_hold_on_entry(units) {
                rules.extend(modifier.cause.rule());
            }
        }
        for event in self.events.iter().flatten() {
            let withdraws = event
                .effects
                .iter()
                .any(|it| matches!(it, Effect::Withdraw(_)));
            if let Some(Each::Passing(selection)) = &event.each
                && withdraws
                && units.iter().any(|unit| selection.candidates.contains(unit))
            {
                rules.push(event.rule);
            }
        }
        rules
    }

    /// Whether any may open a step that the terrain chart closes.
    pub fn may_open_steps(&self) -> bool {
        let mut costs = self.modifiers(Affected::Cost).iter();
        costs.any(|modifier| modifier.to.is_some())
    }
}

/// A rule with a key out of scope could ask for itself without end. Only a draft has one.
fn sound_rule(board: &Board, now: &Reading, path: &Path) -> Option<RuleIx> {
    if !out_of_scope(path, now.document.get(path)?).is_empty() {
        return None;
    }
    board.rule_at(path)
}
