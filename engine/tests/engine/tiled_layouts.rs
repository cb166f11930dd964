//! Random Tiled maps, in every layout and every way that Tiled can save one.

use crate::helpers::{Dice, for_all};
use crate::tiled::{Folder, TILESET, game_of, names_in, packed};
use sandtable_format::hex::Hex;
use serde_json::{Value as Json, json};
use std::collections::{BTreeMap, BTreeSet};

/// Those of the tiles of [`TILESET`].
const NAMES: [&str; 3] = ["Plain", "Forest", "Town"];

/// A map of two layers in one of the ways that Tiled can save it.
struct Drawn {
    axis: &'static str,
    index: &'static str,
    is_infinite: bool,
    /// `csv`, `xml`, or a compression of base64.
    packing: &'static str,
    /// Each layer's blocks of 4 × 4 by their corner. A finite map has one, at 0, 0.
    layers: [Vec<Block>; 2],
}

type Block = ((i32, i32), Vec<u32>);

impl Drawn {
    fn at_random(dice: &mut Dice) -> Self {
        let is_infinite = dice.one_in(2);
        let corners = if is_infinite {
            vec![(-4, -4), (0, -4), (-4, 0), (4, 4)]
        } else {
            vec![(0, 0)]
        };
        let rarity = dice.pick(&[1, 2, 9]);
        let mut cell = || {
            if dice.one_in(rarity) {
                (1 + dice.below(3) as u32) | (dice.below(16) as u32) << 28
            } else {
                0
            }
        };
        let mut layers = [(); 2].map(|()| {
            Vec::from_iter(
                corners
                    .iter()
                    .map(|&at| (at, Vec::from_iter((0..16).map(|_| cell())))),
            )
        });
        layers[1][0].1[5] = 2;
        let axis = dice.pick(&["x", "y"]);
        let index = dice.pick(&["odd", "even"]);
        Self {
            axis,
            index,
            is_infinite,
            packing: dice.pick(&["csv", "xml", "", "zlib", "gzip", "zstd"]),
            layers,
        }
    }

    fn as_tmx(&self) -> String {
        let Self {
            axis,
            index,
            packing,
            ..
        } = *self;
        let cells = |cells: &[u32]| match packing {
            "csv" => Vec::from_iter(cells.iter().map(u32::to_string)).join(",\r\n"),
            "xml" => cells
                .iter()
                .map(|cell| format!(r#"<tile gid="{cell}"/>"#).replace(r#" gid="0""#, ""))
                .collect(),
            _ => format!("\n   {}\n  ", packed(cells, packing)),
        };
        let encoding = match packing {
            "csv" => r#"encoding="csv""#.into(),
            "xml" => String::new(),
            _ => format!(r#"encoding="base64" compression="{packing}""#),
        };
        let [lower, upper] = self.layers.each_ref().map(|blocks| {
            let block = |((x, y), block): &(_, Vec<_>)| {
                if self.is_infinite {
                    format!(
                        r#"<chunk x="{x}" y="{y}" width="4" height="4">{}</chunk>"#,
                        cells(block)
                    )
                } else {
                    cells(block)
                }
            };
            format!(
                r#"<layer width="4" height="4"><data {encoding}>{}</data></layer>"#,
                String::from_iter(blocks.iter().map(block))
            )
        });
        let infinite = u8::from(self.is_infinite);
        format!(
            r#"<map orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}" width="4" height="4" infinite="{infinite}">
            {TILESET}{lower}<objectgroup/><group><group>{upper}</group></group></map>"#
        )
    }

    fn as_json(&self) -> String {
        let is_packed = !matches!(self.packing, "csv" | "xml");
        let cells = |cells: &[u32]| {
            if is_packed {
                json!(packed(cells, self.packing))
            } else {
                json!(cells)
            }
        };
        let [lower, upper] = self.layers.each_ref().map(|blocks| {
            let mut layer = json!({ "type": "tilelayer", "width": 4, "height": 4 });
            let chunk = |((x, y), block): &(_, Vec<_>)| {
                let data = cells(block);
                json!({ "x": x, "y": y, "width": 4, "height": 4, "data": data })
            };
            if self.is_infinite {
                layer["chunks"] = Json::from_iter(blocks.iter().map(chunk));
            } else {
                layer["data"] = cells(&blocks[0].1);
            }
            if is_packed {
                layer["encoding"] = "base64".into();
                layer["compression"] = self.packing.into();
            }
            layer
        });
        let tiles = json!([{ "id": 0, "type": "plain" }, { "id": 1, "class": "forest" }, { "id": 2, "type": "town" }]);
        let map = json!({
            "type": "map", "orientation": "hexagonal", "staggeraxis": self.axis, "staggerindex": self.index,
            "width": 4, "height": 4, "infinite": self.is_infinite, "tilesets": [{ "firstgid": 1, "tiles": tiles }],
            "layers": [lower, { "type": "group", "layers": [upper] }],
        });
        format!("\u{feff}{map:#}")
    }

    fn terrains(&self) -> BTreeMap<(i32, i32), Vec<String>> {
        let mut terrains = BTreeMap::<_, Vec<_>>::new();
        for ((left, top), cells) in self.layers.iter().flatten() {
            for (cell, at) in cells.iter().zip(0..).filter(|(cell, _)| **cell != 0) {
                let names = terrains.entry((left + at % 4, top + at / 4)).or_default();
                names.push(NAMES[(cell & 3) as usize - 1].to_owned());
                names.dedup();
            }
        }
        terrains
    }

    /// Where Tiled draws a cell: lines that are staggered lie half a cell further on.
    fn centre(&self, (x, y): (i32, i32)) -> (f64, f64) {
        let (line, along) = if self.axis == "x" { (x, y) } else { (y, x) };
        let is_staggered = (line.rem_euclid(2) == 1) == (self.index == "odd");
        (
            f64::from(line) * 0.866,
            f64::from(along) + if is_staggered { 0.5 } else { 0.0 },
        )
    }
}

#[test]
fn every_hex_keeps_its_terrains_and_its_neighbours_however_the_map_is_saved() {
    let folder = Folder::new();
    for_all(96, Dice::any(), |mut dice| {
        let drawn = Drawn::at_random(&mut dice);
        let text = if dice.one_in(2) {
            drawn.as_tmx()
        } else {
            drawn.as_json()
        };
        let reading = game_of(&folder.read(&text).unwrap());
        let ground = &reading.ground;
        let terrains = drawn.terrains();
        let span = |of: fn(&(i32, i32)) -> i32| {
            if drawn.is_infinite {
                (
                    terrains.keys().map(of).min().unwrap(),
                    terrains.keys().map(of).max().unwrap(),
                )
            } else {
                (0, 3)
            }
        };
        let (left, right) = span(|cell| cell.0);
        let (top, bottom) = span(|cell| cell.1);
        assert_eq!(
            (ground.columns, ground.rows),
            (right - left + 1, bottom - top + 1)
        );
        assert_eq!(ground.hexes().count(), terrains.len());
        let hex = |&(x, y): &(i32, i32)| Hex::new(x - left, y - top);
        for (cell, names) in &terrains {
            assert_eq!(&names_in(&reading, hex(cell)), names);
            let touches = |other: &&(i32, i32)| {
                let a = drawn.centre(*cell);
                let b = drawn.centre(**other);
                (0.9..1.1).contains(&(a.0 - b.0).hypot(a.1 - b.1))
            };
            let expected: BTreeSet<_> = terrains.keys().filter(touches).map(hex).collect();
            assert_eq!(BTreeSet::from_iter(ground.neighbours(hex(cell))), expected);
        }
    });
}
