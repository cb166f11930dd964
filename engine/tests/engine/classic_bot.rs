//! The standard bot under the rules of classic combat.

use crate::cases::game_of;
use crate::helpers::{Dice, document, for_all};
use crate::whole_games::generated;
use sandtable_analysis::batch::Batch;
use sandtable_analysis::bots::{Atlas, Bot, Player};
use sandtable_analysis::totals::Totals;
use sandtable_check::Playable;
use sandtable_format::layers::Edition;
use sandtable_rules::play::{Input, State};

/// A table on which 1:1 is even, and worse odds cost the attacker dearly.
const CLASSIC: &str = r#"
game.rules.zoc = { stop = true, lock = true }
game.rules.combat = { compulsory = true, support.types = ["artillery"] }
game.units.guns = { combat = 4, range = 2 }
game.results.AE = { attacker = { eliminate = true } }
game.results.AB = { attacker = { retreat = 1 } }
game.tables.melee.rows = { 1 = ["AE", "AB", "AB", "DE"], 2 = ["AE", "AB", "DB", "DE"], 3 = ["AB", "AB", "DB", "DE"], 4 = ["AB", "DB", "DB", "DE"], 5 = ["AB", "DB", "DB", "DE"], 6 = ["AB", "DB", "DE", "DE"] }
"#;

fn start(case: &str) -> State {
    let game = document(&game_of(case));
    Playable::new(&game, &Edition::default()).unwrap().start()
}

/// The bot's orders until its phase ends, with a 3 for every roll.
fn orders(state: &mut State) -> Vec<String> {
    let mut player = Player::new(Bot::Standard, &Atlas::new(state.board().clone()), 1);
    let phase = (state.shown_turn(), state.phase_index());
    let mut lines = Vec::new();
    while (state.shown_turn(), state.phase_index()) == phase && state.verdict().is_none() {
        if state.pending().is_some_and(|it| it.die().is_some()) {
            state.play(&Input::Roll(3)).unwrap();
        } else {
            lines.push(player.act(state).unwrap().line(state.board()));
        }
    }
    assert_eq!(player.refused_orders(), 0, "{lines:?}");
    lines
}

#[test]
fn it_spends_a_weak_unit_on_one_hex_to_get_good_odds_on_another() {
    let lines = orders(&mut start(&format!(
        "{CLASSIC}phases = 'combat red, move blue'
        game.units.a.combat = 12
        game.units.horse.combat = 1
        setup = {{ a = '0507', horse = '0507', x = '0506', y = '0606' }}"
    )));
    let attacks: Vec<_> = lines.iter().filter(|it| it.starts_with("attack")).collect();
    assert_eq!(attacks.len(), 2, "{lines:?}");
    assert!(attacks[0].starts_with("attack a ") && attacks[1].starts_with("attack horse "));
}

#[test]
fn it_adds_its_guns_where_they_raise_the_odds() {
    let lines = orders(&mut start(&format!(
        "{CLASSIC}phases = 'combat red, move blue'
        game.units.a.combat = 8
        setup = {{ a = '0507', guns = '0508', x = '0506' }}"
    )));
    assert_eq!(lines[0], "attack a,guns 0506");
}

#[test]
fn it_keeps_out_of_a_contact_that_it_would_lose_and_makes_one_that_it_would_win() {
    for (strength, makes_contact) in [(1, false), (12, true)] {
        let mut state = start(&format!(
            "{CLASSIC}phases = 'move red, combat red, move blue'
            game.units.a.combat = {strength}
            setup = {{ a = '0509', x = '0506' }}"
        ));
        let lines = orders(&mut state);
        assert_eq!(!state.contacts().is_empty(), makes_contact, "{lines:?}");
    }
}

#[test]
fn it_adds_defensive_support_that_spoils_an_attack_and_keeps_back_what_would_not() {
    for (strength, answer) in [(12, "support bow"), (40, "end")] {
        let mut state = start(&format!(
            "{CLASSIC}phases = 'combat red, move blue'
            option.rules.combat.support.defender = true
            game.units.a.combat = {strength}
            game.units.bow.type = 'artillery'
            setup = {{ a = '0507', x = '0506', bow = '0504' }}"
        ));
        assert_eq!(orders(&mut state)[1], answer);
    }
}

#[test]
fn it_sets_up_on_the_objective_and_in_cover() {
    let mut state = start(
        "paint = { 0310 = 't' }
        game.scenarios.main.victory.town = { for = 'hexes', where = '0310', points = 5 }
        setup = { x = '0501' }
        reinforcements.camp = { turn = 0, units = ['a'], enter = ['0110', '0210', '0310', '0410', '0812'] }",
    );
    assert_eq!(orders(&mut state), ["arrive a 0310"]);
}

#[test]
fn both_bots_finish_games_under_any_mix_of_rules() {
    for_all(40, Dice::any(), |mut dice| {
        let start = start(&generated(&mut dice));
        let bots = vec![
            dice.pick(&[Bot::Standard, Bot::Random]),
            dice.pick(&Bot::ALL),
        ];
        let totals = Totals::of_game(&Batch::new(start, bots, 1), 0);
        assert_eq!(totals.count(None), 0);
    });
}
