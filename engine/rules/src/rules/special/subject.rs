//! What is in question when a special rule is asked (F5).

use crate::board::{Place, UnitIx};
use crate::rules::Odds;
use sandtable_format::hex::Hex;
use sandtable_format::model::{CombatKind, How, Party};

/// The unit, the step, the strike or the combat that a rule is asked about. A test of a part that
/// is absent fails.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subject<'a> {
    pub unit: Option<UnitIx>,
    pub from: Option<Hex>,
    pub to: Option<Hex>,
    pub how: Option<How>,
    /// The attacked hexes.
    pub targets: &'a [Hex],
    pub kind: Option<CombatKind>,
    pub combat: Option<&'a Odds>,
    /// The combat's cell, as it was read.
    pub cell: &'a str,
    /// Units that count as being here, wherever their counters are. A move is judged before any
    /// counter is lifted, and a bot tries hexes that it has yet to move to.
    pub elsewhere: &'a [(UnitIx, Place)],
    /// F1: whether it is asked for a line that ends the move under way, but for the units that are
    /// `elsewhere`.
    pub ends_move: bool,
}

impl<'a> Subject<'a> {
    /// One unit, as it stands.
    pub fn unit(unit: UnitIx) -> Self {
        Self::default().for_unit(unit)
    }

    /// A step. The unit is still at `from`.
    pub fn step(unit: UnitIx, from: Option<Hex>, to: Option<Hex>, how: How) -> Self {
        Self {
            from,
            to,
            how: Some(how),
            ..Self::unit(unit)
        }
    }

    /// One unit's strike at some hexes.
    pub fn strike(unit: UnitIx, kind: CombatKind, targets: &'a [Hex]) -> Self {
        Self {
            targets,
            kind: Some(kind),
            ..Self::unit(unit)
        }
    }

    /// A combat as a whole.
    pub fn combat(odds: &'a Odds) -> Self {
        Self {
            targets: &odds.targets,
            kind: Some(odds.combat_kind),
            combat: Some(odds),
            ..Self::default()
        }
    }

    /// The same, with this as the rule's unit.
    pub fn for_unit(self, unit: UnitIx) -> Self {
        Self {
            unit: Some(unit),
            ..self
        }
    }

    /// The same, with some units counted as being elsewhere.
    pub fn with(self, elsewhere: &'a [(UnitIx, Place)]) -> Self {
        Self { elsewhere, ..self }
    }

    pub(super) fn place_taken_by(&self, unit: UnitIx) -> Option<Place> {
        let mut moved = self.elsewhere.iter();
        moved.find(|(other, _)| *other == unit).map(|&(_, at)| at)
    }

    /// F4: supporters belong to their party.
    pub(crate) fn party(&self, party: Party) -> impl Iterator<Item = UnitIx> + use<'a> {
        let (fighters, supporters): (&[UnitIx], &[UnitIx]) = match (self.combat, party) {
            (Some(odds), Party::Attackers) => (&odds.attackers, &odds.supporters),
            (Some(odds), Party::Defenders) => (&odds.defenders, &odds.defending_supporters),
            (None, _) => (&[], &[]),
        };
        fighters.iter().chain(supporters).copied()
    }
}
