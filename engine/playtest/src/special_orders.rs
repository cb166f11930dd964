//! Giving the orders that a designer has added, by a button and, for some, a click on a hex.

use crate::Playtest;
use sandtable_format::hex::Hex;
use sandtable_rules::board::{RuleIx, UnitIx};
use sandtable_rules::play::{GivenOrder, Input, State};
use sandtable_rules::rules::{OrderFault, Refusal};

/// An order that is for the side to play, or for one of the selected units.
#[derive(Clone, Debug, PartialEq)]
pub struct OrderOnOffer {
    pub rule: RuleIx,
    pub unit: Option<UnitIx>,
    /// The hexes of which one is to be chosen, if it takes one; or why it cannot be given now.
    pub hexes: Result<Vec<Hex>, Refusal>,
}

/// Those that take no unit, and those that are meant for any of these.
pub(crate) fn orders_on_offer(state: &State, units: &[UnitIx]) -> Vec<OrderOnOffer> {
    let mut offers = Vec::new();
    if state.pending().is_some() || state.verdict().is_some() {
        return offers;
    }
    for order in state.special_orders() {
        let meant = units
            .iter()
            .filter(|&&unit| state.is_meant_for(order, unit));
        let mut recipients: Vec<_> = meant.copied().map(Some).collect();
        if !order.needs_unit() {
            recipients.push(None);
        }
        for unit in recipients {
            let rule = order.rule;
            let hexes = if order.needs_hex() {
                let ways = state.ways_to_order(order, unit).into_iter();
                let hexes = Vec::from_iter(ways.filter_map(|way| way.hex));
                if hexes.is_empty() {
                    Err(Refusal::Order(rule, OrderFault::ConditionsUnmet))
                } else {
                    Ok(hexes)
                }
            } else {
                let hex = None;
                let input = Input::Order(GivenOrder { rule, unit, hex });
                state.check(&input).map(|_| Vec::new())
            };
            offers.push(OrderOnOffer { rule, unit, hexes });
        }
    }
    offers
}

impl Playtest {
    /// Gives an order or, if it takes a hex, waits for that to be clicked.
    pub fn take_up_order(&mut self, offer: &OrderOnOffer) {
        match &offer.hexes {
            Err(refusal) => self.refuse(*refusal),
            Ok(hexes) if hexes.is_empty() => self.give_order(offer, None),
            Ok(_) => {
                self.hand.order = Some(offer.clone());
                self.hand.reach = Err(Refusal::NoUnits);
                self.hand.aim = None;
                self.trace(Vec::new());
            }
        }
    }

    pub(crate) fn give_order(&mut self, offer: &OrderOnOffer, hex: Option<Hex>) {
        let OrderOnOffer { rule, unit, .. } = *offer;
        self.play(&Input::Order(GivenOrder { rule, unit, hex }));
    }

    /// The special rule that stands in the player's way, if one does.
    pub fn rule_at_issue(&self) -> Option<RuleIx> {
        if let Some(refused) = &self.refusal {
            return refused.rule;
        }
        let why = match (&self.hand.aim, &self.hand.reach) {
            (Some(aim), _) => aim.odds.as_ref().err().copied(),
            (_, Ok(reach)) if reach.places.is_empty() => {
                self.state().situation().why_halted(reach.start())
            }
            _ => None,
        };
        why?.rule()
    }
}
