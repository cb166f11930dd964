//! What the tools draw with. Choosing a thing takes up the tool for it.

use crate::canvas::paint_in;
use crate::state::{MapLayer, Scope, Selection, Tool};
use crate::theme::{self, ON_PAPER, RADIUS, color32, colors};
use crate::tools::paints_level;
use crate::widgets::Control;
use crate::widgets::{self, Button, Row, icons, line_of_text, note, segmented};
use crate::workspaces::looks;
use egui::{Align2, Painter, Rect, Response, Sense, StrokeKind, Ui, vec2};
use indexmap::IndexSet;
use sandtable_format::edit::ChartPart;
use sandtable_format::model::{BoxKind, Kind, MoveCost, name_or_id, paths};
use sandtable_scene::{Drawing, ink};

pub fn show(ui: &mut Ui, scope: &mut Scope) {
    part_of_chart(ui, scope, "Terrain", "Move", &[ChartPart::Terrain], terrain);
    part_of_chart(
        ui,
        scope,
        "Hexsides and roads",
        "",
        &[ChartPart::Hexsides, ChartPart::Roads],
        lines,
    );
    part(ui, "Track boxes", |_| {}, |ui| boxes(ui, scope));
    part(ui, "Elevation", |_| {}, |ui| levels(ui, scope));
    let mut adds_zone = false;
    part(
        ui,
        "Zones",
        |ui| {
            adds_zone = Button::icon_only(icons::PLUS, "Add a zone")
                .height(20.0)
                .clicked(ui)
        },
        |ui| zones(ui, scope),
    );
    if adds_zone {
        scope.edit("Add a zone", |edit, desk| {
            let id = edit.add_zone()?;
            desk.take_up(Tool::ZONE);
            desk.spotlight
                .give_keyboard_to(paths::zone(&id).key("name"));
            desk.selection = Selection::Zone(id);
            Ok(())
        });
    }
    part(ui, "Layers", |_| {}, |ui| layers(ui, scope));
}

fn part(ui: &mut Ui, title: &str, extra: impl FnOnce(&mut Ui), contents: impl FnOnce(&mut Ui)) {
    widgets::block(ui, 6, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(-3.0);
        inset(ui, |ui| widgets::heading(ui, title, extra));
        ui.add_space(4.0);
        contents(ui);
        ui.add_space(-3.0);
    });
}

/// With a “+” that opens the gallery.
fn part_of_chart(
    ui: &mut Ui,
    scope: &mut Scope,
    title: &str,
    remark: &str,
    parts: &[ChartPart],
    rows: fn(&mut Ui, &mut Scope),
) {
    let mut opener = None;
    let extra = |ui: &mut Ui| {
        opener = Some(looks::add_button(ui, parts));
        if !remark.is_empty() {
            note(ui, remark);
        }
    };
    part(ui, title, extra, |ui| rows(ui, scope));
    if let Some(opener) = &opener {
        looks::gallery(opener, scope, parts);
    }
}

fn inset(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::Frame::new()
        .inner_margin(egui::Margin::symmetric(8, 0))
        .show(ui, contents);
}

/// Each distinct cost, as in “2 / 3”.
fn costs(cost: Option<&MoveCost>, sign: &str) -> String {
    let distinct: IndexSet<_> = match cost {
        Some(MoveCost::Same(cost)) => [cost.to_string()].into(),
        Some(MoveCost::ByClass(costs)) => costs.values().map(ToString::to_string).collect(),
        None => IndexSet::new(),
    };
    distinct
        .iter()
        .map(|cost| {
            if cost == "no" {
                cost.clone()
            } else {
                format!("{sign}{cost}")
            }
        })
        .collect::<Vec<_>>()
        .join(" / ")
}

fn costs_in_words(cost: Option<&MoveCost>) -> String {
    let by_class = match cost {
        Some(MoveCost::Same(cost)) => vec![cost.to_string()],
        Some(MoveCost::ByClass(costs)) => costs
            .iter()
            .map(|(class, cost)| format!("{class} {cost}"))
            .collect(),
        None => return "It has no movement cost yet.".into(),
    };
    format!(
        "Movement points to enter, where “no” is closed: {}.",
        by_class.join(", ")
    )
}

fn terrain(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let desk = &mut *scope.desk;
    let is_painting =
        (desk.map.tool.paints_terrain() || desk.map.tool == Tool::PICK) && !paints_level(desk);
    let mut rows = Vec::new();
    for (index, (id, terrain)) in game.terrain.iter().enumerate() {
        let name = game.name_of(Kind::Terrain, id);
        let cost = costs(terrain.cost.as_ref(), "");
        let row = Row {
            height: 35.0,
            lead: 36.0,
            ..Row::new(
                &name,
                &cost,
                is_painting && desk.map.terrain.as_ref() == Some(id),
            )
        };
        let row = row.show(ui, |painter, rect| {
            paint_in(
                painter,
                &sandtable_scene::terrain_swatch(scope.project.scenery.terrain[index].clone()),
                (2.0, 1.76),
                rect,
            )
        });
        let row = row.on_hover_text(format!(
            "{name}\n{}\nPress {} to paint with it. Right-click to change its look.",
            costs_in_words(terrain.cost.as_ref()),
            index + 1
        ));
        if row.clicked() {
            desk.take_up_terrain(id.clone());
        }
        rows.push(row);
    }
    ui.add_space(6.0);
    inset(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        let sizes = [(0, "1 hex"), (1, "7"), (2, "19")];
        if let Some(radius) = segmented(
            ui,
            ui.available_width(),
            &sizes,
            Some(desk.map.brush_radius),
        ) {
            desk.map.brush_radius = radius;
            desk.take_up(
                if matches!(desk.map.tool, Tool::LEVEL | Tool::ERASE) || desk.map.tool.is_shape() {
                    desk.map.tool
                } else {
                    Tool::BRUSH
                },
            );
        }
        widgets::fields::tick_box(ui, &mut desk.map.paints_second, "As a second terrain")
            .on_hover_text("Painting adds to what a hex has, as for a village in the woods. Shift takes it out again.");
    });
    looks::pickers_on_right_click(&rows, scope, &[ChartPart::Terrain]);
}

fn on_paper(painter: &Painter, rect: Rect, swatch: &Drawing) {
    painter.rect_filled(rect, 3, color32(ink::LEVELS[0]));
    paint_in(&painter.with_clip_rect(rect), swatch, (1.5, 1.0), rect);
}

fn lines(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let desk = &mut *scope.desk;
    let mut rows = Vec::new();
    let mut is_chosen = |name: String, cost: String, selected: bool, swatch: Drawing| {
        let row = Row {
            lead: 36.0,
            ..Row::new(&name, &cost, selected)
        };
        rows.push_mut(row.show(ui, |painter, rect| {
            on_paper(painter, rect.shrink(1.0), &swatch)
        }))
        .clicked()
    };
    for (index, (id, kind)) in game.hexsides.iter().enumerate() {
        let selected = desk.map.tool == Tool::HEXSIDE && desk.map.hexside.as_ref() == Some(id);
        if is_chosen(
            game.name_of(Kind::Hexside, id),
            costs(kind.cost.as_ref(), "+"),
            selected,
            sandtable_scene::hexside_swatch(scope.project.scenery.hexsides[index]),
        ) {
            desk.map.hexside = Some(id.clone());
            desk.take_up(Tool::HEXSIDE);
        }
    }
    for (index, (id, kind)) in game.roads.iter().enumerate() {
        let selected = desk.map.tool == Tool::ROAD && desk.map.road.as_ref() == Some(id);
        if is_chosen(
            game.name_of(Kind::Road, id),
            costs(kind.cost.as_ref(), ""),
            selected,
            sandtable_scene::road_swatch(scope.project.scenery.roads[index]),
        ) {
            desk.map.road = Some(id.clone());
            desk.take_up(Tool::ROAD);
        }
    }
    looks::pickers_on_right_click(&rows, scope, &[ChartPart::Hexsides, ChartPart::Roads]);
}

/// One of four choices across the palette.
fn tile(ui: &mut Ui, width: f32, height: f32, name: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
    response.describe(|| egui::WidgetInfo::selected(egui::Role::Button, true, selected, name));
    if selected || response.hovered() || response.has_focus() {
        let (fill, edge) = if selected {
            (colors(ui).tint, colors(ui).accent)
        } else {
            (colors(ui).hover, colors(ui).hover)
        };
        ui.painter()
            .rect(rect, RADIUS, fill, (1.0, edge), StrokeKind::Inside);
    }
    response
}

fn four_across(ui: &mut Ui, mut show: impl FnMut(&mut Ui, usize, f32)) {
    let width = ui.available_width() / 4.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for index in 0..4 {
            show(ui, index, width);
        }
    });
}

fn boxes(ui: &mut Ui, scope: &mut Scope) {
    four_across(ui, |ui, index, width| {
        let kind = BoxKind::ALL[index];
        let desk = &mut *scope.desk;
        let name = name_or_id(None, kind.word());
        let tile = tile(
            ui,
            width,
            52.0,
            &format!("{name} box"),
            desk.map.tool == Tool::BOX && desk.map.box_kind.unwrap_or(BoxKind::Town) == kind,
        );
        paint_in(
            ui.painter(),
            &sandtable_scene::box_swatch(kind),
            (4.4, 3.2),
            Rect::from_center_size(
                tile.rect.center_top() + vec2(0.0, 18.0),
                vec2(width - 9.0, 27.0),
            ),
        );
        line_of_text(
            ui,
            tile.rect.center_bottom() - vec2(0.0, 11.0),
            Align2::CENTER_CENTER,
            &name,
            theme::body(11.5),
            colors(ui).second,
            width,
        );
        let about = match kind {
            BoxKind::Town => {
                "A town on an approach track: the place beside the map where reinforcements gather"
            }
            BoxKind::Travel => "A stretch of road on an approach track",
            BoxKind::Delay => {
                "A bad stretch of an approach track: units roll a die to get out of it"
            }
            BoxKind::Entry => "The end of an approach track, which leads onto hexes of the map",
        };
        if tile.on_hover_text(about).clicked() {
            desk.map.box_kind = Some(kind);
            desk.take_up(Tool::BOX);
        }
    });
}

fn levels(ui: &mut Ui, scope: &mut Scope) {
    four_across(ui, |ui, index, width| {
        let level = index as i32;
        let desk = &mut *scope.desk;
        let tile = tile(
            ui,
            width,
            32.0,
            &format!("Level {level}"),
            paints_level(desk) && desk.map.level == level,
        );
        ui.painter()
            .rect_filled(tile.rect.shrink(3.5), 4, color32(ink::level(level)));
        line_of_text(
            ui,
            tile.rect.center(),
            Align2::CENTER_CENTER,
            &level.to_string(),
            theme::bold(12.0),
            ON_PAPER.text,
            width,
        );
        if tile.clicked() {
            desk.take_up_level(level);
        }
    });
    ui.add_space(4.0);
    inset(ui, |ui| {
        ui.horizontal(|ui| {
            if let Some(level) =
                widgets::stepper(ui, "Level to paint", scope.desk.map.level, -99..=99)
            {
                scope.desk.take_up_level(level);
            }
            widgets::beside(ui, "any level");
        });
    });
}

fn zones(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let ink = colors(ui).second;
    for id in game.map.iter().flat_map(|map| map.zones.keys()) {
        let name = game.name_of(Kind::Zone, id);
        let selection = Selection::Zone(id.clone());
        let row = Row {
            lead: 16.0,
            height: 26.0,
            ..Row::new(&name, "", scope.desk.selection == selection)
        };
        if row
            .show(ui, |painter, rect| {
                icons::ZONE.paint(painter, rect.center(), ink)
            })
            .clicked()
        {
            scope.desk.selection = selection;
            scope.desk.take_up(Tool::ZONE);
        }
    }
}

fn layers(ui: &mut Ui, scope: &mut Scope) {
    for layer in MapLayer::ALL {
        let colors = colors(ui);
        let is_shown = scope.desk.shows(layer);
        let is_locked = scope.desk.map.locked.contains(&layer);
        let (icon, ink) = if is_shown {
            (icons::EYE, colors.second)
        } else {
            (icons::EYE_SHUT, colors.faint)
        };
        let state = if !is_shown {
            "hidden"
        } else if is_locked {
            "locked"
        } else {
            ""
        };
        let row = Row {
            lead: 16.0,
            height: 26.0,
            trail: if layer.can_be_locked() { 20.0 } else { 0.0 },
            ..Row::new(layer.name(), state, false)
        }
        .show(ui, |painter, rect| icon.paint(painter, rect.center(), ink));
        if row
            .clone()
            .on_hover_text(if is_shown {
                "Click to hide"
            } else {
                "Click to show"
            })
            .clicked()
        {
            scope.desk.canvas.toggle(layer);
        }
        if layer.can_be_locked() {
            let (icon, verb) = if is_locked {
                (icons::LOCKED, "Unlock")
            } else {
                (icons::UNLOCKED, "Lock")
            };
            let lock = Button::icon_only(icon, format!("{verb} {}", layer.name().to_lowercase()))
                .height(24.0)
                .selected(is_locked);
            if lock.clicked(&mut widgets::within(
                ui,
                layer.name(),
                row.rect.with_min_x(row.rect.right() - 25.0),
            )) && !scope.desk.map.locked.remove(&layer)
            {
                scope.desk.map.locked.insert(layer);
            }
        }
    }
}
