//! Pictures of hex maps as a scanner or a camera gives them: turned, scaled, unevenly lit and grainy.

use kurbo::{Affine, Point, Vec2};
use rand::{Rng, SeedableRng};
use sandtable_format::hex::{HEX_WIDTH, Hex, Layout};

/// The ids of a new game's terrains, each with its ground and the colour of its stipple.
pub const TERRAINS: [(&str, [f64; 3], [f64; 3]); 4] = [
    ("Clear", [232.0, 222.0, 190.0], [226.0, 214.0, 180.0]),
    ("Woods", [165.0, 188.0, 130.0], [105.0, 140.0, 85.0]),
    ("Village", [226.0, 208.0, 170.0], [165.0, 85.0, 60.0]),
    ("Lake", [165.0, 200.0, 220.0], [160.0, 196.0, 218.0]),
];

pub struct Scanned {
    pub layout: Layout,
    pub columns: i32,
    pub rows: i32,
    pub size: (u32, u32),
    to_pixels: Affine,
}

impl Scanned {
    pub fn new(layout: Layout, columns: i32, rows: i32, radius: f64, degrees: f64) -> Self {
        let turned =
            Affine::rotate(degrees.to_radians()) * Affine::scale_non_uniform(radius, radius * 1.03);
        let map =
            kurbo::Rect::from_points(Point::ZERO, layout.centre(Hex::new(columns - 1, rows - 1)));
        let bounds = turned.transform_rect_bbox(map.inflate(2.5, 2.5));
        let size = (bounds.width() as u32, bounds.height() as u32);
        Self {
            layout,
            columns,
            rows,
            size,
            to_pixels: turned.then_translate(-bounds.origin().to_vec2()),
        }
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| Hex::new(column, row)))
    }

    /// An index into [`TERRAINS`].
    pub fn terrain(&self, hex: Hex) -> usize {
        [0, 1, 0, 0, 3, 1, 0, 2, 0]
            [((hex.column / 2) * 5 + (hex.row / 2) * 7 + hex.column * hex.row / 9) as usize % 9]
    }

    /// A hex's centre, from the picture's middle and with its longer side as the unit.
    pub fn centre(&self, hex: Hex) -> Point {
        let width = f64::from(self.size.0);
        let height = f64::from(self.size.1);
        let pixel = self.to_pixels * self.layout.centre(hex) - Vec2::new(width, height) / 2.0;
        Affine::scale(1.0 / width.max(height)) * pixel
    }

    pub fn corners(&self) -> [Hex; 3] {
        [
            Hex::new(0, 0),
            Hex::new(self.columns - 1, 0),
            Hex::new(0, self.rows - 1),
        ]
    }

    pub fn picture(&self, has_grid: bool) -> image::RgbImage {
        let to_sheet = self.to_pixels.inverse();
        let mut grain = rand_pcg::Pcg32::seed_from_u64(1);
        let normals = self
            .layout
            .neighbours(Hex::new(0, 0))
            .map(|it| self.layout.centre(it) - self.layout.centre(Hex::new(0, 0)));
        image::RgbImage::from_fn(self.size.0, self.size.1, |x, y| {
            let point = to_sheet * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            let hex = self.layout.hex_at(point);
            let off = point - self.layout.centre(hex);
            let from_centre = normals
                .iter()
                .map(|normal| normal.dot(off) / HEX_WIDTH)
                .fold(0.0, f64::max);
            let is_in_number =
                off.x.abs() < 0.3 && (off.y + 0.55).abs() < 0.09 && (off.x * 40.0).sin() > 0.0;
            let color = match () {
                _ if !(0..self.columns).contains(&hex.column)
                    || !(0..self.rows).contains(&hex.row) =>
                {
                    [245.0; 3]
                }
                _ if has_grid && (from_centre > 0.835 || is_in_number) => [110.0, 100.0, 85.0],
                _ if (point.x * 13.0).sin() * (point.y * 11.0).sin() > 0.3 => {
                    TERRAINS[self.terrain(hex)].2
                }
                _ => TERRAINS[self.terrain(hex)].1,
            };
            let light = 1.0 - 0.15 * f64::from(x) / f64::from(self.size.0);
            let speck = grain.random_range(-14.0..14.0);
            image::Rgb(color.map(|part| (part * light + speck) as u8))
        })
    }
}
