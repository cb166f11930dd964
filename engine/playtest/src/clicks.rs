//! What a click on the map means at each point of the game.

use crate::Playtest;
use sandtable_format::hex::Hex;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{AdvanceOffer, Input, Pending, Ruling};
use sandtable_rules::rules::{Refusal, Retreat};

/// How a place is pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    /// It picks up the counters there, if they can be picked up.
    Plain,
    /// A drop or a right click, which sends the selected units there even if it is a friend's hex.
    Sending,
}

impl Playtest {
    /// Whether a pile can be picked up and dragged.
    pub fn can_carry(&self, pile: &[UnitIx]) -> bool {
        let state = self.state();
        self.is_umpiring()
            || (state.pending().is_none() && pile.iter().any(|&unit| state.acts(unit)))
    }

    /// Selects those of a pile that can attack or, failing that, the most that can move together.
    pub fn pick_up(&mut self, pile: &[UnitIx]) {
        if self.hand.is_umpire {
            return self.select(pile.to_vec());
        }
        let state = self.state();
        if let Some(kind) = state.combat_kind() {
            let mut attackers = pile.to_vec();
            attackers.retain(|&unit| state.may_attack(unit, kind).is_ok());
            if !attackers.is_empty() {
                return self.select(attackers);
            }
        }
        self.select(state.largest_group(pile));
    }

    /// A click on a place and the pile in it, which may be empty.
    pub fn point_at(&mut self, place: Place, pile: &[UnitIx], click: Click) {
        let state = self.timeline.shared_state();
        self.hand.last_hex = place.hex();
        self.changes += 1;
        if let Some(order) = self.hand.order.clone()
            && let Place::Hex(hex) = place
        {
            return self.give_order(&order, Some(hex));
        }
        if !self.is_umpiring() {
            if let Some(pending) = state.pending() {
                return self.answer_by_click(pending, place, pile);
            }
            if let Some(kind) = state.combat_kind()
                && let Place::Hex(hex) = place
            {
                return self.point_in_combat(kind, hex, pile, click);
            }
        }
        if self.picks_up(place, pile, click) {
            return self.pick_up(pile);
        }
        if self.selected_place().is_none_or(|here| here == place) {
            return;
        }
        if self.is_umpiring() {
            self.play(&Input::Umpire(Ruling::Move(
                self.selected().to_vec(),
                place,
            )));
        } else {
            self.go_to(place);
        }
    }

    fn picks_up(&self, place: Place, pile: &[UnitIx], click: Click) -> bool {
        let is_landing = self.landing_at(place).is_some();
        if pile.is_empty() || click == Click::Sending || is_landing {
            return false;
        }
        self.selected().is_empty() || self.can_carry(pile)
    }

    /// The input that brings the selected units on at a place, if any of them can come on there.
    fn landing_at(&self, place: Place) -> Option<&Input> {
        let mut landings = self.hand.landings.iter();
        let (_, input) = landings.find(|(landing, _)| *landing == place)?;
        Some(input)
    }

    fn answer_by_click(&mut self, pending: &Pending, place: Place, pile: &[UnitIx]) {
        match pending {
            Pending::Retreat(owed) => self.point_in_retreat(owed, place),
            Pending::Advance(offer) => match place.hex() {
                Some(hex) if offer.ways.iter().any(|(open, _)| *open == hex) => {
                    self.play(&offer.order(self.selected().to_vec(), hex));
                }
                _ => self.choose_to_advance(pile, offer),
            },
            Pending::Support(_, guns) => self.toggle_all(pile, guns),
            Pending::SetUp(_) | Pending::PlaceDrawn(..) => self.go_to(place),
            _ => self.pick_for_result(pile),
        }
    }

    fn point_in_retreat(&mut self, owed: &[Retreat], place: Place) {
        if self.selected_place() == Some(place) {
            return self.trace(Vec::new());
        }
        let from_there = owed
            .iter()
            .find(|retreat| Place::Hex(retreat.from) == place);
        match from_there {
            Some(retreat) if !self.hand.ways_on.contains(&place) => self.select(vec![retreat.unit]),
            _ => self.retreat_to(place),
        }
    }

    /// With no result to give to a unit, as during a roll, a click only selects.
    fn pick_for_result(&mut self, pile: &[UnitIx]) {
        let Some((harm, mut among)) = self.state().pick() else {
            return self.select(pile.to_vec());
        };
        among.retain(|unit| pile.contains(unit));
        match among[..] {
            [unit] => self.play(&Input::Pick(harm, unit)),
            _ => self.say("Click one of the counters in this bar.".into()),
        }
    }

    /// Units that there is no room for beside those chosen take their place.
    pub fn choose_to_advance(&mut self, pile: &[UnitIx], offer: &AdvanceOffer) {
        let able = offer.units();
        self.toggle_all(pile, &able);
        let fits = |(hex, _): &(Hex, _)| {
            let advance = offer.order(self.selected().to_vec(), *hex);
            self.state().check(&advance).is_ok()
        };
        if !self.selected().is_empty() && !offer.ways.iter().any(fits) {
            let mut clicked = able;
            clicked.retain(|unit| pile.contains(unit));
            self.select(self.as_many_as_may_advance(&clicked, offer));
        }
    }

    /// Those of the units that can go together into the first hex that takes any.
    pub(crate) fn as_many_as_may_advance(
        &self,
        units: &[UnitIx],
        offer: &AdvanceOffer,
    ) -> Vec<UnitIx> {
        for &(hex, _) in &offer.ways {
            let fitting = self
                .state()
                .as_many_as_fit(units, |units| offer.order(units, hex));
            if !fitting.is_empty() {
                return fitting;
            }
        }
        Vec::new()
    }

    /// Adds a place to the retreat, and makes the retreat if that completes it.
    pub fn retreat_to(&mut self, place: Place) {
        let Some(retreat) = self.retreat().cloned() else {
            return;
        };
        let mut path = self.hand.path.clone();
        if let Some(taken) = path.iter().position(|&earlier| earlier == place) {
            path.truncate(taken);
            return self.trace(path);
        }
        let state = self.timeline.shared_state();
        if let Err(refusal) = state.situation().retreat_step(&retreat, &path, place) {
            return self.refuse(refusal);
        }
        path.push(place);
        if state.situation().retreat_ends(&retreat, &path) {
            self.play(&Input::Retreat(retreat.unit, path));
        } else if self.hand.ways_on.contains(&place) {
            self.trace(path);
        } else {
            let name = state.board().place_name(place);
            self.say(format!("The retreat could not be finished from {name}."));
        }
    }

    /// Sends the selected units to a place, by arriving there or by the best path.
    pub fn go_to(&mut self, place: Place) {
        match self.order_to_go_to(place) {
            Ok(input) => self.play(&input),
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn order_to_go_to(&self, place: Place) -> Result<Input, Refusal> {
        let units = self.selected().to_vec();
        if self.is_arriving() {
            return Ok(match self.landing_at(place) {
                Some(input) => input.clone(),
                // The rules will refuse it, and say why.
                None => self.state().landing(units, place, self.hand.arrives_hidden),
            });
        }
        let reach = self.hand.reach.as_ref().map_err(|refusal| *refusal)?;
        match reach.path(place) {
            Some(path) => Ok(Input::Move(units, path)),
            None => Err(self.state().situation().why_not(reach, place)),
        }
    }
}
