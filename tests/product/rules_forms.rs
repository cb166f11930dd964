//! Every key that the schema has under `rules` is edited by a labelled control.

use crate::designer::{Designer, FORD, replaced};
use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::NodeT;
use sandtable_format::document::Path;
use sandtable_format::model::Shape;
use serde_json::json;
use std::collections::BTreeSet;

/// The path of each plain value or list of them, with `*` for a key or place of the designer's choosing.
fn keys(shape: &Shape, path: &str, found: &mut BTreeSet<String>) {
    // These are sentences and not forms. `special_rules.rs` writes them.
    if let "rules.modifiers" | "rules.bans" | "rules.events" = path {
        return;
    }
    let holds_records = |shape: &Shape| {
        shape
            .choices()
            .iter()
            .any(|choice| matches!(choice, Shape::Record(_)))
    };
    for choice in shape.choices() {
        match choice {
            Shape::Record(fields) => {
                for (key, field) in fields {
                    keys(&field.shape, &format!("{path}.{key}"), found);
                }
            }
            Shape::Map { value, .. } => keys(value, &format!("{path}.*"), found),
            Shape::List { member, .. } if holds_records(member) => {
                keys(member, &format!("{path}.*"), found)
            }
            _ => drop(found.insert(path.into())),
        }
    }
}

fn pattern_of(path: &Path) -> String {
    let keys = (1..=path.depth()).map(|depth| path.prefix(depth));
    let keys = keys.map(|step| {
        if Shape::field_at(&step).is_some() {
            step.last().to_owned()
        } else {
            "*".into()
        }
    });
    keys.collect::<Vec<_>>().join(".")
}

/// The name, role and value's path of each control that has both a name and a value.
fn controls(designer: &Designer) -> Vec<(String, Role, Path)> {
    let nodes = designer
        .window
        .root()
        .children_recursive()
        .map(|node| node.accesskit_node());
    let named = nodes
        .filter_map(|node| Some((node.label()?, node.role(), node.author_id()?.parse().ok()?)));
    named.filter(|(name, ..)| !name.is_empty()).collect()
}

#[test]
fn every_rule_key_has_a_labelled_control_that_edits_it() {
    let activation = "[rules.phases]\nair = { kind = 'free' }\nchits = { kind = 'activate', steps = ['red-move', { kind = 'move', side = 'active' }, { kind = 'free', side = 'active' }] }";
    // Without addenda, what is in force is what is saved.
    let game = replaced(
        FORD.split("[addenda").next().unwrap(),
        "[rules.phases]",
        activation,
    );
    let mut designer = Designer::with_game(&game);
    designer.command(Key::Num4).click("Chits");
    let mut found = controls(&designer);
    found.extend(controls(designer.click("Red move")));
    found.extend(controls(designer.click("Air")));
    let pages: Vec<_> = designer
        .texts()
        .into_iter()
        .filter(|text| text.ends_with(" page"))
        .collect();
    for page in pages {
        designer.click(&page);
        // A block that is switched on may hold another.
        let is_block = |path: &Path| matches!(Shape::at(path), Some(Shape::Record(_)));
        while let Some((switch, ..)) = controls(&designer).into_iter().find(|(name, role, path)| {
            let is_on = || designer.control(name).accesskit_node().toggled() == Some(true.into());
            *role == Role::CheckBox && is_block(path) && !is_on()
        }) {
            designer.click(&switch);
        }
        for (button, name) in [("Add a state", "Tired"), ("Add a tally", "Weather")] {
            if page == "States and tallies page" {
                designer.click(button).type_text(name).press(Key::Enter);
            }
        }
        if page == "Counters and markers page" {
            designer.click("Design Disrupted");
        }
        if designer.sees("Add a matchup") {
            designer.click("Add a matchup");
        }
        let mut here = controls(&designer);
        here.retain(|(_, _, path)| path.words()[0] == "rules" && !is_block(path));
        // A control that is there in name only would pass, so each switch and number is also used.
        let mut expected = Vec::new();
        for (name, role, path) in &here {
            match (role, Shape::at(path)) {
                (Role::CheckBox, _) => {
                    let was_on =
                        designer.control(name).accesskit_node().toggled() == Some(true.into());
                    designer.click(name);
                    let default = Shape::field_at(path).and_then(|field| field.default.clone());
                    let is_default = default == Some((!was_on).into());
                    expected.push((
                        path,
                        if is_default {
                            json!(null)
                        } else {
                            json!(!was_on)
                        },
                    ));
                }
                (_, Some(Shape::Number { .. })) => {
                    designer.click_path(path).command(Key::A).type_text("7");
                    expected.push((path, json!(7)));
                }
                _ => {}
            }
        }
        let saved = designer.save();
        for (path, value) in expected {
            let held = path.words().into_iter().fold(&saved, |json, key| {
                key.parse::<usize>().map_or(&json[key], |at| &json[at - 1])
            });
            assert_eq!(*held, value, "{path}");
        }
        found.extend(here);
    }
    let mut wanted = BTreeSet::new();
    keys(
        Shape::at(&Path::of(["rules"])).unwrap(),
        "rules",
        &mut wanted,
    );
    for (_, _, path) in &found {
        wanted.remove(&pattern_of(path));
    }
    // A plain name is edited as the name of its design.
    wanted.remove("rules.markers.*");
    assert!(wanted.is_empty(), "no labelled control edits {wanted:#?}");
}

impl Designer {
    /// Clicks the control of a value, whose name others on the page may share.
    fn click_path(&mut self, path: &Path) -> &mut Self {
        let is_its = |node: &egui_kittest::Node| {
            node.accesskit_node().author_id() == Some(&path.to_string())
        };
        self.window
            .root()
            .children_recursive()
            .find(is_its)
            .unwrap()
            .scroll_to_me();
        let rect = self
            .settle()
            .window
            .root()
            .children_recursive()
            .find(is_its)
            .unwrap()
            .rect();
        self.click_at(rect.center())
    }
}

#[test]
fn a_rule_that_is_switched_off_and_on_again_has_its_values_back() {
    let mut designer = Designer::with_game(FORD);
    designer
        .command(Key::Num4)
        .click("Moving and stacking page")
        .fill("Stacking limit", "5")
        .click("Stacking rule");
    assert_eq!(
        designer.must_see("a hex holds any number of units").save()["rules"].get("stacking"),
        None
    );
    assert_eq!(
        designer.click("Stacking rule").save()["rules"]["stacking"],
        json!({ "limit": 5, "checked": "always" })
    );
}

#[test]
fn supply_sources_are_picked_on_the_map() {
    let mut designer = Designer::with_game(FORD);
    designer
        .command(Key::Num4)
        .click("Supply page")
        .click("Supply rule")
        .click("Pick hexes")
        .click_hex("1004")
        .click("Done");
    let game = designer
        .choose("Add a zone to the list", "East edge")
        .save();
    assert_eq!(
        game["rules"]["supply"],
        json!({ "sources": { "red": ["1004", "east-edge"] } })
    );
}

#[test]
fn the_inspectors_set_replacements_hidden_forces_and_a_counters_modifier() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Schedule")
        .fill("Replacements of Red", "2")
        .fill("First replacements of Red", "3")
        .click("Red may save them up");
    designer.choose("Add to the hidden forces", "Bowmen");
    let game = designer
        .click("Forces")
        .click("Name of Bowmen")
        .fill("Morale modifier", "-1")
        .fill("Range", "3")
        .save();
    assert_eq!(
        game["scenarios"]["main"]["replacements"],
        json!({ "red": { "per_turn": 2, "from_turn": 3, "saved": true } })
    );
    assert_eq!(game["scenarios"]["main"]["hidden"], json!(["b3"]));
    assert_eq!(
        [
            &game["units"]["b3"]["morale_modifier"],
            &game["units"]["b3"]["range"]
        ],
        [-1, 3]
    );
}

#[test]
fn every_page_shows_a_wrecked_game_and_leaves_it_as_it_is() {
    let wrecks = [
        "",
        "rules = 3\nterrain = []\ntables = { a = 1, b = {} }\nresults = { X = 2 }\nrulebook = { x = { text = '{ {{ {a.} é{', governs = 4 } }",
        "variants = { v = { changes = [1, {}] } }\nscenarios = { s = { changes = 2, conditions = { c = 1 } } }\nsides = { a = 1 }
         tables.t = { columns = ['x', 'x', 3], rows = { a = 1, 2147483647 = ['A'], -2147483648 = [] }, die = '10d100' }
         rules = { sequence = [1, 'p', 'p'], phases.p = { kind = 'activate', steps = [2, 'p', {}] }, combat.matchups = [1], supply = 1 }",
    ];
    for wreck in wrecks {
        let mut designer = Designer::with_game(wreck);
        designer.command(Key::Num4);
        if designer.sees("More for P") {
            designer.click("P").must_see("Add a step");
        }
        let pages: Vec<_> = designer
            .texts()
            .into_iter()
            .filter(|text| text.ends_with(" page"))
            .collect();
        for page in &pages {
            designer.click(page);
        }
        designer.command(Key::S).must_see("Saved to");
        assert_eq!(std::fs::read_to_string(designer.file()).unwrap(), wreck);
    }
}
