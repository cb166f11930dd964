//! A position that is saved as a scenario is that position.

use crate::cases::game_of;
use crate::helpers::{FORD, document, path, sample, saved_after};
use sandtable_check::Playable;
use sandtable_engine::Severity;
use sandtable_format::document::Value;
use sandtable_format::edit::{History, Target};
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::Goal;
use sandtable_rules::board::{Place, Presence};
use sandtable_rules::play::{Pending, Record, State};
use serde_json::json;

pub fn start_of(game: &Value, edition: &Edition) -> State {
    Playable::new(game, edition)
        .unwrap_or_else(|errors| panic!("{errors:#?}"))
        .start()
}

pub fn scenario(id: &str) -> Edition {
    Edition {
        scenario: Some(id.into()),
        ..Edition::default()
    }
}

pub fn after(text: &str, record: &str) -> State {
    let record = Record::parse(record).unwrap();
    let mut state = start_of(&document(text), &record.edition);
    record.replay(&mut state, |_| {}).unwrap();
    state
}

/// The game with the position added as the scenario `later`.
pub fn with_position(game: &Value, edition: &Edition, state: &State) -> Value {
    let seen = InForce::resolve(game, edition, None);
    let mut history = History::new(game.clone());
    let save =
        |edit: &mut sandtable_format::edit::Edit| edit.put_position("Later", state.as_scenario());
    history
        .edit("Save", None, Target::Printed, &seen.reading, save)
        .unwrap();
    history.document().clone()
}

/// The start of the scenario that a position is saved as, by way of the file's text.
fn resumed(text: &str, state: &State) -> State {
    let saved = saved_after(text, |edit| edit.put_position("Later", state.as_scenario()));
    start_of(&document(&saved), &scenario("later"))
}

/// All that can be told of a state from outside. It does not go through the code that saves.
fn outward(state: &State) -> Vec<String> {
    let board = state.board();
    let mut summary = state.summary();
    if state.pending() == Some(&Pending::DrawChit) {
        // Supply is traced again before anything can depend on it.
        for unit in summary["units"].as_object_mut().unwrap().values_mut() {
            unit["supplied"].take();
        }
    }
    let mut facts = vec![summary.to_string(), format!("{:?}", state.phase_index())];
    facts.extend(
        state
            .cup()
            .map(|chit| format!("in the cup: {}", chit.formation)),
    );
    for piece in board.pieces() {
        let now = &state.position()[piece];
        let facing = now.facing.filter(|_| matches!(now.at, Place::Box(_)));
        let last_hex = now
            .last_hex
            .filter(|_| matches!(now.presence, Presence::Eliminated | Presence::Exited));
        let has_fired = state.has_fired_marker(piece);
        let points = (
            state.own_points(piece),
            now.at != Place::Off && state.cost_to_hide(&[piece]) == 0,
        );
        let shown = (
            now.at,
            facing,
            last_hex,
            now.hidden_in,
            has_fired && now.is_supplied,
            points,
        );
        facts.push(format!("{}: {shown:?}", board[piece].id));
    }
    for objective in board
        .objectives
        .iter()
        .filter(|objective| objective.goal == Goal::Hexes)
    {
        facts.extend(
            objective
                .hexes
                .iter()
                .map(|&hex| format!("{hex:?}: {:?}", state.position().holder(hex))),
        );
    }
    facts.extend(board.boxes().map(|it| {
        format!(
            "{}: {}",
            board[it].id,
            state.situation().taken(Place::Box(it))
        )
    }));
    facts
}

#[track_caller]
pub fn assert_alike(played: &State, resumed: &State) {
    for (played, resumed) in outward(played).iter().zip(outward(resumed)) {
        assert_eq!(*played, resumed);
    }
    assert_eq!(outward(played).len(), outward(resumed).len());
}

#[test]
fn a_unit_that_rallies_without_a_roll_does_not_rally_twice() {
    let text = game_of(
        "phases = 'move red, rally red'
        remove = ['units.a.morale']
        setup = { a = { at = '0509', status = 'routed' }, b = { at = '0709', status = 'disrupted' } }",
    );
    let state = after(
        &text,
        "end\nexpect units.a.status disrupted\nexpect waiting_for roll",
    );
    assert_alike(&state, &resumed(&text, &state));
}

#[test]
fn a_column_on_a_track_keeps_its_facing() {
    let state = after(
        FORD,
        &format!(
            "arrive r1,r2,r3,marshal camp\n{0}move r1,r2 lane\n{0}",
            "end\n".repeat(6)
        ),
    );
    let mut copy = resumed(FORD, &state);
    assert_alike(&state, &copy);
    assert_eq!(
        state.as_scenario().get(&path("setup.r1.came_from")),
        Some(&"camp".into())
    );
    Record::parse("expect turn 3\nrefuse move r1,r2 camp because must turn around\nturn r1,r2")
        .unwrap()
        .replay(&mut copy, |_| {})
        .unwrap();
}

#[test]
fn a_later_turn_keeps_its_number_its_weather_and_its_replacements() {
    let text = sample("brihuega");
    let state = after(&text, "umpire skip-to 6");
    let copy = resumed(&text, &state);
    assert_alike(&state, &copy);
    assert_eq!((copy.turn(), copy.board().turns), (6, state.board().turns));
    assert!(copy.board().sides().any(|side| copy.replacements(side) > 0));
}

#[test]
fn a_decoy_stays_apart_and_the_log_does_not_say_where_the_force_is() {
    let text = sample("plancenoit");
    let state = after(
        &text,
        "scenario afternoon\nhide hussars-10\nmove ?1-decoy 2209 2309\nend\nend\nend",
    );
    let copy = resumed(&text, &state);
    assert_alike(&state, &copy);
    assert_eq!(
        copy.summary()["markers"],
        json!({ "?1": "2110", "?1-decoy": "2309" })
    );
    assert_eq!(copy.summary()["side"], "french");
    assert!(
        copy.log()
            .iter()
            .all(|event| !event.describe(copy.board()).contains("2110"))
    );
}

#[test]
fn a_saved_position_follows_a_rename_and_a_resize() {
    let text = sample("plancenoit");
    let record = "hide hussars-10\nmove ?1-decoy 2209 2309\nmove losthin st-lambert\numpire remove lobau\nend\nend\nend";
    let state = after(&text, record);
    let saved = saved_after(&text, |edit| {
        edit.put_position("Later", state.as_scenario())?;
        edit.rename(&path("tracks.approach.boxes.froidmont"), "mill")?;
        edit.rename(&path("rules.phases.french-move"), "marche")?;
        edit.rename(&path("units.hussars-10"), "scouts")?;
        edit.rename(&path("units.lobau"), "mouton")?;
        edit.resize(sandtable_format::edit::Resize {
            west: 2,
            renumbers: true,
            ..Default::default()
        })
    });
    let game = document(&saved);
    let copy = start_of(&game, &scenario("later"));
    assert_eq!(
        copy.summary()["markers"],
        json!({ "?1": "2310", "?1-decoy": "2509" })
    );
    assert_eq!(
        (
            copy.phase_index(),
            &copy.summary()["units"]["scouts"]["hidden"]
        ),
        (state.phase_index(), &true.into())
    );
    assert_eq!(
        game.get(&path("scenarios.later.setup.losthin.came_from")),
        Some(&"mill".into())
    );
    assert_eq!(
        game.get(&path("scenarios.later.out_of_play.mouton.hex")),
        Some(&"1309".into())
    );
}

#[test]
fn a_unit_that_only_a_layer_adds_is_saved_without_harm_to_the_game_beneath() {
    let adds = "changes = [
        { path = 'units.extra', add = { formation = 'blue-army', type = 'infantry', combat = 1, move = 4 } },
        { path = 'scenarios.main.setup.extra', add = '0303' }]";
    let layers = [
        (
            format!("[variants.more]\ntext = 'More.'\n{adds}"),
            "variant more\n",
        ),
        (
            format!("[addenda.more]\ndate = 2026-01-01\nkind = 'addition'\ntext = 'More.'\n{adds}"),
            "",
        ),
    ];
    for (layer, header) in layers {
        let text = game_of("phases = 'move blue, move red'\nsetup = { x = '0505', a = '0509' }")
            + "\n"
            + &layer;
        let state = after(&text, &format!("{header}move extra 0304\nend"));
        let edition = Record::parse(header).unwrap().edition;
        let game = with_position(&document(&text), &edition, &state);
        assert_alike(
            &state,
            &start_of(
                &game,
                &Edition {
                    scenario: Some("later".into()),
                    ..edition
                },
            ),
        );
        let printed = Edition {
            as_of: sandtable_format::layers::AsOf::Printed,
            ..scenario("main")
        };
        assert!(Playable::new(&game, &printed).is_ok());
        let errors = sandtable_check::check(&game, &Edition::default());
        assert!(
            errors
                .iter()
                .all(|finding| finding.severity != Severity::Error),
            "{errors:#?}"
        );
    }
}
