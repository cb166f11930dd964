//! Edits of the scan under the map, and of the terrain that is traced from it.

use super::{Edit, Outcome};
use crate::document::Value;
use crate::hex::{Hex, Layout};
use crate::model::{PicturePath, paths};
use kurbo::{Affine, Vec2};

impl Edit<'_> {
    /// Another picture keeps the place of the one before, as a better scan of the same sheet would.
    pub fn set_scan(&mut self, picture: &PicturePath) -> Outcome {
        match self.get(&paths::scan()).and_then(Value::as_table) {
            Some(_) => self.set(&paths::scan().key("picture"), picture),
            None => self.set(&paths::scan(), Value::table([("picture", picture.into())])),
        }
    }

    /// See [`crate::model::Scan::alignment`].
    pub fn align_scan(&mut self, alignment: Affine) -> Outcome {
        let [a, b, c, d, x, y] = alignment.as_coeffs();
        let scan = paths::scan();
        self.set(&scan.key("centre"), rounded(Vec2::new(x, y)))?;
        self.set(&scan.key("across"), rounded(Vec2::new(a, b)))?;
        self.set(&scan.key("down"), rounded(Vec2::new(c, d)))
    }

    /// Moves the scan, if there is one, by map units from the first hex's centre.
    pub(crate) fn shift_scan(&mut self, by: Vec2) -> Outcome {
        let path = paths::scan().key("centre");
        let Some([x, y]) = self.get(&path).and_then(Value::as_list) else {
            return Ok(());
        };
        match x.as_number().zip(y.as_number()) {
            // The step is rounded by itself, so that the step back restores the very numbers.
            Some(centre) if by != Vec2::ZERO => self.set(
                &path,
                rounded(Vec2::from(centre) + (by * PRECISION).round() / PRECISION),
            ),
            _ => Ok(()),
        }
    }

    /// Lays the hexes out as a picture has them. Each keeps its column and row.
    pub fn set_layout(&mut self, layout: Layout) -> Outcome {
        let now = self.applier.frame.layout;
        if layout.orientation != now.orientation {
            self.set(&paths::map().key("hexes"), layout.orientation.word())?;
        }
        if layout.shifted != now.shifted {
            self.set(&paths::map().key("shifted"), layout.shifted.word())?;
        }
        self.applier = crate::layers::Applier::new(&self.document);
        Ok(())
    }

    /// Gives each hex its terrains, by their indices in the game that the designer sees.
    pub fn paint_each<'t>(
        &mut self,
        hexes: impl IntoIterator<Item = (Hex, &'t [usize])>,
    ) -> Outcome {
        for (hex, kinds) in hexes {
            let ids = kinds
                .iter()
                .filter_map(|&kind| Some(self.seen.game.terrain.get_index(kind)?.0.as_str()));
            let mix = ids.collect::<Vec<_>>().join("+");
            self.set(&paths::hex_terrain(&self.label(hex)), mix)?;
        }
        Ok(())
    }

    /// The hexes that this transaction has given a terrain, even one that they had already.
    pub fn painted(&self) -> impl Iterator<Item = Hex> {
        self.writes
            .iter()
            .filter_map(|change| match change.path.words()[..] {
                ["map", "terrain", label] => self.seen.ground.hex(label),
                _ => None,
            })
    }
}

const PRECISION: f64 = 10_000.0;

fn rounded(pair: Vec2) -> Value {
    Value::list(
        [pair.x, pair.y].map(|length| Value::number((length * PRECISION).round() / PRECISION)),
    )
}
