//! While a seat is taken, nothing tells which of the other side's markers is real.

use crate::designer::Designer;
use egui::{Key, Shape};

const PLANCENOIT: &str = include_str!("../../sample_scenarios/plancenoit.toml");
const DECOY_MOVES: &str =
    "scenario afternoon\nhide hussars-10\nmove ?1-decoy 2209 2309\nend\nend\nend\n";

/// What a shape paints and where, without the place of its letters in the font's texture.
fn describe(shape: &Shape, all: &mut Vec<String>) {
    match shape {
        Shape::Vec(shapes) => {
            for shape in shapes {
                describe(shape, all);
            }
        }
        Shape::Text(text) => all.push(format!("{:?} {}", text.pos, text.galley.text())),
        Shape::Mesh(mesh) => all.extend(
            mesh.vertices
                .iter()
                .map(|it| format!("{:?} {:?}", it.pos, it.color)),
        ),
        other => all.push(format!("{other:?}")),
    }
}

/// All that is painted for a player, at each moment on the way back through a record and forward again.
fn seen_from_a_seat(record: &str, take_seat: fn(&mut Designer)) -> Vec<Vec<String>> {
    let mut designer = Designer::with_game(PLANCENOIT);
    take_seat(designer.load_record("game", record));
    let mut seen = Vec::new();
    for step in [["Back one input"; 5], ["Forward one input"; 5]].concat() {
        // A click on a marker must show no more than a look does.
        designer.click(step).click_hex("2309");
        let mut painted = designer.texts();
        for clipped in &designer.window.output().shapes {
            describe(&clipped.shape, &mut painted);
        }
        seen.push(painted);
    }
    seen
}

fn assert_alike_either_way(take_seat: fn(&mut Designer)) {
    let real_moves = DECOY_MOVES.replace("?1-decoy", "?1");
    let [decoy, real] =
        [DECOY_MOVES, &real_moves].map(|record| seen_from_a_seat(record, take_seat));
    assert!(
        decoy
            .concat()
            .iter()
            .any(|painted| painted.contains("to 2309"))
    );
    for (moment, (decoy, real)) in decoy.iter().zip(&real).enumerate() {
        assert_eq!(
            decoy.iter().zip(real).find(|(one, other)| one != other),
            None,
            "at moment {moment}"
        );
        assert_eq!(decoy.len(), real.len());
    }
}

#[test]
fn the_screen_of_a_hot_seat_is_the_same_whichever_marker_is_real() {
    assert_alike_either_way(|designer| {
        _ = designer
            .must_see("Hand over to the French")
            .click("Show me the map")
    });
}

#[test]
fn the_screen_against_a_bot_is_the_same_whichever_marker_is_real() {
    assert_alike_either_way(|designer| _ = designer.choose("Player of Prussian", "Standard bot"));
}

#[test]
fn looking_back_gives_no_orders_until_the_seat_is_taken() {
    let mut designer = Designer::with_game(PLANCENOIT);
    designer
        .load_record("game", DECOY_MOVES)
        .click("Show me the map")
        .click("Rewind to the start");
    designer
        .click("Forward one input")
        .click("Forward one input")
        .click_hex("2309")
        .command(Key::E);
    assert!(!designer.sees("This is the") && !designer.sees("End phase"));
    designer
        .click("Take the Prussian seat")
        .click_hex("2309")
        .must_see("This is the decoy")
        .must_see("End phase");
}

#[test]
fn a_picture_is_the_same_whichever_marker_is_real_even_from_its_owners_seat() {
    let [decoy, real] = ["?1-decoy", "?1"].map(|marker| {
        let mut designer = Designer::with_game(PLANCENOIT);
        let file = designer.folder.path().join("position.svg");
        let record = format!("scenario afternoon\nhide hussars-10\nmove {marker} 2209 2309\n");
        designer
            .load_record("game", &record)
            .click("Show me the map");
        designer
            .choose("File", "Export the map as a picture…")
            .click("Map as SVG")
            .click("Export…");
        designer.fill("File", file.to_str().unwrap());
        std::fs::read_to_string(file).unwrap()
    });
    assert!(decoy == real && decoy.contains("Turn 1, "));
}

#[test]
fn a_sides_notes_are_its_own_while_forces_are_hidden() {
    let mut designer = Designer::with_game(PLANCENOIT);
    let record =
        "scenario village\nmove ?1 2408   # the real brigade goes north\nmove ?1-decoy 2410\n";
    designer
        .load_record("game", record)
        .click("Show me the map")
        .must_see("the real brigade goes north");
    designer
        .pass_until("Hand over to the French")
        .click("Show me the map")
        .fill("Note on this moment", "Guess: south");
    for _ in 0..6 {
        assert!(!designer.sees("goes north"));
        designer.click("Back one input");
    }
    designer
        .click("Take the Prussian seat")
        .click("Forward to the end");
    assert!(!designer.sees("Guess"));

    // The record says whose each note is, so it is as safe when it is loaded.
    let record = designer.saved_record();
    assert!(
        record.contains("# [prussian] the real brigade")
            && record.contains("# [french] Guess: south"),
        "{record}"
    );
    let mut other = Designer::with_game(PLANCENOIT);
    other
        .load_record("game", &record)
        .click("Show me the map")
        .must_see("Guess: south");
    assert!(!other.sees("goes north"));
}

#[test]
fn a_record_that_stops_at_a_secret_does_not_tell_it() {
    let mut designer = Designer::with_game(PLANCENOIT);
    designer
        .load_record(
            "game",
            &format!("{DECOY_MOVES}expect units.hussars-10.at 2309\n"),
        )
        .click("Show me the map");
    designer.must_see("stops fitting the game at input 6 of 6: It has to do with a hidden force.");
}

#[test]
fn a_picture_of_a_set_up_is_the_same_whichever_marker_is_real() {
    let [decoy, real] = ["?1-decoy", "?1"].map(|marker| {
        let mut designer = Designer::with_game(PLANCENOIT);
        let file = designer.folder.path().join("set-up.svg");
        designer
            .load_record("game", &DECOY_MOVES.replace("?1-decoy", marker))
            .click("Show me the map");
        designer
            .choose("Record", "Save the position as a scenario…")
            .fill("Name", "Saved");
        assert!(!designer.sees("Hand over"), "the seat is kept");
        designer.choose("Scenario", "Saved").click("Map");
        designer
            .choose("File", "Export the map as a picture…")
            .click("Map as SVG")
            .click("Export…");
        designer.fill("File", file.to_str().unwrap());
        std::fs::read_to_string(file).unwrap()
    });
    assert!(decoy == real && decoy.contains("Hidden force") && !decoy.contains("10 Hussars"));
}
