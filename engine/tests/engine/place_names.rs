//! Where place names lie: within the picture, off the hex numbers, and where they are dragged to.

use crate::helpers::{Dice, FORD, document, exported, for_all, path, replaced, saved_after, value};
use kurbo::{Point, Rect};
use sandtable_exchange::print::{Choices, MapChoices, PictureSize, Product};
use sandtable_format::edit::{History, Parts, Patch, Resize, Target};
use sandtable_format::hex::Hex;
use sandtable_format::layers::{AsOf, Edition, InForce, Layer};
use sandtable_format::model::Reading;
use sandtable_scene::render::raster::Pixels;
use sandtable_scene::render::{Pictures, Placed, paint};
use sandtable_scene::{Detail, Drawing, Pile, Scenery, Shape, Sheet};
use std::sync::Arc;

const EVERYWHERE: Rect = Rect::new(-50.0, -50.0, 50.0, 50.0);
const FORD_END: Hex = Hex::new(5, 3);

fn names_of(reading: &Arc<Reading>) -> Drawing {
    let mut drawing = Drawing::default();
    Scenery::new(reading.clone()).draw_names(&mut drawing, EVERYWHERE, Detail::Full);
    drawing
}

/// From the centre of a hex to the middle of the map's one name.
fn name_from(reading: &Arc<Reading>, hex: Hex) -> kurbo::Vec2 {
    let [Shape::Text(name)] = &names_of(reading).shapes[..] else {
        panic!("there is not one name")
    };
    name.centre - reading.ground.layout.centre(hex)
}

/// The points of the sheet on which a drawing has ink, without its halos.
fn ink_of(mut drawing: Drawing, area: Rect) -> Vec<Point> {
    const SCALE: f64 = 16.0;
    for shape in &mut drawing.shapes {
        if let Shape::Text(text) = shape {
            text.halo = None;
        }
    }
    let to_pixels = kurbo::Affine::translate(-area.origin().to_vec2()).then_scale(SCALE);
    let pixels = Pixels {
        width: (area.width() * SCALE) as u32,
        height: (area.height() * SCALE) as u32,
    };
    let image = paint(
        pixels,
        [Placed::from(drawing).then(to_pixels)],
        &Pictures::default(),
    );
    let inked = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 60);
    inked
        .map(|(x, y, _)| to_pixels.inverse() * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5))
        .collect()
}

fn small_map(dice: &mut Dice, name: &str) -> Arc<Reading> {
    let hexes = dice.pick(&["flat", "pointy"]);
    let grid = "a a a a a a\n".repeat(4);
    let terrain = dice.pick(&["clear", "village"]);
    let label = format!("0{}0{}", 1 + dice.below(6), 1 + dice.below(4));
    let map =
        format!("[map]\nhexes = '{hexes}'\nterrain = '''\n{grid}'''\nlabels.{label} = {name}\n");
    Arc::new(Reading::of(document(&format!(
        "{map}[terrain.{terrain}]\nsymbol = 'a'"
    ))))
}

#[test]
fn no_letter_of_any_name_leaves_the_frame() {
    for_all(40, Dice::any(), |mut dice| {
        let text = dice.pick(&[
            "Ypres",
            "Market Harrowden",
            "WWW MMM WWW",
            "Великие Луки",
            "Saint-Rémy-en-Bouzemont-et-Isson",
        ]);
        let size = dice.pick(&[0.5, 1.0, 1.0, 2.0, 5.0]);
        let angle = dice.pick(&[0, 0, 30, 90, -135]);
        let bend = dice.pick(&[0, 0, 60, -180, 180]);
        let offset = dice.pick(&["", "", ", offset = [-30, 2]", ", offset = [1, 900]"]);
        let name =
            format!("{{ text = '{text}', size = {size}, angle = {angle}, bend = {bend}{offset} }}");
        let reading = small_map(&mut dice, &name);
        let frame = Sheet::new(reading.clone(), None).frame;
        let ink = ink_of(names_of(&reading), frame.inflate(3.0, 3.0));
        assert!(
            !ink.is_empty() && ink.iter().all(|&point| frame.contains(point)),
            "{name}"
        );
    });
}

#[test]
fn every_hex_keeps_a_number_that_no_name_lies_on() {
    for_all(40, Dice::any(), |mut dice| {
        let lettering = dice.pick(&[
            "",
            "",
            ", size = 1.4",
            ", angle = 25",
            ", bend = 70",
            ", offset = [0, 0.6]",
        ]);
        let name = format!("{{ text = 'Market Harrowden'{lettering} }}");
        let reading = small_map(&mut dice, &name);
        let ink = ink_of(names_of(&reading), Sheet::new(reading.clone(), None).frame);
        let mut numbers = Drawing::default();
        Scenery::new(reading.clone()).draw_numbers(&mut numbers, EVERYWHERE, |_| false);
        assert_eq!(numbers.shapes.len(), 24);
        for shape in &numbers.shapes {
            let Shape::Text(number) = shape else {
                panic!("{shape:?}")
            };
            assert_eq!(
                reading
                    .ground
                    .numbering
                    .label(reading.ground.layout.hex_at(number.centre)),
                number.text
            );
            let digits = Rect::from_center_size(number.centre, (0.6, 0.16));
            assert!(
                !ink.iter().any(|&point| digits.contains(point)),
                "{name} lies on {}",
                number.text
            );
        }
    });
}

#[test]
fn a_name_on_an_edge_hex_leaves_the_margin_of_a_picture_blank() {
    let map = MapChoices {
        size: PictureSize::Width(400),
        tracks: false,
        ..MapChoices::default()
    };
    let choices = Choices {
        product: Product::Png,
        map,
        ..Choices::default()
    };
    let picture = |text: &str| {
        image::load_from_memory(&exported(text, &choices))
            .unwrap()
            .into_rgb8()
    };
    let names = ["0104", "1004", "0501", "0607"]
        .map(|hex| format!("{hex} = {{ text = 'Market Harrowden', size = 3 }}\n"));
    let named = picture(&replaced(
        FORD,
        "[map.labels]\n",
        &format!("[map.labels]\n{}", names.concat()),
    ));
    let bare = picture(FORD);
    assert_ne!(named, bare);
    let is_margin = |x: u32, y: u32| {
        x.min(y)
            .min(named.width() - 1 - x)
            .min(named.height() - 1 - y)
            < 12
    };
    assert!(
        named
            .enumerate_pixels()
            .all(|(x, y, pixel)| !is_margin(x, y) || pixel == bare.get_pixel(x, y))
    );
}

#[test]
fn a_moved_name_goes_with_its_hex_and_can_be_put_back() {
    let read = |text: &str| Arc::new(Reading::of(document(text)));
    let middle = read(FORD).ground.layout.centre(FORD_END) + (-1.732, -3.464);
    let moved = saved_after(FORD, |edit| edit.move_place_name(FORD_END, Some(middle)));
    assert_eq!(
        document(&moved).get(&path("map.labels.0604.offset")),
        Some(&value("[-1, -2]"))
    );
    let from_hex = name_from(&read(&moved), FORD_END);
    assert!((from_hex - kurbo::Vec2::new(-1.732, -3.464)).length() < 0.01);

    let resized = saved_after(&moved, |edit| {
        edit.resize(Resize {
            west: 3,
            north: 1,
            ..Resize::default()
        })
    });
    assert!((name_from(&read(&resized), Hex::new(8, 4)) - from_hex).length() < 1e-9);
    let (patch, _) = Patch::copy(&read(&moved), &[FORD_END]).unwrap();
    let shifted = saved_after(&moved, |edit| {
        edit.clear_hexes(&[FORD_END], Parts::ALL)?;
        edit.lay_patch(&patch, Hex::new(6, 5), Parts::ALL)
    });
    assert!((name_from(&read(&shifted), Hex::new(6, 5)) - from_hex).length() < 1e-9);
    assert_eq!(
        saved_after(&moved, |edit| edit.move_place_name(FORD_END, None)),
        FORD
    );
}

#[test]
fn an_addendum_moves_a_name_from_its_date() {
    let mut history = History::new(document(FORD));
    let as_of = |history: &History, as_of| {
        InForce::resolve(
            history.document(),
            &Edition {
                as_of,
                ..Edition::default()
            },
            None,
        )
        .reading
    };
    let usual = name_from(&as_of(&history, AsOf::Latest), FORD_END);
    let move_to = |history: &mut History, to: Option<Point>| {
        let target = Target::Layer(Layer::Addendum("missing-copse".into()), Edition::default());
        let seen = as_of(history, AsOf::Latest);
        history
            .edit("Move", None, target, &seen, |edit| {
                edit.move_place_name(FORD_END, to)
            })
            .unwrap();
    };
    move_to(&mut history, Some(Point::new(5.0, 9.0)));
    move_to(&mut history, Some(Point::new(5.0, 2.0)));
    assert_eq!(name_from(&as_of(&history, AsOf::Printed), FORD_END), usual);
    assert!(name_from(&as_of(&history, AsOf::Latest), FORD_END).y < -3.0);
    move_to(&mut history, None);
    assert_eq!(history.document(), &document(FORD));
}

#[test]
fn no_stack_of_a_sample_lies_on_a_name() {
    for text in [
        include_str!("../../../sample_scenarios/plancenoit.toml"),
        include_str!("../../../sample_scenarios/marathon.toml"),
        include_str!("../../../sample_scenarios/brihuega.toml"),
        include_str!("../../../sample_scenarios/cedar-mountain.toml"),
    ] {
        let in_force = InForce::resolve(&document(text), &Edition::default(), None);
        let reading = &in_force.reading;
        let sheet = Sheet::new(reading.clone(), in_force.scenario_id.as_ref());
        let piles = Pile::at_start(&in_force, &sheet);
        let scenery = Scenery::new(reading.clone()).around_counters(&piles, sheet.frame);
        let mut names = Drawing::default();
        scenery.draw_names(&mut names, sheet.frame, Detail::Full);
        let ink = ink_of(names, sheet.frame);
        assert!(!ink.is_empty());
        for pile in &piles {
            assert!(
                !ink.iter().any(|&point| pile.covers(point)),
                "{:?}",
                pile.units
            );
        }
    }
}
