//! Which entries of a sheet are new to a game, and adding those.

use super::likeness::{Likeness, find_twins};
use super::sheet::{Entry, Sheet};
use sandtable_format::document::Value;
use sandtable_format::edit::{Edit, EditError, Outcome};
use sandtable_format::model::{AddendumId, Game, Kind, id_for, name_or_id, paths};
use std::collections::HashSet;

/// How an entry of a sheet stands to the game, with the id that it has or will have there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    New(AddendumId),
    AlreadyThere(AddendumId),
    /// The sheet has the same entry further up, and that one is new.
    Repeated(AddendumId),
}

/// A sheet set beside the game that it is to go into.
#[derive(Clone, Debug)]
pub struct NewAddenda {
    pub sheet: Sheet,
    /// One for each entry of the sheet.
    standings: Vec<Standing>,
}

fn id_stem(entry: &Entry) -> String {
    entry.title().chars().take(48).collect()
}

impl NewAddenda {
    /// Finds out which of the sheet's entries the game has already.
    pub fn new(mut sheet: Sheet, game: &Game) -> Self {
        let known: Vec<_> = game.addenda.iter().map(Likeness::of_addendum).collect();
        let likeness = |entry: &Entry| {
            let id = id_for(&id_stem(entry), Kind::Addendum, |_| false);
            Likeness::of_entry(id.as_str().into(), entry)
        };
        let incoming: Vec<_> = sheet.entries.iter().map(likeness).collect();
        let twins = find_twins(&sheet, &incoming, &known);
        let claimed: HashSet<_> = twins.iter().flatten().cloned().collect();
        let mut taken: HashSet<_> = game.addenda.keys().cloned().collect();
        let mut standings: Vec<Standing> = Vec::new();
        for (index, twin) in twins.into_iter().enumerate() {
            if let Some(id) = twin {
                standings.push(Standing::AlreadyThere(id));
                continue;
            }
            let entry = &sheet.entries[index];
            let above = &sheet.entries[..index];
            if let Some(first) = above.iter().position(|other| is_repeat(entry, other)) {
                standings.push(match &standings[first] {
                    Standing::New(id) => Standing::Repeated(id.clone()),
                    other => other.clone(),
                });
                continue;
            }
            let id = id_for(&id_stem(entry), Kind::Addendum, |id| taken.contains(id));
            let id = AddendumId::from(&*id);
            taken.insert(id.clone());
            standings.push(Standing::New(id));
            if let Some(old) = known
                .iter()
                .find(|old| !claimed.contains(&old.id) && old.is_reworded_in(&incoming[index]))
            {
                let name = name_or_id(game.addenda[&old.id].name.as_deref(), &old.id);
                sheet.entries[index].notes.push(format!(
                    "It looks like a rewording of “{name}”, which stays as it is."
                ));
            }
        }
        Self { sheet, standings }
    }

    /// How many entries only repeat a new one of the same sheet.
    pub fn repeat_count(&self) -> usize {
        let is_repeated = |standing: &&Standing| matches!(standing, Standing::Repeated(_));
        self.standings.iter().filter(is_repeated).count()
    }

    /// Each entry of the sheet, with how it stands to the game.
    pub fn entries(&self) -> impl Iterator<Item = (&Entry, &Standing)> {
        self.sheet.entries.iter().zip(&self.standings)
    }

    /// How many addenda would be added.
    pub fn new_count(&self) -> usize {
        self.standings
            .iter()
            .filter(|standing| standing.is_new())
            .count()
    }

    /// Adds the new entries, with no data changes yet. The edit's target is the printed game.
    pub fn add_to(&self, edit: &mut Edit) -> Outcome {
        for (entry, standing) in self.entries().filter(|(_, standing)| standing.is_new()) {
            let date = entry
                .date
                .ok_or_else(|| EditError::Refused(format!("“{}” has no date.", entry.heading())))?;
            let mut fields = Vec::new();
            if let Some(name) = &entry.name {
                fields.push(("name", Value::from(name.clone())));
            }
            fields.push(("date", date.into()));
            fields.push(("kind", entry.kind.word().into()));
            if !entry.sections.is_empty() {
                fields.push(("sections", Value::list(entry.sections.clone())));
            }
            fields.push(("text", entry.text.as_str().into()));
            edit.set(&paths::addendum(standing.id()), Value::table(fields))?;
        }
        Ok(())
    }
}

fn is_repeat(a: &Entry, b: &Entry) -> bool {
    let is_same_subject = a.name == b.name
        && a.sections == b.sections
        && (a.under == b.under || !a.sections.is_empty());
    a.text == b.text && is_same_subject && a.kind == b.kind && a.date == b.date
}

impl Standing {
    /// That of the addendum that the entry is, or will be.
    pub fn id(&self) -> &AddendumId {
        let (Self::New(id) | Self::AlreadyThere(id) | Self::Repeated(id)) = self;
        id
    }

    /// Whether the entry is to be added.
    pub fn is_new(&self) -> bool {
        matches!(self, Self::New(_))
    }
}
