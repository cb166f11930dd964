//! Zones that are an edge of the map, when that edge moves or grows longer.

use super::carried::Carried;
use super::frame::Reframing;
use crate::document::Value;
use crate::hex::Hex;
use crate::model::{Edge, Reading, paths};

pub(super) fn settle(old: &Value, carried: &mut Carried, reframing: &Reframing) {
    if old.get(&paths::map().key("zones")).is_none() {
        return;
    }
    let before = Reading::of(old.clone());
    let after = Reading::after(carried.document.clone(), Some(&before));
    let has_shrunk =
        after.ground.columns < before.ground.columns || after.ground.rows < before.ground.rows;
    let labels = |of: &Reading, hexes: &[Hex]| -> Vec<Value> {
        hexes
            .iter()
            .map(|&hex| (&of.ground.label(hex)).into())
            .collect()
    };
    for (id, zone) in before.game.map.iter().flat_map(|map| map.zones.iter()) {
        let edge_key = paths::zone(id).key("edge");
        let list = paths::zone(id).key("hexes");
        let [was_listed, listed] = [old, &carried.document]
            .map(|it| it.get(&list).map_or(&[][..], Value::members).to_vec());
        let edge_of = |game: &Reading, edge| game.ground.edge(edge).collect::<Vec<_>>();
        if let Some(edge) = zone.edge {
            let survivors = before
                .ground
                .edge(edge)
                .filter(|&hex| !reframing.falls_off(hex));
            let ground: Vec<_> = survivors.map(|hex| reframing.moved(hex)).collect();
            if ground == edge_of(&after, edge) {
                continue;
            }
            carried.has_edge_zones |= !ground.is_empty();
            if ground.is_empty() || reframing.zones_follow {
                carried.following.push(id.clone());
            } else {
                carried.document.take(edge_key.keys());
                carried.document.put(
                    list.keys(),
                    Value::list([labels(&after, &ground), listed].concat()),
                );
                carried.pinned.push(id.clone());
            }
        } else if has_shrunk {
            // Cropping back to a zone that growing left behind makes it the edge again.
            let is_again = |&edge: &Edge| {
                let now = labels(&after, &edge_of(&after, edge));
                now.len() > 1
                    && listed.starts_with(&now)
                    && !was_listed.starts_with(&labels(&before, &edge_of(&before, edge)))
            };
            if listed.len() != was_listed.len() {
                continue;
            }
            let Some(edge) = Edge::ALL.into_iter().find(is_again) else {
                continue;
            };
            match &listed[edge_of(&after, edge).len()..] {
                [] => _ = carried.document.take(list.keys()),
                rest => {
                    _ = carried
                        .document
                        .put(list.keys(), Value::list(rest.to_vec()))
                }
            }
            carried.document.put(edge_key.keys(), edge.word().into());
        }
    }
}
