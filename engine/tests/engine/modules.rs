//! The VASSAL module, read back with the arithmetic and the escaping of VASSAL 3.7.

use crate::helpers::{FORD, ODD_NAME, document, exported, replaced};
use roxmltree::{Document, Node};
use sandtable_engine::exchange::export::{Choices, Product};
use sandtable_engine::layers::{Edition, InForce};
use std::collections::BTreeMap;
use std::io::Read;

fn module(text: &str) -> BTreeMap<String, Vec<u8>> {
    let bytes = exported(text, &Choices { product: Product::Vassal, ..Choices::default() });
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let count = archive.len();
    let entry = |index| {
        let (mut file, mut contents) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut contents).unwrap();
        (String::from_utf8(file.name_raw().into()).unwrap(), contents)
    };
    (0..count).map(entry).collect()
}

fn all<'a>(within: Node<'a, 'a>, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    within.descendants().filter(move |node| node.tag_name().name().rsplit('.').next() == Some(class))
}

fn number(node: Node, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// What VASSAL calls a point of a board, and where a piece that is dropped there goes.
fn locate(board: Node, (width, height): (f64, f64), (x, y): (f64, f64)) -> (String, (f64, f64)) {
    let holds = |zone: &Node| {
        let numbers: Vec<f64> =
            zone.attribute("path").unwrap().split([',', ';']).map(|it| it.parse().unwrap()).collect();
        (numbers[0]..numbers[4]).contains(&x) && (numbers[1]..numbers[5]).contains(&y)
    };
    if let Some(zone) = all(board, "Zone").find(holds) {
        return (zone.attribute("name").unwrap().into(), (x, y));
    }
    let Some(grid) = all(board, "HexGrid").next() else {
        let origin = |region: Node| (number(region, "originx"), number(region, "originy"));
        let nearest = all(board, "Region").min_by_key(|&it| (origin(it).0 - x).hypot(origin(it).1 - y) as i64).unwrap();
        return (nearest.attribute("name").unwrap().into(), origin(nearest));
    };
    let labels = all(grid, "HexGridNumbering").next().unwrap();
    let is = |node: Node, name: &str| node.attribute(name) == Some("true");
    let turned = |(x, y)| if is(grid, "sideways") { (y, x) } else { (x, y) };
    let ([dx, dy, x0, y0], (x, y)) = (["dx", "dy", "x0", "y0"].map(|name| number(grid, name)), turned((x, y)));
    let line = ((x - x0) / dx).round();
    let drop = if line % 2.0 == 0.0 { 0.0 } else { (dy / 2.0).trunc() };
    let along = ((y - y0 - drop) / dy).round();
    let (h, v) = (
        is(labels, "hDescend").then(|| (width / dy + 0.5).floor()),
        is(labels, "vDescend").then(|| (height / dx + 0.5).floor()),
    );
    let (top_column, top_row) = if is(grid, "sideways") { (v, h) } else { (h, v) };
    let stagger = if is(labels, "stagger") && drop > 0.0 { 1.0 } else { 0.0 };
    let (column, row) =
        (top_column.map_or(line, |top| top - line), top_row.map_or(along + stagger, |top| top - along - stagger));
    let [column, row] = [("h", column), ("v", row)].map(|(axis, count)| {
        let count = (count + number(labels, &format!("{axis}Off"))) as usize;
        match labels.attribute(&*format!("{axis}Type")) {
            Some("A") => char::from(b'A' + (count % 26) as u8).to_string().repeat(count / 26 + 1),
            _ => format!("{count:0digits$}", digits = number(labels, &format!("{axis}Leading")) as usize + 1),
        }
    });
    let name = if labels.attribute("first") == Some("H") { column + &row } else { row + &column };
    (name, turned(((dx * line + x0).trunc(), (dy * along + drop + y0).trunc())))
}

/// Each piece's name with its place. None may move when it is snapped.
fn placements(files: &BTreeMap<String, Vec<u8>>) -> BTreeMap<String, String> {
    let (xml, mut placed) =
        (Document::parse(str::from_utf8(&files["buildFile.xml"]).unwrap()).unwrap(), BTreeMap::new());
    for map in all(xml.root(), "Map") {
        let board = all(map, "Board").next().unwrap();
        let picture = std::io::Cursor::new(&files[&format!("images/{}", board.attribute("image").unwrap())]);
        let (width, height) = png::Decoder::new(picture).read_info().unwrap().info().size();
        for deck in all(map, "DrawPile") {
            let place = format!("Drawn from {}", deck.attribute("name").unwrap());
            placed.extend(
                all(deck, "PieceSlot").map(|slot| (slot.attribute("entryName").unwrap().into(), place.clone())),
            );
        }
        for stack in all(map, "SetupStack") {
            let at = (number(stack, "x"), number(stack, "y"));
            let (place, snapped) = locate(board, (width.into(), height.into()), at);
            assert_eq!(snapped, at, "{place}");
            for slot in all(stack, "PieceSlot") {
                assert!(placed.insert(slot.attribute("entryName").unwrap().into(), place.clone()).is_none());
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
        .map(|item| item.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')).unwrap_or(item).into())
        .collect()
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
    for (hexes, shifted) in [("flat", "even"), ("flat", "odd"), ("pointy", "even"), ("pointy", "odd")] {
        for numbering in numberings {
            let map = format!(
                "format = 1\nterrain.a.symbol = '.'\n[map]\nhexes = '{hexes}'\nshifted = '{shifted}'\nnumbering = {{ {numbering} }}\nterrain = \"{}\"\n",
                ". . . .\\n".repeat(3)
            );
            let ground = InForce::resolve(&document(&map), &Edition::default(), None).reading.ground.clone();
            let labels: Vec<_> = ground.hexes().map(|hex| ground.numbering.label(hex)).collect();
            let unit = |label: &String| {
                format!("[units.u{label}]\nname = 'In {label}'\n[scenarios.main.setup.u{label}]\nat = '{label}'\n")
            };
            let placed = placements(&module(&(map + &labels.iter().map(unit).collect::<String>())));
            assert_eq!(
                placed,
                labels.into_iter().map(|label| (format!("In {label}"), label)).collect(),
                "{hexes} {shifted} {numbering}"
            );
        }
    }
}

#[test]
fn a_module_holds_the_scenario_its_sides_dice_and_charts() {
    let text = replaced(FORD, "b3 = \"0504\"", "b3 = { at = \"camp\", status = \"disrupted\" }");
    let files = module(&text);
    let placed = placements(&files);
    let places = ["1st Foot", "Disrupted", "Turn", "Red command points"].map(|name| placed[name].as_str());
    assert_eq!(places, ["0604", "Camp", "Turn 1", "Command points: 1"]);
    assert!(placed["1st Levy"].starts_with("Drawn from Turn 3: ") && placed["Hussars"].starts_with("Turn 1: "));
    assert_eq!(placed.len(), InForce::resolve(&document(&text), &Edition::default(), None).game().units.len() + 3);

    let build = str::from_utf8(&files["buildFile.xml"]).unwrap();
    let (xml, data) =
        (Document::parse(build).unwrap(), Document::parse(str::from_utf8(&files["moduledata"]).unwrap()).unwrap());
    let each = |class, name| {
        all(xml.root(), class).map(|node| node.attribute(name).or(node.text()).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!((each("entry", "-"), each("DiceButton", "nSides")), (vec!["Blue", "Red"], vec!["6"]));
    assert!(each("Chart", "chartName").starts_with(&["Terrain", "Combat", "Sequence"]));
    for name in ["name", "version"] {
        assert_eq!(all(data.root(), name).next().unwrap().text(), xml.root_element().attribute(name));
    }
    let named = build.split(['"', ';', ',']).filter(|word| word.ends_with(".png")).map(|word| format!("images/{word}"));
    assert!(files.keys().filter(|name| name.starts_with("images/")).eq(&std::collections::BTreeSet::from_iter(named)));
    assert!(files == module(&text) && files == module(&format!("{text}\n[notes]\ntitle = 'Secret'")));
}

#[test]
fn a_piece_has_its_name_as_typed_and_starts_on_its_step() {
    let files = module(&replaced(FORD, "\"2nd Foot\"", &format!("'{ODD_NAME}'")));
    let xml = Document::parse(str::from_utf8(&files["buildFile.xml"]).unwrap()).unwrap();
    let slot = all(xml.root(), "PieceSlot").find(|slot| slot.attribute("entryName").unwrap().contains('Ж')).unwrap();
    let [_, _, kind, state] = &parted(slot.text().unwrap(), '/')[..] else { panic!("{slot:?}") };
    let [layer, basic] = &parted(kind, '\t')[..] else { panic!("{kind}") };
    assert_eq!(parted(basic, ';')[4].trim_end(), ODD_NAME);
    let pictures = parted(&parted(layer, ';')[16], ',');
    assert_ne!(files[&format!("images/{}", pictures[0])], files[&format!("images/{}", pictures[1])]);
    assert_eq!(parted(state, '\t')[0], "2");
}
