//! Each game of a batch, and watching one.

use crate::state::bot_batch::Version;
use crate::state::{Action, Scope};
use crate::theme::{self, colors};
use crate::widgets::Control;
use crate::widgets::{self, Button, icons, line_of_text, note};
use crate::words::count;
use egui::{Align2, Panel, Sense, Ui, vec2};
use sandtable_analysis::totals::PlayedGame;
use sandtable_rules::board::{Board, SideIx};
use sandtable_rules::rules::Verdict;

const ROW_HEIGHT: f32 = 36.0;

/// How the list of games is sorted.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum GameOrder {
    #[default]
    Lopsided,
    Closest,
    AsPlayed,
}

/// By how much the best score beats the next.
fn margin(version: &Version, game: &PlayedGame) -> i64 {
    version
        .board()
        .sides()
        .map(|side| game.lead(side))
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
        .map(|(&number, game)| (number, margin(version, game)))
        .max_by_key(|&(_, margin)| margin)
}

/// Shows a button that opens a game in the playtest, and gives it its tip.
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

/// The page that lists a version's games.
pub fn show(ui: &mut Ui, scope: &mut Scope, version: &Version, order: &mut GameOrder) {
    let colors = colors(ui);
    widgets::bar(ui, Panel::top("order of games"), 44.0, colors.bar, |ui| {
        let orders = [
            (GameOrder::Lopsided, "Most lopsided first"),
            (GameOrder::Closest, "Closest first"),
            (GameOrder::AsPlayed, "As played"),
        ];
        widgets::choose(ui, 350.0, &orders, order);
        widgets::at_right(ui, |ui| {
            note(ui, count(version.totals.games.len(), "bot game"));
        });
    });
    let mut games: Vec<_> = version.totals.games.iter().collect();
    games.sort_by_key(|(_, game)| match order {
        GameOrder::Lopsided => -margin(version, game),
        GameOrder::Closest => margin(version, game),
        GameOrder::AsPlayed => 0,
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = egui::ScrollArea::vertical().auto_shrink(false);
    list.show_rows(ui, ROW_HEIGHT, games.len(), |ui, rows| {
        for &(&number, game) in &games[rows] {
            row(ui, scope, version, number, game);
        }
    });
}

fn result_in_words(board: &Board, game: &PlayedGame) -> String {
    match game.verdict {
        Some(_) if let Some(outcome) = game.outcome => board[outcome].name.clone(),
        Some(Verdict::Won(side)) if game.turns < board.turns => {
            format!("{} wins on turn {}", board.side_name(side), game.turns)
        }
        Some(Verdict::Won(side)) => format!("{} wins", board.side_name(side)),
        Some(Verdict::Draw) => "A draw".into(),
        None => "Given up unfinished".into(),
    }
}

fn row(ui: &mut Ui, scope: &mut Scope, version: &Version, number: u32, game: &PlayedGame) {
    let colors = colors(ui);
    let board = version.board();
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let name = format!("Game {}", number + 1);
    let result = result_in_words(board, game);
    let score_of =
        |side: SideIx| format!("{} {}", board.side_name(side), game.scores[side.index()]);
    let scores = Vec::from_iter(board.sides().map(score_of)).join(" · ");
    response.widget_info(|| {
        let label = format!("{name}: {result}, {scores}");
        egui::WidgetInfo::labeled(egui::Role::Label, true, label)
    });
    let write = |x, text: &str, ink| {
        let at = rect.left_center() + vec2(x, 0.0);
        let font = theme::body(13.0);
        let width = rect.width() - x - 110.0;
        line_of_text(ui, at, Align2::LEFT_CENTER, text, font, ink, width);
    };
    write(16.0, &name, colors.faint);
    write(110.0, &result, colors.text);
    write(310.0, &scores, colors.second);
    ui.painter()
        .hline(rect.x_range(), rect.bottom() - 0.5, (1.0, colors.line));
    let end = &mut widgets::within(ui, number, rect.with_min_x(rect.right() - 104.0));
    let button = Button::new("Watch").icon(icons::PLAY).quiet();
    watch_button(end, scope, button, version, number).named(format!("Watch game {}", number + 1));
}
