//! Changes and differences in a designer's words.

use crate::helpers::{FORD, document, for_all, replaced};
use sandtable_format::layers::chronicle;
use sandtable_format::model::Reading;
use sandtable_format::wording::prose;
use sandtable_format::wording::prose::Fate;
use sandtable_format::wording::{ChangeInWords, compare, draft, leads, tell};

fn told(changes: &str) -> Vec<ChangeInWords> {
    let text = format!(
        "{FORD}\n[addenda.trial]\ndate = 2026-01-01\nkind = 'change'\ntext = 'A'\nchanges = [{changes}]"
    );
    let chapter = chronicle(&document(&text)).pop().unwrap();
    tell(&chapter.changes(), &chapter.before, &chapter.after)
}

fn sentences(told: &[ChangeInWords]) -> Vec<String> {
    told.iter().map(ChangeInWords::sentence).collect()
}

#[test]
fn each_change_is_a_sentence_with_before_and_after() {
    let table = r#"
        path = "rules.rout.retreat", to = 3 | Rout distance: 2 → 3 hexes
        path = "rules.stacking.limit", to = 3 | Stacking limit: 2 → 3
        path = "map.terrain.0902", to = "woods" | Terrain of hex 0902: Clear → Woods
        path = "units.r3.move", to = 8 | Movement of Hussars: 7 → 8
        path = "scenarios.main.setup.b3", to = "0404" | Set-up of Bowmen: 0504 → 0404
        path = "rules.markers", insert = "Dug in" | Markers: added Dug in
        path = "map.hexsides.stream", delete = "0403/0503" | Stream hexsides: removed 0403/0503
        path = 'rulebook."6.2".text', replace = { old = "own edge", new = "home edge" } | Wording of §6.2: “own” → “home”
        path = 'rulebook."6.3"', add = { text = "Rally on {rules.stacking.limit}." } | Section 6.3: added “Rally on 2.”
    "#;
    for (change, sentence) in table
        .lines()
        .filter_map(|line| line.trim().split_once(" | "))
    {
        assert_eq!(sentences(&told(&format!("{{ {change} }}"))), [sentence]);
    }
}

#[test]
fn hexes_that_are_painted_alike_are_told_together_and_drafted() {
    let told = told(
        "{ path = 'map.terrain.0902', to = 'woods' }, { path = 'units.r3.move', to = 8 }, { path = 'map.terrain.0101', to = 'woods' }",
    );
    assert_eq!(told[0].changes, [0, 2]);
    assert_eq!(
        draft(&told, &Default::default()),
        "Terrain of hexes 0902 and 0101 is now Woods, not Clear.\nMovement of Hussars is now 8, not 7."
    );
}

#[test]
fn marked_up_text_holds_both_texts_whole() {
    for_all(
        200,
        ("[ab .\né]{0,40}", "[ab .\né]{0,40}"),
        |(old, new)| {
            let runs = prose::marked_up(&prose::plain(&old), &prose::plain(&new));
            assert_eq!(
                [
                    prose::without(&runs, Fate::Added),
                    prose::without(&runs, Fate::Removed)
                ],
                [old, new]
            );
        },
    );
}

#[test]
fn files_are_compared_by_what_they_mean() {
    let differences = |other: &str| {
        sentences(&compare(
            &Reading::of(document(FORD)),
            &Reading::of(document(other)),
        ))
    };
    assert_eq!(
        differences(&replaced(FORD, r#"b1 = "0604""#, r#"b1 = { at = "0604" }"#)),
        [""; 0]
    );
    let expected =
        "Changes of Longer rout: (Rout distance from 1 to 2) → (Rout distance from 1 to 3)";
    assert_eq!(
        differences(&replaced(FORD, "from = 1, to = 2", "from = 1, to = 3")),
        [expected]
    );
    let small = |signs: &str, grid: &str| {
        Reading::of(document(&format!(
            "format = 1\nmap.terrain = '{grid}'\n[terrain]\n{signs}"
        )))
    };
    let before = small("clear.symbol = '.'\nwoods.symbol = 'w'", ". w");
    let after = small("clear.symbol = '.'\nwoods.symbol = 'f'", "f f .");
    let expected = [
        "Map › Columns: 2 → 3",
        "Symbol of Woods: w → f",
        "Terrain of hex 0101: Clear → Woods",
    ];
    assert_eq!(sentences(&compare(&before, &after)), expected);
}

#[test]
fn an_entry_leads_to_what_its_sections_govern_and_its_words_name() {
    let text = format!(
        "{FORD}\n[addenda.trial]\nsections = ['6.2']\ntext = 'Stacking: the Hussars start in 0902.'"
    );
    let game = Reading::of(document(&text));
    let found: Vec<_> = leads(&game, &game.game.addenda["trial"])
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        found,
        [
            "rules.rout",
            "map.terrain.0902",
            "units.r3",
            "rules.stacking",
            r#"rulebook."6.2".text"#
        ]
    );
}
