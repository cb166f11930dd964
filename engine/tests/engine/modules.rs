//! What the VASSAL module holds, and where its pieces start.

use crate::helpers::{FORD, ODD_NAME, document, replaced, sample};
use crate::module_reader::{
    all, attributes, build_file, module, module_of_all_scenarios, parted, placements, traits_of,
    unzipped,
};
use roxmltree::Document;
use sandtable_exchange::Export;
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::{Choices, Product};
use sandtable_format::layers::{Edition, InForce};
use std::collections::{BTreeMap, BTreeSet};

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
    let text = crate::cases::game_of(crate::under_way::UNDER_WAY);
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

#[test]
fn one_module_has_every_scenario_and_a_hidden_force_starts_masked() {
    let files = module_of_all_scenarios(&sample("plancenoit"));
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

    let xml = build_file(&files);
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
