//! A game that was saved in VASSAL goes on in a later version of its module.

use crate::helpers::{FORD, replaced};
use crate::module_reader::{all, attributes, build_file, module, module_with, number};
use sandtable_exchange::pictures::Album;
use std::collections::BTreeMap;

/// All that a saved game holds of each piece, by its `gpid`: its definition, and the pictures that this names.
fn pieces(text: &str) -> BTreeMap<i32, (String, Vec<Vec<u8>>)> {
    let files = module(text);
    let xml = build_file(&files);
    let mut pieces = BTreeMap::new();
    for slot in all(xml.root(), "PieceSlot") {
        let definition = slot.text().unwrap();
        let names = definition
            .split([';', ','])
            .filter(|word| word.ends_with(".png"));
        let pictures = names
            .map(|name| files[&format!("images/{name}")].clone())
            .collect();
        assert!(number(slot, "gpid") < number(xml.root_element(), "nextPieceSlotId"));
        let gpid = slot.attribute("gpid").unwrap().parse().unwrap();
        assert!(
            pieces.insert(gpid, (definition.into(), pictures)).is_none(),
            "two pieces are {gpid}"
        );
    }
    pieces
}

#[test]
fn every_piece_keeps_its_number_and_pictures_when_others_come_go_or_change_places() {
    let old = replaced(
        FORD,
        "b3 = \"0504\"",
        "b3 = { at = \"0504\", status = \"disrupted\" }",
    );
    let old = old + "\n[rules.hidden]\nforces = 1\n";
    let unit = |id: &str| {
        format!(
            "{}\n",
            old.lines()
                .find(|line| line.starts_with(&format!("{id} = {{ name")))
                .unwrap()
        )
    };
    let reordered = replaced(
        &replaced(&old, &unit("b2"), ""),
        &unit("b1"),
        &(unit("b2") + &unit("b1")),
    );
    let before = pieces(&old);
    assert!(before == pieces(&reordered));
    // Saved games hold these, so no release may reckon them differently.
    assert!(before[&1_434_128_090].0.contains("unit.b1.1.png;1st Foot"));

    let newcomers = ["B1", "b1-1", "b_31", "ü"]
        .map(|id| unit("b1").replacen("b1", &format!("'{id}'"), 1))
        .concat();
    let larger = replaced(
        &old,
        &unit("b1"),
        &(newcomers.replace("1st Foot", "Extra") + &unit("b1")),
    );
    let larger = replaced(
        &larger,
        "markers = [",
        "markers = [\"Dug in\", \"Dug in\", ",
    );
    let larger = replaced(
        &larger,
        "b1 = \"0604\"",
        "B1 = { at = \"0604\", status = \"routed\" }\nb1 = \"0604\"",
    );
    let after = pieces(&larger);
    assert_eq!(after.len(), before.len() + 6);
    assert!(before.iter().all(|(gpid, piece)| after[gpid] == *piece));
}

#[test]
fn two_ids_that_give_one_number_get_two_whatever_their_order() {
    let with_units = |[first, second]: [&str; 2]| {
        pieces(&format!(
            "format = 1\nmap.terrain = '.'\nunits.{first}.move = 1\nunits.{second}.move = 1\n"
        ))
    };
    let both = with_units(["aspjwwk", "rnrsgud"]);
    assert!(both.keys().any(|gpid| both.contains_key(&(gpid + 1))));
    assert!(both == with_units(["rnrsgud", "aspjwwk"]));
}

#[test]
fn new_art_changes_the_version_and_the_boards_picture_but_not_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let game = "format = 1\nmap.terrain = '. .'\n\
        map.scan = { picture = 'art.png', centre = [0, 0], across = [4, 0], down = [0, 4], art = true }\n";
    let with_art = |red| {
        image::RgbImage::from_pixel(8, 8, image::Rgb([red, 0, 0]))
            .save(folder.path().join("art.png"))
            .unwrap();
        module_with(game, Album::of(&folder.path().join("game.toml")))
    };
    let old = with_art(100);
    let new = with_art(101);
    assert!(old == with_art(100));
    for (class, name, changes) in [
        ("GameModule", "version", true),
        ("Board", "image", true),
        ("GameModule", "name", false),
        ("Board", "name", false),
        ("Map", "mapName", false),
    ] {
        assert_eq!(
            attributes(&old, class, name)[0] != attributes(&new, class, name)[0],
            changes,
            "{class} {name}"
        );
    }
}
