//! Asking the rules while designing: an overlay on the map, and a panel with the question and its legend.

mod panel;
mod shading;

use crate::canvas::Stage;
use crate::jobs::{Errand, Revision};
use crate::state::{Project, Scope};
use egui::Ui;
use sandtable_analysis::asking::{Query, ask};
use sandtable_rules::board::Board;
use shading::Shading;

#[derive(PartialEq)]
struct MapQuestion {
    revision: Revision,
    turn: u32,
    /// Or what the designer has yet to choose.
    query: Result<Query, &'static str>,
}

/// The question that was last put to the rules, and its answer.
#[derive(Default)]
pub struct Asking {
    asked: Option<MapQuestion>,
    errand: Errand<Result<Shading, String>>,
    /// It stays on show until the next has come, so that painting does not make it flicker.
    answer: Option<Result<Shading, String>>,
}

impl Asking {
    /// Whether an answer is awaited.
    pub fn is_busy(&self) -> bool {
        self.errand.is_busy()
    }

    /// Asks again if the question or the game has changed, and tints the map with the answer.
    pub fn draw(&mut self, ui: &Ui, scope: &mut Scope, stage: &Stage) {
        let project = scope.project;
        let asking = &mut scope.desk.map.asking;
        if !asking.is_open {
            self.errand.cancel();
            self.asked = None;
            self.answer = None;
            return;
        }
        asking.follow(project, &scope.desk.selection);
        if let Some(answer) = self.errand.collect() {
            // The panel has been drawn already.
            ui.ctx().request_repaint();
            self.answer = Some(answer.unwrap_or(Err(
                "The rules failed on this question. Your work is safe.".into(),
            )));
        }
        let question = MapQuestion {
            revision: project.revision,
            turn: asking.turn,
            query: asking.query(project),
        };
        if self.asked.as_ref() != Some(&question) {
            self.put(ui, project, question.turn, question.query.clone());
            self.asked = Some(question);
            ui.ctx().request_repaint();
        }
        for shading in self.answer.iter().flatten() {
            shading.draw(stage, project);
        }
    }

    fn put(&mut self, ui: &Ui, project: &Project, turn: u32, query: Result<Query, &str>) {
        let in_force = project.in_force.clone();
        match query {
            Ok(query) => self.errand.start(ui.ctx(), move |is_stale| {
                let board = Board::compile(&in_force);
                ask(&board, turn, &query, is_stale).map(|answer| Shading::new(&board, answer))
            }),
            Err(lack) => {
                self.errand.cancel();
                self.answer = Some(Err(lack.into()));
            }
        }
    }

    /// The answer's numbers and signs.
    pub fn draw_over_counters(&self, scope: &Scope, stage: &Stage) {
        for shading in self.answer.iter().flatten() {
            shading.draw_over_counters(stage, scope.project);
        }
    }

    /// In the inspector's place.
    pub fn show_panel(&self, ui: &mut Ui, scope: &mut Scope) {
        panel::show(ui, scope, self.answer.as_ref());
    }
}
