//! The print-and-play kit, as read back from its PDF.

use crate::helpers::{Dice, FORD, ODD_NAME, document, export, exported, for_all, replaced};
use crate::pdfs::{self, Page};
use kurbo::{Point, Rect, Size};
use sandtable_exchange::Export;
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::*;
use sandtable_format::layers::{AsOf, Edition, InForce};
use sandtable_format::model::Kind;

pub fn kit_of(parts: &[Part]) -> Choices {
    let kit = KitChoices {
        parts: parts.iter().copied().collect(),
        ..KitChoices::default()
    };
    Choices {
        product: Product::Kit,
        kit,
        ..Choices::default()
    }
}

pub fn printed(text: &str, choices: &Choices) -> Vec<Page> {
    pdfs::pages(&exported(text, choices))
}

pub fn all_words(pages: &[Page]) -> String {
    pages.iter().map(Page::words).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_near(a: f64, b: f64) {
    assert!((a - b).abs() < 0.05, "{a} is not {b}");
}

/// The coloured square that a point of a counter sheet is on.
fn square_under(page: &Page, point: Point) -> Rect {
    *page.fills.iter().find(|fill| fill.contains(point)).unwrap()
}

#[test]
fn the_kit_has_the_special_rules_with_their_markers_tracks_and_outcomes() {
    let words = |sample: &str, part| {
        let text = std::fs::read_to_string(format!("../sample_scenarios/{sample}.toml")).unwrap();
        all_words(&printed(&text, &kit_of(&[part])))
    };
    for (sample, part, wanted) in [
        (
            "cedar-mountain",
            Part::Charts,
            "The attack of infantry is halved",
        ),
        (
            "cedar-mountain",
            Part::Rules,
            "The attack of infantry is halved",
        ),
        (
            "cedar-mountain",
            Part::Turns,
            "Union units lost 0 1 2 3 4 5 6 7 8 9",
        ),
        (
            "cedar-mountain",
            Part::Turns,
            "They are due once either the turn is 6 to 9 or",
        ),
        ("cedar-mountain", Part::SetUp, "Banks is wrecked"),
        ("brihuega", Part::Counters, "Blown"),
    ] {
        let words = words(sample, part);
        assert!(words.contains(wanted), "{wanted} in {words}");
    }
}

#[test]
fn a_hex_and_a_counter_measure_their_stated_size() {
    for (size, millimetres, paper, width) in [
        ("1/2in", 12.7, Paper::A4, 595.28),
        ("1,6 cm", 16.0, Paper::Letter, 612.0),
    ] {
        let mut choices = Choices {
            counter: Length::of_counter(size).unwrap(),
            ..kit_of(&[Part::Cover, Part::Counters, Part::Map])
        };
        choices.kit.paper = paper;
        let pages = printed(FORD, &choices);
        let fronts = pages
            .iter()
            .find(|page| page.words().contains("sheet 1, fronts"))
            .unwrap();
        let side = millimetres * 72.0 / 25.4;
        assert_near(fronts.size.width, width);
        let square = square_under(fronts, fronts.find("1st Foot")[0]);
        let is_cut_mark = |line: &&Rect| {
            line.width() == 0.0
                && line.height() > 8.0
                && line.y1 < square.y0
                && (square.x0..square.x1).contains(&line.x0)
        };
        let cuts: Vec<_> = fronts
            .lines
            .iter()
            .filter(is_cut_mark)
            .map(|line| line.x0)
            .collect();
        assert_near(cuts[1] - cuts[0], side);
        assert!(
            cuts.len() == 2 && cuts[0] - square.x0 > 3.0 && square.x1 - cuts[1] > 3.0,
            "there is no bleed"
        );

        let map = pages
            .iter()
            .find(|page| page.words().contains("0101"))
            .unwrap();
        let pitch = map.find("0102")[0].y - map.find("0101")[0].y;
        assert_near(pitch, side * 3.0_f64.sqrt() / 1.23);
        let spans_a_hex = |line: &&Rect| {
            [pitch, pitch / 2.0]
                .iter()
                .any(|height| (line.height() - height).abs() < 0.05)
        };
        assert!(
            map.lines.iter().filter(spans_a_hex).count() >= 20,
            "the grid is of another size"
        );
        let stated = format!("a hex {} mm", (pitch / 72.0 * 254.0).round() / 10.0);
        assert!(pages[1].words().contains(&stated), "{}", pages[1].words());
    }
}

#[test]
fn every_unit_appears_once_with_its_back_behind_it() {
    let more: String = (0..400).map(|n| format!("\n[units.x{n}]\nname = 'Unit {n}'\nformation = 'red-foot'\ntype = 'infantry'\ncombat = [{n}, 0.5]\nmove = 1\n")).collect();
    let text = format!("{FORD}{more}");
    let in_force = InForce::resolve(&document(&text), &Edition::default(), None);
    for backs in [Backs::Duplex, Backs::Fold] {
        let mut choices = kit_of(&[Part::Cover, Part::Counters]);
        choices.kit.backs = backs;
        let pages = printed(&text, &choices);
        let stride = if backs == Backs::Duplex { 2 } else { 1 };
        let sheets: Vec<_> = pages[2..].chunks(stride).collect();
        assert!(sheets.len() > 1);
        for (id, unit) in in_force.game().units.iter() {
            let name = in_force.game().name_of(Kind::Unit, id);
            let fronts = sheets
                .iter()
                .flat_map(|sheet| sheet[0].find(&name).into_iter().map(move |at| (sheet, at)));
            let fronts: Vec<_> = fronts
                .filter(|(sheet, at)| backs == Backs::Duplex || at.x < sheet[0].size.width / 2.0)
                .collect();
            let [(sheet, at)] = fronts[..] else {
                panic!("{name} has {} fronts", fronts.len())
            };
            let front = square_under(&sheet[0], at).center();
            let reverse = &sheet[stride - 1];
            let behind = Point::new(reverse.size.width - front.x, front.y);
            let back = square_under(reverse, behind);
            assert!(back.center().distance(behind) < 0.05);
            assert_eq!(
                reverse.find(&name).iter().any(|&at| back.contains(at)),
                unit.steps() > 1,
                "{name}"
            );
        }
    }
}

#[test]
fn a_unit_of_four_steps_has_two_counters() {
    let text = format!(
        "{FORD}[units.big]\nname = 'Big'\nformation = 'red-foot'\ntype = 'infantry'\ncombat = [9, 8, 7, 6]\nmove = 1\n"
    );
    let pages = printed(&text, &kit_of(&[Part::Counters]));
    let counts = |page: &Page| ["9-1", "8-1", "7-1", "6-1"].map(|factors| page.find(factors).len());
    assert_eq!(
        [counts(&pages[0]), counts(&pages[1])],
        [[1, 0, 1, 0], [0, 1, 0, 1]]
    );
}

#[test]
fn tiles_overlap_and_hold_every_hex_and_one_sheet_holds_them_all() {
    let mut choices = Choices {
        counter: Length::inches(1.0),
        ..kit_of(&[Part::Map])
    };
    let pages = printed(FORD, &choices);
    let (key, tiles) = pages.split_first().unwrap();
    assert!(
        tiles.len() >= 4
            && key.words().contains("How the map's pages lie")
            && key.find("B2").len() == 1
    );
    let ground = InForce::resolve(&document(FORD), &Edition::default(), None)
        .reading
        .ground
        .clone();
    let shows = |page: &Page, label: &str| {
        page.find(label)
            .iter()
            .any(|&at| page.fills[0].contains(at) && page.size.to_rect().contains(at))
    };
    assert!(ground.hexes().all(|hex| {
        tiles
            .iter()
            .any(|tile| shows(tile, ground.label(hex).as_str()))
    }));
    // The crosses of two neighbours are at the same place of the map, measured from a number that both have.
    let shared = tiles[0]
        .texts
        .iter()
        .find(|(text, _)| ground.hex(text).is_some() && !tiles[1].find(text).is_empty())
        .unwrap();
    let crosses = |page: &Page| {
        let crosses = page
            .lines
            .iter()
            .filter(|line| (line.size() - Size::new(8.0, 8.0)).to_vec2().length() < 0.03);
        crosses
            .map(|cross| cross.center() - page.find(&shared.0)[0])
            .collect::<Vec<_>>()
    };
    assert_eq!(
        crosses(&tiles[0])
            .iter()
            .filter(|&&a| crosses(&tiles[1]).iter().any(|&b| (a - b).length() < 0.05))
            .count(),
        4
    );

    choices.kit.one_sheet = true;
    let [sheet] = &printed(FORD, &choices)[..] else {
        panic!("there is more than one sheet")
    };
    assert!(
        sheet.size.width > 900.0
            && ground
                .hexes()
                .all(|hex| shows(sheet, ground.label(hex).as_str()))
    );
}

#[test]
fn every_page_names_the_game_its_date_and_its_fingerprint() {
    let stamp = |text: &str, as_of: AsOf| {
        let choices = Choices {
            edition: Edition {
                as_of,
                ..Edition::default()
            },
            ..kit_of(&Part::ALL)
        };
        let pages = printed(text, &choices);
        let stamps: Vec<_> = pages
            .iter()
            .map(|page| page.texts[page.texts.len() - 2].0.clone())
            .collect();
        assert!(stamps.iter().all(|stamp| *stamp == stamps[0]), "{stamps:?}");
        stamps[0].clone()
    };
    let latest = stamp(FORD, AsOf::Latest);
    let first = stamp(FORD, AsOf::Printed);
    assert!(
        latest.starts_with("The Ford")
            && latest.contains("as of 15 June 2025")
            && first.contains("as printed")
    );
    assert_ne!(latest[latest.len() - 9..], first[first.len() - 9..]);
    assert_ne!(
        stamp(&replaced(FORD, "turns = 10", "turns = 11"), AsOf::Latest),
        latest
    );
    let private = format!(
        "# A comment.\n{FORD}\n[notes]\ntitle = 'Secret'\n[addenda.later]\ndate = 2030-01-01\nkind = 'tip'\ntext = 'Later'\n"
    );
    assert_eq!(stamp(&private, AsOf::Printed), first);
}

#[test]
fn the_cards_are_written_from_the_data() {
    let bytes = exported(FORD, &kit_of(&Part::ALL));
    let words = all_words(&pdfs::pages(&bytes));
    let (fonts, embedded) = pdfs::fonts(&bytes);
    assert!(fonts >= 4 && embedded == fonts && bytes == exported(FORD, &kit_of(&Part::ALL)));
    for expected in [
        "rules of the march",
        "Held on 1–3",
        "Draw up to 1 a turn",
        "Blue set-up",
        "0605",
        "Terrain effects",
        "Blue defensive fire",
        "Rules of play",
        "Routed units run two hexes.",
    ] {
        assert!(words.contains(expected), "{expected} is not in {words}");
    }
}

#[test]
fn only_what_changed_since_a_day_is_printed() {
    let addendum = |change: &str| {
        format!(
            "{FORD}\n[addenda.new]\ndate = 2026-01-05\nkind = 'correction'\ntext = 'Mended.'\nchanges = [{change}]\n"
        )
    };
    let mut choices = Choices {
        counter: Length::inches(1.0),
        ..kit_of(&Part::ALL)
    };
    choices.kit.since = Some("2026-01-05".parse().unwrap());
    let captions = |text: &str| export(text, &choices).unwrap().captions();

    let counter = addendum("{ path = 'units.b2.move', to = 9 }");
    assert_eq!(
        captions(&counter),
        [
            "Cover",
            "Errata and clarifications",
            "Counter sheet 1, fronts",
            "Counter sheet 1, backs",
            "Dawn at the ford"
        ]
    );
    let pages = printed(&counter, &choices);
    assert!(
        pages[2].find("2nd Foot").len() == 1
            && pages[2].find("1st Foot").is_empty()
            && pages[2].find("Turn").is_empty()
    );
    assert!(pages[1].words().contains("Mended.") && !pages[1].words().contains("Routed units"));

    let corner = addendum("{ path = 'map.terrain.0101', to = 'woods' }");
    assert_eq!(
        captions(&corner),
        ["Cover", "Errata and clarifications", "Map A1"]
    );
    choices.kit.parts = [Part::Counters].into();
    assert!(
        export(&corner, &choices)
            .err()
            .unwrap()
            .to_string()
            .contains("None of the chosen parts has changed")
    );
}

#[test]
fn names_come_out_as_typed_and_notes_only_when_asked_for() {
    let long = "Wolmirstedter".repeat(30);
    let text = replaced(
        &replaced(FORD, "\"1st Foot\"", &format!("'{ODD_NAME}'")),
        "Routed units run two hexes.",
        &long,
    );
    let text = format!("{text}\n[notes]\ntitle = 'Secret'\n");
    let mut choices = kit_of(&[Part::Counters, Part::Errata]);
    let pages = printed(&text, &choices);
    assert!(pages[0].find(ODD_NAME).len() == 1 && !all_words(&pages).contains("Secret"));
    assert!(all_words(&pages).replace(' ', "").contains(&long));
    choices.with_notes = true;
    assert!(all_words(&printed(&text, &choices)).contains("Secret"));
    assert_eq!(export(&text, &choices).unwrap().warnings(), [""; 0]);
    // No font has a letter that Unicode leaves unassigned.
    assert!(
        export(&replaced(FORD, "1st Foot", "\u{378}"), &choices)
            .unwrap()
            .warnings()[0]
            .contains("No font on this computer")
    );
}

#[test]
fn a_game_with_any_mistakes_still_exports() {
    let whole = document(FORD);
    for_all(24, Dice::any(), |mut dice| {
        let game = (0..12).fold(whole.clone(), |game, _| {
            crate::mutations::mutate(&game, &mut dice)
        });
        for product in Product::ALL {
            let export = Export::new(
                &game,
                Album::default(),
                &Choices {
                    product,
                    ..Choices::default()
                },
            )
            .unwrap();
            let page = export
                .preview(dice.below(export.captions().len()), Size::new(90.0, 90.0))
                .unwrap();
            assert_eq!(page.width().max(page.height()), 90);
        }
    });
    for product in Product::ALL {
        let choices = Choices {
            product,
            ..Choices::default()
        };
        assert!(exported("format = 1", &choices).len() > 100);
        assert!(export("format = 1", &choices).unwrap().warnings()[0].starts_with("The game has"));
    }
}

#[test]
fn a_counter_size_is_read_as_people_write_it() {
    for text in ["5/8in", "5/8\"", "0.625 IN", "15,875mm", " 1.5875 cm"] {
        assert_near(Length::of_counter(text).unwrap().points(), 45.0);
    }
    assert!(
        ["15", "", "1/0in", "2mm", "3 in", "big"]
            .iter()
            .all(|text| Length::of_counter(text).is_err())
    );
}
