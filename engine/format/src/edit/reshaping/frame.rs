//! The map's new size, layout and numbering, and where each old hex is in them.

use super::{Reshaping, Resize};
use crate::document::Value;
use crate::edit::{Outcome, refuse};
use crate::hex::{Hex, Layout, Numbering, Orientation};
use crate::layers::Applier;
use crate::model::{Ground, MAX_MAP_SIDE, Reading, Reference, Shape, kind_at, paths, references};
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

const NO_HEX_LEFT: &str = "That would leave no hex of the map.";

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
                    return refuse(NO_HEX_LEFT);
                }
            }
        }
        if let Some(flaw) = new.numbering.flaw() {
            return refuse(flaw.to_string());
        }
        new.vet_ids(file)?;
        Ok(new)
    }

    fn resize(&mut self, resize: &Resize) -> Outcome {
        self.columns = resized(self.columns, resize.west, resize.east)?;
        self.rows = resized(self.rows, resize.north, resize.south)?;
        self.first = Hex::new(resize.west, resize.north);
        self.zones_follow = resize.zones_follow;
        let lines_before = match self.layout.orientation {
            Orientation::Flat => resize.west,
            Orientation::Pointy => resize.north,
        };
        // An odd number of lines before the first makes the even ones odd.
        if lines_before % 2 != 0 {
            self.layout.shifted = self.layout.shifted.opposite();
        }
        let old = self.old.numbering;
        let afresh = Numbering::new(old.scheme, self.layout, self.columns, self.rows);
        let mut kept = afresh.counting_so_that(self.first, old.numbers(Hex::new(0, 0)));
        // Digits that the file states for no need stay stated.
        if old.scheme.digits.is_none() || old.in_digits(old.digits).scheme.digits.is_some() {
            kept = kept.in_digits(old.digits);
        }
        self.could_keep_labels = kept.flaw().is_none();
        self.numbering = if self.could_keep_labels && !resize.renumbers {
            kept
        } else if afresh.digits_needed() > afresh.digits {
            afresh.in_digits(afresh.digits_needed().min(4))
        } else {
            afresh
        };
        Ok(())
    }

    /// Finds the ids that read as labels, and refuses one that would become a hex's.
    fn vet_ids(&mut self, file: &Value) -> Outcome {
        let mut ids = Vec::new();
        references(file, |it| {
            let resembles_label = self.old.numbering.resembles_label(it.name)
                || self.numbering.resembles_label(it.name);
            if resembles_label
                && it.kind.shuns_labels()
                && (it.defines || is_path_to_thing(file, it))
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
                return refuse(format!(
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

    /// Where a hex of the old map is in the new.
    pub(super) fn moved(&self, old: Hex) -> Hex {
        Hex::new(old.column + self.first.column, old.row + self.first.row)
    }

    /// Where a hex of the new map was in the old, or would have been.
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

    /// The old and new label of one hex, if labels change.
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
        if self.layout.shifted != self.old.layout.shifted {
            document.put(map.key("shifted").keys(), self.layout.shifted.word().into());
        }
        self.write_numbering(document);
    }

    /// A key that comes to have its usual value is taken out.
    fn write_numbering(&self, document: &mut Value) {
        let numbering = paths::map().key("numbering");
        let [old, new] = [self.old.numbering, self.numbering].map(stated);
        for key in old.keys().chain(new.keys()) {
            let path = numbering.key(key);
            let usual = Shape::field_at(&path).and_then(|field| field.default.clone());
            let [old, new] = [&old, &new]
                .map(|table| table.get(key).cloned().map(Value::from).or(usual.clone()));
            if old == new {
                continue;
            }
            if new != usual
                && let Some(value) = new
            {
                document.put(path.keys(), value);
            } else {
                document.take(path.keys());
            }
        }
        if old != new && document.get(&numbering) == Some(&Value::empty_table()) {
            document.take(numbering.keys());
        }
    }
}

/// How many columns or rows there are once two opposite edges have gained so many.
fn resized(count: i32, a: i32, b: i32) -> Outcome<i32> {
    let left_of_old = count.saturating_add(a.min(0)).saturating_add(b.min(0));
    if left_of_old < 1 {
        return refuse(NO_HEX_LEFT);
    }
    let count = count.saturating_add(a).saturating_add(b);
    let most = MAX_MAP_SIDE as i32;
    if count > most {
        return refuse(format!("A map has at most {most} columns and {most} rows."));
    }
    Ok(count)
}

/// Whether a mention is in a change's path to a thing of its kind. That may add a thing that nothing else defines.
fn is_path_to_thing(file: &Value, mention: Reference) -> bool {
    if mention.path.last() != "path" {
        return false;
    }
    let path = file
        .get(mention.path)
        .and_then(|it| it.as_text()?.parse().ok());
    path.is_some_and(|path| kind_at(&path) == Some(mention.kind))
}

fn stated(numbering: Numbering) -> toml::Table {
    toml::Table::try_from(numbering.scheme).unwrap_or_default()
}
