//! The editor in a window with no screen: all of a frame but the graphics card's part.

use eframe::App as _;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2};
use sandtable::app::App;
use sandtable_format::hex::Hex;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

const SIZE: Vec2 = Vec2::new(1920.0, 1080.0);
const REFRESH: Duration = Duration::from_micros(16_667);
/// On the canvas, whichever panels show.
pub const MIDDLE: Pos2 = Pos2::new(900.0, 420.0);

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

pub struct Window {
    pub app: App,
    ctx: egui::Context,
    frame: eframe::Frame,
    opened: Instant,
    /// Each with its middle.
    texts: Vec<(String, Pos2)>,
    /// It is dropped on the window in the next frame.
    pub dropped: Option<PathBuf>,
    /// How soon the last frame asked for another.
    pub next_frame: Duration,
}

impl Window {
    pub fn new() -> Self {
        let ctx = egui::Context::default();
        let app =
            App::new(&eframe::CreationContext::_new_kittest(ctx.clone())).without_native_dialogs();
        let frame = eframe::Frame::_new_kittest();
        let opened = Instant::now();
        let mut window = Self {
            app,
            ctx,
            frame,
            opened,
            texts: Vec::new(),
            dropped: None,
            next_frame: Duration::ZERO,
        };
        window.draw([]);
        window
    }

    pub fn with_game(file: &Path) -> Self {
        let mut window = Self::new();
        window.app.open_file(file);
        window.settle();
        window
    }

    /// How long the window's thread takes, from the input to the triangles.
    pub fn draw(&mut self, events: impl IntoIterator<Item = Event>) -> Duration {
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, SIZE)),
            max_texture_side: Some(8192),
            time: Some(self.opened.elapsed().as_secs_f64()),
            events: events.into_iter().collect(),
            ..Default::default()
        };
        if let Some(file) = self.dropped.take() {
            input.dropped_files.push(Arc::new(Dropped(file)));
        }
        let start = Instant::now();
        let mut output = self.ctx.run_ui(input, |ui| {
            self.app.logic(ui.ctx(), &mut self.frame);
            self.app.ui(ui, &mut self.frame);
        });
        let mut taken = start.elapsed();
        let texts = output.shapes.iter().filter_map(|it| match &it.shape {
            egui::Shape::Text(text) => Some((
                text.galley.text().to_owned(),
                text.visual_bounding_rect().center(),
            )),
            _ => None,
        });
        self.texts = texts.collect();
        self.next_frame = output.viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        let start = Instant::now();
        drop(std::hint::black_box(
            self.ctx.tessellate(output.shapes, output.pixels_per_point),
        ));
        output.textures_delta.clear();
        taken += start.elapsed();
        taken
    }

    /// As [`Self::draw`], and then waits for the screen as a real window does.
    pub fn draw_in_time(&mut self, events: impl IntoIterator<Item = Event>) -> Duration {
        let taken = self.draw(events);
        std::thread::sleep(REFRESH.saturating_sub(taken));
        taken
    }

    pub fn settle(&mut self) {
        self.draw([]);
        while self.app.is_checking() {
            self.draw_in_time([]);
        }
        self.draw([]);
    }

    /// Sleeps as a real window does, and draws a frame only when a thread asks for one.
    pub fn await_findings(&mut self) {
        while !self.app.has_findings() {
            if self.ctx.has_requested_repaint() {
                _ = self.draw([])
            } else {
                std::thread::sleep(Duration::from_micros(200))
            }
        }
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(words))
    }

    pub fn click_on(&mut self, words: &str) -> Duration {
        self.draw([]);
        self.draw([]);
        let found = self.texts.iter().find(|(text, _)| text == words);
        self.click(found.unwrap_or_else(|| panic!("“{words}” does not show")).1)
    }

    /// The longest of the frames until the threads have done their work.
    pub fn longest_frame_while_busy(&mut self) -> Duration {
        let mut longest = self.draw_in_time([]);
        while self.app.is_checking() {
            longest = longest.max(self.draw_in_time([]));
        }
        longest.max(self.draw([]))
    }

    pub fn place_of(&self, hex: Hex) -> Pos2 {
        self.app
            .on_screen(|_, ground| ground.layout.centre(hex))
            .unwrap()
    }

    /// Pixels to a map unit.
    pub fn scale(&self) -> f32 {
        (self.place_of(Hex::new(100, 0)).x - self.place_of(Hex::new(0, 0)).x) / 150.0
    }

    /// Puts a hex in the middle, at a scale.
    pub fn look_at(&mut self, hex: Hex, scale: f32) {
        self.draw([Event::PointerMoved(MIDDLE)]);
        self.draw([Event::Zoom(scale / self.scale())]);
        let way = MIDDLE - self.place_of(hex);
        self.draw([button(MIDDLE, PointerButton::Middle, true)]);
        self.draw([Event::PointerMoved(MIDDLE + Vec2::splat(30.0))]);
        self.draw([Event::PointerMoved(MIDDLE + way)]);
        self.draw([button(MIDDLE + way, PointerButton::Middle, false)]);
        self.draw([Event::PointerMoved(MIDDLE)]);
        self.settle();
    }

    /// Keys are taken before the panels are drawn, so the one frame shows what they did.
    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> Duration {
        let key = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        };
        self.draw([key(true), key(false)])
    }

    /// The frame that takes the click.
    pub fn click(&mut self, at: Pos2) -> Duration {
        self.draw([
            Event::PointerMoved(at),
            button(at, PointerButton::Primary, true),
            button(at, PointerButton::Primary, false),
        ])
    }
}

pub fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers: Modifiers::NONE,
    }
}
