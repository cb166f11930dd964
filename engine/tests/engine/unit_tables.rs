//! Spreadsheets of units, in and out.

use crate::helpers::{Dice, FORD, document, edit, for_all, path, replaced, value};
use sandtable_exchange::import::units::{Mapping, Plan, TableError, as_csv, read_tables};
use sandtable_format::document::Value;
use sandtable_format::edit::History;
use sandtable_format::layers::{Edition, InForce};
use std::io::Write;

const CLEAN: &str = include_str!("../games/units.csv");

pub fn import_with(game: &Value, file: &[u8], correct: impl FnOnce(&mut Mapping)) -> (Plan, Value) {
    let tables = read_tables(file).unwrap();
    let mut history = History::new(game.clone());
    let table = &tables[Mapping::likeliest_sheet(&tables)];
    let mut mapping = Mapping::guess(table);
    correct(&mut mapping);
    let plan = edit(&mut history, |edit| Ok(Plan::new(table, &mapping, edit))).unwrap();
    assert_eq!(
        edit(&mut history, |edit| plan.carry_out(edit)).is_ok(),
        plan.faults.is_empty()
    );
    (plan, history.document().clone())
}

#[track_caller]
pub fn imported(game: &Value, file: impl AsRef<[u8]>) -> Value {
    let (plan, game) = import_with(game, file.as_ref(), |_| {});
    assert_eq!(plan.faults, []);
    game
}

/// What is said against a file, which must leave the game as it is.
#[track_caller]
pub fn faults(game: &str, file: impl AsRef<[u8]>) -> String {
    let (plan, after) = import_with(&document(game), file.as_ref(), |_| {});
    assert_eq!(after, document(game));
    plan.faults
        .iter()
        .map(|fault| format!("{}\n", fault.message))
        .collect()
}

fn at(game: &Value, dotted: &str) -> Option<Value> {
    game.get(&path(dotted)).cloned()
}

fn exported(game: &Value) -> String {
    as_csv(&InForce::resolve(game, &Edition::default(), None).reading)
}

/// Each sheet is the XML within its `worksheet`. Style 1 is that of a date, 2 of a whole number and 3 of two decimals.
pub fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    workbook_with(sheets, "")
}

/// `settings` is XML that follows the list of sheets.
pub fn workbook_with(sheets: &[(&str, String)], settings: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let mut add = |name: &str, text: String| {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    };
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind: &str, to: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{kinds}/{kind}" Target="{to}"/>"#)
    };
    let mut listed = String::new();
    let mut links = String::new();
    for (id, (name, body)) in (1..).zip(sheets) {
        listed += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/sheet{id}.xml"));
        add(
            &format!("xl/worksheets/sheet{id}.xml"),
            format!("<worksheet>{body}</worksheet>"),
        );
    }
    add(
        "_rels/.rels",
        format!(
            "<Relationships>{}</Relationships>",
            link(1, "officeDocument", "xl/workbook.xml")
        ),
    );
    add(
        "xl/workbook.xml",
        format!(r#"<workbook xmlns:r="{kinds}"><sheets>{listed}</sheets>{settings}</workbook>"#),
    );
    add(
        "xl/_rels/workbook.xml.rels",
        format!("<Relationships>{links}</Relationships>"),
    );
    let styles = [0, 14, 1, 2]
        .map(|format| format!(r#"<xf numFmtId="{format}"/>"#))
        .concat();
    add(
        "xl/styles.xml",
        format!("<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>"),
    );
    archive.finish().unwrap().into_inner()
}

/// Cells are split by bars. One with a `<` is the rest of its element.
pub fn sheet(rows: &[&str]) -> String {
    let row = |(number, row): (usize, &&str)| {
        let cells = ('A'..)
            .zip(row.split('|'))
            .map(|(column, text)| match text {
                "" => String::new(),
                _ if text.contains('<') => format!(r#"<c r="{column}{number}" {text}</c>"#),
                _ if text.parse::<f64>().is_ok() => {
                    format!(r#"<c r="{column}{number}"><v>{text}</v></c>"#)
                }
                _ => format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>"#),
            });
        format!(r#"<row r="{number}">{}</row>"#, String::from_iter(cells))
    };
    format!(
        "<sheetData>{}</sheetData>",
        String::from_iter((1..).zip(rows).map(row))
    )
}

#[test]
fn the_sample_adds_three_units_and_changes_one_in_its_place() {
    let (plan, game) = import_with(&document(FORD), CLEAN.as_bytes(), |_| {});
    assert_eq!((plan.added(), plan.changed(), plan.unchanged), (3, 1, 0));
    let jaeger = r#"{ name = "Jäger, 2nd Company", formation = "red-foot", type = "infantry", combat = [3, 1], move = 5, morale = 4 }"#;
    assert_eq!(at(&game, "units.r4"), Some(value(jaeger)));
    assert_eq!(
        [at(&game, "units.b1.combat"), at(&game, "units.b6.combat")],
        [Some(value("[5, 3]")), Some(value("2"))]
    );
    assert_eq!(at(&game, "scenarios"), at(&document(FORD), "scenarios"));
    assert_eq!(import_with(&game, CLEAN.as_bytes(), |_| {}).0.unchanged, 4);
}

#[test]
fn files_as_people_save_them_import_as_the_clean_one_does() {
    let clean = replaced(CLEAN, "2,,5,3", "2.5,,5,3");
    let wanted = imported(&document(FORD), &clean);
    let semicolons = clean
        .replace(',', ";")
        .replace("\"Jäger; 2nd Company\"", "Jäger, 2nd Company")
        .replace("2.5", "2,5");
    let (headings, body) = clean.split_once('\n').unwrap();
    let texts = [
        format!("\u{feff}Order of battle, 1815, draft\nBy A, B, C\n\n{semicolons};;;;;;;\n").replace('\n', "\r\n"),
        format!("sep=;\n{semicolons}"),
        semicolons.replace(';', "\t").replace('\n', "\r"),
        format!("Units,,,,,,,\n,,,,,,,\n{}\n\n{}", headings.to_uppercase(), body.replace('\n', "\n,,,,,,,\n")),
        format!(
            "{}\n{body}{headings}\nTotal,,,,13.5,4,21,15\nSource: my notes\n",
            headings.to_lowercase().replace(' ', "_")
        ),
        clean.lines().map(|line| format!(",{line},remark\n")).collect(),
        clean.replace("Blue Army", " blue-army ").replace("Red Foot", "RED\u{a0} FOOT").replace("infantry", "Infantry"),
        "Morale,Movement (MP),Strength,Unit type,Formation,Unit,ID\n4,4,5/3,infantry,Blue Army,1st Foot,B1\n\
         3,5,\"2,5\",infantry,Blue Army,Forêt Rangers,b6\n4,5,3 / 1,infantry,Red Foot,\"Jäger,\n2nd Company\",r4\n\
         4.0,7,3,cavalry,Red Horse,Uhlans,r5"
            .into(),
    ];
    for text in &texts {
        assert_eq!(imported(&document(FORD), text), wanted, "{text}");
    }
    let wide: Vec<_> = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(imported(&document(FORD), wide), wanted);
}

#[test]
fn a_workbook_is_read_from_its_sheet_of_units_with_merged_cells_and_formulas() {
    let units = sheet(&[
        "Order of battle",
        "",
        "Id|Name|Formation|Type|Combat|Reduced combat|Move|Morale",
        "b1|1st Foot|Blue Army|infantry|5|><f>E4*0.6</f><v>3.0000000000000004</v>|4|4",
        "b6|Forêt Rangers||infantry|2||5|3",
        "r4|Jäger, 2nd Company|Red Foot|infantry|3|1|5|4",
        "r5|Uhlans|Red Horse|cavalry|3||7|4",
    ]) + r#"<mergeCells><mergeCell ref="A1:H1"/><mergeCell ref="C4:C5"/></mergeCells>"#;
    let file = workbook(&[("Notes", sheet(&["Read me"])), ("Units", units)]);
    assert_eq!(
        imported(&document(FORD), file),
        imported(&document(FORD), CLEAN)
    );

    let rows = [
        "Id|Name|Combat|Move",
        r#"b1|t="e"><v>#REF!</v>|s="1"><v>46114</v>|><f>1+1</f>"#,
    ];
    let said = faults(FORD, workbook(&[("Units", sheet(&rows))]));
    for words in [
        "(Name): “#REF!” is a formula's error",
        "(Combat): “2026-04-02” is a date",
        "(Move): “=1+1” has not been",
    ] {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_cell_that_cannot_be_read_is_named_and_nothing_is_imported() {
    let cases = [
        (
            "3,,7,4",
            "3,,fast,4",
            "row 7, column G (Move): “fast” is not a number",
        ),
        (
            "3,,7,4",
            "-3,,7,4",
            "row 7, column E (Combat): “-3” is not a number from 0",
        ),
        ("3,,7,4", "NaN,,7,4", "row 7, column E (Combat): “NaN”"),
        (
            "3,,7,4",
            "\"1,000\",,7,4",
            "could be read in two ways. Write 1000 or 1.000",
        ),
        (
            "3,,7,4",
            ",2,7,4",
            "row 7, column F (Reduced combat): It needs a value for Combat too",
        ),
        (
            "3,,7,4",
            "3,5,,7,4",
            "row 7, column I: The row has more cells",
        ),
        (
            "Red Horse",
            "Red Hosre",
            "column C (Formation): The game has no formation “Red Hosre”. Did you mean “Red Horse”?",
        ),
        (
            "Red Horse",
            "",
            "row 7, column C (Formation): A new unit needs a formation",
        ),
        (
            "cavalry",
            "lancers",
            "row 7, column D (Type): The game has no unit type “lancers”",
        ),
        (
            "r5",
            "r4",
            "row 7, column A (Id): “r4” is the id in row 6 too",
        ),
        ("r5", "5", "“5” cannot be an id"),
        ("r5", "red-foot", "is the id of a formation"),
        (
            "r5,Uhlans",
            ",",
            "row 7, column B (Name): The unit has neither an id nor a name",
        ),
        (
            "Morale",
            "Move",
            "row 3, column H (Move): Column G is Move too",
        ),
        ("Id,Name", "A,B", "No column is headed Id or Name"),
    ];
    for (old, new, words) in cases {
        let said = faults(FORD, format!("Title\n\n{}", replaced(CLEAN, old, new)));
        assert!(said.contains(words) && said.lines().count() == 1, "{said}");
    }
}

#[test]
fn a_file_that_is_no_table_is_refused_with_its_cause() {
    let cause = |file: &[u8]| read_tables(file).unwrap_err().to_string();
    assert!(cause(b"Name,Move\nFor\xeat,4\n").starts_with("line 2 is not UTF-8"));
    assert!(cause(b"Name,Move\n\"Guards,4\nRifles,5\n").contains("row 2 is never closed"));
    assert!(cause(&workbook(&[("Units", sheet(&["Name"]))])[..200]).contains(".xlsx"));
    assert!(matches!(
        read_tables(&b" \n,,\n"[..]),
        Err(TableError::Empty)
    ));
    assert!(matches!(
        read_tables("a,1\n".repeat(30_000).as_bytes()),
        Err(TableError::TooManyRows)
    ));
    assert!(matches!(
        read_tables("a,".repeat(300).as_bytes()),
        Err(TableError::TooManyColumns(1))
    ));
}

#[test]
fn without_ids_units_are_known_by_name_and_formation() {
    let file = "Name,Formation,Type,Move\nguards,Red Foot,infantry,5\nGuards,Blue Army,infantry,6\nLevy,Blue Army,archers,1\nLevy,Blue Army,archers,2\n";
    let game = imported(&document(FORD), file);
    let moves = ["r1", "guards", "levy", "levy-2"]
        .map(|id| at(&game, &format!("units.{id}.move")).unwrap());
    assert_eq!(moves, [5, 6, 1, 2].map(Value::from));
    assert_eq!(imported(&game, file), game);
    let (plan, _) = import_with(&game, b"Name,Move\nGuards,3\n", |_| {});
    assert!(
        plan.faults[0]
            .message
            .contains("More than one formation has a unit “Guards”")
    );
}

#[test]
fn a_blank_factor_is_cleared_and_one_with_no_column_is_kept() {
    let game = imported(&document(FORD), "Id,Name,Combat,Morale\nb1,,6,\nr1,,5,3\n");
    let foot = r#"{ name = "1st Foot", formation = "blue-army", type = "infantry", combat = [6, 2], move = 4 }"#;
    assert_eq!(
        [at(&game, "units.b1"), at(&game, "units.r1.morale")],
        [Some(value(foot)), Some(value("[3, 4]"))]
    );
    for file in [
        "Id,Combat,Reduced combat\nb1,6,\n",
        "Id,Combat\nb1,6\nb2,4/2\n",
    ] {
        assert_eq!(
            at(&imported(&document(FORD), file), "units.b1.combat"),
            Some(6.into())
        );
    }
}

#[test]
fn missing_formations_and_types_are_made_when_asked_for() {
    let file =
        b"Name,Side,Formation,Type\nA,Blue,I Corps,Light Horse\nB,Red,I Corps,light horse\nC,,II Corps,infantry\n";
    let (plan, game) = import_with(&document(FORD), file, |it| {
        it.adds_missing = true;
        it.side = Some("red".into());
    });
    assert_eq!(plan.additions.len(), 4);
    assert_eq!(
        at(&game, "formations.i-corps-2"),
        Some(value(r#"{ name = "I Corps", side = "red" }"#))
    );
    assert_eq!(
        at(&game, "units.b"),
        Some(value(
            r#"{ name = "B", formation = "i-corps-2", type = "light-horse" }"#
        ))
    );
    assert_eq!(imported(&game, file), game);
    assert_eq!(imported(&game, exported(&game)), game);
}

#[test]
fn what_an_addendum_sets_goes_out_and_comes_back_but_is_not_overwritten() {
    let text = format!(
        "{FORD}\n[addenda.horse]\ndate = 2025-07-01\nkind = \"change\"\nchanges = [{{ path = \"units.r3.move\", from = 7, to = 8 }}, \
         {{ path = \"units.r9\", add = {{ formation = \"red-foot\", type = \"infantry\", move = 3 }} }}]\n"
    );
    let game = document(&text);
    let table = exported(&document(&text));
    assert!(
        table.contains("r3,Hussars,Red Horse,cavalry,3,,8,") && table.contains("r9,,"),
        "{table}"
    );
    assert_eq!(imported(&game, table), game);
    assert_eq!(imported(&game, "Id,Move\nr3,7\n"), game);
    assert_eq!(
        faults(&text, "Id,Move\nr3,9\nr9,9\n")
            .matches("An addendum, a variant or the scenario makes this")
            .count(),
        2
    );
}

#[test]
fn an_export_has_no_formula_and_brings_the_same_units_into_a_game_without_them() {
    let names = [
        "=1+1",
        "+Guard",
        "-",
        "@home",
        "'=x",
        "'tis",
        "1/95",
        "007",
        "a;b",
        "Total",
        "\"Die\", Hards",
        "Żółw",
        "Name",
    ];
    let factors = ["0", "2.5", "1.125", "[4, 2]", "[6, 4.5, 2]", "9999"];
    for_all(40, Dice::any(), |mut dice| {
        let mut units = String::new();
        for id in 0..1 + dice.below(6) {
            units += &format!(
                "u{id} = {{ name = {:?}, formation = \"red-foot\", type = \"archers\"",
                dice.pick(&names)
            );
            for key in [
                "combat", "attack", "defense", "move", "morale", "fire", "range",
            ] {
                units.extend(
                    dice.one_in(2)
                        .then(|| format!(", {key} = {}", dice.pick(&factors))),
                );
            }
            units += dice.pick(&[
                " }\n",
                ", morale_modifier = -1 }\n",
                ", command = 2, points = 1 }\n",
            ]);
        }
        let game = document(&replaced(FORD, "[units]\n", &format!("[units]\n{units}")));
        let table = exported(&game);
        let cells = csv::Reader::from_reader(table.as_bytes())
            .into_records()
            .map(|row| row.unwrap()[1].to_owned());
        for name in cells {
            assert!(!name.starts_with(['=', '+', '-', '@', '0']), "{name}");
        }
        assert_eq!(import_with(&game, table.as_bytes(), |_| {}).0.entries, []);
        assert_eq!(imported(&document(FORD), &table), game);
    });
}
