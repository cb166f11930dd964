//! The bars above and below every workspace.

use super::commands::{label, obstacle};
use super::{Session, target};
use crate::command::{Command, MENUS};
use crate::state::{Project, Scope, Workspace};
use crate::theme::{self, RADIUS, colors};
use crate::widgets::{self, Button, Row, at_right, bar, dropdown, icons, line_of_text, option, pieces::Carried};
use egui::{Align, Align2, Layout, Panel, Rect, RichText, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use sandtable_engine::layers::{AsOf, Edition};
use sandtable_engine::{Severity, model::Kind};

/// A command's line in a menu or in the palette; true when it is chosen.
pub fn command_row(ui: &mut Ui, command: Command, session: Option<&Session>, selected: bool) -> egui::Response {
    let (name, keys, obstacle) = (label(command, session), command.shortcut_text(ui.ctx()), obstacle(command, session));
    let row = ui.add_enabled_ui(obstacle.is_none(), |ui| Row::new(&name, &keys, selected).show(ui, |_, _| {})).inner;
    row.on_disabled_hover_text(obstacle.unwrap_or_default())
}

pub fn title_bar(ui: &mut Ui, mut session: Option<&mut Session>) -> Option<Command> {
    let mut chosen = None;
    bar(ui, Panel::top("title bar"), 40.0, colors(ui).bar, |ui| {
        let is_wide = ui.available_width() > 1180.0;
        widgets::logo(ui, 22.0);
        if is_wide {
            ui.label(RichText::new("Sandtable").font(theme::bold(13.5)));
            ui.add_space(6.0);
        }
        chosen = menus(ui, session.as_deref());
        if let Some(session) = &mut session {
            ui.add_space((ui.max_rect().center().x - 270.0 - ui.cursor().left()).max(12.0));
            chosen = chosen.or(tabs(ui, session.desk.workspace, is_wide).map(Command::Show));
        }
        at_right(ui, |ui| {
            let search = if is_wide {
                Button::new("Search commands").icon(icons::SEARCH)
            } else {
                Button::icon_only(icons::SEARCH, "Search commands")
            };
            chosen =
                chosen.or(search.tip(Command::Palette.shortcut_text(ui.ctx())).clicked(ui).then_some(Command::Palette));
            if let Some(Session { project, .. }) = session.as_deref() {
                chosen = chosen.or(file_state(ui, project));
            }
        });
    });
    chosen
}

fn file_state(ui: &mut Ui, project: &Project) -> Option<Command> {
    let file = project.file.as_ref().map_or("This game has no file yet.".into(), |file| file.display().to_string());
    let is_saved = project.file.is_some() && !project.is_changed;
    let saves = !is_saved && Button::new("Save").quiet().tip(&file).clicked(ui);
    let state = if is_saved {
        "Saved"
    } else if project.is_changed {
        "Unsaved changes"
    } else {
        "Not saved yet"
    };
    ui.label(RichText::new(state).size(12.0).color(if project.is_changed {
        colors(ui).warning
    } else {
        colors(ui).faint
    }));
    if ui.available_width() > 40.0 {
        ui.add(egui::Label::new(RichText::new(project.game().title()).font(theme::bold(13.0))).truncate())
            .on_hover_text(file);
    }
    saves.then_some(Command::Save)
}

pub fn lock_banner(ui: &mut Ui, project: &Project) {
    let Some(cause) = project.lock() else { return };
    bar(ui, Panel::top("lock banner"), 36.0, colors(ui).panel.lerp_to_gamma(colors(ui).warning, 0.2), |ui| {
        widgets::severity_icon(ui, Severity::Warning);
        ui.label(RichText::new("Read-only.").font(theme::bold(13.0)));
        ui.add(egui::Label::new(cause).truncate());
    });
}

fn menus(ui: &mut Ui, session: Option<&Session>) -> Option<Command> {
    let mut chosen = None;
    ui.spacing_mut().item_spacing.x = 0.0;
    let buttons: Vec<_> = MENUS.iter().map(|(name, _)| Button::new(*name).quiet().show(ui)).collect();
    let is_any_open =
        buttons.iter().any(|button| egui::Popup::is_id_open(ui.ctx(), egui::Popup::default_response_id(button)));
    for (button, (_, groups)) in buttons.iter().zip(MENUS) {
        // As in any menu bar, an open menu follows the pointer.
        if is_any_open && button.hovered() && !button.clicked() {
            egui::Popup::open_id(ui.ctx(), egui::Popup::default_response_id(button));
        }
        egui::Popup::menu(button).show(|ui| {
            ui.set_width(300.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let height = ui.ctx().content_rect().height() - 60.0;
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    group
                        .iter()
                        .filter(|&&command| command_row(ui, command, session, false).clicked())
                        .for_each(|&command| chosen = Some(command));
                }
            });
        });
    }
    ui.spacing_mut().item_spacing.x = 8.0;
    chosen
}

fn tabs(ui: &mut Ui, current: Workspace, is_wide: bool) -> Option<Workspace> {
    let (colors, mut chosen) = (colors(ui), None);
    let padding = if is_wide { 30.0 } else { 14.0 };
    for workspace in Workspace::ALL {
        let (rect, response) =
            ui.allocate_exact_size(vec2(padding + 6.5 * workspace.name().len() as f32, 40.0), Sense::click());
        let is_current = workspace == current;
        response.widget_info(|| WidgetInfo::selected(egui::Role::Tab, true, is_current, workspace.name()));
        if is_current || response.has_focus() {
            let tab = Rect::from_min_max(rect.min + vec2(0.0, 6.0), rect.max + vec2(0.0, 8.0));
            ui.painter().rect(tab, RADIUS, colors.panel, (1.0, colors.line), egui::StrokeKind::Inside);
        }
        if is_current {
            ui.painter().hline(rect.x_range().shrink(11.0), rect.bottom() - 2.0, (2.0, colors.accent));
        }
        let (font, ink) = (
            if is_current { theme::bold(13.0) } else { theme::body(13.0) },
            if is_current || response.hovered() { colors.text } else { colors.second },
        );
        line_of_text(
            ui,
            rect.center() + vec2(0.0, 1.0),
            Align2::CENTER_CENTER,
            workspace.name(),
            font,
            ink,
            rect.width(),
        );
        // A tab opens under units that are being dragged, so they can be carried from one workspace to another.
        let is_knocked_at =
            !is_current && !workspace.is_for_play() && response.dnd_hover_payload::<Carried>().is_some();
        chosen = chosen.or((response.clicked() || is_knocked_at).then_some(workspace));
    }
    chosen
}

pub fn context_bar(ui: &mut Ui, session: &mut Session) -> Option<Command> {
    let (mut chosen, mut choice, mut edition) = (None, None, session.project.edition.clone());
    bar(ui, Panel::top("context bar"), 42.0, colors(ui).panel, |ui| {
        let (project, desk) = (&session.project, &session.desk);
        let is_playing = desk.workspace == Workspace::Playtest;
        let mut offer = |ui: &mut Ui, command: Command, button: Button| {
            let tip = format!("{}   {}", label(command, Some(session)), command.shortcut_text(ui.ctx()));
            chosen = chosen.or(button
                .tip(tip)
                .unless(obstacle(command, Some(session)).map(String::from))
                .clicked(ui)
                .then_some(command));
        };
        choice = choose_edition(ui, project, &mut edition, desk.workspace.is_for_play());
        widgets::divider(ui);
        offer(ui, Command::Undo, Button::icon_only(icons::UNDO, "Undo"));
        offer(ui, Command::Redo, Button::icon_only(icons::REDO, "Redo"));
        at_right(ui, |ui| {
            if is_playing {
                offer(ui, Command::Playtest, Button::new("Back to editing").icon(icons::PEN));
                offer(ui, Command::RestartPlaytest, Button::new("Restart"));
            } else if desk.workspace == Workspace::Addenda {
                offer(ui, Command::AddAddendum, Button::new("New entry").icon(icons::PLUS).primary());
                let has_room = ui.available_width() > 190.0;
                for (command, name, icon) in [
                    (Command::ExportAddenda, "Export", icons::EXPORT),
                    (Command::ImportAddenda, "Import", icons::PASTE),
                ] {
                    offer(
                        ui,
                        command,
                        if has_room { Button::new(name).icon(icon) } else { Button::icon_only(icon, name).plain() },
                    );
                }
            } else {
                let is_begun = session
                    .views
                    .playtest()
                    .is_some_and(|it| it.earlier().is_some() && it.board().scenario_id == project.in_force.scenario_id);
                let name = if is_begun { "Resume playtest" } else { "Start playtest" };
                let button = Button::new(name).icon(icons::PLAY);
                offer(
                    ui,
                    Command::Playtest,
                    if desk.workspace == Workspace::Balance { button } else { button.primary() },
                );
            }
            if desk.workspace.has_canvas() && ui.available_width() > 150.0 {
                widgets::divider(ui);
                ui.spacing_mut().item_spacing.x = 2.0;
                offer(ui, Command::ZoomToFit, Button::icon_only(icons::FIT, "Zoom to fit"));
                offer(ui, Command::ZoomIn, Button::icon_only(icons::PLUS, "Zoom in"));
                ui.add_sized([42.0, 20.0], egui::Label::new(format!("{:.0}%", desk.camera.percent())));
                offer(ui, Command::ZoomOut, Button::icon_only(icons::MINUS, "Zoom out"));
            }
            if desk.workspace == Workspace::Map && ui.available_width() > 80.0 {
                widgets::divider(ui);
                let has_room = ui.available_width() > 260.0;
                for (command, icon, is_open) in [
                    (Command::AskRules, icons::QUESTION, desk.asking.is_open),
                    (Command::TraceScan, icons::PICTURE, desk.shows_tracing()),
                ] {
                    let name = command.name();
                    let button =
                        if has_room { Button::new(name).icon(icon).quiet() } else { Button::icon_only(icon, name) };
                    offer(ui, command, button.selected(is_open));
                }
            }
        });
    });
    session.project.show(edition);
    match choice {
        Some(target::Choice::Target(target)) => session.project.choose_target(target),
        Some(target::Choice::New(command)) => chosen = Some(command),
        None => {}
    }
    chosen
}

fn choose_edition(ui: &mut Ui, project: &Project, edition: &mut Edition, is_playing: bool) -> Option<target::Choice> {
    let (game, shown) = (project.game(), project.in_force.scenario_id.as_ref());
    let has_variants = !game.variants.is_empty() && project.editing().is_none();
    let lists = 1 + u8::from(!game.addenda.is_empty()) + u8::from(has_variants) + u8::from(!is_playing);
    let widest = (ui.available_width() - if is_playing { 330.0 } else { 280.0 }) / f32::from(lists) - 8.0;
    dropdown(
        ui,
        "Scenario",
        Some(icons::FLAG),
        &shown.map_or("None".into(), |id| game.name_of(Kind::Scenario, id)),
        widest.min(340.0),
        |ui| {
            for id in
                game.scenarios.keys().filter(|&id| option(ui, &game.name_of(Kind::Scenario, id), Some(id) == shown))
            {
                edition.scenario = Some(id.clone());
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
        dropdown(ui, "As of", Some(icons::CALENDAR), &name(edition.as_of), widest, |ui| {
            for as_of in [AsOf::Printed].into_iter().chain(earlier.iter().copied().map(AsOf::Day)).chain([AsOf::Latest])
            {
                if option(ui, &name(as_of), as_of == edition.as_of) {
                    edition.as_of = as_of;
                }
            }
        });
    }
    if has_variants {
        target::variant_switches(ui, project, edition, widest);
    }
    (!is_playing).then(|| target::picker(ui, project, widest.min(400.0))).flatten()
}

pub fn status_bar(ui: &mut Ui, scope: &mut Scope) {
    let (colors, project) = (colors(ui), scope.project);
    bar(ui, Panel::bottom("status bar"), 28.0, colors.bar, |ui| {
        at_right(ui, |ui| {
            for severity in [Severity::Hint, Severity::Warning, Severity::Error] {
                let count = project.count(severity);
                ui.label(RichText::new(count.to_string()).size(12.0))
                    .accessible_name(format!("{} in all", crate::words::findings(count, severity)));
                ui.add_space(-4.0);
                widgets::severity_icon(ui, severity).on_hover_text(crate::words::findings(count, severity));
            }
            widgets::divider(ui);
            widgets::note(ui, format!("{} × {} hexes", project.ground().columns, project.ground().rows));
            if scope.desk.workspace.has_canvas() && !scope.desk.pointed_at.is_empty() {
                widgets::divider(ui);
                widgets::note(ui, &scope.desk.pointed_at);
            }
            let rest =
                UiBuilder::new().max_rect(ui.available_rect_before_wrap()).layout(Layout::left_to_right(Align::Center));
            ui.scope_builder(rest, |ui| say_what_happens(ui, scope));
        });
    });
}

fn say_what_happens(ui: &mut Ui, scope: &Scope) {
    let (colors, (subject, hint, keys)) = (colors(ui), crate::workspaces::hint(scope));
    ui.shrink_clip_rect(ui.max_rect());
    ui.label(RichText::new(subject).font(theme::bold(12.0)).color(colors.accent));
    let (text, ink) = scope.desk.notice.as_ref().map_or((&hint, colors.second), |notice| {
        (&notice.text, if notice.is_problem { colors.error } else { colors.text })
    });
    ui.add(egui::Label::new(RichText::new(text).size(12.0).color(ink)).truncate());
    for (key, effect) in keys.iter().filter(|_| scope.desk.notice.is_none()) {
        if ui.available_width() > 150.0 {
            ui.add_space(6.0);
            widgets::keycap(ui, key);
            widgets::note(ui, *effect);
        }
    }
}
