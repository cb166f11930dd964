use crate::designer::{Designer, FORD, replaced};
use egui::Key;

#[test]
fn a_brigade_marches_from_froidmont_to_the_map() {
    let mut designer = Designer::at_start_page();
    designer.click("Plancenoit").press(Key::F5);
    let next_turn = |designer: &mut Designer| {
        _ = designer
            .click("End phase")
            .pass_until("Prussian: move your units")
    };

    designer
        .click_at(designer.pile_in("froidmont"))
        .click_box("st-lambert")
        .must_see("0 boxes left this turn");
    designer
        .click("Extra box")
        .click_box("defile")
        .must_see("roll to leave St-Lambert");
    designer
        .click("I rolled 2")
        .must_see("which delays on 1-2: delayed.");
    next_turn(&mut designer);

    designer
        .click_at(designer.pile_in("st-lambert"))
        .click("No delay roll")
        .must_see("pays a command point: no delay roll");
    designer
        .click_box("defile")
        .must_see("from St-Lambert to Lasne Defile");
    designer
        .click("End phase")
        .pass_until("Prussian: bring on 11 units of 14th Brigade")
        .click_box("froidmont");

    designer
        .click_at(designer.pile_in("defile"))
        .click_box("lasne")
        .must_see("Lasne is too full: it holds 30, 22 are there, and this needs room for 10 more.")
        .press(Key::Escape);
    designer
        .click_at(designer.pile_in("lasne"))
        .click("IV Corps Reserve Cavalry")
        .click_box("paris-road");
    designer
        .click_at(designer.pile_in("defile"))
        .click_box("lasne")
        .click("I rolled 5");
    designer.click("Extra box").click_box("paris-road");
    next_turn(&mut designer);

    designer
        .click_at(designer.pile_in("paris-road"))
        .click("15th Brigade")
        .click_hex("2209");
    designer.must_see("11 units of 15th Brigade enter the map from Paris Wood, to 2209.");
}

#[test]
fn a_unit_must_turn_around_before_it_goes_back_and_orders_can_be_undone() {
    let mut designer = Designer::with_game(
        &replaced(FORD, "b1 = \"0604\"", "b1 = \"0604\"\nr3 = \"camp\"")
            .replace("vanguard = {", "# {")
            .replace("turn = 1,", "turn = 9,"),
    );
    designer.press(Key::F5);
    designer
        .drag(designer.pile_in("camp"), designer.track_box("lane"))
        .click_box("camp");
    designer.must_see("Hussars came from Camp and must turn around before going back.");
    while !designer.sees("Turn 2 · Red move") {
        designer.click("End phase");
    }
    designer
        .click_at(designer.pile_in("lane"))
        .click("Turn around")
        .must_see("Hussars turn around in Lane.");
    assert!(!designer.command(Key::Z).sees("turns around"));
    designer
        .click("Redo")
        .must_see("Hussars turn around in Lane.");
}

#[test]
fn errors_bar_play_and_lead_to_their_place() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click_box("defile")
        .click("Held on 1-6")
        .press(Key::F5)
        .must_see("This scenario cannot be played yet");
    designer
        .click("delay-never-clears: *")
        .click("Held on 1-2")
        .press(Key::F5)
        .must_see("Red: bring on Hussars.");
}
