//! The drafted sections on what is in the box, and on how scenarios begin and end.

use super::{Draft, DraftSection, as_text, has_leaders};
use crate::model::*;
use crate::wording::names;

pub(super) fn introduction(draft: &mut Draft) {
    let game = draft.game;
    let sides = as_text(&names(game, Kind::Side, &game.ids(Kind::Side)));
    let has_scale = game
        .map
        .as_ref()
        .is_some_and(|map| map.metres_per_hex.is_some());
    draft.chapter = "Introduction";
    draft
        .section("Introduction", &[])
        .say("*{title}* is played with counters on a map of hexes.")
        .say_if(!sides.is_empty(), format!("The sides are {sides}."))
        .say_if(has_scale, "A hex is {map.metres_per_hex} metres across.")
        .say("Choose a scenario, and set the units up as its card shows.")
        .paragraph()
        .say("The player aid shows how to read a counter.")
        .say_if(
            has_leaders(game),
            "Leaders and HQs do not fight. All other units are **combat units**.",
        );
}

pub(super) fn write(draft: &mut Draft) {
    draft.chapter = "Scenarios";
    reinforcements(draft);
    let has_tracks = !draft.game.tracks.is_empty();
    if let Some(section) = draft.about_scenarios("Command points", "command_points", |it| {
        !it.command_points.is_empty()
    }) {
        section.say("A scenario may give a side a pool of **command points**, and more each turn.");
        section.say_if(
            has_tracks,
            "They are spent on the march [[Approach tracks]].",
        );
    }
    if let Some(section) = draft.about_scenarios("Replacements", "replacements", |it| {
        !it.replacements.is_empty()
    }) {
        section.say("A scenario may give a side **replacement steps**, to spend in its replacement phase. One step restores a step to a reduced unit, or brings an eliminated unit back on its last step, in its side's home.");
    }
    if let Some(section) = draft.about_scenarios("Turn conditions", "conditions", |it| {
        !it.conditions.is_empty()
    }) {
        section.say("On some turns the charts and rules are not as usual. The scenario's card says when, and how.");
    }
    special_rules(draft);
    draft.chapter = "Victory";
    let game = draft.game;
    let mut victories = game.scenarios.values().flat_map(|it| it.victory.values());
    let holds_hexes = victories.any(|it| it.goal == Some(Goal::Hexes));
    if let Some(section) = draft.about_scenarios("Victory", "victory", |_| true) {
        section.say("Count each side's **victory points** when the game ends.");
        section.say_if(
            holds_hexes,
            "A hex is held by the side whose combat unit last stood in it or passed through.",
        );
        section.paragraph().say("{scenarios}");
    }
}

impl Draft<'_> {
    /// Begins a section that governs one key of each scenario that has it, if any does.
    fn about_scenarios(
        &mut self,
        title: &'static str,
        key: &str,
        has_it: impl Fn(&Scenario) -> bool,
    ) -> Option<&mut DraftSection> {
        let scenarios = self.game.scenarios.iter().filter(|(_, it)| has_it(it));
        let governs = Vec::from_iter(scenarios.map(|(id, _)| paths::scenario(id).key(key)));
        if governs.is_empty() {
            return None;
        }
        let section = self.section(title, &[]);
        section.governs = governs;
        Some(section)
    }
}

fn reinforcements(draft: &mut Draft) {
    let game = draft.game;
    let any = |holds: fn(&Reinforcement) -> bool| {
        let mut all = game
            .scenarios
            .values()
            .flat_map(|it| it.reinforcements.values());
        all.any(holds)
    };
    let has_some = |scenario: &Scenario| !scenario.reinforcements.is_empty();
    let Some(section) = draft.about_scenarios("Reinforcements", "reinforcements", has_some) else {
        return;
    };
    section
        .say("The scenario's card says when and where units arrive. A unit that is due must come on if it has room, unless the card says that it may be held back. One with no room waits.")
        .say("A unit that enters in a movement phase pays for its first hex, and may move on.")
        .items([
            (any(|it| it.turn == Some(0)), "Units with a free set-up are placed by their owner before play begins."),
            (any(|it| it.chance.is_some()), "For those that come on a roll, roll once a turn until it succeeds."),
            (any(|it| it.draw.is_some()), "Those in a pool are drawn at random, and each is placed before the next is drawn. Draws that are not used are lost."),
            (game.rules.pools.all_or_none, "After one draw you must make the rest of that turn's, while there is room."),
        ]);
}

/// The special rules print themselves. This tells of what they keep count of.
fn special_rules(draft: &mut Draft) {
    let game = draft.game;
    let rules = &game.rules;
    if rules.special_rules().is_empty() {
        return;
    }
    let states = as_text(&names(game, Kind::State, &game.ids(Kind::State)));
    draft.chapter = if states.is_empty() && rules.tallies.is_empty() {
        "Special rules come first"
    } else {
        "Markers and tracks"
    };
    let section = draft.section(draft.chapter, &[]);
    section.say("A special rule comes before any other rule that says otherwise.");
    section.say_if(
        !states.is_empty(),
        format!(
            "These markers show what the special rules have done to a unit or a hex: {states}."
        ),
    );
    for id in rules.tallies.keys() {
        let name = as_text(&game.name_of(Kind::Tally, id));
        let start = paths::tally(id).key("start");
        section.item(format!(
            "**{name}** is kept on its own track, and starts at {{{start}}}."
        ));
    }
}
