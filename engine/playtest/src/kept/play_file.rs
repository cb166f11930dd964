//! The playtests of all a game's scenarios, and the text that they are kept as.

use super::{Branches, MapFrame, Renames};
use sandtable_analysis::bots::Bot;
use sandtable_format::model::{Game, Kind, Reading, ScenarioId, SideId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The version of the text.
const FORMAT: u32 = 1;

/// The playtest of one scenario, as it was left.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct KeptPlaytest {
    pub scenario: ScenarioId,
    /// A side that is not here is played by a person.
    pub bots: BTreeMap<SideId, Bot>,
    pub branch_on_show: usize,
    /// How many steps along that branch the player was.
    pub moment_on_show: usize,
    pub tree: Branches,
}

impl KeptPlaytest {
    /// Whether its indices hold together. One that comes from a file may be anything.
    pub(crate) fn is_sound(&self) -> bool {
        self.tree.is_sound() && self.branch_on_show < self.tree.all().len()
    }
}

/// All the play of one game. That of a deleted scenario stays, since Undo may bring the scenario back.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct KeptPlay {
    pub renames: Renames,
    playtests: Vec<KeptPlaytest>,
}

#[derive(Deserialize, Serialize)]
struct Version {
    format: u32,
}

#[derive(Serialize)]
struct Written<'a> {
    format: u32,
    #[serde(flatten)]
    play: &'a KeptPlay,
}

impl KeptPlay {
    /// Fails with the reason, in words.
    pub fn parse(text: &str) -> Result<Self, String> {
        let damaged = |error: serde_json::Error| format!("it is damaged: {error}");
        let version: Version = serde_json::from_str(text).map_err(damaged)?;
        if version.format > FORMAT {
            return Err("a later Sandtable wrote it".into());
        }
        let play: Self = serde_json::from_str(text).map_err(damaged)?;
        for playtest in &play.playtests {
            if !playtest.is_sound() {
                return Err(format!(
                    "the playtest of “{}” is damaged",
                    playtest.scenario
                ));
            }
        }
        Ok(play)
    }

    /// As JSON.
    pub fn text(&self) -> String {
        serde_json::to_string(&Written {
            format: FORMAT,
            play: self,
        })
        .unwrap_or_default()
    }

    /// Whether there is nothing of a player's in it.
    pub fn is_untouched(&self) -> bool {
        self.playtests
            .iter()
            .all(|playtest| playtest.tree.is_untouched())
    }

    /// Whether a scenario has been played.
    pub fn has_play_of(&self, scenario: &ScenarioId) -> bool {
        self.playtests
            .iter()
            .any(|playtest| playtest.scenario == *scenario && !playtest.tree.is_untouched())
    }

    /// Adds the playtest of a scenario that it has none of.
    pub fn put(&mut self, playtest: KeptPlaytest) {
        self.playtests.push(playtest);
        self.playtests.sort_by(|a, b| a.scenario.cmp(&b.scenario));
    }

    /// Takes out a scenario's playtest, with the hex labels and ids of the game in force.
    pub fn take(&mut self, scenario: &ScenarioId, in_force: &Reading) -> Option<KeptPlaytest> {
        let game = &in_force.game;
        self.follow_scenarios(game);
        let place = self
            .playtests
            .iter()
            .position(|playtest| playtest.scenario == *scenario)?;
        let mut playtest = self.playtests.remove(place);
        playtest.tree.follow_map(MapFrame::of(in_force));
        playtest.tree.follow_renames(game, &self.renames);
        for (mut side, bot) in std::mem::take(&mut playtest.bots) {
            self.renames.follow(game, Kind::Side, &mut side);
            playtest.bots.insert(side, bot);
        }
        Some(playtest)
    }

    fn follow_scenarios(&mut self, game: &Game) {
        for mut playtest in std::mem::take(&mut self.playtests) {
            self.renames
                .follow(game, Kind::Scenario, &mut playtest.scenario);
            self.absorb_playtest(playtest);
        }
    }

    /// Adds all the play and notes of another, such as those of a second window on the same game.
    pub fn absorb(&mut self, other: Self) {
        self.renames.absorb(&other.renames);
        for playtest in other.playtests {
            self.absorb_playtest(playtest);
        }
    }

    fn absorb_playtest(&mut self, other: KeptPlaytest) {
        match self
            .playtests
            .iter_mut()
            .find(|own| own.scenario == other.scenario)
        {
            Some(own) if own.tree.is_untouched() => *own = other,
            Some(own) => own.tree.absorb(&other.tree),
            None => self.put(other),
        }
    }
}
