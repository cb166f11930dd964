//! Writing an edit as the changes of a variant, a turn condition, a scenario or an addendum.
//!
//! The edit is made on the game as that layer leaves it, like any other. What it did is then found
//! by comparison, so no tool or form needs to know where its work goes.

use super::{EditError, Outcome};
use crate::document::{Change, Path, Value};
use crate::layers::{Applier, Conflict, Edition, Layer, Scope, difference};
use crate::model::{WrittenChange, paths, read_part};

pub(super) struct Recording {
    layer: Layer,
    edition: Edition,
    /// The whole file.
    pub file: Value,
    /// The game with the layer on it, as the edit found it.
    pub before: Value,
    /// Why the layer cannot be laid on at all.
    conflict: Option<Conflict>,
}

impl Recording {
    pub fn begin(file: &Value, layer: Layer, edition: Edition) -> Self {
        let (before, conflict) = layer.laid_on(layer.beneath(file, &edition));
        Self { layer, edition, file: file.clone(), before, conflict }
    }

    /// The file in which the layer leaves the game as `after`.
    pub fn finish(mut self, after: Value) -> Outcome<Value> {
        let applier = Applier::new(&self.before);
        let (direct, recorded): (Vec<_>, Vec<_>) = difference(&self.before, &after, &applier.frame)
            .into_iter()
            .partition(|change| self.goes_to_the_file(&change.path));
        for change in &direct {
            applier.apply(&mut self.file, change, Scope::Anything)?;
        }
        if recorded.is_empty() {
            return Ok(self.file);
        }
        let noun = self.layer.kind().noun();
        if self.file.get(&self.layer.path()).is_none() {
            return Err(EditError::Refused(format!("This {noun} is not in the printed game, so it cannot be edited.")));
        }
        if let Some(conflict) = &self.conflict {
            return Err(EditError::Refused(format!(
                "This {noun} has a change that cannot be applied: {conflict}. Take that change out first."
            )));
        }
        let (list, scope) = (self.layer.path().key("changes"), self.layer.scope());
        let mut game = self.layer.beneath(&self.file, &self.edition);
        let (mut written, mut replaced) = (Vec::new(), Vec::new());
        // Changes that the edit has nothing to do with stay as their author wrote them.
        for (index, text) in self.file.get(&list).and_then(Value::as_list).unwrap_or_default().iter().enumerate() {
            let read = read_part::<WrittenChange>(&self.file, &list.member(index));
            let Some(change) = read.and_then(|read| read.change()) else { continue };
            let overlaps = |new: &Change| new.path.starts_with(&change.path) || change.path.starts_with(&new.path);
            let mut changed = game.clone();
            if !recorded.iter().any(overlaps) && applier.apply(&mut changed, &change, scope).is_ok() {
                game = changed;
                written.push(text.clone());
            } else {
                replaced.push(change);
            }
        }
        for mut change in difference(&game, &after, &applier.frame) {
            if !self.goes_to_the_file(&change.path) {
                change.from = replaced.iter().find(|old| old.path == change.path).and_then(|old| old.from.clone());
                applier.apply(&mut game, &change, scope).map_err(|conflict| refusal(noun, conflict))?;
                written.push(change.written());
            }
        }
        if written.is_empty() {
            self.file.take(list.keys());
        } else {
            self.file.put(list.keys(), Value::list(written));
        }
        Ok(self.file)
    }

    /// The layers themselves, and what no layer may change, are edited in place whatever the target.
    /// So is a scenario's own set-up and schedule, which needs no change to be its own.
    fn goes_to_the_file(&self, path: &Path) -> bool {
        let is_own = matches!(&self.layer, Layer::Scenario(id) if path.starts_with(&paths::scenario(id)));
        is_own
            || matches!(
                path.words()[..],
                ["variants" | "addenda" | "examples" | "dismissed" | "notes", ..]
                    | ["scenarios", _]
                    | ["scenarios", _, "changes" | "conditions", ..]
            )
    }
}

fn refusal(noun: &str, conflict: Conflict) -> EditError {
    EditError::Refused(match conflict {
        Conflict::BeyondCondition(_) => {
            "A turn condition changes only the terrain chart, the combat tables and rules other than the sequence."
                .into()
        }
        Conflict::Fixed(_) => "Only the printed game can change the map's size, shape and numbering.".into(),
        other => format!("This {noun} cannot take that edit: {other}."),
    })
}
