//! What the player has in hand: the selected units, and what can be done with them.

use super::Playtest;
use sandtable_format::hex::Hex;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{Input, Pending};
use sandtable_rules::rules::{Odds, Reach, Refusal, Retreat};
use std::collections::BTreeMap;

pub struct Hand {
    /// In file order.
    pub selected: Vec<UnitIx>,
    pub is_umpire: bool,
    pub arrives_hidden: bool,
    /// Where the selected units can go, if they are in play.
    pub reach: Result<Reach, Refusal>,
    /// Whether any unit at all can move.
    pub has_movers: bool,
    /// Where they can be put, if they are off the map, and the input that puts as many there as fit.
    pub landings: Vec<(Place, Input)>,
    /// What can be attacked or shot at, and by whom.
    pub targets: BTreeMap<Hex, Vec<UnitIx>>,
    /// The target that is chosen, and what the selected units would make of it.
    pub aim: Option<(Hex, Result<Odds, Refusal>)>,
    /// The hexes of a retreat that are picked so far, and those that may come next.
    pub path: Vec<Place>,
    pub ways_on: Vec<Place>,
}

impl Default for Hand {
    fn default() -> Self {
        Self {
            selected: Vec::new(),
            is_umpire: false,
            arrives_hidden: false,
            reach: Err(Refusal::NoUnits),
            has_movers: false,
            landings: Vec::new(),
            targets: BTreeMap::new(),
            aim: None,
            path: Vec::new(),
            ways_on: Vec::new(),
        }
    }
}

impl Playtest {
    pub fn selected(&self) -> &[UnitIx] {
        &self.hand.selected
    }

    /// Whether the selected units are still to be put on the map or a track.
    pub fn is_arriving(&self) -> bool {
        self.selected()
            .first()
            .is_some_and(|&unit| self.state().position()[unit].at == Place::Off)
    }

    pub fn can_move(&self, unit: UnitIx) -> bool {
        self.state()
            .march_of(&[unit])
            .is_ok_and(|march| march.halt.is_none())
    }

    /// Whether it is for the person at the screen to end the phase.
    pub fn may_end_phase(&self) -> bool {
        let is_held = self.seats.is_watching || self.is_umpiring() || self.seat_to_take().is_some();
        !is_held
            && self.bot_to_act().is_none()
            && self.state().pending().is_none()
            && self.state().verdict().is_none()
    }

    /// The retreat of the selected unit.
    pub fn retreat(&self) -> Option<&Retreat> {
        let Some(Pending::Retreat(owed)) = self.state().pending() else {
            return None;
        };
        owed.iter()
            .find(|retreat| self.selected() == [retreat.unit])
    }

    /// Begins a new moment with these units selected, unless the game calls for others.
    pub(super) fn take_up(&mut self, kept: Vec<UnitIx>) {
        let state = self.state();
        let bound = self.state().must_move_on();
        let units = match state.pending() {
            Some(&Pending::PlaceDrawn(_, unit)) => vec![unit],
            Some(Pending::Retreat(owed)) => {
                owed.iter().map(|retreat| retreat.unit).take(1).collect()
            }
            Some(Pending::MoraleRoll(check, _)) if kept.is_empty() => vec![check.unit],
            Some(Pending::CombatRoll(odds)) => odds.attackers.clone(),
            Some(Pending::Advance(_, among)) => state.as_many_as_fit(among, Input::Advance),
            _ if self.seat_to_take().is_some() => Vec::new(),
            None if bound.iter().any(|unit| !kept.contains(unit)) => bound,
            None if kept.is_empty() && !self.hand.is_umpire => {
                let mut due = state.board().arrivals().map(|arrival| state.due(arrival));
                state
                    .must_arrive()
                    .and_then(|unit| due.find(|due| due.contains(&unit)))
                    .unwrap_or_default()
            }
            _ => kept,
        };
        let has_movers = state.board().units().any(|unit| self.can_move(unit));
        self.hand.targets = state.targets();
        self.hand.aim = None;
        self.hand.has_movers = has_movers;
        self.select(units);
    }

    pub fn select(&mut self, mut units: Vec<UnitIx>) {
        units.retain(|&piece| self.may_select(piece));
        units.sort();
        units.dedup();
        self.hand.selected = units;
        self.refusal = None;
        let state = self.timeline.state();
        let hand = &mut self.hand;
        let march = state.march_of(&hand.selected).and_then(|march| {
            if hand.is_umpire {
                Err(Refusal::NoUnits)
            } else {
                Ok(march)
            }
        });
        hand.reach = march.map(|march| state.situation().reach(march));
        hand.aim = hand
            .aim
            .take()
            .zip(state.combat_kind())
            .map(|((hex, _), combat_kind)| (hex, state.odds(combat_kind, &hand.selected, hex)));
        hand.landings = if hand.is_umpire {
            Vec::new()
        } else {
            state.landings(&hand.selected, hand.arrives_hidden)
        };
        self.trace(Vec::new());
    }

    pub fn deselect(&mut self) {
        self.take_up(Vec::new());
    }

    /// Takes a unit into the selection or out of it.
    pub fn toggle(&mut self, unit: UnitIx, among: &[UnitIx]) {
        self.select(
            among
                .iter()
                .copied()
                .filter(|other| self.selected().contains(other) != (*other == unit))
                .collect(),
        );
    }

    /// Whether clicks are the umpire's. A result that is being carried out comes first.
    pub fn is_umpiring(&self) -> bool {
        self.hand.is_umpire && self.state().pending().is_none_or(Pending::admits_umpire)
    }

    pub fn set_umpire(&mut self, is_umpire: bool) {
        self.hand.is_umpire = is_umpire;
        self.deselect();
    }

    /// Sets the hexes of the retreat so far.
    pub fn trace(&mut self, path: Vec<Place>) {
        let options = self
            .retreat()
            .map(|retreat| self.state().situation().retreat_options(retreat, &path));
        self.hand.path = path;
        self.hand.ways_on = options.unwrap_or_default();
        self.refusal = None;
        self.changes += 1;
    }

    /// Selects the most of a pile that can move together.
    pub fn select_among(&mut self, pile: &[UnitIx]) {
        self.select(self.state().largest_group(pile));
    }
}
