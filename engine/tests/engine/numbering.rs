//! Every way of labelling hexes, and working one out from two labels.

use crate::geometry::LAYOUTS;
use crate::helpers::{Dice, for_all};
use sandtable_format::hex::scheme::{
    ColumnsFrom, Letters, NumberingScheme, Order, RowsFrom, Slant,
};
use sandtable_format::hex::{Hex, Layout, Numbering};

fn every_scheme() -> impl Iterator<Item = NumberingScheme> {
    (0..72).map(|at| NumberingScheme {
        order: Order::ALL[at % 2],
        columns_from: ColumnsFrom::ALL[at / 2 % 2],
        rows_from: RowsFrom::ALL[at / 4 % 2],
        letters: Letters::ALL[at / 8 % 3],
        slant: Slant::ALL[at / 24],
        ..Default::default()
    })
}

fn all_hexes(columns: i32, rows: i32) -> impl Iterator<Item = Hex> {
    (0..columns).flat_map(move |column| (0..rows).map(move |row| Hex::new(column, row)))
}

#[test]
fn each_numbering_reads_back_what_it_prints() {
    for (columns, rows) in [(1, 1), (7, 5), (30, 150), (99, 99), (100, 100), (999, 999)] {
        for (layout, scheme) in LAYOUTS
            .into_iter()
            .flat_map(|layout| every_scheme().map(move |it| (layout, it)))
        {
            let numbering = Numbering::new(scheme, layout, columns, rows);
            assert_eq!(numbering.flaw(), None, "{numbering:?}");
            // The rim holds every extreme, and the diagonal every kind of line.
            let rim = (0..columns)
                .flat_map(|at| [(at, 0), (at, rows - 1), (at, at % rows)])
                .chain((0..rows).flat_map(|at| [(0, at), (columns - 1, at)]));
            for hex in rim
                .step_by(1 + columns as usize / 150)
                .map(|(column, row)| Hex::new(column, row))
            {
                assert_eq!(
                    numbering.hex(&numbering.label(hex)),
                    Some(hex),
                    "{numbering:?}"
                );
            }
        }
    }
}

fn corners(scheme: NumberingScheme, layout: Layout, columns: i32, rows: i32) -> String {
    let numbering = Numbering::new(scheme, layout, columns, rows);
    numbering
        .corners()
        .map(|hex| numbering.label(hex))
        .join(" ")
}

#[test]
fn labels_are_as_published_maps_have_them() {
    let usual = NumberingScheme::default();
    let flat = Layout::default();
    assert_eq!(corners(usual, flat, 99, 99), "0101 9901 0199 9999");
    assert_eq!(corners(usual, flat, 30, 150), "001001 030001 001150 030150");
    assert_eq!(
        corners(
            NumberingScheme {
                order: Order::RowColumn,
                ..usual
            },
            flat,
            30,
            20
        ),
        "0101 0130 2001 2030"
    );
    let reversed = NumberingScheme {
        rows_from: RowsFrom::South,
        first_column: Some(10),
        first_row: Some(0),
        ..usual
    };
    assert_eq!(corners(reversed, flat, 30, 20), "1019 3919 1000 3900");
    assert_eq!(
        corners(
            NumberingScheme {
                letters: Letters::Doubled,
                ..usual
            },
            flat,
            33,
            10
        ),
        "A1 GG1 A10 GG10"
    );
    assert_eq!(
        corners(
            NumberingScheme {
                letters: Letters::Running,
                ..usual
            },
            flat,
            33,
            10
        ),
        "A1 AG1 A10 AG10"
    );
    let numbering = Numbering::new(
        NumberingScheme {
            letters: Letters::Doubled,
            ..usual
        },
        flat,
        33,
        10,
    );
    assert_eq!(
        ["a1", "A01", "AB1", "A", "1", "A-1", "É1", "A99999999999"]
            .map(|label| numbering.hex(label)),
        [None; 8]
    );
    let numbering = Numbering::new(
        NumberingScheme {
            first_column: Some(0),
            first_row: Some(10),
            ..usual
        },
        flat,
        9,
        9,
    );
    assert_eq!(numbering.hex("0312"), Some(Hex::new(3, 2)));
    assert_eq!(
        ["312", "+312", "03 2", "éé"].map(|label| numbering.hex(label)),
        [None; 4]
    );
}

#[test]
fn a_slanted_number_runs_in_a_straight_line_the_way_that_it_is_named() {
    for (layout, (slant, way)) in LAYOUTS
        .into_iter()
        .flat_map(|layout| [(Slant::Rising, -1.0), (Slant::Falling, 1.0)].map(|it| (layout, it)))
    {
        let numbering = Numbering::new(
            NumberingScheme {
                slant,
                ..Default::default()
            },
            layout,
            9,
            9,
        );
        let middle = Hex::new(4, 4);
        let axis = usize::from(layout.orientation == Default::default());
        let line: Vec<_> = all_hexes(9, 9)
            .filter(|&hex| {
                hex != middle && numbering.numbers(hex)[axis] == numbering.numbers(middle)[axis]
            })
            .collect();
        let slopes: Vec<_> = line
            .into_iter()
            .map(|hex| layout.centre(hex) - layout.centre(middle))
            .map(|it| it.y / it.x)
            .collect();
        assert!(
            slopes.len() == 8
                && slopes
                    .iter()
                    .all(|slope| (slope - slopes[0]).abs() < 1e-9 && slope * way > 0.0),
            "{layout:?} {slant:?}"
        );
    }
}

#[test]
fn two_labels_give_the_numbering_back() {
    for_all(300, Dice::any(), |mut dice| {
        let layout = dice.pick(&LAYOUTS);
        let columns = 28 + dice.below(20) as i32;
        let rows = 28 + dice.below(20) as i32;
        let [first_column, first_row] = [(); 2].map(|()| Some(1 + dice.below(12) as i32));
        let scheme = NumberingScheme {
            first_column,
            first_row,
            ..dice.pick(&every_scheme().collect::<Vec<_>>())
        };
        let printed = Numbering::new(scheme, layout, columns, rows);
        let known = [
            Hex::new(dice.below(4) as i32, dice.below(4) as i32),
            Hex::new(columns - 1, rows - 1 - dice.below(9) as i32),
        ];
        let labels = known.map(|hex| printed.label(hex));
        let found = printed
            .with(Default::default())
            .work_out([(known[0], &labels[0]), (known[1], &labels[1])])
            .unwrap();
        assert!(
            found
                .iter()
                .any(|it| all_hexes(columns, rows).all(|hex| it.label(hex) == printed.label(hex))),
            "{printed:?}"
        );
        assert!(
            found
                .iter()
                .all(|it| known.map(|hex| it.label(hex)) == labels)
        );
    });
}

#[test]
fn labels_may_be_typed_as_maps_print_them_and_wrong_ones_are_explained() {
    let map = Numbering::new(Default::default(), Layout::default(), 10, 8);
    let work_out = |first: &str, second: &str| match map
        .work_out([(Hex::new(2, 1), first), (Hex::new(7, 4), second)])
    {
        Ok(found) => found
            .iter()
            .map(|it| it.label(Hex::new(0, 0)))
            .collect::<Vec<_>>()
            .join(" or "),
        Err(reason) => reason.to_string(),
    };
    for (first, second) in [
        ("0502", "1005"),
        ("502", "1005"),
        ("5.02", " 10.05 "),
        ("5-2", "10,5"),
    ] {
        assert_eq!(work_out(first, second), "0301");
    }
    assert_eq!(work_out("c2", "H-5"), "A1");
    assert_eq!(work_out("C02", "H05"), "A01");
    assert_eq!(
        work_out("C2", "0805"),
        "One label has letters and the other has none."
    );
    assert!(work_out("north", "0805").starts_with("“north” is not a label."));
    assert!(
        work_out("0302", "2222").starts_with("No numbering gives hexes 5 columns and 3 rows apart")
    );
    assert!(work_out("A2", "F5").starts_with("The map has 2 columns before column A,"));
    assert!(
        map.work_out([(Hex::new(2, 1), "0302"), (Hex::new(2, 4), "0305")])
            .unwrap_err()
            .to_string()
            .starts_with("Choose two hexes")
    );
}
