//! Special rules outside play: in edits, addenda, print and arrival odds.

use crate::cases::game_of;
use crate::helpers::{document, findings, path, saved_after};
use sandtable_analysis::arrivals::Force;
use sandtable_engine::{GameFile, Options};
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::publish::{Format, Part, Publication};
use sandtable_format::model::{MAX_SPECIAL_RULES, Reading};
use sandtable_format::wording::sentence::Sentence;

const GAME: &str = r#"
    paint = { 0506 = "w", 0507 = "t" }
    phases = "move red, combat red"
    setup = { horse = "0508", x = "0506" }
    game.rulebook."4.1" = { title = "Combat", text = "Roll a die." }
    game.rulebook."5.1" = { title = "Victory", text = "Count the points." }
    game.rules.bans.wall = { forbids = "step", when.to.in = "0303" }
    [game.rules.modifiers.cover]
    name = "Cavalry against cover"
    section = "4.2"
    text = "Horses shy at trees."
    affects = "attack"
    times = 0.5
    when = { unit.type = "cavalry", target.terrain = ["woods"] }
    [game.addenda.towns]
    date = 2025-01-01
    kind = "correction"
    text = "Towns too."
    changes = [{ path = "rules.modifiers.cover.when.target.terrain", insert = "town" }]
"#;

fn sentence(text: &str, rule: &str) -> String {
    Sentence::at(&Reading::of(document(text)), &path(rule))
        .unwrap()
        .to_string()
}

fn published(part: Part) -> String {
    let publication = Publication {
        part,
        format: Format::Markdown,
        ..Publication::default()
    };
    publication
        .of(&document(&game_of(GAME)), Album::default())
        .text
}

#[test]
fn the_rulebook_prints_a_rule_under_its_number_and_the_others_at_the_end() {
    let text = published(Part::Rules);
    let places = [
        "## 4.1 Combat",
        "## 4.2 Cavalry against cover",
        "Horses shy at trees.",
        "The attack of cavalry is halved when the target is woods",
        "## 5.1 Victory",
        "## Special rules",
        "A unit may not move, retreat or advance when the hex entered is hex 0303.",
    ];
    let places = places.map(|words| {
        text.find(words)
            .unwrap_or_else(|| panic!("{words} in {text}"))
    });
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn the_rulebook_says_when_an_order_is_given_and_who_has_a_tag() {
    let game = r#"
        phases = "move red"
        game.units.b.name = "Sappers"
        game.units.b.tags = ["engineer", "slow"]
        game.rules.events.dig = { on = "order", each.tag = "engineer", do = [{ score = "red", add = 1 }] }
    "#;
    let publication = Publication {
        part: Part::Rules,
        format: Format::Markdown,
        ..Publication::default()
    };
    let text = publication
        .of(&document(&game_of(game)), Album::default())
        .text;
    let wanted =
        "in its own phases, at most once a phase to each unit. Tagged “engineer”: Sappers.";
    assert!(text.contains(wanted), "{text}");
    assert!(!text.contains("slow"), "{text}");
}

#[test]
fn the_errata_sheet_prints_a_change_as_the_sentence_before_and_after() {
    let text = published(Part::Errata);
    assert!(text.contains("target is woods.” → “The attack of cavalry is halved when the target is woods or town.”"), "{text}");
}

#[test]
fn a_rename_follows_into_a_rule_and_into_the_addendum_that_mends_it() {
    let text = saved_after(&game_of(GAME), |edit| {
        edit.rename(&path("terrain.woods"), "forest")?;
        edit.rename(&path("terrain.town"), "city")?;
        edit.rename(&path("rules.modifiers.cover"), "trees")
    });
    let shown = GameFile::parse(&text)
        .unwrap()
        .show(&Options::default())
        .unwrap();
    let terrain = &shown["rules"]["modifiers"]["trees"]["when"]["target"]["terrain"];
    assert_eq!(*terrain, serde_json::json!(["forest", "city"]));
}

#[test]
fn deleting_the_last_thing_that_a_rule_names_does_not_make_it_apply_to_everything() {
    let text = saved_after(&game_of(GAME), |edit| {
        edit.delete_things(&[path("unit_types.cavalry")])
    });
    assert!(sentence(&text, "rules.modifiers.cover").starts_with("The attack of (which units?)"));
}

#[test]
fn exact_odds_claim_nothing_of_a_force_that_a_rule_may_hold_back() {
    let why = |rules: &str| {
        let case =
            format!("reinforcements.late = {{ turn = 2, units = ['a'], enter = 'lane' }}\n{rules}");
        let (start, _) = GameFile::parse(&game_of(&case))
            .unwrap()
            .start(&Options::default())
            .unwrap();
        let board = start.board();
        Force::arriving(board, board.arrivals().next().unwrap()).beyond_odds(board)
    };
    assert_eq!(
        why("game.rules.bans.b = { forbids = 'step', when.across = 'river' }"),
        None
    );
    let told = why("game.rules.bans.night = { forbids = 'step', when.turns = '5' }");
    assert_eq!(
        told.unwrap(),
        "Exact odds cannot allow for the special rule “Night”."
    );
}

#[test]
fn one_rule_past_the_limit_bars_play() {
    let is_refused = |count| {
        let rule = |number| format!("game.rules.bans.b{number} = {{ forbids = 'zone' }}\n");
        let case: String = (0..count).map(rule).collect();
        findings(&game_of(&case))
            .iter()
            .any(|finding| finding.code == "past-limit")
    };
    assert!(!is_refused(MAX_SPECIAL_RULES));
    assert!(is_refused(MAX_SPECIAL_RULES + 1));
}
