//! Battles fought by mouse.

use crate::designer::{Designer, FORD, replaced};
use egui::Key;

pub fn marathon() -> Designer {
    let mut designer = Designer::with_game(include_str!("../../sample_scenarios/marathon.toml"));
    designer.press(Key::F5);
    designer
}

/// Marathon, with two tribes of the Greek centre up against the Persian line.
pub fn marathon_at_contact() -> Designer {
    let mut designer = marathon();
    designer.click("End phase").choose("I drew", "Greek centre");
    designer
        .click_hex("1208")
        .click_hex("1211")
        .click_hex("1308")
        .click_hex("1311");
    designer
}

impl Designer {
    /// Draws chits and ends phases, and does nothing else, until these words show.
    #[track_caller]
    pub fn pass_until(&mut self, words: &str) -> &mut Self {
        for _ in 0..40 {
            if self.sees(words) {
                return self;
            }
            self.click(if self.sees("Draw a chit") {
                "Draw a chit"
            } else {
                "End phase"
            });
        }
        self.must_see(words)
    }
}

#[test]
fn two_turns_of_marathon() {
    let mut designer = marathon();
    // The second unit has only one hex left to land in, so it goes there by itself.
    designer
        .click("Draw a unit")
        .click_hex("1617")
        .click("Draw a unit")
        .must_see(" in 1717.");
    designer
        .must_see("too full to draw from “Still aboard the ships”")
        .click("End phase");

    designer
        .choose("I drew", "Greek centre")
        .click_hex("0708")
        .must_see("Aiantis does not act in this phase");
    designer
        .click_hex("1208")
        .click_hex("1211")
        .click_hex("1308")
        .click_hex("1311")
        .click("End phase");

    designer
        .must_see("Persian: choose a hex to shoot at.")
        .click_hex("1108")
        .must_see("has a range of 2");
    designer
        .click_hex("1211")
        .must_see("Archers against hoplites")
        .must_see("Morale check: 17%");
    designer
        .click("Shoot")
        .click("I rolled 1")
        .must_see("Rolled 1: No effect")
        .click("End phase");

    designer
        .click_hex("1312")
        .must_see("8 : 5 strength")
        .must_see("Rout: 17%");
    designer
        .click_hex("1311")
        .must_see("4 : 5 strength")
        .click_hex("1311")
        .click("Attack")
        .click("I rolled 6");
    designer
        .must_see("8 against 5 is 3:2; rolled 6: Rout.")
        .must_see("retreat the routed Sakai by 2 hexes");

    designer
        .click_hex("1411")
        .must_see("nearer to neither")
        .click_hex("1212")
        .click("Back one hex");
    designer
        .click_hex("1313")
        .must_see("1 more hex")
        .click_hex("1314")
        .must_see("Sakai runs 1312 → 1313 → 1314.");
    designer
        .must_see("Bowmen checks morale as a routed unit passes through")
        .click("I rolled 1");
    designer
        .click_hex("1311")
        .click("Advance")
        .must_see("Akamantis advances into 1312.");

    designer
        .pass_until("Persian: Sakai tries to rally")
        .click("I rolled 1")
        .must_see("Sakai rallies, and is now only disrupted.");
    designer
        .must_see("Turn 2 (6:20) · ")
        .pass_until("Persian: Sakai tries to rally")
        .click("I rolled 1");
    designer
        .must_see("Sakai rallies, and is in good order.")
        .must_see("Turn 3 (6:40) · ");
}

#[test]
fn dice_can_be_typed_or_left_to_themselves() {
    let mut designer = marathon_at_contact();
    designer
        .click("End phase")
        .click_hex("1211")
        .press(Key::Enter)
        .press(Key::Num2)
        .must_see("Rolled 2: No effect");
    designer
        .choose("Dice", "Dice roll by themselves")
        .click_hex("1311")
        .click("Shoot")
        .must_see("Bowmen shoot at 1311");

    let mut designer = Designer::with_game(
        &replaced(FORD, "die = \"d6\"\ncapacity", "die = \"2d6\"\ncapacity")
            .replace("b1 = \"0604\"", "r1 = \"defile\"")
            .replace("column = {", "# {"),
    );
    designer.press(Key::F5);
    designer
        .click_at(designer.pile_in("defile"))
        .click_box("gate");
    designer
        .fill("My own roll", "13")
        .must_see("A 2d6 cannot roll 13.");
    designer
        .fill("My own roll", "3")
        .must_see("roll 3 in The Defile")
        .command(Key::Z);
    designer
        .click("Pay instead")
        .must_see("pays a command point: no delay roll")
        .must_see("from The Defile to Gate");
}

#[test]
fn hidden_forces_call_for_a_hand_over_and_keep_their_secret() {
    let mut designer = Designer::with_game(
        &replaced(
            &replaced(FORD, "[rules.phases]", "hidden = {}\n[rules.phases]"),
            "b1 = \"0604\"",
            "b1 = \"0604\"\nr3 = \"0902\"",
        )
        .replace("vanguard = {", "# {")
        .replace("turn = 1,", "turn = 9,"),
    );
    designer
        .press(Key::F5)
        .click_hex("0902")
        .click("Hide")
        .must_see("Hidden force 4 has two markers in 0902.");
    // Which marker lies on top is drawn by lot.
    let is_real_on_top = designer
        .click_hex("0902")
        .must_see("This is the")
        .sees("This is the real marker");
    designer.click_hex("0905").click_hex("0902");
    designer
        .must_see(if is_real_on_top {
            "This is the decoy"
        } else {
            "This is the real marker"
        })
        .click("End phase");

    designer.must_see("Hand over to the Blue player");
    assert!(!designer.sees("Map canvas"));
    designer
        .click("Show me the map")
        .click_hex("0902")
        .click_hex("0905");
    assert!(!designer.sees("This is the") && !designer.sees("Hussars"));
    designer.click_hex("0604").click_hex("0804");
    designer.must_see(if is_real_on_top {
        "force 4 in 0905 is real: Hussars."
    } else {
        "force 4 in 0905 is a decoy."
    });
}

#[test]
fn an_umpire_sets_up_a_later_turn_and_replacements_rebuild_what_he_removed() {
    let mut designer = Designer::with_game(include_str!("../../sample_scenarios/brihuega.toml"));
    designer
        .press(Key::F5)
        .choose("Turn", "Skip to turn 5")
        .must_see("Turn 5 · Nationalist movement");
    designer
        .click("Umpire")
        .click_hex("1602")
        .click_hex("1501")
        .must_see("in 1501.");
    designer
        .click("Flip")
        .must_see("The umpire flips")
        .click_hex("0801")
        .click("Remove")
        .must_see("is eliminated.");
    designer
        .click("Back to play")
        .pass_until("Nationalist: spend replacements");

    let game = designer.save();
    let counter = |id: &str| format!("{} counter", game["units"][id]["name"].as_str().unwrap());
    designer
        .click(&counter("group-9"))
        .must_see("takes a replacement step.")
        .command(Key::Z);
    designer
        .click(&counter("soria-horse"))
        .must_see("Click a lit place.");
    designer.click_hex("0601").must_see("is rebuilt in 0601.");
}

#[test]
fn a_pasted_table_and_a_new_code_take_effect_with_typed_dice() {
    let mut designer = Designer::with_game(include_str!("../../sample_scenarios/marathon.toml"));
    designer.click("Rules").click("Combat tables page");
    designer.window.event(egui::Event::Paste(
        "d6\t1:1\t3:2\n1-3\tAL\t-\n4-6\t-\tSH\n".into(),
    ));
    designer
        .settle()
        .click("Take the table")
        .click("Define SH")
        .type_text("Shattered")
        .fill("Defender: Steps lost", "2")
        .click("Done");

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
        .must_see("Shattered: 50%")
        .click("Attack")
        .press(Key::Num4);
    designer
        .must_see("8 against 5 is 3:2 or better; rolled 4: Shattered.")
        .must_see("Sakai loses its last step and is eliminated.");
}
