//! What a scenario's outcomes, and the events that score, ask a side to do.

use indexmap::IndexSet;
use sandtable_format::document::Value;
use sandtable_format::hex::Hex;
use sandtable_format::model::{paths, tested_keys};
use sandtable_rules::board::Board;

#[derive(Default)]
pub(super) struct Aims {
    /// The hexes that they name.
    pub hexes: IndexSet<Hex>,
    /// Whether any counts eliminated units.
    pub count_losses: bool,
}

impl Aims {
    pub fn of(board: &Board) -> Self {
        let mut deciding = Vec::new();
        if let Some(scenario) = &board.scenario_id {
            let outcomes = board.scenario.outcomes.keys();
            deciding.extend(outcomes.map(|id| paths::outcome(scenario, id)));
        }
        for (id, event) in board.game().rules.events.iter() {
            if event.effects.iter().any(|effect| effect.score.is_some()) {
                deciding.push(paths::event(id));
            }
        }
        let mut aims = Self::default();
        for path in deciding {
            let Some(rule) = board.reading().document.get(&path) else {
                continue;
            };
            for key in tested_keys(&path, rule) {
                let words: Vec<_> = key
                    .value
                    .members()
                    .iter()
                    .filter_map(Value::as_text)
                    .collect();
                match key.path.last() {
                    "in" => aims.hexes.extend(board.ground().resolve(&words)),
                    "status" => aims.count_losses |= words.contains(&"eliminated"),
                    _ => {}
                }
            }
        }
        aims
    }
}
