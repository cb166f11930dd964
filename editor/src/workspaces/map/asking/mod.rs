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

#[derive(Default)]
pub struct Asking {
    /// With the turn that it is asked on.
    asked: Option<(Revision, u32, Result<Query, &'static str>)>,
    errand: Errand<Result<Shading, String>>,
    /// It stays on show until the next has come, so that painting does not make it flicker.
    answer: Option<Result<Shading, String>>,
}

impl Asking {
    pub fn is_busy(&self) -> bool {
        self.errand.is_busy()
    }

    pub fn draw(&mut self, ui: &Ui, scope: &mut Scope, stage: &Stage) {
        let project = scope.project;
        let asking = &mut scope.desk.map.asking;
        if !asking.is_open {
            self.errand.cancel();
            return (self.asked, self.answer) = (None, None);
        }
        asking.follow(project, &scope.desk.selection);
        if let Some(answer) = self.errand.collect() {
            // The panel has been drawn already.
            ui.ctx().request_repaint();
            self.answer = Some(answer.unwrap_or(Err(
                "The rules failed on this question. Your work is safe.".into(),
            )));
        }
        let question = (project.revision, asking.turn, asking.query(project));
        if self.asked.as_ref() != Some(&question) {
            self.put(ui, project, question.1, question.2.clone());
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

    pub fn draw_over_counters(&self, scope: &Scope, stage: &Stage) {
        for shading in self.answer.iter().flatten() {
            shading.draw_over_counters(stage, scope.project);
        }
    }

    pub fn show_panel(&self, ui: &mut Ui, scope: &mut Scope) {
        panel::show(ui, scope, self.answer.as_ref());
    }
}
