//! Ready-made terrains, hexsides and roads to add to the game.

use crate::state::{Notice, Scope, Tool, Workspace};
use crate::widgets::looks::{paint_swatch, ready_made_swatch, tile, tiles};
use crate::widgets::{self, Button, icons, note};
use egui::{Popup, PopupCloseBehavior, Response, Ui};
use sandtable_format::document::Value;
use sandtable_format::edit::{ChartPart, ReadyMade};

/// A “+” for a heading of the palette, to open the [`gallery`] with.
pub fn add_button(ui: &mut Ui, parts: &[ChartPart]) -> Response {
    let name = match parts {
        [ChartPart::Terrain] => "Add a terrain",
        _ => "Add a hexside or road",
    };
    Button::icon_only(icons::PLUS, name).height(20.0).show(ui)
}

/// What a button opens.
pub fn gallery(opener: &Response, scope: &mut Scope, parts: &[ChartPart]) {
    let popup = Popup::menu(opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.frame(super::frame(&opener.ctx)).show(|ui| {
        ui.set_width(super::WIDTH);
        ui.spacing_mut().item_spacing.y = 6.0;
        for &part in parts {
            widgets::heading(ui, &format!("Ready-made {}", part.title()), |_| {});
            tiles(ui, |ui| {
                for kind in ReadyMade::all(part) {
                    offer(ui, scope, kind);
                }
            });
        }
        note(
            ui,
            "Costs are under Rules. Right-click a row of the palette to change its look.",
        );
    });
}

fn offer(ui: &mut Ui, scope: &mut Scope, kind: &'static ReadyMade) {
    let name = format!("Add {}", kind.name.to_lowercase());
    let tile = tile(ui, &name, &kind.name, false, |painter, rect| {
        paint_swatch(painter, kind.part, &ready_made_swatch(kind), rect)
    });
    if tile.on_hover_text(effects(kind)).clicked() {
        ui.close();
        scope.edit(name, move |edit, desk| {
            let row = edit.add_ready_made(kind)?;
            if desk.workspace == Workspace::Map {
                let (tool, advice) = match kind.part {
                    ChartPart::Terrain => {
                        desk.map.terrain = Some(row.last().into());
                        (Tool::BRUSH, "Paint it on the map.")
                    }
                    ChartPart::Hexsides => {
                        desk.map.hexside = Some(row.last().into());
                        (Tool::HEXSIDE, "Drag along hexsides to draw it.")
                    }
                    ChartPart::Roads => {
                        desk.map.road = Some(row.last().into());
                        (Tool::ROAD, "Drag from hex to hex to draw it.")
                    }
                };
                desk.take_up(tool);
                desk.notice = Some(Notice::done(format!("Added {}. {advice}", kind.name)));
            }
            Ok(())
        });
    }
}

/// “Costs 2 · shifts attacks -1 · blocks sight”.
fn effects(kind: &ReadyMade) -> String {
    let tell = |(key, value): (&str, &Value)| match key {
        "move" if value.as_text().is_some() => Some("Closed to movement".into()),
        "move" if kind.part == ChartPart::Hexsides => Some(format!("Costs {value} more")),
        "move" => Some(format!("Costs {value}")),
        "shift" => Some(format!("column shift {value}")),
        "defense_times" => Some(format!("defence × {value}")),
        "blocks_sight" => Some("blocks sight".into()),
        "one_way" => Some("uphill only".into()),
        _ => None,
    };
    let entries = kind.entries.as_table().into_iter().flatten();
    Vec::from_iter(entries.filter_map(|(key, value)| tell((key, value)))).join(" · ")
}
