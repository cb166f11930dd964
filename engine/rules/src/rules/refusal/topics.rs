//! Which rule each refusal enforces, so that the game's own rulebook can be cited.

use super::{Halt, Refusal};
use crate::board::{Place, Topic};

impl Refusal {
    /// The rule that it enforces.
    pub fn topic(self) -> Option<Topic> {
        use Refusal::*;
        let topic = match self {
            GameOver | Awaiting(_) | NotAwaited(_) | ImpossibleRoll(..) | NoUnits
            | NotInPlay(_) | NotOnMap(_) | NotNext(..) | NoSuchTurn(_) | HasOneStep(_) => {
                return None;
            }
            WrongPhase(_) | NotItsPhase(_) => Topic::Sequence,
            NotInCup | NotActive(_) => Topic::Activation,
            NotTogether
            | HasMoved(_)
            | NoPickingUp(_)
            | OutOfReach(_)
            | NotAnEdge(_)
            | Enemy(_)
            | ClosedTerrain(..)
            | TooDear { .. } => Topic::Movement,
            ClosedHexside(..) => Topic::Hexsides,
            Halted(Halt::ZoneOfControl) | Locked | RetreatIntoZone(_) => Topic::Zones,
            Full {
                place: Place::Hex(_),
                ..
            }
            | Overstacked(..)
            | NotExcess(_) => Topic::Stacking,
            Halted(_)
            | Full { .. }
            | NotOnTrack
            | NotAGroup
            | NoWayBack
            | JustReachedEntry(_)
            | NoBoxesLeft(_)
            | FacesAway(..)
            | FacesToward(..)
            | NoFacing(_)
            | TurnTakesWholeMove => Topic::Tracks,
            NoExtraBox(_) | NoRollDue | EmptyPool | NoCommander | NotWithThem(_)
            | NoPointsOfHisOwn(_) | CommanderMustStay(_) => Topic::CommandPoints,
            RoutedThere(_) | NotDue(_) | EntersElsewhere(..) | MustArrive(_) => {
                Topic::Reinforcements
            }
            InPool(_) | NothingToDraw(_) | DrawsUsed(_) | DrawsComeFirst | NoRoomToDraw(_)
            | MustDrawAll(_) | NotInPool(_) => Topic::Pools,
            NoTable(combat_kind) | NoTarget(combat_kind, _) | TooWeak(combat_kind, ..) => {
                combat_kind.topic()
            }
            NotACombatUnit(_) | NotAdjacent(..) | HasAttacked(_) | WasAttacked(_) => Topic::Combat,
            HasNoFire(_)
            | OutOfRange { .. }
            | NoSight(..)
            | HasFired(_)
            | HasFiredThisTurn(_)
            | HasFiredAt(..) => Topic::Fire,
            NotAmongThem(_) | RetreatLength(_) | RetreatLeavesMap | NotFarther(_) => Topic::Results,
            CannotAdvance(_) => Topic::Advance,
            DisruptedCannotAttack(_) => Topic::Disruption,
            RoutedCannotFight(_) | NotTowardSafety(_) | NotHome(_) | LeftBefore(_)
            | EndsAmongOthers(_) | RoutedMovesAlone | NoWayOn(_) | MustMoveOn => Topic::Rout,
            NoReplacements | NothingToReplace(_) | UnfitForReplacements(_) | ReturnsAtHome(_) => {
                Topic::Replacements
            }
            NoMarkers | CannotHide(_) | HidesInSight | HidingCosts(_) | NotAMarker(_)
            | MarkerMovesAlone | RevealFirst => Topic::Hidden,
        };
        Some(topic)
    }
}
