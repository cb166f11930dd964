//! Addenda that are in conflict, seen from a date before them.

use crate::helpers::{FORD, replaced};
use sandtable_engine::{GameFile, Options, Severity};

#[test]
fn a_conflict_is_a_warning_before_its_date_and_bars_play_only_from_then() {
    let text = replaced(FORD, "from = 1, to = 2", "from = 3, to = 2");
    let game = GameFile::parse(&text).unwrap();
    let line = 1 + text
        .lines()
        .position(|line| line.contains("from = 3"))
        .unwrap();
    let dates = [
        ("printed", Severity::Warning),
        ("2025-03-01", Severity::Warning),
        ("2025-06-15", Severity::Error),
    ];
    for (date, severity) in dates {
        let mut options = Options::default();
        options.as_of = Some(date.into());
        let found: Vec<_> = game
            .check(&options)
            .unwrap()
            .iter()
            .map(|it| (it.code, it.severity, it.line))
            .collect();
        assert_eq!(found, [("addendum-conflict", severity, line)], "{date}");
        assert_eq!(
            game.replay("", &options).is_ok(),
            severity == Severity::Warning,
            "{date}"
        );
    }
}
