//! Which parts of the charts a game uses. The rest is not printed.

use super::*;
use crate::document::{Path, Value};
use rustc_hash::FxHashSet;

/// The terrain, hexsides, roads, tables, results and markers that play can meet.
pub struct Usage<'a> {
    reading: &'a Reading,
    used: FxHashSet<(Kind, String)>,
    /// What its scenarios and variants change.
    changed: Vec<Path>,
}

impl<'a> Usage<'a> {
    /// Of a game in force, and of what its scenarios and variants can make of it.
    pub fn of(reading: &'a Reading) -> Self {
        let game = &reading.game;
        let mut usage = Self {
            reading,
            used: FxHashSet::default(),
            changed: Vec::new(),
        };
        for kind in [Kind::Terrain, Kind::Hexside, Kind::Road] {
            for index in reading.kinds_on_map(kind) {
                usage
                    .used
                    .extend(game.ids(kind).get(index).map(|id| (kind, id.to_string())));
            }
        }
        let melee = game.rules.combat.iter().flat_map(|it| &it.table);
        let fire = game.rules.fire.iter().flat_map(|it| &it.table);
        // In a free phase the players may roll on any table.
        let by_hand = if game.rules.has_free_phase() {
            game.tables.keys().collect()
        } else {
            Vec::new()
        };
        let on_sheet = game
            .panels
            .values()
            .filter_map(|panel| panel.table.as_ref());
        for id in melee.chain(fire).chain(by_hand).chain(on_sheet) {
            usage.used.insert((Kind::Table, id.to_string()));
        }
        for code in game.rules.effects().filter_map(|it| it.suffer.as_ref()) {
            usage.used.insert((Kind::Result, code.to_string()));
        }
        usage.add_changes();
        for (id, table) in game.tables.iter() {
            if usage.has(Kind::Table, id) {
                for code in table.rows.values().flatten().flat_map(|it| codes_in(it)) {
                    usage.used.insert((Kind::Result, code.into()));
                }
            }
        }
        usage
    }

    /// What a change brings in is used. What it only alters, such as the cost of a terrain, need not be.
    fn add_changes(&mut self) {
        let game = &self.reading.game;
        let mut changes = Vec::new();
        for scenario in game.scenarios.values() {
            changes.extend(&scenario.changes);
            changes.extend(scenario.conditions.values().flat_map(|it| &it.changes));
        }
        changes.extend(game.variants.values().flat_map(|it| &it.changes));
        for change in changes.into_iter().filter_map(WrittenChange::change) {
            match change.path.words()[..] {
                ["map", "hexsides", id] => _ = self.used.insert((Kind::Hexside, id.into())),
                ["map", "roads", id] => _ = self.used.insert((Kind::Road, id.into())),
                _ => {}
            }
            let layer = Value::table([("changes", Value::list([change.written()]))]);
            let document = Value::table([("variants", Value::table([("any", layer)]))]);
            references(&document, |mention| {
                if mention.path.last() != "path" {
                    self.used.insert((mention.kind, mention.name.into()));
                }
            });
            self.changed.push(change.path);
        }
    }

    /// Whether play can meet the thing with this id.
    pub fn has(&self, kind: Kind, id: impl AsRef<str>) -> bool {
        self.used.contains(&(kind, id.as_ref().into()))
    }

    /// Whether any scenario or variant changes what is at a path.
    pub fn is_changed(&self, path: &Path) -> bool {
        self.changed.iter().any(|changed| changed.overlaps(path))
    }

    /// Whether a marker is only for rules that are off, and that nothing switches on.
    pub fn is_idle(&self, marker: &Marker) -> bool {
        let game = &self.reading.game;
        let switches_rules = |path: &Path| {
            matches!(
                path.words()[..],
                ["rules", "fire" | "morale" | "rout" | "events", ..] | ["results" | "tables", ..]
            )
        };
        let mut setups = game.scenarios.values().flat_map(|it| it.setup.values());
        let is_set_up =
            setups.any(|it| it.order() != Order::Good && marker.serves_as(it.order().word()));
        if is_set_up || game.rules.has_free_phase() || self.changed.iter().any(switches_rules) {
            return false;
        }
        let is_idle = |side: &str| {
            let mut known = game.markers_of_rules().into_iter();
            known.any(|(name, is_needed)| !is_needed && side.trim().eq_ignore_ascii_case(name))
        };
        is_idle(marker.name()) && marker.design().back.as_deref().is_none_or(is_idle)
    }
}

impl Reading {
    /// The places in their table of the terrains, hexsides or roads that are on the map.
    pub fn kinds_on_map(&self, kind: Kind) -> Vec<usize> {
        if kind == Kind::Terrain {
            return self.ground.terrains_in_use().iter().copied().collect();
        }
        let Some(map) = &self.game.map else {
            return Vec::new();
        };
        let mut used = Vec::new();
        for (index, id) in self.game.ids(kind).into_iter().enumerate() {
            let lines = match kind {
                Kind::Hexside => map.hexsides.get(id),
                _ => map.roads.get(id),
            };
            if lines.is_some_and(|lines| !lines.is_empty()) {
                used.push(index);
            }
        }
        used
    }
}
