//! What the standard bot does in small positions, and what the strong one adds.

use crate::cases::game_of;
use crate::helpers::{Dice, document, for_all};
use crate::whole_games::generated;
use sandtable_analysis::batch::Batch;
use sandtable_analysis::bots::{Atlas, Bot, Player};
use sandtable_check::Playable;
use sandtable_format::hex::Hex;
use sandtable_format::layers::Edition;
use sandtable_rules::board::Place;
use sandtable_rules::play::{Input, State};

const SEEDS: std::ops::Range<u64> = 0..5;
const TURN: &str = "phases = 'move red, combat red, move blue, combat blue'
    game.scenarios.main.turns = 6
    game.tables.melee.rows = { 1 = ['AL', 'AL', 'AL', 'EX'], 2 = ['AL', 'AL', 'EX', 'DB'], 3 = ['AL', 'EX', 'DB', 'DB'], 4 = ['AL', 'DB', 'DB', 'R'], 5 = ['AL', 'DB', 'R', 'DE'], 6 = ['EX', 'R', 'DE', 'DE'] }
    game.scenarios.main.command_points.red.start = 0
    game.scenarios.main.victory.losses = { for = 'eliminated', points = 1 }\n";
const SUPPLY: &str = "game.rules.supply = { sources = { blue = '0501', red = '0512' }, cut_by_zoc = true, times = { attack = 0.5, defense = 0.5 } }\n";

fn start(case: &str) -> State {
    let game = document(&game_of(case));
    Playable::new(&game, &Edition::default()).unwrap().start()
}

/// The game once a bot has played the first phase, with a 6 for every roll.
fn after_a_phase(case: &str, bot: Bot, seed: u64) -> State {
    let mut state = start(case);
    let mut player = Player::new(bot, &Atlas::new(state.board().clone()), seed);
    let phase = state.phase_index();
    while state.phase_index() == phase {
        if state.pending().is_some_and(|it| it.die().is_some()) {
            state.play(&Input::Roll(6)).unwrap();
        } else {
            player.act(&mut state).unwrap();
        }
    }
    assert_eq!(player.refused_orders(), 0);
    state
}

fn each_move(case: &str) -> impl Iterator<Item = State> {
    SEEDS.map(move |seed| after_a_phase(&format!("{TURN}{case}"), Bot::Standard, seed))
}

fn place(state: &State, unit: &str) -> Place {
    state
        .position()
        .whereabouts(state.board().unit(unit).unwrap())
}

fn hex(state: &State, unit: &str) -> Hex {
    place(state, unit).hex().unwrap()
}

fn apart(state: &State, one: &str, other: &str) -> i32 {
    let layout = state.board().ground().layout;
    layout.distance(hex(state, one), hex(state, other))
}

#[test]
fn it_gives_ground_before_a_stronger_force_and_closes_with_a_weaker_one() {
    let setup = "setup = { a = '0507', x = '0404', y = '0504', z = '0604' }";
    for state in each_move(setup) {
        assert!(apart(&state, "a", "y") > 4);
    }
    for state in each_move(&format!("game.units.a.combat = 40\n{setup}")) {
        assert!(
            ["x", "y", "z"]
                .iter()
                .any(|foe| apart(&state, "a", foe) == 1)
        );
    }
}

#[test]
fn a_fast_unit_does_not_outrun_its_friends() {
    let case = "game.units.horse.move = 12
        game.scenarios.main.victory.town = { for = 'hexes', where = '0501', points = 3 }
        setup = { horse = '0512', a = '0412', b = '0612', c = '0512', x = '0501', y = '0401', z = '0601' }";
    for state in each_move(case) {
        assert!(apart(&state, "a", "x") < 10, "the foot advances");
        assert!(
            ["a", "b", "c"]
                .iter()
                .any(|it| apart(&state, "horse", it) <= 2)
        );
    }
}

#[test]
fn scattered_units_close_up_into_a_line_before_an_attack() {
    let case = "game.rules.stacking.limit = 1
        game.scenarios.main.victory.town = { for = 'hexes', where = '0509', points = 3, held_by = 'red' }
        setup = { a = '0509', b = '0111', c = '0911', x = '0405', y = '0505', z = '0605' }";
    for state in each_move(case) {
        assert_eq!(place(&state, "a"), state.board().place("0509").unwrap());
        assert!(apart(&state, "a", "b") <= 2 && apart(&state, "a", "c") <= 2);
        assert!(hex(&state, "b").column < hex(&state, "c").column);
    }
}

#[test]
fn it_attacks_from_both_sides_where_that_cuts_off_the_retreat() {
    let case = "game.rules.zoc.blocks_retreat = true
        game.units.horse = { combat = 8, move = 9 }
        setup = { a = '0508', horse = '0508', x = '0506' }";
    for state in each_move(case) {
        let situation = state.situation();
        let x = state.board().unit("x").unwrap();
        let mut around = state.board().ground().neighbours(hex(&state, "x"));
        assert!(around.all(|it| situation.holds_enemy(x, it) || situation.in_enemy_zone(x, it)));
    }
}

#[test]
fn it_cuts_the_enemys_supply_and_stays_in_its_own() {
    let raid = format!(
        "{SUPPLY}game.units.horse.move = 8
        setup = {{ horse = '0905', a = '0511', x = '0408', y = '0508', z = '0608' }}"
    );
    for state in each_move(&raid) {
        assert_eq!(state.situation().unsupplied().len(), 3);
    }
    let tether = format!(
        "{}game.scenarios.main.victory.far = {{ for = 'hexes', where = '0503', points = 1 }}
        setup = {{ a = '0510', x = '0101' }}",
        SUPPLY.replace("cut_by_zoc", "length = 3, cut_by_zoc")
    );
    for state in each_move(&tether) {
        assert!(
            state
                .situation()
                .unsupplied()
                .iter()
                .all(|&it| state.board()[it].id.as_str() == "x")
        );
        assert_ne!(place(&state, "a"), state.board().place("0510").unwrap());
    }
}

#[test]
fn it_guards_the_way_by_which_the_enemy_would_leave_the_map_and_win() {
    let case = "game.scenarios.main.victory.through = { for = 'exits', side = 'blue', where = '0112', points = 1, wins_at = 1 }
        setup = { a = '0411', x = '0107' }";
    for state in each_move(case) {
        let layout = state.board().ground().layout;
        let exit = state.board().ground().hex("0112").unwrap();
        assert!(layout.distance(hex(&state, "a"), exit) <= 1);
    }
}

#[test]
fn it_takes_the_longer_road_only_when_the_shorter_is_jammed() {
    let held_up = "setup.b = { at = 'defile', came_from = 'fork' }";
    for (ahead, road) in [("", "defile"), (held_up, "mill")] {
        let case = format!(
            "game.tracks.approach.boxes.defile = {{ capacity = 1, delay = '4-6' }}
            setup.a = {{ at = 'fork', came_from = 'lane' }}
            setup.x = '0101'\n{ahead}"
        );
        for state in each_move(&case) {
            assert_eq!(place(&state, "a"), state.board().place(road).unwrap());
        }
    }
}

#[test]
fn it_hides_a_force_on_the_march_and_shows_it_when_the_enemy_is_near() {
    let hidden = "game.rules.hidden.sides = ['red']\n";
    for state in each_move(&format!(
        "{hidden}setup = {{ a = 'camp', b = 'camp', x = '0101' }}"
    )) {
        assert!(state.has_secrets());
        assert_eq!(place(&state, "a"), state.board().place("lane").unwrap());
    }
    for (enemy, stays_hidden) in [("0101", true), ("0508", false)] {
        let case = format!(
            "{hidden}game.scenarios.main.hidden = ['a', 'b']
            setup = {{ a = '0512', b = '0512', x = '{enemy}' }}"
        );
        for state in each_move(&case) {
            assert_eq!(state.has_secrets(), stays_hidden);
        }
    }
}

#[test]
fn a_decoy_takes_another_road_where_one_is_nearly_as_good() {
    let case = "game.rules.hidden.sides = ['red']
        game.tracks.approach.links = ['camp lane fork defile gate', 'fork mill slough postern']
        remove = ['tracks.approach.boxes.bog']
        game.tracks.approach.boxes.slough = { kind = 'delay', delay = '1' }
        setup = { a = 'fork', b = 'fork', x = '0101' }";
    for state in each_move(case) {
        let board = state.board();
        let mut places = Vec::from_iter(board.markers().map(|it| state.position()[it].at));
        places.retain(|&it| it != Place::Off);
        places.sort();
        assert_eq!(
            places,
            ["defile", "mill"].map(|it| board.place(it).unwrap())
        );
    }
}

#[test]
fn the_strong_bot_plays_the_same_game_from_a_seed_and_another_than_the_standard_bot() {
    let case = format!(
        "{}setup = {{ a = '0409', b = '0509', horse = '0609', x = '0404', y = '0504' }}",
        TURN.replace("turns = 6", "turns = 2")
    );
    let record = |bot| Batch::new(start(&case), vec![Bot::Standard, bot], 3).record(0);
    assert_eq!(record(Bot::Strong), record(Bot::Strong));
    assert_ne!(record(Bot::Strong), record(Bot::Standard));
}

#[test]
fn the_strong_bot_cannot_tell_a_real_marker_from_its_decoy() {
    let position = |real: &str, decoy: &str| {
        let case = format!(
            "{TURN}game.rules.hidden.sides = ['blue']
            game.scenarios.main.hidden_forces = [{{ units = ['x', 'y'], decoy = {{ at = '{decoy}' }} }}]
            setup = {{ a = '0512', b = '0412', x = '{real}', y = '{real}' }}"
        );
        let state = after_a_phase(&case, Bot::Strong, 1);
        ["a", "b"].map(|unit| place(&state, unit))
    };
    assert_eq!(position("0204", "0804"), position("0804", "0204"));
}

#[test]
fn the_strong_bot_finishes_games_under_any_mix_of_rules() {
    for_all(3, Dice::any(), |mut dice| {
        let batch = Batch::new(start(&generated(&mut dice)), vec![Bot::Strong], 1);
        assert!(batch.play(0, |_, _| {}).verdict().is_some());
    });
}
