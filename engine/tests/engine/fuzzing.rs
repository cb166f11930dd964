//! Each reader is given sound files with random damage. It must read one or say why not, and what it reads must work.

use crate::helpers::{AWKWARD, DRILL, Dice, FORD, document, edit, for_all};
use crate::pasting::paste_chart;
use crate::unit_sheets::open_document;
use crate::unit_tables::{import_with, sheet, workbook};
use sandtable_engine::{GameFile, Options, ReadError};
use sandtable_exchange::import::sheet::Sheet;
use sandtable_exchange::import::tiled::TiledMap;
use sandtable_exchange::import::units::read_tables;
use sandtable_format::document::Path;
use sandtable_format::edit::{History, PastedTable};
use sandtable_format::file::Source;
use sandtable_format::model::Reading;

const ODD: [&str; 40] = [
    "",
    " ",
    "\n",
    "\r\n",
    "\t",
    "\"",
    "'",
    "\\",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "=",
    ",",
    ".",
    ";",
    ":",
    "/",
    "-",
    "+",
    "#",
    "?",
    "0",
    "-1",
    "0.5",
    "1e308",
    "nan",
    "999",
    "2147483647",
    "-2147483648",
    "4294967296",
    "99999999999999999999",
    "é",
    "ß",
    "İ",
    "\u{0}",
    "\u{feff}",
    "😀",
];

/// A few words or signs are dropped, doubled, swapped for others of the text or for odd ones, or the text is cut short.
fn damaged(text: &str, dice: &mut Dice) -> String {
    let letters: Vec<char> = text.chars().collect();
    let mut pieces: Vec<String> = letters
        .chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric())
        .map(String::from_iter)
        .collect();
    for _ in 0..1 + dice.below(4) {
        let words: Vec<_> = (0..pieces.len())
            .filter(|&at| pieces[at].starts_with(char::is_alphanumeric))
            .collect();
        // Damage to words mostly leaves the syntax whole, and so reaches further in.
        let at = if words.is_empty() || dice.one_in(5) {
            dice.below(pieces.len())
        } else {
            dice.pick(&words)
        };
        let is_number = pieces[at].starts_with(|it: char| it.is_ascii_digit());
        match dice.below(20) {
            0 => pieces.truncate(at + 1),
            1..=2 => pieces[at] = pieces[at].repeat(2 + dice.below(40)),
            3..=4 => pieces[at] += dice.pick(&ODD),
            5..=10 if !words.is_empty() => pieces[at] = pieces[dice.pick(&words)].clone(),
            _ if is_number => pieces[at] = dice.pick(&ODD[24..34]).into(),
            _ => pieces[at] = dice.pick(&ODD).into(),
        }
    }
    pieces.concat()
}

/// Its findings point into its text, and it is saved as it was read.
fn must_work(text: &str) {
    let game = match GameFile::parse(text) {
        Ok(game) => game,
        Err(ReadError::Syntax { line, .. }) => return assert!(line <= text.lines().count() + 1),
        Err(other) => return assert!(matches!(other, ReadError::TooLarge(_)), "{other}"),
    };
    for finding in game.check(&Options::default()).unwrap() {
        assert!(
            game.text().get(finding.span.clone()).is_some(),
            "{finding:?}"
        );
    }
    assert!(game.show(&Options::default()).unwrap().is_object());
    _ = game.replay("end\nend\nroll 1\n", &Options::default());
    let source = Source::parse(text).unwrap();
    assert_eq!(source.render(source.document()).unwrap(), text);
}

#[test]
fn a_game() {
    for_all(150, Dice::any(), |mut dice| {
        must_work(&damaged(
            dice.pick(&[FORD, FORD, DRILL, AWKWARD]),
            &mut dice,
        ))
    });
}

#[test]
fn a_change() {
    let changes = [
        ("map.terrain.0702", "to = 'woods+town'"),
        ("map.elevation.0702", "from = 0, to = 2"),
        ("tables.melee.rows.4.\"2:1\"", "to = 'DE'"),
        ("units.b3.combat.1", "to = 2"),
        ("scenarios.main.setup.b1.step", "to = 2"),
        ("map.hexsides.stream", "delete = '0503/0403'"),
        (
            "rulebook.\"5.1\".text",
            "replace = { old = 'shoot', new = 'aim' }",
        ),
        ("rules.sequence.9", "add = 'red-move'"),
        ("tracks.approach.boxes.lane", "remove = true"),
    ];
    for_all(150, Dice::any(), |mut dice| {
        let (path, verb) = dice.pick(&changes);
        let (path, verb) = if dice.one_in(3) {
            (path.into(), damaged(verb, &mut dice))
        } else {
            (damaged(path, &mut dice), verb.into())
        };
        if let Ok(read) = path.parse::<Path>() {
            assert_eq!(read.to_string().parse(), Ok(read));
        }
        let change = format!(
            "changes = [{{ path = {}, {verb} }}]",
            toml::Value::from(path)
        );
        must_work(&format!(
            "{FORD}\n[addenda.fuzzed]\ndate = 2030-01-01\nkind = 'change'\ntext = 'A'\n{change}\n"
        ));
    });
}

#[test]
fn a_record() {
    let game = GameFile::parse(include_str!("../format-1/game.toml")).unwrap();
    let played = Vec::from_iter(include_str!("../format-1/record.txt").lines().take(60)).join("\n");
    let more = "\numpire skip-to 3\nexpect turn 3\nrefuse roll 2\numpire move b1,b2 0202\numpire flip b1\nhide b1\nreveal ?1\n";
    for_all(100, Dice::any(), |mut dice| {
        let record = if dice.one_in(2) {
            damaged(&played, &mut dice)
        } else {
            damaged(more, &mut dice)
        };
        let Ok(replay) = game.replay(&record, &Options::default()) else {
            return;
        };
        // A line that fails changes nothing.
        let sound = record
            .lines()
            .take(replay.fault.map_or(usize::MAX, |fault| fault.line - 1));
        assert_eq!(
            game.replay(&Vec::from_iter(sound).join("\n"), &Options::default())
                .unwrap()
                .state,
            replay.state
        );
    });
}

#[test]
fn an_errata_sheet() {
    for_all(100, Dice::any(), |mut dice| {
        let text = damaged(include_str!("../games/errata.txt"), &mut dice);
        let sheet = Sheet::read(&text, None).unwrap();
        let lines = text.split(['\n', '\r']).count();
        assert!(
            sheet
                .entries
                .iter()
                .all(|entry| *entry.lines.end() <= lines),
            "{text}"
        );
    });
}

#[test]
fn a_table_of_units() {
    let game = document(FORD);
    let cells = sheet(&[
        "Name|Formation|Type|Combat|Move",
        "Uhlans|Red Horse|cavalry|3|7",
    ]);
    let cells = cells + r#"<mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
    for_all(200, Dice::any(), |mut dice| {
        let file = match dice.below(7) {
            5..=6 => {
                let row = r#"b1|table:number-columns-spanned="2" office:value="2.5"><text:p>3</text:p>|^"#;
                open_document(&[("", &["Id|Attack|Defence", &damaged(row, &mut dice)])])
            }
            0..=1 => damaged(include_str!("../games/units.csv"), &mut dice).into_bytes(),
            2..=3 => workbook(&[("Units", damaged(&cells, &mut dice))]),
            _ => {
                let mut bytes = workbook(&[("Units", cells.clone())]);
                let at = dice.below(bytes.len());
                bytes[at] = dice.below(256) as u8;
                bytes
            }
        };
        if read_tables(&file[..]).is_ok() {
            let (plan, after) = import_with(&game, &file, |_| {});
            assert!(plan.faults.is_empty() || after == game);
        }
    });
}

#[test]
fn a_paste() {
    let game = document(FORD);
    let reading = Reading::of(game.clone());
    for_all(100, Dice::any(), |mut dice| {
        let chart = "Terrain\tFoot\tHorse\tShift\nWoods\t2\tno\t-1\nHill\t1.5\t2\t0\n";
        let table = "Die\t1:2\t1:1\t2:1\n1\tAL\t-\tDB\n2-6\tAB\tEX\tDE\n";
        let chart = damaged(chart, &mut dice);
        let table = damaged(table, &mut dice);
        let mut history = History::new(game.clone());
        let pasted = edit(&mut history, |edit| {
            if dice.one_in(2) {
                paste_chart(edit, &chart, &reading.game).map(drop)
            } else {
                match PastedTable::read(&table, &reading.game, None, false)? {
                    Some(table) => edit
                        .paste_table(&Path::of(["tables", "melee"]), &table)
                        .map(drop),
                    None => Ok(()),
                }
            }
        });
        assert!(pasted.is_ok() || *history.document() == game);
        must_work(
            &Source::parse(FORD)
                .unwrap()
                .render(history.document())
                .unwrap(),
        );
    });
}

#[test]
fn a_tiled_map() {
    let tmx = r#"<map orientation="hexagonal" staggeraxis="x" staggerindex="odd" width="3" height="2" infinite="0">
<tileset firstgid="1" name="ground" tilewidth="2" tileheight="2" tilecount="3" columns="3" margin="1" spacing="1">
<image source="tiles.png"/><tile id="0" type="plain"/><tile id="1" class="forest"/></tileset>
<layer name="Ground"><data encoding="csv">1,2,3,0,1,2</data></layer></map>"#;
    let json = r#"{ "orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "even", "width": 2, "height": 2,
"infinite": true, "tilesets": [{ "firstgid": 1, "name": "ground", "image": "tiles.png", "tilewidth": 2, "tileheight": 2, "columns": 3 }],
"layers": [{ "type": "tilelayer", "name": "Ground", "chunks": [{ "x": -2, "y": 0, "width": 2, "height": 2, "data": [1, 2, 0, 3] }] }] }"#;
    let folder = tempfile::tempdir().unwrap();
    image::RgbaImage::from_pixel(10, 4, [90, 140, 60, 255].into())
        .save(folder.path().join("tiles.png"))
        .unwrap();
    for_all(200, Dice::any(), |mut dice| {
        let file = folder.path().join("map.tmx");
        std::fs::write(&file, damaged(dice.pick(&[tmx, json]), &mut dice)).unwrap();
        if let Ok(map) = TiledMap::read(&file) {
            assert_eq!(
                crate::tiled::game_of(&map).ground.hexes().count(),
                map.hex_count()
            );
        }
    });
}

#[test]
fn a_table_whose_header_follows_those_within_it_is_saved_as_it_was_read() {
    must_work(
        "[tracks.way.boxes.inn]\n\n[tracks.lane]\nname = 'Lane'\n\n[tracks.way]\nname = 'Way'\n",
    );
}
