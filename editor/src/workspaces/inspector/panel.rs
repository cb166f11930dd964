//! The panels of the map sheet: their list, and the inspector of one.

use super::nameplate;
use crate::state::{Command, Scope, Selection};
use crate::widgets::fields::{self, Field};
use crate::widgets::{
    self, Button, Control, block, dropdown, icons, labelled, note, option, section,
};
use crate::workspaces::findings;
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{Game, Kind, Panel, PanelId, PanelKind, paths};

/// Each with its name in the menu.
fn to_add(game: &Game) -> Vec<(String, Panel)> {
    let all = game.all_panels();
    let mut offered = game.usual_panels();
    offered.retain(|usual| all.iter().all(|(_, it)| it.hidden || !it.is_like(usual)));
    let mut offered = Vec::from_iter(offered.into_iter().map(|it| (game.heading_of(&it), it)));
    for id in game.tables.keys() {
        let panel = Panel {
            table: Some(id.clone()),
            ..Panel::of_kind(PanelKind::Table)
        };
        offered.push((
            format!("Combat table: {}", game.name_of(Kind::Table, id)),
            panel,
        ));
    }
    let text = Panel {
        text: Some("Your own words.".into()),
        ..Panel::of_kind(PanelKind::Text)
    };
    for panel in [
        Panel::of_kind(PanelKind::HoldingBox),
        text,
        Panel::of_kind(PanelKind::Picture),
    ] {
        offered.push((game.heading_of(&panel), panel));
    }
    offered
}

fn adder(ui: &mut Ui, scope: &mut Scope) {
    dropdown(
        ui,
        "Add a panel",
        None,
        "Add a panel…",
        ui.available_width(),
        |ui| {
            for (name, panel) in to_add(scope.game()) {
                if option(ui, &name, false) {
                    scope.edit("Add a panel", move |edit, desk| {
                        desk.selection = Selection::Panel(edit.add_panel(&panel)?);
                        desk.camera.fit_sheet();
                        Ok(())
                    });
                }
            }
        },
    );
}

/// A button for each panel, and a list to add one from.
pub fn list(ui: &mut Ui, scope: &mut Scope) {
    section(ui, "Panels of the sheet", |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            for site in &scope.project.sheet.panels {
                let name = sandtable_format::wording::abridged(&site.heading, 28);
                let button = Button::new(name)
                    .height(24.0)
                    .tip("Select it. Drag it on the sheet to move it.");
                if button
                    .show(ui)
                    .named(format!("{} panel", site.heading))
                    .clicked()
                {
                    scope.desk.selection = Selection::Panel(site.id.clone());
                    scope.desk.camera.reveal(site.rect.center());
                }
            }
        });
        adder(ui, scope);
    });
}

/// The inspector of one panel.
pub fn show(ui: &mut Ui, scope: &mut Scope, id: &PanelId) {
    let Some(site) = scope.project.sheet.panel(id) else {
        return;
    };
    let path = paths::panel(id);
    nameplate(ui, &site.heading, "Panel of the sheet", icons::TABLE);
    findings::at(ui, scope, &path);
    block(ui, 16, |ui| contents(ui, scope, id, &site.panel));
    section(ui, "Its place", |ui| {
        if site.panel.at.is_none() {
            note(
                ui,
                "It is placed for you. Drag it round the map, or onto it.",
            );
        } else if Button::new("Place it for me")
            .tip("It goes where it makes the sheet least larger")
            .clicked(ui)
        {
            let id = id.clone();
            scope.edit("Place a panel", move |edit, _| edit.release_panel(&id));
        }
    });
    block(ui, 16, |ui| {
        if Button::new("Take it off the sheet")
            .icon(icons::TRASH)
            .tip("“Add a panel” brings it back   Del")
            .clicked(ui)
        {
            scope.run(Command::Delete);
        }
    });
    list(ui, scope);
}

fn contents(ui: &mut Ui, scope: &mut Scope, id: &PanelId, panel: &Panel) {
    use PanelKind::*;
    let path = paths::panel(id);
    let Some(kind) = panel.kind else {
        return;
    };
    if !matches!(kind, Title | Compass | Picture) {
        let usual = scope.game().heading_of(&Panel {
            name: None,
            ..panel.clone()
        });
        let usual = if kind == Text { "None".into() } else { usual };
        labelled(ui, "Heading", |ui| {
            Field::new("Heading", &path.key("name"))
                .placeholder(usual)
                .show(ui, scope);
        });
    }
    match kind {
        Title => {
            fields::row(ui, scope, "Title", &Path::of(["title"]));
            fields::row(ui, scope, "Subtitle", &Path::of(["subtitle"]));
        }
        Compass => {
            number(
                ui,
                scope,
                "Scale",
                &paths::map().key("metres_per_hex"),
                "metres a hex",
            );
            number(
                ui,
                scope,
                "North",
                &path.key("north"),
                "degrees to the right",
            );
        }
        Table => fields::row(ui, scope, "Table", &path.key("table")),
        Text => {
            Field::new("Words of the panel", &path.key("text"))
                .prose(5)
                .show(ui, scope);
        }
        Picture => fields::row(ui, scope, "Picture", &path.key("picture")),
        _ => {}
    }
    if kind != Compass {
        number(ui, scope, "Width", &path.key("width"), "hexes");
    }
    if matches!(kind, HoldingBox | Picture) {
        number(ui, scope, "Height", &path.key("height"), "hexes");
    }
}

fn number(ui: &mut Ui, scope: &mut Scope, label: &str, path: &Path, unit: &str) {
    labelled(ui, label, |ui| {
        let mut field = Field::new(label, path).width(60.0);
        if unit == "hexes" {
            field = field.placeholder("to fit");
        }
        field.show(ui, scope);
        widgets::beside(ui, unit);
    });
}
