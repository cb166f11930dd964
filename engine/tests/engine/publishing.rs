//! The errata sheet and the living rulebook, as they are given out.

use crate::helpers::{Dice, FORD, document, for_all, replaced};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use sandtable_exchange::import::NewAddenda;
use sandtable_exchange::import::sheet::Sheet;
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::publish::{Format, Part, Publication};
use sandtable_format::document::Value;
use sandtable_format::model::{AddendumKind, Reading};

const MARATHON: &str = include_str!("../../../sample_scenarios/marathon.toml");

/// Pieces of text that mean something to Markdown, to HTML or to the reader of sheets.
pub const AWKWARD: &str = "3.2 Stacking¦(correction)¦(tip):¦[6.2]¦§7¦Correction:¦The Map:¦Credits¦Thanks to all¦Page 2¦4 October 2025¦\
    Updated 10/4/2025¦Changes to the game¦**bold**¦*¦_a_¦`x`¦~~¦#¦##¦>¦-¦---¦===¦+¦•¦1.¦2)¦(a)¦|¦\\¦<b>¦</p>¦<!--¦&amp;¦&#10;¦&¦\
    [a](b)¦![¦and¦see¦two-¦Hussars¦Hex 0902¦é“ß”¦:¦.¦,¦(¦)¦7¦a@b.cd¦—¦\u{a0}¦\u{feff}";

fn awkward(dice: &mut Dice, most: usize, gaps: &[&str]) -> String {
    let pieces: Vec<_> = AWKWARD.split('¦').collect();
    let text: String = (0..=dice.below(most))
        .map(|_| [dice.pick(&pieces), dice.pick(gaps)].concat())
        .collect();
    text.trim().into()
}

fn awkward_game(dice: &mut Dice) -> Value {
    let entry = |dice: &mut Dice| {
        let sections = [
            "3.2",
            "10.1.3",
            "6.2a",
            "7",
            "A.1",
            "Appendix B",
            "3.2-3.4",
            "(map)",
        ];
        let sections: Vec<_> = sections.into_iter().filter(|_| dice.one_in(7)).collect();
        let name = Some(awkward(dice, 4, &[" ", " ", ""]))
            .filter(|name| !name.is_empty() && !dice.one_in(3));
        let fields = [
            (
                "date",
                dice.pick(&["2024-02-29", "2025-03-01", "2025-10-04"])
                    .into(),
            ),
            ("kind", dice.pick(&AddendumKind::ALL).word().into()),
            ("sections", Value::list(sections)),
            (
                "text",
                awkward(
                    dice,
                    10,
                    &[
                        " ", " ", " ", "", "  ", "\t", "\n", "\n\n", "\n\n", "\n\n\n", " \n ",
                    ],
                )
                .into(),
            ),
            (
                "changes",
                Value::list(
                    dice.one_in(3)
                        .then(|| crate::helpers::value("{ path = 'subtitle', to = '- 1. <i>' }")),
                ),
            ),
        ];
        Value::table(
            fields
                .into_iter()
                .chain(name.map(|name| ("name", name.into()))),
        )
    };
    let addenda =
        Value::table((0..=dice.below(4)).map(|number| (format!("entry-{number}"), entry(dice))));
    Value::table([
        ("title", awkward(dice, 3, &[" "]).into()),
        ("addenda", addenda),
    ])
}

fn published(game: &Value, part: Part, format: Format, since: Option<&str>) -> String {
    Publication {
        part,
        format,
        since: since.map(|day| day.parse().unwrap()),
        ..Publication::default()
    }
    .of(game, Album::default())
    .text
}

fn must_read_back(game: &Value) {
    let markdown = published(game, Part::Errata, Format::Markdown, None);
    let sheet = Sheet::read(&markdown, None).unwrap();
    let game = Reading::of(game.clone()).game;
    let mut written: Vec<_> = game
        .addenda
        .iter()
        .map(|(id, it)| (it.heading(id), it.clone()))
        .collect();
    written.sort_by_key(|(_, addendum)| addendum.date);
    let written: Vec<_> = written
        .into_iter()
        .map(|(name, it)| (it.date, it.kind, it.sections, name, it.text))
        .collect();
    let read = sheet
        .entries
        .iter()
        .cloned()
        .map(|it| (it.date, Some(it.kind), it.sections, it.name, Some(it.text)));
    assert_eq!(read.collect::<Vec<_>>(), written, "{markdown}");
    assert_eq!(NewAddenda::new(sheet, &game).new_count(), 0, "{markdown}");
}

#[test]
fn an_exported_sheet_imports_back_to_the_same_entries() {
    for game in [FORD, MARATHON] {
        must_read_back(&document(game));
    }
    for_all(300, Dice::any(), |mut dice| {
        must_read_back(&awkward_game(&mut dice))
    });
}

/// The words that a Markdown reader shows. It must find no mark-up but the sheet's own.
fn shown(markdown: &str) -> String {
    let words = Parser::new_ext(
        markdown,
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH,
    )
    .map(|event| match event {
        Event::Text(text) => text.into_string(),
        Event::HardBreak => "\n".into(),
        Event::End(TagEnd::Paragraph | TagEnd::Heading(_)) => "\n\n".into(),
        Event::Start(
            Tag::Paragraph
            | Tag::Heading { .. }
            | Tag::BlockQuote(_)
            | Tag::List(None)
            | Tag::Item
            | Tag::Strong,
        )
        | Event::End(_) => String::new(),
        other => panic!("{other:?} in:\n{markdown}"),
    });
    words.collect()
}

#[test]
fn a_designers_text_stays_text() {
    for_all(150, Dice::any(), |mut dice| {
        let game = awkward_game(&mut dice);
        let markdown = published(&game, Part::Errata, Format::Markdown, None);
        for addendum in Reading::of(game.clone()).game.addenda.values() {
            let is_shown = |text: &String| shown(&markdown).contains(text);
            assert!(
                addendum.text.iter().chain(&addendum.name).all(is_shown),
                "{addendum:?} in:\n{markdown}"
            );
        }
        for part in [Part::Errata, Part::Rules] {
            let page = published(&game, part, Format::Html, None);
            assert!(
                ["<b>", "<i>", "<!--"].iter().all(|tag| !page.contains(tag)),
                "{page}"
            );
            assert_eq!(
                page.matches("<p").count(),
                page.matches("</p>").count(),
                "{page}"
            );
        }
    });
}

#[test]
fn the_sheet_tells_data_changes_in_words_and_can_begin_at_a_date() {
    let sheet = published(
        &document(FORD),
        Part::Errata,
        Format::Markdown,
        Some("2025-06-15"),
    );
    assert!(
        sheet.contains(
            "## 15 June 2025\n\n### §6.2 Longer rout (change)\n\nRouted units run two hexes.\n"
        ),
        "{sheet}"
    );
    assert!(
        sheet.contains("Rout distance is now 2 hexes, not 1.\n")
            && !sheet.contains("rules.rout")
            && !sheet.contains("Fired"),
        "{sheet}"
    );
    let rewritten = published(&document(MARATHON), Part::Errata, Format::Markdown, None);
    assert!(
        rewritten.contains("§7.3.2 is now: “For each rout result"),
        "{rewritten}"
    );
}

#[test]
fn the_living_rules_have_their_values_and_a_bar_by_each_change() {
    let rules = published(&document(FORD), Part::Rules, Format::Markdown, None);
    let rout = "> A routed unit runs 2 hexes toward a leader or its own edge. Fire (5.1) can cause a rout.\n>\n\
        > *Change of 15 June 2025: Longer rout*\n";
    assert!(
        rules.contains(rout) && !rules.contains("takes a Fired marker"),
        "{rules}"
    );
    assert!(
        rules
            .split_once("## Other addenda")
            .unwrap()
            .1
            .contains("Hex 0702 is woods."),
        "{rules}"
    );
    let recent = published(
        &document(FORD),
        Part::Rules,
        Format::Html,
        Some("2025-06-15"),
    );
    assert!(
        recent.contains("runs <del>1</del><ins class=\"value\">2</ins> hexes")
            && !recent.contains("may shoot"),
        "{recent}"
    );
}

#[test]
fn a_bar_is_beside_the_paragraph_that_its_entry_changed() {
    let game = replaced(FORD, "own edge. Fire", "own edge.\\n\\nIt stops.\\n\\nFire")
        + "[addenda.shots]\ndate = 2025-07-01\nkind = 'rewrite'\ntext = 'Shots.'\n\
           changes = [{ path = 'rulebook.\"6.2\".text', replace = { old = 'can cause', new = 'never causes' } }]\n\
           [addenda.run]\ndate = 2025-07-02\nkind = 'tip'\nsections = ['6.2']\ntext = 'Run early.'\n";
    let rules = published(&document(&game), Part::Rules, Format::Markdown, None);
    let expected = "> *Change of 15 June 2025: Longer rout*\n\nIt stops.\n\n> Fire (5.1) never causes a rout.\n>\n\
        > *Rewrite of 1 July 2025: Shots*\n\n> *Tip of 2 July 2025: Run (§6.2)*\n>\n> Run early.\n";
    assert!(rules.contains(expected), "{rules}");
}

#[test]
fn an_entry_in_conflict_is_given_out_without_its_changes_and_reported() {
    let game = document(&replaced(FORD, "from = 1, to = 2", "from = 3, to = 2"));
    let sheet = Publication {
        format: Format::Markdown,
        ..Publication::default()
    }
    .of(&game, Album::default());
    assert_eq!(
        sheet.faults,
        ["“Longer rout” is in conflict, so its data changes are left out."]
    );
    assert!(
        sheet.text.contains("Routed units run two hexes.") && !sheet.text.contains("→ 2"),
        "{}",
        sheet.text
    );
}
