//! What is too large, too deep or goes round in circles.

use crate::helpers::{FORD, document, findings, replaced};
use crate::unit_tables::{sheet, workbook};
use sandtable_exchange::disk::write_atomically;
use sandtable_exchange::import::units::read_tables;
use sandtable_format::edit::{History, new_game};
use sandtable_format::file::Source;
use sandtable_format::hex::{Hex, Orientation};

#[test]
fn either_grid_is_refused_past_the_size_of_a_map() {
    for (key, grid) in [
        ("terrain", ".\n".repeat(5000)),
        ("elevation", "0\n".repeat(1000)),
        ("elevation", "0 ".repeat(1000)),
    ] {
        let refusal = Source::parse(&format!("map.{key} = '''\n{grid}'''")).unwrap_err();
        assert!(refusal.to_string().contains("999 × 999"), "{refusal}");
    }
}

#[test]
fn undo_keeps_thousands_of_small_steps_but_only_256_megabytes() {
    let steps_kept = |game, steps, hexes: &[Hex]| {
        let mut history = History::new(game);
        let seen = sandtable_format::model::Reading::of(history.document().clone());
        for terrain in ["woods", "marsh"].into_iter().cycle().take(steps) {
            history
                .edit("Paint", None, Default::default(), &seen, |edit| {
                    edit.paint(hexes, &terrain.into())
                })
                .unwrap();
        }
        std::iter::from_fn(|| history.undo().map(drop)).count()
    };
    assert_eq!(steps_kept(document(FORD), 2500, &[Hex::new(0, 0)]), 2500);
    // A stroke down the largest map touches every row, which is 4 MB.
    let largest = new_game("Large", 999, 999, Orientation::Flat)
        .unwrap()
        .document()
        .clone();
    assert_eq!(
        steps_kept(
            largest,
            70,
            &Vec::from_iter((0..999).map(|row| Hex::new(0, row)))
        ),
        67
    );
}

#[test]
fn formations_too_deep_or_in_a_long_circle_are_one_error() {
    for top in ["side = 'red'", "parent = 'f149'"] {
        let chain: String = (1..150)
            .map(|number| format!("f{number} = {{ parent = 'f{}' }}\n", number - 1))
            .collect();
        let found = findings(&replaced(
            FORD,
            "[formations]\n",
            &format!("[formations]\nf0 = {{ {top} }}\n{chain}"),
        ));
        assert_eq!(
            Vec::from_iter(
                found
                    .iter()
                    .map(|it| it.code)
                    .filter(|&code| code != "never-used")
            ),
            ["formation-cycle"]
        );
    }
}

#[test]
fn past_a_thousand_findings_of_one_code_the_rest_are_counted() {
    let unit = |number| {
        format!(
            "s{number} = {{ formation = 'blue-army', type = 'infantry', combat = 1, move = 1, morale = 1 }}\n"
        )
    };
    let found = findings(&replaced(
        FORD,
        "[units]\n",
        &format!("[units]\n{}", String::from_iter((0..1200).map(unit))),
    ));
    assert_eq!(found.len(), 1000);
    assert!(
        found[999]
            .message
            .ends_with("There are 200 more like this."),
        "{}",
        found[999].message
    );
}

#[test]
fn a_workbook_that_claims_a_vast_size_takes_no_room_for_it() {
    let far = r#"<sheetData><row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    assert!(read_tables(&workbook(&[("Units", far.into())])[..]).is_err());
    let merged = sheet(&["Name|Move", "Guards|4"])
        + r#"<mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>"#;
    assert!(
        read_tables(&workbook(&[("Units", merged)])[..])
            .map_or(true, |tables| tables[0].width() <= 256)
    );
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut permissions = file.path().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&file, permissions).unwrap();
    assert!(
        write_atomically(file.path(), "new")
            .unwrap_err()
            .to_string()
            .contains("read-only")
    );
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "");
}

#[test]
fn millions_of_values_are_refused_before_they_are_read() {
    let commas = "1,".repeat(2_000_000);
    assert!(
        Source::parse(&format!("a = [{commas}]"))
            .unwrap_err()
            .to_string()
            .contains("2,000,000")
    );
    assert!(Source::parse(&format!("a = '{commas}'")).is_ok());
}

#[test]
fn only_the_first_hundred_unknown_names_get_a_guess() {
    let unit = |number| {
        format!("s{number} = {{ formation = 'blue-army', type = 'infantry{number}', move = 1 }}\n")
    };
    let found = findings(&replaced(
        FORD,
        "[units]\n",
        &format!("[units]\n{}", String::from_iter((0..150).map(unit))),
    ));
    let unknown = Vec::from_iter(found.iter().filter(|it| it.code == "unknown-reference"));
    assert_eq!(
        (
            unknown.len(),
            unknown
                .iter()
                .filter(|it| it.message.contains("Did you mean"))
                .count()
        ),
        (150, 100)
    );
}
