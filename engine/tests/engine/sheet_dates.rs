//! The dates of errata sheets.

use crate::helpers::replaced;
use crate::sheets::{SAMPLE, dates, outlines, read, read_with};
use sandtable_exchange::import::sheet::DateProblem;

#[test]
fn dates_are_read_in_any_spelling_and_place() {
    let spellings = "October 4th, 2025|4 October 2025|4th of Oct 2025|2025-10-04|2025/10/4|OCT 4 2025|04-Oct-2025|4 Oct. '25|Saturday, 4 October, 2025|4. October 2025";
    let others = [
        ("Sept. 4, 2025", "2025-09-04"),
        ("October 2025", "2025-10-01"),
        ("10/14/2025", "2025-10-14"),
        ("14.10.2025", "2025-10-14"),
        ("5/5/25", "2025-05-05"),
    ];
    for (written, day) in spellings
        .split('|')
        .map(|written| (written, "2025-10-04"))
        .chain(others)
    {
        for layout in [
            "The Ford\nErrata as of @\n\n#",
            "The Ford errata (@)\n\n#",
            "Waterloo, 18 June 1815\n\nLast updated: @.\n\n#",
            "The Ford\n@\n#",
            "Errata as of @ (first published 1 May 2024)\n#",
            "The Ford\n\nSecond printing, @:\n\nKey: (correction) mends an error.\n\n#",
            "The Ford\n\n*Revised @; replaces the sheet of 3 March 2024*\n\n#",
            "The Ford\n\nFirst printed in March 2024. This sheet holds all that is known as of\n@. Write to us.\n\n#",
            "The Ford\n\n#\n\nUpdated @",
        ] {
            let text = layout
                .replace('@', written)
                .replace('#', "3.2 (change): Not since 1 May 2024.");
            assert_eq!(
                (dates(&read(&text)), outlines(&text)),
                (
                    vec![day.into()],
                    vec!["change|3.2||Not since 1 May 2024.".into()]
                ),
                "{text}"
            );
        }
    }
}

#[test]
fn a_date_that_is_missing_or_unclear_is_asked_for() {
    let sheet = |date: &str| replaced(SAMPLE, " as of Oct. 4, 2025", date);
    assert_eq!(read(&sheet("")).date_problem, Some(DateProblem::Missing));
    for (written, cause) in [
        (" as of 10/4/2025", "may be 10 Apr 2025 or 4 Oct 2025"),
        (" as of 29 Feb 2025", "not a day"),
    ] {
        let problem = read(&sheet(written)).date_problem.unwrap().to_string();
        assert!(
            problem.contains(cause) && problem.contains("line 3"),
            "{problem}"
        );
    }
    for written in ["", " as of 10/4/2025", " as of 1 May 2020"] {
        let given = read_with(&sheet(written), Some("2025-10-04"));
        assert_eq!(
            (dates(&given), given.date_problem),
            (vec!["2025-10-04".into(); 6], None)
        );
    }
}

#[test]
fn each_part_of_a_sheet_has_its_own_date() {
    let text = "The Ford\n\n1.1 (tip): A.\n\nAdded 3/4/2025:\n2.1 (tip): B.\nUpdate of 25/4/2025\n3.1 (tip): C.\n\n\
        4.1 (tip, 1 June 2025): D.\n\n## July 2025 additions\n\n5.1 (tip): E.";
    assert_eq!(
        read(text).date_problem,
        Some(DateProblem::MissingAbove { line: 3 })
    );
    let expected = [
        "2025-01-01",
        "2025-04-03",
        "2025-04-25",
        "2025-06-01",
        "2025-07-01",
    ];
    assert_eq!(dates(&read_with(text, Some("2025-01-01"))), expected);
}
