//! Pictures whose files are not there.

use crate::helpers::{FORD, document, exported, findings, replaced};
use crate::map_pictures::{decoded, unlike};
use sandtable_engine::{GameFile, Options, Severity};
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::{Choices, MapChoices, PictureSize, Product};
use sandtable_format::model::PicturePath;

fn with_picture(after: &str, file: &str) -> String {
    replaced(FORD, after, &format!("{after} picture = '{file}',"))
}

#[test]
fn every_kind_of_picture_is_reported_until_its_file_is_there() {
    let in_variant =
        |change: &str| replaced(FORD, "{ path = \"hexsides.stream.move\", to = 0 }", change);
    let games = [
        with_picture("\"Guards\",", "art/it.png"),
        with_picture("symbol = \"w\",", "art/it.png"),
        with_picture("cavalry = {", "art/it.png"),
        replaced(
            FORD,
            "name = \"Red\",",
            "counter = { picture = 'art/it.png' },",
        ),
        format!("{FORD}\n[map.scan]\npicture = 'art/it.png'\n"),
        in_variant("{ path = 'units.r1.picture', add = 'art/it.png' }"),
        in_variant("{ path = 'sides.red.counter', add = { picture = 'art/it.png' } }"),
    ];
    for text in games {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("game.toml");
        std::fs::write(&file, &text).unwrap();
        let check = || {
            GameFile::read(&file)
                .unwrap()
                .check(&Options::default())
                .unwrap()
        };
        let [finding] = &check()[..] else {
            panic!("{:#?}", check())
        };
        assert_eq!(
            (finding.code, finding.severity),
            ("missing-picture", Severity::Warning)
        );
        assert!(
            text.lines()
                .nth(finding.line - 1)
                .unwrap()
                .contains("art/it.png"),
            "{finding:?}"
        );
        assert_eq!(findings(&text), []);

        std::fs::create_dir(folder.path().join("art")).unwrap();
        std::fs::write(folder.path().join("art/it.png"), "Not a picture").unwrap();
        assert!(check()[0].message.contains("is not a PNG, JPEG or SVG"));
        image::RgbaImage::new(2, 2)
            .save(folder.path().join("art/it.png"))
            .unwrap();
        assert_eq!(check(), []);
    }
}

#[test]
fn a_text_that_only_reads_like_a_picture_is_none() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.toml");
    std::fs::write(&file, replaced(FORD, "Hex 0702 is woods.", "See woods.png")).unwrap();
    assert_eq!(
        GameFile::read(file)
            .unwrap()
            .check(&Options::default())
            .unwrap(),
        []
    );
}

#[test]
fn a_picture_that_is_chosen_and_not_yet_saved_is_not_missing() {
    let elsewhere = tempfile::tempdir().unwrap();
    let file = elsewhere.path().join("eagle.png");
    image::RgbaImage::new(2, 2).save(&file).unwrap();
    let mut album = Album::default();
    let picture = album.adopt(&file).unwrap();
    let named = PicturePath::all_in(&document(&with_picture("\"Guards\",", picture.as_str())));
    assert!(album.missing(&named).is_empty());
    assert_eq!(Album::default().missing(&named).len(), 1);
}

#[test]
fn the_usual_symbol_and_stamp_are_drawn_meanwhile() {
    let map = MapChoices {
        size: PictureSize::Width(700),
        tracks: false,
        ..MapChoices::default()
    };
    for product in [Product::Png, Product::Svg] {
        let choices = Choices {
            product,
            map: map.clone(),
            ..Choices::default()
        };
        let usual = exported(FORD, &choices);
        assert!(exported(&with_picture("\"1st Foot\",", "lost.png"), &choices) == usual);
    }
    let png = Choices {
        product: Product::Png,
        map,
        ..Choices::default()
    };
    let picture = |text: &str| decoded(&exported(text, &png));
    let usual = picture(FORD);
    let bare = picture(&replaced(
        FORD,
        "symbol = \"w\",",
        "symbol = \"w\", stamp = 'none',",
    ));
    let meanwhile = picture(&with_picture("symbol = \"w\",", "lost.png"));
    // The trees overlap in another order.
    assert!(10 * unlike(&meanwhile, &usual) < unlike(&bare, &usual));
}
