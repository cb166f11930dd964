//! Tables and charts as spreadsheets, Windows and people write them.

use crate::helpers::{FORD, document, edit, path, value};
use sandtable_engine::document::Value;
use sandtable_engine::edit::{Edit, History, Outcome, chart_as_text, table_as_text};
use sandtable_engine::model::Reading;

const TABLE: &str = "Die\t1:2\t1:1\t3:1\n1\tAL\t-\tDB\n2\tAB\tEX\tR R\n3\t-\tDB\tXX\n";
const CHART: &str =
    "Terrain\tFoot\tHorse\tShift\tDefence\tBlocks sight\nWoods\t1.5\tno\t-2\t\tyes\nRough\t2\t2\t\t2\t\n";

fn after(work: impl FnOnce(&mut Edit) -> Outcome<String>) -> Result<Value, String> {
    let mut history = History::new(document(FORD));
    edit(&mut history, work).map(|_| history.document().clone()).map_err(|refusal| refusal.to_string())
}

fn table(text: &str) -> Result<Value, String> {
    after(|edit| edit.paste_table(&path("tables.melee"), text, None))
        .map(|game| game.get(&path("tables.melee")).unwrap().clone())
}

fn chart(text: &str) -> Result<Value, String> {
    after(|edit| edit.paste_chart(text, None))
}

/// Other ways of writing the same cells.
fn spellings(text: &str) -> Vec<String> {
    let each_line = |change: fn(&str) -> String| text.lines().map(change).collect::<String>();
    vec![
        text.replace('\t', ","),
        text.replace('\t', ";").replace('.', ","),
        text.replace('\t', " \t\u{a0}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\n\n\t\t\n"),
        text.replace('-', "–"),
        text.trim_end_matches('\n').into(),
        format!("\u{feff}Our chart, second draft\n\n{text}Shifts stop at the ends.\n"),
        each_line(|line| format!("\t{line}\t\n")),
        each_line(|line| format!("\"{}\"\n", line.replace('\t', "\",\""))),
    ]
}

#[test]
fn a_table_reads_the_same_however_it_is_written() {
    let expected = value(
        "{ kind = 'odds', die = 'd6', columns = ['1:2', '1:1', '3:1'],
           rows = { 1 = ['AL', '-', 'DB'], 2 = ['AB', 'EX', 'R R'], 3 = ['-', 'DB', 'XX'] } }",
    );
    let more = [
        TABLE.into(),
        TABLE.replace("AL", "al").replace("DB", "Db"),
        TABLE.replace("\t-", "\t"),
        TABLE.replace("Die\t", ""),
        TABLE.replace("3:1", "3:1\tRemarks").replace("XX", "XX\tnew"),
        TABLE.replace("1:2\t1:1", "1:02\t01:01:00"),
        TABLE.replace("R R", "R/R").replace('\t', "  "),
        TABLE.replace("\n1\t", "\n≤1\t").replace("\n3\t", "\n3 or more\t"),
    ];
    for text in spellings(TABLE).into_iter().chain(more) {
        assert_eq!(table(&text), Ok(expected.clone()), "{text}");
    }
}

#[test]
fn the_kind_and_die_follow_the_headings_and_rolls() {
    let pasted = table("\t-2\t0\t+2\n2-6\tAL\tAB\t-\n7-12\t-\tDB\tDE").unwrap();
    assert_eq!([pasted.child("kind"), pasted.child("die")], [Some(&"difference".into()), Some(&"2d6".into())]);
    assert_eq!(pasted.get(&path("rows.11")), Some(&value("['-', 'DB', 'DE']")));
}

#[test]
fn a_table_that_cannot_be_read_is_refused_with_the_cause() {
    for (text, cause) in [
        (" \n".into(), "nothing to paste"),
        ("Hello there".into(), "No column of die rolls"),
        (TABLE.split_once('\n').unwrap().1.into(), "row of headings"),
        (TABLE.replace("1:1", "1-Jan"), "“1-Jan” in line 1"),
        (TABLE.replace("1:1", "4:1"), "rise from left to right"),
        (TABLE.replace("\n3\t", "\n\n2\t"), "Line 5 is a second row for a roll of 2"),
        (TABLE.replace("\n1\t", "\none\t"), "Line 2 starts with “one”"),
        (TABLE.replace("\tEX", ""), "Line 3 has fewer than 3 results"),
        (TABLE.replace("XX", "XX\tDE"), "Line 4 has “DE” in a column with no heading"),
    ] {
        let refusal = table(&text).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_chart_reads_the_same_however_it_is_written() {
    let game = chart(CHART).unwrap();
    let woods = "{ symbol = 'w', move = { foot = 1.5, horse = 'no' }, shift = -2, blocks_sight = true }";
    assert_eq!(game.get(&path("terrain.woods")), Some(&value(woods)));
    assert_eq!(game.get(&path("terrain.rough")), Some(&value("{ symbol = 'r', move = 2, defense_times = 2 }")));
    let more = [
        format!("{CHART}Total\t3.5\t2\t-2\t2\t\n"),
        CHART.to_uppercase().replace("ROUGH", "Rough"),
        CHART.replace("1.5\tno\t-2", "1½\tP\t2L").replace("\t\t2\t", "\t0\t×2\tno"),
    ];
    for text in spellings(CHART).into_iter().chain(more) {
        assert_eq!(chart(&text).as_ref(), Ok(&game), "{text}");
    }
}

#[test]
fn a_chart_that_cannot_be_read_is_refused_with_the_cause() {
    for (text, cause) in [
        (CHART.replace("1.5", "lots"), "Line 2 has “lots” under Foot cost"),
        (CHART.replace("1.5", "n/a"), "“n/a” under Foot cost"),
        (CHART.replace("-2", "-200"), "from -99 to 99"),
        (CHART.replace("Rough", "woods"), "Line 3 is a second woods"),
        (CHART.split_once('\n').unwrap().1.into(), "No row of headings"),
    ] {
        let refusal = chart(&text).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn what_is_copied_pastes_back_as_it_was() {
    let reading = Reading::of(document(FORD));
    assert_eq!(chart(&chart_as_text(&reading)).as_ref(), Ok(&reading.document));
    for (id, table) in reading.game.tables.iter() {
        let pasted = after(|edit| edit.paste_table(&path("tables").key(id), &table_as_text(table), None));
        assert_eq!(pasted.as_ref(), Ok(&reading.document));
    }
}

#[test]
fn a_name_like_a_formula_is_copied_as_text_and_pastes_back() {
    let reading = Reading::of(document(&FORD.replace("woods = { symbol", "woods = { name = '=Woods', symbol")));
    let copied = chart_as_text(&reading);
    assert!(copied.contains("\n'=Woods\t"), "{copied}");
    let mut history = History::new(reading.document.clone());
    edit(&mut history, |edit| edit.paste_chart(&copied, None)).unwrap();
    assert_eq!(history.document(), &reading.document);
}
