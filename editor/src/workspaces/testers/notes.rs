//! All the playtesters' notes in one list, and all their answers.

use crate::state::{Action, PlayedGame, ReplayRequest, Scope, WindowTask};
use crate::widgets::{self, Button, icons, note};
use crate::words;
use crate::workspaces::addenda;
use crate::workspaces::page::{self, card, rule_line};
use egui::Ui;
use indexmap::IndexMap;
use sandtable_format::model::{Game, Kind};
use sandtable_playtest::{About, Pin, Report};

/// The page “Notes”.
pub fn show(ui: &mut Ui, scope: &mut Scope, games: &[PlayedGame]) {
    let about = "What your playtesters pinned to a rule, a hex or a moment.";
    page::titled(ui, scope, "Notes", about, |ui, scope| {
        let chosen = &mut scope.desk.testers.lists_notes_by_scenario;
        let choices = [(false, "By rule"), (true, "By scenario")];
        widgets::choose(ui, 200.0, &choices, chosen);
    });
    let groups = grouped(
        games,
        scope.game(),
        scope.desk.testers.lists_notes_by_scenario,
    );
    if groups.is_empty() {
        note(ui, "No report has a note yet.");
    }
    for (heading, pins) in groups {
        card(ui, |ui| {
            widgets::title(ui, &heading);
            ui.spacing_mut().item_spacing.y = 4.0;
            for (index, (report, pin)) in pins.into_iter().enumerate() {
                rule_line(ui);
                ui.push_id((&heading, index), |ui| one(ui, scope, report, pin));
            }
        });
    }
}

/// Rules come in the rulebook's order. A note on no rule stands under its scenario.
fn grouped<'a>(
    games: &[PlayedGame<'a>],
    game: &Game,
    is_by_scenario: bool,
) -> IndexMap<String, Vec<(&'a Report, &'a Pin)>> {
    let sections = game.sections_in_order();
    let mut pins = Vec::new();
    for (report, pin) in games.iter().flat_map(PlayedGame::pins) {
        let (order, heading) = match &pin.about {
            About::Rule(id) if !is_by_scenario => {
                let place = sections.iter().position(|(other, _)| *other == id);
                ((0, place), words::section(game, id))
            }
            _ => {
                let place = game.scenarios.get_index_of(&report.scenario);
                ((1, place), game.name_of(Kind::Scenario, &report.scenario))
            }
        };
        pins.push((order, heading, report, pin));
    }
    pins.sort_by_key(|&(order, _, _, pin)| (order, pin.turn));
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for (_, heading, report, pin) in pins {
        groups.entry(heading).or_default().push((report, pin));
    }
    groups
}

fn one(ui: &mut Ui, scope: &mut Scope, report: &Report, pin: &Pin) {
    ui.label(&pin.text);
    let mut facts = Vec::from_iter(report.author().map(String::from));
    facts.push(words::subject_of(pin, scope.game()));
    facts.push(format!("version {}", report.version));
    page::line(
        ui,
        scope,
        |ui, _| {
            note(ui, facts.join(" · "));
        },
        |ui, scope| {
            let start = Button::new("Start an addendum").icon(icons::PLUS).quiet();
            if start
                .tip("A new entry of the errata, with this note as its text")
                .clicked(ui)
            {
                addenda::add_entry_from(scope, pin);
            }
            let visit = Button::new("Go to the moment").icon(icons::PLAY).quiet();
            if visit.tip("On the version that was played").clicked(ui) {
                let request = ReplayRequest {
                    game: report.game,
                    pin: Some(pin.clone()),
                };
                scope
                    .actions
                    .push(Action::Window(WindowTask::Replay(request)));
            }
        },
    );
}

/// The page “Answers”, with a card for each question that has any.
pub fn answers(ui: &mut Ui, scope: &mut Scope, games: &[PlayedGame]) {
    page::titled(
        ui,
        scope,
        "Answers",
        "What they said to each of your questions.",
        |_, _| {},
    );
    let mut questions = IndexMap::<&str, Vec<_>>::new();
    for question in &scope.game().playtesting.questions {
        questions.entry(question).or_default();
    }
    for game in games {
        for report in &game.reports {
            for answer in &report.answers {
                let author = report.author().map_or_else(|| game.players(), String::from);
                let source = format!(
                    "{author} · {} · version {}",
                    report.result_in_words(),
                    report.version
                );
                questions
                    .entry(&answer.question)
                    .or_default()
                    .push((&answer.text, source));
            }
        }
    }
    questions.retain(|_, answers| !answers.is_empty());
    if questions.is_empty() {
        note(ui, "No report has an answer yet.");
    }
    for (question, answers) in questions {
        card(ui, |ui| {
            widgets::title(ui, question);
            ui.spacing_mut().item_spacing.y = 4.0;
            for (text, source) in answers {
                rule_line(ui);
                ui.label(text);
                note(ui, source);
            }
        });
    }
}
