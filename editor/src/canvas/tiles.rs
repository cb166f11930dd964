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
use sandtable_scene::{Detail, Scenery, Shape};
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The side that a square would best have, in map units: larger ones are slower to follow the brush, and smaller ones
/// work out more of the same outlines.
const SIDE: f64 = 24.0;
/// A job hands in what it has after this long, so that the view fills in as it goes.
const SITTING: Duration = Duration::from_millis(25);
/// Past this many pixels, the squares that are out of view go, and then the oldest.
const MOST_PIXELS: usize = 16 << 20;

#[derive(Default)]
pub struct Tiles {
    /// The oldest first, which is the order in which they are drawn.
    tiles: Vec<Tile>,
    painting: Errand<Vec<Painted>>,
    /// With the gallery's generation at which they were read.
    pictures: (u64, Arc<Pictures>),
    /// The piles that were last seen, and since when.
    piles: Option<(Arc<[Pile]>, Revision)>,
    /// The revision that could not be painted, and is not tried again.
    failed: Option<Revision>,
}

/// One way of cutting the map into squares.
#[derive(Clone, Copy, PartialEq)]
struct Cut {
    frame: Rect,
    /// The screen's own pixels to a map unit.
    scale: f64,
    pixels_per_point: f64,
    style: Style,
}

/// What is painted into the squares.
#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub detail: Detail,
    pub has_numbers: bool,
    /// Numbers are left out under counters.
    pub minds_counters: bool,
    pub has_counters: bool,
}

/// What a job paints from.
struct Sitter {
    version: Version,
    scenery: Arc<Scenery>,
    piles: Arc<[Pile]>,
    pictures: Arc<Pictures>,
}

/// Counted from the frame's corner.
type Square = (i32, i32);

struct Tile {
    cut: Cut,
    square: Square,
    /// When it was last found to be right.
    version: Version,
    content: Content,
    texture: TextureHandle,
}

#[derive(Clone, Copy, PartialEq)]
struct Version {
    game: Revision,
    /// The gallery's generation.
    pictures: u64,
    piles: Revision,
}

#[derive(Clone, Copy)]
struct Content {
    fingerprint: u64,
    /// The gallery's generation, if the square has pictures.
    pictures: Option<u64>,
    /// Which piles, if it has counters.
    piles: Option<Revision>,
}

struct Painted {
    cut: Cut,
    square: Square,
    version: Version,
    /// Without these, the square is right as it is.
    anew: Option<(Content, ColorImage)>,
}

impl Cut {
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

    fn paint(
        self,
        square: Square,
        old: Option<Content>,
        &Sitter {
            version,
            ref scenery,
            ref piles,
            ref pictures,
        }: &Sitter,
    ) -> Painted {
        let area = self.area(square);
        let scenery = scenery.around_counters(piles, area);
        let side = self.side();
        let Style {
            detail,
            has_numbers,
            minds_counters,
            has_counters,
        } = self.style;
        let piles = piles.iter().filter(|pile| {
            (minds_counters || has_counters) && area.inflate(2.0, 2.0).contains(pile.point)
        });
        let piles: Vec<_> = piles.collect();
        let layout = scenery.ground().layout;
        let covered: Vec<_> = piles.iter().map(|pile| layout.hex_at(pile.point)).collect();
        let fingerprint = BuildHasherDefault::<DefaultHasher>::default().hash_one((
            scenery.fingerprint(area),
            scenery.ground().numbering,
            &covered,
        ));
        let is_right = old.is_some_and(|old| {
            old.fingerprint == fingerprint
                && old.pictures.is_none_or(|it| it == version.pictures)
                && old.piles.is_none_or(|it| it == version.piles)
        });
        let anew = (!is_right).then(|| {
            let mut drawing = scenery.draw(area, detail);
            if has_numbers {
                scenery.draw_numbers(&mut drawing, area, |hex| covered.contains(&hex));
            }
            if has_counters {
                for pile in &piles {
                    pile.draw(&mut drawing, &scenery.reading().game, detail);
                }
            }
            let has_pictures = drawing
                .shapes
                .iter()
                .any(|shape| matches!(shape, Shape::Picture(_)));
            let transform = Affine::translate(-area.origin().to_vec2()).then_scale(self.scale);
            let art = Placed {
                drawing,
                transform,
                clip: None,
                pixel: self.pixels_per_point / self.scale,
            };
            let image = paint(
                Pixels {
                    width: side,
                    height: side,
                },
                [art],
                pictures,
            );
            let content = Content {
                fingerprint,
                pictures: if has_pictures {
                    Some(version.pictures)
                } else {
                    None
                },
                piles: if has_counters && !piles.is_empty() {
                    Some(version.piles)
                } else {
                    None
                },
            };
            (
                content,
                ColorImage::from_rgba_premultiplied([side as usize; 2], &image),
            )
        });
        Painted {
            cut: self,
            square,
            version,
            anew,
        }
    }
}

impl Tiles {
    pub fn is_busy(&self) -> bool {
        self.painting.is_busy()
    }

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
        style: Style,
        stand_in: impl FnOnce(),
    ) {
        let ctx = stage.painter.ctx();
        let visible = stage.camera.visible();
        let pixels_per_point = f64::from(ctx.pixels_per_point());
        let cut = Cut {
            frame: project.sheet.frame,
            scale: stage.camera.scale * pixels_per_point,
            pixels_per_point,
            style,
        };
        self.piles.take_if(|(seen, _)| !Arc::ptr_eq(seen, piles));
        let version = Version {
            game: project.revision,
            pictures: Gallery::of(ctx).map_or(0, |gallery| gallery.generation()),
            piles: self
                .piles
                .get_or_insert_with(|| (piles.clone(), Revision::next()))
                .1,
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
        let own = self.tiles.iter().filter(|tile| tile.cut == cut);
        let own: HashMap<_, _> = own
            .map(|tile| (tile.square, (tile.version, tile.content)))
            .collect();
        let is_covered = cut
            .squares_in(visible)
            .all(|square| own.contains_key(&square));
        self.tidy(cut, visible, is_covered);
        if !is_covered {
            stand_in();
        }
        self.show(stage, cut);
        if self.painting.is_busy() || self.failed == Some(project.revision) {
            return;
        }
        // A margin is painted too, for a pan to find.
        let margin = cut.area((0, 0)).size() / 2.0;
        let wanted = cut
            .squares_in(visible.inflate(margin.width, margin.height))
            .map(|it| (it, own.get(&it).copied()));
        let mut wanted: Vec<_> = wanted
            .filter(|(_, old)| old.is_none_or(|(seen, _)| seen != version))
            .collect();
        let focus = stage.pointer().unwrap_or(visible.center());
        wanted.sort_by_key(|&(square, _)| {
            (
                !cut.area(square).overlaps(visible),
                cut.area(square).center().distance(focus) as i64,
            )
        });
        if !wanted.is_empty() {
            if self.pictures.0 != version.pictures || self.tiles.is_empty() {
                self.pictures = (
                    version.pictures,
                    Arc::new(Pictures::new(project.album.clone())),
                );
            }
            let sitter = Sitter {
                version,
                scenery: project.scenery.clone(),
                piles: piles.clone(),
                pictures: self.pictures.1.clone(),
            };
            self.painting.start(ctx, move |is_stale| {
                let begun = Instant::now();
                let in_time = wanted.into_iter().enumerate().take_while(|(done, _)| {
                    *done == 0 || (begun.elapsed() < SITTING && !is_stale())
                });
                in_time
                    .map(|(_, (square, old))| cut.paint(square, old.map(|old| old.1), &sitter))
                    .collect()
            });
        }
    }

    fn take_in(
        &mut self,
        ctx: &egui::Context,
        Painted {
            cut,
            square,
            version,
            anew,
        }: Painted,
    ) {
        let is_it = |tile: &Tile| (tile.cut, tile.square) == (cut, square);
        let Some((content, image)) = anew else {
            for tile in self.tiles.iter_mut().filter(|tile| is_it(tile)) {
                tile.version = version;
            }
            return;
        };
        self.tiles.retain(|tile| !is_it(tile));
        let texture = ctx.load_texture("map", image, TextureOptions::LINEAR);
        self.tiles.push(Tile {
            cut,
            square,
            version,
            content,
            texture,
        });
    }

    fn tidy(&mut self, cut: Cut, visible: Rect, is_covered: bool) {
        self.tiles
            .retain(|tile| tile.cut == cut || (!is_covered && tile.cut.frame == cut.frame));
        let mut pixels: usize = self
            .tiles
            .iter()
            .map(|tile| tile.texture.byte_size() / 4)
            .sum();
        let near = visible.inflate(cut.area((0, 0)).width(), cut.area((0, 0)).height());
        self.tiles.retain(|tile| {
            let stays = pixels <= MOST_PIXELS
                || (tile.cut == cut && tile.cut.area(tile.square).overlaps(near));
            pixels -= if stays {
                0
            } else {
                tile.texture.byte_size() / 4
            };
            stays
        });
    }

    fn show(&self, stage: &Stage, cut: Cut) {
        let on_screen = |area: Rect| {
            egui::Rect::from_min_max(
                stage.screen(area.origin()),
                stage.screen((area.x1, area.y1).into()),
            )
        };
        let painter = stage.painter.with_clip_rect(on_screen(cut.frame));
        let whole = egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0);
        // A square is sharp only where its pixels are the screen's.
        let corner = stage.screen(cut.frame.origin());
        let nudge = corner.round_to_pixels(cut.pixels_per_point as f32) - corner;
        let (own, older): (Vec<_>, Vec<_>) = self.tiles.iter().partition(|tile| tile.cut == cut);
        for tile in older.into_iter().chain(own) {
            let place = on_screen(tile.cut.area(tile.square)).translate(nudge);
            if place.intersects(painter.clip_rect()) {
                painter.image(tile.texture.id(), place, whole, egui::Color32::WHITE);
            }
        }
    }
}
