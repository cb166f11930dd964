//! A JPEG goes into documents as it is, upright, and in the right colours if it is in CMYK.

use crate::helpers::{FORD, document, replaced};
use base64::{Engine, prelude::BASE64_STANDARD};
use image::RgbaImage;
use jpeg_encoder::{ColorType, Encoder};
use lopdf::{Document, Stream};
use sandtable_exchange::Export;
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::{Choices, Length, Part, PictureSize, Product};
use sandtable_scene::render::Progress;

const SIZE: (u16, u16) = (96, 64);
const WITH_ART: &str = "\n[map.scan]\npicture = 'art.jpg'\ncentre = [6.75, 5.6]\nacross = [16, 0]\ndown = [0, 16]\nart = true\n";
const QUARTERS: [&[u8]; 4] = [
    &[200, 30, 30],
    &[30, 200, 30],
    &[30, 30, 200],
    &[220, 220, 30],
];

/// A picture with a colour in each quarter, in reading order.
fn jpeg(
    quarters: [&[u8]; 4],
    kind: ColorType,
    prepare: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let (width, height) = SIZE;
    let mut pixels = Vec::new();
    for y in 0..height {
        for x in 0..width {
            pixels.extend(quarters[usize::from(2 * (2 * y / height) + 2 * x / width)]);
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 95);
    prepare(&mut encoder);
    encoder.encode(&pixels, width, height, kind).unwrap();
    bytes
}

fn exif(orientation: u8) -> Vec<u8> {
    [
        b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
        &[orientation][..],
        b"\0\0\0\0\0\0Taken at home",
    ]
    .concat()
}

/// A game's folder, with `art.jpg` in it.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(art: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("art.jpg"), art).unwrap();
        Self(folder)
    }

    fn album(&self) -> Album {
        Album::of(&self.0.path().join("game.toml"))
    }

    fn decoded(&self) -> RgbaImage {
        self.album().decode(&"art.jpg".parse().unwrap()).unwrap()
    }

    fn export_of(&self, game: &str, product: Product) -> Vec<u8> {
        let mut choices = Choices {
            product,
            ..Choices::default()
        };
        choices.map.size = PictureSize::Width(300);
        choices.kit.parts = [Part::Map, Part::Counters].into_iter().collect();
        choices.counter = Length::of_counter("25mm").unwrap();
        Export::new(&document(game), self.album(), &choices)
            .unwrap()
            .bytes(&Progress::default())
            .unwrap()
    }

    fn export(&self, product: Product) -> Vec<u8> {
        self.export_of(&format!("{FORD}{WITH_ART}"), product)
    }
}

fn images_in_pdf(pdf: &[u8]) -> Vec<Stream> {
    let document = Document::load_mem(pdf).unwrap();
    let streams = document
        .objects
        .values()
        .filter_map(|object| object.as_stream().ok());
    let is_image = |stream: &&Stream| {
        stream
            .dict
            .get(b"Subtype")
            .and_then(|it| it.as_name())
            .is_ok_and(|it| it == b"Image")
    };
    streams.filter(is_image).cloned().collect()
}

fn jpegs_in_svg(svg: &[u8]) -> Vec<Vec<u8>> {
    let starts = str::from_utf8(svg)
        .unwrap()
        .split("data:image/jpeg;base64,")
        .skip(1);
    starts
        .map(|rest| {
            BASE64_STANDARD
                .decode(rest.split('"').next().unwrap())
                .unwrap()
        })
        .collect()
}

#[track_caller]
fn assert_quarters(picture: &RgbaImage, wanted: [[u8; 3]; 4]) {
    for ((across, down), wanted) in [(1, 1), (3, 1), (1, 3), (3, 3)].into_iter().zip(wanted) {
        let found = picture
            .get_pixel(across * picture.width() / 4, down * picture.height() / 4)
            .0;
        assert!(
            found
                .iter()
                .zip(wanted)
                .all(|(found, wanted)| found.abs_diff(wanted) <= 6),
            "{found:?} for {wanted:?}"
        );
    }
}

#[test]
fn a_jpeg_is_embedded_once_and_as_it_is() {
    let grey = jpeg([&[0], &[80], &[160], &[240]], ColorType::Luma, |_| {});
    let progressive = jpeg(QUARTERS, ColorType::Rgb, |encoder| {
        encoder.set_progressive(true)
    });
    for art in [jpeg(QUARTERS, ColorType::Rgb, |_| {}), grey, progressive] {
        let folder = Folder::with(&art);
        let kit = folder.export(Product::Kit);
        assert!(
            crate::pdfs::pages(&kit)
                .iter()
                .filter(|page| page.pictures > 0)
                .count()
                > 1
        );
        let [image] = &images_in_pdf(&kit)[..] else {
            panic!("the pages do not share one image")
        };
        assert!(image.content == art);
        assert!(jpegs_in_svg(&folder.export(Product::Svg)) == [art]);
    }
}

#[test]
fn a_counters_jpeg_is_embedded_as_it_is() {
    let art = jpeg(QUARTERS, ColorType::Rgb, |_| {});
    let folder = Folder::with(&art);
    let game = replaced(
        FORD,
        "name = \"1st Foot\"",
        "name = \"1st Foot\", picture = 'art.jpg'",
    );
    assert!(images_in_pdf(&folder.export_of(&game, Product::Kit))[0].content == art);
    assert!(jpegs_in_svg(&folder.export_of(&game, Product::Svg)) == [art]);
}

#[test]
fn a_photograph_is_upright_in_an_svg_and_says_nothing_of_where_it_was_taken() {
    let plain = jpeg(QUARTERS, ColorType::Rgb, |_| {});
    for orientation in 1..=8 {
        let photograph = jpeg(QUARTERS, ColorType::Rgb, |encoder| {
            encoder.add_app_segment(1, &exif(orientation)).unwrap()
        });
        let folder = Folder::with(&[&photograph[..], b"and a short film"].concat());
        assert_eq!(
            folder.decoded().width() < folder.decoded().height(),
            orientation > 4
        );
        let svg = folder.export(Product::Svg);
        assert!(jpegs_in_svg(&svg) == [&plain[..]]);

        let png = image::load_from_memory(&folder.export(Product::Png))
            .unwrap()
            .into_rgb8();
        let tree =
            resvg::usvg::Tree::from_data(&svg, &Default::default(), &Default::default()).unwrap();
        let mut drawn = resvg::tiny_skia::Pixmap::new(png.width(), png.height()).unwrap();
        resvg::render(&tree, Default::default(), &mut drawn.as_mut());
        let pairs = drawn.pixels().iter().zip(png.pixels());
        let unlike = pairs
            .filter(|(a, b)| a.red().abs_diff(b[0]).max(a.green().abs_diff(b[1])) > 100)
            .count();
        assert!(
            unlike < drawn.pixels().len() / 25,
            "orientation {orientation}: {unlike} pixels differ"
        );
    }
}

/// Cyan, magenta with yellow, black, and bare paper.
const INKS: [[u8; 4]; 4] = [
    [255, 0, 0, 0],
    [0, 255, 255, 0],
    [0, 0, 0, 255],
    [0, 0, 0, 0],
];
const AS_PRINTED: [[u8; 3]; 4] = [[0, 174, 239], [237, 28, 36], [35, 31, 32], [255, 255, 255]];

/// The encoder always writes as Adobe does, so its mark is spoilt and its inversion is undone beforehand.
fn cmyk_not_by_adobe() -> Vec<u8> {
    let inverted = INKS.map(|inks| inks.map(|ink| 255 - ink));
    let mut bytes = jpeg(
        inverted.each_ref().map(|inks| &inks[..]),
        ColorType::Cmyk,
        |_| {},
    );
    let mark = bytes.windows(5).position(|word| word == b"Adobe").unwrap();
    bytes[mark..mark + 5].copy_from_slice(b"Other");
    bytes
}

#[test]
fn a_cmyk_jpeg_has_the_colours_of_its_inks_on_screen_and_in_documents() {
    let by_adobe = |kind| jpeg(INKS.each_ref().map(|inks| &inks[..]), kind, |_| {});
    for (art, prints_as_it_is) in [
        (by_adobe(ColorType::Cmyk), true),
        (by_adobe(ColorType::CmykAsYcck), true),
        (cmyk_not_by_adobe(), false),
    ] {
        let folder = Folder::with(&art);
        assert_quarters(&folder.decoded(), AS_PRINTED);
        let in_svg = jpegs_in_svg(&folder.export(Product::Svg)).remove(0);
        assert_quarters(
            &image::load_from_memory(&in_svg).unwrap().into_rgba8(),
            AS_PRINTED,
        );
        let in_kit = images_in_pdf(&folder.export(Product::Kit)).remove(0);
        assert!(in_kit.content == if prints_as_it_is { art } else { in_svg });
        // This key tells a reader that 255 is no ink.
        assert_eq!(in_kit.dict.has(b"Decode"), prints_as_it_is);
    }
}

/// Of a press whose black ink is black, and whose other inks leave no mark.
fn profile_of_a_grey_press() -> Vec<u8> {
    use moxcms::{
        ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d,
        ProfileClass,
    };
    let unchanged = |channels| LutStore::Store16([0, u16::MAX].repeat(channels));
    let white_then_black = [0xff00, 0x8000, 0x8000, 0, 0x8000, 0x8000];
    let mut profile = ColorProfile::default();
    profile.color_space = DataColorSpace::Cmyk;
    profile.pcs = DataColorSpace::Lab;
    profile.profile_class = ProfileClass::OutputDevice;
    profile.lut_a_to_b_perceptual = Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: unchanged(4),
        clut_table: LutStore::Store16(white_then_black.repeat(8)),
        output_table: unchanged(3),
        lut_type: LutType::Lut16,
    }));
    profile.encode().unwrap()
}

#[test]
fn a_cmyk_jpeg_follows_its_own_profile_unless_that_is_damaged() {
    let with_profile = |profile: &[u8]| {
        let inks = INKS.each_ref().map(|inks| &inks[..]);
        Folder::with(&jpeg(inks, ColorType::CmykAsYcck, |encoder| {
            encoder.add_icc_profile(profile).unwrap()
        }))
        .decoded()
    };
    assert_quarters(
        &with_profile(&profile_of_a_grey_press()),
        [[255; 3], [255; 3], [0; 3], [255; 3]],
    );
    assert_quarters(&with_profile(b"no profile"), AS_PRINTED);
}
