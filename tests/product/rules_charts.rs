//! The combat tables, the terrain chart and the sequence of play, edited by mouse and by pasting.

use crate::designer::{Designer, FORD, replaced};
use egui::{Event, Key, vec2};
use serde_json::json;

fn on_page(page: &str) -> Designer {
    let mut designer = Designer::with_game(FORD);
    designer.command(Key::Num4).click(&format!("{page} page"));
    designer
}

fn paste<'a>(designer: &'a mut Designer, text: &str) -> &'a mut Designer {
    designer.window.event(Event::Paste(text.into()));
    designer.settle()
}

#[test]
fn a_table_is_pasted_and_its_new_code_defined_on_the_spot() {
    let mut designer = on_page("Combat tables");
    paste(
        &mut designer,
        "Melee results\r\n\t1:1\t2:1\r\n1-2\tal\t\r\n3-5\t–\tDR2\r\n6\tex\tDE\r\n",
    )
    .click("Give the new codes their usual meanings")
    .click("Take the table")
    .must_see("Pasted 2 columns by odds and 6 rows for d6.")
    .must_see("DR2 at 2:1: 50%")
    .must_see("unknown-result");
    designer
        .click("Define DR2")
        .type_text("Driven back")
        .fill("Defender: Hexes of retreat", "2")
        .click("Done");
    let game = designer
        .must_see("Driven back at 2:1: 50%")
        .must_see("The game does not use Attacker falls back and Defender falls back.")
        .must_see("1 hint in all")
        .save();
    assert_eq!(
        game["results"]["DR2"],
        json!({ "name": "Driven back", "defender": { "retreat": 2 } })
    );
    assert_eq!(game["tables"]["melee"]["rows"]["4"], json!(["-", "DR2"]));
    assert_eq!(game["tables"]["melee"]["rows"]["6"], json!(["EX", "DE"]));
}

#[test]
fn a_typed_code_is_offered_for_defining_once_its_cell_is_left() {
    let mut designer = on_page("Combat tables");
    assert!(
        !designer
            .click("Roll 2 at 1:1")
            .type_text("ZZ")
            .sees("Define ZZ")
    );
    designer.press(Key::Enter).must_see("Define ZZ");
}

#[test]
fn a_paste_that_cannot_be_read_says_why_and_changes_nothing() {
    let mut designer = on_page("Combat tables");
    paste(&mut designer, "d6;1:1;2-Jan\n1;AL;DB").must_see("Nothing was pasted. “2-Jan” in line 1");
    designer
        .click("Paste")
        .must_see("There is nothing to paste.")
        .save();
    assert_eq!(std::fs::read_to_string(designer.file()).unwrap(), FORD);
}

#[test]
fn cells_are_typed_and_pasted_where_the_keyboard_is() {
    let mut designer = on_page("Combat tables");
    designer
        .click("Missiles")
        .fill("Roll 1 at 3", "DB")
        .type_text("DE");
    paste(designer.click("Roll 5 at 1"), "r\tex\n\tR R\n");
    designer
        .choose("Column 3", "Insert a column before")
        .click("Add row 7")
        .fill("Heading 3", "4");
    let table = &designer.save()["tables"]["missiles"];
    assert_eq!(table["columns"], json!(["1", "2", "4"]));
    let rows = ["1", "2", "5", "6", "7"].map(|roll| table["rows"][roll].clone());
    let expected = [
        ["-", "-", "DB"],
        ["-", "-", "DE"],
        ["R", "-", "EX"],
        ["-", "-", "R R"],
        ["-", "-", "-"],
    ];
    assert_eq!(json!(rows), json!(expected));
}

#[test]
fn the_chart_takes_typed_costs_a_paste_and_a_new_way_of_moving() {
    let mut designer = on_page("Terrain effects");
    designer
        .fill("Horse cost of Marsh", "3")
        .fill("Horse cost of Town", "2")
        .click("Blocks sight of Woods");
    paste(
        &mut designer,
        "Terrain,Cost,Shift,Notes\nRough,2,1L,stony\nstream,+2,,",
    )
    .click("Take the chart")
    .must_see("New: Rough. Columns left out: Notes.");
    designer
        .click("Unit types page")
        .click("New way of moving for Archers")
        .type_text("Light")
        .press(Key::Enter);
    let game = designer
        .click("Terrain effects page")
        .fill("Light cost of Woods", "1")
        .must_see("0 errors in all")
        .save();
    assert_eq!(
        game["terrain"]["marsh"]["move"],
        json!({ "foot": 3, "horse": 3, "light": 3 })
    );
    assert_eq!(
        game["terrain"]["town"]["move"],
        json!({ "foot": 1, "horse": 2, "light": 1 })
    );
    assert_eq!(
        game["terrain"]["woods"],
        json!({ "symbol": "w", "move": { "foot": 2, "horse": 3, "light": 1 }, "shift": -1 })
    );
    assert_eq!(
        game["terrain"]["rough"],
        json!({ "symbol": "r", "move": 2, "shift": -1 })
    );
    assert_eq!(game["hexsides"]["stream"], json!({ "move": 2 }));
}

#[test]
fn phases_are_dragged_into_order_and_a_chit_pull_is_built() {
    let mut designer = on_page("Sequence of play");
    designer.drag(
        designer.at("Blue move"),
        designer.at("Red move") - vec2(0.0, 12.0),
    );
    designer
        .choose("More for Red rally", "Take out of the sequence")
        .choose("Add a phase", "Chit pull");
    designer
        .choose("Add a step", "Defensive fire")
        .choose("Add to the chits", "Red Horse");
    designer.drag(
        designer.at("Handle of step 3"),
        designer.at("Handle of step 2") - vec2(0.0, 8.0),
    );
    let rules = &designer.save()["rules"];
    let sequence = "blue-move red-move blue-defensive-fire red-combat blue-fire blue-combat blue-rally chit-pull";
    assert_eq!(
        rules["sequence"],
        json!(sequence.split(' ').collect::<Vec<_>>())
    );
    let steps = [
        ("move", "active"),
        ("defensive-fire", "enemy"),
        ("combat", "active"),
    ];
    let steps = steps.map(|(kind, side)| json!({ "kind": kind, "side": side }));
    assert_eq!(
        rules["phases"]["chit-pull"],
        json!({ "kind": "activate", "steps": steps, "chits": ["red-horse"] })
    );
}

#[test]
fn the_rulebook_shows_live_values() {
    let mut designer = on_page("Rulebook");
    assert!(
        designer
            .value_of("Section 6.2")
            .starts_with("A routed unit runs 2 hexes")
    );
    designer
        .click("Add a section")
        .type_text("4.1")
        .press(Key::Enter)
        .type_text("Stacking");
    designer
        .click("Text of the section")
        .type_text("The limit is ")
        .click("Value")
        .type_text("stacking limit")
        .press(Key::Enter);
    assert_eq!(designer.value_of("Section 4.1"), "The limit is 2");
    designer
        .click("Add a rule")
        .type_text("stacking")
        .click("Stacking");
    let game = designer
        .click("Moving and stacking page")
        .fill("Stacking limit", "3")
        .click("§4.1")
        .save();
    assert_eq!(designer.value_of("Section 4.1"), "The limit is 3");
    let section = json!({ "title": "Stacking", "text": "The limit is {rules.stacking.limit}", "governs": ["rules.stacking"] });
    assert_eq!(game["rulebook"]["4.1"], section);
}

#[test]
fn a_finding_leads_to_the_page_and_the_field_at_fault() {
    let faults = [
        ("2 = [\"-\", \"-\"]", "2 = [\"-\", \"Q\"]"),
        (
            "{ kind = \"rally\", side = \"red\" }",
            "{ kind = \"rally\" }",
        ),
        ("{ foot = 3, horse = \"no\" }", "{ foot = 3 }"),
    ];
    let mut designer = Designer::with_game(
        &faults.iter().fold(FORD.into(), |text: String, (old, new)| {
            replaced(&text, old, new)
        }),
    );
    designer.click("unknown-result: *").fill("Roll 2 at 3", "-");
    designer
        .click("no-side: *")
        .choose("Side of the phase", "Red");
    designer
        .click("missing-move-cost: *")
        .fill("Horse cost of Marsh", "no")
        .must_see("Nothing is wrong");
    assert_eq!(designer.save(), Designer::with_game(FORD).save());
}

#[test]
fn a_pasted_table_and_its_new_code_take_effect_in_a_playtest_under_way() {
    let mut designer = crate::fighting::marathon_at_contact();
    designer
        .press(Key::F5)
        .command(Key::Num4)
        .click("Combat tables page");
    paste(&mut designer, "d6\t1:2\t3:2\n1-5\tAB\t-\n6\t-\tKO\n")
        .click("Take the table")
        .click("Define KO")
        .type_text("Wiped out")
        .click("Defender: Eliminated");
    designer
        .press(Key::F5)
        .click("End phase")
        .click("End phase")
        .click_hex("1312")
        .must_see("Wiped out: 17%");
    designer
        .click("Attack")
        .press(Key::Num6)
        .must_see("rolled 6: Wiped out")
        .must_see("Sakai is eliminated");
}

#[test]
fn a_column_that_can_mean_either_is_asked_about_before_the_chart_is_taken() {
    let mut designer = on_page("Terrain effects");
    paste(
        &mut designer,
        "Terrain\tMP\tLOS?\tCover\nClear\t1\tY\t\nWoods\t3\tN\t2\n",
    )
    .must_see("What does “LOS?” mean? It has Y for Clear and N for Woods.")
    .press(Key::Enter)
    .must_see("Say what the column “LOS?” means.")
    .click("Yes means that sight is clear")
    .must_see("LOS? of pasted Woods: blocks sight")
    .must_see("LOS? of pasted Clear: does not block")
    .choose("Reading of Cover", "One way")
    .must_see("Line 3 has “2” under One way")
    .choose("Reading of Cover", "Shift, reversed")
    .must_see("Cover of pasted Woods: 2 left");
    let terrain = &designer.click("Take the chart").save()["terrain"];
    assert_eq!(
        terrain["woods"],
        json!({ "symbol": "w", "move": 3, "shift": -2, "blocks_sight": true })
    );
    assert_eq!(terrain["clear"], json!({ "symbol": ".", "move": 1 }));
}

#[test]
fn the_die_of_a_pasted_table_is_shown_and_can_be_corrected() {
    let mut designer = on_page("Combat tables");
    let rows: String = (0..=14)
        .map(|roll| format!("{roll}\tAL\t-\tDB\n"))
        .collect();
    let text = format!("Roll\t-5 or less\t0\t7 or more\n{rows}");
    paste(&mut designer, &text)
        .must_see("The rolls run from 0 to 14, and 2d6 gives 2 to 12.")
        .click("Cancel")
        .save();
    assert_eq!(std::fs::read_to_string(designer.file()).unwrap(), FORD);
    paste(&mut designer, &text)
        .choose("Die of the pasted table", "d10")
        .click("Take the table");
    let table = &designer.must_see("0 errors in all").save()["tables"]["melee"];
    assert_eq!(
        [&table["die"], &table["kind"], &table["columns"][0]],
        ["d10", "difference", "-5 or less"]
    );
}

#[test]
fn the_error_of_a_paste_goes_when_a_later_one_works() {
    let mut designer = on_page("Terrain effects");
    paste(&mut designer, "Hello").must_see("No row of headings");
    assert!(
        !paste(&mut designer, "Terrain,Cost\nWoods,3")
            .press(Key::Enter)
            .must_see("Pasted 1")
            .sees("No row of")
    );
    designer.click("Combat tables page");
    paste(designer.click("Roll 6 at 3:1"), "DE\tDE\n").must_see("do not fit there");
    assert!(
        !paste(&mut designer, "d6\t1:1\t2:1\n1-6\tAL\tDE")
            .press(Key::Enter)
            .must_see("Pasted 2")
            .sees("do not fit")
    );
}

#[test]
fn a_unit_type_called_hq_is_one() {
    let mut designer = on_page("Unit types");
    let game = designer
        .click("Add a unit type")
        .type_text("HQ")
        .press(Key::Enter)
        .save();
    assert_eq!(game["unit_types"]["hq"]["role"], "hq");
}
