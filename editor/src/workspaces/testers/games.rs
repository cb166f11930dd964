//! The list of the games that people have played.

use crate::state::{
    Action, Command, Notice, PlayedGame, PlayedGames, ReplayRequest, Scope, WindowTask,
};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, icons, note};
use crate::words::count;
use crate::workspaces::page::{self, card, rule_line};
use egui::{RichText, Ui};
use sandtable_format::model::Kind;
use sandtable_playtest::Venue;

/// The page “Games played”.
pub fn show(ui: &mut Ui, scope: &mut Scope, played: &mut PlayedGames) {
    let about = match played.folder() {
        Some(folder) => {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            format!("They are kept beside the game, in the folder “{name}”.")
        }
        None => "Save the game first. Reports are kept in a folder beside its file.".into(),
    };
    let obstacle = played.folder().is_none().then(|| about.clone());
    page::titled(ui, scope, "Games played", &about, |ui, scope| {
        let add = Button::new("Add reports…").icon(icons::FOLDER).primary();
        if add
            .tip("Reports from a pack, or records of play")
            .unless(obstacle.clone())
            .clicked(ui)
        {
            scope.run(Command::AddReports);
        }
        let enter = Button::new("Enter a game…").icon(icons::PEN);
        if enter
            .tip("One played on a table or in VASSAL")
            .unless(obstacle)
            .clicked(ui)
        {
            scope
                .actions
                .push(Action::Window(WindowTask::EnterGame(None)));
        }
    });
    for problem in &played.problems {
        ui.colored_label(colors(ui).warning, problem);
    }
    let games = played.games();
    if games.is_empty() {
        note(
            ui,
            format!(
                "None yet. {}",
                crate::platform::if_file_drop(
                    "You can drop reports on this window, as many as you like."
                )
            ),
        );
        return;
    }
    let mut removed = None;
    card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for game in &games {
            rule_line(ui);
            if ui
                .push_id(game.main().game.0, |ui| row(ui, scope, game))
                .inner
            {
                removed = Some(game.main().game);
            }
        }
    });
    if let Some(game) = removed {
        scope.desk.notice = Some(match played.remove(game) {
            Ok(()) => {
                Notice::done("Its reports are now in the folder “removed”, among the others.")
            }
            Err(error) => Notice::problem(format!("It cannot be removed: {error}.")),
        });
    }
}

/// True if it is to be removed.
fn row(ui: &mut Ui, scope: &mut Scope, game: &PlayedGame) -> bool {
    let report = game.main();
    let players = game.players();
    let mut is_removed = false;
    page::line(
        ui,
        scope,
        |ui, _| {
            ui.label(RichText::new(&players).font(theme::bold(13.5)));
            let result = match report.result {
                sandtable_playtest::GameResult::Unfinished => {
                    format!("Unfinished, at turn {}", report.turns)
                }
                _ => format!("{} on turn {}", report.result_in_words(), report.turns),
            };
            ui.add(egui::Label::new(result).truncate());
        },
        |ui, scope| {
            is_removed = Button::icon_only(icons::TRASH, format!("Remove {players}")).clicked(ui);
            let obstacle = report
                .record
                .is_none()
                .then(|| "Its moves were not recorded.".into());
            let replay = Button::new("Replay")
                .icon(icons::PLAY)
                .tip("On the version that was played");
            if replay.unless(obstacle).clicked(ui) {
                let request = ReplayRequest {
                    game: report.game,
                    pin: None,
                };
                scope
                    .actions
                    .push(Action::Window(WindowTask::Replay(request)));
            }
            let name = if report.venue == Venue::Unknown {
                "Say who played…"
            } else {
                "Change…"
            };
            if report.reporter.is_none() && Button::new(name).clicked(ui) {
                scope
                    .actions
                    .push(Action::Window(WindowTask::EnterGame(Some(report.game))));
            }
        },
    );
    let mut facts = vec![
        report.date.in_words(),
        scope.game().name_of(Kind::Scenario, &report.scenario),
        format!("version {}", report.version),
    ];
    facts.push(match report.venue {
        Venue::Unknown => "A record, not yet counted in Balance".into(),
        venue => venue.name().into(),
    });
    facts.extend(game.sides_played());
    if !game.pins().is_empty() {
        facts.push(count(game.pins().len(), "note"));
    }
    ui.add_space(-4.0);
    widgets::note(ui, facts.join(" · "));
    ui.add_space(2.0);
    is_removed
}
