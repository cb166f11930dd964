//! The playtest's own controls and the score, above the selected units and those off the map.

use super::{keeping, reserves, selection};
use crate::state::{Dice, Pace, Playtest, Scope};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, block, heading, line_of_text, option};
use egui::{Align2, Sense, Ui, WidgetInfo, pos2, vec2};
use sandtable_engine::analysis::bots::Bot;
use sandtable_engine::board::{Place, SideIx};
use sandtable_engine::model::name_or_id;
use sandtable_engine::rules::victory;

pub fn show(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
    block(ui, 14, |ui| controls(ui, scope, playtest));
    block(ui, 14, |ui| players(ui, playtest));
    block(ui, 14, |ui| standings(ui, playtest));
    let first = playtest.selected().first().map(|&unit| playtest.state().position()[unit].at);
    if let Some(place) = first.filter(|&place| place != Place::Off) {
        block(ui, 14, |ui| selection::show(ui, playtest, place));
    }
    reserves::show(ui, playtest);
}

fn controls(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
    ui.horizontal(|ui| {
        keeping::menu(ui, scope);
        let is_umpire = playtest.hand.is_umpire;
        if Button::new("Umpire")
            .selected(is_umpire)
            .tip("Move, flip or remove any counter, whatever the rules say")
            .clicked(ui)
        {
            playtest.set_umpire(!is_umpire);
        }
    });
    let ways = [
        (Dice::Asked, "Dice wait for me"),
        (Dice::ByHand, "Dice and draws wait for me"),
        (Dice::Automatic, "Dice roll by themselves"),
    ];
    let current = ways.iter().find(|(dice, _)| *dice == playtest.dice).map_or("", |(_, name)| name);
    widgets::dropdown(ui, "Dice", None, current, ui.available_width(), |ui| {
        ways.into_iter().for_each(|(dice, name)| {
            if option(ui, name, dice == playtest.dice) {
                playtest.dice = dice;
            }
        })
    });
}

pub fn players(ui: &mut Ui, playtest: &mut Playtest) {
    let board = playtest.state().board().clone();
    ui.spacing_mut().item_spacing.y = 4.0;
    for side in board.sides() {
        let (name, current) = (board.side_name(side), playtest.bot_of(side));
        let label = |bot: Option<Bot>| bot.map_or("A person", crate::words::bot);
        widgets::labelled(ui, &name, |ui| {
            widgets::dropdown(ui, &format!("Player of {name}"), None, label(current), ui.available_width(), |ui| {
                for bot in
                    [None].into_iter().chain(Bot::ALL.map(Some)).filter(|&bot| option(ui, label(bot), bot == current))
                {
                    playtest.seat(side, bot);
                }
            });
        });
    }
    let pace = &mut playtest.seats.pace;
    let shown = Pace::ALL.iter().find(|(other, _)| other == pace).map_or("", |(_, name)| name);
    widgets::labelled(ui, "Bot's pace", |ui| {
        widgets::dropdown(ui, "Pace", None, shown, ui.available_width(), |ui| {
            for (other, name) in Pace::ALL {
                if option(ui, name, other == *pace) {
                    *pace = other;
                }
            }
        });
    });
}

fn standings(ui: &mut Ui, playtest: &Playtest) {
    let (state, board) = (playtest.state(), playtest.board());
    let sides: Vec<_> = board.sides().collect();
    heading(ui, "Score", |_| {});
    for pair in sides.chunks(2) {
        let width = (ui.available_width() - 8.0) / 2.0;
        ui.horizontal(|ui| {
            for &side in pair {
                let corner = ui.cursor().min + vec2(width - 14.0, 17.0);
                widgets::figure(
                    ui,
                    width,
                    &victory::score(board, state.position(), side).to_string(),
                    &board.side_name(side),
                );
                widgets::paint_side(ui.painter(), corner, board.game(), Some(&board[side].id), colors(ui));
            }
        });
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    for objective in board.objectives.iter().take(8) {
        let name = board.scenario.victory.get(&objective.id).and_then(|it| it.name.as_deref());
        tally(ui, &name_or_id(name, &objective.id), &sides, |side| {
            victory::points(board, state.position(), objective, side)
        });
    }
    if !board.scenario.command_points.is_empty() || !board.scenario.replacements.is_empty() {
        ui.add_space(8.0);
        heading(ui, "Left to spend", |_| {});
    }
    if !board.scenario.command_points.is_empty() {
        tally(ui, "Command points", &sides, |side| state.pool(side).into());
    }
    if !board.scenario.replacements.is_empty() {
        tally(ui, "Replacement steps", &sides, |side| state.replacements(side).into());
    }
}

/// A line with a figure for each side, in the order of the cards above it.
fn tally(ui: &mut Ui, name: &str, sides: &[SideIx], value: impl Fn(SideIx) -> i64) {
    let (colors, (rect, response)) =
        (colors(ui), ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover()));
    let values: Vec<_> = sides.iter().map(|&side| value(side).to_string()).collect();
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {}", values.join(", "))));
    line_of_text(
        ui,
        rect.left_center(),
        Align2::LEFT_CENTER,
        name,
        theme::body(12.0),
        colors.second,
        rect.width() - 26.0 * sides.len() as f32,
    );
    for (index, value) in values.iter().rev().enumerate() {
        let at = pos2(rect.right() - 26.0 * index as f32, rect.center().y);
        line_of_text(ui, at, Align2::RIGHT_CENTER, value, theme::bold(12.0), colors.text, 26.0);
    }
    response.on_hover_text(name);
}
