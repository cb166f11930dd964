//! A whole small game is entered through every workspace, and the clicks are counted.

use crate::designer::Designer;
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use serde_json::json;

const ORDER_OF_BATTLE: &str = "Name,Side,Formation,Type,Strength,Movement,Range
1st Line,French,I Corps,Infantry,5,4,
2nd Line,French,I Corps,Infantry,4,4,
1st Hussars,French,I Corps,Cavalry,3,7,
Foot Battery,French,I Corps,Artillery,3,3,2
Grenadiers,French,Guard,Infantry,6,4,
Guard Battery,French,Guard,Artillery,4,3,2
Chasseurs,French,Guard,Infantry,6,4,
Lancers,French,Guard,Cavalry,4,7,
Kaiser,Austrian,Advance Guard,Infantry,5,4,
Grenzer,Austrian,Advance Guard,Infantry,3,4,
Uhlans,Austrian,Advance Guard,Cavalry,3,7,
Light Battery,Austrian,Advance Guard,Artillery,2,3,2
Klebek,Austrian,Reserve,Infantry,5,4,
Heavy Battery,Austrian,Reserve,Artillery,4,3,2
Landwehr,Austrian,Reserve,Infantry,3,4,
Cuirassiers,Austrian,Reserve,Cavalry,5,6,
";

const COMBAT_TABLE: &str = "Die,1:2,1:1,2:1,3:1
1,Ae,Ar,Ar,NE
2,Ar,Ar,NE,Dr
3,Ar,NE,Dr,Ex
4,NE,Dr,Dr,Dr
5,Dr,Dr,Ex,De
6,Dr,Ex,De,De
";

impl Designer {
    fn paste_as_cells(&mut self, table: &str) -> &mut Self {
        self.window.event(Event::Paste(table.replace(',', "\t")));
        self.settle()
    }

    fn type_and_tab(&mut self, texts: &[&str]) -> &mut Self {
        for text in texts {
            self.type_text(text).press(Key::Tab);
        }
        self
    }

    /// Selects two counters, and returns where the second is.
    fn take_both(&mut self, first: &str, second: &str) -> egui::Pos2 {
        self.click(first);
        let second = self.at(second);
        self.click_with(second, PointerButton::Primary, Modifiers::SHIFT);
        second
    }

    fn begin_the_game(&mut self) {
        self.click("New game")
            .type_and_tab(&["Aldbruck", "French", "Austrian", "6", "14", "10"])
            .click("Horse and musket")
            .click("Create");
    }

    fn draw_the_map(&mut self) {
        self.click("Woods");
        self.drag(self.hex("0402"), self.hex("0602"));
        self.click("Level 1");
        self.drag(self.hex("1108"), self.hex("1208"));
        self.click("Village").click_hex("0506").click_hex("1106");
        self.click("River");
        let source = self.between(&["0701", "0702", "0801"]);
        self.drag(source, self.between(&["0710", "0809", "0810"]));
        self.click("Road");
        self.drag(self.hex("0106"), self.hex("1406"));
        self.click("Place name tool");
        for (hex, name) in [("0506", "Aldbruck"), ("1106", "St. Veit")] {
            self.click_hex(hex).type_text(name).press(Key::Enter);
        }
    }

    fn raise_the_armies(&mut self) {
        self.click("Forces")
            .paste_as_cells(ORDER_OF_BATTLE)
            .click("Make them and paste");
    }

    fn bring_them_on(&mut self) {
        self.click("Schedule").press(Key::Escape);
        let late = self.take_both("Landwehr counter", "Cuirassiers counter");
        self.drag(late, self.at("Turn 3, Austrian"));
        self.must_see("0 errors in all")
            .click("Map")
            .click("Town box");
        self.click_at(self.hex("0103") - vec2(110.0, 0.0));
        self.click("Delay box");
        self.click_at(self.track_box("town") + vec2(0.0, 90.0));
        self.click("Entry box");
        self.click_at(self.track_box("delay") + vec2(0.0, 90.0));
        self.click_hex("0106").click("Done");
        self.drag(self.at("I Corps"), self.hex("0606"));
        let marching = self.take_both("Chasseurs counter", "Lancers counter");
        self.drag(marching, self.track_box("town"));
        for (formation, hex) in [
            ("Guard", "0304"),
            ("Advance Guard", "1004"),
            ("Reserve", "1206"),
        ] {
            self.drag(self.at(formation), self.hex(hex));
        }
    }

    fn say_who_wins(&mut self) {
        self.click("Schedule")
            .press(Key::Escape)
            .choose("Add a victory condition", "Holding hexes")
            .click_hex("0506")
            .click_hex("1106")
            .click("Done")
            .must_see("Aldbruck (0506)");
    }

    fn write_the_rules(&mut self) {
        self.click("Rules")
            .click("Combat tables page")
            .paste_as_cells(COMBAT_TABLE)
            .must_see("De · Defenders: all are eliminated.")
            .click("Take the table");
        for recipe in ["Cavalry against cover", "Closed terrain", "Combined arms"] {
            self.click("Recipes page")
                .click(recipe)
                .click("Add to the game");
        }
        self.click("Rulebook page").click("Draft it from the rules");
    }

    fn try_it(&mut self) {
        self.press(Key::F5)
            .click_hex("0606")
            .click_hex("0706")
            .must_see("moves from 0606 to 0706");
        self.click("Balance")
            .click("Play the games")
            .must_see("French");
    }

    fn issue_an_addendum(&mut self) {
        self.click("Addenda")
            .click("New entry")
            .type_text("Weaker grenadiers")
            .press(Key::Enter)
            .click("Forces")
            .fill("Combat of Grenadiers", "5")
            .click("Finish this addendum");
    }
}

fn enter_the_game(size: [f32; 2]) {
    let mut designer = Designer::at_start_page();
    designer.window.set_size(size.into());
    designer.settle();
    designer.begin_the_game();
    designer.draw_the_map();
    designer.raise_the_armies();
    designer.bring_them_on();
    designer.say_who_wins();
    designer.write_the_rules();
    designer.try_it();
    designer.issue_an_addendum();
    let game = designer.save();
    designer.click("Testers").click("Export the pack…");
    let pack = designer.folder.path().join("game.sandtable");
    designer.fill("File", pack.to_str().unwrap());
    assert!(pack.is_file());
    designer.must_see("0 errors in all");

    assert!(designer.clicks <= 72, "{} clicks", designer.clicks);
    assert_eq!(game["units"].as_object().unwrap().len(), 16);
    assert_eq!(game["formations"]["guard"]["parent"], "french-army");
    assert_eq!(game["tracks"]["approach"]["beside"], "west");
    assert_eq!(game["rules"]["sequence"][0], "french-movement");
    assert!(game["rules"]["bans"]["closed-terrain"].is_object());
    let scenario = &game["scenarios"]["main"];
    assert_eq!(scenario["turns"], 6);
    assert_eq!(scenario["setup"].as_object().unwrap().len(), 14);
    assert_eq!(scenario["reinforcements"]["landwehr"]["enter"], "east-edge");
    assert_eq!(
        scenario["victory"]["hexes"]["where"],
        json!(["0506", "1106"])
    );
    assert_eq!(game["addenda"].as_object().unwrap().len(), 1);
}

#[test]
fn in_a_usual_window() {
    enter_the_game([1440.0, 900.0]);
}

#[test]
fn in_a_small_window() {
    enter_the_game([1280.0, 720.0]);
}
