//! The map as PNG and SVG.

use crate::helpers::{FORD, ODD_NAME, document, export, exported, replaced};
use image::RgbaImage;
use resvg::usvg;
use sandtable_exchange::Export;
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::*;
use sandtable_scene::Face;
use sandtable_scene::render::{ExportError, Progress};

fn map(product: Product, width: u32) -> Choices {
    Choices {
        product,
        map: MapChoices {
            size: PictureSize::Width(width),
            ..MapChoices::default()
        },
        ..Choices::default()
    }
}

pub fn decoded(png: &[u8]) -> RgbaImage {
    image::load_from_memory(png).unwrap().into_rgba8()
}

fn rendered(svg: &[u8]) -> RgbaImage {
    let mut fonts = usvg::fontdb::Database::new();
    for face in Face::ALL {
        fonts.load_font_data(face.font().into());
    }
    let fonts = usvg::FontdbResolver::new(|| fonts);
    let resolvers = usvg::Resolvers {
        font: &fonts,
        ..Default::default()
    };
    let tree = usvg::Tree::from_data(svg, &Default::default(), &resolvers).unwrap();
    let size = tree.size().to_int_size();
    let mut pixmap = resvg::tiny_skia::Pixmap::new(size.width(), size.height()).unwrap();
    resvg::render(&tree, Default::default(), &mut pixmap.as_mut());
    RgbaImage::from_vec(size.width(), size.height(), pixmap.take()).unwrap()
}

/// How many pixels differ plainly.
pub fn unlike(a: &RgbaImage, b: &RgbaImage) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels()
        .zip(b.pixels())
        .filter(|(a, b)| (0..3).any(|part| a[part].abs_diff(b[part]) > 64))
        .count()
}

#[test]
fn the_svg_renders_like_the_png() {
    let text = replaced(
        FORD,
        "[map.labels]",
        "[map.labels]\n0302 = { text = 'Long Meadow', angle = 20, bend = 50, size = 1.5 }",
    );
    // It is wider than a tile, so any seam would show.
    let [png, svg] =
        [Product::Png, Product::Svg].map(|product| exported(&text, &map(product, 1300)));
    let png = decoded(&png);
    let svg = rendered(&svg);
    assert_eq!(png.width(), 1300);
    let without_the_name = unlike(&png, &decoded(&exported(FORD, &map(Product::Png, 1300))));
    assert!(
        unlike(&png, &svg) < without_the_name / 2,
        "{} against {without_the_name}",
        unlike(&png, &svg)
    );
}

#[test]
fn the_svg_has_named_layers_and_text_as_typed() {
    let text = replaced(FORD, "\"1st Foot\"", &format!("'{ODD_NAME}'"))
        .replace("The Ford", "A\\u0007 </title>");
    let layers = |map: MapChoices| {
        let svg = String::from_utf8(exported(
            &text,
            &Choices {
                product: Product::Svg,
                map,
                ..Choices::default()
            },
        ))
        .unwrap();
        let xml = roxmltree::Document::parse(&svg).unwrap();
        let texts = |layer: roxmltree::Node| {
            layer
                .descendants()
                .filter(|it| it.has_tag_name("text"))
                .filter_map(|it| it.text())
                .map(String::from)
                .collect()
        };
        let groups = xml
            .root_element()
            .children()
            .filter(|it| it.has_tag_name("g"));
        groups
            .map(|layer| (layer.attribute("id").unwrap().to_owned(), texts(layer)))
            .collect::<indexmap::IndexMap<_, Vec<_>>>()
    };
    let all = layers(MapChoices {
        zones: true,
        ..MapChoices::default()
    });
    assert_eq!(
        Vec::from_iter(all.keys()),
        [
            "Paper",
            "Terrain",
            "Grid",
            "Hexsides",
            "Roads",
            "Frame",
            "Tracks",
            "Zones",
            "Place_names",
            "Hex_numbers",
            "Panels",
            "Counters",
            "Objectives"
        ]
    );
    assert!(
        all["Counters"].contains(&ODD_NAME.into()) && all["Hex_numbers"].contains(&"0101".into())
    );
    let bare = layers(MapChoices {
        counters: false,
        numbers: false,
        tracks: false,
        ..MapChoices::default()
    });
    assert!(
        ["Counters", "Hex_numbers", "Tracks", "Zones"]
            .iter()
            .all(|layer| !bare.contains_key(*layer))
    );
}

#[test]
fn a_resolution_gives_the_true_scale_and_is_in_the_file() {
    let mut choices = map(Product::Png, 0);
    choices.map.size = PictureSize::DotsPerInch(123);
    choices.map.tracks = false;
    let bytes = exported(FORD, &choices);
    let reader = png::Decoder::new(std::io::Cursor::new(&bytes))
        .read_info()
        .unwrap();
    // Ten columns are 15.5 units wide, the border 1.6, and a half-inch counter 1.23.
    assert_eq!(
        (reader.info().width, reader.info().pixel_dims.unwrap().xppu),
        (855, 4843)
    );
    assert_eq!(bytes, exported(FORD, &choices));
}

#[test]
fn a_picture_past_a_limit_is_refused_before_anything_is_drawn() {
    let refusal = |text: &str, choices: Choices| export(text, &choices).err().unwrap().to_string();
    assert!(refusal(FORD, map(Product::Png, 30_000)).contains("400 megapixels"));
    assert!(refusal(FORD, map(Product::Svg, u32::MAX)).contains("400 megapixels"));
    assert!(refusal(FORD, map(Product::Png, 0)).contains("at least 1 pixel"));
    let large = format!(
        "format = 1\nterrain.a.symbol = '.'\nmap.terrain = \"\"\"\n{}\"\"\"",
        format!("{}\n", ". ".repeat(300)).repeat(300)
    );
    assert!(
        [Product::Svg, Product::Kit]
            .into_iter()
            .all(|product| refusal(&large, map(product, 900)).contains("at most 40,000"))
    );
    assert!(refusal(&large, map(Product::Vassal, 900)).contains("400 megapixels"));
}

#[test]
fn a_cancelled_export_gives_nothing_and_a_whole_one_reports_its_end() {
    for product in Product::ALL {
        let export = export(FORD, &map(product, 60)).unwrap();
        let progress = Progress::default();
        assert!(export.bytes(&progress).is_ok() && progress.done() == 1.0);
        progress.cancel();
        assert_eq!(export.bytes(&progress), Err(ExportError::Cancelled));
    }
}

#[test]
fn a_traced_scan_stays_out_unless_it_is_asked_for_or_is_the_art() {
    let folder = tempfile::tempdir().unwrap();
    RgbaImage::from_pixel(40, 40, image::Rgba([255, 0, 255, 255]))
        .save(folder.path().join("scan.png"))
        .unwrap();
    let game = |art: bool| {
        format!(
            "{FORD}\n[map.scan]\npicture = 'scan.png'\ncentre = [7, 6]\nacross = [30, 0]\ndown = [0, 30]\nopacity = 100\nart = {art}\n"
        )
    };
    for (art, with_scan, product) in [(false, false), (false, true), (true, false)]
        .into_iter()
        .flat_map(|(a, b)| [Product::Png, Product::Svg, Product::Kit].map(|c| (a, b, c)))
    {
        let export = Export::new(
            &document(&game(art)),
            Album::of(&folder.path().join("game.toml")),
            &Choices {
                with_scan,
                ..map(product, 200)
            },
        )
        .unwrap();
        let bytes = export.bytes(&Progress::default()).unwrap();
        let is_in = match product {
            Product::Kit => crate::pdfs::pages(&bytes)
                .iter()
                .any(|page| page.pictures > 0),
            _ => if product == Product::Png {
                decoded(&bytes)
            } else {
                rendered(&bytes)
            }
            .pixels()
            .any(|pixel| pixel.0 == [255, 0, 255, 255]),
        };
        assert_eq!(
            (is_in, export.warnings().len()),
            (art || with_scan, 0),
            "{product:?}"
        );
    }
    assert!(
        export(&game(true), &map(Product::Png, 200))
            .unwrap()
            .warnings()[0]
            .contains("scan.png")
    );
}

#[test]
fn an_svg_holds_the_art_of_a_sign_once_however_large_the_map() {
    let of_side = |side| {
        let game = sandtable_format::edit::new_game("Plain", side, side, Default::default());
        let svg = exported(game.unwrap().text(), &map(Product::Svg, 2000));
        String::from_utf8(svg).unwrap()
    };
    let small = of_side(30);
    let large = of_side(60);
    let count = |svg: &str, element: &str| svg.matches(element).count();
    assert!(count(&large, "<use ") > 3 * count(&small, "<use "));
    assert!(count(&large, "<path ") < count(&small, "<path ") * 3 / 2);
    let bytes_for_a_hex = (large.len() - small.len()) / (60 * 60 - 30 * 30);
    assert!(bytes_for_a_hex < 200, "{bytes_for_a_hex}");
}
