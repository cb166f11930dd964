//! Addenda as players read them.

use sandtable_format::layers::Chapter;
use sandtable_format::model::{AddendumKind, Game, name_or_id};
use sandtable_format::wording::tell;

pub(super) struct Notice<'a> {
    pub chapter: &'a Chapter,
    pub kind: AddendumKind,
    pub sections: Vec<&'a str>,
    pub name: Option<String>,
    pub text: &'a str,
    /// The data changes that its text does not give word for word, a sentence each.
    pub changes: Vec<String>,
    /// Those of them that only reword the rulebook.
    pub rewordings: Vec<String>,
}

impl<'a> Notice<'a> {
    pub(super) fn of(chapter: &'a Chapter) -> Option<Self> {
        let addendum = chapter.before.game.addenda.get(&chapter.id)?;
        let changes = if chapter.skipped.is_some() {
            Vec::new()
        } else {
            chapter.changes()
        };
        let text = addendum.text.as_deref().unwrap_or_default().trim();
        let mut unsaid = Vec::new();
        let mut rewordings = Vec::new();
        for told in tell(&changes, &chapter.before, &chapter.after) {
            let announcement = told.announcement(&chapter.after.game);
            if !text.contains(&announcement) && !text.contains(&told.sentence()) {
                if told.path.words().first() == Some(&"rulebook") && told.after.is_some() {
                    rewordings.push(announcement.clone());
                }
                unsaid.push(announcement);
            }
        }
        Some(Self {
            chapter,
            kind: addendum.kind.unwrap_or(AddendumKind::Clarification),
            sections: addendum
                .sections
                .iter()
                .map(|number| number.trim())
                .filter(|it| !it.is_empty())
                .collect(),
            name: addendum.heading(&chapter.id),
            text,
            changes: unsaid,
            rewordings,
        })
    }

    pub(super) fn paragraphs(&self) -> impl Iterator<Item = &str> {
        let paragraphs = self.text.split("\n\n").map(str::trim);
        paragraphs.filter(|paragraph| !paragraph.is_empty())
    }

    /// “Correction of 15 June 2025: Longer rout”.
    pub(crate) fn credit(&self) -> String {
        let kind = name_or_id(None, self.kind.word());
        let day = self.chapter.date.in_full();
        format!(
            "{kind} of {day}: {}",
            name_or_id(self.name.as_deref(), &self.chapter.id)
        )
    }

    /// “§3.2, §4.1”.
    pub(super) fn citation(&self) -> String {
        self.sections
            .iter()
            .map(|number| format!("§{number}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// For an entry that stands by itself, and so must say what it is about.
    pub(crate) fn credit_with_sections(&self) -> String {
        if self.sections.is_empty() {
            self.credit()
        } else {
            format!("{} ({})", self.credit(), self.citation())
        }
    }
}

/// The notices of each day.
pub(crate) fn by_day<'a>(
    notices: &'a [Notice<'a>],
) -> impl Iterator<Item = (String, &'a [Notice<'a>])> {
    notices
        .chunk_by(|a, b| a.chapter.date == b.chapter.date)
        .map(|day| (day[0].chapter.date.in_full(), day))
}

pub(super) fn faults(game: &Game, chapters: &[Chapter]) -> Vec<String> {
    let faults = game.addenda.iter().filter_map(|(id, addendum)| {
        let fault = match chapters.iter().find(|chapter| chapter.id == *id) {
            None if addendum.date.is_none() => "has no date, so it is left out",
            Some(chapter) if chapter.skipped.is_some() => {
                "is in conflict, so its data changes are left out"
            }
            Some(_) if addendum.kind.is_none() => "has no kind, so it is called a clarification",
            _ => return None,
        };
        Some(format!(
            "“{}” {fault}.",
            name_or_id(addendum.name.as_deref(), id)
        ))
    });
    faults.collect()
}
