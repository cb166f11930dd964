//! Reads a VASSAL module back, with the arithmetic and the escaping of VASSAL 3.7.

use crate::helpers::document;
use roxmltree::{Document, Node};
use sandtable_exchange::Export;
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::{Choices, Product};
use sandtable_scene::render::Progress;
use std::collections::BTreeMap;
use std::io::Read;

/// The contents of a zip, by name.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn module(text: &str) -> Files {
    module_with(text, Album::default())
}

pub fn module_with(text: &str, album: Album) -> Files {
    module_of(text, album, Choices::default())
}

pub fn module_of_all_scenarios(text: &str) -> Files {
    let mut choices = Choices::default();
    choices.kit.all_scenarios = true;
    module_of(text, Album::default(), choices)
}

fn module_of(text: &str, album: Album, mut choices: Choices) -> Files {
    choices.product = Product::Vassal;
    let bytes = Export::new(&document(text), album, &choices)
        .unwrap()
        .bytes(&Progress::default())
        .unwrap();
    unzipped(&bytes)
}

pub fn unzipped(bytes: &[u8]) -> Files {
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

pub fn build_file(files: &Files) -> Document<'_> {
    Document::parse(str::from_utf8(&files["buildFile.xml"]).unwrap()).unwrap()
}

/// The elements of a Java class, by the last part of its name.
pub fn all<'a>(within: Node<'a, 'a>, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    within
        .descendants()
        .filter(move |node| node.tag_name().name().rsplit('.').next() == Some(class))
}

pub fn number(node: Node, name: &str) -> f64 {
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
    locate_in_grid(grid, (width, height), (x, y))
}

/// The same, as `HexGrid` and `HexGridNumbering` work it out.
fn locate_in_grid(
    grid: Node,
    (width, height): (f64, f64),
    (x, y): (f64, f64),
) -> (String, (f64, f64)) {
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
pub fn placements(files: &Files) -> BTreeMap<String, String> {
    let xml = build_file(files);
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
pub fn parted(list: &str, delimiter: char) -> Vec<String> {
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

/// The fields and the state of each trait of the first piece with a name, from the outermost.
pub fn traits_of(files: &Files, name: &str) -> Vec<(Vec<String>, String)> {
    let xml = build_file(files);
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

pub fn attributes(files: &Files, class: &str, name: &str) -> Vec<String> {
    let xml = build_file(files);
    all(xml.root(), class)
        .map(|node| node.attribute(name).unwrap().into())
        .collect()
}
