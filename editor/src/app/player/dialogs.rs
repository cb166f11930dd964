//! Joining a game, pinning a note, and conceding.

use crate::app::App;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::state::Notice;
use crate::widgets::fields::{focus, text_area, text_box};
use crate::widgets::{self, labelled, note};
use crate::workspaces::player::choose_losses;
use egui::{Context, Ui};
use sandtable_format::model::{Game, Kind};
use sandtable_playtest::{About, Losses, PlayerGame, Venue};
use sandtable_rules::board::SideIx;

/// What the first player chose before he began is asked of the second at his first file.
pub struct Joining {
    title: String,
    name: String,
    losses: Losses,
}

impl Joining {
    pub fn new(game: &PlayerGame) -> Option<Self> {
        let sheet = &game.sheet;
        let side = game
            .playtest
            .board()
            .game()
            .name_of(Kind::Side, &sheet.side);
        Some(Self {
            title: format!("You play {side}"),
            name: sheet.player.clone(),
            losses: game.playtest.correspondence()?.own_losses,
        })
    }
}

impl Dialog for Joining {
    type Answer = ();

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, &self.title);
        note(ui, "The rulebook and your briefing are under Rules.");
        labelled(ui, "Your name", |ui| {
            let id = egui::Id::unique("joining player");
            text_box(
                ui,
                id,
                "Your name",
                &mut self.name,
                "",
                ui.available_width(),
            );
        });
        choose_losses(ui, &mut self.losses);
        widgets::answers(ui, [("Join the game", ())])
    }

    fn answer(self, (): (), app: &mut App, _: &Context) {
        let name = self.name.trim();
        app.preferences.player_name = name.into();
        if let Some(game) = app.player.as_mut().and_then(|window| window.game_mut()) {
            game.sheet.player = name.into();
            game.playtest.leave_losses_to(self.losses);
        }
    }
}

/// Asks for the text of a note for the designer.
pub struct PinNote {
    about: About,
    title: String,
    text: String,
    is_new: bool,
}

impl PinNote {
    pub fn new(about: About, game: &Game) -> Self {
        let subject = match &about {
            About::Moment => "this moment".into(),
            About::Hex(label) => format!("hex {label}"),
            About::Rule(id) => crate::words::section(game, id),
        };
        Self {
            about,
            title: format!("A note on {subject}"),
            text: String::new(),
            is_new: true,
        }
    }
}

impl Dialog for PinNote {
    type Answer = bool;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, &self.title);
        note(
            ui,
            "It goes to the designer, in your report. The other player is not sent it.",
        );
        let id = egui::Id::unique("pinned note");
        text_area(
            ui,
            id,
            "Your note",
            &mut self.text,
            ui.available_width(),
            Some(3),
        );
        if std::mem::take(&mut self.is_new) {
            focus(ui, id, "");
        }
        widgets::answers(ui, [("Pin it", true), ("Cancel", false)])
    }

    fn resists_dismissal(&self) -> bool {
        !self.text.is_empty()
    }

    fn answer(self, is_wanted: bool, app: &mut App, _: &Context) {
        let Some(window) = &mut app.player else {
            return;
        };
        if is_wanted
            && !self.text.trim().is_empty()
            && let Some(game) = window.game_mut()
        {
            game.pin(self.about, &self.text);
            window.desk.notice = Some(Notice::done(
                "The note is pinned. You find it under Report.",
            ));
        }
    }
}

/// Asks whether a side really gives the game up.
pub struct Concession {
    side: Option<SideIx>,
    name: String,
}

impl Concession {
    /// At one screen it is the side that is to act that gives up.
    pub fn new(game: &PlayerGame) -> Self {
        let board = game.playtest.board();
        let own = board
            .sides()
            .find(|&side| board[side].id == game.sheet.side);
        let side = match game.sheet.venue {
            Venue::OneScreen => game.playtest.state().side_to_act().or(own),
            _ => own,
        };
        let name = side.map(|side| board.side_name(side)).unwrap_or_default();
        Self { side, name }
    }
}

impl Dialog for Concession {
    type Answer = bool;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, format!("Concede the game for {}?", self.name));
        ui.label("The game ends where it stands, and cannot be taken up again.");
        widgets::answers(ui, [("Play on", false), ("Concede", true)])
    }

    fn answer(self, concedes: bool, app: &mut App, _: &Context) {
        if concedes
            && let Some(side) = self.side
            && let Some(playtest) = app.player.as_mut().and_then(|window| window.playtest_mut())
        {
            playtest.concede(side);
        }
    }
}
