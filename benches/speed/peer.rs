//! The command line beside Tiled, on the same terrain grid.

use crate::figures::measure;
use crate::generator::{Size, TERRAINS};
use crate::{SANDTABLE, write_game};
use std::path::{Path, PathBuf};

const TILE: [u32; 2] = [64, 56];

/// A map of one layer, whose tiles are hexes of flat colour.
fn write_tiled_map(game: &Path, side: i32, terrain: &[usize]) -> PathBuf {
    let [width, height] = TILE;
    let count = TERRAINS.len() as u32;
    let colors = [
        [236, 226, 196],
        [150, 176, 118],
        [196, 170, 128],
        [176, 196, 170],
        [150, 190, 214],
        [186, 130, 110],
    ];
    let tiles = image::RgbaImage::from_fn(width * count, height, |x, y| {
        let across = (x % width).abs_diff(width / 2);
        let down = y.abs_diff(height / 2);
        let [red, green, blue] = colors[(x / width) as usize];
        image::Rgba([
            red,
            green,
            blue,
            if across + down * width / 2 / height <= width / 2 {
                255
            } else {
                0
            },
        ])
    });
    tiles.save(game.with_file_name("tiles.png")).unwrap();
    let row =
        |row: &[usize]| Vec::from_iter(row.iter().map(|kind| (kind + 1).to_string())).join(",");
    let cells = Vec::from_iter(terrain.chunks(side as usize).map(row)).join(",\n");
    let size = format!("width='{side}' height='{side}'");
    let tile = format!("tilewidth='{width}' tileheight='{height}'");
    let map = format!(
        "<?xml version='1.0' encoding='UTF-8'?>
<map version='1.8' orientation='hexagonal' {size} {tile} hexsidelength='{}' staggeraxis='x' staggerindex='odd'>
<tileset firstgid='1' name='terrain' {tile} tilecount='{count}' columns='{count}'><image source='tiles.png'/></tileset>
<layer id='1' name='Terrain' {size}><data encoding='csv'>\n{cells}\n</data></layer>\n</map>\n",
        width / 2
    );
    let file = game.with_extension("tmx");
    std::fs::write(&file, map).unwrap();
    file
}

fn write_both(folder: &Path, side: i32, units: usize) -> (PathBuf, PathBuf) {
    let (game, generated) = write_game(
        folder,
        Size {
            side,
            units,
            ..Size::MONSTER
        },
    );
    (write_tiled_map(&game, side, &generated.terrain), game)
}

pub fn check(folder: &Path) {
    let (map, game) = write_both(folder, 500, 5000);
    let ours = measure(15, &[&SANDTABLE, &"check", &game]);
    let theirs = measure(
        15,
        &[
            &"tiled",
            &"--export-map",
            &"json",
            &map,
            &map.with_extension("json"),
        ],
    );
    println!("check of 500 × 500: {}", ours.against(theirs));
}

pub fn pictures(folder: &Path) {
    let (_, game) = write_both(folder, 200, 200);
    let svg = game.with_extension("svg");
    _ = std::fs::remove_file(&svg);
    let cost = measure(1, &[&SANDTABLE, &"export", &game, &"-o", &svg]);
    let megabytes = std::fs::metadata(&svg).unwrap().len() as f64 / 1e6;
    println!("SVG of 200 × 200: {megabytes:.1} MB, in {cost}");

    for (side, units, widths) in [(100, 200, [2000, 4800]), (500, 5000, [4000, 8000])] {
        let (map, game) = write_both(folder, side, units);
        for width in widths {
            let ours = game.with_extension(format!("{width}.png"));
            let theirs = map.with_extension("tiled.png");
            let ours = measure(
                3,
                &[
                    &SANDTABLE,
                    &"export",
                    &game,
                    &"-o",
                    &ours,
                    &"--width",
                    &width.to_string(),
                ],
            );
            let scale = f64::from(width) / (f64::from(TILE[0]) * (0.75 * f64::from(side) + 0.25));
            let theirs = measure(
                3,
                &[
                    &"tmxrasterizer",
                    &"--scale",
                    &scale.to_string(),
                    &map,
                    &theirs,
                ],
            );
            println!(
                "PNG of {side} × {side}, {width} pixels wide: {}",
                ours.against(theirs)
            );
        }
    }
}
