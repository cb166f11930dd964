//! A retreat that ends in a full hex, and pushes a friend out of it (K7).

use super::{Retreat, Situation};
use crate::board::{Place, UnitIx};
use indexmap::IndexMap;
use sandtable_format::hex::Hex;

/// One link of a chain: a unit that gives way, and where it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Displacement {
    pub unit: UnitIx,
    pub from: Hex,
    pub to: Hex,
}

/// How a unit might come to be displaced.
#[derive(Clone, Copy)]
struct Push {
    /// The hex that it stands in.
    from: Hex,
    /// The displaced unit that would come in. With none, it is the one that retreats.
    by: Option<UnitIx>,
}

impl Situation<'_> {
    /// K7: the units in a hex that may be displaced, and whose leaving makes room for a newcomer.
    pub(crate) fn displaceable(
        &self,
        retreat: &Retreat,
        newcomer: UnitIx,
        hex: Hex,
    ) -> Vec<UnitIx> {
        let place = Place::Hex(hex);
        if self.combat_units(place).any(|unit| self.is_routed(unit)) {
            return Vec::new();
        }
        self.combat_units(place)
            .filter(|&unit| unit != newcomer && !retreat.not_to_displace.contains(&unit))
            .filter(|&unit| self.has_room_without(newcomer, unit, place))
            .collect()
    }

    /// K7: the shortest chain by which a retreat could end in a full hex with no unit lost.
    pub fn displacement_chain(&self, retreat: &Retreat, full: Hex) -> Option<Vec<Displacement>> {
        // The hex that it leaves may be where the chain ends.
        let mut position = self.position.clone();
        position.put(self.board, retreat.unit, Place::Hex(full));
        let after = Situation {
            position: &position,
            ..*self
        };
        let mut pushed = IndexMap::new();
        for unit in after.displaceable(retreat, retreat.unit, full) {
            pushed.insert(
                unit,
                Push {
                    from: full,
                    by: None,
                },
            );
        }
        let mut next = 0;
        while let Some((&unit, &Push { from, .. })) = pushed.get_index(next) {
            let step = Retreat::plain(unit, from, 1);
            for to in self.board.ground().neighbours(from) {
                if after.retreat_step(&step, &[], Place::Hex(to)).is_ok() {
                    return Some(chain_to(&pushed, unit, to));
                }
                if to == full || after.check_retreat_hex(&step, from, to).is_err() {
                    continue;
                }
                for other in after.displaceable(retreat, unit, to) {
                    pushed.entry(other).or_insert(Push {
                        from: to,
                        by: Some(unit),
                    });
                }
            }
            next += 1;
        }
        None
    }
}

/// The chain that ends with `last` going into a hex that has room.
fn chain_to(pushed: &IndexMap<UnitIx, Push>, last: UnitIx, end: Hex) -> Vec<Displacement> {
    let mut chain = Vec::new();
    let mut link = Some(last);
    let mut to = end;
    while let Some(unit) = link {
        let Push { from, by } = pushed[&unit];
        chain.push(Displacement { unit, from, to });
        link = by;
        to = from;
    }
    chain.reverse();
    chain
}
