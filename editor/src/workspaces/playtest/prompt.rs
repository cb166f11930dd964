//! What the game is waiting for, and the buttons that answer it.

use crate::command::Command;
use crate::state::{Playtest, Scope};
use crate::theme::colors;
use crate::widgets::{self, Button, icons, pieces};
use crate::words::count;
use egui::{Key, Panel, RichText, Ui};
use sandtable_engine::model::{Die, PhaseKind, Span};
use sandtable_engine::play::{Event, Input, Pending};

pub fn show(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
    let colors = colors(ui);
    widgets::bar(ui, Panel::top("prompt"), 72.0, colors.tint, |ui| {
        widgets::at_right(ui, |ui| {
            answers(ui, scope, playtest);
            let rest = ui.available_rect_before_wrap();
            let ui = &mut widgets::within(ui, "words", rest);
            let (board, (demand, advice)) = (playtest.board(), words(playtest));
            widgets::side_icon(ui, board.game(), playtest.state().phase().side.map(|side| &board[side].id));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.add_space(14.0);
                widgets::title(ui, demand);
                let (text, ink) =
                    playtest.refusal.as_ref().map_or((&advice, colors.second), |refusal| (refusal, colors.error));
                ui.add(egui::Label::new(RichText::new(text).color(ink)).wrap());
            });
        });
    });
}

/// What is awaited, and how to give it.
fn words(playtest: &Playtest) -> (String, String) {
    let (state, board, selected) = (playtest.state(), playtest.board(), playtest.selected());
    if let Some(verdict) = state.verdict() {
        return (Event::GameOver(verdict).describe(board), "Undo takes back the last order.".into());
    }
    let group = board.group_name(selected);
    let (demand, advice) = match (state.pending(), &playtest.reach) {
        (Some(Pending::DelayRoll { span, march, .. }), _) => (
            format!("roll to leave {}", board.place_name(march.at)),
            format!("It delays on {span}. Roll, or click the face that your own die shows."),
        ),
        (Some(Pending::ChanceRoll { span, arrival, .. }), _) => (
            format!("roll for {}", board.arrival_name(*arrival)),
            format!("It is due on {span}. Roll, or click the face that your own die shows."),
        ),
        (Some(Pending::LoseExcess), _) => {
            ("a hex is over the stacking limit".into(), "Click the unit to lose, at the left.".into())
        }
        _ if playtest.is_arriving() && playtest.landings.is_empty() => (
            format!("{group} cannot arrive now"),
            "There is no room where they enter. They wait for a later turn.".into(),
        ),
        _ if playtest.is_arriving() => (format!("bring on {group}"), "Click a lit place.".into()),
        (_, Ok(reach)) if !reach.places.is_empty() && state.situation().roll_to_leave(reach.start()).is_some() => (
            format!("move {group}"),
            "Leaving this box takes a roll. Click a lit place to try, or first buy “No delay roll” at the left.".into(),
        ),
        (_, Ok(reach)) if !reach.places.is_empty() => {
            (format!("move {group}"), "Click a lit place. Its number is what it costs to get there.".into())
        }
        (_, reach) if !selected.is_empty() => {
            let why = reach
                .as_ref()
                .map_or_else(|refusal| Some(*refusal), |reach| state.situation().why_halted(reach.start()));
            ("move other units, or end the phase".into(), why.map_or(String::new(), |why| why.explain(board)))
        }
        _ if state.phase().kind == PhaseKind::Move => (
            "move your units".into(),
            "Click a counter to see where it can go. End the phase when you are done.".into(),
        ),
        _ => (
            format!("bring on reinforcements in {}", state.phase().name),
            format!(
                "{} waiting at the left.",
                count(board.arrivals().map(|arrival| state.due(arrival).len()).sum(), "unit")
            ),
        ),
    };
    (format!("{}: {demand}.", state.phase().side.map_or("All".into(), |side| board.side_name(side))), advice)
}

fn answers(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
    match playtest.state().pending().cloned() {
        _ if playtest.state().verdict().is_some() => {
            if Button::new("Play again").primary().clicked(ui) {
                scope.run(Command::RestartPlaytest);
            }
        }
        Some(Pending::DelayRoll { die, span, .. } | Pending::ChanceRoll { die, span, .. }) => {
            dice(ui, playtest, die, span)
        }
        Some(_) => {}
        None => {
            if Button::new("End phase").icon(icons::TICK).primary().clicked(ui) {
                playtest.play(&Input::End);
            }
        }
    }
}

fn dice(ui: &mut Ui, playtest: &mut Playtest, die: Die, span: Span) {
    if Button::new(format!("Roll {die}")).icon(icons::DIE).primary().tip("Enter").clicked(ui)
        || widgets::is_pressed(ui, Key::Enter)
    {
        return playtest.roll();
    }
    let mut rolled = None;
    ui.spacing_mut().item_spacing.x = 4.0;
    if die.totals().count() as f32 * 32.0 < ui.available_width() - 320.0 {
        rolled = die
            .totals()
            .rev()
            .filter(|&face| pieces::die_face(ui, face, 28.0, span.contains(face), format!("I rolled {face}")).clicked())
            .last();
    } else {
        widgets::dropdown(ui, "My own roll", None, "I rolled…", 96.0, |ui| {
            rolled = die.totals().filter(|total| widgets::option(ui, &total.to_string(), false)).last()
        });
    }
    rolled.into_iter().for_each(|total| playtest.play(&Input::Roll(total)));
}
