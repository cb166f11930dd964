//! Reading each row into the values that it gives its unit.

use super::super::cells::{self, quoted, value_of};
use super::super::roster::{Miss, Roster, folded};
use super::super::table::{Row, tidied};
use super::super::{Attribute, Column, Mapping, Table};
use super::{Alteration, Entry, Fault, MAX_FAULTS, Plan};
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Edit, FreshIds, new_unit_type};
use sandtable_format::model::{
    FormationId, Game, Kind, MAX_UNITS, SideId, UnitId, name_or_id, paths,
};
use sandtable_format::pattern;
use sandtable_format::wording::spreadsheet::unguarded;
use std::collections::{HashMap, HashSet};

pub(super) struct Reader<'a> {
    pub table: &'a Table,
    pub mapping: &'a Mapping,
    pub edit: &'a Edit<'a>,
    /// The game in force.
    pub game: &'a Game,
    pub sides: Roster<'a>,
    pub formations: Roster<'a>,
    types: Roster<'a>,
    pub ids: FreshIds,
    type_ids: FreshIds,
    /// The ids of the formations and types that are being made, by side and folded name.
    made: HashMap<(Kind, Option<SideId>, String), String>,
    /// The factors whose one column holds all steps, as in 4/2.
    slashed: HashSet<Attribute>,
    /// The formations and types that have been reported as unknown.
    unknown: HashSet<(Attribute, String)>,
    pub has_noted_repeat: bool,
    pub plan: Plan,
}

/// What a row says of an attribute: `None` if nothing, and `Some(None)` if that the unit lacks it.
type Said = Option<Option<Value>>;

impl<'a> Reader<'a> {
    pub(super) fn new(table: &'a Table, mapping: &'a Mapping, edit: &'a Edit<'a>) -> Self {
        let game = &edit.seen().game;
        let has_slash = |index| {
            let has_steps = |row: &Row| pattern!(r"\d ?/ ?\d").is_match(&row.cell(index).text);
            table.has_whole_factors || mapping.body(table).iter().any(has_steps)
        };
        Self {
            table,
            mapping,
            edit,
            game,
            sides: Roster::of(game, Kind::Side),
            formations: Roster::of(game, Kind::Formation),
            types: Roster::of(game, Kind::UnitType),
            ids: edit.fresh_ids(Kind::Unit),
            type_ids: edit.fresh_ids(Kind::UnitType),
            made: HashMap::new(),
            slashed: Attribute::all()
                .filter(|&it| it.has_steps() && mapping.index_of(it).is_some_and(has_slash))
                .collect(),
            unknown: HashSet::new(),
            has_noted_repeat: false,
            plan: Plan::default(),
        }
    }

    pub(super) fn read(mut self) -> Plan {
        if self.screen_columns() {
            let rows = self.screen_rows();
            for (row, id) in rows.iter().zip(self.identify(&rows)) {
                self.read_row(row, id);
            }
            self.note_remarks(&rows);
            self.note_hidden_rows(&rows);
        }
        let total = self.game.units.len() + self.plan.added();
        if total > MAX_UNITS {
            self.fault(None, None, || {
                format!("There would be {total} units, and a game may have {MAX_UNITS}.")
            });
        }
        self.plan
            .faults
            .sort_by_key(|fault| (fault.row, fault.column));
        self.plan
    }

    pub(super) fn fault(
        &mut self,
        row: Option<usize>,
        column: Option<usize>,
        problem: impl FnOnce() -> String,
    ) {
        self.plan.fault_count += 1;
        if self.plan.faults.len() < MAX_FAULTS {
            let message = match (row, column.map(|column| self.mapping.describe(column))) {
                (Some(row), Some(column)) => format!("In row {row}, {column}: {}", problem()),
                (Some(row), None) => format!("In row {row}: {}", problem()),
                (None, Some(column)) => format!("In {column}: {}", problem()),
                (None, None) => problem(),
            };
            self.plan.faults.push(Fault {
                row,
                column,
                message,
            });
        }
    }

    pub(super) fn column(&self, index: usize) -> Option<Column> {
        *self.mapping.columns.get(index)?
    }

    /// A cell's text, whether or not it is sound.
    pub(super) fn peek(&self, row: &'a Row, attribute: Attribute) -> &'a str {
        self.mapping
            .index_of(attribute)
            .map_or("", |index| unguarded(&row.cell(index).text))
    }

    /// A cell that holds sound text, with the index of its column.
    pub(super) fn text(&mut self, row: &'a Row, attribute: Attribute) -> Option<(usize, &'a str)> {
        let index = self.mapping.index_of(attribute)?;
        let text = self.sound(row, index, cells::text(row.cell(index)))?;
        if text.is_empty() {
            None
        } else {
            Some((index, text))
        }
    }

    fn sound<T>(&mut self, row: &Row, index: usize, read: Result<T, String>) -> Option<T> {
        read.map_err(|problem| self.fault(Some(row.number), Some(index), || problem))
            .ok()
    }

    /// A row with no id is at fault already, and is read for its other faults.
    fn read_row(&mut self, row: &'a Row, id: Option<UnitId>) {
        let edit = self.edit;
        let path = id.as_ref().map(paths::unit);
        let in_force = path
            .as_ref()
            .and_then(|path| edit.seen().document.get(path));
        let in_target = path.as_ref().and_then(|path| edit.get(path));
        let mut alterations = Vec::new();
        for attribute in Attribute::all() {
            let before = value_of(in_force, attribute);
            let index = self.mapping.index_of(attribute);
            let is_new = id.is_some() && in_force.is_none();
            let goes_by_side = attribute == Attribute::Formation && index.is_none() && is_new;
            let said = match attribute {
                Attribute::Formation if goes_by_side => self.formation_of_side(row),
                Attribute::Id | Attribute::Side => None,
                Attribute::Name => id
                    .as_ref()
                    .and_then(|id| self.name(row, in_force.map(|_| id))),
                Attribute::Formation | Attribute::Type => self.reference(row, attribute, before),
                _ => self.steps(row, attribute, before),
            };
            let is_blank = index.is_none_or(|index| row.cell(index).is_empty());
            if matches!(attribute, Attribute::Formation | Attribute::Type)
                && is_new
                && !goes_by_side
                && is_blank
            {
                self.fault(Some(row.number), index, || match index {
                    Some(_) => format!("A new unit needs a {}.", attribute.key()),
                    None => format!(
                        "A new unit needs a {}, and no column is headed {}.",
                        attribute.key(),
                        attribute.heading()
                    ),
                });
            }
            let printed = value_of(in_target, attribute);
            // A table made of the game in force, or of the game as printed, changes neither.
            let Some(after) = said.filter(|after| !is_same(after.as_ref(), before)) else {
                continue;
            };
            if is_same(before, printed) && in_force.is_some() == in_target.is_some() {
                alterations.push(Alteration {
                    attribute,
                    before: before.cloned(),
                    after,
                });
            } else if in_target.is_none() || !is_same(after.as_ref(), printed) {
                self.fault(Some(row.number), index, || {
                    let before = before.map_or("none".into(), cells::plain);
                    format!("An addendum, a variant or the scenario makes this {before}. Choose that under “Editing” to change it.")
                });
            }
        }
        let Some(id) = id else { return };
        if alterations.is_empty() {
            return self.plan.unchanged += 1;
        }
        let name = alterations
            .iter()
            .find(|it| it.attribute == Attribute::Name)
            .and_then(|it| it.after.as_ref());
        let name = name.map_or_else(|| self.game.name_of(Kind::Unit, &id), cells::plain);
        self.plan.entries.push(Entry {
            row: row.number,
            id,
            name,
            is_new: in_force.is_none(),
            alterations,
        });
    }

    fn name(&mut self, row: &'a Row, known: Option<&UnitId>) -> Said {
        let (_, name) = self.text(row, Attribute::Name)?;
        let old = known.map(|id| self.game.name_of(Kind::Unit, id));
        // A name that the unit was found by, however it is spelt, is no new name.
        let is_key = self.peek(row, Attribute::Id).is_empty();
        old.is_none_or(|old| !is_key && tidied(&old) != name)
            .then(|| Some(name.into()))
    }

    fn reference(&mut self, row: &'a Row, attribute: Attribute, before: Option<&Value>) -> Said {
        let (index, text) = self.text(row, attribute)?;
        let is_formation = attribute == Attribute::Formation;
        let mut side = None;
        if is_formation && let Some((index, text)) = self.text(row, Attribute::Side) {
            side = Some(self.side_called(row, index, text)?);
        }
        let roster = if is_formation {
            &self.formations
        } else {
            &self.types
        };
        let miss = match (
            roster.find(text, side.as_ref()),
            before.and_then(Value::as_text),
        ) {
            (Ok(id), _) => return Some(Some(id.into())),
            (_, Some(own)) if side.is_none() && roster.may_mean(text, own) => return None,
            (Err(miss), _) => miss,
        };
        let is_unknown = matches!(miss, Miss::Unknown);
        self.plan.names_missing |= is_unknown;
        if is_unknown && self.mapping.adds_missing {
            let made = self.make(attribute, text, side);
            if made.is_err() && !self.unknown.insert((attribute, folded(text))) {
                return None;
            }
            return self.sound(row, index, made).map(|id| Some(id.into()));
        }
        // One unknown formation would otherwise bury every other fault.
        if is_unknown && !self.unknown.insert((attribute, folded(text))) {
            return None;
        }
        let problem = (self.plan.faults.len() < MAX_FAULTS)
            .then(|| roster.explain(text, side.as_ref(), miss));
        self.fault(Some(row.number), Some(index), || {
            problem.unwrap_or_default()
        });
        None
    }

    /// In a table with no formations, a new unit goes into one that has the name of its side.
    fn formation_of_side(&mut self, row: &'a Row) -> Said {
        let side = match self.text(row, Attribute::Side) {
            Some((index, text)) => Some(self.side_called(row, index, text)?),
            None => self.mapping.side.clone(),
        };
        let Some(side) = side else {
            self.plan.names_missing = true;
            self.fault(Some(row.number), None, || {
                "A new unit needs a formation, and no column is headed Formation. With only a \
                 side, it goes into a formation of that side's name."
                    .into()
            });
            return None;
        };
        let name = self.game.name_of(Kind::Side, &side);
        if let Ok(id) = self.formations.find(&name, Some(&side)) {
            return Some(Some(id.into()));
        }
        self.plan.names_missing = true;
        if self.mapping.adds_missing {
            let id = self.make(Attribute::Formation, &name, Some(side)).ok()?;
            return Some(Some(id.into()));
        }
        if self.unknown.insert((Attribute::Formation, folded(&name))) {
            self.fault(Some(row.number), None, || {
                format!(
                    "No column is headed Formation, so the side's new units go into a formation \
                     {}, which the game lacks.",
                    quoted(&name)
                )
            });
        }
        None
    }

    fn side_called(&mut self, row: &Row, index: usize, text: &str) -> Option<SideId> {
        let found = self.sides.find(text, None);
        let found = found.map_err(|miss| self.sides.explain(text, None, miss));
        Some(self.sound(row, index, found)?.into())
    }

    /// The id of a new formation or unit type.
    fn make(
        &mut self,
        attribute: Attribute,
        name: &str,
        side: Option<SideId>,
    ) -> Result<String, String> {
        let (kind, side, ids, table) = match attribute {
            Attribute::Formation => {
                let side = side.or(self.mapping.side.clone());
                let side = side
                    .ok_or_else(|| format!("The new formation {} needs a side.", quoted(name)))?;
                (Kind::Formation, Some(side), &mut self.ids, "formations")
            }
            _ => (Kind::UnitType, None, &mut self.type_ids, "unit_types"),
        };
        let id = self
            .made
            .entry((kind, side.clone(), folded(name)))
            .or_insert_with(|| {
                let id: String = ids.make(name, kind);
                let belonging = match &side {
                    Some(side) => match empty_army_of(self.game, side) {
                        Some(army) => vec![("parent", army.into())],
                        None => vec![("side", side.into())],
                    },
                    None => new_unit_type(self.game, name),
                };
                if let Some((_, role)) = belonging.iter().find(|(key, _)| *key == "role") {
                    let note = format!(
                        "The new type {} has the role {role}, so its units do not fight.",
                        quoted(name)
                    );
                    self.plan.notes.push(note);
                }
                let name =
                    (name != id && name_or_id(None, &id) != name).then(|| ("name", name.into()));
                self.plan.additions.push((
                    kind,
                    Path::of([table, &id]),
                    Value::table(name.into_iter().chain(belonging)),
                ));
                id
            });
        Ok(id.clone())
    }

    /// A step that has no column stays as it is, unless one before it is cleared.
    fn steps(&mut self, row: &Row, attribute: Attribute, before: Option<&Value>) -> Said {
        let columns = self.mapping.columns.iter().enumerate();
        let mut columns: Vec<_> = columns
            .filter_map(|(index, it)| {
                Some((it.filter(|it| it.attribute == attribute)?.step, index))
            })
            .collect();
        columns.sort();
        let mut steps = match before {
            Some(before) if !self.slashed.contains(&attribute) => before.members().to_vec(),
            _ => Vec::new(),
        };
        let mut is_sound = !columns.is_empty();
        for (step, index) in columns {
            let read = cells::values(attribute, row.cell(index), self.table.thousands);
            match self.sound(row, index, read) {
                None => is_sound = false,
                Some(values) if values.is_empty() && self.slashed.contains(&attribute) => {}
                Some(values) if values.is_empty() => steps.truncate(step - 1),
                Some(values) if steps.len() + 1 >= step => {
                    steps.splice(step - 1..steps.len().min(step - 1 + values.len()), values);
                }
                Some(_) if std::mem::take(&mut is_sound) => {
                    let skipped = Column {
                        attribute,
                        step: steps.len() + 1,
                    };
                    self.fault(Some(row.number), Some(index), || {
                        format!("It needs a value for {} too.", skipped.heading())
                    })
                }
                Some(_) => {}
            }
        }
        is_sound.then(|| cells::of_steps(steps))
    }
}

/// One value is the same as a list of it, and no value the same as an empty list.
fn is_same(a: Option<&Value>, b: Option<&Value>) -> bool {
    a.map_or(&[][..], Value::members) == b.map_or(&[][..], Value::members)
}

/// The one formation that a new game gives a side, while the game has no units. New formations go under it.
fn empty_army_of<'a>(game: &'a Game, side: &SideId) -> Option<&'a FormationId> {
    let ids = game.formations.keys();
    let own: Vec<_> = ids
        .filter(|&id| game.side_of(Some(id)) == Some(side))
        .collect();
    match own[..] {
        [army] if game.units.is_empty() => Some(army),
        _ => None,
    }
}
