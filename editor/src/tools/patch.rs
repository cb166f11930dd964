//! Moving, turning and pasting the selected hexes. The map always shows the true result: each
//! further move takes the last one back and is made afresh, so together they are one undo step.

use crate::state::map::{FloatingPatch, LiftedPatch};
use crate::state::{Action, Desk, Notice, Scope};
use sandtable_format::edit::{Parts, Patch};
use sandtable_format::hex::{Hex, Turn};
use std::sync::Arc;

/// The selection as a patch, with the hex that it lies at.
pub fn copy(scope: &Scope) -> Option<(Arc<Patch>, Hex)> {
    let hexes = Vec::from_iter(scope.desk.selected_hexes().iter().copied());
    Patch::copy(&scope.project.in_force.reading, &hexes).map(|(patch, at)| (Arc::new(patch), at))
}

/// The patch that is still being placed, unless other hexes have been selected since.
fn still_floating(desk: &Desk) -> Option<FloatingPatch> {
    let floating = desk.map.floating.as_ref()?;
    if floating.covered == desk.selected_hexes() {
        Some(floating.clone())
    } else {
        None
    }
}

/// The patch that is still being placed, or else the selection lifted as a new one.
pub(super) fn lift(scope: &mut Scope) -> Option<FloatingPatch> {
    if let Some(floating) = still_floating(scope.desk) {
        return Some(floating);
    }
    let hexes = scope.desk.selected_hexes();
    let (patch, at) = copy(scope)?;
    let home = LiftedPatch {
        patch: patch.clone(),
        at,
        hexes: hexes.clone(),
    };
    Some(FloatingPatch {
        patch,
        at,
        home: Some(home),
        gesture: scope.desk.new_gesture(),
        covered: hexes,
    })
}

/// The layers that may be changed. If that is not all, the designer is told so.
fn open_parts(scope: &mut Scope) -> Parts {
    let parts = scope.desk.open_parts();
    if parts != Parts::ALL {
        scope.desk.notice = Some(Notice::done(
            "Layers that are locked or hidden stay as they are.",
        ));
    }
    parts
}

/// A patch that would lie wholly off the map is not laid.
pub(super) fn lay(scope: &mut Scope, mut floating: FloatingPatch) {
    let ground = scope.project.ground();
    let parts = open_parts(scope);
    floating.covered = Arc::new(
        floating
            .patch
            .hexes(ground.layout, floating.at)
            .filter(|&hex| ground.contains(hex))
            .collect(),
    );
    if floating.covered.is_empty() {
        return;
    }
    let FloatingPatch {
        patch,
        at,
        home,
        gesture,
        covered,
    } = floating.clone();
    let lost = patch.hexes(ground.layout, at).count() - covered.len();
    if lost > 0 {
        let text = format!(
            "Off the map, and lost if it is left there: {}.",
            crate::words::count(lost, "hex")
        );
        scope.desk.notice = Some(Notice::problem(text));
    } else {
        scope.desk.notice.take_if(|notice| notice.is_problem);
    }
    scope.actions.push(Action::Abandon(gesture));
    let is_at_home = home
        .as_ref()
        .is_some_and(|home| home.at == at && home.patch == patch);
    if !is_at_home {
        let layout = ground.layout;
        let moves_pieces = scope.desk.map.moves_pieces && scope.project.editing().is_none();
        scope.edit_within(gesture, floating.name(), move |edit, _| {
            if let Some(home) = &home {
                if moves_pieces {
                    let from = home.patch.hexes(layout, home.at);
                    edit.move_mentions(from.zip(patch.hexes(layout, at)))?;
                }
                edit.clear_hexes(&Vec::from_iter(home.hexes.iter().copied()), parts)?;
            }
            edit.lay_patch(&patch, at, parts)
        });
    }
    scope.desk.select_hexes(covered);
    scope.desk.map.floating = Some(floating);
}

/// Lays the patch that is still being placed again, after a change to what goes along.
pub fn lay_again(scope: &mut Scope) {
    if let Some(floating) = still_floating(scope.desk) {
        lay(scope, floating);
    }
}

/// Rotates or mirrors the selected hexes.
pub fn turn(scope: &mut Scope, turn: Turn) {
    let Some(mut floating) = lift(scope) else {
        return;
    };
    Arc::make_mut(&mut floating.patch).turn(turn, scope.project.ground().layout.orientation);
    lay(scope, floating);
}

/// Lays a copied patch at a hex, from where it can be dragged on.
pub fn paste(scope: &mut Scope, patch: Arc<Patch>, at: Hex) {
    let gesture = scope.desk.new_gesture();
    scope.desk.notice = Some(Notice::done(
        "Pasted. Drag it into place: the ground beneath comes back until you do something else.",
    ));
    lay(
        scope,
        FloatingPatch {
            patch,
            at,
            home: None,
            gesture,
            covered: Arc::default(),
        },
    );
}

/// Clears the selected hexes, as an undo step of this name.
pub fn clear(scope: &mut Scope, name: &str) {
    let hexes = Vec::from_iter(scope.desk.selected_hexes().iter().copied());
    let parts = open_parts(scope);
    scope.edit(name, move |edit, _| edit.clear_hexes(&hexes, parts));
}
