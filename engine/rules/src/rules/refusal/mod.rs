//! Why something may not be done. A refusal is cheap to make, and put in words only when shown.

mod special_words;
mod topics;
mod words;

use super::march::Halt;
use crate::board::{ArrivalIx, BoxIx, Place, Points, RuleIx, UnitIx};
use sandtable_format::hex::{Crossing, Hex};
use sandtable_format::model::{CombatKind, Die, How};

/// Why the rules do not allow something. `words.rs` has the sentence for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    // Any input (S1).
    GameOver,
    /// Something else is awaited, in these words.
    Awaiting(&'static str),
    /// This, in these words, is not awaited.
    NotAwaited(&'static str),
    ImpossibleRoll(Die, i32),
    /// What was tried, and the phase that it takes.
    WrongPhase(&'static str),
    NotItsPhase(UnitIx),
    NoUnits,
    NotInPlay(UnitIx),

    // Moving on the map (M1 to M5).
    NotTogether,
    HasMoved(UnitIx),
    NoPickingUp(UnitIx),
    Halted(Halt),
    /// It starts in an enemy zone of control, under `lock`.
    Locked,
    NotNext(Place, Place),
    OutOfReach(Place),
    NotAnEdge(Hex),
    Enemy(Hex),
    RoutedThere(Hex),
    ClosedTerrain(UnitIx, Hex),
    ClosedHexside(UnitIx, Hex, Hex),
    TooDear {
        unit: UnitIx,
        hex: Hex,
        cost: Points,
        left: Points,
        /// The modifier that bears on the cost, or else on the points.
        rule: Option<RuleIx>,
    },
    Full {
        place: Place,
        limit: u32,
        taken: Points,
        needed: Points,
        /// The modifier that bears on the room of a unit concerned.
        rule: Option<RuleIx>,
    },
    /// The hex, its limit, and a unit that can still leave it.
    Overstacked(Place, u32, UnitIx),
    NotExcess(UnitIx),

    // Tracks (T1 to T5, T10).
    NotOnTrack,
    NotAGroup,
    NoWayBack,
    JustReachedEntry(BoxIx),
    NoBoxesLeft(u32),
    FacesAway(UnitIx, BoxIx),
    FacesToward(UnitIx, BoxIx),
    NoFacing(UnitIx),
    TurnTakesWholeMove,

    // Command points (T6, T8, T9).
    NoExtraBox(UnitIx),
    NoRollDue,
    EmptyPool,
    NoCommander,
    NotWithThem(UnitIx),
    NoPointsOfHisOwn(UnitIx),
    CommanderMustStay(UnitIx),

    // Reinforcements, pools and chits (M6, M7, S2).
    NotDue(UnitIx),
    InPool(UnitIx),
    EntersElsewhere(UnitIx, Place),
    OutsideSetUp(UnitIx, Place),
    MustArrive(UnitIx),
    NothingToDraw(ArrivalIx),
    DrawsUsed(ArrivalIx),
    DrawsComeFirst,
    NoRoomToDraw(ArrivalIx),
    MustDrawAll(ArrivalIx),
    NotInPool(UnitIx),
    NotInCup,

    // Attacks and shots (C1, C2, C6).
    NoTable(CombatKind),
    NotOnMap(UnitIx),
    NotACombatUnit(UnitIx),
    HasNoFire(UnitIx),
    RoutedCannotFight(UnitIx),
    DisruptedCannotAttack(UnitIx),
    NoTarget(CombatKind, Hex),
    NotActive(Hex),
    NotAdjacent(UnitIx, Hex),
    OutOfRange {
        unit: UnitIx,
        hex: Hex,
        distance: i32,
        range: i32,
    },
    /// The shooter, the target, and what is in the way.
    NoSight(UnitIx, Hex, Crossing),
    /// The attack, and the defence if the table compares the two.
    TooWeak(CombatKind, Points, Option<Points>),
    HasAttacked(UnitIx),
    WasAttacked(Hex),
    HasFired(UnitIx),
    HasFiredThisTurn(UnitIx),
    HasFiredAt(UnitIx, Hex),

    // Several hexes, support, compulsory attacks and lower odds (K1 to K5).
    OneHexAtATime,
    BombardsOneHex,
    GivesNoSupport(UnitIx),
    SupporterEngaged(UnitIx),
    NotTheDefenders(UnitIx),
    HasSupported(UnitIx),
    MustAttack(UnitIx, Hex),
    /// The unit, and the last hex that it is in contact with.
    StrandsUnit(UnitIx, Hex),
    /// The hex, and the last unit that it is in contact with.
    StrandsHex(Hex, UnitIx),
    NoLowerOdds,
    NoSuchColumn,
    ColumnNotReached,

    // Results, retreats and routs (C3 to C5, K7, K8, R5 to R7).
    NobodyGivesWay(Hex),
    /// The hex that was named, if one was.
    AdvanceWhere(Option<Hex>),
    AdvanceLimit(u32),
    MustAdvance,
    NotAmongThem(UnitIx),
    CannotAdvance(UnitIx),
    RetreatLength(u32),
    RetreatLeavesMap,
    RetreatIntoZone(Hex),
    NotFarther(Hex),
    NotTowardSafety(Hex),
    NotHome(Hex),
    LeftBefore(Hex),
    EndsAmongOthers(Place),
    RoutedMovesAlone,
    NoWayOn(Hex),
    MustMoveOn,

    // Replacements (S5).
    NoReplacements,
    NothingToReplace(UnitIx),
    UnfitForReplacements(UnitIx),
    ReturnsAtHome(UnitIx),

    // Hidden movement (T11).
    NoMarkers,
    CannotHide(UnitIx),
    HidesInSight,
    HidingCosts(u32),
    NotAMarker(UnitIx),
    MarkerMovesAlone,
    RevealFirst,

    // Bans and orders of the special rules (B, E).
    StepBanned {
        rule: RuleIx,
        unit: UnitIx,
        how: How,
        to: Option<Hex>,
    },
    StrikeBanned(RuleIx, UnitIx, CombatKind, Hex),
    ReplacementBanned(RuleIx, UnitIx),
    Order(RuleIx, OrderFault),
    /// One input has set off more events than the limit.
    TooManyEvents,

    // The umpire.
    NoSuchTurn(u32),
    HasOneStep(UnitIx),
}

/// Why an order of the designer's cannot be given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OrderFault {
    NotAnOrder,
    OtherSide,
    Spent,
    /// It has been given in this phase, to this unit if it takes one.
    Given(Option<UnitIx>),
    /// The line names a unit or a hex that the order does not take, or lacks one that it does.
    Takes {
        unit: bool,
        hex: bool,
    },
    WrongUnit(UnitIx),
    WrongHex(Hex),
    ConditionsUnmet,
}

impl Refusal {
    /// The special rule that has caused it, if one has.
    pub fn rule(self) -> Option<RuleIx> {
        match self {
            Self::TooDear { rule, .. } | Self::Full { rule, .. } => rule,
            Self::Halted(Halt::Banned(rule))
            | Self::StepBanned { rule, .. }
            | Self::StrikeBanned(rule, ..)
            | Self::ReplacementBanned(rule, _)
            | Self::Order(rule, _) => Some(rule),
            _ => None,
        }
    }

    /// T11: a ban on a hidden force names its marker, even before the force is under it.
    pub(super) fn naming(mut self, marker: Option<UnitIx>) -> Self {
        if let (Self::StepBanned { unit, .. }, Some(marker)) = (&mut self, marker) {
            *unit = marker;
        }
        self
    }
}
