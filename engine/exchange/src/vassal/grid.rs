//! A grid that snaps to our hexes and names them as we do. The arithmetic follows VASSAL's `HexGrid`
//! and `HexGridNumbering`, whose columns are our lines of hexes, be those upright or level.

use super::xml::Element;
use kurbo::{Affine, Point, Rect};
use sandtable_format::hex::scheme::{ColumnsFrom, Letters, Order, RowsFrom, Slant};
use sandtable_format::hex::{HEX_WIDTH, Hex, Orientation, Shifted};
use sandtable_format::model::Ground;
use sandtable_scene::render::raster::Pixels;

/// Pixels across a hex's flats. VASSAL halves it in whole numbers.
const ACROSS: f64 = 96.0;
/// Pixels to a map unit.
pub const SCALE: f64 = ACROSS / HEX_WIDTH;
const BETWEEN_LINES: f64 = 1.5 * SCALE;

pub struct Grid {
    /// The first hex's centre, which VASSAL wants on a whole pixel.
    origin: Point,
    pub to_pixels: Affine,
}

impl Grid {
    pub fn new(ground: &Ground, bounds: Rect) -> Self {
        let first = ground.layout.centre(Hex::new(0, 0));
        let origin = ((first - bounds.origin()) * SCALE).round().to_point();
        Self {
            origin,
            to_pixels: Affine::translate(-first.to_vec2())
                .then_scale(SCALE)
                .then_translate(origin.to_vec2()),
        }
    }

    /// Where VASSAL snaps to. It cuts the fraction off, and joins stacks only at the very same pixel.
    pub fn centre(&self, ground: &Ground, hex: Hex) -> Point {
        let exact = self.to_pixels * ground.layout.centre(hex);
        match ground.layout.orientation {
            Orientation::Flat => Point::new(
                (BETWEEN_LINES * f64::from(hex.column) + self.origin.x).trunc(),
                exact.y.round(),
            ),
            Orientation::Pointy => Point::new(
                exact.x.round(),
                (BETWEEN_LINES * f64::from(hex.row) + self.origin.y).trunc(),
            ),
        }
    }

    pub fn element(&self, ground: &Ground, board: Pixels) -> Element {
        let numbering = ground.numbering;
        let scheme = ground.numbering.scheme;
        let is_doubled = |hex| {
            numbering
                .label(hex)
                .bytes()
                .filter(u8::is_ascii_uppercase)
                .count()
                < 2
        };
        // VASSAL has no slanted count, and no letters that run on as AA, AB. There each hex is a named point.
        if scheme.slant != Slant::None
            || (scheme.letters == Letters::Running
                && !numbering.corners().into_iter().all(is_doubled))
        {
            let region = |hex| {
                let at = self.centre(ground, hex);
                Element::board("Region")
                    .with("name", numbering.label(hex))
                    .with("originx", at.x)
                    .with("originy", at.y)
            };
            return Element::board("RegionGrid")
                .with("snapto", true)
                .with("visible", false)
                .holding(ground.hexes().map(region));
        }
        let is_sideways = ground.layout.orientation == Orientation::Pointy;
        // Each of these is for our column, then our row.
        let descends = [
            scheme.columns_from == ColumnsFrom::East,
            scheme.rows_from == RowsFrom::South,
        ];
        let counted_down_from = [
            f64::from(board.width) / ACROSS,
            f64::from(board.height) / BETWEEN_LINES,
        ]
        .map(|it| it.round() as i32);
        let first = numbering.numbers(Hex::new(0, 0));
        let leads = usize::from(scheme.order != Order::ColumnRow);
        let mut labels = Element::board("mapgrid.HexGridNumbering");
        for (prefix, axis) in [
            ("h", usize::from(is_sideways)),
            ("v", usize::from(!is_sideways)),
        ] {
            let is_lettered = scheme.letters != Letters::None && axis == leads;
            let offset = first[axis]
                - i32::from(is_lettered)
                - if descends[axis] {
                    counted_down_from[axis]
                } else {
                    0
                };
            labels = labels
                .with(
                    &format!("{prefix}Type"),
                    if is_lettered { "A" } else { "N" },
                )
                .with(&format!("{prefix}Off"), offset)
                .with(
                    &format!("{prefix}Leading"),
                    numbering.digits.saturating_sub(1),
                );
        }
        let labels = labels
            .with(
                "first",
                if leads == usize::from(is_sideways) {
                    "H"
                } else {
                    "V"
                },
            )
            .with("sep", "")
            .with("hDescend", descends[0])
            .with("vDescend", descends[1])
            .with("stagger", ground.layout.shifted == Shifted::Odd)
            .with("visible", false);
        let (x, y) = if is_sideways {
            (self.origin.y, self.origin.x)
        } else {
            self.origin.into()
        };
        let grid = Element::board("HexGrid")
            .with("dx", BETWEEN_LINES)
            .with("dy", ACROSS)
            .with("x0", x)
            .with("y0", y);
        grid.with("sideways", is_sideways)
            .with("visible", false)
            .holding([labels])
    }
}

/// A named part of a board, in which nothing snaps.
pub fn zone(name: &str, rect: Rect) -> Element {
    let path = sandtable_scene::Drawing::square(rect.round())
        .map(|corner| format!("{},{}", corner.x, corner.y))
        .join(";");
    Element::board("mapgrid.Zone")
        .with("name", name)
        .with("path", path)
        .with_expression("locationFormat", "$name$")
        .with("useParentGrid", false)
}
