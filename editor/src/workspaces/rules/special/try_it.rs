//! “Try it”: the units and hexes that pass a rule's filters, and a tick or a cross for each of its
//! conditions.

use crate::canvas::{Canvas, Stage, marks, state_markers};
use crate::state::{Pile, Playtests, Project, Scope};
use crate::theme::colors;
use crate::widgets::{self, block, icons, note, search_menu};
use crate::words::count;
use crate::workspaces::page::{self, remembered};
use egui::{RichText, Ui};
use sandtable_format::document::Path;
use sandtable_format::hex::Hex;
use sandtable_format::model::UnitId;
use sandtable_format::wording::capitalised;
use sandtable_playtest::{Case, HexPart, Trial, TrialResult};
use sandtable_rules::board::{Board, Place, UnitIx};
use sandtable_rules::rules::Situation;
use sandtable_scene::ink;
use std::sync::Arc;

/// The position that a rule is tried in.
struct TrialPosition<'a> {
    situation: Situation<'a>,
    piles: &'a Arc<[Pile]>,
    /// Tells one position of the playtest from another. The scenario's start has none.
    moment: Option<u64>,
}

/// The units and the hex that the designer has chosen to try a rule on.
struct ChosenCase {
    rule: Path,
    units: Vec<UnitId>,
    hex: Option<Hex>,
}

/// What the panel keeps from frame to frame.
#[derive(Default)]
pub struct TryIt {
    is_in_playtest: bool,
    chosen: Option<ChosenCase>,
}

impl TryIt {
    /// Tries the open rule, at the scenario's start or where the playtest stands.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scope: &mut Scope,
        canvas: &mut Canvas,
        playtests: &mut Playtests,
    ) {
        let project = scope.project;
        let rule = scope
            .desk
            .rules
            .opened
            .clone()
            .filter(|it| project.value(it).is_some());
        let Some(rule) = rule else {
            return widgets::section(ui, "Try it", |ui| {
                _ = note(ui, "Click a rule to see where it applies, and why.")
            });
        };
        let has_play = scope
            .scenario_id()
            .is_some_and(|id| playtests.has_play_of(&id));
        block(ui, 12, |ui| {
            widgets::heading(ui, "Try it", |_| {});
            if has_play {
                let moments = [(false, "At the start"), (true, "In the playtest")];
                let width = ui.available_width();
                widgets::choose(ui, width, &moments, &mut self.is_in_playtest);
            }
            if has_play && self.is_in_playtest {
                if !playtests.is_up_to_date(project) {
                    playtests.take_up(project);
                }
                let Some((playtest, screen)) = playtests.on_screen() else {
                    note(ui, "The game has errors, so the playtest cannot be shown.");
                    return;
                };
                let piles = screen.piles(playtest, &project.sheet).drawn.clone();
                let position = TrialPosition {
                    situation: playtest.state().situation(),
                    piles: &piles,
                    moment: Some(playtest.changes()),
                };
                self.try_in(ui, scope, canvas, &rule, position);
            } else {
                let board = remembered(ui, "board to try rules on", project, || {
                    Board::compile(&project.in_force)
                });
                let position = TrialPosition {
                    situation: Situation::new(&board, board.start(), board.first_turn()),
                    piles: &project.piles,
                    moment: None,
                };
                self.try_in(ui, scope, canvas, &rule, position);
            }
        });
    }

    fn try_in(
        &mut self,
        ui: &mut Ui,
        scope: &mut Scope,
        canvas: &mut Canvas,
        rule: &Path,
        position: TrialPosition,
    ) {
        let TrialPosition {
            situation,
            piles,
            moment,
        } = position;
        let project = scope.project;
        let board = situation.board;
        let Some(trial) = Trial::new(situation, rule) else {
            return;
        };
        let chosen = self.chosen.as_ref().filter(|it| it.rule == *rule);
        let chosen = chosen.map(|it| Case {
            units: it
                .units
                .iter()
                .filter_map(|id| board.unit(id.as_str()))
                .collect(),
            hex: it.hex,
        });
        // Every hex of a large map is asked, so the answer is kept until the question changes.
        let question = (project.revision, rule.clone(), moment, chosen.clone());
        let result = page::cached(ui, "rule on trial", question, || trial.run(chosen));
        let mut case = result.case.clone();

        let stage = canvas.inset(ui, project, &mut scope.desk.rules.camera, piles, 260.0);
        draw(&stage, project, &situation, piles, &result);
        if let Some(point) = stage.pointer()
            && stage.response.clicked()
        {
            let adds = ui.input(|input| input.modifiers.shift);
            trial.click(&mut case, project.ground().layout.hex_at(point), adds);
        }
        note(ui, summary(&result));
        choose_case(ui, &trial, board, &mut case);
        conditions(ui, &result);
        if case != result.case {
            let ids = case.units.iter().map(|&unit| board[unit].id.clone());
            self.chosen = Some(ChosenCase {
                rule: rule.clone(),
                units: ids.collect(),
                hex: case.hex,
            });
            ui.ctx().request_repaint();
        }
    }
}

fn draw(
    stage: &Stage,
    project: &Project,
    situation: &Situation,
    piles: &[Pile],
    result: &TrialResult,
) {
    let board = situation.board;
    let layout = project.ground().layout;
    let has_any = |pile: &Pile, units: &[UnitIx]| {
        pile.ids()
            .filter_map(|id| board.unit(id.as_str()))
            .any(|unit| units.binary_search(&unit).is_ok())
    };
    stage.draw(|drawing| {
        let hexes = result.hexes.iter().flatten().copied();
        marks::area(drawing, stage, project, hexes, ink::WARNING);
    });
    stage.draw_counters(project, piles);
    state_markers::in_play(stage, situation, piles);
    stage.draw(|drawing| {
        let visible = stage.camera.visible().inflate(2.0, 2.0);
        for pile in piles.iter().filter(|pile| visible.contains(pile.point)) {
            if has_any(pile, result.units.as_deref().unwrap_or_default()) {
                marks::selected_pile(drawing, pile);
            }
        }
        let own = result
            .case
            .units
            .iter()
            .filter_map(|&unit| situation.position.hex_of(unit));
        for from in own {
            marks::cursor(drawing, layout.outline(from).into());
        }
        if let Some(hex) = result.case.hex {
            marks::target(drawing, layout.outline(hex).into(), true);
        }
    });
}

fn summary(result: &TrialResult) -> String {
    let mut parts = Vec::new();
    for (found, noun, look) in [
        (result.units.as_ref().map(Vec::len), "unit", "ringed"),
        (result.hexes.as_ref().map(Vec::len), "hex", "tinted"),
    ] {
        match found {
            Some(0) => parts.push(format!("No {noun} on the map fits it.")),
            Some(number) => parts.push(format!("It fits {}, {look}.", count(number, noun))),
            None => {}
        }
    }
    parts.push("The wheel zooms.".into());
    parts.join(" ")
}

fn choose_case(ui: &mut Ui, trial: &Trial, board: &Board, case: &mut Case) {
    if trial.takes_unit() {
        let is_attack = trial.hex_part() == Some(HexPart::Target);
        widgets::labelled(ui, if is_attack { "Attacker" } else { "Unit" }, |ui| {
            let name = if case.units.is_empty() {
                "Click a counter".into()
            } else {
                board.group_name(&case.units)
            };
            let opener = widgets::dropdown_button(
                ui,
                "Unit to try it on",
                None,
                &name,
                ui.available_width(),
            );
            let choices = || {
                trial
                    .units_on_map()
                    .map(|unit| (board.unit_name(unit), unit))
                    .collect()
            };
            if let Some(unit) = search_menu(&opener, choices) {
                case.units = vec![unit];
            }
        });
    }
    let Some(part) = trial.hex_part() else {
        return;
    };
    let label = if part == HexPart::Target {
        "Target"
    } else {
        "Hex"
    };
    let name = match case.hex {
        Some(hex) => format!(
            "{}, {}.",
            board.place_name(Place::Hex(hex)),
            board.terrain_name(hex)
        ),
        None => "None.".into(),
    };
    widgets::labelled(ui, label, |ui| {
        widgets::beside(ui, &format!("{name} Click the map for another."))
    });
}

fn conditions(ui: &mut Ui, result: &TrialResult) {
    let colors = colors(ui);
    for (words, holds) in &result.conditions {
        let (icon, ink, said) = match holds {
            Some(true) => (icons::TICK, colors.good, "Yes"),
            Some(false) => (icons::CROSS, colors.error, "No"),
            None => (icons::QUESTION, colors.faint, "Only play can tell"),
        };
        ui.horizontal_top(|ui| {
            let (rect, response) =
                ui.allocate_exact_size(egui::vec2(16.0, 16.0), egui::Sense::hover());
            icon.paint(ui.painter(), rect.center(), ink);
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Image, true, format!("{said}: {words}"))
            });
            response.on_hover_text(said);
            ui.add(egui::Label::new(capitalised(words)).wrap());
        });
    }
    let answers = || result.conditions.iter().map(|&(_, holds)| holds);
    let (verdict, ink) = if answers().any(|holds| holds == Some(false)) {
        ("So it does not apply here.", colors.error)
    } else if answers().any(|holds| holds.is_none()) {
        ("So it may apply here.", colors.second)
    } else if result.conditions.is_empty() {
        ("It has no conditions, so it always applies.", colors.good)
    } else {
        ("So it applies here.", colors.good)
    };
    ui.label(
        RichText::new(verdict)
            .font(crate::theme::bold(13.0))
            .color(ink),
    );
}
