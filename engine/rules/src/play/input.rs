//! What a player, the dice or an umpire can put into a game. `record/syntax.rs` has their lines.

use super::{GivenOrder, Harm};
use crate::board::{ArrivalIx, Bearer, Place, SideIx, StateIx, TallyIx, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Die, FormationId, Order};
use std::borrow::Cow;

/// An order, a choice, a roll, a draw or a ruling.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// M6: reinforcements come on in a hex or box.
    Arrive(Vec<UnitIx>, Place),
    /// M7: the owner calls for a draw from a pool.
    Call(ArrivalIx),
    /// M1: units take these steps together.
    Move(Vec<UnitIx>, Vec<Place>),
    /// T5: units turn around in their box.
    Turn(Vec<UnitIx>),
    /// T9: a command point is spent on a group, by a commander in it or else from the pool.
    Spend {
        units: Vec<UnitIx>,
        on: Purchase,
        by: Option<UnitIx>,
    },
    /// C1: units attack in melee.
    Attack(AttackOrder),
    /// K3: the defender adds these guns to his defence.
    Support(Vec<UnitIx>),
    /// C6: units shoot at a hex.
    Fire(Vec<UnitIx>, Hex),
    /// C3: the owner picks the unit that takes a result.
    Pick(Harm, UnitIx),
    /// C4: a unit retreats by this path.
    Retreat(UnitIx, Vec<Place>),
    /// C5: units enter an emptied hex. K8: it is named if there were several.
    Advance(Vec<UnitIx>, Option<Hex>),
    /// S5: a unit takes a replacement step. With a hex, an eliminated unit comes back there.
    Replace(UnitIx, Option<Hex>),
    /// T11: units hide. With a place, they arrive there hidden.
    Hide(Vec<UnitIx>, Option<Place>),
    /// T11: the owner shows what a marker is.
    Reveal(UnitIx),
    /// E1: a player gives an order that the designer has added.
    Order(GivenOrder),
    /// The umpire acts outside the rules.
    Umpire(Ruling),
    /// The phase ends, or an advance or support is declined.
    End,
    /// The awaited roll comes to this total.
    Roll(i32),
    /// M7: this unit comes up from the pool.
    Draw(UnitIx),
    /// S2: this formation's chit comes out of the cup.
    DrawChit(FormationId),
}

/// Who attacks what.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackOrder {
    /// The attackers and their supporters.
    pub units: Vec<UnitIx>,
    pub hexes: Vec<Hex>,
    /// K5: the heading of the column on which it is to be settled.
    pub heading: Option<String>,
}

impl Input {
    /// An attack at the odds that it reaches.
    pub fn attack(units: Vec<UnitIx>, hexes: Vec<Hex>) -> Self {
        Self::Attack(AttackOrder {
            units,
            hexes,
            heading: None,
        })
    }
}

/// What an umpire does outside the rules.
#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    /// He puts counters in a hex or box.
    Move(Vec<UnitIx>, Place),
    /// He flips a unit to its next step, or from its last to its first.
    Flip(UnitIx),
    /// He marks a unit as in good order, disrupted or routed.
    Mark(UnitIx, Order),
    /// He eliminates a unit.
    Remove(UnitIx),
    /// He skips to the start of a later turn.
    SkipTo(u32),
    /// H2: he gives a unit or a hex a state.
    Set(StateIx, Bearer),
    /// H2: he takes a state away.
    Clear(StateIx, Bearer),
    /// H2: he sets a tally.
    Tally(TallyIx, i32),
    /// H2: he adds to a side's score.
    Score(SideIx, i32),
    /// H2: he calls for a roll, which is logged.
    Roll(Die),
}

/// What a command point buys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purchase {
    /// T6: the group goes one box farther.
    ExtraBox,
    /// T8: the group leaves a delay box without a roll.
    SkipDelay,
}

/// The same units in file order, each once.
pub(super) fn in_file_order(units: &[UnitIx]) -> Cow<'_, [UnitIx]> {
    if units.is_sorted_by(|earlier, later| earlier < later) {
        return units.into();
    }
    let mut units = units.to_vec();
    units.sort_unstable();
    units.dedup();
    units.into()
}
