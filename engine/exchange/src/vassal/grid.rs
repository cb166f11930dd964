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

/// Where the hexes lie on the map's board.
pub struct Grid {
    /// The first hex's centre, which VASSAL wants on a whole pixel.
    origin: Point,
    pub to_pixels: Affine,
}

impl Grid {
    /// `bounds` is the part of the sheet that the board shows.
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

    /// The grid for the build file, of a board with so many pixels.
    pub fn element(&self, ground: &Ground, board: Pixels) -> Element {
        if vassal_can_number(ground) {
            self.hex_grid(ground, board)
        } else {
            self.region_grid(ground)
        }
    }

    /// Each hex is a named point.
    fn region_grid(&self, ground: &Ground) -> Element {
        let region = |hex| {
            let at = self.centre(ground, hex);
            Element::board("Region")
                .with("name", ground.numbering.label(hex))
                .with("originx", at.x)
                .with("originy", at.y)
        };
        Element::board("RegionGrid")
            .with("snapto", true)
            .with("visible", false)
            .holding(ground.hexes().map(region))
    }

    fn hex_grid(&self, ground: &Ground, board: Pixels) -> Element {
        let is_sideways = ground.layout.orientation == Orientation::Pointy;
        let origin = if is_sideways {
            Point::new(self.origin.y, self.origin.x)
        } else {
            self.origin
        };
        Element::board("HexGrid")
            .with("dx", BETWEEN_LINES)
            .with("dy", ACROSS)
            .with("x0", origin.x)
            .with("y0", origin.y)
            .with("sideways", is_sideways)
            .with("visible", false)
            .holding([hex_numbering(ground, board)])
    }
}

/// VASSAL has no slanted count, and no letters that run on as AA, AB.
fn vassal_can_number(ground: &Ground) -> bool {
    let numbering = ground.numbering;
    let letters_of = |hex| {
        numbering
            .label(hex)
            .bytes()
            .filter(u8::is_ascii_uppercase)
            .count()
    };
    let runs_past_z = numbering.scheme.letters == Letters::Running
        && numbering
            .corners()
            .into_iter()
            .any(|hex| letters_of(hex) > 1);
    numbering.scheme.slant == Slant::None && !runs_past_z
}

/// How our columns, or our rows, are counted.
struct Axis {
    first_number: i32,
    /// Whether its number comes first in a label.
    leads: bool,
    descends: bool,
    /// The number that VASSAL counts down from.
    highest: i32,
}

fn hex_numbering(ground: &Ground, board: Pixels) -> Element {
    let numbering = ground.numbering;
    let scheme = numbering.scheme;
    let [first_column, first_row] = numbering.numbers(Hex::new(0, 0));
    let columns = Axis {
        first_number: first_column,
        leads: scheme.order == Order::ColumnRow,
        descends: scheme.columns_from == ColumnsFrom::East,
        highest: (f64::from(board.width) / ACROSS).round() as i32,
    };
    let rows = Axis {
        first_number: first_row,
        leads: !columns.leads,
        descends: scheme.rows_from == RowsFrom::South,
        highest: (f64::from(board.height) / BETWEEN_LINES).round() as i32,
    };
    let (horizontal, vertical) = match ground.layout.orientation {
        Orientation::Flat => (&columns, &rows),
        Orientation::Pointy => (&rows, &columns),
    };
    let mut labels = Element::board("mapgrid.HexGridNumbering");
    for (prefix, axis) in [("h", horizontal), ("v", vertical)] {
        let is_lettered = scheme.letters != Letters::None && axis.leads;
        let kind = if is_lettered { "A" } else { "N" };
        let mut offset = axis.first_number - i32::from(is_lettered);
        if axis.descends {
            offset -= axis.highest;
        }
        labels = labels
            .with(&format!("{prefix}Type"), kind)
            .with(&format!("{prefix}Off"), offset)
            .with(
                &format!("{prefix}Leading"),
                numbering.digits.saturating_sub(1),
            );
    }
    labels
        .with("first", if horizontal.leads { "H" } else { "V" })
        .with("sep", "")
        .with("hDescend", columns.descends)
        .with("vDescend", rows.descends)
        .with("stagger", ground.layout.shifted == Shifted::Odd)
        .with("visible", false)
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
