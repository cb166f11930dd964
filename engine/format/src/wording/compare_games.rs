//! What differs between any two games.

use super::{ChangeInWords, tell};
use crate::document::{Change, Value, Verb};
use crate::layers::{difference, value_at};
use crate::model::{Reading, paths};

pub fn compare(before: &Reading, after: &Reading) -> Vec<ChangeInWords> {
    let grids = [paths::terrain_grid(), paths::elevation_grid()];
    // Two files may differ in size and in the signs that they draw with, so hexes are compared by
    // their labels and what they mean.
    let [old, new] = [before, after].map(|game| {
        let mut document = game.document.clone();
        for grid in &grids {
            document.take(grid.keys());
        }
        // It only sums up resizes, which are told as columns and rows.
        document.take(paths::map().key("origin").keys());
        for (key, size) in [("columns", game.ground.columns), ("rows", game.ground.rows)] {
            document.put(paths::map().key(key).keys(), size.into());
        }
        document
    });
    let mut changes = difference(&old, &new, &before.ground);
    for change in &mut changes {
        change.from = old.get(&change.path).cloned();
        // Of a layer's changes, only those that differ are worth telling.
        if let (Some(Value::List(was)), Verb::To(Value::List(now)), "changes") =
            (&change.from, &change.verb, change.path.last())
        {
            let only = |these: &[Value], those: &[Value]| {
                Value::list(these.iter().filter(|it| !those.contains(it)).cloned())
            };
            let removed = only(was, now);
            let added = only(now, was);
            change.from = Some(removed);
            change.verb = Verb::To(added);
        }
    }
    let is_same_key = before.document.child("terrain") == after.document.child("terrain");
    for grid in grids
        .iter()
        .filter(|grid| !is_same_key || before.document.get(grid) != after.document.get(grid))
    {
        let frame = (0..after.ground.columns)
            .flat_map(|column| (0..after.ground.rows).map(move |row| (column, row)));
        for path in frame
            .map(|(column, row)| grid.key(after.ground.label(crate::hex::Hex::new(column, row))))
        {
            if let [Some(old), Some(new)] =
                [before, after].map(|game| value_at(&game.document, &game.ground, &path))
                && old != new
            {
                changes.push(Change {
                    path,
                    from: None,
                    verb: Verb::To(new),
                });
            }
        }
    }
    // A value that one file states and the other leaves to be understood is no difference.
    changes.retain(|change| match &change.verb {
        Verb::To(new) => {
            value_at(&old, &before.ground, &change.path)
                .is_none_or(|old| old.members() != new.members())
                || grids.iter().any(|grid| change.path.starts_with(grid))
        }
        _ => true,
    });
    let mut told = tell(
        &changes.into_iter().map(Some).collect::<Vec<_>>(),
        before,
        after,
    );
    told.retain(|told| !(told.path.parent().last() == "setup" && told.before == told.after));
    told
}
