//! Keeping addenda, variants and scenarios true to what they did on the old map.
//!
//! New labels are enough for most. One that touches what fell off is made to lead to the game
//! that it led to before, reshaped; those of its changes that still serve stay as written.

use super::carried::Carried;
use super::frame::Reframing;
use crate::document::{Change, Value};
use crate::edit::record_changes::{guarded, write_changes};
use crate::layers::{Applier, BESIDE_THE_GAME, Edition, Layer, addenda_in_order, difference};

pub(super) fn mend(old: &Value, carried: &mut Carried, reframing: &Reframing) {
    let applier = Applier::new(&carried.document);
    for layer in layers_of(old) {
        if let Some(changes) = mended_changes(&layer, old, carried, reframing, &applier) {
            write_changes(&mut carried.document, &layer, changes);
        }
    }
}

/// A layer's changes as the file is to hold them, unless it needs no mending.
fn mended_changes(
    layer: &Layer,
    old: &Value,
    carried: &Carried,
    reframing: &Reframing,
    applier: &Applier,
) -> Option<Vec<Value>> {
    let edition = Edition::default();
    let file = &carried.document;
    let list = layer.path().key("changes");
    let texts = file.get(&list)?.as_list()?;
    // One that was in conflict already has no meaning to keep.
    let (meant, None) = layer.laid_on(layer.beneath(old, &edition)) else {
        return None;
    };
    let mut game = layer.beneath(file, &edition);
    let mut written = Vec::new();
    let mut reaches_the_map = false;
    for (index, change) in layer.changes(file).into_iter().enumerate() {
        let Some(change) = change else { continue };
        reaches_the_map |= matches!(
            change.path.words()[..],
            ["map", "zones", ..] | ["map", "roads" | "hexsides", _, _]
        );
        let is_whole_grid = matches!(change.path.words()[..], ["map", "terrain" | "elevation"]);
        let source = list.member(index);
        let names_fallen = carried
            .fallen
            .iter()
            .any(|(path, _)| path.starts_with(&source));
        if is_whole_grid || names_fallen {
            continue;
        }
        let mut changed = game.clone();
        let outcome = applier.apply(&mut changed, &change, layer.scope());
        if outcome.is_ok() {
            game = changed;
            written.push(texts[index].clone());
        }
    }
    if written.len() == texts.len() && !reaches_the_map {
        return None;
    }
    let wanted = reframing.carry(&meant).document;
    let lacking = difference(&game, &wanted, &applier.frame);
    for mut change in lacking.into_iter().filter(is_about_the_game) {
        if matches!(layer, Layer::Addendum(_)) {
            change = guarded(change, &game, applier);
        }
        let outcome = applier.apply(&mut game, &change, layer.scope());
        if outcome.is_ok() {
            written.push(change.written());
        }
    }
    Some(written)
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
    let mut layers = Vec::new();
    for (_, id) in addenda_in_order(file) {
        layers.push(Layer::Addendum(id));
    }
    for (id, _) in file.entries_under("scenarios") {
        layers.push(Layer::Scenario((&**id).into()));
    }
    for (id, _) in file.entries_under("variants") {
        layers.push(Layer::Variant((&**id).into()));
    }
    for (scenario_id, scenario) in file.entries_under("scenarios") {
        for (id, _) in scenario.entries_under("conditions") {
            layers.push(Layer::Condition((&**scenario_id).into(), (&**id).into()));
        }
    }
    layers
}
