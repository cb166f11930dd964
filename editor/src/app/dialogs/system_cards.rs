//! The systems that a new game can start from, each on a card with its picture.

use crate::canvas::Canvas;
use crate::state::Project;
use crate::theme::{self, colors};
use crate::widgets::{Control, icons, line_of_text};
use egui::{Align2, Rect, Response, Sense, Ui, WidgetInfo, vec2};
use sandtable_format::edit::SYSTEMS;
use sandtable_format::file::Source;

const ACROSS: usize = 3;
const GAP: f32 = 10.0;
const CARD_HEIGHT: f32 = 174.0;
const PICTURE_HEIGHT: f32 = 100.0;
const ANOTHER_GAME: &str = "The rules of another game…";

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    System(usize),
    AnotherGame,
}

/// A game that is there for its rules and its picture.
struct System {
    project: Project,
    canvas: Canvas,
}

impl System {
    fn of(source: Source) -> Self {
        Self {
            project: Project::new(source),
            canvas: Canvas::default(),
        }
    }
}

/// The cards, of which one is always chosen.
pub struct SystemCards {
    systems: Vec<System>,
    another_game: Option<System>,
    chosen: Choice,
}

impl Default for SystemCards {
    fn default() -> Self {
        let sources = SYSTEMS
            .into_iter()
            .filter_map(|text| Source::parse(text).ok());
        Self {
            systems: sources.map(System::of).collect(),
            another_game: None,
            chosen: Choice::System(0),
        }
    }
}

impl SystemCards {
    /// The game whose rules are chosen.
    pub fn chosen(&self) -> Option<&Source> {
        let system = match self.chosen {
            Choice::System(index) => self.systems.get(index),
            Choice::AnotherGame => self.another_game.as_ref(),
        };
        system.map(|system| &*system.project.source)
    }

    /// Puts these rules on the last card, and chooses it.
    pub fn choose_another_game(&mut self, rules: Source) {
        self.another_game = Some(System::of(rules));
        self.chosen = Choice::AnotherGame;
    }

    /// Whether a picture has yet to be painted.
    pub fn is_busy(&self) -> bool {
        let mut all = self.systems.iter().chain(&self.another_game);
        all.any(|system| system.canvas.is_busy())
    }

    /// Returns the card that is clicked. Another game is chosen only once its file has been.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Choice> {
        let systems = (0..self.systems.len()).map(Choice::System);
        let choices: Vec<_> = systems.chain([Choice::AnotherGame]).collect();
        let width = (ui.available_width() + GAP) / ACROSS as f32 - GAP;
        let mut clicked = None;
        for row in choices.chunks(ACROSS) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for &choice in row {
                    if self.card(ui, choice, width).clicked() {
                        clicked = Some(choice);
                    }
                }
            });
        }
        if let Some(system @ Choice::System(_)) = clicked {
            self.chosen = system;
            ui.ctx().request_repaint();
        }
        clicked
    }

    fn card(&mut self, ui: &mut Ui, choice: Choice, width: f32) -> Response {
        let colors = colors(ui);
        let is_chosen = choice == self.chosen;
        let system = match choice {
            Choice::System(index) => self.systems.get_mut(index),
            Choice::AnotherGame => self.another_game.as_mut(),
        };
        let (name, about) = words(choice, system.as_deref());
        let (rect, response) = ui.allocate_exact_size(vec2(width, CARD_HEIGHT), Sense::click());
        response.describe(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, &name));
        let (fill, edge) = if is_chosen {
            (colors.tint, (2.0, colors.accent))
        } else if response.hovered() || response.has_focus() {
            (colors.field, (1.0, colors.accent))
        } else {
            (colors.field, (1.0, colors.line))
        };
        ui.painter()
            .rect(rect, 8, fill, edge, egui::StrokeKind::Inside);
        let picture = Rect::from_min_size(
            rect.min + vec2(8.0, 8.0),
            vec2(width - 16.0, PICTURE_HEIGHT),
        );
        match system {
            Some(System { project, canvas }) => {
                canvas.thumbnail(ui, project, response.clone(), picture)
            }
            None => {
                ui.painter().rect_filled(picture, 4, colors.panel);
                icons::FOLDER.paint(ui.painter(), picture.center(), colors.second);
            }
        }
        let below = picture.left_bottom() + vec2(2.0, 15.0);
        line_of_text(
            ui,
            below,
            Align2::LEFT_CENTER,
            &name,
            theme::bold(14.0),
            colors.text,
            width - 20.0,
        );
        let about = ui
            .painter()
            .layout(about, theme::body(11.5), colors.second, width - 20.0);
        ui.painter()
            .galley(below + vec2(0.0, 11.0), about, colors.second);
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

/// A card's name, and its lines on how it plays.
fn words(choice: Choice, system: Option<&System>) -> (String, String) {
    let Some(game) = system.map(|system| system.project.game()) else {
        let about = "Takes all but the map, the units and the scenarios from a game's file.";
        return (ANOTHER_GAME.into(), about.into());
    };
    if choice == Choice::AnotherGame {
        let about = "All but its map, units, scenarios and pictures. Click to choose another.";
        return (format!("The rules of {}", game.title()), about.into());
    }
    (
        game.title().into(),
        game.subtitle.clone().unwrap_or_default(),
    )
}
