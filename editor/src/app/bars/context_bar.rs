//! The bar under the tabs: which version of the game is on show, and the commands most used on it.

use super::edit_target;
use crate::app::command_state::{label, obstacle};
use crate::app::session::Session;
use crate::state::{Command, Project, Workspace};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, at_right, bar, dropdown, icons, option};
use egui::{Panel, RichText, Ui};
use sandtable_engine::Severity;
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::Kind;

pub fn show(ui: &mut Ui, session: &mut Session) -> Option<Command> {
    let mut chosen = None;
    let mut choice = None;
    let mut edition = session.project.edition.clone();
    bar(
        ui,
        Panel::top("context bar"),
        42.0,
        colors(ui).panel,
        |ui| {
            let project = &session.project;
            let desk = &session.desk;
            let is_playing = desk.workspace == Workspace::Playtest;
            let mut offer = |ui: &mut Ui, command: Command, button: Button| {
                let tip = format!(
                    "{}   {}",
                    label(command, Some(session)),
                    command.shortcut_text(ui.ctx())
                );
                let button = button
                    .tip(tip)
                    .unless(obstacle(command, Some(session)).map(String::from));
                if button.clicked(ui) && chosen.is_none() {
                    chosen = Some(command);
                }
            };
            choice = choose_edition(ui, project, &mut edition, desk.workspace.is_for_play());
            widgets::divider(ui);
            offer(ui, Command::Undo, Button::icon_only(icons::UNDO, "Undo"));
            offer(ui, Command::Redo, Button::icon_only(icons::REDO, "Redo"));
            at_right(ui, |ui| {
                if is_playing {
                    offer(
                        ui,
                        Command::Playtest,
                        Button::new("Back to editing").icon(icons::PEN),
                    );
                    offer(ui, Command::RestartPlaytest, Button::new("Restart"));
                } else if desk.workspace == Workspace::Addenda {
                    offer(
                        ui,
                        Command::AddAddendum,
                        Button::new("New entry").icon(icons::PLUS).primary(),
                    );
                    let has_room = ui.available_width() > 190.0;
                    for (command, name, icon) in [
                        (Command::ExportAddenda, "Export", icons::EXPORT),
                        (Command::ImportAddenda, "Import", icons::PASTE),
                    ] {
                        offer(
                            ui,
                            command,
                            if has_room {
                                Button::new(name).icon(icon)
                            } else {
                                Button::icon_only(icon, name).plain()
                            },
                        );
                    }
                } else {
                    let is_begun = project
                        .in_force
                        .scenario_id
                        .iter()
                        .any(|id| session.views.playtests.has_play_of(id));
                    let name = if is_begun {
                        "Resume playtest"
                    } else {
                        "Start playtest"
                    };
                    let button = Button::new(name).icon(icons::PLAY);
                    offer(
                        ui,
                        Command::Playtest,
                        if desk.workspace == Workspace::Balance {
                            button
                        } else {
                            button.primary()
                        },
                    );
                }
                if desk.workspace.has_canvas() && ui.available_width() > 180.0 {
                    widgets::divider(ui);
                    ui.spacing_mut().item_spacing.x = 2.0;
                    offer(
                        ui,
                        Command::MapOnly,
                        Button::icon_only(icons::MAP_ONLY, "Only the map"),
                    );
                    offer(
                        ui,
                        Command::ZoomToFit,
                        Button::icon_only(icons::FIT, "Zoom to fit"),
                    );
                    offer(
                        ui,
                        Command::ZoomIn,
                        Button::icon_only(icons::PLUS, "Zoom in"),
                    );
                    ui.add_sized(
                        [42.0, 20.0],
                        egui::Label::new(format!("{:.0}%", desk.camera.percent())),
                    );
                    offer(
                        ui,
                        Command::ZoomOut,
                        Button::icon_only(icons::MINUS, "Zoom out"),
                    );
                }
                if desk.workspace == Workspace::Map && ui.available_width() > 80.0 {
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
                        offer(ui, command, button.selected(is_open));
                    }
                }
            });
        },
    );
    session.project.show(edition);
    match choice {
        Some(edit_target::Choice::Target(target)) => session.project.choose_target(target),
        Some(edit_target::Choice::New(command)) => chosen = Some(command),
        None => {}
    }
    chosen
}

fn choose_edition(
    ui: &mut Ui,
    project: &Project,
    edition: &mut Edition,
    is_playing: bool,
) -> Option<edit_target::Choice> {
    let game = project.game();
    let shown = project.in_force.scenario_id.as_ref();
    let has_variants = !game.variants.is_empty() && project.editing().is_none();
    let lists =
        1 + u8::from(!game.addenda.is_empty()) + u8::from(has_variants) + u8::from(!is_playing);
    let widest =
        (ui.available_width() - if is_playing { 330.0 } else { 280.0 }) / f32::from(lists) - 8.0;
    dropdown(
        ui,
        "Scenario",
        Some(icons::FLAG),
        &shown.map_or("None".into(), |id| game.name_of(Kind::Scenario, id)),
        widest.min(340.0),
        |ui| {
            for id in game.scenarios.keys() {
                if option(ui, &game.name_of(Kind::Scenario, id), Some(id) == shown) {
                    edition.scenario = Some(id.clone());
                }
            }
        },
    );
    let dates = game.addenda_dates();
    let name = |as_of| match (as_of, dates.last()) {
        (AsOf::Day(day), _) => day.in_words(),
        (AsOf::Latest, Some(day)) => format!("Latest, {}", day.in_words()),
        _ => "As printed".into(),
    };
    // A game with no addenda is the same on every date.
    if let Some((_, earlier)) = dates.split_last() {
        dropdown(
            ui,
            "As of",
            Some(icons::CALENDAR),
            &name(edition.as_of),
            widest,
            |ui| {
                for as_of in [AsOf::Printed]
                    .into_iter()
                    .chain(earlier.iter().copied().map(AsOf::Day))
                    .chain([AsOf::Latest])
                {
                    if option(ui, &name(as_of), as_of == edition.as_of) {
                        edition.as_of = as_of;
                    }
                }
            },
        );
    }
    if has_variants {
        edit_target::variant_switches(ui, project, edition, widest);
    }
    (!is_playing)
        .then(|| edit_target::picker(ui, project, widest.min(400.0)))
        .flatten()
}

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
