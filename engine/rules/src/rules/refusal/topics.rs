//! Which rule each refusal enforces, so that the game's own rulebook can be cited.

use super::{Halt, Refusal};
use crate::board::Place;
use sandtable_format::model::Topic;

impl Refusal {
    /// The rule that it enforces.
    pub fn topic(self) -> Option<Topic> {
        use Refusal::*;
        let topic = match self {
            GameOver | Awaiting(_) | NotAwaited(_) | ImpossibleRoll(..) | NoUnits
            | NotInPlay(_) | NotOnMap(_) | NotNext(..) | NoSuchTurn(_) | HasOneStep(_) => {
                return None;
            }
            // A special rule gives its own section with its name.
            Halted(Halt::Banned(_))
            | StepBanned { .. }
            | StrikeBanned(..)
            | ReplacementBanned(..)
            | Order(..)
            | TooManyEvents => return None,
            WrongPhase(_) | NotItsPhase(_) => Topic::SEQUENCE,
            NotInCup | NotActive(_) => Topic::ACTIVATION,
            NotTogether
            | HasMoved(_)
            | NoPickingUp(_)
            | OutOfReach(_)
            | NotAnEdge(_)
            | Enemy(_)
            | ClosedTerrain(..)
            | TooDear { .. } => Topic::MOVEMENT,
            ClosedHexside(..) => Topic::HEXSIDES,
            Halted(Halt::ZoneOfControl) | Locked | RetreatIntoZone(_) => Topic::ZONES,
            Full {
                place: Place::Hex(_),
                ..
            }
            | Overstacked(..)
            | NotExcess(_) => Topic::STACKING,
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
            | TurnTakesWholeMove => Topic::TRACKS,
            NoExtraBox(_) | NoRollDue | EmptyPool | NoCommander | NotWithThem(_)
            | NoPointsOfHisOwn(_) | CommanderMustStay(_) => Topic::COMMAND_POINTS,
            RoutedThere(_) | NotDue(_) | EntersElsewhere(..) | OutsideSetUp(..) | MustArrive(_) => {
                Topic::REINFORCEMENTS
            }
            InPool(_) | NothingToDraw(_) | DrawsUsed(_) | DrawsComeFirst | NoRoomToDraw(_)
            | MustDrawAll(_) | NotInPool(_) => Topic::POOLS,
            NoTable(combat_kind) | NoTarget(combat_kind, _) | TooWeak(combat_kind, ..) => {
                combat_kind.topic()
            }
            NotACombatUnit(_) | NotAdjacent(..) | HasAttacked(_) | WasAttacked(_) => Topic::COMBAT,
            HasNoFire(_)
            | OutOfRange { .. }
            | NoSight(..)
            | HasFired(_)
            | HasFiredThisTurn(_)
            | HasFiredAt(..) => Topic::FIRE,
            NotAmongThem(_) => Topic::RESULTS,
            RetreatLength(_) | RetreatLeavesMap | NotFarther(_) | NobodyGivesWay(_) => {
                Topic::RETREAT
            }
            OneHexAtATime => Topic::COMBAT,
            BombardsOneHex | GivesNoSupport(_) | SupporterEngaged(_) | NotTheDefenders(_)
            | HasSupported(_) => Topic::SUPPORT,
            MustAttack(..) | StrandsUnit(..) | StrandsHex(..) => Topic::COMPULSORY_ATTACKS,
            NoLowerOdds | NoSuchColumn | ColumnNotReached => Topic::LOWER_ODDS,
            CannotAdvance(_) | AdvanceWhere(_) | AdvanceLimit(_) | MustAdvance => Topic::ADVANCE,
            DisruptedCannotAttack(_) => Topic::DISRUPTION,
            RoutedCannotFight(_) | NotTowardSafety(_) | NotHome(_) | LeftBefore(_)
            | EndsAmongOthers(_) | RoutedMovesAlone | NoWayOn(_) | MustMoveOn => Topic::ROUT,
            NoReplacements | NothingToReplace(_) | UnfitForReplacements(_) | ReturnsAtHome(_) => {
                Topic::REPLACEMENTS
            }
            NoMarkers | CannotHide(_) | HidesInSight | HidingCosts(_) | NotAMarker(_)
            | MarkerMovesAlone | RevealFirst => Topic::HIDDEN,
        };
        Some(topic)
    }
}
