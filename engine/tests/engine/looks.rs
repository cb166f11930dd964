//! How the map is drawn.

use crate::helpers::{Dice, FORD, document, findings, for_all, path, replaced, saved_after, value};
use kurbo::{Point, Rect, Shape as _};
use sandtable_engine::Severity;
use sandtable_format::edit::{ChartPart, ReadyMade, new_game};
use sandtable_format::hex::{Hex, Hexside, Orientation};
use sandtable_format::model::{Color, HexsideLook, Reading, RoadLook, Stamp, TerrainLook};
use sandtable_scene::{Detail, Drawing, LineStyle, Scenery, Shape, TerrainStyle, ink};
use std::sync::Arc;

fn scenery(text: &str) -> Scenery {
    Scenery::new(Arc::new(Reading::of(document(text))))
}

fn assert_all_differ(drawings: impl Iterator<Item = Drawing>, least: usize) {
    let drawings: Vec<_> = drawings.collect();
    assert!(drawings.len() >= least);
    for (index, drawing) in drawings.iter().enumerate() {
        assert!(
            !drawing.shapes.is_empty() && !drawings[..index].contains(drawing),
            "number {index}"
        );
    }
}

#[test]
fn every_look_and_every_stamp_has_a_picture_of_its_own() {
    let terrain =
        |look, stamp| sandtable_scene::terrain_swatch(TerrainStyle::new(look, None, stamp));
    assert_all_differ(TerrainLook::ALL.iter().map(|&look| terrain(look, None)), 16);
    assert_all_differ(
        Stamp::ALL
            .iter()
            .map(|&stamp| terrain(TerrainLook::Clear, Some(stamp))),
        16,
    );
    assert_all_differ(
        HexsideLook::ALL
            .iter()
            .map(|&look| sandtable_scene::hexside_swatch(LineStyle::hexside(look, None))),
        6,
    );
    assert_all_differ(
        RoadLook::ALL
            .iter()
            .map(|&look| sandtable_scene::road_swatch(LineStyle::road(look, None))),
        4,
    );
}

#[test]
fn a_look_is_guessed_from_the_words_of_an_id() {
    use TerrainLook::*;
    let terrains = [
        ("deep-woods", Woods),
        ("pine_forest", Conifers),
        ("saltmarsh", Marsh),
        ("airfield", Airfield),
        ("open-sea", Sea),
    ];
    for (id, look) in terrains {
        assert_eq!(TerrainLook::suggested_by(id), Some(look), "{id}");
    }
    assert_eq!(TerrainLook::suggested_by("defence-line"), None);
    assert_eq!(
        ["trail", "rail-track"].map(RoadLook::suggested_by),
        [Some(RoadLook::Trail), Some(RoadLook::Railway)]
    );
}

/// A map of 12 × 12 with everything on it that the gallery has.
fn medley(dice: &mut Dice) -> String {
    let blank = new_game(
        "Medley",
        12,
        12,
        dice.pick(&[Orientation::Flat, Orientation::Pointy]),
    )
    .unwrap();
    let stocked = saved_after(blank.text(), |edit| {
        ChartPart::ALL
            .into_iter()
            .flat_map(ReadyMade::all)
            .try_for_each(|kind| edit.add_ready_made(kind).map(drop))
    });
    let Reading { game, ground, .. } = Reading::of(document(&stocked));
    let terrains: Vec<_> = (0..4)
        .map(|_| dice.pick(&game.ids(ChartPart::Terrain.kind())))
        .collect();
    saved_after(&stocked, |edit| {
        for hex in ground.hexes() {
            let mix = Vec::from_iter((0..dice.pick(&[1, 1, 1, 2])).map(|_| dice.pick(&terrains)))
                .join("+");
            edit.set_level(
                &[hex],
                dice.pick(&[0, 0, 0, 1, 2, -1, 7, 300, i32::MAX, i32::MIN]),
            )?;
            edit.paint(&[hex], &(if dice.one_in(20) { "-" } else { &mix }).into())?;
            let [one, other] = [(); 2].map(|()| ground.layout.neighbour(hex, dice.below(6)));
            if dice.one_in(2) {
                edit.draw_hexside(
                    &dice.pick(&game.ids(ChartPart::Hexsides.kind())).into(),
                    hex,
                    one,
                )?;
                edit.draw_road(
                    &dice.pick(&game.ids(ChartPart::Roads.kind())).into(),
                    hex,
                    other,
                )?;
            }
        }
        Ok(())
    })
}

fn encloses(outline: &[Point], point: Point) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Point, &Point)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    sides.filter(crosses).count() % 2 == 1
}

/// The colours that are laid on a point, from the bottom. Lines count once for each run of a colour.
fn coats(drawing: &Drawing, point: Point) -> Vec<Color> {
    let coat = |shape: &Shape| match shape {
        Shape::Region(outlines, color) => {
            (outlines.iter().filter(|it| encloses(it, point)).count() % 2 == 1).then_some(*color)
        }
        Shape::Convex(outline, color) => encloses(outline, point).then_some(*color),
        Shape::Disc(centre, radius, color) => (centre.distance(point) < *radius).then_some(*color),
        Shape::Line {
            points,
            closed,
            pen,
        } => {
            let legs = points.iter().zip(
                points
                    .iter()
                    .skip(1)
                    .chain(points.first().filter(|_| *closed)),
            );
            let mut legs = legs.map(|(&a, &b)| kurbo::Line::new(a, b));
            let reach = pen.width.max(0.03) / 2.0;
            legs.any(|leg| {
                leg.bounding_box().inflate(reach, reach).contains(point)
                    && kurbo::ParamCurveNearest::nearest(&leg, point, 1e-6).distance_sq
                        < reach * reach
            })
            .then_some(pen.color)
        }
        _ => None,
    };
    let mut coats: Vec<_> = drawing.shapes.iter().filter_map(coat).collect();
    coats.dedup_by(|a, b| a == b && a.0[3] == 255);
    // What lies under the last opaque coat does not show.
    coats.split_off(
        coats
            .iter()
            .rposition(|color| color.0[3] == 255)
            .unwrap_or(0),
    )
}

#[test]
fn a_part_of_the_map_is_drawn_as_it_is_in_the_whole() {
    for_all(10, Dice::any(), |mut dice| {
        let scenery = scenery(&medley(&mut dice));
        let detail = dice.pick(&[Detail::Full, Detail::Full, Detail::Plain]);
        let part = Rect::from_origin_size(
            (dice.below(130) as f64 / 10.0, dice.below(130) as f64 / 10.0),
            (3.0, 3.0),
        );
        let [whole, alone] = [Rect::new(-1.0, -1.0, 21.0, 21.0), part]
            .map(|rect| scenery.draw(rect, detail).spelt_out());
        for _ in 0..60 {
            let along = dice.below(3000) as f64 / 1000.0;
            let edge = dice.pick(&[0.0013, 2.9987]);
            let point = part.origin()
                + if dice.one_in(2) {
                    (along, edge)
                } else {
                    (edge, along)
                };
            assert_eq!(coats(&alone, point), coats(&whole, point), "at {point}");
        }
    });
}

#[test]
fn the_ready_made_kinds_are_sound() {
    let text = saved_after(FORD, |edit| {
        ChartPart::ALL
            .into_iter()
            .flat_map(ReadyMade::all)
            .try_for_each(|kind| edit.add_ready_made(kind).map(drop))
    });
    let faults: Vec<_> = findings(&text)
        .into_iter()
        .filter(|it| it.severity != Severity::Hint)
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

const RED: Color = Color::hex(0xcc2020);
const BLUE: Color = Color::hex(0x2020cc);

/// Flat colours, so that what shows at a point is plain to see.
fn red_and_blue(grid: &str) -> Scenery {
    scenery(&format!(
        "format = 1\n[map]\nterrain = '''\n{grid}'''\n[terrain]\nclear = {{ symbol = '.' }}\n\
         red = {{ symbol = 'r', look = 'flat', color = '{RED}' }}\nblue = {{ symbol = 'b', look = 'flat', color = '{BLUE}' }}"
    ))
}

fn shown_at(scenery: &Scenery, point: Point) -> Color {
    coats(
        &scenery
            .draw(Rect::from_center_size(point, (2.0, 2.0)), Detail::Far)
            .spelt_out(),
        point,
    )[0]
}

#[test]
fn like_hexes_join_and_both_terrains_of_a_hex_show() {
    let middle = Hex::new(2, 2);
    let north = Hex::new(2, 1);
    let edge = red_and_blue(". . . . .\n. . r . .\n. . r+b . .\n. . . . .\n. . . . .");
    let [centre, above] = [middle, north].map(|hex| edge.ground().layout.centre(hex));
    assert_eq!(
        [0.0, 0.42, 0.5].map(|share| shown_at(&edge, centre.lerp(above, share))),
        [BLUE, RED, RED]
    );
    let deep = red_and_blue("b b b b b\nb b b b b\nb b r+b b b\nb b b b b\nb b b b b");
    assert_eq!(
        [0.0, 0.45].map(|share| shown_at(&deep, centre.lerp(above, share))),
        [RED, BLUE]
    );
}

#[test]
fn a_large_picture_stands_once_in_a_hex_and_a_small_one_is_strewn() {
    let pictures = |size: f64| {
        let game = format!(
            "[map]\nterrain = 'w'\n[terrain.oaks]\nsymbol = 'w'\npicture = 'oak.png'\npicture_size = {size}"
        );
        let swatch = sandtable_scene::terrain_swatch(sandtable_scene::terrain_look(
            &Reading::of(document(&game)).game,
            0,
        ));
        swatch
            .shapes
            .iter()
            .filter(|shape| matches!(shape, Shape::Picture(_)))
            .count()
    };
    assert_eq!(pictures(0.75), 1);
    assert!(pictures(0.2) > 8);
}

#[test]
fn every_usual_level_has_a_tint_of_its_own() {
    let tints: Vec<_> = (-5..=13)
        .chain([25, 50, 100, 200, 400])
        .map(ink::level)
        .collect();
    assert!(
        tints
            .iter()
            .enumerate()
            .all(|(index, tint)| !tints[..index].contains(tint)),
        "{tints:?}"
    );
}

#[test]
fn a_place_name_is_plain_text_until_it_is_turned_bent_or_sized() {
    let hex = Hex::new(5, 3);
    let turned = saved_after(FORD, |edit| {
        edit.letter_place(hex, "angle", Some(value("30")))?;
        edit.letter_place(hex, "size", Some(value("2")))?;
        edit.name_place(hex, "Far End")
    });
    assert_eq!(
        document(&turned).get(&path("map.labels.0604")),
        Some(&value("{ text = 'Far End', angle = 30, size = 2 }"))
    );
    let name = |text: &str| {
        let mut drawing = Drawing::default();
        scenery(text).draw_names(&mut drawing, Rect::new(0.0, 0.0, 20.0, 20.0), Detail::Full);
        let [Shape::Text(name)] = &drawing.shapes[..] else {
            panic!("{drawing:?}")
        };
        name.clone()
    };
    let before = name(FORD);
    let after = name(&turned);
    assert_eq!(
        (&*after.text, after.angle, after.size),
        ("Far End", 30_f64.to_radians(), 2.0 * before.size)
    );
    let straight = saved_after(&turned, |edit| {
        ["angle", "size"]
            .into_iter()
            .try_for_each(|key| edit.letter_place(hex, key, None))
    });
    assert_eq!(
        straight,
        replaced(FORD, "0604 = \"Ford End\"", "0604 = \"Far End\"")
    );
}

#[test]
fn a_wrong_angle_costs_only_itself() {
    let text = replaced(
        FORD,
        "0604 = \"Ford End\"",
        "0604 = { text = \"Ford End\", angle = \"steep\" }",
    );
    let errors = findings(&text)
        .into_iter()
        .filter(|it| it.severity == Severity::Error);
    assert_eq!(
        Vec::from_iter(errors.map(|it| it.path.to_string())),
        ["map.labels.0604.angle"]
    );
    assert_eq!(
        Reading::of(document(&text)).game.map.unwrap().labels["0604"].text(),
        "Ford End"
    );
}

#[test]
fn a_ford_takes_the_place_of_a_bridge() {
    let side = Hexside::between(Hex::new(0, 0), Hex::new(0, 1));
    let looks = |text: &str| {
        let Reading { game, ground, .. } = Reading::of(document(text));
        Vec::from_iter(
            ground
                .roads(side)
                .iter()
                .map(|&kind| sandtable_scene::road_look(&game, kind).look),
        )
    };
    let bridged = saved_after(FORD, |edit| edit.set_crossing(side, Some(RoadLook::Bridge)));
    let forded = saved_after(&bridged, |edit| {
        edit.set_crossing(side, Some(RoadLook::Ford))
    });
    let bare = saved_after(&forded, |edit| edit.set_crossing(side, None));
    assert_eq!(
        [bridged, forded, bare].map(|text| looks(&text)),
        [vec![RoadLook::Bridge], vec![RoadLook::Ford], vec![]]
    );
}
