//! The map at its true scale, over as few pages as will hold it.

use super::{MARGIN, Page};
use crate::print::flow::{Align, Mark, SMALL, STRONG, write_at};
use crate::print::subject::Subject;
use crate::print::{Length, Part, refused};
use kurbo::{Affine, Insets, Point, Rect, Size, Vec2};
use sandtable_format::hex::scheme::Letters;
use sandtable_scene::render::ExportError;
use sandtable_scene::render::pdf::LONGEST_PAGE;
use sandtable_scene::{Drawing, Pen, ink};

/// How much of the map two neighbouring pages both show.
const OVERLAP: f64 = Length::millimetres(10.0).points();
const MOST_TILES: usize = 400;
const MARGINS: Insets = Insets {
    x0: MARGIN,
    y0: MARGIN,
    x1: MARGIN,
    y1: MARGIN + 8.0,
};

/// How the map is cut into pages.
pub(super) struct Tiling {
    /// In map units.
    pub bounds: Rect,
    scale: f64,
    page: Size,
    pub columns: usize,
    pub rows: usize,
}

impl Tiling {
    pub(super) fn new(subject: &Subject, bounds: Rect) -> Result<Self, ExportError> {
        subject.must_suit_vectors()?;
        let choices = &subject.choices.kit;
        let scale = subject.scale();
        let on = |page: Size| {
            let map = bounds.size() * scale;
            let room = (page.to_rect() - MARGINS).size();
            let count = |length: f64, room: f64| {
                ((length - OVERLAP) / (room - OVERLAP) - 1e-6)
                    .ceil()
                    .max(1.0) as usize
            };
            Self {
                bounds,
                scale,
                page,
                columns: count(map.width, room.width),
                rows: count(map.height, room.height),
            }
        };
        let upright = choices.paper.size();
        let tiling = if choices.one_sheet {
            on(bounds.size() * scale + MARGINS.size())
        } else {
            let lying = Size::new(upright.height, upright.width);
            std::cmp::min_by_key(on(upright), on(lying), Self::count)
        };
        if tiling.page.max_side() > LONGEST_PAGE {
            return refused(
                "The map would be over 5 m long, the most for one sheet. Tile it over pages.",
            );
        }
        let count = tiling.count();
        if count > MOST_TILES {
            return refused(format!(
                "The map would take {count} pages, and the most is {MOST_TILES}. Choose smaller counters, or leave it out."
            ));
        }
        Ok(tiling)
    }

    pub(super) fn count(&self) -> usize {
        self.columns * self.rows
    }

    pub(super) fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row)))
    }

    /// Such as B2.
    pub(super) fn name((column, row): (usize, usize)) -> String {
        format!("{}{}", Letters::Running.spell(column as i32 + 1), row + 1)
    }

    /// The part of the map on one page. All are of one size, so that none is a sliver.
    pub(super) fn area(&self, (column, row): (usize, usize)) -> Rect {
        let overlap = OVERLAP / self.scale;
        let step = Vec2::new(
            (self.bounds.width() - overlap) / self.columns as f64,
            (self.bounds.height() - overlap) / self.rows as f64,
        );
        let corner = self.bounds.origin() + (step.x * column as f64, step.y * row as f64);
        Rect::from_origin_size(corner, (step.x + overlap, step.y + overlap))
    }

    pub(super) fn pages(&self) -> Vec<Page> {
        let page = |place| {
            let area = self.area(place);
            let middle = (self.page.to_rect() - MARGINS).center().to_vec2();
            let to_page = Affine::translate(-area.center().to_vec2())
                .then_scale(self.scale)
                .then_translate(middle);
            let caption = if self.count() == 1 {
                "Map".into()
            } else {
                format!("Map {}", Self::name(place))
            };
            let art = vec![
                self.joining_marks(place, to_page.transform_rect_bbox(area))
                    .into(),
            ];
            Page {
                marks: vec![Mark::of_part(Part::Map.name())],
                caption,
                size: self.page,
                window: Some((area, to_page)),
                art,
            }
        };
        self.places().map(page).collect()
    }

    /// The names of the pages beside one, each with the way to it.
    fn neighbours(&self, (column, row): (usize, usize)) -> Vec<(String, Vec2)> {
        let mut neighbours = Vec::new();
        if column > 0 {
            neighbours.push((Self::name((column - 1, row)), Vec2::new(-1.0, 0.0)));
        }
        if row > 0 {
            neighbours.push((Self::name((column, row - 1)), Vec2::new(0.0, -1.0)));
        }
        if column + 1 < self.columns {
            neighbours.push((Self::name((column + 1, row)), Vec2::new(1.0, 0.0)));
        }
        if row + 1 < self.rows {
            neighbours.push((Self::name((column, row + 1)), Vec2::new(0.0, 1.0)));
        }
        neighbours
    }

    /// A page is trimmed at its left and top, and laid on its neighbours so that their crosses meet.
    fn joining_marks(&self, place: (usize, usize), shown: Rect) -> Drawing {
        let mut drawing = Drawing::default();
        for (neighbour, out) in self.neighbours(place) {
            mark_seam(&mut drawing, shown, out, &neighbour);
        }
        if self.count() > 1 {
            let corner = Point::new(shown.x0 + 4.0, shown.y0 - 7.0);
            write_at(
                &mut drawing,
                &Self::name(place),
                STRONG,
                corner,
                Align::Left,
            );
        }
        drawing
    }
}

/// Marks where the part of the map that is shown joins the page that lies the way `out` from it.
fn mark_seam(drawing: &mut Drawing, shown: Rect, out: Vec2, neighbour: &str) {
    let pen = Pen::new(ink::INK, 0.4);
    let half = shown.size().to_vec2() / 2.0;
    let edge = shown.center() + (out.x * half.x, out.y * half.y);
    let along = Vec2::new(out.y.abs() * half.x, out.x.abs() * half.y);
    let is_trimmed = out.x + out.y < 0.0;
    // The line of the trimmed edge, on the page that has it and on the one beneath.
    let seam = if is_trimmed {
        edge
    } else {
        edge - out * OVERLAP
    };
    for way in [-1.0, 1.0] {
        let end = seam + along * way;
        let outward = along.normalize() * way;
        drawing.line([end + outward * 2.0, end + outward * 10.0], pen);
        cross(drawing, seam + along * (0.6 * way), pen);
    }
    let words = if is_trimmed {
        format!("Trim this edge, and lay it on {neighbour}")
    } else {
        format!("{neighbour} goes over this edge")
    };
    let text = drawing.text(words, edge + out * 6.0, SMALL.face, 6.5, SMALL.color);
    text.angle = out.x * std::f64::consts::FRAC_PI_2;
}

fn cross(drawing: &mut Drawing, centre: Point, pen: Pen) {
    for arm in [Vec2::new(4.0, 4.0), Vec2::new(4.0, -4.0)] {
        drawing.line([centre - arm, centre + arm], pen);
    }
}
