//! The start page: a new game, a file, a recent game or a sample.

use super::samples::SAMPLES;
use crate::canvas::Canvas;
use crate::state::{Command, Project};
use crate::theme::{self, colors};
use crate::widgets::Control;
use crate::widgets::{self, Button, Row, icons, line_of_text, note};
use crate::words::count;
use egui::{Align2, Rect, RichText, Sense, Ui, vec2};
use sandtable_format::file::Source;
use std::path::PathBuf;

/// What is clicked on the start page.
pub enum Choice {
    Run(Command),
    Sample(Box<Source>),
    Recent(PathBuf),
}

struct Sample {
    text: &'static str,
    project: Project,
    canvas: Canvas,
}

/// What the window shows while no game is open.
#[derive(Default)]
pub struct StartPage {
    /// Read when the page is first shown.
    samples: Option<Vec<Sample>>,
}

impl StartPage {
    pub fn show(&mut self, ui: &mut Ui, recent: &[PathBuf]) -> Option<Choice> {
        let mut choice = None;
        egui::CentralPanel::no_frame()
            .frame(widgets::panel_frame(ui))
            .show(ui, |ui| {
                let width = (ui.available_width() - 64.0).min(1120.0);
                let top = (ui.available_height() * 0.5 - 380.0).max(24.0);
                let margin = (ui.available_width() - width) / 2.0;
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        ui.add_space(top);
                        ui.horizontal(|ui| {
                            ui.add_space(margin);
                            choice = ui.vertical(|ui| self.contents(ui, width, recent)).inner;
                        });
                    });
            });
        choice
    }

    fn contents(&mut self, ui: &mut Ui, width: f32, recent: &[PathBuf]) -> Option<Choice> {
        ui.set_width(width);
        let command = welcome(ui);
        let sample = self.list_samples(ui);
        let file = list_recent(ui, recent);
        command.or(sample).or(file)
    }

    /// Whether a sample's picture has yet to be painted.
    pub fn is_busy(&self) -> bool {
        self.samples
            .iter()
            .flatten()
            .any(|sample| sample.canvas.is_busy())
    }

    fn list_samples(&mut self, ui: &mut Ui) -> Option<Choice> {
        let read = |(_, text)| {
            Some(Sample {
                text,
                project: Project::new(Source::parse(text).ok()?),
                canvas: Canvas::default(),
            })
        };
        let samples = self
            .samples
            .get_or_insert_with(|| SAMPLES.into_iter().filter_map(read).collect());
        let mut choice = None;
        ui.add_space(22.0);
        widgets::heading(ui, "Samples", |ui| {
            note(ui, "A sample opens as a copy that is yours to change.");
        });
        let width = (ui.available_width() + 16.0) / SAMPLES.len() as f32 - 16.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            for sample in samples.iter_mut() {
                if sample.show(ui, width) {
                    choice = Source::parse(sample.text)
                        .ok()
                        .map(|source| Choice::Sample(source.into()));
                }
            }
        });
        choice
    }
}

fn welcome(ui: &mut Ui) -> Option<Choice> {
    ui.horizontal(|ui| {
        widgets::logo(ui, 56.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.heading("Design a wargame");
            ui.label(
                RichText::new("Paint the map, lay out the approach, schedule the troops, and play it as it stands.")
                    .color(colors(ui).second),
            );
        });
    });
    ui.add_space(12.0);
    let mut choice = None;
    ui.horizontal(|ui| {
        for (button, command) in [
            (
                Button::new("New game")
                    .tip("A blank map, with two sides and rules that work")
                    .icon(icons::PLUS)
                    .primary(),
                Command::NewGame,
            ),
            (
                Button::new("Take the tour")
                    .icon(icons::BULB)
                    .tip("Build a tiny game and play it, in about five minutes"),
                Command::Tour,
            ),
            (
                Button::new("Open a game…")
                    .tip("Choose a game, or a pack or a turn file that you were sent")
                    .icon(icons::FOLDER),
                Command::Open,
            ),
            (
                Button::new("Type a path…").tip("Open a game by typing where its file is"),
                Command::OpenByPath,
            ),
            (
                Button::new("Import a Tiled map…").tip("Begin a game from a hex map made in Tiled"),
                Command::ImportMap,
            ),
        ] {
            if button.height(34.0).clicked(ui) {
                choice = Some(Choice::Run(command));
            }
        }
        note(
            ui,
            crate::platform::if_file_drop("or drop a game or a pack on this window"),
        );
    });
    choice
}

fn list_recent(ui: &mut Ui, recent: &[PathBuf]) -> Option<Choice> {
    ui.add_space(22.0);
    widgets::heading(ui, "Recent games", |_| {});
    if recent.is_empty() {
        note(ui, "The games that you open or save are listed here.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let ink = colors(ui).second;
    let mut choice = None;
    for file in recent {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let folder = file.parent().unwrap_or(file).to_string_lossy();
        let row = Row {
            lead: 16.0,
            ..Row::new(&name, &folder, false)
        };
        let response = row.show(ui, |painter, rect| {
            icons::FOLDER.paint(painter, rect.center(), ink)
        });
        if response.clicked() {
            choice = Some(Choice::Recent(file.clone()));
        }
    }
    choice
}

impl Sample {
    /// True when it is clicked.
    fn show(&mut self, ui: &mut Ui, width: f32) -> bool {
        let colors = colors(ui);
        let game = self.project.game();
        let ground = self.project.ground();
        let (rect, response) = ui.allocate_exact_size(vec2(width, 296.0), Sense::click());
        response.describe(|| egui::WidgetInfo::labeled(egui::Role::Button, true, game.title()));
        let edge = if response.hovered() || response.has_focus() {
            colors.accent
        } else {
            colors.line
        };
        ui.painter()
            .rect(rect, 8, colors.field, (1.0, edge), egui::StrokeKind::Inside);
        let picture = Rect::from_min_size(rect.min + vec2(8.0, 8.0), vec2(width - 16.0, 214.0));
        self.canvas
            .thumbnail(ui, &self.project, response.clone(), picture);
        let size = format!(
            "{} × {} hexes · {}",
            ground.columns,
            ground.rows,
            count(game.units.len(), "unit")
        );
        let about = game.subtitle.clone().unwrap_or(size);
        line_of_text(
            ui,
            picture.left_bottom() + vec2(6.0, 20.0),
            Align2::LEFT_CENTER,
            game.title(),
            theme::bold(15.5),
            colors.text,
            width - 28.0,
        );
        let lines = ui
            .painter()
            .layout(about, theme::body(12.0), colors.faint, width - 28.0);
        ui.painter()
            .galley(picture.left_bottom() + vec2(6.0, 34.0), lines, colors.faint);
        let response = response.on_hover_text("Opens a copy that is yours to change.");
        response
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
    }
}
