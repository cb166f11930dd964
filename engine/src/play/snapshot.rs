//! A position in play, written as a scenario that starts from it.

use super::State;
use crate::board::{Objective, Place, SideIx, Status, UnitIx};
use crate::document::{Key, Path, Table, Value};
use crate::model::{Goal, Span, paths};
use indexmap::IndexMap;

impl State {
    /// The scenario's turn 1 is the present turn, from its first phase. Units that are gone are
    /// left out, with the points that they gave; so are facing, saved replacements and where decoys are.
    pub fn as_scenario(&self) -> Value {
        let board = &self.board;
        let own = board.scenario_id.as_ref().map(paths::scenario).unwrap_or_default();
        let mut scenario = board.reading().document.get(&own).and_then(Value::as_table).cloned().unwrap_or_default();
        let gone_by = self.turn - 1;
        let later = |turn: u32| Value::from(turn.saturating_sub(gone_by).max(1));
        let ids = |units: &mut dyn Iterator<Item = UnitIx>| Value::list(units.map(|unit| &board[unit].id));

        scenario.insert("turns".into(), later(board.turns));
        let setup = board.units().filter_map(|unit| Some((board[unit].id.as_str(), self.setup_of(unit)?)));
        scenario.insert("setup".into(), Value::table(setup));
        scenario
            .insert("hidden".into(), ids(&mut board.units().filter(|&unit| self.position[unit].hidden_in.is_some())));
        revise(&mut scenario, "reinforcements", |id, entry| {
            let arrival = board.arrivals().find(|&arrival| board[arrival].id.as_str() == id)?;
            let mut waiting =
                board[arrival].units.iter().copied().filter(|&unit| self.position[unit].status == Status::Waiting);
            waiting.clone().next()?;
            entry.extend([("turn".into(), later(board[arrival].turn)), ("units".into(), ids(&mut waiting))]);
            entry.retain(|key, _| &**key != "chance" || !self.released.contains(&arrival));
            Some(())
        });
        revise(&mut scenario, "conditions", |id, entry| {
            let turns = board.scenario.conditions.get(id)?.turns.filter(|turns| turns.high >= self.turn as i32)?;
            let turns = Span { low: (turns.low - gone_by as i32).max(1), high: turns.high - gone_by as i32 };
            entry.insert("turns".into(), turns.to_string().into());
            Some(())
        });
        revise(&mut scenario, "command_points", |id, entry| {
            entry.insert("start".into(), self.pool(board.sides().find(|&side| board[side].id.as_str() == id)?).into());
            Some(())
        });
        revise(&mut scenario, "replacements", |id, entry| {
            entry.extend(board.scenario.replacements.get(id)?.from_turn.map(|turn| ("from_turn".into(), later(turn))));
            Some(())
        });
        // Its changes to itself are part of what was copied.
        let is_to_game = |change: &&Value| {
            change
                .child("path")
                .and_then(|path| path.as_text()?.parse::<Path>().ok())
                .is_none_or(|path| !path.starts_with(&own))
        };
        if let Some(changes) = scenario.get_mut("changes") {
            *changes = Value::list(changes.members().iter().filter(is_to_game).cloned());
        }
        if let Some(victory) = scenario.get_mut("victory") {
            *victory = Value::table(board.objectives.iter().flat_map(|objective| self.as_held(objective, victory)));
        }
        scenario.retain(|_, value| {
            value.as_list().is_none_or(|list| !list.is_empty())
                && value.as_table().is_none_or(|table| !table.is_empty())
        });
        Value::table(scenario)
    }

    fn setup_of(&self, unit: UnitIx) -> Option<Value> {
        let piece = &self.position[unit];
        let at = Some(self.position.whereabouts(unit)).filter(|&at| at != Place::Off)?;
        let step = (piece.step > 1).then(|| ("step", piece.step.into()));
        let status = match piece.status {
            Status::Disrupted => Some(("status", "disrupted".into())),
            Status::Routed => Some(("status", "routed".into())),
            _ => None,
        };
        let at = Value::from(self.board.place_id(at));
        Some(if step.is_none() && status.is_none() {
            at
        } else {
            Value::table([("at", at)].into_iter().chain(step).chain(status))
        })
    }

    /// A condition has one `held_by`, so hexes that are now in several hands become several
    /// conditions. One with `wins_at` must stay whole, and goes by where the units stand.
    fn as_held(&self, objective: &Objective, written: &Value) -> Vec<(Key, Value)> {
        let id = objective.id.as_str();
        let entry = written.child(id).and_then(Value::as_table).cloned().unwrap_or_default();
        let mut hands = IndexMap::<Option<SideIx>, Vec<_>>::new();
        for &hex in objective.hexes.iter().filter(|_| objective.goal == Goal::Hexes) {
            hands.entry(self.position.holder(hex).or(objective.held_by)).or_default().push(hex);
        }
        if hands.is_empty() || (hands.len() > 1 && objective.wins_at.is_some()) {
            return vec![(id.into(), Value::table(entry))];
        }
        let part = |(index, (side, hexes)): (usize, (&Option<SideIx>, &Vec<_>))| {
            let mut entry = entry.clone();
            entry.extend(side.map(|side| ("held_by".into(), (&self.board[side].id).into())));
            if hands.len() > 1 {
                entry
                    .insert("where".into(), Value::list(hexes.iter().map(|&hex| self.board.place_id(Place::Hex(hex)))));
            }
            (if index == 0 { id.into() } else { format!("{id}-part-{}", index + 1).into() }, Value::table(entry))
        };
        hands.iter().enumerate().map(part).collect()
    }
}

/// Rewrites each entry of one of a scenario's tables, and drops those that get `None`.
fn revise(scenario: &mut Table, key: &str, mut revise: impl FnMut(&str, &mut Table) -> Option<()>) {
    if let Some(entries) = scenario.get_mut(key) {
        let revised = entries.as_table().into_iter().flatten().filter_map(|(id, entry)| {
            let mut entry = entry.as_table()?.clone();
            revise(id, &mut entry).map(|()| (id.clone(), Value::table(entry)))
        });
        *entries = Value::table(revised);
    }
}
