//! The map's new size, layout and numbering, and where each old hex is in them.

use super::{Reshaping, Resize};
use crate::document::Value;
use crate::edit::{EditError, Outcome};
use crate::hex::{Hex, Layout, Numbering, Orientation, Shifted};
use crate::layers::Applier;
use crate::model::{Ground, MAX_MAP_SIDE, Reading, Shape, kind_at, paths, references};
use rustc_hash::FxHashSet;

pub(super) struct Reframing {
    pub old: Ground,
    pub layout: Layout,
    pub numbering: Numbering,
    pub columns: i32,
    pub rows: i32,
    /// Where the old first hex now is.
    pub first: Hex,
    cut: FxHashSet<Hex>,
    pub zones_follow: bool,
    pub could_keep_labels: bool,
    /// Ids that read as labels beyond the frame, and are no hexes.
    pub lookalikes: FxHashSet<String>,
}

fn refused<T>(reason: impl ToString) -> Outcome<T> {
    Err(EditError::Refused(reason.to_string()))
}

impl Reframing {
    pub(super) fn new(file: &Value, reshaping: &Reshaping) -> Outcome<Self> {
        let old = Applier::new(file).frame;
        let mut new = Self {
            layout: old.layout,
            numbering: old.numbering,
            columns: old.columns,
            rows: old.rows,
            first: Hex::new(0, 0),
            cut: FxHashSet::default(),
            zones_follow: false,
            could_keep_labels: false,
            lookalikes: FxHashSet::default(),
            old,
        };
        match reshaping {
            Reshaping::Resize(resize) => new.resize(resize)?,
            Reshaping::Renumber(scheme) => new.numbering = new.numbering.with(*scheme),
            Reshaping::CutOut(hexes) => {
                new.cut = hexes.iter().copied().collect();
                if Reading::of(file.clone())
                    .ground
                    .hexes()
                    .all(|hex| new.cut.contains(&hex))
                {
                    return refused("That would leave no hex of the map.");
                }
            }
        }
        new.numbering.flaw().map_or(Ok(()), refused)?;
        new.vet_ids(file)?;
        Ok(new)
    }

    fn resize(
        &mut self,
        &Resize {
            north,
            east,
            south,
            west,
            renumbers,
            zones_follow,
        }: &Resize,
    ) -> Outcome {
        let old = self.old.numbering;
        let most = MAX_MAP_SIDE as i32;
        for (count, a, b) in [
            (&mut self.columns, west, east),
            (&mut self.rows, north, south),
        ] {
            if count.saturating_add(a.min(0)).saturating_add(b.min(0)) < 1 {
                return refused("That would leave no hex of the map.");
            }
            *count = count.saturating_add(a).saturating_add(b);
            if *count > most {
                return refused(format!("A map has at most {most} columns and {most} rows."));
            }
        }
        self.first = Hex::new(west, north);
        self.zones_follow = zones_follow;
        // An odd number of lines before the first makes the even ones odd.
        if (if self.layout.orientation == Orientation::Flat {
            west
        } else {
            north
        }) % 2
            != 0
        {
            self.layout.shifted = if self.layout.shifted == Shifted::Even {
                Shifted::Odd
            } else {
                Shifted::Even
            };
        }
        let afresh = Numbering::new(old.scheme, self.layout, self.columns, self.rows);
        let mut kept = afresh.counting_so_that(self.first, old.numbers(Hex::new(0, 0)));
        // Digits that the file states for no need stay stated.
        if old.scheme.digits.is_none() || old.in_digits(old.digits).scheme.digits.is_some() {
            kept = kept.in_digits(old.digits);
        }
        self.could_keep_labels = kept.flaw().is_none();
        self.numbering = match afresh.digits_needed() {
            _ if self.could_keep_labels && !renumbers => kept,
            needed if needed > afresh.digits => afresh.in_digits(needed.min(4)),
            _ => afresh,
        };
        Ok(())
    }

    fn vet_ids(&mut self, file: &Value) -> Outcome {
        let mut ids = Vec::new();
        references(file, |it| {
            // A change's path may add a thing that nothing else defines.
            let added = || {
                let named = file.get(it.path)?.as_text()?.parse().ok()?;
                if it.path.last() == "path" {
                    Some(named)
                } else {
                    None
                }
            };
            let is_id = self.old.numbering.resembles_label(it.name)
                || self.numbering.resembles_label(it.name);
            if is_id
                && it.kind.shuns_labels()
                && (it.defines || added().is_some_and(|path| kind_at(&path) == Some(it.kind)))
            {
                ids.push((it.kind, it.name.to_owned()));
            }
        });
        for (kind, id) in ids {
            if !self.old.is_label(&id)
                && self
                    .numbering
                    .hex(&id)
                    .is_some_and(|hex| self.in_frame(hex))
            {
                let noun = kind.noun();
                return refused(format!(
                    "“{id}” is the id of a {noun}, and would become a hex's label. Change that id first."
                ));
            }
            self.lookalikes.insert(id);
        }
        Ok(())
    }

    fn in_frame(&self, hex: Hex) -> bool {
        (0..self.columns).contains(&hex.column) && (0..self.rows).contains(&hex.row)
    }

    pub(super) fn moved(&self, old: Hex) -> Hex {
        Hex::new(old.column + self.first.column, old.row + self.first.row)
    }

    pub(crate) fn source_of(&self, new: Hex) -> Hex {
        Hex::new(new.column - self.first.column, new.row - self.first.row)
    }

    pub(crate) fn falls_off(&self, old: Hex) -> bool {
        self.old.in_frame(old) && (self.cut.contains(&old) || !self.in_frame(self.moved(old)))
    }

    pub(crate) fn nearest_old(&self, hex: Hex) -> Hex {
        Hex::new(
            hex.column.min(self.old.columns - 1).max(0),
            hex.row.min(self.old.rows - 1).max(0),
        )
    }

    pub(super) fn relabelled(&self) -> Option<[String; 2]> {
        let survivors = self
            .numbering
            .corners()
            .map(|corner| self.nearest_old(self.source_of(corner)));
        let labels = survivors.map(|hex| {
            [
                self.old.numbering.label(hex),
                self.numbering.label(self.moved(hex)),
            ]
        });
        labels.into_iter().find(|[old, new]| old != new)
    }

    /// Writes the keys that differ, and leaves the rest as their author wrote them.
    pub(super) fn write(&self, document: &mut Value) {
        let map = paths::map();
        for (key, count) in [("columns", self.columns), ("rows", self.rows)] {
            if document.get(&map.key(key)).is_some() {
                document.put(map.key(key).keys(), count.into());
            }
        }
        let shifted = map.key("shifted");
        if self.layout.shifted != self.old.layout.shifted {
            document.put(
                shifted.keys(),
                if self.layout.shifted == Shifted::Even {
                    "even"
                } else {
                    "odd"
                }
                .into(),
            );
        }
        let numbering = map.key("numbering");
        let [old, new] = [self.old.numbering, self.numbering].map(stated);
        for key in old.keys().chain(new.keys()) {
            let path = numbering.key(key);
            let usual = Shape::field_at(&path).and_then(|field| field.default.clone());
            let [old, new] = [&old, &new]
                .map(|table| table.get(key).cloned().map(Value::from).or(usual.clone()));
            match new {
                _ if old == new => {}
                Some(value) if Some(&value) != usual.as_ref() => {
                    _ = document.put(path.keys(), value)
                }
                _ => _ = document.take(path.keys()),
            }
        }
        if old != new && document.get(&numbering) == Some(&Value::empty_table()) {
            document.take(numbering.keys());
        }
    }
}

fn stated(numbering: Numbering) -> toml::Table {
    toml::Table::try_from(numbering.scheme).unwrap_or_default()
}
