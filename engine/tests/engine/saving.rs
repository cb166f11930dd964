use crate::helpers::{AWKWARD, DRILL, FORD, edit, path, replaced, saved_after, value};
use sandtable_engine::{GameFile, ReadError};
use sandtable_exchange::disk::{read_text, write_atomically};
use sandtable_format::edit::{Edit, History, Outcome, new_game};
use sandtable_format::file::{MAX_FILE_BYTES, Source};
use sandtable_format::hex::{Hex, Orientation};
use sandtable_format::model::Kind;

/// Asserts that an edit replaces one piece of the text and nothing else, with either line end.
#[track_caller]
fn changes_only<T>(text: &str, old: &str, new: &str, work: impl Fn(&mut Edit) -> Outcome<T>) {
    let wanted = replaced(text, old, new);
    for line_end in ["\n", "\r\n"] {
        let saved = saved_after(&text.replace('\n', line_end), &work);
        let wanted = wanted.replace('\n', line_end);
        assert!(
            saved == wanted,
            "{}",
            similar::TextDiff::from_lines(&wanted, &saved).unified_diff()
        );
    }
}

fn set(key: &str, to: &str) -> impl Fn(&mut Edit) -> Outcome {
    move |edit| edit.set(&path(key), value(to))
}

fn unset(key: &str) -> impl Fn(&mut Edit) -> Outcome {
    move |edit| edit.unset(&path(key))
}

#[test]
fn an_unchanged_game_saves_to_the_same_bytes() {
    for game in [FORD, DRILL, AWKWARD, "", "# Only a comment"] {
        let crlf = game.replace('\n', "\r\n");
        let mixed = game.replacen('\n', "\r\n", 20);
        for text in [
            game,
            game.trim_end(),
            &crlf,
            &mixed,
            &format!("\u{feff}{game}"),
        ] {
            let source = Source::parse(text).unwrap();
            assert_eq!(source.render(source.document()).unwrap(), text);
        }
    }
}

#[test]
fn a_new_value_changes_only_itself() {
    changes_only(
        FORD,
        "turns = 10",
        "turns = 12",
        set("scenarios.main.turns", "12"),
    );
    changes_only(FORD, "[5, 3]", "[5, 2]", set("units.r1.combat.2", "2"));
    changes_only(
        FORD,
        "[\"AL\", \"AL\",",
        "[\"AL\", \"DE\",",
        set("tables.melee.rows.1.'1:1'", "'DE'"),
    );
    changes_only(
        AWKWARD,
        "\"Pikes\" # beside",
        "\"Spears\" # beside",
        set("units.pikes.name", "'Spears'"),
    );
    changes_only(
        AWKWARD,
        "woods = {symbol=\"w\",move=2.0}",
        "woods = {symbol=\"w\",move=3}",
        set("terrain.woods.move", "3"),
    );
    changes_only(
        AWKWARD,
        "to = 5",
        "to = 6",
        set("addenda.first.changes.1.to", "6"),
    );
}

#[test]
fn a_new_key_or_member_joins_its_fellows() {
    changes_only(
        FORD,
        "\"travel\" }",
        "\"travel\", capacity = 4 }",
        set("tracks.approach.boxes.lane.capacity", "4"),
    );
    changes_only(
        FORD,
        "duke = \"0504\"\n",
        "duke = \"0504\"\nb9 = \"0101\"\n",
        set("scenarios.main.setup.b9", "'0101'"),
    );
    changes_only(
        FORD,
        "[variants.dry",
        "[scenarios.new-scenario]\nname = \"New scenario\"\nturns = 10\n\n[variants.dry",
        |edit| edit.add_scenario(),
    );
    changes_only(
        AWKWARD,
        "move = 3\n",
        "move = 3\nmorale = 2\n",
        set("units.bows.morale", "2"),
    );
    changes_only(
        AWKWARD,
        "[\"0101\"]\n",
        "[\"0101\"]\nsides.blue.color = \"#000000\"\n",
        set("sides.blue.color", "'#000000'"),
    );
    changes_only(
        AWKWARD,
        "  \"inn door\",\n",
        "  \"inn door\",\n  \"door mill\",\n",
        |edit| edit.set_member(&path("tracks.way.links"), "door mill".into(), true),
    );
}

#[test]
fn a_removal_takes_its_own_lines_and_leaves_the_comments() {
    changes_only(
        FORD,
        "b3 = \"0504\"\n",
        "",
        unset("scenarios.main.setup.b3"),
    );
    changes_only(
        FORD,
        ", draw = 1",
        "",
        unset("scenarios.main.reinforcements.levy.draw"),
    );
    changes_only(
        FORD,
        "\n[map.labels]\n0604 = \"Ford End\"\n",
        "",
        unset("map.labels"),
    );
    changes_only(
        AWKWARD,
        "  symbol = \"t\",\n",
        "",
        unset("terrain.town.symbol"),
    );
    let links = "links = [\n  # the only link\n  \"inn door\",\n]";
    changes_only(
        AWKWARD,
        links,
        "# the only link\nlinks = []",
        set("tracks.way.links", "[]"),
    );
    changes_only(AWKWARD, links, "# the only link", unset("tracks.way.links"));
}

#[test]
fn drawing_on_the_map_changes_only_those_words() {
    changes_only(FORD, ". . w w . .", "m . w w . .", |edit| {
        edit.paint(&[Hex::new(0, 0)], &"marsh".into())
    });
    changes_only(AWKWARD, "  .   w+t .", "  .   ~ .", |edit| {
        edit.paint(&[Hex::new(1, 1)], &"lake".into())
    });
    changes_only(FORD, "0904 1004", "0904 1004 1005", |edit| {
        edit.draw_road(&"road".into(), Hex::new(9, 3), Hex::new(9, 4))
    });
}

#[test]
fn a_renamed_key_keeps_its_place_and_comments() {
    let rename = |kind, thing: &str, name: &str| {
        saved_after(AWKWARD, |edit| {
            edit.set(&path(thing).key("name"), name)?;
            Ok(edit.match_id_to_name(kind, &path(thing)))
        })
    };
    assert_eq!(
        rename(Kind::Unit, "units.pikes", "Spears"),
        AWKWARD
            .replace("pikes", "spears")
            .replace("Pikes", "Spears")
    );
    let track = AWKWARD
        .replace("tracks.way", "tracks.lane")
        .replace("door\",\n]\n", "door\",\n]\nname = \"Lane\"\n");
    assert_eq!(rename(Kind::Track, "tracks.way", "Lane"), track);
    let side = AWKWARD
        .replace("sides.red", "sides.grey")
        .replace("\"red\"", "\"grey\"")
        .replace("Red", "Grey");
    assert_eq!(rename(Kind::Side, "sides.red", "Grey"), side);
}

#[test]
fn order_is_kept_where_headers_could_not_hold_it() {
    let saved = Source::parse(&saved_after(FORD, set("tables.missiles", "'wrong'"))).unwrap();
    let tables = saved
        .document()
        .child("tables")
        .unwrap()
        .as_table()
        .unwrap();
    assert_eq!(
        tables.keys().map(|key| &**key).collect::<Vec<_>>(),
        ["melee", "missiles"]
    );
}

#[test]
fn a_write_replaces_the_file_and_leaves_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.toml");
    write_atomically(&file, DRILL).unwrap();
    write_atomically(&file, FORD).unwrap();
    assert_eq!(GameFile::read(&file).unwrap().text(), FORD);
    assert!(write_atomically(&folder.path().join("absent/game.toml"), FORD).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    // The name is as long as names go, so the temporary file beside it cannot be made, even by root.
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("g".repeat(255));
    std::fs::write(&file, FORD).unwrap();
    assert!(write_atomically(&file, DRILL).is_err());
    assert_eq!(std::fs::read_to_string(&file).unwrap(), FORD);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.toml");
    let link = folder.path().join("link.toml");
    std::fs::write(&file, DRILL).unwrap();
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    write_atomically(&link, FORD).unwrap();
    assert_eq!(std::fs::read_to_string(&file).unwrap(), FORD);
    assert_eq!(
        (
            link.is_symlink(),
            file.metadata().unwrap().permissions().mode() & 0o777
        ),
        (true, 0o640)
    );
}

#[test]
fn limits_are_refused_by_name() {
    let refusal = |text: &str| Source::parse(text).unwrap_err().to_string();
    assert!(Source::parse("map.columns = 999").is_ok());
    assert!(refusal("map.columns = 1000").contains("999 × 999"));
    assert!(refusal(&format!("map.terrain = '{}'", ". ".repeat(1000))).contains("999 × 999"));
    assert!(
        new_game("Vast", u32::MAX, 1, Orientation::Flat)
            .unwrap_err()
            .to_string()
            .contains("999 × 999")
    );
    let units: String = (0..20_001)
        .map(|number| format!("u{number}={{}}\n"))
        .collect();
    assert!(refusal(&format!("[units]\n{units}")).contains("may have 20000"));
    assert!(refusal(&" ".repeat(MAX_FILE_BYTES as usize + 1)).contains("32 MB"));
    assert!(
        read_text(std::io::repeat(b' '))
            .unwrap_err()
            .to_string()
            .contains("32 MB")
    );

    let mut history = History::new(Source::parse(FORD).unwrap().document().clone());
    assert!(
        edit(&mut history, set("map.rows", "1000"))
            .unwrap_err()
            .to_string()
            .contains("999 × 999")
    );
    assert_eq!(history.undo_name(), None);
}

#[test]
fn text_that_cannot_be_read_gives_line_and_column() {
    assert!(matches!(
        Source::parse("\u{feff}format = 1\n'é' = = 2"),
        Err(ReadError::Syntax {
            line: 2,
            column: 7,
            ..
        })
    ));
    assert!(matches!(
        Source::parse(&format!("a = {}", "[".repeat(5000))),
        Err(ReadError::Syntax { line: 1, .. })
    ));
    let latin_1 = read_text(&b"format = 1\ntitle = 'Caf\xe9'"[..]).unwrap_err();
    assert_eq!(
        latin_1.to_string(),
        "line 2, column 13: this is not UTF-8 text; save the file as UTF-8"
    );
}

#[test]
fn an_open_quotation_is_named_in_plain_words() {
    for text in ["title = \"Ford\nformat = 1", "title = 'Ford\r\nformat = 1"] {
        let refusal = Source::parse(text).unwrap_err().to_string();
        assert!(
            refusal.ends_with("a closing quotation mark is missing"),
            "{refusal}"
        );
    }
}

#[test]
fn characters_that_only_look_right_are_named() {
    let refusal = |text: &str| Source::parse(text).unwrap_err().to_string();
    assert!(refusal("format = 1\r\ntitle =\u{a0}'Ford'").contains("no-break space"));
    assert!(refusal("format\u{202f}= 1").contains("no-break space"));
    assert!(refusal("title = “Ford”").contains("curly quotes"));
    assert!(!refusal("title = \"The “Ford”").contains("curly quotes"));
}

#[test]
fn a_corrected_key_and_a_reordered_list_keep_their_place_and_spacing() {
    use crate::helpers::{FORD, path, replaced, saved_after, value};
    let misspelt = replaced(FORD, "turns = 10\n", "trns = 10  # until dusk\n");
    let corrected = saved_after(&misspelt, |edit| {
        edit.rename(&path("scenarios.main.trns"), "turns")
    });
    assert_eq!(corrected, misspelt.replace("trns", "turns"));
    let reversed = saved_after(FORD, |edit| {
        edit.set(&path("units.b1.combat"), value("[2, 4]"))
    });
    assert_eq!(
        reversed,
        FORD.replacen("combat = [4, 2]", "combat = [2, 4]", 1)
    );
}
