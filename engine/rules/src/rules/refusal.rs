//! Why something may not be done. A refusal is cheap to make, and put in words only when shown.

use super::{CombatKind, Halt};
use crate::board::{ArrivalIx, Board, BoxIx, Place, Points, Topic, UnitIx};
use sandtable_format::hex::{Crossing, Hex, Hexside};
use sandtable_format::model::{Die, Kind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    GameOver,
    /// Something else is awaited, in these words.
    Awaiting(&'static str),
    NotAwaited(&'static str),
    ImpossibleRoll(Die, i32),
    /// What was tried, and the phase that it takes.
    WrongPhase(&'static str),
    NotItsPhase(UnitIx),
    NoUnits,
    NotInPlay(UnitIx),
    NotTogether,
    HasMoved(UnitIx),
    NoPickingUp(UnitIx),
    Halted(Halt),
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
    },
    Full {
        place: Place,
        limit: u32,
        taken: u32,
        needed: u32,
    },
    Overstacked(Place, u32, UnitIx),
    NotExcess(UnitIx),
    NotOnTrack,
    NotAGroup,
    NoWayBack,
    JustReachedEntry(BoxIx),
    NoBoxesLeft(u32),
    FacesAway(UnitIx, BoxIx),
    FacesToward(UnitIx, BoxIx),
    NoFacing(UnitIx),
    TurnTakesWholeMove,
    NoExtraBox(UnitIx),
    NoRollDue,
    EmptyPool,
    NoCommander,
    NotWithThem(UnitIx),
    NoPointsOfHisOwn(UnitIx),
    CommanderMustStay(UnitIx),
    NotDue(UnitIx),
    InPool(UnitIx),
    EntersElsewhere(UnitIx, Place),
    MustArrive(UnitIx),
    NothingToDraw(ArrivalIx),
    DrawsUsed(ArrivalIx),
    DrawsComeFirst,
    NoRoomToDraw(ArrivalIx),
    MustDrawAll(ArrivalIx),
    NotInPool(UnitIx),
    NotInCup,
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
    NoSight(UnitIx, Hex, Crossing),
    TooWeak(CombatKind, Points, Option<Points>),
    HasAttacked(UnitIx),
    WasAttacked(Hex),
    HasFired(UnitIx),
    HasFiredThisTurn(UnitIx),
    HasFiredAt(UnitIx, Hex),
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
    NoReplacements,
    NothingToReplace(UnitIx),
    UnfitForReplacements(UnitIx),
    ReturnsAtHome(UnitIx),
    NoMarkers,
    CannotHide(UnitIx),
    HidesInSight,
    HidingCosts(u32),
    NotAMarker(UnitIx),
    MarkerMovesAlone,
    RevealFirst,
    NoSuchTurn(u32),
    HasOneStep(UnitIx),
}

impl Refusal {
    /// The reason, with the number of the rulebook's section if the game has one on it.
    pub fn explain(self, board: &Board) -> String {
        board.cited(self.in_words(board), self.topic())
    }

    pub fn in_words(self, board: &Board) -> String {
        let unit = |unit| board.unit_name(unit);
        let place = |place| board.place_name(place);
        let hex = |hex| place(Place::Hex(hex));
        let track_box = |index| place(Place::Box(index));
        let pool = |arrival| board.arrival_name(arrival);
        match self {
            Self::GameOver => "The game is over.".into(),
            Self::Awaiting(what) => format!("The game is waiting for {what}."),
            Self::NotAwaited(what) => format!("The game is not waiting for {what}."),
            Self::ImpossibleRoll(die, roll) => format!("A {die} cannot roll {roll}."),
            Self::WrongPhase(rule) => format!("{rule}."),
            Self::NotItsPhase(who) => format!("{} does not act in this phase.", unit(who)),
            Self::NoUnits => "Choose some units and a hex or box first.".into(),
            Self::NotInPlay(who) => format!("{} is neither on the map nor on a track.", unit(who)),
            Self::NotTogether => "Units that move together must start in one place.".into(),
            Self::HasMoved(who) => format!("{} has had its move: a move is over once another unit moves or arrives.", unit(who)),
            Self::NoPickingUp(who) => format!("{} cannot join a move that has begun.", unit(who)),
            Self::Halted(Halt::ZoneOfControl) => "Entering an enemy zone of control ends the move.".into(),
            Self::Halted(Halt::Delayed) => "A delay ends the move. Try again next turn.".into(),
            Self::Halted(Halt::Turned) | Self::TurnTakesWholeMove => "Turning around takes the whole move.".into(),
            Self::Halted(Halt::Arrived) => "Arriving in a box uses the move for that turn.".into(),
            Self::Locked => "A unit that starts in an enemy zone of control may not move.".into(),
            Self::NotNext(Place::Box(_), Place::Off) => "Units cannot leave the game from a track.".into(),
            Self::NotNext(from, to) => format!("{} does not lead to {}.", place(from), place(to)),
            Self::OutOfReach(to) => format!("{} is out of reach in this move.", place(to)),
            Self::NotAnEdge(from) => format!("Units leave the map from an edge or from home, and {} is neither.", hex(from)),
            Self::Enemy(there) => format!("An enemy combat unit holds {}.", hex(there)),
            Self::RoutedThere(there) => format!("Nothing arrives in {} while a routed unit is there.", hex(there)),
            Self::ClosedTerrain(who, there) => format!("{} cannot enter the {} of {}.", unit(who), board.terrain_name(there), hex(there)),
            Self::ClosedHexside(who, from, to) => {
                let kinds = board.ground().hexside(Hexside::between(from, to)).iter().filter_map(|&(kind, _)| board.game().hexsides.get_index(kind));
                let kinds: Vec<_> = kinds.map(|(id, _)| board.game().name_of(Kind::Hexside, id).to_lowercase()).collect();
                format!("{} cannot cross the {} between {} and {}.", unit(who), kinds.join(" and "), hex(from), hex(to))
            }
            Self::TooDear { unit: who, hex: there, cost, left } => format!("Entering {} costs {cost}, and {} would have only {left} left.", hex(there), unit(who)),
            Self::Full { place: there, limit, taken, needed } => {
                format!("{} is too full: it holds {limit}, {taken} are there, and this needs room for {needed} more. Leaders take none.", place(there))
            }
            Self::Overstacked(there, limit, who) => format!("{} is over the stacking limit of {limit}, and {} can still move out.", place(there), unit(who)),
            Self::NotExcess(who) => format!("{} is not a combat unit in an overfull hex.", unit(who)),
            Self::NotOnTrack => "That can be done only on an approach track.".into(),
            Self::NotAGroup => "On a track, units act together only if they are of one formation, or are with a leader who commands them all.".into(),
            Self::NoWayBack => "There is no way back from the map to a track.".into(),
            Self::JustReachedEntry(entry) => format!("To enter the map, units must begin their move in {}.", track_box(entry)),
            Self::NoBoxesLeft(1) => "They move only one box a turn.".into(),
            Self::NoBoxesLeft(boxes) => format!("They move only {boxes} boxes this turn."),
            Self::FacesAway(who, behind) => format!("{} came from {} and must turn around before going back.", unit(who), track_box(behind)),
            Self::FacesToward(who, ahead) => format!("{} has turned toward {} and can go only there.", unit(who), track_box(ahead)),
            Self::NoFacing(who) => format!("{} has no facing here, so it may go either way without turning.", unit(who)),
            Self::NoExtraBox(who) => format!("{} gets no extra box: only one a turn, and none after turning or a delay.", unit(who)),
            Self::NoRollDue => "No delay roll is due, so there is none to avoid.".into(),
            Self::EmptyPool => "The side has no command points left.".into(),
            Self::NoCommander => "A point from the pool can be spent only on a group with a commander in it.".into(),
            Self::NotWithThem(who) => format!("{} pays only for a group that he is in.", unit(who)),
            Self::NoPointsOfHisOwn(who) => format!("{} has no command points of his own left this turn.", unit(who)),
            Self::CommanderMustStay(who) => format!("{} paid for this move and must stay with it.", unit(who)),
            Self::NotDue(who) => format!("{} is not due to arrive now.", unit(who)),
            Self::InPool(who) => format!("{} is in a pool, and arrives only when drawn.", unit(who)),
            Self::EntersElsewhere(who, there) => format!("{} does not enter at {}.", unit(who), place(there)),
            Self::MustArrive(who) => format!("{} is due and has room, so it must arrive before the phase ends.", unit(who)),
            Self::NothingToDraw(which) => format!("{} has nothing to draw now.", pool(which)),
            Self::DrawsUsed(which) => format!("This turn's draws from {} are used up.", pool(which)),
            Self::DrawsComeFirst => "Draws come before any move.".into(),
            Self::NoRoomToDraw(which) => format!("The entry hexes are too full to draw from “{}”: whichever unit came up would need room.", pool(which)),
            Self::MustDrawAll(which) => format!("Draws are all or none: draw from {} again first.", pool(which)),
            Self::NotInPool(who) => format!("{} cannot come up in this draw.", unit(who)),
            Self::NotInCup => "That formation's chit is not in the cup.".into(),
            Self::NoTable(CombatKind::Melee) => "The game has no combat table.".into(),
            Self::NoTable(CombatKind::Fire) => "The game has no fire table.".into(),
            Self::NotOnMap(who) => format!("{} is not on the map.", unit(who)),
            Self::NotACombatUnit(who) => format!("{} is not a combat unit.", unit(who)),
            Self::HasNoFire(who) => format!("{} has no fire factor.", unit(who)),
            Self::RoutedCannotFight(who) => format!("{} is routed, and can neither attack nor shoot.", unit(who)),
            Self::DisruptedCannotAttack(who) => format!("{} is disrupted, and cannot attack.", unit(who)),
            Self::NoTarget(_, there) => format!("There is no enemy combat unit in {}.", hex(there)),
            Self::NotActive(there) => format!("Defensive fire is aimed at the active formation, which is not in {}.", hex(there)),
            Self::NotAdjacent(who, there) => format!("{} is not next to {}.", unit(who), hex(there)),
            Self::OutOfRange { unit: who, hex: there, distance, range } => format!("{} is {distance} hexes away, and {} has a range of {range}.", hex(there), unit(who)),
            Self::NoSight(who, there, Crossing::Through(by)) => format!("{} cannot see {}: {} is in the way.", unit(who), hex(there), hex(by)),
            Self::NoSight(who, there, Crossing::Along(side)) => {
                let [left, right] = side.hexes().map(hex);
                format!("{} cannot see {}: the line runs between {left} and {right}, and both block it.", unit(who), hex(there))
            }
            Self::TooWeak(_, attack, Some(defense)) => format!("{attack} against {defense} is below the table's first column."),
            Self::TooWeak(_, attack, None) => format!("A strength of {attack} is below the table's first column."),
            Self::HasAttacked(who) => format!("{} has attacked in this phase.", unit(who)),
            Self::WasAttacked(there) => format!("{} has been attacked in this phase.", hex(there)),
            Self::HasFired(who) => format!("{} has no shot left in this phase.", unit(who)),
            Self::HasFiredThisTurn(who) => format!("{} has a Fired marker: it shoots only once a turn.", unit(who)),
            Self::HasFiredAt(who, there) => format!("{} has shot at {} in this phase.", unit(who), hex(there)),
            Self::NotAmongThem(who) => format!("{} is not one of the units that can take this result.", unit(who)),
            Self::CannotAdvance(who) => format!("{} cannot advance: only attackers that stood fast and can enter the hex may.", unit(who)),
            Self::RetreatLength(1) => "This retreat is one hex long.".into(),
            Self::RetreatLength(hexes) => format!("This retreat is {hexes} hexes long."),
            Self::RetreatLeavesMap => "Only a routed unit retreats off the map.".into(),
            Self::RetreatIntoZone(there) => format!("A retreat cannot enter the enemy zone of control in {}.", hex(there)),
            Self::NotFarther(there) => format!("Each hex of a retreat must be farther from where it began, and {} is not.", hex(there)),
            Self::NotTowardSafety(there) => format!("A routed unit goes only toward a leader or home, and {} is nearer to neither.", hex(there)),
            Self::NotHome(there) => format!("A routed unit leaves the map only from home, and {} is not home.", hex(there)),
            Self::LeftBefore(there) => format!("It has just run from {}, and cannot run back.", hex(there)),
            Self::EndsAmongOthers(there) => format!("The retreat cannot end in {}: a routed unit shares its hex with no other combat unit.", place(there)),
            Self::RoutedMovesAlone => "A routed unit does not move together with other combat units.".into(),
            Self::NoWayOn(there) => format!("A routed unit shares its hex with no other combat unit, and there is no way on from {}.", hex(there)),
            Self::MustMoveOn => "The units that cannot stay in their hex must first move on to another, together.".into(),
            Self::NoReplacements => "The side has no replacement steps left.".into(),
            Self::NothingToReplace(who) => format!("{} is neither a reduced nor an eliminated combat unit.", unit(who)),
            Self::UnfitForReplacements(who) => format!("{} takes no replacements while it is routed or out of supply.", unit(who)),
            Self::ReturnsAtHome(who) => format!("A hex of its side's home is needed to bring {} back, and no hex to add a step.", unit(who)),
            Self::NoMarkers => "The side has no pair of hidden-movement markers to spare.".into(),
            Self::CannotHide(who) => format!("{} cannot hide: only units in good order can.", unit(who)),
            Self::HidesInSight => "A force cannot hide next to the enemy.".into(),
            Self::HidingCosts(points) => format!("Hiding a force now costs command points: {points}, and the side has too few."),
            Self::NotAMarker(who) => format!("{} is not a hidden-movement marker in play.", unit(who)),
            Self::MarkerMovesAlone => "A hidden-movement marker moves by itself.".into(),
            Self::RevealFirst => "A hidden force must be revealed first.".into(),
            Self::NoSuchTurn(turn) => format!("Turn {turn} is not still to come."),
            Self::HasOneStep(who) => format!("{} has only one step.", unit(who)),
        }
    }

    /// The rule that it enforces.
    pub fn topic(self) -> Option<Topic> {
        use Refusal::*;
        Some(match self {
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
        })
    }
}
