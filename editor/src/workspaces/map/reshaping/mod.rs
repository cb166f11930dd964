//! Resizing, cutting out and numbering. The panel takes the inspector's place, and the map shows
//! what would come of it, until the designer agrees.

mod numbering;
mod resize;

use crate::canvas::{Stage, marks};
use crate::jobs::{Revision, Worker};
use crate::state::map::Draft;
use crate::state::{Action, Notice, Scope, Selection};
use crate::theme::colors;
use crate::widgets::{self, Button, block, icons, note, section};
use crate::words::count;
use crate::workspaces::inspector::nameplate;
use egui::Ui;
use sandtable_engine::Severity;
use sandtable_format::edit::{EditError, Outcome, Reshaped, Reshaping};
use sandtable_format::hex::{Hex, Layout};
use sandtable_scene::ink;

/// What the draft would do, worked out off the window's thread.
#[derive(Default)]
pub struct ReshapePreview {
    worker: Option<Worker<Outcome<Reshaped>>>,
    /// The game's revision and the draft, with the stamp of that request.
    asked: Option<(Revision, Reshaping, Revision)>,
    /// The last answer stays on show until the next has come.
    answer: Option<(Revision, Outcome<Reshaped>)>,
}

impl ReshapePreview {
    /// Whether the last answer is of an earlier draft or game.
    pub fn is_busy(&self) -> bool {
        self.asked.as_ref().map(|(.., stamp)| stamp) != self.answer.as_ref().map(|(stamp, _)| stamp)
    }

    fn follow(&mut self, ui: &Ui, scope: &Scope, reshaping: Reshaping) {
        let revision = scope.project.revision;
        self.asked
            .take_if(|(seen, asked, _)| *seen != revision || *asked != reshaping);
        let &mut (_, _, stamp) = self
            .asked
            .get_or_insert_with(|| (revision, reshaping.clone(), Revision::next()));
        let worker = self
            .worker
            .get_or_insert_with(|| Worker::start(ui.ctx().clone()));
        let file = scope.project.history().document().clone();
        if let Some(answer) = worker.poll(stamp, || {
            Box::new(move |_| Some(Reshaped::of(&file, &reshaping)))
        }) {
            let fault = EditError::Refused(
                "Sandtable met a fault of its own in working this out. The game is unharmed."
                    .into(),
            );
            self.answer = Some((stamp, answer.unwrap_or(Err(fault))));
            ui.ctx().request_repaint();
        }
    }

    fn refusal(&self) -> Option<String> {
        let (_, outcome) = self.answer.as_ref()?;
        outcome.as_ref().err().map(ToString::to_string)
    }

    fn reshaped(&self) -> Option<&Reshaped> {
        self.answer.as_ref()?.1.as_ref().ok()
    }
}

/// For the status bar: the draft's name, what to do, and the keys.
pub fn hint(
    draft: &Draft,
) -> (
    &'static str,
    String,
    &'static [(&'static str, &'static str)],
) {
    let (name, text) = match draft {
        Draft::Resize(_) => (
            "Resize",
            "Green is new ground, and red falls off. Nothing changes until you click Resize the map.",
        ),
        Draft::CutOut(_) => ("Cut out", "The red hexes will be no part of the map."),
        Draft::Numbering(_) => (
            "Numbering",
            "Click a hex whose label you know, and type that label. Then do so for another.",
        ),
    };
    (name, text.into(), &[("Esc", "cancel"), ("Wheel", "zoom")])
}

/// The draft's form, its buttons, and what would come of it.
pub fn show(ui: &mut Ui, scope: &mut Scope, preview: &mut ReshapePreview) {
    let Some(mut draft) = scope.desk.map.draft.take() else {
        return;
    };
    let (verb, obstacle) = match &mut draft {
        Draft::Resize(draft) => (
            "Resize the map",
            resize::show(ui, scope, draft, preview.reshaped()),
        ),
        Draft::Numbering(draft) => (
            "Use these numbers",
            numbering::show(ui, scope.project.ground(), draft),
        ),
        Draft::CutOut(hexes) => {
            nameplate(
                ui,
                "Cut out of the map",
                &count(hexes.len(), "hex"),
                icons::SCISSORS,
            );
            block(ui, 16, |ui| {
                note(
                    ui,
                    "They become no part of the map, for an irregular outline. Select the gap later to put hexes back.",
                );
            });
            ("Cut them out", None)
        }
    };
    let reshaping = draft.reshaping();
    preview.follow(ui, scope, reshaping.clone());
    scope.desk.map.draft = Some(draft);
    block(ui, 16, |ui| {
        decide(ui, scope, preview, reshaping, verb, obstacle.clone())
    });
    if let Some(reshaped) = preview.reshaped()
        && obstacle.is_none()
    {
        consequences(ui, reshaped);
    }
}

/// What stands against the draft, and the buttons that carry it out or give it up.
fn decide(
    ui: &mut Ui,
    scope: &mut Scope,
    preview: &ReshapePreview,
    reshaping: Reshaping,
    verb: &str,
    obstacle: Option<String>,
) {
    let refusal = preview.refusal();
    let barred = scope.project.editing().map(|layer| {
format!("You are editing the {}. Only the printed game can change the map's size, shape and numbering.", layer.describe(scope.game()))
});
    if let Some(reason) = barred.as_ref().or(refusal.as_ref()) {
        ui.colored_label(colors(ui).error, reason);
    }
    if barred.is_some()
        && Button::new("Edit the printed game")
            .tip("Only the printed game can change its size or numbering")
            .clicked(ui)
    {
        scope.actions.push(Action::ChooseTarget(None));
    }
    if let Some(reshaped) = preview.reshaped()
        && !reshaped.losses.is_empty()
    {
        let things = count(reshaped.losses.len(), "thing");
        let warning = format!("{things} would fall off, as listed below.");
        ui.colored_label(colors(ui).warning, warning);
    }
    let waiting = preview
        .is_busy()
        .then(|| "What it would do is still being worked out.".into());
    let button = Button::new(verb)
        .tip("Units, zones and addenda are carried along. It can be undone.")
        .primary()
        .unless(barred.or(obstacle).or(refusal).or(waiting));
    ui.horizontal(|ui| {
        if button.clicked(ui) {
            carry_out(scope, reshaping);
        }
        if Button::cancel().clicked(ui) {
            scope.desk.map.draft = None;
        }
    });
}

fn carry_out(scope: &mut Scope, reshaping: Reshaping) {
    let (name, done) = match reshaping {
        Reshaping::Resize(_) => (
            "Resize the map",
            "The map is resized, and everything is still on its ground.",
        ),
        Reshaping::CutOut(_) => ("Cut out hexes", "The hexes are cut out."),
        Reshaping::Renumber(_) => (
            "Number the hexes",
            "The hexes have their new labels, everywhere in the game.",
        ),
    };
    scope.edit(name, move |edit, desk| {
        edit.reshape(&reshaping)?;
        if matches!(reshaping, Reshaping::Resize(_)) {
            desk.camera.fit();
        }
        desk.map.draft = None;
        desk.selection = Selection::Nothing;
        desk.notice = Some(Notice::done(done));
        Ok(())
    });
}

fn consequences(ui: &mut Ui, reshaped: &Reshaped) {
    const MOST: usize = 200;
    let line = |ui: &mut Ui, severity, text: &str| {
        ui.horizontal_top(|ui| {
            widgets::severity_icon(ui, severity);
            ui.add(egui::Label::new(egui::RichText::new(text).size(12.0)).wrap());
        });
    };
    if !reshaped.losses.is_empty() {
        section(ui, "Falls off", |ui| {
            for loss in reshaped.losses.iter().take(MOST) {
                line(ui, Severity::Warning, loss);
            }
            widgets::note_the_rest(ui, reshaped.losses.len(), MOST);
        });
    }
    section(ui, "What else happens", |ui| {
        line(
            ui,
            Severity::Hint,
            &match &reshaped.relabelled {
                None => "Every hex keeps its label.".into(),
                Some([old, new]) => format!(
                    "Labels change: {old} becomes {new}. Set-ups, zones, addenda, examples of play and playtests follow. A record that was saved as a file asks when it is loaded."
                ),
            },
        );
        for remark in &reshaped.remarks {
            line(ui, Severity::Hint, remark);
        }
    });
}

/// The draft, over the map.
pub fn draw(scope: &Scope, stage: &Stage) {
    match &scope.desk.map.draft {
        Some(Draft::Resize(draft)) => resize::draw(stage, scope.project, draft),
        Some(Draft::Numbering(draft)) => numbering::draw(stage, scope.project.ground(), draft),
        Some(Draft::CutOut(hexes)) => stage.draw(|drawing| {
            marks::area(
                drawing,
                stage,
                scope.project,
                hexes.iter().copied(),
                ink::ERROR,
            )
        }),
        None => {}
    }
}

/// The places in view, on the map or off it, unless they are too many to draw one by one.
fn in_view(stage: &Stage, layout: Layout) -> Option<Vec<Hex>> {
    let view = stage.camera.visible().inflate(2.0, 2.0);
    let [from, to] = [view.origin(), (view.x1, view.y1).into()].map(|corner| layout.hex_at(corner));
    let hexes = (from.column..=to.column)
        .flat_map(|column| (from.row..=to.row).map(move |row| Hex::new(column, row)));
    (view.area() < 40_000.0).then(|| hexes.collect())
}
