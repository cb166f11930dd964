//! Tables and charts as spreadsheets, Windows and people write them.

use crate::helpers::{FORD, document, edit, path, value};
use sandtable_format::document::Value;
use sandtable_format::edit::{
    ChartColumn, ColumnChoice, Edit, History, Outcome, PastedChart, PastedTable, chart_as_text,
    table_as_text,
};
use sandtable_format::model::{Game, Reading};
use std::fmt::Display;

const TABLE: &str = "Die\t1:2\t1:1\t3:1\n1\tAL\t-\tDB\n2\tAB\tEX\tR R\n3\t-\tDB\tXX\n";
const CHART: &str = "Terrain\tFoot\tHorse\tShift\tDefence\tBlocks sight\nWoods\t1.5\tno\t-2\t\tyes\nRough\t2\t2\t\t2\t\n";

fn after(work: impl FnOnce(&mut Edit) -> Outcome<String>) -> Result<Value, String> {
    let mut history = History::new(document(FORD));
    edit(&mut history, work)
        .map(|_| history.document().clone())
        .map_err(|refusal| refusal.to_string())
}

fn read_table(text: &str) -> Outcome<PastedTable> {
    let game = Reading::of(document(FORD)).game;
    PastedTable::read(text, &game, game.tables.get("melee"), false).map(Option::unwrap)
}

fn table(text: &str) -> Result<Value, String> {
    after(|edit| edit.paste_table(&path("tables.melee"), &read_table(text)?))
        .map(|game| game.get(&path("tables.melee")).unwrap().clone())
}

/// Takes a chart as it is first read.
pub fn paste_chart(edit: &mut Edit, text: &str, game: &Game) -> Outcome<String> {
    match PastedChart::read(text, game)? {
        Some(chart) => edit.paste_chart(&chart),
        None => edit.paste_chart_cells(text, None),
    }
}

fn chart(text: &str) -> Result<Value, String> {
    after(|edit| paste_chart(edit, text, &Reading::of(document(FORD)).game))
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
        TABLE
            .replace("3:1", "3:1\tRemarks")
            .replace("XX", "XX\tnew"),
        TABLE.replace("1:2\t1:1", "1:02\t01:01:00"),
        TABLE.replace("R R", "R/R").replace('\t', "  "),
        TABLE.replace("\n1\t", "\n≤1\t"),
    ];
    for text in spellings(TABLE).into_iter().chain(more) {
        assert_eq!(table(&text), Ok(expected.clone()), "{text}");
    }
}

#[test]
fn the_kind_and_die_follow_the_headings_and_rolls() {
    let pasted = table("\t-2\t0\t+2\n2-6\tAL\tAB\t-\n7-12\t-\tDB\tDE").unwrap();
    assert_eq!(
        [pasted.child("kind"), pasted.child("die")],
        [Some(&"difference".into()), Some(&"2d6".into())]
    );
    assert_eq!(
        pasted.get(&path("rows.11")),
        Some(&value("['-', 'DB', 'DE']"))
    );
}

#[test]
fn a_table_that_cannot_be_read_is_refused_with_the_cause() {
    for (text, cause) in [
        (" \n".into(), "nothing to paste"),
        ("Hello there".into(), "No column of die rolls"),
        (TABLE.split_once('\n').unwrap().1.into(), "row of headings"),
        (TABLE.replace("1:1", "1-Jan"), "“1-Jan” in line 1"),
        (TABLE.replace("1:1", "4:1"), "rise from left to right"),
        (
            TABLE.replace("\n3\t", "\n\n2\t"),
            "Line 5 is a second row for a roll of 2",
        ),
        (
            TABLE.replace("\n1\t", "\none\t"),
            "Line 2 starts with “one”",
        ),
        (TABLE.replace("\tEX", ""), "Line 3 has fewer than 3 results"),
        (
            TABLE.replace("XX", "XX\tDE"),
            "Line 4 has “DE” in a column with no heading",
        ),
    ] {
        let refusal = table(&text).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_chart_reads_the_same_however_it_is_written() {
    let game = chart(CHART).unwrap();
    let woods =
        "{ symbol = 'w', move = { foot = 1.5, horse = 'no' }, shift = -2, blocks_sight = true }";
    assert_eq!(game.get(&path("terrain.woods")), Some(&value(woods)));
    assert_eq!(
        game.get(&path("terrain.rough")),
        Some(&value("{ symbol = 'r', move = 2, defense_times = 2 }"))
    );
    let more = [
        format!("{CHART}Total\t3.5\t2\t-2\t2\t\n"),
        CHART.to_uppercase().replace("ROUGH", "Rough"),
        CHART
            .replace("1.5\tno\t-2", "1½\tP\t2L")
            .replace("\t\t2\t", "\t0\t×2\tno"),
    ];
    for text in spellings(CHART).into_iter().chain(more) {
        assert_eq!(chart(&text).as_ref(), Ok(&game), "{text}");
    }
}

#[test]
fn a_chart_that_cannot_be_read_is_refused_with_the_cause() {
    for (text, cause) in [
        (
            CHART.replace("1.5", "lots"),
            "Line 2 has “lots” under Foot cost",
        ),
        (CHART.replace("1.5", "n/a"), "“n/a” under Foot cost"),
        (CHART.replace("-2", "-200"), "from -99 to 99"),
        (CHART.replace("Rough", "woods"), "Line 3 is a second woods"),
        (
            CHART.split_once('\n').unwrap().1.into(),
            "No row of headings",
        ),
    ] {
        let refusal = chart(&text).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn what_is_copied_pastes_back_as_it_was() {
    let reading = Reading::of(document(FORD));
    assert_eq!(
        chart(&chart_as_text(&reading)).as_ref(),
        Ok(&reading.document)
    );
    for (id, table) in reading.game.tables.iter() {
        let copied = PastedTable::read(&table_as_text(table), &reading.game, Some(table), false)
            .unwrap()
            .unwrap();
        let pasted = after(|edit| edit.paste_table(&path("tables").key(id), &copied));
        assert_eq!(pasted.as_ref(), Ok(&reading.document));
    }
}

#[test]
fn a_name_like_a_formula_is_copied_as_text_and_pastes_back() {
    let reading = Reading::of(document(
        &FORD.replace("woods = { symbol", "woods = { name = '=Woods', symbol"),
    ));
    let copied = chart_as_text(&reading);
    assert!(copied.contains("\n'=Woods\t"), "{copied}");
    let mut history = History::new(reading.document.clone());
    edit(&mut history, |edit| {
        paste_chart(edit, &copied, &reading.game)
    })
    .unwrap();
    assert_eq!(history.document(), &reading.document);
}

/// The die that a table with these rolls is read for, and whether the designer is asked about it.
fn die_for(corner: &str, rolls: impl IntoIterator<Item = impl Display>) -> (String, bool) {
    let rows: String = rolls
        .into_iter()
        .map(|roll| format!("{roll}\tAL\tDB\n"))
        .collect();
    let pasted = read_table(&format!("{corner}\t1:1\t2:1\n{rows}")).unwrap();
    (pasted.die.to_string(), pasted.doubt_about_die().is_some())
}

#[test]
fn rolls_that_modifiers_extend_are_read_for_the_die_within_them() {
    for (rolls, die) in [
        (0..=14, "2d6"),
        (1..=13, "2d6"),
        (0..=7, "d6"),
        (-1..=8, "d6"),
        (0..=11, "d10"),
        (1..=20, "d20"),
    ] {
        let is_exact = die == "d20";
        assert_eq!(die_for("Roll", rolls), (die.into(), !is_exact));
    }
    assert_eq!(die_for("Roll (2D6+DRM)", 0..=14), ("2d6".into(), false));
    assert_eq!(die_for("d6", 0..=14), ("d6".into(), false));
    assert_eq!(die_for("1d10", 0..=9), ("0-9".into(), false));
    assert_eq!(die_for("0-9", 0..=9), ("0-9".into(), false));
    assert_eq!(
        die_for("", ["4 or less", "5 or 6", "7 to 9", "10+"]),
        ("2d6".into(), true)
    );
}

#[test]
fn an_open_ended_row_goes_as_far_as_the_die() {
    let pasted =
        table("2d6\t1:1\t2:1\n≤4\tAL\t-\n5 or 6\t-\t-\n7-9\t-\tDB\n10 or more\tDB\tDE\n").unwrap();
    assert_eq!(pasted.child("rows").unwrap().as_table().unwrap().len(), 11);
    for (roll, cells) in [
        ("2", "['AL', '-']"),
        ("6", "['-', '-']"),
        ("12", "['DB', 'DE']"),
    ] {
        assert_eq!(pasted.get(&path("rows").key(roll)), Some(&value(cells)));
    }
}

#[test]
fn headings_are_taken_as_tables_print_them() {
    for (pasted, kind, stored) in [
        (
            "-5 or less|-4 to -1|0|+1 to +6|7 or more",
            "difference",
            None,
        ),
        ("1 to 2|1 to 1|1½ to 1|3+ to 1", "odds", None),
        ("1-2 OR WORSE|1-1|3-1 or better", "odds", None),
        ("1-to-1|2-to-1|3+:1", "odds", None),
        ("3 and under|4-6|7 & up", "strength", None),
        ("≤-5|0|≥+5", "difference", Some("-5 or less|0|≥+5")),
        ("<1:2|1:2|1:1", "odds", Some("1:3 or less|1:2|1:1")),
    ] {
        let results = "\tAL".repeat(pasted.split('|').count());
        let text = format!("d6\t{}\n1-6{results}\n", pasted.replace('|', "\t"));
        let table = table(&text).unwrap();
        assert_eq!(table.child("kind"), Some(&kind.into()), "{pasted}");
        assert_eq!(
            table.child("columns"),
            Some(&Value::list(stored.unwrap_or(pasted).split('|')))
        );
    }
    let from_a_page =
        table("Die -5 or less 0 7 or more\n1 or less AL - DB\n2-6 - DB DE\n").unwrap();
    assert_eq!(
        from_a_page.child("columns"),
        Some(&value("['-5 or less', '0', '7 or more']"))
    );
}

/// The answers that the designer is offered for the one column of a chart, each with what Clear and Woods then get.
fn readings_of(heading: &str, clear: &str, woods: &str, key: &str) -> Vec<[Option<Value>; 2]> {
    let text = format!("Terrain\tCost\t{heading}\nClear\t1\t{clear}\nWoods\t2\t{woods}\n");
    let mut pasted = PastedChart::read(&text, &Reading::of(document(FORD)).game)
        .unwrap()
        .unwrap();
    let readings = match pasted.sections[0].columns[1].choice.clone() {
        ColumnChoice::Unsettled(readings) => {
            assert!(chart(&text).unwrap_err().contains(heading));
            readings
        }
        ColumnChoice::Read(reading) => vec![reading],
        ColumnChoice::LeftOut => Vec::new(),
    };
    let outcome = |reading| {
        pasted.sections[0].choose(1, ColumnChoice::Read(reading));
        let game = after(|edit| edit.paste_chart(&pasted)).unwrap();
        ["clear", "woods"].map(|terrain| game.get(&path("terrain").key(terrain).key(key)).cloned())
    };
    readings.into_iter().map(outcome).collect()
}

#[test]
fn a_column_of_sight_is_asked_about_unless_it_says_which_way_it_is_meant() {
    let woods_block = [None, Some(true.into())];
    let clear_blocks = [Some(true.into()), None];
    for (heading, clear, woods) in [
        ("LOS?", "Y", "N"),
        ("Line of sight", "yes", "no"),
        ("LOS not blocked", "x", ""),
    ] {
        assert_eq!(
            readings_of(heading, clear, woods, "blocks_sight"),
            [clear_blocks.clone(), woods_block.clone()]
        );
    }
    for (heading, clear, woods) in [
        ("Blocks LOS?", "N", "Y"),
        ("LOS obstacle", "", "x"),
        ("Clear LOS?", "Y", "N"),
        ("See through", "✓", ""),
        ("LOS", "clear", "blocks"),
    ] {
        assert_eq!(
            readings_of(heading, clear, woods, "blocks_sight"),
            std::slice::from_ref(&woods_block),
            "{heading}"
        );
    }
}

#[test]
fn a_modifier_is_asked_about_where_its_sign_may_count_for_the_defender() {
    let woods = |heading, cell, key| -> Vec<_> {
        let readings = readings_of(heading, "", cell, key);
        readings
            .into_iter()
            .map(|[_, woods]| woods.and_then(|value| value.as_number()))
            .collect()
    };
    assert_eq!(woods("Shift", "2", "shift"), [Some(2.0), Some(-2.0)]);
    assert_eq!(woods("Shift", "-2", "shift"), [Some(-2.0)]);
    assert_eq!(woods("Defence", "2L", "shift"), [Some(-2.0)]);
    assert_eq!(
        woods("Defender's DRM", "+1", "die_modifier"),
        [Some(1.0), Some(-1.0)]
    );
    assert_eq!(
        woods("Defence", "+1", "die_modifier"),
        [None, None, Some(1.0), Some(-1.0)]
    );
    assert_eq!(
        woods("Combat effect", "doubled", "defense_times"),
        [Some(2.0)]
    );
}

#[test]
fn a_chart_in_another_language_is_taken_once_its_columns_are_chosen() {
    let game = Reading::of(document(FORD)).game;
    let mut pasted = PastedChart::read("Gelände\tKosten\nWoods\t4\n", &game)
        .unwrap()
        .unwrap();
    assert!(
        pasted
            .obstacle()
            .unwrap()
            .contains("Every column is left out")
    );
    pasted.sections[0].choose(0, ColumnChoice::Read(ChartColumn::Cost(None).into()));
    assert_eq!(
        after(|edit| edit.paste_chart(&pasted))
            .unwrap()
            .get(&path("terrain.woods.move")),
        Some(&4.into())
    );
}

#[test]
fn codes_in_small_letters_are_those_of_the_game() {
    assert_eq!(
        table(&TABLE.replace("EX", "ex").replace("DB", "db")),
        table(TABLE)
    );
}
