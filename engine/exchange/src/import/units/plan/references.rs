//! The formation and the type that a row gives its unit, and making those that the game lacks.

use super::super::Attribute;
use super::super::cells::quoted;
use super::super::roster::{Miss, folded};
use super::super::table::Row;
use super::MAX_FAULTS;
use super::reader::{Planner, Said};
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{kindred_type, new_unit_type};
use sandtable_format::model::{FormationId, Game, Kind, SideId, name_or_id};

impl<'a> Planner<'a> {
    /// A new unit must have both.
    pub(super) fn reference_of_new_unit(&mut self, row: &'a Row, attribute: Attribute) -> Said {
        let index = self.mapping.index_of(attribute);
        if attribute == Attribute::Formation && index.is_none() {
            return self.formation_of_side(row);
        }
        let said = self.reference(row, attribute, None);
        if index.is_none_or(|index| row.cell(index).is_empty()) {
            let key = attribute.key();
            let heading = attribute.heading();
            self.fault(Some(row.number), index, || match index {
                Some(_) => format!("A new unit needs a {key}."),
                None => format!("A new unit needs a {key}, and no column is headed {heading}."),
            });
        }
        said
    }

    /// The id of the formation or the type that a cell names. `before` is the one that the unit has.
    pub(super) fn reference(
        &mut self,
        row: &'a Row,
        attribute: Attribute,
        before: Option<&Value>,
    ) -> Said {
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
        let miss = match roster.find(text, side.as_ref()) {
            Ok(id) => return Some(Some(id.into())),
            Err(miss) => miss,
        };
        let own = before.and_then(Value::as_text);
        if side.is_none() && own.is_some_and(|own| roster.may_mean(text, own)) {
            return None;
        }
        let is_unknown = matches!(miss, Miss::Unknown);
        self.plan.names_missing |= is_unknown;
        // An unknown name is told of once, or it would bury every other fault.
        let name = (attribute, folded(text));
        let is_told = is_unknown && self.unknown.contains(&name);
        let problem = if is_unknown && self.mapping.adds_missing {
            match self.make(attribute, text, side) {
                Ok(id) => return Some(Some(id.into())),
                Err(problem) => problem,
            }
        } else if !is_told && self.plan.faults.len() < MAX_FAULTS {
            roster.explain(text, side.as_ref(), miss)
        } else {
            // It will not be shown, and seeking the nearest name is slow.
            String::new()
        };
        if is_unknown {
            self.unknown.insert(name);
        }
        if !is_told {
            self.fault(Some(row.number), Some(index), || problem);
        }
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
        let is_first_time = self.unknown.insert((Attribute::Formation, folded(&name)));
        if is_first_time {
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
        let is_formation = attribute == Attribute::Formation;
        let side = if is_formation {
            let side = side.or(self.mapping.side.clone());
            Some(side.ok_or_else(|| format!("The new formation {} needs a side.", quoted(name)))?)
        } else {
            None
        };
        let key = (side.clone(), folded(name));
        if let Some(id) = self.made.get(&key) {
            return Ok(id.clone());
        }
        let id = match &side {
            Some(side) => self.add_formation(name, side),
            None => self.add_unit_type(name),
        };
        self.made.insert(key, id.clone());
        Ok(id)
    }

    fn add_formation(&mut self, name: &str, side: &SideId) -> String {
        let id: String = self.ids.make(name, Kind::Formation);
        let belonging = match empty_army_of(self.game, side) {
            Some(army) => ("parent", army.into()),
            None => ("side", side.into()),
        };
        let path = Path::of(["formations", &id]);
        let formation = named(&id, name, vec![belonging]);
        self.plan.additions.push((Kind::Formation, path, formation));
        id
    }

    fn add_unit_type(&mut self, name: &str) -> String {
        let id: String = self.type_ids.make(name, Kind::UnitType);
        let values = new_unit_type(self.game, name);
        if let Some((_, role)) = values.iter().find(|(key, _)| *key == "role") {
            let name = quoted(name);
            let note =
                format!("The new type {name} has the role {role}, so its units do not fight.");
            self.plan.notes.push(note);
        }
        if let Some(kindred) = kindred_type(self.game, name) {
            let name = quoted(name);
            let kindred = quoted(&self.game.name_of(Kind::UnitType, kindred));
            let note = format!("The new type {name} moves like {kindred}.");
            self.plan.notes.push(note);
        }
        let path = Path::of(["unit_types", &id]);
        let unit_type = named(&id, name, values);
        self.plan.additions.push((Kind::UnitType, path, unit_type));
        id
    }
}

/// A table of some values, which begins with the name unless the id gives that.
fn named(id: &str, name: &str, mut values: Vec<(&'static str, Value)>) -> Value {
    if name != id && name_or_id(None, id) != name {
        values.insert(0, ("name", name.into()));
    }
    Value::table(values)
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
