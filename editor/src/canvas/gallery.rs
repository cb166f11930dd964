//! The open game's pictures as textures. Each is decoded on a thread when it is first drawn.

use crate::state::Project;
use crate::theme::color32;
use egui::epaint::{Mesh, Vertex};
use egui::mutex::Mutex;
use egui::{Context, Id, Pos2, TextureFilter, TextureHandle, TextureOptions, pos2};
use kurbo::{Point, Rect, Size};
use sandtable_exchange::pictures::Album;
use sandtable_format::model::{Color, MissingPictures, PicturePath};
use sandtable_scene::render::PictureSource;
use sandtable_scene::{Drawing, Picture, ink};
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};

/// Every graphics card takes a texture with sides of this many pixels.
const TILE_SIDE: usize = 2048;

/// How far a picture has come on its way to the screen.
#[derive(Clone)]
pub enum Hung {
    Loading,
    Ready(Arc<Textures>),
    /// With a sentence that says why.
    Failed(String),
}

/// One picture on the graphics card.
pub struct Textures {
    /// In pixels.
    pub size: Size,
    /// The colour of a silhouette, whose texture is white so that it can take any ink.
    own_ink: Option<Color>,
    /// Each with the pixels that it holds.
    tiles: Vec<(Rect, TextureHandle)>,
}

/// The textures of the open game. Its clones share them.
#[derive(Clone, Default)]
pub struct Gallery(Arc<Mutex<Cache>>);

#[derive(Default)]
struct Cache {
    album: Album,
    pictures: HashMap<PicturePath, Hung>,
    /// As the findings had it when they were last seen.
    missing: MissingPictures,
    is_decoding: bool,
    /// Counts the changes to `pictures` that make a cached mesh stale.
    generation: u64,
    /// Whether a picture has been added since those that the game no longer names were dropped.
    has_grown: bool,
    /// A failure that the designer has yet to be told of.
    untold_failure: Option<String>,
}

impl Gallery {
    /// Makes this the gallery that drawings are painted from. Returns a failure that is new.
    pub fn open(&self, ctx: &Context, project: &Project) -> Option<String> {
        ctx.data_mut(|data| data.insert_temp(Id::unique("gallery"), Arc::downgrade(&self.0)));
        let mut cache = self.0.lock();
        cache.album = project.album.clone();
        if cache.missing != project.missing_pictures {
            let before = std::mem::replace(&mut cache.missing, project.missing_pictures.clone());
            // A picture whose file has come or gone is read again.
            cache.pictures.retain(|path, state| match state {
                Hung::Loading => true,
                Hung::Ready(_) => !project.missing_pictures.contains_key(path),
                Hung::Failed(_) => {
                    project.missing_pictures.contains_key(path) || !before.contains_key(path)
                }
            });
            cache.generation += 1;
        }
        if cache.has_grown {
            cache.has_grown = false;
            let named = PicturePath::all_in(project.history().document());
            cache.pictures.retain(|path, _| named.contains(path));
        }
        cache.untold_failure.take()
    }

    /// That of the open game.
    pub fn of(ctx: &Context) -> Option<Self> {
        ctx.data(|data| data.get_temp::<Weak<Mutex<Cache>>>(Id::unique("gallery")))?
            .upgrade()
            .map(Self)
    }

    /// Whether a picture is being decoded, or a failure has yet to be told.
    pub fn is_loading(&self) -> bool {
        let cache = self.0.lock();
        cache.is_decoding || cache.untold_failure.is_some()
    }

    /// It changes whenever what was painted from the pictures may be stale.
    pub fn generation(&self) -> u64 {
        self.0.lock().generation
    }

    /// Has a picture read afresh when it is next drawn.
    pub fn forget(&self, path: &PicturePath) {
        let mut cache = self.0.lock();
        cache.pictures.remove(path);
        cache.generation += 1;
    }

    /// Sets a picture loading if it is new.
    pub fn look_up(ctx: &Context, path: &PicturePath) -> Hung {
        let Some(gallery) = Self::of(ctx) else {
            return Hung::Loading;
        };
        let mut cache = gallery.0.lock();
        if let Some(state) = cache.pictures.get(path) {
            return state.clone();
        }
        cache.pictures.insert(path.clone(), Hung::Loading);
        cache.has_grown = true;
        if !cache.is_decoding {
            cache.is_decoding = true;
            let gallery = gallery.clone();
            let ctx = ctx.clone();
            std::thread::spawn(move || gallery.decode_all(&ctx));
        }
        Hung::Loading
    }

    fn decode_all(&self, ctx: &Context) {
        while let Some((path, album)) = self.next_to_decode() {
            let decode = || Textures::decode(ctx, &album, &path);
            let state = match catch_unwind(AssertUnwindSafe(decode)) {
                Ok(Ok(textures)) => Hung::Ready(Arc::new(textures)),
                Ok(Err(cause)) => Hung::Failed(cause),
                Err(_) => Hung::Failed(format!("The picture {path} cannot be read.")),
            };
            let mut cache = self.0.lock();
            if let Hung::Failed(cause) = &state {
                cache.untold_failure = Some(cause.clone());
            }
            cache.pictures.insert(path, state);
            cache.generation += 1;
            drop(cache);
            ctx.request_repaint();
        }
    }

    fn next_to_decode(&self) -> Option<(PicturePath, Album)> {
        let mut cache = self.0.lock();
        let next = cache
            .pictures
            .iter()
            .find(|(_, state)| matches!(state, Hung::Loading))
            .map(|(path, _)| path.clone());
        cache.is_decoding = next.is_some();
        Some((next?, cache.album.clone()))
    }
}

impl Textures {
    /// It fails with a sentence that says why.
    fn decode(ctx: &Context, album: &Album, path: &PicturePath) -> Result<Self, String> {
        if let Some(artwork) = album.artwork(path) {
            let pixels = artwork.pixels(Some(ink::WHITE));
            return Ok(Self::new(ctx, path, &pixels, artwork.own_ink()));
        }
        match album.decode(path) {
            Ok(pixels) => Ok(Self::new(ctx, path, &pixels, None)),
            Err(error) => Err(format!("The picture {path} {error}.")),
        }
    }

    fn new(
        ctx: &Context,
        path: &PicturePath,
        pixels: &image::RgbaImage,
        own_ink: Option<Color>,
    ) -> Self {
        let width = pixels.width() as usize;
        let height = pixels.height() as usize;
        let spans = |length: usize| {
            (0..length)
                .step_by(TILE_SIDE)
                .map(move |at| at..length.min(at + TILE_SIDE))
        };
        let smooth = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        let mut tiles = Vec::new();
        for (xs, ys) in spans(height).flat_map(|ys| spans(width).map(move |xs| (xs, ys.clone()))) {
            let row =
                |y: usize| &pixels.as_raw()[4 * (y * width + xs.start)..4 * (y * width + xs.end)];
            let bytes = ys.clone().map(row).collect::<Vec<_>>().concat();
            let tile = egui::ColorImage::from_rgba_unmultiplied([xs.len(), ys.len()], &bytes);
            let held = Rect::new(
                xs.start as f64,
                ys.start as f64,
                xs.end as f64,
                ys.end as f64,
            );
            tiles.push((held, ctx.load_texture(path.as_str(), tile, smooth)));
        }
        Self {
            size: Size::new(width as f64, height as f64),
            own_ink,
            tiles,
        }
    }

    /// A mesh for each tile.
    pub(super) fn meshes(
        &self,
        picture: &Picture,
        place: impl Fn(Point) -> Pos2,
    ) -> Vec<egui::Shape> {
        let to_sheet = picture.pixels_to_sheet(self.size);
        let ink = self
            .own_ink
            .map_or(ink::WHITE, |own| picture.ink.unwrap_or(own));
        let color = color32(ink).gamma_multiply(picture.opacity);
        let shown = picture.part_shown(self.size);
        let mesh = |(held, texture): &(Rect, TextureHandle)| {
            let part = held.intersect(shown);
            let vertices = Drawing::square(part).into_iter().map(|corner| Vertex {
                pos: place(to_sheet * corner),
                uv: pos2(
                    ((corner.x - held.x0) / held.width()) as f32,
                    ((corner.y - held.y0) / held.height()) as f32,
                ),
                color,
            });
            Mesh {
                indices: vec![0, 1, 2, 0, 2, 3],
                vertices: vertices.collect(),
                texture_id: texture.id(),
            }
            .into()
        };
        self.tiles.iter().map(mesh).collect()
    }
}
