//! A cure for a finding, and where in the file it is written.

use sandtable_format::document::{Change, Path, Value, Verb};
use sandtable_format::edit::{History, Target};
use sandtable_format::layers::InForce;
use sandtable_format::model::Reading;
use sandtable_format::wording::{ChangeInWords, compare, tell};

/// One way to cure a finding.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// What it does, as an order: “Take this change out”.
    pub title: String,
    /// To the file itself, whatever layer is being edited.
    pub changes: Vec<Change>,
    /// It is the one plain cure and loses none of the designer's work, so it may be made unasked.
    pub is_plain: bool,
}

impl Fix {
    pub(super) fn new(
        title: impl Into<String>,
        changes: impl IntoIterator<Item = (Path, Verb)>,
    ) -> Self {
        let changes = changes.into_iter().map(|(path, verb)| Change {
            path,
            from: None,
            verb,
        });
        Self {
            title: title.into(),
            changes: changes.collect(),
            is_plain: false,
        }
    }

    pub(super) fn set(title: impl Into<String>, path: Path, value: impl Into<Value>) -> Self {
        Self::new(title, [(path, Verb::To(value.into()))])
    }

    pub(super) fn remove(title: impl Into<String>, path: Path) -> Self {
        Self::new(title, [(path, Verb::Remove)])
    }

    /// Gives an entry another key, unless that is taken.
    pub(super) fn rekey(document: &Value, path: &Path, key: &str) -> Option<Self> {
        let value = document.get(path)?;
        let new = path.parent().key(key);
        let changes = [
            (path.clone(), Verb::Remove),
            (new.clone(), Verb::Add(value.clone())),
        ];
        document
            .get(&new)
            .is_none()
            .then(|| Self::new(format!("Change “{}” to “{key}”", path.last()), changes))
    }

    pub(super) fn plain_if(self, is_plain: bool) -> Self {
        Self { is_plain, ..self }
    }

    /// The same cure, moved from the game in force to where the file says each value.
    pub(super) fn in_file(mut self, in_force: &InForce) -> Option<Self> {
        let mut removed = None;
        for change in &mut self.changes {
            let place = written_at(in_force, &change.path)?;
            let written = in_force.printed.get(&place);
            match &mut change.verb {
                Verb::Remove => removed = written.map(|value| (value, change.path.depth())),
                // An entry takes to its new key what the file has, not what later changes make of that.
                Verb::Add(value) => {
                    let part = removed.and_then(|(entry, depth)| {
                        entry.get(&Path::of(change.path.keys().get(depth..)?))
                    });
                    *value = part.unwrap_or(value).clone();
                }
                // A grid is proposed as the file has it, and so belongs nowhere else.
                Verb::To(Value::Grid(_)) => (place == change.path).then_some(())?,
                // Or else a whole list would be written back with a layer's changes in it.
                Verb::To(_) if written != in_force.reading.document.get(&change.path) => {
                    return None;
                }
                _ => {}
            }
            change.path = place;
        }
        Some(self)
    }

    /// The file with this cure in it.
    pub fn applied_to(&self, file: &Reading) -> Option<Value> {
        let mut history = History::new(file.document.clone());
        history
            .edit(&self.title, None, Target::Printed, file, |edit| {
                edit.carry_out(&self.changes)
            })
            .ok()?;
        Some(history.document().clone())
    }

    /// What it changes in the file, in a designer's words.
    pub fn told(&self, before: &Reading, after: &Reading) -> Vec<ChangeInWords> {
        let is_wholesale =
            |change: &Change| matches!(change.verb, Verb::To(Value::Table(_) | Value::Grid(_)));
        let differences = if self.changes.iter().any(is_wholesale) {
            compare(before, after)
        } else {
            Vec::new()
        };
        if differences.is_empty() {
            tell(
                &self.changes.iter().cloned().map(Some).collect::<Vec<_>>(),
                before,
                after,
            )
        } else {
            differences
        }
    }
}

/// Where the file has, or would have, the value that is in force at a path.
fn written_at(in_force: &InForce, path: &Path) -> Option<Path> {
    let Some(applied) = in_force
        .set_by(path)
        .filter(|applied| path.starts_with(&applied.change.path.parent()))
    else {
        let is_there =
            in_force.reading.document.get(path).is_some() && in_force.set_by(path).is_none();
        return Some(if is_there {
            in_force.source_of(path)
        } else {
            path.clone()
        });
    };
    let depth = applied.change.path.depth();
    let (verb, depth) = match applied.change.verb {
        Verb::To(_) if path.depth() >= depth => ("to", depth),
        Verb::Add(_) if path.depth() >= depth => ("add", depth),
        Verb::Insert(_) if path.depth() > depth => ("insert", depth + 1),
        _ => return Some(path.clone()),
    };
    // A change that another change has put there is not in the file under its own name.
    in_force.printed.get(&applied.source)?;
    Some(
        path.keys()[depth..]
            .iter()
            .fold(applied.source.key(verb), |place, key| place.key(key)),
    )
}
