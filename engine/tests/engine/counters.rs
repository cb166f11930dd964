//! What counters are called and how they look.

use crate::helpers::{FORD, document, path, replaced};
use sandtable_format::edit::names_after;
use sandtable_format::model::{Color, Order, Reading, Shape, Stripe, UnitLook, UnitSize};
use sandtable_scene::{Counter, Detail, Drawing, ResolvedStyle};

fn drawn(text: &str, unit: &str) -> Drawing {
    let reading = Reading::of(document(text));
    let mut drawing = Drawing::default();
    assert!(reading.problems.is_empty());
    Counter::of(&reading.game, &unit.into(), 1, Order::Good)
        .unwrap()
        .draw(&mut drawing, kurbo::Point::ZERO, Detail::Full);
    drawing
}

#[test]
fn names_run_on_in_their_own_manner() {
    let cases = [
        ("Guards", "Guards 2, Guards 3"),
        ("1st Foot", "2nd Foot, 3rd Foot"),
        ("20th Légère", "21st Légère, 22nd Légère"),
        ("111th", "112th, 113th"),
        ("2/95 Rifles", "3/95 Rifles, 4/95 Rifles"),
        ("Pz 4 Co 08", "Pz 4 Co 09, Pz 4 Co 10"),
        ("Legio VIII", "Legio IX, Legio X"),
        ("I/10", "II/10, III/10"),
        ("C Company", "D Company, E Company"),
        ("J. Smith", "J. Smith 2, J. Smith 3"),
    ];
    for (first, next) in cases {
        let game = Reading::of(document(&replaced(FORD, "Hussars", first))).game;
        assert_eq!(names_after(&game, &"r3".into(), 2).join(", "), next);
    }
}

#[test]
fn every_symbol_size_mark_and_stripe_is_drawn_unlike_the_others() {
    for (key, least) in [
        ("units.r3.look", 20),
        ("units.r3.size", 10),
        ("formations.red-horse.counter.stripe", 5),
    ] {
        let Some(Shape::Word(words)) = Shape::at(&path(key)) else {
            panic!("{key} takes no words")
        };
        let styled = |word: &String| match path(key).last() {
            "stripe" => replaced(
                FORD,
                "\"Red Horse\"",
                &format!("'Red Horse', counter = {{ stripe = '{word}' }}"),
            ),
            key => replaced(FORD, "\"Hussars\"", &format!("'Hussars', {key} = '{word}'")),
        };
        let drawings: Vec<_> = words
            .iter()
            .map(|word| drawn(&styled(word), "r3"))
            .collect();
        assert!(words.len() >= least);
        for (at, it) in drawings.iter().enumerate() {
            assert!(!drawings[..at].contains(it), "{}", words[at]);
        }
    }
}

#[test]
fn the_nearest_style_has_its_way() {
    let text = replaced(
        FORD,
        "name = \"Red\",",
        "counter = { stripe = 'top', size = 'brigade', picture = 'eagle.png' },",
    );
    let text = replaced(
        &text,
        "\"Red Army\"",
        "'Red Army', counter = { color = '#101010', size = 'division' }",
    );
    let text = replaced(
        &text,
        "\"Red Horse\"",
        "'Red Horse', counter = { stripe = 'none' }",
    );
    let text = replaced(
        &text,
        "\"Guards\"",
        "'Guards', size = 'company', look = 'pikes'",
    );
    let game = Reading::of(document(&text)).game;
    let [guards, hussars, marshal] =
        ["r1", "r3", "marshal"].map(|id| ResolvedStyle::of_unit(&game, &game.units[id]));
    assert_eq!(
        (guards.stripe, guards.size, guards.look, guards.picture),
        (Stripe::Top, UnitSize::Company, UnitLook::Pikes, None)
    );
    assert_eq!(
        (hussars.stripe, hussars.size, hussars.color),
        (Stripe::None, UnitSize::Division, Color::hex(0x101010))
    );
    assert_eq!(marshal.size, UnitSize::None);
    let has_picture = |unit| {
        drawn(&text, unit)
            .shapes
            .iter()
            .any(|shape| matches!(shape, sandtable_scene::Shape::Picture(_)))
    };
    assert_eq!(["r3", "r1", "b1"].map(has_picture), [true, false, false]);
}
