//! Choosing how the map is drawn.

use crate::designer::{Designer, FORD, replaced};
use egui::{Key, Modifiers, PointerButton, vec2};
use serde_json::json;

#[test]
fn ready_made_kinds_are_added_from_the_palette_and_drawn_at_once() {
    let mut designer = Designer::with_new_game();
    designer
        .click("Add a terrain")
        .click("Add mountains")
        .click_hex("0303");
    designer.click("Add a hexside or road").click("Add railway");
    let game = designer
        .drag(designer.hex("0505"), designer.hex("0507"))
        .save();
    assert_eq!(
        (
            &game["terrain"]["mountains"]["look"],
            &game["terrain"]["mountains"]["move"]
        ),
        (&json!("mountains"), &json!(4))
    );
    let third_row = game["map"]["terrain"]
        .as_str()
        .unwrap()
        .lines()
        .nth(2)
        .unwrap();
    assert_eq!(
        third_row.split(' ').nth(2),
        game["terrain"]["mountains"]["symbol"].as_str()
    );
    assert_eq!(game["map"]["roads"]["railway"], json!(["0505 0506 0507"]));
}

#[test]
fn a_look_a_colour_and_a_stamp_are_chosen_by_picture() {
    let mut designer = Designer::with_game(FORD);
    designer.click_with(
        designer.at("Woods"),
        PointerButton::Secondary,
        Modifiers::NONE,
    );
    designer
        .click("Conifers look")
        .click("Stamp")
        .click("Palms stamp")
        .click("Colour")
        .click("#d48c5e");
    let woods = designer.save()["terrain"]["woods"].clone();
    assert_eq!(
        [&woods["look"], &woods["stamp"], &woods["color"]],
        ["conifers", "palms", "#d48c5e"]
    );

    let knob = designer.at("Hue");
    designer
        .hold(&[knob, knob + vec2(30.0, 0.0)])
        .release(knob + vec2(60.0, 0.0));
    assert_ne!(designer.save()["terrain"]["woods"], woods);
    assert_eq!(designer.command(Key::Z).save()["terrain"]["woods"], woods);

    designer
        .press(Key::Escape)
        .click("Rules")
        .click("Terrain effects page")
        .click("Look of Stream")
        .click("Hedge look");
    designer.click("Colour").fill("Colour code", "336633");
    let stream = &designer.save()["hexsides"]["stream"];
    assert_eq!([&stream["look"], &stream["color"]], ["hedge", "#336633"]);
}

#[test]
fn a_place_name_is_turned_bent_and_sized_in_the_inspector() {
    let mut designer = Designer::with_new_game();
    designer
        .press(Key::T)
        .click_hex("0505")
        .type_text("Long Valley")
        .press(Key::Enter);
    designer
        .fill("Turn of the name", "-30")
        .fill("Size of the name", "2");
    let track = designer.control("Bend the name").rect();
    designer
        .drag(track.center(), track.right_center())
        .fill("Place name", "High Valley");
    let lettered = json!({ "text": "High Valley", "angle": -30, "size": 2, "bend": 180 });
    assert_eq!(designer.save()["map"]["labels"]["0505"], lettered);

    designer
        .hold(&[track.center(), track.left_center()])
        .press(Key::Escape)
        .release(track.left_center());
    assert_eq!(designer.save()["map"]["labels"]["0505"], lettered);

    designer
        .click_at(track.center())
        .fill("Turn of the name", "0")
        .fill("Size of the name", "1");
    assert_eq!(designer.save()["map"]["labels"]["0505"], "High Valley");
}

#[test]
fn the_inspector_adds_a_second_terrain_and_a_ford() {
    let mut designer = Designer::with_new_game();
    designer.click("River");
    designer.click_at(designer.between(&["0101", "0102"]));
    designer
        .press(Key::V)
        .click_hex("0101")
        .choose("Terrain of the hex", "Woods")
        .choose("Terrain 2 of the hex", "Village");
    let game = designer.click("Ford to 0102").save();
    assert!(
        game["map"]["terrain"]
            .as_str()
            .unwrap()
            .starts_with("w+v .")
    );
    assert_eq!(
        (
            &game["map"]["roads"]["ford"],
            &game["roads"]["ford"]["move"]
        ),
        (&json!(["0101 0102"]), &json!(2))
    );
}

#[test]
fn a_picture_of_the_designers_becomes_a_stamp() {
    let mut designer = Designer::with_game(FORD);
    let file = designer.folder.path().join("oak.png");
    image::RgbaImage::from_pixel(8, 8, [30, 90, 30, 255].into())
        .save(&file)
        .unwrap();
    let open_stamps = |designer: &mut Designer| {
        designer
            .click_with(
                designer.at("Woods"),
                PointerButton::Secondary,
                Modifiers::NONE,
            )
            .click("Stamp");
    };
    open_stamps(&mut designer);
    designer
        .click("Choose the stamp's picture")
        .fill("File", file.to_str().unwrap());
    open_stamps(&mut designer);
    let track = designer.control("Size of the picture").rect();
    let woods = &designer
        .click_at(track.left_center() + vec2(2.0, 0.0))
        .save()["terrain"]["woods"];
    assert_eq!(
        (&woods["picture"], &woods["picture_size"]),
        (&json!("oak.png"), &json!(0.15))
    );
    assert!(
        designer.click("Trees stamp").save()["terrain"]["woods"]
            .get("picture")
            .is_none()
    );
}

/// A point on the name of The Ford's town, where it lies by itself.
fn on_ford_end(designer: &Designer) -> egui::Pos2 {
    let place = |_: &_, ground: &sandtable_format::model::Ground| {
        ground.layout.centre(ground.hex("0604").unwrap()) - (0.0, 1.1)
    };
    designer.window.state().on_screen(place).unwrap()
}

#[test]
fn a_place_name_is_dragged_in_one_step_and_put_back() {
    // With no counter on it, the name lies in its usual place.
    let clear = replaced(
        FORD,
        "b3 = \"0504\"\nduke = \"0504\"",
        "b3 = \"0304\"\nduke = \"0304\"",
    );
    let mut designer = Designer::with_game(&clear);
    let down_two = designer.hex("0606") - designer.hex("0604");
    for tool in [Key::V, Key::T] {
        let from = on_ford_end(designer.press(tool));
        let name = &designer.drag(from, from + down_two).save()["map"]["labels"]["0604"];
        assert_eq!(name, &json!({ "text": "Ford End", "offset": [0, 1.37] }));
        assert_eq!(
            designer.command(Key::Z).save()["map"]["labels"]["0604"],
            "Ford End"
        );
    }
    let from = on_ford_end(designer.press(Key::V));
    // A click on a name is a click on the hex under it.
    assert_eq!(
        designer.click_at(from).value_of("Terrain of the hex"),
        "Clear"
    );
    designer
        .drag(from, from + down_two)
        .click("Put the name back")
        .save();
    assert_eq!(std::fs::read_to_string(designer.file()).unwrap(), clear);
}
