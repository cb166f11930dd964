//! What a playtester sees: the pack's first page, its rules, the game, and the report.

mod lobby;
mod reading;
mod report;

use super::print_preview::PrintPreview;
use crate::canvas::Canvas;
use crate::state::{OpenPack, PlaytestScreen, Scope};
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{ScenarioId, SideId};
use sandtable_playtest::{About, GameId, Playtest};

pub use lobby::{choose_losses, name_of_losses};

/// The pages of the player's window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayerTab {
    #[default]
    Start,
    Rules,
    Game,
    Report,
}

impl PlayerTab {
    /// As its tab shows it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "Start",
            Self::Rules => "Rules",
            Self::Game => "Game",
            Self::Report => "Report",
        }
    }
}

/// What a page asks of the player's window.
pub enum PlayerAction {
    TurnTo(ScenarioId),
    Begin(SideId),
    Resume(GameId),
    /// Ask for the words of a note.
    Pin(About),
}

/// What the pages keep from frame to frame.
#[derive(Default)]
pub struct PlayerViews {
    pub tab: PlayerTab,
    pub screen: PlaytestScreen,
    canvas: Canvas,
    pages: PrintPreview,
    reading: reading::Booklet,
}

impl PlayerViews {
    /// Whether the open page is still being drawn on a thread.
    pub fn is_busy(&self) -> bool {
        match self.tab {
            PlayerTab::Rules => self.pages.is_busy(),
            PlayerTab::Start | PlayerTab::Game => self.canvas.is_busy(),
            PlayerTab::Report => false,
        }
    }

    /// Opens the rules at what tells of a value.
    pub fn look_up(&mut self, scope: &mut Scope, path: &Path) {
        self.tab = PlayerTab::Rules;
        self.reading = reading::look_up(scope, path);
    }

    /// The open page. Until a game is begun, Game and Report show the first page.
    pub fn show_pack(
        &mut self,
        ui: &mut Ui,
        scope: &mut Scope,
        pack: &mut OpenPack,
    ) -> Option<PlayerAction> {
        match (self.tab, &mut pack.game) {
            (PlayerTab::Rules, game) => {
                let side = game.as_ref().map(|game| &game.sheet.side);
                let reader = reading::Reader {
                    side: side.or(pack.form.side.as_ref()),
                    may_pin: game.is_some(),
                };
                reading::show(ui, scope, &mut self.pages, &mut self.reading, reader)
            }
            (PlayerTab::Game, Some(game)) => {
                self.show_game(ui, scope, &mut game.playtest);
                let hex = self.screen.picked_hex.take()?;
                let label = scope.project.ground().numbering.label(hex);
                Some(PlayerAction::Pin(About::Hex(label)))
            }
            (PlayerTab::Report, Some(game)) => {
                report::show(ui, scope, game);
                None
            }
            _ => lobby::show(ui, scope, pack, &mut self.canvas),
        }
    }

    /// The rules or the game, of a report that is replayed.
    pub fn show_replay(&mut self, ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
        if self.tab == PlayerTab::Rules {
            let reader = reading::Reader::default();
            reading::show(ui, scope, &mut self.pages, &mut self.reading, reader);
        } else {
            self.show_game(ui, scope, playtest);
        }
    }

    fn show_game(&mut self, ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
        super::playtest::show(ui, scope, &mut self.canvas, playtest, &mut self.screen);
    }
}
