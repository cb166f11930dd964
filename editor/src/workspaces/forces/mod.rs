//! The Forces workspace: the formation tree and the table of units.

mod table;
mod tree;

use super::{findings, inspector, orders};
use crate::state::{Scope, Selection};
use crate::theme::colors;
use crate::widgets::{self, Button, icons, note, option};
use egui::{Key, Panel, Ui};
use sandtable_engine::model::Kind;

pub fn show(ui: &mut Ui, scope: &mut Scope) {
    super::side_panel(ui, Panel::left("formations"), 245.0, |ui| tree::show(ui, scope));
    inspector::show(ui, scope);
    findings::show(ui, scope);
    if widgets::is_pressed(ui, Key::Escape) {
        scope.desk.selection = Selection::Nothing;
    }
    let (game, listed) = (scope.game(), scope.desk.listed_formation.clone());
    let units = listed.as_ref().map_or_else(|| game.units.keys().collect(), |id| game.units_of(id.as_str()));
    widgets::bar(ui, Panel::top("unit tools"), 48.0, colors(ui).panel, |ui| {
        widgets::at_right(ui, |ui| {
            let into = orders::current_formation(scope)
                .map_or(String::new(), |id| format!("Into {}", game.name_of(Kind::Formation, id)));
            egui::Popup::menu(&Button::new("Add a unit").icon(icons::PLUS).show(ui)).show(|ui| {
                ui.set_width(210.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                egui::Frame::new().inner_margin(8).show(ui, |ui| note(ui, into));
                for id in game.unit_types.keys().filter(|id| option(ui, &game.name_of(Kind::UnitType, id), false)) {
                    orders::add_unit(scope, Some(id.clone()));
                }
            });
            let rest = ui.available_rect_before_wrap();
            let ui = &mut widgets::within(ui, "title", rest);
            widgets::title(ui, listed.map_or("All units".into(), |id| game.name_of(Kind::Formation, id)));
            note(ui, crate::words::count(units.len(), "unit"));
        });
    });
    super::centre(ui, |ui| table::show(ui, scope, &units));
}
