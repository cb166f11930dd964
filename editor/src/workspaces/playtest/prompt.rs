//! The bar above the map: what the game is waiting for, and the buttons that answer it.

use super::prompt_text::Prompt;
use super::{answers, special};
use crate::state::Scope;
use crate::theme::{self, colors};
use crate::widgets;
use egui::{Frame, Margin, Panel, RichText, Ui};
use sandtable_playtest::Playtest;
use sandtable_rules::rules::Verdict;

/// The whole bar. It has no buttons while the hex of a note is being picked.
pub fn show(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest, is_picking_hex: bool) {
    // A narrow bar has its buttons under its words. Its height is fixed, so that the map holds still.
    let is_narrow = ui.available_width() < 760.0;
    let height = if is_narrow { 112.0 } else { 72.0 };
    let frame = Frame::new()
        .fill(colors(ui).tint)
        .inner_margin(Margin::symmetric(12, 0));
    widgets::begin_pane(ui);
    let panel = Panel::top("prompt").exact_size(height).resizable(false);
    panel.frame(frame).show(ui, |ui| {
        let mut words = ui.max_rect();
        let mut buttons = words;
        if is_narrow {
            buttons.min.y = buttons.bottom() - 48.0;
        }
        widgets::at_right(&mut widgets::within(ui, "answers", buttons), |ui| {
            if !is_picking_hex {
                answers::show(ui, scope, playtest);
            }
            if !is_narrow {
                words.max.x = ui.available_rect_before_wrap().right();
            }
        });
        words.min.y += if is_narrow { 8.0 } else { 13.0 };
        let prompt = if is_picking_hex {
            Prompt::to_pick_hex()
        } else {
            Prompt::of(playtest)
        };
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(words));
        say(ui, scope, playtest, prompt);
    });
}

/// The reason for a refusal takes the place of the advice.
fn say(ui: &mut Ui, scope: &mut Scope, playtest: &Playtest, prompt: Prompt) {
    let colors = colors(ui);
    let board = playtest.board();
    let marked_side = match playtest.state().verdict() {
        Some(Verdict::Won(winner)) => Some(winner),
        Some(Verdict::Draw) => None,
        None => playtest.state().side_to_act(),
    };
    let demand = RichText::new(prompt.demand).font(theme::bold(15.0));
    let advice = match playtest.refusal() {
        Some(refusal) => RichText::new(refusal).color(colors.error),
        None => RichText::new(prompt.advice).color(colors.second),
    };
    ui.horizontal_top(|ui| {
        if let Some(side) = marked_side {
            widgets::side_icon(ui, board.game(), Some(&board[side].id));
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(egui::Label::new(demand).truncate());
            ui.horizontal_top(|ui| {
                if let Some(rule) = playtest.rule_at_issue() {
                    special::rule_link(ui, scope, board, rule);
                }
                ui.add(egui::Label::new(advice.size(12.5)).wrap());
            });
        });
    });
}
