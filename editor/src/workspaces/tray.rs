//! The units that the scenario neither sets up nor schedules.

use super::force_commands;
use crate::state::{Placement, Project, Scope};
use crate::theme::{self, colors};
use crate::widgets::{self, Row, note, pieces};
use crate::words::count;
use egui::{Sense, Ui, vec2};
use indexmap::IndexMap;
use pieces::Carried;
use sandtable_format::model::{FormationId, Kind, Order, Unit, UnitId};

const COUNTER: f32 = 44.0;

/// So that a game of thousands of units stays quick. Dragging a formation takes the rest too.
const MOST_COUNTERS: usize = 300;

type ByFormation<'a> = IndexMap<Option<&'a FormationId>, Vec<&'a UnitId>>;

fn by_formation<'a>(units: impl Iterator<Item = (&'a UnitId, &'a Unit)>) -> ByFormation<'a> {
    let mut groups = ByFormation::new();
    for (id, unit) in units {
        groups.entry(unit.formation.as_ref()).or_default().push(id);
    }
    groups
}

fn waiting(project: &Project) -> ByFormation<'_> {
    let units = &project.game().units;
    by_formation(
        project
            .unplaced
            .iter()
            .filter_map(|id| units.get_key_value(id)),
    )
}

fn set_up(project: &Project) -> ByFormation<'_> {
    let is_set_up = |id: &UnitId| matches!(project.placements.get(id), Some(Placement::SetUp(_)));
    by_formation(project.game().units.iter().filter(|(id, _)| is_set_up(id)))
}

/// A formation's name, which carries its waiting units when it is dragged.
fn handle(ui: &mut Ui, scope: &Scope, formation: Option<&FormationId>, units: &[&UnitId]) {
    let game = scope.game();
    let colors = colors(ui);
    let name = formation.map_or("No formation".into(), |id| {
        game.name_of(Kind::Formation, id)
    });
    let number = units.len().to_string();
    let row = Row {
        lead: 12.0,
        sense: Sense::drag(),
        ..Row::new(&name, &number, false)
    };
    let response = row.show(ui, |painter, rect| {
        widgets::paint_side(
            painter,
            rect.center(),
            game,
            game.side_of(formation),
            colors,
        )
    });
    if response.drag_started() {
        let whole = formation
            .filter(|id| game.units_of(id.as_str()) == units)
            .map(|id| vec![id.as_str().into()]);
        response.dnd_set_drag_payload(Carried(
            whole.unwrap_or_else(|| units.iter().map(|unit| unit.as_str().into()).collect()),
        ));
    }
    response
        .on_hover_cursor(egui::CursorIcon::Grab)
        .on_hover_text("Drag to take all of these.");
}

/// What is dropped anywhere on the tray leaves the scenario.
fn take_drops(ui: &mut Ui, scope: &mut Scope, rect: egui::Rect) {
    let target = ui.interact(rect, ui.scope_id().with("tray"), Sense::hover());
    let project = scope.project;
    let is_placed = |carried: &Carried| {
        carried
            .units(project.game())
            .any(|unit| project.placements.contains_key(unit))
    };
    if let Some(forces) = Carried::dropped_on(ui, &target, is_placed) {
        force_commands::withdraw(scope, forces);
    }
}

/// Along the foot of the map, while any unit waits.
pub fn strip(ui: &mut Ui, scope: &mut Scope) {
    let waiting = waiting(scope.project);
    if waiting.is_empty() {
        return;
    }
    widgets::bar(
        ui,
        egui::Panel::bottom("tray"),
        64.0,
        colors(ui).panel,
        |ui| {
            take_drops(ui, scope, ui.max_rect());
            ui.allocate_ui_with_layout(
                vec2(110.0, 36.0),
                egui::Layout::top_down(egui::Align::Min),
                |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.label(
                        egui::RichText::new(format!(
                            "{} to place",
                            count(waiting.values().map(Vec::len).sum(), "unit")
                        ))
                        .font(theme::bold(13.0)),
                    );
                    note(ui, "Drag onto the map");
                },
            );
            egui::ScrollArea::horizontal()
                .auto_shrink(false)
                .show(ui, |ui| {
                    let mut room = MOST_COUNTERS;
                    for (formation, units) in waiting.iter().take(MOST_COUNTERS) {
                        widgets::divider(ui);
                        ui.allocate_ui(vec2(150.0, 28.0), |ui| {
                            handle(ui, scope, *formation, units)
                        });
                        counters(ui, scope, units, &mut room);
                    }
                });
        },
    );
}

/// As a part of a side panel.
pub fn list(ui: &mut Ui, scope: &mut Scope) {
    let waiting = waiting(scope.project);
    take_drops(ui, scope, ui.available_rect_before_wrap());
    egui::Frame::new()
        .inner_margin(egui::Margin::symmetric(16, 12))
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
            widgets::heading(ui, "Units to place", |ui| {
                note(
                    ui,
                    waiting.values().map(Vec::len).sum::<usize>().to_string(),
                );
            });
            if waiting.is_empty() {
                note(
                    ui,
                    if scope.game().units.is_empty() {
                        "The game has no units yet. Make some in Forces."
                    } else {
                        "Every unit is set up or scheduled. Drop one here to take it out."
                    },
                );
            }
            let mut room = MOST_COUNTERS;
            for (formation, units) in waiting.iter().take(MOST_COUNTERS) {
                handle(ui, scope, *formation, units);
                ui.horizontal_wrapped(|ui| counters(ui, scope, units, &mut room));
            }
            let set_up = set_up(scope.project);
            if !set_up.is_empty() {
                ui.add_space(12.0);
                widgets::heading(ui, "Set up at the start", |_| {});
                note(ui, "Drag these to a turn to have them arrive instead.");
            }
            for (formation, units) in set_up.iter().take(MOST_COUNTERS) {
                handle(ui, scope, *formation, units);
                ui.horizontal_wrapped(|ui| counters(ui, scope, units, &mut room));
            }
        });
}

fn counters(ui: &mut Ui, scope: &mut Scope, units: &[&UnitId], room: &mut usize) {
    let shown = units.len().min(*room);
    *room -= shown;
    for unit in &units[..shown] {
        pieces::unit_counter(ui, scope, unit, 1, Order::Good, COUNTER);
    }
    if shown < units.len() {
        note(ui, format!("+{}", units.len() - shown));
    }
}
