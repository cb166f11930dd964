//! Writing an edit as the changes of a variant, a turn condition, a scenario or an addendum.
//!
//! The edit is made on the game as that layer leaves it, like any other. What it did is then found
//! by comparison, so no tool or form needs to know where its work goes.

use super::{EditError, Outcome, refuse};
use crate::document::{Change, Path, Rewording, Value, Verb};
use crate::layers::{
    Applier, BESIDE_THE_GAME, Conflict, Edition, Layer, Scope, value_at, with_whole_scenarios,
};
use crate::model::paths;

/// An edit whose target is a layer, from its beginning to the changes that it is written as.
pub(super) struct Recording {
    layer: Layer,
    edition: Edition,
    /// The whole file.
    pub file: Value,
    /// The file as the edit found it.
    found: Value,
    /// The game with the layer on it, as the edit found it.
    pub before: Value,
    /// Why the layer cannot be laid on at all.
    conflict: Option<Conflict>,
}

impl Recording {
    pub(super) fn begin(file: &Value, layer: Layer, edition: Edition) -> Self {
        let (before, conflict) = layer.laid_on(layer.beneath(file, &edition));
        Self {
            layer,
            edition,
            file: file.clone(),
            found: file.clone(),
            before,
            conflict,
        }
    }

    /// The file in which the layer leaves the game as `after`.
    pub(super) fn finish(mut self, after: Value) -> Outcome<Value> {
        if self.is_addendum() && self.renames_what_was_printed() {
            return refuse(
                "An addendum cannot change an id, a number or a heading that the game goes by. Change it in the printed game.",
            );
        }
        let applier = Applier::new(&self.before);
        let frame = Applier::new(&after).frame;
        if (frame.columns, frame.rows) != (applier.frame.columns, applier.frame.rows) {
            return Err(refusal(self.noun(), Conflict::Fixed(paths::map())));
        }
        let (direct, recorded): (Vec<_>, Vec<_>) = applier
            .changes_to_file(&self.before, &after)
            .into_iter()
            .partition(|change| self.goes_to_the_file(&change.path));
        for change in &direct {
            applier.apply_to_file(&mut self.file, change, Scope::Anything)?;
        }
        if recorded.is_empty() {
            return Ok(self.file);
        }
        let noun = self.noun();
        if self.file.get(&self.layer.path()).is_none() {
            return refuse(format!(
                "This {noun} is not in the printed game, so it cannot be edited."
            ));
        }
        if let Some(conflict) = &self.conflict {
            return refuse(format!(
                "This {noun} has a change that cannot be applied: {conflict}. Take that change out first."
            ));
        }
        let written = self.changes_leading_to(&after, &recorded, &applier)?;
        write_changes(&mut self.file, &self.layer, written);
        Ok(self.file)
    }

    /// The layer's changes, as the file is to hold them. `edited` is what the edit did.
    fn changes_leading_to(
        &self,
        after: &Value,
        edited: &[Change],
        applier: &Applier,
    ) -> Outcome<Vec<Value>> {
        let scope = self.layer.scope();
        let mut game = self.layer.beneath(&self.file, &self.edition);
        let mut written = Vec::new();
        let mut replaced = Vec::new();
        // Changes that the edit has nothing to do with stay as their author wrote them.
        let texts = self.file.members_at(&self.layer.path().key("changes"));
        for (text, change) in texts.iter().zip(self.layer.changes(&self.file)) {
            let Some(change) = change else { continue };
            if !edited.iter().any(|new| new.path.overlaps(&change.path)) {
                let mut changed = game.clone();
                let outcome = applier.apply_to_file(&mut changed, &change, scope);
                if outcome.is_ok() {
                    game = changed;
                    written.push(text.clone());
                    continue;
                }
            }
            replaced.push(change);
        }
        for mut change in applier.changes_to_file(&game, after) {
            if self.goes_to_the_file(&change.path) {
                continue;
            }
            let old = replaced.iter().find(|old| old.path == change.path);
            change.from = old.and_then(|old| old.from.clone());
            if self.is_addendum() {
                change = guarded(change, &with_whole_scenarios(&game), applier);
            }
            applier
                .apply_to_file(&mut game, &change, scope)
                .map_err(|conflict| refusal(self.noun(), conflict))?;
            written.push(change.written());
        }
        Ok(written)
    }

    pub(super) fn noun(&self) -> &'static str {
        self.layer.kind().noun()
    }

    fn is_addendum(&self) -> bool {
        matches!(self.layer, Layer::Addendum(_))
    }

    /// An id is the same in every layer, so changing one reaches beneath this one.
    fn renames_what_was_printed(&self) -> bool {
        let beneath = |file| {
            let mut game = self.layer.beneath(file, &self.edition);
            for key in BESIDE_THE_GAME {
                game.take(&[key.into()]);
            }
            game
        };
        self.file != self.found
            && (self.file.get(&self.layer.path()).is_none()
                || beneath(&self.file) != beneath(&self.found))
    }

    /// What no layer may change is edited in place whatever the target. So are variants and
    /// scenarios themselves, unless an addendum corrects them, and a scenario's own set-up and
    /// schedule, which needs no change to be its own.
    fn goes_to_the_file(&self, path: &Path) -> bool {
        let is_own =
            matches!(&self.layer, Layer::Scenario(id) if path.starts_with(&paths::scenario(id)));
        match path.words()[..] {
            [key, ..] if BESIDE_THE_GAME.contains(&key) => true,
            ["variants", ..]
            | ["scenarios", _]
            | ["scenarios", _, "changes" | "conditions", ..] => !self.is_addendum(),
            _ => is_own,
        }
    }
}

/// Gives a layer these changes. One with none has no list of them.
pub(super) fn write_changes(file: &mut Value, layer: &Layer, changes: Vec<Value>) {
    let list = layer.path().key("changes");
    if changes.is_empty() {
        file.take(list.keys());
    } else {
        file.put(list.keys(), Value::list(changes));
    }
}

/// An addendum says what it replaces, so that a later edit of the printed game cannot pass unseen.
pub(super) fn guarded(change: Change, game: &Value, applier: &Applier) -> Change {
    let found =
        value_at(game, &applier.frame, &change.path).filter(|found| found.as_table().is_none());
    let rewording = match (&change.verb, &found) {
        (Verb::To(Value::Text(new)), Some(Value::Text(old))) => narrowest_rewording(old, new),
        (Verb::To(_) | Verb::Remove, _) => None,
        _ => return change,
    };
    let guarded = match rewording {
        Some(rewording) => Change::new(change.path.clone(), Verb::Replace(rewording)),
        None => Change {
            from: found,
            ..change.clone()
        },
    };
    // A hex drawn with a sign that is no terrain's has nothing that a guard could name.
    if applier
        .apply(&mut game.clone(), &guarded, Scope::Layer)
        .is_ok()
    {
        guarded
    } else {
        change
    }
}

/// The fewest whole words that tell a change apart from the rest of a long text, if they are less than half of it.
fn narrowest_rewording(old: &str, new: &str) -> Option<Rewording> {
    const SHORTEST_TEXT: usize = 40;
    const FEWEST_WORDS: usize = 3;
    let [before, after] = [old, new].map(|text| {
        text.split_inclusive(char::is_whitespace)
            .collect::<Vec<_>>()
    });
    let mut head = before
        .iter()
        .zip(&after)
        .take_while(|(a, b)| a == b)
        .count();
    let mut tail = before[head..]
        .iter()
        .rev()
        .zip(after[head..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    loop {
        let [taken, given] =
            [&before, &after].map(|words| words[head..words.len() - tail].concat());
        if old.len() < SHORTEST_TEXT || taken.len() * 2 > old.len() {
            return None;
        }
        if before.len() - head - tail >= FEWEST_WORDS && old.find(&taken) == old.rfind(&taken) {
            return Some(Rewording {
                old: Some(taken),
                new: Some(given),
            });
        }
        head = head.saturating_sub(1);
        tail = tail.saturating_sub(1);
    }
}

pub(super) fn refusal(noun: &str, conflict: Conflict) -> EditError {
    EditError::Refused(match conflict {
        Conflict::BeyondCondition(_) => {
            "A turn condition changes only the terrain chart, the combat tables and rules other than the sequence."
                .into()
        }
        Conflict::Fixed(_) => {
            format!(
                "Only the printed game can change the map's size, shape and numbering: this {noun} names hexes by them."
            )
        }
        other => format!("This {noun} cannot take that edit: {other}."),
    })
}
