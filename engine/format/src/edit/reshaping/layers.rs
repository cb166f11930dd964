//! Keeping addenda, variants and scenarios true to what they did on the old map.
//!
//! New labels are enough for most. One that touches what fell off is made to lead to the game
//! that it led to before, reshaped; those of its changes that still serve stay as written.

use super::carried::Carried;
use super::frame::Reframing;
use crate::document::{Change, Path, Value};
use crate::edit::record_changes::{BESIDE_THE_GAME, guarded};
use crate::layers::{Applier, Edition, Layer, addenda_in_order, difference};

pub(super) fn mend(old: &Value, carried: &mut Carried, reframing: &Reframing) {
    let edition = Edition::default();
    let applier = Applier::new(&carried.document);
    for layer in layers_of(old) {
        let file = &carried.document;
        let list = layer.path().key("changes");
        let Some(texts) = file.get(&list).and_then(Value::as_list) else {
            continue;
        };
        // One that was in conflict already has no meaning to keep.
        let (meant, None) = layer.laid_on(layer.beneath(old, &edition)) else {
            continue;
        };
        let mut game = layer.beneath(file, &edition);
        let mut written = Vec::new();
        let mut reaches_the_map = false;
        for ((index, text), change) in texts.iter().enumerate().zip(layer.changes(file)) {
            let Some(change) = change else { continue };
            let mut changed = game.clone();
            let source = list.member(index);
            let is_whole_grid = matches!(change.path.words()[..], ["map", "terrain" | "elevation"]);
            let names_fallen = carried
                .fallen
                .iter()
                .any(|(path, _)| path.starts_with(&source));
            reaches_the_map |= matches!(
                change.path.words()[..],
                ["map", "zones", ..] | ["map", "roads" | "hexsides", _, _]
            );
            if !is_whole_grid
                && !names_fallen
                && applier.apply(&mut changed, &change, layer.scope()).is_ok()
            {
                game = changed;
                written.push(text.clone());
            }
        }
        if written.len() == texts.len() && !reaches_the_map {
            continue;
        }
        let wanted = reframing.carry(&meant).document;
        for change in difference(&game, &wanted, &applier.frame)
            .into_iter()
            .filter(is_about_the_game)
        {
            let change = if matches!(layer, Layer::Addendum(_)) {
                guarded(change, &game, &applier)
            } else {
                change
            };
            if applier.apply(&mut game, &change, layer.scope()).is_ok() {
                written.push(change.written());
            }
        }
        if written.is_empty() {
            carried.document.take(list.keys());
        } else {
            carried.document.put(list.keys(), Value::list(written));
        }
    }
}

/// Each layer's own changes are mended in their turn.
fn is_about_the_game(change: &Change) -> bool {
    let words = change.path.words();
    !words
        .first()
        .is_some_and(|key| BESIDE_THE_GAME.contains(key))
        && !words.contains(&"changes")
}

/// Each after all that lie beneath it.
fn layers_of(file: &Value) -> Vec<Layer> {
    let keys = |table| {
        file.get(&Path::of([table]))
            .and_then(Value::as_table)
            .into_iter()
            .flat_map(|it| it.keys())
    };
    let addenda = addenda_in_order(file)
        .into_iter()
        .map(|(_, id)| Layer::Addendum(id));
    let scenarios = keys("scenarios").map(|id| Layer::Scenario((&**id).into()));
    let variants = keys("variants").map(|id| Layer::Variant((&**id).into()));
    let conditions = keys("scenarios").flat_map(|scenario| {
        let conditions = file
            .get(&Path::of(["scenarios", scenario, "conditions"]))
            .and_then(Value::as_table);
        let ids = conditions.into_iter().flat_map(|table| table.keys());
        ids.map(|id| Layer::Condition((&**scenario).into(), (&**id).into()))
    });
    addenda
        .chain(scenarios)
        .chain(variants)
        .chain(conditions)
        .collect()
}
