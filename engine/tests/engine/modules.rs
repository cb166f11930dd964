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
    module_of(text, album, false)
}

fn module_of(text: &str, album: Album, all_scenarios: bool) -> BTreeMap<String, Vec<u8>> {
    let mut choices = Choices {
        product: Product::Vassal,
        ..Choices::default()
    };
    choices.kit.all_scenarios = all_scenarios;
    let bytes = Export::new(&document(text), album, &choices)
        .unwrap()
        .bytes(&Progress::default())
        .unwrap();
    unzipped(&bytes)
}

fn unzipped(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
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
        ["1st Foot", "Bowmen", "Turn", "Red command points"].map(|name| placed[name].as_str());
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
            + 2
    );

    let bowmen = traits_of(&files, "Bowmen");
    let layer = |name: &str| {
        &bowmen
            .iter()
            .find(|(kind, _)| kind[0] == "emb2" && kind[19] == name)
            .unwrap()
            .1
    };
    assert_eq!([layer("Disrupted"), layer("Routed")], ["1", "-1"]);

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
    let placed = placements(&module(&text));
    let wanted = [
        ("Turn", "Turn 5"),
        ("A", "Hidden force 2"),
        ("Force 2 (real)", "0509"),
        ("Force 2 (decoy)", "Mill"),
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
    let [.., (layer, step), (basic, _)] = &traits_of(&files, ODD_NAME)[..] else {
        panic!("it has no layer")
    };
    assert_eq!(basic[4].trim_end(), ODD_NAME);
    let pictures = parted(&layer[16], ',');
    assert_ne!(
        files[&format!("images/{}", pictures[0])],
        files[&format!("images/{}", pictures[1])]
    );
    assert_eq!(step, "2");
}

/// The fields and the state of each trait of the first piece with a name, from the outermost.
fn traits_of(files: &BTreeMap<String, Vec<u8>>, name: &str) -> Vec<(Vec<String>, String)> {
    let xml = Document::parse(str::from_utf8(&files["buildFile.xml"]).unwrap()).unwrap();
    let mut slots = all(xml.root(), "PieceSlot");
    let slot = slots.find(|slot| slot.attribute("entryName").unwrap().trim_end() == name);
    let mut parts = parted(slot.unwrap().text().unwrap(), '/').split_off(2);
    let mut traits = Vec::new();
    while let [kind, state] = &parts[..] {
        let mut kind = parted(kind, '\t');
        let mut state = parted(state, '\t');
        traits.push((parted(&kind.remove(0), ';'), state.remove(0)));
        parts = [kind, state].concat();
    }
    traits
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("../sample_scenarios/{name}.toml")).unwrap()
}

#[test]
fn one_module_has_every_scenario_and_a_hidden_force_starts_masked() {
    let files = module_of(&sample("plancenoit"), Album::default(), true);
    assert_eq!(
        attributes(&files, "PredefinedSetup", "name"),
        [
            "New game",
            "The afternoon march",
            "The fight for the village"
        ]
    );
    assert_eq!(
        attributes(&files, "Board", "name"),
        ["afternoon", "village", "afternoon", "village"]
    );
    let start =
        String::from_utf8(unzipped(&files["scenario-2.vsav"])["savedGame"].clone()).unwrap();
    assert!(
        start.contains("\u{1b}MapBoardPicker\tvillage\t0\t0\u{1b}")
            && start.contains("Tracker0\t1")
    );
    let numbers = attributes(&files, "PieceSlot", "gpid");
    assert_eq!(BTreeSet::from_iter(&numbers).len(), numbers.len());
    for file in attributes(&files, "BrowserPDFFile", "pdfFile") {
        assert!(files[&file].starts_with(b"%PDF"));
    }
    assert_eq!(
        attributes(&files, "BrowserPDFFile", "title")[0],
        "Rules of play"
    );

    let xml = Document::parse(str::from_utf8(&files["buildFile.xml"]).unwrap()).unwrap();
    let mut masked = BTreeMap::<_, usize>::new();
    for stack in all(xml.root(), "SetupStack") {
        for slot in all(stack, "PieceSlot").filter(|it| it.text().unwrap().contains("Prussian;\\"))
        {
            let is_marker = slot.attribute("entryName").unwrap().starts_with("Force 1");
            *masked
                .entry((stack.attribute("owningBoard").unwrap(), is_marker))
                .or_default() += 1;
        }
    }
    let game = InForce::resolve(&document(&sample("plancenoit")), &Edition::default(), None);
    let hidden = game.game().units_of("brigade-14").len();
    assert_eq!(
        masked,
        [(("village", false), hidden), (("village", true), 2)].into()
    );
}

#[test]
fn a_unit_reports_its_flips_and_goes_to_the_box_for_losses_and_back() {
    let files = module(&replaced(
        FORD,
        "turns = 10\n",
        "turns = 2\nturn_names = ['1, early', '2']\n",
    ));
    let traits = traits_of(&files, "1st Foot");
    let kinds = BTreeSet::from_iter(traits.iter().map(|(kind, _)| kind[0].as_str()));
    assert_eq!(
        Vec::from_iter(kinds),
        [
            "emb2",
            "footprint",
            "macro",
            "mark",
            "markmoved",
            "piece",
            "report",
            "sendto"
        ]
    );
    let (losses, _) = traits.iter().find(|(kind, _)| kind[0] == "sendto").unwrap();
    assert!(attributes(&files, "Map", "mapName").contains(&losses[3]));
    assert!(attributes(&files, "Zone", "name").contains(&losses[15]));
    let levels = attributes(&files, "ListTurnLevel", "list");
    assert_eq!(parted(&levels[0], ','), ["Turn 1 (1, early)", "Turn 2 (2)"]);
    assert!(levels[1].starts_with("Red move,Blue defensive fire,"));
}

#[test]
fn thousands_of_reinforcements_fit_their_board() {
    let mut text = FORD.to_owned();
    for unit in 0..3000 {
        text += &format!(
            "\n[units.x{unit}]\nformation = 'red-foot'\ncombat = 1\nmove = 1\n\
             [scenarios.main.reinforcements.x{unit}]\nturn = 2\nunits = ['x{unit}']\nenter = 'camp'\n"
        );
    }
    let choices = Choices {
        product: Product::Vassal,
        ..Choices::default()
    };
    let export = Export::new(&document(&text), Album::default(), &choices).unwrap();
    assert!(export.summary().starts_with("30"), "{}", export.summary());
    assert!(export.captions().contains(&"Red 2".into()));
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
        let xml = str::from_utf8(&files[file]).unwrap();
        assert!(
            !xml.contains("$PlayerSide$") && !xml.contains("{x}"),
            "{xml}"
        );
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
