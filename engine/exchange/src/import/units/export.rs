//! A game's units as a CSV file that imports again without a change.

use super::cells::{plain, value_of};
use super::roster::Roster;
use super::{Attribute, Column};
use sandtable_format::document::Value;
use sandtable_format::file::BYTE_ORDER_MARK;
use sandtable_format::model::{Kind, Reading, paths};
use sandtable_format::wording::spreadsheet::{guarded, joined};

/// Each step has a column of its own, since a spreadsheet would make a date of 4/2.
pub fn as_csv(reading: &Reading) -> String {
    let game = &reading.game;
    let units: Vec<_> = game
        .units
        .keys()
        .map(|id| (id, reading.document.get(&paths::unit(id))))
        .collect();
    let steps = |attribute| {
        let least = match attribute {
            Attribute::Combat => 2,
            Attribute::Id | Attribute::Name | Attribute::Formation | Attribute::Type => 1,
            Attribute::Move | Attribute::Morale => 1,
            _ => 0,
        };
        units
            .iter()
            .filter_map(|&(_, unit)| Some(value_of(unit, attribute)?.members().len()))
            .fold(least, usize::max)
    };
    let columns = Attribute::all()
        .flat_map(|attribute| (1..=steps(attribute)).map(move |step| Column { attribute, step }));
    let columns = Vec::from_iter(columns);
    let formations = Roster::of(game, Kind::Formation);
    let rows = units.iter().map(|&(id, unit)| {
        let cell = |&Column { attribute, step }: &Column| match (
            attribute,
            value_of(unit, attribute).and_then(|value| value.members().get(step - 1)),
        ) {
            (Attribute::Id, _) => guarded(id.as_str()),
            (Attribute::Formation, Some(Value::Text(id))) => guarded(&formations.call(id)),
            (_, Some(Value::Text(text))) => guarded(text),
            (_, value) => value.map(plain).unwrap_or_default(),
        };
        columns.iter().map(cell).collect()
    });
    let headings = columns.iter().map(|column| column.heading()).collect();
    let text = joined(std::iter::once(headings).chain(rows), b',');
    // Without the mark, Excel garbles every accent.
    if text.is_ascii() {
        text
    } else {
        format!("{BYTE_ORDER_MARK}{text}")
    }
}
