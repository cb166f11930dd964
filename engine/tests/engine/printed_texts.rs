//! Markdown, examples of play and addenda, as a kit and the living rules print them.

use crate::helpers::{FORD, document, export, findings, replaced, saved_after};
use crate::kits::{all_words, kit_of, printed};
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::publish::{self, Format, Publication};
use sandtable_exchange::print::{Choices, Part, Product};
use sandtable_format::edit::{DraftSection, SYSTEMS};
use sandtable_format::model::Reading;

fn with_section(text: &str) -> String {
    format!("{FORD}\n[rulebook.\"7.1\"]\ntitle = \"Test\"\ntext = '''\n{text}'''\n")
}

fn rules_as(format: Format, game: &str) -> String {
    let publication = Publication {
        part: publish::Part::Rules,
        format,
        ..Publication::default()
    };
    publication.of(&document(game), Album::default()).text
}

fn rulebook_of(game: &str) -> String {
    all_words(&printed(game, &kit_of(&[Part::Rules])))
}

const MARKED: &str = "A **bold** and *slanted* line\nand the next (see 6.2).\n\n- one\n- two\n\n\
    > Why so.\n\n| Roll | Hexes |\n| --- | :-: |\n| 1 | {rules.rout.retreat} |\n\n<script>x</script> [a](javascript:x)";

#[test]
fn markdown_is_set_in_type_and_html_is_only_text() {
    let game = with_section(MARKED);
    let html = rules_as(Format::Html, &game);
    for wanted in [
        "<strong>bold</strong> and <em>slanted</em> line<br>",
        "(see <a href=\"#section-6.2\">6.2</a>)",
        "<section id=\"section-6.2\">",
        "<li><p>two</p>",
        "<blockquote>\n<p>Why so.</p>",
        "<td class=\"centred\"><ins class=\"value\">2</ins></td>",
        "&lt;script&gt;",
    ] {
        assert!(html.contains(wanted), "{wanted} in {html}");
    }
    assert!(!html.contains("<script") && !html.contains("href=\"javascript"));
    let words = rulebook_of(&game);
    assert!(
        words.contains("A bold and slanted line and the next"),
        "{words}"
    );
    assert!(
        words.contains("Roll Hexes 1 2") && !words.contains(['*', '|']),
        "{words}"
    );
    let markdown = rules_as(Format::Markdown, &game);
    assert!(
        markdown.contains("A **bold** and *slanted* line\\\nand") && markdown.contains("| 1 | 2 |"),
        "{markdown}"
    );
}

#[test]
fn a_value_is_never_read_as_a_mark() {
    let game = replaced(
        &with_section("The {units.b1.name} stand."),
        "1st Foot",
        "*1st* | Foot",
    );
    assert!(rulebook_of(&game).contains("The *1st* | Foot stand."));
}

#[test]
fn a_citation_and_the_contents_are_links_in_the_kit() {
    let links = |text| {
        let kit = crate::helpers::exported(&with_section(text), &kit_of(&[Part::Rules]));
        let pdf = lopdf::Document::load_mem(&kit).unwrap();
        pdf.get_page_annotations(pdf.get_pages()[&1]).unwrap().len()
    };
    assert_eq!(links("As above (see 6.2)."), links("As above.") + 1);
    assert_eq!(links("As above (see 9.9)."), links("As above."));
}

#[test]
fn unnumbered_sections_and_credits_stand_round_the_numbered_ones() {
    let game = replaced(
        FORD,
        "title = \"The Ford\"",
        "title = \"The Ford\"\ncredits = \"By **us**.\"",
    );
    let game = saved_after(&game, |edit| {
        edit.add_section("Designer's notes")?;
        edit.add_section("1.1 The start")?;
        let path = edit.add_section("A word first")?;
        edit.set(&path.key("front"), true)
    });
    let markdown = rules_as(Format::Markdown, &game);
    let headings = Vec::from_iter(markdown.lines().filter_map(|line| line.strip_prefix("## ")));
    assert_eq!(
        headings[..6],
        [
            "A word first",
            "1.1 The start",
            "5.1 Fire",
            "6.2 Rout",
            "Designer's notes",
            "Credits"
        ]
    );
}

#[test]
fn a_drafted_rulebook_covers_every_rule_and_shows_only_values_that_are_there() {
    let samples = ["marathon", "plancenoit", "brihuega", "cedar-mountain"];
    let samples = samples
        .map(|it| std::fs::read_to_string(format!("../sample_scenarios/{it}.toml")).unwrap());
    for game in SYSTEMS
        .into_iter()
        .chain(samples.iter().map(String::as_str))
        .chain([FORD])
    {
        let game = saved_after(game, |edit| {
            edit.unset(&crate::helpers::path("addenda"))?;
            edit.draft_rulebook()
        });
        let reading = Reading::of(document(&game));
        assert!(DraftSection::uncovered(&reading.game).is_empty());
        let markdown = rules_as(Format::Markdown, &game);
        assert!(
            !markdown.contains(['{', '}']) && markdown.contains("Victory"),
            "{markdown}"
        );
        let codes = [
            "unknown-reference",
            "broken-section-reference",
            "section-on-no-rule",
        ];
        assert!(
            findings(&game).iter().all(|it| !codes.contains(&it.code)),
            "{:?}",
            findings(&game)
        );
    }
}

fn with_example(expectation: &str) -> String {
    let game = replaced(
        &with_section("{examples.fight}"),
        "b3 = \"0504\"",
        "b3 = \"0504\"\nr3 = \"0804\"",
    );
    let game = replaced(&game, "\"cavalry\", combat = 3", "\"cavalry\", combat = 5");
    let game = replaced(
        &game,
        "vanguard = { turn = 1, units = [\"red-horse\"], enter = \"camp\" }\n",
        "",
    );
    format!(
        "{game}\n[examples.fight]\nname = \"The charge\"\nrecord = '''\narrive r1,r2,marshal camp\nmove r3 0704\nend\nend\nattack r3 0604\nroll 3\n{expectation}'''\n"
    )
}

#[test]
fn an_example_is_replayed_so_that_its_odds_follow_the_game() {
    let game = with_example("");
    let words = rulebook_of(&game);
    assert!(
        words.contains("The charge") && words.contains("Hussars move from 0804 to 0704"),
        "{words}"
    );
    let stronger = replaced(&game, "\"cavalry\", combat = 5", "\"cavalry\", combat = 9");
    assert!(
        rulebook_of(&stronger).contains("9 against 8"),
        "{}",
        rulebook_of(&stronger)
    );
    assert!(
        rules_as(Format::Html, &stronger).contains("<img alt=\"The charge\" src=\"data:image/png")
    );
}

#[test]
fn a_broken_example_is_a_finding_and_is_left_out_with_a_warning() {
    let game = with_example("expect units.b1.at 0101");
    assert!(findings(&game).iter().any(|it| it.code == "broken-example"));
    assert!(!rulebook_of(&game).contains("The charge"));
    let warnings = export(&game, &kit_of(&[Part::Rules])).unwrap().warnings();
    assert!(
        warnings[0].starts_with("The example “The charge” is left out"),
        "{warnings:?}"
    );
}

#[test]
fn an_addendums_change_is_printed_once_in_a_designers_words() {
    let change = "changes = [{ path = 'terrain.woods.move.foot', from = 2, to = 3 }]";
    for text in ["Thicker woods.", "Woods cost foot units 3, not 2."] {
        let game = format!(
            "{FORD}\n[addenda.woods]\nname = 'Woods'\ndate = 2025-07-01\nkind = 'change'\nsections = ['6.2']\ntext = '{text}'\n{change}\n"
        );
        let words = all_words(&printed(&game, &kit_of(&Part::ALL)));
        assert_eq!(
            words.matches("Woods cost foot units 3").count(),
            1,
            "{words}"
        );
        assert!(!words.contains('›'));
    }
}

#[test]
fn the_fords_kit_takes_eight_pages() {
    let choices = Choices {
        product: Product::Kit,
        ..Choices::default()
    };
    assert_eq!(printed(FORD, &choices).len(), 8);
}

#[test]
fn a_drafted_section_is_reported_once_its_words_no_longer_hold() {
    use crate::helpers::path;
    let drafted = saved_after(FORD, |edit| {
        edit.unset(&path("addenda"))?;
        edit.draft_rulebook()
    });
    let outdated = |key: &str, value: sandtable_format::document::Value| {
        let game = saved_after(&drafted, |edit| edit.set(&path(key), value));
        findings(&game)
            .iter()
            .filter(|it| it.code == "draft-out-of-date")
            .count()
    };
    assert_eq!(outdated("rules.stacking.limit", 3.into()), 0);
    assert_eq!(outdated("rules.zoc.stop", false.into()), 1);
    assert!(outdated("sides.red.name", "French".into()) >= 1);
}

#[test]
fn an_asterisk_between_figures_is_a_times_sign() {
    assert!(
        rulebook_of(&with_section("Use 2*3 or 4*5, *not* 6.")).contains("Use 2*3 or 4*5, not 6.")
    );
}
