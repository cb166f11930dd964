//! Whole errata sheets in the styles of many publishers, from `tests/games/errata-styles.txt`.

use crate::helpers::{Dice, for_all};
use crate::publishing::AWKWARD;
use crate::sheets::{read, wrapped};
use sandtable_exchange::import::sheet::{Adjustment, Adjustments, DateProblem, Sheet};

const STYLES: &str = include_str!("../games/errata-styles.txt");

pub struct Style {
    name: &'static str,
    pub sheet: String,
    /// An entry a line: its date, kind, sections, name and text, with ¶ for a line break.
    expected: Vec<&'static str>,
}

pub fn styles() -> Vec<Style> {
    let style = |case: &'static str| {
        let (name, rest) = case.split_once('\n').unwrap();
        let (sheet, expected) = rest.split_once("%% reads as\n").unwrap();
        Style {
            name,
            sheet: sheet.into(),
            expected: expected.lines().filter(|line| !line.is_empty()).collect(),
        }
    };
    STYLES.split("%% sheet: ").skip(1).map(style).collect()
}

fn entries(text: &str) -> Vec<String> {
    let sheet = read(text);
    let outlines = sheet.entries.iter().map(|entry| {
        let date = entry.date.map_or("no date".into(), |day| day.to_string());
        let name = entry.name.as_deref().unwrap_or_default();
        format!(
            "{date}|{}|{}|{name}|{}",
            entry.kind.word(),
            entry.sections.join(" "),
            entry.text.replace('\n', "¶")
        )
    });
    outlines.collect()
}

#[test]
fn each_style_of_sheet_is_read_as_it_is_meant() {
    let mut misread = String::new();
    for Style {
        name,
        sheet,
        expected,
    } in styles()
    {
        for typed in [sheet.clone(), sheet.replace('\n', " \r\n")] {
            let entries = entries(&typed);
            if entries != expected {
                misread += &format!("\n{name} reads as:\n{}\n", entries.join("\n"));
                break;
            }
        }
    }
    assert!(misread.is_empty(), "{misread}");
}

#[test]
fn the_width_at_which_a_sheet_is_wrapped_makes_no_difference() {
    for style in styles()
        .iter()
        .filter(|style| style.name.ends_with("unwrapped"))
    {
        for width in (48..100).step_by(3) {
            let typed = wrapped(&style.sheet, width, "");
            assert_eq!(entries(&typed), style.expected, "{typed}");
        }
    }
}

#[test]
fn a_date_with_no_year_is_asked_for() {
    let sheet = read("Harrow Bridge\nErrata as of 3 March\n\n4.2 Roads cost one.");
    assert_eq!(
        sheet.date_problem,
        Some(DateProblem::NoYear {
            line: 2,
            written: "3 March".into()
        })
    );
    let later = read(
        "Errata as of 3 March 2021\n\n4.2 Roads cost one.\n\nAdded May 12\n\n4.3 Fords cost two.",
    );
    assert_eq!(later.notes, ["“May 12” on line 5 is taken as 12 May 2021."]);
}

/// Lines of every style, in any order and however adjusted. Some get a word of their own, which must come out once.
#[test]
fn every_line_is_in_an_entry_or_is_left_over() {
    let styles = styles();
    let pieces: Vec<_> = styles
        .iter()
        .flat_map(|style| style.sheet.lines())
        .chain(AWKWARD.split('¦'))
        .collect();
    for_all(200, Dice::any(), |mut dice| {
        let mut lines = Vec::new();
        let mut adjustments = Adjustments::default();
        for number in 1..=30 {
            let piece = dice.pick(&pieces);
            lines.push(if dice.one_in(2) {
                piece.into()
            } else {
                piece.replacen(" the ", &format!(" zq{number}x "), 1)
            });
            if dice.one_in(15) {
                adjustments.add(
                    number,
                    dice.pick(&[Adjustment::Begin, Adjustment::Join, Adjustment::Skip]),
                );
            }
        }
        let text = lines.join("\n");
        let sheet = Sheet::read_adjusted(&text, None, &adjustments).unwrap();
        let entries: Vec<_> = sheet.entries.iter().chain(&sheet.skipped).collect();
        for (number, line) in (1..)
            .zip(&lines)
            .filter(|(_, line)| line.contains(char::is_alphanumeric))
        {
            let word = format!("zq{number}x");
            let holders = entries.iter().filter(|entry| entry.lines.contains(&number));
            let mut texts: Vec<_> = holders
                .map(|entry| format!("{:?} {}", entry.name, entry.text))
                .collect();
            texts.extend(
                sheet
                    .leftovers
                    .iter()
                    .filter(|it| it.line == number)
                    .map(|it| it.text.clone()),
            );
            assert!(!texts.is_empty(), "line {number} is lost from:\n{text}");
            if line.contains(&word) {
                assert_eq!(
                    texts.iter().filter(|text| text.contains(&word)).count(),
                    1,
                    "{word} in:\n{text}"
                );
            }
        }
    });
}
