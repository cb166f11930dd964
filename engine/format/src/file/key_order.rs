//! Puts headers, lines and the entries of inline tables in the order that a document has them.

use crate::document::{Path, Value};
use crate::model::Shape;
use indexmap::IndexSet;
use std::collections::HashMap;

/// Where the order of a table's keys has changed, swaps its items among the places that they hold.
pub(super) fn restore_order<T>(
    items: &mut Vec<T>,
    path_of: impl Fn(&T) -> &Path,
    from_depth: usize,
    new: &Value,
) {
    let deepest = items.iter().map(|item| path_of(item).depth()).max();
    for depth in from_depth..deepest.unwrap_or(0) {
        let paths: Vec<_> = items.iter().map(&path_of).collect();
        let sources = order_at_depth(&paths, depth, new);
        let mut old: Vec<_> = items.drain(..).map(Some).collect();
        items.extend(sources.into_iter().filter_map(|source| old[source].take()));
    }
}

/// For each place, which of the paths belongs there, going by their keys at one depth.
fn order_at_depth(paths: &[&Path], depth: usize, new: &Value) -> Vec<usize> {
    let mut places_by_table: HashMap<Path, Vec<usize>> = HashMap::new();
    for (place, path) in paths.iter().enumerate() {
        if path.depth() > depth {
            let table = path.prefix(depth);
            places_by_table.entry(table).or_default().push(place);
        }
    }
    let mut sources: Vec<usize> = (0..paths.len()).collect();
    for (parent, places) in &places_by_table {
        if !Shape::at(parent).is_some_and(Shape::is_ordered) {
            continue;
        }
        let Some(table) = new.get(parent).and_then(Value::as_table) else {
            continue;
        };
        let rank = |&place: &usize| table.get_index_of(&paths[place].keys()[depth]);
        // Only where a key is first mentioned counts.
        let ranks: IndexSet<_> = places.iter().map(rank).collect();
        if ranks.iter().is_sorted() {
            continue;
        }
        let mut sorted = places.clone();
        sorted.sort_by_key(rank);
        for (&place, source) in places.iter().zip(sorted) {
            sources[place] = source;
        }
    }
    sources
}
