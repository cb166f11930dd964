//! Importing maps from Tiled.

use crate::helpers::{FORD, findings, replaced, saved_after};
use base64::Engine;
use sandtable_engine::Severity;
use sandtable_exchange::import::tiled::{Becomes, TiledMap};
use sandtable_format::edit::{ChartPart, ReadyMade};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Color, Kind, Reading, TerrainLook};
use serde_json::json;
use std::io::Write;

pub const TILESET: &str = r#"<tileset firstgid="1" name="ground" tilewidth="2" tileheight="2" tilecount="3" columns="3">
  <tile id="0" type="plain"/><tile id="1" class="forest"/><tile id="2" type="town"/></tileset>"#;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, text: &str) -> std::path::PathBuf {
        let file = self.0.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(&file, text).unwrap();
        file
    }

    fn paint(&self, name: &str, width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) {
        image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into())
            .save(self.write(name, ""))
            .unwrap();
    }

    pub fn read(&self, map: &str) -> Result<TiledMap, String> {
        TiledMap::read(&self.write("maps/map.tmx", map)).map_err(|error| error.to_string())
    }
}

fn tmx(width: u32, height: u32, contents: &str) -> String {
    format!(
        r#"<map orientation="hexagonal" staggeraxis="x" staggerindex="odd" width="{width}" height="{height}">{contents}</map>"#
    )
}

fn layer(cells: &str) -> String {
    format!(r#"<layer name="Ground"><data encoding="csv">{cells}</data></layer>"#)
}

/// The game as it is saved, which has no errors.
pub fn game_of(map: &TiledMap) -> Reading {
    let source = map.as_game(&map.proposal(None)).unwrap();
    let errors: Vec<_> = findings(source.text())
        .into_iter()
        .filter(|it| it.severity == Severity::Error)
        .collect();
    assert!(errors.is_empty(), "{errors:#?}");
    Reading::of(source.document().clone())
}

pub fn names_in(reading: &Reading, hex: Hex) -> Vec<String> {
    let ids = reading.game.ids(Kind::Terrain);
    reading
        .ground
        .terrain(hex)
        .iter()
        .map(|&kind| reading.game.name_of(Kind::Terrain, ids[kind]))
        .collect()
}

pub fn packed(cells: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, Default::default())
            .write_all(&bytes)
            .unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, Default::default())
            .write_all(&bytes)
            .unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &bytes[..],
            &mut packed,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => packed = bytes,
    }
    base64::prelude::BASE64_STANDARD.encode(packed)
}

#[test]
fn tiles_are_named_from_class_or_picture_and_coloured_from_their_part_of_it() {
    let folder = Folder::new();
    // A margin and a gap of black around two tiles, of which the second is half see-through pink.
    folder.paint("sets/art/sheet.png", 7, 4, |x, y| match (x, y) {
        (1..=2, 1..=2) => [200, 10, 10, 255],
        (4, 1..=2) => [10, 10, 200, 255],
        (5, 1..=2) => [255, 0, 255, 255],
        _ => [0, 0, 0, 255],
    });
    folder.paint("sets/art/deep_forest.png", 2, 1, |x, _| {
        if x == 0 {
            [20, 120, 30, 255]
        } else {
            [255, 255, 255, 0]
        }
    });
    folder.write(
        "sets/sheet.tsx",
        r#"<tileset name="forest things" tilewidth="2" tileheight="2" margin="1" spacing="1">
        <image source="art/sheet.png" trans="ff00ff"/></tileset>"#,
    );
    let tiles = json!([{ "id": 3, "image": "art/deep_forest.png" }, { "id": 7, "type": "Deep forest", "image": "lost.png" }]);
    folder.write("sets/single.tsj", &json!({ "tiles": tiles }).to_string());
    let tilesets = r#"<tileset firstgid="1" source="../sets/sheet.tsx"/><tileset firstgid="10" source="../sets/single.tsj"/>
        <tileset firstgid="50" source="gone.tsx"/>"#;
    let map = folder
        .read(&tmx(5, 1, &format!("{tilesets}{}", layer("1,2,13,17,51"))))
        .unwrap();
    let game = game_of(&map).game;
    let terrains = game
        .terrain
        .iter()
        .map(|(id, it)| (game.name_of(Kind::Terrain, id), it.look.unwrap(), it.color));
    let expected = [
        ("Sheet 0", TerrainLook::Flat, Some(0xc80a0a)),
        ("Sheet 1", TerrainLook::Flat, Some(0x0a0ac8)),
        ("Deep forest", TerrainLook::Woods, Some(0x14781e)),
        ("Deep forest 2", TerrainLook::Woods, None),
        ("Gone 1", TerrainLook::Flat, Some(0xc7b3cf)),
    ];
    assert_eq!(
        Vec::from_iter(terrains),
        expected.map(|(name, look, color)| (name.to_owned(), look, color.map(Color::hex)))
    );
    assert!(
        matches!(&map.notes[..], [picture, tileset] if picture.contains("lost.png") && tileset.contains("gone.tsx"))
    );
}

#[test]
fn a_hidden_layer_is_taken_in_and_named() {
    let hidden = format!(
        r#"<group visible="0">{}</group>"#,
        layer("0,2").replace("Ground", "Trees")
    );
    let map = Folder::new()
        .read(&tmx(2, 1, &format!("{TILESET}{}{hidden}", layer("1,1"))))
        .unwrap();
    assert_eq!(
        names_in(&game_of(&map), Hex::new(1, 0)),
        ["Plain", "Forest"]
    );
    assert_eq!(
        map.notes,
        ["The layer “Trees” is hidden in Tiled, and is taken in."]
    );
}

#[test]
fn what_cannot_be_imported_is_refused_with_its_cause() {
    let with = |layers: &str| tmx(2, 1, &format!("{TILESET}{layers}"));
    let base64 = |compression: &str, text: &str| {
        with(&format!(
            r#"<layer name="Ground"><data encoding="base64" compression="{compression}">{text}</data></layer>"#
        ))
    };
    let chunks = |chunks: &[(i64, u32)]| {
        let chunk = |(x, side): &(_, _)| {
            format!(r#"<chunk x="{x}" y="0" width="{side}" height="{side}">1</chunk>"#)
        };
        with(&layer(&String::from_iter(chunks.iter().map(chunk))))
            .replace("<map ", r#"<map infinite="1" "#)
    };
    let many = Vec::from_iter((1..=1002).map(|number| number.to_string())).join(",");
    let cases = [
        (
            with(&layer("1,1")).replace("hexagonal", "isometric"),
            "the map is isometric, and only hexagonal",
        ),
        (
            r#"{ "orientation": "orthogonal" }"#.into(),
            "the map is orthogonal",
        ),
        (
            with(&layer("1,1")).replace("hexagonal", "staggered"),
            "the map is staggered",
        ),
        (TILESET.into(), "it is a tileset"),
        (String::new(), "it is empty"),
        ("title = 'A game'".into(), "neither XML nor JSON"),
        (with("\n<layer>"), "3:8"),
        ("{\n\"width\": \"wide\" }".into(), "line 2"),
        (with(&layer("1,x")), "line 2: cell 2 is “x”"),
        (
            with(&layer("1")),
            "layer “Ground”: it should have 2 × 1 cells, but it has 1",
        ),
        (with(&layer("0,0")), "no tiles"),
        (
            tmx(2, 1, &layer("0,7")),
            "the tile at 1, 0 is number 7, which is in no tileset",
        ),
        (base64("zlib", "AAAA"), "its zlib data is damaged"),
        (base64("", "!"), "base64"),
        (base64("lzma", "AAAA"), "no compression “lzma”"),
        (
            base64("zlib", &packed(&vec![1; 100_000], "zlib")),
            "but it has more",
        ),
        (tmx(1000, 2, ""), "the map is 1000 × 2 hexes"),
        (
            chunks(&[(-2_000_000_000, 1), (2_000_000_000, 1)]),
            "4000000001 × 1",
        ),
        (chunks(&[(0, u32::MAX)]), "more than 256 MB"),
        (
            tmx(501, 2, &format!("{TILESET}{}", layer(&many))),
            "more than 1000 different tiles",
        ),
        (
            with(&format!(
                "{}{}",
                "<group>".repeat(20_000),
                "</group>".repeat(20_000)
            )),
            "deep",
        ),
    ];
    let folder = Folder::new();
    for (text, cause) in cases {
        let refusal = folder
            .read(&text)
            .err()
            .unwrap_or_else(|| panic!("“{cause}” was not refused"));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn tiles_can_become_terrains_of_the_game_whose_map_they_replace() {
    let map = Folder::new()
        .read(&tmx(
            6,
            1,
            &format!("{TILESET}{}{}", layer("1,2,3,4,5,6"), layer("0,0,0,0,4,1")),
        ))
        .unwrap();
    let ford = Reading::of(crate::helpers::document(FORD));
    let mut fates = map.proposal(Some(&ford.game));
    assert_eq!(
        fates[1..3],
        [
            Becomes::Known("woods".into()),
            Becomes::Known("town".into())
        ]
    );
    let hills = ReadyMade::all(ChartPart::Terrain)
        .find(|kind| kind.name == "Hills")
        .unwrap();
    fates[0] = Becomes::Nothing;
    fates[1] = Becomes::ReadyMade(hills);
    fates[3] = Becomes::Named("Bog".into());
    fates[4] = Becomes::Named(" bog".into());
    fates[5] = Becomes::Known("lake".into());
    let commented = replaced(FORD, "[terrain]", "# Mine.\n[terrain]");
    let saved = saved_after(&commented, |edit| map.replace_map(edit, &fates));
    let after = Reading::of(crate::helpers::document(&saved));
    let row = (0..6).map(|column| names_in(&after, Hex::new(column, 0)).join("+"));
    assert_eq!(
        Vec::from_iter(row),
        ["", "Hills", "Town", "Bog", "Bog", "Lake"]
    );
    assert_eq!(
        (
            after.game.terrain["bog"].look,
            after.game.terrain["hills"].shift
        ),
        (Some(TerrainLook::Marsh), -1)
    );
    assert!(saved.contains("# Mine.") && after.game.units.len() == ford.game.units.len());
}

/// Tiles of 32 × 32: grass, water, an outline, an outline with a dot, a small tower, and a shadow.
fn with_overlay(folder: &Folder, ground: &str, overlay: &str) -> TiledMap {
    folder.paint("maps/tiles.png", 192, 32, |x, y| {
        let from_middle = (f64::from(x % 32) - 15.5).hypot(f64::from(y) - 15.5);
        let is_on_ring = (14.0..16.0).contains(&from_middle);
        let ink_if = |is_inked: bool| if is_inked { [0, 0, 0, 255] } else { [0; 4] };
        match x / 32 {
            0 => [90, 160, 70, 255],
            1 => [60, 90, 200, 255],
            2 => ink_if(is_on_ring),
            3 => ink_if(is_on_ring || from_middle < 2.0),
            4 => ink_if(from_middle < 4.0),
            _ => [0, 0, 0, 70],
        }
    });
    let tileset = r#"<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="tiles.png"/></tileset>"#;
    let overlay = layer(overlay).replace("Ground", "Over");
    folder
        .read(&tmx(4, 1, &format!("{tileset}{}{overlay}", layer(ground))))
        .unwrap()
}

#[test]
fn a_layer_that_is_only_laid_over_the_map_is_left_out_and_a_layer_of_signs_is_not() {
    let folder = Folder::new();
    let overlays = [
        ("3,3,3,3", false),
        ("4,4,3,4", false),
        ("0,3,0,0", false),
        ("6,6,6,6", false),
        ("5,0,0,0", true),
        ("2,2,2,0", true),
    ];
    for (overlay, is_taken) in overlays {
        let map = with_overlay(&folder, "1,1,2,1", overlay);
        assert_eq!(
            [map.layers[0].is_taken, map.layers[1].is_taken],
            [true, is_taken],
            "{overlay}"
        );
        assert_eq!(
            map.notes
                .iter()
                .any(|note| note.contains("“Over” is left out, because it")),
            !is_taken
        );
        assert_eq!(
            game_of(&map).ground.terrain(Hex::new(0, 0)).len(),
            1 + usize::from(is_taken),
            "{overlay}"
        );
    }
}

#[test]
fn any_layers_can_be_chosen_and_an_outline_is_never_black() {
    let folder = Folder::new();
    let map = with_overlay(&folder, "1,1,2,0", "3,3,3,3");
    assert_eq!((map.hex_count(), map.tiles.len()), (3, 2));
    let whole = map.with_layers(&[true, true]).unwrap();
    assert_eq!(
        (whole.hex_count(), whole.tiles[2].look, whole.tiles[2].color),
        (4, TerrainLook::Clear, None)
    );
    assert_eq!(map.with_layers(&[false, true]).unwrap().tiles.len(), 1);
    assert!(
        map.with_layers(&[false, false])
            .is_err_and(|error| error.to_string().contains("every layer"))
    );
    // Here the grid is all that says where the hexes are.
    assert_eq!(with_overlay(&folder, "0,2,0,0", "3,3,3,3").hex_count(), 4);
}

#[test]
fn an_embedded_picture_is_named_once() {
    let data = r#"<image format="png"><data encoding="base64">AAAA</data></image>"#;
    let tilesets = format!(
        r#"<tileset firstgid="1" name="sheet" tilewidth="2" tileheight="2">{data}</tileset>
        <tileset firstgid="5" name="single"><tile id="0">{data}</tile>
        <tile id="1"><image source="data:image/png;base64,AAAA"/></tile></tileset>"#
    );
    let map = Folder::new()
        .read(&tmx(4, 1, &format!("{tilesets}{}", layer("1,2,5,6"))))
        .unwrap();
    let named: Vec<_> = map
        .notes
        .iter()
        .map(|note| note.split(" is embedded").next().unwrap())
        .collect();
    let owners = [
        "the tileset “sheet”",
        "tile 0 of the tileset “single”",
        "tile 1 of the tileset “single”",
    ];
    assert_eq!(named, owners.map(|owner| format!("The picture of {owner}")));
    assert_eq!(map.tiles[3].name, "Single 1");
}
