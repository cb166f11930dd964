//! The tools that give hexes a terrain or a level.

use super::{Hold, Kit, PAN, Stroke, UNDRAW, may_change, name_in_hand};
use crate::state::{Desk, MapLayer, Notice, Scope, Tool};
use kurbo::Point;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Game, Ground, Kind};

pub const BRUSH: Kit = Kit {
    drag,
    ..Kit::new(Tool::BRUSH, press, |desk, game| {
        (
            format!("Click or drag to paint {}.", paint_in_hand(desk, game)),
            UNDRAW,
        )
    })
};

pub const LEVEL: Kit = Kit {
    drag,
    ..Kit::new(Tool::LEVEL, press, |desk, _| {
        (
            format!("Click or drag to set hexes to level {}.", desk.map.level),
            UNDRAW,
        )
    })
};

pub const FILL: Kit = Kit::new(Tool::FILL, fill, |desk, game| {
    (
        format!(
            "Click to fill a patch of like hexes with {}.",
            paint_in_hand(desk, game)
        ),
        &[PAN],
    )
});

pub const PICK: Kit = Kit::new(Tool::PICK, pick, |_, _| {
    ("Click a hex to take up its terrain.".into(), &[PAN])
});

/// The hexes that the brush covers. The preview and the edit both ask this.
pub fn brush(desk: &Desk, ground: &Ground, centre: Hex) -> Vec<Hex> {
    let mut hexes = ground.layout.disc(centre, desk.map.brush_radius);
    hexes.retain(|&hex| ground.contains(hex));
    hexes
}

/// Whether the tool in hand sets elevation, and not terrain.
pub fn paints_level(desk: &Desk) -> bool {
    desk.map.tool == Tool::LEVEL || (desk.map.tool.is_shape() && desk.map.shapes_level)
}

/// Gives hexes the terrain or level in hand, or takes it away.
pub(super) fn colour(scope: &mut Scope, stroke: &Stroke, hexes: Vec<Hex>) {
    let desk = &*scope.desk;
    let erasing = stroke.erases();
    if paints_level(desk) {
        let level = if erasing { 0 } else { desk.map.level };
        scope.edit_within(stroke.gesture, "Paint elevation", move |edit, _| {
            edit.set_level(&hexes, level)
        });
        return;
    }
    let is_second = desk.map.paints_second && desk.map.tool != Tool::ERASE;
    let mut terrain = desk.map.terrain.clone();
    let verb = if is_second && erasing {
        "Take out"
    } else if is_second {
        "Add"
    } else if erasing {
        terrain = scope.game().terrain.keys().next().cloned();
        "Erase to"
    } else if desk.map.tool == Tool::FILL {
        "Fill with"
    } else {
        "Paint"
    };
    let Some(terrain) = terrain else {
        scope.desk.notice = Some(Notice::problem("The game has no terrain to paint with."));
        return;
    };
    let name = format!(
        "{verb} {}",
        scope.game().name_of(Kind::Terrain, &terrain).to_lowercase()
    );
    scope.edit_within(stroke.gesture, name, move |edit, _| {
        if is_second {
            edit.paint_second(&hexes, &terrain, !erasing)
        } else {
            edit.paint(&hexes, &terrain)
        }
    });
}

fn dab(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    let ground = scope.project.ground();
    let hexes = stroke
        .swept(ground.layout, point)
        .into_iter()
        .flat_map(|hex| brush(scope.desk, ground, hex))
        .collect();
    colour(scope, stroke, hexes);
}

pub(super) fn press(scope: &mut Scope, stroke: &mut Stroke) {
    if may_paint(scope) {
        stroke.hold = Hold::Brush;
        dab(scope, stroke, stroke.origin);
    }
}

pub(super) fn drag(scope: &mut Scope, stroke: &mut Stroke, point: Point) {
    if let Hold::Brush = stroke.hold {
        dab(scope, stroke, point);
    }
}

pub(super) fn may_paint(scope: &mut Scope) -> bool {
    let layer = if paints_level(scope.desk) {
        MapLayer::Elevation
    } else {
        MapLayer::Terrain
    };
    may_change(scope, layer)
}

fn fill(scope: &mut Scope, stroke: &mut Stroke) {
    let ground = scope.project.ground();
    let patch = ground.patch(ground.layout.hex_at(stroke.origin));
    if may_paint(scope) && !patch.is_empty() {
        colour(scope, stroke, patch);
    }
}

fn pick(scope: &mut Scope, stroke: &mut Stroke) {
    let ground = scope.project.ground();
    let hex = ground.layout.hex_at(stroke.origin);
    if !ground.contains(hex) {
        return;
    }
    if let Some(&index) = ground.terrain(hex).last()
        && let Some((id, _)) = scope.game().terrain.get_index(index)
    {
        scope.desk.map.terrain = Some(id.clone());
    }
    scope.desk.map.tool = Tool::BRUSH;
}

/// What is in hand to paint with, in words.
pub(super) fn paint_in_hand(desk: &Desk, game: &Game) -> String {
    let terrain = name_in_hand(game, Kind::Terrain, desk.map.terrain.as_ref());
    if paints_level(desk) {
        format!("level {}", desk.map.level)
    } else if desk.map.paints_second {
        format!("{terrain} as a second terrain")
    } else {
        terrain
    }
}
