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
    /// Where a unit starts, in words. One with no placement is in the tray.
    pub fn describe(placement: Option<&Self>, game: &Game) -> String {
        match placement {
            Some(Self::SetUp(spot)) => format!("Set up in {}", game.name_of(Kind::Spot, spot)),
            Some(Self::Arrives(_, 0)) => "Free set-up".into(),
            Some(Self::Arrives(_, turn)) => format!("Arrives on turn {turn}"),
            Some(Self::OutOfPlay(Departure::Eliminated)) => "Starts eliminated".into(),
            Some(Self::OutOfPlay(Departure::Exited)) => "Has left the map".into(),
            Some(Self::OutOfPlay(Departure::Withdrawn)) => "Is withdrawn".into(),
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

    /// Every unit that the scenario on show places. If it names a unit twice, the set-up counts
    /// before an arrival, and that before being out of play.
    pub(super) fn all(in_force: &InForce) -> Ordered<UnitId, Self> {
        let mut all = Ordered::default();
        let Some((_, scenario)) = in_force.scenario() else {
            return all;
        };
        let game = in_force.game();
        for (unit, entry) in &scenario.out_of_play {
            all.insert(unit.clone(), Self::OutOfPlay(entry.status));
        }
        for (id, entry) in scenario.reinforcements.iter() {
            for unit in game.units_in(entry) {
                all.insert(
                    unit.clone(),
                    Self::Arrives(id.clone(), entry.turn.unwrap_or(1)),
                );
            }
        }
        for (unit, setup) in &scenario.setup {
            let Some(spot) = setup.at() else { continue };
            // A unit that is set up somewhere that does not exist still has to be placed.
            let is_hex = in_force.reading.ground.hex(spot.as_str()).is_some();
            if is_hex || game.find_box(spot.as_str()).is_some() {
                all.insert(unit.clone(), Self::SetUp(spot.clone()));
            }
        }
        all
    }
}
