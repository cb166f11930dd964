//! SVG pictures, the design of counters and markers, and the panels of the sheet.

use crate::helpers::{FORD, document, exported, path, replaced, saved_after};
use crate::kits::{all_words, kit_of, printed};
use crate::pdfs;
use sandtable_exchange::Export;
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::{Choices, Part, Product};
use sandtable_format::model::{MapCorner, Panel, PanelKind, Reading};
use sandtable_scene::Sheet;
use sandtable_scene::render::Progress;

fn svg(contents: &str) -> String {
    format!(
        "<?xml version='1.0'?>\n<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>{contents}</svg>"
    )
}

/// The Ford, with a picture for its infantry.
fn with_picture(picture: &str, choices: &Choices) -> Export {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("man.svg"), picture).unwrap();
    let mut album = Album::default();
    let name = album.adopt(&folder.path().join("man.svg")).unwrap();
    let game = saved_after(FORD, |edit| {
        edit.set(&path("unit_types.infantry.picture"), &name)
    });
    Export::new(&document(&game), album, choices).unwrap()
}

#[test]
fn an_svg_stays_vectors_and_a_silhouette_takes_the_counters_ink() {
    let as_svg = |picture: &str| {
        let choices = Choices {
            product: Product::Svg,
            ..Choices::default()
        };
        String::from_utf8(
            with_picture(picture, &choices)
                .bytes(&Progress::default())
                .unwrap(),
        )
        .unwrap()
    };
    let silhouette =
        svg("<circle cx='5' cy='5' r='4' fill='#123457'/><path d='M0 0L9 9' stroke='#123457'/>");
    let coloured = svg(
        "<circle cx='5' cy='5' r='4' fill='#123457'/><rect width='3' height='3' fill='#765431'/>",
    );
    assert!(!as_svg(&silhouette).contains("#123457"));
    assert!(as_svg(&coloured).contains("#123457") && as_svg(&coloured).contains("#765431"));
    assert!(!as_svg(&coloured).contains("<image"));
    let kit = with_picture(&coloured, &kit_of(&[Part::Counters]));
    assert!(kit.warnings().is_empty());
    assert_eq!(
        pdfs::pages(&kit.bytes(&Progress::default()).unwrap())[0].pictures,
        0
    );
}

#[test]
fn an_svg_that_is_not_plain_shapes_is_refused_with_the_cause() {
    let deep = format!(
        "{}<rect width='1' height='1'/>{}",
        "<g>".repeat(5000),
        "</g>".repeat(5000)
    );
    for (picture, cause) in [
        (svg("<text>1st</text>"), "has live text"),
        (
            svg("<image href='other.png' width='5' height='5'/>"),
            "has a photograph",
        ),
        (
            svg(
                "<filter id='f'><feGaussianBlur stdDeviation='1'/></filter><rect width='5' height='5' filter='url(#f)'/>",
            ),
            "has a blur",
        ),
        (svg(""), "has nothing drawn"),
        (svg("<rect"), "is damaged"),
        (svg(&deep), "is damaged"),
        ("<html></html>".into(), "is not a PNG, JPEG or SVG"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.svg");
        std::fs::write(&file, picture).unwrap();
        let refusal = Album::default().adopt(&file).unwrap_err().to_string();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

#[test]
fn corners_and_backs_show_what_the_design_says() {
    let design =
        "\n[counters]\ntop_left = 'hex-or-turn'\nbottom_right = 'movement'\nback = 'formation'\n";
    let game = replaced(
        FORD,
        "name = \"Bowmen\"",
        "name = \"Bowmen\", short_name = \"Bows\"",
    ) + design;
    let pages = printed(&game, &kit_of(&[Part::Counters]));
    let fronts = pages[0].words();
    for wanted in ["0605", "T3", "Bows", "1-3 "] {
        assert!(fronts.contains(wanted), "{wanted} in {fronts}");
    }
    assert!(!fronts.contains("Bowmen") && !fronts.contains("1-3-4"));
    assert!(
        pages[1].words().contains("Blue Army"),
        "{}",
        pages[1].words()
    );
}

#[test]
fn a_plain_marker_is_given_a_back_and_a_quantity() {
    let game = saved_after(FORD, |edit| {
        let markers = edit.get(&path("rules.markers")).unwrap().members();
        let index = markers
            .iter()
            .position(|it| it.as_text() == Some("Disrupted"))
            .unwrap();
        let marker = path("rules.markers").member(index);
        edit.set(&marker.key("back"), "Shaken")?;
        edit.set(&marker.key("quantity"), 3)
    });
    let pages = printed(&game, &kit_of(&[Part::Counters]));
    assert_eq!(
        (
            pages[0].find("Disrupted").len(),
            pages[1].find("Shaken").len()
        ),
        (3, 3)
    );
}

#[test]
fn what_the_game_does_not_use_is_not_printed() {
    let game = saved_after(FORD, |edit| {
        edit.set(
            &path("terrain.jungle"),
            crate::helpers::value("{ symbol = 'j', move = 3 }"),
        )?;
        edit.set(
            &path("results.ZZ"),
            crate::helpers::value("{ defender.lose = 1 }"),
        )?;
        edit.unset(&path("addenda"))?;
        edit.set(&path("rules.fire.fired_markers"), false)
    });
    let words = all_words(&printed(
        &game,
        &kit_of(&[Part::Charts, Part::Counters, Part::Map]),
    ));
    assert!(words.contains("Marsh") && words.contains("Routed"));
    assert!(
        ["Jungle", "ZZ", "Fired"]
            .iter()
            .all(|it| !words.contains(it)),
        "{words}"
    );
}

#[test]
fn phases_and_formations_follow_their_sides_name() {
    let game = saved_after(FORD, |edit| edit.set(&path("sides.red.name"), "French"));
    let words = all_words(&printed(&game, &kit_of(&[Part::Charts])));
    assert!(
        words.contains("French move") && !words.contains("Red move"),
        "{words}"
    );
}

fn sheet_of(game: &str) -> Sheet {
    Sheet::new(Reading::of(document(game)).into(), None)
}

#[test]
fn the_panels_that_are_placed_for_the_designer_cover_nothing() {
    for name in ["ford", "plancenoit", "brihuega", "cedar-mountain"] {
        let sheet =
            sheet_of(&std::fs::read_to_string(format!("../sample_scenarios/{name}.toml")).unwrap());
        let cards = sheet.cards.iter().filter(|card| card.track.is_some());
        let mut taken = Vec::from_iter(cards.map(|card| card.rect).chain([sheet.frame]));
        for panel in &sheet.panels {
            assert!(
                taken
                    .iter()
                    .all(|it| it.intersect(panel.rect).is_zero_area()),
                "{name}: {}",
                panel.heading
            );
            taken.push(panel.rect);
        }
    }
}

#[test]
fn a_panel_is_on_the_picture_the_kit_and_the_module() {
    let game = saved_after(FORD, |edit| {
        edit.add_panel(&Panel::of_kind(PanelKind::HoldingBox))
    });
    let game = saved_after(&game, |edit| {
        edit.set(&path("panels.holding-box.name"), "Prisoners")?;
        edit.move_panel(
            &"holding-box".into(),
            MapCorner::SouthWest,
            (0.5, -3.0).into(),
            Some(3.0),
        )?;
        edit.remove_panel(&"terrain-key".into())
    });
    let sheet = sheet_of(&game);
    assert!(
        sheet
            .frame
            .contains_rect(sheet.panel(&"holding-box".into()).unwrap().rect)
    );
    let of = |product| {
        exported(
            &game,
            &Choices {
                product,
                ..Choices::default()
            },
        )
    };
    let picture = String::from_utf8(of(Product::Svg)).unwrap();
    let kit = all_words(&printed(&game, &kit_of(&[Part::Map])));
    for words in [picture, kit] {
        assert!(
            words.contains("PRISONERS")
                && words.contains("TURN TRACK")
                && !words.contains("TERRAIN KEY")
        );
    }
    let mut module = zip::ZipArchive::new(std::io::Cursor::new(of(Product::Vassal))).unwrap();
    let build = std::io::read_to_string(module.by_name("buildFile.xml").unwrap()).unwrap();
    assert!(build.contains("name=\"Prisoners\""));
}
