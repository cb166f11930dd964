//! Why something may not be done. A refusal is cheap to make, and put in words only when shown.

use super::Halt;
use crate::board::{ArrivalIx, Board, BoxIx, Place, Points, UnitIx};
use crate::hex::{Hex, Hexside};
use crate::model::{Die, Kind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    GameOver,
    /// Something else is awaited, in these words.
    Awaiting(&'static str),
    NotAwaited(&'static str),
    ImpossibleRoll(Die, i32),
    NotAMovePhase,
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
    Overstacked(Place, UnitIx),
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
}

impl Refusal {
    pub fn explain(self, board: &Board) -> String {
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
            Self::NotAMovePhase => "Units move only in a move phase.".into(),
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
            Self::Overstacked(there, who) => format!("{} is over the stacking limit, and {} can still move out.", place(there), unit(who)),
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
            Self::NoRoomToDraw(which) => format!("Nothing is drawn from {} unless whichever unit comes up has room.", pool(which)),
            Self::MustDrawAll(which) => format!("Draws are all or none: draw from {} again first.", pool(which)),
            Self::NotInPool(who) => format!("{} cannot come up in this draw.", unit(who)),
        }
    }
}
