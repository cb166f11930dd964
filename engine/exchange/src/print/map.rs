//! The map in named layers, asked for by rectangle.

use super::subject::Subject;
use super::{MapChoices, Showing};
use kurbo::{Affine, Point, Rect, Size};
use rustc_hash::FxHashSet;
use sandtable_format::model::{Kind, Scan};
use sandtable_scene::render::raster::{Pixels, Raster};
use sandtable_scene::render::{ExportError, Placed};
use sandtable_scene::{Detail, Drawing, Face, Pen, Picture, Pile, Shape, ink};

/// The paper round a map that has nothing beside it.
const BORDER: f64 = 0.8;
/// The side of the largest rectangle whose art is worked out at once, in map units.
const TILE: f64 = 64.0;
/// And in pixels. Two rows of such rectangles are in memory at once.
const MOST_TILE_PIXELS: u32 = 512;
/// With fewer pixels to a map unit, a hex number would be under four pixels high.
const LEAST_SCALE_OF_SMALL_PRINT: f64 = 15.0;
/// The name of the layer that has the outlines of the hexes.
const GRID: &str = "Grid";

/// What is shown of the map, and which counters are on it.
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
        if !caption.is_empty() {
            bounds.y1 += 1.2;
        }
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
        let mut layers = Layers::default();
        layers.draw("Paper", |it| {
            it.fill(Drawing::square(area.inflate(1.0, 1.0)), ink::SHEET)
        });
        let ground = self.ground(subject, area, detail);
        let has_grid = ground.iter().any(|&(name, _)| name == GRID);
        for (name, drawing) in ground {
            layers
                .0
                .push((name, Placed::from(drawing).clipped(sheet.frame)));
        }
        if let Showing::Heat(heat, counts, _) = &self.choices.showing {
            layers.draw("Heat", |it| heat.draw(it, subject.ground(), counts, area));
        }
        layers.draw("Caption", |it| self.draw_caption(it));
        layers.draw("Frame", |it| sheet.draw_neat_line(it));
        if self.choices.tracks {
            layers.draw("Tracks", |it| {
                sheet.draw_tracks(it, area, detail, |_, _| false)
            });
        } else {
            layers.draw("Entry hexes", |it| sheet.draw_entry_hexes(it));
        }
        if self.choices.zones {
            layers.draw("Zones", |it| draw_zones(it, subject, area));
        }
        let scenery = subject.scenery.around_counters(&self.piles, area);
        layers.draw("Place names", |it| scenery.draw_names(it, area, detail));
        // Over the names, since a very large one may leave a number no clear place.
        if self.choices.numbers && has_grid && detail == Detail::Full {
            let hex_of = |pile: &Pile| subject.ground().layout.hex_at(pile.point);
            let covered: FxHashSet<_> = self.piles_near(area).map(hex_of).collect();
            layers.draw("Hex numbers", |it| {
                scenery.draw_numbers(it, area, |hex| covered.contains(&hex))
            });
        }
        if self.choices.tracks {
            layers.draw("Panels", |it| sheet.draw_panels(it, area));
        }
        layers.draw("Counters", |it| {
            for pile in self.piles_near(area) {
                pile.draw(it, subject.game(), detail);
            }
        });
        layers.draw("Objectives", |it| {
            sheet.draw_objectives(it, subject.scenario_on_map(), &self.piles, area, detail)
        });
        layers.0
    }

    fn piles_near(&self, area: Rect) -> impl Iterator<Item = &Pile> {
        let near = area.inflate(2.0, 2.0);
        self.piles
            .iter()
            .filter(move |pile| near.contains(pile.point))
    }

    /// The layers of the drawn ground with any scan over it, or else of the scan that is the map's art.
    fn ground(
        &self,
        subject: &Subject,
        area: Rect,
        detail: Detail,
    ) -> Vec<(&'static str, Drawing)> {
        let area = area.intersect(subject.sheet.frame);
        let [terrain, mut grid, hexsides, roads] = subject.scenery.draw_in_layers(area, detail);
        if self.is_board {
            strengthen(&mut grid);
        }
        match drawn_scan(subject) {
            Some((scan, art)) if scan.art && scan.grid => vec![("Art", art), (GRID, grid)],
            Some((scan, art)) if scan.art => vec![("Art", art)],
            traced => {
                let mut layers = vec![
                    ("Terrain", terrain),
                    (GRID, grid),
                    ("Hexsides", hexsides),
                    ("Roads", roads),
                ];
                layers.extend(traced.map(|(_, picture)| ("Scan", picture)));
                layers
            }
        }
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
    ) -> Result<image::RgbaImage, ExportError> {
        let pixels = super::fitted(self.bounds.size(), within)?;
        Ok(self.raster(
            subject,
            pixels,
            self.to_width(pixels.width.into()),
            |raster| raster.image(),
        ))
    }
}

/// Named layers, from the bottom.
#[derive(Default)]
struct Layers(Vec<(&'static str, Placed)>);

impl Layers {
    fn draw(&mut self, name: &'static str, draw: impl FnOnce(&mut Drawing)) {
        let mut drawing = Drawing::default();
        draw(&mut drawing);
        self.0.push((name, drawing.into()));
    }
}

/// Makes a grid show through any terrain.
fn strengthen(grid: &mut Drawing) {
    for shape in &mut grid.shapes {
        if let Shape::Line { pen, .. } = shape {
            pen.color.0[3] = 150;
            pen.least_pixels = 1.0;
        }
    }
}

/// The scan with its picture in place, if it goes out and can be read.
fn drawn_scan(subject: &Subject) -> Option<(&Scan, Drawing)> {
    let scan = subject.scan()?;
    let path = scan.picture.clone()?;
    if subject.pictures.get(&path).is_err() {
        return None;
    }
    let opacity = if scan.art { 100 } else { scan.opacity() };
    let picture = Picture {
        path,
        frame: Size::new(1.0, 1.0),
        placement: scan.placement(subject.ground().layout)?,
        opacity: opacity as f32 / 100.0,
        is_cropped: false,
        ink: None,
        stand_in: Drawing::default(),
    };
    let shapes = vec![Shape::Picture(picture)];
    Some((scan, Drawing { shapes }))
}

fn draw_zones(drawing: &mut Drawing, subject: &Subject, area: Rect) {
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
            let name = game.name_of(Kind::Zone, id);
            let frame = subject.sheet.frame;
            // The name of a zone at the edge is kept within the frame.
            let half = 0.15 * name.chars().count() as f64;
            let mut at = ground.layout.centre(middle);
            at.x = at.x.max(frame.x0 + half).min(frame.x1 - half);
            drawing.text(name, at, Face::SansBold, 0.45, ink::HINT).halo = Some(ink::PALE);
        }
    }
}
