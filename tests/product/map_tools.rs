use crate::designer::{Designer, FORD};
use egui::{Key, Modifiers, PointerButton};
use serde_json::{Value as Json, json};

fn count(game: &Json, grid: &str, symbol: &str) -> usize {
    game["map"][grid]
        .as_str()
        .unwrap()
        .split_whitespace()
        .filter(|word| *word == symbol)
        .count()
}

#[test]
fn brushes_fill_pick_and_erase() {
    let mut designer = Designer::with_new_game();
    designer
        .click("Woods")
        .click("7")
        .click_hex("0404")
        .click("Marsh")
        .click("19")
        .click_hex("1107");
    let game = designer.save();
    assert_eq!(
        [count(&game, "terrain", "w"), count(&game, "terrain", "m")],
        [7, 19]
    );
    designer
        .press(Key::I)
        .click_hex("0404")
        .press(Key::G)
        .click_hex("1107");
    assert_eq!(count(&designer.save(), "terrain", "w"), 26);
    designer.click("Erase tool").click("7").click_hex("1107");
    assert_eq!(count(&designer.save(), "terrain", "w"), 19);
    designer.click("Level 2").click_hex("0808");
    assert_eq!(count(&designer.save(), "elevation", "2"), 7);
}

#[test]
fn a_drag_is_one_step_and_escape_abandons_it() {
    let mut designer = Designer::with_new_game();
    designer.click("Woods");
    designer.drag(designer.hex("0202"), designer.hex("0208"));
    designer
        .hold(&[designer.hex("0502"), designer.hex("0508")])
        .press(Key::Escape);
    designer.release(designer.hex("0508"));
    assert_eq!(count(&designer.save(), "terrain", "w"), 7);
    assert_eq!(
        count(
            &designer.click("Edit").click("Undo: Paint woods").save(),
            "terrain",
            "w"
        ),
        0
    );
    assert_eq!(count(&designer.click("Redo").save(), "terrain", "w"), 7);
}

#[test]
fn hexsides_and_roads_are_erased() {
    let mut designer = Designer::with_game(FORD);
    designer.click("Stream");
    designer.click_with(
        designer.between(&["0403", "0503"]),
        PointerButton::Primary,
        Modifiers::SHIFT,
    );
    designer.click("Erase tool").click_hex("0804");
    let map = &designer.save()["map"];
    assert_eq!(
        map["hexsides"]["stream"],
        json!(["0403/0504", "0404/0504", "0404/0505", "0405/0505"])
    );
    assert_eq!(
        map["roads"]["road"],
        json!(["0104 0204 0304 0404 0504 0604 0704", "0904 1004"])
    );
}

#[test]
fn zones_and_place_names_are_made_on_the_map() {
    let mut designer = Designer::with_new_game();
    designer.click("Add a zone").type_text("The Heights");
    designer
        .drag(designer.hex("0303"), designer.hex("0305"))
        .click_hex("0304");
    designer
        .click("Place name tool")
        .click_hex("0707")
        .type_text("Saint-Éloi")
        .press(Key::Enter);
    let map = &designer.save()["map"];
    assert_eq!(
        map["zones"]["the-heights"],
        json!({ "name": "The Heights", "hexes": ["0303", "0305"] })
    );
    assert_eq!(map["labels"], json!({ "0707": "Saint-Éloi" }));
}

#[test]
fn zooming_keeps_the_hex_under_the_pointer_and_fit_brings_all_back() {
    let mut designer = Designer::with_game(FORD);
    let anchor = designer.hex("0303");
    let other = designer.hex("0806");
    designer.hover(anchor).window.event(egui::Event::Zoom(1.5));
    designer.settle();
    assert!(designer.hex("0303").distance(anchor) < 0.01);
    assert!((designer.hex("0806").distance(anchor) / other.distance(anchor) - 1.5).abs() < 0.001);
    assert_eq!(designer.click("Zoom to fit").hex("0806"), other);
}

#[test]
fn a_box_is_moved_edited_and_deleted() {
    let mut designer = Designer::with_game(FORD);
    designer.drag(designer.track_box("lane"), designer.on_card(1.7, 5.0));
    designer
        .fill("Name", "Long Lane")
        .fill("Capacity", "12")
        .fill("Mounted", "3");
    let track = designer.save()["tracks"]["approach"].take();
    assert_eq!(
        track["boxes"]["lane"],
        json!({ "kind": "travel", "at": [2, 5], "name": "Long Lane", "capacity": 12 })
    );
    assert_eq!(track["speed"]["mounted"], 3);
    designer.press(Key::Delete).must_see("no-route-to-map");
    assert_eq!(
        designer.save()["tracks"]["approach"]["links"],
        json!(["defile gate"])
    );
}

#[test]
fn a_stack_fans_out_and_one_counter_is_taken_from_it() {
    let mut designer = Designer::with_game(FORD);
    designer.click_hex("0504").click("The Duke counter");
    designer.drag(designer.hex("0504"), designer.hex("0302"));
    let setup = &designer.save()["scenarios"]["main"]["setup"];
    assert_eq!([&setup["duke"], &setup["b3"]], ["0302", "0504"]);
}

#[test]
fn a_formation_is_carried_from_forces_and_spreads_within_the_stacking_limit() {
    let mut designer = Designer::with_game(FORD);
    designer.click("Forces");
    designer
        .hold(&[designer.at("Blue Army"), designer.at("Map")])
        .settle();
    designer
        .release(designer.hex("0303"))
        .must_see("0 errors in all")
        .must_see("0 warnings in all");
    let scenario = &designer.save()["scenarios"]["main"];
    assert_eq!(scenario["setup"].as_object().unwrap().len(), 6);
    assert_eq!(
        [
            &scenario["setup"]["b1"],
            &scenario["reinforcements"]["levy"]
        ],
        [&json!("0303"), &Json::Null]
    );
}
