//! The English of special rules.

use crate::cases::game_of;
use crate::helpers::{document, path};
use sandtable_format::model::Reading;
use sandtable_format::wording::sentence::Sentence;

#[track_caller]
fn reads(table: &str, rule: &str, wanted: &str) {
    let case = format!(
        "game.rules.states.tired = {{}}
        game.rules.tallies.weather = {{}}
        game.{table}.it = {{ {rule} }}"
    );
    let reading = Reading::of(document(&game_of(&case)));
    let sentence = Sentence::at(&reading, &path(&format!("{table}.it"))).unwrap();
    assert_eq!(sentence.to_string(), wanted);
}

#[test]
fn a_modifier_says_whose_number_changes_how_and_when() {
    reads(
        "rules.modifiers",
        "affects = 'attack', times = 0.5, when = { unit.type = 'cavalry', target.terrain = ['woods', 'town'] }",
        "The attack of cavalry is halved when the target is woods or town.",
    );
    reads(
        "rules.modifiers",
        "affects = 'shift', add = -1, when.not.attackers.type = 'artillery'",
        "The column of a combat is shifted 1 to the left unless some attacker is artillery.",
    );
}

#[test]
fn nouns_and_verbs_agree_with_their_numbers() {
    let count = |min| {
        format!(
            "affects = 'roll', add = 1, when.count = {{ units = {{ type = 'leader', state = 'tired' }}, min = {min} }}"
        )
    };
    let head = "The die roll of a combat is raised by 1 when there";
    reads(
        "rules.modifiers",
        &count(1),
        &format!("{head} is at least 1 leader that is marked Tired."),
    );
    reads(
        "rules.modifiers",
        &count(2),
        &format!("{head} are at least 2 leaders that are marked Tired."),
    );
}

#[test]
fn a_ban_names_who_may_not_do_what() {
    reads(
        "rules.bans",
        "forbids = 'step', when = { how = 'move', unit.is = 'red-foot', not.count = { units = { side = 'friend', status = 'eliminated' }, per = 'strength', min = 10 } }",
        "A unit of Red Foot may not move unless the unit's side has lost at least 10 strength points.",
    );
}

#[test]
fn an_event_tells_its_moment_its_roll_and_its_effects_in_order() {
    reads(
        "rules.events",
        "on = 'turn-start', do = [{ tally = 'weather', roll = 'd6' }, { score = 'red', add = 1 }]",
        "At the start of each turn: set Weather to a roll of d6, then give Red 1 victory point.",
    );
}

#[test]
fn a_misspelt_key_shows_in_the_sentence() {
    reads(
        "rules.modifiers",
        "affects = 'move', add = 1, when.turn = '3'",
        "The movement of a unit is raised by 1 when (“turn” means nothing).",
    );
}
