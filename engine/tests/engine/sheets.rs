//! Errata sheets as people type them.

use crate::helpers::{Dice, for_all, replaced};
use sandtable_exchange::import::sheet::{Entry, MAX_SHEET_BYTES, Role, Sheet, SheetError};

pub const SAMPLE: &str = include_str!("../games/errata.txt");

/// Reads a sheet, and checks that every line with words in it is accounted for.
pub fn read_with(text: &str, date: Option<&str>) -> Sheet {
    let sheet = Sheet::read(text, date.map(|date| date.parse().unwrap())).unwrap();
    for (number, line) in (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.contains(char::is_alphanumeric))
    {
        let is_in_entry = sheet
            .entries
            .iter()
            .any(|entry| entry.lines.contains(&number));
        assert!(
            is_in_entry || sheet.leftovers.iter().any(|it| it.line == number),
            "“{line}” is lost from:\n{text}"
        );
    }
    sheet
}

pub fn read(text: &str) -> Sheet {
    read_with(text, None)
}

fn outline(entry: &Entry) -> String {
    let name = entry.name.as_deref().unwrap_or_default();
    format!(
        "{}|{}|{name}|{}",
        entry.kind.word(),
        entry.sections.join(" "),
        entry.text
    )
}

pub fn outlines(text: &str) -> Vec<String> {
    read(text).entries.iter().map(outline).collect()
}

pub fn dates(sheet: &Sheet) -> Vec<String> {
    sheet
        .entries
        .iter()
        .map(|entry| entry.date.map_or("none".into(), |day| day.to_string()))
        .collect()
}

pub fn wrapped(text: &str, width: usize, indent: &str) -> String {
    let wrap = |line: &str| {
        let mut lines = vec![String::new()];
        for word in line.split(' ') {
            match lines.last_mut().unwrap() {
                last if last.is_empty() => *last += word,
                last if last.len() + 1 + word.len() <= width => *last += &format!(" {word}"),
                _ => lines.push(format!("{indent}{word}")),
            }
        }
        lines.join("\n")
    };
    text.lines().map(wrap).collect::<Vec<_>>().join("\n")
}

/// The sample with each entry's first line changed. The change is given its number too.
fn with_heads(change: impl Fn(usize, &str) -> String) -> String {
    let mut number = 0;
    let lines = SAMPLE.lines().map(|line| {
        let is_head = line.contains("): ") || line.starts_with('(');
        number += usize::from(is_head);
        if is_head {
            change(number, line)
        } else {
            line.into()
        }
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn the_sample_sheet_is_read_whole() {
    assert_eq!(
        outlines(SAMPLE),
        [
            "correction|3.2 4.1|Stacking and Movement|The limit is three combat units, not two. The player aid has it right.",
            "rewrite|6.2|Rout|This section now reads as follows:\n\nA routed unit runs two hexes, toward a leader or its own edge.\n\nIf it cannot, it is eliminated (see 6.4).",
            "clarification|6.3|Rally|A leader helps from two hexes away, even across the stream.",
            "tip|9.1.2|The Levy|Keep the landing clear, or the levy cannot come ashore.",
            "correction||Hussars|Their movement factor should be 8.",
            "correction|||Hex 0902 is woods.",
        ]
    );
    let sheet = read(SAMPLE);
    assert_eq!(dates(&sheet), ["2025-10-04"; 6]);
    let roles: Vec<_> = sheet
        .leftovers
        .iter()
        .map(|leftover| leftover.role)
        .collect();
    assert_eq!(
        roles,
        [
            Role::Title,
            Role::Date,
            Role::Heading,
            Role::Heading,
            Role::Heading
        ]
    );
    assert!(sheet.notes.is_empty() && sheet.entries.iter().all(|entry| entry.notes.is_empty()));
}

#[test]
fn the_way_a_sheet_is_typed_makes_no_difference() {
    let is_paragraph = |line: &str| line.starts_with("A routed") || line.starts_with("If it");
    let tight = SAMPLE.lines().filter(|line| !line.is_empty());
    let tight: String = tight
        .map(|line| format!("{}{line}\n", if is_paragraph(line) { "\n" } else { "" }))
        .collect();
    let bulleted = with_heads(|_, line| format!("- {line}"));
    let mut sheets = vec![
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
        SAMPLE
            .replace('\n', "  \n")
            .replace(": ", ":\t")
            .replace("2 ", "2\u{a0}"),
        SAMPLE.replace("\n\n", "\n\n\n"),
        SAMPLE
            .replace('\'', "’")
            .replace("(correction)", "(CORRECTION)"),
        SAMPLE.replace("):", ")"),
        SAMPLE.replace("):", ":)"),
        SAMPLE.replace("):", ") –"),
        SAMPLE.replace("): ", "):\n"),
        SAMPLE.replace("): ", ")\n\n"),
        SAMPLE
            .replace("The Rules:", "THE RULES")
            .replace("The Counters:", "Counters\n--------")
            .replace("The Map:", "**Map**"),
        format!("# {}", SAMPLE.replace("\nThe ", "\n## The ")),
        format!("{SAMPLE}\n\nThanks to all who wrote in.\nSend questions to the designer.\n"),
        format!("{SAMPLE}\n\nHappy gaming!\n\n-- Ann"),
        replaced(
            SAMPLE,
            "The Rules:",
            "These entries apply to the first printing. Please note: all are official.\n\nThe Rules:",
        ),
        replaced(SAMPLE, "The Map:", "The Charts:\n\nNone.\n\nThe Map:"),
        replaced(SAMPLE, "If it cannot", "Page 1 of 2\n\nIf it cannot"),
        with_heads(|_, line| line.replacen('(', "[", 1).replacen(')', "]", 1)),
        with_heads(|_, line| format!("•\t{line}")),
        with_heads(|_, line| format!("* **{}", line.replacen(')', ")**", 1))),
        with_heads(|_, line| format!("**{}", line.replacen("):", ")", 1).replacen(')', "):**", 1))),
        with_heads(|_, line| line.replacen('(', "*(", 1).replacen(')', ")*", 1)),
        with_heads(|_, line| {
            format!(
                "### {}",
                line.replacen("):", ")", 1).replacen(") ", ")\n", 1)
            )
        }),
        with_heads(|number, line| format!("{number}. {line}")),
        with_heads(|number, line| format!("  {number}) {line}")),
    ];
    for width in 24..90 {
        sheets.extend([
            wrapped(SAMPLE, width, ""),
            wrapped(&tight, width, ""),
            wrapped(&bulleted, width, "  "),
        ]);
    }
    for text in sheets.iter().chain([&tight, &bulleted]) {
        assert_eq!(outlines(text), outlines(SAMPLE), "{text}");
        assert_eq!(dates(&read(text)), ["2025-10-04"; 6], "{text}");
    }
}

#[test]
fn heads_give_kind_sections_and_name() {
    for (line, expected) in [
        ("3.2, 4.1 (Erratum): Text.", "correction|3.2 4.1||Text."),
        ("3.2 & 4.1 (errata) Text.", "correction|3.2 4.1||Text."),
        (
            "3.2/4.1 Stacking (Change): Text.",
            "change|3.2 4.1|Stacking|Text.",
        ),
        (
            "3.2 Stacking, 4.1 Movement, and 5.1 Fire (typo): Text.",
            "correction|3.2 4.1 5.1|Stacking, Movement, and Fire|Text.",
        ),
        ("3.2–3.4 (Omission): Text.", "addition|3.2 3.3 3.4||Text."),
        ("§6.2 Rout [Addition] Text.", "addition|6.2|Rout|Text."),
        ("[6.2] Rout (Designer’s Note): Text.", "tip|6.2|Rout|Text."),
        ("[6.2] (Clarification) Text.", "clarification|6.2||Text."),
        ("(6.2) (clarfication) Text.", "clarification|6.2||Text."),
        ("6.2a Rout (rule change): Text.", "change|6.2a|Rout|Text."),
        ("6.2. Rout: (Re-write) Text.", "rewrite|6.2|Rout|Text."),
        ("6.2 Rout. (Correction) Text.", "correction|6.2|Rout|Text."),
        (
            "Rule 7 Victory (new rule): Text.",
            "addition|7|Victory|Text.",
        ),
        (
            "7 Victory (NEW) (correction): Text.",
            "correction|7|Victory|Text.",
        ),
        (
            "10.12 Zones of Control (ZOC) (play tip): Text.",
            "tip|10.12|Zones of Control (ZOC)|Text.",
        ),
        (
            "Stacking (3.2) (correction): Text.",
            "correction|3.2|Stacking|Text.",
        ),
        (
            "Page 4, Section 3.2 (correction): Text.",
            "correction|3.2|Page 4|Text.",
        ),
        (
            "Hex 0902 (correction): It is woods (see 6.4).",
            "correction||Hex 0902|It is woods (see 6.4).",
        ),
        (
            "2nd Hussars (see 6.4) (correction): Text.",
            "correction||2nd Hussars (see 6.4)|Text.",
        ),
        (
            "(correction) 3.2 Stacking: Text.",
            "correction|3.2|Stacking|Text.",
        ),
        (
            "(correction) 1.5 points is the cost.",
            "correction|||1.5 points is the cost.",
        ),
        (
            "3.2 stacking (correction) the limit is 2*3*4.",
            "correction|3.2|stacking|the limit is 2*3*4.",
        ),
        (
            "3.2 (correction): -1 to the roll.",
            "correction|3.2||-1 to the roll.",
        ),
        (
            "Correction: Hex 0902 is woods.",
            "correction|||Hex 0902 is woods.",
        ),
        (
            "New rule: Fog halves range.",
            "addition|||Fog halves range.",
        ),
        ("5.1 New rule: Text.", "addition|5.1||Text."),
        ("5.1 Add: Text.", "addition|5.1||Text."),
        (
            "6.2 Is it over? - Change: Text.",
            "change|6.2|Is it over?|Text.",
        ),
        (
            "(correction) 6.2: -1 to the roll.",
            "correction|6.2||-1 to the roll.",
        ),
        ("Correction to 3.2: Text.", "correction|3.2||Text."),
        (
            "CLARIFICATION 6.3 Rally: Text.",
            "clarification|6.3|Rally|Text.",
        ),
        (
            "6.3 Rally - Clarification: Text.",
            "clarification|6.3|Rally|Text.",
        ),
        ("6.3 Rally: Correction. Text.", "correction|6.3|Rally|Text."),
        ("Hussars — Correction: Text.", "correction||Hussars|Text."),
        (
            "6.3 Rally: A leader helps. (change)",
            "change|6.3|Rally|A leader helps.",
        ),
    ] {
        let sheet = read(&format!(
            "Errata, May 2025\n\n1.1 Scale (tip): First.\n\n{line}\n"
        ));
        assert_eq!(
            sheet.entries[1..].iter().map(outline).collect::<Vec<_>>(),
            [expected],
            "{line}"
        );
        assert_eq!(
            (&sheet.entries[1].notes, outlines(line)),
            (&vec![], vec![expected.into()]),
            "{line}"
        );
    }
}

#[test]
fn an_entry_of_unclear_kind_is_kept_with_a_note() {
    for (line, expected, note) in [
        (
            "6.4 Elimination: Text.",
            "clarification|6.4|Elimination|Text.",
            "names no kind",
        ),
        (
            "6.4 A unit that is lost stays lost.",
            "clarification|6.4||A unit that is lost stays lost.",
            "names no kind",
        ),
        (
            "6.4 Loss (oops): Text.",
            "clarification|6.4|Loss (oops)|Text.",
            "“oops”",
        ),
        (
            "6.4 (change, 2nd printing): Text.",
            "change|6.4|(change, 2nd printing)|Text.",
            "not a known kind",
        ),
        (
            "6.4 (Change and clarification): Text.",
            "change|6.4||Text.",
            "more than one kind",
        ),
        (
            "6.4 (correction/addition): Text.",
            "correction|6.4||Text.",
            "more than one kind",
        ),
        (
            "The Counters:\n\nHussars: They move 8.",
            "clarification||Hussars|They move 8.",
            "names no kind",
        ),
        (
            "The Map:\n\nHex 0902 is woods.",
            "clarification||The Map|Hex 0902 is woods.",
            "names no kind",
        ),
    ] {
        let sheet = read(&format!(
            "Errata, May 2025\n\n1.1 Scale (tip): First.\n\n{line}\n"
        ));
        assert_eq!(
            sheet.entries[1..].iter().map(outline).collect::<Vec<_>>(),
            [expected],
            "{line}"
        );
        assert!(
            sheet.entries[1].notes[0].contains(note),
            "{:?}",
            sheet.entries[1].notes
        );
    }
}

#[test]
fn headings_give_their_kind_or_section_to_the_entries_under_them() {
    let text = "Errata\n\nCorrections:\n- 3.2 Stacking: Three.\n- Hex 0902 is woods.\n\n6.2 Rout\n\n(change) Two.\n\n(tip) Run.";
    let expected = [
        "correction|3.2|Stacking|Three.",
        "correction|||Hex 0902 is woods.",
        "change|6.2|Rout|Two.",
        "tip|6.2|Rout|Run.",
    ];
    assert_eq!(outlines(text), expected);
}

#[test]
fn text_that_only_looks_like_a_head_stays_in_its_entry() {
    for (typed, text) in [
        (
            "It is lost, as in\n6.4 Elimination (correction) above.",
            "It is lost, as in 6.4 Elimination (correction) above.",
        ),
        (
            "A road costs a unit just\n1.5 points, and a hex holds\n3. No more may enter.",
            "A road costs a unit just 1.5 points, and a hex holds 3. No more may enter.",
        ),
        (
            "It runs (see\n6.4). Then it stops.",
            "It runs (see 6.4). Then it stops.",
        ),
        (
            "It runs two hexes and is then disrupted.\n6.4 Elimination still applies to it.",
            "It runs two hexes and is then disrupted. 6.4 Elimination still applies to it.",
        ),
        (
            "It may not\n- ever - leave. Horse pay\n1. Foot pay 2.",
            "It may not - ever - leave. Horse pay 1. Foot pay 2.",
        ),
        ("It reads as follows.\n\n6.2 Rout. A unit runs.", ""),
        ("It is a two-\nhex run.", "It is a two-hex run."),
        (
            "It came out on\n4 October 2024.",
            "It came out on 4 October 2024.",
        ),
        (
            "It reads:\n\n6.2 Rout: Run.\n\n6.2.1 Leaders: They follow.",
            "",
        ),
        (
            "Run.\n\nNote: Leaders follow.\n\nExample: A unit in 0902.\n\nException (cavalry): Three.",
            "",
        ),
        (
            "Run.\n\n1.5 points are spent.\n\nThis late (change) is in force as of 1 May 2026.",
            "",
        ),
        (
            "In order:\n1. Lose a step.\n2. Run:\n- two hexes\n- or off the map",
            "",
        ),
    ] {
        let text = if text.is_empty() { typed } else { text };
        let sheet = format!("As of 4 May 2025\n\n6.2 (rewrite): {typed}\n\n7.1 (tip): Last.");
        assert_eq!(
            outlines(&sheet),
            [format!("rewrite|6.2||{text}"), "tip|7.1||Last.".into()]
        );
        assert_eq!(dates(&read(&sheet)), ["2025-05-04"; 2]);
    }
}

#[test]
fn no_jumble_of_lines_loses_one() {
    let pieces: Vec<_> = SAMPLE
        .split(' ')
        .chain(crate::publishing::AWKWARD.split('¦'))
        .collect();
    for_all(300, Dice::any(), |mut dice| {
        let mut piece = |_| {
            [
                dice.pick(&pieces),
                dice.pick(&[" ", " ", " ", "", "\n", "\n\n"]),
            ]
            .concat()
        };
        let sheet = read(&(0..40).map(&mut piece).collect::<String>());
        assert!(
            sheet
                .entries
                .windows(2)
                .all(|pair| pair[0].lines.end() < pair[1].lines.start()),
            "{sheet:?}"
        );
    });
}

#[test]
fn a_sheet_past_a_limit_is_refused() {
    assert_eq!(
        Sheet::read(&"x".repeat(MAX_SHEET_BYTES + 1), None),
        Err(SheetError::TooLarge)
    );
    for line in ["x\n", "x\r", "x\u{2028}"] {
        assert_eq!(
            Sheet::read(&line.repeat(20_001), None),
            Err(SheetError::TooManyLines)
        );
    }
    assert_eq!(
        Sheet::read(&"1.1 (tip): Run.\n".repeat(2001), None),
        Err(SheetError::TooManyEntries)
    );
}

#[test]
fn an_entry_with_no_name_is_titled_by_a_whole_sentence_or_phrase() {
    for (text, title) in [
        (
            "Night turns are 4 and 9. Dawn is 5.",
            "Night turns are 4 and 9.",
        ),
        (
            "If a unit cannot retreat at all, its owner removes one step.",
            "If a unit cannot retreat at all…",
        ),
        (
            "A routed unit may never enter the zone of an enemy unit.",
            "A routed unit may never enter the zone…",
        ),
    ] {
        assert_eq!(
            read(&format!("8.1 {text}")).entries[0].heading(),
            format!("§8.1 {title}")
        );
    }
}

#[test]
fn a_missing_kind_is_told_once_and_a_doubtful_leftover_is_named() {
    let sheet = read(
        "Errata, 1 May 1999\n\nThis sheet is mostly about supply.\n\n4.1 Guns stay.\n\n4.2 Forts hold.\n\nGood gaming!",
    );
    assert_eq!(
        sheet.general_notes(),
        [
            "2 entries name no kind, so they are filed under “clarification”.",
            "Line 3 is part of no entry, but may be a ruling."
        ]
    );
    assert_eq!(sheet.entries[0].particular_notes().count(), 0);
}
