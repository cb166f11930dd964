//! The inspector of a zone.

use super::{delete_button, nameplate, places};
use crate::state::Scope;
use crate::widgets::{block, fields, icons, section};
use crate::words::count;
use crate::workspaces::findings;
use egui::Ui;
use sandtable_format::model::{Kind, ZoneId, paths};

/// Its name, its edge of the map and its hexes.
pub fn show(ui: &mut Ui, scope: &mut Scope, id: &ZoneId) {
    let path = paths::zone(id);
    nameplate(
        ui,
        &scope.game().name_of(Kind::Zone, id),
        &format!(
            "Zone · {}",
            count(scope.project.ground().resolve(&[id]).len(), "hex")
        ),
        icons::ZONE,
    );
    findings::at(ui, scope, &path);
    block(ui, 16, |ui| {
        fields::row(ui, scope, "Name", &path.key("name"));
        fields::row(ui, scope, "Map edge", &path.key("edge"));
    });
    section(ui, "Hexes", |ui| {
        places(
            ui,
            scope,
            &path.key("hexes"),
            "Click the hexes of this zone.",
        )
    });
    delete_button(ui, scope, "Delete the zone");
}
