//! Entering a game that was played on a table or in VASSAL, and saying who played a record.

use crate::app::App;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::state::{Project, by_lot, start_of};
use crate::theme::colors;
use crate::widgets::fields::{text_area, text_box};
use crate::widgets::{self, labelled, note, option};
use crate::words::{OPEN_QUESTION, today};
use egui::{Context, Id, Ui};
use sandtable_exchange::import::sheet::read_day;
use sandtable_exchange::pack::public_game;
use sandtable_format::model::Kind;
use sandtable_playtest::{Answer, GameId, GameResult, Report, Venue};

const FAILED: &str = "The game cannot be entered";

struct EntryForm {
    report: Report,
    scenario: String,
    date: String,
    remarks: String,
    /// Why what was typed is not taken.
    refusal: Option<String>,
}

impl App {
    /// Without an id, a new game of the scenario and the version on show.
    pub(in crate::app) fn enter_game(&mut self, game: Option<GameId>) {
        let Some(Session { project, views, .. }) = &self.session else {
            return;
        };
        let report = match game.and_then(|id| views.played.game(id)) {
            Some(known) => Ok(known.main().clone()),
            None => blank_report(project),
        };
        match report {
            Ok(report) => {
                let form = EntryForm {
                    scenario: project.game().name_of(Kind::Scenario, &report.scenario),
                    date: report.date.to_string(),
                    remarks: report
                        .answers
                        .first()
                        .map(|it| it.text.clone())
                        .unwrap_or_default(),
                    report,
                    refusal: None,
                };
                self.open_dialog(form);
            }
            Err(why) => self.show_problem(FAILED, why),
        }
    }
}

fn blank_report(project: &Project) -> Result<Report, String> {
    let (start, edition) = start_of(project)?;
    let game = public_game(
        &project.source,
        project.history().document(),
        &project.edition,
    )?;
    let report = Report::blank(
        start.board(),
        &edition,
        GameId(by_lot()),
        game.text(),
        today()?,
    );
    Ok(Report {
        venue: Venue::Table,
        ..report.ok_or("The game has no scenario.")?
    })
}

impl EntryForm {
    /// Puts what is typed into the report, and files that. Fails with a sentence.
    fn keep(&mut self, session: &mut Session) -> Result<(), String> {
        self.report.answers.clear();
        if !self.remarks.trim().is_empty() {
            self.report.answers.push(Answer {
                question: OPEN_QUESTION.into(),
                text: self.remarks.trim().into(),
            });
        }
        self.report.date = read_day(&self.date).map_err(|why| format!("The date: {why}"))?;
        let kept = session.views.played.enter(self.report.clone());
        kept.map_err(|error| format!("It cannot be kept: {error}."))
    }

    fn venue(&mut self, ui: &mut Ui) {
        let current = self.report.venue;
        widgets::dropdown(
            ui,
            "Played",
            None,
            current.name(),
            ui.available_width(),
            |ui| {
                widgets::stay_on_top(ui);
                for venue in [
                    Venue::Table,
                    Venue::Vassal,
                    Venue::OneScreen,
                    Venue::ByFile,
                    Venue::AgainstBot,
                ] {
                    if option(ui, venue.name(), venue == current) {
                        self.report.venue = venue;
                    }
                }
            },
        );
    }

    fn result(&mut self, ui: &mut Ui) {
        let sides = || self.report.seats.iter().map(|seat| seat.side.clone());
        let mut results = Vec::from_iter(sides().map(GameResult::Won));
        results.extend(sides().map(GameResult::ConcededBy));
        results.extend([GameResult::Draw, GameResult::Unfinished]);
        let current = self.report.result_in_words();
        widgets::dropdown(ui, "Result", None, &current, ui.available_width(), |ui| {
            widgets::stay_on_top(ui);
            for result in results {
                if option(
                    ui,
                    &self.report.in_words(&result),
                    result == self.report.result,
                ) {
                    self.report.result = result;
                }
            }
        });
    }
}

impl Dialog for EntryForm {
    type Answer = bool;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, format!("A game of “{}”", self.scenario));
        let version = self.report.version;
        note(
            ui,
            format!(
                "It is the scenario on show, in version {version}. A kit prints its version on every page."
            ),
        );
        ui.spacing_mut().item_spacing.y = 6.0;
        labelled(ui, "Played", |ui| self.venue(ui));
        labelled(ui, "Date", |ui| {
            text_box(
                ui,
                Id::unique("date played"),
                "Date",
                &mut self.date,
                "",
                ui.available_width(),
            );
        });
        for seat in &mut self.report.seats {
            let name = format!("Player of {}", seat.side_name);
            labelled(ui, &seat.side_name, |ui| {
                text_box(
                    ui,
                    Id::unique(&name),
                    &name,
                    &mut seat.player,
                    "Who played it",
                    ui.available_width(),
                );
            });
        }
        labelled(ui, "Result", |ui| self.result(ui));
        if self.report.record.is_none() {
            labelled(ui, "Turns", |ui| {
                let turns =
                    widgets::stepper(ui, "Turns played", self.report.turns as i32, 1..=9999);
                self.report.turns = turns.map_or(self.report.turns, i32::unsigned_abs);
            });
        }
        note(ui, "What the players said");
        text_area(
            ui,
            Id::unique("remarks"),
            "Remarks",
            &mut self.remarks,
            ui.available_width(),
            Some(3),
        );
        if let Some(refusal) = &self.refusal {
            ui.colored_label(colors(ui).error, refusal);
        }
        ui.add_space(4.0);
        widgets::answers(ui, [("Keep it", true), ("Cancel", false)])
    }

    fn resists_dismissal(&self) -> bool {
        true
    }

    fn answer(mut self, is_wanted: bool, app: &mut App, _: &Context) {
        if !is_wanted {
            return;
        }
        let Some(session) = app.session.as_mut() else {
            return;
        };
        if let Err(why) = self.keep(session) {
            self.refusal = Some(why);
            app.open_dialog(self);
        }
    }
}
