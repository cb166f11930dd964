//! What a click on the map means at each point of the game.

use super::Playtest;
use sandtable_format::hex::Hex;
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{Input, Pending, Ruling};
use sandtable_rules::rules::{CombatKind, Refusal};

impl Playtest {
    /// Whether a pile can be picked up and dragged.
    pub fn can_carry(&self, pile: &[UnitIx]) -> bool {
        let state = self.state();
        self.is_umpiring()
            || (state.pending().is_none() && pile.iter().any(|&unit| state.acts(unit)))
    }

    pub fn pick_up(&mut self, pile: &[UnitIx]) {
        let ready = |combat_kind| {
            pile.iter()
                .copied()
                .filter(|&unit| self.state().may_attack(unit, combat_kind).is_ok())
                .collect::<Vec<_>>()
        };
        match self.state().combat_kind().map(ready) {
            _ if self.hand.is_umpire => self.select(pile.to_vec()),
            Some(ready) if !ready.is_empty() => self.select(ready),
            _ => self.select_among(pile),
        }
    }

    /// A click on a place and the pile in it, which may be empty. A drop or a right click `sends`
    /// the selected units there even if that is a friend's hex.
    pub fn point_at(&mut self, place: Place, pile: &[UnitIx], sends: bool) {
        let state = self.timeline.shared_state();
        let stands_there = self
            .selected()
            .first()
            .is_some_and(|&unit| state.position()[unit].at == place);
        let is_lit = self
            .hand
            .landings
            .iter()
            .any(|(landing, _)| *landing == place);
        let picks_up = !pile.is_empty()
            && !sends
            && !is_lit
            && (self.selected().is_empty() || self.can_carry(pile));
        match (state.pending(), state.combat_kind(), place) {
            _ if self.is_umpiring() => match picks_up {
                true => self.pick_up(pile),
                false if stands_there || self.selected().is_empty() => {}
                false => self.play(&Input::Umpire(Ruling::Move(
                    self.selected().to_vec(),
                    place,
                ))),
            },
            (Some(Pending::Retreat(owed)), ..) => match owed
                .iter()
                .find(|retreat| Place::Hex(retreat.from) == place)
            {
                Some(retreat) if !stands_there && !self.hand.ways_on.contains(&place) => {
                    self.select(vec![retreat.unit])
                }
                _ if stands_there => self.trace(Vec::new()),
                _ => self.retreat_to(place),
            },
            (Some(Pending::Advance(hex, _)), ..) if place == Place::Hex(*hex) => {
                self.play(&Input::Advance(self.selected().to_vec()))
            }
            (Some(Pending::Advance(_, among)), ..) => self.choose_to_advance(pile, among),
            (Some(Pending::PlaceDrawn(..)), ..) => self.go_to(place),
            (Some(_), ..) => match self.state().pick().map(|(harm, among)| {
                (
                    harm,
                    Vec::from_iter(pile.iter().filter(|unit| among.contains(unit))),
                )
            }) {
                Some((harm, among)) if among.len() == 1 => self.play(&Input::Pick(harm, *among[0])),
                Some(_) => self.say("Click one of the counters in this bar.".into()),
                None => self.select(pile.to_vec()),
            },
            (None, Some(combat_kind), Place::Hex(hex)) => {
                self.point_in_battle(combat_kind, hex, pile, sends)
            }
            _ if picks_up => self.pick_up(pile),
            _ if self.selected().is_empty() || stands_there => {}
            _ => self.go_to(place),
        }
    }

    fn point_in_battle(&mut self, combat_kind: CombatKind, hex: Hex, pile: &[UnitIx], sends: bool) {
        let state = self.state().clone();
        let is_enemy = pile
            .iter()
            .any(|&unit| state.board()[unit].side != state.phase().side);
        match self.hand.aim.as_ref().map(|(target, _)| *target) {
            _ if pile.is_empty() && !sends => self.deselect(),
            _ if is_enemy || pile.is_empty() => self.aim_at(combat_kind, hex),
            Some(target)
                if pile
                    .iter()
                    .any(|&unit| state.may_strike(unit, combat_kind, target).is_ok()) =>
            {
                self.toggle_all(
                    pile,
                    &self.hand.targets.get(&target).cloned().unwrap_or_default(),
                )
            }
            _ => {
                self.hand.aim = None;
                self.pick_up(pile);
            }
        }
    }

    /// Aims with the units that the player has chosen or, if he has chosen none, with all that can strike there.
    fn aim_at(&mut self, combat_kind: CombatKind, hex: Hex) {
        let state = self.state().clone();
        let mut chosen = self.selected().to_vec();
        chosen.retain(|&unit| self.hand.aim.is_none() && state.acts(unit));
        let able = self.hand.targets.get(&hex).cloned().unwrap_or_default();
        let units: Vec<_> = able
            .into_iter()
            .filter(|unit| chosen.is_empty() || chosen.contains(unit))
            .collect();
        if units.is_empty() {
            let distance = |unit: &UnitIx| {
                state
                    .position()
                    .hex_of(*unit)
                    .map(|at| state.board().ground().layout.distance(at, hex))
            };
            let armed = state.board().units().filter(|&unit| {
                state.acts(unit) && state.situation().is_armed(unit, combat_kind).is_ok()
            });
            let nearest = chosen
                .first()
                .copied()
                .or_else(|| armed.min_by_key(distance));
            return self.refuse(
                nearest
                    .and_then(|unit| state.may_strike(unit, combat_kind, hex).err())
                    .unwrap_or(Refusal::NoUnits),
            );
        }
        self.hand.aim = Some((hex, Err(Refusal::NoUnits)));
        self.select(units);
    }

    /// Takes those of a pile that are among the able into the selection or, if all are in it, out.
    fn toggle_all(&mut self, pile: &[UnitIx], able: &[UnitIx]) {
        let are_in = pile
            .iter()
            .filter(|unit| able.contains(unit))
            .all(|unit| self.selected().contains(unit));
        let is_chosen = |unit: &UnitIx| {
            if pile.contains(unit) {
                !are_in
            } else {
                self.selected().contains(unit)
            }
        };
        self.select(able.iter().copied().filter(is_chosen).collect());
    }

    /// Units that there is no room for beside those chosen take their place.
    pub fn choose_to_advance(&mut self, pile: &[UnitIx], able: &[UnitIx]) {
        self.toggle_all(pile, able);
        if self
            .state()
            .after(&Input::Advance(self.selected().to_vec()))
            .is_err()
            && !self.selected().is_empty()
        {
            let clicked: Vec<_> = able
                .iter()
                .copied()
                .filter(|unit| pile.contains(unit))
                .collect();
            self.select(self.state().as_many_as_fit(&clicked, Input::Advance));
        }
    }

    /// Adds a place to the retreat, and makes the retreat if that completes it.
    pub fn retreat_to(&mut self, place: Place) {
        let state = self.state().clone();
        let Some(retreat) = self.retreat().cloned() else {
            return;
        };
        if let Some(taken) = self.hand.path.iter().position(|&earlier| earlier == place) {
            return self.trace(self.hand.path[..taken].to_vec());
        }
        let path = [&self.hand.path[..], &[place]].concat();
        match state
            .situation()
            .retreat_step(&retreat, &self.hand.path, place)
        {
            Err(refusal) => self.refuse(refusal),
            Ok(()) if state.situation().retreat_ends(&retreat, &path) => {
                self.play(&Input::Retreat(retreat.unit, path))
            }
            Ok(()) if self.hand.ways_on.contains(&place) => self.trace(path),
            Ok(()) => self.say(format!(
                "The retreat could not be finished from {}.",
                state.board().place_name(place)
            )),
        }
    }

    /// Sends the selected units to a place, by arriving there or by the best path.
    pub fn go_to(&mut self, place: Place) {
        let units = self.selected().to_vec();
        let landing = self.hand.landings.iter().find(|(there, _)| *there == place);
        let input = match &self.hand.reach {
            _ if self.is_arriving() => Ok(landing.map_or_else(
                || self.state().landing(units, place, self.hand.arrives_hidden),
                |(_, input)| input.clone(),
            )),
            Ok(reach) => reach
                .path(place)
                .map(|path| Input::Move(units, path))
                .ok_or_else(|| self.state().situation().why_not(reach, place)),
            Err(refusal) => Err(*refusal),
        };
        match input {
            Ok(input) => self.play(&input),
            Err(refusal) => self.refuse(refusal),
        }
    }
}
