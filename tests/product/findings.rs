//! Repairing, dismissing and explaining findings in the window.

use crate::designer::{Designer, FORD, replaced};
use egui::Key;
use serde_json::json;

fn saved_text(designer: &mut Designer) -> String {
    designer.save();
    std::fs::read_to_string(designer.file()).unwrap()
}

#[test]
fn a_fix_is_previewed_made_and_undone_in_one_step() {
    let spoiled = FORD.replace(
        "type = \"infantry\", combat = 2",
        "type = \"infantri\", combat = 2",
    );
    let mut designer = Designer::with_game(&spoiled);
    designer
        .must_see("1 error in all")
        .click("Repair…")
        .must_see("Infantri → Infantry")
        .click("Cancel");
    assert_eq!(saved_text(&mut designer), spoiled);
    designer
        .choose("Repair…", "Change “infantri” to “infantry”")
        .must_see("Nothing is wrong with this game.");
    assert_eq!(saved_text(&mut designer), FORD);
    designer.command(Key::Z).must_see("1 error in all");
    assert_eq!(saved_text(&mut designer), spoiled);
}

#[test]
fn the_inspector_offers_the_fix_too() {
    let mut designer = Designer::with_game(&replaced(FORD, "\"1-3\"", "\"2-3\""));
    let offers = |designer: &Designer| {
        designer
            .texts()
            .iter()
            .filter(|text| *text == "Repair…")
            .count()
    };
    assert_eq!(offers(&designer), 1);
    assert_eq!(offers(designer.click_box("defile")), 2);
    assert_eq!(saved_text(designer.choose("Repair…", "Delay on 1-3")), FORD);
}

#[test]
fn an_error_that_bars_the_playtest_is_repaired_there() {
    let mut designer =
        Designer::with_game(&replaced(FORD, "table = \"melee\"", "table = \"mellee\""));
    designer
        .press(Key::F5)
        .must_see("cannot be played yet")
        .choose("Repair…", "Change “mellee” to “melee”");
    assert!(!designer.sees("cannot be played yet"));
}

#[test]
fn a_wider_delay_makes_a_column_late_which_is_dismissed_and_brought_back() {
    let mut designer = Designer::with_game(&replaced(FORD, "turns = 10", "turns = 7"));
    designer
        .click_box("defile")
        .click("Held on 1-5")
        .must_see("a chance of only 42% of entering the map by turn 7");
    assert!(
        designer
            .texts()
            .iter()
            .any(|text| text.starts_with("Red Foot and The Marshal have a chance"))
    );
    designer
        .must_see("1 warning in all")
        .click("Dismiss…")
        .type_text("The race is the point.")
        .press(Key::Enter);
    assert_eq!(
        designer.must_see("0 warnings in all").save()["dismissed"],
        json!([{
            "code": "arrives-too-late",
            "path": "scenarios.main.reinforcements.column.turn",
            "reason": "The race is the point.",
        }])
    );
    designer
        .reopen()
        .must_see("0 warnings in all")
        .click("1 dismissed")
        .must_see("“The race is the point.”");
    designer
        .click("Bring back")
        .must_see("1 warning in all")
        .must_see("arrives-too-late: ");
    assert_eq!(designer.save().get("dismissed"), None);
}

#[test]
fn a_dismissal_whose_finding_has_gone_can_be_forgotten() {
    let entry = "dismissed = [{ code = 'never-placed', path = 'units.b1' }]\n";
    let mut designer = Designer::with_game(&replaced(
        FORD,
        "format = 1\n",
        &format!("format = 1\n{entry}"),
    ));
    designer
        .click("1 dismissed")
        .must_see("Not found at present: never-placed, of Unit “1st Foot”.")
        .click("Forget");
    assert_eq!(saved_text(&mut designer), FORD);
}

#[test]
fn an_error_is_explained_and_cannot_be_dismissed() {
    let mut designer = Designer::with_game(&replaced(FORD, "\"1-3\"", "\"1-6\""));
    assert!(!designer.sees("Dismiss…"));
    designer
        .click("Explain")
        .must_see("Delay never clears")
        .must_see("The road is closed for good.");
    assert!(!designer.click("Close").sees("The road is closed for good."));
}

#[test]
fn a_later_addendum_in_conflict_is_a_warning_that_is_repaired_from_an_earlier_date() {
    let mut designer = Designer::with_game(&replaced(FORD, "from = 1, to = 2", "from = 3, to = 2"));
    designer
        .must_see("1 error in all")
        .choose("As of", "As printed");
    designer
        .must_see("0 errors in all")
        .must_see("1 warning in all")
        .click("addendum-conflict: *");
    designer
        .must_see("Rout distance: 3 → 2 hexes")
        .choose("Repair…", "Make the change start from 1");
    assert_eq!(saved_text(&mut designer), FORD);
}

/// The window looks at the files once a second.
fn await_words(designer: &mut Designer, words: &str) {
    for _ in 0..3000 {
        if designer.settle().sees(words) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    designer.must_see(words);
}

#[test]
fn the_finding_of_a_picture_comes_and_goes_with_its_file() {
    let mut designer = Designer::with_game(&replaced(
        FORD,
        "\"Guards\",",
        "\"Guards\", picture = \"eagle.png\",",
    ));
    designer
        .click("missing-picture: The picture eagle.png is not there*")
        .must_see("eagle.png");
    let file = designer.folder.path().join("eagle.png");
    image::RgbaImage::new(4, 4).save(&file).unwrap();
    await_words(&mut designer, "Nothing is wrong with this game.");
    std::fs::remove_file(file).unwrap();
    await_words(&mut designer, "missing-picture: ");
    assert_eq!(
        saved_text(designer.choose("Repair…", "Do without eagle.png")),
        FORD
    );
}

#[test]
fn a_cut_road_is_shown_on_the_map_and_joined() {
    let mut designer = Designer::with_game(&replaced(FORD, "0704 0804 0904", "0704\", \"0904"));
    designer.click("road-in-pieces: The road has a gap between 0704 and 0904*");
    assert!(designer.sees("Terrain of the hex"));
    designer
        .choose("Repair…", "Run the road through 0804")
        .must_see("Nothing is wrong with this game.");
}

#[test]
fn a_new_box_keeps_off_the_other_boxes_and_the_links() {
    let mut designer = Designer::with_game(FORD);
    let on_link = designer.on_card(3.3, 6.0);
    designer
        .click_box("lane")
        .press(Key::X)
        .click_at(on_link)
        .press(Key::V);
    designer.click_box("camp").click("Add a box");
    assert_eq!(
        designer.save()["tracks"]["approach"]["boxes"]
            .as_object()
            .unwrap()
            .len(),
        6
    );
    assert!(!designer.sees("box-on-"), "{:#?}", designer.texts());
}
