//! The menus, the workspaces' tabs and the state of the file.

use crate::app::command_state::command_row;
use crate::app::session::Session;
use crate::menus::{MENUS, Menu};
use crate::state::{Command, Project, Workspace};
use crate::theme::{self, RADIUS, colors};
use crate::widgets::Control;
use crate::widgets::{self, Button, at_right, bar, icons, line_of_text, pieces::Carried};
use egui::{Align2, Panel, Rect, RichText, Sense, Ui, WidgetInfo, vec2};

/// Returns the command that is clicked. On the start page there is no session.
pub fn show(ui: &mut Ui, session: Option<&Session>) -> Option<Command> {
    let mut chosen = None;
    bar(ui, Panel::top("title bar"), 40.0, colors(ui).bar, |ui| {
        let is_wide = ui.available_width() > 1400.0;
        widgets::logo(ui, 22.0);
        if is_wide {
            ui.label(RichText::new("Sandtable").font(theme::bold(13.5)));
            ui.add_space(6.0);
        }
        chosen = menus(ui, &MENUS, |ui, command| {
            command_row(ui, command, session, false)
        });
        if let Some(session) = session {
            ui.add_space((ui.max_rect().center().x - 300.0 - ui.cursor().left()).max(12.0));
            chosen = chosen.or(tabs(ui, session.desk.workspace, is_wide).map(Command::Show));
        }
        at_right(ui, |ui| {
            // The game's title and whether it is saved come first.
            let search = if ui.available_width() > 380.0 {
                Button::new("Search commands").icon(icons::SEARCH)
            } else {
                Button::icon_only(icons::SEARCH, "Search commands")
            };
            let search = search.tip(format!(
                "Find any command by its name   {}",
                Command::Palette.shortcut_text(ui.ctx())
            ));
            if search.clicked(ui) && chosen.is_none() {
                chosen = Some(Command::Palette);
            }
            if let Some(Session { project, .. }) = session {
                chosen = chosen.or(file_state(ui, project));
            }
        });
    });
    chosen
}

fn file_state(ui: &mut Ui, project: &Project) -> Option<Command> {
    let file = project
        .file
        .as_ref()
        .map_or("This game has no file yet.".into(), |file| {
            file.display().to_string()
        });
    let is_saved = project.file.is_some() && !project.is_changed && !project.is_file_broken;
    let saves = !is_saved && Button::new("Save").quiet().tip(&file).clicked(ui);
    let state = if is_saved {
        "Saved"
    } else if project.is_changed {
        "Unsaved changes"
    } else if project.is_file_broken {
        "File unreadable"
    } else {
        "Not saved yet"
    };
    let ink = if project.is_changed || project.is_file_broken {
        colors(ui).warning
    } else {
        colors(ui).faint
    };
    // In a narrow window, the Save button says as much.
    if is_saved || ui.available_width() > 104.0 {
        ui.label(RichText::new(state).size(12.0).color(ink));
    }
    if ui.available_width() > 40.0 {
        ui.add(
            egui::Label::new(RichText::new(project.game().title()).font(theme::bold(13.0)))
                .truncate(),
        )
        .on_hover_text(file);
    }
    if saves { Some(Command::Save) } else { None }
}

/// `row` draws the line of a command.
pub fn menus(
    ui: &mut Ui,
    menus: &[Menu],
    row: impl Fn(&mut Ui, Command) -> egui::Response,
) -> Option<Command> {
    let mut chosen = None;
    ui.spacing_mut().item_spacing.x = 0.0;
    let buttons: Vec<_> = menus
        .iter()
        .map(|(name, _)| Button::new(*name).quiet().show(ui))
        .collect();
    let is_any_open = buttons
        .iter()
        .any(|button| egui::Popup::is_id_open(ui.ctx(), egui::Popup::default_response_id(button)));
    for (button, (_, groups)) in buttons.iter().zip(menus) {
        // As in any menu bar, an open menu follows the pointer.
        if is_any_open && button.hovered() && !button.clicked() {
            egui::Popup::open_id(ui.ctx(), egui::Popup::default_response_id(button));
        }
        egui::Popup::menu(button).show(|ui| {
            ui.set_width(300.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let height = ui.ctx().content_rect().height() - 60.0;
            egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| {
                    for (index, group) in groups.iter().enumerate() {
                        if index > 0 {
                            ui.separator();
                        }
                        for &command in group {
                            if row(ui, command).clicked() {
                                chosen = Some(command);
                            }
                        }
                    }
                });
        });
    }
    ui.spacing_mut().item_spacing.x = 8.0;
    chosen
}

fn tabs(ui: &mut Ui, current: Workspace, is_wide: bool) -> Option<Workspace> {
    let mut chosen = None;
    let padding = if is_wide { 20.0 } else { 12.0 };
    if ui.available_width() < 640.0 {
        ui.spacing_mut().item_spacing.x = 0.0;
    }
    for workspace in Workspace::ALL {
        let is_current = workspace == current;
        let response = tab(ui, workspace.name(), is_current, padding);
        // A tab opens under units that are being dragged, so they can be carried from one workspace to another.
        let is_dragged_over = !is_current
            && !workspace.is_for_play()
            && response.dnd_hover_payload::<Carried>().is_some();
        if (response.clicked() || is_dragged_over) && chosen.is_none() {
            chosen = Some(workspace);
        }
        let command = if workspace == Workspace::Playtest {
            Command::Playtest
        } else {
            Command::Show(workspace)
        };
        response.on_hover_text(format!(
            "{}   {}",
            workspace.about(),
            command.shortcut_text(ui.ctx())
        ));
    }
    chosen
}

/// One tab of the title bar.
pub fn tab(ui: &mut Ui, name: &str, is_current: bool, padding: f32) -> egui::Response {
    let colors = colors(ui);
    let words = ui
        .painter()
        .layout_no_wrap(name.into(), theme::bold(13.0), colors.text);
    let size = vec2(padding + words.size().x.ceil(), 40.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.describe(|| WidgetInfo::selected(egui::Role::Tab, true, is_current, name));
    if is_current || response.has_focus() {
        let tab = Rect::from_min_max(rect.min + vec2(0.0, 6.0), rect.max + vec2(0.0, 8.0));
        ui.painter().rect(
            tab,
            RADIUS,
            colors.panel,
            (1.0, colors.line),
            egui::StrokeKind::Inside,
        );
    }
    if is_current {
        ui.painter().hline(
            rect.x_range().shrink(11.0),
            rect.bottom() - 2.0,
            (2.0, colors.accent),
        );
    }
    let font = if is_current {
        theme::bold(13.0)
    } else {
        theme::body(13.0)
    };
    let ink = if is_current || response.hovered() {
        colors.text
    } else {
        colors.second
    };
    line_of_text(
        ui,
        rect.center() + vec2(0.0, 1.0),
        Align2::CENTER_CENTER,
        name,
        font,
        ink,
        rect.width(),
    );
    response
}
