//! The player's window. It has no session, so nothing in it can edit a game.
//!
//! It shows a pack, or one reported game on the version that it was played on. The designer's open
//! game, if any, waits behind it.

mod bars;
mod commands;
mod dialogs;
mod files;

pub use files::{OpenTurn, is_turn_file};

use super::App;
use crate::canvas::Gallery;
use crate::state::{Action, Command, Desk, Notice, OpenPack, Project, Scope, Workspace, turn_to};
use crate::workspaces::player::{PlayerAction, PlayerTab, PlayerViews};
use egui::Ui;
use sandtable_playtest::{PlayerGame, Playtest};

/// A pack or a reported game, with all that shows it.
pub struct PlayerWindow {
    pub project: Project,
    pub desk: Desk,
    gallery: Gallery,
    views: PlayerViews,
    content: Content,
}

enum Content {
    Pack(Box<OpenPack>),
    Replay {
        /// Who played, and on which version.
        caption: String,
        playtest: Box<Playtest>,
    },
}

impl PlayerWindow {
    fn new(mut project: Project, content: Content) -> Self {
        project.set_playing(true);
        let mut desk = Desk::default();
        desk.go_to(Workspace::Playtest);
        Self {
            project,
            desk,
            gallery: Gallery::default(),
            views: PlayerViews::default(),
            content,
        }
    }

    /// A window on a reported game. `caption` says who played it.
    pub fn of_replay(project: Project, caption: String, playtest: Playtest) -> Self {
        let playtest = Box::new(playtest);
        let mut window = Self::new(project, Content::Replay { caption, playtest });
        window.views.tab = PlayerTab::Game;
        window
    }

    /// Lights the hex that a note is on.
    pub fn mark(&mut self, hex: Option<sandtable_format::hex::Hex>) {
        self.views.screen.marked_hex = hex;
    }

    /// Whether a bot at full speed, or a thread, has more to put on show.
    pub fn is_busy(&self) -> bool {
        let is_playing = self.views.tab == PlayerTab::Game
            && self.views.screen.pace == crate::state::Pace::AtOnce
            && self.playtest().is_some_and(Playtest::is_running);
        is_playing || self.views.is_busy() || self.gallery.is_loading()
    }

    fn pack(&mut self) -> Option<&mut OpenPack> {
        match &mut self.content {
            Content::Pack(pack) => Some(pack),
            Content::Replay { .. } => None,
        }
    }

    fn game(&self) -> Option<&PlayerGame> {
        match &self.content {
            Content::Pack(pack) => pack.game.as_ref(),
            Content::Replay { .. } => None,
        }
    }

    fn game_mut(&mut self) -> Option<&mut PlayerGame> {
        self.pack()?.game.as_mut()
    }

    fn playtest(&self) -> Option<&Playtest> {
        match &self.content {
            Content::Pack(pack) => Some(&pack.game.as_ref()?.playtest),
            Content::Replay { playtest, .. } => Some(playtest),
        }
    }

    fn playtest_mut(&mut self) -> Option<&mut Playtest> {
        match &mut self.content {
            Content::Pack(pack) => Some(&mut pack.game.as_mut()?.playtest),
            Content::Replay { playtest, .. } => Some(playtest),
        }
    }

    fn tabs(&self) -> &'static [PlayerTab] {
        use PlayerTab::*;
        match &self.content {
            Content::Replay { .. } => &[Game, Rules],
            Content::Pack(pack) if pack.game.is_some() => &[Start, Rules, Game, Report],
            Content::Pack(_) => &[Start, Rules],
        }
    }

    fn show_new_game(&mut self) {
        self.views.tab = PlayerTab::Game;
        self.views.screen.is_framed = false;
        self.views.screen.forget_playtest();
    }

    /// The first page may have put another scenario on show.
    fn show_scenario_of_game(&mut self) {
        let scenario = self
            .playtest()
            .and_then(|it| it.board().scenario_id.clone());
        if let Some(scenario) = scenario {
            turn_to(&mut self.project, &scenario);
        }
    }

    /// Writes whatever is new in the game on the table.
    pub fn keep(&mut self) {
        if let Some(pack) = self.pack() {
            pack.keep();
        }
    }

    fn show_tab(&mut self, ui: &mut Ui) -> (Vec<Command>, Option<PlayerAction>) {
        let mut actions = Vec::new();
        let scope = &mut Scope {
            project: &self.project,
            desk: &mut self.desk,
            actions: &mut actions,
        };
        let action = match &mut self.content {
            Content::Pack(pack) => self.views.show_pack(ui, scope, pack),
            Content::Replay { playtest, .. } => {
                self.views.show_replay(ui, scope, playtest);
                None
            }
        };
        let mut commands = Vec::new();
        for queued in std::mem::take(scope.actions) {
            match queued {
                Action::Run(command) => commands.push(command),
                Action::Visit(path) => self.views.look_up(scope, &path),
                _ => {}
            }
        }
        (commands, action)
    }
}

impl App {
    pub(super) fn show_player(&mut self, ui: &mut Ui) -> Vec<Command> {
        let has_editor = self.session.is_some();
        let Some(window) = &mut self.player else {
            return Vec::new();
        };
        if ui.input(|input| input.pointer.any_pressed()) {
            window.desk.notice = None;
        }
        if let Some(failure) = window.gallery.open(ui.ctx(), &window.project) {
            window.desk.notice = Some(Notice::problem(failure));
        }
        let seen = (window.views.tab, window.desk.appearance());
        let mut commands = Vec::from_iter(bars::title_bar(ui, window, has_editor));
        if window.views.tab != PlayerTab::Start {
            window.show_scenario_of_game();
        }
        let pinned = bars::game_bar(ui, window, &mut commands);
        bars::status_bar(ui, window);
        let (more, action) = window.show_tab(ui);
        commands.extend(more);
        // A bot's turn is kept when it ends, and typing when the field is left.
        let is_playing = window.views.tab == PlayerTab::Game
            && window.playtest().is_some_and(Playtest::is_running);
        if !is_playing && !ui.ctx().text_edit_focused() {
            window.keep();
        }
        if seen != (window.views.tab, window.desk.appearance()) {
            ui.ctx().request_repaint();
        }
        if let Some(action) = action.or(pinned) {
            self.act_for_player(action);
            ui.ctx().request_repaint();
        }
        commands
    }

    fn act_for_player(&mut self, action: PlayerAction) {
        let Some(window) = &mut self.player else {
            return;
        };
        let Content::Pack(pack) = &mut window.content else {
            return;
        };
        let outcome = match action {
            PlayerAction::TurnTo(scenario) => return turn_to(&mut window.project, &scenario),
            PlayerAction::Pin(about) => {
                let dialog = dialogs::PinNote::new(about, window.project.game());
                return self.open_dialog(dialog);
            }
            PlayerAction::Begin(side) => {
                self.preferences.player_name = pack.form.player.trim().into();
                pack.begin(&window.project, side)
            }
            PlayerAction::Resume(game) => pack.resume(&mut window.project, game),
        };
        match outcome {
            Ok(()) => window.show_new_game(),
            Err(why) => self.show_problem("This game cannot be played", why),
        }
    }

    /// Goes back to the editor, or to the start page.
    pub(super) fn close_player(&mut self) {
        if let Some(mut window) = self.player.take() {
            window.keep();
        }
    }
}
