//! Carrying a line of a record from one size or numbering of the map to another.

use sandtable_format::hex::scheme::NumberingScheme;
use sandtable_format::hex::{Hex, Layout, MAX_FIRST_NUMBER, Numbering, Orientation, Shifted};
use sandtable_format::model::{Fate, Kind, MAX_MAP_SIDE, MAX_ORIGIN, Reading, rewrite_record};
use serde::{Deserialize, Serialize};

/// All that it takes to tell which ground a hex's label stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct MapFrame {
    hexes: Orientation,
    shifted: Shifted,
    numbering: NumberingScheme,
    columns: i32,
    rows: i32,
    /// As `map.origin` has it.
    origin: [i32; 2],
}

/// A line of a record with the labels of another frame.
pub(super) struct Relabelled {
    pub text: String,
    /// Whether it names ground that is not on the map. Such a label is written `old-0902`, as examples have it.
    pub is_stranded: bool,
}

impl MapFrame {
    /// The frame of a game's map.
    pub fn of(game: &Reading) -> Self {
        let ground = &game.ground;
        Self {
            hexes: ground.layout.orientation,
            shifted: ground.layout.shifted,
            numbering: ground.numbering.scheme,
            columns: ground.columns,
            rows: ground.rows,
            origin: game.game.map.as_ref().map_or([0, 0], |map| map.origin()),
        }
    }

    /// Whether a game could have it. One that comes from a file may be anything.
    pub(super) fn is_sound(&self) -> bool {
        let has_size = [self.columns, self.rows]
            .iter()
            .all(|side| (0..=MAX_MAP_SIDE as i32).contains(side));
        let has_origin = self
            .origin
            .iter()
            .all(|lines| (-MAX_ORIGIN..=MAX_ORIGIN).contains(lines));
        let has_first = self
            .numbering
            .first()
            .iter()
            .all(|first| (0..=MAX_FIRST_NUMBER).contains(first));
        has_size
            && has_origin
            && has_first
            && self
                .numbering
                .digits
                .is_none_or(|digits| (1..=4).contains(&digits))
    }

    fn labels(&self) -> Numbering {
        let layout = Layout {
            orientation: self.hexes,
            shifted: self.shifted,
        };
        Numbering::new(self.numbering, layout, self.columns, self.rows)
    }

    fn holds(&self, hex: Hex) -> bool {
        (0..self.columns).contains(&hex.column) && (0..self.rows).contains(&hex.row)
    }

    /// The lines of a record, with each hex labelled as it is in another frame.
    pub fn carry_record(&self, record: &str, new: &Self) -> String {
        self.relabel(record, new).text
    }

    pub(super) fn relabel(&self, line: &str, new: &Self) -> Relabelled {
        let old_labels = self.labels();
        let new_labels = new.labels();
        let mut is_stranded = false;
        let text = rewrite_record(line, |mention| {
            let is_place = mention.kind.targets().contains(&Kind::Hex);
            let Some(hex) = old_labels
                .hex(mention.name)
                .filter(|&hex| is_place && self.holds(hex))
            else {
                return Fate::Keep;
            };
            let moved = Hex::new(
                hex.column + new.origin[0] - self.origin[0],
                hex.row + new.origin[1] - self.origin[1],
            );
            if new.holds(moved) {
                return Fate::Rename(new_labels.label(moved).into());
            }
            is_stranded = true;
            Fate::Rename(format!("old-{}", mention.name).into())
        });
        Relabelled { text, is_stranded }
    }
}
