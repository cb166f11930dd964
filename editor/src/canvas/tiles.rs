//! The map as squares of pixels, which a thread paints, so that a frame costs the same whatever is on the map.
//! Until a square comes, an older one stands in for it, or else the overview. An edit has only those squares painted
//! again whose fingerprint it changes.

use super::{Gallery, Stage};
use crate::jobs::{Errand, Revision};
use crate::state::{Pile, Project};
use egui::emath::GuiRounding;
use egui::{ColorImage, TextureHandle, TextureOptions};
use kurbo::{Affine, Rect};
use sandtable_scene::render::raster::Pixels;
use sandtable_scene::render::{Pictures, Placed, paint};
use sandtable_scene::{Detail, Drawing, Scenery, Shape};
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The side that a square would best have, in map units: larger ones are slower to follow the brush, and smaller ones
/// work out more of the same outlines.
const SIDE: f64 = 24.0;
/// A job hands in what it has after this long, so that the view fills in as it goes.
const TIME_SLICE: Duration = Duration::from_millis(25);
/// Past this many pixels, the squares that are out of view go, and then the oldest.
const MOST_PIXELS: usize = 16 << 20;

/// The squares that have been painted, and the job that paints more.
#[derive(Default)]
pub struct Tiles {
    /// The oldest first, which is the order in which they are drawn.
    tiles: Vec<Tile>,
    painting: Errand<Vec<Painted>>,
    pictures: Arc<Pictures>,
    /// The gallery's generation at which the pictures were read.
    pictures_generation: u64,
    piles: Option<SeenPiles>,
    /// The revision that could not be painted, and is not tried again.
    failed: Option<Revision>,
}

/// The piles that were last drawn.
struct SeenPiles {
    piles: Arc<[Pile]>,
    since: Revision,
}

/// One way of cutting the map into squares.
#[derive(Clone, Copy, PartialEq)]
struct Tiling {
    frame: Rect,
    /// The screen's own pixels to a map unit.
    scale: f64,
    pixels_per_point: f64,
    style: TileStyle,
}

/// What is painted into the squares.
#[derive(Clone, Copy, PartialEq)]
pub struct TileStyle {
    pub detail: Detail,
    pub has_numbers: bool,
    /// Whether numbers are left out under counters.
    pub hides_covered_numbers: bool,
    pub has_counters: bool,
}

/// What a job paints from.
struct Sources {
    version: Version,
    scenery: Arc<Scenery>,
    piles: Arc<[Pile]>,
    pictures: Arc<Pictures>,
}

/// Counted from the frame's corner.
type Square = (i32, i32);

/// A square as a texture.
struct Tile {
    tiling: Tiling,
    square: Square,
    /// When it was last found to be right.
    version: Version,
    content: Content,
    texture: TextureHandle,
}

/// It changes with anything that a square may show.
#[derive(Clone, Copy, PartialEq)]
struct Version {
    game: Revision,
    /// The gallery's generation.
    pictures: u64,
    piles: Revision,
}

/// What a square was painted from. While that is the same, the square is right.
#[derive(Clone, Copy)]
struct Content {
    fingerprint: u64,
    /// The gallery's generation, if the square has pictures.
    pictures: Option<u64>,
    /// Which piles, if it has counters.
    piles: Option<Revision>,
}

/// A square that is missing, or may be out of date.
struct Wanted {
    square: Square,
    old: Option<Content>,
}

/// A job's answer for one square.
struct Painted {
    tiling: Tiling,
    square: Square,
    version: Version,
    /// Without these, the square is right as it is.
    anew: Option<(Content, ColorImage)>,
}

impl Tiling {
    fn side(self) -> u32 {
        (SIDE * self.scale).clamp(96.0, 384.0 * self.pixels_per_point) as u32
    }

    fn area(self, (column, row): Square) -> Rect {
        let side = f64::from(self.side()) / self.scale;
        Rect::from_origin_size(
            self.frame.origin() + (f64::from(column) * side, f64::from(row) * side),
            (side, side),
        )
    }

    fn squares_in(self, area: Rect) -> impl Iterator<Item = Square> {
        let Rect { x0, y0, x1, y1 } = area.intersect(self.frame) - self.frame.origin().to_vec2();
        let side = f64::from(self.side()) / self.scale;
        let span =
            move |from: f64, to: f64| (from / side).floor() as i32..(to / side).ceil() as i32;
        span(y0, y1).flat_map(move |row| span(x0, x1).map(move |column| (column, row)))
    }

    /// Paints a square, unless what it has already is still right.
    fn paint(self, wanted: &Wanted, sources: &Sources) -> Painted {
        let version = sources.version;
        let area = self.area(wanted.square);
        let scenery = sources.scenery.around_counters(&sources.piles, area);
        let piles = self.piles_near(area, &sources.piles);
        let layout = scenery.ground().layout;
        let covered: Vec<_> = piles.iter().map(|pile| layout.hex_at(pile.point)).collect();
        let fingerprint = BuildHasherDefault::<DefaultHasher>::default().hash_one((
            scenery.fingerprint(area),
            scenery.ground().numbering,
            &covered,
        ));
        let mut painted = Painted {
            tiling: self,
            square: wanted.square,
            version,
            anew: None,
        };
        if wanted
            .old
            .is_some_and(|old| old.is_right(fingerprint, version))
        {
            return painted;
        }

        let style = self.style;
        let mut content = Content {
            fingerprint,
            pictures: None,
            piles: None,
        };
        let mut drawing = scenery.draw(area, style.detail);
        if style.has_numbers {
            scenery.draw_numbers(&mut drawing, area, |hex| covered.contains(&hex));
        }
        if style.has_counters && !piles.is_empty() {
            content.piles = Some(version.piles);
            for pile in piles {
                pile.draw(&mut drawing, &scenery.reading().game, style.detail);
            }
        }
        let is_picture = |shape: &Shape| matches!(shape, Shape::Picture(_));
        if drawing.shapes.iter().any(is_picture) {
            content.pictures = Some(version.pictures);
        }
        painted.anew = Some((content, self.image(drawing, area, &sources.pictures)));
        painted
    }

    /// The piles that can make a difference to a square.
    fn piles_near(self, area: Rect, piles: &[Pile]) -> Vec<&Pile> {
        if !self.style.hides_covered_numbers && !self.style.has_counters {
            return Vec::new();
        }
        let near = area.inflate(2.0, 2.0);
        piles
            .iter()
            .filter(|pile| near.contains(pile.point))
            .collect()
    }

    fn image(self, drawing: Drawing, area: Rect, pictures: &Pictures) -> ColorImage {
        let side = self.side();
        let art = Placed {
            drawing,
            transform: Affine::translate(-area.origin().to_vec2()).then_scale(self.scale),
            clip: None,
            pixel: self.pixels_per_point / self.scale,
        };
        let pixels = Pixels {
            width: side,
            height: side,
        };
        ColorImage::from_rgba_premultiplied([side as usize; 2], &paint(pixels, [art], pictures))
    }
}

impl Content {
    fn is_right(self, fingerprint: u64, version: Version) -> bool {
        self.fingerprint == fingerprint
            && self.pictures.is_none_or(|it| it == version.pictures)
            && self.piles.is_none_or(|it| it == version.piles)
    }
}

impl Tile {
    fn pixels(&self) -> usize {
        self.texture.byte_size() / 4
    }
}

impl Tiles {
    /// Whether a job is painting squares.
    pub fn is_busy(&self) -> bool {
        self.painting.is_busy()
    }

    /// Drops every square, and the job.
    pub fn put_away(&mut self) {
        self.painting.cancel();
        self.tiles.clear();
    }

    /// `stand_in` draws what shows where there is no square yet.
    pub fn draw(
        &mut self,
        stage: &Stage,
        project: &Project,
        piles: &Arc<[Pile]>,
        style: TileStyle,
        stand_in: impl FnOnce(),
    ) {
        let ctx = stage.painter.ctx();
        let visible = stage.camera.visible();
        let pixels_per_point = f64::from(ctx.pixels_per_point());
        let tiling = Tiling {
            frame: project.sheet.frame,
            scale: stage.camera.scale * pixels_per_point,
            pixels_per_point,
            style,
        };
        let version = Version {
            game: project.revision,
            pictures: Gallery::of(ctx).map_or(0, |gallery| gallery.generation()),
            piles: self.revision_of(piles),
        };
        match self.painting.collect() {
            Some(Ok(painted)) => {
                for painted in painted {
                    self.take_in(ctx, painted);
                }
            }
            Some(Err(_)) => self.failed = Some(project.revision),
            None => {}
        }
        let own = self.tiles_of(tiling);
        let is_covered = tiling
            .squares_in(visible)
            .all(|square| own.contains_key(&square));
        let is_idle = !self.painting.is_busy() && self.failed != Some(project.revision);
        let wanted = if is_idle {
            wanted_squares(stage, tiling, &own, version)
        } else {
            Vec::new()
        };
        self.tidy(tiling, visible, is_covered);
        if !is_covered {
            stand_in();
        }
        self.show(stage, tiling);
        if wanted.is_empty() {
            return;
        }
        let sources = Sources {
            version,
            scenery: project.scenery.clone(),
            piles: piles.clone(),
            pictures: self.pictures_at(version.pictures, project),
        };
        self.painting.start(ctx, move |is_stale| {
            let begun = Instant::now();
            let mut painted = Vec::new();
            for square in &wanted {
                painted.push(tiling.paint(square, &sources));
                if begun.elapsed() >= TIME_SLICE || is_stale() {
                    break;
                }
            }
            painted
        });
    }

    /// It is a new one whenever they are not the very piles that were last drawn.
    fn revision_of(&mut self, piles: &Arc<[Pile]>) -> Revision {
        if let Some(seen) = &self.piles
            && Arc::ptr_eq(&seen.piles, piles)
        {
            return seen.since;
        }
        let since = Revision::next();
        self.piles = Some(SeenPiles {
            piles: piles.clone(),
            since,
        });
        since
    }

    /// The game's pictures, which are read afresh if the gallery has changed.
    fn pictures_at(&mut self, generation: u64, project: &Project) -> Arc<Pictures> {
        if self.pictures_generation != generation || self.tiles.is_empty() {
            self.pictures_generation = generation;
            self.pictures = Arc::new(Pictures::new(project.album.clone()));
        }
        self.pictures.clone()
    }

    fn tiles_of(&self, tiling: Tiling) -> HashMap<Square, &Tile> {
        let own = self.tiles.iter().filter(|tile| tile.tiling == tiling);
        own.map(|tile| (tile.square, tile)).collect()
    }

    fn take_in(&mut self, ctx: &egui::Context, painted: Painted) {
        let Painted {
            tiling,
            square,
            version,
            anew,
        } = painted;
        let is_it = |tile: &Tile| (tile.tiling, tile.square) == (tiling, square);
        let Some((content, image)) = anew else {
            for tile in self.tiles.iter_mut().filter(|tile| is_it(tile)) {
                tile.version = version;
            }
            return;
        };
        self.tiles.retain(|tile| !is_it(tile));
        let texture = ctx.load_texture("map", image, TextureOptions::LINEAR);
        self.tiles.push(Tile {
            tiling,
            square,
            version,
            content,
            texture,
        });
    }

    /// Drops the squares of other tilings once they need not stand in, and any that are past the limit.
    fn tidy(&mut self, tiling: Tiling, visible: Rect, is_covered: bool) {
        self.tiles.retain(|tile| {
            tile.tiling == tiling || (!is_covered && tile.tiling.frame == tiling.frame)
        });
        let mut pixels: usize = self.tiles.iter().map(Tile::pixels).sum();
        if pixels <= MOST_PIXELS {
            return;
        }
        let margin = tiling.area((0, 0)).size();
        let near = visible.inflate(margin.width, margin.height);
        for tile in std::mem::take(&mut self.tiles) {
            let is_near = tile.tiling == tiling && tiling.area(tile.square).overlaps(near);
            if is_near || pixels <= MOST_PIXELS {
                self.tiles.push(tile);
            } else {
                pixels -= tile.pixels();
            }
        }
    }

    fn show(&self, stage: &Stage, tiling: Tiling) {
        let painter = stage
            .painter
            .with_clip_rect(stage.screen_rect(tiling.frame));
        let whole = egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0);
        // A square is sharp only where its pixels are the screen's.
        let corner = stage.screen(tiling.frame.origin());
        let nudge = corner.round_to_pixels(tiling.pixels_per_point as f32) - corner;
        let (own, older): (Vec<_>, Vec<_>) =
            self.tiles.iter().partition(|tile| tile.tiling == tiling);
        for tile in older.into_iter().chain(own) {
            let place = stage
                .screen_rect(tile.tiling.area(tile.square))
                .translate(nudge);
            if place.intersects(painter.clip_rect()) {
                painter.image(tile.texture.id(), place, whole, egui::Color32::WHITE);
            }
        }
    }
}

/// The squares to paint: those in view first, and of them the nearest to the pointer.
fn wanted_squares(
    stage: &Stage,
    tiling: Tiling,
    tiles: &HashMap<Square, &Tile>,
    version: Version,
) -> Vec<Wanted> {
    let visible = stage.camera.visible();
    // A margin is painted too, for a pan to find.
    let margin = tiling.area((0, 0)).size() / 2.0;
    let mut wanted = Vec::new();
    for square in tiling.squares_in(visible.inflate(margin.width, margin.height)) {
        let tile = tiles.get(&square);
        if tile.is_none_or(|tile| tile.version != version) {
            let old = tile.map(|tile| tile.content);
            wanted.push(Wanted { square, old });
        }
    }
    let focus = stage.pointer().unwrap_or(visible.center());
    wanted.sort_by_key(|it| {
        let area = tiling.area(it.square);
        (
            !area.overlaps(visible),
            area.center().distance(focus) as i64,
        )
    });
    wanted
}
