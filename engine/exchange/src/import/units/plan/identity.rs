//! Which unit each row is: by its id or, without one, by its name and formation.

use super::super::Attribute;
use super::super::cells::quoted;
use super::super::roster::folded;
use super::super::table::Row;
use super::reader::Planner;
use sandtable_format::model::{FormationId, ID_RULE, Kind, UnitId, is_valid_id};
use std::collections::{HashMap, HashSet};

/// The units of each name that no row has claimed yet, last first.
type Namesakes<'a> = HashMap<String, Vec<(&'a UnitId, Option<&'a FormationId>)>>;

impl<'a> Planner<'a> {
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
        let mut ids = Vec::new();
        for row in rows {
            ids.push(self.stated_id(row, &by_small_letters, &mut rows_of));
        }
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
            Some(first) => Some(format!("is the id in row {first} too.")),
            None if known.is_some() => None,
            None => self.objection_to_new_id(text),
        };
        if let Some(objection) = objection {
            self.fault(Some(row.number), Some(index), || {
                format!("{} {objection}", quoted(text))
            });
            return None;
        }
        rows_of.insert(id.clone(), row.number);
        Some(id)
    }

    /// Why a new unit cannot have an id. It reads on from the id.
    fn objection_to_new_id(&self, id: &str) -> Option<String> {
        if !is_valid_id(id) {
            return Some(format!("cannot be an id. {ID_RULE}"));
        }
        let objection = if self.edit.seen().ground.hex(id).is_some() {
            "cannot be an id, since it is the label of a hex."
        } else if self.game.formations.contains_key(id) {
            "is the id of a formation, so a unit cannot have it."
        } else if self.ids.is_taken(id) {
            "is the id of something that a variant, a scenario or an addendum adds or removes."
        } else {
            return None;
        };
        Some(objection.into())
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
        let fits = |&(_, own): &(&UnitId, Option<&FormationId>)| {
            let is_in_formation = formation.is_empty()
                || own.is_some_and(|own| self.formations.may_mean(formation, own.as_str()));
            let is_of = |side| self.game.side_of(own).is_some_and(|it| it.as_str() == side);
            is_in_formation && side.is_none_or(is_of)
        };
        let units = namesakes.entry(folded(name)).or_default();
        let found = units.iter().rposition(fits);
        let is_ambiguous = found.is_some_and(|found| {
            let (_, own) = units[found];
            units[..found]
                .iter()
                .any(|other| other.1 != own && fits(other))
        });
        if is_ambiguous {
            self.fault(Some(row.number), index, || {
                format!(
                    "More than one formation has a unit {}. Give its id, or its formation's id.",
                    quoted(name)
                )
            });
            return None;
        }
        let is_repeated = !met.insert((folded(name), format!("{} {side:?}", folded(formation))));
        if is_repeated && found.is_none() && !self.has_noted_repeat {
            self.has_noted_repeat = true;
            let number = row.number;
            let name = quoted(name);
            self.plan.notes.push(format!(
                "Row {number} repeats {name} in its formation. Each such row is a unit of its own."
            ));
        }
        let Some(found) = found else {
            return Some(self.ids.make(name, Kind::Unit));
        };
        let (id, _) = units.remove(found);
        Some(id.clone())
    }
}
