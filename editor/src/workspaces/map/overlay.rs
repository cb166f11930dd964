//! What the Map workspace draws over the sheet: zones, the selection, and what a click would do.

use crate::canvas::{Stage, marks};
use crate::state::{Desk, MapLayer, Pile, Project, Scope, Selection, Tool};
use crate::theme::ON_PAPER;
use crate::tools::{self, Erasing, Hold, Stroke};
use crate::widgets;
use crate::widgets::pieces;
use egui::Ui;
use kurbo::{Point, Rect};
use sandtable_format::document::Value;
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{BoxId, BoxKind, Kind, box_size};
use sandtable_scene::{Card, Drawing, Face, Pen, PlacedName, box_outline, ink, terrain_look};
use std::collections::HashSet;

/// From the lowest layer to the highest, counters included.
pub fn draw(ui: &Ui, scope: &mut Scope, stage: &Stage, stroke: Option<&Stroke>) {
    let project = scope.project;
    let desk = &*scope.desk;
    areas(scope, stage);
    stage.draw(|drawing| selected_place(drawing, scope));
    let selected = selected_piles(project, desk);
    stage.draw(|drawing| {
        for pile in &selected {
            marks::selected_pile(drawing, pile);
        }
    });
    if desk.shows(MapLayer::Counters) {
        stage.draw_counters(project, &project.decoys);
    }
    stage.draw_pieces(project, desk, &project.piles);
    stage.draw(|drawing| over_panels(drawing, scope));
    if desk.shows(MapLayer::Counters) {
        crate::canvas::state_markers::at_start(stage, project);
    }
    if desk.shows(MapLayer::Changes) {
        super::amended::draw(stage, project, desk, stroke.is_none());
    }
    if desk.shows(MapLayer::Findings) {
        marks::findings(stage, project);
    }
    if desk.map.draft.is_some() {
        return super::reshaping::draw(scope, stage);
    }
    stage.draw(|drawing| selected_hexes(drawing, scope, stage, stroke));
    let is_carrying = egui::DragAndDrop::has_any_payload(ui.ctx());
    let dragged = stroke
        .filter(|stroke| stroke.has_moved)
        .map(|stroke| &stroke.hold);
    if let Some(point) = stage.pointer() {
        if is_carrying || matches!(dragged, Some(Hold::Units(_))) {
            drop_target(scope, stage, point, dragged);
        } else if let Some(Hold::Box(id, _)) = dragged {
            link_target(project, stage, id, point);
        } else if !stage.is_panning {
            stage.draw(|drawing| preview(drawing, scope, stage, point, stroke));
        }
    }
    if let [pile] = selected[..]
        && pile.units.len() > 1
        && scope.desk.map.tool == Tool::SELECT
        && dragged.is_none()
    {
        fan_out(ui, scope, stage, pile, is_carrying);
    }
}

/// The hex, box or track that is selected.
fn selected_place(drawing: &mut Drawing, scope: &Scope) {
    let project = scope.project;
    let outline = match &scope.desk.selection {
        Selection::Hex(hex) => marks::outline(project, &SheetPlace::Hex(*hex)),
        Selection::Box(id) => marks::outline(project, &SheetPlace::Box(id.clone())),
        Selection::Track(id) if let Some(card) = project.sheet.card_of(id) => {
            Drawing::square(card.rect).into()
        }
        _ => return,
    };
    marks::selected(drawing, outline);
}

/// The stacks on show that have a selected unit.
fn selected_piles<'a>(project: &'a Project, desk: &Desk) -> Vec<&'a Pile> {
    if !desk.shows(MapLayer::Counters) || desk.selected_units().is_empty() {
        return Vec::new();
    }
    let chosen: HashSet<_> = desk.selected_units().iter().collect();
    let is_selected = |pile: &&Pile| pile.ids().any(|id| chosen.contains(id));
    project.piles.iter().filter(is_selected).collect()
}

/// An arrow to what a dragged box would be linked to.
fn link_target(project: &Project, stage: &Stage, id: &BoxId, point: Point) {
    if let Some(target) = tools::link_target(project, id, point)
        && let Some(site) = project.sheet.boxes.get(id)
    {
        stage.draw(|drawing| {
            marks::legal(drawing, marks::outline(project, &target), false);
            marks::arrow(drawing, &[site.rect.center(), point], stage.camera.scale);
        });
    }
}

fn selected_hexes(drawing: &mut Drawing, scope: &Scope, stage: &Stage, stroke: Option<&Stroke>) {
    if let Selection::Hexes(hexes) = &scope.desk.selection {
        marks::area(
            drawing,
            stage,
            scope.project,
            hexes.iter().copied(),
            ink::ACCENT,
        );
    }
    if let Some(Stroke {
        hold: Hold::Marquee { trail, .. },
        ..
    }) = stroke
    {
        let outline = tools::marquee::outline(scope.desk.map.tool, trail);
        if outline.len() > 2 {
            drawing.outline(outline.clone(), Pen::pixels(ink::WHITE, 3.0));
            drawing.outline(
                outline,
                Pen::pixels(ink::INK, 1.2).dashed(6.0 / stage.camera.scale),
            );
        }
    }
}

/// The selected panel, and the invitation to lay out a track. That covers panels, so it waits for the tool.
fn over_panels(drawing: &mut Drawing, scope: &Scope) {
    let sheet = &scope.project.sheet;
    for card in &sheet.cards {
        let is_empty = match &card.track {
            Some(id) => scope.game().tracks[id].boxes.is_empty(),
            None => scope.desk.map.tool == Tool::BOX,
        };
        if is_empty {
            invite(drawing, card);
        }
    }
    if let Selection::Panel(id) = &scope.desk.selection
        && let Some(site) = sheet.panel(id)
    {
        marks::selected(
            drawing,
            Drawing::square(site.rect.inflate(0.08, 0.08)).into(),
        );
        if let Some(handle) = site.handle() {
            drawing.fill(Drawing::square(handle), ink::WHITE);
            marks::selected(drawing, Drawing::square(handle).into());
        }
    }
}

/// What to do with a card that has no box yet.
fn invite(drawing: &mut Drawing, card: &Card) {
    if card.track.is_none() {
        // The panel that lies here for now begins a little higher.
        drawing.fill(Drawing::square(card.rect.inflate(0.1, 0.6)), ink::SHEET);
        drawing.plate(
            Drawing::rounded(card.rect, 0.3),
            ink::SHEET,
            Pen::pixels(ink::RULE, 1.5).dashed(0.3),
        );
    }
    for (line, text) in [
        "Room for an approach track.",
        "Choose a track box in the palette,",
        "then click here.",
    ]
    .into_iter()
    .enumerate()
    {
        drawing.text(
            text,
            card.rect.center() + (0.0, line as f64 - 1.0),
            Face::SerifItalic,
            0.72,
            ink::SOFT_INK,
        );
    }
}

/// Zones, and the hexes that are being picked.
fn areas(scope: &Scope, stage: &Stage) {
    let project = scope.project;
    let desk = &*scope.desk;
    let ground = scope.project.ground();
    for id in scope.game().map.iter().flat_map(|map| map.zones.keys()) {
        let is_selected = desk.selection == Selection::Zone(id.clone());
        if is_selected || desk.shows(MapLayer::Zones) || desk.map.tool == Tool::ZONE {
            let hexes = ground.resolve(&[id]);
            let color = if is_selected { ink::ACCENT } else { ink::HINT };
            stage
                .draw(|drawing| marks::area(drawing, stage, project, hexes.iter().copied(), color));
            let middle = hexes
                .get_index(hexes.len() / 2)
                .map(|&hex| ground.layout.centre(hex));
            if let Some(at) = middle {
                marks::tag(
                    stage,
                    at,
                    &scope.game().name_of(Kind::Zone, id),
                    if is_selected {
                        ON_PAPER.accent
                    } else {
                        ON_PAPER.hint
                    },
                );
            }
        }
    }
    if let Some(listed) = desk
        .map
        .picking
        .as_ref()
        .and_then(|picking| project.value(&picking.list))
    {
        let hexes = ground.resolve(
            &listed
                .members()
                .iter()
                .filter_map(Value::as_text)
                .collect::<Vec<_>>(),
        );
        stage.draw(|drawing| marks::area(drawing, stage, project, hexes, ink::ACCENT));
    }
}

fn drop_target(scope: &Scope, stage: &Stage, point: Point, hold: Option<&Hold>) {
    let project = scope.project;
    stage.draw(|drawing| {
        if let Some(place) = project.place_at(point) {
            marks::legal(drawing, marks::outline(project, &place), false);
        }
    });
    if let Some(Hold::Units(units)) = hold {
        let from = project
            .piles
            .iter()
            .find(|pile| pile.ids().any(|id| units.contains(id)));
        let lifted = from.map(|pile| Pile {
            point,
            units: pile
                .units
                .iter()
                .filter(|(id, ..)| units.contains(id))
                .cloned()
                .collect(),
            ..pile.clone()
        });
        stage.draw_counters(project, lifted.as_slice());
    }
}

fn preview(
    drawing: &mut Drawing,
    scope: &Scope,
    stage: &Stage,
    point: Point,
    stroke: Option<&Stroke>,
) {
    let project = scope.project;
    let desk = &*scope.desk;
    let ground = scope.project.ground();
    let layout = ground.layout;
    let hex = ground.layout.hex_at(point);
    let trail = Pen::pixels(ink::ACCENT, 3.0);
    let erasing = if stroke.is_some() {
        Erasing::Terrain
    } else {
        Erasing::at(desk, ground, point)
    };
    match (desk.map.tool, erasing, stroke.map(|stroke| &stroke.hold)) {
        (Tool::BOX, _, None)
            if desk.map.picking.is_none() && project.sheet.box_at(point).is_none() =>
        {
            preview_box(drawing, scope, point)
        }
        (Tool::SELECT | Tool::NAME, _, None)
            if let Some(name) = name_under_pointer(scope, point) =>
        {
            drawing.outline(
                Drawing::rounded(name.bounds, 0.15),
                Pen::pixels(ink::ACCENT, 1.2).dashed(0.15),
            );
            if desk.map.tool == Tool::NAME && ground.contains(hex) {
                marks::rim(drawing, layout, &[hex].into(), ink::ACCENT);
            }
        }
        (_, _, Some(Hold::Name { .. })) => {}
        _ if !ground.contains(hex) => {}
        _ if desk.map.picking.is_some() => marks::area(drawing, stage, project, [hex], ink::ACCENT),
        (_, _, Some(Hold::Corner(corner))) => {
            drawing.line([layout.corner_point(*corner), point], trail)
        }
        (_, _, Some(Hold::Road(from))) => drawing.line([layout.centre(*from), point], trail),
        (Tool::HEXSIDE, ..) | (Tool::ERASE, Erasing::Hexsides, _) => {
            if let Some(ends) = layout.ends(layout.hexside_near(point)) {
                drawing.line(ends.map(|end| layout.corner_point(end)), trail);
            }
        }
        (_, _, Some(Hold::Marquee { .. } | Hold::Patch(..))) => {}
        (_, _, Some(Hold::Shape(_))) => drawing.line(
            [
                layout.centre(layout.hex_at(stroke.map_or(point, |it| it.origin))),
                layout.centre(hex),
            ],
            trail,
        ),
        (Tool::BRUSH | Tool::LEVEL | Tool::LINE | Tool::RING, ..)
        | (Tool::ERASE, Erasing::Terrain, _) => preview_brush(drawing, scope, hex, stroke),
        (Tool::ERASE, Erasing::Roads, _) => {
            for other in ground
                .neighbours(hex)
                .filter(|&other| !ground.roads(Hexside::between(hex, other)).is_empty())
            {
                drawing.line([layout.centre(hex), layout.centre(other)], trail);
            }
        }
        (Tool::SELECT | Tool::BOX, ..) => {}
        _ => marks::rim(drawing, layout, &[hex].into(), ink::ACCENT),
    }
}

/// Where a click would put a new track box.
fn preview_box(drawing: &mut Drawing, scope: &Scope, point: Point) {
    let Some(card) = scope.project.sheet.card_near(point) else {
        return;
    };
    let kind = scope.desk.map.box_kind.unwrap_or(BoxKind::Town);
    let centre = tools::place_for_new_box(scope, card, kind, point);
    let rect = Rect::from_center_size(centre, box_size(kind));
    marks::legal(drawing, box_outline(kind, rect, card.beside), false);
}

/// The hexes under the brush. Until it is pressed, they have the colour that it would paint.
fn preview_brush(drawing: &mut Drawing, scope: &Scope, hex: Hex, stroke: Option<&Stroke>) {
    let desk = &*scope.desk;
    let game = scope.game();
    let ground = scope.project.ground();
    let hexes = tools::brush(desk, ground, hex);
    if stroke.is_none() && desk.map.tool != Tool::ERASE {
        let color = if tools::paints_level(desk) {
            ink::level(desk.map.level)
        } else {
            let terrain = desk.map.terrain.as_ref();
            let index = terrain.and_then(|id| game.terrain.get_index_of(id));
            terrain_look(game, index.unwrap_or(0)).color()
        };
        for &hex in &hexes {
            drawing.fill(ground.layout.outline(hex), color.faded(0.75));
        }
    }
    marks::rim(
        drawing,
        ground.layout,
        &hexes.into_iter().collect(),
        ink::ACCENT,
    );
}

/// The name that a drag would take. With the Select tool, a counter on it goes first.
fn name_under_pointer<'a>(scope: &Scope<'a>, point: Point) -> Option<PlacedName<'a>> {
    let name = tools::movable_name(scope, point)?;
    let takes_counters =
        scope.desk.map.tool == Tool::SELECT && scope.desk.can_change(MapLayer::Counters);
    let is_covered = takes_counters && scope.project.piles.iter().any(|pile| pile.covers(point));
    if is_covered || scope.desk.map.picking.is_some() {
        None
    } else {
        Some(name)
    }
}

/// Every counter of a stack, side by side above it, to be picked out one by one.
fn fan_out(ui: &Ui, scope: &mut Scope, stage: &Stage, pile: &Pile, is_carrying: bool) {
    const ACROSS: usize = 8;
    let anchor = stage.screen(pile.point);
    let canvas = stage.response.rect;
    if !canvas.contains(anchor) {
        return;
    }
    let (pivot, away) = if anchor.y > canvas.center().y {
        (egui::Align2::CENTER_BOTTOM, -1.0)
    } else {
        (egui::Align2::CENTER_TOP, 1.0)
    };
    let at = anchor + egui::vec2(0.0, away * (stage.camera.scale as f32 * 0.8 + 6.0));
    egui::Area::new(egui::Id::unique("fan"))
        .pivot(pivot)
        .fixed_pos(at)
        .constrain_to(canvas)
        .interactable(!is_carrying)
        .show(ui.ctx(), |ui| {
            ui.multiply_opacity(if is_carrying { 0.25 } else { 1.0 });
            egui::Frame::popup(ui.style())
                .inner_margin(8)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
                    for row in pile.units.chunks(ACROSS).take(6) {
                        ui.horizontal(|ui| {
                            for (id, step, order) in row {
                                pieces::unit_counter(ui, scope, id, *step, *order, 46.0);
                            }
                        });
                    }
                    widgets::note_the_rest(ui, pile.units.len(), 6 * ACROSS);
                });
        });
}
