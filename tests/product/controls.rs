//! What every control owes to a designer who cannot see it, does not know it, or has no mouse.

use crate::designer::{Designer, FORD};
use egui::accesskit::{Action, Role};
use egui::{Key, Modifiers, Order, Rect};
use egui_kittest::kittest::NodeT;
use serde_json::json;
use std::collections::BTreeSet;

const WORKSPACES: [&str; 7] = [
    "Map", "Forces", "Schedule", "Rules", "Addenda", "Playtest", "Balance",
];

/// The name and place of all that can be clicked. Rows and cells of the unit table have the keys of a spreadsheet.
fn controls(designer: &Designer) -> Vec<(String, Rect)> {
    let nodes = designer.window.root().children_recursive().filter(|node| {
        let node = node.accesskit_node();
        node.data().supports_action(Action::Click)
            && !node.is_disabled()
            && !matches!(
                node.role(),
                Role::Unknown
                    | Role::GenericContainer
                    | Role::Canvas
                    | Role::Row
                    | Role::Label
                    | Role::ScrollBar
                    | Role::Splitter
                    | Role::Pane
            )
    });
    nodes
        .map(|node| {
            (
                node.accesskit_node().label().unwrap_or_default(),
                node.rect(),
            )
        })
        .collect()
}

fn focused(designer: &Designer) -> Option<String> {
    let mut nodes = designer.window.root().children_recursive();
    nodes
        .find(|node| node.is_focused())?
        .accesskit_node()
        .label()
}

fn tab_to(designer: &mut Designer, name: &str) {
    let is_there = |_| focused(designer.press(Key::Tab)).as_deref() == Some(name);
    assert!((0..200).any(is_there), "Tab never reaches “{name}”");
}

#[test]
fn every_control_has_a_name_and_a_tooltip() {
    let mut designer = Designer::with_game(FORD);
    let mut seen = BTreeSet::new();
    let mut mute = Vec::new();
    for workspace in WORKSPACES {
        for (name, rect) in controls(designer.click(workspace)) {
            assert!(
                !name.is_empty(),
                "a control at {rect} in {workspace} has no name"
            );
            if !seen.insert(name.clone()) {
                continue;
            }
            designer.hover(rect.center()).window.run_steps(2);
            // What is scrolled out of sight, or lies under another control, is not hovered.
            let ctx = &designer.window.ctx;
            let hovered = ctx.interaction_snapshot(|it| it.hovered.clone());
            let is_hovered = hovered
                .iter()
                .filter_map(|&id| ctx.read_response(id))
                .any(|it| it.rect == rect);
            let has_tip = ctx.memory(|memory| {
                memory
                    .areas()
                    .visible_layer_ids()
                    .iter()
                    .any(|it| it.order == Order::Tooltip)
            });
            mute.extend((is_hovered && !has_tip).then(|| format!("{workspace}: {name}")));
        }
    }
    assert!(seen.len() > 150, "{seen:?}");
    assert_eq!(mute, Vec::<String>::new());
}

#[test]
fn tab_reaches_every_control() {
    let mut designer = Designer::with_game(FORD);
    for workspace in WORKSPACES {
        let all = controls(designer.click(workspace));
        let mut unreached: BTreeSet<_> = all.iter().map(|(name, _)| name.clone()).collect();
        for _ in 0..2 * all.len() + 200 {
            if unreached.is_empty() {
                break;
            }
            let tab = egui::Event::Key {
                key: Key::Tab,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            designer.window.input_mut().events.push(tab);
            designer.window.step();
            unreached.remove(&focused(&designer).unwrap_or_default());
        }
        assert_eq!(unreached, BTreeSet::new(), "in {workspace}");
        designer.press(Key::Escape);
    }
}

#[test]
fn the_map_is_painted_and_played_by_keyboard() {
    let mut designer = Designer::with_game(FORD);
    tab_to(designer.type_text("5"), "Map canvas");
    for _ in 0..10 {
        designer.press(Key::ArrowLeft).press(Key::ArrowUp);
    }
    designer.press(Key::ArrowRight).press(Key::Enter);
    designer
        .window
        .key_press_modifiers(Modifiers::SHIFT, Key::ArrowDown);
    let game = designer.press(Key::Enter).save();
    let rows: Vec<_> = game["map"]["terrain"]
        .as_str()
        .unwrap()
        .lines()
        .map(|row| &row[..5])
        .collect();
    assert_eq!(rows[..3], [". ~ w", ". ~ w", ". . ."]);

    designer
        .press(Key::F5)
        .click_box("camp")
        .pass_until("bring on Guards")
        .click_box("camp")
        .pass_until("Blue: move");
    tab_to(&mut designer, "Map canvas");
    for _ in 0..10 {
        designer.press(Key::ArrowLeft).press(Key::ArrowUp);
    }
    for _ in 0..5 {
        designer.press(Key::ArrowRight);
    }
    for _ in 0..3 {
        designer.press(Key::ArrowDown);
    }
    designer
        .press(Key::Enter)
        .press(Key::ArrowRight)
        .press(Key::Enter)
        .must_see("1st Foot moves");
}

#[test]
fn boxes_are_reached_and_played_by_keyboard() {
    let mut designer = Designer::with_game(FORD);
    designer
        .press(Key::PageDown)
        .press(Key::PageDown)
        .press(Key::Enter);
    assert_eq!(
        designer.fill("Name", "Lane").save()["tracks"]["approach"]["boxes"]["lane"]["name"],
        "Lane"
    );

    tab_to(
        designer.press(Key::F5).must_see("bring on Hussars"),
        "Map canvas",
    );
    designer.press(Key::ArrowLeft);
    for _ in 0..4 {
        designer.press(Key::PageUp);
    }
    designer
        .press(Key::Enter)
        .must_see("Hussars arrive in Camp")
        .pass_until("bring on Guards");
    designer
        .click_box("camp")
        .pass_until("Blue: move")
        .pass_until("Red: move");
    tab_to(&mut designer, "Map canvas");
    designer
        .press(Key::ArrowLeft)
        .press(Key::PageDown)
        .window
        .key_press_modifiers(Modifiers::SHIFT, Key::PageDown);
    designer.press(Key::Enter).must_see("to Lane");
}

#[test]
fn a_track_is_laid_and_given_its_hexes_by_keyboard() {
    let mut designer = Designer::with_new_game();
    designer
        .command(Key::K)
        .type_text("add an approach")
        .press(Key::Enter);
    for control in ["Add a box", "Add a box", "Entry", "Pick hexes"] {
        tab_to(&mut designer, control);
        designer.press(Key::Enter);
    }
    tab_to(&mut designer, "Map canvas");
    for _ in 0..30 {
        designer.press(Key::ArrowLeft).press(Key::ArrowUp);
    }
    let game = designer
        .press(Key::Enter)
        .press(Key::ArrowDown)
        .press(Key::Enter)
        .press(Key::Escape)
        .save();
    let track = game["tracks"].as_object().unwrap().values().next().unwrap();
    assert_eq!(track["links"], json!(["town travel"]));
    assert_eq!(track["boxes"]["travel"]["hexes"], json!(["0101", "0102"]));
}

#[test]
fn a_unit_is_set_up_by_typing_its_place() {
    let mut designer = Designer::with_game(FORD);
    designer.click_hex("0604");
    for (typed, place) in [("0202", "0202"), ("CAMP", "camp"), ("9999", "camp")] {
        assert_eq!(
            designer.fill("Set up in", typed).save()["scenarios"]["main"]["setup"]["b1"],
            place
        );
    }
    designer
        .fill("Set up in", "Atlantis")
        .must_see("There is no hex, place or box “Atlantis”.");
}

#[test]
fn the_arrows_go_on_from_the_hex_that_was_clicked() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Lake")
        .click_hex("0101")
        .press(Key::ArrowDown)
        .press(Key::ArrowDown)
        .press(Key::Enter);
    let game = designer.save();
    let column: String = game["map"]["terrain"]
        .as_str()
        .unwrap()
        .lines()
        .map(|row| &row[..1])
        .take(4)
        .collect();
    assert_eq!(column, "~.~.");
}

#[test]
fn a_drag_from_just_outside_a_panel_widens_it_and_paints_nothing() {
    let mut designer = Designer::with_game(FORD);
    let before = designer.click("Lake").control("Map canvas").rect();
    let from = before.left_center() + egui::vec2(2.0, 0.0);
    designer.drag(from, from + egui::vec2(100.0, 0.0));
    assert!(designer.control("Map canvas").rect().left() > before.left() + 90.0);
    assert!(!designer.sees("Unsaved"));
}

#[test]
fn the_view_menu_tells_what_is_hidden() {
    let mut designer = Designer::with_game(FORD);
    assert_eq!(
        designer.click("View").value_of("Show or hide zones"),
        "Hidden"
    );
    assert_eq!(
        designer
            .click("Show or hide zones")
            .click("View")
            .value_of("Show or hide zones"),
        "Shown"
    );
}

fn f6_to(designer: &mut Designer, name: &str) {
    let is_there = |_| focused(designer.press(Key::F6)).as_deref() == Some(name);
    assert!((0..10).any(is_there), "F6 never reaches “{name}”");
}

fn press_back(designer: &mut Designer, key: Key) {
    designer.window.key_press_modifiers(Modifiers::SHIFT, key);
    designer.settle();
}

#[test]
fn f6_goes_round_the_panels_in_both_directions() {
    let mut designer = Designer::with_game(FORD);
    for workspace in WORKSPACES {
        f6_to(designer.click(workspace), "File");
        let round: Vec<_> = (0..12)
            .map_while(|_| focused(designer.press(Key::F6)).filter(|it| it != "File"))
            .collect();
        assert!((2..12).contains(&round.len()), "{workspace}: {round:?}");
        for name in round.iter().rev() {
            press_back(&mut designer, Key::F6);
            assert_eq!(focused(&designer).as_ref(), Some(name), "in {workspace}");
        }
    }
}

#[test]
fn a_control_that_shift_tab_reaches_is_brought_into_sight() {
    let mut designer = Designer::with_game(FORD);
    designer.window.set_size(egui::vec2(1280.0, 720.0));
    designer.settle().press(Key::PageDown).press(Key::Enter);
    assert!(designer.control("Delete the box").rect().top() > 720.0);
    let is_there = |_| {
        (press_back(&mut designer, Key::Tab), focused(&designer))
            .1
            .as_deref()
            == Some("Delete the box")
    };
    assert!((0..10).any(is_there));
    assert!(designer.settle().control("Delete the box").rect().bottom() < 700.0);
}

#[test]
fn a_unit_is_reached_in_forces_and_a_mistyped_place_is_typed_again() {
    let mut designer = Designer::with_game(FORD);
    designer
        .command(Key::Num2)
        .press(Key::ArrowDown)
        .press(Key::ArrowDown);
    assert_eq!(focused(&designer).unwrap(), "Name of 2nd Foot");
    f6_to(&mut designer, "Name");
    tab_to(&mut designer, "Set up in");
    designer
        .type_text("9999")
        .press(Key::Enter)
        .must_see("There is no hex")
        .type_text("0303")
        .press(Key::Enter);
    assert!(!designer.sees("There is no hex"));
    assert_eq!(
        designer.save()["scenarios"]["main"]["setup"]["b2"]["at"],
        "0303"
    );
}

#[test]
fn the_cursor_starts_from_the_hex_gone_to_and_its_place_is_named() {
    let mut designer = Designer::with_game(FORD);
    designer
        .press(Key::F5)
        .press(Key::ArrowLeft)
        .command(Key::G)
        .type_text("0201")
        .press(Key::Enter);
    designer.press(Key::ArrowDown).must_see("0202 · Clear");
}

#[test]
fn a_phase_is_ended_by_key_and_the_bar_says_when_nothing_can_move() {
    let mut designer = Designer::with_game(FORD);
    designer.command(Key::E).must_see("No playtest is running.");
    designer
        .press(Key::F5)
        .click_box("camp")
        .click_box("camp")
        .must_see("None can move now");
    designer
        .command(Key::E)
        .must_see("Blue: move your units")
        .must_see("Click a counter with a ring");
    designer
        .click("Umpire")
        .command(Key::E)
        .must_see("The phase cannot be ended now");
}

#[test]
fn a_box_that_forks_from_another_goes_beside_the_chain() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click_box("camp")
        .command(Key::K)
        .type_text("add a box")
        .press(Key::Enter);
    let [camp, lane, defile, new] =
        ["camp", "lane", "defile", "travel"].map(|id| designer.track_box(id));
    assert!(
        new.x > lane.x + 40.0 && camp.y < new.y && new.y < defile.y,
        "{camp} {lane} {defile} {new}"
    );
    assert!(
        designer.save()["tracks"]["approach"]["links"]
            .to_string()
            .contains("camp travel")
    );
}
