//! Warnings and hints that the designer accepts, kept in the file's `dismissed` list.

use super::code::Severity;
use super::finding::Finding;
use sandtable_format::document::{Change, Path, Value, Verb};
use sandtable_format::model::{Dismissal, read_part};

fn dismissed_list() -> Path {
    Path::of(["dismissed"])
}

impl Finding {
    /// Whether the designer may accept it, which holds for anything but an error.
    pub fn can_be_dismissed(&self) -> bool {
        self.severity != Severity::Error
    }

    /// Whether an entry of the list is about this finding. It may give the finding's path, or the
    /// narrower one that [`Self::dismissal`] writes.
    pub fn is_dismissed_by(&self, entry: &Dismissal) -> bool {
        let is_about_it = |path: &Path| *path == self.path || Some(path) == self.anchor.as_ref();
        self.can_be_dismissed()
            && entry.code.as_deref() == Some(self.code)
            && entry.path.as_ref().is_some_and(is_about_it)
    }

    /// The change to the file that dismisses this finding and no other.
    pub fn dismissal(&self, reason: &str) -> Change {
        let path = self.anchor.as_ref().unwrap_or(&self.path).to_string();
        let entry = [
            ("code", self.code),
            ("path", &path),
            ("reason", reason.trim()),
        ];
        let entry = entry
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(key, text)| (key, text.into()));
        Change {
            path: dismissed_list(),
            from: None,
            verb: Verb::Insert(Value::table(entry)),
        }
    }
}

/// The change to the file that takes a dismissal back.
pub fn restoration(file: &Value, entry: &Dismissal) -> Option<Change> {
    let list = dismissed_list();
    let count = file.get(&list)?.as_list()?.len();
    let holds_entry = |member: &Path| {
        read_part::<Dismissal>(file, member)
            .is_some_and(|other| other.code == entry.code && other.path == entry.path)
    };
    let member = (0..count)
        .map(|index| list.member(index))
        .find(holds_entry)?;
    // No empty list is left in the file.
    let path = if count == 1 { list } else { member };
    Some(Change {
        path,
        from: None,
        verb: Verb::Remove,
    })
}

/// Names a list's member by what it says, so that a dismissal stays with it when the list is
/// reordered.
pub(crate) fn anchor_of(document: &Value, path: &Path) -> Option<Path> {
    document.get(&path.parent())?.as_list()?;
    Some(path.parent().key(document.get(path)?.as_text()?))
}
