//! Watching a game for how often each special rule applies.
//!
//! An event applies when it is carried out, and a modifier when it changes a combat, a check, a
//! retreat, a step or a score. Bots never try what is forbidden, so a ban applies once for each unit
//! that it keeps from something as the unit's phase begins, or after its combat. Modifiers of
//! movement and of room are counted as the unit's move phase begins.

use sandtable_format::hex::Hex;
use sandtable_format::model::{Affected, Banned, CombatKind, How, PhaseKind};
use sandtable_rules::board::{PhaseIx, Place, RuleIx, UnitIx};
use sandtable_rules::play::{Done, LogEntry, State};
use sandtable_rules::rules::{Odds, Situation, Subject};
use std::collections::BTreeSet;

pub(crate) struct RuleUse {
    /// By rule.
    pub times: Vec<u64>,
    last_phase: Option<(u32, PhaseIx)>,
}

impl RuleUse {
    pub fn new(start: &State) -> Self {
        let mut watcher = Self {
            times: vec![0; start.board().rules().count()],
            last_phase: None,
        };
        watcher.watch(start);
        watcher
    }

    /// Looks at the state after one input.
    pub fn watch(&mut self, state: &State) {
        if self.times.is_empty() {
            return;
        }
        self.count(state.events_carried_out().iter().copied());
        for entry in state.log() {
            self.note(entry, &state.situation());
        }
        let now = Some((state.turn(), state.phase_index()));
        if state.pending().is_none() && state.verdict().is_none() && self.last_phase != now {
            self.last_phase = now;
            for unit in state.board().units().filter(|&unit| state.acts(unit)) {
                self.count(at_work_on(state, unit));
            }
        }
    }

    fn count(&mut self, rules: impl IntoIterator<Item = RuleIx>) {
        for rule in rules {
            self.times[rule.index()] += 1;
        }
    }

    fn note(&mut self, entry: &LogEntry, situation: &Situation) {
        match entry {
            LogEntry::Fought(odds, _) => {
                self.count(entry.rules());
                self.count(bans_after(odds, situation));
            }
            LogEntry::Checked { .. }
            | LogEntry::Stopped(..)
            | LogEntry::Special(_, Done::RetreatLength(..)) => self.count(entry.rules()),
            LogEntry::Moved { units, path } if situation.chart.special.modifies(Affected::Cost) => {
                self.note_steps(units, path, situation);
            }
            LogEntry::GameOver(_) => self.note_scoring(situation),
            _ => {}
        }
    }

    fn note_steps(&mut self, units: &[UnitIx], path: &[Place], situation: &Situation) {
        for ends in path.windows(2) {
            for &unit in units {
                let standing = [(unit, ends[0])];
                let step = Subject::step(unit, ends[0].hex(), ends[1].hex(), How::Move);
                self.count(situation.rules_modifying(Affected::Cost, &step.with(&standing)));
            }
        }
    }

    fn note_scoring(&mut self, situation: &Situation) {
        let board = situation.board;
        for unit in board.units() {
            let scores_it = |objective| {
                let mut sides = board.sides();
                sides.any(|side| situation.is_scored(objective, side, unit))
            };
            if board.objectives.iter().any(scores_it) {
                self.count(situation.rules_modifying(Affected::Points, &Subject::unit(unit)));
            }
        }
    }
}

/// The rules that bind or change what a unit can do in this phase.
fn at_work_on(state: &State, unit: UnitIx) -> BTreeSet<RuleIx> {
    let situation = state.situation();
    let mut rules = BTreeSet::new();
    let here = state.position().hex_of(unit);
    if state.phase().kind == PhaseKind::Replace && state.position()[unit].step > 1 {
        let subject = Subject {
            to: here,
            ..Subject::unit(unit)
        };
        rules.extend(situation.bans_on(Banned::Replacement, &subject));
    }
    if state.phase().takes_arrivals && state.awaits_arrival(unit) {
        for &place in state.entrances_of(unit).into_iter().flatten() {
            if let Place::Hex(hex) = place {
                let arrival = Subject::step(unit, None, Some(hex), How::Arrive);
                rules.extend(situation.bans_on(Banned::Step, &arrival));
            }
        }
    }
    let Some(here) = here else {
        return rules;
    };
    if let Some(kind) = state.combat_kind() {
        rules.extend(bans_on_strikes(&situation, unit, here, kind));
    }
    if state.phase().kind == PhaseKind::Move {
        rules.extend(situation.rules_modifying(Affected::Move, &Subject::unit(unit)));
        rules.extend(situation.rules_modifying(Affected::Room, &Subject::unit(unit)));
        rules.extend(bans_on_steps(&situation, unit, here, How::Move));
        for to in situation.board.ground().neighbours(here) {
            let reach = Subject::step(unit, Some(here), Some(to), How::Move);
            rules.extend(situation.bans_on(Banned::Zone, &reach));
        }
        if situation.board.ground().is_edge(here) {
            let exit = Subject::step(unit, Some(here), None, How::Exit);
            rules.extend(situation.bans_on(Banned::Step, &exit));
        }
    }
    rules
}

fn bans_on_steps(situation: &Situation, unit: UnitIx, from: Hex, how: How) -> BTreeSet<RuleIx> {
    let mut rules = BTreeSet::new();
    for to in situation.board.ground().neighbours(from) {
        let step = Subject::step(unit, Some(from), Some(to), how);
        rules.extend(situation.bans_on(Banned::Step, &step));
    }
    rules
}

fn bans_on_strikes(
    situation: &Situation,
    unit: UnitIx,
    from: Hex,
    kind: CombatKind,
) -> Vec<RuleIx> {
    let (banned, range) = match kind {
        CombatKind::Melee if !situation.gives_support(unit) => (Banned::Attack, 1),
        CombatKind::Melee => (Banned::Attack, situation.range(unit)),
        CombatKind::Fire => (Banned::Fire, situation.range(unit)),
    };
    let mut rules = Vec::new();
    if !situation.chart.special.forbids(banned) || situation.is_armed(unit, kind).is_err() {
        return rules;
    }
    for (place, _) in situation.position.stacks() {
        if let Place::Hex(hex) = place
            && situation.board.ground().layout.distance(from, hex) <= range
            && situation.enemies(unit, hex).next().is_some()
        {
            rules.extend(situation.bans_on(banned, &Subject::strike(unit, kind, &[hex])));
        }
    }
    rules
}

/// The bans that narrow the retreats and the advance that may follow a combat.
fn bans_after(odds: &Odds, situation: &Situation) -> BTreeSet<RuleIx> {
    let mut rules = BTreeSet::new();
    for &unit in odds.attackers.iter().chain(&odds.defenders) {
        if let Some(hex) = situation.position.hex_of(unit) {
            rules.extend(bans_on_steps(situation, unit, hex, How::Retreat));
            rules.extend(bans_on_steps(situation, unit, hex, How::Advance));
        }
    }
    rules
}
