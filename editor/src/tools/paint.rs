//! The tools that draw on the map: terrain, levels, hexsides, roads, names and lists of hexes.

use super::{Hold, Stroke};
use crate::state::{Desk, Layer, Notice, Scope, Selection, Tool};
use kurbo::{Line, ParamCurveNearest, Point};
use sandtable_engine::document::{Path, Value};
use sandtable_engine::hex::{Hex, Hexside};
use sandtable_engine::model::{Ground, Kind, paths};

/// The hexes that the brush covers. The preview and the edit both ask this.
pub fn brush(desk: &Desk, ground: &Ground, centre: Hex) -> Vec<Hex> {
    let mut hexes = ground.layout.disc(centre, desk.brush_radius);
    hexes.retain(|&hex| ground.contains(hex));
    hexes
}

/// What the eraser takes away.
#[derive(Clone, Copy, PartialEq)]
pub enum Erasing {
    Terrain,
    Hexsides,
    Roads,
}

impl Erasing {
    /// Whatever lies uppermost at a point, and is neither locked nor hidden.
    pub fn at(desk: &Desk, ground: &Ground, point: Point) -> Self {
        let (layout, hex) = (ground.layout, ground.layout.hex_at(point));
        let is_near = |from, to| Line::new(from, to).nearest(point, 0.01).distance_sq < 0.3 * 0.3;
        let has_road = |other| {
            !ground.roads(Hexside::between(hex, other)).is_empty() && is_near(layout.centre(hex), layout.centre(other))
        };
        let side = layout.hexside_near(point);
        let ends = layout.ends(side).filter(|_| !ground.hexside(side).is_empty());
        match ends.map(|ends| ends.map(|end| layout.corner_point(end))) {
            _ if desk.can_change(Layer::Roads) && ground.neighbours(hex).any(has_road) => Self::Roads,
            Some([from, to]) if desk.can_change(Layer::Hexsides) && is_near(from, to) => Self::Hexsides,
            _ => Self::Terrain,
        }
    }
}

/// The list of hexes that clicks now go into.
fn open_list(desk: &Desk) -> Option<Path> {
    match (&desk.picking, &desk.selection) {
        (Some(picking), _) => Some(picking.list.clone()),
        (None, Selection::Zone(id)) => Some(paths::zone(id).key("hexes")),
        _ => None,
    }
}

pub fn paints_level(desk: &Desk) -> bool {
    desk.tool == Tool::Level || (desk.tool.is_shape() && desk.map.shapes_level)
}

/// Why the layer that the tool draws on cannot be changed.
fn obstacle(desk: &Desk, erasing: Erasing) -> Option<String> {
    let layer = match (desk.tool, erasing) {
        _ if desk.picking.is_some() => return None,
        (Tool::Pick, _) => return None,
        (Tool::Hexside, _) | (Tool::Erase, Erasing::Hexsides) => Layer::Hexsides,
        (Tool::Road, _) | (Tool::Erase, Erasing::Roads) => Layer::Roads,
        (Tool::Name, _) => Layer::Names,
        (Tool::Zone, _) => Layer::Zones,
        _ if paints_level(desk) => Layer::Elevation,
        _ => Layer::Terrain,
    };
    // The zone tool shows the zones itself.
    let state = if desk.map.locked.contains(&layer) {
        "locked"
    } else {
        (!desk.shows(layer) && layer != Layer::Zones).then_some("hidden")?
    };
    Some(format!("The layer “{}” is {state}. Change that under Layers, at the foot of the palette.", layer.name()))
}

pub(super) fn press(scope: &mut Scope, stroke: &Stroke) -> Hold {
    let (project, ground, point) = (scope.project, scope.project.ground(), stroke.origin);
    let hex = ground.layout.hex_at(point);
    let picking_box = scope.desk.picking.clone().filter(|picking| picking.takes_box).zip(project.sheet.box_at(point));
    if let Some((picking, (id, _))) = picking_box {
        let id = Value::from(id);
        scope.edit("Choose where to enter", move |edit, _| edit.set(&picking.list, id));
        scope.desk.stop_picking();
        return Hold::Nothing;
    }
    let erasing = Erasing::at(scope.desk, ground, point);
    if let Some(reason) = obstacle(scope.desk, erasing) {
        scope.desk.notice = Some(Notice::problem(reason));
        return Hold::Nothing;
    }
    match (scope.desk.tool, erasing) {
        (tool, _) if tool == Tool::Zone || scope.desk.picking.is_some() => {
            let listed = open_list(scope.desk).and_then(|list| project.value(&list)).map_or(&[][..], Value::members);
            Hold::List(!stroke.keys.shift && !listed.contains(&(&ground.label(hex)).into()))
        }
        (Tool::Hexside, _) | (Tool::Erase, Erasing::Hexsides) => Hold::Corner(ground.layout.corner_near(point)),
        (Tool::Road, _) | (Tool::Erase, Erasing::Roads) => Hold::Road(hex),
        (Tool::Brush | Tool::Level | Tool::Erase, _) => Hold::Brush,
        (Tool::Line | Tool::Ring, _) => Hold::Shape(None),
        _ if !ground.contains(hex) => Hold::Nothing,
        (Tool::Fill, _) => {
            colour(scope, stroke, ground.patch(hex));
            Hold::Nothing
        }
        (Tool::Pick, _) => {
            let terrain = ground.terrain(hex).last().and_then(|&index| scope.game().terrain.get_index(index));
            scope.desk.terrain = terrain.map(|(id, _)| id.clone()).or(scope.desk.terrain.take());
            scope.desk.tool = Tool::Brush;
            Hold::Nothing
        }
        _ => Hold::Nothing,
    }
}

/// Gives hexes the terrain or level in hand, or takes it away.
pub(super) fn colour(scope: &mut Scope, stroke: &Stroke, hexes: Vec<Hex>) {
    let (desk, erasing) = (&*scope.desk, erases(scope, stroke));
    if paints_level(desk) {
        let level = if erasing { 0 } else { desk.level };
        return scope.edit_within(stroke.gesture, "Paint elevation", move |edit, _| edit.set_level(&hexes, level));
    }
    let is_second = desk.map.paints_second && desk.tool != Tool::Erase;
    let (verb, terrain) = match (erasing, is_second) {
        (true, false) => ("Erase to", scope.game().terrain.keys().next().cloned()),
        (true, true) => ("Take out", desk.terrain.clone()),
        (false, true) => ("Add", desk.terrain.clone()),
        (false, false) => (if desk.tool == Tool::Fill { "Fill with" } else { "Paint" }, desk.terrain.clone()),
    };
    let Some(terrain) = terrain else {
        return scope.desk.notice = Some(Notice::problem("The game has no terrain to paint with."));
    };
    let name = format!("{verb} {}", scope.game().name_of(Kind::Terrain, &terrain).to_lowercase());
    scope.edit_within(stroke.gesture, name, move |edit, _| {
        if is_second { edit.paint_second(&hexes, &terrain, !erasing) } else { edit.paint(&hexes, &terrain) }
    });
}

fn erases(scope: &Scope, stroke: &Stroke) -> bool {
    stroke.keys.shift || scope.desk.tool == Tool::Erase
}

pub(super) fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    let (ground, layout) = (scope.project.ground(), scope.project.ground().layout);
    // Pointer samples skip hexes, so each is joined to the last.
    let (hex, swept) = (layout.hex_at(point), layout.line(layout.hex_at(stroke.last), layout.hex_at(point)));
    match stroke.hold {
        Hold::Brush => {
            let hexes = swept.into_iter().flat_map(|hex| brush(scope.desk, ground, hex)).collect();
            colour(scope, stroke, hexes);
        }
        Hold::List(present) if swept.iter().any(|&hex| ground.contains(hex)) => {
            let game = scope.game();
            let listed = open_list(scope.desk).and_then(|list| scope.project.value(&list));
            let names_box = listed.and_then(Value::as_text).is_some_and(|id| game.find_box(id).is_some());
            scope.edit_within(
                stroke.gesture,
                if present { "Add hexes" } else { "Take out hexes" },
                move |edit, desk| {
                    if open_list(desk).is_none() {
                        desk.selection = Selection::Zone(edit.add_zone()?);
                    }
                    let Some(list) = open_list(desk) else { return Ok(()) };
                    if names_box {
                        edit.unset(&list)?;
                    }
                    edit.set_hexes(&list, &swept, present)
                },
            );
        }
        // A corner counts once the pointer is near it, so that a wavering hand leaves no spurs.
        Hold::Corner(last)
            if stroke.has_moved
                && (layout.corner_point(layout.corner_near(point)).distance(point) < 0.4
                    || layout.corner_point(last).distance(point) > 1.6) =>
        {
            let corner = layout.corner_near(point);
            draw_hexsides(scope, stroke, layout.border(last, corner));
            stroke.hold = Hold::Corner(corner);
        }
        Hold::Road(last)
            if hex != last && (layout.centre(hex).distance(point) < 0.7 || layout.distance(last, hex) > 1) =>
        {
            draw_road(scope, stroke, last, hex);
            stroke.hold = Hold::Road(hex);
        }
        _ => {}
    }
}

pub(super) fn release(scope: &mut Scope, stroke: &Stroke, point: Point) {
    let (ground, layout) = (scope.project.ground(), scope.project.ground().layout);
    let hex = layout.hex_at(point);
    match stroke.hold {
        Hold::Corner(last) if stroke.has_moved => {
            draw_hexsides(scope, stroke, layout.border(last, layout.corner_near(point)))
        }
        Hold::Corner(_) => draw_hexsides(scope, stroke, vec![layout.hexside_near(point)]),
        Hold::Road(last) if stroke.has_moved => draw_road(scope, stroke, last, hex),
        Hold::Road(_) if erases(scope, stroke) => {
            layout.neighbours(hex).into_iter().for_each(|other| draw_road(scope, stroke, hex, other))
        }
        Hold::Road(_) => {
            scope.desk.notice = Some(Notice::problem("A road runs from hex to hex: hold the button down and drag."))
        }
        Hold::Nothing
            if scope.desk.tool == Tool::Name && scope.desk.can_change(Layer::Names) && ground.contains(hex) =>
        {
            scope.desk.selection = Selection::Hex(hex);
            scope.desk.focus = Some(paths::place_name(&ground.label(hex)));
        }
        _ => {}
    }
}

fn draw_hexsides(scope: &mut Scope, stroke: &Stroke, sides: Vec<Hexside>) {
    let (layout, pointer) = (scope.project.ground().layout, stroke.last);
    match scope.desk.hexside.clone() {
        _ if erases(scope, stroke) => scope.edit_within(stroke.gesture, "Erase hexsides", move |edit, _| {
            sides.into_iter().try_for_each(|side| edit.erase_hexside(side))
        }),
        None => scope.desk.notice = Some(Notice::problem("The game has no kind of hexside to draw.")),
        Some(kind) => scope.edit_within(
            stroke.gesture,
            format!("Draw {}", scope.game().name_of(Kind::Hexside, &kind).to_lowercase()),
            move |edit, _| {
                sides.into_iter().try_for_each(|side| {
                    // A one-way kind counts from the side that the pointer is on.
                    let mut hexes = side.hexes();
                    hexes.sort_by(|&a, &b| {
                        layout.centre(a).distance(pointer).total_cmp(&layout.centre(b).distance(pointer))
                    });
                    edit.draw_hexside(&kind, hexes[0], hexes[1])
                })
            },
        ),
    }
}

fn draw_road(scope: &mut Scope, stroke: &Stroke, from: Hex, to: Hex) {
    let line = scope.project.ground().layout.line(from, to);
    match scope.desk.road.clone() {
        _ if erases(scope, stroke) => scope.edit_within(stroke.gesture, "Erase roads", move |edit, _| {
            line.windows(2).try_for_each(|step| edit.erase_road(Hexside::between(step[0], step[1])))
        }),
        None => scope.desk.notice = Some(Notice::problem("The game has no kind of road to draw.")),
        Some(kind) => scope.edit_within(
            stroke.gesture,
            format!("Draw {}", scope.game().name_of(Kind::Road, &kind).to_lowercase()),
            move |edit, _| line.windows(2).try_for_each(|step| edit.draw_road(&kind, step[0], step[1])),
        ),
    }
}
