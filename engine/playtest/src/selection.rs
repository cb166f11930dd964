//! What the player has in hand: the selected units, and what can be done with them.

use crate::special_orders::orders_on_offer;
use crate::{Aim, OrderOnOffer, Playtest};
use sandtable_format::hex::Hex;
use sandtable_format::model::Crowded;
use sandtable_rules::board::{ArrivalIx, Place, UnitIx};
use sandtable_rules::play::{AttackOrder, Input, Pending, State};
use sandtable_rules::rules::{Displacement, Reach, Refusal, Retreat};
use std::collections::BTreeMap;

/// The selection, with all that the rules say of it.
pub struct Hand {
    /// In file order.
    pub selected: Vec<UnitIx>,
    /// Whether the player has asked to be the umpire.
    pub is_umpire: bool,
    /// Whether reinforcements are to be brought on under markers.
    pub arrives_hidden: bool,
    /// Where the selected units can go, if they are in play.
    pub reach: Result<Reach, Refusal>,
    /// Whether any unit at all can move.
    pub has_movers: bool,
    /// Where they can be put, if they are off the map, and the input that puts as many there as fit.
    pub landings: Vec<(Place, Input)>,
    /// What can be attacked or shot at, and by whom.
    pub targets: BTreeMap<Hex, Vec<UnitIx>>,
    /// The attack or shot that is being put together.
    pub aim: Option<Aim>,
    /// The attacks that have been suggested for the contacts that are left.
    pub suggestions: Vec<AttackOrder>,
    /// The hexes of a retreat that are picked so far.
    pub path: Vec<Place>,
    /// Those that may come next.
    pub ways_on: Vec<Place>,
    /// The designer's orders that are for the side to play, or for the selected units.
    pub orders: Vec<OrderOnOffer>,
    /// The one of those whose hex is being chosen.
    pub order: Option<OrderOnOffer>,
    /// The hex that was clicked last, on which a marker can be put by hand.
    pub last_hex: Option<Hex>,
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
            suggestions: Vec::new(),
            path: Vec::new(),
            ways_on: Vec::new(),
            orders: Vec::new(),
            order: None,
            last_hex: None,
        }
    }
}

impl Playtest {
    /// What the player has in hand.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// In file order.
    pub fn selected(&self) -> &[UnitIx] {
        &self.hand.selected
    }

    /// Where the first of the selected units is.
    pub fn selected_place(&self) -> Option<Place> {
        let &first = self.selected().first()?;
        Some(self.state().position()[first].at)
    }

    /// Whether the selected units are still to be put on the map or a track.
    pub fn is_arriving(&self) -> bool {
        self.selected_place() == Some(Place::Off)
    }

    /// Whether a unit has any of its move left.
    pub fn can_move(&self, unit: UnitIx) -> bool {
        self.state()
            .march_of(&[unit])
            .is_ok_and(|march| march.halt.is_none())
    }

    /// Whether it is for the person at the screen to end the phase.
    pub fn may_end_phase(&self) -> bool {
        let state = self.state();
        let is_held = self.seats.is_watching || self.is_umpiring() || self.seat_to_take().is_some();
        !is_held
            && self.halt().is_none()
            && self.bot_to_act().is_none()
            && state.pending().is_none()
            && state.verdict().is_none()
    }

    /// The retreat of the selected unit.
    pub fn retreat(&self) -> Option<&Retreat> {
        let Some(Pending::Retreat(owed)) = self.state().pending() else {
            return None;
        };
        owed.iter()
            .find(|retreat| self.selected() == [retreat.unit])
    }

    /// The units that would give way if the selected unit's retreat went on to a place.
    pub fn displacements(&self, to: Place) -> Vec<Displacement> {
        let situation = self.state().situation();
        if let Some(retreat) = self.retreat()
            && let Place::Hex(hex) = to
            && retreat.crowded == Crowded::Displace
            && self.hand.path.len() + 1 >= retreat.hexes as usize
            && self.hand.ways_on.contains(&to)
        {
            return situation
                .displacement_chain(retreat, hex)
                .unwrap_or_default();
        }
        Vec::new()
    }

    /// Begins a new moment with these units selected, unless the game calls for others.
    pub(crate) fn select_for_new_moment(&mut self, kept: Vec<UnitIx>) {
        let units = self.units_called_for(kept);
        self.hand.has_movers = self.board().units().any(|unit| self.can_move(unit));
        self.hand.targets = self.state().targets();
        self.hand.aim = match self.state().pending() {
            Some(Pending::Support(declared, _)) => Some(Aim::at(declared.targets.to_vec())),
            _ => None,
        };
        self.select(units);
        if !self.hand.suggestions.is_empty() && self.state().pending().is_none() {
            self.suggest_attacks();
        }
    }

    fn units_called_for(&self, kept: Vec<UnitIx>) -> Vec<UnitIx> {
        let state = self.state();
        if let Some(pending) = state.pending() {
            return match pending {
                &Pending::PlaceDrawn(_, unit) => vec![unit],
                Pending::Retreat(owed) => owed.iter().map(|retreat| retreat.unit).take(1).collect(),
                Pending::MoraleRoll(check, _) if kept.is_empty() => vec![check.unit],
                &Pending::SetUp(entry) => next_to_set_up(state, entry),
                Pending::Support(_, guns) => guns.clone(),
                Pending::CombatRoll(odds) => odds.strikers().collect(),
                Pending::Advance(offer) => self.as_many_as_may_advance(&offer.units(), offer),
                _ => kept,
            };
        }
        if self.seat_to_take().is_some() {
            return Vec::new();
        }
        let must_move_on = state.must_move_on();
        if must_move_on.iter().any(|unit| !kept.contains(unit)) {
            return must_move_on;
        }
        if kept.is_empty() && !self.hand.is_umpire {
            return reinforcement_that_must_arrive(state).unwrap_or_default();
        }
        kept
    }

    /// Selects those of the units that the viewer may, and asks the rules what they can do.
    pub fn select(&mut self, mut units: Vec<UnitIx>) {
        units.retain(|&piece| self.may_select(piece));
        units.sort();
        units.dedup();
        let state = self.timeline.state();
        let hand = &mut self.hand;
        hand.reach = match state.march_of(&units) {
            Ok(_) if hand.is_umpire => Err(Refusal::NoUnits),
            Ok(march) => Ok(state.situation().reach(march)),
            Err(refusal) => Err(refusal),
        };
        if let Some(aim) = &mut hand.aim {
            aim.work_out_odds(state, &units);
        }
        hand.landings = if hand.is_umpire {
            Vec::new()
        } else {
            state.landings(&units, hand.arrives_hidden)
        };
        hand.orders = orders_on_offer(state, &units);
        hand.order = None;
        hand.selected = units;
        self.trace(Vec::new());
    }

    /// Lets go of the selection, but for units that the game is waiting on.
    pub fn deselect(&mut self) {
        self.hand.suggestions.clear();
        self.select_for_new_moment(Vec::new());
    }

    /// Takes one of some units into the selection, or out of it.
    pub fn toggle(&mut self, unit: UnitIx, among: &[UnitIx]) {
        self.toggle_all(&[unit], among);
    }

    /// Takes those of a pile that are among the able into the selection or, if all are in it, out.
    pub(crate) fn toggle_all(&mut self, pile: &[UnitIx], able: &[UnitIx]) {
        let mut clicked = pile.iter().filter(|unit| able.contains(unit));
        let takes_in = !clicked.all(|unit| self.selected().contains(unit));
        let mut selected = Vec::new();
        for unit in able {
            let is_in = if pile.contains(unit) {
                takes_in
            } else {
                self.selected().contains(unit)
            };
            if is_in {
                selected.push(*unit);
            }
        }
        self.select(selected);
    }

    /// Whether clicks are the umpire's. A result that is being carried out comes first.
    pub fn is_umpiring(&self) -> bool {
        self.hand.is_umpire && self.state().pending().is_none_or(Pending::admits_umpire)
    }

    /// Makes the player the umpire, or a player again.
    pub fn set_umpire(&mut self, is_umpire: bool) {
        self.hand.is_umpire = is_umpire;
        self.deselect();
    }

    /// Has reinforcements brought on under markers, or in the open.
    pub fn set_arrives_hidden(&mut self, arrives_hidden: bool) {
        self.hand.arrives_hidden = arrives_hidden;
        self.select(self.hand.selected.clone());
    }

    /// Sets the hexes of the retreat so far.
    pub fn trace(&mut self, path: Vec<Place>) {
        self.hand.ways_on = match self.retreat() {
            Some(retreat) => self.state().situation().retreat_options(retreat, &path),
            None => Vec::new(),
        };
        self.hand.path = path;
        self.refusal = None;
        self.changes += 1;
    }
}

/// The first unit of an entry that has room.
fn next_to_set_up(state: &State, entry: ArrivalIx) -> Vec<UnitIx> {
    let arrives_hidden = false;
    let has_room = |&unit: &UnitIx| !state.landings(&[unit], arrives_hidden).is_empty();
    Vec::from_iter(state.units_to_set_up(entry).into_iter().find(has_room))
}

fn reinforcement_that_must_arrive(state: &State) -> Option<Vec<UnitIx>> {
    let unit = state.must_arrive()?;
    let scheduled = state.board().arrivals().map(|arrival| state.due(arrival));
    let returning = state.due_to_return().into_iter().map(|unit| vec![unit]);
    let mut due = scheduled.chain(returning);
    due.find(|units| units.contains(&unit))
}
