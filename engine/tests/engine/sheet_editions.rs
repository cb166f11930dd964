//! Importing a sheet into a game that has some of its entries already.

use crate::helpers::{FORD, document, replaced, saved_after};
use crate::sheets::{SAMPLE, read, wrapped};
use sandtable_engine::exchange::Intake;
use sandtable_engine::model::Reading;

fn intake(sheet: &str, game: &str) -> Intake {
    Intake::new(read(sheet), &Reading::of(document(game)).game)
}

#[test]
fn a_later_edition_adds_only_what_is_new() {
    let game = saved_after(FORD, |edit| intake(SAMPLE, FORD).add_to(edit));
    assert!(
        game.starts_with(FORD) && game.contains("[addenda.hussars]\nname = \"Hussars\"\ndate = 2025-10-04\n"),
        "{game}"
    );
    let game = replaced(&game, "name = \"Hussars\"\ndate", "name = \"Faster horse\"\ndate");
    let later = replaced(SAMPLE, "Oct. 4", "Dec. 1").replace("two hexes away", "three hexes away")
        + "\n\nLancers (correction): Their movement factor should be 8.";
    let later = intake(&wrapped(&later, 40, ""), &game);
    let new: Vec<_> = later.entries().filter(|(_, standing)| standing.is_new()).collect();
    assert_eq!(new.iter().map(|(_, standing)| standing.id().as_str()).collect::<Vec<_>>(), ["rally-2", "lancers"]);
    assert_eq!(new[0].0.notes, ["It looks like a rewording of “Rally”, which stays as it is."]);
}

#[test]
fn a_sign_makes_an_entry_new_and_a_repeat_does_not() {
    let game = saved_after(FORD, |edit| intake("4 May 2025\n\n5.1 (change): Roll at -1.", FORD).add_to(edit));
    let later = "5 May 2025\n\n5.1 (change): roll at −1\n\n5.1 (change): Roll at 1.\n\n5.1 (change): Roll at 1.";
    let standings: Vec<_> = intake(later, &game).entries().map(|(_, standing)| standing.is_new()).collect();
    assert_eq!(standings, [false, true, false]);
}
