//! What a designer waits for in the editor.

use crate::figures::{Times, measure};
use crate::generator::{Generated, Size};
use crate::window::{MIDDLE, Window, button};
use egui::{Event, Key, Modifiers, PointerButton, Vec2};
use rust_xlsxwriter::Workbook;
use sandtable_format::hex::Hex;
use std::path::Path;
use std::time::{Duration, Instant};

/// In pixels to a map unit: the whole map, then the low end of each level of detail, which shows the most, then close up.
const SCALES: [f32; 7] = [0.7, 3.9, 4.1, 9.1, 14.1, 21.1, 60.0];
/// Where the armies meet.
const FRONT: Hex = Hex::new(Size::MONSTER.side / 2, Size::MONSTER.side / 2);

/// Two seconds of dragging in a circle, at 1,100 pixels a second.
fn drag(window: &mut Window, with: PointerButton) -> Times {
    let at = |frame: u16| MIDDLE + (Vec2::angled(f32::from(frame) * 0.06) - Vec2::X) * 300.0;
    window.draw([Event::PointerMoved(at(0)), button(at(0), with, true)]);
    let times = (1..=120)
        .map(|frame| window.draw_in_time([Event::PointerMoved(at(frame))]))
        .collect();
    window.draw([button(at(120), with, false)]);
    times
}

pub fn frames(monster: &Path) {
    let mut window = Window::with_game(monster);
    window.press(Modifiers::NONE, Key::B);
    for scale in SCALES {
        window.look_at(FRONT, scale);
        let panning = drag(&mut window, PointerButton::Middle);
        window.look_at(FRONT, scale);
        let painting = drag(&mut window, PointerButton::Primary);
        window.press(Modifiers::COMMAND, Key::Z);
        assert!(window.shows("Undone"), "the brush has painted");
        println!(
            "frames at {:.0}%: panning {panning}; painting {painting}",
            scale / 0.3
        );
    }
    window.look_at(FRONT, 0.7);
    let zoom =
        |frame| window.draw_in_time([Event::Zoom(if frame < 120 { 1.04 } else { 1.0 / 1.04 })]);
    println!(
        "frames while zooming all the way in and out: {}",
        (0..240).map(zoom).collect::<Times>()
    );
    window.draw([Event::PointerGone]);
    window.settle();
    for _ in 0..60 {
        window.draw_in_time([]);
    }
    println!(
        "an idle window asks for {}",
        if window.next_frame == Duration::MAX {
            "no frame"
        } else {
            "a frame"
        }
    );
}

/// An everyday edit, at one hex.
#[derive(Clone, Copy)]
pub enum Stroke {
    /// With the terrain of this number in the palette.
    Paint(u8),
    /// To the hex below.
    DrawRoad,
    /// To the hex below.
    MoveCounter,
}

impl Stroke {
    fn take_up_tool(self, window: &mut Window) {
        match self {
            Self::Paint(number) => window.draw([Event::Text(number.to_string())]),
            Self::DrawRoad => window.press(Modifiers::NONE, Key::R),
            Self::MoveCounter => window.press(Modifiers::NONE, Key::V),
        };
    }

    /// Returns the moment of the input that ends it.
    fn make(self, window: &mut Window, hex: Hex) -> Instant {
        let at = window.place_of(hex);
        if let Self::Paint(_) = self {
            let start = Instant::now();
            window.click(at);
            return start;
        }
        let below = window.place_of(Hex::new(hex.column, hex.row + 1));
        let primary = PointerButton::Primary;
        window.draw([Event::PointerMoved(at), button(at, primary, true)]);
        window.draw([Event::PointerMoved(at.lerp(below, 0.3))]);
        window.draw([Event::PointerMoved(below)]);
        // A large map is not checked until the button is let go.
        let start = Instant::now();
        window.draw([button(below, primary, false)]);
        start
    }
}

/// Makes an edit, and takes it back.
pub fn findings(name: &str, file: &Path, hex: Hex, stroke: Stroke) {
    let mut window = Window::with_game(file);
    window.look_at(hex, 30.0);
    stroke.take_up_tool(&mut window);
    let mut edits = Vec::new();
    let mut undos = Vec::new();
    let mut redos = Vec::new();
    for _ in 0..20 {
        let start = stroke.make(&mut window, hex);
        assert!(!window.app.has_findings(), "the stroke has made an edit");
        window.await_findings();
        edits.push(start.elapsed());
        let undo = Modifiers::COMMAND;
        let redo = Modifiers::COMMAND | Modifiers::SHIFT;
        for (keys, is_redo) in [(undo, false), (redo, true), (undo, false)] {
            window.settle();
            if is_redo { &mut redos } else { &mut undos }.push(window.press(keys, Key::Z));
        }
        window.settle();
    }
    let [edits, undos, redos] = [edits, undos, redos].map(Times::from_iter);
    println!("{name}: from an edit to its findings {edits}; undo {undos}; redo {redos}");
}

/// The playtests of an earlier run would be taken up again.
fn without_kept_play(game: &Path) -> Window {
    _ = std::fs::remove_file(game.with_extension("playtests.json"));
    Window::with_game(game)
}

pub fn play(monster: &Path, game: &Generated) {
    let mut window = without_kept_play(monster);
    window.press(Modifiers::NONE, Key::F5);
    window.settle();
    let mut choices = Vec::new();
    let mut moves = Vec::new();
    for &hex in game.reserves.iter().step_by(5).take(40) {
        window.look_at(hex, 30.0);
        choices.push(window.click(window.place_of(hex)));
        moves.push(window.click(window.place_of(Hex::new(hex.column, hex.row + 1))));
        window.press(Modifiers::NONE, Key::Escape);
    }
    assert!(window.shows(" moves "), "units have moved");
    println!(
        "playtest: picking up a unit {}; moving it {}",
        Times::from_iter(choices),
        Times::from_iter(moves)
    );
}

/// An order of battle of 5,000 units.
fn write_workbook(file: &Path) {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let headings = ["Name", "Formation", "Type", "Combat", "Move", "Morale"];
    sheet.write_row(0, 0, headings).unwrap();
    for row in 1..=5000 {
        let name = format!("New {row}");
        sheet
            .write_row(row, 0, [&name, "red-army", "infantry"])
            .unwrap();
        sheet.write_row(row, 3, [4, 5, 3]).unwrap();
    }
    workbook.save(file).unwrap();
}

/// The longest frame of each piece of work that is done on a thread, in five windows.
pub fn waits(monster: &Path, game: &Generated) {
    let spreadsheet = monster.with_extension("xlsx");
    write_workbook(&spreadsheet);

    let mut readings = Vec::new();
    let mut starts = Vec::new();
    let mut bot_moves = Vec::new();
    let mut restarts = Vec::new();
    for _ in 0..5 {
        let mut window = without_kept_play(monster);
        window.dropped = Some(spreadsheet.clone());
        readings.push(window.longest_frame_while_busy());
        assert!(window.shows("Import 5"), "the spreadsheet has been read");
        window.click_on("Cancel");

        let key = window.press(Modifiers::NONE, Key::F5);
        starts.push(key.max(window.longest_frame_while_busy()));

        // Play is kept only if a person has had a hand in it.
        let reserve = game.reserves[0];
        window.look_at(reserve, 30.0);
        window.click(window.place_of(reserve));
        window.click(window.place_of(Hex::new(reserve.column, reserve.row + 1)));
        window.press(Modifiers::NONE, Key::Escape);

        window.click_on("A person");
        let mut longest = window.click_on("Standard bot");
        let began = Instant::now();
        while began.elapsed() < Duration::from_secs(5) {
            longest = longest.max(window.draw_in_time([]));
        }
        assert!(window.shows(" moves "), "the bot has moved");
        bot_moves.push(longest);

        // After an edit, those moves are played again.
        window.click_on("Map");
        Stroke::Paint(6).take_up_tool(&mut window);
        window.look_at(FRONT, 30.0);
        Stroke::Paint(6).make(&mut window, FRONT);
        window.settle();
        let key = window.press(Modifiers::NONE, Key::F5);
        restarts.push(key.max(window.longest_frame_while_busy()));
        assert!(window.shows(" moves "), "the play was kept");
    }
    for (work, times) in [
        ("reading a workbook", readings),
        ("starting a playtest", starts),
        ("a bot moves", bot_moves),
        ("a playtest is replayed after an edit", restarts),
    ] {
        println!(
            "the longest frame while {work}: {}",
            Times::from_iter(times)
        );
    }
}

pub fn files(monster: &Path) {
    let copy = monster.with_extension("copy.toml");
    let mut opens = Vec::new();
    let mut saves = Vec::new();
    for _ in 0..5 {
        std::fs::copy(monster, &copy).unwrap();
        let mut window = Window::new();
        let start = Instant::now();
        window.app.open_file(&copy);
        window.draw([]);
        opens.push(start.elapsed());
        window.look_at(FRONT, 9.1);
        window.press(Modifiers::NONE, Key::B);
        drag(&mut window, PointerButton::Primary);
        window.settle();
        saves.push(window.press(Modifiers::COMMAND, Key::S));
        assert_ne!(
            std::fs::read(&copy).unwrap(),
            std::fs::read(monster).unwrap()
        );
    }
    println!(
        "opening {}; saving {}",
        Times::from_iter(opens),
        Times::from_iter(saves)
    );
    println!(
        "opened, checked and seen at every zoom: {}",
        measure(1, &[&crate::own_path(), &"look", &monster])
    );
}

/// For a process of its own, whose memory is measured.
pub fn look(file: &Path) {
    let mut window = Window::with_game(file);
    for scale in SCALES {
        window.look_at(FRONT, scale);
    }
}
