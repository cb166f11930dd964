use crate::designer::{FORD, replaced};
use std::process::Command;

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
    /// The game file afterwards.
    game: String,
}

/// Runs the program with no display, in a folder that holds `game.toml` and `record.txt`.
fn run(game: &str, record: &str, arguments: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.toml"), game).unwrap();
    std::fs::write(folder.path().join("record.txt"), record).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
    command
        .args(arguments.split_whitespace())
        .current_dir(&folder);
    let output = command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        status: output.status.code(),
        out,
        err,
        game: std::fs::read_to_string(folder.path().join("game.toml")).unwrap(),
    }
}

#[test]
fn check_marks_the_place_in_the_source_line() {
    let run = run(&replaced(FORD, "\"1-3\"", "\"1-6\""), "", "check game.toml");
    assert_eq!(run.status, Some(1));
    assert!(
        run.out.contains(
            "The Defile delays on 1-6, so on a d6 nothing ever leaves it. Narrow the span."
        ),
        "{}",
        run.out
    );
    let lines: Vec<_> = run
        .out
        .lines()
        .skip_while(|line| !line.contains("defile = {"))
        .collect();
    assert_eq!(
        lines[1].find("^^^^^"),
        lines[0].find("delay = "),
        "{}",
        run.out
    );
}

#[test]
fn a_syntax_error_gives_file_line_and_column() {
    for arguments in [
        "check game.toml",
        "show game.toml --json",
        "replay game.toml record.txt",
        "game.toml",
    ] {
        let run = run("format = 1\ntitle = \"Unclosed\n", "", arguments);
        assert_eq!((run.status, &*run.out), (Some(2), ""));
        assert!(run.err.contains("game.toml:2:18: "), "{}", run.err);
    }
}

#[test]
fn a_wrong_call_exits_with_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("check other.toml", "other.toml"),
        ("show game.toml --scenario dusk", "no scenario “dusk”"),
        ("check game.toml --as-of soon", "“soon”"),
    ] {
        let run = run(FORD, "", arguments);
        assert_eq!(run.status, Some(2));
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn replay_stops_at_a_refused_line_and_prints_the_state_before_it() {
    let run = run(
        FORD,
        "arrive r3 camp\nmove r3 lane\n",
        "replay game.toml record.txt --json",
    );
    assert_eq!(run.status, Some(1));
    assert!(run.err.contains("record.txt:2: "), "{}", run.err);
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&run.out).unwrap()["units"]["r3"]["at"],
        "camp"
    );
}

/// Elsewhere a window opens whatever the environment says.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_commands_that_need_none_are_named() {
    let run = run(FORD, "", "game.toml");
    assert_eq!(run.status, Some(2));
    assert!(
        run.err.contains("needs a display")
            && run
                .err
                .contains("sandtable check, sandtable show and sandtable replay"),
        "{}",
        run.err
    );
}

#[test]
fn diff_tells_what_differs_between_dates_variants_and_files() {
    let dates = run(FORD, "", "diff game.toml --from 2025-03-01");
    assert_eq!(
        (dates.status, &*dates.out),
        (
            Some(0),
            "Rout distance: 1 → 2 hexes\nTerrain of hex 0702: Clear → Woods\n"
        )
    );
    assert_eq!(
        run(FORD, "", "diff game.toml --variant dry-summer").out,
        "Cost of Stream: 1 → 0\n"
    );
    assert_eq!(
        run(FORD, FORD, "diff game.toml record.txt").out,
        "The two are the same.\n"
    );
    let files = run(
        FORD,
        &replaced(FORD, "turns = 10", "turns = 12"),
        "diff game.toml record.txt --json",
    );
    let json: serde_json::Value = serde_json::from_str(&files.out).unwrap();
    assert_eq!(json["differences"][0]["path"], "scenarios.main.turns");
    let wrong = run(FORD, "", "diff game.toml --variant wet");
    assert!(
        wrong.status == Some(2) && wrong.err.contains("wet"),
        "{}",
        wrong.err
    );
}

#[test]
fn arrivals_prints_exact_odds_with_chance_arrivals_included() {
    let game = replaced(FORD, "draw = 1", "chance = { on = \"1-3\" }");
    let odds: serde_json::Value =
        serde_json::from_str(&run(&game, "", "arrivals game.toml --json").out).unwrap();
    assert_eq!(
        [
            &odds["column"]["gate"]["5"],
            &odds["column"]["gate"]["6"],
            &odds["levy"]["landing"]["4"]
        ],
        [0.5, 0.25, 0.25]
    );
    assert!(
        run(FORD, "", "arrivals game.toml")
            .out
            .contains("by Gate: earliest turn 5, mean 6.0, 90% by turn 8")
    );
}

#[test]
fn simulate_gives_one_result_on_any_threads_and_its_records_replay_to_the_same_winners() {
    let folder = tempfile::tempdir().unwrap();
    let call = "simulate game.toml --games 12 --seed 5 --json --as-of printed --variant dry-summer";
    let batch = run(
        FORD,
        "",
        &format!("{call} --threads 3 --records {}", folder.path().display()),
    )
    .out;
    assert_eq!(batch, run(FORD, "", &format!("{call} --threads 1")).out);
    let winner = |file: std::io::Result<std::fs::DirEntry>| {
        let replay = run(
            FORD,
            &std::fs::read_to_string(file.unwrap().path()).unwrap(),
            "replay game.toml record.txt --json",
        );
        assert_eq!(replay.status, Some(0), "{}", replay.err);
        serde_json::from_str::<serde_json::Value>(&replay.out).unwrap()["winner"].clone()
    };
    let winners: Vec<_> = std::fs::read_dir(&folder).unwrap().map(winner).collect();
    let batch: serde_json::Value = serde_json::from_str(&batch).unwrap();
    let count = |winner| winners.iter().filter(|&it| it == winner).count();
    assert_eq!(
        [
            &batch["wins"]["blue"],
            &batch["wins"]["red"],
            &batch["draws"],
            &batch["games"]
        ],
        [count("blue"), count("red"), count("draw"), 12]
    );
    for (wrong, cause) in [
        ("--bot green=random", "no side “green”"),
        ("--bot red=clever", "no bot “clever”"),
        ("--games 0", "--games"),
    ] {
        let run = run(FORD, "", &format!("simulate game.toml {wrong}"));
        assert!(
            run.status == Some(2) && run.err.contains(cause),
            "{}",
            run.err
        );
    }
}

#[test]
fn check_fixes_what_is_plain_and_reports_the_rest() {
    let misspelt = replaced(FORD, "limit = 2", "limmit = 2");
    let plain = run(&misspelt, "", "check game.toml --fix");
    assert_eq!((plain.status, &*plain.game), (Some(0), FORD));
    assert!(
        plain.out.contains("Change “limmit” to “limit”.") && plain.out.contains("0 errors"),
        "{}",
        plain.out
    );
    assert_eq!(run(&misspelt, "", "check game.toml").game, misspelt);

    let closed = |text: &str| replaced(text, "\"1-3\"", "\"1-6\"");
    let mixed = run(&closed(&misspelt), "", "check game.toml --fix --json");
    let json: serde_json::Value = serde_json::from_str(&mixed.out).unwrap();
    assert_eq!((mixed.status, mixed.game), (Some(1), closed(FORD)));
    assert_eq!(
        [&json["fixed"][0]["code"], &json["findings"][0]["code"]],
        ["unknown-key", "delay-never-clears"]
    );

    let nothing = run(&closed(FORD), "", "check game.toml --fix");
    assert_eq!((nothing.status, nothing.game), (Some(1), closed(FORD)));
    assert!(
        nothing.out.contains("the file is as it was"),
        "{}",
        nothing.out
    );
}

#[test]
fn explain_tells_of_one_code_lists_all_or_names_the_nearest() {
    let one = run("", "", "explain arrives-too-late");
    assert!(
        one.status == Some(0)
            && one.out.contains("even chance")
            && one.out.contains("How to cure it")
    );
    assert_eq!(
        run("", "", "explain").out.lines().count(),
        sandtable_check::codes().count()
    );
    let wrong = run("", "", "explain arives-too-late");
    assert!(
        wrong.status == Some(2) && wrong.err.contains("Did you mean “arrives-too-late”?"),
        "{}",
        wrong.err
    );
}

#[test]
fn a_shell_is_told_the_commands_and_their_flags() {
    let script = run(FORD, "", "completions fish");
    assert!(
        script.status == Some(0)
            && script.out.contains("simulate")
            && script.out.contains("-l one-sheet")
    );
}

#[test]
fn no_command_writes_its_output_over_the_game() {
    for arguments in [
        "simulate game.toml --games 1 --csv game.toml",
        "simulate game.toml --games 1 --csv ./game.toml",
    ] {
        let run = run(FORD, "", arguments);
        assert_eq!((run.status, &*run.game), (Some(2), FORD));
        assert!(run.err.contains("the game's own file"), "{}", run.err);
    }
}
