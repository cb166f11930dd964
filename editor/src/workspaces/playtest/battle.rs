//! An attack or shot: how its column comes about, the table, the chances and the roll.

use super::log::citation;
use super::special::rule_link;
use crate::state::Scope;
use crate::theme::{self, RADIUS, colors};
use crate::widgets::{self, block, heading, line_of_text, note, pieces::paint_die};
use crate::words::capitalised;
use egui::{Align2, Rect, RichText, Sense, Ui, WidgetInfo, pos2, vec2};
use sandtable_format::model::TableKind;
use sandtable_playtest::Playtest;
use sandtable_rules::board::{Board, Place, RuleIx};
use sandtable_rules::play::{LogEntry, Pending};
use sandtable_rules::rules::{Change, CombatKind, Odds, Share};
use sandtable_scene::ink;

/// The blow that is being planned or rolled for or, failing that, the last of this turn.
fn on_show(playtest: &Playtest) -> Option<(&Odds, Option<i32>)> {
    match (playtest.state().pending(), &playtest.hand().aim) {
        (Some(Pending::CombatRoll(odds)), _) => Some((odds, None)),
        (_, Some(aim)) => Some((aim.odds.as_ref().ok()?, None)),
        _ => {
            let events = playtest.history().take(60).map(|line| &line.event);
            let mut recent = events.take_while(|event| {
                !matches!(event, LogEntry::Moved { .. } | LogEntry::Arrived(..))
            });
            recent.find_map(|event| {
                if let LogEntry::Fought(odds, roll) = event {
                    Some((&**odds, *roll))
                } else {
                    None
                }
            })
        }
    }
}

/// Whether a blow is being planned or rolled for.
pub fn is_under_way(playtest: &Playtest) -> bool {
    matches!(playtest.state().pending(), Some(Pending::CombatRoll(_)))
        || playtest.hand().aim.is_some()
}

pub fn show(ui: &mut Ui, scope: &mut Scope, playtest: &mut Playtest) {
    let board = playtest.board();
    let Some((odds, roll)) = on_show(playtest) else {
        return;
    };
    let last_choice = playtest.last_column_to_choose();
    let mut chosen = None;
    block(ui, 14, |ui| {
        let what = if odds.combat_kind == CombatKind::Melee {
            "Melee"
        } else {
            "Fire"
        };
        heading(
            ui,
            &format!("{what} at {}", odds.targets_in_words(board)),
            |ui| {
                if let Some(section) = board.cite(odds.combat_kind.topic()) {
                    citation(ui, scope.project, section);
                }
            },
        );
        reckoning(ui, scope, board, odds);
        // In a low window, what will or did come of it must not be the part that is out of sight.
        let is_low = widgets::is_low_window(ui);
        if !is_low {
            chosen = table(ui, odds, roll, last_choice);
        }
        match roll {
            Some(roll) => outcome(ui, board, odds, roll),
            None => chances(ui, board, odds),
        }
        if is_low {
            chosen = table(ui, odds, roll, last_choice);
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

fn reckoning(ui: &mut Ui, scope: &mut Scope, board: &Board, odds: &Odds) {
    let column = |column: Option<usize>| column.map_or("none", |column| odds.heading(column));
    let strength = match odds.table.kind {
        TableKind::Strength => odds.attack.to_string(),
        _ => format!("{} : {}", odds.attack, odds.defense),
    };
    let width = (ui.available_width() - 16.0) / 3.0;
    ui.horizontal(|ui| {
        widgets::figure(ui, width, &strength, "strength");
        widgets::figure(
            ui,
            width,
            column(odds.unshifted),
            match odds.table.kind {
                _ if odds.is_or_better() => "or better",
                TableKind::Odds => "odds",
                _ => "unshifted",
            },
        );
        widgets::figure(ui, width, column(odds.column()), "column");
    });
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
        special_item(
            ui,
            scope,
            board,
            reading.rule,
            board.rule_name(reading.rule),
            amount,
        );
    }
    if odds.column() != odds.column_reached() {
        let choice = format!(
            "{} in place of {}",
            column(odds.column()),
            column(odds.column_reached())
        );
        item(ui, "Lower odds".into(), choice);
    }
}

/// Returns the column that is clicked. Those up to `last_choice` can be.
fn table(ui: &mut Ui, odds: &Odds, roll: Option<i32>, last_choice: Option<usize>) -> Option<usize> {
    let colors = colors(ui);
    let rows = odds.table.printed.rows_by_roll();
    let columns = odds.table.headings.len();
    let lit_row = roll.and_then(|roll| odds.row(roll));
    // Of a table that is too wide, the columns around the lit one are shown.
    let fitting = (((ui.available_width() - 30.0) / 30.0) as usize).clamp(1, columns);
    let first = odds
        .column()
        .unwrap_or(0)
        .saturating_sub(fitting / 2)
        .min(columns - fitting);
    let cell = vec2(
        (ui.available_width() - 30.0) / fitting as f32,
        if rows.len() > 8 { 18.0 } else { 23.0 },
    );
    let (frame, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), cell.y * (rows.len() + 1) as f32),
        Sense::hover(),
    );
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &odds.table.name));
    ui.painter()
        .rect_stroke(frame, RADIUS, (1.0, colors.line), egui::StrokeKind::Inside);
    ui.painter()
        .hline(frame.x_range(), frame.top() + cell.y, (1.0, colors.line));
    let head = (
        None,
        odds.die().to_string(),
        &odds.table.printed.columns[..],
    );
    let body = rows
        .iter()
        .map(|(&roll, &cells)| (Some(roll), roll.to_string(), cells));
    for (index, (row, label, cells)) in [head].into_iter().chain(body).enumerate() {
        let top = frame.top() + cell.y * index as f32;
        let is_rolled = row.is_some() && row == lit_row;
        if is_rolled {
            ui.painter().rect_filled(
                Rect::from_x_y_ranges(frame.x_range().shrink(1.0), top..=top + cell.y),
                0,
                colors.tint,
            );
        }
        let ink = if is_rolled {
            colors.accent
        } else {
            colors.faint
        };
        line_of_text(
            ui,
            pos2(frame.left() + 16.0, top + cell.y / 2.0),
            Align2::CENTER_CENTER,
            &label,
            theme::bold(11.5),
            ink,
            30.0,
        );
        for (column, text) in cells.iter().enumerate().skip(first).take(fitting) {
            let rect = Rect::from_min_size(
                pos2(frame.left() + 30.0 + cell.x * (column - first) as f32, top),
                cell,
            );
            // Results of several codes would run into their neighbours.
            ui.painter()
                .vline(rect.left(), rect.y_range(), (1.0, colors.line));
            let (fill, ink) = match (Some(column) == odds.column(), is_rolled) {
                (true, true) => (Some(colors.accent), colors.on_accent),
                (true, false) => (
                    Some(colors.tint),
                    if row.is_none() {
                        colors.accent
                    } else {
                        colors.text
                    },
                ),
                _ => (None, colors.second),
            };
            if let Some(fill) = fill {
                ui.painter()
                    .rect_filled(rect, if is_rolled { 4 } else { 0 }, fill);
            }
            let size = (1.45 * cell.x / text.chars().count().max(1) as f32).clamp(9.0, 11.5);
            let font = if row.is_none() || (is_rolled && fill.is_some()) {
                theme::bold(size)
            } else {
                theme::body(size)
            };
            line_of_text(
                ui,
                rect.center(),
                Align2::CENTER_CENTER,
                if text == "-" { "–" } else { text },
                font,
                ink,
                cell.x,
            );
        }
    }
    let last_choice = last_choice.filter(|&last| last > 0)?;
    let mut chosen = None;
    for column in first..(first + fitting).min(last_choice + 1) {
        let left = frame.left() + 30.0 + cell.x * (column - first) as f32;
        let rect = Rect::from_x_y_ranges(left..=left + cell.x, frame.y_range());
        if column_button(ui, rect, odds.heading(column)) {
            chosen = Some(column);
        }
    }
    note(ui, "Click a column further left to take lower odds.");
    chosen
}

fn column_button(ui: &Ui, rect: Rect, heading: &str) -> bool {
    let name = format!("Settle it on {heading}");
    let response = ui.interact(rect, ui.scope_id().with(&name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &name));
    if response.hovered() || response.has_focus() {
        let edge = (1.0, colors(ui).accent);
        ui.painter()
            .rect_stroke(rect, 4, edge, egui::StrokeKind::Inside);
    }
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    response.on_hover_text(name).clicked()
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
        let room = rect.width() - 52.0;
        line_of_text(
            ui,
            rect.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            &name,
            theme::body(12.0),
            colors.text,
            room,
        );
        line_of_text(
            ui,
            rect.right_center() - vec2(6.0, 0.0),
            Align2::RIGHT_CENTER,
            &percent,
            theme::bold(12.0),
            colors.text,
            44.0,
        );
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
            let row = odds
                .row(roll)
                .filter(|&row| row != roll)
                .map(|row| format!("Read on row {row}. "));
            let chance = odds.chances().get(&cell).copied().unwrap_or(0.0);
            note(
                ui,
                format!(
                    "{}The chance of it was {:.0}%.",
                    row.unwrap_or_default(),
                    chance * 100.0
                ),
            );
        });
    });
}
