//! The playtest's own controls, the selected units, the score and the units that are off the map.

use super::{record_menu, reserves, score, selection, special};
use crate::state::{Pace, Scope};
use crate::widgets::{self, Button, block, option};
use egui::Ui;
use sandtable_analysis::bots::Bot;
use sandtable_playtest::{Dice, Mode, Playtest};
use sandtable_rules::board::{Place, SideIx};

/// The contents of the left panel.
pub fn show(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest, pace: &mut Pace) {
    if playtest.may_umpire() {
        block(ui, 14, |ui| controls(ui, scope, playtest));
    }
    block(ui, 14, |ui| players(ui, playtest, pace));
    reserves::set_up_tray(ui, playtest);
    special::show(ui, playtest);
    if let Some(place) = playtest.selected_place()
        && place != Place::Off
    {
        block(ui, 14, |ui| selection::show(ui, playtest, place));
    }
    block(ui, 14, |ui| score::show(ui, playtest.state()));
    special::tallies(ui, playtest);
    reserves::show(ui, playtest);
}

fn controls(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
    ui.horizontal(|ui| {
        if playtest.mode() == Mode::Designing {
            record_menu::menu(ui, scope);
        }
        let is_umpire = playtest.hand().is_umpire;
        if Button::new("Umpire")
            .selected(is_umpire)
            .tip("Move, flip or remove any counter, whatever the rules say")
            .clicked(ui)
        {
            playtest.set_umpire(!is_umpire);
        }
    });
    if playtest.correspondence().is_some() {
        return;
    }
    let ways = [
        (Dice::Asked, "Dice wait for me"),
        (Dice::ByHand, "Dice and draws wait for me"),
        (Dice::Automatic, "Dice roll by themselves"),
    ];
    let current = ways
        .iter()
        .find(|(dice, _)| *dice == playtest.dice)
        .map_or("", |(_, name)| name);
    widgets::dropdown(ui, "Dice", None, current, ui.available_width(), |ui| {
        for (dice, name) in ways {
            if option(ui, name, dice == playtest.dice) {
                playtest.dice = dice;
            }
        }
    });
}

/// A drop-down for who plays a side: a person, or one of the bots.
fn seat(ui: &mut Ui, playtest: &mut Playtest, side: SideIx) {
    let side_name = playtest.board().side_name(side);
    let name = format!("Player of {side_name}");
    let current = playtest.bot_of(side);
    let label = |bot: Option<Bot>| bot.map_or("A person", crate::words::bot);
    widgets::labelled(ui, &side_name, |ui| {
        let width = ui.available_width();
        widgets::dropdown(ui, &name, None, label(current), width, |ui| {
            for bot in [None].into_iter().chain(Bot::ALL.map(Some)) {
                if option(ui, label(bot), bot == current) {
                    playtest.seat(side, bot);
                }
            }
        });
    });
}

/// The pace of play and, for the designer, who plays each side.
pub fn players(ui: &mut Ui, playtest: &mut Playtest, pace: &mut Pace) {
    let board = playtest.state().board().clone();
    ui.spacing_mut().item_spacing.y = 4.0;
    let is_designer = playtest.mode() == Mode::Designing;
    if is_designer {
        for side in board.sides() {
            seat(ui, playtest, side);
        }
    }
    widgets::labelled(ui, if is_designer { "Bot's pace" } else { "Pace" }, |ui| {
        widgets::dropdown(ui, "Pace", None, pace.name(), ui.available_width(), |ui| {
            for other in Pace::ALL {
                if option(ui, other.name(), other == *pace) {
                    *pace = other;
                }
            }
        });
    });
}
