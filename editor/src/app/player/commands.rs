//! The commands of the player's window.

use super::{PlayerWindow, dialogs, files};
use crate::app::App;
use crate::state::Command::{self, *};
use crate::state::Notice;
use crate::workspaces::player::PlayerTab;
use sandtable_playtest::Halt;
use sandtable_rules::play::Input;

impl PlayerWindow {
    /// Why a command cannot be used now.
    pub(super) fn obstacle(&self, command: Command) -> Option<&'static str> {
        const NO_GAME: &str = "No game has been begun.";
        let on_show = if self.views.tab == PlayerTab::Game {
            self.playtest()
        } else {
            None
        };
        match command {
            Open | OpenByPath | OpenTurn | Close | Quit | SwitchTheme | Manual | About => None,
            WriteReport | SaveReport if self.game().is_none() => Some(NO_GAME),
            WriteReport | SaveReport => None,
            Concede => self
                .game()
                .map_or(Some(NO_GAME), |it| it.playtest.obstacle_to_conceding()),
            SendTurn => match self.game() {
                None => Some(NO_GAME),
                Some(game) if game.playtest.correspondence().is_none() => {
                    Some("This game is not played by file.")
                }
                Some(game) if game.has_file_to_send() => None,
                Some(game) if game.playtest.halt() == Some(Halt::Settled) => {
                    Some("Go to the end of the timeline first.")
                }
                Some(game) if game.playtest.is_over() => Some("The game is over."),
                Some(_) => Some("Play on until the other player has the move."),
            },
            Undo | Redo | EndPhase | ZoomIn | ZoomOut | ZoomToFit | ToggleMinimap => {
                match on_show {
                    None => Some("The game is not on show."),
                    Some(playtest) if command == Undo && playtest.earlier().is_none() => {
                        Some("There is nothing to undo.")
                    }
                    Some(playtest) if command == Redo && playtest.later().is_none() => {
                        Some("There is nothing to redo.")
                    }
                    Some(playtest) if command == EndPhase && !playtest.may_end_phase() => {
                        Some("The phase cannot be ended now.")
                    }
                    Some(_) => None,
                }
            }
            _ => Some("That is for the editor."),
        }
    }

    fn run(&mut self, command: Command) {
        match command {
            WriteReport => self.views.tab = PlayerTab::Report,
            ZoomIn => self.desk.camera.zoom(1.25),
            ZoomOut => self.desk.camera.zoom(0.8),
            ZoomToFit => self.desk.camera.fit(),
            ToggleMinimap => self.desk.canvas.hides_minimap ^= true,
            _ => {}
        }
        let Some(playtest) = self.playtest_mut() else {
            return;
        };
        match (command, playtest.earlier(), playtest.later()) {
            (Undo, Some(place), _) | (Redo, _, Some(place)) => playtest.rewind(place),
            (EndPhase, ..) => playtest.play(&Input::End),
            _ => {}
        }
    }
}

impl App {
    /// False if there is no player's window, or if the command is the same there as in the editor.
    pub(in crate::app) fn run_for_player(&mut self, command: Command, ctx: &egui::Context) -> bool {
        let Some(window) = &mut self.player else {
            return false;
        };
        let obstacle = window.obstacle(command);
        window.desk.notice = obstacle.map(Notice::done);
        if obstacle.is_some() {
            return true;
        }
        match command {
            Open | OpenByPath | OpenTurn | Quit | SwitchTheme | Manual | About => return false,
            Close => self.close_player(),
            Concede => {
                if let Some(dialog) = window.game().map(dialogs::Concession::new) {
                    self.open_dialog(dialog);
                }
            }
            SendTurn => {
                if let Some(purpose) = files::SendTurn::of(window) {
                    self.choose_file(purpose, ctx);
                }
            }
            SaveReport => {
                if let Some(purpose) = files::SaveReport::of(window) {
                    self.choose_file(purpose, ctx);
                }
            }
            _ => window.run(command),
        }
        true
    }
}
