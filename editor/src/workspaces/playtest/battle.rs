//! An attack or shot: how its column comes about, the table, the chances and the roll.

use super::combat_table;
use super::log::citation;
use super::special::rule_link;
use crate::state::Scope;
use crate::theme::{self, colors};
use crate::widgets::{self, Lettering, block, dice::paint_die, heading, note};
use crate::words::capitalised;
use egui::{RichText, Sense, Ui, WidgetInfo, vec2};
use sandtable_format::model::TableKind;
use sandtable_playtest::Playtest;
use sandtable_rules::board::{Board, Place, RuleIx};
use sandtable_rules::play::{LogEntry, Pending};
use sandtable_rules::rules::{Change, CombatKind, Odds, Share};
use sandtable_scene::ink;

/// The attack or shot that is being planned or rolled for. Failing that, it is the last one with
/// its roll, until a unit moves or arrives.
fn on_show(playtest: &Playtest) -> Option<(&Odds, Option<i32>)> {
    match (playtest.state().pending(), &playtest.hand().aim) {
        (Some(Pending::CombatRoll(odds)), _) => Some((odds, None)),
        (_, Some(aim)) => Some((aim.odds.as_ref().ok()?, None)),
        _ => last_fought(playtest),
    }
}

fn last_fought(playtest: &Playtest) -> Option<(&Odds, Option<i32>)> {
    for line in playtest.history().take(60) {
        match &line.event {
            LogEntry::Fought(odds, roll) => return Some((odds, *roll)),
            LogEntry::Moved { .. } | LogEntry::Arrived(..) => break,
            _ => {}
        }
    }
    None
}

/// Whether an attack or a shot is being planned or rolled for.
pub fn is_under_way(playtest: &Playtest) -> bool {
    matches!(playtest.state().pending(), Some(Pending::CombatRoll(_)))
        || playtest.hand().aim.is_some()
}

/// The attack or shot on show, if there is one.
pub fn show(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
    let board = playtest.board();
    let Some((odds, roll)) = on_show(playtest) else {
        return;
    };
    let last_choice = playtest.last_column_to_choose();
    let mut chosen = None;
    block(ui, 14, |ui| {
        let what = match odds.combat_kind {
            CombatKind::Melee => "Melee",
            CombatKind::Fire => "Fire",
        };
        let title = format!("{what} at {}", odds.targets_in_words(board));
        heading(ui, &title, |ui| {
            if let Some(section) = board.cite(odds.combat_kind.topic()) {
                citation(ui, scope.project, section);
            }
        });
        reckoning(ui, scope, board, odds);
        // In a low window, what will or did come of it must not be the part that is out of sight.
        let is_low = widgets::is_low_window(ui);
        if !is_low {
            chosen = combat_table::show(ui, odds, roll, last_choice);
        }
        match roll {
            Some(roll) => outcome(ui, board, odds, roll),
            None => chances(ui, board, odds),
        }
        if is_low {
            chosen = combat_table::show(ui, odds, roll, last_choice);
        }
    });
    if let Some(column) = chosen {
        playtest.choose_column(column);
    }
}

/// A line of the reckoning: what, and how much.
fn item(ui: &mut Ui, what: String, amount: String) {
    egui::Sides::new()
        .shrink_left()
        .truncate()
        .height(14.0)
        .show(
            ui,
            |ui| ui.colored_label(colors(ui).second, what),
            |ui| ui.label(amount),
        );
}

/// A line that a special rule causes, with a link to that.
fn special_item(
    ui: &mut Ui,
    scope: &mut Scope,
    board: &Board,
    rule: RuleIx,
    what: String,
    amount: String,
) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        rule_link(ui, scope, board, rule);
        item(ui, what, amount);
    });
}

/// What each hex and each supporter adds.
fn shares(ui: &mut Ui, board: &Board, odds: &Odds) {
    for &(share, points) in &odds.shares {
        let (what, amount) = match share {
            Share::Attackers => (board.group_name(&odds.attackers), "attack"),
            Share::Supporter(unit) => (format!("{}, in support", board.unit_name(unit)), "attack"),
            Share::Hex(_) if odds.targets.len() == 1 => {
                (board.group_name(&odds.defenders), "defence")
            }
            Share::Hex(hex) => (
                format!("Hex {}", board.place_name(Place::Hex(hex))),
                "defence",
            ),
            Share::DefendingSupporter(unit) => {
                (format!("{}, in support", board.unit_name(unit)), "defence")
            }
        };
        item(ui, what, format!("{points} {amount}"));
    }
}

fn column_name(odds: &Odds, column: Option<usize>) -> &str {
    column.map_or("none", |column| odds.heading(column))
}

/// The strengths, the column that they give, and the column that is used.
fn figures(ui: &mut Ui, odds: &Odds) {
    let strength = match odds.table.kind {
        TableKind::Strength => odds.attack.to_string(),
        _ => format!("{} : {}", odds.attack, odds.defense),
    };
    let caption = match odds.table.kind {
        _ if odds.is_or_better() => "or better",
        TableKind::Odds => "odds",
        _ => "unshifted",
    };
    let width = (ui.available_width() - 16.0) / 3.0;
    ui.horizontal(|ui| {
        widgets::figure(ui, width, &strength, "strength");
        widgets::figure(ui, width, column_name(odds, odds.unshifted), caption);
        widgets::figure(ui, width, column_name(odds, odds.column()), "column");
    });
}

/// How the column comes about, a line for each reason.
fn reckoning(ui: &mut Ui, scope: &mut Scope, board: &Board, odds: &Odds) {
    figures(ui, odds);
    let has_support = !odds.supporters.is_empty() || !odds.defending_supporters.is_empty();
    let has_shares = odds.targets.len() > 1 || has_support;
    if has_shares {
        shares(ui, board, odds);
    }
    for adjustment in &odds.adjustments {
        let effect = match adjustment.change {
            Change::Shift(-1 | 1) => " column",
            Change::Shift(_) => " columns",
            Change::Die(_) => " to the roll",
            Change::Times(None, _) => " defence",
            _ => "",
        };
        let mut what = capitalised(&adjustment.name(board));
        if has_shares && matches!(adjustment.change, Change::Times(..)) {
            what += ", counted above";
        }
        let amount = adjustment.amount() + effect;
        match adjustment.cause.rule() {
            Some(rule) => special_item(ui, scope, board, rule, what, amount),
            None => item(ui, what, amount),
        }
    }
    for reading in &odds.readings {
        let amount = format!("{} as {}", reading.code, odds.read(reading.code.as_str()));
        let what = board.rule_name(reading.rule);
        special_item(ui, scope, board, reading.rule, what, amount);
    }
    if odds.column() != odds.column_reached() {
        let chosen = column_name(odds, odds.column());
        let reached = column_name(odds, odds.column_reached());
        let choice = format!("{chosen} in place of {reached}");
        item(ui, "Lower odds".into(), choice);
    }
}

fn chances(ui: &mut Ui, board: &Board, odds: &Odds) {
    ui.spacing_mut().item_spacing.y = 3.0;
    for (cell, chance) in odds.chances() {
        let colors = colors(ui);
        let name = Odds::cell_in_words(&cell, board);
        let percent = format!("{:.0}%", chance * 100.0);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {percent}"))
        });
        ui.painter().rect_filled(rect, 4, colors.field);
        ui.painter().rect_filled(
            rect.with_max_x(rect.left() + rect.width() * chance as f32),
            4,
            colors.accent.gamma_multiply(0.3),
        );
        let inner = rect.shrink2(vec2(6.0, 0.0));
        let room = rect.width() - 52.0;
        Lettering::body(12.0, colors.text).left(ui, inner.left_center(), &name, room);
        Lettering::bold(12.0, colors.text).right(ui, inner.right_center(), &percent, 44.0);
        response.on_hover_text(format!("{cell}: {name}"));
    }
}

fn outcome(ui: &mut Ui, board: &Board, odds: &Odds, roll: i32) {
    let cell = odds.cell(roll);
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(42.0, 42.0), Sense::hover());
        paint_die(ui.painter(), rect, roll, ink::PALE, ink::INK);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let words = format!("Rolled {roll}: {}", Odds::cell_in_words(&cell, board));
            ui.add(egui::Label::new(RichText::new(words).font(theme::bold(14.0))).wrap());
            let chance = odds.chances().get(&cell).copied().unwrap_or(0.0);
            let mut remark = format!("The chance of it was {:.0}%.", chance * 100.0);
            if let Some(row) = odds.row(roll)
                && row != roll
            {
                remark = format!("Read on row {row}. {remark}");
            }
            note(ui, remark);
        });
    });
}
