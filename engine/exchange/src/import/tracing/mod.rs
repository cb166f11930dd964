//! Reading a map from its picture: where its hexes lie, and what terrain is in them.
//!
//! Points of a picture are measured from its middle, with its longer side as the unit.

mod count_hexes;
mod lattice;
mod proposal;

pub use count_hexes::find_lattice;
pub use lattice::{Corners, Lattice};
pub use proposal::{Guess, Swatches};

use kurbo::{Affine, Vec2};

/// Takes a point of a picture to its pixels.
fn to_pixels((width, height): (u32, u32)) -> Affine {
    Affine::scale(width.max(height).into())
        .then_translate(Vec2::new(width.into(), height.into()) / 2.0)
}

/// The picture with each pixel the mean of several, if it is more than `side` long, and on white where it is clear.
fn reduced(picture: &image::RgbaImage, side: u32) -> image::RgbImage {
    let (width, height) = picture.dimensions();
    let share = (f64::from(side) / f64::from(width.max(height))).min(1.0);
    let [width, height] =
        [width, height].map(|length| ((f64::from(length) * share).round() as u32).max(1));
    let smaller = (share < 1.0).then(|| image::imageops::thumbnail(picture, width, height));
    let on_white = |x, y| {
        let [r, g, b, alpha] = smaller
            .as_ref()
            .unwrap_or(picture)
            .get_pixel(x, y)
            .0
            .map(u32::from);
        image::Rgb([r, g, b].map(|part| (255 - (255 - part) * alpha / 255) as u8))
    };
    image::RgbImage::from_fn(width, height, on_white)
}
