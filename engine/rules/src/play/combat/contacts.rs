//! Compulsory attacks (K4).

use crate::board::UnitIx;
use crate::play::State;
use crate::rules::{CombatKind, Refusal};
use sandtable_format::hex::Hex;

/// A unit and a neighbouring enemy hex, both of which must fight in this phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    pub unit: UnitIx,
    /// Where the unit stands.
    pub from: Hex,
    pub enemy: Hex,
}

impl State {
    /// K4: the contacts that still stand, by unit in file order.
    pub fn contacts(&self) -> &[Contact] {
        &self.this_phase.contacts
    }

    /// K4: as a combat phase begins, each of its units is in contact with each hex that it may
    /// attack and from which an enemy has a zone of control.
    pub(crate) fn find_contacts(&self) -> Vec<Contact> {
        let mut contacts = Vec::new();
        let is_compulsory = self.rules().combat.as_ref().is_some_and(|it| it.compulsory);
        if !is_compulsory || self.combat_kind() != Some(CombatKind::Melee) {
            return contacts;
        }
        let situation = self.situation();
        if situation.chart.melee_table.is_none() {
            return contacts;
        }
        for (unit, from) in self.armed_units(CombatKind::Melee) {
            for enemy in self.board.ground().neighbours(from) {
                let contact = Contact { unit, from, enemy };
                let mut enemies = situation.enemies(unit, enemy);
                if enemies.any(|other| situation.controls(other, enemy, from))
                    && self.still_stands(contact)
                {
                    contacts.push(contact);
                }
            }
        }
        contacts
    }

    /// K4: a contact ends when its unit has attacked or left its hex, when its hex has been
    /// attacked or holds no enemy, or when the unit may no longer attack it.
    fn still_stands(&self, contact: Contact) -> bool {
        let Contact { unit, from, enemy } = contact;
        let mut attacks = self.this_phase.attacks.iter();
        let has_fought = attacks.any(|&(attacker, hex)| attacker == unit || hex == enemy);
        let situation = self.situation();
        let may_attack = situation.check_target(unit, CombatKind::Melee, enemy);
        !has_fought && may_attack == Ok(from)
    }

    /// A contact that has ended does not come back, whoever enters its hexes later.
    pub(crate) fn drop_ended_contacts(&mut self) {
        let mut contacts = std::mem::take(&mut self.this_phase.contacts);
        contacts.retain(|&contact| self.still_stands(contact));
        self.this_phase.contacts = contacts;
    }

    /// K4: an attack may not end the last contact of a unit or a hex that has no part in it.
    /// Returns whether it ends any contact at all.
    pub(super) fn check_contacts(&self, units: &[UnitIx], hexes: &[Hex]) -> Result<bool, Refusal> {
        let is_ended = |it: &&Contact| units.contains(&it.unit) || hexes.contains(&it.enemy);
        let (ended, left): (Vec<_>, Vec<_>) = self.contacts().iter().partition(is_ended);
        for &Contact { unit, enemy, .. } in ended.iter().copied() {
            if !units.contains(&unit) && left.iter().all(|other| other.unit != unit) {
                return Err(Refusal::StrandsUnit(unit, enemy));
            }
            if !hexes.contains(&enemy) && left.iter().all(|other| other.enemy != enemy) {
                return Err(Refusal::StrandsHex(enemy, unit));
            }
        }
        Ok(!ended.is_empty())
    }

    /// K4: one way to fight out all the contacts, as attacks of many units on one hex or of one unit
    /// on many. They are allowed in any order.
    pub fn pair_off_contacts(&self) -> Vec<(Vec<UnitIx>, Vec<Hex>)> {
        // A contact can go if both its unit and its hex have another. What is left has that shape.
        let mut kept = self.contacts().to_vec();
        for contact in self.contacts() {
            let others = || kept.iter().filter(|&other| other != contact);
            if others().any(|other| other.unit == contact.unit)
                && others().any(|other| other.enemy == contact.enemy)
            {
                kept.retain(|other| other != contact);
            }
        }
        let mut attacks: Vec<(Vec<UnitIx>, Vec<Hex>)> = Vec::new();
        for Contact { unit, enemy, .. } in kept {
            if let Some((_, hexes)) = attacks.iter_mut().find(|(units, _)| units.contains(&unit)) {
                hexes.push(enemy);
            } else if let Some((units, _)) = attacks.iter_mut().find(|(_, at)| at.contains(&enemy))
            {
                units.push(unit);
            } else {
                attacks.push((vec![unit], vec![enemy]));
            }
        }
        attacks
    }
}
