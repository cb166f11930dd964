//! Each game of a batch, and watching one.

use crate::state::bot_batch::Version;
use crate::state::{Action, Scope};
use crate::theme::{self, colors};
use crate::widgets::Control;
use crate::widgets::{self, Button, icons, line_of_text, note};
use crate::words::count;
use egui::{Align2, Panel, Sense, Ui, vec2};
use sandtable_analysis::totals::PlayedGame;
use sandtable_rules::rules::Verdict;

const ROW_HEIGHT: f32 = 36.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Order {
    #[default]
    Lopsided,
    Closest,
    AsPlayed,
}

/// By how much the best score beats the next.
fn margin(version: &Version, outcome: &PlayedGame) -> i64 {
    version
        .board()
        .sides()
        .map(|side| outcome.lead(side))
        .max()
        .unwrap_or(0)
}

/// Its number and its margin.
pub fn most_lopsided(version: &Version) -> Option<(u32, i64)> {
    version
        .totals
        .games
        .iter()
        .rev()
        .map(|(&number, outcome)| (number, margin(version, outcome)))
        .max_by_key(|&(_, margin)| margin)
}

pub fn watch_button(
    ui: &mut Ui,
    scope: &mut Scope,
    button: Button,
    version: &Version,
    number: u32,
) -> egui::Response {
    let obstacle = (!version.is_current(scope.project))
        .then(|| "The playtest plays the game as it now stands, which is not this version.".into());
    let response = button
        .tip(format!("Open game {} in the playtest", number + 1))
        .unless(obstacle)
        .show(ui);
    if response.clicked() {
        scope.actions.push(Action::Watch {
            name: format!("Bot game {}", number + 1),
            record: version.record(number),
        });
    }
    response
}

pub fn show(ui: &mut Ui, scope: &mut Scope, version: &Version, order: &mut Order) {
    let colors = colors(ui);
    let board = version.board();
    widgets::bar(ui, Panel::top("order of games"), 44.0, colors.bar, |ui| {
        let orders = [
            (Order::Lopsided, "Most lopsided first"),
            (Order::Closest, "Closest first"),
            (Order::AsPlayed, "As played"),
        ];
        *order = widgets::segmented(ui, 350.0, &orders, Some(*order)).unwrap_or(*order);
        widgets::at_right(ui, |ui| {
            note(ui, count(version.totals.games.len(), "bot game"));
        });
    });
    let mut games: Vec<_> = version.totals.games.iter().collect();
    games.sort_by_key(|(_, outcome)| match order {
        Order::Lopsided => -margin(version, outcome),
        Order::Closest => margin(version, outcome),
        Order::AsPlayed => 0,
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        games.len(),
        |ui, rows| {
            for &(&number, outcome) in &games[rows] {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
                let result = match outcome.verdict {
                    Some(_) if let Some(ending) = outcome.outcome => board[ending].name.clone(),
                    Some(Verdict::Won(side)) if outcome.turns < board.turns => {
                        format!("{} wins on turn {}", board.side_name(side), outcome.turns)
                    }
                    Some(Verdict::Won(side)) => format!("{} wins", board.side_name(side)),
                    Some(Verdict::Draw) => "A draw".into(),
                    None => "Given up unfinished".to_owned(),
                };
                let scores: Vec<_> = board
                    .sides()
                    .map(|side| {
                        format!("{} {}", board.side_name(side), outcome.scores[side.index()])
                    })
                    .collect();
                let cells = [
                    (16.0, format!("Game {}", number + 1), colors.faint),
                    (110.0, result, colors.text),
                    (310.0, scores.join(" · "), colors.second),
                ];
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(
                        egui::Role::Label,
                        true,
                        format!("{}: {}, {}", cells[0].1, cells[1].1, cells[2].1),
                    )
                });
                for (x, text, ink) in &cells {
                    line_of_text(
                        ui,
                        rect.left_center() + vec2(*x, 0.0),
                        Align2::LEFT_CENTER,
                        text,
                        theme::body(13.0),
                        *ink,
                        rect.width() - x - 110.0,
                    );
                }
                ui.painter()
                    .hline(rect.x_range(), rect.bottom() - 0.5, (1.0, colors.line));
                let end = &mut widgets::within(ui, number, rect.with_min_x(rect.right() - 104.0));
                watch_button(
                    end,
                    scope,
                    Button::new("Watch")
                        .tip("Replay this game in the playtest")
                        .icon(icons::PLAY)
                        .quiet(),
                    version,
                    number,
                )
                .named(format!("Watch game {}", number + 1));
            }
        },
    );
}
