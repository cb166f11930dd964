//! A designer reads names and sentences, and never the file's keys or paths.

use crate::designer::Designer;
use egui::{Event, Key, Shape, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use sandtable_format::document::{Path, Value};
use sandtable_format::file::Source;
use sandtable_format::model::{self, Kind, Reading, references};
use std::collections::BTreeSet;

const MARATHON: &str = include_str!("../../sample_scenarios/marathon.toml");
const BRIHUEGA: &str = include_str!("../../sample_scenarios/brihuega.toml");
const PLANCENOIT: &str = include_str!("../../sample_scenarios/plancenoit.toml");

fn gather_text(shape: &Shape, texts: &mut Vec<String>) {
    match shape {
        Shape::Text(text) => texts.push(text.galley.text().into()),
        Shape::Vec(shapes) => {
            for shape in shapes {
                gather_text(shape, texts);
            }
        }
        _ => {}
    }
}

/// Such as `per_turn` or `rules.rout`.
fn has_key_or_path(text: &str) -> bool {
    // A section's own text names values by `{path}`, and is shown as it was typed.
    let text = text.split('{').next().unwrap_or_default();
    let letters = Vec::from_iter(text.replace(".toml", "").chars());
    letters.windows(4).any(|four| {
        let is_in_word = [0, 1, 3].iter().all(|&it| four[it].is_ascii_lowercase());
        is_in_word && matches!(four[2], '_' | '.')
    })
}

/// What is painted, and what a screen reader is told.
fn texts_on_show(designer: &Designer) -> Vec<String> {
    let mut texts = designer.texts();
    for clipped in &designer.window.output().shapes {
        gather_text(&clipped.shape, &mut texts);
    }
    texts
}

fn keys_on_show(designer: &Designer) -> Vec<String> {
    let mut texts = texts_on_show(designer);
    texts.retain(|text| has_key_or_path(text));
    texts
}

/// A sample in the window, and what has been seen of its file's own words.
struct Search {
    designer: Designer,
    file: Value,
    /// Those that cannot be taken for English, such as `red-foot`.
    ids: BTreeSet<String>,
    found: BTreeSet<String>,
    looks: usize,
}

impl Search {
    fn of(game: &str) -> Self {
        let file = Source::parse(game).unwrap().document().clone();
        let mut ids = BTreeSet::new();
        references(&file, |reference| {
            let name = reference.name;
            if name.contains('-') && name.starts_with(|it: char| it.is_ascii_lowercase()) {
                ids.insert(name.to_owned());
            }
        });
        assert!(!ids.is_empty());
        Self {
            designer: Designer::with_game_in_window(game, [1440.0, 1200.0]),
            file,
            ids,
            found: BTreeSet::new(),
            looks: 0,
        }
    }

    fn look(&mut self) {
        self.looks += 1;
        for text in texts_on_show(&self.designer) {
            let mut words = text.split([' ', ',', '“', '”']);
            let has_id = words.any(|word| self.ids.contains(word));
            let is_file = std::path::Path::new(&text).is_absolute();
            let is_record = text.contains("\nexpect ");
            if (has_id || has_key_or_path(&text)) && !is_file && !is_record {
                self.found.insert(text);
            }
        }
    }

    /// The page of the settings that is open, and below it each kind of page that is not yet `seen`.
    fn look_through_settings(&mut self, seen: &mut BTreeSet<*const model::Shape>) {
        const SCREENS_OF_A_LONG_PAGE: usize = 2;
        for _ in 0..SCREENS_OF_A_LONG_PAGE {
            self.look();
            // A thing's own page has the one field in which its id is changed.
            if self.designer.sees("In records and spreadsheets") {
                self.found.remove(&self.designer.value_of("Id"));
            }
            for (link, path) in self.links_to_pages() {
                if model::Shape::at(&path).is_some_and(|shape| seen.insert(shape)) {
                    self.designer.click(&link);
                    self.look_through_settings(seen);
                    self.go_up_a_page();
                }
            }
            self.scroll_down();
        }
    }

    fn scroll_down(&mut self) {
        let list = self.designer.at("Close the settings") + vec2(-300.0, 300.0);
        self.designer.hover(list).window.event(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: vec2(0.0, -520.0),
            modifiers: egui::Modifiers::NONE,
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
        });
        self.designer.settle();
    }

    /// Those of the pages that have something on them.
    fn links_to_pages(&self) -> Vec<(String, Path)> {
        let mut links = Vec::new();
        for node in self.designer.window.root().children_recursive() {
            let node = node.accesskit_node();
            if let Some(name) = node.label().filter(|it| it.starts_with("Open "))
                && let Some(path) = node.author_id().and_then(|it| it.parse().ok())
                && self.file.get(&path).is_some()
            {
                links.push((name, path));
            }
        }
        links
    }

    fn go_up_a_page(&mut self) {
        let arrows = self.designer.window.query_all_by_label("›");
        let last = arrows.last().unwrap().rect();
        self.designer.click_at(last.left_center() - vec2(12.0, 0.0));
    }
}

#[test]
fn no_page_of_all_settings_shows_a_key_a_path_or_an_id() {
    let mut seen = BTreeSet::new();
    for game in [BRIHUEGA, PLANCENOIT] {
        let mut search = Search::of(game);
        // It is the quickest workspace to draw.
        search.designer.click("Testers");
        search
            .designer
            .click("Game")
            .click("All settings of the game…");
        search.look_through_settings(&mut seen);
        assert_eq!(search.found, BTreeSet::new());
    }
    assert!(seen.len() > 80, "{}", seen.len());
}

#[test]
fn no_dialog_shows_a_key_a_path_or_an_id() {
    let mut search = Search::of(MARATHON);
    for menu in ["File", "Edit", "Game"] {
        let in_window = search.designer.texts();
        let mut commands = search.designer.click(menu).texts();
        commands.retain(|name| name.ends_with('…') && !in_window.contains(name));
        search.designer.press(Key::Escape);
        for command in commands {
            search.designer.click(menu).click(&command);
            search.look();
            search.designer.press(Key::Escape).press(Key::Escape);
        }
    }
    assert!(search.looks > 20, "{}", search.looks);
    assert_eq!(search.found, BTreeSet::new());
}

#[test]
fn no_inspector_shows_a_key_a_path_or_an_id() {
    let mut search = Search::of(PLANCENOIT);
    for hex in ["1605", "1504", "2402", "0505"] {
        search.designer.click_hex(hex);
        search.look();
    }
    let game = Reading::of(search.file.clone()).game;
    for id in game.ids(Kind::Box) {
        search.designer.click_box(id);
        search.look();
    }
    assert_eq!(search.found, BTreeSet::new());
}

#[test]
fn no_workspace_page_or_addendum_of_a_sample_shows_a_key_or_a_path() {
    assert!(has_key_or_path("rules.rout") && has_key_or_path("Set per_turn"));
    let mut found = BTreeSet::new();
    let mut pages_seen = 0;
    for sample in ["Marathon", "Plancenoit", "Brihuega", "Cedar Mountain"] {
        let mut designer = Designer::at_start_page();
        designer.click(sample);
        for workspace in [
            "Map", "Forces", "Schedule", "Rules", "Addenda", "Playtest", "Balance", "Testers",
        ] {
            found.extend(keys_on_show(designer.click(workspace)));
            let mut pages = designer.texts();
            pages.retain(|name| match workspace {
                "Rules" => name.ends_with(" page"),
                "Addenda" => name.starts_with("Entry "),
                _ => false,
            });
            for page in pages {
                found.extend(keys_on_show(designer.click_first(&page)));
                pages_seen += 1;
            }
        }
    }
    assert!(pages_seen > 40, "{pages_seen}");
    assert_eq!(found, BTreeSet::new());
}
