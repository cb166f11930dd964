//! Scenarios that are based on others, and the cards of a kit.

use crate::helpers::{FORD, document, findings, path, replaced, saved_after, value};
use crate::kits::{all_words, kit_of, printed};
use sandtable_exchange::print::Part;
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, InForce};

const MENDED_HEX: &str = "\n[addenda.hex]\ndate = 2025-07-01\nkind = 'correction'\ntext = 'Moved.'\n\
    changes = [{ path = 'scenarios.main.setup.b1', from = '0604', to = '0603' }]\n";

fn with_second(own: &str) -> String {
    format!("{FORD}\n[scenarios.late]\nname = 'Late'\nbased_on = 'main'\n{own}\n")
}

fn of_second(game: &str, key: &str) -> Option<Value> {
    let edition = Edition {
        scenario: Some("late".into()),
        ..Edition::default()
    };
    let in_force = InForce::resolve(&document(game), &edition, None);
    in_force
        .reading
        .document
        .get(&path(&format!("scenarios.late.{key}")))
        .cloned()
}

#[test]
fn it_takes_all_that_it_does_not_state_and_errata_reach_it() {
    let game = with_second("reinforcements.levy.turn = 5") + MENDED_HEX;
    assert_eq!(
        of_second(&game, "reinforcements.levy"),
        Some(value(
            "{ turn = 5, units = ['b4', 'b5'], enter = 'landing', draw = 1 }"
        ))
    );
    assert_eq!(of_second(&game, "setup.b1"), Some("0603".into()));
    assert!(
        findings(&game)
            .iter()
            .all(|it| it.severity == sandtable_engine::Severity::Hint)
    );
    let own = with_second("setup.b1 = '0505'") + MENDED_HEX;
    assert_eq!(of_second(&own, "setup.b1"), Some("0505".into()));
}

#[test]
fn an_edit_is_written_as_what_differs() {
    let saved = saved_after(&with_second(""), |edit| {
        edit.set(&path("scenarios.late.reinforcements.levy.turn"), 5)?;
        edit.withdraw(&"late".into(), &["b3".into()])
    });
    let wanted = "{ name = 'Late', based_on = 'main', without = ['scenarios.main.setup.b3'], reinforcements.levy.turn = 5 }";
    assert_eq!(
        document(&saved).get(&path("scenarios.late")),
        Some(&value(wanted))
    );
    assert_eq!(of_second(&saved, "setup.b3"), None);
}

#[test]
fn detaching_it_or_deleting_its_base_leaves_it_as_it_was() {
    let game = with_second("turns = 12") + MENDED_HEX;
    let detached = saved_after(&game, |edit| edit.detach_scenario(&"late".into()));
    let orphaned = saved_after(&with_second("turns = 12"), |edit| {
        edit.delete_things(&[path("scenarios.main")])
    });
    for key in ["setup", "reinforcements", "victory", "turns"] {
        assert_eq!(of_second(&detached, key), of_second(&game, key), "{key}");
        assert_eq!(
            of_second(&orphaned, key),
            of_second(&with_second("turns = 12"), key),
            "{key}"
        );
    }
    assert_eq!(of_second(&detached, "based_on"), None);
    let moved = saved_after(&detached, |edit| {
        edit.set(&path("scenarios.main.setup.b3"), "0404")
    });
    assert_eq!(of_second(&moved, "setup.b3"), Some("0504".into()));
}

#[test]
fn one_kit_has_a_card_for_each_and_a_scenarios_changes_are_on_its_card_alone() {
    let own = "briefing = 'The **levy** is late.'\nbriefings.red = 'Hurry.'\nturn_names = ['11:00', '12:00', '13:00']\n\
        changes = [{ path = 'terrain.woods.move.foot', to = 7 }, { path = 'units.b1.move', to = 9 }]";
    let game = with_second(own) + MENDED_HEX;
    let mut choices = kit_of(&Part::ALL);
    choices.kit.all_scenarios = true;
    let pages = Vec::from_iter(printed(&game, &choices).iter().map(|page| page.words()));
    let cards = Vec::from_iter(pages.iter().filter(|words| words.contains("Blue set-up")));
    assert_eq!(cards.len(), 2);
    assert!(cards.iter().all(|card| card.contains("0603")));
    for wanted in [
        "The levy is late.",
        "Hurry.",
        "Turn 3 (13:00)",
        "Woods cost foot units 7, not 2.",
    ] {
        assert!(
            cards[1].contains(wanted) && !cards[0].contains(wanted),
            "{wanted} in {}",
            cards[1]
        );
    }
    let sheet = pages
        .iter()
        .find(|words| words.contains("Counter sheet 1, fronts"))
        .unwrap();
    assert!(
        sheet.contains("4-4-9")
            && sheet.matches("1st Foot").count() == 2
            && sheet.matches("Guards").count() == 1
    );

    let mut aid = kit_of(&[Part::Charts]);
    aid.edition.scenario = Some("late".into());
    assert!(all_words(&printed(&game, &aid)).contains("Woods 2 3"));
}

#[test]
fn a_side_with_hidden_forces_has_a_card_of_its_own() {
    let game =
        replaced(FORD, "turns = 10\n", "turns = 10\nhidden = ['b1']\n") + "\n[rules.hidden]\n";
    let pages = Vec::from_iter(
        printed(&game, &kit_of(&[Part::SetUp]))
            .iter()
            .map(|page| page.words()),
    );
    assert!(
        pages[0].contains("Guards") && !pages[0].contains("1st Foot"),
        "{}",
        pages[0]
    );
    assert!(pages[1].contains("FOR THE BLUE PLAYER ALONE") && pages[1].contains("1st Foot"));
}
