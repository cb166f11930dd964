//! Which unit each row is: by its id or, without one, by its name and formation.

use super::super::Attribute;
use super::super::cells::quoted;
use super::super::roster::folded;
use super::super::table::Row;
use super::reader::Reader;
use sandtable_format::model::{FormationId, ID_RULE, Kind, UnitId, is_valid_id};
use std::collections::{HashMap, HashSet};

/// The units of each name that no row has claimed yet, last first.
type Namesakes<'a> = HashMap<String, Vec<(&'a UnitId, Option<&'a FormationId>)>>;

impl<'a> Reader<'a> {
    /// A row that is at fault has no id.
    pub(super) fn identify(&mut self, rows: &[&'a Row]) -> Vec<Option<UnitId>> {
        let game = self.game;
        // A spreadsheet may have put a capital to an id.
        let mut by_small_letters = HashMap::new();
        for id in game.units.keys() {
            by_small_letters
                .entry(id.as_str().to_lowercase())
                .and_modify(|it| *it = None)
                .or_insert(Some(id));
        }
        let mut rows_of = HashMap::new();
        let mut ids: Vec<_> = rows
            .iter()
            .map(|row| self.stated_id(row, &by_small_letters, &mut rows_of))
            .collect();
        self.ids.reserve(rows_of.keys().map(|id| id.to_string()));

        let mut namesakes = Namesakes::new();
        for (id, unit) in game
            .units
            .iter()
            .rev()
            .filter(|(id, _)| !rows_of.contains_key(*id))
        {
            let name = folded(&game.name_of(Kind::Unit, id));
            namesakes
                .entry(name)
                .or_default()
                .push((id, unit.formation.as_ref()));
        }
        let mut met = HashSet::new();
        for (row, id) in rows.iter().zip(&mut ids) {
            if self
                .mapping
                .index_of(Attribute::Id)
                .is_none_or(|index| row.cell(index).is_empty())
            {
                *id = self.id_by_name(row, &mut namesakes, &mut met);
            }
        }
        ids
    }

    fn stated_id(
        &mut self,
        row: &'a Row,
        by_small_letters: &HashMap<String, Option<&UnitId>>,
        rows_of: &mut HashMap<UnitId, usize>,
    ) -> Option<UnitId> {
        let (index, text) = self.text(row, Attribute::Id)?;
        let known = self.game.units.get_key_value(text).map(|(id, _)| id);
        let known = known.or_else(|| *by_small_letters.get(&text.to_lowercase())?);
        let id = known.cloned().unwrap_or_else(|| text.into());
        let objection = match rows_of.get(&id) {
            Some(first) => format!("is the id in row {first} too."),
            None if known.is_some() => String::new(),
            None if !is_valid_id(text) => format!("cannot be an id. {ID_RULE}"),
            None if self.edit.seen().ground.hex(text).is_some() => {
                "cannot be an id, since it is the label of a hex.".into()
            }
            None if self.game.formations.contains_key(text) => {
                "is the id of a formation, so a unit cannot have it.".into()
            }
            None if self.ids.is_taken(text) => {
                "is the id of something that a variant, a scenario or an addendum adds or removes."
                    .into()
            }
            None => String::new(),
        };
        if !objection.is_empty() {
            self.fault(Some(row.number), Some(index), || {
                format!("{} {objection}", quoted(text))
            });
            return None;
        }
        rows_of.insert(id.clone(), row.number);
        Some(id)
    }

    /// Rows of one name in one formation are paired with such units in order.
    fn id_by_name(
        &mut self,
        row: &'a Row,
        namesakes: &mut Namesakes,
        met: &mut HashSet<(String, String)>,
    ) -> Option<UnitId> {
        let index = self
            .mapping
            .index_of(Attribute::Name)
            .or(self.mapping.index_of(Attribute::Id));
        let Some((_, name)) = self.text(row, Attribute::Name) else {
            if index.is_some_and(|index| row.cell(index).is_empty()) {
                self.fault(Some(row.number), index, || {
                    "The unit has neither an id nor a name.".into()
                });
            }
            return None;
        };
        let formation = self.peek(row, Attribute::Formation);
        let side = self.peek(row, Attribute::Side);
        let side = self.sides.find(side, None).ok();
        let is_its = |&(_, own): &(&UnitId, Option<&FormationId>)| {
            (formation.is_empty()
                || own.is_some_and(|own| self.formations.may_mean(formation, own.as_str())))
                && side.is_none_or(|side| {
                    self.game
                        .side_of(own)
                        .is_some_and(|own| own.as_str() == side)
                })
        };
        let units = namesakes.entry(folded(name)).or_default();
        let found = units.iter().rposition(is_its);
        if found.is_some_and(|found| {
            units[..found]
                .iter()
                .any(|other| other.1 != units[found].1 && is_its(other))
        }) {
            self.fault(Some(row.number), index, || {
                format!(
                    "More than one formation has a unit {}. Give its id, or its formation's id.",
                    quoted(name)
                )
            });
            return None;
        }
        let is_repeated = !met.insert((folded(name), format!("{} {side:?}", folded(formation))));
        if is_repeated && found.is_none() && !std::mem::replace(&mut self.has_noted_repeat, true) {
            let number = row.number;
            let name = quoted(name);
            self.plan.notes.push(format!(
                "Row {number} repeats {name} in its formation. Each such row is a unit of its own."
            ));
        }
        Some(found.map_or_else(
            || self.ids.make(name, Kind::Unit),
            |found| units.remove(found).0.clone(),
        ))
    }
}
