//! An entry while it is being read, and what it takes from its heading once it is complete.

use super::Entry;
use super::head::Head;
use super::kinds::kinds_in;
use super::lines::{Line, decoded};
use super::sections::Subject;
use crate::model::AddendumKind;

/// Lines are counted by their place among those that are not blank.
pub struct Draft {
    pub head: Head,
    pub first: usize,
    pub last: usize,
    pub text: String,
}

/// What the last heading says of the entries under it.
#[derive(Default)]
pub struct Part {
    pub kind: Option<AddendumKind>,
    pub subject: Subject,
    /// Text under it is errata even without a head.
    pub holds_entries: bool,
}

impl Draft {
    /// The entry, but for its date.
    pub fn finish(self, part: &Part, lines: &[Line]) -> Entry {
        let Self { mut head, first, last, mut text } = self;
        // Some sheets put the kind last.
        if head.kinds.is_empty()
            && let Some(closing) = pattern!(r" [(\[]([^()\[\]]+)[)\]](\.?)$").captures(&text)
        {
            head.kinds = kinds_in(&closing[1]);
            if !head.kinds.is_empty() {
                text = format!("{}{}", &text[..closing.get_match().start()], &closing[2]);
            }
        }
        let (kind, mut notes) = kind_of_entry(&head, part.kind);
        notes.extend(text.is_empty().then(|| "It has no text.".into()));
        let Subject { sections, name } = head.subject;
        Entry {
            lines: lines[first].number..=lines[last].number,
            date: None,
            kind,
            sections: if sections.is_empty() { part.subject.sections.clone() } else { sections },
            name: name.or_else(|| part.subject.name.clone()),
            text: decoded(&text),
            notes,
        }
    }
}

/// With a note, where the sheet leaves it in doubt. A clarification claims the least.
fn kind_of_entry(head: &Head, of_part: Option<AddendumKind>) -> (AddendumKind, Vec<String>) {
    // “(correction, second printing only)” at least begins with one.
    let hinted = head.strange_kind.as_deref().and_then(|words| kinds_in(words.split([' ', ',']).next()?).pop());
    let kind = head.kinds.first().copied().or(hinted).or(of_part).unwrap_or(AddendumKind::Clarification);
    let doubt = match (&head.kinds[..], &head.strange_kind) {
        ([], Some(word)) => Some(format!("“{word}” is not a known kind")),
        ([], None) if of_part.is_none() => Some("It names no kind".into()),
        ([_, _, ..], _) => Some(format!(
            "It names more than one kind ({})",
            head.kinds.iter().map(|&it| it.word()).collect::<Vec<_>>().join(", ")
        )),
        _ => None,
    };
    (kind, Vec::from_iter(doubt.map(|doubt| format!("{doubt}, so it is filed under “{}”.", kind.word()))))
}
