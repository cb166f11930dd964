//! Spreadsheets of units as designers lay them out, and as Excel and LibreOffice change them.

use crate::helpers::{FORD, document, path, value};
use crate::unit_tables::{faults, import_with, imported, sheet, workbook, workbook_with};
use sandtable_exchange::import::units::{Mapping, read_tables};
use sandtable_format::document::Value;
use std::io::Write;

/// The values of the unit `b1` under some keys, once a file is imported into the Ford.
#[track_caller]
fn first_foot(file: impl AsRef<[u8]>, keys: &str) -> Value {
    let game = imported(&document(FORD), file);
    Value::list(keys.split(' ').map(|key| {
        game.get(&path("units.b1").key(key))
            .cloned()
            .unwrap_or("none".into())
    }))
}

fn notes(file: impl AsRef<[u8]>) -> String {
    import_with(&document(FORD), file.as_ref(), |_| {})
        .0
        .notes
        .join("\n")
}

fn merged(rows: &[&str], ranges: &str) -> Vec<u8> {
    let ranges: String = ranges
        .split(' ')
        .map(|range| format!(r#"<mergeCell ref="{range}"/>"#))
        .collect();
    workbook(&[(
        "Units",
        format!("{}<mergeCells>{ranges}</mergeCells>", sheet(rows)),
    )])
}

/// Each sheet is the attributes of its table and its rows. Cells are split by bars: `^` is a covered one, and one
/// with a `>` is the rest of its element.
pub fn open_document(sheets: &[(&str, &[&str])]) -> Vec<u8> {
    let cell = |text: &str| match text {
        "" => "<table:table-cell/>".into(),
        "^" => "<table:covered-table-cell/>".into(),
        _ if text.contains('>') => format!("<table:table-cell {text}</table:table-cell>"),
        _ => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        ),
    };
    let mut content = String::from(
        r#"<office:document-content><style:style style:name="hidden">
           <style:table-properties table:display="false"/></style:style><office:spreadsheet>"#,
    );
    for (attributes, rows) in sheets {
        content += &format!("<table:table {attributes}>");
        for row in *rows {
            content += &format!(
                "<table:table-row>{}</table:table-row>",
                String::from_iter(row.split('|').map(cell))
            );
        }
        content += r#"<table:table-row table:number-rows-repeated="1048000">
            <table:table-cell table:number-columns-repeated="16384"/></table:table-row></table:table>"#;
    }
    content += "</office:spreadsheet></office:document-content>";
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive
        .start_file("content.xml", zip::write::SimpleFileOptions::default())
        .unwrap();
    archive.write_all(content.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

fn ods(rows: &[&str]) -> Vec<u8> {
    open_document(&[(r#"table:name="Units""#, rows)])
}

#[test]
fn a_date_is_refused_however_it_is_spelt() {
    let dates = "04/02/26|4/2/26|2/4/2026|04/02/2026|2026/4/2|26/04/02|04/02|06/04/02|6/4/2002|4-Feb|Feb-04|02-Apr-26\
        |2026-04-02|02.04.2026|2.4.26|04.02.|04.02|04. Feb|4-févr.|April 2, 2026|4/2/2026 0:00|2026-04-02T00:00:00\
        |4/2026|46114";
    for date in dates.split('|') {
        let said = faults(FORD, format!("Id;Name;Combat\nb1;1st Foot;{date}\n"));
        assert!(
            said.contains("row 2, column C (Combat)") && said.contains("a date"),
            "{date}: {said}"
        );
    }
    let cell = r#"office:value-type="date" office:date-value="2026-04-02"><text:p>4/2</text:p>"#;
    assert!(faults(FORD, ods(&["Id|Combat", &format!("b1|{cell}")])).contains("“4/2” is a date"));
    assert!(notes("Id,Name,Move\nb1,7-Feb,4\n").contains("The name “7-Feb” may be a date"));
    assert_eq!(notes("Id,Name,Move\nb1,1/2/26,4\nb2,2 Mar,4\n"), "");
}

#[test]
fn steps_are_not_taken_for_a_date() {
    for steps in [
        "6/4/2", "12/11/10", "24/12/6", "30/25/20", "4/6/8", "2.5/1", "4/2/0", "8/6/4/2", "'4/2/26",
    ] {
        let wanted = format!("[[{}]]", steps.replace('/', ",").replace('\'', ""));
        assert_eq!(
            first_foot(format!("Id,Combat\nb1,{steps}\n"), "combat"),
            value(&wanted)
        );
    }
    assert_eq!(
        first_foot("Id,Combat,Move\nb1,2.05,0.5\n", "combat move"),
        value("[[2.05, 2], 0.5]")
    );
}

#[test]
fn a_merged_cell_holds_for_each_of_its_columns_and_rows() {
    let rows = [
        "Id|Name|Attack|Defence|Move",
        "Blue's foot",
        "b2|2nd Foot|6||5",
        "b1|1st Foot",
        "Total||12|12|10",
    ];
    let in_excel = merged(&rows, "A2:E2 C3:D4 E3:E4 A5:B5");
    let span = |rows, columns, text| {
        format!(
            r#"table:number-rows-spanned="{rows}" table:number-columns-spanned="{columns}"><text:p>{text}</text:p>"#
        )
    };
    let in_libreoffice = ods(&[
        rows[0],
        &format!("{}|^|^|^|^", span(1, 5, "Blue's foot")),
        &format!("b2|2nd Foot|{}|^|{}", span(2, 2, "6"), span(2, 1, "5")),
        "b1|1st Foot|^|^|^",
    ]);
    for file in [in_excel, in_libreoffice] {
        assert_eq!(first_foot(file, "attack defense move"), value("[6, 6, 5]"));
    }
    // A column that is merely made wider is not a second one.
    let widened = merged(&["Id|Name||Move", "b1|Old Foot||5"], "B1:C1 B2:C2");
    assert_eq!(
        (first_foot(&widened, "name move"), notes(&widened)),
        (value("['Old Foot', 5]"), String::new())
    );
    assert!(notes(merged(&["Id|Combat", "b1|6|3"], "B1:C1")).contains("shares its heading"));
}

#[test]
fn two_rows_of_headings_are_read_together() {
    let wanted = value("[[6, 3], [5, 4], 2]");
    for headings in [
        "Id,Name,Front,,Back,,Morale\n,,Combat,Move,Combat,Move,",
        "Order of battle\n\n,,Full strength,,Reduced strength,,\nId,Name,CF,MA,CF,MA,Morale",
        "Unit,,Step 1,,Step 2,,Morale\nId,Name,Combat,Move,Combat,Move,(d6)",
        "Id,Name,Front side,Front side,Back side,Back side,Morale\nId,Name,Str,Mov,Str,Mov,Morale",
    ] {
        let file =
            format!("{headings}\nb1,1st Foot,6,5,3,4,2\n{headings}\nb2,2nd Foot,4,4,2,4,4\n");
        assert_eq!(first_foot(&file, "combat move morale"), wanted, "{file}");
    }
    for lower in [",,Full,Reduced,Front,Back,", ",,1,2,1,2,"] {
        let file = format!("Id,Name,Combat,,Move,,Morale\n{lower}\nb1,1st Foot,6,3,5,4,2\n");
        assert_eq!(first_foot(&file, "combat move morale"), wanted, "{file}");
    }
    let rows = [
        "Id|Name|Front||Back||Morale",
        "||Combat|Move|Combat|Move",
        "b1|1st Foot|6|5|3|4|2",
    ];
    assert_eq!(
        first_foot(
            merged(&rows, "A1:A2 B1:B2 C1:D1 E1:F1 G1:G2"),
            "combat move morale"
        ),
        wanted
    );
}

#[test]
fn a_row_of_numbers_or_the_first_unit_is_no_row_of_headings() {
    for file in [
        "1,2,3\nId,Combat,Move\nb1,6,5\n",
        "Id,Combat,Move,Notes\nb1,6,5,fire\n",
    ] {
        assert_eq!(first_foot(file, "combat move"), value("[[6, 2], 5]"));
    }
}

#[test]
fn a_formula_without_a_result_and_an_error_are_refused() {
    let with_cell = |cell: &str| {
        [(
            "Units",
            sheet(&["Id|Name|Move", &format!("b1|1st Foot|{cell}")]),
        )]
    };
    let uncalculated = r#"<calcPr fullCalcOnLoad="1"/>"#;
    for file in [
        workbook(&with_cell("><f>2+3</f><v></v>")),
        workbook_with(&with_cell("><f>2+3</f><v>0</v>"), uncalculated),
        workbook_with(&with_cell(r#"t="str"><f>2+3</f><v></v>"#), uncalculated),
        ods(&["Id|Name|Move", r#"b1|1st Foot|table:formula="of:=2+3">"#]),
        b"Id,Name,Move\nb1,1st Foot,=2+3\n".into(),
    ] {
        assert!(faults(FORD, file).contains("column C (Move): “=2+3” has not been worked out"));
    }
    assert_eq!(
        first_foot(workbook(&with_cell("><f>2-2</f><v>0</v>")), "move"),
        value("[0]")
    );
    assert!(
        notes(workbook(&with_cell(r#"t="str"><f>D2</f><v></v>"#)))
            .contains("“=D2” has an empty result")
    );

    for error in ["#REF!", "#N/A", "#DIV/0!", "#NAME?", "#WERT!", "Err:502"] {
        assert!(
            faults(FORD, format!("Id,Name\nb1,{error}\n")).contains("is a formula's error"),
            "{error}"
        );
    }
    let error = r#"b1|office:value="0" calcext:value-type="error"><text:p>#DIV/0!</text:p>"#;
    assert!(faults(FORD, ods(&["Id|Move", error])).contains("“#DIV/0!” is a formula's error"));
    assert_eq!(
        first_foot("Id,Name\nb1,#1 Commando\n", "name"),
        value("['#1 Commando']")
    );
}

#[test]
fn a_fraction_is_read_as_the_sheet_shows_it_with_a_note() {
    let in_excel = |style| {
        workbook(&[(
            "Units",
            sheet(&["Id|Move", &format!(r#"b1|s="{style}"><v>2.5</v>"#)]),
        )])
    };
    let in_libreoffice = |shown| {
        ods(&[
            "Id|Move",
            &format!(r#"b1|office:value="2.5"><text:p>{shown}</text:p>"#),
        ])
    };
    for rounded in [in_excel(2), in_libreoffice("3")] {
        assert_eq!(first_foot(&rounded, "move"), value("[3]"));
        assert!(
            notes(&rounded).contains(
                "row 2, column B (Move): The cell holds 2.5, which the sheet shows rounded"
            )
        );
    }
    for exact in [in_excel(0), in_excel(3), in_libreoffice("2,50")] {
        assert_eq!(
            (first_foot(&exact, "move"), notes(&exact)),
            (value("[2.5]"), String::new())
        );
    }
    assert!(notes("Id,Move\nb1,2.666666667\n").contains("may show rounded"));
}

#[test]
fn an_open_document_is_read_without_its_comments_and_hidden_sheets() {
    let name = "><office:annotation><text:p>Check</text:p></office:annotation>\
        <text:p>Horse<text:s/>&amp; <text:span>Foot</text:span></text:p>";
    let twice = r#"table:number-columns-repeated="2" office:value="5"><text:p>5</text:p>"#;
    let file = open_document(&[
        (
            r#"table:name="Old" table:style-name="hidden""#,
            &["Id|Move", "b1|9"],
        ),
        (
            r#"table:name="Units""#,
            &["", "Id|Name|Move|Morale", &format!("b1|{name}|{twice}")],
        ),
    ]);
    assert_eq!(
        first_foot(file, "name move morale"),
        value("['Horse & Foot', 5, 5]")
    );
}

#[test]
fn a_sheet_past_a_limit_spoils_only_itself() {
    let far = r#"<row r="3"><c r="OJ3"><v>1</v></c></row></sheetData>"#;
    let wide = sheet(&["Name|Move", "Guards|1"]).replace("</sheetData>", far);
    let in_excel = workbook(&[("Trials", wide), ("Units", sheet(&["Id|Move", "b1|6"]))]);
    let vast = r#"table:number-columns-repeated="99999999999"><text:p>1</text:p>"#;
    let in_libreoffice = open_document(&[
        (r#"table:name="Trials""#, &[vast]),
        ("", &["Id|Move", "b1|6"]),
    ]);
    for file in [in_excel, in_libreoffice] {
        assert_eq!(first_foot(&file, "move"), value("[6]"));
        assert!(
            read_tables(&file[..]).unwrap()[0]
                .excess()
                .unwrap()
                .contains("more than 256 columns")
        );
    }
    assert!(
        read_tables(&ods(&[vast])[..])
            .unwrap_err()
            .to_string()
            .contains("more than 256 columns")
    );
}

#[test]
fn the_usual_headings_are_known() {
    for (key, headings) in [
        ("attack", "AF|Att|Att.|Attack factor|Offense"),
        ("defense", "DF|Def|Defend|Defense value|Defensive strength"),
        ("combat", "CF|Str|SP|Strength points|Combat value"),
        ("move", "MF|MA|MP|Mov|Movement factor|Move allowance"),
        ("range", "Rng|Range (hexes)"),
    ] {
        for heading in headings.split('|') {
            assert_eq!(
                first_foot(format!("Id,{heading}\nb1,7/1\n"), key),
                value("[[7, 1]]"),
                "{heading}"
            );
        }
    }
}

#[test]
fn size_marks_are_read_as_counters_print_them() {
    for (size, marks) in [
        ("squad", "•,●,o,."),
        ("section", "••,oo,.."),
        ("platoon", "•••,● ● ●,…,Plt"),
        ("company", "I,|,Coy"),
        ("battalion", "II,||,Bn.,Battalion"),
        ("regiment", "III,Rgt"),
        ("brigade", "X,×,Bde"),
        ("division", "XX,xx,Div"),
        ("corps", "XXX"),
        ("army", "XXXX"),
    ] {
        for mark in marks.split(',') {
            assert_eq!(
                first_foot(format!("Id,Echelon\nb1,{mark}\n"), "size"),
                Value::list([size]),
                "{mark}"
            );
        }
    }
    assert!(
        faults(FORD, "Id,Size\nb1,XX\nb2,XXXXX\n")
            .contains("“XXXXX” is not a size mark from • to XXXX")
    );
}

#[test]
fn a_column_that_is_left_out_says_why() {
    let file = "Id,Combat,Strength,Size,Painter,,Move\nb1,4,800,650,Anna,x,4\n";
    let leave_move_out = |mapping: &mut Mapping| mapping.columns[6] = None;
    let (plan, _) = import_with(&document(FORD), file.as_bytes(), leave_move_out);
    let reasons = [
        "Column B is Combat",
        "such as “650”, and not size marks",
        "names nothing",
        "no heading",
        "You chose",
    ];
    assert_eq!(plan.notes.len(), reasons.len());
    for (note, reason) in plan.notes.iter().zip(reasons) {
        assert!(
            note.starts_with("Left out: column") && note.contains(reason),
            "{note}"
        );
    }
}

#[test]
fn a_new_type_has_the_role_that_its_name_tells() {
    for (name, role) in [
        ("HQ", Some("hq")),
        ("Corps H.Q.", Some("hq")),
        ("headquarters", Some("hq")),
        ("Leaders", Some("leader")),
        ("Army commander", Some("leader")),
        ("HQ guard", None),
        ("Lancers", None),
    ] {
        let file = format!("Name,Formation,Type\nStaff,Blue Army,{name}\n");
        let (plan, game) = import_with(&document(FORD), file.as_bytes(), |mapping| {
            mapping.adds_missing = true
        });
        let (_, made, _) = &plan.additions[0];
        assert_eq!(
            game.get(&made.key("role")).and_then(Value::as_text),
            role,
            "{name}"
        );
    }
}

#[test]
fn a_new_type_moves_like_the_one_that_its_name_tells() {
    for (name, class) in [
        ("Heavy cavalry", "horse"),
        ("HUSSARS", "horse"),
        ("Horse archers", "horse"),
        ("Corps leader", "horse"),
        ("Foot dragoons", "foot"),
        ("Dismounted cavalry", "foot"),
        ("Light infantry", "foot"),
        ("Pikemen", "foot"),
    ] {
        let file = format!("Name,Formation,Type\nGreys,Blue Army,{name}\n");
        let (plan, game) = import_with(&document(FORD), file.as_bytes(), |mapping| {
            mapping.adds_missing = true
        });
        let (_, made, _) = &plan.additions[0];
        let moves_as = game.get(&made.key("moves_as")).and_then(Value::as_text);
        assert_eq!(moves_as, Some(class), "{name}");
        let is_mounted = game.get(&made.key("mounted")).is_some();
        assert_eq!(is_mounted, class == "horse" && name != "Corps leader");
    }
}

#[test]
fn with_no_column_of_formations_the_smallest_command_stands_for_it() {
    for (headings, formation) in [
        ("Division,Brigade", "second"),
        ("Div.,Corps", "first"),
        ("Formation,Brigade", "first"),
    ] {
        let file = format!("Name,Side,Type,{headings}\nGreys,Blue,cavalry,First,Second\n");
        let (_, game) = import_with(&document(FORD), file.as_bytes(), |mapping| {
            mapping.adds_missing = true
        });
        let found = game.get(&"units.greys.formation".parse().unwrap());
        assert_eq!(found.and_then(Value::as_text), Some(formation));
    }
}

#[test]
fn units_with_a_side_and_no_formation_go_into_one_of_the_sides_name() {
    let file =
        "Name,Side,Type,Combat,Move\nFusiliers,blue,infantry,3,4\nRifles,blue,infantry,2,4\n";
    assert_eq!(
        faults(FORD, file).matches("which the game lacks").count(),
        1
    );
    let (plan, game) = import_with(&document(FORD), file.as_bytes(), |mapping| {
        mapping.adds_missing = true
    });
    assert_eq!((plan.added(), plan.additions.len()), (2, 1));
    assert_eq!(plan.additions[0].2.child("side"), Some(&"blue".into()));
    assert_eq!(imported(&game, file), game);

    let (plan, _) = import_with(&game, b"Name,Type,Move\nScouts,infantry,5\n", |mapping| {
        mapping.side = Some("blue".into())
    });
    assert_eq!(
        (plan.added(), plan.additions.len(), plan.fault_count),
        (1, 0, 0)
    );
}

#[test]
fn a_wide_sheet_is_not_blamed_for_the_headings_of_another() {
    let wide =
        r#"<sheetData><row r="1"><c r="A1"><v>1</v></c><c r="ZZ1"><v>1</v></c></row></sheetData>"#;
    let units = sheet(&["Piece|Formation|Move", "Rifles|Blue Army|4"]);
    let said = faults(FORD, workbook(&[("Map", wide.into()), ("Units", units)]));
    assert!(said.starts_with("No column is headed Id or Name"), "{said}");
}

#[test]
fn a_hidden_row_is_read_with_a_note() {
    let rows =
        sheet(&["Id|Move", "b2|5", "b1|7"]).replace(r#"<row r="3">"#, r#"<row r="3" hidden="1">"#);
    let in_excel = workbook(&[("Units", rows)]);
    let in_libreoffice = ods(&[
        "Id|Move",
        r#"b2|><text:p>5</text:p></table:table-cell></table:table-row><table:table-row table:visibility="collapse"><table:table-cell><text:p>b1</text:p>|7"#,
    ]);
    for file in [in_excel, in_libreoffice] {
        assert_eq!(first_foot(&file, "move"), value("[7]"));
        assert_eq!(
            notes(&file),
            "Row 3 is hidden in the sheet, and is read like the others."
        );
    }
}

#[test]
fn columns_of_joined_factors_and_of_hexes_are_left_out_with_advice() {
    let said = notes("Id,Factors,Hex,Morale\nb1,4-3-5,0102,3\n");
    assert!(
        said.contains("give each a column") && said.contains("the Starts column"),
        "{said}"
    );
}
