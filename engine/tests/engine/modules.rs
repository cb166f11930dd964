//! The VASSAL module, read back with the arithmetic and the escaping of VASSAL 3.7.

use crate::helpers::{FORD, ODD_NAME, document, replaced};
use roxmltree::{Document, Node};
use sandtable_exchange::Export;
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::{Choices, Product};
use sandtable_format::layers::{Edition, InForce};
use sandtable_scene::render::Progress;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

fn module(text: &str) -> BTreeMap<String, Vec<u8>> {
    module_with(text, Album::default())
}

fn module_with(text: &str, album: Album) -> BTreeMap<String, Vec<u8>> {
    let choices = Choices {
        product: Product::Vassal,
        ..Choices::default()
    };
    let bytes = Export::new(&document(text), album, &choices)
        .unwrap()
        .bytes(&Progress::default())
        .unwrap();
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let count = archive.len();
    let entry = |index| {
        let mut file = archive.by_index(index).unwrap();
        let mut contents = Vec::new();
        file.read_to_end(&mut contents).unwrap();
        (String::from_utf8(file.name_raw().into()).unwrap(), contents)
    };
    (0..count).map(entry).collect()
}

fn all<'a>(within: Node<'a, 'a>, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    within
        .descendants()
        .filter(move |node| node.tag_name().name().rsplit('.').next() == Some(class))
}

fn number(node: Node, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// What VASSAL calls a point of a board, and where a piece that is dropped there goes.
fn locate(board: Node, (width, height): (f64, f64), (x, y): (f64, f64)) -> (String, (f64, f64)) {
    let holds = |zone: &Node| {
        let numbers: Vec<f64> = zone
            .attribute("path")
            .unwrap()
            .split([',', ';'])
            .map(|it| it.parse().unwrap())
            .collect();
        (numbers[0]..numbers[4]).contains(&x) && (numbers[1]..numbers[5]).contains(&y)
    };
    if let Some(zone) = all(board, "Zone").find(holds) {
        return (zone.attribute("name").unwrap().into(), (x, y));
    }
    let Some(grid) = all(board, "HexGrid").next() else {
        let origin = |region: Node| (number(region, "originx"), number(region, "originy"));
        let nearest = all(board, "Region")
            .min_by_key(|&it| (origin(it).0 - x).hypot(origin(it).1 - y) as i64)
            .unwrap();
        return (nearest.attribute("name").unwrap().into(), origin(nearest));
    };
    let labels = all(grid, "HexGridNumbering").next().unwrap();
    let is = |node: Node, name: &str| node.attribute(name) == Some("true");
    let turned = |(x, y)| if is(grid, "sideways") { (y, x) } else { (x, y) };
    let [dx, dy, x0, y0] = ["dx", "dy", "x0", "y0"].map(|name| number(grid, name));
    let (x, y) = turned((x, y));
    let line = ((x - x0) / dx).round();
    let drop = if line % 2.0 == 0.0 {
        0.0
    } else {
        (dy / 2.0).trunc()
    };
    let along = ((y - y0 - drop) / dy).round();
    let h = is(labels, "hDescend").then(|| (width / dy + 0.5).floor());
    let v = is(labels, "vDescend").then(|| (height / dx + 0.5).floor());
    let (top_column, top_row) = if is(grid, "sideways") { (v, h) } else { (h, v) };
    let stagger = if is(labels, "stagger") && drop > 0.0 {
        1.0
    } else {
        0.0
    };
    let column = top_column.map_or(line, |top| top - line);
    let row = top_row.map_or(along + stagger, |top| top - along - stagger);
    let [column, row] = [("h", column), ("v", row)].map(|(axis, count)| {
        let count = (count + number(labels, &format!("{axis}Off"))) as usize;
        match labels.attribute(&*format!("{axis}Type")) {
            Some("A") => char::from(b'A' + (count % 26) as u8)
                .to_string()
                .repeat(count / 26 + 1),
            _ => format!(
                "{count:0digits$}",
                digits = number(labels, &format!("{axis}Leading")) as usize + 1
            ),
        }
    });
    let name = if labels.attribute("first") == Some("H") {
        column + &row
    } else {
        row + &column
    };
    (
        name,
        turned(((dx * line + x0).trunc(), (dy * along + drop + y0).trunc())),
    )
}

/// Each piece's name with its place. None may move when it is snapped.
fn placements(files: &BTreeMap<String, Vec<u8>>) -> BTreeMap<String, String> {
    let xml = Document::parse(str::from_utf8(&files["buildFile.xml"]).unwrap()).unwrap();
    let mut placed = BTreeMap::new();
    for map in all(xml.root(), "Map") {
        let board = all(map, "Board").next().unwrap();
        let picture =
            std::io::Cursor::new(&files[&format!("images/{}", board.attribute("image").unwrap())]);
        let (width, height) = png::Decoder::new(picture)
            .read_info()
            .unwrap()
            .info()
            .size();
        for deck in all(map, "DrawPile") {
            let place = format!("Drawn from {}", deck.attribute("name").unwrap());
            placed.extend(
                all(deck, "PieceSlot")
                    .map(|slot| (slot.attribute("entryName").unwrap().into(), place.clone())),
            );
        }
        for stack in all(map, "SetupStack") {
            let at = (number(stack, "x"), number(stack, "y"));
            let (place, snapped) = locate(board, (width.into(), height.into()), at);
            assert_eq!(snapped, at, "{place}");
            for slot in all(stack, "PieceSlot") {
                assert!(
                    placed
                        .insert(slot.attribute("entryName").unwrap().into(), place.clone())
                        .is_none()
                );
            }
        }
    }
    placed
}

/// As `SequenceEncoder.Decoder` parts a list.
fn parted(list: &str, delimiter: char) -> Vec<String> {
    let mut items = vec![String::new()];
    for letter in list.chars() {
        let last = items.last_mut().unwrap();
        match letter == delimiter {
            true if !last.ends_with('\\') => items.push(String::new()),
            true => last.replace_range(last.len() - 1.., &letter.to_string()),
            false => last.push(letter),
        }
    }
    items
        .iter()
        .map(|item| {
            item.strip_prefix('\'')
                .and_then(|it| it.strip_suffix('\''))
                .unwrap_or(item)
                .into()
        })
        .collect()
}

#[test]
fn a_tally_has_its_marker_on_a_track_and_a_state_on_its_hex() {
    let case = "game.rules.states.mined = {}
        game.rules.tallies.weather = { start = 2, min = 1, max = 6 }
        game.rules.events.sky = { on = 'turn-start', do = [{ tally = 'weather', roll = 'd6' }] }
        game.scenarios.main.hex_states.0303 = ['mined']";
    let placed = placements(&module(&crate::cases::game_of(case)));
    assert_eq!(placed["Weather"], "Weather: 2");
    assert_eq!(placed["Mined"], "0303");
}

#[test]
fn pieces_sit_in_their_hexes_in_every_layout_and_numbering() {
    let numberings = [
        "",
        "first_column = 7, first_row = 0, digits = 3",
        "order = 'row-column', columns_from = 'east'",
        "letters = 'doubled', first_column = 25, rows_from = 'south'",
        "letters = 'running', order = 'row-column', first_row = 26",
        "slant = 'rising'",
    ];
    for (hexes, shifted) in [
        ("flat", "even"),
        ("flat", "odd"),
        ("pointy", "even"),
        ("pointy", "odd"),
    ] {
        for numbering in numberings {
            let map = format!(
                "format = 1\nterrain.a.symbol = '.'\n[map]\nhexes = '{hexes}'\nshifted = '{shifted}'\nnumbering = {{ {numbering} }}\nterrain = \"{}\"\n",
                ". . . .\\n".repeat(3)
            );
            let ground = InForce::resolve(&document(&map), &Edition::default(), None)
                .reading
                .ground
                .clone();
            let labels: Vec<_> = ground
                .hexes()
                .map(|hex| ground.numbering.label(hex))
                .collect();
            let unit = |label: &String| {
                format!(
                    "[units.u{label}]\nname = 'In {label}'\n[scenarios.main.setup.u{label}]\nat = '{label}'\n"
                )
            };
            let placed = placements(&module(
                &(map + &labels.iter().map(unit).collect::<String>()),
            ));
            assert_eq!(
                placed,
                labels
                    .into_iter()
                    .map(|label| (format!("In {label}"), label))
                    .collect(),
                "{hexes} {shifted} {numbering}"
            );
        }
    }
}

#[test]
fn a_module_holds_the_scenario_its_sides_dice_and_charts() {
    let text = replaced(
        FORD,
        "b3 = \"0504\"",
        "b3 = { at = \"camp\", status = \"disrupted\" }",
    );
    let files = module(&text);
    let placed = placements(&files);
    let places =
        ["1st Foot", "Disrupted", "Turn", "Red command points"].map(|name| placed[name].as_str());
    assert_eq!(places, ["0604", "Camp", "Turn 1", "Command points: 1"]);
    assert!(
        placed["1st Levy"].starts_with("Drawn from Turn 3: ")
            && placed["Hussars"].starts_with("Turn 1: ")
    );
    assert_eq!(
        placed.len(),
        InForce::resolve(&document(&text), &Edition::default(), None)
            .game()
            .units
            .len()
            + 3
    );

    let build = str::from_utf8(&files["buildFile.xml"]).unwrap();
    let xml = Document::parse(build).unwrap();
    let data = Document::parse(str::from_utf8(&files["moduledata"]).unwrap()).unwrap();
    let each = |class, name| {
        all(xml.root(), class)
            .map(|node| node.attribute(name).or(node.text()).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (each("entry", "-"), each("DiceButton", "nSides")),
        (vec!["Blue", "Red"], vec!["6"])
    );
    assert!(each("Chart", "chartName").starts_with(&["Terrain", "Combat", "Sequence"]));
    for name in ["name", "version"] {
        assert_eq!(
            all(data.root(), name).next().unwrap().text(),
            xml.root_element().attribute(name)
        );
    }
    let named = build
        .split(['"', ';', ','])
        .filter(|word| word.ends_with(".png"))
        .map(|word| format!("images/{word}"));
    assert!(
        files
            .keys()
            .filter(|name| name.starts_with("images/"))
            .eq(&BTreeSet::from_iter(named))
    );
    assert!(
        files == module(&text) && files == module(&format!("{text}\n[notes]\ntitle = 'Secret'"))
    );
}

#[test]
fn a_game_under_way_is_laid_out_as_it_stands() {
    let text = crate::cases::game_of(crate::saved_positions::UNDER_WAY);
    let stacks = attributes(&module(&text), "SetupStack", "name");
    assert!(
        stacks.contains(&"Mill".into()),
        "the decoy is in none of {stacks:?}"
    );
    // Both markers of a pair have one name.
    let placed = placements(&module(
        &text.replace("number = 2", "number = 2, no_decoy = true"),
    ));
    let wanted = [
        ("Turn", "Turn 5"),
        ("A", "Hidden force 2"),
        ("Force 2", "0509"),
        ("Control", "0303"),
        ("B", "Eliminated before play begins"),
        ("C", "Left the map before play begins"),
        ("Red Horse", "Drawn"),
        ("Blue Army", "Drawn from The cup"),
    ];
    let placed = |piece: &str| placed.get(piece).map(String::as_str);
    assert_eq!(
        wanted.map(|(piece, _)| placed(piece)),
        wanted.map(|(_, place)| Some(place))
    );
}

#[test]
fn a_piece_has_its_name_as_typed_and_starts_on_its_step() {
    let files = module(&replaced(FORD, "\"2nd Foot\"", &format!("'{ODD_NAME}'")));
    let xml = Document::parse(str::from_utf8(&files["buildFile.xml"]).unwrap()).unwrap();
    let slot = all(xml.root(), "PieceSlot")
        .find(|slot| slot.attribute("entryName").unwrap().contains('Ж'))
        .unwrap();
    let [_, _, kind, state] = &parted(slot.text().unwrap(), '/')[..] else {
        panic!("{slot:?}")
    };
    let [layer, basic] = &parted(kind, '\t')[..] else {
        panic!("{kind}")
    };
    assert_eq!(parted(basic, ';')[4].trim_end(), ODD_NAME);
    let pictures = parted(&parted(layer, ';')[16], ',');
    assert_ne!(
        files[&format!("images/{}", pictures[0])],
        files[&format!("images/{}", pictures[1])]
    );
    assert_eq!(parted(state, '\t')[0], "2");
}

fn attributes(files: &BTreeMap<String, Vec<u8>>, class: &str, name: &str) -> Vec<String> {
    let xml = Document::parse(str::from_utf8(&files["buildFile.xml"]).unwrap()).unwrap();
    all(xml.root(), class)
        .map(|node| node.attribute(name).unwrap().into())
        .collect()
}

/// All that a saved game holds of each piece, by its `gpid`: its definition, and the pictures that this names.
fn pieces(text: &str) -> BTreeMap<i32, (String, Vec<Vec<u8>>)> {
    let files = module(text);
    let xml = Document::parse(str::from_utf8(&files["buildFile.xml"]).unwrap()).unwrap();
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
    assert_eq!(after.len(), before.len() + 7);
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

#[test]
fn no_name_becomes_a_property_a_script_or_a_web_page() {
    let name = "<html>$PlayerSide$ {x}";
    let text = FORD
        .replace("name = \"", &format!("name = \"{name}"))
        .replace("The Ford", name);
    let files = module(&replaced(
        &text,
        "markers = [",
        &format!("markers = [\"{name}\", "),
    ));
    for file in ["buildFile.xml", "moduledata"] {
        let xml = str::from_utf8(&files[file])
            .unwrap()
            .replace("locationFormat=\"$name$\"", "");
        assert!(!xml.contains(['$', '{', '}']), "{xml}");
    }
    assert!(
        attributes(&files, "PieceSlot", "entryName")
            .contains(&"＜html>＄PlayerSide＄ ｛x｝1st Foot".into())
    );
    assert!(
        attributes(&files, "Zone", "locationFormat")
            .iter()
            .all(|format| format == "$name$")
    );
}
