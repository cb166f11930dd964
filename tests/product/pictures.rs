//! The pictures of the manual. `cargo test --test product -- --ignored pictures` takes them afresh.

use crate::designer::Designer;
use crate::screen::Screen;
use egui::Key;

const SIZE: [f32; 2] = [1440.0, 900.0];

fn keep(designer: &mut Designer, screen: &Screen, name: &str) {
    designer
        .look(screen)
        .save(format!(
            "{}/docs/pictures/{name}.png",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap();
}

fn take(name: &str, sample: &str, steps: impl FnOnce(&mut Designer)) {
    let screen = Screen::default();
    let mut designer = Designer::at_screen(&screen, SIZE, 1.0);
    steps(designer.settle().click(sample));
    keep(&mut designer, &screen, name);
}

#[test]
#[ignore = "it writes into docs"]
fn of_the_samples() {
    take("marathon", "Marathon", |designer| {
        designer
            .press(Key::F5)
            .click("End phase")
            .choose("I drew", "Greek centre");
        designer
            .click_hex("1208")
            .click_hex("1211")
            .click_hex("1308")
            .click_hex("1311")
            .click("End phase")
            .click("End phase");
        designer
            .click_hex("1312")
            .click("Attack")
            .click("I rolled 6")
            .must_see("retreat the routed Sakai");
    });
    take("plancenoit", "Plancenoit", |designer| {
        _ = designer.click_box("defile")
    });
    take("resize", "Plancenoit", |designer| {
        _ = designer
            .click("Resize…")
            .fill("East", "3")
            .fill("South", "-2")
    });
    take("export", "Marathon", |designer| {
        _ = designer.click("File").click("Export a print-and-play kit…")
    });
    take("addenda", "Marathon", |designer| {
        _ = designer.click("Addenda").click("Entry A rout is a flight*")
    });
}

#[test]
#[ignore = "it writes into docs"]
fn of_special_rules() {
    take("special-rules", "Cedar Mountain", |designer| {
        designer
            .click("Rules")
            .click("Special rules page")
            .click_first("Open Out of command");
    });
}

#[test]
#[ignore = "it writes into docs"]
fn of_balance() {
    take("balance", "Marathon", |designer| {
        designer
            .click("Balance")
            .choose("Compare with", "As printed")
            .click("Play the games");
    });
}

#[test]
#[ignore = "it writes into docs"]
fn of_the_tutorial() {
    let screen = Screen::default();
    let mut designer = Designer::at_screen(&screen, [1280.0, 720.0], 1.0);
    crate::tour::follow(designer.settle(), |designer, name| {
        keep(designer, &screen, &format!("tutorial-{name}"))
    });
}
