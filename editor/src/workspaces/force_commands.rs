//! The editor's commands on units and formations, which both a menu and a button can ask for.

use super::things;
use crate::state::{Notice, Scope, Selection, Workspace};
use crate::words::count;
use sandtable_format::model::{
    Departure, ForceId, FormationId, Kind, SideId, UnitId, UnitTypeId, paths,
};

/// The formation that new units go into.
pub fn current_formation(scope: &Scope) -> Option<FormationId> {
    let of_unit = scope
        .desk
        .selected_units()
        .last()
        .and_then(|unit| scope.game().units.get(unit)?.formation.clone());
    of_unit
        .or(scope.desk.forces.listed_formation.clone())
        .or(scope.game().formations.keys().next().cloned())
}

/// Without a type, it is of the game's first.
pub fn add_unit(scope: &mut Scope, unit_type: Option<UnitTypeId>) {
    let unit_type = unit_type.or(scope.game().unit_types.keys().next().cloned());
    let Some((formation, unit_type)) = current_formation(scope).zip(unit_type) else {
        scope.desk.notice = Some(Notice::problem(
            "A unit needs a formation and a unit type, and the game lacks one of them.",
        ));
        return;
    };
    scope.edit("Add a unit", move |edit, desk| {
        let id = edit.add_unit(&formation, &unit_type)?;
        desk.go_to(Workspace::Forces);
        desk.spotlight
            .give_keyboard_to(paths::unit(&id).key("name"));
        desk.selection = Selection::Units(vec![id]);
        desk.forces.scroll_to_selection = true;
        Ok(())
    });
}

/// Adds one, and turns to it for its name.
pub fn add_formation(scope: &mut Scope, parent: Option<FormationId>, side: Option<SideId>) {
    scope.edit("Add a formation", move |edit, desk| {
        let id = edit.add_formation(parent.as_ref(), side.as_ref())?;
        desk.go_to(Workspace::Forces);
        desk.spotlight
            .give_keyboard_to(paths::formation(&id).key("name"));
        desk.forces.listed_formation = Some(id.clone());
        desk.selection = Selection::Formation(id);
        Ok(())
    });
}

/// Copies the selected units, and selects the copies.
pub fn copy_units(scope: &mut Scope) {
    let units = scope.desk.selected_units().to_vec();
    scope.edit(
        format!("Copy {}", name_units(scope, &units)),
        move |edit, desk| {
            desk.selection = Selection::Units(
                units
                    .iter()
                    .map(|unit| edit.copy_unit(unit))
                    .collect::<Result<_, _>>()?,
            );
            desk.forces.scroll_to_selection = true;
            Ok(())
        },
    );
}

/// The name of one, or how many there are.
pub fn name_units(scope: &Scope, units: &[UnitId]) -> String {
    match units {
        [unit] => scope.game().name_of(Kind::Unit, unit),
        _ => count(units.len(), "unit"),
    }
}

/// The same ids, for what takes units and formations alike.
pub fn as_forces(units: &[UnitId]) -> Vec<ForceId> {
    units.iter().map(|unit| unit.as_str().into()).collect()
}

/// Takes forces out of the scenario's set-up and schedule.
pub fn withdraw(scope: &mut Scope, forces: Vec<ForceId>) {
    scope.edit_scenario("Put back in the tray", move |edit, _, scenario| {
        edit.withdraw(scenario, &forces)
    });
}

/// Has forces start the scenario eliminated.
pub fn put_out_of_play(scope: &mut Scope, forces: Vec<ForceId>) {
    scope.edit_scenario("Put out of play", move |edit, _, scenario| {
        edit.put_out_of_play(scenario, &forces, Departure::Eliminated)
    });
}

/// Has forces arrive on a turn, and turns to their card.
pub fn schedule(scope: &mut Scope, forces: Vec<ForceId>, turn: u32) {
    scope.edit_scenario(
        format!("Schedule for turn {turn}"),
        move |edit, desk, scenario| {
            desk.selection = Selection::Reinforcement(edit.schedule(scenario, &forces, turn)?);
            desk.go_to(Workspace::Schedule);
            Ok(())
        },
    );
}

/// Asks first, if anything uses them.
pub fn delete_units(scope: &mut Scope, units: Vec<UnitId>) {
    things::delete_all(
        scope,
        name_units(scope, &units),
        units.iter().map(paths::unit).collect(),
    );
}
