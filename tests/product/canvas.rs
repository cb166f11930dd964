//! The map as it reaches the screen, from squares that a thread paints.

use crate::designer::{Designer, FORD};
use crate::screen::Screen;
use egui::{Key, Vec2};

/// How much bluer than red the ground is, beside the middle of a hex.
fn blueness(designer: &mut Designer, screen: &Screen, hex: &str) -> i32 {
    let picture = designer.look(screen);
    let at = designer.hex(hex) + Vec2::splat(3.0);
    let [red, _, blue] = picture.get_pixel(at.x as u32, at.y as u32).0;
    i32::from(blue) - i32::from(red)
}

#[test]
fn the_screen_follows_a_stroke_a_zoom_and_an_undo() {
    let screen = Screen::default();
    let mut designer = Designer::at_screen(&screen, [1000.0, 620.0], 1.0);
    std::fs::write(designer.file(), FORD).unwrap();
    designer.open(&designer.file());
    assert!(blueness(&mut designer, &screen, "0602") < -20);
    assert!(blueness(designer.click("Lake").click_hex("0602"), &screen, "0602") > 20);
    assert!(blueness(designer.command(Key::Equals), &screen, "0602") > 20);
    assert!(blueness(designer.command(Key::Z), &screen, "0602") < -20);
    // From afar, the map is its overview.
    for _ in 0..8 {
        designer.command(Key::Minus);
    }
    let far = designer.look(&screen);
    designer
        .window
        .key_press_modifiers(egui::Modifiers::COMMAND | egui::Modifiers::SHIFT, Key::Z);
    let at = designer.hex("0602");
    let redone = designer.look(&screen);
    assert!(
        redone.get_pixel(at.x as u32, at.y as u32)[0] + 20
            < far.get_pixel(at.x as u32, at.y as u32)[0]
    );
}
