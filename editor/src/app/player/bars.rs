//! The bars of the player's window.

use super::{Content, PlayerWindow};
use crate::app::bars::title_bar::{menus, tab};
use crate::menus::PLAYER_MENUS;
use crate::state::{Command, Notice};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, Row, at_right, bar, icons, note, option};
use crate::workspaces::player::{PlayerAction, PlayerTab, name_of_losses};
use egui::{Panel, RichText, Ui};
use sandtable_format::model::Kind;
use sandtable_playtest::{About, Losses, Venue};

pub fn title_bar(ui: &mut Ui, window: &mut PlayerWindow, has_editor: bool) -> Option<Command> {
    let mut chosen = None;
    bar(ui, Panel::top("title bar"), 40.0, colors(ui).bar, |ui| {
        widgets::logo(ui, 22.0);
        chosen = menus(ui, &PLAYER_MENUS, |ui, command| {
            let obstacle = window.obstacle(command);
            let name = command.name();
            let keys = command.shortcut_text(ui.ctx());
            let row = Row::new(&name, &keys, false);
            let row = ui.add_enabled_ui(obstacle.is_none(), |ui| row.show(ui, |_, _| {}));
            row.inner
                .on_disabled_hover_text(obstacle.unwrap_or_default())
        });
        ui.add_space((ui.max_rect().center().x - 160.0 - ui.cursor().left()).max(12.0));
        for &other in window.tabs() {
            if tab(ui, other.name(), other == window.views.tab, 30.0).clicked() {
                window.views.tab = other;
            }
        }
        at_right(ui, |ui| {
            if has_editor
                && Button::new("Back to the editor")
                    .icon(icons::PEN)
                    .clicked(ui)
            {
                chosen = Some(Command::Close);
            }
            if let Content::Pack(pack) = &window.content {
                note(ui, format!("Version {}", pack.version));
            }
            let title = RichText::new(window.project.game().title()).font(theme::bold(13.0));
            ui.add(egui::Label::new(title).truncate());
        });
    });
    chosen
}

/// Above the game: who plays, and what a player can do beside giving orders.
pub fn game_bar(
    ui: &mut Ui,
    window: &mut PlayerWindow,
    commands: &mut Vec<Command>,
) -> Option<PlayerAction> {
    if window.views.tab != PlayerTab::Game {
        return None;
    }
    let mut action = None;
    let panel = Panel::top("context bar");
    bar(ui, panel, 42.0, colors(ui).panel, |ui| {
        at_right(ui, |ui| {
            if window.game().is_some() {
                let concede = Button::new("Concede…").icon(icons::FLAG);
                commands.extend(offer(ui, window, Command::Concede, concede));
                action = pin_menu(ui, window);
                losses(ui, window);
                widgets::divider(ui);
            }
            ui.spacing_mut().item_spacing.x = 2.0;
            for (command, icon) in [
                (Command::ZoomToFit, icons::FIT),
                (Command::ZoomIn, icons::PLUS),
                (Command::ZoomOut, icons::MINUS),
                (Command::Redo, icons::REDO),
                (Command::Undo, icons::UNDO),
            ] {
                let button = Button::icon_only(icon, command.name());
                commands.extend(offer(ui, window, command, button));
            }
            let rest = &mut widgets::within(ui, "caption", ui.available_rect_before_wrap());
            rest.add(egui::Label::new(caption(window)).truncate());
        });
    });
    action
}

/// Draws a command's button, and returns the command if it is clicked.
fn offer(ui: &mut Ui, window: &PlayerWindow, command: Command, button: Button) -> Option<Command> {
    let button = button.unless(window.obstacle(command).map(String::from));
    if button.clicked(ui) {
        Some(command)
    } else {
        None
    }
}

fn caption(window: &PlayerWindow) -> String {
    let game = window.project.game();
    let scenario = window.project.in_force.scenario_id.as_ref();
    let scenario = scenario
        .map(|id| game.name_of(Kind::Scenario, id))
        .unwrap_or_default();
    let sheet = match &window.content {
        Content::Replay { caption, .. } => return format!("{scenario} · {caption}"),
        Content::Pack(pack) => pack.game.as_ref().map(|game| &game.sheet),
    };
    let Some(sheet) = sheet else { return scenario };
    let side = game.name_of(Kind::Side, &sheet.side);
    match sheet.venue {
        Venue::OneScreen => format!("{scenario} · at one screen"),
        Venue::ByFile if !sheet.opponent.is_empty() => {
            format!("{scenario} · you are {side}, against {}", sheet.opponent)
        }
        venue => format!(
            "{scenario} · you are {side}, {}",
            venue.name().to_lowercase()
        ),
    }
}

fn pin_menu(ui: &mut Ui, window: &mut PlayerWindow) -> Option<PlayerAction> {
    let mut action = None;
    let button = Button::new("Pin a note")
        .icon(icons::PIN)
        .selected(window.views.screen.is_picking_hex)
        .tip("Tell the designer of something. It goes in your report.")
        .show(ui);
    widgets::menu(&button, 220.0, |ui| {
        if option(ui, "To this moment…", false) {
            action = Some(PlayerAction::Pin(About::Moment));
        }
        if option(ui, "To a hex…", false) {
            window.views.screen.is_picking_hex = true;
        }
        if option(ui, "To a rule…", false) {
            window.views.tab = PlayerTab::Rules;
            let text = "Click the rule, and then “Pin a note to this rule”.";
            window.desk.notice = Some(Notice::done(text));
        }
    });
    action
}

fn losses(ui: &mut Ui, window: &mut PlayerWindow) {
    let Some(playtest) = window.playtest_mut() else {
        return;
    };
    let Some(own) = playtest.correspondence().map(|it| it.own_losses) else {
        return;
    };
    let button = Button::new("My losses")
        .tip("Who chooses your losses and retreats in the other player's turn. It goes with your next file.")
        .show(ui);
    widgets::menu(&button, 260.0, |ui| {
        for losses in Losses::ALL {
            if option(ui, name_of_losses(losses), losses == own) {
                playtest.leave_losses_to(losses);
            }
        }
    });
}

pub fn status_bar(ui: &mut Ui, window: &PlayerWindow) {
    let colors = colors(ui);
    let trouble = match &window.content {
        Content::Pack(pack) => pack.trouble.as_deref(),
        Content::Replay { .. } => None,
    };
    let hint = match (window.views.tab, &window.content) {
        (PlayerTab::Rules, _) => "Click a section at the left, or on the page.",
        (_, Content::Replay { .. }) => {
            "This is the version that was played. What you try here is not kept."
        }
        (PlayerTab::Game, _) => {
            "The bar above the map says what to do next. The game is kept as you play."
        }
        (PlayerTab::Start, _) => {
            "Choose a side and begin, or open the turn file that you were sent."
        }
        (PlayerTab::Report, _) => "What you write is kept with the game until you send it.",
    };
    let (text, ink) = match (trouble, &window.desk.notice) {
        (Some(trouble), _) => (trouble, colors.error),
        (_, Some(notice)) if notice.is_problem => (&*notice.text, colors.error),
        (_, Some(notice)) => (&*notice.text, colors.text),
        (None, None) => (hint, colors.second),
    };
    bar(ui, Panel::bottom("status bar"), 28.0, colors.bar, |ui| {
        at_right(ui, |ui| {
            if window.views.tab == PlayerTab::Game {
                note(ui, &window.desk.canvas.pointed_at);
            }
            let rest = &mut widgets::within(ui, "hint", ui.available_rect_before_wrap());
            rest.add(egui::Label::new(RichText::new(text).size(12.0).color(ink)).truncate());
        });
    });
}
