//! The unit table as a spreadsheet, and the styles of counters.

use crate::designer::{Designer, FORD, replaced};
use egui::{Event, Key, Modifiers, OutputCommand, PointerButton};
use serde_json::{Value as Json, json};

fn at_forces(game: &str) -> Designer {
    let mut designer = Designer::with_game(game);
    designer.click("Forces");
    designer
}

impl Designer {
    fn rows(&self) -> Vec<String> {
        self.texts()
            .iter()
            .filter_map(|text| text.strip_prefix("Row of "))
            .map(String::from)
            .collect()
    }

    fn click_holding(&mut self, modifiers: Modifiers, name: &str) -> &mut Self {
        self.click_with(self.at(name), PointerButton::Primary, modifiers)
    }

    fn paste_cells(&mut self, text: &str) -> &mut Self {
        self.window.event(Event::Paste(text.into()));
        self.settle()
    }

    fn copy_cells(&mut self) -> String {
        self.window.event(Event::Copy);
        self.window.step();
        let copied = self
            .window
            .output()
            .platform_output
            .commands
            .iter()
            .find_map(|command| match command {
                OutputCommand::CopyText(text) => Some(text.clone()),
                _ => None,
            });
        copied.expect("something is copied")
    }
}

fn column(game: &Json, ids: &str, key: &str) -> Json {
    ids.split(' ')
        .map(|id| game["units"][id][key].clone())
        .collect()
}

#[test]
fn rows_are_sorted_and_filtered_without_a_change_to_the_game() {
    let mut designer = at_forces(&replaced(FORD, "1st Levy", "10th Levy"));
    assert_eq!(
        designer.click("Sort by Name").rows()[..4],
        ["1st Foot", "2nd Foot", "2nd Levy", "10th Levy"]
    );
    let rows = designer
        .click("Sort by Combat")
        .click("Sort by Combat")
        .rows();
    assert_eq!(
        [&rows[0], &rows[7], &rows[9]],
        ["Guards", "Bowmen", "The Marshal"]
    );
    assert_eq!(
        designer.fill("Filter", "red combat<5").rows(),
        ["Fusiliers", "Hussars"]
    );
    // A row stays where it is while it is typed in.
    assert_eq!(
        designer.click("Combat of Hussars").type_text("9").rows(),
        ["Fusiliers", "Hussars"]
    );
    assert_eq!(
        designer
            .press(Key::Escape)
            .click("Clear the filter")
            .click("Sort by Combat")
            .rows()[2],
        "Bowmen"
    );
    assert_eq!(designer.save()["units"]["r3"]["combat"], 3);
}

#[test]
fn the_keys_move_from_cell_to_cell() {
    let mut designer = at_forces(FORD);
    designer
        .fill("Combat of 1st Foot", "7")
        .type_text("6/3")
        .press(Key::ArrowDown)
        .press(Key::ArrowRight)
        .type_text("1");
    let game = designer
        .press(Key::Tab)
        .type_text("9")
        .press(Key::ArrowUp)
        .type_text("8")
        .save();
    assert_eq!(column(&game, "b1 b2 b3", "combat"), json!([7, [6, 3], 1]));
    assert_eq!(
        [
            column(&game, "b2 b3", "morale"),
            column(&game, "b2 b3", "move")
        ],
        [json!([4, 1]), json!([8, 9])]
    );
}

#[test]
fn a_range_is_filled_down_and_cleared_in_one_step_each() {
    let mut designer = at_forces(FORD);
    designer
        .drag(
            designer.at("Combat of 2nd Foot"),
            designer.at("Morale of 1st Levy"),
        )
        .click("Fill down");
    let game = designer.save();
    assert_eq!(
        column(&game, "b3 b4 b5", "combat"),
        json!([[4, 2], [4, 2], 2])
    );
    assert_eq!(column(&game, "b3 b4 b5", "morale"), json!([4, 4, 2]));
    assert_eq!(
        column(&designer.press(Key::Delete).save(), "b1 b2 b4", "morale"),
        json!([4, null, null])
    );
    designer.command(Key::Z).command(Key::Z).save();
    assert_eq!(std::fs::read_to_string(designer.file()).unwrap(), FORD);
    designer
        .click("Name of 2nd Foot")
        .click_holding(Modifiers::SHIFT, "Type of 1st Levy")
        .command(Key::D);
    assert_eq!(
        designer.rows()[1..5],
        ["2nd Foot", "3rd Foot", "4th Foot", "2nd Levy"]
    );
    assert_eq!(designer.save()["units"]["b3"]["type"], "infantry");
}

#[test]
fn rows_are_selected_in_ranges_and_copied() {
    let mut designer = at_forces(FORD);
    designer
        .click("Guards counter")
        .click_holding(Modifiers::SHIFT, "Hussars counter");
    let copied = designer
        .click_holding(Modifiers::COMMAND, "Fusiliers counter")
        .copy_cells();
    assert_eq!(
        copied,
        "Guards\tRed Foot\tInfantry\t'5/3\t'5/4\t4\t\t\t\t\nHussars\tRed Horse\tCavalry\t3\t4\t7\t\t\t\t\n"
    );
    let game = designer.press(Key::Escape).paste_cells(&copied).save();
    assert_eq!(
        [&game["units"]["guards"], &game["units"]["hussars"]],
        [&game["units"]["r1"], &game["units"]["r3"]]
    );
    assert_eq!(designer.command(Key::A).copy_cells().lines().count(), 12);
}

#[test]
fn a_block_is_pasted_whole_or_not_at_all() {
    let mut designer = at_forces(FORD);
    designer
        .click("Combat of 1st Foot")
        .paste_cells("6\t5\r\n2,5\tbrave\r\n")
        .must_see("Nothing was pasted. In row 2, column B (Morale)");
    assert_eq!(designer.save()["units"]["b1"]["combat"], json!([4, 2]));
    let game = designer
        .click("Combat of 1st Foot")
        .paste_cells("6\t5\r\n2,5\t\r\n")
        .save();
    assert_eq!(
        [
            column(&game, "b1 b2", "combat"),
            column(&game, "b1 b2", "morale")
        ],
        [json!([6, 2.5]), json!([5, null])]
    );
    let game = designer
        .drag(
            designer.at("Move of Guards"),
            designer.at("Move of Hussars"),
        )
        .paste_cells("6")
        .save();
    assert_eq!(
        column(&game, "duke r1 r2 r3 marshal", "move"),
        json!([8, 6, 6, 6, 8])
    );
    let game = designer
        .click("Name of The Marshal")
        .paste_cells("Ney\nSoult, Duke of Dalmatia\n")
        .save();
    assert_eq!(game["units"]["marshal"]["name"], "Ney");
    assert_eq!(game["units"]["soult-duke-of-dalmatia"]["type"], "leader");
    assert_eq!(
        designer.paste_cells("Move\tName\n3\tBowmen\n").save()["units"]["b3"]["move"],
        3
    );
}

#[test]
fn twelve_like_one_get_running_names_and_count_in_the_totals() {
    let mut designer = at_forces(FORD);
    designer
        .click("1st Foot counter")
        .click("More like this…")
        .type_text("12")
        .must_see("3rd Foot, 4th Foot … 14th Foot");
    let game = designer.click("Add 12 like this").save();
    assert_eq!(game["units"].as_object().unwrap().len(), 22);
    assert_eq!(
        column(&game, "b1 unit-11th-foot", "combat"),
        json!([[4, 2], [4, 2]])
    );
    designer
        .click("Totals")
        .must_see("Blue, Set up: units 4, steps 4, strength 7")
        .must_see("Blue, Turn 3: units 2, steps 2, strength 4");
    designer
        .must_see("Blue, In the tray: units 12, steps 24, strength 48")
        .must_see("Red, In all: units 4, steps 5, strength 12");
    assert_eq!(
        designer.command(Key::Z).save()["units"]
            .as_object()
            .unwrap()
            .len(),
        10
    );
}

#[test]
fn only_the_rows_in_view_are_laid_out() {
    let units = (1..=3000).map(|n| format!("u{n} = {{ name = 'Band {n}', formation = 'red-foot', type = 'infantry', combat = 1, move = 4, morale = 3 }}\n"));
    let mut designer = at_forces(&replaced(
        FORD,
        "[units]\n",
        &format!("[units]\n{}", String::from_iter(units)),
    ));
    assert!(designer.rows().len() < 25);
    designer
        .click("Move of Band 1")
        .window
        .key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(
        designer
            .settle()
            .command(Key::D)
            .must_see("Row of The Marshal")
            .save()["units"]["marshal"]["move"],
        4
    );
}

#[test]
fn counters_are_styled_by_side_formation_type_and_unit() {
    let mut designer = at_forces(FORD);
    designer
        .choose("Stripe of Red", "Top")
        .fill("Stripe colour of Red", "#ffffff");
    designer
        .click("Red Horse")
        .fill("Colour of Red Horse", "#202020")
        .choose("Size mark of Red Horse", "Brigade");
    designer
        .click("Hussars counter")
        .choose("Symbol of Cavalry", "Chariots")
        .choose("Own size mark", "Regiment");
    let picture = tempfile::tempdir().unwrap();
    let file = picture.path().join("eagle.png");
    image::RgbaImage::new(8, 8).save(&file).unwrap();
    let game = designer
        .click("Choose Picture of this unit")
        .fill("File", file.to_str().unwrap())
        .must_see("0 errors in all")
        .save();
    assert_eq!(
        game["sides"]["red"]["counter"],
        json!({ "stripe": "top", "stripe_color": "#ffffff" })
    );
    assert_eq!(
        game["formations"]["red-horse"]["counter"],
        json!({ "color": "#202020", "size": "brigade" })
    );
    assert_eq!(
        [
            &game["unit_types"]["cavalry"]["look"],
            &game["units"]["r3"]["size"]
        ],
        ["chariots", "regiment"]
    );
    assert!(
        designer
            .folder
            .path()
            .join(game["units"]["r3"]["picture"].as_str().unwrap())
            .is_file()
    );
}

fn setup(game: &Json, ids: &str) -> Json {
    let entries = ids
        .split(' ')
        .map(|id| &game["scenarios"]["main"]["setup"][id]);
    entries
        .map(|entry| entry.get("at").unwrap_or(entry).clone())
        .collect()
}

#[test]
fn starts_are_typed_as_hexes_places_boxes_and_turns() {
    let mut designer = at_forces(FORD);
    designer
        .fill("Starts of 1st Foot", "0302")
        .type_text("ford end")
        .press(Key::Enter);
    designer
        .type_text("9999")
        .press(Key::Enter)
        .must_see("Bowmen starts as before. There is no hex, place or box “9999”");
    designer
        .type_text("0101")
        .press(Key::Enter)
        .fill("Starts of Guards", "The Defile");
    designer
        .click("Starts of Hussars")
        .type_text("0505")
        .press(Key::Escape);
    let game = designer
        .fill("Starts of The Duke", "turn 2")
        .must_see("Choose in the Schedule")
        .save();
    assert_eq!(
        setup(&game, "b1 b2 b4 r1 r3 duke"),
        json!(["0302", "0604", "0101", "defile", null, null])
    );
    assert_eq!(
        game["scenarios"]["main"]["reinforcements"]["levy"]["units"],
        json!(["b5"])
    );
    assert_eq!(
        [
            designer.value_of("Starts of The Duke"),
            designer.value_of("Starts of Guards")
        ],
        ["Turn 2", "The Defile"]
    );
}

#[test]
fn a_typed_start_is_kept_when_another_workspace_is_opened() {
    let mut designer = at_forces(FORD);
    let game = designer
        .click("Starts of 1st Foot")
        .type_text("0302")
        .click("Map")
        .save();
    assert_eq!(setup(&game, "b1"), json!(["0302"]));
}

#[test]
fn hexes_pasted_on_starts_set_the_units_up_and_leave_their_names() {
    let mut designer = at_forces(FORD);
    let before = designer.save();
    designer
        .click("Starts of 1st Foot")
        .paste_cells("0302\nmoon\n")
        .must_see("In row 2, column A (Starts): There is no hex");
    designer
        .click("Starts of The Marshal")
        .paste_cells("0302\n0303\n")
        .must_see("Row 2 is past the last unit");
    assert_eq!(designer.save(), before);
    let game = designer
        .click("Starts of 1st Foot")
        .paste_cells("Starts\r\n0302\r\n303\r\n\r\n0202\r\n")
        .save();
    assert_eq!(
        setup(&game, "b1 b2 b3 b4"),
        json!(["0302", "0303", null, "0202"])
    );
    assert_eq!(game["units"], before["units"]);
    assert_eq!(game["scenarios"]["main"]["setup"]["b2"]["step"], 2);
    assert_eq!(designer.command(Key::Z).save(), before);
    assert_eq!(
        setup(
            &designer
                .click("Starts of Bowmen")
                .paste_cells("0101")
                .save(),
            "b3"
        ),
        json!(["0101"])
    );
}

#[test]
fn starts_are_copied_filled_down_and_cleared() {
    let mut designer = at_forces(FORD);
    let before = designer.save();
    designer
        .click("Starts of 1st Foot")
        .click_holding(Modifiers::SHIFT, "Starts of The Marshal");
    let copied = designer.copy_cells();
    assert_eq!(
        designer
            .paste_cells(&copied)
            .must_see("The game has all of this already")
            .save(),
        before
    );
    designer
        .click("Starts of 1st Foot")
        .click_holding(Modifiers::SHIFT, "Starts of Bowmen")
        .command(Key::D);
    assert_eq!(
        setup(&designer.save(), "b1 b2 b3"),
        setup(&before, "b1 b1 b1")
    );
    assert_eq!(
        setup(&designer.press(Key::Delete).save(), "b1 b2 b3"),
        json!([null, null, null])
    );
}

#[test]
fn a_paste_goes_to_the_column_that_was_clicked_or_is_refused() {
    let mut designer = at_forces(FORD);
    let before = designer.save();
    designer
        .click("Guards counter")
        .paste_cells("4\n5\n")
        .must_see("Whole units are selected");
    designer
        .click("Name of Guards")
        .paste_cells("Move\n4\n5\n")
        .must_see("Cells headed Move would land in another column");
    assert_eq!(designer.save(), before);
    let game = designer
        .click("Type of Guards")
        .paste_cells("Cavalry\nArchers\n")
        .save();
    assert_eq!(
        column(&game, "r1 r2", "type"),
        json!(["cavalry", "archers"])
    );
    designer
        .paste_cells("Name\tMove\tPainter\nGuards\t3\tAnna\n")
        .must_see("Left out: column C (Painter).");
}

#[test]
fn the_error_of_a_paste_goes_with_the_next_paste() {
    let mut designer = at_forces(FORD);
    for good in ["6\n5\n", "7"] {
        designer
            .click("Combat of 1st Foot")
            .paste_cells("6\nbrave\n")
            .must_see("“brave”");
        assert!(
            !designer
                .press(Key::ArrowDown)
                .paste_cells(good)
                .sees("“brave”")
        );
    }
}

#[test]
fn a_click_on_a_cell_that_is_cut_off_scrolls_it_into_view() {
    let mut designer = at_forces(FORD);
    let name = "Starts of 1st Foot";
    let mut has_scrolled = false;
    for width in (1100..1440).step_by(40).rev() {
        designer.window.set_size(egui::vec2(width as f32, 900.0));
        let before = designer.settle().control(name).rect();
        designer.click_at(before.left_center() + egui::vec2(8.0, 0.0));
        if designer.control(name).rect().left() < before.left() - 5.0 {
            has_scrolled = true;
            break;
        }
    }
    assert!(has_scrolled);
}
