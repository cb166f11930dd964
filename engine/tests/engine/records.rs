use crate::helpers::{FORD, replaced};
use sandtable_engine::{Error, GameFile, Options, Replay};

/// The Ford with a second scenario, and with a variant and an addendum that show in the first state.
fn replay(record: &str, options: &Options) -> Result<Replay, Error> {
    let more = "
        [scenarios.short]
        turns = 1
        setup.b1 = '0101'
        [variants.weary]
        changes = [{ path = 'scenarios.main.setup.b1.step', to = 2 }]
        [addenda.moved]
        date = 2025-08-01
        kind = 'correction'
        text = 'Moved.'
        changes = [{ path = 'scenarios.main.setup.b1', to = '0603' }]";
    GameFile::parse(&(FORD.to_owned() + more))
        .unwrap()
        .replay(record, options)
}

fn first_foot(record: &str, options: &Options) -> String {
    let unit = &replay(record, options).unwrap().state["units"]["b1"];
    format!("{} {}", unit["at"].as_str().unwrap(), unit["step"])
}

#[test]
fn header_lines_choose_the_edition() {
    let records = [
        "",
        "scenario short",
        "as-of printed",
        "as-of 2025-07-31",
        "as-of 2025-08-01",
        "variant weary",
    ];
    let starts = records.map(|record| first_foot(record, &Options::default()));
    assert_eq!(
        starts,
        ["0603 1", "0101 1", "0604 1", "0604 1", "0603 1", "0603 2"]
    );
}

#[test]
fn options_override_header_lines() {
    let mut options = Options::default();
    options.scenario = Some("main".into());
    options.as_of = Some("printed".into());
    options.variants = vec!["dry-summer".into()];
    assert_eq!(
        first_foot("scenario short\nas-of 2025-08-01\nvariant weary", &options),
        "0604 1"
    );
}

#[test]
fn a_wrong_header_is_refused_by_name() {
    for (record, words) in [
        ("scenario long", "no scenario “long”; it has main, short"),
        ("variant wet", "no variant “wet”"),
        ("as-of 01/02/2025", "line 1: “01/02/2025” is neither"),
        ("fingerprint 12", "line 1: “12” is not a fingerprint"),
        ("end\nscenario short", "line 2: “scenario” must come before"),
        (
            "scenario main\nscenario short",
            "line 2: A record has only one “scenario”",
        ),
    ] {
        let error = replay(record, &Options::default()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_fault_names_its_line_and_leaves_the_state_before_it() {
    let before = replay("arrive r3 camp", &Options::default()).unwrap().state;
    for (line, words) in [
        ("end", "must arrive"),
        ("expect turn 2", "It is 1."),
        ("expect turns 1", "no “turns”"),
        ("refuse arrive r1 camp", "it is allowed"),
        ("refuse arive r1 camp", "“arive” is not an input"),
        ("refuse arrive r9 camp", "no unit “r9”"),
        ("refuse arrive r1 cmap", "no hex or box “cmap”"),
        ("refuse arrive r1", "arrive UNITS PLACE"),
        ("refuse roll six", "whole number"),
        ("refuse", "refuse INPUT"),
        ("refuse end because", "refuse INPUT because WORDS"),
        (
            "refuse end because the game is over",
            "another reason: Guards are due",
        ),
        ("arrive r9 camp", "no unit “r9”"),
        ("arrive r1,r1 camp", "named twice"),
        ("arrive r1", "arrive UNITS PLACE"),
        ("roll six", "whole number"),
    ] {
        let replay = replay(
            &format!("# Dawn\n\narrive r3 camp\n{line}\narrive r2 camp"),
            &Options::default(),
        )
        .unwrap();
        let fault = replay.fault.unwrap();
        assert!(fault.line == 4 && fault.message.contains(words), "{fault}");
        assert_eq!(replay.state, before);
    }
}

#[test]
fn a_refuse_line_passes_for_the_reason_that_it_gives() {
    for line in [
        "refuse end",
        "refuse end because must arrive",
        "REFUSE end Because  MUST   arrive # as it should",
    ] {
        assert_eq!(
            replay(line, &Options::default()).unwrap().fault,
            None,
            "{line}"
        );
    }
}

#[test]
fn line_ends_spacing_and_letter_case_do_not_matter() {
    let plain = "# Dawn\narrive r3 camp # horse\narrive r1,r2,marshal camp\nend\n";
    let typed = "\u{feff}Arrive\tR3  Camp\n  arrive r1, r2 , marshal camp \nEND";
    for record in [
        plain,
        &plain.replace('\n', "\r\n"),
        &plain.replace('\n', "\r"),
        typed,
    ] {
        let replay = replay(record, &Options::default()).unwrap();
        assert_eq!(
            (replay.fault, &replay.state["phase"]),
            (None, &"defensive-fire".into()),
            "{record:?}"
        );
        assert_eq!(replay.log[1], "Hussars arrive in Camp.");
    }
}

#[test]
fn errors_bar_play_and_warnings_do_not() {
    let replay = |span| {
        GameFile::parse(&replaced(FORD, "1-3", span))
            .unwrap()
            .replay("", &Options::default())
    };
    assert!(
        matches!(replay("1-6"), Err(Error::Unplayable(errors)) if errors[0].code == "delay-never-clears")
    );
    assert_eq!(replay("2-3").unwrap().state["waiting_for"], "orders");
}
