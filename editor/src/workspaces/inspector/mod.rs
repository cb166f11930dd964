//! The panel at the right, which edits whatever is selected.

mod forces;
mod game;
mod hex;
mod hexes;
mod hidden_forces;
mod panel;
mod placement;
mod reinforcement;
mod scenario;
mod scenario_start;
mod style;
mod track;
mod turn_names;
mod unit_start;
mod victory;
mod zone;

pub use reinforcement::entrance;

use crate::state::Command;
use crate::state::{Named, Notice, Scope, Selection, Workspace};
use crate::theme::colors;
use crate::widgets::fields::{annotate, hand_back};
use crate::widgets::folding::{Edge, SidePanel};
use crate::widgets::{self, Button, dropdown, icons, option};
use egui::{Response, Ui};
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Kind, SheetPlace};

/// Tracing, reshaping and asking the rules borrow it.
pub const PANEL: SidePanel = SidePanel::new("the inspector", Edge::Right, 300.0);

/// The inspector that suits the selection and the workspace.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    if scope.desk.spotlight.is_due() {
        PANEL.unfold(ui.ctx());
    }
    PANEL.show(ui, |ui| {
        match (scope.desk.selection.clone(), scope.desk.workspace) {
            (Selection::Units(units), _) => forces::units(ui, scope, &units),
            (Selection::Formation(id), Workspace::Forces) => forces::formation(ui, scope, &id),
            (Selection::Reinforcement(id), Workspace::Schedule | Workspace::Map) => {
                reinforcement::show(ui, scope, &id)
            }
            (Selection::Hex(hex), Workspace::Map) => hex::show(ui, scope, hex),
            (Selection::Hexes(hexes), Workspace::Map) => hexes::show(ui, scope, &hexes),
            (Selection::Zone(id), Workspace::Map) => zone::show(ui, scope, &id),
            (Selection::Panel(id), Workspace::Map) => panel::show(ui, scope, &id),
            (Selection::Box(id), Workspace::Map) => track::track_box(ui, scope, &id),
            (Selection::Track(id), Workspace::Map) => track::track(ui, scope, &id),
            (_, Workspace::Schedule) => scenario::show(ui, scope),
            (_, Workspace::Forces) => forces::sides(ui, scope),
            _ => game::show(ui, scope),
        }
    });
}

/// The top of an inspector, with an icon for its picture.
pub fn nameplate(ui: &mut Ui, name: &str, what: &str, icon: icons::Icon) {
    let colors = colors(ui);
    widgets::nameplate(ui, name, what, |painter, rect| {
        painter.rect_filled(rect, 8, colors.field);
        icon.paint(painter, rect.center(), colors.accent);
    });
}

fn delete_button(ui: &mut Ui, scope: &mut Scope, name: &str) {
    widgets::block(ui, 16, |ui| {
        ui.horizontal_wrapped(|ui| {
            if Button::new(name)
                .tip("Undo brings it back   Del")
                .icon(icons::TRASH)
                .clicked(ui)
            {
                scope.run(Command::Delete);
            }
            if let Some(thing) = super::things::selected_thing(scope) {
                id_button(ui, scope, thing);
            }
        });
    });
}

fn id_button(ui: &mut Ui, scope: &mut Scope, thing: Path) {
    let tip = format!("Records and changes know it as “{}”.", thing.last());
    if Button::new("Change id…").quiet().tip(tip).clicked(ui) {
        super::things::rename(scope, Named::Thing(thing));
    }
}

/// A list of hexes and zones, with ways to add to it and take from it.
pub fn places(ui: &mut Ui, scope: &mut Scope, list: &Path, prompt: &str) {
    members(ui, scope, list, Kind::Entrance);
    ui.horizontal(|ui| {
        let is_picking = scope
            .desk
            .map
            .picking
            .as_ref()
            .is_some_and(|picking| picking.list == *list);
        let button = Button::new(if is_picking {
            "Done picking"
        } else {
            "Pick hexes"
        })
        .tip("While picking, a click on the map puts a hex in this list or takes it out")
        .icon(icons::PIN)
        .selected(is_picking)
        .show(ui);
        if annotate(ui, scope, list, button).clicked() {
            if is_picking {
                scope.desk.stop_picking();
            } else {
                let takes_box = false;
                scope
                    .desk
                    .pick_hexes(list.clone(), prompt.into(), takes_box);
            }
        }
        let game = scope.game();
        let zones = scope.game().ids(Kind::Zone);
        if !zones.is_empty() {
            dropdown(
                ui,
                "Add a zone to the list",
                None,
                "Add a zone",
                ui.available_width(),
                |ui| {
                    for zone in zones {
                        if option(ui, &game.name_of(Kind::Zone, zone), false) {
                            let list = list.clone();
                            let zone = Value::from(zone);
                            scope.edit("Add a zone to the list", move |edit, _| {
                                edit.set_member(&list, zone, true)
                            });
                        }
                    }
                },
            );
        }
    });
}

/// The place that was typed in a field. If there is none, that is said, and the field gets the text back.
fn typed_place(ui: &Ui, scope: &mut Scope, field: &Response, typed: &str) -> Option<SheetPlace> {
    let place = scope.project.place_called(typed);
    if place.is_some() {
        scope.desk.notice = None;
    } else {
        let problem = format!("There is no hex, place or box “{typed}”.");
        scope.desk.notice = Some(Notice::problem(problem));
        hand_back(ui, field.id, typed);
    }
    place
}

/// The members of a list as chips, each with a cross that takes it out.
fn members(ui: &mut Ui, scope: &mut Scope, list: &Path, kind: Kind) {
    const MOST: usize = 40;
    let members = scope.project.value(list).map_or(&[][..], Value::members);
    if members.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        for member in members.iter().take(MOST) {
            let name = member.as_text().map_or_else(
                || member.to_string(),
                |id| scope.game().full_name_of(kind, id),
            );
            if widgets::chip(ui, &name) {
                let list = list.clone();
                let member = member.clone();
                scope.edit(format!("Take out {name}"), move |edit, _| {
                    edit.set_member(&list, member, false)
                });
            }
        }
        widgets::note_the_rest(ui, members.len(), MOST);
    });
}
