//! Importing a sheet into a game that has some of its entries already.

use crate::helpers::{Dice, FORD, document, for_all, replaced, saved_after};
use crate::sheet_styles::styles;
use crate::sheets::{SAMPLE, read, wrapped};
use sandtable_exchange::import::NewAddenda;
use sandtable_exchange::import::sheet::{Adjustment, Adjustments, Sheet};
use sandtable_format::model::Reading;

fn intake(sheet: &str, game: &str) -> NewAddenda {
    NewAddenda::new(read(sheet), &Reading::of(document(game)).game)
}

#[test]
fn a_later_edition_adds_only_what_is_new() {
    let game = saved_after(FORD, |edit| intake(SAMPLE, FORD).add_to(edit));
    assert!(
        game.starts_with(FORD)
            && game.contains("[addenda.hussars]\nname = \"Hussars\"\ndate = 2025-10-04\n"),
        "{game}"
    );
    let game = replaced(
        &game,
        "name = \"Hussars\"\ndate",
        "name = \"Faster horse\"\ndate",
    );
    let later = replaced(SAMPLE, "Oct. 4", "Dec. 1").replace("two hexes away", "three hexes away")
        + "\n\nLancers (correction): Their movement factor should be 8.";
    let later = intake(&wrapped(&later, 40, ""), &game);
    let new: Vec<_> = later
        .entries()
        .filter(|(_, standing)| standing.is_new())
        .collect();
    assert_eq!(
        new.iter()
            .map(|(_, standing)| standing.id().as_str())
            .collect::<Vec<_>>(),
        ["rally-2", "lancers"]
    );
    assert_eq!(
        new[0].0.notes,
        ["It looks like a rewording of “Rally”, which stays as it is."]
    );
}

#[test]
fn a_sign_makes_an_entry_new_and_a_repeat_does_not() {
    let game = saved_after(FORD, |edit| {
        intake("4 May 2025\n\n5.1 (change): Roll at -1.", FORD).add_to(edit)
    });
    let later = "5 May 2025\n\n5.1 (change): roll at −1\n\n5.1 (change): Roll at 1.\n\n5.1 (change): Roll at 1.";
    let standings: Vec<_> = intake(later, &game)
        .entries()
        .map(|(_, standing)| standing.is_new())
        .collect();
    assert_eq!(standings, [false, true, false]);
}

#[test]
fn a_sheet_adds_nothing_again_however_it_was_split_and_joined() {
    let styles = styles();
    for_all(60, Dice::any(), |mut dice| {
        let text = &styles[dice.below(styles.len())].sheet;
        let day = Some("2025-05-04".parse().unwrap());
        let mut adjustments = Adjustments::default();
        for passage in read(text).entries.iter().flat_map(|entry| &entry.passages) {
            if dice.one_in(4) {
                adjustments.add(
                    passage.line,
                    dice.pick(&[Adjustment::Begin, Adjustment::Join]),
                );
            }
        }
        let adjusted = Sheet::read_adjusted(text, day, &adjustments).unwrap();
        let game = saved_after(FORD, |edit| {
            NewAddenda::new(adjusted.clone(), &Reading::of(document(FORD)).game).add_to(edit)
        });
        assert_eq!(
            intake(text, &game).new_count(),
            0,
            "{adjustments:?} in:\n{text}"
        );
        assert_eq!(
            NewAddenda::new(adjusted, &Reading::of(document(&game)).game).new_count(),
            0,
            "{adjustments:?}"
        );
    });
}

#[test]
fn an_entry_that_gains_or_loses_a_paragraph_is_new() {
    let game = saved_after(FORD, |edit| intake(SAMPLE, FORD).add_to(edit));
    for ending in [
        "",
        "If it cannot, it is eliminated (see 6.4).\n\nIts leader is too.",
    ] {
        let later = replaced(SAMPLE, "If it cannot, it is eliminated (see 6.4).", ending);
        assert_eq!(intake(&later, &game).new_count(), 1, "{later}");
    }
}

#[test]
fn an_entry_is_known_whether_its_first_words_are_its_name_or_its_text() {
    let game = format!(
        "{FORD}\n[addenda.old]\nname = 'Change the end to read'\ndate = 2025-05-04\nsections = ['5.2']\ntext = 'It stops.'\n"
    );
    assert_eq!(
        intake("4 May 2025\n\n5.2 Change the end to read: It stops.", &game).new_count(),
        0
    );
}

#[test]
fn text_that_the_game_has_is_known_however_it_is_cut_and_named() {
    for (addenda, sheet) in [
        (
            &["text = \"Ney is a 4.\\n\\nTurn Track\\n\\nSoult comes at noon.\""][..],
            "Counters\n\nNey is a 4.\n\nTurn Track\n\nSoult comes at noon.",
        ),
        (
            &[
                "sections = ['7.3']\ntext = 'It is disrupted.'",
                "sections = ['7.31']\ntext = 'It recovers.'",
            ],
            "7.3 Replace the case with:\n\n    7.3 It is disrupted.\n    7.31 It recovers.",
        ),
        (
            &["name = '(C)'\ntext = 'Roads cost 1.'"],
            "1.1 None move.\n\nMOVEMENT\n\n(C) (Clarification)\nRoads cost 1.",
        ),
        (
            &["sections = ['4.2']\ntext = '(#stacking) Three stack.<br>Always.'"],
            "[4.2](#stacking) Three stack.<br>Always.",
        ),
    ] {
        let mut game = format!("{FORD}\n[addenda.first]\ndate = 2025-05-04\ntext = 'None move.'\n");
        for (number, addendum) in addenda.iter().enumerate() {
            game += &format!("\n[addenda.old-{number}]\ndate = 2025-05-04\n{addendum}\n");
        }
        assert_eq!(
            intake(&format!("Errata, 4 May 2025\n\n{sheet}"), &game).new_count(),
            0,
            "{sheet}"
        );
    }
}

#[test]
fn the_same_words_under_two_headings_are_two_rulings() {
    for ruling in ["Ligny is misspelt.", "(correction) Ligny is misspelt."] {
        let sheet = format!(
            "Errata, 4 May 2025\n\nMap\n\n{ruling}\n\nCounters\n\n{ruling}\n\nCounters\n\n{ruling}"
        );
        let first = intake(&sheet, FORD);
        assert_eq!((first.new_count(), first.repeat_count()), (2, 1));
        let game = saved_after(FORD, |edit| first.add_to(edit));
        let again = intake(&sheet, &game);
        assert_eq!((again.new_count(), again.repeat_count()), (0, 0));
    }
}
