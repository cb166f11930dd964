//! Zones that are an edge of the map, when that edge moves or grows longer.

use super::carried::Carried;
use super::frame::Reframing;
use crate::document::Value;
use crate::hex::Hex;
use crate::model::{Edge, Ground, Reading, ZoneId, paths};

/// Has each zone that is an edge go with it or stay on its hexes. One that cropping brings back to an edge is that edge again.
pub(super) fn settle(old: &Value, carried: &mut Carried, reframing: &Reframing) {
    if old.get(&paths::map().key("zones")).is_none() {
        return;
    }
    let before = Reading::of(old.clone());
    let after = Reading::after(carried.document.clone(), Some(&before));
    let has_shrunk =
        after.ground.columns < before.ground.columns || after.ground.rows < before.ground.rows;
    for (id, zone) in before.game.map.iter().flat_map(|map| map.zones.iter()) {
        let Some(edge) = zone.edge else {
            if has_shrunk {
                restore_edge(id, &before, &after.ground, &mut carried.document);
            }
            continue;
        };
        let survivors = before
            .ground
            .edge(edge)
            .filter(|&hex| !reframing.falls_off(hex));
        let survivors: Vec<_> = survivors.map(|hex| reframing.moved(hex)).collect();
        if after.ground.edge(edge).eq(survivors.iter().copied()) {
            continue;
        }
        carried.has_edge_zones |= !survivors.is_empty();
        if survivors.is_empty() || reframing.zones_follow {
            carried.following.push(id.clone());
        } else {
            pin(id, labels(&after.ground, survivors), &mut carried.document);
            carried.pinned.push(id.clone());
        }
    }
}

fn labels(ground: &Ground, hexes: impl IntoIterator<Item = Hex>) -> Vec<Value> {
    let label = |hex| Value::from(&ground.label(hex));
    hexes.into_iter().map(label).collect()
}

/// Has a zone list the hexes that were its edge, before its others.
fn pin(id: &ZoneId, mut hexes: Vec<Value>, document: &mut Value) {
    let list = paths::zone(id).key("hexes");
    hexes.extend_from_slice(document.members_at(&list));
    document.take(paths::zone(id).key("edge").keys());
    document.put(list.keys(), Value::list(hexes));
}

/// Cropping back to a zone that growing left behind makes it the edge again.
fn restore_edge(id: &ZoneId, before: &Reading, ground: &Ground, document: &mut Value) {
    let list = paths::zone(id).key("hexes");
    let was_listed = before.document.members_at(&list);
    let listed = document.members_at(&list).to_vec();
    if listed.len() != was_listed.len() {
        return;
    }
    let is_edge_again = |&edge: &Edge| {
        let now = labels(ground, ground.edge(edge));
        let then = labels(&before.ground, before.ground.edge(edge));
        now.len() > 1 && listed.starts_with(&now) && !was_listed.starts_with(&then)
    };
    let Some(edge) = Edge::ALL.into_iter().find(is_edge_again) else {
        return;
    };
    let rest = &listed[ground.edge(edge).count()..];
    if rest.is_empty() {
        document.take(list.keys());
    } else {
        document.put(list.keys(), Value::list(rest.to_vec()));
    }
    document.put(paths::zone(id).key("edge").keys(), edge.word().into());
}
