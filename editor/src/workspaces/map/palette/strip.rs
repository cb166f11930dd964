//! The palette folded to one column: a swatch for each thing that can be drawn.

use super::{box_tile, level_tile, lines_in_game, on_paper, terrain_tip, tile};
use crate::canvas::paint_in;
use crate::state::Scope;
use crate::workspaces::looks;
use egui::{Ui, vec2};
use sandtable_format::edit::ChartPart;
use sandtable_format::model::{BoxKind, Kind};

/// Of the folded panel.
pub const WIDTH: f32 = 48.0;
const TILE: f32 = 44.0;

/// Terrains, hexsides and roads, boxes, and levels.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    ui.add_space(6.0);
    ui.vertical_centered(|ui| {
        terrain(ui, scope);
        ui.separator();
        lines(ui, scope);
        ui.separator();
        for kind in BoxKind::ALL {
            box_tile(ui, scope, kind, vec2(TILE, 32.0));
        }
        ui.separator();
        for level in 0..4 {
            level_tile(ui, scope, level, vec2(TILE, 26.0));
        }
    });
}

fn terrain(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let mut tiles = Vec::new();
    for (index, id) in game.terrain.keys().enumerate() {
        let name = game.name_of(Kind::Terrain, id);
        let tile = tile(
            ui,
            vec2(TILE, 36.0),
            &name,
            super::is_painted(scope.desk, id),
        );
        let swatch = sandtable_scene::terrain_swatch(scope.project.scenery.terrain[index].clone());
        paint_in(ui.painter(), &swatch, (2.0, 1.76), tile.rect.shrink(3.0));
        if tile.clicked() {
            scope.desk.take_up_terrain(id.clone());
        }
        tiles.push(tile.on_hover_text(terrain_tip(game, index)));
    }
    choices(ui, scope, &tiles, &[ChartPart::Terrain]);
}

fn lines(ui: &mut Ui, scope: &mut Scope) {
    let mut tiles = Vec::new();
    for line in lines_in_game(scope) {
        let tile = tile(ui, vec2(TILE, 28.0), &line.name, line.is_in_hand);
        on_paper(
            ui.painter(),
            tile.rect.shrink2(vec2(5.0, 3.5)),
            &line.swatch,
        );
        if tile.clicked() {
            line.take_up(scope.desk);
        }
        tiles.push(tile.on_hover_text(&line.name));
    }
    choices(ui, scope, &tiles, &[ChartPart::Hexsides, ChartPart::Roads]);
}

/// The “+” that opens the gallery, and the looks that a right click on a swatch offers.
fn choices(ui: &mut Ui, scope: &mut Scope, tiles: &[egui::Response], parts: &[ChartPart]) {
    ui.add_space(2.0);
    let opener = looks::add_button(ui, parts);
    looks::gallery(&opener, scope, parts);
    looks::pickers_on_right_click(tiles, scope, parts);
}
