//! What the tools draw with. Choosing a thing takes up the tool for it.

mod layers;
mod strip;

use crate::canvas::paint_in;
use crate::state::{Desk, Scope, Selection, Tool};
use crate::theme::{self, ON_PAPER, RADIUS, color32, colors};
use crate::tools::paints_level;
use crate::widgets::Control;
use crate::widgets::folding::{self, Edge, SidePanel};
use crate::widgets::{self, Button, Row, icons, line_of_text, note, segmented};
use crate::workspaces::looks;
use egui::{Align2, Painter, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};
use indexmap::IndexSet;
use sandtable_format::edit::ChartPart;
use sandtable_format::model::{
    BoxKind, Cost, Game, HexsideId, Kind, MoveCost, RoadId, TerrainId, name_or_id, paths,
};
use sandtable_scene::{Drawing, ink};

/// In a narrower window it starts folded, so that the map has most of the room.
const WIDE_WINDOW: f32 = 1600.0;

/// Whole, or folded to a strip.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let is_narrow = ui.ctx().content_rect().width() < WIDE_WINDOW;
    let panel = SidePanel::new("the palette", Edge::Left, 196.0).folded_at_first(is_narrow);
    let is_map_only = folding::is_map_only(ui.ctx());
    if scope.desk.map.tool == Tool::ZONE && !is_map_only {
        // The strip has no room for the names of zones.
        panel.show_open(ui, |ui| whole(ui, scope));
    } else if panel.is_folded(ui.ctx()) && !is_map_only {
        panel.show_strip(ui, strip::WIDTH, |ui| strip::show(ui, scope));
    } else {
        panel.show(ui, |ui| whole(ui, scope));
    }
}

fn whole(ui: &mut Ui, scope: &mut Scope) {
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
    part(ui, "Layers", |_| {}, |ui| layers::show(ui, scope));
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
    let words = |cost: &Cost| match cost {
        Cost::Points(points) => points.to_string(),
        Cost::Forbidden(_) => "closed".into(),
    };
    let by_class = match cost {
        Some(MoveCost::Same(cost)) => vec![words(cost)],
        Some(MoveCost::ByClass(costs)) => costs
            .iter()
            .map(|(class, cost)| format!("{class} {}", words(cost)))
            .collect(),
        None => return "It has no movement cost yet.".into(),
    };
    format!("Movement points to enter: {}.", by_class.join(", "))
}

fn is_painted(desk: &Desk, terrain: &TerrainId) -> bool {
    let tool = desk.map.tool;
    (tool.paints_terrain() || tool == Tool::PICK)
        && !paints_level(desk)
        && desk.map.terrain.as_ref() == Some(terrain)
}

fn terrain_tip(game: &Game, index: usize) -> String {
    let Some((id, terrain)) = game.terrain.get_index(index) else {
        return String::new();
    };
    format!(
        "{}\n{}\nPress {} to paint with it. Right-click to change its look.",
        game.name_of(Kind::Terrain, id),
        costs_in_words(terrain.cost.as_ref()),
        index + 1
    )
}

fn terrain(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let desk = &mut *scope.desk;
    let mut rows = Vec::new();
    for (index, (id, terrain)) in game.terrain.iter().enumerate() {
        let name = game.name_of(Kind::Terrain, id);
        let cost = costs(terrain.cost.as_ref(), "");
        let row = Row {
            height: 35.0,
            lead: 36.0,
            ..Row::new(&name, &cost, is_painted(desk, id))
        };
        let row = row.show(ui, |painter, rect| {
            paint_in(
                painter,
                &sandtable_scene::terrain_swatch(scope.project.scenery.terrain[index].clone()),
                (2.0, 1.76),
                rect,
            )
        });
        let row = row.on_hover_text(terrain_tip(game, index));
        if row.clicked() {
            desk.take_up_terrain(id.clone());
        }
        rows.push(row);
    }
    ui.add_space(6.0);
    inset(ui, |ui| brush(ui, desk));
    looks::pickers_on_right_click(&rows, scope, &[ChartPart::Terrain]);
}

/// The brush's size, and whether it adds to a hex's terrain.
fn brush(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().item_spacing.y = 6.0;
    let sizes = [(0, "1 hex"), (1, "7"), (2, "19")];
    let width = ui.available_width();
    if let Some(radius) = segmented(ui, width, &sizes, Some(desk.map.brush_radius)) {
        let tool = desk.map.tool;
        let has_radius = matches!(tool, Tool::LEVEL | Tool::ERASE) || tool.is_shape();
        desk.map.brush_radius = radius;
        desk.take_up(if has_radius { tool } else { Tool::BRUSH });
    }
    let tip =
        "Painting adds to what a hex has, as for a village in the woods. Shift takes it out again.";
    widgets::fields::tick_box(ui, &mut desk.map.paints_second, "As a second terrain")
        .on_hover_text(tip);
}

fn on_paper(painter: &Painter, rect: Rect, swatch: &Drawing) {
    painter.rect_filled(rect, 3, color32(ink::LEVELS[0]));
    paint_in(&painter.with_clip_rect(rect), swatch, (1.5, 1.0), rect);
}

/// A kind of hexside or of road.
struct LineKind {
    id: LineId,
    name: String,
    cost: String,
    swatch: Drawing,
    is_in_hand: bool,
}

enum LineId {
    Hexside(HexsideId),
    Road(RoadId),
}

impl LineKind {
    fn take_up(&self, desk: &mut Desk) {
        match &self.id {
            LineId::Hexside(id) => {
                desk.map.hexside = Some(id.clone());
                desk.take_up(Tool::HEXSIDE);
            }
            LineId::Road(id) => {
                desk.map.road = Some(id.clone());
                desk.take_up(Tool::ROAD);
            }
        }
    }
}

fn lines_in_game(scope: &Scope) -> Vec<LineKind> {
    let game = scope.game();
    let scenery = &scope.project.scenery;
    let map = &scope.desk.map;
    let mut lines = Vec::new();
    for (index, (id, kind)) in game.hexsides.iter().enumerate() {
        lines.push(LineKind {
            id: LineId::Hexside(id.clone()),
            name: game.name_of(Kind::Hexside, id),
            cost: costs(kind.cost.as_ref(), "+"),
            swatch: sandtable_scene::hexside_swatch(scenery.hexsides[index]),
            is_in_hand: map.tool == Tool::HEXSIDE && map.hexside.as_ref() == Some(id),
        });
    }
    for (index, (id, kind)) in game.roads.iter().enumerate() {
        lines.push(LineKind {
            id: LineId::Road(id.clone()),
            name: game.name_of(Kind::Road, id),
            cost: costs(kind.cost.as_ref(), ""),
            swatch: sandtable_scene::road_swatch(scenery.roads[index]),
            is_in_hand: map.tool == Tool::ROAD && map.road.as_ref() == Some(id),
        });
    }
    lines
}

fn lines(ui: &mut Ui, scope: &mut Scope) {
    let mut rows = Vec::new();
    for line in lines_in_game(scope) {
        let row = Row {
            lead: 36.0,
            ..Row::new(&line.name, &line.cost, line.is_in_hand)
        };
        let row = row.show(ui, |painter, rect| {
            on_paper(painter, rect.shrink(1.0), &line.swatch)
        });
        if row.clicked() {
            line.take_up(scope.desk);
        }
        rows.push(row);
    }
    looks::pickers_on_right_click(&rows, scope, &[ChartPart::Hexsides, ChartPart::Roads]);
}

/// A choice that is shown by a picture.
fn tile(ui: &mut Ui, size: Vec2, name: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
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
        let tile = box_tile(ui, scope, kind, vec2(width, 52.0));
        line_of_text(
            ui,
            tile.center_bottom() - vec2(0.0, 11.0),
            Align2::CENTER_CENTER,
            &name_or_id(None, kind.word()),
            theme::body(11.5),
            colors(ui).second,
            width,
        );
    });
}

fn box_tile(ui: &mut Ui, scope: &mut Scope, kind: BoxKind, size: Vec2) -> Rect {
    let desk = &mut *scope.desk;
    let name = format!("{} box", name_or_id(None, kind.word()));
    let is_in_hand =
        desk.map.tool == Tool::BOX && desk.map.box_kind.unwrap_or(BoxKind::Town) == kind;
    let tile = tile(ui, size, &name, is_in_hand);
    let middle = tile.rect.center_top() + vec2(0.0, 16.5);
    let picture = Rect::from_center_size(middle, vec2(size.x - 9.0, 27.0));
    paint_in(
        ui.painter(),
        &sandtable_scene::box_swatch(kind),
        (4.4, 3.2),
        picture,
    );
    let about = match kind {
        BoxKind::Town => {
            "A town on an approach track: the place beside the map where reinforcements gather"
        }
        BoxKind::Travel => "A stretch of road on an approach track",
        BoxKind::Delay => "A bad stretch of an approach track: units roll a die to get out of it",
        BoxKind::Entry => "The end of an approach track, which leads onto hexes of the map",
    };
    if tile.clicked() {
        desk.map.box_kind = Some(kind);
        desk.take_up(Tool::BOX);
    }
    tile.on_hover_text(format!("{name}\n{about}")).rect
}

fn level_tile(ui: &mut Ui, scope: &mut Scope, level: i32, size: Vec2) {
    let desk = &mut *scope.desk;
    let name = format!("Level {level}");
    let tile = tile(
        ui,
        size,
        &name,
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
        size.x,
    );
    if tile
        .on_hover_text(format!("Paint ground at level {level}"))
        .clicked()
    {
        desk.take_up_level(level);
    }
}

fn levels(ui: &mut Ui, scope: &mut Scope) {
    four_across(ui, |ui, index, width| {
        level_tile(ui, scope, index as i32, vec2(width, 32.0));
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
