//! The workspaces, and the panels that they share.

pub mod addenda;
mod arrival_odds;
mod balance;
pub mod changes;
pub mod commands;
mod findings;
mod force_commands;
mod forces;
mod inspector;
mod labels;
mod looks;
pub mod map;
pub mod markdown_editor;
mod page;
mod paper;
mod pasting;
pub mod player;
mod playtest;
mod print_preview;
mod questions;
pub mod rules;
mod schedule;
mod sentence;
mod settings;
mod testers;
mod things;
mod tray;

pub use playtest::{SavedPosition, save_example};

use crate::canvas::Canvas;
use crate::state::{Desk, Pace, PlayedGames, Playtests, Project, Scope, Workspace};
use crate::tools::{self, Stroke};
use crate::widgets::{self, folding, pieces::Carried};
use egui::Ui;
use sandtable_playtest::Playtest;

/// What the workspaces keep from frame to frame.
#[derive(Default)]
pub struct Views {
    canvas: Canvas,
    stroke: Option<Stroke>,
    reshape_preview: map::ReshapePreview,
    aids: map::Aids,
    odds_and_traffic: schedule::OddsAndTraffic,
    print_preview: print_preview::PrintPreview,
    try_it: rules::special::try_it::TryIt,
    pub balance: balance::Balance,
    pub playtests: Playtests,
    pub played: PlayedGames,
}

impl Views {
    /// Whether the workspace on show is waiting for a thread, or a bot is playing at full speed.
    pub fn is_busy(&self, project: &Project, desk: &Desk) -> bool {
        if desk.workspace.has_canvas() && self.canvas.is_busy() {
            return true;
        }
        match desk.workspace {
            Workspace::Schedule => {
                project.in_force.scenario_id.is_some()
                    && self.odds_and_traffic.is_busy(project.revision)
            }
            Workspace::Map => {
                self.aids.is_busy() || (desk.map.draft.is_some() && self.reshape_preview.is_busy())
            }
            Workspace::Rules => self.print_preview.is_busy() && desk.rules.page.is_beside_print(),
            Workspace::Balance => self.balance.is_busy(),
            Workspace::Playtest => {
                let is_running = self.playtest().is_some_and(Playtest::is_running);
                self.playtests.is_setting_up()
                    || (is_running && self.playtests.screen.pace == Pace::AtOnce)
            }
            _ => false,
        }
    }

    /// The playtest of the scenario on show, if one has been set up.
    pub fn playtest(&self) -> Option<&Playtest> {
        self.playtests.current()
    }

    /// The same, to be played.
    pub fn playtest_mut(&mut self) -> Option<&mut Playtest> {
        self.playtests.current_mut()
    }
}

/// The workspace that the desk is turned to, and any question that it asks.
pub fn show(ui: &mut Ui, scope: &mut Scope, views: &mut Views) {
    pasting::forget_last_paste(ui, scope);
    // What is gone to by name is shown in a panel.
    if !scope.desk.workspace.has_canvas() || scope.desk.spotlight.is_due() {
        folding::set_map_only(ui.ctx(), false);
    }
    if scope.desk.form.is_some() && widgets::is_pressed(ui, egui::Key::Escape) {
        scope.desk.form = None;
        ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape));
    }
    match scope.desk.workspace {
        Workspace::Map => map::show(
            ui,
            scope,
            &mut views.canvas,
            &mut views.stroke,
            &mut views.reshape_preview,
            &mut views.aids,
        ),
        Workspace::Forces => forces::show(ui, scope),
        Workspace::Schedule => schedule::show(ui, scope, &mut views.odds_and_traffic),
        Workspace::Balance => views
            .balance
            .show(ui, scope, &mut views.canvas, &views.played),
        Workspace::Testers => testers::show(ui, scope, &mut views.played),
        Workspace::Rules => rules::show(ui, scope, views),
        Workspace::Addenda => addenda::show(ui, scope),
        Workspace::Playtest => {
            if let Some((playtest, screen)) = views.playtests.on_screen() {
                playtest::show(ui, scope, &mut views.canvas, playtest, screen);
            } else if let Some(errors) = views.playtests.errors() {
                playtest::show_errors(ui, scope, errors);
            } else {
                centre(ui, |ui| {
                    _ = ui.centered_and_justified(|ui| ui.weak("Setting up…"))
                });
            }
        }
    }
    if scope.desk.workspace != Workspace::Playtest {
        settings::show(ui, scope);
    }
    forces::finish_typing_start(ui, scope);
    questions::show(ui, scope);
    Carried::follow_pointer(ui, scope.game());
}

/// Some keys, each with what it does.
type KeyHints = &'static [(&'static str, &'static str)];

/// For the status bar: what is in hand, what it will do, and the keys that change that.
pub fn hint(scope: &Scope) -> (&'static str, String, KeyHints) {
    let desk = &scope.desk;
    let (text, keys): (&str, &[_]) = match desk.workspace {
        Workspace::Map if desk.map.tracing.aligning.is_some() => (
            "The panel at the right says what to do next.",
            &[("Wheel", "zoom"), ("Esc", "cancel")],
        ),
        Workspace::Map if let Some(draft) = &desk.map.draft => return map::reshaping::hint(draft),
        Workspace::Map => {
            let (text, keys) = tools::hint(desk, scope.game());
            let in_hand = match desk.map.picking {
                Some(_) => "Pick hexes",
                None => desk.map.tool.name,
            };
            return (in_hand, text, keys);
        }
        Workspace::Forces => (
            "Type in a cell to change it. Drag a counter onto a formation, or onto the Map or Schedule tab.",
            &[
                ("Shift", "select a range"),
                ("Ctrl+D", "fill down"),
                ("Del", "delete"),
            ],
        ),
        Workspace::Schedule => (
            "Drag a unit or a formation to a turn. Its card says where it enters.",
            &[("Shift", "add to selection"), ("Del", "back to the tray")],
        ),
        Workspace::Rules => rules::hint(desk.rules.page),
        Workspace::Addenda => addenda::hint(scope),
        Workspace::Balance => (
            "Bots play this scenario many times. Compare two versions to see what a change does.",
            &[],
        ),
        Workspace::Testers => (
            "Send a pack to your playtesters, and take in their reports.",
            &[],
        ),
        Workspace::Playtest => (
            "The bar above the map says what to do next.",
            &[
                ("Right-click", "move onto friends"),
                ("Enter", "roll or confirm"),
                ("Esc", "deselect"),
                ("F5", "back to editing"),
            ],
        ),
    };
    (desk.workspace.name(), text.into(), keys)
}

/// The middle of a workspace.
fn centre(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    widgets::begin_pane(ui);
    egui::CentralPanel::no_frame()
        .frame(egui::Frame::new().fill(crate::theme::colors(ui).bar))
        .show(ui, |ui| {
            let corner = ui.max_rect().right_top() + egui::vec2(-10.0, 10.0);
            contents(ui);
            if folding::is_map_only(ui.ctx()) {
                offer_panels(ui, corner);
            }
        });
}

/// The way back from the map alone, for the mouse.
fn offer_panels(ui: &Ui, corner: egui::Pos2) {
    let area = egui::Area::new(egui::Id::unique("the panels again"));
    let area = area.pivot(egui::Align2::RIGHT_TOP).fixed_pos(corner);
    area.show(ui.ctx(), |ui| {
        let button = widgets::Button::new("Show the panels").tip("Bring them back   F4");
        if button.clicked(ui) {
            folding::set_map_only(ui.ctx(), false);
        }
    });
}
