//! Games with no errors on a map of any layout, in which every kind of thing names a hex.

use crate::helpers::{Dice, edit, path, value};
use crate::targets::edit_in;
use sandtable_format::document::Value;
use sandtable_format::edit::{Edit, History, Outcome, new_game};
use sandtable_format::hex::{Hex, Layout, Shifted};
use sandtable_format::layers::Layer;
use sandtable_format::model::Reading;

pub const COLUMNS: i32 = 9;
pub const ROWS: i32 = 8;

pub fn any_hex(dice: &mut Dice) -> Hex {
    Hex::new(
        dice.below(COLUMNS as usize) as i32,
        dice.below(ROWS as usize) as i32,
    )
}

pub fn blank_game(layout: Layout, columns: i32, rows: i32) -> History {
    let mut history = History::new(
        new_game("Trial", columns as u32, rows as u32, layout.orientation)
            .unwrap()
            .document()
            .clone(),
    );
    edit(&mut history, |edit| {
        edit.set(
            &path("map.shifted"),
            if layout.shifted == Shifted::Odd {
                "odd"
            } else {
                "even"
            },
        )
    })
    .unwrap();
    history
}

fn scribble(edit: &mut Edit, layout: Layout, dice: &mut Dice, strokes: usize) -> Outcome {
    for stroke in 0..strokes {
        let hex = any_hex(dice);
        let side = dice.below(6);
        edit.paint(&[hex], &dice.pick(&["woods", "village", "orchard"]).into())?;
        edit.paint_second(&[any_hex(dice)], &"woods".into(), true)?;
        edit.set_level(&[any_hex(dice)], 1 + dice.below(2) as i32)?;
        edit.draw_hexside(
            &dice.pick(&["stream", "slope"]).into(),
            hex,
            layout.neighbour(hex, side),
        )?;
        if stroke % 3 == 0 {
            edit.name_place(hex, &format!("Place {}", dice.below(1000)))?;
            let road = dice.pick(&["road", "lane"]).into();
            layout
                .line(hex, any_hex(dice))
                .windows(2)
                .try_for_each(|step| edit.draw_road(&road, step[0], step[1]))?;
        }
    }
    Ok(())
}

pub fn scenery(layout: Layout, dice: &mut Dice) -> History {
    let mut history = blank_game(layout, COLUMNS, ROWS);
    edit(&mut history, |edit| {
        edit.set(
            &path("hexsides.slope"),
            value("{ move = 1, one_way = true }"),
        )
    })
    .unwrap();
    edit(&mut history, |edit| scribble(edit, layout, dice, 12)).unwrap();
    history
}

pub fn random_game(layout: Layout, dice: &mut Dice) -> Value {
    let mut history = scenery(layout, dice);
    let first = dice.pick(&[0, 1, 1, 5]);
    let scheme = format!(
        "{{ first_column = {first}, {} }}",
        dice.pick(&[
            "first_row = 4",
            "rows_from = 'south'",
            "order = 'row-column'",
            "slant = 'rising'"
        ])
    );
    let scheme = toml::from_str::<toml::Table>(&format!("it = {scheme}")).unwrap()["it"]
        .clone()
        .try_into()
        .unwrap();
    edit(&mut history, |edit| {
        edit.reshape(&sandtable_format::edit::Reshaping::Renumber(scheme))
    })
    .unwrap();
    let ground = Reading::of(history.document().clone()).ground;
    let west = Hex::new(1 + dice.below(2) as i32, 1 + dice.below(6) as i32);
    let east = Hex::new(7, dice.below(8) as i32);
    let [start, step, foe, gate] = [
        west,
        layout.neighbour(west, dice.below(6)),
        east,
        Hex::new(dice.below(9) as i32, 0),
    ]
    .map(|hex| ground.label(hex));
    let [a, b, c] = [(); 3].map(|()| ground.label(any_hex(dice)));
    let unit = |side| {
        format!(
            "{{ type = 'infantry', formation = '{side}-army', combat = [4, 2], move = 9, morale = 4 }}"
        )
    };
    let entries = [
        (
            "units",
            format!(
                "{{ first = {}, late = {}, foe = {} }}",
                unit("blue"),
                unit("blue"),
                unit("saffron")
            ),
        ),
        ("map.zones.hill", format!("{{ hexes = ['{a}'] }}")),
        (
            "map.zones.top",
            format!("{{ edge = 'north', hexes = ['{b}'] }}"),
        ),
        (
            "tracks.way",
            format!(
                "{{ side = 'blue', links = ['town gate'], boxes = {{ town = {{ kind = 'town' }}, gate = {{ kind = 'entry', hexes = ['{gate}'] }} }} }}"
            ),
        ),
        (
            "scenarios.main.setup",
            format!("{{ first = '{start}', foe = {{ at = '{foe}', step = 2 }} }}"),
        ),
        (
            "scenarios.main.reinforcements.late",
            "{ turn = 2, units = ['late'], enter = 'top' }".into(),
        ),
        (
            "scenarios.main.victory.ground",
            format!("{{ for = 'hexes', where = ['hill', '{c}'], points = 1 }}"),
        ),
        (
            "scenarios.other",
            format!("{{ turns = 3, setup = {{ late = '{step}', foe = '{foe}' }} }}"),
        ),
        (
            "examples.step",
            format!(
                "{{ record = \"move first {step}\\nexpect units.first.at {step}\\nexpect units.foe.at {foe}\\n\" }}"
            ),
        ),
        (
            "addenda.early",
            "{ date = 2026-01-01, kind = 'addition', text = 'More.' }".into(),
        ),
        (
            "addenda.later",
            "{ date = 2026-02-01, kind = 'addition', text = 'More still.' }".into(),
        ),
        ("variants.wild", "{ name = 'Wild' }".into()),
    ];
    edit(&mut history, |edit| {
        entries
            .iter()
            .try_for_each(|(at, text)| edit.set(&path(at), value(text)))
    })
    .unwrap();
    for layer in [
        Layer::Addendum("early".into()),
        Layer::Addendum("later".into()),
        Layer::Scenario("other".into()),
        Layer::Variant("wild".into()),
    ] {
        let moved =
            Value::from(&ground.label(Hex::new(3 + dice.below(2) as i32, dice.below(8) as i32)));
        let work = |edit: &mut Edit| {
            scribble(edit, layout, dice, 2)?;
            edit.set_hexes(&path("map.zones.hill.hexes"), &[any_hex(dice)], true)?;
            if dice.one_in(4) {
                edit.set(&path("map.zones.top.edge"), dice.pick(&["north", "south"]))?;
            }
            // A scenario's edit of its own set-up would go to the file, beneath the addenda.
            if matches!(layer, Layer::Scenario(_)) {
                Ok(())
            } else {
                edit.set(&path("scenarios.other.setup.late"), moved)
            }
        };
        edit_in(&mut history, &layer, work).unwrap();
    }
    history.document().clone()
}
