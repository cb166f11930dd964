//! The symbols and size marks on counters.

use super::{Drawing, Face, Pen, ink};
use kurbo::{BezPath, PathEl, Point, Rect, Vec2};
use sandtable_format::model::{Color, UnitLook, UnitSize};
use std::collections::HashMap;
use std::sync::LazyLock;

/// Half the width and height of a symbol's frame, in map units.
const HALF_FRAME: Vec2 = Vec2::new(0.295, 0.195);

/// Each symbol's lines and its solid parts, as SVG paths in a frame from 0,0 to 30,20.
const ART: &[(UnitLook, &str, &str)] = {
    use UnitLook::*;
    &[
        (
            Spears,
            "M23 18.5 L23 7 M5 10.5 A6.5 6.5 0 0 1 18 10.5 A6.5 6.5 0 0 1 5 10.5Z",
            "M23 1.3 L25.2 7.5 L20.8 7.5Z M9.3 10.5 A2.2 2.2 0 0 1 13.7 10.5 A2.2 2.2 0 0 1 9.3 10.5Z",
        ),
        (
            Swords,
            "M7 17.5 L23 2.5 M23 17.5 L7 2.5 M7.5 11.5 L13 17.3 M22.5 11.5 L17 17.3",
            "",
        ),
        (
            Pikes,
            "M4 19 L11 6 M11 19 L18 6 M18 19 L25 6",
            "M13.5 1.2 L12.8 7 L9 5Z M20.5 1.2 L19.8 7 L16 5Z M27.5 1.2 L26.8 7 L23 5Z",
        ),
        (Archers, "M12 2 Q25 10 12 18Z M5 10 L25.5 10", ""),
        (
            Slingers,
            "M4 16 L17 4.5 A4.6 4.6 0 0 1 23 11.4Z",
            "M16.8 8.2 A2.4 2.4 0 0 1 21.6 8.2 A2.4 2.4 0 0 1 16.8 8.2Z",
        ),
        (HorseArchers, "M0 20 L30 0 M10 3 Q25 3 19 17Z", ""),
        (
            Knights,
            "",
            "M9 18 Q9 13 14.5 9.5 L11 10 L8.5 12 L6 9.5 L11.5 4 L12.5 1.5 L14.5 3.3 Q23.5 5 22 18Z",
        ),
        (
            Chariots,
            "M7 13 A5 5 0 0 1 17 13 A5 5 0 0 1 7 13Z M7 13 L17 13 M12 8 L12 18 M17 9 L28 6.5",
            "M6 8.5 L6 6 L13 5 L15 2 L18.5 2 L18.5 10 Q12 5 6 8.5Z",
        ),
        (
            Elephants,
            "M23 7 Q27.5 9 26 16",
            "M5 18 L5 9 Q5 4 11 4 L17 4 Q19 2 22 3 Q26 5 24 10 L20.5 12 L20.5 18 L16.8 18 L16.3 13.5 L9.5 13.5 L9 18Z",
        ),
        (
            Catapults,
            "M4 17 L26 17 M13 17 L19 8 L24 17 M21 15 L8 6",
            "M3.5 4.8 A2.8 2.8 0 0 1 9.1 4.8 A2.8 2.8 0 0 1 3.5 4.8Z",
        ),
        (
            Galleys,
            "M9 14 L7 18.5 M14 14 L12 18.5 M19 14 L17 18.5 M15 2 L15 11",
            "M3 5 Q4 10.5 8 10.5 L23 10.5 L24.5 7.5 L25 12 L28 14.5 L8 14.5 Q2 13 3 5Z M10.5 3 L19.5 3 L19.5 8.5 L10.5 8.5Z",
        ),
        (Infantry, "M0 20 L30 0 M0 0 L30 20", ""),
        (
            Skirmishers,
            "M0 20 L10 13.3 M20 6.7 L30 0 M0 0 L10 6.7 M20 13.3 L30 20",
            "M12.8 10 A2.2 2.2 0 0 1 17.2 10 A2.2 2.2 0 0 1 12.8 10Z",
        ),
        (Cavalry, "M0 20 L30 0", ""),
        (HeavyCavalry, "", "M0 20 L30 0 L30 20Z"),
        (
            Artillery,
            "",
            "M10.7 10 A4.3 4.3 0 0 1 19.3 10 A4.3 4.3 0 0 1 10.7 10Z",
        ),
        (
            HorseArtillery,
            "M0 20 L30 0",
            "M10.7 10 A4.3 4.3 0 0 1 19.3 10 A4.3 4.3 0 0 1 10.7 10Z",
        ),
        (
            Engineers,
            "M7 14.5 L7 6.5 L23 6.5 L23 14.5 M15 6.5 L15 14.5",
            "",
        ),
        (Supply, "M0 14 L30 14", ""),
        (
            Fort,
            "",
            "M7 17 L7 4 L10.6 4 L10.6 7 L13.2 7 L13.2 4 L16.8 4 L16.8 7 L19.4 7 L19.4 4 L23 4 L23 17 L17 17 L17 12 L13 12 L13 17Z",
        ),
        (
            Ships,
            "",
            "M4 14 L26 14 L22.5 18 L7.5 18Z M15.5 1.5 L23.5 12.5 L15.5 12.5Z M14 4 L14 12.5 L7 12.5Z",
        ),
        (
            MachineGuns,
            "M15 17 L15 3.5 M10.5 8 L15 3.5 L19.5 8 M10.5 12.5 L19.5 12.5",
            "",
        ),
        (Motorized, "M0 20 L30 0 M0 0 L30 20 M15 0 L15 20", ""),
        (
            Mechanized,
            "M0 20 L30 0 M0 0 L30 20 M10 5 L20 5 A5 5 0 0 1 20 15 L10 15 A5 5 0 0 1 10 5Z",
            "",
        ),
        (
            Armor,
            "M10 5 L20 5 A5 5 0 0 1 20 15 L10 15 A5 5 0 0 1 10 5Z",
            "",
        ),
        (
            Recon,
            "M0 20 L30 0 M10 5 L20 5 A5 5 0 0 1 20 15 L10 15 A5 5 0 0 1 10 5Z",
            "",
        ),
        (
            SelfPropelled,
            "M10 4.5 L20 4.5 A5.5 5.5 0 0 1 20 15.5 L10 15.5 A5.5 5.5 0 0 1 10 4.5Z",
            "M12.2 10 A2.8 2.8 0 0 1 17.8 10 A2.8 2.8 0 0 1 12.2 10Z",
        ),
        (AntiTank, "M0 20 L15 0.5 M15 0.5 L30 20", ""),
        (AntiAir, "M0 20 Q15 0 30 20", ""),
        (
            Rockets,
            "M10 7 L15 2.8 L20 7 M10 11 L15 6.8 L20 11",
            "M12 14.8 A3 3 0 0 1 18 14.8 A3 3 0 0 1 12 14.8Z",
        ),
        (
            Airborne,
            "M0 20 L30 0 M0 0 L30 20 M9 18 Q12 13.5 15 18 M15 18 Q18 13.5 21 18",
            "",
        ),
        (
            Mountain,
            "M0 20 L30 0 M0 0 L30 20",
            "M9.5 20 L15 13 L20.5 20Z",
        ),
        (
            Marines,
            "M15 2.5 L15 17 M11 6 L19 6 M7.5 11 Q9 17 15 17 Q21 17 22.5 11",
            "",
        ),
        (
            Aircraft,
            "",
            "M15 1.5 L16.5 4 L16.5 7 L26 11 L26 12.8 L16.5 11.3 L16.2 15 L19.5 17 L19.5 18.3 L10.5 18.3 L10.5 17 L13.8 15 L13.5 11.3 L4 12.8 L4 11 L13.5 7 L13.5 4Z",
        ),
        (Helicopters, "", "M5 5 L15 10 L5 15Z M25 5 L15 10 L25 15Z"),
        (Hq, "", ""),
    ]
};

/// What is drawn within a symbol's frame.
struct Symbol {
    lines: Vec<Figure>,
    solids: Vec<Figure>,
}

/// One run of points around the middle of a frame.
struct Figure {
    points: Vec<Vec2>,
    is_closed: bool,
}

static SYMBOLS: LazyLock<HashMap<UnitLook, Symbol>> = LazyLock::new(|| {
    let mut symbols = HashMap::new();
    for &(look, lines, solids) in ART {
        let symbol = Symbol {
            lines: figures(lines),
            solids: figures(solids),
        };
        symbols.insert(look, symbol);
    }
    symbols
});

/// Reads one of the paths of [`ART`].
fn figures(path: &str) -> Vec<Figure> {
    let place = |point: Point| {
        Vec2::new(
            (point.x / 15.0 - 1.0) * HALF_FRAME.x,
            (point.y / 10.0 - 1.0) * HALF_FRAME.y,
        )
    };
    let path = BezPath::from_svg(path).unwrap_or_default();
    let mut elements = Vec::new();
    kurbo::flatten(path, 0.05, |element| elements.push(element));
    let mut figures: Vec<Figure> = Vec::new();
    for element in elements {
        match (element, figures.last_mut()) {
            (PathEl::MoveTo(point), _) => figures.push(Figure {
                points: vec![place(point)],
                is_closed: false,
            }),
            (PathEl::LineTo(point), Some(figure)) => figure.points.push(place(point)),
            (_, Some(figure)) => {
                // A renderer cannot tell which way a side of no length runs.
                let first = figure.points[0];
                figure.points.pop_if(|last| (*last - first).length() < 1e-6);
                figure.is_closed = true;
            }
            (_, None) => {}
        }
    }
    figures
}

/// `fill` is the colour within its frame. A leader's star has no frame, and goes with the counter's `text`.
pub(super) fn draw(
    drawing: &mut Drawing,
    look: UnitLook,
    centre: Point,
    scale: f64,
    fill: Color,
    text: Color,
) {
    let Some(symbol) = SYMBOLS.get(&look) else {
        return draw_star(drawing, centre, scale, text);
    };
    let color = ink::legible_on(fill);
    let pen = Pen::new(color, 0.035).at_least(0.9);
    let frame = Drawing::square(Rect::from_center_size(
        centre,
        (HALF_FRAME * 2.0 * scale).to_size(),
    ));
    let placed =
        |figure: &Figure| Vec::from_iter(figure.points.iter().map(|&point| centre + point * scale));
    drawing.fill(frame, fill);
    for figure in &symbol.lines {
        if figure.is_closed {
            drawing.outline(placed(figure), pen);
        } else {
            drawing.line(placed(figure), pen);
        }
    }
    for figure in &symbol.solids {
        draw_solid(drawing, placed(figure), color);
    }
    drawing.outline(
        frame,
        Pen {
            color: ink::INK,
            ..pen
        },
    );
    if look == UnitLook::Hq {
        drawing
            .text("HQ", centre, Face::SansBold, 0.27 * scale, color)
            .widest = 0.5 * scale;
    }
}

/// It is gold where the lettering is white.
fn draw_star(drawing: &mut Drawing, centre: Point, scale: f64, text: Color) {
    const GOLD: Color = Color::hex(0xf6dd8f);
    let corner = |index: i32| {
        let reach = if index % 2 == 0 { 0.25 } else { 0.1 };
        centre + Vec2::from_angle(f64::from(index * 36 - 90).to_radians()) * scale * reach
    };
    let color = if text == ink::WHITE { GOLD } else { text };
    draw_solid(drawing, (0..10).map(corner).collect(), color);
}

fn draw_solid(drawing: &mut Drawing, points: Vec<Point>, color: Color) {
    drawing.region(vec![points.clone()], color);
    drawing.outline(points, Pen::pixels(color, 0.6));
}

/// Dots, bars or crosses in a row.
pub(super) fn draw_size(
    drawing: &mut Drawing,
    size: UnitSize,
    centre: Point,
    height: f64,
    color: Color,
) {
    use UnitSize::*;
    let (count, pitch) = match size {
        None => return,
        Squad => (1, 1.0),
        Section => (2, 1.0),
        Platoon => (3, 1.0),
        Company => (1, 0.75),
        Battalion => (2, 0.75),
        Regiment => (3, 0.75),
        Brigade => (1, 1.15),
        Division => (2, 1.15),
        Corps => (3, 1.15),
        Army => (4, 1.15),
    };
    let pen = Pen::new(color, height * 0.22).at_least(0.8);
    for index in 0..count {
        let across = (f64::from(index) - f64::from(count - 1) / 2.0) * pitch * height;
        let middle = centre + (across, 0.0);
        let mut stroke = |lean: f64| {
            drawing.line(
                [-1.0, 1.0].map(|end| middle + Vec2::new(lean, 0.5) * height * end),
                pen,
            )
        };
        match size {
            Squad | Section | Platoon => drawing.disc(middle, height * 0.34, color),
            Company | Battalion | Regiment => stroke(0.0),
            _ => {
                stroke(-0.42);
                stroke(0.42);
            }
        }
    }
}
