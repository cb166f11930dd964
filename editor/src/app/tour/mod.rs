//! The guided tour: a card that says what to do next, rings the control for it, and moves on once it is done.

mod steps;

use super::App;
use super::session::{Session, Tour, WindowRequest};
use crate::state::{Project, Workspace};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, icons, note};
use egui::{Align2, RichText, Ui, vec2};
use sandtable_format::edit::new_game;
use sandtable_format::hex::Orientation;
use steps::{STEPS, Step};

enum Answer {
    Next,
    DoIt,
    End,
}

impl App {
    /// Opens a small blank game, with the tour at its first step.
    pub(in crate::app) fn begin_tour(&mut self) {
        if let Ok(game) = new_game("My first battle", 10, 8, Orientation::Flat) {
            self.begin(Project::new(game));
            if let Some(session) = &mut self.session {
                session.tour = Some(Tour::default());
            }
        }
    }

    /// Returns the commands that were asked for.
    pub(in crate::app) fn guide(&mut self, ui: &Ui) -> Vec<WindowRequest> {
        let is_asking = self.is_asking();
        let Some(session) = &mut self.session else {
            widgets::point_out(ui.ctx(), None);
            return Vec::new();
        };
        let Some(Tour { step: number, .. }) = session.tour else {
            widgets::point_out(ui.ctx(), None);
            return Vec::new();
        };
        let step = &STEPS[number];
        let control = (step.control)(session);
        widgets::point_out(ui.ctx(), if is_asking { None } else { control });
        // A step is not left in the middle of a stroke.
        let is_done = !ui.input(|input| input.pointer.any_down()) && (step.is_done)(session);
        let card = card(ui, number, step, session);
        if let Some(tour) = &mut session.tour {
            tour.shift += card.response.drag_delta();
        }
        let answer = match card.inner {
            Some(answer) => answer,
            None if is_done => Answer::Next,
            None => return Vec::new(),
        };
        ui.ctx().request_repaint();
        match answer {
            Answer::DoIt => {
                if let Some(do_it) = step.do_it {
                    return session.with_scope(|scope, _| do_it(scope));
                }
            }
            Answer::Next if number + 1 < STEPS.len() => {
                session.tour = Some(Tour {
                    step: number + 1,
                    ..Tour::default()
                })
            }
            Answer::Next | Answer::End => session.tour = None,
        }
        Vec::new()
    }
}

fn card(
    ui: &Ui,
    number: usize,
    step: &Step,
    session: &Session,
) -> egui::InnerResponse<Option<Answer>> {
    let colors = colors(ui);
    let is_playing = session.desk.workspace == Workspace::Playtest;
    // In play, the odds and the log are at the right.
    let (pivot, width) = if is_playing {
        (Align2::LEFT_BOTTOM, 180.0)
    } else {
        (Align2::RIGHT_BOTTOM, 256.0)
    };
    let corner = pivot.pos_in_rect(&ui.ctx().content_rect().shrink2(vec2(8.0, 30.0)));
    let frame = egui::Frame::popup(ui.style())
        .fill(colors.tint)
        .stroke((1.5, colors.accent))
        .inner_margin(13);
    let contents = |ui: &mut Ui| {
        ui.set_width(width);
        let mut is_ended = false;
        widgets::heading(
            ui,
            &format!("Tour · {} of {}", number + 1, STEPS.len()),
            |ui| {
                is_ended = Button::icon_only(icons::CROSS, "End the tour")
                    .height(20.0)
                    .clicked(ui)
            },
        );
        ui.label(RichText::new(step.title).font(theme::bold(15.0)));
        ui.label(crate::words::keys(step.text));
        if step.is_in_play && !is_playing {
            note(ui, "Press F5 to go back to the playtest.");
        }
        match ui.horizontal(|ui| buttons(ui, step)).inner {
            None if is_ended => Some(Answer::End),
            answer => answer,
        }
    };
    let area = egui::Area::new(egui::Id::unique("tour"))
        .pivot(pivot)
        .sense(egui::Sense::DRAG);
    let shift = session
        .tour
        .as_ref()
        .map(|tour| tour.shift)
        .unwrap_or_default();
    let card = area
        .fixed_pos(corner + shift)
        .show(ui.ctx(), |ui| frame.show(ui, contents).inner);
    card.response
        .clone()
        .on_hover_cursor(egui::CursorIcon::Grab);
    card
}

fn buttons(ui: &mut Ui, step: &Step) -> Option<Answer> {
    let mut answer = None;
    if step.do_it.is_some() {
        let button = Button::new("Do it for me").tip("Undo takes it back");
        if button.clicked(ui) {
            answer = Some(Answer::DoIt);
        }
    }
    let next = match step.next {
        Some(name) => Button::new(name).primary().tip("When you have read this"),
        None => Button::new("Skip").quiet().tip("Go on without doing this"),
    };
    if next.clicked(ui) {
        answer = Some(Answer::Next);
    }
    answer
}
