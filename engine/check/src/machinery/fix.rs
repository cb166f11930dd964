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
    pub(crate) fn new(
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

    pub(crate) fn set(title: impl Into<String>, path: Path, value: impl Into<Value>) -> Self {
        Self::new(title, [(path, Verb::To(value.into()))])
    }

    pub(crate) fn remove(title: impl Into<String>, path: Path) -> Self {
        Self::new(title, [(path, Verb::Remove)])
    }

    /// Gives an entry another key, unless that is taken.
    pub(crate) fn rekey(document: &Value, path: &Path, key: &str) -> Option<Self> {
        let value = document.get(path)?;
        let new_path = path.parent().key(key);
        if document.get(&new_path).is_some() {
            return None;
        }
        let changes = [
            (path.clone(), Verb::Remove),
            (new_path, Verb::Add(value.clone())),
        ];
        Some(Self::new(
            format!("Change “{}” to “{key}”", path.last()),
            changes,
        ))
    }

    /// Lets it be made unasked.
    pub(crate) fn plain(self) -> Self {
        Self {
            is_plain: true,
            ..self
        }
    }

    pub(crate) fn plain_if(self, is_plain: bool) -> Self {
        Self { is_plain, ..self }
    }

    /// The same cure, moved from the game in force to where the file says each value.
    pub(crate) fn in_file(mut self, in_force: &InForce) -> Option<Self> {
        let mut removed = None;
        for change in &mut self.changes {
            let place = written_at(in_force, &change.path)?;
            let written = in_force.printed.get(&place);
            match &mut change.verb {
                Verb::Remove => removed = written.map(|value| (value, change.path.depth())),
                // An entry takes to its new key what the file has, not what layers make of that.
                Verb::Add(value) => {
                    if let Some((entry, depth)) = removed
                        && let Some(keys) = change.path.keys().get(depth..)
                        && let Some(part) = entry.get(&Path::of(keys))
                    {
                        *value = part.clone();
                    }
                }
                // A grid is proposed as the file has it, and so belongs nowhere else.
                Verb::To(Value::Grid(_)) if place != change.path => return None,
                Verb::To(Value::Grid(_)) => {}
                // A whole list must not be written back with a layer's changes in it.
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
        // Where a whole table or grid is replaced, only what differs is worth telling.
        let is_wholesale =
            |change: &Change| matches!(change.verb, Verb::To(Value::Table(_) | Value::Grid(_)));
        if self.changes.iter().any(is_wholesale) {
            let differences = compare(before, after);
            if !differences.is_empty() {
                return differences;
            }
        }
        let changes: Vec<_> = self.changes.iter().cloned().map(Some).collect();
        tell(&changes, before, after)
    }
}

/// Where the file has, or would have, the value that is in force at a path.
fn written_at(in_force: &InForce, path: &Path) -> Option<Path> {
    let Some(applied) = in_force.set_by(path) else {
        if in_force.reading.document.get(path).is_some() {
            return Some(in_force.source_of(path));
        }
        return Some(path.clone());
    };
    if !path.starts_with(&applied.change.path.parent()) {
        return Some(path.clone());
    }
    let depth = applied.change.path.depth();
    let (verb, value_depth) = match applied.change.verb {
        Verb::To(_) if path.depth() >= depth => ("to", depth),
        Verb::Add(_) if path.depth() >= depth => ("add", depth),
        Verb::Insert(_) if path.depth() > depth => ("insert", depth + 1),
        _ => return Some(path.clone()),
    };
    // A change that another change has put there is not in the file under its own name.
    in_force.printed.get(&applied.source)?;
    let mut place = applied.source.key(verb);
    for key in &path.keys()[value_depth..] {
        place.push(key.clone());
    }
    Some(place)
}
