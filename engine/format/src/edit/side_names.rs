//! Phases and formations that bear a side's name follow when it is renamed.

use super::{Edit, Outcome};
use crate::document::{Path, Value};
use crate::model::{Kind, name_or_id, paths};

fn name_at(document: &Value, thing: &Path) -> String {
    let name = document.get(&thing.key("name")).and_then(Value::as_text);
    name_or_id(name, thing.last())
}

/// The name with the first whole mention of a side in it replaced, if it has one.
fn renamed(name: &str, old: &str, new: &str) -> Option<String> {
    let mention =
        regex::Regex::new(&format!(r"(?i)(?:^|\W)({})(?:\W|$)", regex::escape(old))).ok()?;
    let found = mention.captures(name)?.get(1)?;
    Some(format!(
        "{}{new}{}",
        &name[..found.start()],
        &name[found.end()..]
    ))
}

impl Edit<'_> {
    /// `earlier` is the game as it was before the designer began to type.
    pub(super) fn follow_names_of_sides(&mut self, earlier: &Value) -> Outcome {
        let mut sides = Vec::new();
        for write in &self.writes {
            if let ["sides", _, "name"] = write.path.words()[..] {
                sides.push(write.path.parent());
            }
        }
        for side in sides.iter().filter(|side| earlier.get(side).is_some()) {
            let old = name_at(earlier, side);
            let new = name_at(&self.document, side);
            for (_, thing) in self.things_of_side(side.last()) {
                if self.get(&thing).is_some()
                    && let Some(name) = renamed(&name_at(earlier, &thing), old.trim(), new.trim())
                {
                    let is_implied = name == name_or_id(None, thing.last());
                    self.write(&thing.key("name"), (!is_implied).then(|| name.into()))?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn things_of_side(&self, side: &str) -> Vec<(Kind, Path)> {
        let game = &self.seen.game;
        let mut things = Vec::new();
        for (id, phase) in game.rules.phases.iter() {
            if phase.side.as_ref().is_some_and(|own| own.as_str() == side) {
                things.push((Kind::Phase, paths::phase(id)));
            }
        }
        for id in game.formations.keys() {
            if game
                .side_of(Some(id))
                .is_some_and(|own| own.as_str() == side)
            {
                things.push((Kind::Formation, paths::formation(id)));
            }
        }
        things
    }
}
