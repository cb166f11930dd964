//! Making a game fit to publish: its rulebook, a second scenario, its counters and its map sheet.

use crate::designer::{Designer, FORD};
use egui::Key;
use serde_json::json;

const SOLDIER: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>\
    <circle cx='5' cy='2' r='1'/><path d='M4 3h2l1 7H3z'/></svg>";

impl Designer {
    fn give_picture(&mut self, control: &str) -> &mut Self {
        let file = self.folder.path().join("soldier.svg");
        std::fs::write(&file, SOLDIER).unwrap();
        self.click(control).fill("File", file.to_str().unwrap())
    }

    /// The words of each page of the kit, as the dialog's defaults make it.
    fn kit(&mut self, name: &str) -> Vec<String> {
        self.click("File").click("Export a print-and-play kit…");
        let pdf = lopdf::Document::load_mem(&self.export_to(name)).unwrap();
        let page = |number| {
            Vec::from_iter(pdf.extract_text(&[number]).unwrap().split_whitespace()).join(" ")
        };
        pdf.get_pages().into_keys().map(page).collect()
    }

    fn section_text(&self) -> String {
        self.value_of("Text of the section")
    }
}

#[test]
fn a_rulebook_is_drafted_and_illustrated_and_its_example_follows_a_strength() {
    let mut designer = Designer::with_new_game();
    designer
        .click("Forces")
        .choose("Add a unit", "Infantry")
        .type_text("Pickets")
        .press(Key::Enter);
    designer
        .click("Saffron Army")
        .choose("Add a unit", "Infantry")
        .type_text("Raiders")
        .press(Key::Enter);
    designer.click("Map");
    designer.drag(designer.at("Pickets counter"), designer.hex("0508"));
    designer.drag(designer.at("Raiders counter"), designer.hex("0708"));
    designer
        .press(Key::F5)
        .click_hex("0508")
        .click_hex("0608")
        .click("End phase");
    designer
        .click_hex("0708")
        .click("Attack")
        .click("I rolled 4");
    designer
        .click("Record")
        .click("Save as an example of play…")
        .type_text("First blood")
        .press(Key::Enter);
    designer.press(Key::F5);

    designer
        .click("Rules")
        .click("Rulebook page")
        .click("Draft it from the rules");
    designer
        .click("Add a section")
        .type_text("Designer's notes")
        .press(Key::Enter);
    designer.type_text("Mind the flank").click("Bold");
    assert_eq!(designer.section_text(), "Mind the **flank**");
    designer
        .click("Table")
        .fill("Heading 1", "Roll")
        .fill("Heading 2", "Weather");
    designer
        .fill("Row 1, column 1", "6")
        .fill("Row 1, column 2", "Rain")
        .click("Insert the table");
    designer
        .give_picture("Picture")
        .click("Example")
        .click("First blood");
    let text = designer.section_text();
    assert!(
        text.starts_with(
            "Mind the **flank**\n\n| Roll | Weather |\n| --- | --- |\n| 6 | Rain |\n\n"
        ),
        "{text}"
    );
    assert!(
        text.contains("![](pictures/soldier-") && text.contains("{First blood}"),
        "{text}"
    );
    let words = designer.kit("kit.pdf").join(" ");
    for wanted in [
        "Zones of control",
        "Mind the flank",
        "Weather",
        "First blood",
        "4 against 4",
    ] {
        assert!(words.contains(wanted), "{wanted} in {words}");
    }

    designer
        .click("Forces")
        .click("Blue Army")
        .fill("Combat of Pickets", "5/2");
    let words = designer.kit("stronger.pdf").join(" ");
    assert!(words.contains("5 against 4"), "{words}");
}

#[test]
fn the_toolbar_marks_lines_and_takes_its_marks_away_again() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Rules")
        .click("Cover and credits page")
        .click("Credits");
    designer
        .type_text("Ånna\nBo")
        .command(Key::A)
        .click("Numbered list");
    assert_eq!(designer.value_of("Credits"), "1. Ånna\n2. Bo");
    designer.command(Key::A).click("List");
    assert_eq!(designer.value_of("Credits"), "- Ånna\n- Bo");
    designer.click("Italic").click("Bold");
    assert_eq!(designer.value_of("Credits"), "- Ånna\n- ***Bo***");
    designer
        .click("Italic")
        .click("Bold")
        .command(Key::A)
        .click("List")
        .command(Key::A)
        .click("Design note");
    assert_eq!(designer.save()["credits"], "> Ånna\n> Bo");
}

#[test]
fn a_second_scenario_is_made_from_the_first_and_an_addendum_mends_both_cards() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Schedule")
        .click("Fill by hours or days…")
        .click("Name the turns");
    designer
        .click("New scenario from this one")
        .type_text("The late levy")
        .press(Key::Enter);
    designer
        .click("Reinforcement 1st Levy and 2nd Levy")
        .fill("Turn", "5")
        .press(Key::Escape);
    designer
        .click("Write a briefing…")
        .click("Briefing")
        .type_text("The levy has overslept.");
    let second = designer.save()["scenarios"]["the-late-levy"].clone();
    assert_eq!(
        (
            &second["based_on"],
            &second["reinforcements"]["levy"]["turn"]
        ),
        (&json!("main"), &json!(5))
    );

    designer
        .choose("Scenario", "Dawn at the ford")
        .click("Addenda")
        .click("New entry")
        .fill("Name", "A step back");
    designer.click("Map");
    designer.drag(designer.hex("0605"), designer.hex("0506"));
    let pages = designer.kit("kit.pdf");
    let cards = Vec::from_iter(pages.iter().filter(|page| page.contains("Blue set-up")));
    assert_eq!(cards.len(), 2);
    assert!(
        cards
            .iter()
            .all(|card| card.contains("0506") && !card.contains("0605"))
    );
    assert!(cards[0].contains("Turn 3 (13:00)") && cards[1].contains("Turn 5 (15:00)"));
    assert!(cards[1].contains("The levy has overslept."));
}

#[test]
fn infantry_gets_a_silhouette_and_a_hex_and_the_sheet_a_combat_table() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Rules")
        .click("Counters and markers page")
        .give_picture("Choose Picture of Infantry");
    designer
        .click("Large silhouette")
        .choose("Top left", "Set-up hex");
    designer
        .click("Map")
        .choose("Add a panel", "Combat table: Melee");
    let panel = |designer: &Designer, id: &str| {
        designer
            .window
            .state()
            .on_screen(|sheet, _| sheet.panel(&id.into()).unwrap().rect.center())
            .unwrap()
    };
    designer.drag(panel(&designer, "table"), designer.hex("0502"));
    designer.drag(panel(&designer, "turn-track"), designer.hex("0507"));
    assert!(panel(&designer, "table").distance(designer.hex("0502")) < 12.0);
    designer.must_see("covers 0");
    designer.click_at(panel(&designer, "table"));
    let corner = designer.window.state().on_screen(|sheet, _| {
        sheet
            .panel(&"table".into())
            .unwrap()
            .handle()
            .unwrap()
            .center()
    });
    designer.drag(corner.unwrap(), corner.unwrap() + egui::vec2(-40.0, 0.0));

    let game = designer.save();
    assert!(
        game["panels"]["table"]["width"].as_f64().unwrap() < 6.0,
        "{}",
        game["panels"]
    );
    assert_eq!(
        game["counters"],
        json!({ "layout": "silhouette", "top_left": "set-up-hex" })
    );
    assert!(
        game["unit_types"]["infantry"]["picture"]
            .as_str()
            .unwrap()
            .ends_with(".svg")
    );
    assert!(game["panels"]["turn-track"]["at"].is_array());
    let pages = designer.kit("kit.pdf");
    assert!(
        pages
            .iter()
            .any(|page| page.contains("Counter sheet 1, fronts") && page.contains("0604"))
    );
    let map = pages.iter().find(|page| page.contains("Map A1")).unwrap();
    assert!(
        map.contains("MELEE") && map.contains("1st Levy and 2nd Levy"),
        "{map}"
    );
}
