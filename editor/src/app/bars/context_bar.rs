//! The bar under the tabs: which version of the game is on show, and the commands most used on it.

use super::edit_target;
use crate::app::command_state::{label, obstacle};
use crate::app::session::Session;
use crate::state::{Command, Project, Workspace};
use crate::theme::{self, colors};
use crate::widgets::icons::Icon;
use crate::widgets::{self, Button, at_right, bar, dropdown, icons, option};
use egui::{Panel, RichText, Ui};
use sandtable_engine::Severity;
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::Kind;
use std::iter::once;

/// Returns the command that is clicked.
pub fn show(ui: &mut Ui, session: &mut Session) -> Option<Command> {
    let mut choice = None;
    let mut edition = session.project.edition.clone();
    let mut buttons = CommandButtons {
        session,
        clicked: None,
    };
    let panel = Panel::top("context bar");
    bar(ui, panel, 42.0, colors(ui).panel, |ui| {
        let Session { project, desk, .. } = buttons.session;
        choice = choose_edition(ui, project, &mut edition, desk.workspace);
        widgets::divider(ui);
        buttons.offer_icon(ui, Command::Undo, icons::UNDO, "Undo");
        buttons.offer_icon(ui, Command::Redo, icons::REDO, "Redo");
        at_right(ui, |ui| {
            match desk.workspace {
                Workspace::Playtest => buttons.in_playtest(ui),
                Workspace::Addenda => buttons.in_addenda(ui),
                _ => buttons.start_playtest(ui),
            }
            if desk.workspace.has_canvas() && ui.available_width() > 180.0 {
                buttons.zoom(ui);
            }
            if desk.workspace == Workspace::Map && ui.available_width() > 80.0 {
                buttons.map_aids(ui);
            }
        });
    });
    let mut chosen = buttons.clicked;
    session.project.show(edition);
    match choice {
        Some(edit_target::Choice::Target(target)) => session.project.choose_target(target),
        Some(edit_target::Choice::New(command)) => chosen = Some(command),
        None => {}
    }
    chosen
}

/// Draws the bar's buttons, and notes the first that is clicked.
struct CommandButtons<'a> {
    session: &'a Session,
    clicked: Option<Command>,
}

impl CommandButtons<'_> {
    fn offer(&mut self, ui: &mut Ui, command: Command, button: Button) {
        let session = Some(self.session);
        let keys = command.shortcut_text(ui.ctx());
        let button = button
            .tip(format!("{}   {keys}", label(command, session)))
            .unless(obstacle(command, session).map(String::from));
        if button.clicked(ui) && self.clicked.is_none() {
            self.clicked = Some(command);
        }
    }

    fn offer_icon(&mut self, ui: &mut Ui, command: Command, icon: Icon, name: &str) {
        self.offer(ui, command, Button::icon_only(icon, name));
    }

    fn in_playtest(&mut self, ui: &mut Ui) {
        let back = Button::new("Back to editing").icon(icons::PEN);
        self.offer(ui, Command::Playtest, back);
        self.offer(ui, Command::RestartPlaytest, Button::new("Restart"));
    }

    fn in_addenda(&mut self, ui: &mut Ui) {
        let add = Button::new("New entry").icon(icons::PLUS).primary();
        self.offer(ui, Command::AddAddendum, add);
        let has_room = ui.available_width() > 190.0;
        for (command, name, icon) in [
            (Command::ExportAddenda, "Export", icons::EXPORT),
            (Command::ImportAddenda, "Import", icons::PASTE),
        ] {
            let button = if has_room {
                Button::new(name).icon(icon)
            } else {
                Button::icon_only(icon, name).plain()
            };
            self.offer(ui, command, button);
        }
    }

    fn start_playtest(&mut self, ui: &mut Ui) {
        let session = self.session;
        let scenario = session.project.in_force.scenario_id.as_ref();
        let name = if scenario.is_some_and(|id| session.views.playtests.has_play_of(id)) {
            "Resume playtest"
        } else {
            "Start playtest"
        };
        let mut button = Button::new(name).icon(icons::PLAY);
        if session.desk.workspace != Workspace::Balance {
            button = button.primary();
        }
        self.offer(ui, Command::Playtest, button);
    }

    fn zoom(&mut self, ui: &mut Ui) {
        widgets::divider(ui);
        ui.spacing_mut().item_spacing.x = 2.0;
        self.offer_icon(ui, Command::MapOnly, icons::MAP_ONLY, "Only the map");
        self.offer_icon(ui, Command::ZoomToFit, icons::FIT, "Zoom to fit");
        self.offer_icon(ui, Command::ZoomIn, icons::PLUS, "Zoom in");
        let percent = format!("{:.0}%", self.session.desk.camera.percent());
        ui.add_sized([42.0, 20.0], egui::Label::new(percent));
        self.offer_icon(ui, Command::ZoomOut, icons::MINUS, "Zoom out");
    }

    /// Asking the rules, and tracing a scan.
    fn map_aids(&mut self, ui: &mut Ui) {
        let desk = &self.session.desk;
        widgets::divider(ui);
        let has_room = ui.available_width() > 260.0;
        for (command, icon, is_open) in [
            (Command::AskRules, icons::QUESTION, desk.map.asking.is_open),
            (Command::TraceScan, icons::PICTURE, desk.shows_tracing()),
        ] {
            let name = command.name();
            let button = if has_room {
                Button::new(name).icon(icon).quiet()
            } else {
                Button::icon_only(icon, name)
            };
            self.offer(ui, command, button.selected(is_open));
        }
    }
}

/// The lists at the left of the bar, which share its width. Returns what is chosen in that of where edits go.
fn choose_edition(
    ui: &mut Ui,
    project: &Project,
    edition: &mut Edition,
    workspace: Workspace,
) -> Option<edit_target::Choice> {
    let game = project.game();
    let can_edit = !workspace.is_for_play();
    let has_variants = !game.variants.is_empty() && project.editing().is_none();
    let lists =
        1 + u8::from(!game.addenda.is_empty()) + u8::from(has_variants) + u8::from(can_edit);
    let room_for_buttons = if can_edit { 280.0 } else { 330.0 };
    let widest = (ui.available_width() - room_for_buttons) / f32::from(lists) - 8.0;
    choose_scenario(ui, project, edition, widest.min(340.0));
    choose_date(ui, project, edition, widest);
    if has_variants {
        edit_target::variant_switches(ui, project, edition, widest);
    }
    if can_edit {
        edit_target::picker(ui, project, widest.min(400.0))
    } else {
        None
    }
}

fn choose_scenario(ui: &mut Ui, project: &Project, edition: &mut Edition, widest: f32) {
    let game = project.game();
    let shown = project.in_force.scenario_id.as_ref();
    let name = shown.map_or("None".into(), |id| game.name_of(Kind::Scenario, id));
    dropdown(ui, "Scenario", Some(icons::FLAG), &name, widest, |ui| {
        for id in game.scenarios.keys() {
            if option(ui, &game.name_of(Kind::Scenario, id), Some(id) == shown) {
                edition.scenario = Some(id.clone());
            }
        }
    });
}

/// A game with no addenda is the same on every date, and has no such list.
fn choose_date(ui: &mut Ui, project: &Project, edition: &mut Edition, widest: f32) {
    let dates = project.game().addenda_dates();
    let Some((latest, earlier)) = dates.split_last() else {
        return;
    };
    let name = |as_of| match as_of {
        AsOf::Printed => "As printed".into(),
        AsOf::Day(day) => day.in_words(),
        AsOf::Latest => format!("Latest, {}", latest.in_words()),
    };
    let shown = name(edition.as_of);
    dropdown(ui, "As of", Some(icons::CALENDAR), &shown, widest, |ui| {
        let days = earlier.iter().copied().map(AsOf::Day);
        for as_of in once(AsOf::Printed).chain(days).chain([AsOf::Latest]) {
            if option(ui, &name(as_of), as_of == edition.as_of) {
                edition.as_of = as_of;
            }
        }
    });
}

/// Says why the game cannot be edited, if it cannot.
pub fn lock_banner(ui: &mut Ui, project: &Project) {
    let Some(cause) = project.lock() else { return };
    bar(
        ui,
        Panel::top("lock banner"),
        36.0,
        colors(ui).panel.lerp_to_gamma(colors(ui).warning, 0.2),
        |ui| {
            widgets::severity_icon(ui, Severity::Warning);
            ui.label(RichText::new("Read-only.").font(theme::bold(13.0)));
            ui.add(egui::Label::new(cause).truncate());
        },
    );
}
