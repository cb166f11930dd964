//! A results table, read for looking up (C2).

use sandtable_format::model::{Game, Heading, Kind, ResultsTable, TableId, TableKind};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A results table with its headings read.
#[derive(Debug)]
pub struct Table {
    pub id: TableId,
    pub name: String,
    pub kind: TableKind,
    pub headings: Vec<Heading>,
    /// C2: whether its first heading says “or less”, so that no attack is below it.
    pub is_open_below: bool,
    pub printed: ResultsTable,
    /// The rolls that head its rows, rising, each with its place in the printed table.
    rolls: Vec<(i32, usize)>,
}

impl Table {
    /// `None` if the game has no such table, or a heading of it cannot be read.
    pub(super) fn compile(game: &Game, id: Option<&TableId>) -> Option<Arc<Self>> {
        let (id, printed) = game.tables.get_key_value(id?)?;
        let kind = printed.kind?;
        let mut headings = Vec::new();
        for text in &printed.columns {
            headings.push(Heading::parse(text, kind)?);
        }
        let mut rolls = BTreeMap::new();
        for (place, heading) in printed.rows.keys().enumerate() {
            if let Ok(roll) = heading.trim().parse() {
                rolls.insert(roll, place);
            }
        }
        Some(Arc::new(Self {
            id: id.clone(),
            name: game.name_of(Kind::Table, id),
            kind,
            headings,
            is_open_below: Heading::says_or_less(printed.columns.first()?),
            printed: printed.clone(),
            rolls: rolls.into_iter().collect(),
        }))
    }

    /// K5: the column with a heading. Any spelling of the same odds will do.
    pub fn column_headed(&self, text: &str) -> Option<usize> {
        let wanted = Heading::parse(text, self.kind)?;
        self.headings.iter().position(|heading| {
            heading.is_reached_by(wanted.above, wanted.below)
                && wanted.is_reached_by(heading.above, heading.below)
        })
    }

    /// C2: the row that a modified roll reads, with the roll that heads it. A roll stops at the
    /// first and last row.
    pub fn row(&self, roll: i32) -> Option<(i32, &[String])> {
        let rows_reached = self.rolls.partition_point(|&(heading, _)| heading <= roll);
        let &(heading, place) = self.rolls.get(rows_reached.saturating_sub(1))?;
        let (_, cells) = self.printed.rows.get_index(place)?;
        Some((heading, cells))
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
