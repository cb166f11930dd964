//! The map in named layers, asked for by rectangle.

use super::subject::Subject;
use super::{MapChoices, Showing};
use kurbo::{Affine, Point, Rect, Size};
use rustc_hash::FxHashSet;
use sandtable_scene::render::Placed;
use sandtable_scene::render::raster::{Pixels, Raster};
use sandtable_scene::{Detail, Drawing, Face, Pen, Picture, Pile, Shape, ink};

/// The paper round a map that has nothing beside it.
const BORDER: f64 = 0.8;
/// The side of the largest rectangle whose art is worked out at once, in map units.
const TILE: f64 = 64.0;
/// And in pixels. Two rows of such rectangles are in memory at once.
const MOST_TILE_PIXELS: u32 = 512;
/// With fewer pixels to a map unit, a hex number would be under four pixels high.
const LEAST_SCALE_OF_SMALL_PRINT: f64 = 15.0;

pub(crate) struct MapView {
    choices: MapChoices,
    piles: Vec<Pile>,
    /// A line beneath the map.
    caption: String,
    /// One that is played on needs a grid that shows through any terrain.
    is_board: bool,
    pub bounds: Rect,
}

impl MapView {
    pub(crate) fn new(subject: &Subject, choices: &MapChoices) -> Self {
        let piles = match &choices.showing {
            Showing::SetUp if choices.counters => {
                Pile::at_start_for_players(&subject.in_force, &subject.sheet)
            }
            Showing::Position(piles, _) if choices.counters => piles.to_vec(),
            _ => Vec::new(),
        };
        let sheet = &subject.sheet;
        let tracks = choices.tracks;
        let mut bounds = if tracks {
            sheet.paper
        } else {
            sheet.frame.inflate(BORDER, BORDER)
        };
        let caption = match &choices.showing {
            Showing::SetUp => String::new(),
            Showing::Position(_, caption) => caption.clone(),
            Showing::Heat(heat, counts, games) => {
                format!("{games} bot games. {}", heat.legend(counts, *games))
            }
        };
        bounds.y1 += if caption.is_empty() { 0.0 } else { 1.2 };
        let piles = piles
            .into_iter()
            .filter(|pile| tracks || sheet.frame.contains(pile.point))
            .collect();
        Self {
            choices: choices.clone(),
            piles,
            caption,
            is_board: false,
            bounds,
        }
    }

    /// To be played on, so without counters.
    pub(crate) fn board(subject: &Subject) -> Self {
        let choices = MapChoices {
            counters: false,
            ..MapChoices::default()
        };
        Self {
            is_board: true,
            ..Self::new(subject, &choices)
        }
    }

    /// The whole sheet, with some counters on it.
    pub(crate) fn with_piles(subject: &Subject, piles: Vec<Pile>) -> Self {
        Self {
            piles,
            is_board: false,
            ..Self::board(subject)
        }
    }

    /// From the bottom, in map units. They cover at least `area`.
    pub(crate) fn layers(
        &self,
        subject: &Subject,
        area: Rect,
        detail: Detail,
    ) -> Vec<(&'static str, Placed)> {
        let sheet = &subject.sheet;
        let scenery = subject.scenery.around_counters(&self.piles, area);
        let drawn = |draw: &dyn Fn(&mut Drawing)| {
            let mut drawing = Drawing::default();
            draw(&mut drawing);
            Placed::from(drawing)
        };
        let (ground_layers, has_grid) = ground(subject, area, detail, self.is_board);
        let piles = self
            .piles
            .iter()
            .filter(|pile| area.inflate(2.0, 2.0).contains(pile.point));
        let covered: FxHashSet<_> = piles
            .clone()
            .map(|pile| subject.ground().layout.hex_at(pile.point))
            .collect();
        let mut layers = vec![(
            "Paper",
            drawn(&|it| it.fill(Drawing::square(area.inflate(1.0, 1.0)), ink::SHEET)),
        )];
        layers.extend(
            ground_layers
                .into_iter()
                .map(|(name, drawing)| (name, Placed::from(drawing).clipped(sheet.frame))),
        );
        if let Showing::Heat(heat, counts, _) = &self.choices.showing {
            layers.push((
                "Heat",
                drawn(&|it| heat.draw(it, subject.ground(), counts, area)),
            ));
        }
        layers.push(("Caption", drawn(&|it| self.draw_caption(it))));
        layers.push(("Frame", drawn(&|it| sheet.draw_neat_line(it))));
        if self.choices.tracks {
            layers.push((
                "Tracks",
                drawn(&|it| sheet.draw_tracks(it, area, detail, |_, _| false)),
            ));
        } else {
            layers.push(("Entry hexes", drawn(&|it| sheet.draw_entry_hexes(it))));
        }
        if self.choices.zones {
            layers.push(("Zones", drawn(&|it| zones(it, subject, area))));
        }
        layers.push((
            "Objectives",
            drawn(&|it| {
                sheet.draw_objectives(it, subject.scenario_on_map(), &self.piles, area, detail)
            }),
        ));
        layers.push((
            "Place names",
            drawn(&|it| scenery.draw_names(it, area, detail)),
        ));
        // Over the names, since a very large one may leave a number no clear place.
        if self.choices.numbers && has_grid && detail == Detail::Full {
            layers.push((
                "Hex numbers",
                drawn(&|it| scenery.draw_numbers(it, area, |hex| covered.contains(&hex))),
            ));
        }
        if self.choices.tracks {
            layers.push(("Panels", drawn(&|it| sheet.draw_panels(it, area))));
        }
        layers.push((
            "Counters",
            drawn(&|it| {
                for pile in piles.clone() {
                    pile.draw(it, subject.game(), detail);
                }
            }),
        ));
        layers
    }

    /// A small picture of it, whose longer side will be so many points.
    pub(crate) fn miniature(&self, subject: &Subject, size: f64) -> Vec<Placed> {
        let scale = size / self.bounds.size().max_side();
        let detail = Detail::at(2.5 * scale).clamp(Detail::Far, Detail::Near);
        let layers = self.layers(subject, self.bounds, detail).into_iter();
        layers
            .map(|(_, placed)| placed.clipped(self.bounds))
            .collect()
    }

    fn draw_caption(&self, drawing: &mut Drawing) {
        let foot = Point::new(self.bounds.center().x, self.bounds.y1 - 0.95);
        drawing
            .text(&self.caption, foot, Face::SerifItalic, 0.85, ink::INK)
            .widest = self.bounds.width() - 2.0 * BORDER;
    }

    /// Draws what `to_pixels` takes to the pixels, and hands it to `finish`.
    pub(crate) fn raster<T>(
        &self,
        subject: &Subject,
        pixels: Pixels,
        to_pixels: Affine,
        finish: impl FnOnce(Raster) -> T,
    ) -> T {
        let scale = to_pixels.determinant().sqrt();
        // A picture stands still, so smaller things can be made out in it than on the canvas.
        let mut detail = Detail::at(2.0 * scale).max(Detail::Far);
        if scale < LEAST_SCALE_OF_SMALL_PRINT {
            detail = detail.min(Detail::Near);
        }
        let art = |tile: Rect| {
            let layers = self.layers(
                subject,
                to_pixels.inverse().transform_rect_bbox(tile),
                detail,
            );
            let place = |(_, placed): (_, Placed)| {
                Placed {
                    pixel: placed.pixel.max(0.5 / scale),
                    ..placed
                }
                .then(to_pixels)
            };
            layers.into_iter().map(place).collect()
        };
        let tile = ((TILE * scale) as u32).clamp(8, MOST_TILE_PIXELS);
        finish(Raster {
            pixels,
            tile,
            is_opaque: true,
            pictures: &subject.pictures,
            art: &art,
        })
    }

    /// Takes the bounds to a picture of this width.
    pub(crate) fn to_width(&self, width: f64) -> Affine {
        Affine::translate(-self.bounds.origin().to_vec2()).then_scale(width / self.bounds.width())
    }

    pub(crate) fn preview(
        &self,
        subject: &Subject,
        within: Size,
    ) -> Result<image::RgbaImage, sandtable_scene::render::ExportError> {
        let pixels = super::fitted(self.bounds.size(), within)?;
        Ok(self.raster(
            subject,
            pixels,
            self.to_width(pixels.width.into()),
            |raster| raster.image(),
        ))
    }
}

/// The drawn ground with any scan, and whether the grid shows.
fn ground(
    subject: &Subject,
    area: Rect,
    detail: Detail,
    is_board: bool,
) -> (Vec<(&'static str, Drawing)>, bool) {
    let area = area.intersect(subject.sheet.frame);
    let [terrain, mut grid, hexsides, roads] = subject.scenery.draw_in_layers(area, detail);
    if is_board {
        for shape in &mut grid.shapes {
            if let Shape::Line { pen, .. } = shape {
                pen.color.0[3] = 150;
                pen.least_pixels = 1.0;
            }
        }
    }
    let scan = subject.scan().and_then(|scan| {
        let path = scan
            .picture
            .clone()
            .filter(|path| subject.pictures.get(path).is_ok())?;
        let placement = scan.placement(subject.ground().layout)?;
        let opacity = if scan.art { 100 } else { scan.opacity() };
        let picture = Picture {
            path,
            frame: Size::new(1.0, 1.0),
            placement,
            opacity: opacity as f32 / 100.0,
            is_cropped: false,
            ink: None,
            stand_in: Drawing::default(),
        };
        Some((
            scan,
            Drawing {
                shapes: vec![Shape::Picture(picture)],
            },
        ))
    });
    match scan {
        Some((scan, art)) if scan.art => (
            [("Art", art), ("Grid", grid)]
                .into_iter()
                .take(1 + usize::from(scan.grid))
                .collect(),
            scan.grid,
        ),
        _ => {
            let drawn = [
                ("Terrain", terrain),
                ("Grid", grid),
                ("Hexsides", hexsides),
                ("Roads", roads),
            ];
            (
                drawn
                    .into_iter()
                    .chain(scan.map(|(_, picture)| ("Scan", picture)))
                    .collect(),
                true,
            )
        }
    }
}

fn zones(drawing: &mut Drawing, subject: &Subject, area: Rect) {
    let game = subject.game();
    let ground = subject.ground();
    for id in game.map.iter().flat_map(|map| map.zones.keys()) {
        let hexes = ground.resolve(&[id]);
        for &hex in hexes
            .iter()
            .filter(|&&hex| area.inflate(1.0, 1.0).contains(ground.layout.centre(hex)))
        {
            let corners = ground.layout.outline(hex);
            drawing.fill(corners, ink::HINT.faded(0.16));
            for side in (0..6).filter(|&side| !hexes.contains(&ground.layout.neighbour(hex, side)))
            {
                drawing.line(
                    [corners[side], corners[(side + 1) % 6]],
                    Pen::new(ink::HINT, 0.06),
                );
            }
        }
        if let Some(&middle) = hexes.get_index(hexes.len() / 2) {
            let name = game.name_of(sandtable_format::model::Kind::Zone, id);
            let frame = subject.sheet.frame;
            // The name of a zone at the edge is kept within the frame.
            let half = 0.15 * name.chars().count() as f64;
            let mut at = ground.layout.centre(middle);
            at.x = at.x.max(frame.x0 + half).min(frame.x1 - half);
            drawing.text(name, at, Face::SansBold, 0.45, ink::HINT).halo = Some(ink::PALE);
        }
    }
}
