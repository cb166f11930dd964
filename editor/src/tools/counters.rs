//! Setting up counters in a hex or a box.

use crate::state::{MapLayer, Notice, Project, Scope, Selection};
use sandtable_analysis::spread;
use sandtable_format::model::{ForceId, Kind, SheetPlace, Spot, UnitId};
use sandtable_rules::board::Board;

/// A place as a set-up writes it.
pub fn spot_of(project: &Project, place: &SheetPlace) -> Spot {
    match place {
        SheetPlace::Hex(hex) => project.ground().label(*hex).as_str().into(),
        SheetPlace::Box(id) => id.as_str().into(),
    }
}

/// Sets up what has been dropped on a hex or box. More units than a hex holds spread around it.
pub fn set_up(scope: &mut Scope, forces: &[ForceId], place: &SheetPlace) {
    let project = scope.project;
    if scope.desk.map.locked.contains(&MapLayer::Counters) {
        let text = "The counters are locked. Unlock them under Layers.";
        scope.desk.notice = Some(Notice::problem(text));
        return;
    }
    let units: Vec<_> = forces
        .iter()
        .flat_map(|force| project.game().units_of(force.as_str()))
        .cloned()
        .collect();
    if units.is_empty() {
        return;
    }
    if let SheetPlace::Hex(hex) = place
        && units.len() > 1
    {
        let hexes = spread(&Board::compile(&project.in_force), &units, *hex);
        let spots = hexes
            .into_iter()
            .map(|hex| spot_of(project, &SheetPlace::Hex(hex)));
        put(scope, units.iter().cloned().zip(spots).collect());
    } else {
        put_together(scope, &units, place);
    }
    scope.desk.selection = Selection::Units(units);
}

/// Sets up some units in one place, whatever the stacking limit.
pub(super) fn put_together(scope: &mut Scope, units: &[UnitId], place: &SheetPlace) {
    let spot = spot_of(scope.project, place);
    let spots = units.iter().map(|unit| (unit.clone(), spot.clone()));
    put(scope, spots.collect());
}

fn put(scope: &mut Scope, spots: Vec<(UnitId, Spot)>) {
    let name = match &spots[..] {
        [(unit, _)] => format!("Set up {}", scope.game().name_of(Kind::Unit, unit)),
        _ => format!("Set up {} units", spots.len()),
    };
    scope.edit_scenario(name, move |edit, _, scenario| {
        for (unit, spot) in &spots {
            edit.set_up(scenario, &[unit.as_str().into()], spot)?;
        }
        Ok(())
    });
}
