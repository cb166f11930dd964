//! What a player is told when something is refused.

use super::special_words::{banned_step, by_rule};
use super::{CombatKind, Halt, Refusal};
use crate::board::{Board, Place};
use sandtable_format::hex::Crossing;

impl Refusal {
    /// The reason, with the number of the rulebook's section if the game has one on it.
    pub fn explain(self, board: &Board) -> String {
        board.cited(self.in_words(board), self.topic())
    }

    /// The reason, with no citation.
    pub fn in_words(self, board: &Board) -> String {
        let unit = |unit| board.unit_name(unit);
        let said = |unit, predicate: &str| board.said_of(&[unit], predicate);
        let place = |place| board.place_name(place);
        let hex = |hex| board.hex_name(hex);
        let track_box = |index| place(Place::Box(index));
        let pool = |arrival| board.arrival_name(arrival);
        match self {
            Self::GameOver => "The game is over.".into(),
            Self::Awaiting(what) => format!("The game is waiting for {what}."),
            Self::NotAwaited(what) => format!("The game is not waiting for {what}."),
            Self::ImpossibleRoll(die, roll) => format!("A {die} cannot roll {roll}."),
            Self::WrongPhase(rule) => format!("{rule}."),
            Self::NotItsPhase(who) => said(who, "does not act in this phase."),
            Self::NoUnits => "Choose some units and a hex or box first.".into(),
            Self::NotInPlay(who) => said(who, "is neither on the map nor on a track."),
            Self::NotTogether => "Units that move together must start in one place.".into(),
            Self::HasMoved(who) => said(
                who,
                "has had its move: a move is over once another unit moves or arrives.",
            ),
            Self::NoPickingUp(who) => said(who, "cannot join a move that has begun."),
            Self::Halted(Halt::ZoneOfControl) => {
                "Entering an enemy zone of control ends the move.".into()
            }
            Self::Halted(Halt::Delayed) => "A delay ends the move. Try again next turn.".into(),
            Self::Halted(Halt::Turned) | Self::TurnTakesWholeMove => {
                "Turning around takes the whole move.".into()
            }
            Self::Halted(Halt::Arrived) => "Arriving in a box uses the move for that turn.".into(),
            Self::Locked => "A unit that starts in an enemy zone of control may not move.".into(),
            Self::NotNext(Place::Box(_), Place::Off) => {
                "Units cannot leave the game from a track.".into()
            }
            Self::NotNext(from, to) => format!("{} does not lead to {}.", place(from), place(to)),
            Self::OutOfReach(to) => format!("{} is out of reach in this move.", place(to)),
            Self::NotAnEdge(from) => format!(
                "Units leave the map from an edge or from home, and {} is neither.",
                hex(from)
            ),
            Self::Enemy(there) => format!("An enemy combat unit holds {}.", hex(there)),
            Self::RoutedThere(there) => format!(
                "Nothing arrives in {} while a routed unit is there.",
                hex(there)
            ),
            Self::ClosedTerrain(who, there) => format!(
                "{} cannot enter the {} of {}.",
                unit(who),
                board.terrain_name(there),
                hex(there)
            ),
            Self::ClosedHexside(who, from, to) => format!(
                "{} cannot cross the {} between {} and {}.",
                unit(who),
                board.hexside_name(from, to),
                hex(from),
                hex(to)
            ),
            Self::TooDear {
                unit: who,
                hex: there,
                cost,
                left,
                rule,
            } => format!(
                "Entering {} costs {cost}, and {} would have only {left} left{}.",
                hex(there),
                unit(who),
                by_rule(rule, board)
            ),
            Self::Full {
                place: there,
                limit,
                taken,
                needed,
                rule,
            } => {
                format!(
                    "{} is too full: it holds {limit}, {taken} are there, and this needs room \
                 for {needed} more{}. Leaders take none.",
                    place(there),
                    by_rule(rule, board)
                )
            }
            Self::Overstacked(there, limit, who) => format!(
                "{} is over the stacking limit of {limit}, and {} can still move out.",
                place(there),
                unit(who)
            ),
            Self::NotExcess(who) => said(who, "is not a combat unit in an overfull hex."),
            Self::NotOnTrack => "That can be done only on an approach track.".into(),
            Self::NotAGroup => {
                "On a track, units act together only if they are of one formation, or are \
                 with a leader who commands them all."
                    .into()
            }
            Self::NoWayBack => "There is no way back from the map to a track.".into(),
            Self::JustReachedEntry(entry) => format!(
                "To enter the map, units must begin their move in {}.",
                track_box(entry)
            ),
            Self::NoBoxesLeft(1) => "They move only one box a turn.".into(),
            Self::NoBoxesLeft(boxes) => format!("They move only {boxes} boxes this turn."),
            Self::FacesAway(who, behind) => said(
                who,
                &format!(
                    "came from {} and must turn around before going back.",
                    track_box(behind)
                ),
            ),
            Self::FacesToward(who, ahead) => said(
                who,
                &format!(
                    "has turned toward {} and can go only there.",
                    track_box(ahead)
                ),
            ),
            Self::NoFacing(who) => said(
                who,
                "has no facing here, so it may go either way without turning.",
            ),
            Self::NoExtraBox(who) => said(
                who,
                "gets no extra box: only one a turn, and none after turning or a \
                 delay.",
            ),
            Self::NoRollDue => "No delay roll is due, so there is none to avoid.".into(),
            Self::EmptyPool => "The side has no command points left.".into(),
            Self::NoCommander => {
                "A point from the pool can be spent only on a group with a commander in \
                 it."
                .into()
            }
            Self::NotWithThem(who) => said(who, "pays only for a group that he is in."),
            Self::NoPointsOfHisOwn(who) => {
                said(who, "has no command points of his own left this turn.")
            }
            Self::CommanderMustStay(who) => said(who, "paid for this move and must stay with it."),
            Self::NotDue(who) => said(who, "is not due to arrive now."),
            Self::InPool(who) => said(who, "is in a pool, and arrives only when drawn."),
            Self::EntersElsewhere(who, there) => {
                said(who, &format!("does not enter at {}.", place(there)))
            }
            Self::OutsideSetUp(who, there) => {
                format!(
                    "{} is outside the hexes where {} sets up.",
                    place(there),
                    unit(who)
                )
            }
            Self::MustArrive(who) => said(
                who,
                "is due and has room, so it must arrive before the phase ends.",
            ),
            Self::NothingToDraw(which) => format!("{} has nothing to draw now.", pool(which)),
            Self::DrawsUsed(which) => {
                format!("This turn's draws from {} are used up.", pool(which))
            }
            Self::DrawsComeFirst => "Draws come before any move.".into(),
            Self::NoRoomToDraw(which) => format!(
                "The entry hexes are too full to draw from “{}”: whichever unit came up \
                 would need room.",
                pool(which)
            ),
            Self::MustDrawAll(which) => format!(
                "Draws are all or none: draw from {} again first.",
                pool(which)
            ),
            Self::NotInPool(who) => said(who, "cannot come up in this draw."),
            Self::NotInCup => "That formation's chit is not in the cup.".into(),
            Self::NoTable(CombatKind::Melee) => "The game has no combat table.".into(),
            Self::NoTable(CombatKind::Fire) => "The game has no fire table.".into(),
            Self::NotOnMap(who) => said(who, "is not on the map."),
            Self::NotACombatUnit(who) => said(who, "is not a combat unit."),
            Self::HasNoFire(who) => said(who, "has no fire factor."),
            Self::RoutedCannotFight(who) => {
                said(who, "is routed, and can neither attack nor shoot.")
            }
            Self::DisruptedCannotAttack(who) => said(who, "is disrupted, and cannot attack."),
            Self::NoTarget(_, there) => format!("There is no enemy combat unit in {}.", hex(there)),
            Self::NotActive(there) => format!(
                "Defensive fire is aimed at the active formation, which is not in {}.",
                hex(there)
            ),
            Self::NotAdjacent(who, there) => said(who, &format!("is not next to {}.", hex(there))),
            Self::OutOfRange {
                unit: who,
                hex: there,
                distance,
                range,
            } => format!(
                "{} is {distance} hexes away, and {} has a range of {range}.",
                hex(there),
                unit(who)
            ),
            Self::NoSight(who, there, Crossing::Through(by)) => said(
                who,
                &format!("cannot see {}: {} is in the way.", hex(there), hex(by)),
            ),
            Self::NoSight(who, there, Crossing::Along(side)) => {
                let [left, right] = side.hexes().map(hex);
                said(
                    who,
                    &format!(
                        "cannot see {}: the line runs between {left} and {right}, and both \
                 block it.",
                        hex(there)
                    ),
                )
            }
            Self::TooWeak(_, attack, Some(defense)) => {
                format!("{attack} against {defense} is below the table's first column.")
            }
            Self::TooWeak(_, attack, None) => {
                format!("A strength of {attack} is below the table's first column.")
            }
            Self::HasAttacked(who) => said(who, "has attacked in this phase."),
            Self::WasAttacked(there) => format!("{} has been attacked in this phase.", hex(there)),
            Self::HasFired(who) => said(who, "has no shot left in this phase."),
            Self::HasFiredThisTurn(who) => {
                said(who, "has a Fired marker: it shoots only once a turn.")
            }
            Self::HasFiredAt(who, there) => {
                said(who, &format!("has shot at {} in this phase.", hex(there)))
            }
            Self::OneHexAtATime => "An attack is made on one hex.".into(),
            Self::BombardsOneHex => "Supporters by themselves attack only one hex.".into(),
            Self::GivesNoSupport(who) => said(who, "is not of a type that supports."),
            Self::SupporterEngaged(who) => said(
                who,
                "is itself engaged with the enemy, and cannot support from afar.",
            ),
            Self::NotTheDefenders(who) => said(who, "is not on the defender's side."),
            Self::HasSupported(who) => said(who, "has given support in this phase."),
            Self::MustAttack(who, there) => format!(
                "The phase cannot end: {} is in contact with {}, and must attack.",
                unit(who),
                hex(there)
            ),
            Self::StrandsUnit(who, there) => said(
                who,
                &format!(
                    "must attack, and would have no hex left but {}. Add it to this attack, or leave that hex to it.",
                    hex(there)
                ),
            ),
            Self::StrandsHex(there, who) => format!(
                "{} must be attacked, and nobody would be left to do it. Add that hex, or keep \
                 {} back for it.",
                hex(there),
                unit(who)
            ),
            Self::NoLowerOdds => "An attack is settled on the column that it reaches.".into(),
            Self::NoSuchColumn => "The table has no column with that heading.".into(),
            Self::ColumnNotReached => "The attack does not reach that column.".into(),
            Self::NobodyGivesWay(there) => format!(
                "{} is full, and no unit there can give way without a unit being lost.",
                hex(there)
            ),
            Self::AdvanceWhere(None) => {
                "Several hexes were emptied, so the advance must name one.".into()
            }
            Self::AdvanceWhere(Some(there)) => {
                format!(
                    "{} is not an emptied hex that is open to an advance.",
                    hex(there)
                )
            }
            Self::AdvanceLimit(1) => "Only one unit may advance.".into(),
            Self::AdvanceLimit(most) => format!("Only {most} units may advance."),
            Self::MustAdvance => "At least one unit must advance.".into(),
            Self::NotAmongThem(who) => {
                said(who, "is not one of the units that can take this result.")
            }
            Self::CannotAdvance(who) => said(
                who,
                "cannot advance: only units that fought next to the hex, stood fast and can \
                 enter it may.",
            ),
            Self::RetreatLength(1) => "This retreat is one hex long.".into(),
            Self::RetreatLength(hexes) => format!("This retreat is {hexes} hexes long."),
            Self::RetreatLeavesMap => "Only a routed unit retreats off the map.".into(),
            Self::RetreatIntoZone(there) => format!(
                "A retreat cannot enter the enemy zone of control in {}.",
                hex(there)
            ),
            Self::NotFarther(there) => format!(
                "Each hex of a retreat must be farther from where it began, and {} is \
                 not.",
                hex(there)
            ),
            Self::NotTowardSafety(there) => format!(
                "A routed unit goes only toward a leader or home, and {} is nearer to \
                 neither.",
                hex(there)
            ),
            Self::NotHome(there) => format!(
                "A routed unit leaves the map only from home, and {} is not home.",
                hex(there)
            ),
            Self::LeftBefore(there) => {
                format!("It has just run from {}, and cannot run back.", hex(there))
            }
            Self::EndsAmongOthers(there) => format!(
                "The retreat cannot end in {}: a routed unit shares its hex with no other \
                 combat unit.",
                place(there)
            ),
            Self::RoutedMovesAlone => {
                "A routed unit does not move together with other combat units.".into()
            }
            Self::NoWayOn(there) => format!(
                "A routed unit shares its hex with no other combat unit, and there is no \
                 way on from {}.",
                hex(there)
            ),
            Self::MustMoveOn => {
                "The units that cannot stay in their hex must first move on to another, \
                 together."
                    .into()
            }
            Self::NoReplacements => "The side has no replacement steps left.".into(),
            Self::NothingToReplace(who) => {
                said(who, "is neither a reduced nor an eliminated combat unit.")
            }
            Self::UnfitForReplacements(who) => said(
                who,
                "takes no replacements while it is routed or out of supply.",
            ),
            Self::ReturnsAtHome(who) => format!(
                "A hex of its side's home is needed to bring {} back, and no hex to add a \
                 step.",
                unit(who)
            ),
            Self::NoMarkers => "The side has no pair of hidden-movement markers to spare.".into(),
            Self::CannotHide(who) => said(who, "cannot hide: only units in good order can."),
            Self::HidesInSight => "A force cannot hide next to the enemy.".into(),
            Self::HidingCosts(points) => format!(
                "Hiding a force now costs command points: {points}, and the side has too \
                 few."
            ),
            Self::NotAMarker(who) => said(who, "is not a hidden-movement marker in play."),
            Self::MarkerMovesAlone => "A hidden-movement marker moves by itself.".into(),
            Self::RevealFirst => "A hidden force must be revealed first.".into(),
            Self::Halted(Halt::Banned(rule)) => {
                format!("{} has ended the move.", board.rule_name(rule))
            }
            Self::StepBanned {
                rule,
                unit,
                how,
                to,
            } => {
                let by_rule = by_rule(Some(rule), board);
                format!("{}{by_rule}.", banned_step(unit, how, to, board))
            }
            Self::StrikeBanned(rule, who, kind, there) => {
                let verb = match kind {
                    CombatKind::Melee => "attack",
                    CombatKind::Fire => "shoot at",
                };
                format!(
                    "{} may not {verb} {}{}.",
                    unit(who),
                    hex(there),
                    by_rule(Some(rule), board)
                )
            }
            Self::ReplacementBanned(rule, who) => {
                format!(
                    "{} may take no replacements{}.",
                    unit(who),
                    by_rule(Some(rule), board)
                )
            }
            Self::Order(rule, fault) => fault.in_words(rule, board),
            Self::TooManyEvents => "This sets off more than 100,000 events, the most that one \
                input may. Look for events that set each other off."
                .into(),
            Self::NoSuchTurn(turn) => format!("Turn {turn} is not still to come."),
            Self::HasOneStep(who) => said(who, "has only one step."),
        }
    }
}
