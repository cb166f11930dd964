//! Where a unit starts in a scenario, as the Starts column of the unit table writes it.

use super::{Edit, EditError, Outcome};
use crate::model::{
    Departure, ForceId, Game, Kind, MAX_TURNS, Reading, ScenarioId, Spot, UnitId, name_or_id, paths,
};
use indexmap::{IndexMap, IndexSet};
use std::collections::HashMap;

/// Where a unit starts.
#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    /// It takes no part in the scenario.
    Tray,
    SetUp(Spot),
    /// It arrives on this turn. On turn 0, its owner sets it up.
    Turn(u32),
    /// It is gone before play begins.
    OutOfPlay(Departure),
}

impl Start {
    /// Reads a hex, a place name, a box, a turn such as “Turn 3”, “Eliminated”, “Exited”, “Withdrawn” or a
    /// blank. The error is a sentence.
    pub fn read(text: &str, reading: &Reading) -> Result<Self, String> {
        let text = text.trim();
        if pattern!(r"(?i)^([-–—]*|(in the )?tray)$").is_match(text) {
            return Ok(Self::Tray);
        }
        if let Some(spot) = spot_called(
            &pattern!(r"(?i)^(set up in|hex) ").replace(text, ""),
            reading,
        ) {
            return Ok(Self::SetUp(spot));
        }
        if pattern!(r"(?i)^(free )?set[- ]?up$").is_match(text) {
            return Ok(Self::Turn(0));
        }
        for departure in [
            Departure::Eliminated,
            Departure::Exited,
            Departure::Withdrawn,
        ] {
            if text.eq_ignore_ascii_case(departure.word()) {
                return Ok(Self::OutOfPlay(departure));
            }
        }
        match pattern!(r"(?i)^(?:arrives on )?(?:turn|gt) ?([0-9]{{1,9}})(?: \(.*\))?$")
            .captures(text)
        {
            Some(found) => match found[1].parse() {
                Ok(turn @ 0..=MAX_TURNS) => Ok(Self::Turn(turn)),
                _ => Err(format!("“{text}” is not a turn from 1 to {MAX_TURNS}.")),
            },
            None => Err(format!(
                "There is no hex, place or box “{text}”. For an arrival, write such as “Turn 3”."
            )),
        }
    }

    /// The shortest text that reads back as this.
    pub fn text(&self, game: &Game) -> String {
        match self {
            Self::Tray => String::new(),
            Self::Turn(0) => "Free set-up".into(),
            Self::Turn(turn) => format!("Turn {turn}"),
            Self::OutOfPlay(departure) => name_or_id(None, departure.word()),
            Self::SetUp(spot) => {
                let name = game.name_of(Kind::Box, spot);
                let is_only_box_of_name = boxes_called(&name, game) == [spot.as_str()];
                if is_only_box_of_name {
                    name
                } else {
                    spot.to_string()
                }
            }
        }
    }
}

/// A name must be given whole, and be that of one place only.
fn spot_called(text: &str, Reading { game, ground, .. }: &Reading) -> Option<Spot> {
    if game.find_box(text).is_some() {
        return Some(text.into());
    }
    // A spreadsheet makes the number 302 of the hex 0302.
    for label in [text.to_uppercase(), format!("0{text}"), format!("00{text}")] {
        if ground.hex(&label).is_some() {
            return Some(label.as_str().into());
        }
    }
    let mut found = boxes_called(text, game);
    if found.is_empty() {
        let places = game.map.iter().flat_map(|map| map.labels.iter());
        let named = places.filter(|(_, name)| name.text().to_lowercase() == text.to_lowercase());
        found.extend(
            named
                .map(|(hex, _)| hex.as_str())
                .filter(|hex| ground.hex(hex).is_some()),
        );
    }
    match found[..] {
        [only] => Some(only.into()),
        _ => None,
    }
}

fn boxes_called<'a>(name: &str, game: &'a Game) -> Vec<&'a str> {
    let name = name.to_lowercase();
    game.ids(Kind::Box)
        .into_iter()
        .filter(|id| game.name_of(Kind::Box, id).to_lowercase() == name)
        .collect()
}

impl Edit<'_> {
    /// Gives units their starts, and returns those that had another. The units of one side that are given the same
    /// turn make a new reinforcement, whose place of entry is still to be chosen.
    pub fn set_starts(
        &mut self,
        scenario: Option<&ScenarioId>,
        mut starts: Vec<(UnitId, Start)>,
    ) -> Outcome<Vec<(UnitId, Start)>> {
        let game = self.reading().game;
        // The game on show lacks the units that this edit has made, and the target lacks what lies over it.
        let mut present = scenario.map(|id| starts_in(&game, id)).unwrap_or_default();
        present.retain(|unit, _| !self.seen.game.units.contains_key(unit));
        present.extend(
            scenario
                .map(|id| starts_in(&self.seen.game, id))
                .unwrap_or_default(),
        );
        starts.retain(|(unit, start)| present.get(unit).unwrap_or(&Start::Tray) != start);
        if starts.is_empty() {
            return Ok(starts);
        }
        let scenario = scenario.ok_or_else(|| {
            EditError::Refused("The game has no scenario yet. Add one in the Schedule.".into())
        })?;
        let units: IndexSet<_> = starts.iter().map(|(unit, _)| unit.clone()).collect();
        self.unschedule(scenario, &units, None)?;
        let mut arrivals = IndexMap::<_, Vec<ForceId>>::new();
        for (unit, start) in &starts {
            self.must_be_in_target(&paths::unit(unit))?;
            match start {
                Start::SetUp(spot) => self.write_setup(scenario, unit, spot)?,
                Start::OutOfPlay(departure) => {
                    self.write_out_of_play(scenario, unit, *departure)?
                }
                Start::Tray => {
                    self.unset(&paths::setup(scenario, unit))?;
                    self.return_to_play(scenario, unit)?;
                }
                Start::Turn(turn) => {
                    arrivals
                        .entry((*turn, game.side_of_unit(unit)))
                        .or_default()
                        .push(unit.as_str().into());
                }
            }
        }
        for ((turn, _side), forces) in arrivals {
            self.schedule(scenario, &forces, turn)?;
        }
        Ok(starts)
    }
}

/// The start of each unit that is not in the tray.
fn starts_in(game: &Game, scenario: &ScenarioId) -> HashMap<UnitId, Start> {
    let mut starts = HashMap::new();
    let Some(scenario) = game.scenarios.get(scenario) else {
        return starts;
    };
    for (unit, gone) in &scenario.out_of_play {
        starts.insert(unit.clone(), Start::OutOfPlay(gone.status));
    }
    for reinforcement in scenario.reinforcements.values() {
        for unit in game.units_in(reinforcement) {
            starts.insert(unit.clone(), Start::Turn(reinforcement.turn.unwrap_or(1)));
        }
    }
    for (unit, setup) in &scenario.setup {
        if let Some(spot) = setup.at() {
            starts.insert(unit.clone(), Start::SetUp(spot.clone()));
        }
    }
    starts
}
