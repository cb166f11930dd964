//! What differs between any two games.

use super::{ChangeInWords, tell};
use crate::document::{Change, Path, Value, Verb};
use crate::hex::Hex;
use crate::layers::{difference, value_at};
use crate::model::{Reading, paths};

/// Tells of all that would have to change to make one game of another.
pub fn compare(before: &Reading, after: &Reading) -> Vec<ChangeInWords> {
    let old = without_grids(before);
    let new = without_grids(after);
    let mut changes = difference(&old, &new, &before.ground);
    for change in &mut changes {
        change.from = old.get(&change.path).cloned();
        if change.path.last() == "changes" {
            leave_out_shared_members(change);
        }
    }
    // A value that one file states and the other leaves to be understood is no difference.
    changes.retain(|change| !is_so_already(change, &old, before));
    for grid in grids() {
        changes.extend(changes_of_hexes(&grid, before, after));
    }
    let changes: Vec<_> = changes.into_iter().map(Some).collect();
    let mut told = tell(&changes, before, after);
    told.retain(|told| !(told.path.parent().last() == "setup" && told.before == told.after));
    told
}

fn grids() -> [Path; 2] {
    [paths::terrain_grid(), paths::elevation_grid()]
}

/// A game's document with the map's size in place of its grids.
fn without_grids(game: &Reading) -> Value {
    let mut document = game.document.clone();
    for grid in grids() {
        document.take(grid.keys());
    }
    // It only sums up resizes, which are told as columns and rows.
    document.take(paths::map().key("origin").keys());
    for (key, size) in [("columns", game.ground.columns), ("rows", game.ground.rows)] {
        document.put(paths::map().key(key).keys(), size.into());
    }
    document
}

/// Of a layer's changes, only those that differ are worth telling.
fn leave_out_shared_members(change: &mut Change) {
    let (Some(Value::List(was)), Verb::To(Value::List(now))) = (&change.from, &change.verb) else {
        return;
    };
    let only = |these: &[Value], those: &[Value]| {
        Value::list(these.iter().filter(|it| !those.contains(it)).cloned())
    };
    let removed = only(was, now);
    let added = only(now, was);
    change.from = Some(removed);
    change.verb = Verb::To(added);
}

/// Whether a change sets what the document of a game means already.
fn is_so_already(change: &Change, document: &Value, game: &Reading) -> bool {
    let Verb::To(new) = &change.verb else {
        return false;
    };
    let old = value_at(document, &game.ground, &change.path);
    old.is_some_and(|old| old.members() == new.members())
}

/// Two files may differ in size and in the signs that they draw with, so hexes are compared by
/// their labels and what they mean.
fn changes_of_hexes(grid: &Path, before: &Reading, after: &Reading) -> Vec<Change> {
    let mut changes = Vec::new();
    let has_same_signs = before.document.child("terrain") == after.document.child("terrain");
    if has_same_signs && before.document.get(grid) == after.document.get(grid) {
        return changes;
    }
    for column in 0..after.ground.columns {
        for row in 0..after.ground.rows {
            let path = grid.key(after.ground.label(Hex::new(column, row)));
            if let Some(old) = value_at(&before.document, &before.ground, &path)
                && let Some(new) = value_at(&after.document, &after.ground, &path)
                && old != new
            {
                changes.push(Change::new(path, Verb::To(new)));
            }
        }
    }
    changes
}
