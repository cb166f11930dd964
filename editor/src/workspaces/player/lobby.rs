//! The first page of a pack: the designer's letter, the games that are under way, and a new one.

use super::{PlayerAction, reading};
use crate::canvas::Canvas;
use crate::state::{Command, GameForm, OpenPack, Scope};
use crate::theme::colors;
use crate::widgets::fields::text_box;
use crate::widgets::{self, Button, Row, icons, labelled, note, option, segmented};
use crate::workspaces::page::{self, card};
use egui::{RichText, Sense, Ui, vec2};
use sandtable_format::model::{Game, Kind, SideId};
use sandtable_playtest::{Losses, SavedGame, Venue};

/// Returns what the player asks for.
pub fn show(
    ui: &mut Ui,
    scope: &mut Scope,
    pack: &mut OpenPack,
    canvas: &mut Canvas,
) -> Option<PlayerAction> {
    let game = scope.game();
    let mut action = None;
    crate::workspaces::centre(ui, |ui| {
        page::frame(ui, "lobby", |ui| {
            ui.heading(game.title());
            if let Some(subtitle) = &game.subtitle {
                ui.add_space(-8.0);
                ui.label(RichText::new(subtitle).color(colors(ui).second));
            }
            page::halves(ui, |left, ui| {
                letter(left, game);
                card(left, |ui| {
                    let size = vec2(ui.available_width(), 0.62 * ui.available_width());
                    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
                    canvas.thumbnail(ui, scope.project, response, rect);
                });
                let resumed = games(ui, scope, pack);
                card(ui, |ui| action = new_game(ui, scope, pack));
                reading::briefing(ui, scope.project, pack.form.side.as_ref());
                action = action.take().or(resumed);
            });
        });
    });
    action
}

fn letter(ui: &mut Ui, game: &Game) {
    let playtesting = &game.playtesting;
    let letter = playtesting.letter.as_deref().unwrap_or_default().trim();
    if letter.is_empty() && playtesting.questions.is_empty() {
        return;
    }
    card(ui, |ui| {
        widgets::title(ui, "From the designer");
        if !letter.is_empty() {
            ui.label(letter);
        }
        if !playtesting.questions.is_empty() {
            note(ui, "After the game you will be asked:");
        }
        for (question, number) in playtesting.questions.iter().zip(1..) {
            ui.label(format!("{number}.  {question}"));
        }
    });
}

fn games(ui: &mut Ui, scope: &mut Scope, pack: &OpenPack) -> Option<PlayerAction> {
    if pack.games.is_empty() {
        return None;
    }
    let mut action = None;
    card(ui, |ui| {
        widgets::title(ui, "Your games");
        ui.spacing_mut().item_spacing.y = 0.0;
        for saved in pack.games.iter().rev() {
            let name = name_of(saved, scope.game());
            let is_on_table = pack
                .game
                .as_ref()
                .is_some_and(|it| it.sheet.id == saved.sheet.id);
            let row = Row::new(&name, standing_of(saved), is_on_table).show(ui, |_, _| {});
            let began = saved.sheet.began.in_words();
            if row
                .on_hover_text(format!("Begun on {began}. Click to go on with it."))
                .clicked()
            {
                action = Some(PlayerAction::Resume(saved.sheet.id));
            }
        }
    });
    action
}

fn name_of(saved: &SavedGame, game: &Game) -> String {
    let sheet = &saved.sheet;
    let side = game.name_of(Kind::Side, &sheet.side);
    let how = match sheet.venue {
        Venue::ByFile if !sheet.opponent.is_empty() => format!("{side} against {}", sheet.opponent),
        venue => format!("{side} {}", venue.name().to_lowercase()),
    };
    format!(
        "{}: {how}, turn {}",
        game.name_of(Kind::Scenario, saved.scenario()),
        saved.turn
    )
}

fn standing_of(saved: &SavedGame) -> &'static str {
    match &saved.correspondence {
        Some(correspondence) if correspondence.has_move => "Your move",
        _ if saved.is_over => "Over",
        Some(_) => "Their move",
        None => "",
    }
}

fn new_game(ui: &mut Ui, scope: &mut Scope, pack: &mut OpenPack) -> Option<PlayerAction> {
    let game = scope.game();
    let mut action = None;
    widgets::title(ui, "A new game");
    let Some(shown) = scope.scenario_id() else {
        note(ui, "This pack has no scenario.");
        return None;
    };
    ui.spacing_mut().item_spacing.y = 8.0;
    labelled(ui, "Scenario", |ui| {
        let name = game.name_of(Kind::Scenario, &shown);
        widgets::dropdown(ui, "Scenario", None, &name, ui.available_width(), |ui| {
            for id in &pack.scenarios {
                if option(ui, &game.name_of(Kind::Scenario, id), *id == shown) {
                    action = Some(PlayerAction::TurnTo(id.clone()));
                }
            }
        });
    });
    let form = &mut pack.form;
    labelled(ui, "Your side", |ui| choose_side(ui, game, &mut form.side));
    choose_venue(ui, game, form);
    labelled(ui, "Your name", |ui| {
        let id = egui::Id::unique("player's name");
        text_box(
            ui,
            id,
            "Your name",
            &mut form.player,
            "For your report",
            ui.available_width(),
        );
    });
    ui.horizontal(|ui| {
        let obstacle = form
            .side
            .is_none()
            .then(|| "Choose your side first.".into());
        let begin = Button::new("Begin the game").icon(icons::PLAY).primary();
        if begin.unless(obstacle).clicked(ui) {
            action = form.side.clone().map(PlayerAction::Begin);
        }
        let open = Button::new("Open a turn file…").icon(icons::FOLDER);
        if open.tip("Join or go on with a game by file").clicked(ui) {
            scope.run(Command::OpenTurn);
        }
    });
    action
}

/// None is chosen at first, since a side's briefing is for that side alone.
fn choose_side(ui: &mut Ui, game: &Game, chosen: &mut Option<SideId>) {
    let names = Vec::from_iter(
        game.sides
            .keys()
            .map(|id| (id, game.name_of(Kind::Side, id))),
    );
    let choices = Vec::from_iter(names.iter().map(|(id, name)| (*id, name.as_str())));
    let current = game.sides.keys().find(|&id| Some(id) == chosen.as_ref());
    if let Some(side) = segmented(ui, ui.available_width(), &choices, current) {
        *chosen = Some(side.clone());
    }
}

fn choose_venue(ui: &mut Ui, game: &Game, form: &mut GameForm) {
    let mut venues = vec![Venue::AgainstBot, Venue::OneScreen];
    if game.sides.len() == 2 {
        venues.push(Venue::ByFile);
    }
    let choices = Vec::from_iter(venues.into_iter().map(|venue| (venue, venue.name())));
    labelled(ui, "Play", |ui| {
        widgets::choose(ui, ui.available_width(), &choices, &mut form.venue);
    });
    if form.venue != Venue::ByFile {
        return;
    }
    choose_losses(ui, &mut form.losses);
    note(ui, "One of you begins, and the other opens the first file.");
}

/// Who chooses a player's losses and retreats in a game by file.
pub fn choose_losses(ui: &mut Ui, chosen: &mut Losses) {
    labelled(ui, "My losses", |ui| {
        let current = name_of_losses(*chosen);
        let width = ui.available_width();
        widgets::dropdown(ui, "Losses and retreats", None, current, width, |ui| {
            widgets::stay_on_top(ui);
            for losses in Losses::ALL {
                if option(ui, name_of_losses(losses), losses == *chosen) {
                    *chosen = losses;
                }
            }
        });
    });
    note(
        ui,
        "In the other's turn your losses and retreats are chosen so, and a combat need not wait for the post.",
    );
}

/// As the list words it.
pub fn name_of_losses(losses: Losses) -> &'static str {
    match losses {
        Losses::Bot => "The bot chooses mine",
        Losses::Opponent => "My opponent chooses mine",
        Losses::Myself => "I choose, by another file",
    }
}
