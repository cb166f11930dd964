//! Where each unit of a scenario begins.

use sandtable_format::document::Ordered;
use sandtable_format::edit::Start;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Departure, Game, Kind, ReinforcementId, Spot, UnitId};

/// How a scenario brings a unit into play.
#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    SetUp(Spot),
    Arrives(ReinforcementId, u32),
    OutOfPlay(Departure),
}

impl Placement {
    pub fn describe(placement: Option<&Self>, game: &Game) -> String {
        match placement {
            Some(Self::SetUp(spot)) => format!("Set up in {}", game.name_of(Kind::Spot, spot)),
            Some(Self::Arrives(_, turn)) => format!("Arrives on turn {turn}"),
            Some(Self::OutOfPlay(Departure::Eliminated)) => "Starts eliminated".into(),
            Some(Self::OutOfPlay(Departure::Exited)) => "Has left the map".into(),
            None => "In the tray".into(),
        }
    }

    /// As the Starts column of the unit table has it.
    pub fn start_of(placement: Option<&Self>) -> Start {
        match placement {
            Some(Self::SetUp(spot)) => Start::SetUp(spot.clone()),
            Some(&Self::Arrives(_, turn)) => Start::Turn(turn),
            Some(&Self::OutOfPlay(departure)) => Start::OutOfPlay(departure),
            None => Start::Tray,
        }
    }

    pub fn all(in_force: &InForce) -> Ordered<UnitId, Self> {
        let Some((_, scenario)) = in_force.scenario() else {
            return Ordered::default();
        };
        let arriving = scenario.reinforcements.iter().flat_map(|(id, entry)| {
            in_force.game().units_in(entry).into_iter().map(|unit| {
                (
                    unit.clone(),
                    Self::Arrives(id.clone(), entry.turn.unwrap_or(1)),
                )
            })
        });
        // A unit that is set up somewhere that does not exist still has to be placed.
        let exists = |spot: &&Spot| {
            in_force.reading.ground.hex(spot.as_str()).is_some()
                || in_force.game().find_box(spot.as_str()).is_some()
        };
        let gone = scenario
            .out_of_play
            .iter()
            .map(|(unit, entry)| (unit.clone(), Self::OutOfPlay(entry.status)));
        gone.chain(arriving)
            .chain(scenario.setup.iter().filter_map(|(unit, setup)| {
                Some((
                    unit.clone(),
                    Self::SetUp(setup.at().filter(exists)?.clone()),
                ))
            }))
            .collect()
    }
}
