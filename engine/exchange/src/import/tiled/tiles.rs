//! What each tile is called and what it looks like.

use super::cells::Cells;
use super::coverage::Coverage;
use super::file::{Image, Map, TileEntry, Tileset};
use super::read::read_tileset;
use image::{ImageReader, RgbaImage, imageops};
use sandtable_format::model::{Color, TerrainLook, name_or_id};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

/// The most pixels on a side of a tile's small picture.
const THUMBNAIL_SIDE: u32 = 64;

/// For tiles whose picture is missing, so that they can be told apart.
const SPARE_COLORS: [u32; 8] = [
    0xd9cfa3, 0xa9bf86, 0xc9a27c, 0xa9c6cf, 0xc7b3cf, 0xe0b99a, 0xb5b5a8, 0x8fb5a0,
];

/// One of the distinct tiles that a map uses.
#[derive(Clone)]
pub struct Tile {
    /// Unlike that of any other tile.
    pub name: String,
    pub look: TerrainLook,
    /// Without one, the look's own holds.
    pub color: Option<Color>,
    pub thumbnail: Option<RgbaImage>,
    /// How many hexes have it.
    pub hexes: usize,
    /// Unknown if its picture was not read.
    pub(super) coverage: Option<Coverage>,
}

/// A tileset, with the folder that its pictures are named from.
struct Palette<'a> {
    tileset: &'a Tileset,
    folder: &'a Path,
    /// The picture that was read last, since a sheet serves many tiles.
    held: Option<(PathBuf, Option<RgbaImage>)>,
}

/// One for each of the cells' numbers. Their hexes are yet to be counted.
pub(super) fn describe(
    map: &Map,
    cells: &Cells,
    folder: &Path,
    notes: &mut Vec<String>,
) -> Vec<Tile> {
    let mut by_tileset = BTreeMap::<_, Vec<_>>::new();
    for (index, &number) in cells.numbers.iter().enumerate() {
        let holders = map
            .tilesets
            .iter()
            .enumerate()
            .filter(|(_, tileset)| tileset.firstgid <= number);
        if let Some((holder, tileset)) = holders.max_by_key(|(_, tileset)| tileset.firstgid) {
            by_tileset
                .entry(holder)
                .or_default()
                .push((index, number - tileset.firstgid));
        }
    }
    let mut tiles = BTreeMap::new();
    for (holder, members) in by_tileset {
        let named = &map.tilesets[holder];
        let external = named
            .source
            .as_deref()
            .map(|source| open(&beside(folder, source), notes));
        let (tileset, folder) = external
            .as_ref()
            .map_or((named, folder), |(tileset, folder)| (tileset, folder));
        let mut palette = Palette {
            tileset,
            folder,
            held: None,
        };
        for (index, id) in members {
            tiles.insert(index, palette.tile(id, notes));
        }
    }
    let mut tiles: Vec<_> = tiles.into_values().collect();
    tell_apart(&mut tiles);
    tiles
}

/// Numbers the tiles that share a name, and gives a colour to those that have nothing to show.
fn tell_apart(tiles: &mut [Tile]) {
    let mut taken = HashSet::new();
    for (tile, spare) in tiles.iter_mut().zip(SPARE_COLORS.into_iter().cycle()) {
        let stem = tile.name.clone();
        let mut number = 1;
        while taken.contains(&tile.name.to_lowercase()) {
            number += 1;
            tile.name = format!("{stem} {number}");
        }
        taken.insert(tile.name.to_lowercase());
        if tile.color.is_none() && tile.look == TerrainLook::Flat {
            tile.color = Some(Color::hex(spare));
        }
    }
}

/// As in Tiled, a map opens without a tileset that is lost.
fn open(file: &Path, notes: &mut Vec<String>) -> (Tileset, PathBuf) {
    let tileset = read_tileset(file).unwrap_or_else(|error| {
        let file = file.display();
        notes.push(format!(
            "The tileset {file} cannot be read: {error}. Its tiles are known only by number."
        ));
        Tileset::default()
    });
    let name = if tileset.name.is_empty() {
        stem(&file.to_string_lossy())
    } else {
        tileset.name
    };
    (
        Tileset { name, ..tileset },
        file.parent().unwrap_or(file).into(),
    )
}

/// A file's name without its folder and ending, whichever system wrote the path.
fn stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).into()
}

impl Palette<'_> {
    fn tile(&mut self, id: u32, notes: &mut Vec<String>) -> Tile {
        let tileset = self.tileset;
        let entry = tileset.tiles.iter().find(|entry| entry.id == id);
        let names = entry.map(names_of).unwrap_or_default();
        let by_number = format!("{} {id}", sheet_name(tileset));
        let picture = self.picture(id, entry, notes);
        let coverage = picture.as_ref().map(Coverage::of);
        // The colour of an outline says nothing of the ground that it goes round.
        let color = picture.as_ref().and_then(mean_color);
        let is_outline = coverage == Some(Coverage::Outline) && color.is_some();
        let plain_look = if is_outline {
            TerrainLook::Clear
        } else {
            TerrainLook::Flat
        };
        Tile {
            name: name_or_id(None, names.first().unwrap_or(&by_number).trim()),
            look: names
                .iter()
                .find_map(|name| TerrainLook::suggested_by(name))
                .unwrap_or(plain_look),
            color: if is_outline { None } else { color },
            coverage,
            thumbnail: picture.map(thumbnail),
            hexes: 0,
        }
    }

    fn picture(
        &mut self,
        id: u32,
        entry: Option<&TileEntry>,
        notes: &mut Vec<String>,
    ) -> Option<RgbaImage> {
        let tileset = self.tileset;
        let own = entry.filter(|entry| entry.image.is_some());
        let Image::File(name) = own.map_or(&tileset.image, |entry| &entry.image).as_ref()? else {
            note_embedded(tileset, own, notes);
            return None;
        };
        let file = beside(self.folder, name);
        let whole = self.whole_picture(&file, notes)?;
        let [x, y, width, height] = match own {
            Some(it) => [
                it.x,
                it.y,
                it.width.unwrap_or(whole.width()),
                it.height.unwrap_or(whole.height()),
            ],
            None => place_on_sheet(tileset, id, whole.width())?,
        };
        let mut picture = imageops::crop_imm(whole, x, y, width, height).to_image();
        if picture.is_empty() {
            notes.push(format!(
                "The picture {} is too small to have a tile {id}.",
                file.display()
            ));
            return None;
        }
        let key = tileset
            .transparentcolor
            .as_deref()
            .map(|color| format!("#{}", color.trim_start_matches('#')));
        if let Some(Color(key)) = key.and_then(|color| color.parse().ok()) {
            for pixel in picture.pixels_mut().filter(|pixel| pixel.0 == key) {
                pixel.0 = [0; 4];
            }
        }
        Some(picture)
    }

    /// Reads a picture, unless it is the one that is held.
    fn whole_picture(&mut self, file: &Path, notes: &mut Vec<String>) -> Option<&RgbaImage> {
        if self.held.as_ref().is_none_or(|(held, _)| held != file) {
            // Two large pictures are not in memory at once.
            self.held = None;
            let picture = read_picture(file);
            if let Err(cause) = &picture {
                notes.push(format!(
                    "The picture {} gives no colour: {cause}.",
                    file.display()
                ));
            }
            self.held = Some((file.into(), picture.ok()));
        }
        let (_, picture) = self.held.as_ref()?;
        picture.as_ref()
    }
}

/// What a tile is called by its class and by its picture's file, the better name first.
fn names_of(entry: &TileEntry) -> Vec<String> {
    let mut names = vec![entry.class.clone(), entry.kind.clone()];
    names.extend(entry.image.as_ref().and_then(Image::file).map(stem));
    names.retain(|name| !name.trim().is_empty());
    names
}

/// What stands before the number of a tile that has no name.
fn sheet_name(tileset: &Tileset) -> String {
    let file = tileset.image.as_ref().and_then(Image::file);
    let name = file.map_or(tileset.name.clone(), stem);
    if name.trim().is_empty() {
        "tile".into()
    } else {
        name
    }
}

/// Names the embedded picture of one tile or else, once, that of its whole tileset.
fn note_embedded(tileset: &Tileset, tile: Option<&TileEntry>, notes: &mut Vec<String>) {
    let tile = tile.map_or(String::new(), |tile| format!("tile {} of ", tile.id));
    let note = format!(
        "The picture of {tile}the tileset “{}” is embedded in the file and is not read, so it gives no colour.",
        tileset.name
    );
    if !notes.contains(&note) {
        notes.push(note);
    }
}

fn place_on_sheet(tileset: &Tileset, id: u32, sheet_width: u32) -> Option<[u32; 4]> {
    let &Tileset {
        tilewidth,
        tileheight,
        margin,
        spacing,
        columns,
        ..
    } = tileset;
    let room = sheet_width.saturating_sub(margin).saturating_add(spacing);
    let columns = if columns > 0 {
        columns
    } else {
        room.checked_div(tilewidth.saturating_add(spacing))?
    };
    let start = |line: u32, side: u32| {
        line.saturating_mul(side.saturating_add(spacing))
            .saturating_add(margin)
    };
    Some([
        start(id.checked_rem(columns)?, tilewidth),
        start(id / columns, tileheight),
        tilewidth,
        tileheight,
    ])
}

fn read_picture(file: &Path) -> Result<RgbaImage, String> {
    if !file.is_file() {
        return Err("there is no such file".into());
    }
    let mut reader = ImageReader::open(file)
        .and_then(ImageReader::with_guessed_format)
        .map_err(|it| it.to_string())?;
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(16_384);
    limits.max_image_height = Some(16_384);
    limits.max_alloc = Some(super::MAX_UNPACKED_BYTES);
    reader.limits(limits);
    reader
        .decode()
        .map(|picture| picture.into_rgba8())
        .map_err(|error| match error {
            image::ImageError::Unsupported(_) => "it is neither PNG nor JPEG".into(),
            other => other.to_string(),
        })
}

/// Each pixel counts as much as it is opaque.
fn mean_color(picture: &RgbaImage) -> Option<Color> {
    let mut sums = [0_u64; 3];
    let mut weight = 0;
    for [red, green, blue, opacity] in picture.pixels().map(|pixel| pixel.0.map(u64::from)) {
        sums = [
            sums[0] + red * opacity,
            sums[1] + green * opacity,
            sums[2] + blue * opacity,
        ];
        weight += opacity;
    }
    let [red, green, blue] = sums.map(|sum| {
        (sum + weight / 2)
            .checked_div(weight)
            .map(|mean| mean as u8)
    });
    Some(Color([red?, green?, blue?, 255]))
}

fn thumbnail(picture: RgbaImage) -> RgbaImage {
    let longest = picture.width().max(picture.height());
    let shrunk = |side: u32| (side * THUMBNAIL_SIDE / longest).max(1);
    if longest > THUMBNAIL_SIDE {
        imageops::thumbnail(&picture, shrunk(picture.width()), shrunk(picture.height()))
    } else {
        picture
    }
}

/// The file that a map names, whichever system wrote it. None is sought on another machine.
fn beside(folder: &Path, name: &str) -> PathBuf {
    let name = name.replace('\\', "/");
    folder.join(if name.starts_with("//") {
        name.trim_start_matches('/')
    } else {
        &name
    })
}
