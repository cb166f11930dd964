//! A hand on the mouse and keyboard of a window that needs no display.

use crate::screen::Screen;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use sandtable::app::App;
use sandtable_engine::{GameFile, Options};
use serde_json::Value as Json;
use std::path::{Path, PathBuf};

pub const FORD: &str = include_str!("../../sample_scenarios/ford.toml");

pub struct Designer {
    pub window: Harness<'static, App>,
    pub folder: tempfile::TempDir,
    /// A drag counts as one.
    pub clicks: usize,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn open_window() -> Harness<'static, App> {
    open_window_with(None)
}

/// With a folder for recovery files and earlier saves.
pub fn open_window_with(safe: Option<PathBuf>) -> Harness<'static, App> {
    // Steps of a second keep two clicks from counting as a double click, and end every animation.
    let builder = Harness::builder()
        .with_size([1600.0, 1000.0])
        .with_step_dt(1.0)
        .with_max_steps(12);
    builder.build_eframe(|context| {
        let app = App::new(context)
            .without_native_dialogs()
            .with_rough_maps(&context.egui_ctx);
        safe.into_iter()
            .fold(app, |app, safe| app.with_safe(safe, &context.egui_ctx))
    })
}

/// The text with its one `old` replaced.
pub fn replaced(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old}");
    text.replace(old, new)
}

fn text_of(node: &Node) -> String {
    node.accesskit_node()
        .label()
        .or(node.value())
        .unwrap_or_default()
}

impl Designer {
    pub fn at_start_page() -> Self {
        Self {
            window: open_window(),
            folder: tempfile::tempdir().unwrap(),
            clicks: 0,
        }
    }

    /// At the start page of a window of this size, in which maps are painted in full.
    pub fn at_screen(screen: &Screen, size: [f32; 2], scale: f32) -> Self {
        let builder = Harness::builder()
            .with_size(size)
            .with_pixels_per_point(scale)
            .with_step_dt(1.0)
            .with_max_steps(500);
        let builder = builder.renderer(screen.clone());
        let window = builder.build_eframe(|context| App::new(context).without_native_dialogs());
        Self {
            window,
            folder: tempfile::tempdir().unwrap(),
            clicks: 0,
        }
    }

    pub fn look(&mut self, screen: &Screen) -> image::RgbImage {
        self.window.event(Event::PointerGone);
        self.settle();
        screen.picture(&self.window.ctx, self.window.output())
    }

    pub fn with_new_game() -> Self {
        let mut designer = Self::at_start_page();
        designer.click("New game").click("Create");
        designer
    }

    /// With a game open from [`Self::file`].
    pub fn with_game(text: &str) -> Self {
        let mut designer = Self::at_start_page();
        std::fs::write(designer.file(), text).unwrap();
        designer.open(&designer.file());
        designer
    }

    /// The same, in a window of another size.
    pub fn with_game_in_window(text: &str, size: [f32; 2]) -> Self {
        let mut designer = Self::at_start_page();
        designer.window.set_size(size.into());
        std::fs::write(designer.file(), text).unwrap();
        let file = designer.file();
        designer.settle().open(&file);
        designer
    }

    pub fn file(&self) -> PathBuf {
        self.folder.path().join("game.toml")
    }

    pub fn open(&mut self, file: &Path) -> &mut Self {
        self.command(Key::O).fill("File", file.to_str().unwrap())
    }

    pub fn drop_files(&mut self, files: &[&Path]) -> &mut Self {
        for &file in files {
            let dropped = std::sync::Arc::new(Dropped(file.into()));
            self.window.input_mut().dropped_files.push(dropped);
        }
        self.settle()
    }

    /// Starts the program again, and opens [`Self::file`].
    pub fn reopen(&mut self) -> &mut Self {
        self.window = open_window();
        self.open(&self.file())
    }

    /// Saves to [`Self::file`], and returns the game as the file has it.
    pub fn save(&mut self) -> Json {
        self.command(Key::S);
        if self.sees("Save the game") {
            self.fill("File", &self.file().display().to_string());
        }
        let mut options = Options::default();
        options.as_of = Some("printed".into());
        GameFile::read(self.file()).unwrap().show(&options).unwrap()
    }

    /// Draws frames until the window is idle and the findings are in.
    pub fn settle(&mut self) -> &mut Self {
        self.window.run();
        while self.window.state().is_checking() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.window.step();
            if !self.window.state().is_checking() {
                self.window.run();
            }
        }
        self.window.run();
        self
    }

    /// Every name and text in the window.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.window.root().children_recursive();
        nodes
            .filter(|node| node.accesskit_node().role() != Role::TextRun)
            .map(|node| text_of(&node))
            .collect()
    }

    pub fn sees(&self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    #[track_caller]
    pub fn must_see(&mut self, words: &str) -> &mut Self {
        assert!(
            self.sees(words),
            "“{words}” is not among {:#?}",
            self.texts()
        );
        self
    }

    /// The last control with this name, which is the uppermost. A closing `*` stands for any ending.
    #[track_caller]
    pub fn control(&self, name: &str) -> Node<'_> {
        let fits = |text: String| {
            name.strip_suffix('*')
                .map_or(text == name, |start| text.starts_with(start))
        };
        let controls = self
            .window
            .query_all_by(|node| !matches!(node.role(), Role::Label | Role::TextRun));
        let found = controls.rev().find(|node| fits(text_of(node)));
        found.unwrap_or_else(|| panic!("no control “{name}” among {:#?}", self.texts()))
    }

    #[track_caller]
    pub fn at(&self, name: &str) -> Pos2 {
        self.control(name).rect().center()
    }

    /// Loads a record from a file with this name.
    pub fn load_record(&mut self, name: &str, text: &str) -> &mut Self {
        let file = self.folder.path().join(name).with_extension("txt");
        std::fs::write(&file, text).unwrap();
        self.choose("Game", "Load a record of play…")
            .fill("File", file.to_str().unwrap())
    }

    /// Saves the branch on show, and returns its text.
    pub fn saved_record(&mut self) -> String {
        let file = self.folder.path().join("saved.txt");
        _ = std::fs::remove_file(&file);
        self.choose("Game", "Save the record of play…")
            .fill("File", file.to_str().unwrap());
        std::fs::read_to_string(file).unwrap()
    }

    pub fn hex(&self, label: &str) -> Pos2 {
        self.window
            .state()
            .on_screen(|_, ground| ground.layout.centre(ground.hex(label).unwrap()))
            .unwrap()
    }

    /// The corner that three hexes share, or the middle of the side that two do.
    pub fn between(&self, labels: &[&str]) -> Pos2 {
        labels.iter().fold(Pos2::ZERO, |sum, label| {
            sum + self.hex(label).to_vec2() / labels.len() as f32
        })
    }

    pub fn track_box(&self, id: &str) -> Pos2 {
        self.window
            .state()
            .on_screen(|sheet, _| sheet.boxes[id].rect.center() - (0.5, 0.0))
            .unwrap()
    }

    /// The counters in a box.
    pub fn pile_in(&self, id: &str) -> Pos2 {
        self.window
            .state()
            .on_screen(|sheet, _| sheet.pile_point(&id.into(), 0).unwrap())
            .unwrap()
    }

    /// A point of the first track's card, in hex widths from its corner.
    pub fn on_card(&self, x: f64, y: f64) -> Pos2 {
        self.window
            .state()
            .on_screen(|sheet, _| sheet.cards[0].point((x, y).into()))
            .unwrap()
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool, modifiers: Modifiers) {
        self.window.event_modifiers(
            Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers,
            },
            modifiers,
        );
        self.window.step();
    }

    pub fn hover(&mut self, pos: Pos2) -> &mut Self {
        self.window.hover_at(pos);
        self.window.step();
        self
    }

    pub fn click_with(
        &mut self,
        pos: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
    ) -> &mut Self {
        self.tap(pos, button, modifiers).settle()
    }

    /// A click that does not wait for what it sets going.
    pub fn tap(&mut self, pos: Pos2, button: PointerButton, modifiers: Modifiers) -> &mut Self {
        self.clicks += 1;
        self.hover(pos);
        let events = [true, false].map(|pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
        self.window
            .input_mut()
            .events
            .push(Event::ModifiersChanged(modifiers));
        self.window.input_mut().events.extend(events);
        self.window.step();
        self.window.event(Event::ModifiersChanged(Modifiers::NONE));
        self
    }

    pub fn click_at(&mut self, pos: Pos2) -> &mut Self {
        self.click_with(pos, PointerButton::Primary, Modifiers::NONE)
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        self.control(name).scroll_to_me();
        self.settle();
        self.click_at(self.at(name))
    }

    /// For a line of a menu whose words a later control has too.
    #[track_caller]
    pub fn click_first(&mut self, name: &str) -> &mut Self {
        let first = self
            .window
            .query_all_by(|_| true)
            .find(|node| text_of(node) == name);
        let pos = first.expect("no such control").rect().center();
        self.click_at(pos)
    }

    pub fn click_hex(&mut self, label: &str) -> &mut Self {
        self.click_at(self.hex(label))
    }

    pub fn click_box(&mut self, id: &str) -> &mut Self {
        self.click_at(self.track_box(id))
    }

    /// Presses at the first point and moves through the rest, with the button still down.
    pub fn hold(&mut self, points: &[Pos2]) -> &mut Self {
        self.clicks += 1;
        self.hover(points[0])
            .button(points[0], PointerButton::Primary, true, Modifiers::NONE);
        for leg in points.windows(2) {
            self.hover(leg[0].lerp(leg[1], 0.5)).hover(leg[1]);
        }
        self
    }

    pub fn release(&mut self, pos: Pos2) -> &mut Self {
        self.hover(pos)
            .button(pos, PointerButton::Primary, false, Modifiers::NONE);
        self.settle()
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.hold(&[from, to]).release(to)
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.window.key_press(key);
        self.settle()
    }

    /// A key with Ctrl, or Cmd.
    pub fn command(&mut self, key: Key) -> &mut Self {
        self.window.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle()
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.window.event(Event::Text(text.into()));
        self.settle()
    }

    /// Replaces what a field holds, and presses Enter.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) -> &mut Self {
        self.click(name)
            .command(Key::A)
            .type_text(text)
            .press(Key::Enter)
    }

    #[track_caller]
    pub fn choose(&mut self, list: &str, option: &str) -> &mut Self {
        self.click(list).click(option)
    }

    #[track_caller]
    pub fn value_of(&self, name: &str) -> String {
        self.control(name).value().unwrap_or_default()
    }
}
