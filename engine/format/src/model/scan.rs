//! A picture of the map: a scan to trace, or the map's art.

use super::PicturePath;
use crate::hex::{Hex, Layout};
use kurbo::{Affine, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

/// How much of the picture shows while it is traced, in percent.
const USUAL_OPACITY: u32 = 65;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Scan {
    /// The picture, in the game's folder or below.
    pub picture: Option<PicturePath>,
    /// Where its middle lies: east and south of the first hex's centre. The unit is a hex's centre to its corner.
    #[schemars(length(equal = 2))]
    pub centre: Option<Vec<f64>>,
    /// A line that runs to the right in the picture and is as long as its longer side, in the same measure.
    #[schemars(length(equal = 2))]
    pub across: Option<Vec<f64>>,
    /// A line as long that runs down the picture.
    #[schemars(length(equal = 2))]
    pub down: Option<Vec<f64>>,
    /// How much of the picture shows while it is traced, in percent.
    #[schemars(range(max = 100), extend("default" = USUAL_OPACITY))]
    pub opacity: Option<u32>,
    /// The picture is shown in place of the drawn map, in the playtest too.
    #[serde(default)]
    pub art: bool,
    /// The hex grid and its numbers are drawn over the art.
    #[serde(default)]
    pub grid: bool,
}

impl Scan {
    /// Takes the picture, with its middle at the origin and a longer side of 1, to map units from the first hex's
    /// centre. There is none until it has been aligned.
    pub fn alignment(&self) -> Option<Affine> {
        let pair = |numbers: &Option<Vec<f64>>| <[f64; 2]>::try_from(numbers.as_deref()?).ok();
        let [a, b] = pair(&self.across)?;
        let [c, d] = pair(&self.down)?;
        let [x, y] = pair(&self.centre)?;
        Some(Affine::new([a, b, c, d, x, y]))
            .filter(|it| it.is_finite() && it.determinant().abs() > 1e-3)
    }

    /// The same, to the sheet.
    pub fn placement(&self, layout: Layout) -> Option<Affine> {
        Some(self.alignment()?.then_translate(Self::origin(layout)))
    }

    /// What an alignment is measured from.
    pub fn origin(layout: Layout) -> Vec2 {
        layout.centre(Hex::new(0, 0)).to_vec2()
    }

    /// How much of the picture shows while it is traced, in percent.
    pub fn opacity(&self) -> u32 {
        self.opacity.unwrap_or(USUAL_OPACITY)
    }
}
