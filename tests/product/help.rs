//! The manual in the window, and the keys and gestures that differ from one system to the next.

use crate::designer::{Designer, FORD};
use egui::{Event, Key, Modifiers, MouseWheelUnit, vec2};

#[test]
fn f1_opens_the_page_for_what_is_on_screen_and_its_links_lead_on() {
    let mut designer = Designer::at_start_page();
    designer.press(Key::F1).must_see("a quarter of an hour");
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Testers")
        .press(Key::F1)
        .must_see("You send a pack.");
    designer
        .click("the playtest")
        .must_see("Counters that can still act have a ring.");
    designer
        .click("Back to the page before")
        .must_see("You send a pack.");
    designer.fill("Search the manual", "hand-over screen");
    assert!(designer.sees("The playtest") && !designer.sees("Maps from Tiled"));
    designer
        .click("Close the manual")
        .click("Rules")
        .click("Rulebook page");
    designer
        .click("Help")
        .click("Manual")
        .must_see("writes a whole rulebook");
}

#[test]
fn the_manual_in_the_window_has_every_page_that_is_not_for_programmers() {
    let mut designer = Designer::at_start_page();
    designer.press(Key::F1);
    for entry in std::fs::read_dir("docs").unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_stem().unwrap().to_str().unwrap();
        if !["architecture", "extending", "performance", "pictures"].contains(&name) {
            let page = std::fs::read_to_string(&file).unwrap();
            designer.must_see(page.lines().find_map(|it| it.strip_prefix("# ")).unwrap());
        }
    }
}

#[test]
fn two_fingers_pan_and_a_wheel_or_a_pinch_zooms() {
    let scroll = |unit, x, y| Event::MouseWheel {
        unit,
        delta: vec2(x, y),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
    };
    for (event, zooms) in [
        (scroll(MouseWheelUnit::Point, 0.0, 30.0), false),
        (scroll(MouseWheelUnit::Line, 0.0, 0.4), false),
        (scroll(MouseWheelUnit::Line, 0.0, 1.0), true),
        (Event::Zoom(1.2), true),
    ] {
        let mut designer = Designer::with_game(FORD);
        let before = [designer.hex("0101"), designer.hex("0505")];
        designer.hover(designer.hex("0303")).window.event(event);
        designer.settle();
        let after = [designer.hex("0101"), designer.hex("0505")];
        assert_ne!(before, after);
        let growth = after[0].distance(after[1]) / before[0].distance(before[1]);
        assert_eq!(growth > 1.01, zooms, "{growth}");
    }
}

#[test]
fn backspace_deletes_on_a_mac_alone() {
    use egui::os::OperatingSystem::{Mac, Windows};
    for (system, deletes) in [(Windows, false), (Mac, true)] {
        let mut designer = Designer::with_game(FORD);
        designer.window.ctx.set_os(system);
        let game = designer.click_hex("0605").press(Key::Backspace).save();
        assert_eq!(game["scenarios"]["main"]["setup"]["b2"].is_null(), deletes);
    }
}
