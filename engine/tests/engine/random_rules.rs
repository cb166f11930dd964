//! Games under special rules that are put together at random from the editor's own menus.

use crate::cases::game_of;
use crate::helpers::{Dice, all_paths, document, edit, for_all, value};
use sandtable_analysis::batch::Batch;
use sandtable_analysis::bots::Bot;
use sandtable_analysis::totals::Totals;
use sandtable_check::{Playable, check};
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Edit, History, NewRule, Outcome};
use sandtable_format::layers::Edition;
use sandtable_format::model::{Game, Reading, Subjects, Tested};
use sandtable_format::wording::sentence::{
    Role, Sentence, choices_at, conditions_on_offer, effects_on_offer, kinds_of_ban,
};
use std::cell::Cell;

const GROUND: &str = r#"
    phases = "move red, fire red, combat red, rally red, move blue, combat blue, replace blue"
    paint = { 0405 = "w", 0506 = "t", 0607 = "m", 0305 = "~" }
    levels = { 0506 = 1, 0505 = 1 }
    game.map.hexsides = { stream = ["0506/0507", "0406/0407"], river = ["0606/0706"] }
    game.map.roads.road = ["0509 0508 0507 0506 0505 0504"]
    game.map.zones.middle.hexes = ["0405", "0406", "0505", "0506", "0507", "0606"]
    game.rules.supply = { sources = { red = "south", blue = "north" }, length = 8 }
    game.rules.states = { tired = {}, blown = {} }
    game.rules.tallies = { weather = { min = 0, max = 6 }, losses = {} }
    game.units.a = { tags = ["guard"], fire = 2, range = 2 }
    game.scenarios.main = { turns = 3, replacements.blue.per_turn = 1 }
    setup = { a = "0507", b = "0407", horse = "0608", colonel = "0508", x = "0506", y = "0405", one = "0606", duke = "0505" }
    reinforcements.second = { turn = 2, units = ["c", "guns"], enter = "south" }
    reinforcements.late = { turn = 1, units = ["z"], enter = "north", when.tally.weather.min = 1 }
"#;

/// Chooses something for every blank that an offer leaves open.
fn fill_blanks(edit: &mut Edit, game: &Game, rule: &Path, dice: &mut Dice) -> Outcome {
    let written = edit.get(rule).unwrap().clone();
    for within in all_paths(&written) {
        let part = written.get(&within).unwrap();
        if part.members().is_empty() || *part == "".into() {
            let path = rule.join(&within);
            let mut choices = choices_at(game, &path);
            choices.retain(|(it, _)| !matches!(it.as_text(), Some("to" | "target")));
            edit.set(&path, dice.pick(&choices).0)?;
        }
    }
    Ok(())
}

fn add_head(edit: &mut Edit, game: &Game, dice: &mut Dice) -> Outcome<Path> {
    let kind = dice.pick(&[
        NewRule::Modifier,
        NewRule::Ban,
        NewRule::Event,
        NewRule::Event,
    ]);
    let rule = edit.add_special_rule(kind)?;
    let mut choose = |key| dice.pick(&choices_at(game, &rule.key(key))).0;
    if kind == NewRule::Modifier {
        let word = choose("affects");
        edit.set_affected(&rule, word.clone())?;
        if word == "result".into() {
            edit.set(&rule.key("read"), value("{ DE = 'DB', R = '-' }"))?;
        } else if edit.get(&rule.key("times")).is_some() {
            edit.set(
                &rule.key(dice.pick(&["to", "add", "times", "max"])),
                dice.below(4) as i32,
            )?;
        }
    } else if kind == NewRule::Event {
        edit.set_moment(&rule, choose("on"))?;
        let mut extras = vec![
            ("each", "{}"),
            ("chance", "{ on = '1-4' }"),
            ("once", "true"),
        ];
        if edit.get(&rule.key("on")) == Some(&"order".into()) {
            extras.push(("hex", "{ in = 'middle' }"));
        }
        for (key, extra) in extras {
            if dice.one_in(3) {
                edit.set(&rule.key(key), value(extra))?;
            }
        }
    } else {
        let (_, forbids, way) = dice.pick(&kinds_of_ban());
        edit.set_banned(&rule, forbids, way)?;
    }
    Ok(rule)
}

fn add_rule(edit: &mut Edit, game: &Game, dice: &mut Dice) -> Outcome {
    let rule = add_head(edit, game, dice)?;
    let subjects = Subjects::of(&rule, edit.get(&rule).unwrap()).unwrap();
    for _ in 0..dice.below(3) {
        let group = dice.pick(&conditions_on_offer(game, Tested::Game, subjects));
        let mut piece = dice.pick(&group.offers).piece;
        if dice.one_in(3) {
            piece = Value::table([("not", piece)]);
        }
        edit.add_condition(&rule.key("when"), piece)?;
    }
    if rule.parent().last() == "events" {
        for _ in 0..=dice.below(2) {
            let mut effect = dice.pick(&effects_on_offer(game, subjects)).piece;
            if effect.child("withdraw").is_some() && dice.one_in(2) {
                effect = value("{ withdraw = true, return_in = 1, enter = 'middle' }");
            }
            edit.push_member(&rule.key("do"), effect)?;
        }
    }
    fill_blanks(edit, game, &rule, dice)
}

pub fn game_with_rules(dice: &mut Dice, rules: usize) -> Value {
    let mut case = GROUND.to_owned();
    for option in [
        "game.rules.combat.compulsory = true",
        "game.rules.retreat.crowded = 'displace'",
        "game.rules.stacking.checked = 'end-of-phase'",
        "game.rules.advance.compulsory = true",
        "game.rules.zoc.lock = true",
    ] {
        if dice.one_in(3) {
            case += &format!("{option}\n");
        }
    }
    let mut history = History::new(document(&game_of(&case)));
    let reading = Reading::of(history.document().clone());
    for _ in 0..rules {
        edit(&mut history, |edit| add_rule(edit, &reading.game, dice)).unwrap();
    }
    history.document().clone()
}

fn rules_of(game: &Value) -> String {
    let reading = Reading::of(game.clone());
    let all = reading.game.rules.special_rules().into_iter();
    all.map(|path| format!("{path}: {}\n", Sentence::at(&reading, &path).unwrap()))
        .collect()
}

#[test]
fn every_game_ends_and_a_rule_that_is_said_never_to_apply_never_does() {
    let applied = Cell::new(0);
    let said_never = Cell::new(0);
    for_all(60, Dice::any(), |mut dice| {
        let game = game_with_rules(&mut dice, 10);
        let playable = Playable::new(&game, &Edition::default());
        let start = playable
            .unwrap_or_else(|errors| panic!("{errors:#?}"))
            .start();
        let board = start.board().clone();
        let mut findings = check(&game, &Edition::default());
        findings.retain(|finding| finding.code == "never-applies");
        for bot in [Bot::Random, Bot::Standard] {
            let batch = Batch::new(start.clone(), vec![bot; 2], 1);
            let totals = Totals::of_game(&batch, 0);
            assert_eq!(
                totals.count(None),
                0,
                "{bot:?} gave up:\n{}{}",
                rules_of(&game),
                batch.record(0)
            );
            applied.set(applied.get() + totals.games_with_rule.iter().sum::<u32>());
            for finding in &findings {
                if let Some(rule) = board.rule_at(&finding.path.prefix(3)) {
                    said_never.set(said_never.get() + 1);
                    assert_eq!(
                        totals.rule_uses[rule.index()],
                        0,
                        "{}\n{}",
                        finding.headline,
                        rules_of(&game)
                    );
                }
            }
        }
    });
    assert!(
        applied.get() > 200 && said_never.get() > 10,
        "{applied:?} {said_never:?}"
    );
}

#[test]
fn every_rule_that_the_menus_can_make_reads_as_a_whole_sentence() {
    for_all(60, Dice::any(), |mut dice| {
        let reading = Reading::of(game_with_rules(&mut dice, 10));
        for path in reading.game.rules.special_rules() {
            let sentence = Sentence::at(&reading, &path).unwrap();
            let text = sentence.to_string();
            println!("{text}");
            assert!(
                sentence.phrases.iter().all(|it| it.role != Role::Missing),
                "{text}"
            );
            assert!(
                !text.contains(['{', '[', '_', '=', '"']) && !text.contains("  "),
                "{text}"
            );
            assert!(
                text.starts_with(char::is_uppercase) && text.ends_with('.'),
                "{text}"
            );
        }
    });
}
