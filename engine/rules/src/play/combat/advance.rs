//! The advance after combat (C5, K8).

use super::results::Combat;
use crate::board::{Place, UnitIx};
use crate::play::agenda::Task;
use crate::play::{Input, LogEntry, Pending, State};
use crate::rules::{CombatKind, Refusal};
use sandtable_format::hex::Hex;
use sandtable_format::model::{How, Party};

/// The chance to enter the hexes that a melee has emptied.
#[derive(Clone, Debug, PartialEq)]
pub struct AdvanceOffer {
    /// Each hex that is still empty, with the units that may enter it.
    pub ways: Vec<(Hex, Vec<UnitIx>)>,
    /// Whether the combat emptied several hexes, so that an order must name one.
    pub has_several_hexes: bool,
    /// K8: how many more units may advance, if there is a limit.
    pub units_left: Option<u32>,
    /// K8: whether it cannot be declined.
    pub is_compulsory: bool,
}

impl AdvanceOffer {
    /// The units that may advance into any of the hexes, in file order.
    pub fn units(&self) -> Vec<UnitIx> {
        let mut units: Vec<_> = self
            .ways
            .iter()
            .flat_map(|(_, units)| units)
            .copied()
            .collect();
        units.sort();
        units.dedup();
        units
    }

    /// The order that takes units into a hex. It names the hex only where it must.
    pub fn order(&self, units: Vec<UnitIx>, hex: Hex) -> Input {
        if self.has_several_hexes {
            Input::Advance(units, Some(hex))
        } else {
            Input::Advance(units, None)
        }
    }
}

impl State {
    /// Ends the combat, and offers the advance if there is one.
    pub(crate) fn close_combat(&mut self) {
        let Some(combat) = self.combat.take() else {
            return;
        };
        let rule = self.rules().combat.as_ref();
        if combat.odds.combat_kind != CombatKind::Melee || !rule.is_some_and(|rule| rule.advance) {
            return;
        }
        let options = self.rules().advance;
        let mut winner = Party::Attackers;
        let mut emptied = self.empty_hexes(&combat.odds.targets);
        // K8: if the defender has held every hex, he may follow up instead.
        if emptied.is_empty() && options.defender {
            winner = Party::Defenders;
            emptied = self.empty_hexes(&combat.odds.origins);
        }
        let units = self.units_that_stood_fast(&combat, winner);
        self.offer_advance(AdvanceOffer {
            has_several_hexes: emptied.len() > 1,
            ways: emptied
                .into_iter()
                .map(|hex| (hex, units.clone()))
                .collect(),
            units_left: options.limit,
            is_compulsory: options.compulsory,
        });
    }

    fn empty_hexes(&self, hexes: &[Hex]) -> Vec<Hex> {
        let mut empty = Vec::new();
        for &hex in hexes {
            let is_empty = self
                .situation()
                .combat_units(Place::Hex(hex))
                .next()
                .is_none();
            if is_empty && !empty.contains(&hex) {
                empty.push(hex);
            }
        }
        empty
    }

    /// C5: a party's units that neither retreated nor routed.
    fn units_that_stood_fast(&self, combat: &Combat, party: Party) -> Vec<UnitIx> {
        self.survivors(&combat.odds, party)
            .filter(|&unit| combat.has_stood_fast(unit) && !self.situation().is_routed(unit))
            .collect()
    }

    /// Waits for the advance, unless no unit is left that could make it.
    pub(in crate::play) fn offer_advance(&mut self, mut offer: AdvanceOffer) {
        for (hex, units) in &mut offer.ways {
            units.retain(|&unit| self.check_advance_into(unit, *hex).is_ok());
        }
        offer.ways.retain(|(_, units)| !units.is_empty());
        if !offer.ways.is_empty() && offer.units_left != Some(0) {
            self.pending = Some(Pending::Advance(offer));
        }
    }

    /// C5: a unit advances as far as there is room and its terrain chart and the bans allow. An event
    /// may have moved or routed it since the combat, or filled the hex.
    fn check_advance_into(&self, unit: UnitIx, hex: Hex) -> Result<(), Refusal> {
        let situation = self.situation();
        let from = self
            .position
            .hex_of(unit)
            .ok_or(Refusal::CannotAdvance(unit))?;
        situation.check_lone_step(unit, from, Some(hex), How::Advance)?;
        let is_able = self.board.ground().layout.distance(from, hex) == 1
            && !situation.is_routed(unit)
            && situation.combat_units(Place::Hex(hex)).next().is_none()
            && situation.cost(unit, Some(from), hex).is_ok()
            && situation.room_for(&[unit], Place::Hex(hex)).is_ok();
        if !is_able {
            return Err(Refusal::CannotAdvance(unit));
        }
        Ok(())
    }

    /// The hex that an order to advance leads into.
    pub(crate) fn check_advance(
        &self,
        offer: &AdvanceOffer,
        units: &[UnitIx],
        named: Option<Hex>,
    ) -> Result<Hex, Refusal> {
        if units.is_empty() {
            return Err(Refusal::NoUnits);
        }
        let way = match named {
            Some(hex) => offer.ways.iter().find(|(open, _)| *open == hex),
            None if offer.has_several_hexes => None,
            None => offer.ways.first(),
        };
        let Some((hex, able)) = way else {
            return Err(Refusal::AdvanceWhere(named));
        };
        if let Some(&unit) = units.iter().find(|unit| !able.contains(unit)) {
            self.check_advance_into(unit, *hex)?;
            return Err(Refusal::CannotAdvance(unit));
        }
        if let Some(left) = offer.units_left
            && units.len() > left as usize
        {
            return Err(Refusal::AdvanceLimit(left));
        }
        self.situation().room_for(units, Place::Hex(*hex))?;
        Ok(*hex)
    }

    /// K8: the offer goes on standing for the other hexes and the other units.
    pub(crate) fn advance(&mut self, mut offer: AdvanceOffer, units: Vec<UnitIx>, hex: Hex) {
        let origins = units
            .iter()
            .filter_map(|&it| self.position.hex_of(it))
            .collect();
        for &unit in &units {
            self.position.put(&self.board, unit, Place::Hex(hex));
        }
        self.announce(LogEntry::Advanced {
            units: units.clone(),
            origins,
            hex,
        });
        self.overrun(&units, Place::Hex(hex));
        offer.ways.retain(|(other, _)| *other != hex);
        for (_, able) in &mut offer.ways {
            able.retain(|unit| !units.contains(unit));
        }
        offer.units_left = offer.units_left.map(|left| left - units.len() as u32);
        offer.is_compulsory = false;
        self.do_next([Task::OfferAdvance(offer)]);
    }
}
